"""Writes files whole or not at all, and keeps two commands off one game."""

import getpass
import hashlib
import os
import shutil
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain, count
from pathlib import Path
from typing import TypeVar

from turnsheet.errors import Damaged, Malformed, Refusal
from turnsheet.tables import limits

_SCANNER_SECONDS = 2.0
T = TypeVar("T")


def _patiently(act: Callable[[], T], wait: float = _SCANNER_SECONDS) -> T:
    """Call a function until it is let in. A virus scanner or a sync client holds a fresh file for a moment."""
    with suppress(PermissionError):
        return act()
    from tenacity import Retrying, retry_if_exception_type, stop_after_delay, wait_fixed  # slow to import

    refused = retry_if_exception_type(PermissionError)
    return Retrying(retry=refused, stop=stop_after_delay(wait), wait=wait_fixed(0.05), reraise=True)(act)


def real(path: Path) -> Path:
    """Return the file that a name leads to, through any links."""
    try:
        resolved = path.resolve()
        resolved.exists()
    except (OSError, RuntimeError, ValueError) as error:  # too long, or links in a circle
        reason = getattr(error, "strerror", None) or error
        raise Refusal(f"{path} cannot be used as a file's name: {reason}.") from error
    return resolved


def read_limited(path: Path) -> bytes:
    """Return a file's bytes, up to the size limit. A workbook's limit is on the parts that are parsed instead."""
    try:
        if not path.is_file():
            raise Refusal(f"{path} is a folder, not a file." if path.is_dir() else f"There is no file {path}.")
        with _patiently(lambda: path.open("rb")) as file:
            if os.fstat(file.fileno()).st_size > limits.FILE_BYTES and not zipfile.is_zipfile(file):
                raise Damaged(f"{path.name} is larger than the limit of {limits.FILE_BYTES // 10**6} MB.")
            file.seek(0)
            return file.read()
    except OSError as error:
        raise Refusal(f"Could not read {path}: {error.strerror}.") from error


def replace(path: Path, data: bytes, wait: float = _SCANNER_SECONDS) -> None:
    """Put `data` at `path` in one step, so that a crash leaves the old file or the new one."""
    path = real(path)
    if not path.name:
        raise Refusal(f"{path} is a folder, not a file.")
    # One name for each target, so that what a killed command leaves is swept up by the next.
    draft = path.with_name(f".{path.name}.draft")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.unlink(missing_ok=True)
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        _patiently(lambda: draft.replace(path), wait)
    except OSError as error:
        advice = " If it is open in another program, close it." if isinstance(error, PermissionError) else ""
        if path.parent.is_dir() and not os.access(path.parent, os.W_OK):
            advice = " Its folder is read-only."
        raise Refusal(f"Could not write {path}: {error.strerror}. It is as it was.{advice}") from error
    finally:
        with suppress(OSError):
            draft.unlink(missing_ok=True)


def copy(path: Path, to: Path) -> None:
    try:
        to.parent.mkdir(exist_ok=True)
        shutil.copy2(path, to)
    except OSError as error:
        raise Refusal(f"Could not set {path} aside: {error.strerror}. It is as it was.") from error


def free_name(path: Path, taken: Callable[[Path], object] = lambda path: False) -> Path:
    """Return this name, or else the first with a number that no file has, and that is not `taken` in another way."""
    numbered = (path.with_stem(f"{path.stem} {number}") for number in count(2))
    return next(each for each in chain([path], numbered) if not each.exists() and not taken(each))


def given_path(value: object) -> Path:
    """Return a file's name as a program passes it."""
    if not isinstance(value, str | os.PathLike) or not isinstance(name := os.fspath(value), str):
        raise Malformed(f"A file's name is text or a path, and not a value of the type {type(value).__name__}.")
    return Path(name)


def documents() -> Path:
    """Return the Documents folder as the system has it: OneDrive may have moved it, and its name may be translated."""
    import platformdirs  # few clicks need it

    return platformdirs.user_documents_path()


def games_folder() -> Path:
    return documents() / "Turnsheet"


def own_folder() -> Path:
    """Return where Turnsheet installs its own files. It is not under AppData, which a Store Python hides from Excel."""
    return Path.home() / ".turnsheet"


def shared_with_excel() -> Path | None:
    """Return where to put a temporary folder that a Mac's Excel may use. Elsewhere any will do.

    In its own container it need not ask. If macOS keeps us out of that, it asks for access to the games' folder.
    """
    container = Path.home() / "Library" / "Containers" / "com.microsoft.Excel" / "Data"
    try:
        with os.scandir(container):
            return container
    except PermissionError:
        return games_folder() if games_folder().is_dir() else None
    except OSError:
        return None


def unreached_marker() -> Path:
    """Return a file that exists if Excel could not reach the last Python that it started. The doctor looks for it."""
    return own_folder() / "server-not-reached"


def scratch_folder() -> Path:
    """Return this user's own folder for locks and fault reports."""
    try:
        user = getpass.getuser()
    except (KeyError, OSError):
        user = "player"
    folder = Path(tempfile.gettempdir()) / f"turnsheet-{hashlib.sha256(user.encode()).hexdigest()[:8]}"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def key_of(game: Path) -> str:
    """Return a name for a game's files in the scratch folder."""
    return hashlib.sha256(os.fsencode(str(game).casefold())).hexdigest()[:24]


@contextmanager
def alone_with(game: Path, wait: float = 30) -> Iterator[None]:
    """Hold a game's lock. The system frees it if the process is killed."""
    from filelock import FileLock, Timeout

    lock = FileLock(scratch_folder() / f"{key_of(real(game))}.lock")
    try:
        held = lock.acquire(timeout=wait)
    except Timeout:
        raise Refusal(f"Another command is working on {game.name}. Try again when it is done.") from None
    with held:
        yield
