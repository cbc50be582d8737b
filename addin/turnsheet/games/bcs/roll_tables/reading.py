"""Reads the player's own roll tables from the Charts sheet, and settles what becomes of their results."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from graphlib import CycleError, TopologicalSorter

from msgspec.structs import replace

from turnsheet.engine.dice import Handful, handful
from turnsheet.errors import Faults, Malformed, listed, located
from turnsheet.games.bcs import kinds
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.players import for_whom
from turnsheet.games.bcs.roll_tables.printed import Printed, read_printed, readings
from turnsheet.games.bcs.roll_tables.shapes import ROLL, shapes_of
from turnsheet.games.bcs.roll_tables.spellings import HIGHEST
from turnsheet.games.bcs.roll_tables.tables import GameTable, Output, Period, Result
from turnsheet.games.bcs.turn.amounts import NOTHING, amount, number, shown
from turnsheet.games.bcs.turn.calendar import Calendar
from turnsheet.tables import names
from turnsheet.tables.grid import Grid, filled, grid_of, left_out
from turnsheet.tables.schema import Column, chart
from turnsheet.tables.table import Row, Table
from turnsheet.tables.values import Cell, choice, fold, is_blank, quoted, text, whole

# The usual ones. A table can take any.
DICE = tuple(map(handful, ("1d6", "2d6", "3d6", "d66", "1d10", "1d100", "2d10", "1d4", "1d8", "1d12", "1d20")))
EACH_TURN, LATER_TURNS, ON_DEMAND = "Each turn", "From turn 2", "On demand"
ROLLED = {EACH_TURN: 1, LATER_TURNS: 2, ON_DEMAND: 0}  # from which turn
KINDS = POOL, CONDITION, SHOWN = "A pool", "A condition", "Only shown"
GRID = ("1st", "2nd", "3rd", *(f"{place}th" for place in range(4, 21)))  # the columns of a printed table
OWN_TABLES = chart(
    "OwnTables",
    "Your roll tables",
    Column("Table", names=kinds.OWN),
    Column("Dice", centred=True, choices=tuple(map(str, DICE))),
    Column("Rolled", centred=True, choices=tuple(ROLLED)),
    Column("For", centred=True, names=(kinds.PLAYER,)),
    Column("Modifier", centred=True),
    Column("Column by", centred=True, names=(*kinds.OWN, kinds.CONDITION), wording="(?:^|(?<=^last )){}$"),
    Column("Result is", centred=True, choices=KINDS),
    *(Column(letter, centred=True, names=kinds.OWN) for letter in GRID),
    spare=12,
    in_blocks=True,
)
TERMS = OWN_TABLES.headings[: -len(GRID)]


def table_dice(value: Cell) -> Handful:
    if (dice := handful(value)).dice > 10 or dice.dice * dice.sides > HIGHEST:
        raise Malformed(f"Found {quoted(value)}, but a table takes at most 10 dice, and totals up to {HIGHEST}.")
    return dice


def result_kind(value: Cell) -> str:
    found = names.fitting(fold(value), KINDS)
    return found[0] if len(found) == 1 else choice(*KINDS)(value)


def blocks(table: Table) -> Iterator[tuple[Row, range]]:
    """Return the row that names each table, and the indexes of all of its rows."""
    firsts: list[Row] = []
    for row in table.rows(OWN_TABLES.headings):
        if not firsts and is_blank(row["Table"]):
            raise Malformed("These rows belong to no table. Type its name here.", row.where("Table"))
        if not firsts or fold(row["Table"]) not in ("", fold(firsts[-1]["Table"])):
            firsts.append(row)
        elif stray := next((c for c in TERMS[1:] if fold(row[c]) not in ("", fold(firsts[-1][c]))), None):
            raise Malformed("This belongs in the row that has the table's name.", row.where(stray))
    ends = [row.index for row in firsts[1:]] + [len(table.body)]
    return ((row, range(row.index, end)) for row, end in zip(firsts, ends, strict=False))


def read_own_tables(table: Table, calendar: Calendar, sides: Sequence[str], taken: Sequence[str]) -> list[GameTable]:
    """Return the tables of the Charts sheet. `taken` has the names of the game's other tables, and of their dice."""
    found: list[GameTable] = []
    taken = list(taken)
    for first, indexes in blocks(table):
        name = first.get("Table", text)
        if other := names.exact(name, taken):
            raise Malformed(
                f"This game already has a table or a die called {other}. Choose another name.", first.where("Table")
            )
        taken.append(name)
        left, right = table.positions((GRID[0], GRID[-1]))
        rows = [table.body[index][left : right + 1] for index in indexes]
        grid = grid_of(table.sheet, rows, table.top + 1 + indexes.start, table.left + left)
        with located(first.where("Table")):
            found += _tables(first, grid, calendar, sides)
    return _linked(found, sides)


