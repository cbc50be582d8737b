"""Imports a roster: which of its sheets and columns are read, whose units they are, and what the player is told."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from turnsheet.engine.arguments import operand
from turnsheet.engine.commands import Action
from turnsheet.engine.typed_cells import first_few
from turnsheet.errors import Faults, Malformed, Question, counted, listed
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.activation.hq_numbers import set_numbers
from turnsheet.games.bcs.arguments import ANY_FILE, PLAYER, SHEET, STEPS_COLUMN
from turnsheet.games.bcs.army.army import Army, BcsMove
from turnsheet.games.bcs.army.new_orders import add_orders
from turnsheet.games.bcs.army.order_of_arrival import Order
from turnsheet.games.bcs.army.roster import add, check_limit, enlist
from turnsheet.games.bcs.army.roster_columns import in_words, our_headings, sought, with_its_steps
from turnsheet.games.bcs.army.roster_names import told_apart
from turnsheet.games.bcs.army.roster_rows import ListedUnit, read_entries
from turnsheet.games.bcs.army.sides import banner_of, sole_player_in
from turnsheet.games.bcs.charts.charts import Charts
from turnsheet.games.bcs.event_kinds import EventKind
from turnsheet.games.bcs.fights.values import arguments_for, rate
from turnsheet.games.bcs.players import FIRST, Player, called
from turnsheet.games.bcs.printed.arrival_columns import has_lists
from turnsheet.games.bcs.printed.turn_list import turn_day
from turnsheet.tables.dates import short
from turnsheet.tables.outside import Found, OutsideFile
from turnsheet.tables.shared import LOG
from turnsheet.tables.table import Row, Table
from turnsheet.tables.values import bare, fold

_MOST_LISTED = 10
_FROM_THE_START = ("", "0", "start", "atstart", "setup", "onmap", "initial", "s")  # under Arrives


class _Sheet(NamedTuple):
    found: Found
    table: Table  # under Turnsheet's own headings
    owner: Player | None


def import_roster(
    move: BcsMove, roster: OutsideFile, sheet: str | None = None, player: str | None = None, steps: str | None = None
) -> None:
    army, faults, notes = Army(move), Faults(), list[str]()
    sheets = _chosen(move, roster, sheet, called(move.charts.players, player) if player else None)
    sheets = [each._replace(table=with_its_steps(each.found.table, each.table, steps)) for each in sheets]
    entries = [
        entry
        for each in sheets
        for entry in read_entries(army, _rows(each.table, move.charts), each.owner, faults, notes)
    ]
    entries = told_apart(army, entries, faults, notes)
    known = {fold(name) for name in army.names}
    check_limit(len(known | {fold(entry.name) for entry in entries}))
    columns = (in_words(each.found.table, each.table) for each in sheets)
    move.log(EventKind.IMPORT, " ".join([*columns, _units_read(army, entries, known)]))
    _add_all(move, entries, known, faults)
    _add_arrivals(move, entries, faults, notes)
    faults.refuse()
    if not entries:
        raise Malformed(f"{sheets[0].table.title} lists no units.", sheets[0].table.where(0))
    if len(entries) > _MOST_LISTED:
        move.events[1:] = [event._replace(minor=True) for event in move.events[1:]]
    move.notes = [*roster.notes_on([each.found for each in sheets]), *notes, *first_few(move.notes)]


IMPORT_ROSTER = Action(
    "import",
    "add the units of a roster",
    import_roster,
    args=(operand("roster", ANY_FILE, file=True), SHEET, PLAYER, STEPS_COLUMN),
)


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
        if bare(entry.row[w.ARRIVES]) in _FROM_THE_START or entry.name not in army.names:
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


def _rows(table: Table, charts: Charts) -> list[Row]:
    """Return the rows with a cell that is read, and those that name a player in any column."""
    read = {row.index for row in table.rows([each for each in w.ROSTER_COLUMNS if each in table.header])}
    return [row for row in table.rows() if row.index in read or any(banner_of(cell, charts) for cell in row.cells)]


def _chosen(move: BcsMove, roster: OutsideFile, sheet: str | None, owner: Player | None) -> list[_Sheet]:
    """Return the sheets that are named for a player, or for the one that is asked for. If none is, the one in front."""
    charts = move.charts
    sheets = [
        _Sheet(found, our_headings(found.table, charts), _owner(found, charts))
        for found in roster.tables(sought(charts), sheet)
    ]
    first = sheets[0]
    if set(map(fold, LOG.headings)) <= set(map(fold, first.found.table.header)):
        raise Malformed(f"{roster.name} is an exported log, and no roster. 'turnsheet restore' makes a game of it.")
    if has_lists(first.found.sheet.grid()):
        raise Malformed(f"{roster.name} is an Order of Arrival, and no roster. 'turnsheet arrivals' reads it.")
    if named := [each for each in sheets if each.owner and owner in (None, each.owner)]:
        return named
    if len(sheets) > 1:
        choices = listed(each.table.title for each in sheets)
        move.questions.append(Question(f"Which sheet has the units: {choices}?", "sheet", first.table.title))
        move.notes.append("To read another sheet, name it with --sheet.")
    named_within = "Player" in first.table.header or any(banner_of(c, charts) for r in first.table.body for c in r)
    if not owner and not named_within and (len(Army(move).players) > 1 or not charts.title.year):
        whose = f"Whose units are these, {listed(charts.players)}?"
        move.questions.append(Question(whose, "player", charts.players[0]))
    return [first._replace(owner=owner)]


def _owner(found: Found, charts: Charts) -> Player | None:
    """Return the player that a banner above the headings names, or else the sheet's name."""
    banners = (banner_of(cell, charts) for cell in found.sheet.titles_over(found.table))
    return next(filter(None, banners), None) or sole_player_in(found.sheet.name, charts)


def _units_read(army: Army, entries: Sequence[ListedUnit], known: set[str]) -> str:
    owners = Counter(entry.owner or FIRST for entry in entries)
    units = (counted(owners[player], f"{army.player(player)} unit") for player in sorted(owners))
    had = sum(fold(entry.name) in known for entry in entries)
    return f"Found {listed(units, 'and')}{f', of which the game had {had}' if had else ''}."
