"""Tables that turn a roll into a result, their exact odds, and what the game does with each result."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import groupby, pairwise
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from turnsheet.engine.dice import Handful
from turnsheet.errors import Illegal, Malformed, Question, Refusal, listed
from turnsheet.games.bcs.players import Player
from turnsheet.games.bcs.roll_tables.figures import column_by_figure
from turnsheet.games.bcs.roll_tables.spellings import HIGHEST, LOWEST, totals
from turnsheet.games.bcs.turn.amounts import amount, mixed
from turnsheet.games.bcs.turn.calendar import Calendar
from turnsheet.tables import names
from turnsheet.tables.table import Row
from turnsheet.tables.values import fold

GAP = "No result"
Result = str | int


class Run(NamedTuple):
    """The totals that give one result."""

    low: int
    high: int
    result: Result
    where: str = ""
    result_at: str = ""


def run(row: Row, column: str, result: Result) -> Run:
    return Run(*row.get(column, totals), result, row.where(column))


class RollTable(Struct, frozen=True):
    name: str
    dice: Handful
    columns: Mapping[str, Sequence[Run]]  # each in order
    modifier: int = 0  # of every roll
    usual: str = ""  # the column that is read unless another is asked for

    @classmethod
    def of(cls, name: str, dice: Handful, columns: Mapping[str, Iterable[Run]], modifier: int = 0) -> "RollTable":
        """Return a table of these runs, which must not overlap. A total past either end of it counts as that end."""
        natural, opened = [dice.modified(roll, 0) for roll in dice.ways()], {}
        for column, unsorted in columns.items():
            runs = sorted(unsorted, key=lambda run: run[:2])
            for first, second in pairwise(runs):
                if second.low <= first.high:
                    raise Malformed(f"In {name}, this roll overlaps the one in {first.where}.", second.where)
            if runs and runs[0].low <= min(natural):
                runs[0] = runs[0]._replace(low=LOWEST)
            if runs and runs[-1].high >= max(natural):
                runs[-1] = runs[-1]._replace(high=HIGHEST)
            opened[column] = runs
        return cls(name, dice, opened, modifier)

    def column(self, asked: str | None) -> str:
        if asked:
            found = names.exact(asked, self.columns) or column_by_figure(asked, self.columns)
            return found or names.resolve(asked, self.columns, f"column of {self.name}")
        if len(self.columns) != 1 and not self.usual:
            raise Question(f"Which is this {self.name} roll for: {'; '.join(self.columns)}?", "column")
        return self.usual or next(iter(self.columns))

    def total(self, roll: int, modifier: int = 0) -> int:
        return self.dice.modified(roll, self.modifier + modifier)

    def find(self, total: int, column: str) -> Result | None:
        return next((run.result for run in self.columns[column] if run.low <= total <= run.high), None)

    def result(self, total: int, column: str) -> Result:
        return self.run_for(total, column).result

    def run_for(self, total: int, column: str) -> Run:
        """Return the run that has this total, or refuse."""
        for run in self.columns[column]:
            if run.low <= total <= run.high:
                return run
        near = min(self.columns[column], key=lambda run: abs(run.low - total), default=Run(0, 0, ""))
        raise Illegal(
            f"{self.name} has no row for a roll of {total}. Add one, and click again: the roll stays.", near.where
        )

    def odds(self, column: str, modifier: int = 0) -> dict[Result, Fraction]:
        """Return the chance of every result, in the table's order."""
        ways = self.dice.ways()
        found: Counter[Result] = Counter(dict.fromkeys((run.result for run in self.columns[column]), 0))
        for total, number in ways.items():
            result = self.find(self.total(total, modifier), column)
            found[GAP if result is None else result] += number
        return {result: Fraction(number, sum(ways.values())) for result, number in found.items()}

    def gaps(self) -> Iterator[tuple[str, str]]:
        """Yield what each run of columns lacks, with a cell of the first of them."""
        rolls = sorted({self.total(total) for total in self.dice.ways()})
        lacking: dict[tuple[int, ...], list[str]] = {}
        for column in self.columns:
            if missing := tuple(total for total in rolls if self.find(total, column) is None):
                lacking.setdefault(missing, []).append(column)
        for missing, columns in lacking.items():
            which = f", under {listed(columns, 'and')}" if len(self.columns) > 1 else ""
            runs = self.columns[columns[0]]
            yield runs[0].where if runs else "", f"no row for {listed(missing)}{which}"


