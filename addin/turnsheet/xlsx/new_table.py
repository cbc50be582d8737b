"""Makes plain cells a table again."""

from lxml import etree

from turnsheet.tables.host import Area
from turnsheet.tables.table import Cells
from turnsheet.xlsx import parts
from turnsheet.xlsx.package import LINK_ID, MAIN, Package, TablePart

_CONTENT_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.table+xml"


def define_table(package: Package, name: str, area: Area, header: Cells, filtered: bool) -> None:
    number = 1 + max((int(package.current(table.part).get("id", 0)) for table in package.tables.values()), default=0)
    table = etree.Element(f"{MAIN}table", nsmap={None: MAIN.strip("{}")})  # type: ignore[dict-item]
    table.attrib.update({"id": str(number), "name": name, "displayName": name, "ref": area.reference})
    if filtered:
        etree.SubElement(table, f"{MAIN}autoFilter", ref=area.reference)
    columns = etree.SubElement(table, f"{MAIN}tableColumns", count=str(len(header)))
    for place, heading in enumerate(header, 1):
        etree.SubElement(columns, f"{MAIN}tableColumn", id=str(place), name=str(heading))
    part = parts.add(package, "xl/tables/table1.xml", etree.tostring(table, encoding="UTF-8"), _CONTENT_TYPE)

    sheet_part = package.sheets()[area.sheet]
    sheet = package.edit(sheet_part)
    for own_filter in sheet.findall(f"{MAIN}autoFilter"):  # Excel repairs a file in which the two overlap
        if area.holds(Area.at("", own_filter.get("ref", ""))[1:3]):
            sheet.remove(own_filter)
    if (listing := sheet.find(f"{MAIN}tableParts")) is None:
        listing = etree.Element(f"{MAIN}tableParts")
        sheet.insert(len(sheet) - len(sheet.findall(f"{MAIN}extLst")), listing)
    etree.SubElement(listing, f"{MAIN}tablePart", {LINK_ID: parts.link_to(package, sheet_part, "table", part)})
    listing.set("count", str(len(listing)))
    package.tables[name] = TablePart(part, sheet_part, area, totals=False)
