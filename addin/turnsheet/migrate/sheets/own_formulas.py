"""Makes the player's formulas, names, rules, links and graphs follow their cells, and lists those that cannot."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from turnsheet.errors import counted
from turnsheet.migrate.sheets.references import Home, References
from turnsheet.tables.host import Area
from turnsheet.tables.table import address, column_letters
from turnsheet.xlsx.cells import SheetCells, Strings
from turnsheet.xlsx.manifest import quoted_sheet, split_reference
from turnsheet.xlsx.package import MAIN, Element, Package

_FORMULA_TAGS = ("{*}f", "{*}formula", "{*}formula1", "{*}formula2", "{*}calculatedColumnFormula")
_MOST_TOLD = 4  # a message box is short, and the sheet Carried over has them all


class Loss(NamedTuple):
    holder: str  # such as Mine!B6, or "The name Rate"
    formula: str  # as it was
    finding: str


class OwnFormulas:
    def __init__(self, package: Package, references: References) -> None:
        self._package, self._references = package, references
        self.losses: list[Loss] = []

    def follow_in_cell(self, cell: Element, home: Home, keeps_its_result: bool = False) -> None:
        """Rewrite the formula of a cell that is in its new place."""
        formula = cell.find(f"{MAIN}f")
        if formula is None or not formula.text:
            return
        known = len(self.losses)
        formula.text = self._followed(formula.text, home, address(*Area.at(home.new, cell.get("r", ""))[:3]))
        if len(self.losses) > known and not keeps_its_result:  # or Calc would go on showing it
            cell[:] = [formula]
            cell.attrib.pop("t", "")

    def follow_in_sheets(self, sheets: Mapping[str, str], renamed: Mapping[str, str], strings: Strings) -> None:
        """Rewrite all that refers to cells on the player's own sheets."""
        for sheet, part in sheets.items():
            root, home = self._package.edit(part), Home(sheet, renamed.get(sheet, sheet))
            cells = SheetCells(root, strings)
            unshare_all(root, cells)
            for row, column, cell in cells.filled():
                if cell.find(f"{MAIN}f") is not None:
                    cell.set("r", f"{column_letters(column)}{row}")  # a file may leave it out
                    self.follow_in_cell(cell, home)
            for rules in (child for child in root if child.tag != f"{MAIN}sheetData"):
                self._follow_in(rules, home, f"A rule or a list on the sheet '{home.new}'")
            for link in root.iterfind(f"{MAIN}hyperlinks/*[@location]"):
                holder = f"The link in {home.new}!{link.get('ref')}"
                link.set("location", self._followed(link.get("location", ""), home, holder))
            for table in self._package.related(part, "table").values():
                self.follow_in_table(table, home)

    def follow_in_table(self, part: str, home: Home) -> None:
        """Rewrite the formulas that a table's columns give to new rows."""
        table = self._package.edit(part)
        self._follow_in(table, home, f"A column of the table {table.get('displayName')}")

    def follow_in_graphs(self, graphs: Iterable[str]) -> None:
        for part in graphs:
            self._follow_in(self._package.edit(part), Home(), "A graph of yours")

    def follow_in_names(self) -> None:
        for name in self._package.edit(self._package.workbook).iter(f"{MAIN}definedName"):
            name.text = self._followed(name.text or "", Home(), f"The name {name.get('name')}")

    def follow_in_pivot_tables(self) -> None:
        for part in self._package.related(self._package.workbook, "pivotCacheDefinition").values():
            for source in self._package.edit(part).iter(f"{MAIN}worksheetSource"):
                if name := source.get("name"):  # it goes by headings, so the order of the columns is no matter
                    if self._references.is_gone(name):
                        self.losses.append(Loss("A pivot table", name, f"reads {name}, which is gone"))
                    continue
                cells = f"{quoted_sheet(source.get('sheet', ''))}!{source.get('ref')}"
                sheet, reference = split_reference(self._followed(cells, Home(), "A pivot table"))
                if sheet:
                    source.attrib.update({"sheet": sheet, "ref": reference})

    def notes(self, listed_on: str) -> list[str]:
        if not self.losses:
            return []
        told = [f"{loss.holder} {loss.finding}." for loss in self.losses[:_MOST_TOLD]]
        start = f"Check {counted(len(self.losses), 'formula')} of yours, which the sheet '{listed_on}' lists."
        return [" ".join([start, *told])]

    def _follow_in(self, root: Element, home: Home, holder: str) -> None:
        for formula in root.iter(*_FORMULA_TAGS):
            if formula.text:
                formula.text = self._followed(formula.text, home, holder)

    def _followed(self, formula: str, home: Home, holder: str) -> str:
        new, lost, is_doubtful = self._references.followed(formula, home)
        if lost:
            gone = ", ".join(dict.fromkeys(lost))
            self.losses.append(Loss(holder, formula, f"has #REF! for {gone}, which today's sheets have no place for"))
        elif is_doubtful:
            self.losses.append(Loss(holder, formula, "works out an address, and may now read another cell"))
        return new


def unshare_all(sheet: Element, cells: SheetCells) -> None:
    """Give each cell of a filled-down formula its own copy, since the cells that they read may part company."""
    for formula in [each for each in sheet.iter(f"{MAIN}f") if each.get("t") == "shared" and each.text]:
        cells.unshare(formula)
        formula.attrib.clear()
