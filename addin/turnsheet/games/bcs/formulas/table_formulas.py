"""The two formulas that serve every roll table, and the view that they read. TableFormulas.bas has their twins."""

from collections.abc import Iterable, Iterator

from turnsheet.engine.dice import handful
from turnsheet.engine.formulas import Answer, Formula, Lookup, Param, Wrong, read, words
from turnsheet.errors import listed
from turnsheet.games.bcs.charts import schemas as t
from turnsheet.games.bcs.roll_tables.reading import OWN_TABLES
from turnsheet.games.bcs.roll_tables.tables import RollTable
from turnsheet.tables import names
from turnsheet.tables.schema import Column, view
from turnsheet.tables.table import Cells
from turnsheet.tables.values import Cell, fold, is_blank

ROLL_TABLES = view(
    "RollTables",
    "Roll tables",
    *(Column(name) for name in ("Table", "Column", "Usual", "Dice")),
    *(Column(name, "number") for name in ("Modifier", "From", "To")),
    Column("Result"),
)


def rows(tables: Iterable[RollTable]) -> Iterator[Cells]:
    for table in tables:
        for column, runs in table.columns.items():
            dice = f"{table.dice}{' from 0' if table.dice.from_zero else ''}"
            terms = table.name, column, "Yes" if column == table.usual else None, dice, table.modifier
            yield from ((*terms, run.low, run.high, run.result) for run in runs)


def _named(asked: Cell, label: str, options: Iterable[Cell]) -> str:
    known = list(dict.fromkeys(map(words, options)))
    found = known if is_blank(asked) else names.fitting(words(asked), known)
    if len(found) != 1:
        raise Wrong(f"{label} must be {listed(known)}")
    return found[0]


def _runs(table: Cell, column: Cell, tables: Lookup) -> list[tuple[Cell, ...]]:
    """Return the dice, their modifier, the lowest and highest total, and the result."""
    found = list(tables.rows(*ROLL_TABLES.headings))
    name = _named(table, "Table", (row[0] for row in found))
    found = [row for row in found if words(row[0]) == name]
    usual = next((row[1] for row in found if row[2]), None)
    name = _named(usual if is_blank(column) else column, "Column", (row[1] for row in found))
    return [row[3:] for row in found if words(row[1]) == name]


def _result(runs: list[tuple[Cell, ...]], total: int) -> Cell:
    return next((result for *_, low, high, result in runs if int(str(low)) <= total <= int(str(high))), None)


def table_result(table: Cell, roll: int, column: Cell, tables: Lookup) -> Answer:
    if (result := _result(_runs(table, column, tables), roll)) is None:
        raise Wrong(f"That table has no row for {roll}")
    return result


def table_odds(table: Cell, result: Cell, modifier: int | None, column: Cell, tables: Lookup) -> Answer:
    runs = _runs(table, column, tables)
    wanted = fold(_named(result, "Result", (run[-1] for run in runs)))
    dice = read(runs[0][0], handful, "That table's dice cannot be read")
    added = int(str(runs[0][1])) + (modifier or 0)
    hits = (number for roll, number in dice.ways().items() if fold(_result(runs, dice.modified(roll, added))) == wanted)
    return sum(hits) / sum(dice.ways().values())


_CHARTS = (
    *(chart.name for chart in (t.SNAFU, t.FATIGUE, t.COMBAT, t.ENGAGEMENT, t.BARRAGE, OWN_TABLES)),
    *t.names_for_both(t.AIR_POINTS, t.REPLACEMENTS),
)
_TABLE = Param("table_name", "Such as SNAFU or Combat, or one of your own")
_COLUMN = Param("column_name", "Its name, or whole words of it, if the table has several", optional=True)
FORMULAS = (
    Formula(
        "TABLE_RESULT",
        "What a roll gives on any roll table.",
        table_result,
        (_TABLE, Param("roll", "The total, with any modifier", label="The roll", limits=(-999, 999)), _COLUMN),
        (ROLL_TABLES,),
        follows=_CHARTS,
    ),
    Formula(
        "TABLE_ODDS",
        "The exact chance of a result on any roll table.",
        table_odds,
        (
            _TABLE,
            Param("result", "As on the table, or whole words of it"),
            Param("modifier", "Added to the roll", optional=True, label="The modifier", limits=(-99, 99)),
            _COLUMN,
        ),
        (ROLL_TABLES,),
        follows=_CHARTS,
    ),
)
