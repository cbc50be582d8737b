"""One line of the doctor's report."""

from typing import NamedTuple


class Check(NamedTuple):
    name: str
    ok: bool
    found: str
    mend: str = ""

    def __str__(self) -> str:
        line = f"{'ok    ' if self.ok else 'BROKEN'}  {self.name}: {self.found}"
        return f"{line}\n        {self.mend}" if self.mend and not self.ok else line
