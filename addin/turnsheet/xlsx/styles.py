"""The look of every sheet. Cells carry it themselves, because Calc ignores table styles."""

from typing import Any

from turnsheet.tables.layout import Tab
from turnsheet.tables.schema import Column, Kind, Tone

Style = dict[str, Any]

INK = "#24323F"
MUTED = "#5F6B76"
RULE = "#D5DAE0"
SERIES = ("#4A6683", "#B5443A", "#A9BDD1", "#E5ADA7")  # each side's colour, and then the same paler
TABS: dict[Tab, str] = {"play": "#6FBF73", "now and then": "#C5E3C3", "look": "#A9CBEA", "rules": "#F3DE8A"}

TITLE: Style = {"bold": True, "font_size": 15, "font_color": "#FFFFFF", "bg_color": INK, "indent": 1}
BESIDE_TITLE: Style = {"font_size": 9, "font_color": "#DDE4EB", "bg_color": INK, "text_wrap": True, "indent": 1}
HINT: Style = {"font_color": MUTED, "font_size": 10}
ALARM: Style = {"bg_color": "#B5443A", "font_color": "#FFFFFF"}
HEADING: Style = {"bold": True, "font_size": 12, "font_color": INK}
HEADER: Style = {"bold": True, "font_color": INK, "bg_color": "#DDE4EB", "text_wrap": True}
INPUT: Style = {"bg_color": "#FFF9DB", "border": 1, "border_color": "#E2D9A8"}
LOOSE: dict[str, Style] = {
    "label": {},
    "heading": HEADING,
    "header": HEADER,
    "input": INPUT | {"num_format": "@", "align": "left"},
    "result": {"bottom": 1, "bottom_color": RULE, "align": "left"},
    "odds": {"align": "center", "bold": True},
    "answer": {"bold": True, "bg_color": "#EEF3F7", "align": "left", "text_wrap": True},
}
TONES: dict[Tone, Style] = {
    "good": {"bg_color": "#DDF0DC", "font_color": "#1D5E2B"},
    "warn": {"bg_color": "#FDE9C8", "font_color": "#7A4A00"},
    "bad": {"bg_color": "#F8D9D6", "font_color": "#8E1F16"},
    "quiet": {"bg_color": "#ECEEF0", "font_color": MUTED},
    "info": {"bg_color": "#DCEAF7", "font_color": "#1B4B75"},
    "heading": {"bg_color": "#DDE4EB", "font_color": INK, "bold": True},
    "night": {"bg_color": INK, "font_color": "#FFFFFF"},
}
_BANNER: Style = {"bold": True, "font_size": 17, "font_color": INK, "align": "left"}
_KINDS: dict[Kind, Style] = {
    # Text format, or a spreadsheet reads a typed 4/3 or 1/2 as a date.
    "text": {"num_format": "@"},
    "prose": {"num_format": "@", "text_wrap": True},
    "code": {"num_format": "@", "font_size": 8, "font_color": "#9AA4AD", "align": "fill"},
    "number": {"align": "center"},
    "decimal": {"num_format": "0.0", "align": "center"},
    "percent": {"num_format": "0.0%", "align": "center"},
    "date": {"num_format": "d mmm", "align": "center"},
    "lead": {"num_format": "@", "bold": True, "font_size": 11, "font_color": INK},
    "banner": _BANNER,
    "banner turn": _BANNER | {"num_format": '"Turn "0;;"Set-up"'},
    "banner date": _BANNER | {"num_format": "d mmm yyyy"},
}


def cell_style(column: Column, ruled: bool) -> Style:
    style = _KINDS[column.kind] | ({"align": "center"} if column.centred else {})
    if column.typed:
        return style | INPUT
    return style | ({"bottom": 1, "bottom_color": RULE} if ruled else {})


def header_style(column: Column, filtered: bool) -> Style:
    if column.kind == "lead":  # its lines need no heading, but a table must have one
        return {"font_color": "#FFFFFF"}
    centred = column.centred or _KINDS[column.kind].get("align") == "center"
    # A filter's arrow covers the bottom right of its cell.
    return HEADER | ({"valign": "top"} if filtered else {}) | ({"align": "center"} if centred else {})
