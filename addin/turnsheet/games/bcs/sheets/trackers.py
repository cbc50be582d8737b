"""The lists of units and formations, which the player also types in. Each column is declared here alone."""

from collections.abc import Callable, Iterator, Mapping
from datetime import date
from itertools import chain
from typing import Any

from msgspec.structs import replace

from turnsheet.engine.commands import Command
from turnsheet.engine.memo import while_the_same
from turnsheet.engine.trackers import Tracked, Tracker
from turnsheet.games.bcs import kinds
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.activation import activation_types
from turnsheet.games.bcs.army import order_of_arrival
from turnsheet.games.bcs.army.army import Army
from turnsheet.games.bcs.army.face import action_rating, armor_value, hexes, read_face, read_traits
from turnsheet.games.bcs.army.unit import DESTROYED, DUE, NEVER, REMOVED, STATUSES, WITHDRAWN, Unit
from turnsheet.games.bcs.charts.charts import type_of
from turnsheet.games.bcs.charts.read_series import modifier
from turnsheet.games.bcs.fights import values
from turnsheet.games.bcs.players import Player
from turnsheet.tables.schema import FORMATION, UNIT, Column, Role, TableSpec, Tone
from turnsheet.tables.shared import YES_NO
from turnsheet.tables.table import Cells
from turnsheet.tables.values import Cell, Parser, choice, count, fold, plain, whole, yes_no

OfUnit = Tracked[Army, Unit]
OfFormation = Tracked[Army, str]
_STATUS_TONES: dict[str, Tone] = {
    DESTROYED: "bad",
    WITHDRAWN: "warn",
    **dict.fromkeys((DUE, REMOVED, NEVER), "quiet"),
}


def _player(army: Army, player: Player) -> str | None:
    """Return a player's name, once the books of both are kept."""
    return army.player(player) if len(army.players) > 1 else None


def _corrects(arg: str, if_empty: Cell = None) -> Callable[[Army, Unit, Any], list[Command]]:
    """Return what typing in a unit's row means. typed.py joins the corrections of one row."""
    return lambda army, unit, new: [Command("correct", {arg: if_empty if new is None else new})]


def _sets_formation(army: Army, unit: Unit, formation: str | None) -> Iterator[Command]:
    if formation or unit.formation:  # an empty cell says Independent too
        yield Command("correct", {"assign": formation})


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
        tones={"No": "quiet"},
        value=lambda army, unit: "Yes" if getattr(unit, trait) else "No",
        parse=lambda cell: yes_no(cell) or None,
        command=_corrects(trait, if_empty=False),
    )


def _rates(unit: Unit, **args: Any) -> list[Command]:
    """Return what typing a value means. It is for both faces, until the Move face has values of its own."""
    return [Command("rate", {"unit": unit.name, "face": None if unit.move_values is None else w.DEPLOYED, **args})]


def _printed(heading: str, arg: str, parse: Parser[int]) -> OfUnit:
    """Return the column of one of a counter's values."""
    return OfUnit(
        heading,
        "number",
        width=7,
        value=lambda army, unit: getattr(unit.values(w.DEPLOYED), arg),
        parse=parse,
        command=lambda army, unit, new: _rates(unit, **({"clear": [arg]} if new is None else {arg: new})),
    )


def _sets_move_face(army: Army, unit: Unit, typed: str | None) -> list[Command]:
    printed = unit.values(w.DEPLOYED) if typed is None else read_face(typed)
    return [Command("rate", values.arguments_for(unit.name, w.MOVE, printed))]


