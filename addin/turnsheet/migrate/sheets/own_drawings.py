"""Carries the player's pictures, shapes and graphs to the new sheets, and names what else of theirs stays behind."""

from collections import Counter
from collections.abc import Iterator
from copy import deepcopy

from lxml import etree

from turnsheet.migrate.sheets.carried_over import CarriedOver
from turnsheet.migrate.sheets.moves import Moves
from turnsheet.migrate.sheets.old_workbook import OldWorkbook
from turnsheet.tables.host import Area
from turnsheet.tables.table import address
from turnsheet.xlsx import parts
from turnsheet.xlsx.manifest import Place, drawings_on
from turnsheet.xlsx.package import LINK_ID, MAIN, RELATIONSHIPS, Element, Package

_DRAWING_TYPE = "application/vnd.openxmlformats-officedocument.drawing+xml"
_EMPTY = b'<wsDr xmlns="http://schemas.openxmlformats.org/drawingml/2006/spreadsheetDrawing"/>'
_AFTER_DRAWING = [f"{MAIN}{tag}" for tag in ("legacyDrawing", "tableParts", "extLst")]
_USUAL_ROWS = 16  # of a drawing that does not say where it ends


def carry(moves: Moves, carried_over: CarriedOver) -> None:
    """Put each drawing on the cell that its top left corner was on, or else on the sheet Carried over."""
    package = moves.old.package
    for tab in moves.old.parts:
        for part, anchor in _own_drawings(moves.old, tab):
            corners = [_corner(tab, corner) for corner in anchor.iter("{*}from", "{*}to") if len(corner) == 4]
            new = moves.home_of(corners[0]) if corners else None
            if not new:
                rows = corners[-1].row - corners[0].row + 1 if len(corners) > 1 else _USUAL_ROWS
                new = carried_over.make_room_for_a_drawing(tab, rows)
            copy = deepcopy(anchor)
            if corners:
                _shift(copy, new.row - corners[0].row, new.column - corners[0].column)
            _add(package, moves.new.parts[new.sheet], copy, part)


def own_graphs(old: OldWorkbook) -> list[str]:
    """Return the parts of the player's graphs, on any sheet."""
    package = old.package
    graphs: list[str] = []
    for sheet in (*old.own_parts.values(), *package.related(package.workbook, "chartsheet").values()):
        for drawing in package.related(sheet, "drawing").values():
            graphs += package.related(drawing, "chart").values()
    for tab in old.parts:
        for part, anchor in _own_drawings(old, tab):
            linked = package.related(part, "chart")
            graphs += [linked[link] for each in anchor.iter("{*}chart") if (link := each.get(LINK_ID, "")) in linked]
    return graphs


def _own_drawings(old: OldWorkbook, tab: str) -> Iterator[tuple[str, Element]]:
    """Yield each drawing that the manifest lacks, with its part. A second one like Turnsheet's is the player's copy."""
    built = Counter(old.sheets[tab].drawings)
    controls = {control.get("shapeId") for control in old.package.current(old.parts[tab]).iter(f"{MAIN}control")}
    for part, anchor, digest in drawings_on(old.package, old.parts[tab]):
        if built[digest]:
            built[digest] -= 1
        elif not _is_control(anchor, controls):
            yield part, anchor


def _is_control(anchor: Element, controls: set[str | None]) -> bool:
    if anchor.find(".//{*}compatExt") is not None:
        return True
    return anchor.tag.endswith("AlternateContent") and any(
        each.get("id") in controls for each in anchor.iter("{*}cNvPr")
    )


def _corner(tab: str, corner: Element) -> Place:
    return Place(tab, int(corner.findtext("{*}row") or 0) + 1, int(corner.findtext("{*}col") or 0) + 1)


def _shift(anchor: Element, down: int, across: int) -> None:
    for corner in anchor.iter("{*}from", "{*}to"):
        for tag, by in (("{*}row", down), ("{*}col", across)):
            for number in corner.iterfind(tag):
                number.text = str(int(number.text or 0) + by)


def _add(package: Package, sheet: str, anchor: Element, old_part: str) -> None:
    part = next(iter(package.related(sheet, "drawing").values()), None) or _new_drawing(package, sheet)
    drawing, links = package.edit(part), {link.id: link for link in package.links(old_part)}
    last = max((int(each.get("id", 0)) for each in drawing.iter("{*}cNvPr")), default=1)
    for number, each in enumerate(anchor.iter("{*}cNvPr"), last + 1):
        each.set("id", str(number))
    for element in anchor.iter():
        for key, link_id in element.items():
            if str(key).startswith(f"{{{RELATIONSHIPS}}}") and link_id in links:
                element.set(key, parts.link(package, part, links[str(link_id)]))
    drawing.append(anchor)


def _new_drawing(package: Package, sheet: str) -> str:
    part, root = parts.add(package, "xl/drawings/drawing1.xml", _EMPTY, _DRAWING_TYPE), package.edit(sheet)
    place = next((index for index, child in enumerate(root) if child.tag in _AFTER_DRAWING), len(root))
    root.insert(place, etree.Element(f"{MAIN}drawing", {LINK_ID: parts.link_to(package, sheet, "drawing", part)}))
    return part


def left_behind(old: OldWorkbook) -> Iterator[str]:
    """Yield a note on each thing of the player's that an upgrade cannot carry as it is."""
    for tab in old.parts:
        for what in _not_carried(old, tab):
            yield f"{what} on the sheet '{tab}' could not be carried over. The old file has it."
    for name, table in old.own_tables().items():
        if table.area.sheet in old.sheets:
            yield f"Your table {name} on the sheet '{table.area.sheet}' is plain cells now. Make it a table again."
    for name, table in old.tables.items():
        if table.totals:
            row = address(table.area.sheet, table.area.bottom + 1, table.area.left)
            yield f"Turn the Total Row of {name}, which was at {row}, on again under Table Design."


def _not_carried(old: OldWorkbook, tab: str) -> Iterator[str]:
    package, sheet = old.package, old.parts[tab]
    built = {(cell.row, cell.column) for cell in old.sheets[tab].cells}
    for link in package.current(sheet).iter(f"{MAIN}hyperlink"):
        if Area.at(tab, link.get("ref", ""))[1:3] not in built:
            yield f"The link in {link.get('ref')}"
    if package.related(sheet, "pivotTable"):
        yield "A pivot table"
    for part in package.related(sheet, "vmlDrawing").values():
        for control in package.current(part).iter("{*}ClientData"):
            if control.get("ObjectType") != "Note" and "Click_" not in (control.findtext("{*}FmlaMacro") or ""):
                yield f"A control of your own ({control.get('ObjectType')})"
