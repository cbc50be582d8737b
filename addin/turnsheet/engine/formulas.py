"""Worksheet formulas. Each runs in Python, and in the game's VBA where xlwings has no UDFs.

A formula gets its tables as values from the workbook that holds it, and never replays the log. One that only looks
something up is a `Find`, and needs no VBA of its own.
"""

from collections.abc import Callable, Iterator, Sequence
from datetime import date
from typing import Any, Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from turnsheet.errors import Refusal, listed
from turnsheet.tables import names
from turnsheet.tables.dates import YEARS, day_in, full
from turnsheet.tables.schema import TableSpec
from turnsheet.tables.values import Cell, Parser, fold, is_blank, plain, tidy, whole

T = TypeVar("T")
Answer = Cell | list[list[Cell]]

_MOST_SHOWN = 6  # names in a complaint
ANY_OTHER_DAY = "Any other day"  # in the Date column of a table for FindOnDay
# Python answers with one of these and the reason. The workbook's VBA makes that the real error, and keeps the reason.
BAD_ARGUMENT, NOT_KNOWN = "#VALUE! ", "#N/A "
WHY = "TURNSHEET_WHY"  # the formula that tells it


class Wrong(Exception):
    """Makes a formula answer with #VALUE!, for this reason. The VBA uses the same words."""

    error = BAD_ARGUMENT


class NotKnown(Wrong):
    """Makes it answer with #N/A: the question is sound, but the game does not know."""

    error = NOT_KNOWN


class Lookup:
    """A table as a formula gets it: rows of values, the header first."""

    def __init__(self, title: str, rows: Sequence[Sequence[object]] | None) -> None:
        if not rows or len(rows) < 2:
            raise Wrong(f"The {title} table is missing")
        self.title = title
        self._header = [fold(plain(name)) for name in rows[0]]
        self._body = rows[1:]

    def rows(self, *columns: str) -> Iterator[tuple[Cell, ...]]:
        """Yield the given columns of each row that has anything in the first of them."""
        if missing := [column for column in columns if fold(column) not in self._header]:
            raise Wrong(f"The {self.title} table has no {missing[0]} column")
        places = [self._header.index(fold(column)) for column in columns]
        rows = zip(*([plain(row[place]) for row in self._body] for place in places), strict=True)
        return (row for row in rows if fold(row[0]))

    def find(self, key_column: str, key: Cell, column: str) -> Cell:
        wanted = fold(key)
        return next((value for name, value in self.rows(key_column, column) if fold(name) == wanted), None)

    def figure(self, value: Cell, what: str) -> int:
        """Return one of this table's cells as a whole number."""
        return read(value, whole(), f"The {self.title} table has no whole number for {what}")


def read(value: Cell, parse: Parser[T], complaint: str) -> T:
    try:
        return parse(value)
    except Refusal:
        raise Wrong(complaint) from None


def number(value: Cell, name: str, least: int, most: int) -> int:
    return read(value, whole(least, most), f"{name} must be a whole number from {least} to {most}")


def one_of(value: Cell, name: str, options: Sequence[str]) -> str:
    for option in options:
        if fold(option) == fold(value):
            return option
    raise Wrong(f"{name} must be {listed(options)}")


def words(value: Cell) -> str:
    return "" if value is None else tidy(str(value))


class Param(Struct, frozen=True):
    """A formula's argument. A "date" arrives as text or a date, a "day" as day, month and year in words, and a "list"
    as text with a cell to a line.

    With `options` or `limits`, it is checked before the formula runs, in Python and in VBA alike.
    """

    name: str
    help: str
    kind: Literal["value", "date", "day", "list"] = "value"
    optional: bool = False
    label: str = ""  # what a complaint calls it
    options: tuple[str, ...] = ()
    limits: tuple[int, int] | None = None  # of a whole number
    zero_counts: bool = False  # so a bare 0 is refused in Calc, which passes that for an empty argument too
    left_out: str = ""  # the formula whose answer the workbook passes, if the player gives none

    @property
    def can_be_left_out(self) -> bool:
        return self.optional or bool(self.left_out)

    def checked(self, value: Cell) -> Cell:
        if self.optional and is_blank(value):
            return None
        if self.label and not self.options and not self.limits and is_blank(value):
            raise Wrong(f"Give {self.label}")
        if self.options:
            return one_of(value, self.label, self.options)
        return number(value, self.label, *self.limits) if self.limits else value


