"""Reads a printed roll table, once its shape is known, into the rows that it has on each turn."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from turnsheet.engine.dice import Handful
from turnsheet.errors import Faults, Malformed, Refusal, listed
from turnsheet.games.bcs.roll_tables import times
from turnsheet.games.bcs.roll_tables.figures import go_by_figures
from turnsheet.games.bcs.roll_tables.fit import DOWN, RollAndResult, Shape
from turnsheet.games.bcs.roll_tables.spellings import ALWAYS, HIGHEST, LOWEST, Span, rolls
from turnsheet.games.bcs.roll_tables.tables import Period, Result, RollTable, Run
from turnsheet.games.bcs.turn.amounts import NOTHING
from turnsheet.games.bcs.turn.calendar import Calendar
from turnsheet.tables.grid import NOWHERE, Spot, filled
from turnsheet.tables.values import DASHES, Cell, fold, quoted, text, unmarked


class Entry(NamedTuple):
    """One cell of results, with the cells that say when it counts."""

    time: Spot
    column: str
    roll: Spot
    result: Spot


class Printed(NamedTuple):
    shape: Shape
    entries: list[Entry]
    time_heading: Spot
    periods: list[Period]
    one_column: bool  # its columns are alternatives, such as odds or kinds of troops
    how_read: str

    @property
    def in_a_line(self) -> str:
        """Its first result in words, to tell this reading from another."""
        _, column, roll, result = self.entries[0]
        return (
            f"The rolls are {self.shape.rolls_stand}: {roll.words} ({roll.cell}) gives {result.words} under {column}."
        )


class _Placed(NamedTuple):
    turns: Span
    column: str
    run: Run


class _Labels:
    """Which of the labels beside and above the results are turns, and which name columns."""

    def __init__(self, shape: Shape, name: str, by_turn: bool) -> None:
        self._name = name
        self.sides = _each_once(entry.side for entry in shape.entries)
        self.tops = _each_once(entry.top for entry in shape.entries)
        self.side_is_time = times.is_of_times(shape.corner, self.sides) or _are_times(self.sides, by_turn)
        self.top_is_time = not self.side_is_time and _are_times(self.tops, by_turn or times.is_of_turns(shape.title))

    def time_of(self, entry: RollAndResult) -> Spot:
        if self.side_is_time:
            return entry.side
        return entry.top if self.top_is_time else NOWHERE

    def column_of(self, entry: RollAndResult) -> str:
        """Name a result's column. Both labels make its name, unless all have the same one above them."""
        names = [spot.get(_label) for spot in filled([entry.side, entry.top]) if spot is not self.time_of(entry)]
        return " ".join(names[:1] if len(self.tops) == 1 else names) or self._name


def readings(shapes: Sequence[Shape], read: Callable[[Shape], Printed]) -> list[Printed]:
    """Return what these shapes give, each once. If all are refused, so is the table."""
    found: dict[object, Printed] = {}
    refusals = []
    for shape in shapes:
        try:
            printed = read(shape)
            found.setdefault(tuple((each.roll.words, each.result.words) for each in printed.entries), printed)
        except Refusal as refusal:
            refusals.append(refusal)
    if not found:
        raise refusals[0]
    return list(found.values())


def read_printed(
    shape: Shape, name: str, dice: Handful, modifier: int | None, calendar: Calendar, by_turn: bool
) -> Printed:
    """Read a table in one of its shapes.

    With `by_turn`, labels that are bare numbers are turns. Otherwise they are columns, such as strengths.
    """
    faults, labels = Faults(), _Labels(shape, name, by_turn)
    time_heading = shape.corner if labels.side_is_time else shape.title
    _check_headed(shape)
    _check_distinct(labels.tops, name)
    placed, columns, entries = list[_Placed](), list[str](), list[Entry]()
    for entry in shape.entries:
        with faults.gathered():
            if (column := labels.column_of(entry)) not in columns:
                columns.append(column)
            if entry.result.words:
                turns = _turns(labels.time_of(entry), time_heading, calendar)
                entries.append(Entry(labels.time_of(entry), column, entry.roll, entry.result))
                placed += [_Placed(each, column, run) for each in turns for run in _runs(entry)]
    dice, placed = _with_its_zero(dice, placed)
    if modifier is None:
        _check_possible([each.run for each in placed], dice, faults)
    faults.refuse()
    if not (periods := _periods(placed, columns, name, dice, modifier or 0)):
        raise Malformed(f"{name} has no roll with a result, on any turn of this game.", shape.grid[0][0].where)
    has_rolls_of_its_own = shape.rolls_stand != DOWN or (bool(labels.sides) and not labels.side_is_time)
    one_column = len(columns) > 1 and (has_rolls_of_its_own or go_by_figures(columns))
    how = f"the rolls {shape.rolls_stand}, and the column{'s' if len(columns) > 1 else ''} {listed(columns, 'and')}."
    if labels.side_is_time or labels.top_is_time:
        how += " Its results go by the turn."
    if dice.from_zero:
        how += f" Its die runs from 0 to {dice.sides - 1}."
    return Printed(shape, entries, time_heading, periods, one_column, how)


