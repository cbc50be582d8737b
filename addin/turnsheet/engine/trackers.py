"""A tracker whose columns each say all about themselves: heading, width, value, and what typing in them means."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Generic, TypeVar

from msgspec.structs import force_setattr, replace

from turnsheet.engine.commands import Command
from turnsheet.errors import located
from turnsheet.tables.schema import Column, TableSpec
from turnsheet.tables.table import Cells, Row
from turnsheet.tables.values import Cell, Parser, is_blank, text

G = TypeVar("G")  # the game as it stands
T = TypeVar("T")  # what a row is about, such as a unit


class Tracked(Column, Generic[G, T], frozen=True, kw_only=True):
    """A column with its value. It is an input if it has a `command`, which gets what `parse` has read, or None."""

    value: Callable[[G, T], Cell]
    parse: Parser[Any] = text
    command: Callable[[G, T, Any], Iterable[Command]] | None = None

    def __post_init__(self) -> None:
        force_setattr(self, "typed", self.typed or self.command is not None)


class Tracker(TableSpec, Generic[G, T], frozen=True, dict=True):
    columns: tuple[Tracked[G, T], ...]

    def row(self, game: G, thing: T) -> Cells:
        return tuple(column.value(game, thing) for column in self.columns)

    def commands(self, game: G, thing: T, row: Row) -> Iterator[Command]:
        """What the player asks for with each cell of a row that they have changed."""
        for column in self.columns:
            if column.command:
                shown, typed = column.value(game, thing), row.maybe(column.name, column.parse)
                if typed != (None if is_blank(shown) else column.parse(shown)):
                    with located(where := row.where(column.name)):
                        asked = list(column.command(game, thing, typed))
                    yield from (replace(command, where=where) for command in asked)
