"""What the player has said about a file, by a command's flags or in a dialog."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct

from turnsheet.errors import Malformed
from turnsheet.tables.grid import Spot
from turnsheet.tables.values import Cell, fold, quoted, text, tidy

_CELLS = re.compile(r"(?:(?P<sheet>.+)[:!])?(?P<column>[A-Za-z]{1,2})?(?:(?P<first>[0-9]+)(?:-(?P<last>[0-9]+))?)?")


class Reference(NamedTuple):
    """A cell, a column or some rows, such as B6, C, 6 or 6-9, perhaps after a sheet's name and a colon."""

    sheet: str
    column: str
    rows: range | None

    def holds(self, spot: Spot) -> bool:
        is_on_the_sheet = self.sheet in ("", fold(spot.sheet))
        return is_on_the_sheet and self.column in ("", spot.column) and (self.rows is None or spot.row in self.rows)


class Correction(NamedTuple):
    """Words to read in a cell, or in every cell that has the `old` words."""

    cell: Reference | None
    old: str
    new: str

    def holds(self, spot: Spot) -> bool:
        return self.cell.holds(spot) if self.cell else fold(spot.value) == self.old


class Answers(Struct, frozen=True):
    sheet: str | None = None
    player: str | None = None
    steps: str | None = None  # the heading of the column that has them
    read: Sequence[Correction] = ()
    leave_out: Sequence[Sequence[Reference]] = ()
    keep: Sequence[Sequence[Reference]] = ()
    reading: str = ""  # the number of a reading for each question of two, with commas between
    by_button: bool = False  # which asks for a sheet, where a command takes the one in front
    terms: Mapping[str, Spot] = {}  # from the top of the Import sheet


def references(value: Cell) -> list[Reference]:
    found = [_reference(words) for words in text(value).split(",")]
    if None in found:
        raise Malformed(f"Found {quoted(value)}, but this must be cells, columns or rows, such as B6, C or 6-9.")
    return [each for each in found if each]


def correction(value: Cell) -> Correction:
    old, equals, new = text(value).partition("=")
    if not equals or not old.strip():
        raise Malformed(f"Found {quoted(value)}, but this must be a cell or its words, and what to read, as in B6=4.")
    cell = _reference(old)
    return Correction(cell if cell and cell.column and cell.rows else None, fold(old), tidy(new))


def _reference(words: str) -> Reference | None:
    found = _CELLS.fullmatch(words.strip())
    if not found or not (found["column"] or found["first"]):
        return None
    rows = range(int(found["first"]), int(found["last"] or found["first"]) + 1) if found["first"] else None
    return Reference(fold(found["sheet"]).strip("'"), (found["column"] or "").upper(), rows)
