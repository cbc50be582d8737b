"""Reads the colours and the emphasis of a cell's style, in the same words whichever program has saved it."""

from typing import NamedTuple

from turnsheet.xlsx.package import MAIN, Element, Package

EMPHASES = ("b", "i", "strike", "u")  # as a font's elements are called
_BLACK = ("000000", "theme 1", "indexed 8")


class Look(NamedTuple):
    """Each part is empty if it is as in a plain cell."""

    fill: str = ""
    ink: str = ""
    emphases: tuple[str, ...] = ()


def styles_part(package: Package) -> str:
    return next(iter(package.related(package.workbook, "styles").values()))


def looks_of(package: Package) -> list[Look]:
    """Return the look of each of the workbook's cell styles, by its number."""
    styles = package.current(styles_part(package))
    fills, fonts = (list(next(styles.iter(f"{MAIN}{tag}"))) for tag in ("fills", "fonts"))
    return [
        _look(fills[int(style.get("fillId", 0))], fonts[int(style.get("fontId", 0))])
        for style in next(styles.iter(f"{MAIN}cellXfs"))
    ]


def style_of(cell: Element) -> int:
    return int(cell.get("s", 0))


def _look(fill: Element, font: Element) -> Look:
    ink = _colour(font.find(f"{MAIN}color"))
    emphases = tuple(tag for tag in EMPHASES if _is_on(font.find(f"{MAIN}{tag}")))
    return Look(_fill_colour(fill), "" if ink in _BLACK else ink, emphases)


def _fill_colour(fill: Element) -> str:
    pattern = fill.find(f"{MAIN}patternFill")
    if pattern is None:  # a gradient
        return _colour(fill.find(f".//{MAIN}color"))
    if pattern.get("patternType", "none") == "none":
        return ""
    return _colour(pattern.find(f"{MAIN}fgColor")) or pattern.get("patternType", "")


def _colour(colour: Element | None) -> str:
    if colour is None:
        return ""
    if rgb := colour.get("rgb"):
        return rgb[-6:].upper()
    return " ".join(f"{key} {colour.get(key)}" for key in ("theme", "indexed", "tint") if colour.get(key))


def _is_on(emphasis: Element | None) -> bool:
    return emphasis is not None and emphasis.get("val") not in ("0", "false", "none")
