"""Draws the sheet Notes, which is the player's own. It starts with a few examples of the game's formulas."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec import Struct

from turnsheet.engine.contents import Contents
from turnsheet.engine.formulas import WHY, Answer
from turnsheet.engine.rules import AnyRules
from turnsheet.engine.templates import template_text
from turnsheet.tables.shared import LOG
from turnsheet.xlsx import styles
from turnsheet.xlsx.macros import literal
from turnsheet.xlsx.theme import painted

NOTES = "Notes"
_HINT = (
    f"This sheet is yours, for notes and formulas. The Help sheet has more formulas, and ={WHY}() explains an error."
)
_HEADINGS = ("Example", "Result", "Formula")
_WIDTHS = (58, 12, 42)
_HEADING_ROW = 3


class Example(Struct, frozen=True, forbid_unknown_fields=True):
    """A call of one of the game's formulas, from templates/NAME/notes.toml."""

    label: str
    formula: str
    args: tuple[str | int, ...] = ()
    args_at_set_up: tuple[str | int, ...] = ()  # for the stored result, if the formula would roll a die

    @property
    def spelled(self) -> str:
        args = (literal(arg) if isinstance(arg, str) else str(arg) for arg in self.args)
        return f"={self.formula}({', '.join(args)})"


def draw_notes(book: Any, rules: AnyRules, contents: Contents) -> None:
    """Add the sheet to an XlsxWriter workbook."""
    page = book.add_worksheet(NOTES)
    page.set_landscape()
    page.fit_to_pages(1, 0)
    for column, width in enumerate(_WIDTHS):
        page.set_column(column, column, width)
    bar, quiet = (book.add_format(painted(style)) for style in (styles.BAR, {"font_color": "muted"}))
    result = book.add_format({"align": "left"})
    page.set_row(0, 30, bar)
    page.write_string(0, 0, NOTES, book.add_format(painted(styles.TITLE | {"valign": "vcenter"})))
    page.write_string(1, 0, _HINT, quiet)
    page.write_row(_HEADING_ROW, 0, _HEADINGS, book.add_format(painted({"bold": True, "bg_color": "button"})))
    examples = _examples(rules)
    is_set_up = not contents[LOG.name][-1][LOG.headings.index("Turn")]
    for row, example in enumerate(examples, _HEADING_ROW + 1):
        args = example.args_at_set_up if is_set_up and example.args_at_set_up else example.args
        page.write_string(row, 0, example.label)
        page.write_formula(row, 1, example.spelled, result, _answer(rules, contents, example.formula, args))
        page.write_string(row, 2, example.spelled, quiet)
    first_free = _HEADING_ROW + len(examples) + 2
    page.set_selection(first_free, 0, first_free, 0)


def _examples(rules: AnyRules) -> list[Example]:
    listed = msgspec.toml.decode(template_text(rules.name, "notes.toml"), type=dict[str, list[Example]])
    return listed["example"]


def _answer(rules: AnyRules, contents: Contents, name: str, args: Sequence[str | int]) -> Answer:
    """Return what a formula gives, for a program that shows only stored results."""
    formula = next(formula for formula in rules.formulas if formula.name == name)
    left_out = [None] * (len(formula.params) - len(args))
    tables = [[spec.headings, *contents[spec.name]] for spec in formula.tables]
    return formula.answer(*args, *left_out, *tables)