def _sets_return(army: Army, unit: Unit, typed: Cell) -> Iterator[Command]:
    shown = army.returns(unit)
    # A date that the unit does not hold itself differs only if a change of the workbook's date system has moved it.
    if typed is not None and (unit.back is not None or shown is None) and fold(typed) != fold(shown):
        yield Command("correct", {"returns": typed})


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
        OfUnit("Unit", "prose", width=25, typed=True, names=(UNIT,), value=lambda army, unit: unit.name),
        OfUnit(
            "Formation",
            "prose",
            width=19,
            sided=True,
            names=(FORMATION,),
            value=lambda army, unit: unit.formation or w.INDEPENDENT,
            command=_sets_formation,
        ),
        OfUnit(
            "Strength",
            "number",
            width=7.5,
            value=lambda army, unit: unit.strength,
            parse=order_of_arrival.steps,
            command=_corrects("strength"),
        ),
        _trait("AV", 5, "av"),
        _trait("Heavy", 6, "heavy"),
        OfUnit(
            "Steps lost",
            "number",
            width=9,
            value=lambda army, unit: unit.steps_lost or None,
            parse=lambda cell: count(cell) or None,
            command=_corrects("lost", if_empty=0),
        ),
        OfUnit("Steps", "number", width=6, value=lambda army, unit: unit.steps, parse=count, command=_sets_steps),
        OfUnit(
            "Status",
            width=11,
            centred=True,
            tones=_STATUS_TONES,
            choices=STATUSES,
            value=lambda army, unit: unit.status,
            parse=choice(*STATUSES),
            command=_corrects("status"),
        ),
        OfUnit("Returns", "date", width=7.5, value=Army.returns, parse=plain, command=_sets_return),
        OfUnit(
            "Type", "name", width=13, value=lambda army, unit: type_of(unit.name, army.charts.unit_types).name or None
        ),
        OfUnit("Arrival", "date", width=7, value=_arrival),
        OfUnit("Entry area", "aside", width=21, value=_entry_area),
        OfUnit("Note", "prose", width=18, value=lambda army, unit: unit.note or None, command=_corrects("note")),
        OfUnit(
            "Player",
            "name",
            width=8,
            sided=True,
            centred=True,
            names=(kinds.PLAYER,),
            value=lambda army, unit: _player(army, unit.owner),
            command=_sets_owner,
        ),
        _printed(w.AR, "ar", action_rating),
        _printed(w.AV_VALUE, "av", armor_value),
        _printed(w.RANGE, "range", hexes),
        OfUnit(
            w.TRAITS,
            "prose",
            width=24,
            value=lambda army, unit: ", ".join(unit.traits) or None,
            parse=lambda cell: ", ".join(read_traits(cell)) or None,
            command=lambda army, unit, new: _rates(unit, traits=new or "none"),
        ),
        OfUnit(
            "Support",
            centred=True,
            choices=YES_NO,
            value=lambda army, unit: "Yes" if unit.in_support else None,
            parse=lambda cell: yes_no(cell) or None,
            command=lambda army, unit, new: [Command("support", {"unit": unit.name, "off": not new})],
        ),
        OfUnit(
            "Independent", width=13, centred=True, value=lambda army, unit: "Yes" if army.is_independent(unit) else None
        ),
        OfUnit(
            w.MOVE_FACE,
            "prose",
            width=24,
            value=lambda army, unit: unit.move_values.in_one_line() if unit.move_values else None,
            parse=lambda cell: read_face(cell).in_one_line(),
            command=_sets_move_face,
        ),
        OfUnit(
            "Face up",
            width=10,
            centred=True,
            choices=w.COUNTER_FACES,
            value=lambda army, unit: None if unit.face == w.DEPLOYED else unit.face,
            parse=lambda cell: None if choice(*w.COUNTER_FACES)(cell) == w.DEPLOYED else w.MOVE,
            command=lambda army, unit, new: [Command("face", {"unit": unit.name, "face": new or w.DEPLOYED})],
        ),
    ),
    key="Unit",
    filtered=True,
    takes_rows=True,
    yellow_headings=True,
)
NEW_UNIT = TableSpec(
    "NewUnit",
    "New unit",
    Role.TRACKER,
    (
        Column("New unit", typed=True),
        Column("Its formation", typed=True),
        *(replace(column, tones={}) for column in OOB.columns[2:5]),
        replace(OOB.columns[OOB.headings.index("Player")], sided=False),
    ),
)


def oob(army: Army) -> Iterator[Cells]:
    """Yield the OOB's rows, in formation order, with the independent units last."""
    independent = (unit for unit in army.units if not unit.formation)
    known = _rows_by_unit(army)
    for unit in chain(*army.formations.values(), independent):
        yield known.get(unit) or known.setdefault(unit, OOB.row(army, unit))


