"""A formation's markers, and those that follow from its supply route at each Preparation."""

from collections.abc import Iterator

from turnsheet.engine.arguments import operand, switch
from turnsheet.engine.commands import Action
from turnsheet.engine.effects import Effect
from turnsheet.engine.events import Move
from turnsheet.engine.stages import Offer
from turnsheet.errors import Illegal
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.activation import arty
from turnsheet.games.bcs.arguments import FORMATION, IN_HAND
from turnsheet.games.bcs.army.army import Army, BcsMove
from turnsheet.games.bcs.effects import MarkerSet, RouteSet
from turnsheet.games.bcs.event_kinds import EventKind
from turnsheet.tables import names
from turnsheet.tables.values import choice


def set_route(move: BcsMove, formation: str, route: str) -> None:
    army = Army(move)
    name = army.find_formation(formation)
    effects = (*army.naming(name), RouteSet(army.formation_id(name), route))
    move.log(EventKind.SUPPLY, f"The supply route of {name} is {route}.", *effects, unit=name, value=route)


SET_ROUTE = Action(
    "supply",
    "say whether a formation's supply route is whole or cut, until you change it",
    set_route,
    args=(FORMATION, operand("route", "whole or cut", choice(*w.ROUTES))),
)


def offer_route(army: Army, formation: str) -> Offer:
    is_cut = army.is_cut_off(formation)
    args = {"formation": formation, "route": w.WHOLE if is_cut else w.CUT}
    return Offer("Supply route cut", SET_ROUTE.name, args, is_on=is_cut)


def set_marker(move: BcsMove, name: str, formation: str | None = None, off: bool = False) -> None:
    army = Army(move)
    formation, name = army.meant(formation), names.resolve(name, move.charts.markers, "marker")
    if (name in army.markers(formation)) != off:
        return
    if not off and name == army.marker_called(w.PREPARED) and (reason := why_no_prepared_defense(army, formation)):
        raise Illegal(reason)
    # Trains that the player moves themselves say more of the route than an earlier answer.
    route = RouteSet(army.formation_id(formation), w.WHOLE if off else "")
    _put(move, formation, name, not off, "", *([route] if name == army.marker_called(w.TRAINS_OFF) else []))
    if off and name == army.marker_called(w.TRAINS_OFF):
        follow(move, formation, w.GHOST, True, "its trains have come back")
    _end_prepared_defense(move, formation)


SET_MARKER = Action(
    "marker",
    "put a SNAFU marker on a formation",
    set_marker,
    args=(IN_HAND, operand("name", "a marker, such as 'Ghost trains'"), switch("off", "take it off")),
)


def offer_markers(army: Army, formation: str) -> Iterator[Offer]:
    """Yield a button for each marker that the player can put on a formation, and then any other that it has."""
    on = army.markers(formation)
    by_the_route = {*map(army.marker_called, (w.TRAINS_OFF, *w.MSR_BLOCKED))}
    for marker in sorted(army.charts.markers, key=by_the_route.__contains__):
        is_on, args = marker in on, {"formation": formation, "name": marker, "off": marker in on}
        is_barred = marker == army.marker_called(w.PREPARED) and bool(why_no_prepared_defense(army, formation))
        if is_on or marker not in by_the_route:
            yield Offer(marker, SET_MARKER.name, args, is_on=is_on, is_refused=is_barred and not is_on)


def why_no_prepared_defense(army: Army, formation: str) -> str:
    if army.has(formation, *w.MSR_BLOCKED):
        return f"{formation} has MSR Blocked, which bars Prepared Defense."
    if army.progress(formation).second and not army.progress(formation).done:
        return "Prepared Defense starts only in a first activation."
    if army.hq_numbers(formation).hq_arty is not None and not arty.whole(army, formation):
        return f"Prepared Defense needs an Arty Point, and {formation} has none."
    return ""


def prepare(move: BcsMove, formation: str) -> None:
    """Carry out the Preparation of an activation, in the order of the rules."""
    army = Army(move)
    cut, (first, second) = army.is_cut_off(formation), w.MSR_BLOCKED
    if not cut and army.state.routes.get(army.formation_id(formation)):
        for level in w.MSR_BLOCKED:
            follow(move, formation, level, False, "its route is whole")
    elif cut and army.has(formation, w.TRAINS_OFF):
        higher = army.has(formation, *w.MSR_BLOCKED)
        follow(move, formation, second if higher else first, True, "its trains are off the map")
        follow(move, formation, first, not higher, "it has risen")
    elif cut:
        follow(move, formation, w.TRAINS_OFF, True, "its route is cut")
    _end_prepared_defense(move, formation)
    if army.has(formation, w.MIXED):
        follow(move, formation, w.COORDINATION, True, "it is Mixed")


def prepared(army: Army, formation: str) -> Army:
    """Return the army as that formation's SNAFU roll will find it."""
    trial = Move(army.state, army.charts)
    prepare(trial, formation)
    return Army(trial) if trial.events else army


def bring_trains_back(move: BcsMove, formation: str) -> None:
    """Put a formation's trains back on the map, if its route is whole.

    They come back with its movement, so they have cost one more SNAFU roll by then.
    """
    army = Army(move)
    if not army.is_cut_off(formation) and army.has(formation, w.TRAINS_OFF):
        follow(move, formation, w.TRAINS_OFF, False, "its route is whole: put the trains back")
        follow(move, formation, w.GHOST, True, "its trains have come back")


def _end_prepared_defense(move: BcsMove, formation: str) -> None:
    if Army(move).has(formation, *w.MSR_BLOCKED):
        follow(move, formation, w.PREPARED, False, "it has MSR Blocked")


def follow(move: BcsMove, formation: str, usual: str, on: bool, why: str = "") -> None:
    """Put a marker on or take it off by a rule, unless that is so already or the chart lacks it."""
    name = Army(move).marker_called(usual)
    if name in move.charts.markers and (name in Army(move).markers(formation)) != on:
        _put(move, formation, name, on, why and f", since {why}")


def _put(move: BcsMove, formation: str, name: str, on: bool, why: str, *more: Effect) -> None:
    army = Army(move)
    effects = (*army.naming(formation), MarkerSet(army.formation_id(formation), name, on), *more)
    sentence = f"{formation}: {name} is {'on' if on else 'off'}{why}."
    move.log(EventKind.MARKER, sentence, *effects, unit=formation, value=name)
