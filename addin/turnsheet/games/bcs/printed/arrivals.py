"""Turns the rows of a printed Order of Arrival into those of the chart. What it cannot follow becomes a reminder."""

import re
from collections import Counter
from collections.abc import Iterator

from turnsheet.errors import Malformed, listed
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army.army import Army, BcsMove, meant_by
from turnsheet.games.bcs.army.new_orders import add_orders
from turnsheet.games.bcs.army.order_of_arrival import Order
from turnsheet.games.bcs.players import Player
from turnsheet.games.bcs.printed.arrival_rows import Layout, Printed
from turnsheet.games.bcs.printed.unit_lists import Item, Reader
from turnsheet.tables import limits, names
from turnsheet.tables.dates import short
from turnsheet.tables.grid import left_out
from turnsheet.tables.values import fold, quoted

_ARTY = re.compile(r"(?:add )?\+?([0-9]{1,2}) (?:arty|artillery) points?\.?")
_REST = re.compile(r"(?i)reduce (.+?)(?:'s)? fatigue(?: levels?)? by ([1-5])(?: \(to no better than ([\w-]+)\))?\.?")
_GROUP = re.compile(r"(?i)\**group (\w+):")
_LEAVES = re.compile(r"(remove|withdraw)\w*")
_MOST_SHOWN = 12


def read_arrivals(move: BcsMove, layout: Layout, player: Player) -> str:
    """Add its rows to the chart. Gives what was read, and what the player should look at."""
    reading = _Reading(Army(move), layout, player)
    orders = _with_returns([order for row in layout.rows for order in reading.orders_of(row)], reading)
    if all(order.action == w.REMIND for order in orders):
        raise Malformed(
            "No row of this has a date and units, such as 4 Jan and 6 Pz Div (I/4, II/4 Inf Bn).",
            layout.rows[0].units.where if layout.rows else "",
        )
    new = add_orders(move, orders)
    found = (f"{number} {action}" for action, number in Counter(order.action for order in orders).items())
    whose = listed((move.charts.players[each - 1] for each in dict.fromkeys(order.player for order in orders)), "and")
    had = f" The chart had {len(orders) - new} of them." if new < len(orders) else ""
    lines = [
        f"Read the {whose} Order of Arrival, with {layout.columns}.{left_out(layout.unused)}",
        f"Its rows are {listed(found, 'and')}.{had}",
    ]
    for cause, cells in reading.doubts.items():
        more = [f"{len(cells) - _MOST_SHOWN} more"] if len(cells) > _MOST_SHOWN else []
        lines.append(f"{cause}: {listed([*cells[:_MOST_SHOWN], *more], 'and')}.")
    return "\n".join(lines)


