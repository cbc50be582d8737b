"""Writes cells straight into a workbook's XML.

Saving through openpyxl would drop text boxes, form controls and the stored results of formulas.
"""

from collections.abc import Mapping, Sequence
from datetime import date
from html import escape

from turnsheet.tables.dates import serial
from turnsheet.tables.host import Area, Block, Change
from turnsheet.tables.shared import SHOWN
from turnsheet.tables.table import Cells, column_letters
from turnsheet.tables.values import UNSTORABLE, Cell
from turnsheet.xlsx.cells import SheetCells, Strings
from turnsheet.xlsx.package import MAIN, Package, TablePart
from turnsheet.xlsx.row_heights import RowFitter, wrapping_styles
from turnsheet.xlsx.shown_words import store_words

_LONGEST_TEXT = 32_767  # in one cell
_NOT_IN_XML = str.maketrans("\v\f", "  ")


class _NewRows:
    """Rows under a sheet's last one, as text: as elements, a long log would take a kilobyte a cell."""

    def __init__(self, fitter: RowFitter, date1904: bool) -> None:
        self._fitter, self._date1904 = fitter, date1904
        self._styles: dict[int, Mapping[int, str]] = {}  # by row and column
        self._values: dict[int, list[tuple[int, Sequence[Cell]]]] = {}

    def style(self, rows: range, styles: Mapping[int, str]) -> None:
        for row in rows:
            self._styles[row] = {**self._styles[row], **styles} if row in self._styles else styles

    def write(self, row: int, left: int, values: Sequence[Cell]) -> None:
        self._values.setdefault(row, []).append((left, values))

    def xml(self, prefix: str | None) -> bytes:
        """Return the rows as XML. `prefix` is that of the sheet's own elements, which few programs give them."""
        text = b"".join(self._row(row).encode() for row in sorted({*self._styles, *self._values}))
        if prefix:
            text = text.replace(b"<", f"<{prefix}:".encode()).replace(f"<{prefix}:/".encode(), f"</{prefix}:".encode())
        return text

    def _row(self, row: int) -> str:
        styles = self._styles.get(row, {})
        values = {column: cell for left, cells in self._values.get(row, ()) for column, cell in enumerate(cells, left)}
        cells = (
            f'<c r="{column_letters(column)}{row}" s="{styles.get(column, 0)}"{self._content(values.get(column))}'
            for column in sorted({*styles, *values})
        )
        texts = ((column, styles.get(column, ""), cell) for column, cell in values.items() if isinstance(cell, str))
        height = f' ht="{points}"' if (points := self._fitter.height(texts)) else ""
        return f'<row r="{row}"{height}>{"".join(cells)}</row>'

    def _content(self, value: Cell) -> str:
        if value is None or value == "":
            return "/>"
        if isinstance(value, str):
            # The wording of a log's row is free, so one that is rescued or upgraded may hold anything.
            value = UNSTORABLE.sub("?", value[:_LONGEST_TEXT]).translate(_NOT_IN_XML)
            spaces = ' xml:space="preserve"' if value != value.strip() else ""
            return f' t="inlineStr"><is><t{spaces}>{escape(value, quote=False)}</t></is></c>'
        return f"><v>{serial(value, self._date1904) if isinstance(value, date) else value + 0!r}</v></c>"


class _Sheet:
    def __init__(self, package: Package, part: str, strings: Strings, wrapping: Mapping[str, int]) -> None:
        self._package, self._part, self._strings = package, part, strings
        self.cells = SheetCells(package.edit(part), strings, package.date1904)
        self._fitter = RowFitter(package.edit(part), wrapping)
        self._new, self._last_row = _NewRows(self._fitter, package.date1904), self.cells.last_row

    def grow(self, area: Area, bottom: int) -> None:
        """Add rows that look like the table's last."""
        styles = self.cells.styles(area.bottom, area.left, area.right)
        for row in range(area.bottom + 1, min(bottom, self._last_row) + 1):
            for column, style in styles.items():
                self.cells.cell(row, column).set("s", style)
        self._new.style(range(max(area.bottom, self._last_row) + 1, bottom + 1), styles)
        for dimension in self._package.edit(self._part).findall(f"{MAIN}dimension"):
            used = Area.at("", dimension.get("ref", "A1"))
            dimension.set("ref", used._replace(bottom=max(used.bottom, bottom)).reference)

    def write(self, block: Block, like: int) -> None:
        for row, values in enumerate(block.values, block.top):
            if row > self._last_row:
                self._new.write(row, block.left, values)
            else:
                self.cells.write(row, block.left, values, like)

    def finish(self) -> None:
        self._fitter.fit(self.cells.written, self._strings)
        rows = next(self._package.edit(self._part).iter(f"{MAIN}sheetData"))
        self._package.append(self._part, rows, self._new.xml(rows.prefix))


def apply_changes(package: Package, changes: Sequence[tuple[TablePart, Change]]) -> None:
    strings, wrapping = Strings(package), wrapping_styles(package)
    sheets: dict[str, _Sheet] = {}
    for table, change in changes:
        if table.sheet_part not in sheets:
            if sum(other.sheet_part == table.sheet_part for other, _ in changes) == 1:
                # The log's old rows, but for its first and last, whose looks are copied.
                untouched = (change.area.top + 2, min([change.area.bottom, *(block.top for block in change.blocks)]))
                package.set_aside(table.sheet_part, *(b'<row r="%d"' % row for row in untouched))
            sheets[table.sheet_part] = _Sheet(package, table.sheet_part, strings, wrapping)
        sheet = sheets[table.sheet_part]
        if change.bottom != change.area.bottom:
            _resize(package, table, change.grown)
            sheet.grow(change.area, change.bottom)
        for block in change.blocks:
            sheet.write(block, like=change.area.top + 1)
    for sheet in sheets.values():
        sheet.finish()
    for _, change in changes:
        if change.table == SHOWN.name:
            store_words(package, change)
    if any(sheet.cells.lost_formula for sheet in sheets.values()):
        # Excel repairs a file whose calculation chain names a cell with no formula, and rebuilds a missing one.
        package.drop(package.workbook, "calcChain")
    for settings in package.edit(package.workbook).iter(f"{MAIN}calcPr"):
        settings.set("fullCalcOnLoad", "1")  # the player's formulas may read what has changed


def fill(package: Package, table: TablePart, rows: Sequence[Cells]) -> None:
    """Fill a table that was built with only the first of its rows. Any columns after theirs are left alone."""
    area, bottom = table.area, table.area.top + len(rows)
    sheet = _Sheet(package, table.sheet_part, Strings(package), wrapping_styles(package))
    _resize(package, table, area._replace(bottom=bottom))
    sheet.grow(area._replace(bottom=area.top + 1, right=area.left + len(rows[0]) - 1), bottom)
    sheet.write(Block(area.top + 2, area.left, rows[1:]), like=area.top + 1)
    sheet.finish()


def _resize(package: Package, table: TablePart, area: Area) -> None:
    root = package.edit(table.part)
    for element in (root, *root.findall(f"{MAIN}autoFilter")):
        element.set("ref", area.reference)
