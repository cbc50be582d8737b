"""Hands a workbook's cells from one click to the next pick, in a file, since a Mac starts a new Python for each."""

import pickle
from contextlib import suppress
from pathlib import Path

from turnsheet.hosts.last_seen import LastSeen
from turnsheet.saves import files


def keep(game: Path | None, seen: LastSeen | None) -> None:
    if game and seen:
        with suppress(OSError):  # the next pick then reads the workbook
            _file_of(game).write_bytes(pickle.dumps(seen))


def read(game: Path | None) -> LastSeen | None:
    if game:
        with suppress(Exception):  # a file that is cut short, or from another Turnsheet, can raise anything
            return pickle.loads(_file_of(game).read_bytes())  # type: ignore[no-any-return]
    return None


def forget(game: Path | None) -> None:
    if game:
        with suppress(OSError):
            _file_of(game).unlink()


def _file_of(game: Path) -> Path:
    return files.scratch_folder() / f"{files.key_of(game)}.cells"
