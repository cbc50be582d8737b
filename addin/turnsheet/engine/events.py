"""Events, which come out of the rules, and the Move that logs them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from enum import StrEnum
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from msgspec import Struct, field

from turnsheet.engine.dice import ONE_DIE, Dice, Handful, Roll
from turnsheet.engine.effects import Effect
from turnsheet.engine.selection import NOTHING_SELECTED, Selection
from turnsheet.errors import Question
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
NOBODY = 0  # in place of a player's number


class CommonKind(StrEnum):
    """The kinds of event that the engine knows of. Each game has an EventKind for the rest."""

    DELETED = "deleted"  # a tracker closes up its rows after it
    ADDED = "added"  # minor ones are the rows of a long roster
    CORRECTION = "correction"  # and so are these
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
    click: int = 0  # once it is in the log
    player: int = NOBODY  # whom it is about
    public: str | None = None  # what another player is told, if the sentence has something private. '' is nothing


def replay(state: S, events: Iterable[Event]) -> S:
    for event in events:
        for effect in event.effects:
            state = effect.apply(state)
    return state


def effects_of(kind: type[E], events: Iterable[Event]) -> Iterator[E]:
    return (effect for event in events for effect in event.effects if isinstance(effect, kind))


def headline(click: Sequence[Event]) -> str:
    """Return the sentence that stands for a click: its first, or the one that opens the turn that it leads into."""
    own = [event for event in click if event.turn == click[-1].turn]
    return next((event for event in own if not event.minor), own[0]).sentence


class Move(Struct, Generic[S, C]):
    """A command being decided. Each event is applied as it is logged, so `state` is always current."""

    state: S
    charts: C
    dice: Dice = field(default_factory=Dice)
    selection: Selection = NOTHING_SELECTED
    has_selected: bool = False
    events: list[Event] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # told to the player, and not logged
    hints: list[str] = field(default_factory=list)  # notes that a button leaves out, since the screen shows the same
    told: list[str] = field(default_factory=list)  # said first, and not logged, such as how a file was read
    # A button asks these. A command takes the suggestion, and gives a warning as a note.
    questions: list[Question] = field(default_factory=list)
    rewritten: dict[str, Sequence[Cells]] = field(default_factory=dict)  # charts, by name, with all of their rows
    player_named: str = ""  # the command's argument `player`, if it has one
    player_of: Callable[[Any, Event], int] = lambda move, event: NOBODY  # the game's `Rules.player_of`

    def log(
        self,
        kind: StrEnum,
        sentence: str,
        *effects: Effect,
        unit: str = "",
        value: int | str | None = None,
        roll: Roll | None = None,
        minor: bool = False,
        player: int = NOBODY,
        public: str | None = None,
    ) -> None:
        """Apply the effects, and log them as one event. The game works out whose it is, unless `player` says."""
        for effect in effects:
            self.state = effect.apply(self.state)
        event = Event(self.state.turn, self.state.day, kind.value, sentence, effects, unit, value, roll, minor)
        self.events.append(event._replace(player=player or self.player_of(self, event), public=public))

    def select(self, selection: Selection) -> None:
        """Change what the screens show, and nothing in the game."""
        self.selection, self.has_selected = selection, True

    def warn(self, words: str) -> None:
        self.questions.append(Question(words))

    def roll(self, purpose: str, subject: str = "", dice: Handful = ONE_DIE, several: bool = False) -> Roll:
        return self.dice.roll(self.state.turn, purpose, subject, dice, several)


class Scene(Struct, Generic[S, C], frozen=True):
    """All that a view may show: the state, the charts, the events that have not been undone, and the selection."""

    state: S
    charts: C
    events: list[Event]
    selection: Selection = NOTHING_SELECTED
