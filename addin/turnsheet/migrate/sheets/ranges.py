"""Where a range of an old sheet is on the new ones.

A formula may count a range's rows and columns, as VLOOKUP and INDEX do. So a range is followed only if all that it
holds has moved as one, and nothing else has come into it.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from turnsheet.engine.contents import Contents
from turnsheet.migrate.sheets.moves import Moves
from turnsheet.migrate.sheets.rows import is_empty
from turnsheet.migrate.sheets.table_moves import TableMove
from turnsheet.tables.host import Area
from turnsheet.tables.table import Cells
from turnsheet.xlsx.build import LONG_TABLES
from turnsheet.xlsx.manifest import Place
from turnsheet.xlsx.package import MAIN

LAST_ROW, LAST_COLUMN = 1_048_576, 16_384


class _Shift(NamedTuple):
    sheet: str
    down: int
    across: int


def new_range(area: Area, moves: Moves, contents: Contents) -> Area | None:
    """Return the range that holds the same cells in the same order, or None if there is none."""
    tables = _tables_that_count(area, moves)
    shifts = {shift for table in tables for shift in _table_shifts(table, area)}
    shifts |= {_shift(was, now) for was, now in moves.own_cells.items() if _holds(area, was)}
    if not shifts or _has_a_built_formula(area, moves):
        shifts.add(_Shift(moves.heirs[area.sheet], 0, 0) if area.sheet in moves.unmoved else None)
    if len(shifts) != 1 or not (shift := shifts.pop()):
        return None
    new = _shifted(area, shift)
    if shift.sheet not in moves.new.sheets:  # on Carried over, other blocks stand around it
        return new if any(_overlap(block, area) == area for block in moves.carried_blocks) else None
    if _has_strangers(area, new, tables, moves, contents):
        return None
    return _with_new_rows(area, new, tables[0]) if len(tables) == 1 else new


def _tables_that_count(area: Area, moves: Moves) -> list[TableMove]:
    """Return the table that has most of the range, and any other that has values in it."""
    overlaps = [(part, table) for table in moves.tables_on[area.sheet] if (part := _overlap(table.old, area))]
    overlaps.sort(key=lambda pair: -len(_rows(pair[0])) * len(_columns(pair[0])))
    return [
        table
        for place, (part, table) in enumerate(overlaps)
        if place == 0 or not table.body or _has_values(table.body, table.old, part)
    ]


def _table_shifts(table: TableMove, area: Area) -> Iterator[_Shift | None]:
    """Yield each way in which the table's cells in the range have moved, and None if any is gone."""
    part = _overlap(table.old, area)
    if not part or not table.new:
        yield None
        return
    rows = [row for row in _rows(part) if row == table.old.top or not is_empty(table.cells_of(row))] or _rows(part)
    if any(row not in table.rows for row in rows) or any(column not in table.columns for column in _columns(part)):
        yield None
        return
    for down in {table.rows[row] - row for row in rows}:
        yield from (_Shift(table.new.sheet, down, table.columns[column] - column) for column in _columns(part))


def _has_a_built_formula(area: Area, moves: Moves) -> bool:
    """Return whether the range takes in a screen's figures. Whole columns always take in a title, which is no harm."""
    if area.bottom == LAST_ROW:
        return False
    cells = (cell for cell in moves.old.sheets[area.sheet].cells if area.holds((cell.row, cell.column)))
    return any(moves.old.cells[area.sheet].cell(row, column).find(f"{MAIN}f") is not None for row, column, _ in cells)


def _has_strangers(area: Area, new: Area, tables: Sequence[TableMove], moves: Moves, contents: Contents) -> bool:
    """Return whether the new range has values that the old one had not."""
    if any(_holds(new, now) and not _holds(area, was) for was, now in moves.own_cells.items()):
        return True
    followed = {table.name: table for table in tables}
    for name, table_area in moves.new.tables.items():
        if not (part := _overlap(table_area, new)):
            continue
        if name not in followed:
            if _has_values(contents.get(name, ()), table_area, part):
                return True
        elif _has_other_columns(followed[name], area, part):
            return True
    return False


def _has_other_columns(table: TableMove, area: Area, new_part: Area) -> bool:
    """Return whether a range of some of a table's columns would gain one. A range of all of them may."""
    if area.left <= table.old.left and table.old.right <= area.right:
        return False
    wanted = {now for was, now in table.columns.items() if area.left <= was <= area.right}
    return not wanted.issuperset(_columns(new_part))


def _with_new_rows(area: Area, new: Area, table: TableMove) -> Area:
    """Let a range of all of a log's rows take in those that the upgrade adds, as it would at a click."""
    is_whole = area.top <= table.old.top + 1 and area.bottom == table.old.bottom
    if table.new and is_whole and table.name in LONG_TABLES:
        return new._replace(bottom=max(new.bottom, table.new.bottom))
    return new


def _has_values(body: Sequence[Cells], table: Area, part: Area) -> bool:
    rows = body[max(part.top - table.top - 1, 0) : part.bottom - table.top]
    return not all(is_empty(row[part.left - table.left : part.right - table.left + 1]) for row in rows)


def _shift(was: Place, now: Place) -> _Shift:
    return _Shift(now.sheet, now.row - was.row, now.column - was.column)


def _shifted(area: Area, shift: _Shift) -> Area:
    top, bottom = _shifted_span(area.top, area.bottom, shift.down, LAST_ROW)
    left, right = _shifted_span(area.left, area.right, shift.across, LAST_COLUMN)
    return Area(shift.sheet, top, left, bottom, right)


def _shifted_span(first: int, last: int, by: int, end: int) -> tuple[int, int]:
    if (first, last) == (1, end):
        return first, last
    return max(first + by, 1), end if last == end else min(last + by, end)


def _overlap(one: Area, other: Area) -> Area | None:
    top, left = max(one.top, other.top), max(one.left, other.left)
    bottom, right = min(one.bottom, other.bottom), min(one.right, other.right)
    if one.sheet != other.sheet or top > bottom or left > right:
        return None
    return Area(one.sheet, top, left, bottom, right)


def _holds(area: Area, place: Place) -> bool:
    return area.sheet == place.sheet and area.holds((place.row, place.column))


def _rows(area: Area) -> range:
    return range(area.top, area.bottom + 1)


def _columns(area: Area) -> range:
    return range(area.left, area.right + 1)
