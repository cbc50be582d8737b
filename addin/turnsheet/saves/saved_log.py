"""The saved game: numbered rows, each sealed with a check that also covers the rows before it."""

import re
import zlib
from collections.abc import Sequence
from operator import itemgetter
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from turnsheet.errors import BrokenLog, Refusal
from turnsheet.saves.entry import Entry, unchecked_detail
from turnsheet.saves.formats import FORMAT, SEALS, WORDING, refuse_newer, up_to_date
from turnsheet.tables import limits
from turnsheet.tables.shared import LOG
from turnsheet.tables.table import Cells, Table
from turnsheet.tables.values import Cell, is_blank, quoted

_MORE, _LAST = "c", "e"  # a check's first letter: whether its row ends a write
_SEAL = 9  # that letter and the CRC; what follows only helps to find a changed cell


def cell_mark(cell: Cell) -> str:
    """One byte that tells whether this cell has changed."""
    return f"{zlib.crc32(('' if cell is None else str(cell)).encode(errors='replace')) % 256:02x}"


def marks(check: Cell) -> list[str]:
    """What `cell_mark` gave for each cell of a row when it was written."""
    tail = str(check)[_SEAL:]
    return [tail[place : place + 2] for place in range(0, len(tail), 2)]


def _crc(row: Cells, version: int, before: int) -> int:
    return zlib.crc32(SEALS[version](row).encode("utf-8", "replace"), before)


def stored_crc(row: Cells) -> int | None:
    found = re.match(f"[{_MORE}{_LAST}]([0-9a-f]{{8}})", str(row[-1]))
    return int(found[1], 16) if found else None


def ends_a_write(row: Cells) -> bool:
    return str(row[-1]).startswith(_LAST)


def format_named(row: Cells) -> int | None:
    """The format that a row names, as it does if the row before it has another."""
    named = unchecked_detail(row[-2], "format")
    return max(named, 1) if type(named) is int else None


def passes(row: Cells, version: int, crc_before: int) -> bool:
    if version not in SEALS or (crc := stored_crc(row)) is None:
        return False
    # Format 1's CRC covers the sentence too. If that alone has changed, the other cells' marks vouch for them.
    return crc == _crc(row, version, crc_before) or (version == 1 and tuple(_changed(row)) == WORDING[1])


def _changed(row: Cells) -> list[int]:
    """The places of the cells that no longer fit their marks. A check that has lost its marks counts as changed."""
    written = marks(row[-1])
    if len(written) != len(row) - 1:
        return [len(row) - 1]
    return [place for place, mark in enumerate(written) if cell_mark(row[place]) != mark]


