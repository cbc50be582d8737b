"""What a command prints."""

import errno
import io
import os
import sys

_CLOSED_PIPE = (errno.EPIPE, errno.EINVAL)  # the second is how Windows says it


def speak_utf8() -> None:
    """Windows would give a file or a pipe its local code page, which lacks some letters of the units' names."""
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