def _tables(first: Row, grid: Grid, calendar: Calendar, sides: Sequence[str]) -> Iterator[GameTable]:
    name, dice, modifier = first.words("Table"), first.get("Dice", table_dice), first.maybe("Modifier", whole(-99, 99))
    from_turn = ROLLED[first.maybe("Rolled", choice(*ROLLED)) or ON_DEMAND]
    by, kind = first.words("Column by"), first.maybe("Result is", result_kind)
    by_turn = bool(from_turn) and not by
    read = partial(read_printed, name=name, dice=dice, modifier=modifier, calendar=calendar, by_turn=by_turn)
    printed, *others = readings(shapes_of(grid, name, dice), read)
    lines = " Or: ".join(each.in_a_line for each in (printed, *others))
    doubt = f"{name} can be read in several ways. {lines} Type {ROLL} as the heading of its rolls." if others else ""
    periods = printed.periods
    source, last_turn = re.subn(r"(?i)^(last|previous)( turn('s)?)? |,? \(?(of )?last turn\)?$", "", by)
    sharers = for_whom(sides, first)
    for players in sharers:
        whose = f"{sides[players[0] - 1]} " if len(sharers) > 1 else ""
        outputs = outputs_of(printed, name, bool(from_turn), bool(by), kind, whose)
        yield GameTable(
            name,
            periods[0].rows.dice,
            periods if doubt else with_points(periods, outputs),
            outputs,
            players,
            die=fold(whose + name),
            label=f"{whose}{name} ({dice})",
            from_turn=from_turn,
            chosen_by=source,
            of_last_turn=bool(last_turn),
            own=True,
            where=first.where("Table"),
            reads_one_column=printed.one_column and not from_turn,
            left_out=left_out([filled(cells)[0] for cells in (*printed.shape.notes, *printed.shape.other_rows)]),
            doubt=doubt,
        )


def outputs_of(
    printed: Printed, name: str, each_turn: bool, is_chosen: bool, kind: str | None, whose: str = ""
) -> dict[str, Output]:
    """Return a table's outputs, by column.

    Columns of which only one is read all give the table's own result. Next Turn picks none itself.
    """
    columns, kind = printed.periods[0].rows.columns, kind or ("" if each_turn else SHOWN)
    if is_chosen or (printed.one_column and not each_turn):
        return {column: _output([name], whose, kind) for column in columns}
    return {column: _output([column, name] if len(columns) == 1 else [column], whose, kind) for column in columns}


def _output(called: list[str], whose: str, kind: str) -> Output:
    """Return what becomes of a result.

    One named as a pool or condition of the series is that, unless `kind` differs.
    """
    pools = [pool for each in called for pool in names.begun(each, w.POOLS)]
    conditions = [found for each in called if (found := names.exact(each, w.CONDITIONS))]
    name = called[-1] if fold(called[0]) == "result" else called[0]
    if kind == POOL or (pools and not kind):
        return Output(name, pool=next(iter(pools), name))
    if kind == CONDITION or (conditions and not kind):
        return Output(name, condition=whose + next(iter(conditions), name))
    return Output(name)


def with_points(periods: Sequence[Period], outputs: Mapping[str, Output]) -> list[Period]:
    """Return the periods, with a number for each result that fills a pool."""
    faults, found = Faults(), []
    for period in periods:
        columns = {column: list(runs) for column, runs in period.rows.columns.items()}
        for column, runs in columns.items():
            if pool := outputs[column].pool:
                for place, each in enumerate(runs):
                    with faults.gathered(each.result_at):
                        runs[place] = each._replace(result=_points(each.result, pool))
        found.append(period._replace(rows=replace(period.rows, columns=columns)))
    faults.refuse()
    return found


def _points(result: Result, pool: str) -> Result:
    points = None if amount(result) is None else number(result)
    if points is None or (pool in w.POOLS and (points.denominator > 1 or points < 0)):
        kind = "a whole number" if pool in w.POOLS else "a number"
        raise Malformed(f"{quoted(result)} fills the pool {pool}, so it must be {kind}.")
    return result if result == NOTHING else shown(points)


def _linked(tables: list[GameTable], sides: Sequence[str]) -> list[GameTable]:
    """Return the tables, each with the whole name of the condition that chooses its column.

    Such a result becomes one.
    """
    for place, table in enumerate(tables):
        if not table.chosen_by:
            continue
        sources = [
            (index, column)
            for index, other in enumerate(tables)
            for column, output in other.outputs.items()
            if fold(table.chosen_by) in (fold(output.name), fold(output.condition))
            or (fold(table.chosen_by) == fold(other.name) and len({each.name for each in other.outputs.values()}) == 1)
        ]
        sources = [each for each in sources if tables[each[0]].players == table.players] or sources
        condition = names.exact(table.chosen_by, w.CONDITIONS) or ""
        for index, column in (each for each in sources if each[0] == sources[0][0]):
            other, output = tables[index], tables[index].outputs[column]
            whose = f"{sides[other.players[0] - 1]} " if other.die != fold(other.name) else ""
            condition = output.condition or whose + output.name
            tables[index] = replace(other, outputs={**other.outputs, column: output._replace(condition=condition)})
        if not condition:
            results = dict.fromkeys(
                [*w.CONDITIONS, *(each.name for other in tables for each in other.outputs.values())]
            )
            raise Malformed(
                f"{table.name} goes by {quoted(table.chosen_by)}, but this game's results are "
                f"{listed(results, 'and')}. "
                "Put 'Last' in front for that of the last turn.",
                table.where,
            )
        usual = table.column_for(w.CONDITIONS.get(condition, "")) or next(iter(table.outputs))
        tables[place] = replace(tables[place], chosen_by=condition, first_column=usual)
    return tables


def in_rolling_order(tables: Sequence[GameTable]) -> list[GameTable]:
    """Return the tables as listed, except that each comes after those that choose its column on the same turn."""
    after = {
        place: [
            index
            for index, other in enumerate(tables)
            if table.chosen_by and not table.of_last_turn and other.results(table.chosen_by)
        ]
        for place, table in enumerate(tables)
    }
    depths: dict[int, int] = {}
    try:
        for place in TopologicalSorter(after).static_order():
            depths[place] = max((depths[index] + 1 for index in after[place]), default=0)
    except CycleError as cycle:
        table = tables[cycle.args[1][0]]
        raise Malformed(
            f"{table.name} goes by a result that it would have to wait for. For that of the last turn, type "
            f"'Last {table.chosen_by}' under Column by.",
            table.where,
        ) from None
    return [tables[place] for place in sorted(depths, key=lambda place: (depths[place], place))]
