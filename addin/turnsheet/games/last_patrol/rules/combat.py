"""What fire does: casualties, tokens and damage."""

from turnsheet.errors import Illegal, Malformed, counted, listed
from turnsheet.games.last_patrol import words as w
from turnsheet.games.last_patrol.event_kinds import EventKind
from turnsheet.games.last_patrol.rules import activations
from turnsheet.games.last_patrol.rules.board import Board, PatrolMove, fighting, playing, record
from turnsheet.games.last_patrol.rules.figures import Figures, spelled, without
from turnsheet.games.last_patrol.rules.movement import step_off
from turnsheet.games.last_patrol.rules.state import Fallen, GameChanged, Unit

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
        record(move, EventKind.CASUALTY, f"{squad.name} loses captives in place of its own men: {spelled(lost)}.", hit)
        return
    lost = move.charts.types.picked(figures, squad.figures, squad.name)
    hit = squad._replace(figures=without(squad.figures, lost))
    if hit.figures:
        record(move, EventKind.CASUALTY, f"{squad.name} loses {spelled(lost)}.", hit)
    elif hit.captives:
        raise Illegal(
            f"At least one American must stay with {squad.name}'s captives, so take them as casualties first."
        )
    else:
        sentence = f"{squad.name} loses {spelled(lost)}, and is eliminated."
        record(move, EventKind.CASUALTY, sentence, gone(hit, w.ELIMINATED))


def take_hits(move: PatrolMove, squad: Unit, number: int) -> None:
    """Remove figures. Americans fall before their captives, except the last one. `fall` can choose others."""
    own = move.charts.types.in_order(squad.figures)
    if number >= len(own + squad.captives):
        sentence = f"{squad.name} loses {_load_of(squad)}, and is eliminated."
        record(move, EventKind.CASUALTY, sentence, gone(squad, w.ELIMINATED))
    else:
        figures = own[:-1][:number]
        _fell(move, squad, figures, squad.captives[: number - len(figures)], "")


def fall(move: PatrolMove, unit: str, figures: str | None = None, captives: str | None = None) -> None:
    """Have other figures fall than those that the last attack removed."""
    board, types, fallen = playing(move), move.charts.types, move.state.fallen
    squad = fighting(board.find(unit))
    if not fallen or fallen.unit != board.id_of(squad.name):
        raise Illegal(f"The last attack of this round cost {squad.name} no figures, so there are none to exchange.")
    whole = with_the_fallen(board, squad, fallen)
    own = types.picked(figures, whole.figures, squad.name) if figures else ()
    held = types.picked(captives, whole.captives, f"Among its captives {squad.name}") if captives else ()
    if len(own + held) != (owed := len(fallen.figures + fallen.captives)):
        raise Illegal(f"The last attack cost {squad.name} {counted(owed, 'figure')}, and not {len(own + held)}.")
    instead = "" if (own, held) == fallen[1:] else f", and not {losses(fallen.figures, fallen.captives)}"
    _fell(move, whole, own, held, instead)


def with_the_fallen(board: Board, squad: Unit, fallen: Fallen) -> Unit:
    in_order = board.charts.types.in_order
    return squad._replace(
        figures=in_order(squad.figures + fallen.figures), captives=in_order(squad.captives + fallen.captives)
    )


def _fell(move: PatrolMove, squad: Unit, figures: Figures, captives: Figures, ending: str) -> None:
    board = Board(move)
    hit = squad._replace(figures=without(squad.figures, figures), captives=without(squad.captives, captives))
    board.check_base(hit)
    if not hit.figures:
        raise Illegal(f"That would leave nobody of {squad.name}, and the attack did not.")
    game = GameChanged(fallen=Fallen(board.id_of(squad.name), figures, captives))
    record(move, EventKind.CASUALTY, f"{squad.name} loses {losses(figures, captives)}{ending}.", hit, game=game)


def losses(figures: Figures, captives: Figures) -> str:
    return " and ".join(filter(None, (spelled(figures), f"captives ({spelled(captives)})" if captives else "")))


def mark(move: PatrolMove, unit: str, condition: str | None = None, officer: bool | None = None) -> None:
    board = playing(move, at_set_up=condition in w.ACTIVATIONS)
    found = fighting(board.find(unit))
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
        loses = ", and loses opportunity fire" if found.on_op_fire and condition in w.TOKENS else ""
        sentence = f"{found.name} {_NOW.get(condition, f'is {condition.lower()}')}{loses}."
        record(move, EventKind.CONDITION, sentence, found._replace(condition=condition))
    else:
        no_capture = " That is no capture." if (found.side, condition) == (w.GERMAN, w.ROUTED) else ""
        sentence = f"{found.name} is {condition.lower()}, and leaves play with {_load_of(found)}.{no_capture}"
        record(move, EventKind.CONDITION, sentence, gone(found, condition))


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
            sentence = f"{squad.name} is lost with {vehicle.name}: {_load_of(squad)}.{no_capture}"
            record(move, EventKind.LOST_ABOARD, sentence, gone(squad, w.ELIMINATED))
        elif squad.side == w.GERMAN:
            freed = squad._replace(condition=w.DISRUPTED, aboard="", next_to=() if wrecked else (vehicle.name,))
            record(move, EventKind.ESCAPE, f"{squad.name} gets out of {vehicle.name}, and is still disrupted.", freed)
            beside.append(freed)
            move.notes.append(f"The German player puts {squad.name} in any hex next to {vehicle.name}.")
        elif wrecked:
            step_off(move, squad, f"{squad.name} gets out of the wreck of {vehicle.name}.", beside)
