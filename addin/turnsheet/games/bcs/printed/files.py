"""The commands that take a printed file, and the Import button, which tells for itself what it has been given."""

from typing import Any

from turnsheet.engine.dice import ONE_DIE, Handful
from turnsheet.errors import Question, Refusal, listed
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army import roster_files
from turnsheet.games.bcs.army.army import BcsMove
from turnsheet.games.bcs.army.sides import players_in
from turnsheet.games.bcs.players import FIRST, Player, called
from turnsheet.games.bcs.printed import own_table, series_charts
from turnsheet.games.bcs.printed.arrival_rows import has_lists, layout_of
from turnsheet.games.bcs.printed.arrivals import read_arrivals
from turnsheet.tables.grid import Grid, filled, is_lone
from turnsheet.tables.outside import OutsideFile
from turnsheet.tables.values import Cell


def chart(
    move: BcsMove, name: str, file: OutsideFile, sheet: str | None = None, dice: Handful | None = None, **terms: Any
) -> None:
    """Fill in one of the series' charts, or add a roll table of the player's own."""
    notes: list[str] = []
    grid = file.grid(sheet, notes, as_printed=True)
    if usual := series_charts.called(name):
        player = _whose(move, grid, terms.get("player")) if usual.of_a_player else FIRST
        move.told.append(series_charts.fill(move, usual, grid, player))
    elif dice is None:
        likely = str(own_table.likely_dice(grid) or ONE_DIE)
        raise Question(f"Which dice does {name} take, such as {likely}?", "dice", likely)
    else:
        move.told.append(own_table.add_table(move, name, grid, dice, **terms))
    move.notes += notes


def arrivals(move: BcsMove, file: OutsideFile, sheet: str | None = None, player: str | None = None) -> None:
    """Add an Order of Arrival. Of a workbook, the sheets that are named for a player are read, if it has any."""
    if w.ARRIVES in (columns := _roster_columns(move, file, sheet)) and _is_a_roster(columns):
        roster_files.import_roster(move, file, sheet, player)
        return
    named = {
        each.name: found[0] for each in file.chosen(sheet) if len(found := players_in(each.name, move.charts)) == 1
    }
    named = {name: whose for name, whose in named.items() if not player or whose == called(move.charts.players, player)}
    for name, whose in named.items():
        move.told.append(read_arrivals(move, layout_of(file.grid(name, []), move.charts), whose))
    if named:
        move.notes += file.unread(named)
        return
    grid = file.grid(sheet, move.notes)
    layout = layout_of(grid, move.charts)
    whose = FIRST if not player and all(row.player for row in layout.rows) else _whose(move, grid, player)
    move.told.append(read_arrivals(move, layout, whose))


def _roster_columns(move: BcsMove, file: OutsideFile, sheet: str | None) -> set[Cell]:
    """The columns that it has, if it can be read as a roster."""
    try:
        found = file.tables(roster_files.sought(move.charts), sheet)[0]
    except Refusal:
        return set()
    return set() if has_lists(found.sheet.grid()) else set(roster_files.our_headings(found.table, move.charts).header)


def _is_a_roster(columns: set[Cell]) -> bool:
    """Whether it has a unit to a row. One that only says when and where its units arrive may have lists."""
    return bool(columns) and (w.ARRIVES not in columns or not columns <= {"Unit", "Player", None, *w.ARRIVAL_WORDS})


def _whose(move: BcsMove, grid: Grid, player: str | None) -> Player:
    """The player that is given, or named in the title. Otherwise a button asks, and a command takes the first."""
    if player:
        return called(move.charts.players, player)
    named = {each for line in grid[:2] if is_lone(line) for each in players_in(filled(line)[0].value, move.charts)}
    if len(named) == 1:
        return named.pop()
    move.questions.append(Question(f"Whose is this, {listed(move.charts.players)}?", "player", move.charts.players[0]))
    return FIRST


def take_in(move: BcsMove, file: OutsideFile, name: str | None = None, rolled: bool | None = None, **args: Any) -> None:
    """Whatever it is. The player sees what has been read before it counts."""
    player = args.get("player")
    if _is_a_roster(columns := _roster_columns(move, file, args.get("sheet"))):
        roster_files.import_roster(move, file, args.get("sheet"), player, args.get("steps"))
        move.told.append(move.events[0].sentence)
    elif has_lists(grid := file.grid(None, [])) or columns:
        arrivals(move, file, player=player)
    elif usual := series_charts.with_its_headings(grid):
        chart(move, usual.spec.name, file, player=player)
    else:
        if name is None:
            title = filled(grid[0])[0].words if is_lone(grid[0]) else file.name.rpartition(".")[0]
            raise Question("This is taken for a roll table. What is it called?", "name", title[:30] or "My table")
        if rolled is None and args.get("dice"):
            raise Question(f"Does Next Turn roll on {name}, Yes or No?", "rolled", "No")
        chart(move, name, file, dice=args.get("dice"), each_turn=bool(rolled))
    move.warn("\n".join([*move.told, *move.notes]))
    move.told, move.notes = [], []
