"""Carries the player's pictures, shapes and graphs to a new sheet, and names what else of theirs was on the old one."""

from collections.abc import Iterator
from copy import deepcopy

from lxml import etree

from turnsheet.migrate.sheets.stock import Stock
from turnsheet.xlsx import parts
from turnsheet.xlsx.buttons import macro_of
from turnsheet.xlsx.package import LINK_ID, MAIN, RELATIONSHIPS, Element, Link, Package

_DRAWING_TYPE = "application/vnd.openxmlformats-officedocument.drawing+xml"
_EMPTY = b'<wsDr xmlns="http://schemas.openxmlformats.org/drawingml/2006/spreadsheetDrawing"/>'
_AFTER_DRAWING = [f"{MAIN}{tag}" for tag in ("legacyDrawing", "tableParts")]


def carry(package: Package, stock: Stock, name: str, old_sheet: str, new_sheet: str) -> list[str]:
    """Gives a note on each thing that stays behind."""
    controls = {control.get("shapeId") for control in package.current(old_sheet).iter(f"{MAIN}control")}
    for drawing in package.related(old_sheet, "drawing").values():
        links = {link.id: link for link in package.links(drawing)}
        for anchor in package.current(drawing):
            is_control = anchor.find(".//{*}compatExt") is not None or (
                anchor.tag.endswith("AlternateContent")
                and any(each.get("id") in controls for each in anchor.iter("{*}cNvPr"))
            )
            if not is_control and not macro_of(anchor) and not _is_our_graph(package, stock, anchor, links):
                _add(package, new_sheet, deepcopy(anchor), links)
    return [
        f"{what} on the sheet '{name}' could not be carried over. The old file has it."
        for what in _left(package, old_sheet)
    ]


def _is_our_graph(package: Package, stock: Stock, anchor: Element, links: dict[str, Link]) -> bool:
    graphs = (package.current(links[each.get(LINK_ID, "")].target) for each in anchor.iter("{*}chart"))
    return any(
        stock.has("".join(text.text or "" for text in graph.iterfind("{*}chart/{*}title//{*}t"))) for graph in graphs
    )


def _add(package: Package, sheet: str, anchor: Element, links: dict[str, Link]) -> None:
    part = next(iter(package.related(sheet, "drawing").values()), None) or _new_drawing(package, sheet)
    drawing = package.edit(part)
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


def _left(package: Package, sheet: str) -> Iterator[str]:
    yield from (f"The link in {link.get('ref')}" for link in package.current(sheet).iter(f"{MAIN}hyperlink"))
    yield from ("A pivot table" for _ in package.related(sheet, "pivotTable"))
    for part in package.related(sheet, "vmlDrawing").values():
        for control in package.current(part).iter("{*}ClientData"):
            if control.get("ObjectType") != "Note" and "Click_" not in (control.findtext("{*}FmlaMacro") or ""):
                yield f"A control of your own ({control.get('ObjectType')})"
