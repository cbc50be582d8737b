"""What a game puts into its screens' blocks. None of it knows a place or a size."""

from collections.abc import Sequence
from typing import NamedTuple

from turnsheet.screens.grid import Tone


class Toned(NamedTuple):
    words: str
    tone: Tone = "plain"


class Line(NamedTuple):
    """One row of a Listing."""

    cells: Sequence[str | int | float | Toned | None]
    key: str = ""  # what a click on it picks
    tone: Tone = "plain"
    is_current: bool = False  # the list opens at its page
