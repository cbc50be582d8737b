"""Gives rows the height that their wrapped text needs. Calc does not work that out when it opens a file."""

import textwrap
from collections.abc import Iterable

from turnsheet.tables.host import Area
from turnsheet.xlsx.cells import Strings
from turnsheet.xlsx.package import MAIN, Element, Package

_LINE = 15  # points
_TALLEST = 409
_YES = ("1", "true")


def wrapping_styles(package: Package) -> set[str]:
    roots = map(package.current, package.related(package.workbook, "styles").values())
    styles = [style for root in roots for style in root.findall(f"{MAIN}cellXfs/{MAIN}xf")]
    aligned = ((index, each) for index, style in enumerate(styles) for each in style.findall(f"{MAIN}alignment"))
    return {str(index) for index, alignment in aligned if alignment.get("wrapText") in _YES}


class RowFitter:
    """Fits one sheet's rows. The heights stay automatic, so Excel fits them again when the text changes."""

    def __init__(self, sheet: Element, wrapping: set[str]) -> None:
        self._wrapping = wrapping
        self._widths = [
            (int(column.get("min", 0)), int(column.get("max", 0)), float(column.get("width", 9)))
            for column in sheet.findall(f"{MAIN}cols/{MAIN}col")
        ]

    def height(self, texts: Iterable[tuple[int, str, str]]) -> int | None:
        """A row's height, given the column, style and words of its cells. None for one line."""
        lines = 1
        for column, style, words in texts:
            if style in self._wrapping:
                room = max(int(next((width for low, high, width in self._widths if low <= column <= high), 9)), 1)
                if len(words) > room:
                    lines = max(lines, len(textwrap.wrap(words, room)))
        return min(lines * _LINE, _TALLEST) if lines > 1 else None

    def fit(self, rows: Iterable[Element], strings: Strings) -> None:
        """Fit each row to its text, unless its height is set."""
        for row in (row for row in rows if row.get("customHeight") not in _YES):
            texts = (
                (Area.at("", cell.get("r", "A1")).left, style, strings.text_of(cell) or "")
                for cell in row
                if (style := cell.get("s", "")) in self._wrapping and len(cell)
            )
            if height := self.height(texts):
                row.set("ht", str(height))
            else:
                row.attrib.pop("ht", "")
