"""Gathers all that the views need of the log, in one pass. A click adds its own events to what the last gathered."""

from collections.abc import Sequence

from turnsheet.engine.events import Event
from turnsheet.engine.facts import DESTROYED, Fact, event_rows
from turnsheet.games.bcs.army.army import Army, BcsScene
from turnsheet.games.bcs.sheets.facts import Teller
from turnsheet.games.bcs.sheets.history import History
from turnsheet.games.bcs.sheets.sums import Sums
from turnsheet.tables.table import Cells


class Past:
    """What the events so far add up to."""

    def __init__(self, army: Army) -> None:
        self._army, self._events = army, list[Event]()
        self._teller, self._history = Teller(army), History()
        self.turns = self._history.turns  # by player and turn
        self.sums = Sums(army)
        self.facts: list[Fact] = []
        self.event_rows: list[Cells] = []

    def leads_to(self, army: Army, events: Sequence[Event]) -> bool:
        """Tell whether that game is this one played on, with the same charts, and with no unit seen otherwise."""
        if self._army.charts is not army.charts or not _names(self._army) <= _names(army):
            return False
        return events[: len(self._events)] == self._events

    def go_on(self, army: Army, events: Sequence[Event]) -> None:
        """Take in those of the events that are new."""
        self._army = self._teller.army = army
        self._history.reach(army.state.turn)
        told: list[Fact] = []
        for event in events[len(self._events) :]:
            self._history.add(army, event)
            told += self._teller.tell(event)
        self._events = list(events)
        self.sums.add(told)
        # New lists, since a caller may hold the old ones.
        self.facts = self.facts + told
        self.event_rows = self.event_rows + event_rows(told, len(self.event_rows) + 1)
        self._forget_mistaken_deaths()

    def _forget_mistaken_deaths(self) -> None:
        """Take their rows out, and not add a row of -1, so that a count of the deaths is right too."""
        if mistakes := set(map(id, self._teller.deaths.mistakes)):
            self.facts = [fact for fact in self.facts if fact.what != DESTROYED or id(fact.event) not in mistakes]
            self.event_rows = event_rows(self.facts)
            self._teller.deaths.mistakes.clear()


def _names(army: Army) -> set[tuple[object, ...]]:
    units = ((unit, fields["name"], fields["owner"]) for unit, fields in army.state.units.items())
    armour = ((unit.name, unit.av) for unit in army.units)
    return {*units, *armour, *army.state.formations.items(), *army.state.unit_ids.items()}


_last: list[Past] = []


def past_of(army: Army, events: Sequence[Event]) -> Past:
    """Return what these events add up to. The next call changes the result, so do not keep it."""
    past = _last.pop() if _last else None
    if not past or not past.leads_to(army, events):
        past = Past(army)
    past.go_on(army, events)
    _last.append(past)
    return past


def facts(scene: BcsScene) -> list[Fact]:
    return past_of(Army(scene), scene.events).facts
