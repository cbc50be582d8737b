"""All that Turnsheet asks of a spreadsheet: read named tables in blocks, and write blocks back."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

from msgspec import Struct, field

from turnsheet import limits
from turnsheet.errors import Damaged
from turnsheet.tables.shared import LOG
from turnsheet.tables.table import Cells, address, column_letters

SEARCHED_COLUMNS = 40  # for a table that has become plain cells


class Area(NamedTuple):
    """A rectangle of cells, counted from 1. A table's area includes its header."""

    sheet: str
    top: int
    left: int
    bottom: int
    right: int

    @classmethod
    def at(cls, sheet: str, reference: str) -> "Area":
        corners = [
            (int(row), sum(26**power * (ord(letter) - 64) for power, letter in enumerate(letters[::-1])))
            for letters, row in re.findall(r"([A-Z]+)\$?([0-9]+)", reference)
        ]
        return cls(sheet, *corners[0], *corners[-1])

    def holds(self, cell: tuple[int, int]) -> bool:
        return self.top <= cell[0] <= self.bottom and self.left <= cell[1] <= self.right

    def shares_columns(self, other: "Area") -> bool:
        return self.sheet == other.sheet and self.left <= other.right and other.left <= self.right

    @property
    def reference(self) -> str:
        return f"{column_letters(self.left)}{self.top}:{column_letters(self.right)}{self.bottom}"


class Snapshot(Struct, frozen=True):
    """A workbook at one moment."""

    areas: Mapping[str, Area]  # by table name
    # For each table: its header, its rows, and what is under it. Values are `plain`, errors are their text.
    cells: Mapping[str, Sequence[Cells]]
    selection: Sequence[Area] = ()  # without hidden rows
    totals: Collection[str] = ()  # tables with a total row, which lies under their area
    list_separator: str = ","
    with_formulas: Collection[str] = ()  # tables in which the player has a formula
    lost: Collection[str] = ()  # tables that are there only as plain cells
    journal: Sequence[Cells] = ()  # the log's latest rows, some of which the workbook may lack
    slow_to_save: bool = False  # so that it had better leave most clicks to the journal


class Logged(NamedTuple):
    """The log as a click leaves it."""

    rows: Sequence[Cells]
    before: int  # how many of them the workbook had
    in_play: bool  # whether the workbook is so marked, and so need not be saved with every click


class Block(NamedTuple):
    top: int
    left: int
    values: Sequence[Cells]

    def area(self, sheet: str) -> Area:
        height, width = len(self.values), len(self.values[0])
        return Area(sheet, self.top, self.left, self.top + height - 1, self.left + width - 1)


class Change(Struct, frozen=True):
    """Make a table end at `bottom`, giving new rows the look of its last one, and then write the blocks."""

    table: str
    area: Area
    bottom: int
    blocks: Sequence[Block] = field(default_factory=tuple)

    @property
    def grown(self) -> Area:
        return self.area._replace(bottom=self.bottom)


class Host(Protocol):
    def read(self, tables: Collection[str]) -> Snapshot:
        """Those of the named tables that the workbook has."""

    def plain_cells(self, sheets: Collection[str] | None, rows: int) -> Mapping[str, Sequence[Cells]]:
        """The first rows of these sheets, or of all, in SEARCHED_COLUMNS columns from A."""

    def define(self, table: str, area: Area, header: Cells, filtered: bool) -> None:
        """Make plain cells a table. It is saved with the next write."""

    def write(
        self, changes: Sequence[Change], save: bool, turn_ended: int | None = None, logged: Logged | None = None
    ) -> None:
        """Make the changes in order. Text stays text, and every other cell is left alone.

        If they end a turn, that turn gets a backup of its own.
        """


class Window(Host, Protocol):
    """A host with a player in front of it."""

    @property
    def path(self) -> Path | None:
        """The workbook's file, if it has one on this machine."""

    @property
    def name(self) -> str:
        """The workbook's file name."""

    def say(self, message: str, refused: bool = False) -> None: ...

    def ask(self, question: str, suggestion: str) -> str:
        """A line of text from the player, or '' if they cancel."""

    def confirm(self, question: str) -> bool: ...

    def copy_to(self, path: Path) -> None:
        """Save a copy of the workbook as it is on the screen. The workbook keeps its own file."""

    def choose_file(self) -> Path | None: ...

    def open(self, path: Path) -> None:
        """Show another workbook, in the same program."""


def reach(table: str, area: Area, last_used_row: int) -> Area:
    """The cells that a host reads for a table. One that is over the limits is refused unread."""
    most = limits.LOG_ROWS if table == LOG.name else limits.TABLE_ROWS
    where = address(area.sheet, area.top, area.left)
    if area.bottom - area.top > most:
        raise Damaged(f"The {table} table has more than the limit of {most:,} rows.", where)
    if area.right - area.left >= limits.TABLE_COLUMNS:
        raise Damaged(f"The {table} table has more than the limit of {limits.TABLE_COLUMNS} columns.", where)
    return area._replace(bottom=max(area.bottom, min(last_used_row, area.bottom + limits.TABLE_ROWS)))


def around(areas: Iterable[Area]) -> list[Area]:
    """For each sheet, the one block that holds all of these areas."""
    blocks: dict[str, Area] = {}
    for area in areas:
        sheet, top, left, bottom, right = blocks.get(area.sheet, area)
        blocks[sheet] = Area(
            sheet, min(top, area.top), min(left, area.left), max(bottom, area.bottom), max(right, area.right)
        )
    return list(blocks.values())


def cut(areas: Mapping[str, Area], blocks: Mapping[Area, Sequence[Cells]]) -> dict[str, Sequence[Cells]]:
    """Each area's cells, out of the blocks that `around` gave."""
    sheets = {block.sheet: (block, rows) for block, rows in blocks.items()}
    cells: dict[str, Sequence[Cells]] = {}
    for name, area in areas.items():
        block, rows = sheets[area.sheet]
        columns = slice(area.left - block.left, area.right - block.left + 1)
        cells[name] = [row[columns] for row in rows[area.top - block.top : area.bottom - block.top + 1]]
    return cells


def our_names(found: Iterable[str], wanted: Collection[str]) -> dict[str, str]:
    """Our spelling of each wanted table, by the workbook's spelling: table names ignore case."""
    ours = {name.lower(): name for name in wanted}
    return {name: ours[name.lower()] for name in found if name.lower() in ours}
