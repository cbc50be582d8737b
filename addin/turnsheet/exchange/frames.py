"""The game's tables as typed pandas DataFrames. pandas is slow to import, so a click never loads this module."""

from collections.abc import Sequence
from typing import Any

import pandas

from turnsheet.tables.schema import Column
from turnsheet.tables.table import Cells

_NUMBERS = ("number", "decimal", "percent")


def frame(columns: Sequence[Column], rows: Sequence[Cells]) -> pandas.DataFrame:
    plain = pandas.DataFrame(rows, columns=[column.name for column in columns], dtype=object)
    return pandas.DataFrame({column.name: _typed(plain[column.name], column) for column in columns})


def _typed(cells: "pandas.Series[Any]", column: Column) -> "pandas.Series[Any]":
    if column.kind == "date":
        return cells.astype("datetime64[s]")
    if column.kind not in _NUMBERS:
        return cells.astype("string").replace("", None)
    return cells.astype("Float64" if any(isinstance(cell, float) for cell in cells) else "Int64")
