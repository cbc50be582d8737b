"""Reads a printed Order of Arrival into a draft with one order to a row, and puts such a draft into the chart."""

from collections import Counter
from collections.abc import Collection, Sequence

from turnsheet.errors import Malformed, listed
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army.army import Army, BcsMove
from turnsheet.games.bcs.army.new_orders import add_orders
from turnsheet.games.bcs.army.order_of_arrival import Order, read_orders
from turnsheet.games.bcs.army.unit_lists import lists_units
from turnsheet.games.bcs.charts import schemas as t
from turnsheet.games.bcs.charts.charts import Charts
from turnsheet.games.bcs.importing import leftovers, terms
from turnsheet.games.bcs.importing.arrival_columns import DATES, arrival_headings
from turnsheet.games.bcs.importing.arrival_orders import Orders, Placed
from turnsheet.games.bcs.importing.arrival_rows import ArrivalRows
from turnsheet.games.bcs.importing.captions import TIME, WAY, caption_of, names_a_time
from turnsheet.games.bcs.importing.roster_columns import lists_in, roster_headings
from turnsheet.games.bcs.importing.sides import sole_player_in
from turnsheet.games.bcs.players import FIRST, PLAYERS, Player, called
from turnsheet.importing.account import Account
from turnsheet.importing.draft import Draft
from turnsheet.importing.outside import OutsideSheet
from turnsheet.tables import names
from turnsheet.tables.dates import full
from turnsheet.tables.grid import Grid, Spot, check_sound, filled, is_lone
from turnsheet.tables.table import Row
from turnsheet.tables.values import fold, quoted

_ALWAYS = ("Unit", "Formation", "Date", "Action")
_HEADINGS = (*_ALWAYS, "Player", w.ENTRY_AREA, "Steps", "Fatigue", "Amount", "Group", "Note")


def has_orders(grid: Grid, charts: Charts) -> bool:
    """Tell whether a sheet has turns, and lists or removals that a roster with a column of turns would not have."""
    if _is_plain(grid):
        return True
    cells = [spot for line in grid for spot in filled(line)]
    is_dated = any(DATES in arrival_headings(charts).places(line) for line in grid[:30] if not is_lone(line))
    if not is_dated and not any(names_a_time(spot, charts) for spot in cells if not spot.words.isdecimal()):
        return False
    ways = {spot.words for spot in cells if len(spot.words) < 30}
    said = [caption_of(Spot(words, ""), charts) for words in ways]
    marks = sum(lists_units(spot.words) or fold(spot.value) in ("add", "remove") for spot in cells)
    if not (sections := lists_in(grid, charts)[1]):
        first = next((line for line in grid if not is_lone(line)), ())
        return bool(marks) or any(caption_of(spot, charts).keys() - {TIME} for spot in first)
    columns = roster_headings(charts).places(sections[0].headings)
    if columns.keys() - {"Unit", "Formation", "Player", "Note", w.ARRIVES, w.ENTRY_AREA}:
        return (
            2 * marks > sum(not is_lone(line) for each in sections for line in each.rows) and "Formation" not in columns
        )
    return bool(marks) or any(each[WAY].value == w.REMOVE for each in said if WAY in each)


def _is_plain(grid: Grid) -> bool:
    """Tell whether a sheet has the columns of Turnsheet's own chart, as a copy of another game's has."""
    return bool(grid) and {"date", "action", "unit", "amount"} <= {fold(spot.value) for spot in grid[0]}


def read_arrivals(army: Army, account: Account) -> Draft:
    charts, answers = army.charts, account.answers
    asked = called(charts.players, answers.player) if answers.player else None
    orders, told, mentions, sides = Orders(army, account), [], [], []
    for sheet, named_for in _sheets(account, charts, asked):
        check_sound(grid := account.open(sheet))
        if _is_plain(grid):
            return _as_it_is(grid, account, named_for or asked, army)
        rows = ArrivalRows(charts, account, named_for or asked)
        rows.read(grid, sheet.name)
        new = orders.read(rows.found, named_for or asked)
        if all(each.order.action == w.REMIND for each in new):
            raise Malformed(
                "No row of this has a date and units, such as 4 Jan and 6 Inf Div (I/4, II/4 Inf Bn).",
                rows.found[0].units.where if rows.found else "",
            )
        players = dict.fromkeys(
            army.player(each.order.player) for each in new if each.is_owned or not answers.by_button
        )
        told.append(
            f"Read the {listed(players, 'and') + ' ' if players else ''}Order of Arrival, with {rows.in_words}."
        )
        mentions += rows.mentions
        sides += rows.sides
    is_open = any(not each.is_owned for each in orders.found)
    if is_open:
        leftovers.ask_whose(mentions, account, charts)
        leftovers.ask_about_other_sides(sides, account, army)
    cells = [_cells(each, orders.undated, charts) for each in orders.found]
    headings = [each for each in _HEADINGS if each in _ALWAYS or any(row[each].words for row in cells)]
    draft = account.close(terms.ORDER_OF_ARRIVAL, headings, [[row[each] for each in headings] for row in cells], "")
    draft.told = "\n".join([" ".join(told) + account.not_used, *orders.remarks()])
    if is_open:
        terms.say_whose(draft, None, answers, army)
    return draft


