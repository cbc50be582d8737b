"""All that Turnsheet asks of a spreadsheet: read named tables in blocks, and write blocks back."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple, Protocol

from msgspec import Struct

from turnsheet.errors import Damaged, Refusal
from turnsheet.tables import limits
from turnsheet.tables.schema import TableSpec
from turnsheet.tables.shared import EVENTS, LOG
from turnsheet.tables.table import Cells, address, column_letters

# A locked screen can have no table. A workbook name with this prefix marks its inputs, or a list to pick from.
NAME_PREFIX = "Turnsheet_"
SEARCHED_COLUMNS = 120  # for a table that has become plain cells


_CORNER = re.compile(r"([A-Z]+)\$?([0-9]+)")


@cache
def _column_number(letters: str) -> int:
    return sum(26**power * (ord(letter) - 64) for power, letter in enumerate(letters[::-1]))


class Area(NamedTuple):
    """A rectangle of cells, counted from 1. A table's area includes its header."""

    sheet: str
    top: int
    left: int
    bottom: int
    right: int

    @classmethod
    def at(cls, sheet: str, reference: str) -> "Area":
        corners = [(int(row), _column_number(letters)) for letters, row in _CORNER.findall(reference)]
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
    every_table: Sequence[Area] = ()  # also those that were not asked for, such as the player's own
    # What the screens have names for, without the prefix. Those that were asked for are also read like tables.
    named: Mapping[str, Area] = {}
    spoiled: Collection[str] = ()  # those forms in which a cut or a paste has locked an input, or split it


class Logged(NamedTuple):
    """The log as a click leaves it."""

    rows: Sequence[Cells]
    before: int  # how many of them the workbook had
    turn_ended: int | None = None  # which gets a backup of its own
    edits_a_chart: bool = False  # so that rows may have moved, with the player's notes beside them


class Block(NamedTuple):
    top: int
    left: int
    values: Sequence[Cells]

    def area(self, sheet: str) -> Area:
        height, width = len(self.values), len(self.values[0])
        return Area(sheet, self.top, self.left, self.top + height - 1, self.left + width - 1)


class Change(Struct, frozen=True):
    """A change to a table: it ends at `bottom`, new rows look like its last, and then the blocks are written."""

    table: str
    area: Area
    bottom: int
    blocks: Sequence[Block] = ()
    on_a_screen: bool = False  # it is no table but a locked sheet's inputs, which a window also mends

    @property
    def grown(self) -> Area:
        return self.area._replace(bottom=self.bottom)


class Host(Protocol):
    def read(self, tables: Collection[str]) -> Snapshot:
        """Return those of the named tables that the workbook has."""

    def plain_cells(self, sheets: Collection[str] | None, rows: int) -> Mapping[str, Sequence[Cells]]:
        """Return the first rows of these sheets, or of all, in SEARCHED_COLUMNS columns from A."""

    def define(self, table: str, area: Area, header: Cells, filtered: bool) -> None:
        """Make plain cells a table. It is saved with the next write."""

    def write(self, changes: Sequence[Change], save: bool, logged: Logged | None = None) -> list[str]:
        """Make the changes in order, and give any notes for the player. Text stays text, and other cells stay."""


def _most_rows(table: str) -> int:
    return limits.LOG_ROWS if table in (LOG.name, EVENTS.name) else limits.TABLE_ROWS


def check_size(spec: TableSpec, rows: int) -> None:
    """Refuse to write a table that could not be read again."""
    if rows > _most_rows(spec.name):
        raise Refusal(f"{spec.title} would have {rows:,} rows, and its limit is {_most_rows(spec.name):,}.")


def reach(table: str, area: Area, last_used_row: int) -> Area:
    """Return the cells that a host reads for a table. One that is over the limits is refused unread."""
    most = _most_rows(table)
    where = address(area.sheet, area.top, area.left)
    if area.bottom - area.top > most:
        raise Damaged(f"The {table} table has more than the limit of {most:,} rows.", where)
    if area.right - area.left >= limits.TABLE_COLUMNS:
        raise Damaged(f"The {table} table has more than the limit of {limits.TABLE_COLUMNS} columns.", where)
    return area._replace(bottom=max(area.bottom, min(last_used_row, area.bottom + limits.TABLE_ROWS)))


def around(areas: Iterable[Area]) -> list[Area]:
    """Return, for each sheet, the one block that holds all of these areas."""
    blocks: dict[str, Area] = {}
    for area in areas:
        old = blocks.get(area.sheet, area)
        top, left = min(old.top, area.top), min(old.left, area.left)
        blocks[area.sheet] = Area(area.sheet, top, left, max(old.bottom, area.bottom), max(old.right, area.right))
    return list(blocks.values())


def cut(areas: Mapping[str, Area], blocks: Mapping[Area, Sequence[Cells]]) -> dict[str, Sequence[Cells]]:
    """Return each area's cells, out of the blocks that `around` gave."""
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
