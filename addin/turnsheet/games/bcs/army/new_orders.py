"""Adds rows to the Order of Arrival, and has a unit that a roster brought wait for its row."""

from collections.abc import Iterator, Sequence

from turnsheet.engine.commands import Command
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army.army import Army, BcsMove, BcsScene
from turnsheet.games.bcs.army.order_of_arrival import Order
from turnsheet.games.bcs.army.unit import DUE, IN_PLAY
from turnsheet.games.bcs.charts import schemas as t
from turnsheet.games.bcs.charts.charts import Charts
from turnsheet.games.bcs.players import PLAYERS
from turnsheet.tables.dates import full
from turnsheet.tables.table import Cells, Row


def add_orders(move: BcsMove, orders: Sequence[Order]) -> int:
    """Put those that the chart lacks under its last row. Gives how many that is."""
    calendar, spec = move.charts.calendar, t.TitleTables(move.charts.title).order_of_arrival

    def gist(order: Order) -> tuple[object, ...]:
        day = order.day and calendar.turn_day(order.day)
        return day, order.group, order.action, order.unit or order.formation, order.amount, order.note, order.player

    known = set(map(gist, move.charts.orders))
    new = [order for order in orders if gist(order) not in known]
    for player in PLAYERS:
        table = move.charts.tables[name := t.name_for(player, spec)]
        used = max((row.index + 1 for row in table.rows(spec.headings)), default=0)
        old = [Row(table, index, cells).under(spec.headings) for index, cells in enumerate(table.body[:used])]
        if own := [_as_a_row(order) for order in new if order.player == player]:
            move.rewritten[name] = [*move.rewritten.get(name, old), *own]
    return len(new)


def _as_a_row(order: Order) -> Cells:
    amount = order.amount if order.action in (w.ADD_ARTY, w.REST) else ""
    cells = (order.day and full(order.day), order.action, order.unit, order.formation, order.entry, order.steps)
    return [None if cell == "" else cell for cell in (*cells, order.level, amount, order.group, "", order.note)]


def waiting(before: BcsScene, charts: Charts) -> Iterator[Command]:
    """Yield a correction for each unit that the player has added and an edit now brings on later, to make it due."""
    army = Army(before)
    for name, order in charts.arrivals.items():
        was_added = name in before.state.unit_ids and name not in before.charts.units
        comes_later = not order.day or order.day > army.today
        if was_added and comes_later and (unit := army.unit(name)).status == IN_PLAY and not unit.arrived:
            steps = order.steps and min(order.steps, unit.strength or order.steps)
            yield Command("correct", {"unit": name, "status": DUE, "assign": order.formation or None, "steps": steps})
