"""Finds tables by their headings. Calc can drop a sheet's tables and keep its cells, and so can Convert to Range."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from msgspec.structs import replace

from turnsheet.tables import limits
from turnsheet.tables.host import Area, Host, Snapshot, reach
from turnsheet.tables.layout import Sheet
from turnsheet.tables.schema import Role, TableSpec
from turnsheet.tables.table import Cells
from turnsheet.tables.values import fold, is_blank

_TOP_ROWS = 12  # where a sheet's title is, and the log's headings


def with_lost_tables(snapshot: Snapshot, host: Host, sheets: Sequence[Sheet]) -> Snapshot:
    """Return the snapshot with each table of these sheets that is still there as plain cells."""
    tabled = {area.sheet for name, area in snapshot.areas.items() if name not in snapshot.lost}
    lost = [
        (sheet, spec)
        for sheet in sheets
        for spec in sheet.tables
        if spec.name not in snapshot.areas and spec.role is not Role.SCRATCH
    ]
    # A view that is gone from among others was deleted, and is not worth a search at every click.
    wanted = {sheet.name: sheet for sheet, spec in lost if spec.role is not Role.VIEW or sheet.name not in tabled}
    if not wanted:
        return snapshot
    tops = host.plain_cells(None, _TOP_ROWS)
    names = {name: theirs for name, sheet in wanted.items() if (theirs := _now_called(sheet, tops))}
    for theirs, cells in (host.plain_cells(set(names.values()), limits.LOG_ROWS + _TOP_ROWS) if names else {}).items():
        specs = [spec for sheet, spec in lost if names.get(sheet.name) == theirs]
        snapshot = _with_found(snapshot, theirs, cells, specs)
    return snapshot


def _now_called(sheet: Sheet, tops: Mapping[str, Sequence[Cells]]) -> str | None:
    """Return the name that a sheet has now, found by its own name, its title, or the headings of the log on it."""
    if sheet.name in tops:
        return sheet.name
    logs = [spec for spec in sheet.tables if spec.role is Role.LOG]
    fitting = [
        name
        for name, rows in tops.items()
        if any(cells and cells[0] == sheet.title for cells in rows) or any(any(_headers(name, rows, s)) for s in logs)
    ]
    return fitting[0] if len(fitting) == 1 else None


def _with_found(snapshot: Snapshot, sheet: str, rows: Sequence[Cells], specs: Sequence[TableSpec]) -> Snapshot:
    taken = [area for area in (*snapshot.areas.values(), *snapshot.every_table) if area.sheet == sheet]
    headers = {}
    for spec in sorted(specs, key=lambda spec: -len(spec.headings)):
        free = (area for area in _headers(sheet, rows, spec) if not any(each.holds(area[1:3]) for each in taken))
        if header := next(free, None):
            headers[spec.name] = header
            taken.append(header)
    areas = {spec.name: _extent(headers[spec.name], rows, taken, spec) for spec in specs if spec.name in headers}
    cells = {}
    for name, area in areas.items():
        block = reach(name, area, len(rows))
        cells[name] = [row[block.left - 1 : block.right] for row in rows[block.top - 1 : block.bottom]]
        if len(cells[name]) < 2:
            cells[name].append([None] * len(cells[name][0]))
    return replace(
        snapshot,
        areas={**snapshot.areas, **areas},
        cells={**snapshot.cells, **cells},
        with_formulas=[*snapshot.with_formulas, *areas],  # for all that is known
        lost=[*snapshot.lost, *areas],
    )


def _headers(sheet: str, rows: Sequence[Cells], spec: TableSpec) -> list[Area]:
    """Return the runs of cells that have the table's first heading and most of the others, the best fit first."""
    headings, runs = set(map(fold, spec.headings)), []
    for number, cells in enumerate(rows, 1):
        for blank, run in groupby(enumerate(cells, 1), lambda cell: is_blank(cell[1])):
            columns, words = zip(*run, strict=True)
            found = headings.intersection(map(fold, words))
            if not blank and fold(spec.headings[0]) in found and 2 * len(found) > len(headings):
                runs.append((-len(found), Area(sheet, number, columns[0], number, columns[-1])))
    return [area for _, area in sorted(runs)]


def _extent(header: Area, rows: Sequence[Cells], taken: Sequence[Area], spec: TableSpec) -> Area:
    """Return a table's area, down to its last clear row.

    One cell after an empty row is a title, a caption or a note.
    """
    if spec.role is Role.FORM:
        return header._replace(bottom=header.top + max(len(spec.fields), spec.room))
    under = [area.top for area in taken if area.top > header.top and area.shares_columns(header)]
    enough = 1 if not under and len(spec.headings) <= 2 and spec.role is Role.CHART else 2
    bottom = header.top
    for number in range(header.top + 1, min(under, default=len(rows) + 1)):
        filled = sum(not is_blank(cell) for cell in rows[number - 1][header.left - 1 : header.right])
        if filled >= enough or (filled and number == bottom + 1):
            bottom = number
    return header._replace(bottom=max(bottom, header.top + 1))
