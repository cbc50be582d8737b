"""What the add-in runs on Windows: `serve CLSID N` for xlwings' server, and `click BUTTON HWND` where that fails."""

import os
import sys
import threading
from contextlib import suppress
from typing import Any

from turnsheet import files
from turnsheet.hosts.excel import clicked_in
from turnsheet.hosts.safe_xlwings import xlwings

_PATIENCE = 2.5  # seconds. Excel asks for the server ten times a second.


def serve(clsid: str) -> None:
    """An Excel or a Python from the Microsoft Store cannot see the other's server, and would wait two minutes."""
    com_server: Any = sys.modules["xlwings.com_server"]
    watchdog = threading.Timer(_PATIENCE, _give_up)

    def reached(_: object) -> None:
        watchdog.cancel()
        with suppress(OSError):
            files.unreached_marker().unlink()

    com_server.XLPython.__init__ = reached  # xlwings makes one when Excel connects
    watchdog.start()
    com_server.serve(clsid)


def _give_up() -> None:
    with suppress(OSError):
        files.unreached_marker().parent.mkdir(exist_ok=True)
        files.unreached_marker().touch()
    os._exit(1)


def click(button: str, hwnd: str) -> None:
    import win32process

    apps: Any = xlwings.apps
    _, pid = win32process.GetWindowThreadProcessId(int(hwnd))
    clicked_in(apps[pid].books.active, button)


if __name__ == "__main__":
    verb, *args = sys.argv[1:]
    serve(args[0]) if verb == "serve" else click(*args)
