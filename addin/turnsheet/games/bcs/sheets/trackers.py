"""The lists of units and formations, which the player also types in. Each column is declared here alone."""

from collections.abc import Callable, Iterator
from datetime import date
from itertools import chain
from typing import Any

from msgspec.structs import replace

from turnsheet.engine.commands import Command
from turnsheet.engine.trackers import Tracked, Tracker
from turnsheet.games.bcs import kinds
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.activation import activations, order_of_play
from turnsheet.games.bcs.army import order_of_arrival
from turnsheet.games.bcs.army.army import Army
from turnsheet.games.bcs.army.unit import DESTROYED, DUE, IN_PLAY, NEVER, REMOVED, STATUSES, WITHDRAWN, Unit
from turnsheet.games.bcs.charts.charts import type_of
from turnsheet.games.bcs.players import Player
from turnsheet.tables.schema import FORMATION, UNIT, Column, Role, TableSpec, Tone
from turnsheet.tables.shared import YES_NO
from turnsheet.tables.table import Cells
from turnsheet.tables.values import Cell, Parser, choice, count, fold, whole, yes_no

OfUnit = Tracked[Army, Unit]
OfFormation = Tracked[Army, str]
AVAILABLE, DESIGNATED, IN_HAND, UNFINISHED, DONE = "available", "designated", "in hand", "unfinished", "done"
_STATUS_TONES: dict[str, Tone] = {
    IN_PLAY: "good",
    DESTROYED: "bad",
    WITHDRAWN: "warn",
    DUE: "info",
    REMOVED: "quiet",
    NEVER: "quiet",
}


def _player(army: Army, player: Player) -> str | None:
    """A player's name, once the books of both are kept."""
    return army.player(player) if len(army.players) > 1 else None


def _corrects(arg: str, if_empty: Cell = None) -> Callable[[Army, Unit, Any], list[Command]]:
    """What typing in a unit's row means. typed.py joins the corrections of one row."""
    return lambda army, unit, new: [Command("correct", {arg: if_empty if new is None else new})]


def _sets_steps(army: Army, unit: Unit, steps: int | None) -> Iterator[Command]:
    if steps is not None:
        yield Command("correct", {"steps": steps})


def _sets_owner(army: Army, unit: Unit, player: str | None) -> Iterator[Command]:
    if player and (player := choice(*army.charts.players)(player)) != army.player(unit.owner):
        yield Command("correct", {"player": player})


def _trait(heading: str, width: float, trait: str) -> OfUnit:
    return OfUnit(
        heading,
        width=width,
        centred=True,
        choices=YES_NO,
        value=lambda army, unit: "Yes" if getattr(unit, trait) else "No",
        parse=lambda cell: yes_no(cell) or None,
        command=_corrects(trait, if_empty=False),
    )


def _arrival(army: Army, unit: Unit) -> date | None:
    order = army.charts.arrivals.get(unit.name) if unit.place == DUE else None
    return unit.arrived or (order.day if order else None)


def _entry_area(army: Army, unit: Unit) -> str | None:
    order = army.charts.arrivals.get(unit.name) if unit.place == DUE else None
    return f"{unit.entry}, if Group {order.group} rolls it" if order and order.group else unit.entry or None


# The first five columns are a roster's, so that one can be pasted under the table.
OOB = Tracker[Army, Unit](
    "OOB",
    "Order of battle",
    Role.TRACKER,
    (
        OfUnit("Unit", "prose", width=28, typed=True, names=(UNIT,), value=lambda army, unit: unit.name),
        OfUnit(
            "Formation",
            "prose",
            width=20,
            names=(FORMATION,),
            value=lambda army, unit: unit.formation or None,
            command=_corrects("assign"),
        ),
        OfUnit(
            "Strength",
            "number",
            value=lambda army, unit: unit.strength,
            parse=order_of_arrival.steps,
            command=_corrects("strength"),
        ),
        _trait("AV", 6, "av"),
        _trait("Heavy", 7, "heavy"),
        OfUnit(
            "Steps lost",
            "number",
            width=8,
            value=lambda army, unit: unit.steps_lost or None,
            parse=lambda cell: count(cell) or None,
            command=_corrects("lost", if_empty=0),
        ),
        OfUnit("Steps", "number", width=7, value=lambda army, unit: unit.steps, parse=count, command=_sets_steps),
        OfUnit(
            "Status",
            width=14,
            centred=True,
            tones=_STATUS_TONES,
            choices=STATUSES,
            value=lambda army, unit: unit.status,
            parse=choice(*STATUSES),
            command=_corrects("status"),
        ),
        OfUnit("Returns", "date", width=9.5, value=Army.returns),
        OfUnit("Type", width=14, value=lambda army, unit: type_of(unit.name, army.charts.unit_types).name or None),
        OfUnit("Arrival", "date", width=8, value=_arrival),
        OfUnit("Entry area", "prose", width=19, value=_entry_area),
        OfUnit("Note", "prose", width=10, value=lambda army, unit: unit.note or None, command=_corrects("note")),
        OfUnit(
            "Player",
            width=7.5,
            centred=True,
            names=(kinds.PLAYER,),
            value=lambda army, unit: _player(army, unit.owner),
            command=_sets_owner,
        ),
    ),
    key="Unit",
    filtered=True,
    takes_rows=True,
    grouped_by="Formation",
)
NEW_UNIT = TableSpec(
    "NewUnit",
    "New unit",
    Role.TRACKER,
    (Column("New unit", typed=True), Column("Its formation", typed=True), *OOB.columns[2:5], OOB.columns[-1]),
)


