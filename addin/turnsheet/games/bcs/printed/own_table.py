"""Puts a printed roll table among the player's own."""

from contextlib import suppress

from turnsheet.engine.dice import Handful
from turnsheet.errors import Malformed, Refusal, listed, located
from turnsheet.games.bcs.army.army import BcsMove
from turnsheet.games.bcs.players import BOTH, EACH
from turnsheet.games.bcs.roll_tables import reading, shapes
from turnsheet.games.bcs.roll_tables.printed import Printed, read_printed
from turnsheet.games.bcs.roll_tables.reading import GRID, OWN_TABLES, TERMS
from turnsheet.tables.grid import Grid
from turnsheet.tables.table import Cells, Row
from turnsheet.tables.values import choice, fold, unmarked


def likely_dice(grid: Grid) -> Handful | None:
    """The first of the usual dice that its rolls are for."""
    for dice in reading.DICE:
        with suppress(Refusal):
            if shapes.fits(shapes.shape_of(grid, "", dice), dice):
                return dice
    return None


def add_table(
    move: BcsMove,
    name: str,
    grid: Grid,
    dice: Handful,
    player: str | None = None,
    each_turn: bool = False,
    modifier: int | None = None,
    column_by: str | None = None,
    result_is: str | None = None,
) -> str:
    """Add it, in the place of any of the same name. Gives how it was read."""
    if modifier is None and shapes.runs_past(shapes.shape_of(grid, name, dice), dice):
        modifier = 0
    # Read here first, so that a refusal names the file's own cell.
    printed = read_printed(grid, name, dice, modifier, move.charts.calendar, by_turn=each_turn and not column_by)
    outputs = reading.outputs_of(printed, name, bool(column_by), result_is or ("" if each_turn else reading.SHOWN))
    reading.with_points(printed.periods, outputs)
    with located("--player"):
        whom = choice(*move.charts.players, BOTH, EACH)(player or BOTH)
    rolled = reading.EACH_TURN if each_turn else reading.ON_DEMAND
    _put(move, (name, str(dice), rolled, whom, modifier, column_by, result_is), printed.grid)
    pools = [output.pool for output in dict.fromkeys(outputs.values()) if output.pool]
    fills = f" It fills {listed(pools, 'and')}." if pools else ""
    return f"Read {name} ({dice}), with {printed.how_read}.{fills}{printed.left_out}{_marks(printed)}"


def _marks(printed: Printed) -> str:
    marked = [spot for line in printed.grid for spot in line if unmarked(spot.value) != spot.value]
    cells = [f"{spot.words} ({spot.where.rpartition('!')[2]})" for spot in marked[:4]]
    return f" Turnsheet does not follow the footnotes, as of {listed(cells, 'and')}." if cells else ""


def _put(move: BcsMove, terms: Cells, grid: Grid) -> None:
    if len(grid[0]) > len(GRID):
        raise Malformed(f"A table has at most {len(GRID)} columns. Split this one in two.", grid[0][len(GRID)].where)
    block: list[Cells] = []
    for line in grid:
        cells = [spot.words or None for spot in line]
        block.append([*([None] * len(TERMS) if block else terms), *cells, *[None] * (len(GRID) - len(cells))])
    table = move.charts.tables[OWN_TABLES.name]
    last = max((row.index + 2 for row in table.rows(OWN_TABLES.headings)), default=0)
    namesakes = (indexes for row, indexes in reading.blocks(table) if fold(row["Table"]) == fold(terms[0]))
    old = next(namesakes, range(last, last))
    empty: Cells = [None] * len(OWN_TABLES.columns)
    rows: list[Cells] = [
        *(Row(table, index, cells).under(OWN_TABLES.headings) for index, cells in enumerate(table.body)),
        empty,
    ]
    move.rewritten[OWN_TABLES.name] = [*rows[: old.start], *block, empty, *rows[old.stop : max(last - 1, 0)]]
