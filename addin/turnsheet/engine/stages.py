"""A stage of play: where a game stands, what the player should do next, and the moves that are open."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from turnsheet.tables.values import Cell


class Offer(NamedTuple):
    """A move that is open. `command` and `args` are as `Game.play` takes them."""

    label: str
    command: str
    args: Mapping[str, Cell] = {}
    needs: str | None = None  # the argument that the player must first pick or answer


class Stage(NamedTuple):
    name: str
    prompt: str
    offers: Sequence[Offer] = ()  # the first does what the prompt says. Any that the rules refuse are left out.


NEXT_TURN = Offer("Next Turn", "next")
