"""Refuses a sheet on which buttons, tables, loose cells or graphs would cover each other."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from turnsheet.tables.layout import pixels

_USUAL_WIDTH, _USUAL_HEIGHT = 8.43, 15  # characters and points
_EDGE = 2  # pixels, which a button's own border may take


class Box(NamedTuple):
    what: str
    left: float
    top: float
    right: float
    bottom: float


class FloorPlan:
    """Where things stand on one sheet, in pixels."""

    def __init__(self, sheet: str, widths: Sequence[float], heights: Mapping[int, float]) -> None:
        self._sheet, self._widths, self._heights = sheet, widths, heights
        self._boxes: list[Box] = []

    def x(self, column: int) -> int:
        """A column's left edge."""
        widths = [*self._widths, *[_USUAL_WIDTH] * (column - len(self._widths))][:column]
        return sum(map(pixels, widths))

    def y(self, row: int) -> float:
        more = sum(height - _USUAL_HEIGHT for each, height in self._heights.items() if each < row)
        return (row * _USUAL_HEIGHT + more) * 4 / 3

    def add_cells(self, what: str, row: int, column: int, rows: int, columns: int) -> None:
        self._boxes.append(Box(what, self.x(column), self.y(row), self.x(column + columns), self.y(row + rows)))

    def add_shape(self, what: str, row: int, column: int, offset: tuple[int, int], size: tuple[int, int]) -> None:
        left, top = self.x(column) + offset[0], self.y(row) + offset[1]
        self._boxes.append(Box(what, left, top, left + size[0], top + size[1]))

    def check(self) -> None:
        for one, other in combinations(self._boxes, 2):
            across = min(one.right, other.right) - max(one.left, other.left)
            down = min(one.bottom, other.bottom) - max(one.top, other.top)
            if min(across, down) > _EDGE:
                size = f"{across:.0f} by {down:.0f} pixels"
                raise ValueError(f"On the sheet {self._sheet}, {one.what} and {other.what} overlap by {size}.")
