"""What the player has typed into the sheets since the last click."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any

from msgspec import Struct, field

from turnsheet.engine.commands import Command
from turnsheet.engine.dice import Dice
from turnsheet.engine.events import Scene, effects_of
from turnsheet.engine.renames import Renamed, followed, reworded
from turnsheet.engine.rules import AnyRules, Tables, Views
from turnsheet.engine.typed_names import typed_over
from turnsheet.tables.book import Book
from turnsheet.tables.schema import FORMATION, Role, TableSpec
from turnsheet.tables.shared import EVENTS
from turnsheet.tables.table import Cells, Row
from turnsheet.tables.values import fold, is_blank, quoted

_MOST_NOTES = 5


class Names(Struct, frozen=True):
    """The game as it would be if the names that the player has typed over were all that had changed."""

    scene: Scene[Any, Any]  # with the charts as they were at the last click
    charts: Any  # as they are on the sheets
    tables: Tables
    commands: list[Command] = field(default_factory=list)
    renames: list[Renamed] = field(default_factory=list)


class Typing(Struct, frozen=True):
    commands: list[Command] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # on what is not taken up


def read_names(rules: AnyRules, names: Names, logged: Tables, shown: Views, in_charts: Sequence[Command]) -> Names:
    """Take up the renames one at a time, formations first, since each can settle others.

    Find and Replace asks for many at once. Those `in_charts` are known already, and come before all others.
    """
    waiting, keyed = list(in_charts), [spec for spec in rules.tables_in(Role.TRACKER) if spec.key]
    while True:
        if waiting:
            asked = [waiting.pop(0)]
        else:
            asked = [each for spec in keyed for each in typed_over(spec, names.tables[spec.name], shown[spec.name])]
            asked += rules.respelled(names.scene, names.charts, names.tables)
        if not asked:
            return names
        command = min(asked, key=lambda command: command.args["what"] != FORMATION)
        move = rules.decide(names.scene.state, names.scene.charts, command, Dice())
        renames = list(effects_of(Renamed, move.events))
        logged, tables = (followed(rules.tables, each, renames) for each in (logged, names.tables))
        scene = Scene(move.state, rules.read_charts(logged), reworded(names.scene.events + move.events))
        names = Names(scene, rules.read_charts(tables), tables, [*names.commands, command], names.renames + renames)
        shown = rules.views(scene)


def read_typing(rules: AnyRules, names: Names, book: Book, shown: Views) -> Typing:
    found = [*rules.typed(names.scene, names.tables), *_scribbles(rules, book, shown)]
    commands = [each for each in found if isinstance(each, Command)]
    # A new name changes white cells too, and Find and Replace has been through them.
    notes = [] if names.renames else [each for each in found if isinstance(each, str)]
    return Typing(names.commands + commands, first_few(notes))


def first_few(notes: Sequence[str]) -> list[str]:
    return [*notes[:_MOST_NOTES], "There are more such cells."] if len(notes) > _MOST_NOTES else list(notes)


def _scribbles(rules: AnyRules, book: Book, shown: Views) -> Iterator[str]:
    """Note on what has been typed into the views. A row is known by its first cell, since they can be sorted."""
    views = (spec for spec in rules.tables_in(Role.VIEW) if spec is not EVENTS)
    for spec in (spec for spec in views if book.has(spec) and spec.name in shown):
        first, table = spec.headings[0], book.table(spec)
        if table.position(first) is None:
            continue
        starts = Counter(fold(cells[0]) for cells in shown[spec.name])
        rows = {fold(cells[0]): cells for cells in shown[spec.name]}
        for row in table.rows([first]):
            if starts[fold(row[first])] == 1:
                yield from overwritten(spec, row, rows[fold(row[first])])
            elif not starts[fold(row[first])] and not spec.key and isinstance(row[first], str):
                yield _not_taken_up(row, first)


def overwritten(spec: TableSpec, row: Row, shown: Cells) -> Iterator[str]:
    """Yield a note for each cell of a row that the player has typed in or emptied, though it is no input."""
    if tuple(row.cells) == tuple(shown):
        return
    for column, cell in zip(spec.columns, shown, strict=True):
        found = row[column.name]
        # A date or fraction that has become another is a change of format or date system, and not typing.
        reformatted = isinstance(cell, date | float) and not isinstance(found, str | None)
        there = row.table.position(column.name) is not None
        if there and not column.typed and not reformatted and fold(found) != fold(cell):
            yield emptied(row, column.name) if is_blank(found) else _not_taken_up(row, column.name)


def emptied(row: Row, column: str) -> str:
    return f"{row.where(column)}: this cell cannot be emptied, so it is filled in again."


def _not_taken_up(row: Row, column: str) -> str:
    return (
        f"{row.where(column)}: {quoted(row[column])} was not taken up, because only the yellow cells are inputs, "
        "and those under a yellow heading. Use the buttons."
    )
