"""A game's latest log rows, in a small file among its backups. A click goes here before the sheets show it."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec

from turnsheet import backups, files
from turnsheet.errors import Refusal
from turnsheet.tables.table import Cells

# What the game's file is: about to be saved, saved with its In play mark, or saved with nothing left to come.
State = Literal["saving", "in play", "saved"]


class Journal(msgspec.Struct, frozen=True):
    """Its rows go back to the save before the last, so that with the backup of that save they are the whole game."""

    state: State
    saved: int  # how many rows the log had at the last save
    rows: list[tuple[str | int | float | None, ...]]

    @property
    def first(self) -> int:
        return int(self.rows[0][0] or 0)

    def is_part_of(self, log: Sequence[Cells]) -> bool:
        """A row's check covers all the rows before it."""
        last = self.first + len(self.rows) - 1
        return last <= len(log) and log[last - 1][-1] == self.rows[-1][-1]


def path_of(game: Path) -> Path:
    return backups.folder(game) / "journal.json"


def read(game: Path) -> Journal | None:
    with suppress(Refusal, msgspec.DecodeError):
        journal = msgspec.json.decode(files.read_limited(path_of(game)), type=Journal)
        if journal.rows and all(row and type(row[0]) is int for row in journal.rows):
            return journal
    return None


def open_rows(game: Path | None) -> Sequence[Cells]:
    """Those that the game's file may lack."""
    journal = read(game) if game else None
    return journal.rows if journal and journal.state != "saved" else ()


def add(game: Path, log: Sequence[Cells], before: int) -> Journal:
    """Take in the rows of `log` after the first `before`."""
    old = read(game)
    if old and not old.is_part_of(log):
        set_aside(game)
    elif old and old.state != "saved":
        return _write(game, old.state, old.saved, log[old.first - 1 :])
    return _write(game, "saving", before, log[before - 1 :])


def take_back(game: Path, log: Sequence[Cells], before: int) -> None:
    """For a click that turned out not to count."""
    if old := read(game):
        _write(game, old.state, old.saved, log[old.first - 1 : before])


def saved(game: Path, log: Sequence[Cells], in_play: bool) -> None:
    """The game's file now has all of `log`."""
    old = read(game)
    if old and not old.is_part_of(log):
        set_aside(game)
    elif old and (in_play or old.state != "saved"):
        _write(game, "in play" if in_play else "saved", len(log), log[old.saved - 1 :])


def set_aside(game: Path) -> None:
    """For the clicks of a game that has gone another way. Like such a backup, they are never thrown away."""
    with suppress(OSError):
        path = path_of(game)
        path.rename(files.free_name(path.with_stem("journal, other clicks")))


def _write(game: Path, state: State, saved: int, rows: Sequence[Cells]) -> Journal:
    journal = Journal(state, saved, rows)  # type: ignore[arg-type]  # a log has no dates
    files.replace(path_of(game), msgspec.json.encode(journal))
    return journal
