"""A screen, and all of a game's screens together."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from turnsheet.screens.blocks import Block, Buttons, Entries, Label, Listing, Paragraph
from turnsheet.screens.grid import COLUMNS, MARGIN, ROW_PIXELS, ROWS_IN_SIGHT, Box, Overflow, Spot
from turnsheet.tables.host import Area
from turnsheet.tables.layout import SheetKind, Tab
from turnsheet.tables.schema import TableSpec


class Screen(Struct, frozen=True, dict=True):
    """A locked sheet. Its words are formulas that read one hidden table, so a click writes only that."""

    kind: ClassVar[SheetKind] = "screen"
    name: str
    content: Block
    tab: Tab = "play"
    rows: int = ROWS_IN_SIGHT  # more, if it is meant to be scrolled
    frozen_rows: int = 0
    taller_rows: Mapping[int, int] = {}  # the pixels of those that need more than the usual
    printed_columns: int = 0  # if it prints only these, upright, under its bar and without its moves

    @cached_property
    def placed(self) -> list[tuple[Block, Spot]]:
        with self._named_in_an_overflow():
            if self.content.height > self.rows:
                raise Overflow(f"its blocks need {self.content.height} rows, and it has {self.rows}")
            return list(self.content.placed(Spot(0, MARGIN, COLUMNS)))

    @cached_property
    def boxes(self) -> list[Box]:
        placed = self.placed
        with self._named_in_an_overflow():  # as of a list's columns
            return [replace(box, ground=block.ground) for block, spot in placed for box in block.boxes(spot)]

    def pixels_of(self, top: int, rows: int = 1) -> int:
        return sum(self.taller_rows.get(row, ROW_PIXELS) for row in range(top, top + rows))

    @contextmanager
    def _named_in_an_overflow(self) -> Iterator[None]:
        try:
            yield
        except Overflow as overflow:
            raise Overflow(f"On the screen {self.name}, {overflow}.") from None

    @property
    def tables(self) -> list[TableSpec]:
        return [block.form for block, _ in self.placed if isinstance(block, Entries)]

    @property
    def named_areas(self) -> dict[str, Area]:
        """The cells that a host has to find: each form's inputs and each list to pick from, with the row above."""
        areas = {}
        for block, spot in self.placed:
            if isinstance(block, Entries):
                _, left, width = block.inputs(spot)
                areas[block.form.name] = Area(self.name, spot.top, left + 1, spot.top + block.height, left + width)
            elif isinstance(block, Listing) and block.to_pick_from:
                top, left, width = block.row_of_headings(spot)
                areas[block.name] = Area(self.name, top + 1, left + 1, top + 1 + block.rows, left + width)
        return areas


class Screens:
    """A game's screens. A block that is on several of them shows the same on each."""

    def __init__(self, screens: Iterable[Screen]) -> None:
        self.all = list(screens)
        self.blocks: dict[str, tuple[Block, Spot]] = {}
        for block, spot in (each for screen in self.all for each in screen.placed):
            if isinstance(block, Label | Paragraph | Buttons | Listing):
                self._add(block.name, block, spot)

    def _add(self, name: str, block: Block, spot: Spot) -> None:
        other, its_spot = self.blocks.setdefault(name, (block, spot))
        if not isinstance(block, Label) and (block, spot.width) != (other, its_spot.width):  # a label shrinks to fit
            raise Overflow(f"Two blocks are called {name}, and what fits one would not fit the other.")

    @cached_property
    def parts(self) -> dict[str, int]:
        """The row of the hidden table that each box reads, counted from 1."""
        names = dict.fromkeys(box.part for screen in self.all for box in screen.boxes if box.part)
        return {name: row for row, name in enumerate(names, 1)}

    @cached_property
    def slots(self) -> list[str]:
        """The buttons that follow the game."""
        boxes = (box for screen in self.all for box in screen.boxes)
        return list(dict.fromkeys(box.button for box in boxes if box.button and box.button == box.part))

    @property
    def lists_to_pick_from(self) -> list[str]:
        return [name for name, (block, _) in self.blocks.items() if isinstance(block, Listing) and block.to_pick_from]
