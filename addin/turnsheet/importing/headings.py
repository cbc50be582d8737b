"""Finds a column by its heading. Every import does it this way."""

import re
from collections.abc import Callable, Iterable, Mapping
from fnmatch import fnmatchcase
from functools import cache
from typing import NamedTuple

from turnsheet.tables.grid import Grid, Line
from turnsheet.tables.values import Cell, bare, fold, unmarked


class Headings:
    """The words that stand for each column, with the likeliest first.

    Capitals and punctuation do not count. A star at either end stands for any further words, or none.
    """

    def __init__(self, words: Mapping[str, Iterable[str]]) -> None:
        ranked = [(column, word) for column, its_words in words.items() for word in its_words]
        self._exact: dict[str, tuple[int, str]] = {}
        self._open: list[tuple[int, str, str]] = []
        for rank, (column, word) in enumerate(ranked):
            if "*" in word:
                before, after = ("*" if end == "*" else "" for end in (word[0], word[-1]))
                self._open.append((rank, column, f"{before}{_spaced(word)}{after}"))
            else:
                self._exact.setdefault(bare(word), (rank, column))
        self._meaning = cache(self._look_up)

    def _look_up(self, heading: Cell) -> tuple[int, str] | None:
        if exact := self._exact.get(bare(unmarked(heading))):
            return exact
        spaced = _spaced(unmarked(heading))
        return next(((rank, column) for rank, column, word in self._open if fnmatchcase(spaced, word)), None)

    def places(self, line: Line) -> dict[str, list[int]]:
        """Return where each column could be in a row of headings, with the likeliest place first."""
        meanings = ((meaning, place) for place, spot in enumerate(line) if (meaning := self._meaning(spot.value)))
        found: dict[str, list[int]] = {}
        for (_, column), place in sorted(meanings):
            found.setdefault(column, []).append(place)
        return found


def _spaced(words: Cell) -> str:
    return " {} ".format(" ".join(re.findall(r"[^\W_]+", fold(words))))


class Section(NamedTuple):
    headings: Line
    rows: Grid


def sections(grid: Grid, is_headings: Callable[[Line], bool]) -> tuple[Grid, list[Section]]:
    """Return what stands above the first row of headings, and each row of headings with the rows under it."""
    tops = [index for index, line in enumerate(grid) if is_headings(line)]
    ends = [*tops[1:], len(grid)]
    found = [Section(grid[top], grid[top + 1 : end]) for top, end in zip(tops, ends, strict=False)]
    return grid[: tops[0]] if tops else grid, found
