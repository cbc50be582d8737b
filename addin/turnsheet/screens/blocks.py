"""What a screen is made of. A block has a name and a size, and gets its place from the blocks around it.

A width of 0 takes the room that is left. engine/display.py fills the blocks that follow the game.
"""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from turnsheet.screens.grid import Box, Ground, Overflow, Spot, Style, Tone
from turnsheet.tables.schema import TableSpec
from turnsheet.tables.shared import label_part


class Block(Struct, frozen=True, kw_only=True):
    width: int = 0
    rows: int = 1
    ground: Ground = "paper"

    @property
    def height(self) -> int:
        return self.rows

    def placed(self, spot: Spot) -> Iterator[tuple["Block", Spot]]:
        """Yield each block that is no container, with its place."""
        yield self, spot

    def boxes(self, spot: Spot) -> Iterator[Box]:
        yield from ()


class Gap(Block, frozen=True):
    pass


class Stack(Block, frozen=True):
    """Blocks one under the other."""

    blocks: tuple[Block, ...]

    @property
    def height(self) -> int:
        return sum(block.height for block in self.blocks)

    def placed(self, spot: Spot) -> Iterator[tuple[Block, Spot]]:
        for block in self.blocks:
            yield from block.placed(spot.divided([block.width])[0])
            spot = spot.down(block.height)


class Card(Stack, frozen=True):
    """A stack on a ground of its own colour, so that it stays one piece while some of its boxes are not in use."""

    def placed(self, spot: Spot) -> Iterator[tuple[Block, Spot]]:
        for block, its_spot in super().placed(spot):
            yield replace(block, ground=self.ground), its_spot


class Beside(Block, frozen=True):
    """Blocks side by side."""

    blocks: tuple[Block, ...]
    gap: int = 0

    @property
    def height(self) -> int:
        return max(block.height for block in self.blocks)

    def placed(self, spot: Spot) -> Iterator[tuple[Block, Spot]]:
        spots = spot.divided([block.width for block in self.blocks], self.gap)
        for block, its_spot in zip(self.blocks, spots, strict=True):
            yield from block.placed(its_spot)


def stack(*blocks: Block, width: int = 0) -> Stack:
    return Stack(blocks, width=width)


def beside(*blocks: Block, gap: int = 0, width: int = 0) -> Beside:
    return Beside(blocks, gap, width=width)


class Fixed(Block, frozen=True):
    """Words that never change, or a formula. In that, {name} stands for the Input of this name."""

    words: str
    style: Style = "heading"
    stored: str = ""
    centred: bool = False

    def boxes(self, spot: Spot) -> Iterator[Box]:
        yield Box(spot, self.style, self.rows, words=self.words, stored=self.stored, centred=self.centred)


class Input(Block, frozen=True):
    """A cell to type in, which only the screen's own formulas read."""

    name: str
    usual: str = ""
    choices: tuple[str, ...] = ()
    choices_from: tuple[str, str] | None = None

    def boxes(self, spot: Spot) -> Iterator[Box]:
        yield Box(spot, "input", words=self.usual, choices=self.choices, choices_from=self.choices_from, name=self.name)


class FixedButton(Block, frozen=True):
    """One of the game's buttons that always do the same."""

    name: str
    style: Style = "small move"

    def boxes(self, spot: Spot) -> Iterator[Box]:
        yield Box(spot, self.style, self.rows, button=self.name)


class Label(Block, frozen=True):
    """One line that follows the game. Its type shrinks to fit."""

    name: str
    style: Style = "name"
    tones: tuple[Tone, ...] = ()
    centred: bool = False
    button: str = ""  # one that always does the same, whatever its words

    def boxes(self, spot: Spot) -> Iterator[Box]:
        yield Box(spot, self.style, self.rows, self.name, self.tones, button=self.button, centred=self.centred)


class Paragraph(Block, frozen=True):
    """Sentences that follow the game. If they are too long, a click on them shows the rest."""

    name: str

    def boxes(self, spot: Spot) -> Iterator[Box]:
        if self.rows < 2:
            raise Overflow(f"{self.name} needs a second row, to say that there is more")
        yield Box(spot, "text", self.rows, self.name, ("plain",), button=self.name)


