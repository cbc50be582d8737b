"""Next Turn: weather, air points, replacements, allotments, and then the Order of Arrival."""

from datetime import date

from turnsheet.errors import Illegal, counted, listed
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.rules import order_of_play, surges
from turnsheet.games.bcs.rules.army import Army, BcsMove
from turnsheet.games.bcs.rules.arrivals import Arrivals
from turnsheet.games.bcs.rules.charts import Allotment
from turnsheet.games.bcs.rules.weather import roll_air
from turnsheet.games.campaign.effects import ConditionSet, PointsGiven, PointsLeft, TurnBegan
from turnsheet.games.campaign.players import FIRST
from turnsheet.games.campaign.pools import rolled_points
from turnsheet.tables.dates import full


def next_turn(move: BcsMove, weather: str | None = None, trafficability: str | None = None) -> None:
    day = Army(move).calendar.day_of(move.state.turn + 1)
    allotment = _allotment_or_refusal(move, day)
    if waiting := order_of_play.yet_to_move(Army(move)):
        have = "has an activation that is" if len(waiting) == 1 else "have activations that are"
        move.warnings.append(f"{listed(waiting, 'and')} {have} not done as the turn ends.")
    begin(move, day, weather or move.state.weather, trafficability or move.state.trafficability)
    roll_air(move)
    if move.state.turn > 1:
        _replacements(move)
    allot(move, allotment)
    Arrivals(move).carry_out(day)
    Arrivals(move).entry_rolls().roll(day)


def _allotment_or_refusal(move: BcsMove, day: date) -> Allotment:
    began, calendar = move.state.start, move.charts.calendar
    if began and began != calendar.start:
        raise Illegal(
            f"This game began on {full(began)}. Put that date back, or undo to set-up first.", calendar.start_cell
        )
    if calendar.end and day > calendar.end:
        raise Illegal(f"The game is over: its last turn is {calendar.end}. To play on, change {calendar.end_cell}.")
    if (allotment := move.charts.allotment(day)) is None:
        raise Illegal(f"The Activations chart has no row for {day}. Add one from your scenario, on the Charts sheet.")
    return allotment


def begin(move: BcsMove, day: date, weather: str, trafficability: str) -> None:
    before = Army(move)
    kept = () if move.charts.leftovers_lapse else (w.AIR, w.AV, w.NON_AV)
    move.log(
        "turn",
        f"Turn {before.state.turn + 1}, {full(day)}: {weather} weather, {trafficability} trafficability.",
        TurnBegan(day),
        ConditionSet(w.WEATHER, weather),
        ConditionSet(w.TRAFFICABILITY, trafficability),
        *(PointsLeft(FIRST, pool, points) for pool in kept if (points := before.pools.left.get(pool))),
        value=weather,
    )
    if move.state.turn == 1:
        Arrivals(move).log_start(before)


def _replacements(move: BcsMove) -> None:
    roll = move.roll("repl")
    for pool in (w.AV, w.NON_AV):
        if pool == w.NON_AV and move.charts.replacement_dice == 2:
            roll = move.roll("repl2")
        given = rolled_points(FIRST, pool, move.charts.replacements[pool], roll)
        sentence = f"{counted(given.points, f'{pool} replacement step')} ({roll})."
        move.log("replacements", sentence, given, value=given.points, roll=roll)


def allot(move: BcsMove, allotment: Allotment) -> None:
    for pool, points in allotment.points.items():
        sentence = f"{counted(points, f'{pool} allotment')}."
        move.log("allotment", sentence, PointsGiven(FIRST, pool, points), value=points)
    if move.state.turn == 1 and allotment.primary_only_for:
        move.log("reminder", f"This turn's Primary must go to {allotment.primary_only_for}, and to no other formation.")
    for name in move.state.surges:
        surges.allot(move, name)
