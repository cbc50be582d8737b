"""A game's log as events, and which of them still stand after the Undos."""

import hashlib
import secrets
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from typing import Any

from msgspec import Struct, field

from turnsheet.engine.dice import Fallen, Roll
from turnsheet.engine.effects import Codec, Effect
from turnsheet.engine.events import NOBODY, Event, S, effects_of, replay
from turnsheet.engine.renames import Renamed, backwards
from turnsheet.saves.entry import CHART, OF_THE_FILE, REDO, UNDO, Entry
from turnsheet.saves.saved_log import SavedLog, ends_a_write
from turnsheet.tables.table import Cells


class Kept(Effect, frozen=True, tag="kept"):
    """Lets Redo bring back a click although typing was logged after its Undo.

    It marks typing that has the same outcome with that click as without it.
    """


class Log(Struct, frozen=True, dict=True):
    codec: Codec
    saved: SavedLog
    events: list[Event]  # one for each row
    earlier_clicks: dict[int, list[Event]] = field(default_factory=dict)  # those of the log that this one extends

    @classmethod
    def of(cls, saved: SavedLog, codec: Codec) -> "Log":
        return cls(codec, saved, _events(saved.entries, codec))

    @property
    def rows(self) -> list[Cells]:
        return self.saved.rows

    @cached_property
    def clicks(self) -> dict[int, list[Event]]:
        known = sum(map(len, self.earlier_clicks.values()))
        found: dict[int, list[Event]] = {}
        for entry, event in zip(self.saved.entries[known:], self.events[known:], strict=True):
            found.setdefault(entry.click, []).append(event)
        return self.earlier_clicks | found

    def before(self, click: int) -> list[Event]:
        return [event for number, events in self.clicks.items() if number < click for event in events]

    @property
    def last_write(self) -> list[list[Event]]:
        """The clicks that were logged together at the end: typing that was taken up, say, and then a move."""
        start = next((place for place in range(len(self.rows) - 1, 0, -1) if ends_a_write(self.rows[place - 1])), 0)
        return [self.clicks[click] for click in dict.fromkeys(entry.click for entry in self.saved.entries[start:])]

    def up_to(self, rows: int) -> "Log":
        """Return the log as it was when it had so many rows."""
        saved = SavedLog(self.rows[:rows], self.saved.entries[:rows])
        return Log(self.codec, saved, self.events[:rows])

    def renames_after(self, rows: int) -> list[Renamed]:
        """Return the renames that the later rows made, took back or brought back."""
        clicks = dict.fromkeys(each.click for each in self.saved.entries[rows:])
        return [rename for click in clicks for rename in self._renames_by(self.clicks[click])]

    def _renames_by(self, click: Sequence[Event]) -> list[Renamed]:
        if click[0].kind not in (UNDO, REDO):
            return list(effects_of(Renamed, click))
        made = list(effects_of(Renamed, self.clicks[int(click[0].value or 0)]))
        return backwards(made) if click[0].kind == UNDO else made

    @cached_property
    def _taken_back(self) -> tuple[set[Any], list[int]]:
        undone: set[Any] = set()
        to_redo: list[Any] = []
        for first in (events[0] for events in self.clicks.values()):
            if first.kind == UNDO:
                undone.add(first.value)
                to_redo.append(first.value)
            elif first.kind == REDO:
                undone.discard(to_redo.pop())
            elif to_redo and first.kind not in OF_THE_FILE:
                to_redo = to_redo[-1:] if Kept() in first.effects else []
        return undone, to_redo

    @property
    def to_redo(self) -> list[int]:
        """The clicks that Redo can bring back, the next one last."""
        return self._taken_back[1]

    @property
    def undone_clicks(self) -> Collection[int]:
        return self._taken_back[0]

    @cached_property
    def to_undo(self) -> list[int]:
        """The clicks that Undo can take back, the next one last: the moves, and the player's edits of the charts."""
        firsts = ((click, events[0]) for click, events in self.clicks.items() if click not in self.undone_clicks)
        return [n for n, first in firsts if first.kind not in OF_THE_FILE or (first.kind == CHART and not first.minor)]

    @cached_property
    def standing(self) -> list[int]:
        """The moves that have not been undone."""
        return [click for click in self.to_undo if self.clicks[click][0].kind != CHART]

    def events_of(self, clicks: Iterable[int]) -> list[Event]:
        return [event for click in clicks for event in self.clicks[click]]

    def state_after(self, clicks: Iterable[int], state: S) -> S:
        return replay(state, self.events_of(clicks))

    @property
    def last_click(self) -> int:
        return self.saved.entries[-1].click

    def fallen(self) -> Fallen:
        """Return every roll, undone or not, under the names that things have now."""
        fallen, standing = Fallen(), set(self.standing)
        for number, click in self.clicks.items():
            if click[0].kind in (UNDO, REDO):
                fallen.follow(self._renames_by(click))
            for event in click:
                if event.roll:
                    fallen.add(event.roll, stands=number in standing)
                fallen.follow(effect for effect in event.effects if type(effect) is Renamed)
        return fallen

    def extended(self, clicks: Iterable[Sequence[Event]]) -> "Log":
        numbered = enumerate(filter(None, clicks), self.last_click + 1)
        entries = [as_entry(event, click, self.codec) for click, events in numbered for event in events]
        moves = [place for place, entry in enumerate(entries) if entry.kind != CHART]
        if moves and not self.saved.game_id:
            first = entries[moves[0]]
            entries[moves[0]] = first._replace(details={**first.details, "id": _new_game_id(self.saved.seed)})
        saved = self.saved.extended(entries)
        events = self.events + _events(saved.entries[len(self.events) :], self.codec)
        return Log(self.codec, saved, events, self.clicks)


def _new_game_id(seed: int | None) -> str:
    """Return a random id, or one that follows from the seed, since a seed asks for the same log every time."""
    return secrets.token_hex(8) if seed is None else hashlib.sha256(f"{seed}/id".encode()).hexdigest()[:16]


def as_entry(event: Event, click: int, codec: Codec) -> Entry:
    roll = event.roll
    details: dict[str, Any] = {"effects": codec.encode(event.effects), "minor": event.minor, "player": event.player}
    if roll:
        details |= {"roll": roll.key, "dice": roll.dice > 1 and roll.dice, "faces": roll.faces}
    details = {name: detail for name, detail in details.items() if detail}
    if event.public is not None:
        details["public"] = event.public
    die, source = (roll.total, roll.source) if roll else (None, "")
    return Entry(
        event.turn, event.day, event.kind, event.unit, die, source, event.value, event.sentence, click, details
    )


def _events(entries: Sequence[Entry], codec: Codec) -> list[Event]:
    effects = codec.decode([entry.details.get("effects", ()) for entry in entries])
    return list(map(_event, entries, effects))


def _event(entry: Entry, effects: tuple[Effect, ...]) -> Event:
    details, roll = entry.details, None
    if entry.die:
        roll = Roll(entry.die, entry.source, details["roll"], details.get("dice", 1), tuple(details.get("faces", ())))
    minor, player = bool(details.get("minor")), details.get("player", NOBODY)
    return Event(
        entry.turn,
        entry.day,
        entry.kind,
        entry.sentence,
        effects,
        entry.unit,
        entry.value,
        roll,
        minor,
        entry.click,
        player,
        details.get("public"),
    )
