"""Rewrites the references in a formula, so that each reads the same cells as before, or else is #REF!."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from openpyxl.formula.tokenizer import Token, Tokenizer, TokenizerError
from openpyxl.utils.cell import column_index_from_string

from turnsheet.engine.contents import Contents
from turnsheet.migrate.sheets.moves import Moves
from turnsheet.migrate.sheets.ranges import LAST_COLUMN, LAST_ROW, new_range
from turnsheet.migrate.sheets.table_moves import TableMove
from turnsheet.tables.host import NAME_PREFIX, Area
from turnsheet.tables.table import column_letters
from turnsheet.tables.values import fold
from turnsheet.xlsx.manifest import Place, quoted_sheet, split_reference

GONE = "#REF!"
_CORNER = re.compile(r"(\$?)([A-Z]{1,3})?(\$?)([0-9]{1,7})?", re.IGNORECASE)
_IN_BRACKETS = re.compile(r"\[((?:'.|[^\[\]'])*)\]")  # a column's name, in which ' escapes the next letter
_WORKED_OUT = ("INDIRECT(", "OFFSET(")


class Home(NamedTuple):
    """The sheet that a reference means if it names none, before and after the upgrade."""

    old: str = ""
    new: str = ""


class Followed(NamedTuple):
    formula: str
    lost: list[str]  # the references that are #REF! now
    is_doubtful: bool = False  # it may read other cells than before


class References:
    def __init__(self, moves: Moves, contents: Contents, renamed: Mapping[str, str]) -> None:
        """Get ready to follow references.

        `renamed` has the new name of each of the player's sheets that has to give way.
        """
        self._moves, self._contents = moves, contents
        self._tabs = {tab.casefold(): tab for tab in moves.old.sheets}
        self._renamed = {was.casefold(): now for was, now in renamed.items()}
        self._tables = {name.casefold(): table for name, table in moves.tables.items()}
        plain_cells = (name for name, table in moves.old.own_tables().items() if table.area.sheet in moves.old.sheets)
        # The rows of the screens' names mean something else once any screen has changed.
        is_same = all(name in moves.new.unchanged for name, sheet in moves.new.sheets.items() if sheet.kind == "screen")
        given_up = [] if is_same else [NAME_PREFIX + name for name in moves.old.named_areas]
        retired = (name for name, table in moves.tables.items() if not table.new)
        self._gone = {name.casefold() for name in (*plain_cells, *given_up, *retired)}
        self._areas: dict[Area, Area | None] = {}

    def followed(self, formula: str, home: Home) -> Followed:
        try:
            tokens = Tokenizer(f"={formula}").items
        except (TokenizerError, IndexError):
            return Followed(formula, [], self._may_read_ours(formula, home))
        pieces, lost = [], []
        for token in tokens:
            before, reference, after = _around_the_reference(token)
            new = self._reference(reference, home) if reference else ""
            if new is None:
                lost.append(reference)
            pieces.append(before + (GONE if new is None else new) + after)
        if pieces == [token.value for token in tokens]:
            pieces = [formula]  # with its own spacing
        is_worked_out = any(token.type == Token.FUNC and token.value.upper() in _WORKED_OUT for token in tokens)
        return Followed("".join(pieces), lost, is_worked_out and self._may_read_ours(formula, home))

    def is_gone(self, name: str) -> bool:
        """Return whether the upgrade takes away a table or a workbook name."""
        return name.casefold() in self._gone

    def _may_read_ours(self, formula: str, home: Home) -> bool:
        named = (
            name for name in (*self._tabs, *self._renamed) if re.search(f"{re.escape(name)}'?!", formula.casefold())
        )
        return home.old in self._moves.old.sheets or any(named)

    def _reference(self, spelled: str, home: Home) -> str | None:
        sheet, rest = split_reference(spelled)
        if "!" in rest and ":" in rest:  # such as OOB!A7:OOB!A9
            first, _, last = rest.partition(":")
            if split_reference(last)[0] == sheet:
                rest = f"{first}:{split_reference(last)[1]}"
        if ":" in sheet:  # the same cells of several sheets
            return None if any(each.casefold() in self._tabs for each in sheet.split(":")) else spelled
        if sheet.casefold() in self._renamed:
            return f"{quoted_sheet(self._renamed[sheet.casefold()])}!{rest}"
        corners = _corners(rest)
        if not sheet and not corners:
            return spelled if self._name_holds(spelled, home) else None
        tab = self._tabs.get((sheet or home.old).casefold())
        if tab is None or GONE in rest.upper():
            return spelled
        if not corners:  # a name that belongs to the sheet
            return f"{quoted_sheet(self._moves.heirs[tab])}!{rest}" if tab in self._moves.heirs else rest
        if not (new := self._new_area(_area(tab, corners))):
            return None
        cells = _spelled_like(corners, new)
        if (new.sheet, cells) == (sheet or home.new, rest):
            return spelled
        return cells if not sheet and new.sheet == home.new else f"{quoted_sheet(new.sheet)}!{cells}"

    def _new_area(self, area: Area) -> Area | None:
        if (area.top, area.left) == (area.bottom, area.right):
            place = self._moves.of(Place(area.sheet, area.top, area.left))
            return Area(*place, place.row, place.column) if place else None
        if area not in self._areas:
            self._areas[area] = new_range(area, self._moves, self._contents)
        return self._areas[area]

    def _name_holds(self, spelled: str, home: Home) -> bool:
        """Return whether a name, a table or some columns of a table still mean what they did."""
        name = spelled.partition("[")[0].casefold()
        if self.is_gone(name):
            return False
        table = self._tables.get(name)
        if not table or not table.new:
            return True
        parts = [re.sub("'(.)", r"\1", part) for part in _IN_BRACKETS.findall(spelled) if not part.startswith("#")]
        if "#this row" in spelled.casefold() and home.new != table.new.sheet:
            return False
        return _columns_hold(table, [part for part in parts if part])


def _columns_hold(table: TableMove, headings: list[str]) -> bool:
    """Return whether the columns from the first heading to the last, or all with none, are still side by side."""
    by_heading = {fold(heading): column for column, heading in (table.headings | table.own_headings).items()}
    if not table.new or any(fold(heading) not in by_heading for heading in headings):
        return False
    ends = [by_heading[fold(heading)] for heading in headings] or [table.old.left, table.old.right]
    columns = range(min(ends), max(ends) + 1)
    if any(column not in table.columns for column in columns):
        return False
    shifts = {table.columns[column] - column for column in columns}
    return len(shifts) == 1 if headings else shifts == {table.new.left - table.old.left}


def _around_the_reference(token: Token) -> tuple[str, str, str]:
    """Split a token into what stands before its reference, the reference, and what follows, as in A1:INDEX(."""
    if token.subtype == Token.RANGE:
        return (":", token.value[1:], "") if token.value.startswith(":") else ("", token.value, "")
    if token.type == Token.FUNC and ":" in token.value:
        reference, colon, function = token.value.rpartition(":")
        return "", reference, colon + function
    return token.value, "", ""


def _corners(cells: str) -> list[re.Match[str]]:
    """Return the one or two corners of a cell, a range, whole columns or whole rows, and none for a name."""
    corners = [found for corner in cells.split(":") if corner and (found := _CORNER.fullmatch(corner))]
    if len(corners) != cells.count(":") + 1 or len(corners) > 2:
        return []
    if any(corner[2] and column_index_from_string(corner[2]) > LAST_COLUMN for corner in corners):
        return []
    return corners if len(corners) == 2 or (corners[0][2] and corners[0][4]) else []


def _area(sheet: str, corners: list[re.Match[str]]) -> Area:
    rows = [int(corner[4]) for corner in corners if corner[4]] or [1, LAST_ROW]
    columns = [column_index_from_string(corner[2]) for corner in corners if corner[2]] or [1, LAST_COLUMN]
    return Area(sheet, min(rows), min(columns), max(rows), max(columns))


def _spelled_like(corners: list[re.Match[str]], area: Area) -> str:
    """Spell an area with the dollar signs of these corners, and without the rows or columns that they leave out."""
    ends = ((area.top, area.left), (area.bottom, area.right))
    return ":".join(
        f"{corner[1]}{column_letters(column) if corner[2] else ''}{corner[3]}{row if corner[4] else ''}"
        for corner, (row, column) in zip(corners, ends, strict=False)
    )
