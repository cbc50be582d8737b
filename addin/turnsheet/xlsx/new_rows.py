"""Rows under a sheet's last one. They go straight to text: as elements, a long log would take a kilobyte a cell."""

from collections.abc import Mapping, Sequence
from datetime import date
from html import escape

from turnsheet.tables.dates import serial
from turnsheet.tables.table import column_letters
from turnsheet.tables.values import UNSTORABLE, Cell
from turnsheet.xlsx.row_heights import RowFitter

_LONGEST_TEXT = 32_767  # in one cell
_NOT_IN_XML = str.maketrans("\v\f", "  ")


class NewRows:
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
        """`prefix` is that of the sheet's own elements, which few programs give them."""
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
