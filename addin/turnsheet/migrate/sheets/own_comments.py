"""Puts a comment on a cell of a new sheet."""

from lxml import etree

from turnsheet.tables.table import column_letters
from turnsheet.xlsx import parts
from turnsheet.xlsx.manifest import Place
from turnsheet.xlsx.package import LINK_ID, MAIN, Package

_COMMENTS_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.comments+xml"
_VML_TYPE = "application/vnd.openxmlformats-officedocument.vmlDrawing"
_NO_COMMENTS = f'<comments xmlns="{MAIN[1:-1]}"><authors><author/></authors><commentList/></comments>'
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
_AFTER_VML = (f"{MAIN}tableParts", f"{MAIN}extLst")
_IDS_IN_A_BLOCK = 1024  # each VML drawing numbers its shapes in a block of its own
_FREE_BLOCK = 500  # far past those that a program has given out


def add_comment(package: Package, sheet: str, at: Place, words: str) -> None:
    drawing = package.edit(_drawing_of(package, sheet))
    if not package.related(sheet, "comments"):
        parts.link_to(
            package, sheet, "comments", parts.add(package, "xl/comments1.xml", _NO_COMMENTS.encode(), _COMMENTS_TYPE)
        )
        drawing.append(etree.fromstring(_BOX_TYPE))
    first = _IDS_IN_A_BLOCK * int(next(drawing.iter("{*}idmap")).get("data", "1"))
    number = first + len(drawing.findall("{*}shape")) + 1
    drawing.append(etree.fromstring(_BOX.format(number=number, row=at.row - 1, column=at.column - 1)))
    (comments,) = package.related(sheet, "comments").values()
    comment = etree.SubElement(
        package.edit(comments)[1], f"{MAIN}comment", ref=f"{column_letters(at.column)}{at.row}", authorId="0"
    )
    etree.SubElement(etree.SubElement(comment, f"{MAIN}text"), f"{MAIN}t").text = words


def _drawing_of(package: Package, sheet: str) -> str:
    """Return the sheet's VML drawing, which has the boxes of its comments. It gets one if it has none."""
    if found := package.related(sheet, "vmlDrawing"):
        return next(iter(found.values()))
    empty = _NO_SHAPES.format(_SPACES, _FREE_BLOCK + sum(name.endswith(".vml") for name in package.names))
    part, root = parts.add(package, "xl/drawings/vmlDrawing1.vml", empty.encode(), _VML_TYPE), package.edit(sheet)
    place = next((index for index, child in enumerate(root) if child.tag in _AFTER_VML), len(root))
    root.insert(
        place, etree.Element(f"{MAIN}legacyDrawing", {LINK_ID: parts.link_to(package, sheet, "vmlDrawing", part)})
    )
    return part
