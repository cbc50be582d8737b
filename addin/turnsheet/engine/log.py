"""A game's log as events, and which of them still stand after the Undos."""

import hashlib
import secrets
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from turnsheet.engine.dice import Roll
from turnsheet.engine.effects import Codec, Effect
from turnsheet.engine.events import Event
from turnsheet.saves.entry import CHART, NEW, UNDO, Entry
from turnsheet.saves.saved_log import SavedLog
from turnsheet.tables.table import Cells


@dataclass(frozen=True)
class Log:
    codec: Codec
    saved: SavedLog
    events: list[Event]  # one for each row

    @classmethod
    def of(cls, saved: SavedLog, codec: Codec) -> "Log":
        return cls(codec, saved, _events(saved.entries, codec))

    @property
    def rows(self) -> list[Cells]:
        return self.saved.rows

    @property
    def last_click(self) -> list[Event]:
        last = self.saved.entries[-1].click
        return [event for entry, event in zip(self.saved.entries, self.events, strict=True) if entry.click == last]

    def standing(self) -> list[tuple[int, Event]]:
        """The game's events that have not been undone, each with its click."""
        undone = {event.value for event in self.events if event.kind == UNDO}
        return [
            (entry.click, event)
            for entry, event in zip(self.saved.entries, self.events, strict=True)
            if entry.click not in undone and event.kind not in (NEW, CHART, UNDO)
        ]

    def rolls(self) -> dict[str, Roll]:
        """The latest roll for each key, undone or not."""
        return {event.roll.key: event.roll for event in self.events if event.roll}

    def extended(self, clicks: Iterable[Sequence[Event]]) -> "Log":
        """This log with more clicks."""
        numbered = enumerate(filter(None, clicks), self.saved.entries[-1].click + 1)
        entries = [as_entry(event, click, self.codec) for click, events in numbered for event in events]
        moves = [place for place, entry in enumerate(entries) if entry.kind != CHART]
        if moves and not self.saved.game_id:
            first = entries[moves[0]]
            entries[moves[0]] = first._replace(details={**first.details, "id": _new_game_id(self.saved.seed)})
        saved = self.saved.extended(entries)
        return Log(self.codec, saved, self.events + _events(saved.entries[len(self.events) :], self.codec))


def _new_game_id(seed: int | None) -> str:
    """A seed asks for the same log every time."""
    return secrets.token_hex(8) if seed is None else hashlib.sha256(f"{seed}/id".encode()).hexdigest()[:16]


def as_entry(event: Event, click: int, codec: Codec) -> Entry:
    roll = event.roll
    details: dict[str, Any] = {"effects": codec.encode(event.effects), "minor": event.minor}
    if roll:
        details |= {"roll": roll.key, "dice": roll.dice > 1 and roll.dice, "faces": roll.faces}
    return Entry(
        event.turn,
        event.day,
        event.kind,
        event.unit,
        roll.total if roll else None,
        roll.source if roll else "",
        event.value,
        event.sentence,
        click,
        {name: detail for name, detail in details.items() if detail},
    )


def _events(entries: Sequence[Entry], codec: Codec) -> list[Event]:
    effects = codec.decode([entry.details.get("effects", ()) for entry in entries])
    return list(map(_event, entries, effects))


def _event(entry: Entry, effects: tuple[Effect, ...]) -> Event:
    details, roll = entry.details, None
    if entry.die:
        roll = Roll(entry.die, entry.source, details["roll"], details.get("dice", 1), tuple(details.get("faces", ())))
    minor = bool(details.get("minor"))
    return Event(entry.turn, entry.day, entry.kind, entry.sentence, effects, entry.unit, entry.value, roll, minor)
