"""All that the views gather from the log. A click adds its own events to what the last one gathered."""

from collections.abc import Sequence

from turnsheet.engine.events import Event
from turnsheet.engine.facts import event_rows
from turnsheet.games.bcs.army.army import Army
from turnsheet.games.bcs.players import PLAYERS, Player
from turnsheet.games.bcs.sheets import history
from turnsheet.games.bcs.sheets.facts import Teller
from turnsheet.games.bcs.sheets.sums import Sums
from turnsheet.tables.table import Cells


class Past:
    def __init__(self, army: Army) -> None:
        self._army, self._teller, self._events = army, Teller(army), list[Event]()
        self.turns: dict[Player, dict[int, history.Played]] = {player: {} for player in PLAYERS}
        self.sums = Sums(army)
        self.event_rows: list[Cells] = []

    def leads_to(self, army: Army, events: Sequence[Event]) -> bool:
        """Whether that game is this one played on, with the same charts, and the same names for all that this had."""
        before = self._army
        same_game = before.charts is army.charts and before.players == army.players
        return same_game and _names(before) <= _names(army) and events[: len(self._events)] == self._events

    def go_on(self, army: Army, events: Sequence[Event]) -> None:
        new = events[len(self._events) :]
        self._army, self._teller.army, self._events = army, army, list(events)
        for player, turns in self.turns.items():
            history.add_to(turns, army, new if player in army.players else (), player)
        facts = [fact for event in new for fact in self._teller.tell(event)]
        self.sums.add(facts)
        self.event_rows = self.event_rows + event_rows(facts, len(self.event_rows) + 1)


def _names(army: Army) -> set[tuple[object, ...]]:
    units = ((unit, fields["name"], fields["owner"]) for unit, fields in army.state.units.items())
    return {*units, *army.state.formations.items(), *army.state.unit_ids.items()}


_last: list[Past] = []


def past_of(army: Army, events: Sequence[Event]) -> Past:
    """It holds until this is next called."""
    past = _last.pop() if _last else None
    if not past or not past.leads_to(army, events):
        past = Past(army)
    past.go_on(army, events)
    _last.append(past)
    return past
