"""The chart that holds the player's own roll tables, one under the other, and the command that adds one from a file."""

import re
from collections.abc import Iterator, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from msgspec.structs import replace

from turnsheet.engine.dice import D66, ONE_DIE, TWO_DICE, Handful, handful
from turnsheet.errors import Malformed, listed, located
from turnsheet.games.campaign import kinds
from turnsheet.games.campaign.amounts import amount
from turnsheet.games.campaign.army import AnyMove
from turnsheet.games.campaign.calendar import Calendar
from turnsheet.games.campaign.game_tables import GameTable, Output
from turnsheet.games.campaign.players import BOTH, EACH, for_whom
from turnsheet.games.campaign.printed_table import HEADINGS, read_periods
from turnsheet.games.campaign.roll_tables import Band
from turnsheet.tables import names
from turnsheet.tables.outside import OutsideFile
from turnsheet.tables.schema import Column, chart
from turnsheet.tables.table import Cells, Row, Table
from turnsheet.tables.values import Cell, choice, fold, is_blank, quoted, text, tidy, whole

DICE = (ONE_DIE, TWO_DICE, D66)
EACH_TURN, LATER_TURNS, ON_DEMAND = "Each turn", "From turn 2", "On demand"
_FROM_TURN = {EACH_TURN: 1, LATER_TURNS: 2, ON_DEMAND: 0}
KINDS = POOL, CONDITION, SHOWN = "A pool", "A condition", "Only shown"
GRID = ("1st", "2nd", "3rd", *(f"{place}th" for place in range(4, 15)))  # the columns of a printed table
OWN_TABLES = chart(
    "OwnTables",
    "Your roll tables",
    Column("Table", names=kinds.OWN),
    Column("Dice", centred=True, choices=tuple(map(str, DICE))),
    Column("Rolled", centred=True, choices=tuple(_FROM_TURN)),
    Column("For", centred=True, names=(kinds.PLAYER,)),
    Column("Modifier", centred=True),
    Column("Column by", centred=True, names=(*kinds.OWN, kinds.CONDITION), wording="(?:^|(?<=^last )){}$"),
    Column("Result is", centred=True, choices=KINDS),
    *(Column(letter, centred=True, names=kinds.OWN) for letter in GRID),
    spare=12,
    in_blocks=True,
)
_SETTINGS = OWN_TABLES.headings[: -len(GRID)]


class Known(NamedTuple):
    """What the rest of the game has, to which a table can refer."""

    calendar: Calendar
    players: Sequence[str]
    pools: Sequence[str]
    conditions: Mapping[str, str]  # with what each is until it is set
    taken: Sequence[str]  # the names of other tables, and of their dice


def table_dice(value: Cell) -> Handful:
    if (dice := handful(value)) not in DICE:
        raise Malformed(f"Found {quoted(value)}, but a table takes {listed(DICE)}.")
    return dice


def result_kind(value: Cell) -> str:
    found = names.fitting(fold(value), KINDS)
    return found[0] if len(found) == 1 else choice(*KINDS)(value)


def _blocks(table: Table) -> Iterator[tuple[Row, range]]:
    """The row that names each table, and the indexes of all of its rows."""
    firsts: list[Row] = []
    for row in table.rows(OWN_TABLES.headings):
        if not firsts and is_blank(row["Table"]):
            raise Malformed("These rows belong to no table. Type its name here.", row.where("Table"))
        if not firsts or fold(row["Table"]) not in ("", fold(firsts[-1]["Table"])):
            firsts.append(row)
        elif stray := next((c for c in _SETTINGS[1:] if fold(row[c]) not in ("", fold(firsts[-1][c]))), None):
            raise Malformed("This belongs in the row that has the table's name.", row.where(stray))
    ends = [row.index for row in firsts[1:]] + [len(table.body)]
    return ((row, range(row.index, end)) for row, end in zip(firsts, ends, strict=False))


def read_own_tables(table: Table, known: Known) -> list[GameTable]:
    found: list[GameTable] = []
    taken = list(known.taken)
    for first, indexes in _blocks(table):
        name = first.get("Table", text)
        if other := names.exact(name, taken):
            raise Malformed(
                f"This game already has a table or a die called {other}. Choose another name.", first.where("Table")
            )
        taken.append(name)
        left, right = table.positions((GRID[0], GRID[-1]))
        rows = [table.body[index][left : right + 1] for index in indexes]
        top = next((place for place, cells in enumerate(rows) if not all(map(is_blank, cells))), 0)
        grid = Table(name, rows[top], rows[top + 1 :], table.sheet, table.top + 1 + indexes[top], table.left + left)
        found += _tables(first, grid, known)
    return _linked(found, known)


