"""Reads each player's Air Points and Replacements charts, as tables that are rolled each turn."""

from collections.abc import Iterator, Sequence

from turnsheet.engine.dice import ONE_DIE
from turnsheet.engine.rules import Tables
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.charts import schemas as t
from turnsheet.games.bcs.players import FIRST, PLAYERS, Player
from turnsheet.games.bcs.roll_tables.tables import GameTable, Output, Period, RollTable, Run
from turnsheet.tables.schema import TableSpec
from turnsheet.tables.table import Table
from turnsheet.tables.values import FACES, count, die, fold

DICE = {"air": "Air die", "repl": "Replacement die", "repl2": "Non-AV die"}  # with their cells


def read_points(tables: Tables, players: Sequence[str], replacement_dice: int) -> Iterator[GameTable]:
    """Yield both players' tables of air points and replacements. A chart with no figures is left out."""
    for player in PLAYERS:
        whose = "" if player == FIRST else f"{players[player - 1]} "
        if air := _rows(tables[t.name_for(player, t.AIR_POINTS)], t.AIR_POINTS, whose):
            yield _table(air, dict.fromkeys(w.WEATHERS, w.AIR), "air", player, whose)
        if steps := _rows(tables[t.name_for(player, t.REPLACEMENTS)], t.REPLACEMENTS, whose):
            by_die = {"repl": (w.AV, w.NON_AV)} if replacement_dice == 1 else {"repl": (w.AV,), "repl2": (w.NON_AV,)}
            yield from (
                _table(steps, {pool: pool for pool in pools}, name, player, whose) for name, pools in by_die.items()
            )


def _rows(table: Table, spec: TableSpec, whose: str) -> RollTable | None:
    columns = spec.headings[1:]
    if not table.rows(columns):
        return None
    rows = table.require(spec.headings, FACES, die)
    runs = {column: [Run(face, face, rows[face].get(column, count)) for face in FACES] for column in columns}
    return RollTable.of(whose + spec.title, ONE_DIE, runs)


def _table(rows: RollTable, pools: dict[str, str], name: str, player: Player, whose: str) -> GameTable:
    is_air = name == "air"
    return GameTable(
        rows.name,
        ONE_DIE,
        [Period(rows)],
        {column: Output(pool, pool) for column, pool in pools.items()},
        (player,),
        die=fold(whose + name),
        label=whose + DICE[name],
        from_turn=1 if is_air else 2,
        chosen_by=w.WEATHER if is_air else "",
        first_column=w.CONDITIONS[w.WEATHER],
    )
