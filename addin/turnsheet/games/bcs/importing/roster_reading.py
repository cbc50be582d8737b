"""Reads a roster into a draft with one unit to a row."""

import re
from collections.abc import Collection, Sequence
from functools import partial
from itertools import groupby, pairwise

from msgspec.structs import replace

from turnsheet.errors import Damaged, Malformed, Question, listed
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army.army import Army
from turnsheet.games.bcs.charts.charts import Charts, type_of
from turnsheet.games.bcs.importing import leftovers, terms
from turnsheet.games.bcs.importing.captions import PLAYER, TIME, WAY, caption_of, is_a_player, means_leave
from turnsheet.games.bcs.importing.roster_columns import UnitList, columns_of, lists_in
from turnsheet.games.bcs.importing.roster_names import formation_now
from turnsheet.games.bcs.importing.roster_rows import RosterRows, UnitRow
from turnsheet.games.bcs.importing.sides import sole_player_in
from turnsheet.games.bcs.importing.turn_list import turn_day
from turnsheet.games.bcs.players import FIRST, Player, called
from turnsheet.importing.account import CELL, Account
from turnsheet.importing.draft import Draft
from turnsheet.importing.outside import OutsideSheet
from turnsheet.tables import names
from turnsheet.tables.grid import NOWHERE, Grid, Line, Spot, each_once, filled, filled_on, some
from turnsheet.tables.shared import LOG
from turnsheet.tables.values import bare, fold, quoted, unmarked

_ADVICE = "Give the column of unit names such a heading, or add its own to the Words in rosters, on the Charts sheet."
_FIRST_COLUMNS = ("Unit", "Formation", "Player")
_MAY_BE_MARKED = ("Unit", "Formation", "Strength", "Steps", w.AR, w.AV_VALUE, w.RANGE)  # which can have a footnote mark
_OF_PLACES = re.compile(r"\b(?:hex|set.?up|start|location|place|position|deploy|status|reinf)")
_MADE_A_DATE = re.compile(r"[0-9]{1,2}[-.][^\W\d]{3,5}\.?|[0-9]{1,4}[-./][0-9]{1,2}[-./][0-9]{2,4}")


def read_roster(army: Army, account: Account) -> Draft:
    charts, answers = army.charts, account.answers
    asked = called(charts.players, answers.player) if answers.player else None
    units, told = list[UnitRow](), []
    for sheet, named_for in _sheets(account, charts, asked):
        titles, sections = lists_in(account.open(sheet), charts)
        if not sections:
            raise _no_headings(account, charts)
        if set(map(fold, LOG.headings)) <= {fold(spot.value) for spot in sections[0].headings}:
            raise Malformed(f"{sheet.name} is an exported log, and no roster. 'turnsheet restore' makes a game of it.")
        lists = [columns_of(section, account, charts, named_for or asked) for section in sections]
        found = read_units(army, account, titles, lists, named_for or asked)
        if named_for:
            for row in (row for row in found if not row["Player"].words):
                row.cells["Player"] = Spot(army.player(named_for), "")
        units += found
        told.append(f"Read {sheet.name if account.file.sheets[1:] else account.file.name}, {lists[0].in_words()}")
    if not units:
        raise Malformed(f"{account.file.name} lists no units.")
    draft = as_a_draft(units, account, " ".join(told))
    if any(not row["Player"].words for row in units):
        terms.say_whose(draft, asked, answers, army)
    return replace(draft, unused=_unused_columns(units))


def as_a_draft(units: Sequence[UnitRow], account: Account, told: str) -> Draft:
    given = {column for row in units for column in row.given}
    order = dict.fromkeys([*w.ROSTER_COLUMNS, *(column for row in units for column in row.cells)])
    headings = [*_FIRST_COLUMNS, *(each for each in order if each in given and each not in _FIRST_COLUMNS)]
    draft = account.close(terms.ROSTER, headings, [[row[column] for column in headings] for row in units], told)
    others = account.not_used.strip()
    return replace(draft, notes=[*draft.notes, others] if others else draft.notes)


def _sheets(account: Account, charts: Charts, asked: Player | None) -> Sequence[tuple[OutsideSheet, Player | None]]:
    """Return the sheets that are named for a player, or for the one that is asked for. If none is, the one in front."""
    rosters = []
    for sheet in account.file.chosen(account.answers.sheet):
        titles, sections = lists_in(sheet.grid(), charts)
        over_it = (caption_of(spot, charts).get(PLAYER) for line in reversed(titles) for spot in filled(line))
        if sections:
            rosters.append((sheet, sole_player_in(next(filter(None, over_it), Spot(sheet.name, "")).value, charts)))
    if not rosters:
        only = account.file.chosen(account.answers.sheet)
        if account.answers.read and only:  # which may give it a heading
            return [(only[0], None)]
        raise _no_headings(account, charts)
    if named := [(sheet, owner) for sheet, owner in rosters if owner and asked in (None, owner)]:
        return named
    if rosters[1:] and account.answers.by_button:
        choices = [sheet.name for sheet, _ in rosters]
        raise Question(f"Which sheet has the units: {listed(choices)}?", "sheet", choices[0])
    return [(rosters[0][0], None)]


