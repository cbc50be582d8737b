"""The charts that any campaign has, checked and typed. A series adds its own."""

from collections.abc import Mapping
from datetime import date
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

from msgspec import Struct

from turnsheet.games.campaign.calendar import Calendar
from turnsheet.games.campaign.counters import Counter
from turnsheet.games.campaign.game_tables import GameTable
from turnsheet.games.campaign.order_of_arrival import ARRIVE, Group, Order
from turnsheet.games.campaign.players import FIRST, Player
from turnsheet.games.campaign.roll_tables import RollTable
from turnsheet.games.campaign.unit import Unit
from turnsheet.tables.table import Table

U = TypeVar("U", bound=Unit)  # a series' own kind of unit


class PoolWords(NamedTuple):
    noun: str  # for one point
    kind: str  # of the event that gives them


class Charts(Struct, Generic[U], frozen=True, dict=True):
    calendar: Calendar
    orders: list[Order]
    groups: Mapping[str, Group]
    units: Mapping[str, U]  # by name, before any order is carried out
    units_at_start: Mapping[str, U]  # after the orders that are dated before the first turn
    players: tuple[str, ...]
    pools: Mapping[str, PoolWords]  # the series' own
    roll_tables: Mapping[str, RollTable]  # those that the series' rules read
    game_tables: list[GameTable]  # in the order in which they are rolled
    own_tables_chart: Table
    counters: list[Counter]

    @cached_property
    def players_with_charts(self) -> set[Player]:
        rolling = (table.players[0] for table in self.game_tables if len(table.players) == 1)
        return {FIRST, *rolling, *(order.player for order in self.orders)}

    def whose(self, *players: Player) -> str:
        """What a sentence about one player's points begins with, once there are two to tell apart."""
        plain = len(players) > 1 or self.players_with_charts | set(players) == {FIRST}
        return "" if plain else f"{self.players[players[0] - 1]}: "

    @cached_property
    def driven(self) -> set[str]:
        """The conditions that a table sets each turn."""
        tables = (table for table in self.game_tables if table.from_turn)
        return {output.condition for table in tables for output in table.outputs.values() if output.condition}

    @cached_property
    def independent(self) -> set[str]:
        return {order.unit for order in self.orders if order.action == ARRIVE and not order.formation}

    @cached_property
    def formations(self) -> dict[str, Player]:
        return {order.formation: order.player for order in self.orders if order.formation}

    @cached_property
    def orders_by_day(self) -> dict[date | None, list[Order]]:
        days: dict[date | None, list[Order]] = {}
        for order in self.orders:
            days.setdefault(order.day, []).append(order)
        return days
