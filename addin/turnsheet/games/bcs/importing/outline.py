"""Keeps track of the captions over a list's rows, and of which holds how far."""

from collections.abc import Collection

from turnsheet.games.bcs.importing.captions import FORMATION, PLAYER, Caption
from turnsheet.importing.account import Account
from turnsheet.tables.grid import NOWHERE, Spot


class Outline:
    """A caption that comes straight after another is inside it, and ends with it. Where that is not known, it asks."""

    def __init__(self, account: Account, lasting: Collection[str]) -> None:
        """Begin a list. A caption of a `lasting` kind only ends at the next one of its kind."""
        self._account, self._lasting = account, lasting
        self._above: Caption = {}
        self._since_the_last_row: set[str] = set()
        self._met: set[str] = set()
        self._inside: set[tuple[str, str]] = set()  # an outer kind, and an inner
        self._crossed: dict[str, tuple[str, Spot]] = {}  # by kind: a later caption that may have ended it

    def has_met(self, kind: str) -> bool:
        return kind in self._met

    def enter(self, caption: Caption) -> None:
        for kind, spot in caption.items():
            for other in [each for each in self._above if each != kind]:
                self._cross(other, kind, spot)
            self._above[kind] = spot
            self._crossed.pop(kind, None)
            self._since_the_last_row.add(kind)
            self._met.add(kind)

    def _cross(self, other: str, kind: str, spot: Spot) -> None:
        is_first = other in self._lasting and kind not in self._met
        if (kind, other) not in self._inside and (other in self._since_the_last_row or is_first):
            self._inside.add((other, kind))
        if other in self._lasting or other in self._since_the_last_row or (other, kind) in self._inside:
            return
        if (kind, other) in self._inside or (kind, other) == (PLAYER, FORMATION):
            del self._above[other]
        else:
            self._crossed[other] = kind, spot

    def leave_a_row(self) -> None:
        self._since_the_last_row.clear()

    def says(self, kind: str, of: Spot) -> Spot:
        """Return what the captions say of a unit."""
        spot = self._above.get(kind, NOWHERE)
        if spot.words and kind in self._crossed:
            later, its_spot = self._crossed.pop(kind)
            question = f"Does the heading in {spot.cell} still hold under the one in {its_spot.cell}?"
            readings = (f"Yes: {of.words} stands under '{spot.words}'.", f"No: '{spot.words}' ends at {its_spot.cell}.")
            if self._account.choose(its_spot, question, *readings):
                self._inside.add((later, kind))
                del self._above[kind]
                return NOWHERE
            self._inside.add((kind, later))
        return spot
