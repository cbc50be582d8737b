"""What fire does: casualties, tokens and damage. The players work out the fire itself."""

from turnsheet.errors import Illegal, Malformed, listed
from turnsheet.games.last_patrol import words as w
from turnsheet.games.last_patrol.rules.board import Board, PatrolMove, fighting, playing, record
from turnsheet.games.last_patrol.rules.figures import spelled, without
from turnsheet.games.last_patrol.rules.state import Unit

_NOW = {w.NORMAL: "is back to normal", w.LIGHT: "is lightly damaged", w.HEAVY: "is heavily damaged"}


def casualty(move: PatrolMove, unit: str, figures: str | None = None, captive: bool = False) -> None:
    board = playing(move)
    squad = fighting(board.find(unit))
    if squad.vehicle:
        raise Illegal(f"{squad.name} is a vehicle: it takes damage, and has no figures to lose.")
    if captive:
        if not squad.captives:
            raise Illegal(f"{squad.name} holds no captives.")
        lost = move.charts.types.picked(figures, squad.captives, f"Among its captives {squad.name}")
        hit = squad._replace(captives=without(squad.captives, lost))
        record(move, "casualty", f"{squad.name} loses captives in place of its own men: {spelled(lost)}.", hit)
        return
    lost = move.charts.types.picked(figures, squad.figures, squad.name)
    hit = squad._replace(figures=without(squad.figures, lost))
    if hit.figures:
        record(move, "casualty", f"{squad.name} loses {spelled(lost)}.", hit)
    elif hit.captives:
        raise Illegal(
            f"At least one American must stay with {squad.name}'s captives, so take them as casualties first."
        )
    else:
        record(move, "casualty", f"{squad.name} loses {spelled(lost)}, and is eliminated.", gone(hit, w.ELIMINATED))


def mark(move: PatrolMove, unit: str, condition: str | None = None, officer: bool | None = None) -> None:
    board = playing(move)
    found = fighting(board.find(unit))
    if condition is None and officer is None:
        raise Malformed("mark needs a condition, such as pinned, or word of an officer in the squad's hex.")
    if officer is not None and officer != found.officer_in_hex:
        _mark_officer(move, board, found, officer)
        found = board.by_name[found.name]
    if condition is None:
        return
    check_condition(found, condition)
    if condition == found.condition:
        move.notes.append(f"{found.name} was already marked {condition}.")
    elif found.vehicle:
        _damage(move, board, found, condition)
    elif condition in w.FIGHTING:
        sentence = f"{found.name} {_NOW.get(condition, f'is {condition.lower()}')}."
        record(move, "condition", sentence, found._replace(condition=condition))
    else:
        no_capture = " That is no capture." if (found.side, condition) == (w.GERMAN, w.ROUTED) else ""
        sentence = f"{found.name} is {condition.lower()}, and leaves play with {_load_of(found)}.{no_capture}"
        record(move, "condition", sentence, gone(found, condition))


def check_condition(unit: Unit, condition: str) -> None:
    noun, marks = ("vehicle", w.VEHICLE_MARKS) if unit.vehicle else ("squad", w.SQUAD_MARKS)
    if condition not in marks:
        raise Illegal(f"{unit.name} is a {noun}, so its condition is {listed(marks)}, and not {condition}.")


def gone(unit: Unit, condition: str) -> Unit:
    """The unit once it has left play."""
    return unit._replace(condition=condition, figures=(), captives=(), aboard="")


def _load_of(squad: Unit) -> str:
    return spelled(squad.figures) + (f" and its captives ({spelled(squad.captives)})" if squad.captives else "")


def _mark_officer(move: PatrolMove, board: Board, squad: Unit, officer: bool) -> None:
    if squad.vehicle:
        raise Illegal(f"{squad.name} is a vehicle, and an officer helps only squads to recover.")
    if officer and not board.officer_near(squad):
        raise Illegal(
            f"No other {squad.side} squad on the {squad.position.lower()} has an officer. "
            "A squad's own officer counts by itself."
        )
    sentence = f"{squad.name} {'has' if officer else 'no longer has'} another squad's officer in its hex."
    record(move, "officer", sentence, squad._replace(officer_in_hex=officer))


def _damage(move: PatrolMove, board: Board, vehicle: Unit, condition: str) -> None:
    passengers = board.passengers(vehicle)
    afloat = vehicle.position == w.RIVER
    if condition == w.HEAVY and afloat:
        record(
            move,
            "damage",
            f"{vehicle.name} is heavily damaged on the river, and so destroyed.",
            gone(vehicle, w.DESTROYED),
        )
    else:
        record(
            move,
            "damage",
            f"{vehicle.name} {_NOW.get(condition, 'is destroyed')}.",
            vehicle._replace(condition=condition),
        )
    if condition not in (w.HEAVY, w.DESTROYED):
        return
    wrecked = afloat or condition == w.DESTROYED
    for squad in passengers:
        if afloat or (wrecked and not move.charts.survive_on_land):
            no_capture = " Its prisoners no longer count." if squad.prisoners else ""
            sentence = f"{squad.name} is lost with {vehicle.name}: {_load_of(squad)}.{no_capture}"
            record(move, "lost aboard", sentence, gone(squad, w.ELIMINATED))
        elif squad.side == w.GERMAN:
            freed = squad._replace(condition=w.DISRUPTED, aboard="", next_to=() if wrecked else (vehicle.name,))
            record(move, "escape", f"{squad.name} gets out of {vehicle.name}, and is still disrupted.", freed)
            move.notes.append(f"The German player puts {squad.name} in any hex next to {vehicle.name}.")
        elif wrecked:
            record(move, "unload", f"{squad.name} gets out of the wreck of {vehicle.name}.", squad._replace(aboard=""))
