"""Reads the Order of Arrival and its entry rolls. arrivals.py carries them out."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import NamedTuple

from turnsheet.errors import Malformed
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army.unit import DUE, IN_PLAY, Unit
from turnsheet.games.bcs.players import FIRST, Player
from turnsheet.games.bcs.turn.calendar import Calendar
from turnsheet.tables.table import Row
from turnsheet.tables.values import choice, count, die, fold, text, whole

_NEEDS = {  # the columns that each action must have
    **dict.fromkeys((w.ARRIVE, w.WITHDRAW, w.RETURN), ("Unit",)),
    w.REMIND: ("Note",),
    w.ADD_ARTY: ("Amount",),
    w.REST: ("Formation", "Amount"),
}

steps = whole(1, 99)


class Order(NamedTuple):
    """One row of the Order of Arrival."""

    day: date | None  # None for a group, which arrives when its roll succeeds or its surge enters
    action: str
    unit: str
    formation: str = ""
    entry: str = ""
    steps: int | None = None
    amount: int = 0
    group: str = ""  # one that rolls to enter, or a surge
    note: str = ""
    level: str | None = None  # of fatigue
    other_formation: str = ""  # the one that it is in, once the lead surge is declared
    player: Player = FIRST


class Group(NamedTuple):
    """Units that roll to enter: each turn from `first` to `last`, or once, on the turn after `after` arrives."""

    name: str
    first: date | None
    last: date | None
    after: str
    needs: int
    title: str


def is_at_an_assigned_hq(entry: str) -> bool:
    """Tell whether an entry area leaves it to the player at which HQ a unit arrives."""
    return "assigned" in fold(entry)


def read_groups(rows: Mapping[str, Row], calendar: Calendar) -> dict[str, Group]:
    groups = {}
    rolling = [name for name, row in rows.items() if not fold(row["After group"])]
    for name, row in sorted(rows.items(), key=lambda pair: pair[0] not in rolling):
        after = row.maybe("After group", choice(*rolling)) or ""
        first = last = None
        if not after:
            turns = calendar.turns_in(*calendar.span(row, "First roll", "Last roll"))
            first, last = calendar.day_of(turns.start), calendar.day_of(max(turns.start, turns.stop - 1))
        groups[name] = Group(name, first, last, after, row.get("Needs", die), f"Group {name}")
    return groups


def titled(groups: Mapping[str, Group], orders: Iterable[Order]) -> dict[str, Group]:
    """Return the groups, each called after its formation."""
    titles = {order.group: f"{order.formation} Group {order.group}".strip() for order in orders}
    return {name: group._replace(title=titles.get(name, group.title)) for name, group in groups.items()}


def read_orders(
    charts: Mapping[Player, Sequence[Row]], calendar: Calendar, groups: Iterable[str], other_formation: str
) -> list[Order]:
    """Read both players' orders. One that is dated between two turns is carried out on the later one."""
    read_action, read_group, read_level = choice(*w.ORDERS), choice(*groups), choice(*w.FATIGUES)
    spellings: dict[str, str] = {}
    arrivals: dict[str, Row] = {}
    owners: dict[tuple[str, str], tuple[Player, Row]] = {}
    orders = []

    def spelled(row: Row, column: str, needed: bool = False) -> str:
        """Return a name as the chart first spells it."""
        name = row.get(column, text) if needed else row.words(column)
        return spellings.setdefault(name.casefold(), name)

    def formation_of(row: Row, column: str, needed: bool = False) -> str:
        return "" if not needed and w.means_no_formation(row[column]) else spelled(row, column, needed)

    for player, row in ((player, row) for player, rows in charts.items() for row in rows):
        action = row.get("Action", read_action)
        needs = _NEEDS.get(action, ())
        group = row.get("Group", read_group) if action == w.ARRIVE and row.words("Group") else ""
        unit = spelled(row, "Unit", "Unit" in needs)
        if action == w.ARRIVE and (first := arrivals.setdefault(unit, row)) is not row:
            raise Malformed(f"{unit} already arrives in {first.where('Unit')}.", row.where("Unit"))
        order = Order(
            day=None if group else calendar.turn_day(row.get("Date", calendar.read_day)),
            action=action,
            unit=unit,
            formation=formation_of(row, "Formation", "Formation" in needs or (action == w.REMOVE and not unit)),
            entry=row.words("Entry area"),
            steps=row.maybe("Steps", steps),
            level=row.maybe("Fatigue", read_level),
            amount=row.get("Amount", count) if "Amount" in needs else 0,
            group=group,
            other_formation=formation_of(row, other_formation),
            note=row.get("Note", text) if "Note" in needs else "",
            player=player,
        )
        for column, name in (("Unit", order.unit), ("Formation", order.formation)):
            if name and (other := owners.setdefault((column, name), (player, row)))[0] != player:
                cause = f"The other player has {name} too, in {other[1].where(column)}. Give one of them another name."
                raise Malformed(cause, row.where(column))
        orders.append(order)
    return orders


def listed_units(orders: Sequence[Order]) -> list[Unit]:
    """Return every unit before any order is carried out. One that leaves without arriving is there from the start."""
    first: dict[str, Order] = {}
    for order in sorted(orders, key=lambda order: order.day or date.min):
        if order.unit and order.action != w.REMIND:
            first.setdefault(order.unit, order)
    in_chart_order = [first[name] for name in dict.fromkeys(order.unit for order in orders) if name in first]
    units = [
        Unit(o.unit, o.formation, DUE if o.action == w.ARRIVE else IN_PLAY, o.player, counted=o.steps, entry=o.entry)
        for o in in_chart_order
    ]
    return sorted(units, key=lambda unit: unit.place == DUE)
