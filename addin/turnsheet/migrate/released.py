"""Makes a manifest for a workbook of Turnsheet 1.0, 1.1 or 1.2, which stored none.

released.json has the manifest of each ready workbook of those releases, by game. A table's looks there include those
that it had in any earlier release, since an upgrade used to leave them behind. The file is frozen: every later workbook
has a manifest of its own. Whatever is not found as that file has it counts as the player's.
"""

from collections.abc import Iterator, Mapping
from importlib.resources import files

import msgspec
from msgspec.structs import replace

from turnsheet.tables.host import Area, our_names
from turnsheet.xlsx.cells import SheetCells, Strings
from turnsheet.xlsx.manifest import BuiltCell, BuiltSheet, Manifest, cell_digest
from turnsheet.xlsx.package import Package

_Digests = dict[tuple[int, int], int]  # of a sheet's cells outside Turnsheet's tables, by row and column


def as_released(package: Package, game: str) -> Manifest:
    """Return the manifest of the release whose tables the workbook has. Its stamp may be lost, so that is not asked."""
    frozen = (files("turnsheet.migrate") / "released.json").read_bytes()
    releases = msgspec.json.decode(frozen, type=dict[str, list[Manifest]]).get(game, [Manifest([], {}, [])])

    def fit(release: Manifest) -> tuple[int, int]:
        return len(our_names(package.tables, release.tables)), -len(release.tables)

    return max(releases, key=fit)


def located(built: Manifest, package: Package, strings: Strings) -> Manifest:
    """Return the manifest with each sheet and cell where the workbook has it now."""
    now = {ours: package.tables[spelled].area for spelled, ours in our_names(package.tables, built.tables).items()}
    with_tables = {area.sheet for area in now.values()}

    def digests_of(tab: str) -> _Digests:
        areas = [area for area in now.values() if area.sheet == tab]
        cells = SheetCells(package.current(package.sheets()[tab]), strings).filled()
        return {
            (row, column): cell_digest(cell, strings)
            for row, column, cell in cells
            if not any(area.holds((row, column)) for area in areas)
        }

    sheets: list[BuiltSheet] = []
    for sheet in built.sheets:
        moved = {table.area: now[name] for name, table in built.tables.items() if name in now}
        moved = {was: area for was, area in moved.items() if was.sheet == sheet.name}
        taken = {each.tab for each in sheets}
        if sheet.kind == "player's":
            tab = ""
        elif moved:
            tabs = [area.sheet for area in moved.values() if area.sheet not in taken]
            tab = max(tabs, key=tabs.count, default="")
        else:
            others = [tab for tab in package.sheets() if tab not in with_tables | taken]
            others = [sheet.name] if sheet.name in others and _says(sheet, digests_of(sheet.name)) else others
            fitting = [tab for tab in others if _says(sheet, digests_of(tab))]
            tab = fitting[0] if len(fitting) == 1 else ""
        sheets.append(replace(sheet, tab=tab, cells=_found(sheet, digests_of(tab), moved) if tab else []))
    return replace(built, sheets=sheets)


def _says(sheet: BuiltSheet, digests: _Digests) -> bool:
    """Return whether these cells have most of what a sheet without tables was built with, as Help has."""
    built = {cell.digest for cell in sheet.cells}
    return len(built) > 5 and 2 * len(built.intersection(digests.values())) > len(built)


def _found(sheet: BuiltSheet, digests: _Digests, moved: Mapping[Area, Area]) -> list[BuiltCell]:
    """Return the built cells that the sheet still has. Each stands for one cell at most, so a twin is the player's."""
    unclaimed, found, missing = dict(digests), [], []
    for cell in sheet.cells:
        place = next((place for place in _likely_places(cell, moved) if unclaimed.get(place) == cell.digest), None)
        if place:
            found.append(BuiltCell(*place, unclaimed.pop(place)))
        else:
            missing.append(cell)
    for cell in missing:  # rows have been inserted between it and every table
        columns = {column for _, column in _likely_places(cell, moved)}
        places = [place for place, digest in unclaimed.items() if digest == cell.digest and place[1] in columns]
        if len(places) == 1:
            found.append(BuiltCell(*places[0], unclaimed.pop(places[0])))
    return found


def _likely_places(cell: BuiltCell, moved: Mapping[Area, Area]) -> Iterator[tuple[int, int]]:
    """Yield where a cell would be if it had moved as one of its sheet's tables has, or not at all."""
    tables = sorted(moved.items(), key=lambda pair: abs(pair[0].top - cell.row) + abs(pair[0].left - cell.column))
    downs = dict.fromkeys([*(now.top - was.top for was, now in tables), 0])
    lefts, rights = ([now.left - was.left for was, now in tables], [now.right - was.right for was, now in tables])
    for down in downs:
        for across in dict.fromkeys([*lefts, 0, *rights]):
            yield cell.row + down, cell.column + across
