"""Carries the player's cell notes, and their colouring of the tables' cells, to the new sheets."""

from collections.abc import Mapping
from copy import deepcopy

from lxml import etree

from turnsheet.migrate.sheets.moves import Moves, Place
from turnsheet.migrate.sheets.retired import RETIRED_COLOURS
from turnsheet.tables.host import Area
from turnsheet.tables.table import column_letters
from turnsheet.xlsx import parts
from turnsheet.xlsx.cells import SheetCells, Strings
from turnsheet.xlsx.package import LINK_ID, MAIN, Element, Package

_NOTES_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.comments+xml"
_VML_TYPE = "application/vnd.openxmlformats-officedocument.vmlDrawing"
_NO_NOTES = f'<comments xmlns="{MAIN[1:-1]}"><authors><author/></authors><commentList/></comments>'
_SPACES = " ".join(
    f'xmlns:{prefix}="urn:schemas-microsoft-com:{name}"'
    for prefix, name in {"v": "vml", "o": "office:office", "x": "office:excel"}.items()
)
_NO_SHAPES = '<xml {}><o:shapelayout v:ext="edit"><o:idmap v:ext="edit" data="{}"/></o:shapelayout></xml>'
_BOX_TYPE = (
    f'<v:shapetype {_SPACES} id="_x0000_t202" coordsize="21600,21600" o:spt="202" path="m,l,21600r21600,l21600,xe">'
    '<v:stroke joinstyle="miter"/><v:path gradientshapeok="t" o:connecttype="rect"/></v:shapetype>'
)
_BOX = (
    f'<v:shape {_SPACES} id="_x0000_s{{number}}" type="#_x0000_t202" fillcolor="#ffffe1" '
    'style="position:absolute;width:150pt;height:75pt;visibility:hidden"><v:textbox/>'
    '<x:ClientData ObjectType="Note"><x:MoveWithCells/><x:SizeWithCells/><x:AutoFill>False</x:AutoFill>'
    "<x:Row>{row}</x:Row><x:Column>{column}</x:Column></x:ClientData></v:shape>"
)
_PLAIN = {"000000", "1", None}  # black, and the theme's colour for text
_IDS_IN_A_BLOCK = 1024  # each VML drawing numbers its shapes in a block of its own
_FREE_BLOCK = 500  # far past those that a program has given out


def carry_notes(package: Package, old_sheets: Mapping[str, str], new_sheets: Mapping[str, str], moves: Moves) -> None:
    """Put each note on the cell that its own has become. Two that meet on one cell are joined."""
    carried: dict[Place, Element] = {}
    for sheet, part in old_sheets.items():
        for notes in package.related(part, "comments").values():
            for note in package.current(notes).iter(f"{MAIN}comment"):
                to = moves.of(Place(*Area.at(sheet, note.get("ref", ""))[:3]))
                to = to._replace(row=max(to.row, 1), column=max(to.column, 1))
                if to not in carried:
                    carried[to] = _add_note(package, new_sheets[to.sheet], to)
                words = "".join(text.text or "" for text in note.iter(f"{MAIN}t"))
                carried[to].text = "\n".join(filter(None, [carried[to].text, words]))


def _add_note(package: Package, sheet: str, at: Place) -> Element:
    """Gives the element that is to hold its words."""
    drawing = package.edit(_drawing_of(package, sheet))
    if not package.related(sheet, "comments"):
        parts.link_to(
            package, sheet, "comments", parts.add(package, "xl/comments1.xml", _NO_NOTES.encode(), _NOTES_TYPE)
        )
        drawing.append(etree.fromstring(_BOX_TYPE))
    first = _IDS_IN_A_BLOCK * int(next(drawing.iter("{*}idmap")).get("data", "1"))
    number = first + len(drawing.findall("{*}shape")) + 1
    drawing.append(etree.fromstring(_BOX.format(number=number, row=at.row - 1, column=at.column - 1)))
    (notes,) = package.related(sheet, "comments").values()
    note = etree.SubElement(
        package.edit(notes)[1], f"{MAIN}comment", ref=f"{column_letters(at.column)}{at.row}", authorId="0"
    )
    return etree.SubElement(etree.SubElement(note, f"{MAIN}text"), f"{MAIN}t")


