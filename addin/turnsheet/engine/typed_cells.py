"""What the player has typed into the trackers since the last click."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any

from turnsheet.engine.commands import Command
from turnsheet.engine.events import Scene
from turnsheet.engine.rules import AnyRules, Tables
from turnsheet.tables.schema import TableSpec
from turnsheet.tables.table import Cells, Row
from turnsheet.tables.values import fold, is_blank, quoted

_MOST_NOTES = 5


@dataclass(frozen=True)
class Typing:
    commands: list[Command] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # on cells that are no inputs
    chart_notes: list[str] = field(default_factory=list)  # on edits of the charts, which an Undo may make untrue


def read_typing(rules: AnyRules, scene: Scene[Any, Any], tables: Tables, charts_before: object | None) -> Typing:
    """`charts_before` are the charts as they were at the last click, if the player has edited them since."""
    chart_notes: Sequence[str] = ()
    if charts_before is not None:  # the trackers were written from those
        edited, scene = scene.charts, replace(scene, charts=charts_before)
        chart_notes = rules.check_edits(scene, edited, tables)
    found = rules.typed(scene, tables)
    commands = [each for each in found if isinstance(each, Command)]
    return Typing(commands, _first_few([each for each in found if isinstance(each, str)]), _first_few(chart_notes))


def _first_few(notes: Sequence[str]) -> list[str]:
    return [*notes[:_MOST_NOTES], "There are more such cells."] if len(notes) > _MOST_NOTES else list(notes)


def overwritten(spec: TableSpec, row: Row, shown: Cells) -> Iterator[str]:
    """A note for each cell of a tracker's row that the player has typed in, though it is no input."""
    if tuple(row.cells) == tuple(shown):
        return
    for column, cell in zip(spec.columns, shown, strict=True):
        found = row[column.name]
        # A date or number in place of a date is a change of format or date system, and not typing.
        reformatted = isinstance(cell, date) and not isinstance(found, str)
        if not column.typed and not reformatted and not is_blank(found) and fold(found) != fold(cell):
            yield (
                f"{row.where(column.name)}: {quoted(found)} was not taken up, because only the yellow cells are "
                "inputs. Use the buttons, or the Corrections sheet."
            )
