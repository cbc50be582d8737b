"""The freshly built sheets inside the player's file, and the room that they have for the player's cells."""

from collections.abc import Mapping

from turnsheet.migrate.sheets.old_workbook import OldWorkbook
from turnsheet.tables.host import Area
from turnsheet.xlsx.cells import SheetCells
from turnsheet.xlsx.manifest import Manifest, Place
from turnsheet.xlsx.package import MAIN, Package


class NewSheets:
    def __init__(
        self, old: OldWorkbook, fresh: Package, manifest: Manifest, tables: Mapping[str, Area], parts: Mapping[str, str]
    ) -> None:
        self._package = old.package
        self.manifest = manifest
        self.sheets = {sheet.name: sheet for sheet in manifest.sheets if sheet.tab}
        old_designs = {sheet.name: sheet.design for sheet in old.manifest.sheets}
        self.unchanged = {name for name, sheet in self.sheets.items() if sheet.design == old_designs.get(name)}
        self.parts = dict(parts)
        self.tables = dict(tables)
        self.named_areas = {name: named.area for name, named in fresh.named.items()}
        self.cells = {name: SheetCells(old.package.edit(part), old.strings) for name, part in parts.items()}
        self._filled = {
            Place(name, row, column) for name, sheet in self.sheets.items() for row, column, _ in sheet.cells
        }
        self._merged = {
            name: [Area.at(name, each.get("ref", "")) for each in old.package.edit(part).iter(f"{MAIN}mergeCell")]
            for name, part in parts.items()
        }

    def table_part(self, name: str) -> str:
        parts = self._package.related(self.parts[self.tables[name].sheet], "table").values()
        return next(part for part in parts if self._package.current(part).get("displayName") == name)

    def takes_own_things(self, sheet: str) -> bool:
        """Return whether the player's things may stand on a sheet. Any keeps them while its design is the same."""
        return sheet in self.unchanged or self.sheets[sheet].kind == "list"

    def is_free(self, place: Place) -> bool:
        """Return whether a cell is empty. The row under a table is not, since a click would take it for the table's."""
        sheet, row, column = place
        if row < 1 or column < 1 or place in self._filled:
            return False
        if any(area.holds((row, column)) and (area.top, area.left) != (row, column) for area in self._merged[sheet]):
            return False
        areas = (area for area in self.tables.values() if area.sheet == sheet)
        return not any(area.holds((row, column)) or area.holds((row - 1, column)) for area in areas)

    def take(self, place: Place) -> None:
        self._filled.add(place)
