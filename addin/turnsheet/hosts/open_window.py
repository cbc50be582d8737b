"""What writing to an open workbook takes, in any spreadsheet program."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec.structs import replace

from turnsheet import backups, files, journal
from turnsheet.errors import Refusal
from turnsheet.tables.host import SEARCHED_COLUMNS, Area, Block, Change, Logged
from turnsheet.tables.shared import LOG
from turnsheet.tables.table import Cells, address

_MOST_UNSAVED = 500  # log rows. The journal is written whole at each click, and the player's own notes are not in it.


class OpenWindow(ABC):
    name: str
    path: Path | None = None
    _read_only = False
    _protected: Collection[str] = ()
    _last_rows: Mapping[str, int]  # by sheet, as of the last read
    _how_to_unprotect: str

    def plain_cells(self, sheets: Collection[str] | None, rows: int) -> Mapping[str, Sequence[Cells]]:
        wanted = (name for name in self._last_rows if sheets is None or name in sheets)
        areas = [Area(name, 1, 1, min(rows, self._last_rows[name]), SEARCHED_COLUMNS) for name in wanted]
        return {area.sheet: values for area, values in self._values(areas).items()}

    def write(
        self, changes: Sequence[Change], save: bool, turn_ended: int | None = None, logged: Logged | None = None
    ) -> None:
        if self._read_only:
            raise Refusal(
                f"{self.name} is open read-only, so the click could not be kept. Save a copy, and play on that."
            )
        for change in changes:
            if change.area.sheet in self._protected:
                raise Refusal(f"The sheet '{change.area.sheet}' is protected. {self._how_to_unprotect}")
        game = self.path if save and changes and self.path and self.path.is_file() else None
        if game and turn_ended is not None:
            from turnsheet.hosts.closed import as_it_stands  # slow to import, and few clicks need it

            backups.keep_turn(game, as_it_stands(game), turn_ended)
        if game and logged and _journalled(game, logged):
            game, save = None, False
        elif game:
            self._back_up(game, logged)
        for change in changes:
            if change.table == LOG.name:
                self._put_log(change, logged)
        with _perhaps_counted():
            self._put([change for change in changes if change.table != LOG.name])
        try:
            self._finish(save)
        except Refusal as refusal:
            raise Refusal(f"The click counted, but is not saved: save the workbook yourself. {refusal}") from refusal
        if game and logged:
            with suppress(Refusal):  # the next click is then saved too
                journal.saved(game, logged.rows, logged.in_play)
        if save:
            self._after_save()

    def _after_save(self) -> None:
        """For a program whose files need mending."""
        return

    def _back_up(self, game: Path, logged: Logged | None) -> None:
        try:
            backups.keep(game, files.read_limited(game), None)
        except Refusal:
            self._take_back(logged)
            raise

    def _take_back(self, logged: Logged | None) -> None:
        """The journal must not offer a click that was refused."""
        if logged and self.path:
            with suppress(Refusal):
                journal.take_back(self.path, logged.rows, logged.before)

    def _put_log(self, change: Change, logged: Logged | None) -> None:
        """The log is the game, so nothing else is written, or saved, until its new rows have been read back."""
        areas = [block.area(change.area.sheet) for block in change.blocks]
        with _perhaps_counted():
            self._put([change])
            found = self._values(areas)
            wrong = [area for area, block in zip(areas, change.blocks, strict=True) if found[area] != block.values]
            if wrong:
                self._put([replace(change, area=change.grown, blocks=list(map(_emptied, change.blocks)))])
        if wrong:
            self._take_back(logged)
            raise Refusal(
                "The log's new rows did not stay as they were written, so this click has not counted. Clear the "
                "sheet's filter, show its hidden rows and columns, turn off any macro that edits it, and click again.",
                address(*wrong[0][:3]),
            )

    @abstractmethod
    def _values(self, areas: list[Area]) -> dict[Area, Sequence[Cells]]: ...

    @abstractmethod
    def _put(self, changes: Sequence[Change]) -> None: ...

    @abstractmethod
    def _finish(self, save: bool) -> None:
        """Bring the formulas up to date, and save if asked to."""


def _journalled(game: Path, logged: Logged) -> bool:
    """Puts the click into the journal. Gives whether that is enough, so that the workbook need not be saved."""
    try:
        kept = journal.add(game, logged.rows, logged.before)
    except Refusal:
        return False
    return logged.in_play and kept.state == "in play" and len(logged.rows) - kept.saved <= _MOST_UNSAVED


@contextmanager
def _perhaps_counted() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{refusal} Click Update, and see under Last click whether this one counted.") from refusal


def _emptied(block: Block) -> Block:
    return block._replace(values=[[None] * len(row) for row in block.values])
