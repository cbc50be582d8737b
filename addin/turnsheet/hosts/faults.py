"""What a player is told when Turnsheet itself goes wrong."""

import traceback
from contextlib import suppress

from turnsheet.saves import files
from turnsheet.version import __version__


def apology(error: BaseException) -> str:
    """One plain message. The traceback goes to a file, for a bug report."""
    message = f"Turnsheet stopped on an unexpected error ({type(error).__name__}: {str(error)[:200]})."
    with suppress(OSError):
        path = files.scratch_folder() / "last-error.txt"
        path.write_text(f"Turnsheet {__version__}\n{''.join(traceback.format_exception(error))}", "utf-8", "replace")
        message += f" The details for a bug report are in {path}."
    return message
