"""One line of the doctor's report, and the check that Excel and Calc share."""

import subprocess
from typing import NamedTuple


class Check(NamedTuple):
    name: str
    ok: bool
    found: str
    mend: str = ""
    needed: bool = True  # if not, the buttons work without it, more slowly

    def __str__(self) -> str:
        verdict = "ok" if self.ok else "BROKEN" if self.needed else "SLOW"
        line = f"{verdict:6}  {self.name}: {self.found}"
        return f"{line}\n        {self.mend}" if self.mend and not self.ok else line


def try_python(python: str, code: str) -> tuple[bool, str]:
    """Whether a button's Python can run `code`, and the last line that it printed or the reason why not."""
    command = [python, "-E", "-P", "-c", code]  # a button has neither this terminal's PYTHONPATH nor its folder
    try:
        done = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=120)
    except OSError as error:
        return False, f"{python} does not start: {error.strerror}"
    except subprocess.TimeoutExpired:
        return False, f"{python} does not answer"
    last_line = (done.stderr if done.returncode else done.stdout).strip().rpartition("\n")[2]
    return (False, f"{python} cannot load Turnsheet: {last_line}") if done.returncode else (True, last_line)
