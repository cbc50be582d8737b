"""Which day each turn is, and how the game's dates are read."""

from bisect import bisect_left
from collections.abc import Sequence
from datetime import date, timedelta
from functools import cache

from msgspec import Struct

from turnsheet.errors import Malformed
from turnsheet.tables import limits
from turnsheet.tables.dates import YEARS, day_in, ends, full
from turnsheet.tables.grid import Spot
from turnsheet.tables.table import Row
from turnsheet.tables.values import Cell, Parser, quoted, unmarked, whole

_ANY_YEAR = range(100, 9000)


class Calendar(Struct, frozen=True):
    """The date of each turn. A turn is a day, unless the game has a list of dates."""

    start: date
    end: date | None
    read_day: Parser[date]
    start_cell: str = ""
    end_cell: str = ""
    days: tuple[date, ...] = ()
    first_number: int = 1  # what the printed charts call the first turn

    def day_of(self, turn: int) -> date:
        if not self.days:
            return self.start + timedelta(turn - 1)
        listed = min(max(turn, 1), len(self.days))
        return self.days[listed - 1] + timedelta(turn - listed)

    def turn_of(self, day: date) -> int:
        """Return the first turn that is on this day or after it."""
        if not self.days or day < self.days[0]:
            return (day - self.start).days + 1
        return bisect_left(self.days, day) + 1 if day <= self.days[-1] else len(self.days) + (day - self.days[-1]).days

    def turns_in(self, first: date, last: date) -> range:
        return range(self.turn_of(first), self.turn_of(last + timedelta(1)))

    def turn_day(self, day: date, later: int = 0) -> date:
        """Return the date of the turn on which this day's business is done, or of one that is so many turns later."""
        return self.day_of(self.turn_of(day) + later)

    def span(self, row: Row, from_column: str, to_column: str) -> tuple[date, date]:
        """Return the first and last day that two cells give. An empty second one makes it a single day."""
        first = row.get(from_column, self.read_day)
        last = row.maybe(to_column, self.read_day) or first
        if last < first:
            raise Malformed(f"{last} comes before {first}.", row.where(to_column))
        return first, last


def own_year(usual_year: int, start: date) -> int:
    """Return the year of a date that is typed without one: the title's, unless this game is set in quite another."""
    return usual_year if abs(start.year - usual_year) <= 1 else start.year


@cache  # a formula asks for it at every cell
def any_day(year: int, of_a_title: bool = True) -> Parser[date]:
    """Return a parser for the first and last turn.

    With the year 0, as in a game that the player fills in, a date needs its own.
    """
    return day_in(year, YEARS if of_a_title else _ANY_YEAR) if year else _with_its_year


def _with_its_year(value: Cell) -> date:
    refusal = Malformed(f"Found {quoted(value)}, but this must be a date with its year, such as 18 Jun 1815.")
    try:
        day, in_another_year = (any_day(year, False)(value) for year in (1904, 1908))
    except Malformed:
        raise refusal from None
    if day != in_another_year:
        raise refusal
    return day


def read_calendar(usual_year: int, first_turn: Row, last_turn: Row, turns: Sequence[Row]) -> Calendar:
    if turns:
        spots = [(Spot(row["Date"], row.where("Date")), Spot(row["Turn"], row.where("Turn"))) for row in turns]
        days, number = listed_days(usual_year, spots)
        cells = turns[0].where("Date"), f"the list that ends in {turns[-1].where('Date')}"
        return Calendar(days[0], days[-1], _nearest(days[0], days[-1]), *cells, days, number)
    start = first_turn.get("Value", any_day(usual_year))
    year = own_year(usual_year, start)
    end = last_turn.maybe("Value", any_day(year, bool(usual_year)))
    if end and end < start:
        raise Malformed(
            f"The last turn, {full(end)}, comes before the first, {full(start)}. Give a later date, or none.",
            last_turn.where("Value"),
        )
    if end and (end - start).days >= limits.TURNS:
        raise Malformed(
            f"A game has a limit of {limits.TURNS:,} turns, and {full(end)} would be turn {(end - start).days + 1:,}. "
            "Give an earlier date, or list the dates of the turns.",
            last_turn.where("Value"),
        )
    # The title's own charts stay readable in a game that is set in another year.
    years = {usual_year, *range(start.year, (end or start).year + 1)}
    read_day = day_in(year, years) if usual_year else _nearest(start, end or start + timedelta(182))
    return Calendar(start, end, read_day, first_turn.where("Value"), last_turn.where("Value"))


def listed_days(usual_year: int, turns: Sequence[tuple[Spot, Spot]]) -> tuple[tuple[date, ...], int]:
    """Return the date of each turn, and the first one's number, from their cells.

    Only the first date needs its year.
    """
    days = [_first_day(turns[0][0], any_day(usual_year))]
    first = turns[0][1].get(whole(1)) if turns[0][1].words else 1
    for number, (dated, numbered) in enumerate(turns[1:], first + 1):
        day = _first_day(dated, _nearest(days[-1], days[-1] + timedelta(182)))
        if day == days[-1]:
            raise Malformed(f"{full(day)} is also the date of the turn before. Here a day has one turn.", dated.where)
        if day < days[-1]:
            raise Malformed(f"{full(day)} must come after the turn before it, {full(days[-1])}.", dated.where)
        if numbered.words and numbered.get(whole(1)) != number:
            raise Malformed(f"This must be turn {number}, which follows the one above.", numbered.where)
        days.append(day)
    return tuple(days), first


def _first_day(spot: Spot, parse: Parser[date]) -> date:
    """Read a turn's date. A turn of several days is dated by its first."""
    first, last = ends(unmarked(spot.value))
    try:
        return spot._replace(value=unmarked(spot.value) if first == last else first).get(parse)
    except Malformed as refusal:
        raise Malformed(refusal.cause.replace(quoted(first), quoted(spot.value)), spot.where) from None


def _nearest(first: date, last: date) -> Parser[date]:
    """Return a parser that gives a date without a year the one that puts it nearest to these days."""
    years = range(first.year, last.year + 1)
    parsers = [day_in(year, years) for year in years]

    @cache
    def parse(value: Cell) -> date:
        days, fault = [], None
        for parser in parsers:  # 29 Feb is in only some years
            try:
                days.append(parser(value))
            except Malformed as refusal:
                fault = fault or refusal
        if fault and not days:
            raise fault
        return min(days, key=lambda day: max(first - day, day - last, timedelta(0)))

    return parse
