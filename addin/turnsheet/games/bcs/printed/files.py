"""Carries out the commands that take a printed file, and the Import button, which tells what it is given."""

from typing import Any

from turnsheet.engine.arguments import operand, switch
from turnsheet.engine.commands import Action, Arg
from turnsheet.engine.dice import ONE_DIE, TWO_DICE, Handful
from turnsheet.errors import Question, Refusal, listed
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.arguments import ANY_FILE, PLAYER, SHEET, STEPS_COLUMN
from turnsheet.games.bcs.army import roster_columns, roster_files
from turnsheet.games.bcs.army.army import BcsMove
from turnsheet.games.bcs.army.sides import sole_player_in
from turnsheet.games.bcs.charts.read_series import modifier
from turnsheet.games.bcs.players import FIRST, Player, called
from turnsheet.games.bcs.printed import fight_charts, own_table, series_charts
from turnsheet.games.bcs.printed.arrival_columns import has_lists
from turnsheet.games.bcs.printed.arrival_rows import layout_of
from turnsheet.games.bcs.printed.arrivals import read_arrivals
from turnsheet.games.bcs.roll_tables import reading
from turnsheet.tables.grid import Grid, filled, is_lone
from turnsheet.tables.outside import OutsideFile
from turnsheet.tables.values import Cell, yes_no

_LONGEST_NAME = 30


_DICE = Arg("dice", "such as 1d6, 2d6, d66, 1d10 or 1d100", reading.table_dice)


def chart(
    move: BcsMove,
    name: str,
    file: OutsideFile,
    sheet: str | None = None,
    dice: Handful | None = None,
    player: str | None = None,
    **terms: Any,
) -> None:
    """Fill in one of the series' charts, or add a roll table of the player's own, which may have such a name too."""
    usual = series_charts.called(name)
    has_own_terms = dice not in (None, ONE_DIE) or any(terms.values())
    if usual and not has_own_terms:
        notes: list[str] = []
        grid = file.grid(sheet, notes, usual.is_printed_in, as_printed=True)
        if usual.is_printed_in(grid) or dice is None:
            whose = _whose(move, grid, player) if usual.of_a_player else FIRST
            move.told.append(series_charts.fill(move, usual, grid, whose))
            move.notes += notes
            return
    _roll_table(move, name, file, sheet, dice, player=player, **terms)


CHART = Action(
    "chart",
    "add a chart, as it is printed",
    chart,
    args=(
        operand("name", "Activations, Terrain, Air Points, Replacements, or what your own roll table is called"),
        operand("file", ANY_FILE, file=True),
        SHEET,
        _DICE,
        Arg("player", "whom it is for, or 'each' for a roll each; the default is one roll for both"),
        switch("each_turn", "Next Turn rolls it"),
        Arg("modifier", "added to every roll", modifier),
        Arg("column_by", "the result that chooses its column, such as Weather or 'Last Weather'"),
        Arg("result_is", "'a pool', 'a condition' or 'only shown'", reading.result_kind),
    ),
)


def _roll_table(
    move: BcsMove, name: str, file: OutsideFile, sheet: str | None, dice: Handful | None, **terms: Any
) -> None:
    grid = file.grid(sheet, move.notes, lambda grid: own_table.has_rolls(grid, dice), as_printed=True)
    if (of_fights := fight_charts.called(name)) and dice in (None, TWO_DICE) and not any(terms.values()):
        move.told.append(fight_charts.fill(move, of_fights, grid))
        return
    if dice is None:
        likely = str(own_table.likely_dice(grid) or ONE_DIE)
        raise Question(f"Which dice does {name} take, such as {likely}?", "dice", likely)
    move.told.append(own_table.add_table(move, name, grid, dice, **terms))


