"""The game as plain tables whose plain sum is true: one fact to a row, and each die once."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from turnsheet.engine.dice import Roll
from turnsheet.engine.events import Event, effects_of
from turnsheet.engine.renames import Renamed
from turnsheet.tables.table import Cells
from turnsheet.tables.values import FACES

# What the Event column has in every game, besides the game's own kinds of event.
LOSS, DESTROYED, SPENT, GIVEN, REPLACEMENT = "loss", "destroyed", "spent", "given", "replacement"


class Fact(NamedTuple):
    """One thing that an event says. Every event that stands gives at least one, and the first tells its sentence."""

    event: Event
    what: str
    player: str = ""
    formation: str = ""
    unit: str = ""
    pool: str = ""
    amount: int | float | None = None
    result: str = ""
    further: str = ""  # its own sentence, if it is not the event's first
    during: str = ""  # the activation, or the like, that it is part of
    rolled_for: str = ""

    @property
    def is_listed(self) -> bool:
        return not self.event.minor or self.what in (LOSS, DESTROYED, SPENT)


def event_rows(facts: Iterable[Fact], first: int = 1) -> list[Cells]:
    """Return the rows of the EVENTS table, numbered from `first`."""
    return [
        (
            number,
            fact.event.turn,
            fact.event.day,
            fact.player or None,
            fact.further or fact.event.sentence,
            fact.what,
            fact.formation or None,
            fact.unit or None,
            fact.pool or None,
            fact.amount,
            fact.result or None,
            fact.event.click,
        )
        for number, fact in enumerate((fact for fact in facts if fact.is_listed), first)
    ]


class Die(NamedTuple):
    fact: Fact
    sides: int
    face: int | None  # None if the player gave only the total of several
    source: str


def dice_of(facts: Iterable[Fact], seen: set[str] | None = None) -> Iterator[Die]:
    """Yield each die once, although one roll can give several results and be read again.

    `seen` holds the keys of the earlier rolls, and gets those of these.
    """
    seen = set() if seen is None else seen
    for fact in facts:
        if fact.further:
            continue
        if (roll := fact.event.roll) and roll.key not in seen:
            seen.add(roll.key)
            faces: Iterable[int | None] = roll.each_die or [None] * roll.dice
            yield from (Die(fact, _sides(roll), face, roll.source) for face in faces)
        for rename in effects_of(Renamed, [fact.event]):
            renamed = set(map(rename.of_roll, seen))
            seen.clear()
            seen |= renamed


def _sides(roll: Roll) -> int:
    """Return how many sides a roll's dice have. Other dice than the usual ones have their kind in the roll's key."""
    kind = re.fullmatch("1d([0-9]+)", roll.subject)
    return int(kind[1]) if kind else len(FACES)


def dice_rows(facts: Iterable[Fact]) -> list[Cells]:
    """Return the rows of the DICE table."""
    return [
        (
            *(fact.event.click, fact.event.turn, fact.event.day, fact.player or None, fact.formation or None),
            *(fact.rolled_for, sides, face, source),
        )
        for fact, sides, face, source in dice_of(facts)
    ]
