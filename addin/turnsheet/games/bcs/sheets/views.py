"""The rows of every view."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date

from turnsheet.engine.facts import event_rows
from turnsheet.engine.rules import Views
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army.army import Army, BcsScene
from turnsheet.games.bcs.army.arrivals import HEAVY_ENTRY
from turnsheet.games.bcs.charts import schemas as t
from turnsheet.games.bcs.formulas import table_formulas
from turnsheet.games.bcs.players import FIRST, PLAYERS, Player, called
from turnsheet.games.bcs.roll_tables.rolling import tables_now
from turnsheet.games.bcs.sheets import activation_sheet, graphs, looked_up, outlook, trackers, turn_sheet
from turnsheet.games.bcs.sheets.facts import facts
from turnsheet.games.bcs.sheets.history import Played, history
from turnsheet.games.bcs.sheets.reminders import running_surges
from turnsheet.games.bcs.sheets.sums import Sums
from turnsheet.games.bcs.state import Declared
from turnsheet.games.bcs.turn import surges
from turnsheet.games.bcs.turn.forecast import Day, coming
from turnsheet.tables.shared import EVENTS
from turnsheet.tables.table import Cells

_FIRST_YEAR = 1905  # a workbook has no earlier dates, if it counts them from 1904


def views(scene: BcsScene) -> Views:
    army = Army(scene)
    found: dict[str, Sequence[Cells]] = {}
    turns = {player: history(army, scene.events if player in army.players else (), player) for player in PLAYERS}
    days, told = coming(army), facts(scene)
    sums = Sums(army, told)
    for player in PLAYERS:
        track = _track(army, player, turns[player], days[player], sums) if player in army.players else ()
        found |= {
            t.name_for(player, t.TURN_TRACK): list(track),
            t.name_for(player, t.EXTRA_ARRIVALS): list(_extra_arrivals(army, turns[player], days[player])),
        }
    found |= {
        trackers.OOB.name: list(trackers.oob(army)),
        trackers.NEW_UNIT.name: [(None,) * len(trackers.NEW_UNIT.columns)],
        trackers.FORMATIONS.name: list(trackers.formations(army)),
        **activation_sheet.views(army, scene.events),
        **turn_sheet.views(army, {player: turns[player][army.state.turn] for player in PLAYERS}),
        t.SURGE_STATES.name: list(_surges(army)),
        **outlook.views(army, days),
        **graphs.views(army, sums),
        **looked_up.views(army, sums, turns, days),
        EVENTS.name: event_rows(told),
        table_formulas.ROLL_TABLES.name: list(table_formulas.rows(tables_now(army.state, army.charts).values())),
    }
    if army.calendar.start.year < _FIRST_YEAR:
        return {name: _dates_as_text(rows) for name, rows in found.items()}
    return found


def _dates_as_text(rows: Sequence[Cells]) -> list[Cells]:
    return [tuple(cell.isoformat() if isinstance(cell, date) else cell for cell in row) for row in rows]


def export_for(scene: BcsScene, table: str, player: str) -> Sequence[Cells]:
    whose, army = called(scene.charts.players, player), Army(scene)
    if table == "turns":
        return views(scene)[t.name_for(whose, t.TURN_TRACK)]
    return [cells for cells in trackers.oob(army) if army.unit(str(cells[0])).owner == whose]


def _track(army: Army, player: Player, turns: Mapping[int, Played], days: list[Day], sums: Sums) -> Iterator[Cells]:
    for turn in range(1, army.state.turn + 1):
        played, today = turns[turn], turn == army.state.turn
        # A past turn shows only what its log says, since the Surges chart may have changed.
        running = running_surges(army, turn) if today else [f"{name} runs" for name in played.surges]
        tables = [sentence.rstrip(".") for sentence in played.tables if player == FIRST]
        yield (
            turn,
            army.calendar.day_of(turn),
            "today" if today else "played",
            played.conditions.get(w.WEATHER),
            played.conditions.get(w.TRAFFICABILITY),
            played.dice.get(w.AIR),
            played.given[w.AIR],
            played.dice.get(w.AV),
            played.dice.get(w.NON_AV),
            *(played.given[pool] for pool in (w.AV, w.NON_AV, *w.ALLOTMENTS)),
            played.arty or None,
            outlook.in_short(played.arrivals, played.removals, played.notes + running + tables),
            *(sums.of(player, [turn] if turn > 1 else [0, 1], figure) for figure in t.TURN_SUMS),
        )
    for day in days:
        allotments = ((day.allotments or {}).get(pool) for pool in w.ALLOTMENTS)
        ahead = day.arty or None, outlook.summary(army, day, player), *[None] * len(t.TURN_SUMS)
        yield day.turn, day.day, *[None] * 9, *allotments, *ahead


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


def _extra_arrivals(army: Army, turns: Mapping[int, Played], days: list[Day]) -> Iterator[Cells]:
    for turn, played in turns.items():
        yield from ((army.calendar.day_of(turn), *listing) for listing in played.extra if turn)
    for day in days:
        yield from ((day.day, *listing) for listing in day.arrivals if listing.entry == HEAVY_ENTRY)
