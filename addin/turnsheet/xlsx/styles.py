"""The look of the sheets of lists. Cells carry it themselves, because Calc ignores table styles."""

from turnsheet.tables.layout import Tab
from turnsheet.tables.schema import Column, Kind, TableSpec, Tone
from turnsheet.xlsx.theme import Style

INK = "ink"
MUTED = "muted"
RULE = "line"
TABS: dict[Tab, str] = {"play": "play tab", "now and then": "play tab", "look": "look tab", "rules": "rules tab"}

TITLE: Style = {"bold": True, "font_size": 15, "font_color": "white", "bg_color": INK, "indent": 1}
BESIDE_TITLE: Style = {"font_size": 9, "font_color": "button", "bg_color": INK, "text_wrap": True, "indent": 1}
HINT: Style = {"font_color": MUTED, "font_size": 10}
HEADING: Style = {"bold": True, "font_size": 12, "font_color": INK}
HEADER: Style = {"bold": True, "font_color": INK, "bg_color": "button", "text_wrap": True}
INPUT: Style = {"bg_color": "type here", "border": 1, "border_color": "type here edge"}
SIDES: dict[int, Style] = {
    1: {"bg_color": "pale side 1", "font_color": "side 1"},
    2: {"bg_color": "pale side 2", "font_color": "side 2"},
}
_GREEN = "go"
BUTTON: Style = {"fill": "button", "line": "line", "words": INK}
LARGE_BUTTON: Style = {"fill": _GREEN, "line": _GREEN, "words": "white"}
TONES: dict[Tone, Style] = {
    "good": {"bg_color": "pale go", "font_color": "go"},
    "warn": {"bg_color": "pale warning", "font_color": "warning"},
    "bad": {"bg_color": "pale side 2", "font_color": "side 2"},
    "quiet": {"bg_color": "paper", "font_color": MUTED},
    "info": {"bg_color": "pale side 1", "font_color": "side 1"},
    "heading": {"bg_color": "button", "font_color": INK, "bold": True},
    "picked": {"bg_color": "picked", "font_color": INK, "bold": True},
    "night": {"bg_color": INK, "font_color": "white"},
}
_KINDS: dict[Kind, Style] = {
    # Text format, or a spreadsheet reads a typed 4/3 or 1/2 as a date.
    "text": {"num_format": "@"},
    "prose": {"num_format": "@", "text_wrap": True},
    "name": {"num_format": "@", "shrink": True},
    "remark": {"num_format": "@", "font_size": 9, "font_color": MUTED},
    "code": {"num_format": "@", "font_size": 8, "font_color": "faint", "align": "fill"},
    "number": {"align": "center"},
    "decimal": {"num_format": "0.0", "align": "center"},
    "percent": {"num_format": "0.0%", "align": "center"},
    "date": {"num_format": "d mmm", "align": "center"},
    "banner": {"bold": True, "font_size": 17, "font_color": INK, "align": "left"},
}


def cell_style(column: Column, spec: TableSpec) -> Style:
    style = _KINDS[column.kind] | ({"align": "center"} if column.centred else {})
    if column.typed and not spec.fades:
        return style | INPUT
    return style | ({"bottom": 1, "bottom_color": RULE} if spec.ruled and not spec.fades else {})


def header_style(column: Column, filtered: bool) -> Style:
    centred = column.centred or _KINDS[column.kind].get("align") == "center"
    # A filter's arrow covers the bottom right of its cell.
    return HEADER | ({"valign": "top"} if filtered else {}) | ({"align": "center"} if centred else {})
