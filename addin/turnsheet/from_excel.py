"""What the add-in runs.

A click calls `clicked`. On Windows, `serve CLSID N` starts xlwings' server for that, and `click HWND` does
without it.
"""

import os
import sys
import threading
from contextlib import suppress
from typing import Any

from turnsheet.buttons import clicks
from turnsheet.errors import Refusal
from turnsheet.hosts.excel.lean_xlwings import xlwings

# isort: split
# These would otherwise import xlwings first, with all of its libraries.
from turnsheet.hosts.excel.calls import Calls, patiently
from turnsheet.hosts.excel.window import ExcelWindow
from turnsheet.saves import files

_PATIENCE = 2.5  # seconds. Excel asks for the server ten times a second.


def clicked() -> None:
    _take_clicks(patiently(lambda: xlwings.Book.caller().app))


def _take_clicks(app: xlwings.App) -> None:
    """Carry out the clicks that wait in the add-in, and any that come meanwhile."""
    excel, finished = Calls(app, patient=True), False
    with suppress(Refusal):  # Excel has stopped answering, so the add-in's watch will have to tell the player
        while "\t" in (waiting := excel.run("TurnsheetNext", finished)):
            button, name, place = waiting.split("\t")
            clicks.click(ExcelWindow(excel, name, place), button)
            finished = True


def serve(clsid: str) -> None:
    """Serve Excel, or end if it does not come.

    An Excel or a Python from the Microsoft Store cannot see the other's server, and would wait two minutes.
    """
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


def click(hwnd: str) -> None:
    import win32process

    apps: Any = xlwings.apps
    _, pid = win32process.GetWindowThreadProcessId(int(hwnd))
    _take_clicks(apps[pid])


if __name__ == "__main__":
    verb, *args = sys.argv[1:]
    serve(args[0]) if verb == "serve" else click(*args)
