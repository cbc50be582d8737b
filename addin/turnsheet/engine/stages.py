"""A stage of play: where a game stands, what the player should do next, and the moves that are open."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from turnsheet.screens.content import Line, Toned


class Offer(NamedTuple):
    """A move that is open. `command` and `args` are as `Game.play` takes them."""

    label: str
    command: str
    args: Mapping[str, Any] = {}
    needs: str | None = None  # the argument that the player must first pick or answer
    is_on: bool = False  # for a tick
    keeps_its_place: bool = False  # while the rules refuse it, so that no other move slides under the mouse
    is_refused: bool = False  # among the moves it then shows in grey, and a click on it says why
    advice: str = ""  # what a click says, in place of making the move
    is_prompted: bool = False  # it does what the prompt says, though it is not the first
    is_a_shortcut: bool = False  # it only saves a click, so a program is not told of it


class Stage(NamedTuple):
    """Of its offers, any that the rules would refuse are left out."""

    name: str
    prompt: str
    offers: Sequence[Offer] = ()  # the first does what the prompt says
    more: Sequence[Offer] = ()  # the rare ones, which are a click further away
    elsewhere: Sequence[Offer] = ()  # those that have a place of their own on a screen, and not at its top


class Headline(NamedTuple):
    """What a click has come to. Without a `to_do`, the screen shows the click's sentences beside it."""

    words: str
    reckoning: str = ""  # how the dice have led to it
    to_do: str = ""
    dice: str = ""  # if they are not those of the click's first roll


class Showing(NamedTuple):
    """What a game puts into the blocks of its screens, by each block's name."""

    words: Mapping[str, str | Toned] = {}  # also for the heading of a list that follows the game
    lines: Mapping[str, Sequence[Line]] = {}
    ticks: Mapping[str, Sequence[Offer]] = {}
    moves: Mapping[str, Sequence[Offer]] = {}  # any that the rules would refuse are left out

    def joined(self, other: "Showing") -> "Showing":
        return Showing(
            {**self.words, **other.words},
            {**self.lines, **other.lines},
            {**self.ticks, **other.ticks},
            {**self.moves, **other.moves},
        )


NEXT_TURN = Offer("Next Turn", "next")
