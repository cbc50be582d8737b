"""What a command prints, and what a player is told when Turnsheet itself goes wrong."""

import errno
import io
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_SLOW = 1.5  # seconds
_CLOSED_PIPE = (errno.EPIPE, errno.EINVAL)  # the second is how Windows says it


def speak_utf8() -> None:
    """Print in UTF-8. Windows would give a file or a pipe its local code page, which lacks some letters."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def say(*lines: object) -> None:
    """Print lines at once. If the reader has gone, as `head` does, the command goes on in silence."""
    try:
        sys.stdout.writelines(f"{line}\n" for line in lines)
        sys.stdout.flush()
    except OSError as error:
        if error.errno not in _CLOSED_PIPE:
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def answer(question: str) -> str:
    """The player's answer in lower case, or '' if nobody is there."""
    try:
        return input(question).strip().lower()
    except (EOFError, OSError):
        say("")
        return ""


@contextmanager
def showing_work() -> Iterator[None]:
    """Tell someone at a terminal that a slow command is under way. A program that reads its output is not told."""
    notice = threading.Timer(_SLOW, print, ["Working..."], {"file": sys.stderr, "flush": True})
    if sys.stderr and sys.stderr.isatty():
        notice.start()
    try:
        yield
    finally:
        notice.cancel()