class Spread(NamedTuple):
    """What some rolls on one column can give."""

    expected: Fraction = Fraction(0)
    least: Fraction = Fraction(0)
    most: Fraction = Fraction(0)

    @classmethod
    def of(cls, odds: Mapping[Result, Fraction]) -> "Spread":
        points = [(amount(result) or Fraction(0), chance) for result, chance in odds.items() if chance]
        amounts = [each for each, _ in points]
        return cls(sum((each * chance for each, chance in points), Fraction(0)), min(amounts), max(amounts))

    @classmethod
    def summed(cls, spreads: Iterable["Spread"]) -> "Spread":
        first, *others = [*spreads] or [cls()]
        return cls(*(sum(parts, start) for start, *parts in zip(first, *others, strict=True))) if others else first

    def times(self, rolls: int) -> "Spread":
        return Spread(*(part * rolls for part in self))

    @property
    def range(self) -> str:
        return f"{mixed(self.least)} to {mixed(self.most)}"


Conditions = Mapping[str, str]


class Period(NamedTuple):
    """The rows for a span of turns."""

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
    reads_one_column: bool = False  # which the player picks, as by the odds, where others give a result each
    left_out: str = ""  # a sentence on the cells that are no part of it
    doubt: str = ""  # if it can be read in two ways. That stops only a roll on it, so that its game still opens

    def due(self, turn: int) -> bool:
        return 0 < self.from_turn <= turn

    def check(self) -> None:
        if self.doubt:
            raise Illegal(self.doubt, self.where)

    def rows_on(self, turn: int) -> RollTable | None:
        if self.doubt:
            return None
        return next((period.rows for period in self.periods if period.first <= turn <= period.last), None)

    def column_for(self, value: str) -> str | None:
        """Return the column for a condition's value. A heading can stand for several values, as in 'Mud or Snow'."""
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
        """Return its rows for this turn, with the column that the conditions choose."""
        rows = self.rows_on(turn)
        try:
            return rows and replace(rows, usual=self.columns_read(now, before)[0] if self.chosen_by else "")
        except Refusal:
            return rows

    def results(self, condition: str) -> list[Result]:
        """Return all that it can set a condition to."""
        columns = [column for column, output in self.outputs.items() if output.condition == condition]
        runs = (run for period in self.periods for column in columns for run in period.rows.columns[column])
        return list(dict.fromkeys(run.result for run in runs))

    def gaps(self, calendar: Calendar, others: Sequence["GameTable"]) -> Iterator[tuple[str, str]]:
        """Yield a cell and a note for each roll, turn or column that it lacks."""

        def named(first: int, last: int) -> str:
            first, last = (turn + calendar.first_number - 1 for turn in (first, last))
            return f"turn {first}" if first == last else f"turns {first} {'and' if last == first + 1 else 'to'} {last}"

        if self.doubt:
            yield self.where, self.doubt
            return
        if self.left_out:
            yield self.where, f"{self.name} is read.{self.left_out}"
        for rows, first, last in self.periods:
            when = (
                "" if len(self.periods) == 1 else f" on {named(max(first, 1), last)}" if last < HIGHEST else " later on"
            )
            yield from ((where, f"{self.name} has {lack}{when}.") for where, lack in rows.gaps())
        end = calendar.turn_of(calendar.end) if calendar.end else max(period.first for period in self.periods)
        stretches = groupby(range(1, end + 1), lambda turn: self.rows_on(turn) is None)
        if missing := [named(turns[0], turns[-1]) for lacks, each in stretches if lacks and (turns := list(each))]:
            yield self.where, f"{self.name} has no rows for {listed(missing)}."
        values = [str(value) for other in others for value in other.results(self.chosen_by) if self.chosen_by]
        if unknown := [value for value in values if self.column_for(value) is None]:
            yield self.where, f"{self.name} has no column for the {self.chosen_by} {listed(dict.fromkeys(unknown))}."
