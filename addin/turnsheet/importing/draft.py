"""What an import has read, in Turnsheet's own plain columns, before the game has any of it."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from turnsheet.errors import Question
from turnsheet.tables.grid import Grid, Line, Spot
from turnsheet.tables.table import Table

_MOST_ASKED = 10


class Doubt(NamedTuple):
    """Something about these cells that only the player can settle."""

    spots: Line
    cause: str
    flags: str  # how a command settles it


class Draft(Struct):
    """Each of its cells knows where in the player's file it came from."""

    kind: str  # such as Roster
    source: str
    headings: Sequence[str]  # none if the file could not be read, and `rows` has its cells as they are
    rows: Grid
    told: str = ""  # how it was read
    remarks: str = ""  # the sentences that end the account of it, such as what was not used
    terms: dict[str, Spot] = {}  # what holds for all of it, such as whose it is
    notes: list[str] = []
    doubts: list[Doubt] = []
    guessed: list[Spot] = []  # cells that are worth a look, and that a note points out
    unused: Grid = ()  # columns, each with its heading and then a cell for each row

    @property
    def table(self) -> Table:
        return _PlainTable(self)

    @property
    def grid(self) -> Grid:
        where = next((spot.where for row in self.rows for spot in row if spot.where), "")
        return [[Spot(heading, where) for heading in self.headings], *self.rows]

    def settled(self) -> "Draft":
        """Return the draft for a command, or ask about its doubts."""
        if not self.doubts:
            return self
        lines = [f"{doubt.spots[0].where}: {doubt.cause} {doubt.flags}" for doubt in self.doubts]
        if len(lines) > _MOST_ASKED:
            lines[_MOST_ASKED:] = [f"There are {len(lines) - _MOST_ASKED} more questions."]
        raise Question(self.doubts[0].cause, for_a_command="\n".join(lines))


class _PlainTable(Table):
    """A draft's rows, of which a refusal names the cell that the player knows."""

    def __init__(self, draft: Draft) -> None:
        super().__init__(draft.source, draft.headings, [[spot.value for spot in row] for row in draft.rows])
        self._rows = draft.rows

    def where(self, index: int = -1, position: int = 0) -> str:
        if not 0 <= index < len(self._rows):
            return ""
        row = self._rows[index]
        return row[position].where or next((spot.where for spot in row if spot.where), "")