def _sheets(account: Account, charts: Charts, asked: Player | None) -> Sequence[tuple[OutsideSheet, Player | None]]:
    """Return the sheets that are named for a player, or for the one that is asked for. If none is, the one in front."""
    owners = [(sheet, sole_player_in(sheet.name, charts)) for sheet in account.file.chosen(account.answers.sheet)]
    named = [(sheet, owner) for sheet, owner in owners if owner and asked in (None, owner) and sheet.cells]
    return named or [(account.sheet_with(lambda grid: has_orders(grid, charts)), None)]


def _as_it_is(grid: Grid, account: Account, owner: Player | None, army: Army) -> Draft:
    account.use(*grid[0])
    told = "Read the Order of Arrival, in Turnsheet's own columns."
    draft = account.close(terms.ORDER_OF_ARRIVAL, [spot.words for spot in grid[0]], grid[1:], told)
    terms.say_whose(draft, owner, account.answers, army)
    return draft


def _cells(placed: Placed, undated: Collection[Spot], charts: Charts) -> dict[str, Spot]:
    order, where = placed.order, placed.row.units.where
    values = {
        "Unit": order.unit,
        "Formation": order.formation,
        "Date": order.day and full(order.day),
        "Action": order.action,
        "Player": charts.players[order.player - 1] if placed.is_owned else None,
        w.ENTRY_AREA: order.entry,
        "Steps": order.steps,
        "Fatigue": order.level,
        "Amount": order.amount if order.action in (w.ADD_ARTY, w.REST) else None,
        "Group": order.group,
        "Note": order.note,
    }
    cells = {column: Spot(None if value == "" else value, where) for column, value in values.items()}
    if placed.row.when in undated:
        cells["Date"] = placed.row.when
    if placed.row.player.words and placed.row.player.words not in charts.players:  # which is asked about
        cells["Player"] = placed.row.player
    return cells


def put_arrivals(move: BcsMove, draft: Draft) -> None:
    charts, owner = move.charts, terms.owner_of(draft, move.charts) or FIRST
    rows: dict[Player, list[Row]] = {player: [] for player in PLAYERS}
    for row in draft.table.rows():
        if lists_units(unit := row.words("Unit")) and not names.exact(unit, Army(move).names) and "," in unit:
            raise Malformed(f"{quoted(unit)} is a list. Here each unit needs a row of its own.", row.where("Unit"))
        rows[row.maybe("Player", lambda cell: called(charts.players, cell)) or owner].append(row)
    orders: list[Order] = read_orders(rows, charts.calendar, charts.groups, t.TitleTables(charts.title).surge_formation)
    if not orders:
        raise Malformed(f"{draft.source} lists no arrivals.")
    had = len(orders) - add_orders(move, orders)
    actions = (f"{number} {action}" for action, number in Counter(order.action for order in orders).items())
    counted = f"Its rows are {listed(actions, 'and')}." + (f" The chart had {had} of them." if had else "")
    spec = t.TitleTables(charts.title).order_of_arrival
    sheets = {player: charts.tables[t.name_for(player, spec)].sheet for player in PLAYERS if rows[player]}
    places = (
        f"the {charts.players[player - 1]} Order of Arrival, on the sheet {sheet}" for player, sheet in sheets.items()
    )
    how, *remarks = draft.told.split("\n")
    move.told.append("\n".join([how or f"Read {draft.source} into {listed(places, 'and')}.", counted, *remarks]))
    move.notes += draft.notes
