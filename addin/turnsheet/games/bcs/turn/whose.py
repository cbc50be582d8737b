"""Works out which player an event is about, as `Move.log` records it."""

from turnsheet.engine.events import NOBODY, CommonKind, Event
from turnsheet.games.bcs.army.army import Army, BcsMove
from turnsheet.games.bcs.event_kinds import EventKind
from turnsheet.games.bcs.players import Player
from turnsheet.tables import names

# These can be logged in the middle of an activation, and are no part of it.
_APART_FROM_ACTIVATIONS = (
    CommonKind.CORRECTION,
    EventKind.COUNTER,
    EventKind.IMPORT,
    EventKind.REMINDER,
    EventKind.RENAMED,
    EventKind.SURGE,
    EventKind.WEATHER,
)


def player_of(move: BcsMove, event: Event) -> Player:
    """Return the player whom an event is about, or NOBODY."""
    if event.kind == EventKind.TURN:
        return NOBODY
    army = Army(move)
    return (
        _who_rolls(army, event)
        or named_by_an_effect(event)
        or _owner_of_the_subject(army, event)
        or _named_by_the_command(move)
        or _who_is_moving(army, event)
    )


def _who_rolls(army: Army, event: Event) -> Player:
    """Return the player whose table the event's roll is on, unless both players share that table."""
    if not event.roll:
        return NOBODY
    for table in army.charts.game_tables:
        if table.die == event.roll.purpose and len(table.players) == 1:
            return table.players[0]
    return NOBODY


def named_by_an_effect(event: Event) -> Player:
    for effect in event.effects:
        if player := getattr(effect, "player", NOBODY):
            return player
    return NOBODY


def _owner_of_the_subject(army: Army, event: Event) -> Player:
    """Return the owner of the unit or the formation that the event names, or else that one of its effects names."""
    if event.unit in army.state.unit_ids or event.unit in army.charts.units:
        return army.unit(event.unit).owner
    if event.unit in army.charts.formations or army.formation_id(event.unit) in army.state.formations:
        return army.owner(event.unit)
    for effect in event.effects:
        if unit := getattr(effect, "unit", ""):
            return army.owner_of(unit)
        if formation := getattr(effect, "formation", ""):
            return army.state.formations[formation].owner
    return NOBODY


def _named_by_the_command(move: BcsMove) -> Player:
    """Return the player that the command was given. It may have another word there, such as 'each'."""
    players = move.charts.players
    name = move.player_named and names.exact(move.player_named, players)
    return players.index(name) + 1 if name else NOBODY


def _who_is_moving(army: Army, event: Event) -> Player:
    if event.kind in _APART_FROM_ACTIVATIONS or not army.moving:
        return NOBODY
    return army.owner(army.moving)
