"""Reads the player's own roll tables as they are printed, from the Charts sheet or from a file."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from msgspec.structs import replace

from turnsheet.engine.dice import D66, ONE_DIE, TWO_DICE, Handful, handful
from turnsheet.errors import Faults, Malformed, Refusal, listed, located
from turnsheet.games.bcs import kinds
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army.army import BcsMove
from turnsheet.games.bcs.players import BOTH, EACH, for_whom
from turnsheet.games.bcs.roll_tables.tables import (
    HIGHEST,
    LOWEST,
    Band,
    GameTable,
    Output,
    Period,
    Result,
    RollTable,
    band,
    totals,
)
from turnsheet.games.bcs.turn.amounts import NOTHING, amount, shown
from turnsheet.games.bcs.turn.calendar import Calendar
from turnsheet.tables import names
from turnsheet.tables.outside import OutsideFile, Sought
from turnsheet.tables.schema import Column, chart
from turnsheet.tables.table import Cells, Row, Table
from turnsheet.tables.values import Cell, bare, choice, fold, is_blank, quoted, text, tidy, whole

_ROLLS = ("Roll", "Die", "Dice", "Die roll", "Dice roll", "DR", "d6", "1d6", "2d6", "d66")
_TURNS, _DATES = ("Turns", "Turn", "Game turn", "Game turns"), ("Dates", "Date", "Day", "Days")
HEADINGS = Sought((*_ROLLS, *_TURNS, *_DATES))
_DASHES = "-\u2010\u2011\u2012\u2013\u2014\u2212"
_ALWAYS = (LOWEST, HIGHEST)
Turns = tuple[int, int]


def read_periods(grid: Table, name: str, dice: Handful, modifier: int | None, calendar: Calendar) -> list[Period]:
    """A printed table's rows, by bands of turns. With no column of rolls, headings are results and cells rolls."""
    headings = _headings(grid)
    roll, turns, dates = (
        next((h for h in headings if bare(h) in map(bare, words)), "") for words in (_ROLLS, _TURNS, _DATES)
    )
    columns = [heading for heading in headings if heading not in (roll, turns, dates)]
    if not columns or not grid.rows():
        raise Malformed(f"{name} needs a row of headings, such as Roll and Result, and rows under it.", grid.where())
    bands: list[tuple[Turns, str, Band]] = []
    when, faults = _ALWAYS, Faults()
    for row in (row for row in grid.rows() if any(map(bare, row.cells))):  # and no ruled line
        with faults.gathered():
            if turns and not is_blank(row[turns]):  # an empty cell is the one above it
                when = row.get(turns, lambda cell: _turns(cell, calendar))
            elif dates and not is_blank(row[dates]):
                when = row.get(dates, lambda cell: _dates(cell, calendar))
            bands += [(when, column or name, each) for column, each in _bands(row, roll, columns)]
    if modifier is None:
        _check_possible([each for *_, each in bands], dice, faults)
    faults.refuse()
    edges = sorted({edge for (first, last), *_ in bands for edge in (first, last + 1)})
    periods = []
    for first, after in pairwise(edges):
        found: dict[str, list[Band]] = {column: [] for column in (columns if roll else [name])}
        for (low, high), column, each in bands:
            if low <= first <= high:
                found[column].append(each)
        if any(found.values()):
            with faults.gathered():
                periods.append(Period(RollTable.of(name, dice, found, modifier or 0), first, after - 1))
    faults.refuse()
    if not periods:
        raise Malformed(f"{name} has no roll with a result, on any turn of this game.", grid.where())
    return periods


def _headings(grid: Table) -> list[str]:
    for row in grid.rows():
        for place, (heading, cell) in enumerate(zip(grid.header, row.cells, strict=True)):
            if is_blank(heading) and not is_blank(cell):
                raise Malformed(f"{quoted(cell)} stands in a column that has no heading.", grid.where(row.index, place))
    headings = []
    for place, heading in enumerate(grid.header):
        try:
            headings += [] if is_blank(heading) else [text(heading)]
        except Refusal as refusal:
            raise Malformed(refusal.cause, grid.where(-1, place)) from None
    return headings


def _bands(row: Row, roll: str, columns: list[str]) -> Iterator[tuple[str, Band]]:
    for column in columns:
        if roll and (result := row.maybe(column, _result)) is not None:
            yield column, band(row, roll, result)._replace(result_at=row.where(column))
        elif not roll and row.maybe(column, lambda cell: isinstance(cell, date) or _result(cell) != NOTHING):
            yield "", band(row, column, _result(column))


def _result(value: Cell) -> Result:
    words = text(value)
    if not words.strip(_DASHES):
        return NOTHING
    points = amount(words)
    return words if points is None or words.startswith("+") else shown(points)


