"""The rows of every view."""

from collections.abc import Iterator, Sequence
from datetime import date

from turnsheet.engine.rules import Views
from turnsheet.games.bcs.army.army import Army, BcsScene
from turnsheet.games.bcs.charts import schemas as t
from turnsheet.games.bcs.formulas import table_formulas
from turnsheet.games.bcs.players import FIRST, PLAYERS, Player, called
from turnsheet.games.bcs.roll_tables.rolling import tables_now
from turnsheet.games.bcs.sheets import graphs, looked_up, trackers, turn_tables
from turnsheet.games.bcs.sheets.past import past_of
from turnsheet.games.bcs.state import Declared
from turnsheet.games.bcs.turn import surges
from turnsheet.games.bcs.turn.forecast import coming
from turnsheet.tables.shared import EVENTS
from turnsheet.tables.table import Cells

_FIRST_YEAR = 1905  # a workbook has no earlier dates, if it counts them from 1904


def views(scene: BcsScene) -> Views:
    army, state = Army(scene), scene.state
    past, days = past_of(army, scene.events), coming(army)
    turns, sums = past.turns, past.sums
    found: dict[str, Sequence[Cells]] = {
        trackers.OOB.name: list(trackers.oob(army)),
        trackers.NEW_UNIT.name: [(None,) * len(trackers.NEW_UNIT.columns)],
        trackers.FORMATIONS.name: list(trackers.formations(army)),
        t.TODAY.name: [(state.day or army.calendar.start, state.turn)],
        t.CONDITIONS.name: [(state.weather, state.trafficability)],
        t.TURN_TRACK.name: list(turn_tables.rows(army, turns, days, sums)),
        **graphs.views(army, sums, turns, days),
        **looked_up.views(army, sums, turns, days),
        EVENTS.name: past.event_rows,
        t.SURGE_STATES.name: list(_surges(army)),
        table_formulas.ROLL_TABLES.name: list(table_formulas.rows(tables_now(army.state, army.charts).values())),
    }
    for player in PLAYERS:
        found[t.name_for(player, trackers.POOLS)] = list(trackers.pools(army, turns[player][state.turn].dice, player))
    if army.calendar.start.year < _FIRST_YEAR:
        return {name: _dates_as_text(rows) for name, rows in found.items()}
    return found


def _dates_as_text(rows: Sequence[Cells]) -> list[Cells]:
    return [tuple(cell.isoformat() if isinstance(cell, date) else cell for cell in row) for row in rows]


def exported(scene: BcsScene, table: str, player: str | None) -> Sequence[Cells]:
    whose, army = called(scene.charts.players, player) if player else None, Army(scene)
    if table == "oob":
        return list(_oob_of(army, whose))
    whose = whose or FIRST
    past = past_of(army, scene.events)
    return list(turn_tables.exported(army, whose, past.turns[whose], coming(army)[whose], past.sums))


def _oob_of(army: Army, whose: Player | None) -> Iterator[Cells]:
    """Yield the OOB's rows. Each names its player, as the sheet does only in a game that has two."""
    place = trackers.OOB.headings.index("Player")
    for cells in trackers.oob(army):
        if whose in (None, owner := army.unit(str(cells[0])).owner):
            yield *cells[:place], army.player(owner), *cells[place + 1 :]


def _surges(army: Army) -> Iterator[Cells]:
    for name, chart in army.charts.surges.items():
        exit_turn, entry, side = army.state.surges.get(name, Declared())
        left = surges.turns_left(army, name, army.state.turn)
        if entry is not None:
            state = "over" if left is None else "running"
        else:
            state = "away" if exit_turn is not None else "not declared"
        last = None if entry is None else entry + chart.duration - 1
        days = (None if turn is None else army.calendar.day_of(turn) for turn in (exit_turn, entry, last))
        yield name, state, side, *days, left
