"""Finds the ways in which a printed roll table can be read.

Each place for the rolls is tried. A reading is only dropped for a reason that the table gives, so two may be left.
"""

import re
from collections.abc import Callable, Iterator
from datetime import date

from turnsheet.engine.dice import Handful
from turnsheet.games.bcs.roll_tables import times
from turnsheet.games.bcs.roll_tables.fit import ACROSS, DOWN, IN_CELLS, LISTED, RollAndResult, Shape, fit_of, impossible
from turnsheet.games.bcs.roll_tables.parts import Parts, parts_of, without_headings
from turnsheet.games.bcs.roll_tables.spellings import HIGHEST, LOWEST, is_only_dice, names_dice, rolls
from turnsheet.tables.grid import NOWHERE, Grid, Line, Spot, filled, filled_on
from turnsheet.tables.values import DASHES, bare, fold

ROLL, COLUMN = "Roll", "Column"  # two headings of a table in Turnsheet's own plain columns


def shapes_of(grid: Grid, name: str, dice: Handful, trusts_a_label: bool = True) -> list[Shape]:
    """Return the readings that fit. If none does, return the nearest, so that its faults can be named.

    Without `trusts_a_label`, Roll in the corner may mean the headings, if they fit better than the column under it.
    """
    parts = parts_of(grid, name)
    tried = [_without_other_rows(shape, dice) for shape in _shapes(parts)]
    if headless := [shape for shape in _headless(parts) if fit_of(shape.entries, dice).is_sound]:
        tried = headless + [shape for shape in tried if not _loses_a_row(shape, headless, parts.headings)]
    if labelled := [shape for shape in tried if shape.is_labelled]:
        down = [shape for shape in labelled if shape.rolls_stand != ACROSS]
        across = [shape for shape in labelled if shape.rolls_stand == ACROSS and fit_of(shape.entries, dice).is_whole]
        if down and across and not trusts_a_label and all(_fits_worse(each, across[0], dice) for each in down):
            return [*_fitting(down, dice), *across]
        return _fitting(down or labelled, dice)
    return _fitting(tried, dice)


def is_a_roll_table(shape: Shape, dice: Handful) -> bool:
    """Return whether it has half of the throws, or a heading over its rolls. Any list has a stray number or two."""
    return shape.is_labelled or fit_of(shape.entries, dice).share >= 0.5


def _fits_worse(shape: Shape, other: Shape, dice: Handful) -> bool:
    """Tell whether a reading has gaps, or runs that reach past the dice where those of the `other` do not."""
    if not fit_of(shape.entries, dice).is_whole:
        return True
    return fit_of(other.entries, dice).is_possible and any(map(_is_a_run, impossible(shape.roll_cells, dice)))


def _fitting(shapes: list[Shape], dice: Handful) -> list[Shape]:
    fits = [(shape, fit_of(shape.entries, dice)) for shape in shapes]
    whole = [shape for shape, fit in fits if fit.is_whole]
    with_gaps = [shape for shape, fit in fits if fit.is_sound and fit.share >= 0.5]
    if not (found := whole or with_gaps):
        return [max(fits, key=lambda each: each[1].share)[0]]
    found = _but_for(found, lambda shape: _has_rolls_for_results(shape, dice))
    found = _but_for(found, lambda shape: _has_strengths_for_rolls(shape, dice))
    unlike: dict[object, Shape] = {}
    for shape in found:
        unlike.setdefault((shape.rolls_stand, shape.roll_cells), shape)
    return list(unlike.values())


def _but_for(shapes: list[Shape], is_wrong: Callable[[Shape], bool]) -> list[Shape]:
    return [shape for shape in shapes if not is_wrong(shape)] or shapes if shapes[1:] else shapes


def _loses_a_row(shape: Shape, headless: list[Shape], headings: Line) -> bool:
    """Tell whether a reading takes a row for headings, though its roll fits with those under it."""
    could_be_strengths = len(headings) > 2 and all(spot.fits(rolls) for spot in headings)
    has_the_same_rolls = any(shape.roll_cells < other.roll_cells for other in headless)
    return shape.rolls_stand == DOWN and has_the_same_rolls and not could_be_strengths


def _has_rolls_for_results(shape: Shape, dice: Handful) -> bool:
    """Tell whether one of its columns of results has every throw once, in runs such as 2-7, and so holds rolls."""
    for top in {entry.top for entry in shape.entries}:
        turned = [entry._replace(roll=entry.result) for entry in shape.entries if entry.top == top]
        if any(_is_a_run(entry.roll) for entry in turned) and fit_of(turned, dice).is_whole:
            return True
    return False


def _has_strengths_for_rolls(shape: Shape, dice: Handful) -> bool:
    """Tell whether half of its rolls are past the dice, with runs such as 6-10. Rows for modifiers are fewer."""
    past = impossible(shape.roll_cells, dice)
    return 2 * len(past) >= len(shape.roll_cells) and any(map(_is_a_run, past))


def _is_a_run(spot: Spot) -> bool:
    return spot.fits(rolls) and any(LOWEST < low < high < HIGHEST for low, high in spot.get(rolls))


