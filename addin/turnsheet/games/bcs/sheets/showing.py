"""All that the screens show, and the words at the top of those for play."""

from collections.abc import Sequence

from turnsheet.engine.events import Event
from turnsheet.engine.memo import while_the_same
from turnsheet.engine.stages import Showing
from turnsheet.games.bcs.army.army import Army, BcsScene
from turnsheet.games.bcs.sheets import activation_sheet, graphs, opening, turn_sheet, turn_track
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
        .joined(_to_look_at(army, scene.events))
    )


@while_the_same(lambda army, events: (army.state, army.charts, opening.side_shown(army), events))
def _to_look_at(army: Army, events: Sequence[Event]) -> Showing:
    """Return the Turn track and the Pictures, which a pick or a tick leaves as they are."""
    past = past_of(army, events)
    return turn_track.showing(army, past.turns, coming(army), past.sums).joined(graphs.showing(army, past.sums))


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
