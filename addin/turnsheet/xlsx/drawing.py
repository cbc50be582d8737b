"""What the sheets of one workbook share while they are drawn."""

from collections.abc import Sequence
from typing import Any

from xlsxwriter.utility import quote_sheetname, xl_range_abs, xl_rowcol_to_cell

from turnsheet.engine.commands import Button
from turnsheet.engine.contents import Contents
from turnsheet.engine.rules import AnyRules
from turnsheet.tables.layout import Tab
from turnsheet.tables.schema import TableSpec
from turnsheet.xlsx import styles
from turnsheet.xlsx.macros import macro_name
from turnsheet.xlsx.theme import PALETTE, Style, painted

Corners = tuple[int, int, int, int]  # top, left, bottom and right, counted from 0


class Drawing:
    def __init__(self, book: Any, rules: AnyRules, contents: Contents) -> None:
        self.book = book
        self.rules = rules
        self.contents = contents
        self.placed: dict[str, tuple[str, int, int, int]] = {}  # sheet, header row, left column, rows
        self._formats: dict[str, Any] = {}
        self._highlights: dict[str, Any] = {}

    def format(self, style: Style) -> Any:
        key = repr(sorted(style.items()))
        if key not in self._formats:
            self._formats[key] = self.book.add_format({"valign": "vcenter"} | painted(style))
        return self._formats[key]

    def add_page(self, name: str, tab: Tab) -> Any:
        page = self.book.add_worksheet(name)
        page.hide_gridlines(2)
        if tab == "folded":
            page.hide()
        elif tab in styles.TABS:
            page.set_tab_color(PALETTE[styles.TABS[tab]])
        page.set_margins(0.5, 0.5, 0.5, 0.7)
        page.set_footer("&L&8Turnsheet, an unofficial play aid&R&8&A, page &P of &N")
        return page

    def highlight(self, page: Any, cells: Corners, condition: str, style: Style) -> None:
        key = repr(sorted(style.items()))
        if key not in self._highlights:
            self._highlights[key] = self.book.add_format(painted(style))
        page.conditional_format(*cells, {"type": "formula", "criteria": condition, "format": self._highlights[key]})

    def cell(self, spec: TableSpec, index: int, place: int) -> str:
        """Return a cell of a table's body, as a formula on any sheet refers to it."""
        sheet, top, left, _ = self.placed[spec.name]
        return f"{quote_sheetname(sheet)}!{xl_rowcol_to_cell(top + 1 + index, left + place, True, True)}"

    def column_range(self, spec: TableSpec, column: str, between: tuple[int, int] | None = None) -> str:
        """Return a column of a table's body, or its part from one index to another."""
        sheet, top, left, rows = self.placed[spec.name]
        place = left + spec.headings.index(column)
        first, last = between or (0, rows - 1)
        return f"={quote_sheetname(sheet)}!{xl_range_abs(top + 1 + first, place, top + 1 + last, place)}"


def add_button(page: Any, row: int, column: int, button: Button, options: Style, words: str | None = None) -> None:
    """Add a shape that buttons.py gives the button's macro."""
    page.insert_textbox(
        row, column, button.label if words is None else words, {"description": macro_name(button), **options}
    )


def add_choices(page: Any, cells: Corners, choices: Sequence[str] | str) -> None:
    """Add a drop-down list. It refuses nothing: the click reads other spellings, and explains a bad one."""
    if choices:
        source = choices if isinstance(choices, str) else list(choices)
        page.data_validation(*cells, {"validate": "list", "source": source, "show_error": False})
