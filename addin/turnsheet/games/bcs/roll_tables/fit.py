"""One way to read a printed roll table, and how well its rolls then fit the dice."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from turnsheet.engine.dice import Handful
from turnsheet.games.bcs.roll_tables.spellings import HIGHEST, LOWEST, rolls
from turnsheet.tables.grid import NOWHERE, Grid, Spot

DOWN, ACROSS, IN_CELLS, LISTED = "down the side", "across the top", "in the cells", "listed for each column"


class RollAndResult(NamedTuple):
    """One roll with its result, and the labels of the row and the column that it is for."""

    roll: Spot
    result: Spot
    side: Spot = NOWHERE
    top: Spot = NOWHERE


class Shape(NamedTuple):
    rolls_stand: str
    entries: list[RollAndResult]
    corner: Spot = NOWHERE  # the heading over the labels of the rows
    is_labelled: bool = False  # a heading such as Roll says that these are the rolls
    grid: Grid = ()  # the headings and the rows
    title: Spot = NOWHERE  # one that tells what the headings are
    notes: Sequence[Sequence[Spot]] = ()  # titles, footnotes and columns of notes
    other_rows: Grid = ()  # those with a word for their roll, such as Cost

    @property
    def roll_cells(self) -> frozenset[Spot]:
        return frozenset(entry.roll for entry in self.entries)


class Fit(NamedTuple):
    share: float  # of the throws that have one result, over all columns
    is_sound: bool  # every roll can be read, and none overlaps another
    is_possible: bool  # the dice can make every roll

    @property
    def is_whole(self) -> bool:
        return self.share == 1


def fit_of(entries: Sequence[RollAndResult], dice: Handful) -> Fit:
    readable = [entry for entry in entries if entry.roll.fits(rolls)]
    if not readable:
        return Fit(0, is_sound=False, is_possible=False)
    throws = dice.ways()
    met: dict[tuple[str, Spot], Counter[int]] = defaultdict(Counter)  # how often each column has each throw
    for entry in readable:
        column = met[entry.side.words, entry.top]
        for low, high in entry.roll.get(rolls):
            column.update(throw for throw in throws if low <= throw <= high)
            if dice.has_a_zero and low == 0 and high < dice.sides:
                column[dice.sides] = 1
    times = [number for column in met.values() for number in column.values()]
    share = times.count(1) / (len(met) * len(throws)) * len(readable) / len(entries)
    is_sound = len(readable) == len(entries) and max(times, default=1) == 1
    return Fit(share, is_sound, not impossible((entry.roll for entry in readable), dice))


def impossible(cells: Iterable[Spot], dice: Handful) -> list[Spot]:
    """Return those rolls that have an end which the dice cannot make."""
    possible = {*dice.ways(), LOWEST, HIGHEST, *([0] if dice.has_a_zero else [])}
    return [spot for spot in cells if not possible.issuperset(end for run in spot.get(rolls) for end in run)]
