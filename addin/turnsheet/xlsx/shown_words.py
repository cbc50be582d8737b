"""The formulas by which the screens read the hidden table, and their stored results."""

import re

from lxml import etree

from turnsheet.tables.host import NAME_PREFIX, Change
from turnsheet.tables.shared import SHOWN
from turnsheet.xlsx.package import MAIN, Package

# By name, since a conditional format may not refer to another sheet in any other way.
NAMES = {"Words": f"{NAME_PREFIX}Words", "Tone": f"{NAME_PREFIX}Tones"}
_WORDS_FORMULA = re.compile(rf'INDEX\({NAMES["Words"]},([0-9]+)\)&""')


def words_in(row: int) -> str:
    """Return the formula for the words in a row of the table, counted from 1. An empty cell gives no 0."""
    return f'INDEX({NAMES["Words"]},{row})&""'


def has_tone(row: int | str, tone: str) -> str:
    return f'INDEX({NAMES["Tone"]},{row})="{tone}"'


def store_words(package: Package, change: Change) -> None:
    """Store the words of a change to the table as the results of the formulas that read them.

    A preview, or Excel's Protected View, shows only what is stored.
    """
    column, words = change.area.left + SHOWN.headings.index("Words"), {}
    for block in change.blocks:
        if block.left <= column < block.left + len(block.values[0]):
            for row, cells in enumerate(block.values, block.top - change.area.top):
                words[row] = str(cells[column - block.left] or "")
    with_tables = {table.sheet_part for table in package.tables.values()}  # no screen has one, and the log is long
    for part in package.sheets().values():
        if words and part not in with_tables and NAMES["Words"].encode() in package.read(part):
            _store(package, part, words)


def _store(package: Package, sheet: str, words: dict[int, str]) -> None:
    for formula in package.edit(sheet).iter(f"{MAIN}f"):
        reads, cell = _WORDS_FORMULA.fullmatch(formula.text or ""), formula.getparent()
        if reads and int(reads[1]) in words and cell is not None:
            cell.set("t", "str")
            cell[1:] = [stored := etree.Element(f"{MAIN}v")]
            stored.text = words[int(reads[1])]