def _check_possible(bands: list[Band], dice: Handful, faults: Faults) -> None:
    """Refuse a roll that the dice cannot make. An open end past them, such as 8+ on one die, allows for modifiers."""
    rolls = dice.ways()
    least = min([*rolls, *(each.high for each in bands if each.low == LOWEST)])
    most = max([*rolls, *(each.low for each in bands if each.high == HIGHEST)])
    for each in bands:
        for end in {each.low, each.high} - {LOWEST, HIGHEST}:
            if end not in rolls and (not least <= end <= most or min(rolls) < end < max(rolls)):
                with faults.gathered(each.where):
                    raise Malformed(
                        f"{dice} cannot roll {end}. If a modifier can bring that about, give the table one, or 0."
                    )


def _turns(value: Cell, calendar: Calendar) -> Turns:
    if fold(value) in ("all", "any"):
        return _ALWAYS
    if isinstance(value, date):
        raise Malformed(f"{quoted(value)} stands where turns belong. A spreadsheet turns 1-8 into a date: type 1 to 8.")
    try:
        first, last = (end if end in _ALWAYS else end - calendar.first_number + 1 for end in totals(value))
    except Malformed:
        raise Malformed(f"Found {quoted(value)}, but this must be turns such as 4, 1-8 or 9+.") from None
    return first, last


def _dates(value: Cell, calendar: Calendar) -> Turns:
    """The first and last turn of dates such as 4 Jan, 4-6 Jan, or 28 Dec to 3 Jan."""
    if fold(value) in ("all", "any"):
        return _ALWAYS
    words = fold(value)
    splits = [
        (words[: cut.start()].strip(), words[cut.end() :].strip()) for cut in re.finditer(f" to |[{_DASHES}]", words)
    ]
    for start, end in [(words, words), *splits]:
        with suppress(Refusal):
            last = calendar.read_day(end)
            first = calendar.read_day(f"{last.year}-{last.month}-{start}" if start.isdecimal() else start)
            if first <= last:
                turns = calendar.turns_in(first, last)
                return turns.start, turns.stop - 1
    raise Malformed(f"Found {quoted(value)}, but this must be dates of this game, such as 4 Jan or 4-6 Jan.")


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


def read_own_tables(table: Table, calendar: Calendar, sides: Sequence[str], taken: Sequence[str]) -> list[GameTable]:
    """The tables of the Charts sheet. `taken` has the names of the game's other tables, and of their dice."""
    found: list[GameTable] = []
    taken = list(taken)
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
        found += _tables(first, grid, calendar, sides)
    return _linked(found, sides)


def _tables(first: Row, grid: Table, calendar: Calendar, sides: Sequence[str]) -> Iterator[GameTable]:
    name, dice = grid.title, first.get("Dice", table_dice)
    periods = read_periods(grid, name, dice, first.maybe("Modifier", whole(-99, 99)), calendar)
    from_turn = _FROM_TURN[first.maybe("Rolled", choice(*_FROM_TURN)) or ON_DEMAND]
    by, kind = first.words("Column by"), first.maybe("Result is", result_kind)
    source, last_turn = re.subn(r"(?i)^(last|previous)( turn('s)?)? |,? \(?(of )?last turn\)?$", "", by)
    columns, sharers = list(periods[0].rows.columns), for_whom(sides, first)
    for players in sharers:
        whose = f"{sides[players[0] - 1]} " if len(sharers) > 1 else ""
        outputs = {}
        for column in columns:
            called = [name] if by else [column, name] if len(columns) == 1 else [column]
            outputs[column] = _output(called, whose, kind or ("" if from_turn else SHOWN))
        for period in periods:
            _check_amounts(period.rows.columns, outputs)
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


def _output(called: list[str], whose: str, kind: str) -> Output:
    """What becomes of a result. One named as a pool or condition of the series is that, unless `kind` differs."""
    pools = [pool for each in called for pool in names.begun(each, w.POOLS)]
    conditions = [found for each in called if (found := names.exact(each, w.CONDITIONS))]
    name = called[-1] if fold(called[0]) == "result" else called[0]
    if kind == POOL or (pools and not kind):
        return Output(name, pool=next(iter(pools), name))
    if kind == CONDITION or (conditions and not kind):
        return Output(name, condition=whose + next(iter(conditions), name))
    return Output(name)


def _check_amounts(columns: Mapping[str, Sequence[Band]], outputs: Mapping[str, Output]) -> None:
    for column, (_, pool, _) in outputs.items():
        for each in columns[column] if pool else ():
            points = amount(each.result)
            if points is None or (pool in w.POOLS and (points.denominator > 1 or points < 0)):
                kind = "a whole number" if pool in w.POOLS else "a number"
                raise Malformed(
                    f"{quoted(each.result)} fills the pool {pool}, so it must be {kind}.", each.result_at or each.where
                )


def _linked(tables: list[GameTable], sides: Sequence[str]) -> list[GameTable]:
    """The tables, each with the whole name of the condition that chooses its column. Such a result becomes one."""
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
    """The tables as listed, except that each comes after those that choose its column on the same turn."""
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
    move: BcsMove,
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
    """Add a roll table from a file, in the place of any of the same name."""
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
