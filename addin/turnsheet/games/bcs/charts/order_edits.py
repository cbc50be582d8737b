"""Checks an edit of the Order of Arrival against the game so far, so that it cannot double a unit or do nothing."""

from collections.abc import Collection, Iterator
from difflib import SequenceMatcher
from itertools import chain
from typing import Any

from turnsheet.engine.commands import Command
from turnsheet.engine.rules import Tables
from turnsheet.engine.typed_names import rename_command
from turnsheet.errors import Illegal, Malformed, listed
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army.army import Army
from turnsheet.games.bcs.army.order_of_arrival import Order
from turnsheet.games.bcs.army.unit import DUE
from turnsheet.games.bcs.charts import schemas as t
from turnsheet.tables import names
from turnsheet.tables.dates import short
from turnsheet.tables.schema import FORMATION, UNIT
from turnsheet.tables.table import Row
from turnsheet.tables.values import fold

Notes = Iterator[tuple[str, str]]  # a column, and what to say of its cell


def check_orders(before: Army, after: Army, tables: Tables) -> list[str]:
    """Refuses an edit of the Order of Arrival, or gives notes on it for the player."""
    edit = _Edit(before, after)
    cells: dict[str, str] = {}  # by note, so that a new formation's ten rows give one
    for order, row in edit.changed(tables):
        for column, note in (*edit.unit(order, row), *edit.formations(order, row), *edit.date(order)):
            cells.setdefault(note, row.where(column))
    return [f"{where}: {note}" for note, where in cells.items()]


def respelled(before: Army, after: Army, tables: Tables) -> Iterator[Command]:
    """A rename for each name that the log has, and that is typed over in the chart."""
    edit = _Edit(before, after)
    for order, row in edit.changed(tables):
        yield from edit.renames(order, row)


class _Edit:
    """The army before and after an edit. The chart goes by names, so a new spelling there makes a new one."""

    def __init__(self, before: Army, after: Army) -> None:
        self.before, self.after, self._own = before, after, t.TitleTables(after.charts.title)
        self._logged = before.state.unit_ids
        self._dropped_units = before.charts.units.keys() - after.charts.units.keys()
        orders = set(after.charts.orders)
        self._dropped = [order for order in before.charts.orders if order not in orders]
        self._kept_units = [name for name in before.names if name in after.names]
        self._kept_formations = [name for name in before.formations if name in after.formations]

    def changed(self, tables: Tables) -> list[tuple[Order, Row]]:
        """Each order that is new or edited, with its row."""
        rows = chain(*t.rows_by_player(tables, self._own.order_of_arrival).values())
        old = set(self.before.charts.orders)
        return [(order, row) for order, row in zip(self.after.charts.orders, rows, strict=True) if order not in old]

    def renames(self, order: Order, row: Row) -> Iterator[Command]:
        old = self._same_but_for(order, "unit", "formation")
        if old and order.formation and order.formation not in self.before.formations and self._is_logged_and_gone(old):
            yield rename_command(FORMATION, old.formation, row, "Formation")
        old = self._same_but_for(order, "unit")
        # Another name on a unit's later row, which leaves its arrival alone, is another unit.
        gone = old and (old.action == w.ARRIVE or old.unit in self._dropped_units)
        if old and gone and old.unit in self._logged and order.unit and order.unit not in self.before.names:
            yield rename_command(UNIT, old.unit, row, "Unit")

    def _is_logged_and_gone(self, old: Order) -> bool:
        """Whether the log has the row's formation, and the charts no longer do."""
        tracked = self.before.formation_id(old.formation) in self.before.tracked_formations()
        gone = old.formation not in ("", *self.after.charts.formations)
        return gone and (old.unit in self._logged or tracked)

    def unit(self, order: Order, row: Row) -> Notes:
        name = order.unit
        if order.action == w.REMIND or not name:
            return
        if name not in self.before.names:
            old = names.exact(name, self._logged) or min(self._dropped_units & self._logged.keys(), default=None)
            _refuse_renamed(old, name, row, "Unit")
            if self.after.charts.units[name].place != DUE and not self._same_but_for(order, "unit"):
                _refuse_shortened(name, self._kept_units, row, "Unit")
                yield "Unit", f"{name} is a new unit that no row brings on, so it is in play from the start."
            if alike := names.alike(name, self._kept_units):
                yield "Unit", f"{name} is a new unit. If you meant {listed(alike)}, type that."
        new_formation = order.formation and order.formation not in self.before.formations
        if new_formation and fold(name).endswith(" hq") and not self.after.hq(order.formation):
            hq = f"{order.formation} HQ"
            yield "Unit", f"{name} does not count as the HQ of {order.formation}. If it is, call it {hq}."

    def formations(self, order: Order, row: Row) -> Notes:
        if (old := self._same_but_for(order, "formation")) and self._is_logged_and_gone(old):
            _refuse_renamed(old.formation, order.formation, row, "Formation")
        for column, name in (("Formation", order.formation), (self._own.surge_formation, order.other_formation)):
            if name and name not in self.before.formations:
                if w.means_no_formation(name):
                    raise Malformed(f"{name} means no formation, and this row needs one.", row.where(column))
                _refuse_shortened(name, self._kept_formations, row, column)
                if alike := names.alike(name, self._kept_formations):
                    yield column, f"{name} is a new formation. If you meant {listed(alike)}, type that."

    def date(self, order: Order) -> Notes:
        """A note for a row that is dated in the past. Only an arrival is still carried out, on the next turn."""
        if (
            order.action == w.ARRIVE
            or not order.day
            or not self.before.calendar.start <= order.day <= self.before.today
        ):
            return
        done = self.before.charts.orders_by_day.get(order.day, [])
        if not any(
            (old.action, old.unit or old.formation) == (order.action, order.unit or order.formation) for old in done
        ):
            yield (
                "Date",
                f"{short(order.day)} is already played, so this {order.action} row does nothing "
                "unless you make it after undoing that turn. The unit's Status on the OOB sheet can set the result.",
            )

    def _same_but_for(self, order: Order, *fields: str) -> Order | None:
        """The row that this one was, if only these fields have changed. Of several, the one whose unit is likest."""
        blank: dict[str, Any] = dict.fromkeys(fields, "")
        fitting = (old for old in self._dropped if old._replace(**blank) == order._replace(**blank))
        return max(fitting, key=lambda old: SequenceMatcher(None, old.unit, order.unit).ratio(), default=None)


def _refuse_renamed(old: str | None, name: str, row: Row, column: str) -> None:
    if old and name:
        raise Illegal(
            f"{old} is already in the log, and {name} would double it. To rename it, change only its name in one "
            f"click. If {name} is another {column.lower()}, take out the old rows, click Update, and then add it.",
            row.where(column),
        )


def _refuse_shortened(name: str, known: Collection[str], row: Row, column: str) -> None:
    if meant := names.begun(name, known):
        raise Malformed(
            f"This chart needs whole names, and {name} looks like {listed(meant[:4])}. "
            "If it is another, give it a longer name.",
            row.where(column),
        )