def _periods(placed: list[_Placed], columns: list[str], name: str, dice: Handful, modifier: int) -> list[Period]:
    """Divide the table into periods. A new one begins wherever a span of turns begins or ends."""
    faults, periods = Faults(), []
    edges = {edge for (first, last), _, _ in placed for edge in (first, last + 1)}
    for first, after in pairwise(sorted(edges)):
        if now := [each for each in placed if each.turns[0] <= first <= each.turns[1]]:
            runs = {column: [each.run for each in now if each.column == column] for column in columns}
            with faults.gathered():
                periods.append(Period(RollTable.of(name, dice, runs, modifier), first, after - 1))
    faults.refuse()
    return periods


def _each_once(labels: Iterable[Spot]) -> list[Spot]:
    return [spot for spot in dict.fromkeys(labels) if spot != NOWHERE]


def _are_times(labels: Sequence[Spot], numbers_are_turns: bool) -> bool:
    are = [times.names_a_time(spot.value) or (numbers_are_turns and spot.fits(rolls)) for spot in filled(labels)]
    return bool(are) and all(are)


def _turns(label: Spot, heading: Spot, calendar: Calendar) -> list[Span]:
    return label.get(lambda cell: times.turns(cell, calendar, heading)) if label.words else [ALWAYS]


def _check_headed(shape: Shape) -> None:
    for entry in shape.entries if shape.rolls_stand == DOWN else ():
        if entry.result.words and not entry.top.words:
            cause = f"{quoted(entry.result.value)} stands in a column that has no heading."
            raise Malformed(cause, entry.result.where)


def _check_distinct(headings: Sequence[Spot], name: str) -> None:
    seen: set[str] = set()
    for spot in headings:
        if spot.words and fold(spot.value) in seen:
            raise Malformed(f"{name} has two columns called {spot.words}.", spot.where)
        seen.add(fold(spot.value))


def _label(value: Cell) -> str:
    return text(unmarked(value))


def _runs(entry: RollAndResult) -> list[Run]:
    result = entry.result.get(_result)
    return [Run(low, high, result, entry.roll.where, entry.result.where) for low, high in entry.roll.get(rolls)]


def _result(value: Cell) -> Result:
    """Read a result as it is printed.

    Only a plain whole number is a number, so that 0407 and 2/4 stay what they are.
    """
    words = text(value)
    if not words.strip(DASHES):
        return NOTHING
    return int(words) if re.fullmatch("0|-?[1-9][0-9]{0,8}", words) else words


def _with_its_zero(dice: Handful, placed: list[_Placed]) -> tuple[Handful, list[_Placed]]:
    """Settle what the 0 of a d10 or a d100 is: its lowest face, unless the table prints it after the 9 or the 99."""
    prints_its_ten = any(each.run.low <= dice.sides <= each.run.high < HIGHEST for each in placed)
    if not dice.has_a_zero or prints_its_ten:
        return dice, placed
    highest: dict[tuple[Span, str], int] = {}  # so far, in each column
    in_order = []
    for turns, column, run in placed:
        if run.low == run.high == 0 and highest.get((turns, column)) == dice.sides - 1:
            run = run._replace(low=dice.sides, high=dice.sides)
        highest[turns, column] = run.high
        in_order.append(_Placed(turns, column, run))
    has_a_zero = any(0 in (each.run.low, each.run.high) for each in in_order)
    return dice._replace(from_zero=dice.from_zero or has_a_zero), in_order


def _check_possible(runs: list[Run], dice: Handful, faults: Faults) -> None:
    """Refuse a roll that the dice cannot make. An open end past them, such as 8+ on one die, allows for modifiers."""
    throws = [dice.modified(roll, 0) for roll in dice.ways()]
    least = min([*throws, *(each.high for each in runs if each.low == LOWEST)])
    most = max([*throws, *(each.low for each in runs if each.high == HIGHEST)])
    for each in runs:
        for end in {each.low, each.high} - {LOWEST, HIGHEST}:
            is_skipped = end not in throws and min(throws) < end < max(throws)  # as 17 is on d66
            if is_skipped or not least <= end <= most:
                with faults.gathered(each.where):
                    raise Malformed(
                        f"{dice} cannot roll {end}. If a modifier can bring that about, give the table one, or 0."
                    )
