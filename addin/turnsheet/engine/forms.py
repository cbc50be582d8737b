"""The labelled input cells that commands read: weather, real dice and the like."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import TypeVar

from turnsheet.engine.commands import Command
from turnsheet.engine.rules import AnyRules
from turnsheet.errors import Damaged, Malformed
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
        self._specs = [spec for spec in specs if book.has(spec)]  # the cells of any other count as empty
        self._rows: dict[str, Row] = {}
        for spec in self._specs:
            table = book.table(spec)
            found = {fold(row[spec.key]): row for row in table.rows([spec.key])}
            for label in spec.fields:
                if fold(label) not in found:
                    raise Damaged(f"{spec.title} has lost its row '{label}'. Put it back.", table.where())
                self._rows[label] = found[fold(label)]
        self._stale = stale
        self.used: set[str] = set(self._rows) if stale else set()

    def where(self, label: str) -> str:
        return self._rows[label].where(_ENTRY) if label in self._rows else ""

    def take(self, label: str, parse: Parser[object]) -> Cell:
        """A cell's value as typed, if it can be read. The cell goes back to its default when the click is written."""
        self.used.add(label)
        return None if self.look(label, parse) is None else self._rows[label][_ENTRY]

    def look(self, label: str, parse: Parser[T]) -> T | None:
        return None if self._stale or label not in self._rows else self._rows[label].maybe(_ENTRY, parse)

    def release(self, defaults: Mapping[str, Cell]) -> None:
        """Let the cells that still show these defaults follow the game. What the player has typed stays."""
        cells = {label: fold(row[_ENTRY]) for label, row in self._rows.items()}
        self.used.update(label for label, value in defaults.items() if cells.get(label) == fold(value))

    def filled_in(self, command: Command, rules: AnyRules, charts: object, by_button: bool) -> Command:
        """The command with the arguments that it takes from cells."""
        args = dict(command.args)
        for arg in rules.action(command.name).args:
            if not arg.field or not (by_button or arg.standing):
                continue
            # A button can opt out of a cell by fixing its argument as None.
            if args.get(arg.name) is None and not (by_button and arg.name in args):
                args[arg.name] = self.take(arg.field, arg.parser(charts))
                if args[arg.name] is None and arg.required:
                    raise Malformed(f"Fill in '{arg.field}' first.", self.where(arg.field))
            elif arg.standing:
                self.used.add(arg.field)
        return replace(command, args=args)

    def changes(self, defaults: Mapping[str, Cell]) -> Iterator[Change | None]:
        for spec in self._specs:
            used = [label for label in spec.fields if label in self.used]
            yield self._book.put(spec, {self._rows[label].index: (label, defaults.get(label)) for label in used})
