"""Adds parts to a package, with the links and content types that they need, and takes out those that nothing uses."""

import posixpath
import re
from itertools import chain, count

from lxml import etree

from turnsheet.tables.host import Area
from turnsheet.tables.table import Cells
from turnsheet.xlsx.package import CONTENT_TYPES, LINK_ID, MAIN, RELATIONSHIPS, Link, Package, TablePart, links_of

_NO_LINKS = b'<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"/>'
_TABLE_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.table+xml"


def add(package: Package, like: str, data: bytes, content_type: str) -> str:
    """Add a part, and give its name: `like`, or else that with the first number that is free."""
    stem, ending = posixpath.splitext(like)
    taken, names = set(package.names), (f"{re.sub(r'[0-9]+$', '', stem)}{number}{ending}" for number in count(1))
    part = next(name for name in chain([like], names) if name not in taken)
    package.put(part, data)
    types = package.edit(CONTENT_TYPES)
    etree.SubElement(types, f"{{{types.nsmap[None]}}}Override", PartName=f"/{part}", ContentType=content_type)
    return part


def link(package: Package, owner: str, to: Link) -> str:
    """Add a link, and give its id: that of `to`, if that is free."""
    if links_of(owner) not in package.names:
        package.put(links_of(owner), _NO_LINKS)
    root = package.edit(links_of(owner))
    taken = {entry.get("Id") for entry in root}
    link_id = to.id if to.id and to.id not in taken else next(f"rId{n}" for n in count(1) if f"rId{n}" not in taken)
    target = to.target if to.external else posixpath.relpath(to.target, posixpath.dirname(owner))
    entry = etree.SubElement(root, f"{{{root.nsmap[None]}}}Relationship", Id=link_id, Type=to.type, Target=target)
    if to.external:
        entry.set("TargetMode", "External")
    return link_id


def link_to(package: Package, owner: str, kind: str, part: str) -> str:
    return link(package, owner, Link("", f"{RELATIONSHIPS}/{kind}", part))


def copy(package: Package, source: Package, part: str) -> str:
    """Copies a part with all that it refers to, and gives its new name."""
    types = {entry.get("PartName") or entry.get("Extension"): entry for entry in source.xml(CONTENT_TYPES)}
    entry = types.get(f"/{part}", types.get(part.rpartition(".")[2]))
    copied = add(package, part, source.read(part), "" if entry is None else entry.get("ContentType", ""))
    for each in source.links(part):
        link(package, copied, each._replace(target=copy(package, source, each.target)))
    return copied


def prune(package: Package) -> None:
    used, waiting = {""}, [""]
    while waiting:
        found = {each.target for each in package.links(waiting.pop()) if not each.external} - used
        used |= found
        waiting += found
    for part in package.names:
        if part not in used and part != CONTENT_TYPES and not part.endswith((".rels", "/")):
            package.remove(part)


def define_table(package: Package, name: str, area: Area, header: Cells, filtered: bool) -> None:
    """Make plain cells a table again."""
    number = 1 + max((int(package.current(table.part).get("id", 0)) for table in package.tables.values()), default=0)
    table = etree.Element(f"{MAIN}table", nsmap={None: MAIN.strip("{}")})  # type: ignore[dict-item]
    table.attrib.update({"id": str(number), "name": name, "displayName": name, "ref": area.reference})
    if filtered:
        etree.SubElement(table, f"{MAIN}autoFilter", ref=area.reference)
    columns = etree.SubElement(table, f"{MAIN}tableColumns", count=str(len(header)))
    for place, heading in enumerate(header, 1):
        etree.SubElement(columns, f"{MAIN}tableColumn", id=str(place), name=str(heading))
    part = add(package, "xl/tables/table1.xml", etree.tostring(table, encoding="UTF-8"), _TABLE_TYPE)

    sheet_part = package.sheets()[area.sheet]
    sheet = package.edit(sheet_part)
    for own_filter in sheet.findall(f"{MAIN}autoFilter"):  # Excel repairs a file in which the two overlap
        if area.holds(Area.at("", own_filter.get("ref", ""))[1:3]):
            sheet.remove(own_filter)
    if (listing := sheet.find(f"{MAIN}tableParts")) is None:
        listing = etree.Element(f"{MAIN}tableParts")
        sheet.insert(len(sheet) - len(sheet.findall(f"{MAIN}extLst")), listing)
    etree.SubElement(listing, f"{MAIN}tablePart", {LINK_ID: link_to(package, sheet_part, "table", part)})
    listing.set("count", str(len(listing)))
    package.tables[name] = TablePart(part, sheet_part, area, totals=False)
