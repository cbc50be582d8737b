"""Reads the charts that every title of the series has: SNAFU, fatigue, and the three ways to fight."""

from turnsheet.engine.dice import ONE_DIE, TWO_DICE
from turnsheet.engine.rules import Tables
from turnsheet.errors import Malformed
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.charts import schemas as t
from turnsheet.games.bcs.charts.charts import FatigueLevel, Marker, SnafuResult
from turnsheet.games.bcs.roll_tables.spellings import totals
from turnsheet.games.bcs.roll_tables.tables import RollTable, Run, run
from turnsheet.tables.table import Row
from turnsheet.tables.values import FACES, choice, count, fold, text, whole

modifier = whole(-99, 99)
_snafu = choice(*w.SNAFUS)


def roll_tables(tables: Tables) -> list[RollTable]:
    """Return the series' roll tables, apart from any that the player has emptied."""

    def runs(found: list[Row]) -> list[Run]:
        return [run(row, "Roll", row.get(w.RESULT, text)) for row in found]

    causes = (*w.CAUSES, w.SECOND_ACTIVATION)
    needed = causes if t.rows_of(tables, t.FATIGUE) else ()
    fatigue = tables[t.FATIGUE.name].require(t.FATIGUE.headings, needed, choice(*causes))
    targets = t.rows_by_name(tables, t.BARRAGE)
    engaged: dict[str, list[Row]] = {w.REAL_AV: [], w.SUPPORT: []}
    for row in t.rows_of(tables, t.ENGAGEMENT):
        engaged[row.get("Target", choice(*engaged))].append(row)
    snafu = [run(row, "Roll", row.get(w.RESULT, _snafu)) for row in t.rows_of(tables, t.SNAFU)]
    every = [
        RollTable.of(w.SNAFU, TWO_DICE, {w.RESULT: snafu}),
        RollTable.of(w.FATIGUE, ONE_DIE, {cause: _hits(row, "On", w.TIRED) for cause, row in fatigue.items()}),
        RollTable.of(w.COMBAT, TWO_DICE, {w.RESULT: runs(t.rows_of(tables, t.COMBAT))}),
        RollTable.of(w.ENGAGEMENT, TWO_DICE, {target: runs(found) for target, found in engaged.items() if found}),
        *(
            RollTable.of(name, ONE_DIE, {target: _hits(row, name, w.STEP_LOSS) for target, row in targets.items()})
            for name in (w.BARRAGE, w.BY_FIRE)
        ),
    ]
    return [table for table in every if any(table.columns.values())]


def _hits(row: Row, column: str, hit: str) -> list[Run]:
    """Return the runs of one die, from a cell that has the faces which hit. An empty one never does."""
    if not (faces := row.maybe(column, totals)):
        return [Run(FACES[0], FACES[-1], w.NO_EFFECT)]
    low, high = max(faces[0], FACES[0]), min(faces[1], FACES[-1])
    if low > high:
        raise Malformed(f"One die cannot roll {row[column]}.", row.where(column))
    around = (Run(FACES[0], low - 1, w.NO_EFFECT), Run(low, high, hit), Run(high + 1, FACES[-1], w.NO_EFFECT))
    return [each for each in around if each.low <= each.high]


def snafu_results(tables: Tables) -> dict[str, SnafuResult]:
    return {
        row.get(w.RESULT, _snafu): SnafuResult(
            row.get("Objectives", count),
            w.ARTY_SHARES[row.get("Arty Points", choice(*w.ARTY_SHARES))],
            row.words("Effect"),
        )
        for row in t.rows_of(tables, t.SNAFU)
    }


def markers(tables: Tables) -> dict[str, Marker]:
    rows = t.rows_by_name(tables, t.MARKERS)
    found = {}
    for name, row in rows.items():
        usual, if_poor = row.maybe("Modifier", modifier) or 0, row.maybe("If Poor", modifier)
        others = (row.maybe(column, choice(*rows)) or "" for column in ("Only with", "Not with", "Stays only with"))
        at_best = row.maybe("At best", _snafu) or w.FULL
        found[name] = Marker(usual, usual if if_poor is None else if_poor, at_best, *others)
    return found


def fatigue_levels(tables: Tables) -> dict[str, FatigueLevel]:
    table, headings = tables[t.FATIGUE_LEVELS.name], t.FATIGUE_LEVELS.headings
    rows = table.require(headings, w.FATIGUES if table.rows(headings) else (), choice(*w.FATIGUES))
    return {
        level: FatigueLevel(
            row.get(w.SNAFU, modifier),
            None if fold(row[w.SECOND_ACTIVATION]) == fold(w.NEVER) else row.get(w.SECOND_ACTIVATION, modifier),
        )
        for level, row in rows.items()
    }
