"""Tells what Turnsheet has put on its sheets, outside the tables, from what the player has.

migrate/released_words.txt has the titles, hints and captions of every released workbook, one to a line.
"""

import re
from importlib.resources import files

from turnsheet.engine.rules import AnyRules
from turnsheet.screens.blocks import Graph
from turnsheet.tables.values import tidy
from turnsheet.xlsx.cells import SheetCells, Strings
from turnsheet.xlsx.package import MAIN, Element, Package


def words_in(cell: Element, strings: Strings) -> str | None:
    """A formula goes by the functions and the texts in it, since its references move when rows are inserted."""
    if formula := cell.findtext(f"{MAIN}f"):
        return "=" + "".join(re.findall(r'"[^"]*"|\w+\(', formula)).upper()
    text = strings.text_of(cell)
    return text and tidy(text)


def loose_words(package: Package, rules: AnyRules) -> set[str]:
    """All that a freshly built workbook says outside its tables."""
    strings, areas = Strings(package), [table.area for table in package.tables.values()]
    words = {part.title for screen in rules.screens.all for part, _ in screen.placed if isinstance(part, Graph)}
    for sheet, part in package.sheets().items():
        for row, column, cell in SheetCells(package.xml(part), strings).filled():
            if not any(area.sheet == sheet and area.holds((row, column)) for area in areas):
                words.add(words_in(cell, strings) or "")
    return words - {""}


class Stock:
    def __init__(self, fresh: Package, rules: AnyRules) -> None:
        released = (files("turnsheet.migrate") / "released_words.txt").read_text("utf-8").splitlines()
        self._words = {*released, *loose_words(fresh, rules)}

    def has(self, words: str | None) -> bool:
        return words in self._words

    def is_help(self, sheet: SheetCells, strings: Strings) -> bool:
        """The Help sheet has no table by which to know it."""
        ours = [self.has(words_in(cell, strings)) for _, _, cell in sheet.filled()]
        return sum(ours) > max(len(ours) / 2, 5)
