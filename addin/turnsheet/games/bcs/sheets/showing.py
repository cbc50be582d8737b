"""All that the screens show, and the words at the top of those for play."""

from turnsheet.engine.stages import Showing
from turnsheet.games.bcs.army.army import Army, BcsScene
from turnsheet.games.bcs.sheets import activation_sheet, graphs, turn_sheet, turn_track
from turnsheet.games.bcs.sheets.past import past_of
from turnsheet.games.bcs.sheets.status import whose_go
from turnsheet.games.bcs.turn.forecast import coming
from turnsheet.screens import top
from turnsheet.tables.dates import full


def showing(scene: BcsScene) -> Showing:
    army = Army(scene)
    past = past_of(army, scene.events)
    return (
        _top(army)
        .joined(turn_sheet.showing(army, past.turns, coming(army)))
        .joined(activation_sheet.showing(army))
        .joined(turn_track.showing(army, past.turns, coming(army), past.sums))
        .joined(graphs.showing(army, past.sums))
    )


def _top(army: Army) -> Showing:
    state = army.state
    if state.turn:
        today = full(army.today)
        of_all = f" of {army.calendar.turn_of(army.calendar.end)}" if army.calendar.end else ""
        go = "  ·  ".join(filter(None, (f"Turn {state.turn}{of_all}", whose_go(army))))
        detail = f"{state.weather} weather  ·  {state.trafficability} trafficability"
    else:
        today, go = "Set-up", army.charts.own_title or army.charts.title.title
        detail = f"It begins on {full(army.calendar.start)}"
    return Showing(
        {
            top.TODAY: today,
            top.DETAIL: detail,
            top.GO: go,
        }
    )
