"""One sitting at an open workbook: what its file was when the window last saved it, and the copies that guard it."""

import hashlib
import zipfile
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec

from turnsheet.errors import FileChanged, Refusal, listed
from turnsheet.saves import backups, files
from turnsheet.tables.table import Cells
from turnsheet.tables.values import quoted


class _Known(msgspec.Struct):
    """What is known of a sitting. It is kept in a file, since a Mac starts a new Python for each click."""

    window: str
    fingerprint: str = ""
    warned: bool = False  # that backups fail


class Sitting:
    def __init__(self, path: Path | None, home: Path, window: str, on_the_screen: Callable[[], bytes]) -> None:
        """Take up the sitting of this `window`. A workbook in the cloud has no `path`, so backups go by `home`."""
        self._path, self.home, self._on_the_screen = path, home, on_the_screen
        self._record = files.scratch_folder() / f"{files.key_of(home)}.sitting"
        self._known = _Known(window)
        self._has_begun = False
        self._copy = b""
        with suppress(OSError, msgspec.DecodeError):
            if (known := msgspec.json.decode(self._record.read_bytes(), type=_Known)).window == window:
                self._known, self._has_begun = known, True
        self.notes: list[str] = []

    def begin(self) -> None:
        self._known, self._has_begun = _Known(self._known.window), True
        with self.backing_up():
            backups.keep_dated(self.home, self.as_saved(), backups.SITTING)
        self.remember()

    def remember(self) -> None:
        """Note that the file, as it is now, is this window's own."""
        self._known.fingerprint = self._fingerprint()
        self._note_down()

    def check(self, log: Sequence[Cells], hears_of_saves: bool) -> None:
        """Refuse if a save would overwrite another game, or make a file that is gone again. Keep what is there."""
        if self._path and not self._path.is_file():
            raise FileChanged(f"{self._path} is gone. It, or its folder, has been moved, renamed or deleted.")
        if self._has_begun and self._fingerprint() in ("", self._known.fingerprint):
            return
        data, differs = b"", self._has_begun
        with self.backing_up():
            data = self.as_saved()
            backups.keep_dated(self.home, data, "as saved" if differs else backups.SITTING)
        if backups.has_other_clicks(data, log) or (differs and hears_of_saves):
            raise FileChanged(
                f"{self.home.name} has been replaced or saved elsewhere since this window opened it, perhaps with a "
                "newer game from another computer."
            )
        self._has_begun = True
        self.remember()

    def back_up(self, sheets: Collection[str]) -> None:
        """Copy the game before a save, and tell the player where to find a sheet that the save will drop."""
        from turnsheet.xlsx.package import Package, readable  # slow to import, and most clicks in Calc do not save

        with self.backing_up(), readable(self.home.name):
            backups.keep(self.home, data := self.as_saved())
            before = Package(self.home.name, data).sheets()
            if len(before) > len(sheets):
                gone = listed((quoted(name) for name in before if name not in sheets), "and")
                backups.keep_dated(self.home, data, "with a deleted sheet")
                advice = "If you still need that, click Repair in that game."
                self.notes.append(f"{self.home.name} is saved without the sheet {gone}. {advice}")

    def keep_turn(self, turn: int, afterwards: Callable[[Callable[[], None]], None]) -> None:
        """Take the game as it is now. Making a backup of that is slow, and is left for `afterwards`."""
        from turnsheet.hosts.closed import FileInMemory  # slow to import, and few clicks need it

        with self.backing_up():
            ended = FileInMemory(self.home, self.as_saved())
            afterwards(lambda: backups.keep_turn(self.home, ended.caught_up(), turn))

    def as_saved(self) -> bytes:
        """Return the game's file. If that is in the cloud, or locked against reading, the window makes a copy."""
        if self._path and self._fingerprint():
            return files.read_limited(self._path)
        if not self._copy:  # it costs as much as a save, and a click takes all of its backups before it writes
            self._copy = self._on_the_screen()
        return self._copy

    @contextmanager
    def backing_up(self) -> Iterator[None]:
        """Turn a failed backup into a note, once in a sitting, so that it never stops play."""
        try:
            yield
        except Refusal as refusal:
            if not self._known.warned:
                self._known.warned = True
                self.notes.append(backups.failed(refusal))
                self._note_down()

    def _fingerprint(self) -> str:
        """Return a hash of the checksums of the file's parts, which is quick at any size.

        Empty if it cannot be read.
        """
        if not self._path:
            return ""
        try:
            with zipfile.ZipFile(self._path) as file:
                checksums = [(part.filename, part.CRC) for part in file.infolist()]
                return hashlib.sha256(repr(checksums).encode()).hexdigest()
        except zipfile.BadZipFile:
            return "no workbook"
        except OSError:
            return ""

    def _note_down(self) -> None:
        with suppress(OSError):  # the next click then begins a sitting
            self._record.write_bytes(msgspec.json.encode(self._known))
