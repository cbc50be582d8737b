"""The charts that any campaign has, checked and typed. A series adds its own."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Generic, TypeVar

from turnsheet.games.campaign.calendar import Calendar
from turnsheet.games.campaign.order_of_arrival import ARRIVE, Group, Order
from turnsheet.games.campaign.roll_tables import RollTable
from turnsheet.games.campaign.unit import Unit

U = TypeVar("U", bound=Unit)  # a series' own kind of unit


@dataclass(frozen=True)
class Charts(Generic[U]):
    calendar: Calendar
    orders: list[Order]
    groups: Mapping[str, Group]
    units: Mapping[str, U]  # by name, before any order is carried out
    units_at_start: Mapping[str, U]  # after the orders that are dated before the first turn
    roll_tables: Mapping[str, RollTable]

    @cached_property
    def independent(self) -> set[str]:
        return {order.unit for order in self.orders if order.action == ARRIVE and not order.formation}

    @cached_property
    def formations(self) -> list[str]:
        return list(dict.fromkeys(order.formation for order in self.orders if order.formation))

    @cached_property
    def orders_by_day(self) -> dict[date | None, list[Order]]:
        days: dict[date | None, list[Order]] = {}
        for order in self.orders:
            days.setdefault(order.day, []).append(order)
        return days
