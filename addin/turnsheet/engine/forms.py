"""The labelled input cells that commands read: weather, real dice and the like."""

from collections.abc import Iterator, Mapping
from typing import TypeVar

from turnsheet.errors import Damaged
from turnsheet.tables.book import Book
from turnsheet.tables.host import Change
from turnsheet.tables.schema import TableSpec
from turnsheet.tables.table import Row
from turnsheet.tables.values import Cell, Parser, fold

T = TypeVar("T")
_ENTRY = "Entry"


class Forms:
    def __init__(self, book: Book, specs: list[TableSpec], stale: bool) -> None:
        self._book = book
        self._specs = specs
        self._rows: dict[str, Row] = {}
        for spec in specs:
            table = book.table(spec)
            found = {fold(row[spec.key]): row for row in table.rows([spec.key])}
            for label in spec.fields:
                if fold(label) not in found:
                    raise Damaged(f"{spec.title} has lost its row '{label}'. Put it back.", table.where())
                self._rows[label] = found[fold(label)]
        self._stale = stale
        self.used: set[str] = set(self._rows) if stale else set()

    def where(self, label: str) -> str:
        return self._rows[label].where(_ENTRY)

    def take(self, label: str, parse: Parser[T]) -> T | None:
        """A cell's value. The cell goes back to its default when the click is written."""
        self.used.add(label)
        return self.look(label, parse)

    def look(self, label: str, parse: Parser[T]) -> T | None:
        return None if self._stale else self._rows[label].maybe(_ENTRY, parse)

    def release(self, defaults: Mapping[str, Cell]) -> None:
        """Let the cells that still show these defaults follow the game. What the player has typed stays."""
        self.used.update(label for label, value in defaults.items() if fold(self._rows[label][_ENTRY]) == fold(value))

    def changes(self, defaults: Mapping[str, Cell]) -> Iterator[Change | None]:
        for spec in self._specs:
            used = [label for label in spec.fields if label in self.used]
            yield self._book.put(spec, {self._rows[label].index: (label, defaults.get(label)) for label in used})
