"""Setting a unit by hand, for cards and rules that Turnsheet does not know."""

from msgspec.structs import replace

from turnsheet.engine.commands import Action, Arg
from turnsheet.engine.events import CommonKind
from turnsheet.engine.renames import RENAME_ARGS, Defined, Renamed, check_new_name
from turnsheet.errors import Illegal, Malformed, listed
from turnsheet.games.last_patrol import words as w
from turnsheet.games.last_patrol.event_kinds import EventKind
from turnsheet.games.last_patrol.rules import arguments, victory
from turnsheet.games.last_patrol.rules.arguments import CONDITION, POSITION
from turnsheet.games.last_patrol.rules.board import Board, PatrolMove, need_fighting, playing, record
from turnsheet.games.last_patrol.rules.boarding import why_no_room
from turnsheet.games.last_patrol.rules.charts import Charts
from turnsheet.games.last_patrol.rules.combat import check_condition, gone
from turnsheet.games.last_patrol.rules.figures import NONE, spelled
from turnsheet.games.last_patrol.rules.state import Unit
from turnsheet.games.last_patrol.schemas import FIGURE_TYPES
from turnsheet.tables import names
from turnsheet.tables.schema import UNIT
from turnsheet.tables.values import fold


def amend(
    move: PatrolMove,
    unit: str,
    figures: str | None = None,
    captives: str | None = None,
    condition: str | None = None,
    position: str | None = None,
    aboard: str | None = None,
) -> None:
    """Set any part of a unit. No rule of play applies, but it must end up as one that could stand on the table."""
    board, parse = playing(move), move.charts.types.parse
    old = board.find(unit)
    if condition:
        check_condition(old, condition)
    new = old._replace(
        figures=old.figures if figures is None else parse(figures),
        captives=old.captives if captives is None else parse(captives),
        condition=condition or old.condition,
        position=position or old.position,
        aboard=old.aboard if aboard is None else "" if fold(aboard) == NONE else board.find(aboard).name,
    )
    if condition and condition not in w.FIGHTING:
        new = gone(new, condition)
    if new.aboard:
        new = _put_aboard(board, old, new, position)
    elif old.aboard and new.condition == w.CAPTURED:
        new = new._replace(condition=w.DISRUPTED)
    _check(board, new)
    before, after = _described(old), _described(new)
    changes = [f"{part} {after[part]} (was {before[part]})" for part in after if after[part] != before[part]]
    if not changes:
        raise Malformed(f"That changes nothing about {old.name}. Fill in what is to change.")
    carried = (squad._replace(position=new.position) for squad in board.passengers(new))
    record(move, CommonKind.CORRECTION, f"{old.name} is corrected: {listed(changes, 'and')}.", new, *carried)
    victory.check(move)


AMEND = Action(
    "amend",
    "set any part of a unit's state by hand",
    amend,
    args=(
        replace(arguments.UNIT, field="Unit"),
        Arg("figures", "all of its own figures", field="Figures"),
        Arg("captives", "all of its captives, or none", field="Captives"),
        replace(CONDITION, field="Condition"),
        replace(POSITION, field="Position"),
        Arg("aboard", "the vehicle that carries it, or none", field="Aboard"),
    ),
)


def rename(move: PatrolMove, old: str, new: str, what: str = UNIT) -> None:
    board = Board(move)
    if what == w.FIGURE:
        renamed = Renamed(what, names.resolve(old, move.charts.types.by_name, what), new)
        check_new_name(renamed, move.charts.types.by_name)
        move.log(EventKind.RENAMED, f"{renamed.old} is now called {new}.", renamed)
        return
    if what != UNIT:
        raise Illegal("In this game only a unit or a figure can be renamed.")
    renamed = Renamed(UNIT, board.find(old).name, new)
    check_new_name(renamed, board.by_name)
    if renamed.old != new:
        named = board.setting(renamed.old, {"name": new})
        move.log(EventKind.RENAMED, f"{renamed.old} is now called {new}.", named, renamed, unit=new)


RENAME = Action("rename", "give a unit another name", rename, args=RENAME_ARGS)


def defined(charts: Charts) -> list[Defined]:
    return [Defined(w.FIGURE, name, FIGURE_TYPES.name, ("Figure",)) for name in charts.types.by_name]


def _put_aboard(board: Board, old: Unit, new: Unit, position: str | None) -> Unit:
    vehicle = need_fighting(board.by_name[new.aboard])
    if new.vehicle or not vehicle.vehicle:
        raise Illegal("Only a squad can be aboard, and only aboard a vehicle.")
    if position and position != vehicle.position:
        raise Illegal(f"{new.name} is where {vehicle.name} is. To put it elsewhere, also set Aboard to {NONE}.")
    if new.aboard != old.aboard and (reason := why_no_room(board, vehicle, new)):
        raise Illegal(reason)
    return new._replace(position=vehicle.position, condition=w.CAPTURED if new.side == w.GERMAN else new.condition)


def _check(board: Board, unit: Unit) -> None:
    if unit.vehicle:
        if unit.figures or unit.captives:
            raise Illegal(f"{unit.name} is a vehicle, and has no figures. Correct the squad that is aboard.")
        if (unit.condition, unit.position) == (w.HEAVY, w.RIVER):
            raise Illegal(f"Heavy damage on the river destroys {unit.name}. Mark it so, or give it a bank.")
        if not unit.fighting and board.passengers(unit):
            raise Illegal(f"{unit.name} has squads aboard. Correct those first.")
        return
    if unit.captives and unit.side != w.AMERICAN:
        raise Illegal("Only an American squad holds captives.")
    in_play = unit.fighting or bool(unit.aboard)
    if bool(unit.figures) != in_play or (in_play and not unit.fighting and unit.side == w.AMERICAN):
        raise Illegal(
            f"A squad has figures while it is in play, and only then. Give {unit.name} both figures and a condition."
        )
    if unit.on_map and unit.position == w.RIVER:
        raise Illegal(f"{unit.name} cannot stand in the river. Give it a bank, or put it aboard.")
    board.check_base(unit)


def _described(unit: Unit) -> dict[str, str]:
    return {
        "figures": spelled(unit.figures) or NONE,
        "captives": spelled(unit.captives) or NONE,
        "condition": unit.condition,
        "position": unit.position,
        "aboard": unit.aboard or NONE,
    }
