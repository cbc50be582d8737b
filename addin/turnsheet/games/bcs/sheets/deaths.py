"""Follows each unit's steps through the log, since no effect says that a unit has died."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from turnsheet.engine.effects import set_fields
from turnsheet.engine.events import CommonKind, Event, effects_of
from turnsheet.games.bcs.army.army import Army
from turnsheet.games.bcs.effects import StepsLost, UnitChanged, UnitDeleted
from turnsheet.games.bcs.event_kinds import EventKind
from turnsheet.saves.identity import Id

_OF_ITS_STEPS = ("strength", "counted", "down")


class Deaths:
    def __init__(self) -> None:
        self._counts: dict[Id, dict[str, Any]] = defaultdict(dict)
        self._died_in: dict[Id, Event] = {}  # for the units that are dead now
        self.mistakes: list[Event] = []  # the events whose death a correction has taken back

    def follow(self, army: Army, event: Event) -> Iterator[Id]:
        """Take in the next event, and yield each unit that dies in it."""
        for effect in event.effects:
            if isinstance(effect, UnitDeleted) and effect.unit in self._died_in:
                self.mistakes.append(self._died_in.pop(effect.unit))
            elif isinstance(effect, UnitChanged):
                fields = set_fields(effect, "unit")
                self._counts[effect.unit] |= {name: fields[name] for name in _OF_ITS_STEPS if name in fields}
                if effect.unit in self._died_in:
                    self._see_if_back(army, event, effect.unit)
                elif event.kind in (EventKind.LOSS, CommonKind.CORRECTION) and self._steps(army, effect.unit) == 0:
                    self._died_in[effect.unit] = event
                    yield effect.unit

    def _see_if_back(self, army: Army, event: Event, unit: Id) -> None:
        """Note a dead unit that has steps again. One that is rebuilt has died all the same."""
        if self._steps(army, unit) != 0:
            death = self._died_in.pop(unit)
            if any(lost.steps < 0 for lost in effects_of(StepsLost, [event])):
                self.mistakes.append(death)

    def _steps(self, army: Army, unit: Id) -> int | None:
        return replace(army.as_listed(army.state.units[unit]["name"]), **self._counts[unit]).steps
