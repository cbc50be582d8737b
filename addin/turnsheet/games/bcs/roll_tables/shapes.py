"""Finds the shape of a printed roll table from what its cells hold.

Each way of reading it is tried. The right one has rolls that take in every throw of the dice once.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from turnsheet.engine.dice import Handful
from turnsheet.errors import Ambiguous, Malformed
from turnsheet.games.bcs.roll_tables import times
from turnsheet.games.bcs.roll_tables.parts import Parts, parts_of
from turnsheet.games.bcs.roll_tables.spellings import HIGHEST, LOWEST, names_dice, rolls
from turnsheet.tables.grid import NOWHERE, Grid, Spot, filled_on
from turnsheet.tables.values import DASHES, bare, fold, quoted

DOWN, ACROSS, IN_CELLS = "down the side", "across the top", "in the cells"
# Head starts, for a shape that has more to speak for it than its rolls. A perfect fit counts 1.
_HEADED_WITH_DICE, _RUNS_SIDE_BY_SIDE, _TITLED_WITH_DICE = 0.5, 0.3, 0.25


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
    head_start: float = 0
    unused: Sequence[Spot] = ()
    title: Spot = NOWHERE  # one that tells what the headings are
    grid: Grid = ()  # the cells that are read


class Fit(NamedTuple):
    share: float  # of the throws that have one result, over all columns
    is_possible: bool  # the dice can make every roll


def shape_of(grid: Grid, name: str, dice: Handful) -> Shape:
    parts = parts_of(grid, name)
    shape = _best(parts, name, dice)
    if shape.rolls_stand == DOWN:
        parts, shape = _without_other_rows(parts, shape, dice)
        for entry in shape.entries:
            if entry.result.words and not entry.top.words:
                cause = f"{quoted(entry.result.value)} stands in a column that has no heading."
                raise Malformed(cause, entry.result.where)
    title = next((spot for spot in parts.margins if _tells_the_headings(spot, shape)), NOWHERE)
    above = [[NOWHERE, title, *[NOWHERE] * (len(parts.headings) - 2)]] if title.words else []
    unused = [spot for spot in (*parts.margins, *parts.asides) if spot is not title]
    return shape._replace(unused=unused, title=title, grid=[*above, parts.headings, *parts.rows])


def fits(shape: Shape, dice: Handful) -> bool:
    """Return whether its rolls are these dice's, no more and no fewer."""
    return _fit(shape, dice) == Fit(1, is_possible=True)


def runs_past(shape: Shape, dice: Handful) -> bool:
    """Return whether it has every throw of these dice, and further rows that only a modifier reaches."""
    return _fit(shape, dice) == Fit(1, is_possible=False) and not dice.as_digits


def is_a_roll_table(shape: Shape, dice: Handful) -> bool:
    """Return whether it has half of the throws, or a heading over its rolls. Any list has a stray number or two."""
    return _score(shape, dice).share >= _HEADED_WITH_DICE


def _best(parts: Parts, name: str, dice: Handful) -> Shape:
    """Choose the shape that fits best.

    Of two that fit alike, the earlier is meant, unless one has its rolls down and the other across.
    """
    scored = [(_score(shape, dice), shape) for shape in _shapes(parts)]
    top_score = max(score for score, _ in scored)
    best = [shape for score, shape in scored if score == top_score]
    if top_score.share > 0 and {DOWN, ACROSS} <= {shape.rolls_stand for shape in best}:
        raise Ambiguous(
            f"In {name}, both the first column and the headings could be the rolls. Type Roll here if the column is, "
            "or else in a row above the headings.",
            parts.headings[0].where,
        )
    return best[0]


def _without_other_rows(parts: Parts, shape: Shape, dice: Handful) -> tuple[Parts, Shape]:
    """Set aside each row with a word for its roll, such as Cost, if the other rows have every throw."""
    in_words = {entry.roll for entry in shape.entries if re.fullmatch("[^0-9]+", entry.roll.words)}
    labels = {spot for spot in in_words if not spot.fits(rolls)}
    rest = shape._replace(entries=[entry for entry in shape.entries if entry.roll not in labels])
    if not labels or _fit(rest, dice).share < 1:
        return parts, shape
    asides = [spot for row in parts.rows for spot in row if spot in labels]
    rows = [row for row in parts.rows if labels.isdisjoint(row)]
    return parts._replace(rows=rows, asides=[*parts.asides, *asides]), rest


def _tells_the_headings(title: Spot, shape: Shape) -> bool:
    return times.is_of_turns(title) or (shape.rolls_stand == ACROSS and names_dice(title.value))


def _shapes(parts: Parts) -> Iterator[Shape]:
    """List the shapes that the table could have.

    A column of turns or dates labels the rows. Without one, the first column may, or none.
    """
    dated = _column_of_times(parts)
    for labels_at in (None, 0) if dated is None else (dated,):
        ways = _Ways(parts, labels_at)
        yield from ways.down()
        yield ways.under_their_results()
        yield from ways.beside_their_results()
        if labels_at is not None or len(parts.rows) == 1:
            yield ways.across()


