"""The rows of the OOB and Formations sheets, which the player also types in."""

from collections.abc import Iterator
from datetime import date

from turnsheet.core.tables import Cells
from turnsheet.games.pls import words as w
from turnsheet.games.pls.army import Army


def oob(army: Army) -> Iterator[Cells]:
    due = {order.unit: order for order in army.charts.orders if order.action == w.ARRIVE}
    for unit in army.units:
        order = due.get(unit.name) if unit.place == w.DUE else None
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
            army.charts.type_of(unit.name)[0] or None,
            date.fromisoformat(unit.arrived) if unit.arrived else order.day if order else None,
            f"{unit.entry}, if Group {order.group} rolls it" if order and order.group else unit.entry or None,
            unit.note or None,
        )


def formations(army: Army) -> Iterator[Cells]:
    for name, units in army.formations.items():
        activation = army.state.activations.get(name)
        kind = army.charts.activation_types.get(activation.type) if activation else None
        yield (
            name,
            army.formation_status(name),
            army.state.fatigue.get(name),
            sum(unit.status == w.IN_PLAY for unit in units),
            sum(unit.steps_lost for unit in units),
            activation.type if activation else None,
            activation.tier if activation else None,
            ("Yes" if kind.second else "No") if kind else None,
            (activation.side or None) if activation else None,
            kind.restrictions if kind else None,
        )
