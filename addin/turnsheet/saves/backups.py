"""The copies of a game: the version before the last save beside it, and those of turns and sittings in a folder."""

import io
import re
import time
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from turnsheet.errors import Refusal
from turnsheet.saves import files
from turnsheet.tables import limits
from turnsheet.tables.table import Cells

# A check that ends a click, as a workbook's XML holds it. Reading the log itself would double the time of a click.
_SEAL = re.compile(rb">(e[0-9a-f]{8})[0-9a-f]{22}<")
SITTING = "sitting"
_BETWEEN_SITTINGS = 3600  # seconds. A command cannot tell in any other way that a sitting has begun.
_SITTINGS_KEPT = 10  # whatever their size
_IN_A_BACKUP = (
    "You are playing on a backup, and the game itself does not get this click. To go on from here, "
    "save this file under a name without '.backup', in the game's folder."
)


def latest(game: Path) -> Path:
    return game.with_name(f"{game.stem}.backup{game.suffix}")


def folder(game: Path) -> Path:
    return game.with_name(f"{game.stem}.backups")


def is_backup(name: str) -> bool:
    return ".backup" in name


def warnings(name: str) -> list[str]:
    """Return the warning for a click in a file of this name, if that is a backup."""
    return [_IN_A_BACKUP] if is_backup(name) else []


def copies(game: Path) -> list[Path]:
    """Return all of a game's backups, the newest first."""
    found: list[Path] = []
    with suppress(OSError):  # a name that is too long to have a folder
        found += (path for path in game.parent.glob("*.backup*") if path.name.startswith(f"{game.stem}.backup"))
        found += folder(game).glob("[!.~]*")
    found = [path for path in found if path.suffix.lower() == game.suffix.lower()]
    return sorted(found, key=lambda path: (path.stat().st_mtime_ns, path == latest(game), path.name), reverse=True)


def free_name(game: Path) -> Path:
    """Return a name that no game has, nor any lost game's backups, which may be all that is left of it."""
    return files.free_name(game, taken=copies)


def keep(game: Path, data: bytes) -> None:
    """Copy a game as it is saved, before it is saved again."""
    _put(game, latest(game), data, _clicks(data))
    with suppress(OSError):
        if time.time() - game.stat().st_mtime > _BETWEEN_SITTINGS:
            keep_dated(game, data, SITTING)


def keep_turn(game: Path, data: bytes, turn: int) -> None:
    clicks = _clicks(data)
    _put(game, folder(game) / f"{game.stem}.backup turn {turn:02}{game.suffix}", data, clicks)
    _thin_out(game, clicks)


def keep_dated(game: Path, data: bytes, occasion: str) -> None:
    """Keep a copy that no later one replaces, unless the last of its kind is the same."""
    if not (earlier := dated(game, occasion)) or files.read_limited(earlier[0]) != data:
        name = f"{game.stem}.backup {occasion} {time.strftime('%Y-%m-%d %H.%M')}{game.suffix}"
        files.replace(files.free_name(folder(game) / name), data)
        _thin_out(game, _clicks(data))


def dated(game: Path, occasion: str) -> list[Path]:
    return [path for path in copies(game) if f".backup {occasion} " in path.name]


def failed(refusal: Refusal) -> str:
    return f"The game is played on and saved, but no backup could be made. {refusal}"


def has_other_clicks(data: bytes, log: Iterable[Cells]) -> bool:
    """Return whether a saved workbook has clicks that this log lacks."""
    return not _clicks(data) <= set(map(_seal, log))


def with_click(paths: Iterable[Path], last_row: Cells) -> Iterator[Path]:
    """Yield those of these workbooks that hold the click which ends with this log row."""
    for path in paths:
        with suppress(Refusal):
            if _seal(last_row) in _clicks(files.read_limited(path)):
                yield path


def ahead_of(game: Path) -> list[Path]:
    """Return the copies that hold clicks which the game lacks."""
    clicks = _clicks(files.read_limited(game))
    return [path for path in copies(game) if _holds_more(path, clicks)]


def _put(game: Path, path: Path, data: bytes, clicks: set[bytes]) -> None:
    taken = False
    with suppress(OSError):  # a name that is too long, which `replace` explains
        taken = path.is_file()
    if taken and _holds_more(path, clicks):
        files.copy(path, files.free_name(folder(game) / f"{path.stem}, other clicks{path.suffix}"))
    files.replace(path, data)


def _thin_out(game: Path, clicks: set[bytes]) -> None:
    kept = [path for path in copies(game) if path.parent == folder(game)]
    size = sum(path.stat().st_size for path in kept)
    spared = [*kept[:1], *dated(game, SITTING)[:_SITTINGS_KEPT]]
    for path in reversed(kept):
        if path not in spared and size > limits.BACKUP_BYTES and is_backup(path.name) and not _holds_more(path, clicks):
            with suppress(OSError):  # it may be open
                freed = path.stat().st_size
                path.unlink()
                size -= freed


def _holds_more(copy: Path, clicks: set[bytes]) -> bool:
    """Return whether a copy has other clicks than these. One that cannot be read might."""
    try:
        found = _clicks(files.read_limited(copy))
    except Refusal:
        return True
    return not found or not found <= clicks


def _seal(row: Cells) -> bytes:
    return str(row[-1])[:9].encode()


def _clicks(data: bytes) -> set[bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as book:
            parts = [part for part in book.infolist() if re.search("sharedStrings|worksheets/", part.filename)]
            parts.sort(key=lambda part: part.file_size)
            while sum(part.file_size for part in parts) > limits.UNPACKED_BYTES:
                parts.pop()  # the player's own, since the game's sheets are within the limit
            return {seal for part in parts for seal in _SEAL.findall(book.read(part))}
    except (zipfile.BadZipFile, zlib.error, EOFError):
        return set()
