"""A unit's condition: tokens, damage, and leaving play."""

from collections.abc import Iterator

from turnsheet.engine.arguments import switch
from turnsheet.engine.commands import Action, Arg
from turnsheet.engine.stages import Offer
from turnsheet.errors import Illegal, Malformed, listed
from turnsheet.games.last_patrol import words as w
from turnsheet.games.last_patrol.event_kinds import EventKind
from turnsheet.games.last_patrol.rules import activations
from turnsheet.games.last_patrol.rules.arguments import CONDITION, UNIT
from turnsheet.games.last_patrol.rules.board import Board, PatrolMove, need_fighting, playing, record
from turnsheet.games.last_patrol.rules.boarding import step_off
from turnsheet.games.last_patrol.rules.figures import spelled
from turnsheet.games.last_patrol.rules.state import Unit

_NOW = {w.NORMAL: "is back to normal", w.LIGHT: "is lightly damaged", w.HEAVY: "is heavily damaged"}


def mark(move: PatrolMove, unit: str, condition: str | None = None, officer: bool | None = None) -> None:
    board = playing(move, at_set_up=condition in w.ACTIVATIONS)
    found = need_fighting(board.find(unit))
    if condition is None and officer is None:
        raise Malformed("mark needs a condition, such as pinned, or word of an officer in the squad's hex.")
    if officer is not None and officer != found.officer_in_hex:
        _mark_officer(move, board, found, officer)
        found = board.by_name[found.name]
    if condition is None:
        return
    if condition in w.ACTIVATIONS:
        activations.mark(move, found, condition)
        return
    check_condition(found, condition)
    if condition == found.condition:
        move.notes.append(f"{found.name} was already marked {condition}.")
    elif found.vehicle:
        _damage(move, board, found, condition)
    elif condition in w.FIGHTING:
        loses = ", loses opportunity fire, and is fatigued" if found.on_op_fire and condition in w.TOKENS else ""
        sentence = f"{found.name} {_NOW.get(condition, f'is {condition.lower()}')}{loses}."
        record(move, EventKind.CONDITION, sentence, found._replace(condition=condition))
    else:
        no_capture = " That is no capture." if (found.side, condition) == (w.GERMAN, w.ROUTED) else ""
        sentence = f"{found.name} is {condition.lower()}, and leaves play with {load_of(found)}.{no_capture}"
        record(move, EventKind.CONDITION, sentence, gone(found, condition))


MARK = Action(
    "mark",
    "set a unit's token, damage or activation",
    mark,
    args=(
        UNIT,
        Arg(
            "condition",
            f"{CONDITION.help}; fresh, activated or 'op fire'",
            w.term(*w.MARKS, *w.ACTIVATIONS),
            positional=True,
        ),
        switch("officer", "another squad's officer is in its hex"),
    ),
)


def offer_op_fire(unit: Unit) -> Offer:
    return Offer(f"Put {unit.name} on op fire", MARK.name, {"unit": unit.name, "condition": w.OP_FIRE})


def offer_officer(squad: Unit) -> Iterator[Offer]:
    """Offer to say that an officer has joined a squad with a token, or that he has left."""
    if squad.officer_in_hex:
        yield Offer(f"No officer is with {squad.name}", MARK.name, {"unit": squad.name, "officer": False})
    elif squad.condition in w.TOKENS:
        yield Offer(f"An officer is with {squad.name}", MARK.name, {"unit": squad.name, "officer": True})


def offer_marks(unit: Unit) -> Iterator[Offer]:
    conditions = w.VEHICLE_MARKS if unit.vehicle else w.SQUAD_MARKS
    for condition in (*conditions, w.FRESH):
        yield Offer(f"Mark {unit.name}: {condition}", MARK.name, {"unit": unit.name, "condition": condition})


def check_condition(unit: Unit, condition: str) -> None:
    noun, marks = ("vehicle", w.VEHICLE_MARKS) if unit.vehicle else ("squad", w.SQUAD_MARKS)
    if condition not in marks:
        raise Illegal(f"{unit.name} is a {noun}, so its condition is {listed(marks)}, and not {condition}.")


def gone(unit: Unit, condition: str) -> Unit:
    """Return the unit once it has left play."""
    return unit._replace(condition=condition, figures=(), captives=(), aboard="")


def load_of(squad: Unit) -> str:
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
    record(move, EventKind.OFFICER, sentence, squad._replace(officer_in_hex=officer))


def _damage(move: PatrolMove, board: Board, vehicle: Unit, condition: str) -> None:
    passengers, beside = board.passengers(vehicle), board.neighbours(vehicle)
    afloat = vehicle.position == w.RIVER
    if condition == w.HEAVY and afloat:
        record(
            move,
            EventKind.DAMAGE,
            f"{vehicle.name} is heavily damaged on the river, and so destroyed.",
            gone(vehicle, w.DESTROYED),
        )
    else:
        record(
            move,
            EventKind.DAMAGE,
            f"{vehicle.name} {_NOW.get(condition, 'is destroyed')}.",
            vehicle._replace(condition=condition),
        )
    if condition not in (w.HEAVY, w.DESTROYED):
        return
    wrecked = afloat or condition == w.DESTROYED
    # Prisoners first, since the Americans who get out after them are next to them.
    for squad in sorted(passengers, key=lambda squad: squad.side != w.GERMAN):
        if afloat or (wrecked and not move.charts.survive_on_land):
            no_capture = " Its prisoners no longer count." if squad.prisoners else ""
            sentence = f"{squad.name} is lost with {vehicle.name}: {load_of(squad)}.{no_capture}"
            record(move, EventKind.LOST_ABOARD, sentence, gone(squad, w.ELIMINATED))
        elif squad.side == w.GERMAN:
            freed = squad._replace(condition=w.DISRUPTED, aboard="", next_to=() if wrecked else (vehicle.name,))
            record(move, EventKind.ESCAPE, f"{squad.name} gets out of {vehicle.name}, and is still disrupted.", freed)
            beside.append(freed)
            move.notes.append(f"The German player puts {squad.name} in any hex next to {vehicle.name}.")
        elif wrecked:
            step_off(move, squad, f"{squad.name} gets out of the wreck of {vehicle.name}.", beside)
