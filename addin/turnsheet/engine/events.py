"""What comes out of the rules."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from typing import Generic, NamedTuple, Protocol, TypeVar

from msgspec import Struct, field

from turnsheet.engine.dice import ONE_DIE, Dice, Handful, Roll
from turnsheet.engine.effects import Effect
from turnsheet.errors import Unanswered
from turnsheet.tables.table import Cells


class Clocked(Protocol):
    """All that the engine knows of a game's state."""

    @property
    def turn(self) -> int: ...

    @property
    def day(self) -> date | None: ...


S = TypeVar("S", bound=Clocked)  # a game's state
C = TypeVar("C")  # a game's charts
E = TypeVar("E", bound=Effect)


DELETED = "deleted"  # the kind of event after which a tracker closes up its rows
ADDED, CORRECTION = "added", "correction"  # minor events of these kinds are the rows of a long roster
DIE = "die"  # a minor event for one die of a handful, which the event before it tells whole


class Event(NamedTuple):
    """One row of the log. Its effects are what happened, and the rest is for people to read."""

    turn: int
    day: date | None
    kind: str
    sentence: str
    effects: tuple[Effect, ...] = ()
    unit: str = ""
    value: int | str | None = None
    roll: Roll | None = None
    minor: bool = False  # too small for the report


def replay(state: S, events: Iterable[Event]) -> S:
    for event in events:
        for effect in event.effects:
            state = effect.apply(state)
    return state


def effects_of(kind: type[E], events: Iterable[Event]) -> Iterator[E]:
    return (effect for event in events for effect in event.effects if isinstance(effect, kind))


def headline(click: Sequence[Event]) -> str:
    """The sentence that stands for a click: its first, or the one that opens the turn that it leads into."""
    return next(event.sentence for event in click if event.turn == click[-1].turn)


class Move(Struct, Generic[S, C]):
    """A command being decided. Each event is applied as it is logged, so `state` is always current."""

    state: S
    charts: C
    dice: Dice = field(default_factory=Dice)
    events: list[Event] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # told to the player, and not logged
    warnings: list[str] = field(default_factory=list)  # a button stops once to ask; a command gives them as notes
    choices: list[Unanswered] = field(default_factory=list)  # a button asks these; a command takes the suggestion
    rewritten: dict[str, Sequence[Cells]] = field(default_factory=dict)  # charts, by name, with all of their rows

    def log(
        self,
        kind: str,
        sentence: str,
        *effects: Effect,
        unit: str = "",
        value: int | str | None = None,
        roll: Roll | None = None,
        minor: bool = False,
    ) -> None:
        for effect in effects:
            self.state = effect.apply(self.state)
        self.events.append(Event(self.state.turn, self.state.day, kind, sentence, effects, unit, value, roll, minor))

    def roll(self, purpose: str, subject: str = "", dice: Handful = ONE_DIE, several: bool = False) -> Roll:
        return self.dice.roll(self.state.turn, purpose, subject, dice, several)


class Scene(Struct, Generic[S, C], frozen=True):
    """All that a view may show: the state, the charts, and the events that have not been undone."""

    state: S
    charts: C
    events: list[Event]