class Buttons(Block, frozen=True):
    """Buttons that follow the game, in rows. If there are more than it has room for, the last one turns the page."""

    name: str
    style: Style
    shares: tuple[int, ...] = (1,)  # of the width, for each button in a row
    down: int = 1
    when_on: Tone = "picked"
    can_wait: bool = False  # in grey, for an offer that has only advice

    @property
    def height(self) -> int:
        return self.down * self.rows

    @property
    def slots(self) -> list[str]:
        room = len(self.shares) * self.down
        return [f"{self.name}_{number}" for number in range(1, room + 1)] if room > 1 else [self.name]

    def boxes(self, spot: Spot) -> Iterator[Box]:
        spots = (each for row in range(self.down) for each in spot.down(row * self.rows).split(self.shares))
        tones: tuple[Tone, ...] = ("plain", "go", "waiting") if self.style == "move" else ("plain", self.when_on)
        if self.can_wait:
            tones = ("plain", "waiting")
        for slot, its_spot in zip(self.slots, spots, strict=True):
            yield Box(its_spot, self.style, self.rows, slot, tones, button=slot)


class Heading(Struct, frozen=True):
    """A column of a Listing. Its words shrink to fit, or if it `wraps`, run on into the next lines."""

    words: str
    width: int = 0
    centred: bool = False
    wraps: bool = False
    tones: tuple[Tone, ...] = ()  # which a cell can have, besides its line's
    follows: bool = False  # the game may give the column other words, as a side's name


class Listing(Block, frozen=True):
    """A table of so many `rows` under its headings. Under them are two buttons that turn its pages."""

    name: str
    columns: tuple[Heading, ...]
    to_pick_from: bool = False
    has_pages: bool = True  # if not, more lines than rows are a fault of the game's code
    has_headings: bool = True  # if not, it has sections, whose headings are among its lines

    @property
    def height(self) -> int:
        return self.has_headings + self.rows + self.has_pages

    @property
    def pagers(self) -> tuple[str, str]:
        return f"{self.name.lower()}_back", f"{self.name.lower()}_on"

    def part(self, line: int, column: int) -> str:
        """Return the name of a cell. Line 0 has the headings."""
        return f"{self.name}.{line}.{column}"

    def spots(self, spot: Spot) -> list[Spot]:
        return spot.divided([column.width for column in self.columns])

    def boxes(self, spot: Spot) -> Iterator[Box]:
        spot = self.row_of_headings(spot)
        of_a_line: tuple[Tone, ...] = ("plain", "picked", "quiet") if self.to_pick_from else ("plain",)
        if any(column.wraps for column in self.columns):
            of_a_line += ("continued",)
        for place, (column, top) in enumerate(zip(self.columns, self.spots(spot), strict=True)):
            if self.has_headings:
                yield self._heading(place, top)
            tones = tuple(dict.fromkeys((*of_a_line, *column.tones)))
            for line in range(1, self.rows + 1):
                yield Box(top.down(line), "name", 1, self.part(line, place), tones, centred=column.centred)
        if not self.has_pages:
            return
        foot = spot.down(self.rows + 1)._replace(width=min(spot.width, 14))
        for pager, its_spot in zip(self.pagers, foot.split((1, 1)), strict=True):
            yield Box(its_spot, "pager", 1, pager, ("plain",), button=pager)

    def row_of_headings(self, spot: Spot) -> Spot:
        """Return the row above the first line, whether or not it has headings."""
        return spot if self.has_headings else spot.down(-1)

    def _heading(self, place: int, spot: Spot) -> Box:
        column = self.columns[place]
        if column.follows:
            return Box(spot, "heading", 1, self.part(0, place), ("plain", "side 1", "side 2"), centred=column.centred)
        return Box(spot, "heading", words=column.words, centred=column.centred)


class Entries(Block, frozen=True):
    """A form: its labels, each with a cell to type in that a command reads."""

    form: TableSpec
    input_width: int = 7
    choices: tuple[str, ...] = ()  # for the cells whose labels follow the game

    @property
    def height(self) -> int:
        return max(self.form.room, len(self.form.fields))

    def inputs(self, spot: Spot) -> Spot:
        return spot.divided([0, self.input_width])[1]

    def boxes(self, spot: Spot) -> Iterator[Box]:
        labels, fixed = spot.divided([0, self.input_width])[0], list(self.form.fields.items())
        for row, (label, choices) in enumerate(fixed):
            yield Box(labels.down(row), "name", words=label)
            yield Box(self.inputs(spot).down(row), "input", choices=choices)
        for row in range(len(fixed), self.height):
            part = label_part(self.form, row)
            yield Box(labels.down(row), "name", 1, part, ("plain",))
            yield Box(self.inputs(spot).down(row), "input", 1, part, ("plain",), choices=self.choices)


class Graph(Block, frozen=True):
    """A graph of a view that keeps its number of rows. The view's first column labels it."""

    title: str
    table: TableSpec
    kind: Literal["column", "bar", "line"]
    series: tuple[str, ...]
    axis: str = ""
    names: TableSpec | None = None  # a view of one row that has the series' names, under the same headings
