"""Notices that a game has lost its VBA, as it does in Calc's Document Recovery, and puts that back."""

from contextlib import suppress
from pathlib import Path

from turnsheet.errors import Refusal
from turnsheet.games import GAMES
from turnsheet.saves import backups, files
from turnsheet.tables.host import our_names
from turnsheet.xlsx.package import Package, readable

_PUT_BACK = "The game had been saved without its macros, so its buttons did nothing. They are back."
_OUR_MODULE = "TurnsheetLink".encode("utf-16-le")  # as the project's directory lists it


def has_macros(package: Package) -> bool:
    return any(_OUR_MODULE in package.read(part) for part in package.related(package.workbook, "vbaProject").values())


def put_back(package: Package, game: Path) -> list[str]:
    """Put lost VBA back, with the player's modules from the newest backup that has them. Gives a note if so."""
    if has_macros(package) or game.suffix.lower() != ".xlsm":
        return []
    from turnsheet.xlsx import own_macros  # slow to import, and seldom needed

    # The titles of a series share most tables, but each has one or two of its own.
    rules = max(GAMES.values(), key=lambda rules: len(our_names(package.tables, rules.tables)))
    return [_PUT_BACK, *own_macros.carry(package, last_with_macros(game), rules)]


def last_with_macros(game: Path) -> bytes | None:
    for path in backups.copies(game):
        with suppress(Refusal), readable(path.name):
            if has_macros(Package(path.name, data := files.read_limited(path))):
                return data
    return None
