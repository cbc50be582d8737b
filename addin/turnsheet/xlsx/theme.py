"""The one theme of every sheet: its colours, each with a meaning. A style names a colour, and never spells one."""

from typing import Any

Style = dict[str, Any]  # as XlsxWriter takes it, but for the colours

PALETTE = {
    "ink": "#1F2A37",
    "muted": "#667085",
    "faint": "#7F8A99",
    "line": "#D9DEE5",
    "paper": "#F3F5F8",
    "white": "#FFFFFF",
    "button": "#DFE5EE",
    "button on ink": "#3A4757",
    "words on ink": "#C7D0DC",
    "go": "#2F7D4F",
    "pale go": "#E3F1E7",
    "picked": "#FFE9A8",
    "type here": "#FFF9E0",
    "type here edge": "#E8DDB0",
    "side 1": "#2B5C8A",
    "pale side 1": "#DCE8F4",
    "side 2": "#A23B33",
    "pale side 2": "#F6E0DD",
    "warning": "#7A4A00",
    "pale warning": "#FDE9C8",
    "play tab": "#6FBF73",
    "look tab": "#A9CBEA",
    "rules tab": "#F3DE8A",
}


def painted(style: Style) -> Style:
    """Return the style with the palette's colours in place of their names."""
    return {key: PALETTE[value] if key.endswith("color") else value for key, value in style.items()}
