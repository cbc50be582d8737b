"""The cells of a worksheet's XML, and the strings that they share."""

from collections.abc import Iterator, Sequence
from datetime import date

from lxml import etree

from turnsheet.tables.dates import serial
from turnsheet.tables.host import Area
from turnsheet.tables.table import column_letters
from turnsheet.tables.values import Cell
from turnsheet.xlsx.package import MAIN, Element, Package

_KEEP_SPACES = "{http://www.w3.org/XML/1998/namespace}space"


class Strings:
    """The workbook's shared strings. A file that has none takes its text inline."""

    def __init__(self, package: Package) -> None:
        parts = list(package.related(package.workbook, "sharedStrings").values())
        self._root = package.edit(parts[0]) if parts else None
        self._items = [] if self._root is None else self._root.findall(f"{MAIN}si")
        self._known = {si[0].text: at for at, si in enumerate(self._items) if len(si) == 1 and si[0].tag == f"{MAIN}t"}

    def text_of(self, cell: Element) -> str | None:
        """Return a cell's text, or None if it holds none."""
        holder = self._items[int(cell.findtext(f"{MAIN}v") or 0)] if cell.get("t") == "s" else cell.find(f"{MAIN}is")
        return None if holder is None else "".join(text.text or "" for text in holder.iter(f"{MAIN}t"))

    def fill(self, cell: Element, words: str) -> None:
        if self._root is None:
            cell.set("t", "inlineStr")
            _add_text(etree.SubElement(cell, f"{MAIN}is"), words)
            return
        if words not in self._known:
            item = etree.Element(f"{MAIN}si")
            _add_text(item, words)
            if self._items:
                self._items[-1].addnext(item)
            else:
                self._root.insert(0, item)
            self._known[words] = len(self._items)
            self._items.append(item)
            for total in ("count", "uniqueCount"):  # optional, and no longer true
                self._root.attrib.pop(total, "")
        cell.set("t", "s")
        etree.SubElement(cell, f"{MAIN}v").text = str(self._known[words])


def _add_text(parent: Element, words: str) -> None:
    text = etree.SubElement(parent, f"{MAIN}t")
    text.text = words
    if words != words.strip():
        text.set(_KEEP_SPACES, "preserve")


class SheetCells:
    def __init__(self, root: Element, strings: Strings, date1904: bool = False) -> None:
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

    def filled(self) -> Iterator[tuple[int, int, Element]]:
        """Return each cell that holds something, with its row and column."""
        return ((row, column, cell) for row, column, cell in self.every() if len(cell))

    def every(self) -> Iterator[tuple[int, int, Element]]:
        """Yield each cell that the file lists, if only for its style, with its row and column."""
        for row in list(self._rows):
            yield from ((row, column, cell) for column, cell in self._cells_of(row).items())

    @property
    def last_row(self) -> int:
        return max(self._rows, default=0)

    def styles(self, row: int, left: int, right: int) -> dict[int, str]:
        cells = self._cells_of(row).items() if row in self._rows else ()
        return {column: style for column, cell in cells if left <= column <= right and (style := cell.get("s"))}

    def write(self, row: int, left: int, values: Sequence[Cell], like: int) -> None:
        for column, value in enumerate(values, left):
            cell = self.cell(row, column)
            model = self._cells_of(like).get(column)
            style = cell.get("s") or (None if model is None else model.get("s"))
            if (formula := cell.find(f"{MAIN}f")) is not None:
                self.lost_formula = True
                self.unshare(formula)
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

    def unshare(self, formula: Element) -> None:
        """Give each cell of a filled-down formula its own copy, since the file stores it only once."""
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
                _insert(self._data, self._rows, row, etree.Element(f"{MAIN}row", r=str(row)))
            self._rows[row].attrib.pop("spans", "")
            cells = self._cells[row] = {}
            column = 0
            for cell in self._rows[row].findall(f"{MAIN}c"):
                reference = cell.get("r")
                column = Area.at("", reference).left if reference else column + 1
                cells[column] = cell
        return self._cells[row]

    def cell(self, row: int, column: int) -> Element:
        cells = self._cells_of(row)
        if column not in cells:
            _insert(self._rows[row], cells, column, etree.Element(f"{MAIN}c", r=f"{column_letters(column)}{row}"))
        return cells[column]


def _reference(formula: Element) -> str:
    return next(formula.iterancestors()).get("r", "")


def _insert(parent: Element, siblings: dict[int, Element], number: int, element: Element) -> None:
    """Insert a row or a cell in order among its siblings."""
    before = next((siblings[earlier] for earlier in range(number - 1, 0, -1) if earlier in siblings), None)
    if before is None:
        parent.insert(0, element)
    else:
        before.addnext(element)
    siblings[number] = element
