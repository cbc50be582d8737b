"""The rows of the OOB and Formations sheets, which the player also types in."""

from collections.abc import Iterator
from itertools import chain

from turnsheet.games.bcs.army.army import Army
from turnsheet.games.bcs.army.order_of_arrival import ARRIVE
from turnsheet.games.bcs.army.unit import DUE, IN_PLAY
from turnsheet.games.bcs.charts.charts import type_of
from turnsheet.games.bcs.players import Player
from turnsheet.tables.table import Cells


def _player(army: Army, player: Player) -> str | None:
    return army.player(player) if len(army.players) > 1 else None


def oob(army: Army) -> Iterator[Cells]:
    """In formation order, with the independent units last."""
    due = {order.unit: order for order in army.charts.orders if order.action == ARRIVE}
    independent = (unit for unit in army.units if not unit.formation)
    for unit in chain(*army.formations.values(), independent):
        order = due.get(unit.name) if unit.place == DUE else None
        yield (
            unit.name,
            unit.formation or None,
            unit.strength,
            "Yes" if unit.av else "No",
            "Yes" if unit.heavy else "No",
            unit.steps_lost or None,
            unit.steps,
            unit.status,
            army.returns(unit),
            type_of(unit.name, army.charts.unit_types).name or None,
            unit.arrived or (order.day if order else None),
            f"{unit.entry}, if Group {order.group} rolls it" if order and order.group else unit.entry or None,
            unit.note or None,
            _player(army, unit.owner),
        )


def formations(army: Army) -> Iterator[Cells]:
    activations = army.activations
    for name, units in army.formations.items():
        activation = activations.get(name)
        kind = army.charts.activation_types.get(activation.type) if activation else None
        yield (
            name,
            army.formation_status(name),
            army.fatigue(name),
            sum(unit.status == IN_PLAY for unit in units),
            sum(unit.steps_lost for unit in units),
            activation.type if activation else None,
            activation.tier if activation else None,
            ("Yes" if kind.second else "No") if kind else None,
            (activation.side or None) if activation else None,
            kind.restrictions if kind else None,
            _player(army, army.owner(name)),
        )
