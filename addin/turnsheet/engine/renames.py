"""A new name for a unit, a counter or any other thing, which the charts and the earlier sentences follow."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from msgspec import field

from turnsheet.engine.commands import Arg
from turnsheet.engine.effects import Effect
from turnsheet.engine.events import Event, effects_of
from turnsheet.errors import Illegal, Malformed
from turnsheet.tables import limits, names
from turnsheet.tables.schema import FORMATION, UNIT, TableSpec
from turnsheet.tables.table import Table
from turnsheet.tables.values import fold, tidy

T = TypeVar("T")
DIE_NAME = "die"  # the kind of a rename that follows from that of a table or a player
RENAME_ARGS = (
    Arg("old", "its name now, or whole words of it", positional=True, required=True),
    Arg("new", "its whole new name", positional=True, required=True),
    Arg("what", "its kind, such as formation, counter or player, unless it is a unit", fold),
)


class Renamed(Effect, frozen=True, tag="renamed"):
    """A thing's new name. The state, the charts, the dice and the earlier events all follow it."""

    kind: str = field(name="kind")
    old: str = field(name="old")
    new: str = field(name="new")

    def apply(self, state: Any) -> Any:
        return state.renamed(self)

    def of(self, name: str) -> str:
        return self.new if fold(name) == fold(self.old) else name

    def keys_of(self, by_name: Mapping[str, T]) -> dict[str, T]:
        return {self.of(name): value for name, value in by_name.items()}

    def of_roll(self, key: str) -> str:
        """A roll's key with the new name. A key is a turn, a die, perhaps whom it is for, and perhaps a number."""
        name = re.escape(self.old)
        place = rf"^([0-9]+/){name}(#[0-9]+)?$" if self.kind == DIE_NAME else rf"^([0-9]+/[^/]+/){name}(#[0-9]+)?$"
        return re.sub(place, lambda found: found[1] + self.new + (found[2] or ""), key) if self.old in key else key


class Defined(NamedTuple):
    """A name that a chart gives to something, and by which the log knows it."""

    kind: str
    name: str
    chart: str
    columns: Sequence[str]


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
    return {name: renamed_in(specs[name], renames, table) for name, table in tables.items()}


def renamed_in(spec: TableSpec, renames: Sequence[Renamed], table: Table) -> Table:
    columns = [(table.position(column.name), column) for column in spec.columns if column.names]
    if not columns or not renames:
        return table
    body = [list(cells) for cells in table.body]
    for rename in renames:
        for place, column in columns:
            if place is not None and rename.kind in column.names:
                old = re.compile(column.wording.format(re.escape(rename.old)), re.IGNORECASE)
                for cells in (cells for cells in body if fold(rename.old) in fold(cells[place])):
                    words, found = old.subn(rename.new.replace("\\", "\\\\"), tidy(str(cells[place])))
                    cells[place] = words if found else cells[place]
    return table.holding(body)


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
    """An event with new names for its subject and a bracketed formation alone: one name can be in another."""
    words = {f"({each.old})": f"({each.new})" for each in renames if each.kind == FORMATION}
    words |= {each.old: each.new for each in renames if each.old == event.unit}
    for rename in (each for each in renames if each.kind not in (UNIT, FORMATION)):
        event = event._replace(effects=tuple(effect.renamed(rename.kind, rename.of) for effect in event.effects))
    if not any(old in event.sentence for old in words) or any(effects_of(Renamed, [event])):
        return event
    sentence = re.sub(rf"(?<!\w)({'|'.join(map(re.escape, words))})(?!\w)", lambda old: words[old[0]], event.sentence)
    return event._replace(sentence=sentence, unit=words.get(event.unit, event.unit))