def _drawing_of(package: Package, sheet: str) -> str:
    """The sheet's VML drawing, which has its buttons and the boxes of its notes. It gets one if it has none."""
    if found := package.related(sheet, "vmlDrawing"):
        return next(iter(found.values()))
    empty = _NO_SHAPES.format(_SPACES, _FREE_BLOCK + sum(name.endswith(".vml") for name in package.names))
    part, root = parts.add(package, "xl/drawings/vmlDrawing1.vml", empty.encode(), _VML_TYPE), package.edit(sheet)
    place = next((index for index, child in enumerate(root) if child.tag == f"{MAIN}tableParts"), len(root))
    root.insert(
        place, etree.Element(f"{MAIN}legacyDrawing", {LINK_ID: parts.link_to(package, sheet, "vmlDrawing", part)})
    )
    return part


def carry_colours(
    package: Package,
    fresh: Package,
    strings: Strings,
    sheets: tuple[Mapping[str, str], Mapping[str, str]],
    moves: Moves,
) -> None:
    """Give each cell of a table the fill and the font that it had, where those are not in Turnsheet's own colours."""
    styles = package.edit(next(iter(package.related(package.workbook, "styles").values())))
    ours = fresh.xml(next(iter(fresh.related(fresh.workbook, "styles").values())))
    cell_styles, made = next(styles.iter(f"{MAIN}cellXfs")), dict[tuple[str, str], str]()
    own = {attribute: _not_among(styles, ours, tag) for attribute, tag in (("fillId", "fills"), ("fontId", "fonts"))}
    marks = [{name: style.get(name, "") for name in own if style.get(name) in own[name]} for style in cell_styles]
    for move in moves.tables:
        old, new = (
            SheetCells(package.edit(side[area.sheet]), strings) for side, area in zip(sheets, move[:2], strict=True)
        )
        for row in range(move.old.top + 1, move.old.bottom + 1):
            for column, style in old.styles(row, move.old.left, move.old.right).items():
                if marks[int(style)] and column in move.columns and move.row(row) <= new.last_row:
                    cell = new.cell(move.row(row), move.columns[column])
                    if (key := (style, cell.get("s", "0"))) not in made:
                        made[key] = str(len(cell_styles))
                        cell_styles.append(marked := deepcopy(cell_styles[int(key[1])]))
                        for name, number in {**marks[int(style)], "applyFill": "1", "applyFont": "1"}.items():
                            marked.set(name, number)
                    cell.set("s", made[key])
    cell_styles.set("count", str(len(cell_styles)))


def _not_among(styles: Element, ours: Element, tag: str) -> set[str]:
    """The numbers of the fills, or of the fonts, that look like none of ours."""
    known = {_look(each) for each in next(ours.iter(f"{MAIN}{tag}"))}
    known |= {frozenset([colour]) for colour in RETIRED_COLOURS}
    return {str(number) for number, each in enumerate(next(styles.iter(f"{MAIN}{tag}"))) if _look(each) not in known}


def _look(fill_or_font: Element) -> frozenset[object]:
    """Its colour, and whether it is struck out or slanted, however the program has spelled those."""
    colours = fill_or_font.iter(f"{MAIN}fgColor", f"{MAIN}color")
    shades = {each.get("rgb", "")[-6:].upper() or each.get("theme") or each.get("indexed") for each in colours}
    lines = (each for each in fill_or_font.iter(f"{MAIN}strike", f"{MAIN}i") if each.get("val") not in ("0", "false"))
    return frozenset({*shades, *(each.tag for each in lines)} - _PLAIN)
