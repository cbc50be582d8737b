"""The labelled input cells that commands read: real dice, a unit's name and the like."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

from msgspec.structs import replace

from turnsheet.engine.commands import Command
from turnsheet.engine.rules import AnyRules
from turnsheet.errors import Damaged, Malformed, Question
from turnsheet.tables.book import Book
from turnsheet.tables.host import Change
from turnsheet.tables.schema import TableSpec
from turnsheet.tables.table import Cells, Row
from turnsheet.tables.values import Cell, Parser, fold, quoted

T = TypeVar("T")
Labels = Mapping[str, Sequence[str]]  # by form
_ENTRY = "Entry"


class Forms:
    def __init__(self, book: Book, specs: list[TableSpec]) -> None:
        self._book = book
        self._specs = [spec for spec in specs if book.has(spec)]  # the cells of any other count as empty
        self._rows: dict[str, Row] = {}  # by folded label
        for spec in self._specs:
            table = book.table(spec)
            found = {fold(row[spec.key]): row for row in table.rows([spec.key])}
            for label in spec.fields:
                if fold(label) not in found:
                    raise Damaged(f"{spec.title} has lost its row '{label}'. Put it back.", table.where())
            self._rows |= found
        self._released: set[str] = set()
        self.used: set[str] = set()

    def where(self, label: str) -> str:
        return self._rows[fold(label)].where(_ENTRY) if fold(label) in self._rows else ""

    def take(self, label: str, parse: Parser[object]) -> Cell:
        """Return a cell's value as typed, if it can be read. The cell is emptied when the click is written."""
        self.used.add(label)
        return None if self.look(label, parse) is None else self.entry(label)

    def look(self, label: str, parse: Parser[T]) -> T | None:
        row = self._rows.get(fold(label))
        return None if row is None or label in self._released else row.maybe(_ENTRY, parse)

    def entry(self, label: str) -> Cell:
        return self._rows[fold(label)][_ENTRY] if fold(label) in self._rows else None

    def let_lapse(self, labels: Sequence[str]) -> list[Question]:
        """Empty these cells, so that they cannot spoil a later move. Return a warning for each that had a value."""
        unused = [label for label in labels if label not in self.used and fold(self.entry(label))]
        self.used.update(labels)
        return [
            Question(
                f"This move has no use for the {self.entry(label)} typed as '{label}'. If you go on, it is cleared."
            )
            for label in unused
        ]

    def passed_over(self, rules: AnyRules, by_button: bool) -> Iterator[Question]:
        """Warn of what is typed for a button that has not used it. Excel may swallow a click that ends the typing."""
        for spec in (spec for spec in self._specs if spec.room):
            for row in self._book.table(spec).rows([_ENTRY]):
                if not fold(row[spec.key]):
                    yield Question(
                        f"{row.where(_ENTRY)}: {quoted(row[_ENTRY])} is typed beside no label, and is cleared."
                    )
        for button in rules.buttons:
            if not button.action or button.picks:
                continue
            labels = (arg.field for arg in rules.action(button.action).args if arg.field and arg.field not in self.used)
            if typed := [label for label in labels if fold(self.entry(label))]:
                words = f"{quoted(self.entry(typed[0]))} is typed for {button.label}, but that move has not been made."
                if by_button:
                    self.used.update(typed)
                    words += f" To make it, choose No and click {button.label}. If you go on, it is cleared."
                yield Question(f"{self.where(typed[0])}: {words}")

    def release(self, label: str) -> None:
        """Take a cell for empty, and empty it."""
        self.used.add(label)
        self._released.add(label)

    def filled_in(self, command: Command, rules: AnyRules, charts: object) -> Command:
        """Return a button's command with the arguments that it takes from cells, unless it has them itself."""
        args = dict(command.args)
        for arg in rules.action(command.name).args:
            if arg.field and arg.name not in args:
                args[arg.name] = self.take(arg.field, arg.parser(charts))
                if args[arg.name] is None and arg.required:
                    raise Malformed(f"Fill in '{arg.field}' first.", self.where(arg.field))
        return replace(command, args=args)

    def changes(self, labels_now: Labels) -> Iterator[Change | None]:
        """Empty the used cells, and give each form the labels that it now has after its fixed ones."""
        for spec in self._specs:
            table = self._book.table(spec)
            labels = [*spec.fields, *labels_now.get(spec.name, ())]
            places = {fold(row[spec.key]): row.index for row in table.rows([spec.key])}
            rows: dict[int, Cells] = {}
            if spec.room:  # its labels follow the game, and each entry moves with its label
                places = {fold(label): index for index, label in enumerate(labels)}
                rows = dict.fromkeys(range(len(table.body)), (None, None))
            for label in labels:
                rows[places[fold(label)]] = (label, None if label in self.used else self.entry(label))
            yield self._book.put(spec, rows)