def _column_of_times(parts: Parts) -> int | None:
    """Find the column of turns or dates.

    The first can be known by its cells. In any other, dates without such a heading are results.
    """
    for place, heading in enumerate(parts.headings):
        others = [spot for spot in parts.headings if spot is not heading]
        is_the_result = len(others) == 1 and names_dice(others[0].value)
        may_be = place == 0 or times.is_of_turns(heading) or times.is_of_dates(heading)
        if may_be and not is_the_result and times.is_of_times(heading, [row[place] for row in parts.rows]):
            return place
    return None


class _Ways:
    """The places where the rolls can stand, once it is settled which column labels the rows."""

    def __init__(self, parts: Parts, labels_at: int | None) -> None:
        self._parts, self._headings = parts, parts.headings
        self._free = [place for place in range(len(parts.headings)) if place != labels_at]
        self._corner = NOWHERE if labels_at is None else parts.headings[labels_at]
        labels = filled_on(NOWHERE if labels_at is None else row[labels_at] for row in parts.rows)
        self._rows = list(zip(labels, parts.rows, strict=True))
        self._of_dice = [place for place, spot in enumerate(parts.headings) if names_dice(spot.value)]
        if bare(parts.headings[0].value) == "dr":  # further right, that is a defender's retreat
            self._of_dice.insert(0, 0)

    def down(self) -> Iterator[Shape]:
        """Try each column in turn as the rolls, and first those that are headed so."""
        if len(self._free) < 2:
            return
        for at in sorted(self._free, key=lambda place: place not in self._of_dice):
            entries = [
                RollAndResult(row[at], row[place], label, self._headings[place])
                for label, row in self._rows
                for place in self._free
                if place != at
            ]
            yield Shape(DOWN, entries, self._corner, _HEADED_WITH_DICE if self._of_dice == [at] else 0)

    def under_their_results(self) -> Shape:
        entries = [
            RollAndResult(row[place], self._headings[place], label) for label, row in self._rows for place in self._free
        ]
        return Shape(IN_CELLS, _with_a_roll(entries), self._corner)

    def beside_their_results(self) -> Iterator[Shape]:
        """Try the results in the last column or the first, with rolls in each of the others."""
        if len(self._free) < 3:
            return
        for at in (self._free[-1], self._free[0]):
            if all(row[at].fits(rolls) for _, row in self._rows):
                continue
            entries = [
                RollAndResult(row[place], row[at], label, self._headings[place])
                for label, row in self._rows
                for place in self._free
                if place != at
            ]
            with_runs = {entry.top for entry in entries if _is_a_run(entry.roll)}
            yield Shape(IN_CELLS, _with_a_roll(entries), self._corner, _RUNS_SIDE_BY_SIDE if len(with_runs) > 1 else 0)

    def across(self) -> Shape:
        entries = [
            RollAndResult(self._headings[place], row[place], label) for label, row in self._rows for place in self._free
        ]
        is_titled = not self._of_dice and any(names_dice(spot.value) for spot in self._parts.margins)
        return Shape(ACROSS, entries, self._corner, _TITLED_WITH_DICE if is_titled else 0)


def _with_a_roll(entries: list[RollAndResult]) -> list[RollAndResult]:
    return [entry for entry in entries if fold(entry.roll.value).strip(f"{DASHES} •") not in ("", "n/a", "na", "never")]


def _is_a_run(spot: Spot) -> bool:
    return spot.fits(rolls) and any(low < high for low, high in spot.get(rolls))


def _score(shape: Shape, dice: Handful) -> Fit:
    """Score a shape by its fit, with its head start if it has any roll, or a date that was one."""
    fit = _fit(shape, dice)
    has_rolls = any(entry.roll.fits(rolls) or isinstance(entry.roll.value, date) for entry in shape.entries)
    return fit._replace(share=round(fit.share + (shape.head_start if has_rolls else 0), 6))


def _fit(shape: Shape, dice: Handful) -> Fit:
    readable = [entry for entry in shape.entries if entry.roll.fits(rolls)]
    if not readable:
        return Fit(0, is_possible=False)
    throws = dice.ways()
    met: dict[tuple[str, str], Counter[int]] = defaultdict(Counter)  # how often each column has each throw
    ends: set[int] = set()
    for entry in readable:
        column = met[entry.side.words, entry.top.where]
        for low, high in entry.roll.get(rolls):
            column.update(throw for throw in throws if low <= throw <= high)
            if dice.has_a_zero and low == 0:
                column[dice.sides] += 1
            ends |= {low, high}
    once = sum(number == 1 for column in met.values() for number in column.values())
    share = once / (len(met) * len(throws)) * len(readable) / len(shape.entries)
    possible = {*throws, LOWEST, HIGHEST, *([0] if dice.has_a_zero else [])}
    return Fit(share, ends <= possible)
