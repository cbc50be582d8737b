"""The line at the top of a game's first sheet, which says what to do for as long as its macros are off."""

import textwrap

from turnsheet.xlsx.macros import MACROS_RUN, literal

START = "Macros are off"
_NEEDS = " Help tells how to get Turnsheet and Python."
_IN_CALC = ". Close this game, and double-click Turnsheet's Start file."
# By what INFO("system") gives in Excel. Calc has other words for its systems, and Excel on the web has no INFO.
_IN_EXCEL = {
    "pcdos": ". Click Enable Content, or tick Unblock in the closed file's Properties.",
    "mac": ". Open this game again, and choose Enable Macros.",
}
_ELSEWHERE = ". Open this game in desktop Excel or LibreOffice, and enable them."
# For a program that only shows what is stored, as a preview or Excel's Protected View does.
STORED = START + _ELSEWHERE + _NEEDS


def formula(otherwise: str) -> str:
    """`otherwise` is a part of a formula, which gives the line's usual words."""
    steps = text(_IN_CALC)
    for system, words in _IN_EXCEL.items():
        steps = f'IF(INFO("system")={literal(system)},{text(words)},{steps})'
    warning = f"{literal(START)}&IFERROR({steps},{text(_ELSEWHERE)})&{text(_NEEDS)}"
    # NOW makes it volatile also while the macros are off.
    return f"=IF(ISERROR({MACROS_RUN}()),{warning},{otherwise})&T(NOW())"


def text(words: str) -> str:
    """Text as a formula spells it, in pieces, since one may have at most 255 characters."""
    return "&".join(map(literal, textwrap.wrap(words, 250, drop_whitespace=False) or [""]))
