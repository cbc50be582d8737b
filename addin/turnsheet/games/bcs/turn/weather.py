"""The weather and the trafficability, where the player gives them."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from turnsheet.engine.commands import Action, Arg
from turnsheet.engine.events import Event, effects_of
from turnsheet.engine.stages import Offer
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army.army import BcsMove, need_a_turn
from turnsheet.games.bcs.charts.charts import Charts
from turnsheet.games.bcs.effects import ConditionSet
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


WEATHER = Arg("weather", "Poor, Normal or Good", field="Weather", parse_by=value_of(w.WEATHER, w.WEATHERS))
TRAFFICABILITY = Arg("trafficability", "Normal or Poor", parse_by=value_of(w.TRAFFICABILITY, w.TRAFFICABILITIES))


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
    args=(replace(WEATHER, positional=True, required=True, field=""), TRAFFICABILITY),
)


def offer_changes(state: State) -> Iterator[Offer]:
    for weather in w.WEATHERS:
        yield Offer(f"Today's weather is {weather}", CHANGE.name, {"weather": weather})
    for going in w.TRAFFICABILITIES:
        args = {"weather": state.weather, "trafficability": going}
        yield Offer(f"Today's trafficability is {going}", CHANGE.name, args)


def for_next_turn(now: State, charts: Charts, undone: Sequence[Event]) -> Mapping[str, str | None]:
    """Return the conditions to offer: an undone next turn's, or else this turn's.

    One that a table rolls is left empty.
    """
    earlier = effects_of(ConditionSet, (event for event in undone if event.turn == now.turn + 1))
    values = {**w.CONDITIONS, **now.conditions, **{each.condition: each.value for each in earlier}}
    return {name: None if name in charts.driven else values[name] for name in w.CONDITIONS}