def _tables(first: Row, grid: Table, known: Known) -> Iterator[GameTable]:
    name, dice = grid.title, first.get("Dice", table_dice)
    periods = read_periods(grid, name, dice, first.maybe("Modifier", whole(-99, 99)), known.calendar)
    from_turn = _FROM_TURN[first.maybe("Rolled", choice(*_FROM_TURN)) or ON_DEMAND]
    by, kind = first.words("Column by"), first.maybe("Result is", result_kind)
    source, last_turn = re.subn(r"(?i)^(last|previous)( turn('s)?)? |,? \(?(of )?last turn\)?$", "", by)
    columns, sharers = list(periods[0].rows.columns), for_whom(known.players, first)
    for players in sharers:
        whose = f"{known.players[players[0] - 1]} " if len(sharers) > 1 else ""
        outputs = {}
        for column in columns:
            called = [name] if by else [column, name] if len(columns) == 1 else [column]
            outputs[column] = _output(called, whose, kind or ("" if from_turn else SHOWN), known)
        for period in periods:
            _check_amounts(period.rows.columns, outputs, known)
        yield GameTable(
            name,
            dice,
            periods,
            outputs,
            players,
            die=fold(whose + name),
            label=f"{whose}{name} ({dice})",
            from_turn=from_turn,
            chosen_by=source,
            of_last_turn=bool(last_turn),
            own=True,
            where=first.where("Table"),
        )


def _output(called: list[str], whose: str, kind: str, known: Known) -> Output:
    """A result that is called as one of the series' pools or conditions is that, unless the player says otherwise."""
    pools = [pool for each in called for pool in names.begun(each, known.pools)]
    conditions = [found for each in called if (found := names.exact(each, known.conditions))]
    name = called[-1] if fold(called[0]) == "result" else called[0]
    if kind == POOL or (pools and not kind):
        return Output(name, pool=next(iter(pools), name))
    if kind == CONDITION or (conditions and not kind):
        return Output(name, condition=whose + next(iter(conditions), name))
    return Output(name)


def _check_amounts(columns: Mapping[str, Sequence[Band]], outputs: Mapping[str, Output], known: Known) -> None:
    for column, (_, pool, _) in outputs.items():
        for band in columns[column] if pool else ():
            points = amount(band.result)
            if points is None or (pool in known.pools and (points.denominator > 1 or points < 0)):
                kind = "a whole number" if pool in known.pools else "a number"
                raise Malformed(
                    f"{quoted(band.result)} fills the pool {pool}, so it must be {kind}.", band.result_at or band.where
                )


def _linked(tables: list[GameTable], known: Known) -> list[GameTable]:
    """Each with the whole name of the condition that chooses its column. A result that does so is a condition."""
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
        condition = names.exact(table.chosen_by, known.conditions) or ""
        for index, column in (each for each in sources if each[0] == sources[0][0]):
            other, output = tables[index], tables[index].outputs[column]
            whose = f"{known.players[other.players[0] - 1]} " if other.die != fold(other.name) else ""
            condition = output.condition or whose + output.name
            tables[index] = replace(other, outputs={**other.outputs, column: output._replace(condition=condition)})
        if not condition:
            results = dict.fromkeys(
                [*known.conditions, *(each.name for other in tables for each in other.outputs.values())]
            )
            raise Malformed(
                f"{table.name} goes by {quoted(table.chosen_by)}, but this game's results are "
                f"{listed(results, 'and')}. "
                "Put 'Last' in front for that of the last turn.",
                table.where,
            )
        usual = table.column_for(known.conditions.get(condition, "")) or next(iter(table.outputs))
        tables[place] = replace(tables[place], chosen_by=condition, first_column=usual)
    return tables


def in_rolling_order(tables: Sequence[GameTable]) -> list[GameTable]:
    """As they are listed, except that each comes after those that choose its column on the same turn."""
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


def add_table(
    move: AnyMove,
    name: str,
    file: OutsideFile,
    dice: Handful,
    sheet: str | None = None,
    player: str | None = None,
    each_turn: bool = False,
    modifier: int | None = None,
    column_by: str | None = None,
    result_is: str | None = None,
) -> None:
    """It takes the place of a table of the same name."""
    printed = file.table(HEADINGS, sheet, move.notes)
    lines = [printed.header, *(row.cells for row in printed.rows())]
    used = [place for place in range(len(printed.header)) if any(not is_blank(cells[place]) for cells in lines)]
    if len(used) > len(GRID):
        raise Malformed(f"A table has at most {len(GRID)} columns.", printed.where(-1, used[len(GRID)]))
    read_periods(printed, name, dice, modifier, move.charts.calendar)  # so that a refusal names the file's own cell
    with located("--player"):
        whom = choice(*move.charts.players, BOTH, EACH)(player or BOTH)
    settings = (name, str(dice), EACH_TURN if each_turn else ON_DEMAND, whom, modifier, column_by, result_is)
    block: list[Cells] = []
    for cells in lines:
        grid = [None if is_blank(cells[place]) else tidy(str(cells[place])) for place in used]
        block.append([*([None] * len(settings) if block else settings), *grid, *[None] * (len(GRID) - len(used))])
    table = move.charts.own_tables_chart
    last = max((row.index + 2 for row in table.rows(OWN_TABLES.headings)), default=0)
    old = next((indexes for row, indexes in _blocks(table) if fold(row["Table"]) == fold(name)), range(last, last))
    empty: Cells = [None] * len(OWN_TABLES.columns)
    rows: list[Cells] = [
        *(Row(table, index, cells).under(OWN_TABLES.headings) for index, cells in enumerate(table.body)),
        empty,
    ]
    move.rewritten[OWN_TABLES.name] = [*rows[: old.start], *block, empty, *rows[old.stop : max(last - 1, 0)]]
