"""What the report says, in whichever form it is written: the game's story, and each turn in brief and in full."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from turnsheet.engine.facts import GIVEN, Fact
from turnsheet.engine.session import Session
from turnsheet.engine.story import Story
from turnsheet.errors import listed

NOTHING_DECIDED = "Nothing has tipped the game yet."
CREDIT = "Kept with Turnsheet, an unofficial play aid."
# The kinds of event that come by the dozen, with the words for a list of them.
_IN_ONE_LINE = {
    "added": "Added",
    "arrival": "Arrivals",
    "removal": "Removals",
    "never arrives": "Never arriving",
    "activation": "Activations",
}


class Passage(NamedTuple):
    during: str  # the activation, or the like. Without one, its sentences are a list
    sentences: list[str]


class Turn(NamedTuple):
    heading: str
    brief: str
    passages: list[Passage]


class Report(NamedTuple):
    title: str
    story: Story
    turns: list[Turn]

    @property
    def deciding_heading(self) -> str:
        return "What decided it" if self.story.is_over else "What has decided it so far"


def report_of(session: Session) -> Report:
    rules, scene = session.rules, session.scene
    story, turns = rules.story(scene), []
    for (turn, day), of_turn in groupby(rules.facts(scene), lambda fact: (fact.event.turn, fact.event.day)):
        told = (fact for fact in of_turn if not fact.further and not fact.event.minor)
        passages = [Passage(during, list(_sentences(list(part)))) for during, part in groupby(told, _during)]
        if passages:
            brief = " ".join(story.briefs.get(turn, ()))
            turns.append(Turn(rules.heading(turn, day), brief, passages))
    return Report(rules.title_of(scene.charts), story, turns)


def _during(fact: Fact) -> str:
    return fact.during


def _sentences(facts: Sequence[Fact]) -> Iterator[str]:
    """Each event's sentence, but one for all of a side's points, and one for what several do alike."""
    alike: dict[object, list[Fact]] = {}
    for place, fact in enumerate(facts):
        formation = fact.formation if fact.unit else ""
        key = (fact.what, fact.player, formation, fact.result) if fact.what in (GIVEN, *_IN_ONE_LINE) else place
        alike.setdefault(key, []).append(fact)
    for first, *others in alike.values():
        if not others:
            yield first.event.sentence
        elif first.what == GIVEN:
            yield f"{first.player} gets {listed(map(_points, (first, *others)), 'and')}."
        else:
            whose = first.formation if first.unit and first.formation else first.player
            names = listed((fact.unit or fact.formation for fact in (first, *others)), "and")
            yield f"{_IN_ONE_LINE[first.what]}, {whose}{f' ({first.result})' if first.result else ''}: {names}."


def _points(fact: Fact) -> str:
    is_one_point = fact.amount == 1 and fact.pool.lower().endswith(" points")
    return f"{fact.amount} {fact.pool.removesuffix('s') if is_one_point else fact.pool}"