def _no_headings(account: Account, charts: Charts) -> Damaged:
    file, asked, sentences = account.file, account.answers.sheet, []
    for sheet in file.chosen(asked):
        if fullest := max(map(filled, sheet.grid()[:30]), key=len, default=[]):
            sentences.append(f"{sheet.name} has {some((quoted(spot.value) for spot in fullest), 20)}.")
    sentences += [f"{sheet.name} is hidden, and was not read." for sheet in file.sheets if sheet.hidden and not asked]
    first = f"{file.name} has no header row with a column called {listed(charts.roster_words['Unit'])}."
    return Damaged(" ".join([first, *sentences, _ADVICE]))


def read_units(
    army: Army, account: Account, titles: Grid, lists: Sequence[UnitList], owner: Player | None
) -> list[UnitRow]:
    """Return the units of one sheet, and ask about all that is not plain in them."""
    rows = RosterRows(army, account)
    rows.read(titles, lists)
    units, charts = rows.units, army.charts
    _set_column(units, "Player", leftovers.player_in([row["Player"] for row in units], account, charts))
    _fill_down(units, army, account, owner)
    for row in units:
        _check(row, rows.captions, army, account)
        if row.units.is_export:
            _as_it_was_given(row, army, account)
    for each in lists:
        _pass_over_the_rest(each, [row for row in units if row.units is each], account, charts, rows.mentions)
    if not owner and any(not row["Player"].words and not army.owner_by_name(row["Formation"].words) for row in units):
        leftovers.ask_whose(rows.mentions, account, charts)
        nations = (
            row.line[at] for row in units for at in row.units.unused if leftovers.is_of_sides(row.units.headings[at])
        )
        leftovers.ask_about_other_sides(list(nations), account, army)
    _ask_when(units, account)
    _point_out(units, account)
    return units


def _set_column(units: Sequence[UnitRow], column: str, cells: Line) -> None:
    for row, spot in zip(units, cells, strict=True):
        row.cells[column] = spot


def _fill_down(units: Sequence[UnitRow], army: Army, account: Account, owner: Player | None) -> None:
    """Ask about a column that may give each value only in the first of the rows that it is for."""
    if not units or units[0].units.is_export:
        return
    places, called = units[0].units.places, [row["Unit"] for row in units]
    players, first = [row["Player"] for row in units], army.player(FIRST)
    owned = {fold(row["Formation"].value) for row in units if row["Player"].words and row["Formation"].words}

    def is_told(row: UnitRow) -> bool:
        formation = row["Formation"].words
        is_by_formation = fold(formation) in owned or army.owner_by_name(formation)
        return bool(row["Player"].words or (is_by_formation and not w.means_no_formation(formation)))

    above = filled_on(players)
    is_open = any(spot.words != first and not is_told(row) for row, spot in zip(units, above, strict=True))
    if is_open and not owner and players[0].words:
        players = list(leftovers.as_the_player_says(players, above, called, account, f"is the {first} player's"))
        _set_column(units, "Player", players)
    if "Formation" in places:
        cells, is_first = [row["Formation"] for row in units], places["Formation"] < places["Unit"]
        cells = list(leftovers.filled_down(cells, called, filled_on(players), account, is_first, "has no formation"))
        _set_column(units, "Formation", cells)
    if w.ARRIVES in places and _is_in_order_of_arrival(units, army):
        cells, is_first = [row[w.ARRIVES] for row in units], places[w.ARRIVES] < places["Unit"]
        nobody, empty = [NOWHERE] * len(units), "is there from the start"
        _set_column(units, w.ARRIVES, leftovers.filled_down(cells, called, nobody, account, is_first, empty))


def _is_in_order_of_arrival(units: Sequence[UnitRow], army: Army) -> bool:
    """Tell whether the turns rise within each part of a roster, as they do where each is given once for its rows."""
    places = units[0].units.places
    outer = [column for column in ("Player", "Formation") if places.get(column, -1) < places[w.ARRIVES]]
    for _, part in groupby(units, lambda row: [row[column].words for column in outer]):
        turns = (row[w.ARRIVES] for row in part)
        days = [
            turn_day(spot.value, army.calendar)
            for spot in turns
            if spot.fits(partial(turn_day, calendar=army.calendar))
        ]
        if any(later <= day for day, later in pairwise(days)):
            return False
    return True


