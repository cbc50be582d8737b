"""One line of the doctor's report, and the check that Excel and Calc share."""

import re
import subprocess
from typing import NamedTuple

_BLOCKED = re.compile(r"WinError 4551|Application Control policy")
_SMART_APP_CONTROL = (
    "Windows' Smart App Control has blocked a file. Right-click Turnsheet's ZIP, choose Properties, tick Unblock, "
    "unpack it again, and double-click the Start file. If the file is still blocked, only turning Smart App Control "
    "off helps, under Windows Security."
)


class Check(NamedTuple):
    name: str
    ok: bool
    found: str
    mend: str = ""
    needed: bool = True  # if not, the buttons work without it, more slowly

    def __str__(self) -> str:
        verdict = "ok" if self.ok else "BROKEN" if self.needed else "SLOW"
        line = f"{verdict:6}  {self.name}: {self.found}"
        mend = _SMART_APP_CONTROL if _BLOCKED.search(self.found) else self.mend
        return f"{line}\n        {mend}" if mend and not self.ok else line


def try_python(python: str, code: str) -> tuple[bool, str]:
    """Whether a button's Python can run `code`, and the last line that it printed or the reason why not."""
    command = [python, "-E", "-P", "-c", code]  # a button has neither this terminal's PYTHONPATH nor its folder
    try:
        done = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=120)
    except OSError as error:
        blocked = " (WinError 4551)" if getattr(error, "winerror", 0) == 4551 else ""  # its words are in any language
        return False, f"{python} does not start: {error.strerror}{blocked}"
    except subprocess.TimeoutExpired:
        return False, f"{python} does not answer"
    last_line = (done.stderr if done.returncode else done.stdout).strip().rpartition("\n")[2]
    return (False, f"{python} cannot load Turnsheet: {last_line}") if done.returncode else (True, last_line)