def arrivals(move: BcsMove, file: OutsideFile, sheet: str | None = None, player: str | None = None) -> None:
    """Add an Order of Arrival. Of a workbook, the sheets that are named for a player are read, if it has any."""
    columns = _roster_columns(move, file, sheet)
    if w.ARRIVES in columns and _is_a_roster(columns):
        roster_files.import_roster(move, file, sheet, player)
    elif named := _players_sheets(move, file, sheet, player):
        grids = {name: file.grid(name, [], has_lists) for name in named}
        read_arrivals(move, [(layout_of(grids[name], move.charts), whose) for name, whose in named.items()])
        move.notes += file.unread(named)
    else:
        grid = file.grid(sheet, move.notes, has_lists)
        layout = layout_of(grid, move.charts)
        names_its_players = all(row.player for row in layout.rows)
        read_arrivals(move, [(layout, FIRST if names_its_players else _whose(move, grid, player))])


ARRIVALS = Action(
    "arrivals",
    "add an Order of Arrival, as it is printed",
    arrivals,
    args=(operand("file", ANY_FILE, file=True), SHEET, PLAYER),
)


def _players_sheets(move: BcsMove, file: OutsideFile, sheet: str | None, player: str | None) -> dict[str, Player]:
    """Return the sheets that are named for a player, or for the one that is asked for."""
    asked = called(move.charts.players, player) if player else None
    owners = {each.name: sole_player_in(each.name, move.charts) for each in file.chosen(sheet)}
    return {name: owner for name, owner in owners.items() if owner and asked in (None, owner)}


def _roster_columns(move: BcsMove, file: OutsideFile, sheet: str | None) -> set[Cell]:
    """Return the columns that the file has, if it can be read as a roster."""
    try:
        found = file.tables(roster_columns.sought(move.charts), sheet)[0]
    except Refusal:
        return set()
    if has_lists(found.sheet.grid()):
        return set()
    return set(roster_columns.our_headings(found.table, move.charts).header) - {None}


def _is_a_roster(columns: set[Cell]) -> bool:
    """Return whether it has a unit to a row. One that only says when and where its units arrive may have lists."""
    if w.ARRIVES in columns:
        return bool(columns - {"Unit", "Player", w.ARRIVES, w.ENTRY_AREA})
    return bool(columns)


def _whose(move: BcsMove, grid: Grid, player: str | None) -> Player:
    """Return the player given, or named in the title. Otherwise a button asks, and a command takes the first."""
    if player:
        return called(move.charts.players, player)
    titles = (filled(line)[0].words for line in grid[:2] if is_lone(line))
    if named := sole_player_in(" / ".join(titles), move.charts):
        return named
    move.questions.append(Question(f"Whose is this, {listed(move.charts.players)}?", "player", move.charts.players[0]))
    return FIRST


def take_in(
    move: BcsMove,
    file: OutsideFile,
    name: str | None = None,
    rolled: bool | None = None,
    dice: Handful | None = None,
    sheet: str | None = None,
    player: str | None = None,
    steps: str | None = None,
) -> None:
    """Import a file, whatever it is. The player sees what has been read before it counts."""
    columns = _roster_columns(move, file, sheet)
    if _is_a_roster(columns):
        roster_files.import_roster(move, file, sheet, player, steps)
        move.told.append(move.events[0].sentence)
    elif has_lists(grid := file.grid(sheet, [], lambda _: True, as_printed=True)) or columns:
        arrivals(move, file, sheet, player)
    elif usual := series_charts.printed_in(grid):
        chart(move, usual.spec.name, file, sheet, player=player)
    elif name is None:
        title = filled(grid[0])[0].words if is_lone(grid[0]) else file.name.rpartition(".")[0]
        raise Question(
            "This is taken for a roll table. What is it called?", "name", title[:_LONGEST_NAME] or "My table"
        )
    elif dice and rolled is None:
        raise Question(f"Does Next Turn roll on {name}, Yes or No?", "rolled", "No")
    else:
        _roll_table(move, name, file, sheet, dice, each_turn=bool(rolled))
    move.warn("\n".join([*move.told, *move.notes]))
    move.told, move.notes = [], []


TAKE_IN = Action(
    "take in",
    "add a roster, an Order of Arrival or a chart",
    take_in,
    args=(
        operand("file", ANY_FILE, file=True),
        Arg("name", "what a roll table is called"),
        Arg("rolled", "whether Next Turn rolls it", yes_no),
        _DICE,
        SHEET,
        PLAYER,
        STEPS_COLUMN,
    ),
    button_only=True,
)
