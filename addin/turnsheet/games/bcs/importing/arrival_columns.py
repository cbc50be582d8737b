"""Finds the lists of a printed Order of Arrival, and which of their columns is which."""

import re
from collections.abc import Callable
from typing import NamedTuple

from turnsheet.errors import Malformed
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army.unit_lists import Reader, has_a_size, lists_units
from turnsheet.games.bcs.charts.charts import Charts
from turnsheet.games.bcs.importing import captions, leftovers
from turnsheet.games.bcs.importing.captions import PLAYER, WAY, Caption, caption_of
from turnsheet.games.bcs.importing.sides import sole_player_in
from turnsheet.games.bcs.importing.turn_list import turn_day
from turnsheet.games.bcs.players import Player
from turnsheet.games.bcs.roll_tables.times import names_a_time
from turnsheet.importing.account import COLUMN, Account
from turnsheet.importing.headings import Headings, Section, sections
from turnsheet.tables.grid import NOWHERE, Grid, Line, Spot, filled, filled_on, is_lone
from turnsheet.tables.values import quoted

DATES, ENTRY_AREAS, UNITS, PLAYERS, ACTIONS, FORMATIONS = (
    "dates",
    "entry areas",
    "units",
    "players",
    "actions",
    "formations",
)
_NOTES = "notes"


class ArrivalList(NamedTuple):
    """One column of units, with those that go with it."""

    units: int
    times: list[int]  # a date's, and perhaps a turn's too
    entry: int | None
    caption: Caption  # what its heading says of all of them


class Columns(NamedTuple):
    headings: Line
    rows: Grid
    lists: list[ArrivalList]
    places: dict[str, list[int]]

    def cell(self, line: Line, column: str) -> Spot:
        return line[self.places[column][0]] if self.places[column] else NOWHERE

    @property
    def unused(self) -> list[int]:
        used = {place for places in self.places.values() for place in places}
        return [place for place in range(len(self.headings)) if place not in used]


def arrival_headings(charts: Charts) -> Headings:
    words = charts.roster_words
    return Headings(
        {
            DATES: ("* date *", "* turn *", "* gt *", "dates", "turns", "day", "when"),
            ENTRY_AREAS: ("* entry *", "* area *", "* hex *", "* hexes *", "where", "place", "location", "* edge *"),
            UNITS: (*(word for word in words["Unit"] if "*" not in word and word != "ID"), "forces", "troops"),
            FORMATIONS: [word for word in words["Formation"] if "*" not in word],
            PLAYERS: [word for word in words["Player"] if "*" not in word],
            _NOTES: [word for word in words["Note"] if "*" not in word],
        }
    )


def lists_in(grid: Grid, charts: Charts) -> tuple[Grid, list[Section]]:
    """Return the titles, and each of the lists that stand one under the other. The first may have no headings."""
    headings = arrival_headings(charts)

    first = next((line for line in grid if not is_lone(line)), None)

    def is_headings(line: Line) -> bool:
        cells, places = filled(line), headings.places(line)
        if len(cells) < 2 or any(re.search("[0-9]", spot.words) or has_a_size(spot.words) for spot in cells):
            return False
        known = sum(map(len, places.values())) + sum(bool(caption_of(spot, charts)) for spot in cells)
        return line is first or DATES in places or UNITS in places or known >= len(cells)

    titles, found = sections(grid, is_headings)
    cells = (spot for line in titles if not is_lone(line) for spot in line)
    if not found or any(lists_units(spot.words) or has_a_size(spot.words) for spot in cells):
        return (), [Section([NOWHERE] * len(grid[0]), titles), *found]
    return titles, found


def columns_of(
    section: Section, upper: Line, account: Account, charts: Charts, owner: Player | None, has_captions: bool
) -> Columns:
    """Return a list's columns. An `upper` row of headings can say whose the columns under each of its cells are.

    A list that `has_captions` with its turns needs no column of them.
    """
    free = _FreeColumns(section, charts)
    times = free.times(account)
    places = {DATES: times, ENTRY_AREAS: free.headed(ENTRY_AREAS), FORMATIONS: free.headed(FORMATIONS)[:1]}
    places[PLAYERS] = free.headed(PLAYERS) or free.take(
        lambda h, cells: leftovers.is_of_players(h, cells, charts, owner)
    )
    places[ACTIONS] = free.take(lambda heading, cells: bool(heading.words) and _is_of_actions(cells, charts))
    places[UNITS] = free.units(account) or places.pop(FORMATIONS)
    places.setdefault(FORMATIONS, [])
    places[ENTRY_AREAS] = places[ENTRY_AREAS] or free.take(_is_of_areas)[:1]
    if not places[UNITS] or not (times or has_captions):
        cause = "An Order of Arrival needs a column of this game's dates or turns, and one of units."
        raise Malformed(cause, filled([*section.headings, *section.rows[0]])[0].where)
    over = [
        _said_by(above, charts) | _said_by(own, charts)
        for above, own in zip(filled_on(upper), section.headings, strict=True)
    ]
    lists = []
    for place in places[UNITS]:
        entry = next(iter(_beside(place, places[ENTRY_AREAS], over)), None)
        lists.append(ArrivalList(place, _beside(place, times, over, places[UNITS]), entry, over[place]))
    places[ENTRY_AREAS] = sorted({each.entry for each in lists if each.entry is not None})
    places[PLAYERS], places[ACTIONS] = places[PLAYERS][:1], places[ACTIONS][:1]
    account.use(*(section.headings[place] for each in places.values() for place in each))
    account.use(*(spot for spot in upper if _said_by(spot, charts)))
    return Columns(section.headings, section.rows, lists, places)


