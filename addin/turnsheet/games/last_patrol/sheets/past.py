"""Gathers all that the views need of the log, in one pass."""

from typing import NamedTuple

from turnsheet.engine.events import effects_of, replay
from turnsheet.engine.facts import Fact
from turnsheet.games.last_patrol.rules.board import PatrolScene
from turnsheet.games.last_patrol.rules.state import RoundBegan, State
from turnsheet.games.last_patrol.sheets.facts import Teller


class PlayedRound(NamedTuple):
    night: bool
    first: State  # as it began
    last: State  # as it ended, or as it stands


class Past(NamedTuple):
    facts: list[Fact]
    rounds: dict[int, PlayedRound]


def past_of(scene: PatrolScene) -> Past:
    past, teller, state = Past([], {}), Teller(scene.state), State()
    for event in scene.events:
        before, state = state, replay(state, [event])
        past.facts.extend(teller.tell(event, before, state))
        if began := next(effects_of(RoundBegan, [event]), None):
            past.rounds[state.round] = PlayedRound(began.night, state, state)
        elif state.round:
            past.rounds[state.round] = past.rounds[state.round]._replace(last=state)
    return past._replace(facts=[fact for fact in past.facts if fact not in teller.mistaken_deaths])
