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


def take(game: Path | None) -> LastSeen | None:
    """Return the cells, and forget them, so that a click that fails half way leaves none that are wrong."""
    if game:
        with suppress(Exception):  # a file that is cut short, or from another Turnsheet, can raise anything
            kept = _file_of(game).read_bytes()
            _file_of(game).unlink()
            return pickle.loads(kept)  # type: ignore[no-any-return]
    return None


def _file_of(game: Path) -> Path:
    return files.scratch_folder() / f"{files.key_of(game)}.cells"
