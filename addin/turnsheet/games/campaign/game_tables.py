"""The roll tables whose results the game keeps: a title's air points and replacements, and the player's own."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from turnsheet.engine.dice import Handful
from turnsheet.errors import Illegal, Refusal, listed
from turnsheet.games.campaign.calendar import Calendar
from turnsheet.games.campaign.players import Player
from turnsheet.games.campaign.roll_tables import HIGHEST, LOWEST, Result, RollTable
from turnsheet.tables.values import fold

Conditions = Mapping[str, str]


class Period(NamedTuple):
    """The rows for a band of turns."""

    rows: RollTable
    first: int = LOWEST
    last: int = HIGHEST


class Output(NamedTuple):
    """What becomes of one result."""

    name: str
    pool: str = ""  # one of the series', or else a counter
    condition: str = ""


class GameTable(Struct, frozen=True):
    """One roll. A chart that each player rolls on, or that takes a die for each column, makes several."""

    name: str
    dice: Handful
    periods: Sequence[Period]
    outputs: Mapping[str, Output]  # by the columns that it can read
    players: tuple[Player, ...]
    die: str  # the name of its real die in a command
    label: str  # and of that die's cell
    from_turn: int = 0  # from which it is rolled each turn; 0 for on demand
    chosen_by: str = ""  # the condition that chooses its one column
    of_last_turn: bool = False
    first_column: str = ""  # until there is such a condition
    own: bool = False
    where: str = ""

    def due(self, turn: int) -> bool:
        return 0 < self.from_turn <= turn

    def rows_on(self, turn: int) -> RollTable | None:
        return next((period.rows for period in self.periods if period.first <= turn <= period.last), None)

    def column_for(self, value: str) -> str | None:
        """A heading can stand for several values, as in 'Mud or Snow'."""
        fitting = (name for name in self.outputs if fold(value) in (fold(name), *re.split(" ?[,/] ?| or ", fold(name))))
        return next(fitting, None)

    def columns_read(self, now: Conditions, before: Conditions) -> list[str]:
        if not self.chosen_by:
            return list(self.outputs)
        value = (before if self.of_last_turn else now).get(self.chosen_by)
        if column := self.first_column if value is None else self.column_for(value):
            return [column]
        raise Illegal(f"{self.chosen_by} is {value}, and {self.name} has no column for that. Add one.", self.where)

    def as_it_stands(self, turn: int, now: Conditions, before: Conditions) -> RollTable | None:
        """Its rows for this turn, with the column that the conditions choose."""
        rows = self.rows_on(turn)
        try:
            return rows and replace(rows, usual=self.columns_read(now, before)[0] if self.chosen_by else "")
        except Refusal:
            return rows

    def results(self, condition: str) -> list[Result]:
        """All that it can set a condition to."""
        columns = [column for column, output in self.outputs.items() if output.condition == condition]
        bands = (band for period in self.periods for column in columns for band in period.rows.columns[column])
        return list(dict.fromkeys(band.result for band in bands))

    def gaps(self, calendar: Calendar, others: Sequence["GameTable"]) -> Iterator[tuple[str, str]]:
        """A cell and a note for each roll, turn or column that it lacks."""

        def named(first: int, last: int) -> str:
            first, last = (turn + calendar.first_number - 1 for turn in (first, last))
            return f"turn {first}" if first == last else f"turns {first} {'and' if last == first + 1 else 'to'} {last}"

        for rows, first, last in self.periods:
            when = (
                "" if len(self.periods) == 1 else f" on {named(max(first, 1), last)}" if last < HIGHEST else " later on"
            )
            yield from ((where, f"{self.name} has {lack}{when}.") for where, lack in rows.gaps())
        end = calendar.turn_of(calendar.end) if calendar.end else max(period.first for period in self.periods)
        runs = groupby(range(1, end + 1), lambda turn: self.rows_on(turn) is None)
        if missing := [named(turns[0], turns[-1]) for lacks, run in runs if lacks and (turns := list(run))]:
            yield self.where, f"{self.name} has no rows for {listed(missing)}."
        values = [str(value) for other in others for value in other.results(self.chosen_by) if self.chosen_by]
        if unknown := [value for value in values if self.column_for(value) is None]:
            yield self.where, f"{self.name} has no column for the {self.chosen_by} {listed(dict.fromkeys(unknown))}."
