"""Builds the ready workbooks: `python -m turnsheet.machine.shipped workbooks`."""

import sys
from collections.abc import Iterator
from pathlib import Path

from turnsheet.engine.contents import opening_log
from turnsheet.games import GAMES
from turnsheet.machine import demo
from turnsheet.saves import files
from turnsheet.xlsx.build import build


def workbooks() -> Iterator[tuple[str, bytes]]:
    """For each game, one at set-up with no seed, and the demo as played."""
    for rules in GAMES.values():
        stem = rules.title.lower().replace(" ", "-")
        yield f"{stem}.xlsm", build(rules, opening_log(rules))
        yield f"{stem}-example.xlsm", build(rules, demo.played(rules))


if __name__ == "__main__":
    for name, data in workbooks():
        files.replace(Path(sys.argv[1], name), data)
