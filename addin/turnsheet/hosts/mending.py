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
from turnsheet.xlsx import buttons, calc_saved, lost_macros
from turnsheet.xlsx.package import Package, readable

_waiting: set[Path] = set()


def lacks_buttons(package: Package) -> bool:
    """Whether every button is gone, as after a save by a program that knows none. Only fresh sheets mend that."""
    return not buttons.any_in(package)


def needs_mending(game: Path) -> bool:
    """Whether a game has lost buttons or macros. False for a file that is no game, or cannot be read."""
    with suppress(Refusal), readable(game.name):
        package = Package(game.name, files.read_limited(game))
        spoiled = lacks_buttons(package) or calc_saved.needs_mending(package) or not lost_macros.has_macros(package)
        return spoiled and bool(our_names(package.tables, [LOG.name]))
    return False


def mend(game: Path) -> None:
    """Mend a closed game, and take up nothing that has been typed."""
    with connect(game, writing=True) as host:
        host.read([])
        host.write([], save=True)


def mend_once_closed(game: Path) -> None:
    """Mend a file as soon as Calc has unlocked it. This Python outlasts Calc until then."""

    def wait_and_mend() -> None:
        while owner_files.in_use(game):
            time.sleep(0.5)
        _waiting.discard(game)
        with suppress(Refusal):  # the Start file and any command mend it too
            mend(game)

    if game not in _waiting:
        _waiting.add(game)
        threading.Thread(target=wait_and_mend).start()
