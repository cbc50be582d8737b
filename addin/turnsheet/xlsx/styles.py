"""The look of every sheet. Cells carry it themselves, because Calc ignores table styles."""

from typing import Any

from turnsheet.tables.layout import Tab
from turnsheet.tables.schema import Column, Kind, TableSpec, Tone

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
INPUT: Style = {"bg_color": "#FFFCEB", "border": 1, "border_color": "#EAE3BF"}
SIDES: dict[int, Style] = {
    1: {"bg_color": "#DCE6F0", "font_color": "#27435F"},
    2: {"bg_color": "#F6E0DD", "font_color": "#7E2A22"},
}
_GREEN = "#2F7D4A"
BUTTON: Style = {"fill": "#E9EDF1", "line": "#AEB8C2", "words": INK}
LARGE_BUTTON: Style = {"fill": _GREEN, "line": _GREEN, "words": "#FFFFFF"}
_MOVE: Style = {"align": "center", "text_wrap": True, "font_size": 10, "border": 5, "border_color": "#FFFFFF"}
_SMALL: Style = {"font_size": 9, "indent": 1, "shrink": True}
SAID: dict[str, Style] = {
    "today": TITLE | {"font_size": 12, "shrink": True},
    "go": TITLE | {"font_size": 12, "font_color": "#F3DE8A", "shrink": True},
    "beside title": BESIDE_TITLE | {"font_size": 8},
    "prompt": _SMALL | {"bold": True, "font_size": 11, "font_color": INK},
    "first move": _MOVE | {"bold": True, "font_color": "#FFFFFF"},
    "move": _MOVE | {"font_color": INK},
    "side 1": _SMALL | SIDES[1] | {"bold": True},
    "side 2": _SMALL | SIDES[2] | {"bold": True},
    "counters": _SMALL | {"align": "center", "indent": 0, "bg_color": "#ECEEF0"},
    "last click": {"font_size": 9, "align": "left", "indent": 1, "text_wrap": True, "valign": "top", "font_color": INK},
    "line": _SMALL | {"font_color": MUTED},
    "odds": _SMALL | {"font_color": INK, "bg_color": "#F5F7F9"},
    "heading": {"bold": True, "font_color": INK, "font_size": 9, "align": "center", "shrink": True},
    "tick": _SMALL | {"indent": 0, "border": 1, "border_color": "#FFFFFF"},
    "small move": _SMALL | {"align": "center", "indent": 0, "border": 1, "border_color": "#FFFFFF"},
}
# How such a button looks: the first whose test its words meet. With no words, it is not there.
_DIM = ('RIGHT({},1)="…"', {"bg_color": "#F4F6F8", "font_color": "#7C8791"})
_LIT = ('{}<>""', {"bg_color": "#DDE4EB"})
BUTTON_LOOKS: dict[str, tuple[tuple[str, Style], ...]] = {
    "first move": (_DIM, ('{}<>""', {"bg_color": _GREEN})),
    "move": (_DIM, _LIT),
    "small move": (_LIT,),
    "heading": (_LIT,),
    "tick": (('LEFT({},1)="☑"', {"bg_color": "#CFE8D4", "bold": True}), ('{}<>""', {"bg_color": "#F1F4F6"})),
}
LOOSE: dict[str, Style] = {
    "label": {},
    "heading": HEADING,
    "header": HEADER,
    **{f"side {player}": look for player, look in SIDES.items()},
    "input": INPUT | {"num_format": "@", "align": "left"},
    "result": {"bottom": 1, "bottom_color": RULE, "align": "left"},
    "answer": {"bold": True, "bg_color": "#EEF3F7", "align": "left", "shrink": True},
}
TONES: dict[Tone, Style] = {
    "good": {"bg_color": "#DDF0DC", "font_color": "#1D5E2B"},
    "warn": {"bg_color": "#FDE9C8", "font_color": "#7A4A00"},
    "bad": {"bg_color": "#F8D9D6", "font_color": "#8E1F16"},
    "quiet": {"bg_color": "#ECEEF0", "font_color": MUTED},
    "info": {"bg_color": "#DCEAF7", "font_color": "#1B4B75"},
    "heading": {"bg_color": "#DDE4EB", "font_color": INK, "bold": True},
    "picked": {"bg_color": "#FCE9A8", "font_color": INK, "bold": True},
    "night": {"bg_color": INK, "font_color": "#FFFFFF"},
}
_KINDS: dict[Kind, Style] = {
    # Text format, or a spreadsheet reads a typed 4/3 or 1/2 as a date.
    "text": {"num_format": "@"},
    "prose": {"num_format": "@", "text_wrap": True},
    "name": {"num_format": "@", "shrink": True},
    "remark": {"num_format": "@", "font_size": 9, "font_color": MUTED},
    "code": {"num_format": "@", "font_size": 8, "font_color": "#9AA4AD", "align": "fill"},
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
