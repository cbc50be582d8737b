"""A printed chart of the series, from its row of headings on."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from turnsheet.tables.grid import Grid, Line, Spot, filled, is_lone, spelled, trimmed
from turnsheet.tables.table import Cells
from turnsheet.tables.values import fold, unmarked


class Headed(NamedTuple):
    above: Grid
    headings: Line
    places: dict[str, int]  # of the columns that it must have
    rows: Grid
    footnotes: list[Spot]

    def headings_but(self, places: Collection[int]) -> list[Spot]:
        return [spot for place, spot in enumerate(self.headings) if place not in places]


class Read(NamedTuple):
    """The rows for the game's chart, what they are in words, and the headings that were not used."""

    rows: list[Cells]
    in_words: str
    unused: list[Spot]


def headed(grid: Grid, columns: Sequence[str]) -> Headed | None:
    """From the first row in which each column has a heading that begins with its name."""
    for top, line in enumerate(grid):
        if all(any(_begins_with(spot, name) for spot in line) for name in columns):
            under = [row for row in grid[top + 1 :] if spelled(row) != spelled(line)]
            lone = [filled(row)[0] for row in under if is_lone(row)]
            headings, *rows = trimmed([line, *(row for row in under if not is_lone(row))])
            places = {name: at for name in columns for at, spot in enumerate(headings) if _begins_with(spot, name)}
            return Headed(grid[:top], headings, places, rows, lone)
    return None


def _begins_with(heading: Spot, name: str) -> bool:
    return f"{fold(unmarked(heading.value))} ".startswith(f"{fold(name)} ")
