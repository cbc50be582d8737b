"""Next Turn, for both players: the tables, the allotments, and then the Order of Arrival."""

from collections.abc import Iterator, Mapping
from datetime import date

from turnsheet.engine.commands import Action
from turnsheet.errors import Illegal, counted, listed
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.activation import order_of_play
from turnsheet.games.bcs.army import arrivals
from turnsheet.games.bcs.army.army import Army, BcsMove
from turnsheet.games.bcs.army.entry_rolls import roll_groups
from turnsheet.games.bcs.army.losses import WHICH_UNIT, maybe_heavy
from turnsheet.games.bcs.army.replacements import due_a_step
from turnsheet.games.bcs.charts import read_points
from turnsheet.games.bcs.effects import ConditionSet, PointsGiven, PointsLeft, TurnBegan
from turnsheet.games.bcs.event_kinds import EventKind
from turnsheet.games.bcs.fights.fight import owing
from turnsheet.games.bcs.players import FIRST, PLAYERS
from turnsheet.games.bcs.roll_tables.rolling import roll_those_due
from turnsheet.games.bcs.title import Title
from turnsheet.games.bcs.turn import surges
from turnsheet.games.bcs.turn.pools import lapsing
from turnsheet.games.bcs.turn.weather import TRAFFICABILITY, WEATHER, chosen_for_the_next_turn
from turnsheet.tables.dates import full
from turnsheet.tables.values import quoted


def next_turn(move: BcsMove, weather: str | None = None, trafficability: str | None = None) -> None:
    day = Army(move).calendar.day_of(move.state.turn + 1)
    _check_day(move, day)
    for loss in _lost_with_the_turn(Army(move)):
        move.warn(loss)
    typed = chosen_for_the_next_turn(Army(move))
    typed |= {name: value for name, value in ((w.WEATHER, weather), (w.TRAFFICABILITY, trafficability)) if value}
    staying = {name: move.state.conditions.get(name, usual) for name, usual in w.CONDITIONS.items()}
    begin(move, day, {name: value for name, value in staying.items() if name not in move.charts.driven} | typed)
    roll_those_due(move, typed)
    allot(move, day)
    arrivals.carry_out(move, day)
    roll_groups(move, day)


def action(title: Title) -> Action:
    """Declare the command. It takes a title, since each has its own name for the die of its entry rolls."""
    return Action(
        "next",
        "move on one turn",
        next_turn,
        args=(WEATHER, TRAFFICABILITY),
        dice=(*read_points.DICE, title.entry_die.name),
    )


def _lost_with_the_turn(army: Army) -> Iterator[str]:
    if waiting := order_of_play.yet_to_move(army):
        have = "has an activation that is" if len(waiting) == 1 else "have activations that are"
        yield f"{listed(waiting, 'and')} {have} not done as the turn ends."
    if owing(army):
        yield f"The defender still owes {counted(army.state.owed.steps, 'step')} from the last attack."
    if typed := army.selection.asking.get(WHICH_UNIT):
        yield f"The loss of {quoted(typed)} is not marked, since you have not said which unit that is."
    for unit in maybe_heavy(army):
        yield f"{unit.name} may be a Heavy Tank unit, which would return. Without your answer, it stays destroyed."
    if army.charts.leftovers_lapse and (short := [unit.name for unit in due_a_step(army)]):
        if len(short) > 4:
            short = [*short[:3], f"{len(short) - 3} more"]
        yield f"{listed(short, 'and')} could still take a replacement, and those lapse with the turn."


def _check_day(move: BcsMove, day: date) -> None:
    began, calendar = move.state.start, move.charts.calendar
    if began and began != calendar.start:
        raise Illegal(
            f"This game began on {full(began)}. Put that date back, or undo to set-up first.", calendar.start_cell
        )
    if calendar.end and day > calendar.end:
        raise Illegal(f"The game is over: its last turn is {calendar.end}. To play on, change {calendar.end_cell}.")
    for player, rows in move.charts.allotments.items():
        if rows and move.charts.allotment(day, player) is None:
            sheet = "Charts" if player == FIRST else move.charts.title.players[1]
            raise Illegal(
                f"{move.charts.whose(player)}The Activations chart has no row for {day}. "
                f"Add one from your scenario, on the {sheet} sheet."
            )


def begin(move: BcsMove, day: date, conditions: Mapping[str, str]) -> None:
    """Log the start of a turn. `conditions` are those that no table is about to roll."""
    before = Army(move)
    kept = [] if move.charts.leftovers_lapse else [pool for pool in w.POOLS if pool not in w.ALLOTMENTS]
    left = ((player, pool, before.state.pools_of(player).left.get(pool)) for player in PLAYERS for pool in kept)
    said = ", ".join(f"{conditions[name]} {name.lower()}" for name in w.CONDITIONS if name in conditions)
    move.log(
        EventKind.TURN,
        f"Turn {before.state.turn + 1}, {full(day)}{': ' if said else ''}{said}.",
        TurnBegan(day),
        *(ConditionSet(name, value) for name, value in conditions.items()),
        *(PointsLeft(player, pool, points) for player, pool, points in left if points),
        *lapsing(move),
        value=conditions.get(w.WEATHER),
    )
    if move.state.turn == 1:
        arrivals.log_start(move, before)


def allot(move: BcsMove, day: date) -> None:
    for player in PLAYERS:
        if (allotment := move.charts.allotment(day, player)) is None:
            continue
        for pool, points in allotment.points.items():
            sentence = f"{move.charts.whose(player)}{counted(points, f'{pool} allotment')}."
            move.log(EventKind.ALLOTMENT, sentence, PointsGiven(player, pool, points), value=points)
        if move.state.turn == 1 and (only := allotment.primary_only_for):
            sentence = f"This turn's Primary must go to {only}, and to no other formation."
            move.log(EventKind.REMINDER, sentence, player=player)
    for name in move.state.surges:
        surges.allot(move, name)
