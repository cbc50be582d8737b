"""Imports a roster: which of its sheets and columns are read, whose units they are, and what the player is told."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from turnsheet.engine.typed_cells import first_few
from turnsheet.errors import Faults, Malformed, Question, counted, listed
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.activation.order_of_play import set_figures
from turnsheet.games.bcs.army.army import Army, BcsMove
from turnsheet.games.bcs.army.new_orders import add_orders
from turnsheet.games.bcs.army.order_of_arrival import Order
from turnsheet.games.bcs.army.roster import add, check_limit, enlist
from turnsheet.games.bcs.army.roster_names import told_apart
from turnsheet.games.bcs.army.roster_rows import EXPORTED, Entry, read_entries
from turnsheet.games.bcs.army.sides import banner_of, players_in
from turnsheet.games.bcs.charts.charts import Charts
from turnsheet.games.bcs.event_kinds import EventKind
from turnsheet.games.bcs.fights.values import rate
from turnsheet.games.bcs.players import FIRST, Player, called
from turnsheet.games.bcs.printed.arrival_rows import has_lists
from turnsheet.games.bcs.printed.turn_list import turn_day
from turnsheet.tables import names
from turnsheet.tables.grid import without_dittos
from turnsheet.tables.outside import Found, OutsideFile, Sought
from turnsheet.tables.shared import LOG
from turnsheet.tables.table import Row, Table
from turnsheet.tables.values import Cell, bare, fold, is_blank, tidy

_MOST_LISTED = 10
_FROM_THE_START = ("", "0", "start", "atstart", "setup", "onmap", "initial", "s")  # under Arrives
_ADVICE = "Give the column of unit names such a heading, or add its own to the Words in rosters, on the Charts sheet."


class _Sheet(NamedTuple):
    found: Found
    table: Table  # under Turnsheet's own headings
    owner: Player | None


def import_roster(
    move: BcsMove, roster: OutsideFile, sheet: str | None = None, player: str | None = None, steps: str | None = None
) -> None:
    army, faults, notes = Army(move), Faults(), list[str]()
    sheets = _chosen(move, roster, sheet, called(move.charts.players, player) if player else None)
    sheets = [each._replace(table=_with_its_steps(each, steps)) for each in sheets]
    entries = [
        entry
        for each in sheets
        for entry in read_entries(army, _rows(each.table, move.charts), each.owner, faults, notes)
    ]
    entries = told_apart(army, entries, faults, notes)
    known = {fold(name) for name in army.names}
    check_limit(len(known | {fold(entry.name) for entry in entries}))
    move.log(EventKind.IMPORT, " ".join([*map(_columns_read, sheets), _units_read(army, entries, known)]))
    _add_all(move, entries, known, faults)
    _add_arrivals(move, entries, faults, notes)
    faults.refuse()
    if not entries:
        raise Malformed(f"{sheets[0].table.title} lists no units.", sheets[0].table.where(0))
    if len(entries) > _MOST_LISTED:
        move.events[1:] = [event._replace(minor=True) for event in move.events[1:]]
    move.notes = [*roster.notes_on([each.found for each in sheets]), *notes, *first_few(move.notes)]


def _add_all(move: BcsMove, entries: Sequence[Entry], known: set[str], faults: Faults) -> None:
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
            if entry.figures and entry.formation:
                set_figures(move, Army(move).find(entry.name).formation, **entry.figures)


def _add_arrivals(move: BcsMove, entries: Sequence[Entry], faults: Faults, notes: list[str]) -> None:
    """A row in the Order of Arrival for each unit that has a turn of arrival, and no row yet."""
    army, orders = Army(move), []
    for entry in entries:
        arrives = entry.row[w.ARRIVES]
        if bare(arrives) not in _FROM_THE_START and entry.name in army.names and entry.name not in move.charts.arrivals:
            with faults.gathered():
                unit, day = army.unit(entry.name), entry.row.get(w.ARRIVES, lambda cell: turn_day(cell, army.calendar))
                area = entry.row.words(w.ENTRY_AREA)
                orders.append(Order(day, w.ARRIVE, unit.name, unit.formation, area, player=unit.owner))
    if orders:
        notes.append(f"The Order of Arrival has got {counted(add_orders(move, orders), 'row')}.")


def sought(charts: Charts) -> Sought:
    words = charts.roster_words
    return Sought(words["Unit"], [word for column in w.ROSTER_COLUMNS[1:] for word in words[column]], _ADVICE)


def _rows(table: Table, charts: Charts) -> list[Row]:
    """Those with a cell that is read, and those that name a player, in whichever column."""
    read = {row.index for row in table.rows(_read(table))}
    return [row for row in table.rows() if row.index in read or any(banner_of(cell, charts) for cell in row.cells)]


def _with_its_steps(sheet: _Sheet, asked: str | None) -> Table:
    """Strength can be a rating, and Steps can be what is left, so with both the player says which has the steps."""
    table, theirs = sheet.table, sheet.found.table
    if asked:
        heading = names.resolve(asked, [tidy(str(each)) for each in theirs.header if not is_blank(each)], "column")
        ours = [None if each in ("Strength", "Steps") else each for each in table.header]
        ours[theirs.positions([heading])[0]] = "Steps"
        return table.headed(ours)
    place = table.position("Strength")
    may_be_a_rating = place is not None and bare(theirs.header[place]) == "strength" and EXPORTED not in table.header
    both = ({bare(row["Steps"]), bare(row["Strength"])} - {""} for row in table.rows())
    if may_be_a_rating and any(len(figures) > 1 for figures in both):
        steps = tidy(str(theirs.header[table.positions(["Steps"])[0]]))
        raise Question(f"Which column holds the steps at full strength, Strength or {steps}?", "steps", steps)
    return table


def _chosen(move: BcsMove, roster: OutsideFile, sheet: str | None, owner: Player | None) -> list[_Sheet]:
    """The sheets that are named for a player, or for the one that is asked for. If none is, the one in front."""
    charts = move.charts
    sheets = []
    for found in roster.tables(sought(charts), sheet):
        players = players_in(found.sheet.name, charts)
        sheets.append(_Sheet(found, our_headings(found.table, charts), players[0] if len(players) == 1 else None))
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


def our_headings(table: Table, charts: Charts) -> Table:
    """The table under Turnsheet's headings. Each goes to the column that has its likeliest word."""
    theirs = list(map(bare, table.header))
    ours: list[Cell] = [None] * len(theirs)
    for column in w.ROSTER_COLUMNS:
        free = [heading for heading, taken in zip(theirs, ours, strict=True) if not taken]
        best = next((word for word in map(bare, charts.roster_words[column]) if word in free), None)
        ours = [column if heading == best else taken for heading, taken in zip(theirs, ours, strict=True)]
    if {"status", "strength", "stepslost"} <= set(theirs):
        ours[theirs.index("status")] = EXPORTED
        ours = [None if each in (w.ARRIVES, w.ENTRY_AREA) else each for each in ours]  # those are another game's
    if w.ARRIVES not in ours:
        ours = [None if each == w.ENTRY_AREA else each for each in ours]
    table = table.holding(without_dittos(table.body))
    for place in (place for place, taken in enumerate(ours) if not taken):
        cells = {cells[place] for cells in table.body if not is_blank(cells[place])}
        if "Player" not in ours and cells and all(banner_of(cell, charts) for cell in cells):
            ours[place] = "Player"
    return table.headed(ours)


def _read(table: Table) -> list[str]:
    return [column for column in w.ROSTER_COLUMNS if column in table.header]


def _columns_read(sheet: _Sheet) -> str:
    used, unused = [], []
    for theirs, ours in zip(sheet.found.table.header, sheet.table.header, strict=True):
        if ours in w.ROSTER_COLUMNS:
            used.append(str(ours) if bare(theirs) in ("", bare(ours)) else f"{tidy(str(theirs))} (as {ours})")
        elif not is_blank(theirs):
            unused.append(tidy(str(theirs)))
    rest = f" Not used: {listed(unused, 'and')}." if unused else ""
    return f"Read {sheet.table.title}, with {listed(used, 'and')}.{rest}"


def _units_read(army: Army, entries: Sequence[Entry], known: set[str]) -> str:
    owners = Counter(entry.owner or FIRST for entry in entries)
    units = (counted(owners[player], f"{army.player(player)} unit") for player in sorted(owners))
    had = sum(fold(entry.name) in known for entry in entries)
    return f"Found {listed(units, 'and')}{f', of which the game had {had}' if had else ''}."
