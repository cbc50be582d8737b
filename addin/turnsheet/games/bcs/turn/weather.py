"""The weather and the trafficability, where the player gives them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from turnsheet.engine.commands import Action, Arg
from turnsheet.engine.events import Event, effects_of
from turnsheet.engine.selection import Selection
from turnsheet.engine.stages import Offer
from turnsheet.errors import Malformed
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army.army import Army, BcsMove, BcsScene, need_a_turn
from turnsheet.games.bcs.charts.charts import Charts
from turnsheet.games.bcs.effects import ConditionSet, TurnBegan
from turnsheet.games.bcs.event_kinds import EventKind
from turnsheet.games.bcs.roll_tables.rolling import read_again
from turnsheet.games.bcs.state import State
from turnsheet.tables.values import Parser, choice, fold


def value_of(condition: str, usual: Sequence[str]) -> Callable[[Charts], Parser[str]]:
    """Make the parser of a condition: one of the series' words, or of those that the player's tables give."""

    def parser(charts: Charts) -> Parser[str]:
        own = (str(result) for table in charts.game_tables for result in table.results(condition))
        return choice(*{fold(word): word for word in (*usual, *own)}.values())

    return parser


WEATHER = Arg("weather", "Poor, Normal or Good", parse_by=value_of(w.WEATHER, w.WEATHERS))
TRAFFICABILITY = Arg("trafficability", "Normal or Poor", parse_by=value_of(w.TRAFFICABILITY, w.TRAFFICABILITIES))


_ARGS = {w.WEATHER: WEATHER, w.TRAFFICABILITY: TRAFFICABILITY}
VALUES = {w.WEATHER: w.WEATHERS, w.TRAFFICABILITY: ("Poor", "Normal")}  # so that like words stand under each other


def change(move: BcsMove, weather: str, trafficability: str | None = None) -> None:
    """Change this turn's weather after it has begun. The dice stay."""
    need_a_turn(move)
    before = move.state
    going = trafficability or before.trafficability
    if (weather, going) == (before.weather, before.trafficability):
        move.notes.append(f"This turn already has {weather} weather and {going} trafficability.")
        return
    sentence = f"This turn has {weather} weather and {going} trafficability after all."
    effects = ConditionSet(w.WEATHER, weather), ConditionSet(w.TRAFFICABILITY, going)
    move.log(EventKind.WEATHER, sentence, *effects, value=weather)
    read_again(move, before.conditions)


CHANGE = Action(
    "weather",
    "change this turn's weather, on the same air die",
    change,
    args=(replace(WEATHER, positional=True, required=True), TRAFFICABILITY),
)


def offer_changes(state: State) -> Iterator[Offer]:
    for weather in w.WEATHERS:
        yield Offer(f"Today's weather is {weather}", CHANGE.name, {"weather": weather})
    for going in w.TRAFFICABILITIES:
        args = {"weather": state.weather, "trafficability": going}
        yield Offer(f"Today's trafficability is {going}", CHANGE.name, args)


def has_only_stayed(army: Army) -> bool:
    """Tell whether today's conditions are yesterday's, without the player having clicked on any."""
    state = army.state
    is_the_same = state.conditions == {**w.CONDITIONS, **state.conditions_before}
    return is_the_same and not army.selection.conditions.get(state.turn)


def chosen_for_the_next_turn(army: Army) -> dict[str, str]:
    """Return the conditions that the player has clicked on. One that the charts no longer have is left out."""
    chosen, by_turn = {}, {**army.selection.undone_conditions, **army.selection.conditions}
    for name, value in by_turn.get(army.state.turn + 1, {}).items():
        with suppress(Malformed):
            chosen[name] = _ARGS[name].parser(army.charts)(value)
    return chosen


def choose(move: BcsMove, condition: str, value: str) -> None:
    """Choose a condition for the next turn. If a table rolls it, a second click leaves it to the table again."""
    army = Army(move)
    chosen = chosen_for_the_next_turn(army)
    if chosen.get(condition) == value and condition in army.charts.driven:
        del chosen[condition]
    else:
        chosen[condition] = value
    move.select(replace(move.selection, conditions={army.state.turn + 1: chosen}))


CHOOSE = Action(
    "choose", "", choose, (Arg("condition", "its name"), Arg("value", "what it is to be")), button_only=True
)


def offer_for_the_next_turn(army: Army, condition: str) -> Iterator[Offer]:
    """Offer each value of a condition. The one that is on stays from today, unless a table rolls it."""
    if condition in army.charts.driven:
        rolled = (str(result) for table in army.charts.game_tables for result in table.results(condition))
        values, today = tuple(dict.fromkeys(rolled)), None
    else:
        values, today = VALUES[condition], army.state.conditions.get(condition, w.CONDITIONS[condition])
    on = chosen_for_the_next_turn(army).get(condition, today)
    for value in values:
        yield Offer(value, CHOOSE.name, {"condition": condition, "value": value}, is_on=value == on)


def selection_before(scene: BcsScene, undone: Sequence[Event]) -> Selection:
    """Choose the conditions of a turn that has been taken back, so that Next Turn gives the same turn again.

    One that the player has clicked on since counts instead: they have noticed too late that it was wrong.
    """
    began = [event for event in undone if any(effects_of(TurnBegan, [event]))]
    if not began:
        return scene.selection
    selection, turn, today = scene.selection, scene.state.turn + 1, {**w.CONDITIONS, **scene.state.conditions}
    given = {each.condition: each.value for each in effects_of(ConditionSet, began[:1])}
    wanted = {name: value for name, value in given.items() if value != today[name] or name in scene.charts.driven}
    wanted |= selection.conditions.get(turn + 1, {})
    if not (wanted or selection.conditions or turn in selection.undone_conditions):
        return selection
    return replace(selection, conditions={}, undone_conditions={**selection.undone_conditions, turn: wanted})
