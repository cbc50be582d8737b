"""Imports a file by a command, which reads it into a draft, asks about any doubt, and puts it into the game."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from turnsheet.engine.dice import ONE_DIE, TWO_DICE, Handful
from turnsheet.errors import Malformed, Question, Refusal, located
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army.army import Army, BcsMove
from turnsheet.games.bcs.charts.charts import Charts
from turnsheet.games.bcs.importing import roll_table, series_charts, terms
from turnsheet.games.bcs.importing.arrivals import has_orders, put_arrivals, read_arrivals
from turnsheet.games.bcs.importing.captions import means_leave
from turnsheet.games.bcs.importing.own_tables import Terms, fight_chart_called, put_roll_table
from turnsheet.games.bcs.importing.roster import put_roster
from turnsheet.games.bcs.importing.roster_columns import lists_in, roster_headings
from turnsheet.games.bcs.importing.roster_reading import read_roster
from turnsheet.games.bcs.players import BOTH, EACH
from turnsheet.games.bcs.roll_tables import reading
from turnsheet.importing.account import Account
from turnsheet.importing.answers import Answers
from turnsheet.importing.outside import OutsideFile
from turnsheet.tables.grid import NOWHERE, Grid
from turnsheet.tables.values import choice


@contextmanager
def _with_the_way_out(file: OutsideFile) -> Iterator[None]:
    """Add to the refusal of one of the file's cells how to get past it."""
    try:
        yield
    except Refusal as refusal:
        is_in_the_file = any(refusal.where.lstrip("'").startswith(sheet.name) for sheet in file.sheets)
        if is_in_the_file and not isinstance(refusal, Question):
            refusal.cause += " Mend the file, or correct it for this import with --read CELL=WORDS or --leave-out ROW."
        raise


def import_roster(move: BcsMove, roster: OutsideFile, **answers: Any) -> None:
    account = Account(roster, Answers(**answers))
    rosters = [grid for sheet in roster.chosen(account.answers.sheet) if (grid := sheet.grid())]
    if rosters and all(has_orders(grid, move.charts) for grid in rosters):
        raise Malformed(f"{roster.name} is an Order of Arrival, and no roster. 'turnsheet arrivals' reads it.")
    with _with_the_way_out(roster):
        put_roster(move, read_roster(Army(move), account).settled())


def arrivals(move: BcsMove, file: OutsideFile, **answers: Any) -> None:
    """Add an Order of Arrival, or a roster that has a column of arrival turns."""
    army, account = Army(move), Account(file, Answers(**answers))
    grids = [grid for sheet in file.chosen(account.answers.sheet) if (grid := sheet.grid())]
    has_turns = any(_is_a_roster_with_turns(grid, move.charts) for grid in grids)
    is_a_roster = has_turns and not any(has_orders(grid, move.charts) for grid in grids)
    with _with_the_way_out(file):
        if is_a_roster:
            put_roster(move, read_roster(army, account).settled())
        else:
            put_arrivals(move, read_arrivals(army, account).settled())


def _is_a_roster_with_turns(grid: Grid, charts: Charts) -> bool:
    sections = lists_in(grid, charts)[1]
    columns = roster_headings(charts).places(sections[0].headings) if sections else {}
    if any(means_leave(spot, charts) for line in grid for spot in line):
        return False
    return w.ARRIVES in columns and bool(columns.keys() - {"Unit", "Player", "Note", w.ARRIVES, w.ENTRY_AREA})


def chart(
    move: BcsMove,
    name: str,
    file: OutsideFile,
    dice: Handful | None = None,
    each_turn: bool = False,
    modifier: int | None = None,
    column_by: str | None = None,
    result_is: str | None = None,
    **answers: Any,
) -> None:
    """Fill in one of the series' charts, or add a roll table of the player's own, which may have such a name too."""
    account, usual = Account(file, Answers(**answers)), series_charts.chart_called(name)
    has_own_terms = each_turn or modifier or column_by or result_is
    with _with_the_way_out(file):
        if usual and not has_own_terms and dice in (None, ONE_DIE):
            sheet = account.sheet_with(usual.is_printed_in, as_printed=True)
            if dice is None or usual.is_printed_in(sheet.grid(as_printed=True)):
                draft = series_charts.read_series_chart(Army(move), account, account.open(sheet, True), usual)
                series_charts.put_series_chart(move, draft.settled(), usual)
                return
        grid = account.open(account.sheet_with(lambda grid: roll_table.has_rolls(grid, dice), True), as_printed=True)
        if dice is None and (has_own_terms or not fight_chart_called(name)):
            likely = str(next(iter(roll_table.dice_that_fit(grid)), ONE_DIE))
            raise Question(f"Which dice does {name} take, such as {likely}?", "dice", likely)
        rolled = reading.EACH_TURN if each_turn else reading.ON_DEMAND
        given = Terms(name, dice or TWO_DICE, rolled, BOTH, modifier, column_by, result_is)
        draft = roll_table.read_roll_table(move.charts, account, grid, given.throw).settled()
        with located("--player"):
            whom = account.answers.player or draft.terms.get(terms.WHOSE, NOWHERE).words or BOTH
            whom = choice(*move.charts.players, BOTH, EACH)(whom)
        put_roll_table(move, draft, given if given.fight_chart else given._replace(whom=whom))
