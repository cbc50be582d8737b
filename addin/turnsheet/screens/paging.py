"""Lays a list's lines, or a paragraph's words, out on as many pages as they need."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from turnsheet.screens.blocks import Listing
from turnsheet.screens.content import Line, Toned
from turnsheet.screens.grid import Spot
from turnsheet.screens.lettering import fits, lines_in, wrapped

READ_ON = " ▸ Click for the rest"


class Row(NamedTuple):
    """One row of a page. A line whose words wrap takes several."""

    line: Line
    cells: Sequence[Toned]
    is_first: bool


def pages_of(listing: Listing, spot: Spot, lines: Sequence[Line]) -> list[list[Row]]:
    """Lay lines out on pages. A line is split over two only if it is longer than one."""
    widths = [
        each.width if column.wraps else 0 for column, each in zip(listing.columns, listing.spots(spot), strict=True)
    ]
    pages: list[list[Row]] = [[]]
    for line in lines:
        rows = list(_rows(line, widths))
        if pages[-1] and len(pages[-1]) + len(rows) > listing.rows:
            pages.append([])
        for row in rows:
            if len(pages[-1]) == listing.rows:
                pages.append([])
            pages[-1].append(row)
    return pages


def _rows(line: Line, widths: Sequence[int]) -> Iterator[Row]:
    cells = [
        cell if isinstance(cell, Toned) else Toned("" if cell is None else str(cell), line.tone) for cell in line.cells
    ]
    columns = [
        wrapped(cell.words, width) if width else (cell.words,) for cell, width in zip(cells, widths, strict=True)
    ]
    first, *others = zip_longest(*columns, fillvalue="")
    yield Row(line, [Toned(words, cell.tone) for words, cell in zip(first, cells, strict=True)], True)
    for more in others:
        yield Row(line, [Toned(words, "quiet" if line.tone == "quiet" else "continued") for words in more], False)


def paragraph_pages(words: str, width: int, rows: int) -> list[str]:
    """Break words into pages. Each but the last ends by saying that there is more."""
    pages, room = [], lines_in(rows)
    while len(lines := wrapped(words, width)) > room:
        last, rest = lines[room - 1].split(" "), list(lines[room:])
        while last and not fits(" ".join(last) + READ_ON, width):
            rest.insert(0, last.pop())
        pages.append(" ".join([*lines[: room - 1], *last]) + READ_ON)
        words = " ".join(rest)
    return [*pages, words]
