"""Which day each turn is, and how the game's dates are read."""

from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import cache

from turnsheet.errors import Malformed
from turnsheet.tables.dates import YEARS, day_in, full
from turnsheet.tables.table import Row
from turnsheet.tables.values import Parser


@dataclass(frozen=True)
class Calendar:
    """A turn is a day."""

    start: date
    end: date | None
    read_day: Parser[date] = field(compare=False)
    start_cell: str = ""
    end_cell: str = ""

    def day_of(self, turn: int) -> date:
        return self.start + timedelta(turn - 1)

    def turn_of(self, day: date) -> int:
        return (day - self.start).days + 1

    def span(self, row: Row, from_column: str, to_column: str) -> tuple[date, date]:
        """Two date cells. An empty second one makes it a single day."""
        first = row.get(from_column, self.read_day)
        last = row.maybe(to_column, self.read_day) or first
        if last < first:
            raise Malformed(f"{last} comes before {first}.", row.where(to_column))
        return first, last


def own_year(usual_year: int, start: date) -> int:
    """The year of a date that is typed without one: the title's, unless this game is set in quite another."""
    return usual_year if abs(start.year - usual_year) <= 1 else start.year


@cache  # a formula asks for it at every cell
def any_day(year: int) -> Parser[date]:
    """For the first and last turn, which can be in any year."""
    return day_in(year, YEARS)


def read_calendar(usual_year: int, first_turn: Row, last_turn: Row, column: str) -> Calendar:
    start = first_turn.get(column, any_day(usual_year))
    year = own_year(usual_year, start)
    end = last_turn.maybe(column, any_day(year))
    if end and end < start:
        raise Malformed(
            f"The last turn, {full(end)}, comes before the first, {full(start)}. Give a later date, or none.",
            last_turn.where(column),
        )
    # The title's own charts stay readable in a game that is set in another year.
    years = {usual_year, *range(start.year, (end or start).year + 1)}
    return Calendar(start, end, day_in(year, years), first_turn.where(column), last_turn.where(column))
