"""The look of the screens' boxes."""

from turnsheet.screens import grid
from turnsheet.screens.grid import Box, Tone
from turnsheet.screens.lettering import BODY, LARGE, LEAD, SMALL
from turnsheet.xlsx.theme import Style

BACKGROUND: Style = {"bg_color": "paper"}
BAR: Style = {"bg_color": "ink"}
ALARM: Style = {"bg_color": "side 2", "font_color": "white"}
SERIES = ("side 1", "side 2", "pale side 1", "pale side 2")

# Hidden, so that the formula bar shows nothing of how a screen works.
_USUAL: Style = {"font_size": BODY, "font_color": "ink", "bg_color": "paper", "hidden": True}
_LINE: Style = {"align": "left", "indent": 1, "shrink": True}
_BUTTON: Style = {"align": "center", "border": 2, "border_color": "paper"}
_BAR_BUTTON: Style = {"align": "center", "font_color": "white", "left": 5, "right": 5, "border_color": "ink"}
_TILE: Style = {"align": "center", "shrink": True, "font_size": SMALL, "font_color": "muted"}
_TILE |= {"right": 5, "right_color": "paper"}
_STYLES: dict[grid.Style, Style] = {
    "title": BAR | {"align": "left", "shrink": True, "font_size": LARGE, "bold": True, "font_color": "white"},
    "whose go": _LINE | BAR | {"valign": "bottom", "font_size": LEAD, "bold": True, "font_color": "picked"},
    "on the bar": _LINE | BAR | {"font_color": "words on ink"},
    "prompt": {"align": "left", "shrink": True, "font_size": LEAD, "bold": True},
    "heading": _LINE | {"font_size": SMALL, "bold": True, "font_color": "muted"},
    "text": {"align": "left", "indent": 1, "text_wrap": True, "valign": "top"},
    "aside": _LINE | {"font_size": SMALL, "font_color": "muted"},
    "tile heading": _TILE | {"bold": True, "valign": "bottom"},
    "figure": _TILE | {"font_size": LARGE, "bold": True},
    "tile remark": _TILE | {"valign": "top"},
    "name": _LINE,
    "input": {"align": "left", "indent": 1, "num_format": "@", "shrink": True, "locked": False, "hidden": False},
    "bar button": _BAR_BUTTON | {"bg_color": "button on ink"},
    "small bar button": BAR | {"align": "center", "font_size": SMALL, "font_color": "words on ink"},
    "next turn": _BAR_BUTTON | {"bg_color": "button on ink", "font_size": LEAD, "bold": True},
    "tab": BAR | {"align": "center", "font_size": LEAD, "shrink": True},
    "move": _BUTTON | {"text_wrap": True, "border": 5},
    "small move": _BUTTON | {"shrink": True},
    "beside an input": {"align": "center", "shrink": True},
    "one of many": _BUTTON | _LINE,
    "pager": _BUTTON | {"font_size": SMALL, "shrink": True},
    "answer": _BUTTON | {"shrink": True, "font_size": SMALL},
    "roll": _BUTTON | {"shrink": True},
    "card title": {"align": "center", "shrink": True, "font_size": LEAD, "bold": True},
    "link": {"align": "center", "shrink": True, "font_size": SMALL, "font_color": "muted"},
    "dice": {"align": "center", "shrink": True, "font_size": LARGE, "bold": True},
    "headline": _LINE | {"font_size": LEAD, "bold": True},
}
_CARD: Style = {"bg_color": "white"}
_RULED: Style = _CARD | {"top": 1, "top_color": "line"}
_TYPE_HERE: Style = {"bg_color": "type here", "border": 1, "border_color": "type here edge"}
_LIT: Style = {"bg_color": "button"}
_PLAIN: dict[grid.Style, Style] = {
    "name": _RULED,
    "input": _TYPE_HERE,
    "tab": {"bg_color": "button on ink", "font_color": "words on ink"},
    "one of many": _LIT,
    "beside an input": _LIT,
    "move": _LIT,
    "small move": _LIT,
    "pager": _LIT,
    "answer": {"bg_color": "paper"},
    "roll": {"bg_color": "button on ink", "font_color": "white", "bold": True},
}
_TONES: dict[Tone, Style] = {
    "picked": {"bg_color": "picked", "bold": True},
    "go": {"bg_color": "go", "font_color": "white", "bold": True},
    "waiting": {"bg_color": "white", "font_color": "muted", "bold": False},
    "good": {"font_color": "go", "bold": True},
    "warn": {"font_color": "warning", "bold": True},
    "bad": {"font_color": "side 2", "bold": True},
    "info": {"font_color": "side 1"},
    "quiet": {"font_color": "faint"},
    "night": {"bg_color": "ink", "font_color": "white"},
    "side 1": {"font_color": "side 1", "bold": True},
    "side 2": {"font_color": "side 2", "bold": True},
    "side 1 in sight": {"bg_color": "side 1", "font_color": "white", "bold": True},
    "side 2 in sight": {"bg_color": "side 2", "font_color": "white", "bold": True},
    "chosen": {"bg_color": "button on ink", "font_color": "white", "bold": True},
    "strong": {"bold": True},
    "section": {"bg_color": "button", "bold": True},
    "coming": {"bg_color": "pale go", "font_color": "go", "bold": True},
    "going": {"bg_color": "pale warning", "font_color": "warning", "bold": True},
}
_WITHOUT_A_RULE = ("continued", "section", "coming", "going")
_ON_THE_BAR_OR_PAPER = ("title", "whose go", "on the bar", "prompt", "aside", "bar button", "small bar button")


def style_of(box: Box) -> Style:
    """Return a box's own look. One that never changes is always in use."""
    style = _USUAL | _STYLES[box.style] | ({"align": "center", "indent": 0} if box.centred else {})
    if box.ground == "pale go":
        style |= {"valign": "vcenter"}
    if box.ground != "paper":
        style |= {"bg_color": box.ground} | ({"border_color": box.ground} if "border" in style else {})
    return style if box.part or box.style in _ON_THE_BAR_OR_PAPER else style | toned(box, "plain")


def toned(box: Box, tone: Tone) -> Style:
    """Return what a tone adds to a box's look."""
    blank = _CARD if box.ground == "paper" else {"bg_color": box.ground}
    plain = blank if tone in _WITHOUT_A_RULE else _PLAIN.get(box.style, blank)
    return plain | _TONES.get(tone, {})
