"""The workbook's list of sheets, and the names that belong to one of them."""

from collections.abc import Collection, Iterable, Mapping
from copy import deepcopy
from itertools import count

from lxml import etree

from turnsheet.xlsx import parts
from turnsheet.xlsx.package import LINK_ID, MAIN, Element, Package

_BEFORE_NAMES = [f"{MAIN}{tag}" for tag in ("sheets", "functionGroups", "externalReferences")]


def free_name(wanted: str, taken: Iterable[str]) -> str:
    folded = {name.casefold() for name in taken}
    names = (wanted if number == 1 else f"{wanted} ({number})" for number in count(1))
    return next(name for name in names if name.casefold() not in folded)


def free_names(package: Package, replaced: Iterable[str], new_sheets: Iterable[str]) -> dict[str, str]:
    """Another name for each of the player's sheets that has the name of a new one."""
    own = {sheet.get("name", "") for sheet in package.current(package.workbook).iter(f"{MAIN}sheet")} - set(replaced)
    return {name: free_name(name, [*own, *new_sheets]) for name in own if free_name(name, new_sheets) != name}


def swap(
    package: Package,
    fresh: Package,
    old: Iterable[str],
    new: Mapping[str, str],
    new_names: Mapping[str, str],
    shown: Collection[str],
) -> None:
    """Turnsheet's sheets come first, and then the player's in the order that they had.

    Those that are `shown` have cells of the player's, and so are not hidden as they would be in a new game.
    """
    book = package.edit(package.workbook)
    sheets = next(book.iter(f"{MAIN}sheets"))
    before = [sheet.get("name", "") for sheet in sheets]
    last_id = max(int(sheet.get("sheetId", 0)) for sheet in sheets)
    for sheet, name in zip(list(sheets), before, strict=True):
        if name in old:
            package.unlink(package.workbook, sheet.get(LINK_ID, ""))
            sheets.remove(sheet)
        else:
            sheet.set("name", new_names.get(name, name))
    for part in package.sheets().values():  # a selected sheet would take every edit of the first one too
        for view in package.edit(part).iter(f"{MAIN}sheetView"):
            view.attrib.pop("tabSelected", "")
    listed = fresh.xml(fresh.workbook).iter(f"{MAIN}sheet")
    folded = {sheet.get("name") for sheet in listed if sheet.get("state")} - set(shown)
    for place, (name, part) in enumerate(new.items()):
        link = parts.link_to(package, package.workbook, "worksheet", part)
        listing = {"name": name, "sheetId": str(last_id + place + 1), LINK_ID: link}
        sheets.insert(place, etree.Element(f"{MAIN}sheet", listing | ({"state": "hidden"} if name in folded else {})))
    after = [sheet.get("name", "") for sheet in sheets]
    _renumber_names(book, fresh, [after.index(new_names.get(name, name)) for name in before], len(new))
    for view in book.iter(f"{MAIN}workbookView"):
        view.attrib.update({"activeTab": "0", "firstSheet": "0"})
    for settings in book.iter(f"{MAIN}calcPr"):
        settings.set("fullCalcOnLoad", "1")
    package.drop(package.workbook, "calcChain")  # Excel makes it again
    for part in package.related("", "extended-properties").values():  # it lists the sheets too, and need not
        root = package.edit(part)
        root[:] = [each for each in root if not each.tag.endswith(("HeadingPairs", "TitlesOfParts"))]


def _renumber_names(book: Element, fresh: Package, new_places: list[int], our_sheets: int) -> None:
    """A name knows its sheet by place. Print titles and filter ranges of the old sheets give way to the new ones'."""
    names = book.find(f"{MAIN}definedNames")
    if names is None:
        names = etree.Element(f"{MAIN}definedNames")
        [child for child in book if child.tag in _BEFORE_NAMES][-1].addnext(names)
    for name in list(names):
        if name.get("name", "").startswith("Turnsheet_"):
            names.remove(name)
        if (old_place := name.get("localSheetId")) is not None:
            place = new_places[int(old_place)]
            name.set("localSheetId", str(place))
            if place < our_sheets and name.get("name", "").startswith("_xlnm."):
                names.remove(name)
    names.extend(map(deepcopy, fresh.xml(fresh.workbook).iter(f"{MAIN}definedName")))
