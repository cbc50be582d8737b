"""The grid that every screen shares, and the boxes that stand on it."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Literal, NamedTuple

from msgspec import Struct

COLUMN_PIXELS, ROW_PIXELS = 16, 20
MARGIN = 1  # column, to the left of everything
COLUMNS = 79  # which a screen of 1366 pixels shows beside the margin and a scroll bar
ROWS_IN_SIGHT = 29  # in Calc, on a screen of 768 pixels. Excel's ribbon takes four more.

Style = Literal[
    "title", "whose go", "on the bar", "prompt", "heading", "text", "aside", "name", "input",
    "tile heading", "figure", "tile remark",
    "bar button", "small bar button", "next turn", "tab", "move", "small move",
    "one of many", "beside an input", "pager", "card title", "link", "dice", "headline",
    "answer", "roll",
]  # fmt: skip
Ground = Literal["paper", "white", "pale go"]
# How a box looks for now. One without a tone is not in use, and shows only the screen's background.
Tone = Literal[
    "", "plain", "continued", "picked", "go", "waiting", "good", "warn", "bad", "quiet", "info", "night",
    "side 1", "side 2", "side 1 in sight", "side 2 in sight", "chosen", "strong", "section", "coming", "going",
]  # fmt: skip


class Spot(NamedTuple):
    """Where a block stands, counted from 0, and how many columns it has."""

    top: int
    left: int
    width: int

    def down(self, rows: int) -> "Spot":
        return self._replace(top=self.top + rows)

    def split(self, shares: Sequence[int]) -> list["Spot"]:
        """Divide the width into parts side by side, as near to these shares as whole columns allow."""
        edges = [self.left + round(self.width * share / sum(shares)) for share in accumulate(shares, initial=0)]
        return [Spot(self.top, left, right - left) for left, right in pairwise(edges)]

    def divided(self, widths: Sequence[int], gap: int = 0) -> list["Spot"]:
        """Divide the width into parts side by side. Those with a width of 0 share what the others leave."""
        spare = self.width - sum(widths) - gap * (len(widths) - 1)
        if spare < widths.count(0):
            raise Overflow(f"blocks of {sum(widths)} columns do not fit side by side in {self.width}")
        spots, left, sharers = [], self.left, widths.count(0)
        for wanted in widths:
            width = wanted or spare // sharers
            if not wanted:
                spare, sharers = spare - width, sharers - 1
            spots.append(Spot(self.top, left, width))
            left += width + gap
        return spots


class Overflow(ValueError):
    """A screen's blocks need more room than it has. It is an error of the build."""


class Box(Struct, frozen=True):
    """Merged cells that show one thing."""

    spot: Spot
    style: Style
    rows: int = 1
    part: str = ""  # the row of the hidden table that has its words and its tone
    tones: tuple[Tone, ...] = ()  # those that it can have
    words: str = ""  # if it has no part: words that never change, or a formula
    stored: str = ""  # that formula's result, until it is calculated
    button: str = ""
    centred: bool = False
    choices: tuple[str, ...] = ()  # for an input
    choices_from: tuple[str, str] | None = None  # or else a table and its column
    name: str = ""  # by which a formula on the same screen refers to it
    ground: Ground = "paper"  # which it shows while it is not in use
