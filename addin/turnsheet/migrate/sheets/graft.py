"""Copies freshly built sheets into the player's workbook, whose styles and strings have other numbers."""

from collections.abc import Collection

from lxml import etree

from turnsheet.xlsx import parts
from turnsheet.xlsx.cells import Strings
from turnsheet.xlsx.looks import styles_part
from turnsheet.xlsx.package import MAIN, Element, Package

_OWN_FORMATS = 164  # the first number format that is not built in
# A style sheet's lists, in the order that the file format prescribes.
_LISTS = ("numFmts", "fonts", "fills", "borders", "cellStyleXfs", "cellXfs", "cellStyles", "dxfs")


def graft_sheets(package: Package, fresh: Package, strings: Strings, wanted: Collection[str]) -> dict[str, str]:
    """Copy the wanted sheets, and return the part of each by its name. The workbook does not list them yet."""
    first_style, first_rule_style = _append_styles(package.edit(styles_part(package)), fresh.xml(styles_part(fresh)))
    if not package.related(package.workbook, "theme"):  # Calc saves none
        (theme,) = fresh.related(fresh.workbook, "theme").values()
        parts.link_to(package, package.workbook, "theme", parts.copy(package, fresh, theme))
    last_table = max((int(package.current(table.part).get("id", 0)) for table in package.tables.values()), default=0)
    fresh_strings, sheets = Strings(fresh), {}
    for name in wanted:
        part = sheets[name] = parts.copy(package, fresh, fresh.sheets()[name])
        sheet = package.edit(part)
        _shift(sheet, ("c", "row"), "s", first_style)
        _shift(sheet, ("col",), "style", first_style)
        _shift(sheet, ("cfRule",), "dxfId", first_rule_style)
        for cell in sheet.iter(f"{MAIN}c"):
            if (words := fresh_strings.text_of(cell)) is not None:
                del cell[:]
                strings.fill(cell, words)
        for table in package.related(part, "table").values():
            _shift(package.edit(table), ("table",), "id", last_table)
    return sheets


def _shift(root: Element, tags: tuple[str, ...], attribute: str, by: int) -> None:
    for element in root.iter(*(f"{MAIN}{tag}" for tag in tags)):
        if (number := element.get(attribute)) is not None:
            element.set(attribute, str(int(number) + by))


def _append_styles(styles: Element, fresh: Element) -> tuple[int, int]:
    """Add the fresh styles, and return the numbers of the first cell style and the first conditional style."""
    used = [int(each.get("numFmtId", 0)) for each in styles.iter(f"{MAIN}numFmt")]
    by = max([_OWN_FORMATS - 1, *used]) + 1 - _OWN_FORMATS
    for element in fresh.iter(f"{MAIN}numFmt", f"{MAIN}xf"):
        if int(element.get("numFmtId", 0)) >= _OWN_FORMATS:
            element.set("numFmtId", str(int(element.get("numFmtId", 0)) + by))
    before = {name: len(_list(styles, name)) for name in _LISTS}
    for name, attribute in (("fonts", "fontId"), ("fills", "fillId"), ("borders", "borderId")):
        _shift(fresh, ("xf",), attribute, before[name])
    for name in ("numFmts", "fonts", "fills", "borders", "cellXfs", "dxfs"):
        entries = _list(styles, name)
        entries.extend(list(_list(fresh, name)))
        entries.set("count", str(len(entries)))
    return before["cellXfs"], before["dxfs"]


def _list(styles: Element, name: str) -> Element:
    if (found := styles.find(f"{MAIN}{name}")) is None:
        found = etree.Element(f"{MAIN}{name}")
        styles.insert(sum(styles.find(f"{MAIN}{each}") is not None for each in _LISTS[: _LISTS.index(name)]), found)
    return found
