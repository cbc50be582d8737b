"""Calls into a running Excel, and what becomes of one that it does not answer."""

import sys
import time
from collections.abc import Callable
from typing import Any, TypeVar

from turnsheet.errors import Refusal
from turnsheet.hosts.excel.safe_xlwings import xlwings

T = TypeVar("T")
ADD_IN = "turnsheet.xlam"
_PAUSE, _MOST_TRIES = 0.2, 3000  # ten minutes
_FINAL = (-600, -609, -1743)  # Apple's errors for an Excel that has quit, or that Python may not control


def on_mac() -> bool:
    return sys.platform == "darwin"


def patiently(call: Callable[[], T]) -> T:
    """Call until a Mac's Excel answers, since the player works on there while Python runs."""
    for _ in range(_MOST_TRIES):
        try:
            return call()
        except Exception as error:
            if getattr(error, "errornumber", None) in (None, *_FINAL):  # only appscript's errors have one
                raise
        time.sleep(_PAUSE)
    return call()


class Calls:
    """A click is `patient`, since Excel is the only place where it could report. A command refuses at once."""

    def __init__(self, app: xlwings.App, patient: bool = False) -> None:
        self.app, self.mac, self._patient = app, on_mac(), patient

    def ask(self, call: Callable[[], T]) -> T:
        try:
            return patiently(call) if self._patient else call()
        except Exception as error:  # pywin32 and appscript each raise their own kinds
            raise Refusal(
                "Excel did not answer. Finish any cell that you are editing, and check the add-in with "
                "'turnsheet doctor'. Commands also work on the closed file."
            ) from error

    def run(self, macro: str, *args: Any) -> Any:
        """Run one of the add-in's macros."""
        name = f"'{ADD_IN}'!{macro}"
        if self.mac:  # xlwings gives up after a minute, and a macro may be showing the player a dialog
            numbered = {f"arg{number}": arg for number, arg in enumerate(args, 1)}
            answer = self.ask(lambda: self.app.api.run_VB_macro(name, **numbered, timeout=-1))
        else:
            answer = self.ask(lambda: self.app.macro(name)(*args))
        if isinstance(answer, str) and answer.startswith("error\t"):
            raise Refusal(f"Excel reported: {answer.partition(chr(9))[2].rstrip('.')}.")
        return answer
