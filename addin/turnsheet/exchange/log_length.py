"""An exported log says how many rows it has. It does so in its first row, since a cut takes the last ones."""

import re
from collections.abc import Sequence

from turnsheet.tables.table import Cells
from turnsheet.tables.values import Cell

_LENGTH = re.compile(r"/([0-9]{1,9})$")  # after the Check, which no column has to be added for


def with_its_length(rows: Sequence[Cells]) -> list[Cells]:
    (*cells, check), *later = rows
    return [(*cells, f"{check}/{len(rows)}"), *later]


def check_and_length(cell: Cell) -> tuple[Cell, int | None]:
    """Return an exported Check cell as it was saved, and any length. An earlier release's export has none."""
    found = _LENGTH.search(words := str(cell or "").strip())
    return (words[: found.start()], int(found[1])) if found else (cell, None)