@while_the_same(lambda army: (army.charts, army.today, army.players))
def _rows_by_unit(army: Army) -> dict[Unit, Cells]:
    """Within a day, a row changes only with its unit."""
    return {}


def _sets_activation(army: Army, formation: str, asked: str | None) -> Iterator[Command]:
    current = army.activations.get(formation)
    if fold(asked) == fold(current and current.type):
        return
    kind = activation_types.type_called(army, asked) if asked else None
    if current and not (kind and activation_types.can_replace(army, current, kind)):
        yield Command("cancel", {"formation": formation})
    if kind:
        yield Command("activate", {"formation": formation, "type": kind.name})


def _sets_fatigue(army: Army, formation: str, level: str | None) -> list[Command]:
    return [Command("fatigue", {"formation": formation, "level": level or w.UNKNOWN})]


def figure(heading: str, field: str, command: str, arg: str, parse: Parser[int] = count) -> OfFormation:
    """Return the column of one of the numbers of a formation's HQ, which a command sets."""
    return OfFormation(
        heading,
        "number",
        width=8,
        value=lambda army, name: getattr(army.hq_numbers(name), field) or None,
        parse=lambda cell: parse(cell) or None,
        command=lambda army, name, new: [Command(command, {"formation": name, arg: new or 0})],
    )


def _total(heading: str, width: float, each: Callable[[Unit], int]) -> OfFormation:
    """Return the column of a sum over a formation's units."""
    return OfFormation(
        heading,
        "number",
        width=width,
        tones={"0": "quiet"},
        value=lambda army, name: sum(map(each, army.formations[name])),
    )


def _of_activation(army: Army, formation: str, field: str) -> Cell:
    return getattr(army.activations.get(formation), field, None) or None


FORMATIONS = Tracker[Army, str](
    "Formations",
    "Formations",
    Role.TRACKER,
    (
        OfFormation(
            "Formation", "name", width=22, typed=True, sided=True, names=(FORMATION,), value=lambda army, name: name
        ),
        OfFormation("Status", "name", width=11, centred=True, tones=_STATUS_TONES, value=Army.formation_status),
        OfFormation(
            "Fatigue",
            width=7,
            centred=True,
            choices=w.FATIGUES,
            value=Army.fatigue,
            parse=w.fatigue_level,
            command=_sets_fatigue,
        ),
        figure(w.HQ_ARTY, "hq_arty", "figures", "arty"),
        figure("Pool Arty", "assigned_arty", "assign", "points"),
        figure(w.SECOND_ON, "second_on", "figures", "second", whole(0, 9)),
        figure("SNAFU", "modifier", "figures", "modifier", modifier),
        OfFormation(
            "Activation",
            "name",
            width=14,
            names=(kinds.ACTIVATION_TYPE,),
            value=lambda army, name: _of_activation(army, name, "type"),
            command=_sets_activation,
        ),
        OfFormation("Side", width=6, centred=True, value=lambda army, name: _of_activation(army, name, "side")),
        _total("Steps lost", 9, lambda unit: unit.steps_lost),
        OfFormation(
            "Player",
            "name",
            sided=True,
            centred=True,
            names=(kinds.PLAYER,),
            value=lambda army, name: _player(army, army.owner(name)),
        ),
    ),
    key="Formation",
    yellow_headings=True,
)

POOLS = TableSpec(
    "Pools",
    "This turn",
    Role.TRACKER,
    (
        Column("This turn", width=14),
        Column("Die", "number"),
        Column("Given", "number"),
        Column("Left", "number", typed=True),
    ),
    key="This turn",
)


def pools(army: Army, dice: Mapping[str, int], player: Player) -> Iterator[Cells]:
    given, left = army.state.pools_of(player)
    return ((pool, dice.get(pool), given.get(pool, 0), left.get(pool, 0)) for pool in w.POOLS)


def formations(army: Army) -> Iterator[Cells]:
    return (FORMATIONS.row(army, name) for name in army.formations)
