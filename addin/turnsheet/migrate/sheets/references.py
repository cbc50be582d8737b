"""Makes the player's formulas, names and graphs point to where their cells have gone."""

import re
from collections.abc import Iterable, Mapping

from openpyxl.formula.tokenizer import Token, Tokenizer, TokenizerError
from openpyxl.utils.cell import column_index_from_string, quote_sheetname

from turnsheet.migrate.sheets.moves import Moves, Place
from turnsheet.migrate.sheets.retired import RETIRED, RETIRED_COLUMNS
from turnsheet.tables.table import column_letters
from turnsheet.xlsx.cells import SheetCells, Strings
from turnsheet.xlsx.package import MAIN, Element, Package

_REFERENCE = re.compile(r"(?:(?:'((?:[^']|'')+)'|([^'!]+))!)?([$A-Z0-9:]+)")
_CORNER = re.compile(r"(\$?)([A-Z]{1,3})?(\$?)([0-9]+)?")
_LAST_ROW = 1_048_576
_FORMULA_TAGS = ("{*}f", "{*}formula", "{*}formula1", "{*}formula2", "{*}calculatedColumnFormula")


def follow(package: Package, strings: Strings, moves: Moves, sheets: Mapping[str, str], graphs: Iterable[str]) -> None:
    """In the player's own sheets, in these graphs, and in the workbook's names."""
    for sheet, part in sheets.items():
        unshare_all(package.edit(part), strings)
        for holder in (part, *package.related(part, "table").values()):
            follow_in(package.edit(holder), moves, sheet, moves.sheets.get(sheet, sheet))
    for part in graphs:
        follow_in(package.edit(part), moves, "", "")
    for name in package.edit(package.workbook).iter(f"{MAIN}definedName"):
        name.text = followed(name.text or "", moves, "", "")


def unshare_all(sheet: Element, strings: Strings) -> None:
    """A formula that was filled down is stored once, but the cells that it points to may part company."""
    cells = SheetCells(sheet, strings)
    for formula in [each for each in sheet.iter(f"{MAIN}f") if each.get("t") == "shared" and each.text]:
        cells.unshare(formula)
        formula.attrib.clear()


def follow_in(root: Element, moves: Moves, old_home: str, new_home: str) -> None:
    for formula in root.iter(*_FORMULA_TAGS):
        if formula.text:
            formula.text = followed(formula.text, moves, old_home, new_home)


def followed(formula: str, moves: Moves, old_home: str, new_home: str) -> str:
    """`old_home` and `new_home` are the sheets that a reference without one means, before and after."""
    try:
        tokens = Tokenizer(f"={formula}").items
    except (TokenizerError, IndexError):
        moves.notes.append(f"Check the formula ={formula}, which could not be read and is as it was.")
        return formula
    return "".join(
        _reference(token.value, moves, old_home, new_home) if token.subtype == Token.RANGE else token.value
        for token in tokens
    )


def _reference(spelled: str, moves: Moves, old_home: str, new_home: str) -> str:
    """Names and tables' columns need no change, unless they are gone."""
    table, _, columns = spelled.partition("[")
    if columns and (table in RETIRED or {*re.split(r"[][@]", columns)} & {*RETIRED_COLUMNS.get(table, ())}):
        return _gone(spelled, moves)
    parts = _REFERENCE.fullmatch(spelled)
    if not parts:
        return spelled
    named = (parts[1] or "").replace("''", "'") or parts[2]
    corners = [match for corner in parts[3].split(":") if (match := _CORNER.fullmatch(corner))]
    is_name = len(corners) == 1 and not (corners[0][2] and corners[0][4])
    if (sheet := named or old_home) not in moves.sheets or is_name or len(corners) != parts[3].count(":") + 1:
        return spelled
    cells = [(int(each[4]), column_index_from_string(each[2])) for each in corners if each[2] and each[4]]
    if any(area.sheet == sheet and area.holds(cell) for area in moves.dropped for cell in cells):
        return _gone(spelled, moves)
    moved = [_corner(corner, sheet, moves) for corner in corners]
    if len({sheet for sheet, _ in moved}) > 1:
        moves.notes.append(f"Check any formula with {spelled}: those cells are no longer together.")
    new_sheet, area = moved[0][0], ":".join(corner for _, corner in moved)
    return f"{quote_sheetname(new_sheet)}!{area}" if named or new_sheet != new_home else area


def _gone(spelled: str, moves: Moves) -> str:
    """An error, as when cells are deleted, where any other cell would give a wrong figure."""
    moves.notes.append(f"Today's sheets have nothing in the place of {spelled}. A formula that read it shows #REF!.")
    return "#REF!"


def _corner(corner: re.Match[str], sheet: str, moves: Moves) -> tuple[str, str]:
    """A cell, or a whole row or column."""
    column = column_index_from_string(corner[2]) if corner[2] else None
    row = int(corner[4]) if corner[4] else None
    new_sheet = moves.sheets[sheet]
    if row and column:
        new_sheet, row, column = moves.of(Place(sheet, row, column))
    elif table := moves.nearest(sheet, row, column):
        new_sheet, row, column = table.new.sheet, row and table.row(row), column and table.column(column)
    letters = "" if column is None else column_letters(max(column, 1))
    return new_sheet, f"{corner[1]}{letters}{corner[3]}{'' if row is None else min(max(row, 1), _LAST_ROW)}"
