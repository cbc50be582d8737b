"""The formulas by which the screens read the hidden table, and their stored results."""

from collections.abc import Iterator, Mapping

from lxml import etree

from turnsheet.tables.host import Change
from turnsheet.tables.shared import SHOWN
from turnsheet.tables.table import column_letters
from turnsheet.xlsx.package import MAIN, Element, Package

# A conditional format can refer to another sheet only by a name. Calc works out and paints again all that use a name
# when one of its cells changes, so each name has only a few.
TONES, _TONES_IN_A_NAME = "TurnsheetTones_", 16
WORDS_COLUMN = SHOWN.headings.index("Words")


def words_in(cell: str) -> str:
    """Return the formula for the words in a cell of the table. An empty one gives no 0."""
    return f'{cell}&""'


def has_tone(row: int, tone: str) -> str:
    """Return the test for the tone in a row of the table, counted from 1."""
    group, place = divmod(row - 1, _TONES_IN_A_NAME)
    return f'INDEX({TONES}{group},{place + 1})="{tone}"'


def names_of_tones(rows: int) -> Iterator[tuple[str, int, int]]:
    """Yield each name that `has_tone` uses, with its first and its last row, counted from 0."""
    for group, first in enumerate(range(0, rows, _TONES_IN_A_NAME)):
        yield f"{TONES}{group}", first, min(first + _TONES_IN_A_NAME, rows) - 1


def store_words(package: Package, change: Change) -> None:
    """Store the words of a change to the table as the results of the formulas that read them.

    A preview, or Excel's Protected View, shows only what is stored.
    """
    column, words = change.area.left + WORDS_COLUMN, {}
    for block in change.blocks:
        if block.left <= column < block.left + len(block.values[0]):
            for row, cells in enumerate(block.values, block.top):
                formula = words_in(f"{change.area.sheet}!${column_letters(column)}${row}")
                words[_without_quotes(formula)] = str(cells[column - block.left] or "")
    with_tables = {table.sheet_part for table in package.tables.values()}  # no screen has one, and the log is long
    for part in package.sheets().values():
        if words and part not in with_tables and f"!${column_letters(column)}$".encode() in package.read(part):
            _store(package.edit(part), words)


def _store(sheet: Element, words: Mapping[str, str]) -> None:
    for formula in sheet.iter(f"{MAIN}f"):
        said, cell = words.get(_without_quotes(formula.text or "")), formula.getparent()
        if said is not None and cell is not None:
            cell.set("t", "str")
            cell[1:] = [stored := etree.Element(f"{MAIN}v")]
            stored.text = said


def _without_quotes(formula: str) -> str:
    """Drop the quotes of a sheet's name, which each program sets by its own rule."""
    return formula.replace("'", "")