def _without_other_rows(shape: Shape, dice: Handful) -> Shape:
    """Set aside each row with a word for its roll, such as Cost, if the other rows have every throw."""
    words = {spot for spot in shape.roll_cells if re.fullmatch("[^0-9]+", spot.words) and not spot.fits(rolls)}
    rest = [entry for entry in shape.entries if entry.roll not in words]
    are_few = shape.is_labelled or 2 * len(words) < len(shape.roll_cells)
    if shape.rolls_stand != DOWN or not words or not are_few or not fit_of(rest, dice).is_whole:
        return shape
    others = [line for line in shape.grid if not words.isdisjoint(line)]
    return shape._replace(entries=rest, grid=[line for line in shape.grid if line not in others], other_rows=others)


def _shapes(parts: Parts) -> Iterator[Shape]:
    if listed := _ways(parts)[0].listed_by_column():
        yield from listed
        return
    for ways in _ways(parts):
        yield from ways.down()
        yield ways.under_their_results()
        yield from ways.beside_their_results()
        yield from ways.across()


def _headless(parts: Parts) -> Iterator[Shape]:
    if any(spot.fits(rolls) for spot in parts.headings) and not any(names_dice(s.value) for s in parts.headings):
        for ways in _ways(without_headings(parts)):
            yield from ways.down()


def _ways(parts: Parts) -> list["_Ways"]:
    """A column of turns or dates labels the rows. Without one, the first column may, or none."""
    dated = _column_of_times(parts)
    return [_Ways(parts, labels_at) for labels_at in ((None, 0) if dated is None else (dated,))]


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
        self._parts, self._headings, self._labels_at = parts, parts.headings, labels_at
        self._free = [place for place in range(len(parts.headings)) if place != labels_at]
        self._corner = NOWHERE if labels_at is None else parts.headings[labels_at]
        labels = filled_on(NOWHERE if labels_at is None else row[labels_at] for row in parts.rows)
        self._rows = list(zip(labels, parts.rows, strict=True))
        self._of_dice = _headed_with_dice(parts.headings)

    def _shape(self, rolls_stand: str, entries: list[RollAndResult], is_labelled: bool = False) -> Shape:
        def tells_the_headings(spot: Spot) -> bool:
            return times.is_of_turns(spot) or (rolls_stand == ACROSS and is_only_dice(spot.value))

        parts = self._parts
        title = next(filter(tells_the_headings, parts.margins), NOWHERE)
        notes = [*([spot] for spot in parts.margins if spot is not title), *parts.notes]
        cells = filled({entry.roll for entry in entries})
        has_rolls = 2 * sum(spot.fits(rolls) or isinstance(spot.value, date) for spot in cells) >= len(cells) > 0
        grid = [parts.headings, *parts.rows]
        return Shape(rolls_stand, entries, self._corner, is_labelled and has_rolls, grid, title, notes)

    def listed_by_column(self) -> list[Shape]:
        """Read rows of a column's name, a roll and a result, in any order, if the table is headed so."""
        named = [place for place in self._free if fold(self._headings[place].value) in ("column", "target")]
        others = [place for place in self._free if place not in (*named, *self._of_dice)]
        if not len(named) == len(self._of_dice) == len(others) == 1:
            return []
        tops: dict[str, Spot] = {}
        columns = filled_on(row[named[0]] for _, row in self._rows)
        entries = [
            RollAndResult(row[self._of_dice[0]], row[others[0]], label, tops.setdefault(fold(top.value), top))
            for (label, row), top in zip(self._rows, columns, strict=True)
        ]
        return [self._shape(LISTED, entries, is_labelled=True)]

    def down(self) -> Iterator[Shape]:
        """Try each column in turn as the rolls."""
        for at in self._free if self._free[1:] else ():
            entries = [
                RollAndResult(row[at], row[place], label, self._headings[place])
                for label, row in self._rows
                for place in self._free
                if place != at
            ]
            yield self._shape(DOWN, entries, self._of_dice == [at])

    def under_their_results(self) -> Shape:
        entries = [
            RollAndResult(row[place], self._headings[place], label) for label, row in self._rows for place in self._free
        ]
        return self._shape(IN_CELLS, _with_a_roll(entries))

    def beside_their_results(self) -> Iterator[Shape]:
        """Try the results in the last column or the first, with rolls in each of the others."""
        for at in (self._free[-1], self._free[0]) if self._free[2:] else ():
            entries = [
                RollAndResult(row[place], row[at], label, self._headings[place])
                for label, row in self._rows
                for place in self._free
                if place != at
            ]
            yield self._shape(IN_CELLS, _with_a_roll(entries))

    def across(self) -> Iterator[Shape]:
        if self._labels_at is None and len(self._rows) > 1:
            return
        entries = [
            RollAndResult(self._headings[place], row[place], label) for label, row in self._rows for place in self._free
        ]
        is_titled = not self._of_dice and any(is_only_dice(spot.value) for spot in self._parts.margins)
        yield self._shape(ACROSS, entries, is_titled or self._of_dice == [self._labels_at])


def _headed_with_dice(headings: Line) -> list[int]:
    """Return the columns whose headings name dice. A plain Roll is the one, and a corner such as Odds/Die is none."""
    if plain := [place for place, spot in enumerate(headings) if spot.words == ROLL]:
        return plain
    if bare(headings[0].value) == "dr":  # further right, that is a defender's retreat
        return [0]
    named = (place for place, spot in enumerate(headings) if names_dice(spot.value))
    return [
        place
        for place in named
        if is_only_dice(headings[place].value) or not re.search(r"[/\\]", headings[place].words)
    ]


def _with_a_roll(entries: list[RollAndResult]) -> list[RollAndResult]:
    return [entry for entry in entries if fold(entry.roll.value).strip(f"{DASHES} •") not in ("", "n/a", "na", "never")]
