"""The rows of every view."""

from collections.abc import Iterator, Mapping

from turnsheet.engine.rules import Views
from turnsheet.games.bcs import schemas as t
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.rules import surges
from turnsheet.games.bcs.rules.army import Army, BcsScene
from turnsheet.games.bcs.rules.arrivals import HEAVY_ENTRY
from turnsheet.games.bcs.rules.forecast import Day, coming
from turnsheet.games.bcs.rules.state import Declared
from turnsheet.games.bcs.sheets import activation_sheet, graphs, outlook, trackers, turn_sheet
from turnsheet.games.bcs.sheets.history import Played, history
from turnsheet.games.bcs.sheets.status import running_surges
from turnsheet.games.campaign import table_formulas
from turnsheet.tables.table import Cells


def views(scene: BcsScene) -> Views:
    army = Army(scene)
    turns, days = history(army, scene.events), coming(army)
    return {
        t.OOB.name: list(trackers.oob(army)),
        t.NEW_UNIT.name: [(None,) * len(t.NEW_UNIT.columns)],
        t.FORMATIONS.name: list(trackers.formations(army)),
        **activation_sheet.views(army, scene.events),
        **turn_sheet.views(army, turns[army.state.turn]),
        t.TURN_TRACK.name: list(_track(army, turns, days)),
        t.SURGE_STATES.name: list(_surges(army)),
        t.EXTRA_ARRIVALS.name: list(_extra_arrivals(army, turns, days)),
        **outlook.views(army, days),
        **graphs.views(army, turns),
        table_formulas.ROLL_TABLES.name: list(table_formulas.rows(army.charts.roll_tables.values())),
    }


def _track(army: Army, turns: Mapping[int, Played], days: list[Day]) -> Iterator[Cells]:
    for turn in range(1, army.state.turn + 1):
        played, today = turns[turn], turn == army.state.turn
        # A past turn shows only what its log says, since the Surges chart may have changed.
        running = running_surges(army, turn) if today else [f"{name} runs" for name in played.surges]
        yield (
            turn,
            army.calendar.day_of(turn),
            "today" if today else "played",
            played.conditions[w.WEATHER],
            played.conditions[w.TRAFFICABILITY],
            played.dice.get(w.AIR),
            played.given[w.AIR],
            played.dice.get(w.AV),
            played.dice.get(w.NON_AV),
            *(played.given[pool] for pool in (w.AV, w.NON_AV, *w.ALLOTMENTS)),
            played.arty or None,
            outlook.in_short(played.arrivals, played.removals, played.notes + running),
        )
    for day in days:
        allotments = ((day.allotments or {}).get(pool) for pool in w.ALLOTMENTS)
        yield day.turn, day.day, *[None] * 9, *allotments, day.arty or None, outlook.summary(army, day)


def _surges(army: Army) -> Iterator[Cells]:
    for name, chart in army.charts.surges.items():
        exit_turn, entry, side = army.state.surges.get(name, Declared())
        left = surges.turns_left(army, name, army.state.turn)
        if entry is not None:
            state = "over" if left is None else "running"
        else:
            state = "away" if exit_turn is not None else "not declared"
        last = None if entry is None else entry + chart.duration - 1
        yield (
            name,
            state,
            side,
            *(None if turn is None else army.calendar.day_of(turn) for turn in (exit_turn, entry, last)),
            left,
        )


def _extra_arrivals(army: Army, turns: Mapping[int, Played], days: list[Day]) -> Iterator[Cells]:
    for turn, played in turns.items():
        yield from ((army.calendar.day_of(turn), *listing) for listing in played.extra if turn)
    for day in days:
        yield from ((day.day, *listing) for listing in day.arrivals if listing.entry == HEAVY_ENTRY)
