"""Puts the units of a plain roster into the game."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

from turnsheet.engine.typed_cells import first_few
from turnsheet.errors import Faults, Malformed, counted, listed
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.activation.hq_numbers import set_numbers
from turnsheet.games.bcs.army.army import Army, BcsMove
from turnsheet.games.bcs.army.new_orders import add_orders
from turnsheet.games.bcs.army.order_of_arrival import Order
from turnsheet.games.bcs.army.roster import add, check_limit, enlist
from turnsheet.games.bcs.charts.charts import Charts
from turnsheet.games.bcs.event_kinds import EventKind
from turnsheet.games.bcs.fights.values import arguments_for, rate
from turnsheet.games.bcs.importing.captions import TIME, caption_of
from turnsheet.games.bcs.importing.roster_names import told_apart
from turnsheet.games.bcs.importing.roster_units import ListedUnit, listed_units
from turnsheet.games.bcs.importing.terms import owner_of
from turnsheet.games.bcs.importing.turn_list import turn_day
from turnsheet.games.bcs.players import FIRST, Player
from turnsheet.importing.draft import Draft
from turnsheet.tables.dates import short
from turnsheet.tables.grid import Spot
from turnsheet.tables.values import Cell, bare, fold

_MOST_LISTED = 10


def put_roster(move: BcsMove, draft: Draft) -> None:
    army, faults, notes = Army(move), Faults(), list[str]()
    entries = listed_units(draft.table.rows(), owner_of(draft, move.charts), move.charts, faults)
    entries = told_apart(army, entries, faults, notes)
    known = {fold(name) for name in army.names}
    check_limit(len(known | {fold(entry.name) for entry in entries}))
    move.log(EventKind.IMPORT, f"{draft.told or f'Read {draft.source}.'} {_units_read(army, entries, known)}")
    _add_all(move, entries, known, faults)
    _add_arrivals(move, entries, faults, notes)
    faults.refuse()
    if not entries:
        raise Malformed(f"{draft.source} lists no units.")
    if len(entries) > _MOST_LISTED:
        move.events[1:] = [event._replace(minor=True) for event in move.events[1:]]
    move.notes = [*draft.notes, *notes, *first_few(move.notes)]


def _add_all(move: BcsMove, entries: Sequence[ListedUnit], known: set[str], faults: Faults) -> None:
    """Add the entries. New ones bypass `add`, whose search is too slow for every row of a long roster."""

    @cache
    def spelled(formation: str, owner: Player | None) -> str:
        return Army(move).spell_formation(formation, move.notes, owner)

    for entry in entries:
        with faults.gathered(entry.where):
            args = entry.as_args(move.charts)
            if fold(entry.name) in known:
                add(move, **args)
            else:
                args["formation"] = entry.formation and spelled(entry.formation, entry.owner)
                enlist(move, **args)
                known.add(fold(entry.name))
            if entry.values:
                rate(move, entry.name, **entry.values)
            if entry.move_values:
                rate(move, **arguments_for(entry.name, w.MOVE, entry.move_values))
            if entry.hq_numbers and entry.formation:
                set_numbers(move, Army(move).find(entry.name).formation, **entry.hq_numbers)


def _add_arrivals(move: BcsMove, entries: Sequence[ListedUnit], faults: Faults, notes: list[str]) -> None:
    """Add a row to the Order of Arrival for each unit that has a turn of arrival, and no row yet."""
    army, orders, charted = Army(move), [], []
    for entry in entries:
        if _is_the_start(entry.row[w.ARRIVES], move.charts) or entry.name not in army.names:
            continue
        with faults.gathered():
            unit, day = army.unit(entry.name), entry.row.get(w.ARRIVES, lambda cell: turn_day(cell, army.calendar))
            if not (old := move.charts.arrivals.get(unit.name)):
                area = entry.row.words(w.ENTRY_AREA)
                orders.append(Order(day, w.ARRIVE, unit.name, unit.formation, area, player=unit.owner))
            elif old.day != army.calendar.turn_day(day):
                charted.append(f"{unit.name} ({short(old.day) if old.day else old.group})")
    if orders:
        notes.append(f"The Order of Arrival has got {counted(add_orders(move, orders), 'row')}.")
    if charted:
        notes.append(f"These keep the turn that they have in the Order of Arrival: {listed(charted, 'and')}.")


def _is_the_start(value: Cell, charts: Charts) -> bool:
    time = caption_of(Spot(value, ""), charts).get(TIME)
    return bare(value) in ("", "0", "s") or bool(time and not time.words)


def _units_read(army: Army, entries: Sequence[ListedUnit], known: set[str]) -> str:
    owners = Counter(entry.owner or FIRST for entry in entries)
    units = (counted(owners[player], f"{army.player(player)} unit") for player in sorted(owners))
    had = sum(fold(entry.name) in known for entry in entries)
    return f"Found {listed(units, 'and')}{f', of which the game had {had}' if had else ''}."
