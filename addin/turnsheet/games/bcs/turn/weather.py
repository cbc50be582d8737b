"""The weather and the trafficability, where the player gives them."""

from collections.abc import Callable, Mapping, Sequence

from turnsheet.engine.events import Event, effects_of
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army.army import BcsMove, need_a_turn
from turnsheet.games.bcs.charts.charts import Charts
from turnsheet.games.bcs.effects import ConditionSet
from turnsheet.games.bcs.event_kinds import EventKind
from turnsheet.games.bcs.roll_tables.rolling import read_again
from turnsheet.games.bcs.state import State
from turnsheet.tables.values import Parser, choice, fold


def value_of(condition: str, usual: Sequence[str]) -> Callable[[Charts], Parser[str]]:
    """Makes the parser of a condition: one of the series' words, or of those that the player's tables give."""

    def parser(charts: Charts) -> Parser[str]:
        own = (str(result) for table in charts.game_tables for result in table.results(condition))
        return choice(*{fold(word): word for word in (*usual, *own)}.values())

    return parser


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


def for_next_turn(now: State, charts: Charts, undone: Sequence[Event]) -> Mapping[str, str | None]:
    """The conditions to offer: an undone next turn's, or else this turn's. One that a table rolls is left empty."""
    earlier = effects_of(ConditionSet, (event for event in undone if event.turn == now.turn + 1))
    values = {**w.CONDITIONS, **now.conditions, **{each.condition: each.value for each in earlier}}
    return {name: None if name in charts.driven else values[name] for name in w.CONDITIONS}
