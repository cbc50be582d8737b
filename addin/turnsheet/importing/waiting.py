"""The draft that waits on the Import sheet, as the player has left it."""

from turnsheet.errors import Malformed
from turnsheet.importing import preview
from turnsheet.importing.draft import Draft
from turnsheet.importing.outside import OutsideFile, OutsideSheet
from turnsheet.importing.preview import HEADINGS, KIND, MARK
from turnsheet.tables.grid import NOWHERE, Grid, Spot, filled
from turnsheet.tables.table import Cells, Table
from turnsheet.tables.values import fold, quoted


class Waiting:
    def __init__(self, terms: Table, rows: Table) -> None:
        self.terms = {str(label): cell for label, cell in zip(terms.header, terms.body[0], strict=True)}
        self.source = str(self.terms.get(preview.SOURCE) or "")
        self._said = {label: Spot(cell, terms.where(0, at)) for at, (label, cell) in enumerate(self.terms.items())}
        self._top = next((index for index, cells in enumerate(rows.body) if cells[0] == HEADINGS), len(rows.body))
        self._rows = rows
        self.cells: list[Cells] = list(rows.body[self._top :])  # from the row of headings on

    @property
    def is_corrected(self) -> bool:
        """Whether the player has changed any cell since it was laid out or accepted."""
        return bool(self.source) and preview.hash_of(self.cells) != self.terms.get(preview.AS_LAID_OUT)

    @property
    def is_read(self) -> bool:
        """Whether it is in the plain columns of what the player says that it is."""
        return fold(self.terms.get(preview.READ_AS)) == fold(self._term(KIND).value) != ""

    @property
    def marked(self) -> list[Spot]:
        spots = (*self._said.values(), *(spot for line in self._spots() for spot in line))
        return [_without_its_mark(spot) for spot in spots if spot.words.startswith(MARK)]

    @property
    def given(self) -> dict[str, Spot]:
        """The terms that still hold. Those that were filled in for another kind of import do not."""
        is_another_kind = self.terms.get(preview.READ_AS) and not self.is_read
        return {
            label: self._term(label)
            for label in ([KIND] if is_another_kind else self._said)
            if label not in preview.KEPT
        }

    def _term(self, label: str) -> Spot:
        return _without_its_mark(self._said.get(label, NOWHERE))

    def _spots(self) -> Grid:
        rows = enumerate(self.cells, self._top)
        return [[Spot(cell, self._rows.where(index, at)) for at, cell in enumerate(row)][1:] for index, row in rows]

    def _grid(self) -> Grid:
        if not self.cells:
            cause = f"The row of headings is gone, which had {HEADINGS} in front. Put it back, or import again."
            raise Malformed(cause, self._rows.where(0))
        return [list(map(_without_its_mark, line)) for line in self._spots()]

    def as_a_file(self) -> OutsideFile:
        grid = self._grid()
        cells = [[spot.value for spot in line] for line in (grid if filled(grid[0]) else grid[1:])]
        return OutsideFile(self.source, [OutsideSheet(self.source, cells)])

    def as_a_draft(self) -> Draft:
        """Return the columns that count. A cell under no heading would be lost, and so is refused."""
        headings, *body = self._grid()
        for place in (place for place, heading in enumerate(headings) if not heading.words):
            if cells := filled(line[place] for line in body):
                raise Malformed(f"{quoted(cells[0].value)} stands in a column that has no heading.", cells[0].where)
        places = [at for at, spot in enumerate(headings) if spot.words and spot.words[0] + spot.words[-1] != "()"]
        rows = [[line[place] for place in places] for line in body if filled(line[place] for place in places)]
        return Draft(self._term(KIND).words, self.source, [headings[at].words for at in places], rows, terms=self.given)


def _without_its_mark(spot: Spot) -> Spot:
    return Spot(preview.without_its_mark(spot.value), spot.where)
