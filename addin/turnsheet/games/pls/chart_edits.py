"""Holds an edit of the charts against the game so far, so that it cannot double a unit or silently do nothing."""

from collections.abc import Collection, Iterator

from turnsheet.core import names
from turnsheet.core.dates import short
from turnsheet.core.errors import Illegal, Malformed, listed
from turnsheet.core.rules import Tables
from turnsheet.core.tables import Row
from turnsheet.games.pls import tables as t
from turnsheet.games.pls import words as w
from turnsheet.games.pls.army import Army, PlsScene
from turnsheet.games.pls.charts import Charts
from turnsheet.games.pls.schedule import Order

Notes = Iterator[tuple[str, str]]  # a column, and what to say of its cell


def check(before: PlsScene, charts: Charts, tables: Tables) -> list[str]:
    army, unchanged = Army(before), set(before.charts.orders)
    cells: dict[str, str] = {}  # by note, so that a new formation's ten rows give one
    rows = tables[t.ORDER_OF_ARRIVAL.name].rows(t.ORDER_OF_ARRIVAL.headings)
    for order, row in zip(charts.orders, rows, strict=True):
        if order not in unchanged:
            _refuse_renamed(army, charts, order, row)
            notes = (*_new_unit(army, charts, order, row), *_new_formations(army, order, row), *_too_late(army, order))
            for column, note in notes:
                cells.setdefault(note, row.where(column))
    left = {row.name for row in before.charts.leaves}
    for leaver in charts.leaves:
        if army.konrad_is_away and leaver.name not in left:
            note = f"{w.KONRAD} has had its Exit Turn, so a new row takes nothing off. Undo the exit, or correct "
            cells.setdefault(f"{note}each unit's status to withdrawn.", leaver.where)
    return [f"{where}: {note}" for note, where in cells.items()]


def _refuse_renamed(army: Army, charts: Charts, order: Order, row: Row) -> None:
    """The log knows units and formations by name, so a new spelling would make a second one."""
    units = army.state.units
    formations = {*army.state.fatigue, *army.state.away, *(army.unit(name).formation for name in units)}
    lost_formations = _formations_of(army.charts) - _formations_of(charts)
    for column, name, known, logged, gone in (
        ("Unit", order.unit, army.names, units, army.charts.units.keys() - charts.units.keys()),
        ("Formation", order.formation, army.formations, formations, lost_formations),
    ):
        old = names.exact(name, known) or min(gone.intersection(logged), default=None)
        if name and old and old != name and old in logged:
            raise Illegal(
                f"{old} is already in the log under that name, and a new one here would double it. Put the name back. "
                f"If {name} is another {column.lower()}, take out the old rows, click Update, and then add it.",
                row.where(column),
            )


def _formations_of(charts: Charts) -> set[str]:
    return {order.formation for order in charts.orders if order.formation}


def _new_unit(army: Army, charts: Charts, order: Order, row: Row) -> Notes:
    if order.action == w.REMIND or not order.unit or order.unit in army.names:
        return
    others = [name for name in army.names if name in charts.units or name in army.state.units]  # not a respelled one
    if charts.units[order.unit].place != w.DUE:
        _refuse_shortened(order.unit, names.fitting(order.unit, others), row, "Unit")
        yield "Unit", f"{order.unit} is a new unit that no row brings on, so it is in play from the start."
    if alike := names.alike(order.unit, others):
        yield "Unit", f"{order.unit} is a new unit. If you meant {listed(alike)}, type that."


def _new_formations(army: Army, order: Order, row: Row) -> Notes:
    known = army.formations
    for column, name in (("Formation", order.formation), ("Konrad III formation", order.konrad_formation)):
        if name and name not in known:
            # An arrival may bring a 9 Pz Div to a game that has a 9 SS Pz Div. Other rows act on what is there.
            meant = names.begun(name, known) if order.action == w.ARRIVE else names.fitting(name, known)
            _refuse_shortened(name, meant, row, column)
            if alike := names.alike(name, known):
                yield column, f"{name} is a new formation. If you meant {listed(alike)}, type that."


def _refuse_shortened(name: str, meant: Collection[str], row: Row, column: str) -> None:
    if meant:
        raise Malformed(
            f"This chart needs whole names, and {name} looks like {listed(list(meant)[:4])}. "
            "If it is none of those, add it on the OOB sheet first.",
            row.where(column),
        )


def _too_late(army: Army, order: Order) -> Notes:
    """An arrival comes late by itself. Any other row could be done twice that way."""
    if order.action != w.ARRIVE and order.day and army.start <= order.day <= army.today:
        yield (
            "Date",
            f"{short(order.day)} is already played, so this {order.action} row does nothing "
            "unless you undo to before that turn. The Corrections sheet can set the result.",
        )
