"""A new name for a unit, a counter or any other thing, which the charts and the earlier sentences follow."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple, TypeVar

from msgspec import field
from msgspec.structs import astuple

from turnsheet.engine.commands import Arg
from turnsheet.engine.effects import Effect
from turnsheet.engine.events import Event, effects_of
from turnsheet.errors import Illegal, Malformed
from turnsheet.saves.identity import Id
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
            told = list(_with_new_names(told, renames, _ids_named(event)))
        told.append(event)
    return told


def _ids_named(event: Event) -> dict[str, Id]:
    """What the log calls each unit and formation that this event gives a name to, by that name."""
    named: Iterable[Any] = (effect for effect in event.effects if hasattr(effect, "name"))
    return {each.name: getattr(each, UNIT, "") or getattr(each, FORMATION, "") for each in named if each.name}


def _with_new_names(events: list[Event], renames: Sequence[Renamed], ids: Mapping[str, Id]) -> Iterator[Event]:
    """Yield the events again. A name changes only in a click that is about its bearer, since it may be any word."""
    known = {name for event in events for name in (event.unit, *_ids_named(event)) if isinstance(name, str)}
    longer = [name for name in known if any(each.old in name for each in renames)]
    for _, same_click in groupby(events, lambda event: event.click):
        click = list(same_click)
        if any(each.old in event.sentence for each in renames for event in click):
            concerned = [each for each in renames if _is_about(click, each.old, ids.get(each.new))]
        else:
            concerned = []
        yield from (_reworded(event, renames, concerned, longer) for event in click)


def _is_about(click: Sequence[Event], name: str, identity: Id | None) -> bool:
    if any(event.unit == name for event in click):
        return True
    fields = (value for event in click for effect in event.effects for value in astuple(effect))
    return bool(identity) and any(value == identity or (type(value) is tuple and identity in value) for value in fields)


def _reworded(event: Event, renames: Sequence[Renamed], concerned: Sequence[Renamed], longer: Iterable[str]) -> Event:
    """An event with the new names. The `longer` names have an old one in them, and stay as they are."""
    for rename in (each for each in renames if each.kind not in (UNIT, FORMATION)):
        event = event._replace(effects=tuple(effect.renamed(rename.kind, rename.of) for effect in event.effects))
    words = {f"({each.old})": f"({each.new})" for each in renames if each.kind == FORMATION}
    words |= {each.old: each.new for each in concerned}
    if not any(old in event.sentence for old in words) or any(effects_of(Renamed, [event])):
        return event
    words = {name: name for name in longer if not any(f"({each.old})" in name for each in renames)} | words
    names_in = re.compile(rf"(?<![\w/])({'|'.join(map(re.escape, sorted(words, key=len, reverse=True)))})(?![\w/])")

    def follow(said: str) -> str:
        return names_in.sub(lambda old: words[old[0]], said)

    value = follow(event.value) if isinstance(event.value, str) else event.value
    return event._replace(sentence=follow(event.sentence), unit=words.get(event.unit, event.unit), value=value)
