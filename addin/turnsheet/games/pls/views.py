"""The rows of every view."""

from collections.abc import Iterator, Mapping

from turnsheet.core.rules import Views
from turnsheet.core.tables import Cells
from turnsheet.games.pls import outlook, pictures, surges, trackers, turn_view
from turnsheet.games.pls import tables as t
from turnsheet.games.pls import words as w
from turnsheet.games.pls.army import Army, PlsScene
from turnsheet.games.pls.arrivals import HEAVY_ENTRY
from turnsheet.games.pls.forecast import Day, coming
from turnsheet.games.pls.history import Played, history
from turnsheet.games.pls.state import Declared
from turnsheet.games.pls.status import running_surges


def views(scene: PlsScene) -> Views:
    army, turns = Army(scene), history(scene.events)
    days = coming(army)
    return {
        t.OOB.name: list(trackers.oob(army)),
        t.FORMATIONS.name: list(trackers.formations(army)),
        **turn_view.views(army, turns[army.state.turn]),
        t.TURN_TRACK.name: list(_track(army, turns, days)),
        t.SURGE_STATES.name: list(_surges(army)),
        t.EXTRA_ARRIVALS.name: list(_extra_arrivals(army, turns, days)),
        **outlook.views(army, days),
        **pictures.views(army, turns),
    }


def _track(army: Army, turns: Mapping[int, Played], days: list[Day]) -> Iterator[Cells]:
    for turn in range(1, army.state.turn + 1):
        played, today = turns[turn], turn == army.state.turn
        # A past turn shows only what its log says, since the Surges chart may have changed.
        running = running_surges(army, turn) if today else [f"{name} runs" for name in played.surges]
        yield (
            turn,
            army.day_of(turn),
            "today" if today else "played",
            played.weather,
            played.trafficability,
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
            *(None if turn is None else army.day_of(turn) for turn in (exit_turn, entry, last)),
            left,
        )


def _extra_arrivals(army: Army, turns: Mapping[int, Played], days: list[Day]) -> Iterator[Cells]:
    for turn, played in turns.items():
        yield from ((army.day_of(turn), *listing) for listing in played.extra if turn)
    for day in days:
        yield from ((day.day, *listing) for listing in day.arrivals if listing.entry == HEAVY_ENTRY)
