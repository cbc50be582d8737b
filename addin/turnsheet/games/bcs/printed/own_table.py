"""Puts a printed roll table among the player's own."""

from contextlib import suppress

from turnsheet.engine.dice import Handful
from turnsheet.errors import Malformed, Refusal, listed, located
from turnsheet.games.bcs.army.army import BcsMove
from turnsheet.games.bcs.players import BOTH, EACH
from turnsheet.games.bcs.roll_tables import reading, shapes
from turnsheet.games.bcs.roll_tables.printed import read_printed
from turnsheet.games.bcs.roll_tables.reading import GRID, OWN_TABLES, TERMS
from turnsheet.tables.grid import Grid, footnotes
from turnsheet.tables.table import Cells, Row
from turnsheet.tables.values import choice, fold


def likely_dice(grid: Grid) -> Handful | None:
    """The first of the usual dice that its rolls are for."""
    for dice in reading.DICE:
        with suppress(Refusal):
            if shapes.fits(shapes.shape_of(grid, "", dice), dice):
                return dice
    return None


def has_rolls(grid: Grid, dice: Handful | None) -> bool:
    """Whether it is a table for these dice, or else for any of the usual ones."""
    if dice is None:
        return bool(likely_dice(grid))
    try:
        return shapes.is_a_roll_table(shapes.shape_of(grid, "", dice), dice)
    except Refusal:
        return False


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
    shape, runs_past = shapes.shape_of(grid, name, dice), ""
    if not shapes.is_a_roll_table(shape, dice):
        cause = f"No column or row of this has the rolls of {dice}. Give its own dice, or type Roll over its rolls."
        raise Malformed(cause, grid[0][0].where)
    if modifier is None and shapes.runs_past(shape, dice):
        modifier, runs_past = 0, f" It has rolls that {dice} makes only with a modifier."
    # Read here first, so that a refusal names the file's own cell.
    printed = read_printed(grid, name, dice, modifier, move.charts.calendar, by_turn=each_turn and not column_by)
    outputs = reading.outputs_of(printed, name, each_turn, bool(column_by), result_is)
    reading.with_points(printed.periods, outputs)
    with located("--player"):
        whom = choice(*move.charts.players, BOTH, EACH)(player or BOTH)
    rolled = reading.EACH_TURN if each_turn else reading.ON_DEMAND
    _put(move, (name, str(dice), rolled, whom, modifier, column_by, result_is), printed.grid)
    pools = [output.pool for output in dict.fromkeys(outputs.values()) if output.pool]
    fills = f" It fills {listed(pools, 'and')}." if pools else ""
    read = f"Read {name} ({dice}), with {printed.how_read}"
    return "".join((read, runs_past, fills, printed.left_out, footnotes(printed.grid)))


def _put(move: BcsMove, terms: Cells, grid: Grid) -> None:
    """In the place of its namesake, or else under the last table. An empty row follows each."""
    table = move.charts.tables[OWN_TABLES.name]
    empty: Cells = [None] * len(OWN_TABLES.columns)
    used = max((row.index + 1 for row in table.rows(OWN_TABLES.headings)), default=0)
    rows: list[Cells] = [
        Row(table, index, cells).under(OWN_TABLES.headings) for index, cells in enumerate(table.body[:used])
    ]
    namesakes = (indexes for row, indexes in reading.blocks(table) if fold(row["Table"]) == fold(terms[0]))
    if old := next(namesakes, None):
        before, after = rows[: old.start], rows[old.stop :]
    else:
        before, after = [*rows, empty] if rows else [], []
    move.rewritten[OWN_TABLES.name] = [*before, *_block(terms, grid), empty, *after]


def _block(terms: Cells, grid: Grid) -> list[Cells]:
    """The terms stand beside its first row."""
    if len(grid[0]) > len(GRID):
        raise Malformed(f"A table has at most {len(GRID)} columns. Split this one in two.", grid[0][len(GRID)].where)
    first, *others = ([spot.words or None for spot in line] + [None] * (len(GRID) - len(line)) for line in grid)
    return [[*terms, *first], *([None] * len(TERMS) + cells for cells in others)]
