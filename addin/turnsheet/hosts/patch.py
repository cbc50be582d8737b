"""Writes cells straight into a workbook's XML.

Saving through openpyxl would drop text boxes, form controls and the stored results of formulas.
"""

from collections.abc import Sequence
from datetime import date

from lxml import etree

from turnsheet.core.dates import serial
from turnsheet.core.host import Area, Change
from turnsheet.core.tables import column_letters
from turnsheet.core.values import Cell
from turnsheet.hosts.package import MAIN, Element, Package, TablePart
from turnsheet.hosts.row_heights import RowFitter

_KEEP_SPACES = "{http://www.w3.org/XML/1998/namespace}space"


def apply_changes(package: Package, changes: Sequence[tuple[TablePart, Change]], date1904: bool) -> None:
    strings = _Strings(package)
    sheets: dict[str, _Sheet] = {}
    for table, change in changes:
        if table.sheet_part not in sheets:
            if sum(other.sheet_part == table.sheet_part for other, _ in changes) == 1:
                # The log's old rows, but for its first and last, whose looks are copied.
                untouched = (change.area.top + 2, min([change.area.bottom, *(block.top for block in change.blocks)]))
                package.set_aside(table.sheet_part, *(b'<row r="%d"' % row for row in untouched))
            sheets[table.sheet_part] = _Sheet(package.edit(table.sheet_part), strings, date1904)
        sheet = sheets[table.sheet_part]
        if change.bottom != change.area.bottom:
            root = package.edit(table.part)
            for element in (root, *root.findall(f"{MAIN}autoFilter")):
                element.set("ref", change.grown.reference)
            sheet.grow(change.area, change.bottom)
        for block in change.blocks:
            for row, values in enumerate(block.values, block.top):
                sheet.write(row, block.left, values, like=change.area.top + 1)
    fitter = RowFitter(package)
    for part, sheet in sheets.items():
        fitter.fit(package.edit(part), sheet.written)
    if any(sheet.lost_formula for sheet in sheets.values()):
        # Excel repairs a file whose calculation chain names a cell with no formula, and rebuilds a missing one.
        package.drop(package.workbook, "calcChain")
    for settings in package.edit(package.workbook).iter(f"{MAIN}calcPr"):
        settings.set("fullCalcOnLoad", "1")  # the player's formulas may read what has changed


class _Strings:
    """The workbook's shared strings. A file that has none takes its text inline."""

    def __init__(self, package: Package) -> None:
        parts = list(package.related(package.workbook, "sharedStrings").values())
        self._root = package.edit(parts[0]) if parts else None
        items = [] if self._root is None else self._root.findall(f"{MAIN}si")
        self._count = len(items)
        self._known = {
            item[0].text: index for index, item in enumerate(items) if len(item) == 1 and item[0].tag == f"{MAIN}t"
        }

    def fill(self, cell: Element, words: str) -> None:
        if self._root is None:
            cell.set("t", "inlineStr")
            _add_text(etree.SubElement(cell, f"{MAIN}is"), words)
            return
        if words not in self._known:
            item = etree.Element(f"{MAIN}si")
            _add_text(item, words)
            self._root.insert(self._count, item)
            self._known[words] = self._count
            self._count += 1
            for total in ("count", "uniqueCount"):  # optional, and no longer true
                self._root.attrib.pop(total, "")
        cell.set("t", "s")
        etree.SubElement(cell, f"{MAIN}v").text = str(self._known[words])


def _add_text(parent: Element, words: str) -> None:
    text = etree.SubElement(parent, f"{MAIN}t")
    text.text = words
    if words != words.strip():
        text.set(_KEEP_SPACES, "preserve")


class _Sheet:
    def __init__(self, root: Element, strings: _Strings, date1904: bool) -> None:
        self._root = root
        self._data = next(root.iter(f"{MAIN}sheetData"))
        self._strings = strings
        self._date1904 = date1904
        self.lost_formula = False
        self.written: list[Element] = []
        self._rows: dict[int, Element] = {}
        self._cells: dict[int, dict[int, Element]] = {}
        number = 0
        for row in self._data.findall(f"{MAIN}row"):
            number = int(row.get("r", number + 1))
            row.set("r", str(number))
            self._rows[number] = row

    def grow(self, area: Area, bottom: int) -> None:
        last = self._cells_of(area.bottom)
        for row in range(area.bottom + 1, bottom + 1):
            for column in range(area.left, area.right + 1):
                if column in last and (style := last[column].get("s")):
                    self._cell(row, column).set("s", style)
        for dimension in self._root.findall(f"{MAIN}dimension"):
            used = Area.at("", dimension.get("ref", "A1"))
            dimension.set("ref", used._replace(bottom=max(used.bottom, bottom)).reference)

    def write(self, row: int, left: int, values: Sequence[Cell], like: int) -> None:
        for column, value in enumerate(values, left):
            cell = self._cell(row, column)
            model = self._cells_of(like).get(column)
            style = cell.get("s") or (None if model is None else model.get("s"))
            if (formula := cell.find(f"{MAIN}f")) is not None:
                self.lost_formula = True
                self._unshare(formula)
            cell.clear()
            cell.set("r", f"{column_letters(column)}{row}")
            if style:
                cell.set("s", style)
            if isinstance(value, str):
                self._strings.fill(cell, value)
            elif value is not None:
                number = serial(value, self._date1904) if isinstance(value, date) else value + 0
                etree.SubElement(cell, f"{MAIN}v").text = repr(number)
        self.written.append(self._rows[row])

    def _unshare(self, formula: Element) -> None:
        """A formula that was filled down is stored once. Give its other cells their own before it goes."""
        if formula.get("t") != "shared" or not formula.text:
            return
        from openpyxl.formula.translate import Translator  # slow to import, and seldom needed

        spelled = Translator(f"={formula.text}", _reference(formula))
        for other in self._data.iter(f"{MAIN}f"):
            if other is not formula and other.get("t") == "shared" and other.get("si") == formula.get("si"):
                other.attrib.clear()
                other.text = spelled.translate_formula(_reference(other))[1:]

    def _cells_of(self, row: int) -> dict[int, Element]:
        if row not in self._cells:
            if row not in self._rows:
                element = etree.Element(f"{MAIN}row", r=str(row))
                _insert(self._data, self._rows, row, element)
            self._rows[row].attrib.pop("spans", "")
            cells = self._cells[row] = {}
            column = 0
            for cell in self._rows[row].findall(f"{MAIN}c"):
                reference = cell.get("r")
                column = Area.at("", reference).left if reference else column + 1
                cells[column] = cell
        return self._cells[row]

    def _cell(self, row: int, column: int) -> Element:
        cells = self._cells_of(row)
        if column not in cells:
            _insert(self._rows[row], cells, column, etree.Element(f"{MAIN}c", r=f"{column_letters(column)}{row}"))
        return cells[column]


def _reference(formula: Element) -> str:
    return next(formula.iterancestors()).get("r", "")


def _insert(parent: Element, siblings: dict[int, Element], number: int, element: Element) -> None:
    """Rows and cells must stay in order."""
    before = next((siblings[earlier] for earlier in range(number - 1, 0, -1) if earlier in siblings), None)
    if before is None:
        parent.insert(0, element)
    else:
        before.addnext(element)
    siblings[number] = element
