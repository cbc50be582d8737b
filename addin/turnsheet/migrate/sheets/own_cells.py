"""Carries the player's cells, entries, colours and comments from Turnsheet's old sheets to the new ones."""

from collections.abc import Sequence
from copy import deepcopy

from turnsheet.migrate.sheets.carried_over import CarriedOver, blocks_of
from turnsheet.migrate.sheets.moves import Moves
from turnsheet.migrate.sheets.own_comments import add_comment
from turnsheet.migrate.sheets.own_formulas import OwnFormulas
from turnsheet.migrate.sheets.own_things import OwnThings, added_to
from turnsheet.migrate.sheets.references import Home
from turnsheet.migrate.sheets.restyling import Restyler
from turnsheet.tables.host import Area
from turnsheet.xlsx.build import LONG_TABLES
from turnsheet.xlsx.looks import Look, style_of
from turnsheet.xlsx.manifest import Place
from turnsheet.xlsx.package import MAIN, Element


class OwnCells:
    """Every thing gets its place before any is written, since a formula may read one that comes later."""

    def __init__(self, things: OwnThings, moves: Moves, carried_over: CarriedOver) -> None:
        self._things, self._moves, self._old, self._new = things, moves, moves.old, moves.new
        self._restyler = Restyler(moves.old.package)
        self._place_loose_cells()
        every = {*things.cells, *things.entries, *things.marks, *things.comments}
        homes = {place: self._home_of(place) for place in every}
        self._homes = {place: home for place, home in homes.items() if home}
        self._carried: dict[Place, Place] = {}
        for block in blocks_of(every - self._homes.keys()):
            self._carried |= carried_over.make_room(block)
        for place, new in self._carried.items():
            if place in things.cells or place in things.entries:  # any other is only a copy of a cell of Turnsheet's
                moves.own_cells[place] = new

    def _place_loose_cells(self) -> None:
        loose = [place for place in self._things.cells if not self._moves.table_at(place)]
        for block in blocks_of(loose):
            for place, new in self._places_for(block).items():
                self._moves.own_cells[place] = new
                self._new.take(new)

    def _places_for(self, block: Sequence[Place]) -> dict[Place, Place]:
        """Return a place for every cell of a block, or for none, so that it is not torn apart."""
        ways = [self._moves.at_its_address]
        if len({id(self._moves.table_left_of(place)) for place in block}) == 1:
            ways.append(self._moves.beside_its_row)
        for way in ways:
            places = {place: new for place in block if (new := way(place))}
            if len(places) == len(block):
                return places
        return {}

    def _home_of(self, place: Place) -> Place | None:
        table = self._moves.table_at(place)
        if place in self._things.cells and not table:
            return self._moves.own_cells.get(place)
        if place in self._things.entries and table and table.name in LONG_TABLES:  # the log must be as it was sealed
            return None
        return self._moves.home_of(place)

    def write(self, formulas: OwnFormulas) -> None:
        for place, new in sorted((self._homes | self._carried).items()):
            source = self._old.cells[place.sheet].cell(place.row, place.column)
            target = self._new.cells[new.sheet].cell(new.row, new.column)
            is_own = place in self._things.cells or place in self._things.entries
            target.set("s", self._style(place, source, target))
            if is_own or place in self._carried:
                _copy_content(source, target, new, with_formula=is_own)
                # The new workbook is checked against the values that its tables were built with.
                is_entry = place in self._things.entries and place not in self._carried
                formulas.follow_in_cell(target, Home(place.sheet, new.sheet), keeps_its_result=is_entry)
            if place in self._things.comments:
                add_comment(self._old.package, self._new.parts[new.sheet], new, self._things.comments[place])

    def _style(self, place: Place, source: Element, target: Element) -> str:
        old, table = style_of(source), self._moves.table_at(place)
        if place in self._carried:
            return str(old)
        if place not in self._things.cells:
            mark, is_entry = self._things.marks.get(place, Look()), place in self._things.entries
            return self._restyler.restyled(style_of(target), old, mark, with_number_format=is_entry)
        if table and table.new and place.row == table.old.top:  # the heading of the player's column looks like ours
            ours = self._new.cells[table.new.sheet].cell(table.new.top, table.new.left)
            built = self._old.built_looks(self._old.manifest.tables[table.name].header_looks)
            return self._restyler.restyled(style_of(ours), old, added_to(built, self._old.looks[old]))
        return str(old)


def _copy_content(source: Element, target: Element, new: Place, with_formula: bool) -> None:
    kept = {key: target.get(key, "") for key in ("r", "s")}
    target.clear()
    for key, value in (*source.items(), *kept.items()):
        target.set(key, value)
    target.extend(deepcopy(part) for part in source if with_formula or part.tag != f"{MAIN}f")
    for formula in target.iterfind(f"{MAIN}f[@ref]"):  # an array formula, and the cells that it fills
        area = Area.at("", formula.get("ref", ""))
        bottom, right = new.row + area.bottom - area.top, new.column + area.right - area.left
        formula.set("ref", Area("", new.row, new.column, bottom, right).reference)
