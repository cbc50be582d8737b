"""Holds an edit of the charts against the game so far, so that it cannot double a unit or silently do nothing."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Any

from turnsheet.core import names
from turnsheet.core.dates import short
from turnsheet.core.errors import Illegal, Malformed, listed
from turnsheet.core.rules import Tables
from turnsheet.core.tables import Row
from turnsheet.core.values import fold
from turnsheet.games.pls import tables as t
from turnsheet.games.pls import words as w
from turnsheet.games.pls.army import Army, PlsScene
from turnsheet.games.pls.charts import Charts
from turnsheet.games.pls.schedule import Order

Notes = Iterator[tuple[str, str]]  # a column, and what to say of its cell


def check(before: PlsScene, charts: Charts, tables: Tables) -> list[str]:
    edit, unchanged = _Edit(before, charts), set(before.charts.orders)
    cells: dict[str, str] = {}  # by note, so that a new formation's ten rows give one
    rows = tables[t.ORDER_OF_ARRIVAL.name].rows(t.ORDER_OF_ARRIVAL.headings)
    for order, row in zip(charts.orders, rows, strict=True):
        if order not in unchanged:
            for column, note in (*edit.unit(order, row), *edit.formations(order, row), *edit.date(order)):
                cells.setdefault(note, row.where(column))
    left = {row.name for row in before.charts.leaves}
    for leaver in charts.leaves:
        if edit.before.konrad_is_away and leaver.name not in left:
            note = f"{w.KONRAD} has had its Exit Turn, so a new row takes nothing off. Undo the exit, or correct "
            cells.setdefault(f"{note}each unit's status to withdrawn.", leaver.where)
    return [f"{where}: {note}" for note, where in cells.items()]


class _Edit:
    """The army before and after an edit. The log knows units and formations by name, so a new spelling is a new one."""

    def __init__(self, before: PlsScene, charts: Charts) -> None:
        self.before, self.after = Army(before), Army(replace(before, charts=charts))
        self._logged = before.state.units
        self._dropped_units = before.charts.units.keys() - charts.units.keys()
        orders = set(charts.orders)
        self._dropped = [order for order in before.charts.orders if order not in orders]
        self._kept_units = [name for name in self.before.names if name in self.after.names]
        self._kept_formations = [name for name in self.before.formations if name in self.after.formations]
        self._formations = {order.formation for order in charts.orders}

    def unit(self, order: Order, row: Row) -> Notes:
        name = order.unit
        if order.action == w.REMIND or not name:
            return
        if name not in self.before.names:
            old = names.exact(name, self._logged) or min(self._dropped_units & self._logged.keys(), default=None)
            _refuse_renamed(old, name, row, "Unit")
            if self.after.charts.units[name].place != w.DUE and not self._same_but_for(order, "unit"):
                _refuse_shortened(name, self._kept_units, row, "Unit")
                yield "Unit", f"{name} is a new unit that no row brings on, so it is in play from the start."
            if alike := names.alike(name, self._kept_units):
                yield "Unit", f"{name} is a new unit. If you meant {listed(alike)}, type that."
        new_formation = order.formation and order.formation not in self.before.formations
        if new_formation and fold(name).endswith(" hq") and not self.after.hq(order.formation):
            yield (
                "Unit",
                f"{name} does not count as the HQ of {order.formation}. If it is, call it {order.formation} HQ.",
            )

    def formations(self, order: Order, row: Row) -> Notes:
        state = self.before.state
        if (old := self._same_but_for(order, "formation")) and old.formation not in self._formations:
            logged = order.unit in self._logged or old.formation in (*state.fatigue, *state.away)
            _refuse_renamed(old.formation if logged else None, order.formation, row, "Formation")
        for column, name in (("Formation", order.formation), ("Konrad III formation", order.konrad_formation)):
            if name and name not in self.before.formations:
                _refuse_shortened(name, self._kept_formations, row, column)
                if alike := names.alike(name, self._kept_formations):
                    yield column, f"{name} is a new formation. If you meant {listed(alike)}, type that."

    def date(self, order: Order) -> Notes:
        """An arrival comes late by itself. Any other row could be done twice that way."""
        if order.action == w.ARRIVE or not order.day or not self.before.start <= order.day <= self.before.today:
            return
        done = self.before.charts.orders_by_day.get(order.day, [])
        if not any(
            (old.action, old.unit or old.formation) == (order.action, order.unit or order.formation) for old in done
        ):
            yield (
                "Date",
                f"{short(order.day)} is already played, so this {order.action} row does nothing "
                "unless you undo to before that turn. The Corrections sheet can set the result.",
            )

    def _same_but_for(self, order: Order, field: str) -> Order | None:
        """The row that this one was, if only that field has changed."""
        blank: dict[str, Any] = {field: ""}
        return next((old for old in self._dropped if old._replace(**blank) == order._replace(**blank)), None)


def _refuse_renamed(old: str | None, name: str, row: Row, column: str) -> None:
    if old and name:
        raise Illegal(
            f"{old} is already in the log under that name, and a new one here would double it. Put the name back. "
            f"If {name} is another {column.lower()}, take out the old rows, click Update, and then add it.",
            row.where(column),
        )


def _refuse_shortened(name: str, known: Collection[str], row: Row, column: str) -> None:
    if meant := names.begun(name, known):
        raise Malformed(
            f"This chart needs whole names, and {name} looks like {listed(meant[:4])}. "
            "If it is another, give it a longer name.",
            row.where(column),
        )
