"""Turns the rows of a printed Order of Arrival into those of the chart. What it cannot follow becomes a reminder."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from turnsheet.errors import Malformed, listed
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army.army import Army, BcsMove, meant_by
from turnsheet.games.bcs.army.new_orders import add_orders
from turnsheet.games.bcs.army.order_of_arrival import Order
from turnsheet.games.bcs.players import Player
from turnsheet.games.bcs.printed.arrival_rows import GROUP, Layout, Printed
from turnsheet.games.bcs.printed.unit_lists import Item, Reader
from turnsheet.tables import limits, names
from turnsheet.tables.dates import short
from turnsheet.tables.grid import left_out
from turnsheet.tables.values import fold, quoted, text

_ARTY = re.compile(r"(?:add )?\+?([0-9]{1,2}) (?:arty|artillery) points?\.?")
_REST = re.compile(r"(?i)reduce (.+?)(?:'s)? fatigue(?: levels?)? by ([1-5])(?: \(to no better than ([\w-]+)\))?\.?")
_MOST_SHOWN = 12


def read_arrivals(move: BcsMove, sheets: Sequence[tuple[Layout, Player]]) -> None:
    """Add the rows of each to the chart. A row that names no player is for that of its sheet."""
    earlier: dict[str, Order] = {}  # by unit
    for layout, player in sheets:
        reading = _Reading(Army(move), layout, player, earlier)
        for row in layout.rows:
            reading.read(row)
        move.told.append(_put(move, layout, reading))
        earlier |= {order.unit: order for order in reading.orders if order.action == w.ARRIVE}


def _put(move: BcsMove, layout: Layout, reading: "_Reading") -> str:
    """Gives what was read, and what the player should look at."""
    orders = reading.orders
    if all(order.action == w.REMIND for order in orders):
        raise Malformed(
            "No row of this has a date and units, such as 4 Jan and 6 Inf Div (I/4, II/4 Inf Bn).",
            layout.rows[0].units.where if layout.rows else "",
        )
    had = len(orders) - add_orders(move, orders)
    actions = (f"{number} {action}" for action, number in Counter(order.action for order in orders).items())
    players = dict.fromkeys(move.charts.players[order.player - 1] for order in orders)
    lines = [
        f"Read the {listed(players, 'and')} Order of Arrival, with {layout.columns}.{left_out(layout.unused)}",
        f"Its rows are {listed(actions, 'and')}." + (f" The chart had {had} of them." if had else ""),
    ]
    for cause, cells in reading.doubts.items():
        more = [f"{len(cells) - _MOST_SHOWN} more"] if len(cells) > _MOST_SHOWN else []
        lines.append(f"{cause}: {listed([*cells[:_MOST_SHOWN], *more], 'and')}.")
    return "\n".join(lines)


class _Reading:
    def __init__(self, army: Army, layout: Layout, player: Player, of_other_sheets: Mapping[str, Order]) -> None:
        self._army, self._player, self._of_other_sheets = army, player, of_other_sheets
        types = [each.name for each in army.charts.unit_types.values()]
        self._reader = Reader((row.units.words for row in layout.rows), types)
        items = (item for row in layout.rows for item in self._reader.read(row.units.words).items)
        self._formations = {*army.formations, *(item.formation for item in items if not item.assigned)} - {""}
        self._latest: dict[str, int] = {}  # the place of each unit's last order
        self.orders: list[Order] = []
        self.doubts: dict[str, list[str]] = {}  # the cells, by what is to be said of them

    def read(self, row: Printed) -> None:
        if GROUP.match(row.units.words):
            orders = list(self._groups(row))
        elif row.day:
            orders = list(self._dated(row)) or [self._reminder(row, "Not understood, and so reminders")]
        else:
            cause = f"{quoted(row.when.value)} is no date of this game, so these are reminders on {short(row.near)}"
            orders = [self._reminder(row, cause)]
        for order in orders:
            self._add(order, row)

    def _doubt(self, cause: str, row: Printed, words: str = "") -> None:
        said = f"{words} ({row.units.cell})" if words else row.units.cell
        if said not in self.doubts.setdefault(cause, []):
            self.doubts[cause].append(said)

    def _order(self, row: Printed, action: str) -> Order:
        return Order(row.day, action, "", player=row.player or self._player)

    def _reminder(self, row: Printed, cause: str, words: str = "") -> Order:
        """Of the whole row, unless it is of some `words`."""
        self._doubt(cause, row)
        label = "Remove" if row.leaves else "" if _points_to_its_words(row) else row.entry
        words = words or (f"{label}: {row.units.words}" if label else row.units.words)
        note = row.units._replace(value=words[: limits.TEXT_LENGTH]).get(text)
        return self._order(row, w.REMIND)._replace(day=row.near, note=note)

    def _groups(self, row: Printed) -> Iterator[Order]:
        """Units that roll to enter. Their rolls are in words, which the player puts into the Entry Rolls chart."""
        _, *parts = GROUP.split(row.units.words)
        for name, words in zip(parts[::2], parts[1::2], strict=True):
            group, found = names.exact(name, self._army.charts.groups), self._reader.read(words)
            if group and found.items and not found.rest:
                base = self._order(row, w.ARRIVE)._replace(day=None, group=group)
                yield from (self._for_unit(item, row, base) for item in found.items)
            else:
                cause = "These groups are reminders, until you add them to the Entry Rolls chart and read this again"
                on_turn_1 = row._replace(near=self._army.calendar.start)
                yield self._reminder(on_turn_1, cause, f"Group {name}:{words}".replace("*", ""))

    def _dated(self, row: Printed) -> Iterator[Order]:
        """Nothing if the row is not understood."""
        if arty := _ARTY.fullmatch(fold(row.units.words)):
            if not row.leaves:
                yield self._order(row, w.ADD_ARTY)._replace(amount=int(arty[1]))
        elif rest := _REST.fullmatch(row.units.words):
            base = self._order(row, w.REST)._replace(amount=int(rest[2]), level=names.exact(rest[3] or "", w.FATIGUES))
            yield from (base._replace(formation=self._begun(name)) for name in re.split(",? and |, ", rest[1]))
        elif not _points_to_its_words(row):
            yield from self._listed(row)

    def _listed(self, row: Printed) -> Iterator[Order]:
        found = self._reader.read(row.units.words)
        if not found.items or (not row.leaves and not all(item.name for item in found.items)):
            return  # a whole formation can leave, but one that arrives must list its units
        entry = "" if row.leaves or fold(row.entry) == "add" else row.entry
        if entry.endswith(" HQ") and not self._names_a_formation(entry):
            self._doubt("The entry area names no formation that the game has", row, entry)
        base = self._order(row, w.REMOVE if row.leaves else w.ARRIVE)._replace(entry=entry)
        yield from (self._for_unit(item, row, base) for item in found.items)
        if found.rest:
            words = f"{found.items[0].formation}: {found.rest}"
            yield self._reminder(row, "The words after these lists are reminders", words)

    def _names_a_formation(self, entry: str) -> bool:
        """By its first two words, as in At 6 Inf HQ."""
        return any(f" {' '.join(name.split()[:2])} " in f" {entry}" for name in self._formations)

    def _for_unit(self, item: Item, row: Printed, base: Order) -> Order:
        if row.leaves and not item.formation and (whole := names.exact(item.name, self._formations)):
            return base._replace(formation=whole)
        formation, *others = item.formation.split(" or ")
        if others:
            self._doubt("Of two formations, the first is taken", row, item.formation)
        formation = self._begun(formation) if item.assigned else names.exact(formation, self._formations) or formation
        unit = names.exact(item.name, self._army.names) or item.name
        return base._replace(unit=unit, formation=formation, steps=item.steps, level=item.level)

    def _begun(self, first_words: str) -> str:
        meant = meant_by(first_words, self._formations)
        return meant[0] if len(meant) == 1 else first_words

    def _add(self, order: Order, row: Printed) -> None:
        """A unit that is removed and then arrives was only withdrawn. Any other that arrives twice is doubtful."""
        told_apart = f"{order.unit} ({order.formation or self._army.player(order.player)})"
        if told_apart in self._latest:
            order = order._replace(unit=told_apart)
        before = self.orders[self._latest[order.unit]] if order.unit in self._latest else None
        if order.action == w.ARRIVE:
            if before and before.action == w.REMOVE and before.player == order.player:
                self.orders[self._latest[order.unit]] = before._replace(action=w.WITHDRAW)
                order = order._replace(action=w.RETURN)
            elif namesake := before or self._of_other_sheets.get(order.unit) or self._in_the_game(order):
                if (namesake.formation, namesake.player) == (order.formation, order.player):
                    self._doubt("Listed twice, and taken once", row, order.unit)
                    return
                order = order._replace(unit=told_apart)
                self._doubt("The same name in two formations is two units", row, order.unit)
        if order.unit:
            self._latest[order.unit] = len(self.orders)
        self.orders.append(order)

    def _in_the_game(self, order: Order) -> Order | None:
        """A namesake that the game has already. A roster's row for the same unit is none, nor is this very order."""
        if order.unit not in self._army.names:
            return None
        unit, charted = self._army.unit(order.unit), self._army.charts.arrivals.get(order.unit)
        is_elsewhere = not charted and order.formation and unit.formation not in ("", order.formation)
        if unit.owner != order.player or is_elsewhere:
            return order._replace(formation=unit.formation, player=unit.owner)
        day = order.day and self._army.calendar.turn_day(order.day)
        return charted if charted and (charted.day, charted.group) != (day, order.group) else None


def _points_to_its_words(row: Printed) -> bool:
    """As an entry area such as See right does."""
    return fold(row.entry).startswith("see ")
