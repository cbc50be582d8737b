"""Reads a printed roll table, once its shape is known, into the rows that it has on each turn."""

import re
from collections.abc import Sequence
from datetime import date
from itertools import pairwise
from typing import NamedTuple

from turnsheet.engine.dice import Handful
from turnsheet.errors import Faults, Malformed
from turnsheet.games.bcs.roll_tables import shapes, spellings
from turnsheet.games.bcs.roll_tables.shapes import Entry, Shape
from turnsheet.games.bcs.roll_tables.spellings import ALWAYS, HIGHEST, LOWEST, Span, names_a_time, rolls
from turnsheet.games.bcs.roll_tables.tables import Band, Period, Result, RollTable, figure_of
from turnsheet.games.bcs.turn.amounts import NOTHING
from turnsheet.games.bcs.turn.calendar import Calendar
from turnsheet.tables.grid import Grid, Spot, is_lone, left_out
from turnsheet.tables.values import DASHES, Cell, fold, text, unmarked


class Printed(NamedTuple):
    periods: list[Period]
    one_column: bool  # its columns are alternatives, such as odds or kinds of troops
    how_read: str
    left_out: str
    grid: Grid  # without that


class _Placed(NamedTuple):
    turns: Span
    column: str
    band: Band


def read_printed(
    grid: Grid, name: str, dice: Handful, modifier: int | None, calendar: Calendar, by_turn: bool
) -> Printed:
    """With `by_turn`, labels that are bare numbers are turns. Otherwise they are columns, such as strengths."""
    shape, faults = shapes.shape_of(grid, name, dice), Faults()
    sides = [*dict.fromkeys(entry.side for entry in shape.entries if entry.side.where)]
    tops = [*dict.fromkeys(entry.top for entry in shape.entries if entry.top.where)]
    side_is_time = shapes.is_of_times(shape.corner, sides) or _are_times(sides, by_turn)
    titled_turns = is_lone(shape.grid[0]) and shapes.is_of_turns(shape.grid[0][1])
    top_is_time = not side_is_time and _are_times(tops, by_turn or titled_turns)
    _check_distinct(tops, name)
    placed, columns = list[_Placed](), dict[str, None]()
    for entry in shape.entries:
        with faults.gathered():
            when = entry.side if side_is_time else entry.top if top_is_time else shapes.NO_LABEL
            labels = [spot.get(_label) for spot in (entry.side, entry.top) if spot is not when and spot.words]
            column = " ".join(labels[:1] if len(tops) == 1 else labels) or name
            columns[column] = None
            if entry.result.words:
                turns = _turns(when, shape, calendar)
                placed += [_Placed(each, column, band) for each in turns for band in _bands(entry)]
    faults.refuse()
    dice, placed = _with_its_zero(dice, placed)
    if modifier is None:
        _check_possible([each.band for each in placed], dice, faults)
    periods = []
    for first, after in pairwise(sorted({edge for each in placed for edge in (each.turns[0], each.turns[1] + 1)})):
        now = [each for each in placed if each.turns[0] <= first <= each.turns[1]]
        with faults.gathered():
            found = {column: [each.band for each in now if each.column == column] for column in columns}
            periods += [Period(RollTable.of(name, dice, found, modifier or 0), first, after - 1)] if now else []
    faults.refuse()
    if not periods:
        raise Malformed(f"{name} has no roll with a result, on any turn of this game.", grid[0][0].where)
    one_column = shape.rolls_stand != shapes.DOWN or (bool(sides) and not side_is_time)
    one_column = len(columns) > 1 and (one_column or all(figure_of(column) is not None for column in columns))
    how = shapes.in_words(shape, list(columns), side_is_time or top_is_time)
    return Printed(periods, one_column, how, left_out(shape.unused), shape.grid)


def _are_times(labels: Sequence[Spot], numbers_are_turns: bool) -> bool:
    def is_time(spot: Spot) -> bool:
        return names_a_time(spot.value) or isinstance(spot.value, date) or (numbers_are_turns and spot.fits(rolls))

    return any(spot.words for spot in labels) and all(is_time(spot) for spot in labels if spot.words)


def _turns(label: Spot, shape: Shape, calendar: Calendar) -> list[Span]:
    dated = shapes.is_of_dates(shape.corner) or (isinstance(label.value, date) and not shapes.is_of_turns(shape.corner))
    return label.get(lambda cell: spellings.turns(cell, calendar, dated)) if label.words else [ALWAYS]


def _check_distinct(headings: Sequence[Spot], name: str) -> None:
    seen: set[str] = set()
    for spot in headings:
        if spot.words and fold(spot.value) in seen:
            raise Malformed(f"{name} has two columns called {spot.words}.", spot.where)
        seen.add(fold(spot.value))


def _label(value: Cell) -> str:
    return text(unmarked(value))


def _bands(entry: Entry) -> list[Band]:
    result = entry.result.get(_result)
    return [Band(low, high, result, entry.roll.where, entry.result.where) for low, high in entry.roll.get(rolls)]


def _result(value: Cell) -> Result:
    """As it is printed. Only a plain whole number is a number, so that 0407 and 2/4 stay what they are."""
    words = text(value)
    if not words.strip(DASHES):
        return NOTHING
    return int(words) if re.fullmatch("0|-?[1-9][0-9]{0,8}", words) else words


def _with_its_zero(dice: Handful, placed: list[_Placed]) -> tuple[Handful, list[_Placed]]:
    """The 0 of a d10 or a d100 is its lowest face, unless the table prints it after the 9 or the 99."""
    if not dice.has_a_zero or any(each.band.low <= dice.sides <= each.band.high < HIGHEST for each in placed):
        return dice, placed
    highest: dict[tuple[Span, str], int] = {}
    in_order = []
    for turns, column, band in placed:
        if band[:2] == (0, 0) and highest.get((turns, column)) == dice.sides - 1:
            band = band._replace(low=dice.sides, high=dice.sides)
        highest[turns, column] = band.high
        in_order.append(_Placed(turns, column, band))
    return dice._replace(from_zero=any(0 in each.band[:2] for each in in_order)), in_order


def _check_possible(bands: list[Band], dice: Handful, faults: Faults) -> None:
    """Refuse a roll that the dice cannot make. An open end past them, such as 8+ on one die, allows for modifiers."""
    throws = [dice.modified(roll, 0) for roll in dice.ways()]
    least = min([*throws, *(each.high for each in bands if each.low == LOWEST)])
    most = max([*throws, *(each.low for each in bands if each.high == HIGHEST)])
    for each in bands:
        for end in {each.low, each.high} - {LOWEST, HIGHEST}:
            if end not in throws and (not least <= end <= most or min(throws) < end < max(throws)):
                with faults.gathered(each.where):
                    raise Malformed(
                        f"{dice} cannot roll {end}. If a modifier can bring that about, give the table one, or 0."
                    )
