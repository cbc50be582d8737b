"""Turns the rows of a printed Order of Arrival into those of the chart. What it cannot follow becomes a reminder."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army.army import Army, is_whole_name, meant_by
from turnsheet.games.bcs.army.order_of_arrival import Order
from turnsheet.games.bcs.army.unit_lists import OF_THE_FORMATION, Item, Reader, has_a_size
from turnsheet.games.bcs.importing import captions, leftovers
from turnsheet.games.bcs.importing.arrival_rows import GROUP, Printed
from turnsheet.games.bcs.importing.sides import sole_player_in
from turnsheet.games.bcs.players import FIRST, Player
from turnsheet.importing.account import Account
from turnsheet.tables import limits, names
from turnsheet.tables.dates import short
from turnsheet.tables.grid import Spot, some
from turnsheet.tables.values import DASHES, bare, fold, quoted, text

_ARTY = re.compile(r"(?:add )?\+?([0-9]{1,2}) (?:arty|artillery) points?\.?")
_REST = re.compile(r"(?i)reduce (.+?)(?:'s)? fatigue(?: levels?)? by ([1-5])(?: \(to no better than ([\w-]+)\))?\.?")
_MOST_SHOWN = 12


class Placed(NamedTuple):
    order: Order
    row: Printed  # that it comes from
    is_owned: bool  # something says whose it is


class Orders:
    def __init__(self, army: Army, account: Account) -> None:
        self._army, self._account = army, account
        self._formations = set(army.formations)
        self._latest: dict[str, int] = {}  # the place of each unit's last order
        self._remarks: dict[str, list[str]] = {}  # the cells, by what is to be said of them
        self.undated: set[Spot] = set()  # the dates that cannot be read, of rows that are no reminders
        self.found: list[Placed] = []

    def read(self, rows: Sequence[Printed], owner: Player | None) -> list[Placed]:
        """Read the rows of one sheet. Those that name no player are its `owner`'s."""
        self._owner, before = owner, len(self.found)
        types = [each.name for each in self._army.charts.unit_types.values()]
        self._reader = Reader((row.units.words for row in rows), types)
        items = (item for row in rows for item in self._reader.read(row.units.words).items)
        self._formations |= {self._army.formation_now_called(item.formation) for item in items if not item.assigned} - {
            ""
        }
        for row in rows:
            self._read(row)
        return self.found[before:]

    def remarks(self) -> list[str]:
        return [f"{cause}: {some(cells, _MOST_SHOWN + 1)}." for cause, cells in self._remarks.items()]

    def _read(self, row: Printed) -> None:
        if GROUP.match(row.units.words):
            orders = list(self._groups(row))
        elif row.day:
            orders = list(self._dated(row)) or [self._reminder(row, "Not understood, and so reminders")]
        elif (
            self._account.answers.by_button
            and row.when.words
            and (orders := list(self._dated(row._replace(day=row.near))))
        ):
            if row.when not in self.undated:  # on the sheet, the player can type the date that was meant
                self._account.ask([row.when], f"{quoted(row.when.value)} is no date of this game.")
            self.undated.add(row.when)
        else:
            cause = f"{quoted(row.when.value)} is no date of this game, so these are reminders on {short(row.near)}"
            orders = [self._reminder(row, cause)]
        for order in orders:
            self._add(order, row)

    def _point_out(self, cause: str, row: Printed, words: str = "") -> None:
        said = f"{words} ({row.units.cell})" if words else row.units.cell
        if said not in self._remarks.setdefault(cause, []):
            self._remarks[cause].append(said)

    def _order(self, row: Printed, action: str) -> Order:
        return Order(row.day, action, "", player=self._whose(row) or FIRST)

    def _whose(self, row: Printed) -> Player | None:
        return sole_player_in(row.player.value, self._army.charts) or self._owner

    def _reminder(self, row: Printed, cause: str, words: str = "") -> Order:
        """Of the whole row, unless it is of some `words`."""
        self._point_out(cause, row)
        label = "Remove" if row.leaves else "" if _points_to_its_words(row) else row.entry.words
        words = words or (f"{label}: {row.units.words}" if label else row.units.words)
        note = row.units._replace(value=words[: limits.TEXT_LENGTH]).get(text)
        self._account.guessed.append(Spot(w.REMIND, row.units.where))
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
        entry = (
            "" if row.leaves or captions.WAY in captions.caption_of(row.entry, self._army.charts) else row.entry.words
        )
        if entry.endswith(" HQ") and not self._names_a_formation(entry):
            self._point_out("The entry area names no formation that the game has", row, entry)
        base = self._order(row, w.REMOVE if row.leaves else w.ARRIVE)._replace(entry=entry)
        self._check_the_brackets(found.items, row)
        yield from (self._for_unit(item, row, base) for item in found.items)
        if not row.leaves and captions.says_leave(Spot(found.rest, "")):
            cause = f"These units are read as arriving, but {quoted(found.rest)} may mean that they leave."
            self._account.ask([row.units], cause, keep=True)
        if found.rest:
            words = f"{found.items[0].formation}: {found.rest}"
            yield self._reminder(row, "The words after these lists are reminders", words)

    def _check_the_brackets(self, items: Sequence[Item], row: Printed) -> None:
        """Ask about brackets that may describe a unit, as in 9 Tank Bn (Tiger), where they are read as its units."""
        lists = Counter(item.formation for item in items)
        for item in items:
            is_a_word = item.name and not has_a_size(item.name) and not item.name.endswith(OF_THE_FORMATION)
            is_alone = lists[item.formation] == 1 and has_a_size(item.formation) and not item.assigned
            if is_a_word and is_alone and (self._reader.names_have_sizes or not is_whole_name(item.formation)):
                cause = f"{quoted(item.name)} is read as a unit of the formation {item.formation}, but may describe it."
                self._account.ask([row.units], cause, read_as=row.units.words.replace(f" ({item.name})", ""), keep=True)

    def _names_a_formation(self, entry: str) -> bool:
        """By its first two words, as in At 6 Inf HQ."""
        return any(f" {' '.join(name.split()[:2])} " in f" {entry}" for name in self._formations)

    def _for_unit(self, item: Item, row: Printed, base: Order) -> Order:
        army = self._army
        if (
            row.leaves
            and not item.formation
            and (whole := names.exact(army.formation_now_called(item.name), self._formations))
        ):
            return base._replace(formation=whole)
        leftovers.ask_if_run_together(row.units, item.name, self._account)
        if item.name.startswith((*DASHES, "+")):
            self._account.ask([row.units], f"{quoted(item.name)} begins with a sign, and is read as a name.", keep=True)
        own = "" if w.means_no_formation(row.formation.value) or not bare(row.formation.value) else row.formation.words
        formation, *others = (item.formation or own).split(" or ")
        formation = army.formation_now_called(formation)
        if others:
            self._point_out("Of two formations, the first is taken", row, item.formation)
        formation = self._begun(formation) if item.assigned else names.exact(formation, self._formations) or formation
        unit = self._now_called(item.name, formation)
        return base._replace(unit=unit, formation=formation, steps=item.steps, level=item.level)

    def _now_called(self, name: str, formation: str) -> str:
        """Return a unit's name as the game has it, also if the player has renamed it since an earlier import."""
        army = self._army
        for home in (formation, *army.former_names_of(formation)):
            longer = f"{name} ({home})"
            if told_apart := names.exact(longer, army.names) or army.former_names.get(fold(longer)):
                return told_apart
        renamed = army.former_names.get(fold(name))
        if renamed and formation in ("", army.unit(renamed).formation, *army.former_formations(renamed)):
            return renamed
        return names.exact(name, army.names) or name

    def _begun(self, first_words: str) -> str:
        meant = meant_by(first_words, self._formations)
        return meant[0] if len(meant) == 1 else first_words

    def _add(self, order: Order, row: Printed) -> None:
        """A unit that is removed and then arrives was only withdrawn. Any other that arrives twice is doubtful."""
        told_apart = f"{order.unit} ({order.formation or self._army.player(order.player)})"
        if told_apart in self._latest:
            order = order._replace(unit=told_apart)
        before = self.found[self._latest[order.unit]].order if order.unit in self._latest else None
        if order.action == w.ARRIVE:
            if before and before.action == w.REMOVE and before.player == order.player:
                place = self._latest[order.unit]
                self.found[place] = self.found[place]._replace(order=before._replace(action=w.WITHDRAW))
                order = order._replace(action=w.RETURN)
            elif namesake := before or self._in_the_game(order):
                if (namesake.formation, namesake.player) == (order.formation, order.player):
                    if before and before.day != order.day:
                        cause = f"{order.unit} arrives here for the second time, and is taken only the first."
                        self._account.ask([row.units], cause, keep=True)
                    self._point_out("Listed twice, and taken once", row, order.unit)
                    return
                order = order._replace(unit=told_apart)
                self._point_out("The same name in two formations is two units", row, order.unit)
        if order.unit:
            self._latest[order.unit] = len(self.found)
        self.found.append(Placed(order, row, self._whose(row) is not None))

    def _in_the_game(self, order: Order) -> Order | None:
        """A namesake that the game has already. A roster's row for the same unit is none, nor is this very order."""
        if order.unit not in self._army.names:
            return None
        unit, charted = self._army.unit(order.unit), self._army.charts.arrivals.get(order.unit)
        is_elsewhere = not charted and order.formation and unit.formation not in ("", order.formation)
        is_elsewhere = is_elsewhere and order.formation not in self._army.former_formations(unit.name)
        if unit.owner != order.player or is_elsewhere:
            return order._replace(formation=unit.formation, player=unit.owner)
        day = order.day and self._army.calendar.turn_day(order.day)
        return charted if charted and (charted.day, charted.group) != (day, order.group) else None


def _points_to_its_words(row: Printed) -> bool:
    """As an entry area such as See right does."""
    return fold(row.entry.value).startswith("see ")
