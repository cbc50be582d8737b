"""Finds the lists of a roster, and which of their columns is which."""

from typing import NamedTuple

from turnsheet.errors import Question, listed
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.charts.charts import Charts
from turnsheet.games.bcs.importing.leftovers import is_of_players
from turnsheet.games.bcs.players import Player
from turnsheet.importing.account import COLUMN, Account
from turnsheet.importing.headings import Headings, Section, sections
from turnsheet.importing.outside import PAST_THE_END
from turnsheet.tables import names
from turnsheet.tables.grid import Grid, Line, filled, is_lone, spelled
from turnsheet.tables.values import bare, count, fold

_TITLE_ROWS = 30


class UnitList(NamedTuple):
    headings: Line
    rows: Grid
    places: dict[str, int]  # of the columns that are used, by Turnsheet's headings
    is_export: bool = False

    @property
    def unused(self) -> list[int]:
        return [place for place in range(len(self.headings)) if place not in self.places.values()]

    def in_words(self) -> str:
        used = []
        for column, place in sorted(self.places.items(), key=lambda pair: pair[1]):
            theirs = self.headings[place].words
            used.append(column if bare(theirs) in ("", bare(column)) else f"{theirs} (as {column})")
        unused = [spot.words for spot in filled(self.headings[place] for place in self.unused)]
        return f"with {listed(used, 'and')}." + (f" Not used: {listed(unused, 'and')}." if unused else "")


def roster_headings(charts: Charts) -> Headings:
    return Headings({column: [word.strip("*") for word in charts.roster_words[column]] for column in w.ROSTER_COLUMNS})


def lists_in(grid: Grid, charts: Charts) -> tuple[Grid, list[Section]]:
    """Return a roster's titles, and each of the lists that stand one under the other."""
    headings = roster_headings(charts)
    with_units = [(line, places) for line in grid[:_TITLE_ROWS] if "Unit" in (places := headings.places(line))]
    if not with_units:
        return grid, []
    fullest, its_places = max(with_units, key=lambda each: (len(each[1]), not is_lone(each[0])))
    of_units = its_places["Unit"][0]

    def is_headings(line: Line) -> bool:
        cells, places = filled(line), headings.places(line)
        if line is fullest or spelled(line) == spelled(fullest):
            return True
        if "Unit" not in places or len(cells) < 2 or any(spot.fits(count) for spot in cells):
            return False
        known = {*(place for each in places.values() for place in each)}
        known |= {place for place, spot in enumerate(line) if spot.words and fold(spot.value) in spelled(fullest)}
        return 2 * len(known) > len(cells) or fold(line[of_units].value) == fold(fullest[of_units].value)

    return sections(grid, is_headings)


def columns_of(section: Section, account: Account, charts: Charts, owner: Player | None) -> UnitList:
    headings, rows = section
    found = roster_headings(charts).places(headings)
    for column, (first, *others) in found.items():
        for spot in (headings[place] for place in others if bare(headings[place].value) == bare(headings[first].value)):
            account.ask([spot], f"This list has two columns called {column}.", leave=COLUMN)
    places = {column: each[0] for column, each in found.items()}
    is_export = {"status", "strength", "stepslost"} <= {bare(spot.value) for spot in headings}
    if is_export:  # its Steps are what is left, and its arrivals are another game's
        places = {column: at for column, at in places.items() if column not in ("Steps", w.ARRIVES, w.ENTRY_AREA)}
    units = UnitList(headings, [row for row in rows if not is_lone(row)], places, is_export)
    _find_the_players(units, charts, owner)
    _find_the_steps(units, account.answers.steps)
    _find_the_av(units, account)
    _check_the_width(units, account)
    account.use(*(headings[place] for place in places.values()))
    return units._replace(rows=rows)


def _column(units: UnitList, place: int) -> Line:
    return filled(row[place] for row in units.rows)


def _find_the_players(units: UnitList, charts: Charts, owner: Player | None) -> None:
    for place in units.unused:
        if "Player" not in units.places and is_of_players(units.headings[place], _column(units, place), charts, owner):
            units.places["Player"] = place


def _find_the_steps(units: UnitList, asked: str | None) -> None:
    """Strength can be a rating, and Steps can be what is left, so with both the player says which has the steps."""
    headings, places = [spot.words for spot in units.headings], units.places
    if asked:
        place = headings.index(names.resolve(asked, list(filter(None, headings)), "column"))
        for column in [each for each, at in places.items() if each in ("Strength", "Steps") or at == place]:
            del places[column]
        places["Steps"] = place
    elif "Strength" in places and "Steps" in places and bare(headings[places["Strength"]]) == "strength":
        figures = ({bare(row[places[each]].value) for each in ("Steps", "Strength")} - {""} for row in units.rows)
        if any(len(both) > 1 for both in figures):
            steps = headings[places["Steps"]]
            raise Question(f"Which column holds the steps at full strength, Strength or {steps}?", "steps", steps)


def _find_the_av(units: UnitList, account: Account) -> None:
    """Take a column AV for the counters' figures, if it has any that cannot be a Yes or a No."""
    if w.AV not in units.places or w.AV_VALUE in units.places:
        return
    cells = _column(units, units.places[w.AV])
    figures = {spot.get(count): spot for spot in reversed(cells) if spot.fits(count)}
    if max(figures, default=0) > 1:
        units.places[w.AV_VALUE] = units.places.pop(w.AV)
        if zeros := [spot for spot in cells if spot.fits(count) and not spot.get(count)]:
            cause = "Here a 0 could be an AV of 0, or mean that the unit has none."
            account.ask(zeros, cause, leave="cell", keep=True)


def _check_the_width(units: UnitList, account: Account) -> None:
    """Ask about a line of a CSV file that is longer than the header, as one with a comma in a name is."""
    for place in (place for place in units.unused if units.headings[place].value == PAST_THE_END):
        if cells := _column(units, place):
            account.ask(cells, "This row has more cells than the header.", leave=COLUMN)
            return
