"""The look of the sheets of lists. Cells carry it themselves, because Calc ignores table styles."""

from typing import NamedTuple

from turnsheet.screens.lettering import BODY, LARGE, LEAD, SMALL
from turnsheet.tables.layout import ButtonLook, Tab
from turnsheet.tables.schema import Column, Kind, Role, TableSpec, Tone
from turnsheet.xlsx.theme import Style

TABS: dict[Tab, str] = {"play": "play tab", "now and then": "play tab", "look": "look tab", "rules": "rules tab"}

BAR: Style = {"bg_color": "ink"}
TITLE: Style = BAR | {"bold": True, "font_size": LARGE, "font_color": "white", "indent": 1}
BESIDE_TITLE: Style = BAR | {"font_size": SMALL, "font_color": "words on ink", "text_wrap": True, "indent": 1}
UNDER_THE_BAR: Style = {"bg_color": "paper"}
CAPTION: Style = {"font_size": BODY, "font_color": "muted", "indent": 1}
HINT: Style = CAPTION | UNDER_THE_BAR
HEADING: Style = {"bold": True, "font_size": LEAD, "font_color": "ink", "indent": 1}
PARAGRAPH: Style = {"font_size": BODY + 1, "font_color": "ink", "num_format": "@", "indent": 1}
SECTION: Style = HEADING | {"bg_color": "button"}
HEADER: Style = {"bold": True, "font_size": SMALL, "font_color": "ink", "bg_color": "button", "text_wrap": True}
RULED: Style = {"bottom": 1, "bottom_color": "line"}
_BOXED: Style = {"border": 1, "border_color": "line"}
_INPUT: Style = {"bg_color": "type here", "border": 1, "border_color": "type here edge"}
SIDES: dict[int, Style] = {1: {"font_color": "side 1"}, 2: {"font_color": "side 2"}}


class Colours(NamedTuple):
    fill: str
    line: str
    words: str


BUTTONS: dict[ButtonLook, Colours] = {
    "plain": Colours("button", "faint", "ink"),
    "everyday": Colours("go", "go", "white"),
    "destroys": Colours("white", "side 2", "side 2"),
    "scrolls": Colours("white", "line", "ink"),
    "on the bar": Colours("button on ink", "button on ink", "white"),
}
TONES: dict[Tone, Style] = {
    "good": {"font_color": "go"},
    "warn": {"font_color": "warning"},
    "bad": {"font_color": "side 2", "bold": True},
    "quiet": {"font_color": "faint"},
    "info": {"font_color": "side 1"},
    "heading": {"bg_color": "button", "font_color": "ink", "bold": True},
    "doubt": {"bg_color": "pale warning", "font_color": "warning", "bold": True},
    "night": {"bg_color": "ink", "font_color": "white"},
}
_KINDS: dict[Kind, Style] = {
    # Text format, or a spreadsheet reads a typed 4/3 or 1/2 as a date.
    "text": {"num_format": "@"},
    "prose": {"num_format": "@", "text_wrap": True},
    "name": {"num_format": "@", "shrink": True},
    "aside": {"num_format": "@", "font_size": SMALL, "font_color": "muted", "text_wrap": True},
    "remark": {"num_format": "@", "font_size": SMALL, "font_color": "muted"},
    "code": {"num_format": "@", "font_size": 8, "font_color": "faint", "align": "fill"},
    "unseen": {"num_format": ";;;"},
    "number": {"align": "center"},
    "decimal": {"num_format": "0.0", "align": "center"},
    "percent": {"num_format": "0.0%", "align": "center"},
    "date": {"num_format": "d mmm", "align": "center"},
}


def cell_style(column: Column, spec: TableSpec) -> Style:
    if column.kind == "unseen":
        return _KINDS["unseen"]
    style = {"font_size": BODY, "font_color": "ink"} | _KINDS[column.kind] | _alignment(column)
    if column.typed and not spec.yellow_headings:
        return style | _INPUT
    # A chart is boxed as it is in print, which also shows where an empty one has its cells.
    is_boxed = spec.role is Role.CHART and not spec.filtered and column.kind != "remark"
    return style | (_BOXED if is_boxed else RULED)


def header_style(column: Column, spec: TableSpec) -> Style:
    if column.kind == "unseen":
        return _KINDS["unseen"]
    style = HEADER | _alignment(column)
    if column.kind == "remark":  # it runs on, as the cells under it do
        style |= {"text_wrap": False}
    if column.typed and spec.yellow_headings:
        style |= {"bg_color": "type here", "top": 1, "bottom": 1, "border_color": "type here edge"}
    # A filter's arrow covers the bottom right of its cell.
    return style | ({"valign": "top"} if spec.filtered else {})


def _alignment(column: Column) -> Style:
    align = "center" if column.centred else _KINDS[column.kind].get("align")
    return {"align": align} if align else {"align": "left", "indent": 1}