class Find(Struct, frozen=True):
    """Looks each argument up in one column of a table, by whole words. FoundIn, in GameFind.bas, is its twin.

    An argument that is left out stands for the first row's value, or for all rows in a sum.
    """

    gives: Literal["first", "sum", "rows"]
    columns: tuple[str, ...]  # that it gives. With none, the argument that has no column in `where` names it
    where: tuple[str, ...] = ()  # for each argument
    if_empty: str = ""  # the answer, or NOT_KNOWN and a reason, in which {name} stands for the first argument

    def __call__(self, *values: Any) -> Answer:
        *asked, table = values
        columns = self.columns or (asked[self.where.index("")],)
        keys = [(column, value) for column, value in zip(self.where, asked, strict=True) if column]
        rows = every_row = list(table.rows(*(column for column, _ in keys), *columns))
        for place, (column, value) in enumerate(keys):
            if self.gives != "sum" or not is_blank(value):
                among = every_row if self.gives == "sum" else rows  # a name that has nothing to add is still a name
                wanted = self._meant(value, column, [words(row[place]) for row in among])
                rows = [row for row in rows if words(row[place]) == wanted]
        found = [row[len(keys) :] for row in rows if not is_blank(row[len(keys)])]
        if self.gives == "sum":
            return sum(cell for (cell,) in found if isinstance(cell, int | float))
        if not found and self.if_empty.startswith(NOT_KNOWN):
            raise NotKnown(self.if_empty.removeprefix(NOT_KNOWN).replace("{name}", words(asked[0])))
        if not found or self.gives == "first":
            return found[0][0] if found else self.if_empty
        return [[words(cell) for cell in row] for row in (columns, *found)]

    def _meant(self, asked: Cell, column: str, cells: list[str]) -> str:
        if is_blank(asked):
            return cells[0] if cells else ""
        if column == "Turn":  # one that has no row adds up to 0
            return str(asked)
        found = names.fitting(words(asked), dict.fromkeys(cells))
        if not found:
            raise Wrong(f"No {column.lower()} fits {words(asked)}")
        if len(found) > 1:
            more = ["more"] if len(found) > _MOST_SHOWN else []
            raise Wrong(f"{words(asked)} fits {listed(found[:_MOST_SHOWN] + more, 'and')}")
        return found[0]


class FindOnDay(Struct, frozen=True):
    """Runs a Find after reading its Date argument as a date, however it is spelled. FoundOnDay is its twin.

    The table's first row has today's date, and a date that has no rows takes those for ANY_OTHER_DAY. In the Find's
    `if_empty`, {date} stands for the date.
    """

    find: Find
    year: int  # of a date that is given without one, unless today is in quite another

    def __call__(self, *values: Any) -> Answer:
        *asked, table = values
        place = self.find.where.index("Date")
        days = [words(day) for (day,) in table.rows("Date")]
        day = full(self._meant(asked[place], days[0] if days else None))
        asked[place] = day if day in days else ANY_OTHER_DAY
        return replace(self.find, if_empty=self.find.if_empty.replace("{date}", day))(*asked, table)

    def _meant(self, asked: Cell, first: Cell) -> date:
        today = read(first, day_in(self.year, YEARS), "This turn's date cannot be read")
        if is_blank(asked):
            return today
        year = self.year if abs(today.year - self.year) <= 1 else today.year
        return read(asked, day_in(year), f"The date must have its month spelled out, such as 4 Jan {year}")


class Formula(Struct, frozen=True):
    """A worksheet formula. Saved workbooks pass `params` and then `tables` by position, so a UDF keeps both.

    A computed one has a twin in the game's Formulas.bas, which takes the same arguments. The build refuses it without.
    """

    name: str
    help: str
    function: Callable[..., Answer]
    params: tuple[Param, ...]
    tables: tuple[TableSpec, ...]
    # With any, the workbook's function also takes a player, and for the second adds a 2 to these tables' names.
    by_player: tuple[TableSpec, ...] = ()
    # The charts that a click works its tables out from, by name. It has no answer while one of them holds an edit.
    follows: tuple[str, ...] = ()
    # Raise it when it needs other arguments, tables or columns, and list the old UDF in migrate/formulas.py.
    revision: int = 1

    @property
    def is_computed(self) -> bool:
        return not isinstance(self.function, Find | FindOnDay)

    @property
    def twin(self) -> str:
        """Return the name of its VBA twin, without the game's prefix, since the titles of a series share it."""
        return f"Own_{self.name.partition('_')[2]}"

    @property
    def udf(self) -> str:
        return f"turnsheet_{self.name.lower()}" + (f"_{self.revision}" if self.revision > 1 else "")

    @property
    def udf_params(self) -> list[str]:
        return [param.name for param in self.params] + [f"{spec.name}_table" for spec in self.tables]

    def answer(self, *values: object) -> Answer:
        try:
            tables = [
                Lookup(spec.title, rows if isinstance(rows, list | tuple) else None)
                for spec, rows in zip(self.tables, values[len(self.params) :], strict=True)
            ]
            args = [param.checked(plain(value)) for param, value in zip(self.params, values, strict=False)]
            return self.function(*args, *tables)
        except Wrong as wrong:
            return f"{wrong.error}{wrong}"
