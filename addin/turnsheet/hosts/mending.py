"""Finds and mends a closed game that was saved without its buttons or its macros."""

import threading
import time
from contextlib import suppress
from pathlib import Path

from turnsheet.errors import Refusal
from turnsheet.hosts import owner_files
from turnsheet.hosts.connect import connect
from turnsheet.saves import files
from turnsheet.tables.host import our_names
from turnsheet.tables.shared import LOG
from turnsheet.xlsx import calc_saved, lost_macros
from turnsheet.xlsx.package import Package, readable

_waiting: set[Path] = set()


def lacks_buttons(package: Package) -> bool:
    """Altogether, as after a program that knows no buttons has saved it. Only fresh sheets bring them back."""
    return not calc_saved.drawings_hold(package, b"Click_")


def needs_mending(game: Path) -> bool:
    """False for a file that is no game, or cannot be read."""
    with suppress(Refusal), readable(game.name):
        package = Package(game.name, files.read_limited(game))
        spoiled = lacks_buttons(package) or calc_saved.needs_mending(package) or not lost_macros.has_macros(package)
        return spoiled and bool(our_names(package.tables, [LOG.name]))
    return False


def mend(game: Path) -> None:
    """It takes up nothing that has been typed."""
    with connect(game, writing=True) as host:
        host.read([])
        host.write([], save=True)


def mend_once_closed(game: Path) -> None:
    """For a file that Calc keeps locked. This Python outlasts Calc until it is done."""

    def wait_and_mend() -> None:
        while owner_files.in_use(game):
            time.sleep(0.5)
        _waiting.discard(game)
        with suppress(Refusal):  # the Start file and any command mend it too
            mend(game)

    if game not in _waiting:
        _waiting.add(game)
        threading.Thread(target=wait_and_mend).start()
