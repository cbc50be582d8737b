"""What each turn brought, gathered from the log for the views."""

from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec import Struct, field

from turnsheet.engine.effects import Effect
from turnsheet.engine.events import Event, effects_of
from turnsheet.games.bcs import effects
from turnsheet.games.bcs.army.army import Army, Listing
from turnsheet.games.bcs.army.unit import REMOVED, WITHDRAWN
from turnsheet.games.bcs.event_kinds import EventKind
from turnsheet.games.bcs.players import Player


class Played(Struct):
    conditions: dict[str, str] = field(default_factory=dict)
    given: Counter[str] = field(default_factory=Counter)
    dice: dict[str, int] = field(default_factory=dict)  # by pool
    arty: int = 0
    arrivals: list[Listing] = field(default_factory=list)
    extra: list[Listing] = field(default_factory=list)  # the arrivals that no dated chart row names
    came_with: dict[str, tuple[int | str | None, str | None]] = field(default_factory=dict)  # steps and fatigue
    lost_since: Counter[str] = field(default_factory=Counter)  # since each unit arrived
    removals: list[Listing] = field(default_factory=list)
    reminders: list[str] = field(default_factory=list)
    other_reminders: list[str] = field(default_factory=list)  # those that are not of a surge
    surge_moves: dict[str, list[str]] = field(default_factory=dict)  # who left, came back or joined, by surge
    last_surge: str = ""  # the last that was declared
    notes: list[str] = field(default_factory=list)
    surges: dict[str, None] = field(default_factory=dict)  # those that gave allotments
    tables: list[str] = field(default_factory=list)  # what the player's own have given, in words


def history(army: Army, events: Iterable[Event], player: Player) -> dict[int, Played]:
    """What each turn brought one player, or both. Units and formations have the names that they have now."""
    turns: dict[int, Played] = {}
    add_to(turns, army, events, player)
    return turns


def add_to(turns: dict[int, Played], army: Army, events: Iterable[Event], player: Player) -> None:
    """Carry a history on with the events that follow it."""
    turns |= {turn: Played() for turn in range(len(turns), army.state.turn + 1)}
    surge = next((played.last_surge for played in reversed(turns.values()) if played.last_surge), "")
    for event in events:
        played = turns[event.turn]
        for effect in event.effects:
            commonest = type(effect) is effects.UnitChanged  # and it counts for nothing here
            if not commonest and _owner(army, effect) in (player, None):
                _count(played, army, event, effect)
        if event.kind == EventKind.TABLE and any(
            isinstance(each, effects.Rolled | effects.Counted) for each in event.effects
        ):
            played.tables.append(event.sentence)
        if event.kind in (EventKind.REMINDER, EventKind.ENTRY_ROLL, EventKind.HEAVY_ROLL, EventKind.SURGE):
            played.reminders.append(event.sentence)
            if event.kind == EventKind.SURGE:
                declared = next(effects_of(effects.SurgeDeclared, [event]), None)
                surge = played.last_surge = declared.surge if declared else surge
                played.surge_moves.setdefault(surge, []).extend(_moves(army, event))
            else:
                played.other_reminders.append(event.sentence)
            if event.kind != EventKind.REMINDER:
                played.notes.append(event.sentence.rstrip("."))


def _moves(army: Army, event: Event) -> Iterator[str]:
    """What an event of a surge does to formations and units, in a few words each."""
    for effect in event.effects:
        if isinstance(effect, effects.FormationAway):
            verb = {WITHDRAWN: "leaves", REMOVED: "does not come back", None: "comes back"}[effect.place]
            yield f"{army.formation_name(effect.formation)} {verb}"
        elif isinstance(effect, effects.UnitChanged) and isinstance(effect.formation, str):
            yield f"{army.state.units[effect.unit]['name']} joins {army.formation_name(effect.formation)}"


def _owner(army: Army, effect: Effect) -> Player | None:
    match effect:
        case effects.PointsGiven() | effects.ArtyAdded():
            return effect.player
        case effects.Arrived() | effects.Departed():
            return army.owner_of(effect.unit)
    return None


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
        case effects.StepsLost():
            played.lost_since[event.unit] += effect.steps
        case effects.Replaced():
            played.lost_since[event.unit] -= 1
        case effects.ArtyAdded():
            played.arty += effect.points