class _Reading:
    def __init__(self, army: Army, layout: Layout, player: Player) -> None:
        self.army, self._player = army, player
        types = [each.name for each in army.charts.unit_types.values()]
        self._reader = Reader((row.units.words for row in layout.rows), types)
        listed_in = (item for row in layout.rows for item in self._reader.read(row.units.words).items)
        self._formations = {*army.formations, *(item.formation for item in listed_in if not item.assigned)} - {""}
        self.doubts: dict[str, list[str]] = {}  # the cells, by what is to be said of them
        self.cells: dict[Order, Printed] = {}

    def doubt(self, cause: str, row: Printed, words: str = "") -> None:
        cell = row.units.where.rpartition("!")[2]
        if (said := f"{words} ({cell})" if words else cell) not in self.doubts.setdefault(cause, []):
            self.doubts[cause].append(said)

    def orders_of(self, row: Printed) -> list[Order]:
        base = Order(row.day, w.REMIND, "", player=row.player or self._player)
        if _GROUP.match(row.units.words):
            orders = list(self._groups(row, base))
        elif row.day:
            orders = list(self._dated(row, base)) or [self._reminder(row, base, "Not understood, and so reminders")]
        else:
            cause = f"{quoted(row.when.value)} is no date of this game, so these are reminders on {short(row.near)}"
            orders = [self._reminder(row, base, cause)]
        self.cells |= dict.fromkeys(orders, row)
        return orders

    def _reminder(self, row: Printed, base: Order, cause: str, words: str = "") -> Order:
        self.doubt(cause, row)
        entry = "" if fold(row.entry).startswith("see ") or words else row.entry
        note = f"{entry}{': ' if entry else ''}{words or row.units.words}"
        return base._replace(day=row.near, note=note[: limits.TEXT_LENGTH])

    def _groups(self, row: Printed, base: Order) -> Iterator[Order]:
        """Units that roll to enter. Their rolls are in words, which the player puts into the Entry Rolls chart."""
        _, *parts = _GROUP.split(row.units.words)
        for name, words in zip(parts[::2], parts[1::2], strict=True):
            group, found = names.exact(name, self.army.charts.groups), self._reader.read(words)
            if group and found.items and not found.rest:
                yield from (
                    self._order(item, row, base._replace(day=None, action=w.ARRIVE, group=group))
                    for item in found.items
                )
            else:
                cause = "These groups are reminders, until you add them to the Entry Rolls chart and read this again"
                yield self._reminder(
                    row._replace(near=self.army.calendar.start), base, cause, f"Group {name}:{words}".replace("*", "")
                )

    def _dated(self, row: Printed, base: Order) -> Iterator[Order]:
        words, leaves = row.units.words, _LEAVES.fullmatch(fold(row.entry))
        if arty := _ARTY.fullmatch(fold(words)):
            yield from [] if leaves else [base._replace(action=w.ADD_ARTY, amount=int(arty[1]))]
        elif rest := _REST.fullmatch(words):
            level = names.exact(rest[3] or "", w.FATIGUES)
            for name in re.split(",? and |, ", rest[1]):
                yield base._replace(action=w.REST, formation=self._formation(name), amount=int(rest[2]), level=level)
        elif not fold(row.entry).startswith("see "):
            found = self._reader.read(words)
            entry = "" if leaves or fold(row.entry) == "add" else row.entry
            base = base._replace(action=w.REMOVE if leaves else w.ARRIVE, entry=entry)
            items = [item for item in found.items if item.name or leaves]
            first_words = (" ".join(name.split()[:2]) for name in self._formations)
            if items and entry.endswith(" HQ") and not any(f" {each} " in f" {entry}" for each in first_words):
                self.doubt("The entry area names no formation that the game has", row, entry)
            yield from (self._order(item, row, base) for item in items)
            if items and found.rest:
                cause = "The words after these lists are reminders"
                yield self._reminder(
                    row, Order(row.day, w.REMIND, "", player=base.player), cause, f"{items[0].formation}: {found.rest}"
                )

    def _order(self, item: Item, row: Printed, base: Order) -> Order:
        formation, *others = item.formation.split(" or ")
        if others:
            self.doubt("Of two formations, the first is taken", row, item.formation)
        known = names.exact(item.name, self.army.names)
        formation = (
            self._formation(formation) if item.assigned else names.exact(formation, self._formations) or formation
        )
        return base._replace(unit=known or item.name, formation=formation, steps=item.steps, level=item.level)

    def _formation(self, words: str) -> str:
        meant = meant_by(words, self._formations)
        return meant[0] if len(meant) == 1 else words


def _with_returns(orders: list[Order], reading: _Reading) -> list[Order]:
    """A unit that is removed and then arrives was only withdrawn. Any other that arrives twice is doubtful."""
    found: list[Order] = []
    latest: dict[str, int] = {}  # the place of each unit's last row
    for order in orders:
        row, before = reading.cells[order], found[latest[order.unit]] if order.unit in latest else None
        if order.action == w.ARRIVE and before and before.action == w.REMOVE and before.player == order.player:
            found[latest[order.unit]], order = before._replace(action=w.WITHDRAW), order._replace(action=w.RETURN)
        elif order.action == w.ARRIVE and (before := before or _in_the_chart(reading.army, order)):
            if (before.formation, before.player) == (order.formation, order.player):
                reading.doubt("Listed twice, and taken once", row, order.unit)
                continue
            order = order._replace(unit=f"{order.unit} ({order.formation or reading.army.player(order.player)})")
            reading.doubt("The same name in two formations is two units", row, order.unit)
        elif order.unit and (longer := f"{order.unit} ({order.formation})") in latest:
            order = order._replace(unit=longer)
        if order.unit:
            latest[order.unit] = len(found)
        found.append(order)
    return found


def _in_the_chart(army: Army, order: Order) -> Order | None:
    """A namesake that the game has already. The same row once more is none."""
    if order.unit not in army.names:
        return None
    unit, listed_as = army.unit(order.unit), army.charts.arrivals.get(order.unit)
    is_another = unit.owner != order.player or (
        order.formation and unit.formation not in ("", order.formation) and not listed_as
    )
    if is_another:
        return order._replace(formation=unit.formation, player=unit.owner)
    return listed_as if listed_as and (listed_as.day, listed_as.group) != (order.day, order.group) else None
