"""A stage of play: where a game stands, what the player should do next, and the moves that are open."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple


class Offer(NamedTuple):
    """A move that is open. `command` and `args` are as `Game.play` takes them."""

    label: str
    command: str
    args: Mapping[str, Any] = {}
    needs: str | None = None  # the argument that the player must first pick or answer


class Stage(NamedTuple):
    """Of `offers` and `more`, any that the rules would refuse are left out."""

    name: str
    prompt: str
    offers: Sequence[Offer] = ()  # the first does what the prompt says
    more: Sequence[Offer] = ()  # the rare ones, which are a click further away


class Screen(NamedTuple):
    """What a game puts into the cells of its sheets for play that are no table's, by each cell's name."""

    words: Mapping[str, str] = {}
    buttons: Mapping[str, Offer] = {}
    small_moves: Sequence[Offer] = ()  # any that the rules would refuse are left out


def ticked(label: str, on: bool, command: str, **args: Any) -> Offer:
    return Offer(f"{'☑' if on else '☐'} {label}", command, args)


NEXT_TURN = Offer("Next Turn", "next")
