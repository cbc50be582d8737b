"""Makes buttons of the shapes that are called after a macro.

A shape is anchored to its cells, or in EMU, where Excel measures a form control in the screen's pixels, and so bends it
at any scale but 100%. XlsxWriter gives a shape no macro, and Calc's save drops it.
"""

from lxml import etree

from turnsheet.xlsx.package import Element, Package

PREFIX = "Click_"
CLEAR = "FEFEFE"  # a fill of this colour is all but clear, so that the cell's words show and a click still lands


def give_macros(package: Package) -> None:
    for part in _drawings(package):
        for shape in package.edit(part).iter("{*}sp"):
            if macro := macro_of(shape):
                shape.set("macro", f"[0]!{macro}")
                next(shape.iter("{*}cNvPr")).set("name", macro)
                for words in shape.iter("{*}bodyPr"):
                    words.attrib.update(dict.fromkeys(("lIns", "tIns", "rIns", "bIns"), "0"))
                for data in shape.itersiblings("{*}clientData"):
                    data.set("fPrintsWithSheet", "0")
                for colour in shape.iterfind(f"{{*}}spPr/{{*}}solidFill/{{*}}srgbClr[@val='{CLEAR}']"):
                    colour[:] = [etree.Element(colour.tag.replace("srgbClr", "alpha"), val="1000")]


def macro_of(shape: Element) -> str:
    """The macro of one of Turnsheet's buttons, or '' for any other shape."""
    names = (each.get(key, "") for each in shape.iter("{*}cNvPr") for key in ("name", "descr"))
    return next((name for name in names if name.startswith(PREFIX)), "")


def any_in(package: Package) -> bool:
    """Whether the workbook has a button of Turnsheet's, of any release."""
    return any(PREFIX.encode() in package.read(part) for part in package.names if part.startswith("xl/drawings/"))


def _drawings(package: Package) -> list[str]:
    return [part for sheet in package.sheets().values() for part in package.related(sheet, "drawing").values()]
