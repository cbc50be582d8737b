"""Gives rows the height that their wrapped text needs. Calc does not work that out when it opens a file."""

import math
from collections.abc import Iterable, Mapping

from turnsheet.screens.lettering import pixels_of
from turnsheet.tables.host import Area
from turnsheet.xlsx.cells import Strings
from turnsheet.xlsx.package import MAIN, Element, Package

_USUAL_SIZE = 11  # points
_LINE = 15 / _USUAL_SIZE  # a line's height, for each point of its type
_TALLEST = 409
_DIGIT, _PADDING = 7, 14  # pixels: the unit of a column's width, and what a cell and its indent keep free
_YES = ("1", "true")


def wrapping_styles(package: Package) -> dict[str, int]:
    """Return the size of the type in each style that wraps, by the style's number."""
    found = {}
    for root in map(package.current, package.related(package.workbook, "styles").values()):
        sizes = {str(number): _size(font) for number, font in enumerate(root.findall(f"{MAIN}fonts/{MAIN}font"))}
        for number, style in enumerate(root.findall(f"{MAIN}cellXfs/{MAIN}xf")):
            if any(alignment.get("wrapText") in _YES for alignment in style.findall(f"{MAIN}alignment")):
                found[str(number)] = sizes.get(style.get("fontId", "0"), _USUAL_SIZE)
    return found


def _size(font: Element) -> int:
    size = font.find(f"{MAIN}sz")
    return _USUAL_SIZE if size is None else math.ceil(float(size.get("val", _USUAL_SIZE)))


def lines_of(words: str, room: float, size: int) -> list[str]:
    """Break words into lines of so many pixels, at spaces."""
    lines: list[str] = []
    left, space = 0.0, pixels_of(" ", size)
    for word in words.split():
        width = pixels_of(word, size)
        if lines and space + width <= left:
            lines[-1] += f" {word}"
            left -= space + width
        else:
            lines.append(word)
            left = room - width
    return lines


class RowFitter:
    """Fits one sheet's rows. The heights stay automatic, so Excel fits them again when the text changes."""

    def __init__(self, sheet: Element, wrapping: Mapping[str, int]) -> None:
        self._wrapping = wrapping
        self._widths = [
            (int(column.get("min", 0)), int(column.get("max", 0)), float(column.get("width", 9)))
            for column in sheet.findall(f"{MAIN}cols/{MAIN}col")
        ]
        self._heights: dict[tuple[int, str, str], int] = {}  # a long list says the same again and again

    def height(self, texts: Iterable[tuple[int, str, str]]) -> int | None:
        """Return a row's height, given the column, style and words of its cells, or None for one line."""
        tallest = 0
        for text in texts:
            if text[1] in self._wrapping:
                if text not in self._heights:
                    self._heights[text] = self._height_of_a_cell(*text)
                tallest = max(tallest, self._heights[text])
        return min(tallest, _TALLEST) or None

    def _height_of_a_cell(self, column: int, style: str, words: str) -> int:
        width = next((width for low, high, width in self._widths if low <= column <= high), 9)
        room, size = max(width * _DIGIT - _PADDING, _DIGIT), self._wrapping[style]
        if pixels_of(words, size) <= room:
            return 0
        # A word that is longer than a line takes several.
        lines = sum(math.ceil(pixels_of(line, size) / room) for line in lines_of(words, room, size))
        return math.ceil(lines * size * _LINE)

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
