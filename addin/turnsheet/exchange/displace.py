"""Writes an export or a report where it is told, and keeps whatever else was there."""

import hashlib
import re
import zipfile
from contextlib import suppress
from pathlib import Path

from turnsheet.engine.session import Session
from turnsheet.errors import Refusal
from turnsheet.saves import files

_SEAL = re.compile(rb"\be[0-9a-f]{30}\b")  # the check that ends a click, in an exported log


def subject(session: Session, game: str, what: str) -> str:
    return f"{game}/{session.last_saved.saved.game_id}/{what}"


def write(path: Path, data: bytes, subject: str) -> list[str]:
    """Write a file, with a note if another was set aside. `subject` tells this table or report from any other."""
    path = files.real(path)
    if path.suffix.lower().startswith(".xl") or zipfile.is_zipfile(path):
        raise Refusal(f"{path.name} is a workbook's name, and this writes text. Choose another name.")
    notes = []
    if path.is_file() and not _is_earlier(path, data, subject):
        aside = files.free_name(path.with_stem(f"{path.stem} (old)"))
        files.copy(path, aside)
        notes.append(f"{path.name} held something else, which is now {aside.name}.")
    files.replace(path, data)
    with suppress(OSError):  # without the record, the next export only sets this one aside
        _record(path).parent.mkdir(parents=True, exist_ok=True)
        _record(path).write_text(_digest(data, subject), "ascii")
    return notes


def _is_earlier(path: Path, data: bytes, subject: str) -> bool:
    """Whether the file is an earlier export of the same thing, untouched since."""
    try:
        old = files.read_limited(path)
        if clicks := set(_SEAL.findall(old)):  # a log shows for itself whose it is, and how far it goes
            return clicks <= set(_SEAL.findall(data))
        return old == data or _record(path).read_text("ascii") == _digest(old, subject)
    except (Refusal, OSError):
        return False


def _record(path: Path) -> Path:
    """Where an export's digest is kept. Its columns are fixed, and have no place for that."""
    import platformdirs  # few clicks need it

    return platformdirs.user_cache_path("turnsheet", appauthor=False) / "exports" / _digest(b"", str(path))


def _digest(data: bytes, words: str) -> str:
    return hashlib.sha256(words.encode(errors="replace") + b"\0" + data).hexdigest()
