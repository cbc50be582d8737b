"""All that the screens show, and the words at the top of those for play."""

from turnsheet.engine.stages import Showing
from turnsheet.errors import counted
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.activation import arty
from turnsheet.games.bcs.army.army import Army, BcsScene
from turnsheet.games.bcs.players import FIRST, SECOND, Player
from turnsheet.games.bcs.sheets import activation_sheet, graphs, turn_sheet, turn_track
from turnsheet.games.bcs.sheets.past import past_of
from turnsheet.games.bcs.sheets.status import whose_go
from turnsheet.games.bcs.turn.amounts import mixed
from turnsheet.games.bcs.turn.forecast import coming
from turnsheet.games.bcs.turn.pools import value_of
from turnsheet.screens import top
from turnsheet.screens.content import Toned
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
    counters = (f"{counter.title} {mixed(value_of(state, counter))}" for counter in army.charts.counters)
    return Showing(
        {
            top.TODAY: today,
            top.DETAIL: detail,
            top.GO: go,
            top.FIRST_HAS: Toned(_has(army, FIRST), "side 1"),
            top.SECOND_HAS: Toned(_has(army, SECOND), "side 2"),
            top.COUNTERS: ", ".join(counters),
        }
    )


def _has(army: Army, player: Player) -> str:
    given, left = army.state.pools_of(player)
    points = [f"{left.get(pool, 0)} {pool}" for pool in w.ALLOTMENTS if left.get(pool) or given.get(pool)]
    points += [counted(left.get(w.AIR, 0), "air point")] if w.AIR in given or w.AIR in left else []
    points += [f"{left[pool]} {pool}" for pool in (w.AV, w.NON_AV) if left.get(pool)]
    if army.moving and army.owner(army.moving) == player and (whole := arty.whole(army, army.moving)):
        points.append(f"Arty {arty.left(army, army.moving, army.progress(army.moving).snafu)} of {whole}")
    elif (free := arty.unassigned(army, player)) > 0:
        points.append(f"{free} Arty to assign")
    stopped = ", and has stopped" if player in army.state.stopped else ""
    return f"{army.player(player)}{' has ' if points else ''}{', '.join(points)}{stopped}"
