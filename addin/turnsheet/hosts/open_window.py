"""A workbook that is open in any spreadsheet program, with a player in front of it."""

import tempfile
from abc import abstractmethod
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec.structs import replace

from turnsheet.errors import Refusal
from turnsheet.hosts.sitting import Sitting
from turnsheet.saves import backups, files, journal
from turnsheet.tables import limits
from turnsheet.tables.host import SEARCHED_COLUMNS, Area, Change, Host, Logged
from turnsheet.tables.shared import LOG
from turnsheet.tables.table import Cells, address

_MOST_UNSAVED = 500  # log rows. The journal is written whole at each click, and the player's own notes are not in it.


class Window(Host):
    name: str  # the workbook's file name
    path: Path | None = None  # its file, if that is on this machine
    in_the_cloud = False  # the program saves it there, and `path` is a synced file that follows in its own time
    read_only = False
    # Excel does not tell of every edit, such as a sort. So it gives its cells as they were last seen only if it may.
    may_recall = has_recalled = False
    _identity = ""  # tells this window from an earlier one on the same file, if the program can
    _is_watched = False  # the program tells of every save, and of a rest, so most clicks can leave the saving for then
    _protected: Collection[str] = ()
    _last_rows: Mapping[str, int]  # by sheet, as of the last read
    _how_to_unprotect: str

    @property
    def home(self) -> Path | None:
        """The file beside which its backups and its journal are kept."""
        return self.path or (self.folder / self.name if self.in_the_cloud else None)

    @property
    def folder(self) -> Path:
        """The folder for the files that are made from this game."""
        return self.path.parent if self.path else files.games_folder()

    @property
    def sheet_names(self) -> Collection[str]:
        """As of the last read."""
        return self._last_rows.keys()

    def beside(self, word: str) -> Path:
        """Return a free name for a game that is made from this one."""
        return backups.free_name(self.folder / f"{Path(self.name).stem} {word}.xlsm")

    def sitting(self) -> Sitting | None:
        saved_to = None if self.in_the_cloud else self.path
        return Sitting(saved_to, home, self._identity, self.as_on_the_screen) if (home := self.home) else None

    def as_on_the_screen(self) -> bytes:
        with tempfile.TemporaryDirectory(dir=files.shared_with_excel()) as folder:
            self.copy_to(copy := Path(folder, "copy of the game.xlsm"))
            return files.read_limited(copy)

    def plain_cells(self, sheets: Collection[str] | None, rows: int) -> Mapping[str, Sequence[Cells]]:
        wanted = (name for name in self._last_rows if sheets is None or name in sheets)
        areas = [Area(name, 1, 1, min(rows, self._last_rows[name]), SEARCHED_COLUMNS) for name in wanted]
        return {area.sheet: values for area, values in self._values(areas).items()}

    def cells_under(self, corner: Area) -> Sequence[Cells]:
        """Return all that stands under and to the right of a cell, with one column more than a table may have."""
        last_row = min(self._last_rows[corner.sheet], corner.top + limits.TABLE_ROWS)
        area = corner._replace(bottom=max(last_row, corner.top + 1), right=corner.left + limits.TABLE_COLUMNS)
        return self._values([area])[area]

    def write(self, changes: Sequence[Change], save: bool, logged: Logged | None = None) -> list[str]:
        if self.read_only:
            advice = "Save a copy, and play on that."
            raise Refusal(f"{self.name} is open read-only, so the click could not be kept. {advice}")
        if protected := [
            change.area.sheet for change in changes if change.area.sheet in self._protected and not change.on_a_screen
        ]:
            raise Refusal(f"The sheet '{protected[0]}' is protected. {self._how_to_unprotect}")
        sitting = self.sitting() if save else None
        if sitting and logged:
            sitting.check(logged.rows, self._is_watched)
            if logged.turn_ended is not None:
                sitting.keep_turn(logged.turn_ended, self._afterwards)
            save = not self._is_left_to_the_journal(sitting, logged)
        if sitting and save:
            sitting.back_up(self._last_rows)
        for change in changes:
            if change.table == LOG.name:
                self._put_log(change, logged)
        with _perhaps_counted():
            self._put([change for change in changes if change.table != LOG.name])
        try:
            self._finish(save)
        except Refusal as refusal:
            raise Refusal(f"The click counted, but is not saved: save the workbook yourself. {refusal}") from refusal
        if save:
            self.was_saved(logged.rows if logged else ())
        return sitting.notes if sitting else []

    def save(self, log: Sequence[Cells]) -> list[str]:
        """Save the workbook as it is, with this log. Gives notes for the player."""
        if not (sitting := self.sitting()):
            return []
        sitting.check(log, self._is_watched)
        sitting.back_up(self._last_rows)
        self._finish(save=True)
        self.was_saved(log)
        return sitting.notes

    def was_saved(self, log: Sequence[Cells]) -> None:
        """Mend the file and note the save, whether Turnsheet or the player made it."""
        try:
            self._mend_file()
        finally:
            if sitting := self.sitting():
                sitting.remember()
                journal.saved(sitting.home, log)

    def show_page(self, page: Path) -> bool:
        """Open a web page in the player's browser. Return whether there was one."""
        import webbrowser  # slow to import, and a move never needs it

        return webbrowser.open(page.as_uri())

    def _afterwards(self, chore: Callable[[], None]) -> None:
        """Do this once the player has their workbook back, in a Python that is still running then."""
        chore()

    def _is_left_to_the_journal(self, sitting: Sitting, logged: Logged) -> bool:
        """Put the click into the journal, and return whether that is enough for now."""
        with sitting.backing_up():
            waiting = journal.add(sitting.home, logged.rows, logged.before).waiting
            return self._is_watched and not logged.edits_a_chart and waiting <= _MOST_UNSAVED
        return False

    def _put_log(self, change: Change, logged: Logged | None) -> None:
        """Write the log's new rows, and read them back before anything else is written or saved."""
        areas = [block.area(change.area.sheet) for block in change.blocks]
        with _perhaps_counted():
            self._put([change])
            found = self._values(areas)
            wrong = [area for area, block in zip(areas, change.blocks, strict=True) if found[area] != block.values]
            if wrong:
                emptied = [each._replace(values=[[None] * len(row) for row in each.values]) for each in change.blocks]
                self._put([replace(change, area=change.grown, blocks=emptied)])
        if not wrong:
            return
        if logged and self.home:  # the journal must not offer a click that was refused
            with suppress(Refusal):
                journal.take_back(self.home, logged.rows, logged.before)
        raise Refusal(
            "The log's new rows did not stay as they were written, so this click has not counted. Clear the "
            "sheet's filter, show its hidden rows and columns, turn off any macro that edits it, and click again.",
            address(*wrong[0][:3]),
        )

    def _mend_file(self) -> None:
        """Mend the saved file, if this program's files need it."""

    @abstractmethod
    def say(self, message: str, refused: bool = False) -> None: ...

    @abstractmethod
    def ask(self, question: str, suggestion: str) -> str:
        """Ask the player for a line of text. Return '' if they cancel."""

    @abstractmethod
    def confirm(self, question: str) -> bool: ...

    @abstractmethod
    def turn_to(self, cell: Area) -> None:
        """Bring a sheet to the front, with the cursor on this cell, and scrolled to the top of its column."""

    @abstractmethod
    def choose_file(self) -> Path | None: ...

    @abstractmethod
    def copy_to(self, path: Path) -> None:
        """Save a copy of the workbook as it is on the screen. The workbook keeps its own file."""

    @abstractmethod
    def save_as(self, path: Path) -> None:
        """Give the workbook another file."""

    @abstractmethod
    def open(self, path: Path) -> None:
        """Show another workbook, in the same program."""

    @abstractmethod
    def close_afterwards(self) -> None:
        """Close the workbook, unsaved, once this click's macros have ended."""

    @abstractmethod
    def _values(self, areas: list[Area]) -> dict[Area, Sequence[Cells]]: ...

    @abstractmethod
    def _put(self, changes: Sequence[Change]) -> None: ...

    @abstractmethod
    def _finish(self, save: bool) -> None:
        """Bring the formulas up to date, and save if asked to."""


@contextmanager
def _perhaps_counted() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(
            f"{refusal} Click Update, and see at the top of the first sheet whether this one counted."
        ) from refusal
