"""What each turn brought, gathered from the log for the views."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct, field

from turnsheet.engine.effects import Effect
from turnsheet.engine.events import NOBODY, Event, effects_of
from turnsheet.games.bcs import effects
from turnsheet.games.bcs.army.army import Army, Listing
from turnsheet.games.bcs.army.unit import REMOVED, WITHDRAWN
from turnsheet.games.bcs.event_kinds import EventKind
from turnsheet.games.bcs.players import PLAYERS, Player


class Played(Struct):
    """What one turn has brought one player, or both. Units and formations have the names that they have now."""

    conditions: dict[str, str] = field(default_factory=dict)
    given: Counter[str] = field(default_factory=Counter)
    dice: dict[str, int] = field(default_factory=dict)  # by pool
    arty: int = 0
    arrivals: list[Listing] = field(default_factory=list)
    extra: list[Listing] = field(default_factory=list)  # the arrivals that no dated chart row names
    came_with: dict[str, tuple[int | str | None, str | None]] = field(default_factory=dict)  # steps and fatigue
    lost_since: Counter[str] = field(default_factory=Counter)  # since each unit arrived
    removals: list[Listing] = field(default_factory=list)
    formations_gone: dict[str, str] = field(default_factory=dict)  # as a whole, each with the surge that takes it
    formations_back: list[str] = field(default_factory=list)
    reminders: list[str] = field(default_factory=list)
    other_reminders: list[str] = field(default_factory=list)  # this player's own, but for a surge's
    surge_moves: dict[str, list[str]] = field(default_factory=dict)  # who left, came back or joined, by surge
    notes: list[str] = field(default_factory=list)
    surges: dict[str, None] = field(default_factory=dict)  # those that gave allotments
    tables: list[str] = field(default_factory=list)  # what the player's own have given, in words


class History:
    """Each player's turns, filled in event by event."""

    def __init__(self) -> None:
        self.turns: dict[Player, dict[int, Played]] = {player: {} for player in PLAYERS}
        self._surge = ""  # the last that was declared, which the events of a surge that name none belong to

    def reach(self, turn: int) -> None:
        """Add an empty Played for each turn up to this one."""
        for turns in self.turns.values():
            turns.update((number, Played()) for number in range(len(turns), turn + 1))

    def add(self, army: Army, event: Event) -> None:
        played = {player: turns[event.turn] for player, turns in self.turns.items()}
        for effect in event.effects:
            if type(effect) is effects.UnitChanged:  # the commonest by far, and it counts for nothing here
                continue
            if isinstance(effect, effects.SurgeDeclared):
                self._surge = effect.surge
            for player in _concerned(army, effect):
                _count(played[player], army, event, effect)
        for player, each in played.items():
            self._add_words(each, army, event, is_theirs=event.player in (NOBODY, player))

    def _add_words(self, played: Played, army: Army, event: Event, is_theirs: bool) -> None:
        """Keep the sentence of an event that the sheets repeat."""
        if event.kind == EventKind.TABLE:
            if any(isinstance(effect, effects.Rolled | effects.Counted) for effect in event.effects):
                played.tables.append(event.sentence)
        elif event.kind == EventKind.SURGE:
            played.reminders.append(event.sentence)
            played.notes.append(event.sentence.rstrip("."))
            played.surge_moves.setdefault(self._surge, []).extend(_moves(army, event))
        elif event.kind in (EventKind.ENTRY_ROLL, EventKind.HEAVY_ROLL):
            played.reminders.append(event.sentence)
            played.other_reminders += [event.sentence] if is_theirs else []
            played.notes.append(event.sentence.rstrip("."))
        elif event.kind == EventKind.REMINDER:
            if any(effects_of(effects.LossOwed, [event])):  # reminders.py tells of that for as long as it is owed
                return
            played.reminders.append(event.sentence)
            played.other_reminders += [event.sentence] if is_theirs else []


def _moves(army: Army, event: Event) -> Iterator[str]:
    """Yield what an event of a surge does to formations and units, in a few words each."""
    for effect in event.effects:
        if isinstance(effect, effects.FormationAway):
            place = REMOVED if event.value == REMOVED else effect.place  # it may have no unit to come back with
            verb = {WITHDRAWN: "leaves", REMOVED: "does not come back", None: "comes back"}[place]
            yield f"{army.formation_name(effect.formation)} {verb}"
        elif isinstance(effect, effects.UnitChanged) and isinstance(effect.formation, str):
            yield f"{army.state.units[effect.unit]['name']} joins {army.formation_name(effect.formation)}"


def _concerned(army: Army, effect: Effect) -> tuple[Player, ...]:
    """Return the players in whose turn an effect counts."""
    match effect:
        case effects.PointsGiven() | effects.ArtyAdded():
            return (effect.player,)
        case effects.Arrived() | effects.Departed():
            return (army.owner_of(effect.unit),)
        case effects.FormationAway():
            return (army.state.formations[effect.formation].owner,)
    return PLAYERS


def _count(played: Played, army: Army, event: Event, effect: Effect) -> None:
    match effect:
        case effects.ConditionSet():
            played.conditions[effect.condition] = effect.value
        case effects.PointsGiven():
            played.given[effect.pool] += effect.points
            if effect.source:
                played.surges[effect.source] = None
            if event.roll:
                played.dice[effect.pool] = event.roll.total
        case effects.Arrived():
            played.arrivals.append(listing := army.listing(effect))
            level = next((each.level for each in effects_of(effects.FatigueSet, [event])), None)
            played.came_with[listing.unit], played.lost_since[listing.unit] = (event.value, level), 0
            if effect.extra:
                played.extra.append(army.listing(effect))
        case effects.Departed():
            played.removals.append(army.listing(effect))
        case effects.FormationAway(formation, None) if event.value != REMOVED:
            played.formations_back.append(army.formation_name(formation))
        case effects.FormationAway(formation, place, surge) if place == WITHDRAWN or event.kind != EventKind.SURGE:
            played.formations_gone[army.formation_name(formation)] = surge
        case effects.StepsLost():
            played.lost_since[event.unit] += effect.steps
        case effects.Replaced():
            played.lost_since[event.unit] -= 1
        case effects.ArtyAdded():
            played.arty += effect.points