def _check(row: UnitRow, captions: Collection[str], army: Army, account: Account) -> None:
    """Ask about a row that may be a heading, or whose ditto mark has given it one of the `captions` for a name."""
    unit, formation, charts = row["Unit"], row["Formation"], army.charts
    repeated = (spot for spot, heading in zip(row.line, row.units.headings, strict=True) if _repeats(spot, heading))
    if spot := next((spot for spot in repeated if spot not in (row[w.AV], row["Heavy"], row["Note"])), None):
        account.ask([spot], f"{quoted(spot.value)} repeats its heading, so this row may be no unit.", keep=True)
    elif caption_of(unit, charts) and not names.exact(unit.words, army.names):
        account.ask([unit], f"{quoted(unit.value)} is read as a unit, but looks like a heading.", keep=True)
    elif caption_of(formation, charts) and fold(formation.value) in captions:
        cause = f"{quoted(formation.value)} is read as a formation, but looks like a heading."
        account.ask([formation], cause, leave=CELL, keep=True)
    elif TIME in caption_of(formation, charts):
        account.ask(
            [formation], f"{quoted(formation.value)} is read as a formation, but may be a turn.", leave=CELL, keep=True
        )
    leftovers.ask_if_run_together(unit, unit.words, account)


def _repeats(spot: Spot, heading: Spot) -> bool:
    return len(bare(spot.value)) > 2 and bare(spot.value) == bare(heading.value) and spot.words == heading.words


def _as_it_was_given(row: UnitRow, army: Army, account: Account) -> None:
    """Take out of an exported row what the player has never said, and a transfer of one of this game's units."""
    name = row["Unit"].words
    unsaid = [each for each in ("Heavy", w.AV) if fold(row[each].value) == "no"]
    if type_of(name, army.charts.unit_types).av and w.AV in unsaid:
        unsaid.remove(w.AV)
    if (known := names.exact(name, army.names)) and formation_now(army, known):
        unsaid.append("Formation")
    for column in unsaid:
        account.use(row[column])
        row.cells[column] = Spot(None, row[column].where)


def _pass_over_the_rest(
    each: UnitList, units: Sequence[UnitRow], account: Account, charts: Charts, mentions: list[Spot]
) -> None:
    for place in each.unused:
        heading, cells = each.headings[place], [row.line[place] for row in units]
        if each.is_export:
            account.set_aside(heading, *cells, named=False)
        else:
            if w.ARRIVES not in each.places:
                cells = _without_their_turns(heading, place, units, charts)
            leftovers.pass_over_a_column(heading, cells, account, charts, of_a_roster=True)
            mentions += [spot for spot in each_once(filled(cells)) if is_a_player(spot, charts)]


def _without_their_turns(heading: Spot, place: int, units: Sequence[UnitRow], charts: Charts) -> list[Spot]:
    """Give units their turns from a column such as Set-up that has Turn 4 in place of a hex. Return its other cells."""
    is_of_places, others = _OF_PLACES.search(fold(heading.value)), []
    for row in units:
        spot = row.line[place]
        said = caption_of(spot, charts) if re.search(r"[^\W\d]{2}", spot.words) else {}
        if is_of_places and said.get(TIME, NOWHERE).words and not means_leave(spot, charts):
            row.cells[w.ARRIVES] = said[TIME]
        elif fold(spot.value).startswith("reinf") and list(said) == [WAY] and not row[w.ARRIVES].words:
            row.cells[w.ARRIVES] = Spot("?", spot.where)
        else:
            others.append(spot)
    return others


def _ask_when(units: Sequence[UnitRow], account: Account) -> None:
    """Ask about units that stand under a caption such as Reinforcements, or have an entry area, and have no turn."""
    for spot in dict.fromkeys(row[w.ARRIVES] for row in units if row[w.ARRIVES].words == "?"):
        cause = "These units arrive later, but nothing says on which turn."
        account.ask([spot], cause, read_as="Turn 3", leave=CELL)
    if not any(w.ARRIVES in row.cells for row in units):
        areas = [row[w.ENTRY_AREA] for row in units]
        if turns := [spot for spot in areas if re.fullmatch("(turn |t)?[1-9][0-9]?", fold(spot.value))]:
            heading = units[0].units.headings[units[0].units.places[w.ENTRY_AREA]]
            flag = f"say so with --read {heading.cell}=Arrives"
            account.ask(turns[:1], f"{quoted(turns[0].value)} may be a turn of arrival.", leave="column", flag=flag)


def _point_out(units: Sequence[UnitRow], account: Account) -> None:
    cells = (row[column] for row in units for column in _MAY_BE_MARKED)
    if marked := [spot.words for spot in cells if unmarked(spot.value) != spot.value]:
        account.notes.append(f"Footnote marks do not count, as in {listed(marked[:4], 'and')}.")
    if dated := [row["Unit"] for row in units if _MADE_A_DATE.fullmatch(fold(row["Unit"].value))]:
        account.guessed += dated
        account.notes.append(
            f"{dated[0].where}: {dated[0].words} looks like a date. A spreadsheet makes one of a name such as 4/3. "
            "If it did, type the name over it."
        )


def _unused_columns(units: Sequence[UnitRow]) -> Grid:
    """Return the first list's other columns, which the player can give a heading that Turnsheet knows."""
    first = units[0].units
    return [
        [first.headings[place], *(row.line[place] if _is_like(row.units, first) else NOWHERE for row in units)]
        for place in ([] if first.is_export else first.unused)
        if any(row.line[place].words for row in units if row.units is first)
    ]


def _is_like(one: UnitList, other: UnitList) -> bool:
    return [spot.words for spot in one.headings] == [spot.words for spot in other.headings]