class SavedLog(Struct, frozen=True):
    rows: list[Cells] = field(default_factory=list)  # as they are saved, in the order of LOG's columns
    entries: list[Entry] = field(default_factory=list)  # the same, in today's format
    next_index: int = 0  # where the next row goes in the table that this was read from
    format: int = 0  # of the last row
    crc: int = 0

    @property
    def game(self) -> str:
        """Which game it is, as the command line names it."""
        return str(self.entries[0].details.get("game"))

    @property
    def seed(self) -> int | None:
        return self.entries[0].details.get("seed")

    @property
    def game_id(self) -> str | None:
        """What tells this game from every other. It comes with the first move, so copies of a blank differ."""
        return next((entry.details["id"] for entry in self.entries if "id" in entry.details), None)

    def extended(self, entries: Sequence[Entry]) -> "SavedLog":
        """This log with more rows, sealed as one write."""
        if not entries:
            return self
        if len(self.rows) + len(entries) > limits.LOG_ROWS:
            raise Refusal(f"This would take the log past its limit of {limits.LOG_ROWS:,} rows.")
        if self.format != FORMAT:
            entries = [entries[0]._replace(details={**entries[0].details, "format": FORMAT}), *entries[1:]]
        rows: list[Cells] = []
        crc = self.crc
        for place, entry in enumerate(entries, 1):
            cells, letter = entry.cells(len(self.rows) + place), _LAST if place == len(entries) else _MORE
            crc = _crc((*cells, letter), FORMAT, crc)
            rows.append((*cells, f"{letter}{crc:08x}{''.join(map(cell_mark, cells))}"))
        entries = [*self.entries, *map(Entry.from_cells, rows)]
        return SavedLog(self.rows + rows, entries, self.next_index + len(rows), FORMAT, crc)

    def caught_up(self, journal: Sequence[Cells]) -> "SavedLog | None":
        """This log with the rows that follow it in a journal, or None if that is not its journal."""
        checks = [row[-1] for row in journal]
        if self.rows[-1][-1] not in checks:
            return None
        if not (later := journal[checks.index(self.rows[-1][-1]) + 1 :]):
            return self
        try:
            whole = SavedLog.read(Table(LOG.title, LOG.headings, [*self.rows, *later]))
        except (BrokenLog, IndexError):  # a damaged journal must not keep the game from opening
            return None
        return replace(whole, next_index=self.next_index)

    @classmethod
    def read(cls, table: Table, shown: int | None = None, known: "SavedLog | None" = None) -> "SavedLog":
        """Check and read a log, unless it is the `known` one.

        Rows after the first `shown` may be half a write, and are then dropped.
        """
        rows = list(map(itemgetter(*table.positions(LOG.headings)), table.body))
        if known and rows == known.rows and len(rows) == known.next_index >= (shown or 0):
            return known
        places, rows = _in_order(table, rows)
        if not rows:
            raise BrokenLog("The log is empty.", table.where(0))
        formats = _formats(table, places, rows)
        kept = crc = last_crc = 0
        for number, (row, version) in enumerate(zip(rows, formats, strict=True), 1):
            if not passes(row, version, crc):
                if shown is not None and number > shown and row[0] == number and row[-1] is None:
                    break
                raise _fault(table, places[number - 1], row, number, version)
            crc = stored_crc(row) or 0
            if ends_a_write(row):
                kept, last_crc = number, crc
        if kept < (len(rows) if shown is None else shown):
            raise BrokenLog(f"Log row {len(rows) + 1} is missing from the end.", _where(table, places[-1] + 1))
        entries = up_to_date([Entry.from_cells(row) for row in rows[:kept]], formats[:kept])
        return cls(rows[:kept], entries, min(places[kept:], default=max(places) + 1), formats[kept - 1], last_crc)


def _where(table: Table, index: int, heading: str = "Number") -> str:
    return table.where(index, table.positions([heading])[0])


def _formats(table: Table, places: list[int], rows: list[Any]) -> list[int]:
    """The format of each row. A newer log may be sealed in a newer way, so this comes before the checks."""
    formats, version = [], FORMAT
    for place, row in zip(places, rows, strict=True):
        if named := format_named(row):
            refuse_newer(named, _where(table, place, "Details"))
            version = named
        formats.append(version)
    return formats


def _in_order(table: Table, rows: list[Any]) -> tuple[list[int], list[Any]]:
    """The rows' places in the table, and the rows, by number, however the player has sorted them."""
    numbers = {}
    for place, row in enumerate(rows):
        if type(row[0]) is int:
            numbers[place] = row[0]
        elif is_blank(row[0]) and is_blank(row[-1]):
            for heading, cell in zip(LOG.headings, row, strict=True):
                if not is_blank(cell):
                    where = _where(table, place, heading)
                    raise BrokenLog(f"Only Turnsheet writes in the log. Move {quoted(cell)} beside it.", where)
        else:
            cause = f"A log row starts with its number, but this one has {quoted(row[0])}."
            raise BrokenLog(cause, _where(table, place))
    places = sorted(numbers, key=numbers.__getitem__)
    return places, [rows[place] for place in places]


def _fault(table: Table, index: int, row: Cells, expected: int, version: int) -> BrokenLog:
    number = row[0]
    changed = [place for place in _changed(row) if place not in WORDING[version]]
    if len(changed) >= len(row) // 2 - 1:
        changed = [len(row) - 1]
    if number != expected and 0 not in changed:
        doubled = isinstance(number, int) and number < expected
        cause = f"Log row {number} is there twice." if doubled else f"Log row {expected} is missing."
        return BrokenLog(cause, _where(table, index))
    place = changed[0] if changed else len(row) - 1
    cause = f"The {LOG.headings[place]} cell of this log row has been changed, and holds {quoted(row[place])}."
    return BrokenLog(cause, _where(table, index, LOG.headings[place]))
