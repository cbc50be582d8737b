"""Activating a formation, by the Activation Types chart."""

from turnsheet.core import names
from turnsheet.core.errors import Illegal, listed
from turnsheet.core.values import choice
from turnsheet.games.pls import surges
from turnsheet.games.pls import words as w
from turnsheet.games.pls.army import Army, PlsMove, need_a_turn
from turnsheet.games.pls.charts import ActivationType


def activate(move: PlsMove, formation: str, type: str, side: str | None = None) -> None:
    need_a_turn(move)
    army, types = Army(move), move.charts.activation_types
    name = army.find_formation(formation)
    kind = types[choice(*types)(type if names.exact(type, types) else type.replace("-", " ").replace("_", " "))]
    _check_needs(army, name, kind)
    spent = None
    if pool := w.SPENDS.get(kind.needs):
        left = move.state.left.get(pool, 0)
        if left < 1:
            raise Illegal(f"No {pool} allotment is left: this turn gave {move.state.given.get(pool, 0)}.")
        side = _side(army, pool, side)
        spent = {pool: left - 1}
    where = f", {w.side_of_line(side)}" if side else ""
    second = "allowed" if kind.second else "not allowed"
    move.log(
        "activation",
        f"{name}: {kind.name} activation{where}. Tier {kind.tier}, second activation {second}. {kind.restrictions}",
        unit=name,
        value=kind.name,
        activation={"type": kind.name, "tier": kind.tier, "side": side or ""},
        left=spent,
    )


def hq_arrived_today(army: Army, formation: str) -> bool:
    hq = army.hq(formation)
    return hq is not None and hq.arrived == army.today.isoformat()


def _check_needs(army: Army, name: str, kind: ActivationType) -> None:
    if kind.needs == w.SOVIET:
        raise Illegal(f"The {kind.name} activation is for the Soviet player only.")
    if (status := army.formation_status(name)) != w.IN_PLAY:
        raise Illegal(f"Only a formation in play can activate, and the status of {name} is '{status}'.")
    current = army.state.activations.get(name)
    chart = army.charts.activation_types.get(current.type) if current else None
    if current and (current.type == kind.name or not (kind.needs == w.TIER_1 or (chart and chart.replaceable))):
        raise Illegal(f"{name} already has a {current.type} activation this turn, and cannot take {kind.name}.")
    if kind.needs == w.TIER_1 and (not current or current.tier != 1):
        raise Illegal(f"{kind.name} is only for a formation that has another Tier 1 activation, and {name} has none.")
    if kind.needs == w.HQ_ARRIVAL and not hq_arrived_today(army, name):
        raise Illegal(f"{kind.name} is only for the turn on which a formation's HQ arrives. That of {name} did not.")
    allotment = army.charts.allotment(army.today)
    only = allotment.primary_only_for if allotment and army.state.turn == 1 else ""
    if only and w.SPENDS.get(kind.needs) == w.PRIMARY and name not in names.fitting(only, army.formations):
        raise Illegal(f"On this first turn the Primary must go to {only}, and to no other formation (2.1a).")


def _side(army: Army, pool: str, side: str | None) -> str | None:
    """An allotment that a surge gave keeps to that surge's side."""
    room: dict[str, int] = {}
    for name, declared in army.state.surges.items():
        if points := surges.points(army, name, army.state.turn).get(pool):
            room[declared.side] = room.get(declared.side, 0) + points
    if len(room) > 1:
        for other in army.state.activations.values():
            kind = army.charts.activation_types.get(other.type)
            if kind and w.SPENDS.get(kind.needs) == pool and other.side in room:
                room[other.side] -= 1
        room = {name: points for name, points in room.items() if points > 0} or room
    if not room or side in room:
        return side
    if side is None and len(room) == 1:
        return next(iter(room))
    raise Illegal(f"A {pool} activation must be made {listed(map(w.side_of_line, room))}. Give that side.")
