"""A printed chart of the series, from its row of headings on."""

from collections.abc import Sequence
from typing import NamedTuple

from turnsheet.importing.headings import Headings, sections
from turnsheet.tables.grid import Grid, Line, filled, is_lone, trimmed


class Headed(NamedTuple):
    above: Grid
    headings: Line
    places: dict[str, int]  # of the columns that it must have
    rows: Grid
    lone: Line  # the cells that stand alone among or under its rows
    repeated: Line  # its headings again, over later rows


def headed(grid: Grid, columns: Sequence[str]) -> Headed | None:
    """Return the chart under the first row in which each column has a heading that begins with its name."""
    wanted = Headings({name: [f"{name} *"] for name in columns})
    above, found = sections(grid, lambda line: len(wanted.places(line)) == len(columns))
    if not found:
        return None
    first = wanted.places(found[0].headings)
    under = [row for each in found if wanted.places(each.headings) == first for row in each.rows]
    headings, *rows = trimmed([found[0].headings, *(row for row in under if not is_lone(row))])
    places = wanted.places(headings)
    again = [spot for each in found[1:] if wanted.places(each.headings) == first for spot in each.headings]
    lone = [filled(row)[0] for row in under if is_lone(row)]
    return Headed(above, headings, {name: places[name][0] for name in columns}, rows, lone, again)
