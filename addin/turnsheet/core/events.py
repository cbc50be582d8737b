"""What goes into the rules, and what comes out."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any, Generic, NamedTuple, TypeVar

from turnsheet.core.dice import Dice, Die

S = TypeVar("S")  # a game's state
C = TypeVar("C")  # a game's charts


class Event(NamedTuple):
    """One outcome, and one row of the log. `details` holds JSON values only; "minor" keeps it out of the report."""

    turn: int
    day: date | None
    kind: str
    unit: str
    die: Die | None
    value: int | str | None
    sentence: str
    details: Mapping[str, Any]


def headline(click: Sequence[Event]) -> str:
    """The sentence that stands for a click: its first, or the one that opens the turn that it leads into."""
    return next(event.sentence for event in click if event.turn == click[-1].turn)


@dataclass(frozen=True)
class Command:
    """A move that a player asks for. `where` is the cell that it came from, if any."""

    name: str
    args: Mapping[str, Any] = field(default_factory=dict)
    where: str = ""


@dataclass
class Move(Generic[S, C]):
    """A command being decided. Each event is applied as it is logged, so `state` is always current."""

    state: S
    charts: C
    dice: Dice
    apply: Callable[[S, Event], S]
    clock: Callable[[S], tuple[int, date | None]]
    events: list[Event] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # told to the player, and not logged

    def log(
        self,
        kind: str,
        sentence: str,
        *,
        unit: str = "",
        value: int | str | None = None,
        die: Die | None = None,
        **details: Any,
    ) -> None:
        """Details that are None are left out."""
        details = {name: detail for name, detail in details.items() if detail is not None}
        event = Event(*self.clock(self.state), kind, unit, die, value, sentence, details)
        self.state = self.apply(self.state, event)
        turn, day = self.clock(self.state)
        self.events.append(event._replace(turn=turn, day=day))

    def roll(self, purpose: str, unit: str = "") -> Die:
        return self.dice.roll(self.clock(self.state)[0], purpose, unit)


@dataclass(frozen=True)
class Scene(Generic[S, C]):
    """All that a view may show: the state, the charts, and the events that have not been undone."""

    state: S
    charts: C
    events: list[Event]
