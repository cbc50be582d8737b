"""Gives rows the height that their wrapped text needs. Calc does not work that out when it opens a file."""

import textwrap
from collections.abc import Iterable
from functools import cached_property

from turnsheet.tables.host import Area
from turnsheet.xlsx.package import MAIN, Element, Package

_LINE = 15  # points
_TALLEST = 409
_YES = ("1", "true")


class RowFitter:
    def __init__(self, package: Package) -> None:
        self._package = package

    def _part(self, kind: str) -> list[Element]:
        return [self._package.current(part) for part in self._package.related(self._package.workbook, kind).values()]

    @cached_property
    def _wrapping(self) -> set[str]:
        styles = [style for root in self._part("styles") for style in root.findall(f"{MAIN}cellXfs/{MAIN}xf")]
        return {
            str(index)
            for index, style in enumerate(styles)
            if any(alignment.get("wrapText") in _YES for alignment in style.findall(f"{MAIN}alignment"))
        }

    @cached_property
    def _strings(self) -> list[Element]:
        return [item for root in self._part("sharedStrings") for item in root.findall(f"{MAIN}si")]

    def fit(self, sheet: Element, rows: Iterable[Element]) -> None:
        """The heights stay automatic, so Excel fits them again when the text changes. A set height is kept."""
        widths = [
            (int(column.get("min", 0)), int(column.get("max", 0)), float(column.get("width", 9)))
            for column in sheet.findall(f"{MAIN}cols/{MAIN}col")
        ]
        for row in rows:
            if row.get("customHeight") in _YES:
                continue
            lines = 1
            for cell in row:
                if cell.get("s") in self._wrapping and cell.get("t") == "s":
                    column = Area.at("", cell.get("r", "A1")).left
                    room = max(int(next((width for low, high, width in widths if low <= column <= high), 9)), 1)
                    words = "".join(map(str, self._strings[int(cell[-1].text or 0)].itertext()))
                    if len(words) > room:
                        lines = max(lines, len(textwrap.wrap(words, room)))
            if lines > 1:
                row.set("ht", str(min(lines * _LINE, _TALLEST)))
            else:
                row.attrib.pop("ht", "")