def oob(army: Army) -> Iterator[Cells]:
    """The OOB's rows, in formation order, with the independent units last."""
    independent = (unit for unit in army.units if not unit.formation)
    return (OOB.row(army, unit) for unit in chain(*army.formations.values(), independent))


def _sets_activation(army: Army, formation: str, asked: str | None) -> Iterator[Command]:
    current = army.activations.get(formation)
    if fold(asked) == fold(current and current.type):
        return
    kind = activations.type_called(army, asked) if asked else None
    if current and not (kind and activations.can_replace(army, current, kind)):
        yield Command("cancel", {"formation": formation})
    if kind:
        yield Command("activate", {"formation": formation, "type": kind.name})


def _sets_fatigue(army: Army, formation: str, level: str | None) -> list[Command]:
    return [Command("fatigue", {"formation": formation, "level": level or w.UNKNOWN})]


def figure(heading: str, field: str, command: str, arg: str, parse: Parser[int] = count) -> OfFormation:
    """The column of one of a formation's Figures, which a command sets."""
    return OfFormation(
        heading,
        "number",
        width=4,
        value=lambda army, name: getattr(army.figures(name), field) or None,
        parse=lambda cell: parse(cell) or None,
        command=lambda army, name, new: [Command(command, {"formation": name, arg: new or 0})],
    )


def _total(heading: str, width: float, each: Callable[[Unit], int]) -> OfFormation:
    """The column of a sum over a formation's units."""
    return OfFormation(heading, "number", width=width, value=lambda army, name: sum(map(each, army.formations[name])))


def _of_activation(army: Army, formation: str, field: str) -> Cell:
    return getattr(army.activations.get(formation), field, None) or None


def _has_a_second(army: Army, formation: str) -> str | None:
    kind = activations.type_of(army, formation)
    return ("Yes" if kind.second else "No") if kind else None


def _restrictions(army: Army, formation: str) -> str | None:
    kind = activations.type_of(army, formation)
    return kind.restrictions if kind else None


def _state(army: Army, formation: str) -> str:
    progress = army.progress(formation)
    if progress.done:
        state = DONE
    elif formation == army.in_hand:
        state = IN_HAND
    elif progress.under_way:
        state = UNFINISHED
    else:
        state = DESIGNATED if formation in army.activations else AVAILABLE
    return f"{state} 2" if progress.second else state


_FATIGUE = OfFormation(
    "Fatigue",
    width=11,
    centred=True,
    choices=w.FATIGUES,
    value=Army.fatigue,
    parse=w.fatigue_level,
    command=_sets_fatigue,
)
_ACTIVATION = OfFormation(
    "Activation",
    width=20,
    names=(kinds.ACTIVATION_TYPE,),
    value=lambda army, name: _of_activation(army, name, "type"),
    command=_sets_activation,
)
FORMATIONS = Tracker[Army, str](
    "Formations",
    "Formations",
    Role.TRACKER,
    (
        OfFormation("Formation", "prose", width=30, typed=True, names=(FORMATION,), value=lambda army, name: name),
        OfFormation("Status", width=19, centred=True, tones=_STATUS_TONES, value=Army.formation_status),
        _FATIGUE,
        _total("Units in play", 9, lambda unit: unit.status == IN_PLAY),
        _total("Steps lost", 8, lambda unit: unit.steps_lost),
        _ACTIVATION,
        OfFormation("Tier", "number", width=7, value=lambda army, name: _of_activation(army, name, "tier")),
        OfFormation("Second activation", width=15, centred=True, value=_has_a_second),
        OfFormation("Side", width=18, centred=True, value=lambda army, name: _of_activation(army, name, "side")),
        OfFormation("Restrictions", "prose", width=32, value=_restrictions),
        OfFormation(
            "Player", centred=True, names=(kinds.PLAYER,), value=lambda army, name: _player(army, army.owner(name))
        ),
    ),
    key="Formation",
    filtered=True,
)
_STATE_TONES: dict[str, Tone] = {DESIGNATED: "info", IN_HAND: "good", UNFINISHED: "bad", DONE: "quiet"}
LINE_UP = Tracker[Army, str](
    "LineUp",
    "Formations in play",
    Role.TRACKER,
    (
        OfFormation("Formation", width=16.7, names=(FORMATION, kinds.PLAYER), value=lambda army, name: name),
        OfFormation("State", width=9.3, centred=True, tones=_STATE_TONES, value=_state),
        replace(_ACTIVATION, width=12.5),
        replace(_FATIGUE, width=6.3),
        figure("HQ Arty", "hq_arty", "figures", "arty"),
        figure("Pool Arty", "assigned_arty", "assign", "points"),
        figure("2nd on", "second_on", "figures", "second", whole(0, 9)),
    ),
)


def formations(army: Army) -> Iterator[Cells]:
    return (FORMATIONS.row(army, name) for name in army.formations)


def line_up(army: Army) -> Iterator[Cells]:
    """The formations that are in play. With two players, each one's stand under their name."""
    first, listed = order_of_play.shown_player(army), set()
    for name in sorted(army.formations, key=lambda name: army.owner(name) != first):
        if name in army.activations or army.formation_status(name) == IN_PLAY:
            if len(army.players) > 1 and army.owner(name) not in listed:
                listed.add(army.owner(name))
                yield army.player(army.owner(name)).upper(), *[None] * (len(LINE_UP.columns) - 1)
            yield LINE_UP.row(army, name)
