"""The workbook's list of sheets, and its names."""

from collections.abc import Collection, Iterable, Mapping
from copy import deepcopy
from itertools import count

from lxml import etree

from turnsheet.tables.host import NAME_PREFIX
from turnsheet.xlsx import manifest_names, parts, shown_words
from turnsheet.xlsx.package import LINK_ID, MAIN, Element, Package


def free_name(wanted: str, taken: Iterable[str]) -> str:
    folded = {name.casefold() for name in taken}
    names = (wanted if number == 1 else f"{wanted} ({number})" for number in count(1))
    return next(name for name in names if name.casefold() not in folded)


def tabs_of(package: Package) -> list[str]:
    """Return the names of all sheets in their order, with those that hold only a graph."""
    return [sheet.get("name", "") for sheet in package.current(package.workbook).iter(f"{MAIN}sheet")]


def names_that_give_way(own: Collection[str], new_sheets: Collection[str]) -> dict[str, str]:
    """Return another name for each of the player's sheets that has the name of a new one."""
    return {name: free_name(name, [*own, *new_sheets]) for name in own if free_name(name, new_sheets) != name}


def drop_our_names(package: Package, old_sheets: Collection[str]) -> None:
    """Take out the old manifest, the names of the old screens' cells, and the old sheets' print and filter ranges."""
    tabs, names = tabs_of(package), manifest_names.defined_names(package)
    for name in list(names):
        spelled, scope = name.get("name", ""), name.get("localSheetId")
        if scope is None:
            is_ours = spelled.startswith(NAME_PREFIX)
        else:
            is_ours = tabs[int(scope)] in old_sheets and spelled.startswith(("_xlnm.", NAME_PREFIX))
        if is_ours or spelled.startswith((manifest_names.PREFIX, shown_words.TONES)):
            names.remove(name)


def swap(
    package: Package, fresh: Package, old: Collection[str], new: Mapping[str, str], new_names: Mapping[str, str]
) -> None:
    """List the `new` sheets first, and then the player's in the order that they had.

    `new_names` has the heir of each `old` sheet that has one, and the new name of each sheet that gives way.
    """
    book, before = package.edit(package.workbook), tabs_of(package)
    sheets = next(book.iter(f"{MAIN}sheets"))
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
    hidden = {sheet.get("name") for sheet in fresh.xml(fresh.workbook).iter(f"{MAIN}sheet") if sheet.get("state")}
    for place, (name, part) in enumerate(new.items()):
        link = parts.link_to(package, package.workbook, "worksheet", part)
        listing = {"name": name, "sheetId": str(last_id + place + 1), LINK_ID: link}
        sheets.insert(place, etree.Element(f"{MAIN}sheet", listing | ({"state": "hidden"} if name in hidden else {})))

    names = manifest_names.defined_names(package)
    heirs = [new_names.get(name, "" if name in old else name) for name in before]
    _rescope(names, heirs, tabs_of(package))
    names.extend(map(deepcopy, fresh.xml(fresh.workbook).iter(f"{MAIN}definedName")))
    _start_afresh(package)


def _rescope(names: Element, heirs: list[str], tabs: list[str]) -> None:
    """Renumber the names that belong to one sheet. One whose sheet is gone becomes the workbook's, if that is free."""
    taken = {name.get("name", "").casefold() for name in names if name.get("localSheetId") is None}
    for name in names.findall("*[@localSheetId]"):
        heir, spelled = heirs[int(name.get("localSheetId", 0))], name.get("name", "")
        if heir:
            name.set("localSheetId", str(tabs.index(heir)))
            continue
        del name.attrib["localSheetId"]
        free = next(each for each in (spelled + "_" * marks for marks in count()) if each.casefold() not in taken)
        name.set("name", free)
        taken.add(free.casefold())


def _start_afresh(package: Package) -> None:
    """Make the workbook open on its first sheet, and forget what it had worked out from the old ones."""
    book = package.edit(package.workbook)
    for view in book.iter(f"{MAIN}workbookView"):
        view.attrib.update({"activeTab": "0", "firstSheet": "0"})
    for settings in book.iter(f"{MAIN}calcPr"):
        settings.set("fullCalcOnLoad", "1")
    package.drop(package.workbook, "calcChain")  # Excel makes it again
    for part in package.related("", "extended-properties").values():  # it lists the sheets too, and need not
        root = package.edit(part)
        root[:] = [each for each in root if not each.tag.endswith(("HeadingPairs", "TitlesOfParts"))]
