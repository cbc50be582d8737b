"""Makes cell styles that have the new build's look, with what the player had added to the old one."""

from copy import deepcopy

from turnsheet.xlsx.looks import Look, styles_part
from turnsheet.xlsx.package import MAIN, Element, Package

# The parts of a font, in the order that Excel writes them.
_FONT_PARTS = ("b", "i", "strike", "condense", "extend", "outline", "shadow", "u", "vertAlign", "sz", "color")


class Restyler:
    def __init__(self, package: Package) -> None:
        styles = package.edit(styles_part(package))
        self._fonts, self._styles = (next(styles.iter(f"{MAIN}{tag}")) for tag in ("fonts", "cellXfs"))
        self._made: dict[tuple[int, int, Look, bool], int] = {}

    def restyled(self, new: int, old: int, mark: Look, with_number_format: bool = False) -> str:
        """Return the number of a style like `new`, with the parts of `old` that `mark` has."""
        key = (new, old, mark, with_number_format)
        if key not in self._made:
            style, source = deepcopy(self._styles[new]), self._styles[old]
            if mark.fill:
                style.attrib.update({"fillId": source.get("fillId", "0"), "applyFill": "1"})
            if mark.ink or mark.emphases:
                font = self._marked_font(self._font_of(style), self._font_of(source), mark)
                style.attrib.update({"fontId": str(_append(self._fonts, font)), "applyFont": "1"})
            if with_number_format:
                style.attrib.update({"numFmtId": source.get("numFmtId", "0"), "applyNumberFormat": "1"})
            self._made[key] = _append(self._styles, style)
        return str(self._made[key])

    def _font_of(self, style: Element) -> Element:
        return self._fonts[int(style.get("fontId", 0))]

    @staticmethod
    def _marked_font(new: Element, old: Element, mark: Look) -> Element:
        taken = {f"{MAIN}{tag}" for tag in (*mark.emphases, *(["color"] if mark.ink else []))}
        font = deepcopy(new)
        parts = [part for part in font if part.tag not in taken] + [deepcopy(part) for part in old if part.tag in taken]
        order = {f"{MAIN}{tag}": place for place, tag in enumerate(_FONT_PARTS)}
        font[:] = sorted(parts, key=lambda part: order.get(part.tag, len(order)))
        return font


def _append(listing: Element, entry: Element) -> int:
    listing.append(entry)
    listing.set("count", str(len(listing)))
    return len(listing) - 1