def _said_by(heading: Spot, charts: Charts) -> Caption:
    """Return whose the units under a heading are, and whether they leave, as far as it says so."""
    found = {kind: spot for kind, spot in caption_of(heading, charts).items() if kind == WAY}
    if captions.says_leave(heading) and not re.search("(?i)arriv|reinf|add", heading.words):
        found[WAY] = Spot(w.REMOVE, heading.where)
    if player := sole_player_in(heading.value, charts):
        found[PLAYER] = Spot(charts.players[player - 1], heading.where)
    return found


def _beside(units: int, places: list[int], over: list[Caption], walls: list[int] | None = None) -> list[int]:
    """Return those of some columns that go with a column of units: the nearest on its left, or else on its right.

    With the other columns of units as `walls`, return all that stand together there.
    """
    whose = over[units].get(PLAYER, NOWHERE).words
    own = [place for place in places if not whose or over[place].get(PLAYER, NOWHERE).words in ("", whose)]
    left = [place for place in own if place < units]
    near = max(left) if left else min(own, default=None)
    if near is None or walls is None:
        return [] if near is None else [near]
    return [place for place in own if not any(min(place, near) < wall < max(place, near) for wall in walls)]


def _is_of_actions(cells: Line, charts: Charts) -> bool:
    return _mostly(cells, lambda spot: WAY in caption_of(spot, charts))


def _is_of_areas(heading: Spot, cells: Line) -> bool:
    return not heading.words and not any(lists_units(spot.words) for spot in cells)


class _FreeColumns:
    """Those that have cells, and have not been taken for anything yet."""

    def __init__(self, section: Section, charts: Charts) -> None:
        self._charts, self._headings = charts, section.headings
        self._meanings = arrival_headings(charts).places(section.headings)
        rows = [line for line in section.rows if not is_lone(line)] or section.rows
        cells = ((place, filled(line[place] for line in rows)) for place in range(len(section.headings)))
        self._free = {place: column for place, column in cells if column or place in self._meanings.get(DATES, ())}
        self.headed(_NOTES)

    def take(self, fits: Callable[[Spot, Line], bool]) -> list[int]:
        return self._taken([place for place, cells in self._free.items() if fits(self._headings[place], cells)])

    def headed(self, column: str) -> list[int]:
        return self._taken(sorted(place for place in self._meanings.get(column, ()) if place in self._free))

    def _taken(self, places: list[int]) -> list[int]:
        for place in places:
            del self._free[place]
        return places

    def times(self, account: Account) -> list[int]:
        """Take the columns of dates and then those of turns. Without such a heading, their cells must tell."""
        if headed := [
            place for place in self._meanings.get(DATES, ()) if not _mostly(self._free[place], self._has_units)
        ]:
            return self._taken(headed)
        known = {place for places in self._meanings.values() for place in places}
        unknown = {at: cells for at, cells in self._free.items() if at not in known}
        dated = [place for place, cells in unknown.items() if _mostly(cells, lambda spot: names_a_time(spot.value))]
        found = dated or [place for place, cells in unknown.items() if _mostly(cells, self._is_a_time)]
        if found[1:]:
            readings = (
                f"Column {spot.column}, which begins with {spot.words}." for spot in (unknown[at][0] for at in found)
            )
            found = [found[account.choose(unknown[found[0]][0], "Which column has the turns?", *readings)]]
        return self._taken(found)

    def _is_a_time(self, spot: Spot) -> bool:
        is_a_date = re.fullmatch("[0-9]+([-./][0-9]+)+", spot.words)
        return bool(is_a_date) or spot.fits(lambda cell: turn_day(cell, self._charts.calendar))

    def _has_units(self, spot: Spot) -> bool:
        is_a_place = re.match(r"(?i)(at|with|near|within|w/i)\b", spot.words)
        return not is_a_place and any(has_a_size(item.name) for item in Reader([spot.words], []).read(spot.words).items)

    def units(self, account: Account) -> list[int]:
        """Take the columns that are headed as units, or for a player. Without any, take the one that has units."""

        def is_headed(heading: Spot, cells: Line) -> bool:
            has_names = not _mostly(cells, lambda spot: spot.words.isdecimal())
            is_said = bool(_said_by(heading, self._charts)) and any(map(self._has_units, cells))
            return is_said or (has_names and bool({PLAYER, WAY} & caption_of(heading, self._charts).keys()))

        headed = self._meanings.get(UNITS, [])
        alike = [
            at for at in headed if at in self._free and self._headings[at].words == self._headings[headed[0]].words
        ]
        found = sorted([*self._taken(alike), *self.take(is_headed)])
        others = [place for place, cells in self._free.items() if _mostly(cells, self._has_units)]
        if not found:
            found, others = self._taken(others[:1] or (list(self._free) if len(self._free) == 1 else [])), others[1:]
        for place in others:
            heading, first = self._headings[place], self._free.pop(place)[0]
            cause = f"{quoted(first.value)} stands in another column of units, and nothing says whose they are."
            flag = f"give it a heading with --read {heading.cell}={self._charts.players[1]}" if heading.where else ""
            account.ask([first], cause, leave=COLUMN, flag=flag)
        return found


def _mostly(cells: Line, holds: Callable[[Spot], object]) -> bool:
    return 2 * sum(bool(holds(spot)) for spot in cells) >= len(cells) > 0
