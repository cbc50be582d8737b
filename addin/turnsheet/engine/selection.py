"""What the player has picked and ticked on the screens."""

from collections.abc import Mapping
from typing import Self

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace


class Selection(Struct, frozen=True, omit_defaults=True):
    """It changes what the screens show and offer, and nothing in the game. The workbook keeps it, and the log does not.

    Units and formations go by their names, in the order in which they were picked.
    """

    units: tuple[str, ...] = ()
    formations: tuple[str, ...] = ()
    listed: Mapping[int, str] = field(default_factory=dict)  # by side, the formation whose units are shown
    in_hand: str = ""  # the formation that a command means if it names none
    ticks: tuple[str, ...] = ()
    numbers: Mapping[str, int] = field(default_factory=dict)  # such as a distance
    asking: Mapping[str, str] = field(default_factory=dict)  # what each question that the screen asks is about
    conditions: Mapping[int, Mapping[str, str]] = field(default_factory=dict)  # such as the weather, by a coming turn
    undone_conditions: Mapping[int, Mapping[str, str]] = field(default_factory=dict)  # of turns that were taken back
    pages: Mapping[str, int] = field(default_factory=dict)  # of each list that the player has paged through
    after_click: int = 0  # the last click before it was made. Later moves may use it up.

    def listing(self, side: int, formation: str) -> Self:
        return replace(self, listed={**self.listed, side: formation})

    def toggling(self, tick: str) -> Self:
        others = tuple(each for each in self.ticks if each != tick)
        return replace(self, ticks=others if tick in self.ticks else (*others, tick))

    def with_number(self, name: str, number: int | None) -> Self:
        others = {other: value for other, value in self.numbers.items() if other != name}
        return replace(self, numbers=others if number is None else {**others, name: number})

    def asked(self, question: str, about: str | None) -> Self:
        """Return the selection with this question open, or with `about` as None, settled."""
        others = {other: value for other, value in self.asking.items() if other != question}
        return replace(self, asking=others if about is None else {**others, question: about})

    def on_page(self, name: str, page: int) -> Self:
        return replace(self, pages={**self.pages, name: page})


NOTHING_SELECTED = Selection()


def as_text(selection: Selection) -> str | None:
    return None if selection == NOTHING_SELECTED else msgspec.json.encode(selection).decode()


def from_text(words: str) -> Selection:
    """Read a selection as the workbook keeps it. A cell that has been spoiled selects nothing."""
    try:
        return msgspec.json.decode(words, type=Selection)
    except msgspec.DecodeError:
        return NOTHING_SELECTED
