"""Worksheet formulas. Each runs in Python, and in the game's VBA where xlwings has no UDFs.

A formula gets its tables as values from the workbook that holds it, and never replays the log. One that only looks
something up is a `Find`, and needs no VBA of its own.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Literal, TypeVar

from msgspec import Struct

from turnsheet.errors import Refusal, listed
from turnsheet.tables import names
from turnsheet.tables.schema import TableSpec
from turnsheet.tables.values import Cell, Parser, fold, is_blank, plain, tidy, whole

T = TypeVar("T")
Answer = Cell | list[list[Cell]]

_MOST_SHOWN = 6  # names in a complaint


class Wrong(Exception):
    """Makes a formula answer with '#' and this text. The VBA uses the same words."""


class Lookup:
    """A table as a formula gets it: rows of values, the header first."""

    def __init__(self, title: str, rows: Sequence[Sequence[object]] | None) -> None:
        if not rows or len(rows) < 2:
            raise Wrong(f"The {title} table is missing")
        self.title = title
        self._header = [fold(plain(name)) for name in rows[0]]
        self._body = rows[1:]

    def rows(self, *columns: str) -> Iterator[tuple[Cell, ...]]:
        """The given columns of each row that has anything in the first of them."""
        if missing := [column for column in columns if fold(column) not in self._header]:
            raise Wrong(f"The {self.title} table has no {missing[0]} column")
        places = [self._header.index(fold(column)) for column in columns]
        rows = zip(*([plain(row[place]) for row in self._body] for place in places), strict=True)
        return (row for row in rows if fold(row[0]))

    def find(self, key_column: str, key: Cell, column: str) -> Cell:
        wanted = fold(key)
        return next((value for name, value in self.rows(key_column, column) if fold(name) == wanted), None)

    def figure(self, value: Cell, what: str) -> int:
        """One of this table's cells as a whole number."""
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
    left_out: str = ""  # the formula whose answer the workbook passes, if the player gives none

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
    if_empty: str = ""

    def __call__(self, *values: Any) -> Answer:
        *asked, table = values
        columns = self.columns or (asked[self.where.index("")],)
        keys = [(column, value) for column, value in zip(self.where, asked, strict=True) if column]
        rows = list(table.rows(*(column for column, _ in keys), *columns))
        for place, (column, value) in enumerate(keys):
            if rows and (self.gives != "sum" or not is_blank(value)):
                wanted = self._meant(value, column, [words(row[place]) for row in rows])
                rows = [row for row in rows if words(row[place]) == wanted]
        found = [row[len(keys) :] for row in rows if not is_blank(row[len(keys)])]
        if self.gives == "sum":
            return sum(cell for (cell,) in found if isinstance(cell, int | float))
        if not found and self.if_empty.startswith("#"):
            raise Wrong(self.if_empty[1:])
        if not found or self.gives == "first":
            return found[0][0] if found else self.if_empty
        return [[words(cell) for cell in row] for row in (columns, *found)]

    def _meant(self, asked: Cell, column: str, cells: list[str]) -> str:
        if is_blank(asked):
            return cells[0]
        if column == "Turn":  # one that has no row adds up to 0
            return str(asked)
        found = names.fitting(words(asked), dict.fromkeys(cells))
        if not found:
            raise Wrong(f"No {column.lower()} fits {words(asked)}")
        if len(found) > 1:
            more = ["more"] if len(found) > _MOST_SHOWN else []
            raise Wrong(f"{words(asked)} fits {listed(found[:_MOST_SHOWN] + more, 'and')}")
        return found[0]


class Formula(Struct, frozen=True):
    """A worksheet formula. Saved workbooks pass `params` and then `tables` by position, so neither ever changes.

    Unless its function is a `Find`, it has a twin in the game's Formulas.bas, which takes the same arguments.
    """

    name: str
    help: str
    function: Callable[..., Answer]
    params: tuple[Param, ...]
    tables: tuple[TableSpec, ...]
    # With any, the workbook's function also takes a player, and for the second adds a 2 to these tables' names.
    by_player: tuple[TableSpec, ...] = ()

    @property
    def twin(self) -> str:
        """The name of its VBA twin, without the game's prefix, since the titles of a series share it."""
        return f"Own_{self.name.partition('_')[2]}"

    @property
    def udf(self) -> str:
        return f"turnsheet_{self.name.lower()}"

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
            return f"#{wrong}"
