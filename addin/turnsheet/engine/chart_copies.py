"""A copy of each chart that a formula follows only from the next click, so that the formula can see an edit.

GameCopies.bas spells the chart on the sheet in the same way, and compares the two.
"""

import math
import re
from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from functools import lru_cache

from turnsheet.engine.chart_log import LoggedCharts
from turnsheet.tables.schema import Column, TableSpec, view
from turnsheet.tables.table import Cells
from turnsheet.tables.values import Cell

CHART_COPIES = view("ChartCopies", "Chart copies", *map(Column, ("Chart", "Title", "Headings", "Cells")))
_CELL_LENGTH = 7_000  # Excel refuses a block in which a text passes some 8,000 characters
_LARGEST_FIGURE = 999  # Calc hands a date over as a number, so a larger one is taken for a date
_GAPS = re.compile("[ \n\r\t\xa0]")


def rows(specs: Iterable[TableSpec], charts: LoggedCharts) -> Iterator[Cells]:
    for spec in specs:
        spelled = _chart_spelled(tuple(charts.rows(spec)))
        for start in range(0, len(spelled) or 1, _CELL_LENGTH):
            # The bar keeps the cell from looking like a number or a formula.
            yield spec.name, spec.title, "|".join(spec.headings), f"|{spelled[start : start + _CELL_LENGTH]}"


@lru_cache(maxsize=32)  # most charts are the same at every click
def _chart_spelled(chart: tuple[tuple[Cell, ...], ...]) -> str:
    spelled = ((row, _GAPS.sub("", "".join(f"{_cell_spelled(cell)}|" for cell in row))) for row in chart)
    return "".join(words for row, words in spelled if len(words) > len(row))


def _cell_spelled(cell: Cell) -> str:
    if not isinstance(cell, int | float):
        return "" if cell is None else str(cell)
    if abs(cell) > _LARGEST_FIGURE:
        return str(date(1899, 12, 30) + timedelta(math.floor(cell))) if abs(cell) < 100_000 else ""
    return str(int(cell)) if cell == int(cell) else f"{math.floor(cell * 1_000_000 + 0.5)}m"
