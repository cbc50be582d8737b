"""Next Turn: weather, air points, replacements, allotments, and then the Order of Arrival."""

from datetime import date

from turnsheet.core.dates import full
from turnsheet.core.errors import Illegal, counted
from turnsheet.games.pls import arrivals, surges
from turnsheet.games.pls import words as w
from turnsheet.games.pls.army import Army, PlsMove
from turnsheet.games.pls.charts import Allotment


def next_turn(move: PlsMove, weather: str | None = None, trafficability: str | None = None) -> None:
    state, charts, before = move.state, move.charts, Army(move)
    day = before.day_of(state.turn + 1)
    allotment = _allotment_or_refusal(move, day)
    weather, trafficability = weather or state.weather, trafficability or state.trafficability
    kept = () if charts.leftovers_lapse else (w.AIR, w.AV, w.NON_AV)
    move.log(
        "turn",
        f"Turn {state.turn + 1}, {full(day)}: {weather} weather, {trafficability} trafficability.",
        value=weather,
        turn={
            "day": day.isoformat(),
            "weather": weather,
            "trafficability": trafficability,
            "carried": {pool: state.left[pool] for pool in kept if state.left.get(pool)},
        },
    )
    if state.turn == 0:
        arrivals.log_start(move, before)
    _air(move, weather)
    if state.turn > 0:
        _replacements(move)
    _allotments(move, allotment)
    arrivals.carry_out(move, day)


def _allotment_or_refusal(move: PlsMove, day: date) -> Allotment:
    state, charts = move.state, move.charts
    if state.start and state.start != charts.start:
        raise Illegal(
            f"This game began on {full(state.start)}. Put that date back, or undo to set-up first.",
            charts.start_cell,
        )
    if charts.end and day > charts.end:
        raise Illegal(f"The game is over: its last turn is {charts.end}. To play on, change {charts.end_cell}.")
    if (allotment := charts.allotment(day)) is None:
        raise Illegal(f"The Activations chart has no row for {day}. Add one from your scenario, on the Charts sheet.")
    return allotment


def _air(move: PlsMove, weather: str) -> None:
    die, column = move.roll("air"), move.charts.air[weather]
    points = column[die.face]
    sentence = f"{counted(points, 'air point')} in {weather} weather ({die})."
    move.log("air", sentence, value=points, die=die, give={w.AIR: points}, all_faces=sum(column.values()))


def _replacements(move: PlsMove) -> None:
    die = move.roll("repl")
    for pool in (w.AV, w.NON_AV):
        if pool == w.NON_AV and move.charts.replacement_dice == 2:
            die = move.roll("repl2")
        column = move.charts.replacements[pool]
        points = column[die.face]
        sentence = f"{counted(points, f'{pool} replacement step')} ({die})."
        move.log(
            "replacements",
            sentence,
            value=points,
            die=die,
            give={pool: points},
            all_faces=sum(column.values()),
        )


def _allotments(move: PlsMove, allotment: Allotment) -> None:
    for pool, points in allotment.points.items():
        move.log("allotment", f"{counted(points, f'{pool} allotment')}.", value=points, give={pool: points})
    if move.state.turn == 1 and allotment.primary_only_for:
        move.log(
            "reminder",
            f"This turn's Primary must go to {allotment.primary_only_for}, and to no other formation.",
        )
    for name in move.state.surges:
        surges.allot(move, name)
