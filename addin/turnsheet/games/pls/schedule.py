"""The Order of Arrival and its entry rolls, as read from the workbook."""

from collections.abc import Callable, Iterable, Mapping
from datetime import date
from typing import NamedTuple

from turnsheet.core.errors import Malformed
from turnsheet.core.rules import Tables
from turnsheet.core.tables import Row
from turnsheet.core.values import choice, count, die, fold, text, whole
from turnsheet.games.pls import tables as t
from turnsheet.games.pls import words as w
from turnsheet.games.pls.unit import Unit

steps = whole(1, 99)
_action, _fatigue = choice(*w.ORDERS), choice(*w.FATIGUES)


class Order(NamedTuple):
    day: date | None  # None for a group, which arrives when its roll succeeds
    action: str
    unit: str
    formation: str
    entry: str
    steps: int | None
    fatigue: str | None
    amount: int
    group: str
    konrad_formation: str
    note: str


class Group(NamedTuple):
    """Rolls each turn from `first` to `last`, or else once, on the turn after the group `after` arrives."""

    name: str
    first: date | None
    last: date | None
    after: str
    needs: int
    title: str


def read_schedule(tables: Tables) -> tuple[list[Order], dict[str, Group]]:
    groups = _groups(tables)
    spellings: dict[str, str] = {}
    arrivals: dict[str, Row] = {}
    orders = []

    def spelled(row: Row, column: str, needed: bool = False) -> str:
        name = row.get(column, text) if needed else row.words(column)
        return spellings.setdefault(name.casefold(), name)

    for row in tables[t.ORDER_OF_ARRIVAL.name].rows(t.ORDER_OF_ARRIVAL.headings):
        action = row.get("Action", _action)
        group = row.get("Group", choice(*groups)) if action == w.ARRIVE and row.words("Group") else ""
        unit = spelled(row, "Unit", action in (w.ARRIVE, w.WITHDRAW, w.RETURN))
        if action == w.ARRIVE and (first := arrivals.setdefault(unit, row)) is not row:
            raise Malformed(f"{unit} already arrives in {first.where('Unit')}.", row.where("Unit"))
        order = Order(
            day=None if group else row.get("Date", w.day),
            action=action,
            unit=unit,
            formation=spelled(row, "Formation", action == w.REST or (action == w.REMOVE and not unit)),
            entry=row.words("Entry area"),
            steps=row.maybe("Steps", steps),
            fatigue=row.maybe("Fatigue", _fatigue),
            amount=row.get("Amount", count) if action in (w.ADD_ARTY, w.REST) else 0,
            group=group,
            konrad_formation=spelled(row, "Konrad III formation"),
            note=row.get("Note", text) if action == w.REMIND else "",
        )
        orders.append(order)
        if group:
            groups[group] = groups[group]._replace(title=f"{order.formation} Group {group}".strip())
    return orders, groups


def _groups(tables: Tables) -> dict[str, Group]:
    groups: dict[str, Group] = {}
    rows = tables[t.ENTRY_ROLLS.name].keyed(t.ENTRY_ROLLS.headings, text)
    rolling = [name for name, row in rows.items() if not fold(row["After group"])]
    for name, row in sorted(rows.items(), key=lambda pair: pair[0] not in rolling):
        after = row.maybe("After group", choice(*rolling)) or ""
        first, last = (None, None) if after else span(row, "First roll", "Last roll")
        groups[name] = Group(name, first, last, after, row.get("Needs", die), f"Group {name}")
    return groups


def span(row: Row, from_column: str, to_column: str) -> tuple[date, date]:
    """Two date cells. An empty second one makes it a single day."""
    first = row.get(from_column, w.day)
    last = row.maybe(to_column, w.day) or first
    if last < first:
        raise Malformed(f"{last} comes before {first}.", row.where(to_column))
    return first, last


def _by_date(orders: Iterable[Order]) -> list[Order]:
    return sorted(orders, key=lambda order: order.day or date.min)


def listed_units(orders: list[Order], is_av: Callable[[str], bool]) -> dict[str, Unit]:
    """Every unit before any order is carried out. One that leaves without arriving is there from the start."""
    first = {order.unit: order for order in reversed(_by_date(orders)) if order.unit and order.action != w.REMIND}
    return {
        name: Unit(
            name,
            first[name].formation,
            w.DUE if first[name].action == w.ARRIVE else w.IN_PLAY,
            is_av(name),
            mark=first[name].steps,
            entry=first[name].entry,
        )
        for name in sorted(
            dict.fromkeys(order.unit for order in orders if order.unit in first),
            key=lambda name: first[name].action == w.ARRIVE,
        )
    }


def units_at(start: date, orders: list[Order], listed: Mapping[str, Unit]) -> dict[str, Unit]:
    """The units of a game that starts on this date: what came before it is in play, and what left is gone."""
    places = {w.ARRIVE: w.IN_PLAY, w.RETURN: w.IN_PLAY, w.WITHDRAW: w.WITHDRAWN, w.REMOVE: w.REMOVED}
    units = dict(listed)
    for order in _by_date(orders):
        if order.day is None or order.day >= start or order.action not in places:
            continue
        whole_formation = [name for name, unit in units.items() if unit.formation == order.formation]
        for name in [order.unit] if order.unit else whole_formation:
            units[name] = units[name]._replace(place=places[order.action])
            if order.action in (w.ARRIVE, w.RETURN):
                arrival = order.day.isoformat()
                units[name] = units[name]._replace(formation=order.formation, entry=order.entry, arrived=arrival)
    return units
