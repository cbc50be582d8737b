"""A game in a file that no program has open. Only the changed cells are rewritten."""

import os
import stat
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from turnsheet.engine.session import Session
from turnsheet.errors import Damaged, Refusal, saved_as_ods
from turnsheet.games import GAMES
from turnsheet.saves import backups, files, journal
from turnsheet.tables.host import SEARCHED_COLUMNS, Area, Change, Logged, Snapshot, around, cut, our_names, reach
from turnsheet.tables.table import Cells
from turnsheet.xlsx import calc_saved, lost_macros
from turnsheet.xlsx.package import Package, readable
from turnsheet.xlsx.parts import define_table
from turnsheet.xlsx.patch import apply_changes
from turnsheet.xlsx.reading import read_blocks

LAST_ROW = 1_048_576


class ClosedFile:
    def __init__(self, path: Path) -> None:
        self._path = path
        self.data = b""  # as it was last read
        self._unedited: Package | None = None  # which has found its tables already
        self._notes: list[str] = []
        self._defined: list[tuple[str, Area, Cells, bool]] = []

    def read(self, tables: Collection[str]) -> Snapshot:
        self.data = self._load()
        blocks: dict[Area, Sequence[Cells]] = {}
        formulas: dict[str, list[tuple[int, int]]] = {}
        with readable(self._path.name):
            package = self._unedited = Package(self._path.name, self.data)
            if b"opendocument" in self.data[:100]:  # such a file starts by naming its type
                raise Refusal(
                    f"{saved_as_ods(self._path.name)} In Calc, choose File, Save As, and the type Excel 2007-365 "
                    "(.xlsx). Repair, or 'turnsheet rescue THAT.xlsx NEW.xlsm', then makes the game from that file."
                )
            named = package.named
            found = package.tables | named
            parts = {ours: found[name] for name, ours in our_names(found, tables).items()}
            areas = {name: part.area for name, part in parts.items()}
            reaches = {name: reach(name, area, LAST_ROW) for name, area in areas.items()}
            wanted, tabled = around(reaches.values()), around(areas.values())
            for block, least, (rows, places) in zip(wanted, tabled, read_blocks(package, wanted), strict=True):
                blocks[block], formulas[block.sheet] = _down_to(least.bottom, rows, block), places
        return Snapshot(
            areas,
            cut(reaches, blocks),
            totals=[name for name, part in parts.items() if part.totals],
            with_formulas=[name for name, area in areas.items() if any(map(area.holds, formulas[area.sheet]))],
            journal=self._journal(),
            every_table=[part.area for part in package.tables.values()],
            named={name: part.area for name, part in named.items()},
        )

    def plain_cells(self, sheets: Collection[str] | None, rows: int) -> Mapping[str, Sequence[Cells]]:
        package, found = Package(self._path.name, self.data), {}
        for name in (name for name in package.sheets() if sheets is None or name in sheets):
            # One of the player's own sheets may be past reading.
            with suppress(Damaged), readable(name):
                block = Area(name, 1, 1, rows, SEARCHED_COLUMNS)
                found[name] = _down_to(1, next(read_blocks(package, [block]))[0], block)
        return found

    def define(self, table: str, area: Area, header: Cells, filtered: bool) -> None:
        self._defined.append((table, area, header, filtered))

    def write(self, changes: Sequence[Change], save: bool, logged: Logged | None = None) -> list[str]:
        """Patch the file. It is always saved, since nothing else could keep the click."""
        if (data := self._patched(changes)) is None:
            return []
        self.check_writable()
        notes = list(self._notes)
        try:
            backups.keep(self._path, self.data)
            if logged and logged.turn_ended is not None:
                backups.keep_turn(self._path, self.data, logged.turn_ended)
        except Refusal as refusal:
            notes.append(backups.failed(refusal))
        files.replace(self._path, data)
        if logged:
            journal.saved(self._path, logged.rows)
        return notes

    def check_writable(self) -> None:
        if not os.access(self._path, os.W_OK) or not self._path.stat().st_mode & stat.S_IWUSR:
            raise Refusal(f"{self._path} is read-only. Allow writing to it, or play on a copy.")
        if files.read_limited(self._path) != self.data:
            raise Refusal(f"Another program saved {self._path.name} during this command. Run it again.")

    def _journal(self) -> Sequence[Cells]:
        return journal.open_rows(self._path)

    def _load(self) -> bytes:
        return files.read_limited(self._path)

    def _patched(self, changes: Sequence[Change]) -> bytes | None:
        with readable(self._path.name):
            package, self._unedited = self._unedited or Package(self._path.name, self.data), None
            self._notes = lost_macros.put_back(package, self._path)
            if not (calc_saved.mend(package) or self._notes or changes or self._defined):
                return None
            while self._defined:
                define_table(package, *self._defined.pop())
            theirs = {name.lower(): part for name, part in (package.tables | package.named).items()}
            apply_changes(package, [(theirs[change.table.lower()], change) for change in changes])
            return package.packed()


class FileInMemory(ClosedFile):
    """A workbook that is read and written in memory alone. Its journal is what the game at `path` has now."""

    def __init__(self, path: Path, data: bytes) -> None:
        super().__init__(path)
        self.data, self._open_rows = data, journal.open_rows(path)

    def caught_up(self) -> bytes:
        """Return the workbook as it would be with the clicks that only its journal has."""
        if self._open_rows:
            with suppress(Refusal):  # a copy without them is better than none
                Session(self, GAMES).play([])
        return self.data

    def write(self, changes: Sequence[Change], save: bool, logged: Logged | None = None) -> list[str]:
        self.data = self._patched(changes) or self.data
        return []

    def _load(self) -> bytes:
        return self.data

    def _journal(self) -> Sequence[Cells]:
        return self._open_rows


def _down_to(bottom: int, rows: Sequence[Cells], block: Area) -> list[Cells]:
    """Return the rows with empty ones under them, since a table may end in rows that the file does not have."""
    return [*rows, *([None] * (block.right - block.left + 1) for _ in range(bottom - block.top + 1 - len(rows)))]
