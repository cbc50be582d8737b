"""Mends a workbook that Calc has saved.

Calc 7.4 gives every button the same id, and then shows none of them when it opens the file again. Every Calc drops the
buttons' fonts and the sheets' code names, and spells the macros in a way that Excel does not know. 26.8 gives each
graph a style that is not valid.
"""

import os
from pathlib import Path

from lxml import etree

from turnsheet.errors import Refusal
from turnsheet.games import GAMES
from turnsheet.saves import files
from turnsheet.xlsx import lost_macros
from turnsheet.xlsx.package import MAIN, Element, Package, readable

_VML = "{urn:schemas-microsoft-com:vml}"
_EXCEL = "{urn:schemas-microsoft-com:office:excel}"
_OUR_MODULE = "Turnsheet."


def mend_open_file(path: Path) -> bool:
    """Mend the file that Calc has just saved, and still has open. False if Calc keeps others out, as on Windows."""
    if path.suffix.lower() != ".xlsm":
        return True
    try:
        with readable(path.name):
            package = Package(path.name, files.read_limited(path))
            if not any([lost_macros.put_back(package, path), mend(package)]):
                return True
        saved = path.stat()
        files.replace(path, package.packed(), wait=0)
    except Refusal:
        return False
    # Or Calc's next save would ask about "changes by others".
    os.utime(path, ns=(saved.st_atime_ns, saved.st_mtime_ns))
    return True


def needs_mending(package: Package) -> bool:
    by_calc = package.current(package.workbook).find(f"{MAIN}fileVersion[@appName='Calc']") is not None
    return by_calc and drawings_hold(package, f">{_OUR_MODULE}".encode())  # as Calc spells a button's macro


def mend(package: Package) -> bool:
    """Mend the buttons, code names and graphs. Gives whether there was need."""
    if not needs_mending(package):
        return False
    for graph in (part for part in package.names if part.startswith("xl/charts/chart")):
        package.drop(graph, "chartStyle")
        package.drop(graph, "chartColorStyle")
    _name(package.edit(package.workbook).find(f"{MAIN}workbookPr"), "ThisWorkbook")
    for number, part in enumerate(package.related(package.workbook, "worksheet").values(), 1):
        sheet = package.edit(part)
        _name(sheet.find(f"{MAIN}sheetPr"), f"Sheet{number}")
        for drawing in package.related(part, "vmlDrawing").values():
            _mend_controls(sheet, package.edit(drawing))
    return True


def drawings_hold(package: Package, words: bytes) -> bool:
    return any(words in package.read(part) for part in package.names if part.endswith(".vml"))


def _name(properties: Element | None, code_name: str) -> None:
    if properties is not None and not properties.get("codeName"):
        properties.set("codeName", code_name)


def _mend_controls(sheet: Element, drawing: Element) -> None:
    known = set()
    for kind in drawing.findall(f"{_VML}shapetype"):
        if kind.get("id") in known:
            drawing.remove(kind)
        known.add(kind.get("id"))
    buttons = [shape for shape in drawing if shape.find(f"{_EXCEL}ClientData[@ObjectType='Button']") is not None]
    for shape, control in zip(buttons, sheet.iter(f"{MAIN}control"), strict=False):
        if shape.get("id", "").startswith("shape_"):
            shape.set("id", f"_x0000_s{control.get('shapeId')}")
        link = shape.find(f"{_EXCEL}ClientData/{_EXCEL}FmlaMacro")
        if link is not None and link.text and link.text.startswith(_OUR_MODULE):
            link.text = f"[0]!{link.text.removeprefix(_OUR_MODULE)}"
            printed = etree.Element(f"{_EXCEL}PrintObject")
            printed.text = "False"
            link.addprevious(printed)
            for properties in control.findall(f"{MAIN}controlPr"):
                properties.set("macro", link.text)
            for caption in shape.findall(f"{_VML}textbox/div"):
                _set_font(caption)


def _set_font(caption: Element) -> None:
    """Give a button's caption the font that build.py gave it."""
    words = "".join(map(str, caption.itertext()))
    large = any(words in rules.large_captions for rules in GAMES.values())
    caption.clear()
    font = etree.SubElement(caption, "font", face="Calibri", size="340" if large else "220", color="#000000")
    (etree.SubElement(font, "b") if large else font).text = words
    caption.set("style", "text-align:center")
