"""A new name for a unit or a formation, which the charts and the earlier sentences follow."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence

from msgspec import field

from turnsheet import limits
from turnsheet.engine.commands import Arg
from turnsheet.engine.effects import Effect
from turnsheet.engine.events import Event, effects_of
from turnsheet.errors import Illegal, Malformed
from turnsheet.tables import names
from turnsheet.tables.schema import FORMATION, UNIT, TableSpec
from turnsheet.tables.table import Table
from turnsheet.tables.values import choice, fold

RENAME_ARGS = (
    Arg("old", "its name now, or whole words of it", positional=True, required=True),
    Arg("new", "its whole new name", positional=True, required=True),
    Arg("what", "unit or formation, if the name fits both", choice(UNIT, FORMATION)),
)


class Renamed(Effect, frozen=True, tag="renamed"):
    """A game's own effects change its state. This one is for all that goes by the name."""

    kind: str = field(name="kind")
    old: str = field(name="old")
    new: str = field(name="new")


def backwards(renames: Iterable[Renamed]) -> list[Renamed]:
    return [Renamed(each.kind, each.new, each.old) for each in renames][::-1]


def check_new_name(rename: Renamed, taken: Collection[str]) -> None:
    if len(rename.new) > limits.NAME_LENGTH:
        raise Malformed(f"A {rename.kind}'s name has at most {limits.NAME_LENGTH} characters.")
    if (other := names.exact(rename.new, taken)) not in (None, rename.old):
        raise Illegal(f"There is already a {rename.kind} called {other}, so {rename.old} needs another name.")


def followed(
    specs: Mapping[str, TableSpec], tables: Mapping[str, Table], renames: Sequence[Renamed]
) -> dict[str, Table]:
    """The tables with the new names, in each column that holds such names."""
    return {name: _followed(specs[name], table, renames) for name, table in tables.items()}


def _followed(spec: TableSpec, table: Table, renames: Sequence[Renamed]) -> Table:
    places = [(table.position(column.name), column.names) for column in spec.columns if column.names]
    if not places or not renames:
        return table
    body = [list(cells) for cells in table.body]
    for rename in renames:
        for place in (place for place, kinds in places if place is not None and rename.kind in kinds):
            for cells in body:
                if fold(cells[place]) == fold(rename.old):
                    cells[place] = rename.new
    return Table(table.title, table.header, body, table.sheet, table.top, table.left)


def reworded(events: Sequence[Event]) -> list[Event]:
    """The events as they read with today's names. The log keeps them as they were said."""
    if not any(type(effect) is Renamed for event in events for effect in event.effects):
        return list(events)
    told: list[Event] = []
    for event in events:
        if renames := list(effects_of(Renamed, [event])):
            told = [_reworded(earlier, renames) for earlier in told]
        told.append(event)
    return told


def _reworded(event: Event, renames: Sequence[Renamed]) -> Event:
    """Only the name of its subject, and a formation in brackets, since one name can be part of another."""
    words = {f"({each.old})": f"({each.new})" for each in renames if each.kind == FORMATION}
    words |= {each.old: each.new for each in renames if each.old == event.unit}
    if not any(old in event.sentence for old in words) or any(effects_of(Renamed, [event])):
        return event
    sentence = re.sub(rf"(?<!\w)({'|'.join(map(re.escape, words))})(?!\w)", lambda old: words[old[0]], event.sentence)
    return event._replace(sentence=sentence, unit=words.get(event.unit, event.unit))
