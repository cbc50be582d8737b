"""Measures words in the screens' typeface, so that a block can break them into lines that fit."""

from functools import lru_cache

from turnsheet.screens.grid import COLUMN_PIXELS, ROW_PIXELS

SMALLEST, SMALL, BODY, LEAD, LARGE = 8, 9, 10, 12, 22  # points

# Calibri's letters, by their width in hundredths of its size. Calc's Carlito has the same.
_LETTERS = {
    24: " 'ijl", 28: ",.I:;", 32: "()-J[]f{}`", 36: "!tr", 42: '/\\sz"', 46: "LcxFSkvy", 50: "?Zag|#*+<=>ETY^_e~",
    54: "$0123456789KPXCbdhnopqu", 58: "ABRV", 64: "DGH", 72: "NOQU&%w", 90: "mM@W",
    92: "©ÆæŒœŴ—―ЉЊЖМШЩЫЮшщюљњ",
}  # fmt: skip
_WIDTHS = {letter: width for width, letters in _LETTERS.items() for letter in letters}
_ANY_OTHER = 72
_PADDING = 16  # pixels: the indent, and what a program adds when it rounds each letter
_LINE_PIXELS = 17


def pixels_of(words: str, size: int = BODY) -> float:
    return sum(_WIDTHS.get(letter, _ANY_OTHER) for letter in words) * size * 4 / 3 / 100


def fits(words: str, columns: int, size: int = BODY) -> bool:
    return pixels_of(words, size) <= columns * COLUMN_PIXELS - _PADDING


def lines_in(rows: int) -> int:
    return rows * ROW_PIXELS // _LINE_PIXELS


@lru_cache(maxsize=2048)  # most of a screen is the same after a click
def wrapped(words: str, columns: int) -> tuple[str, ...]:
    """Break words into lines, at spaces. A no-break space keeps a name together."""
    lines: list[str] = []
    for word in words.split(" "):
        if lines and fits(f"{lines[-1]} {word}", columns):
            lines[-1] += f" {word}"
        elif fits(word, columns):
            lines.append(word)
        else:
            lines += _pieces(word, columns)
    return tuple(line.replace("\xa0", " ") for line in lines)


def _pieces(word: str, columns: int) -> list[str]:
    """Break a word that is longer than a line."""
    pieces = [""]
    for letter in word:
        if pieces[-1] and not fits(pieces[-1] + letter, columns):
            pieces.append("")
        pieces[-1] += letter
    return pieces


@lru_cache(maxsize=64)
def cut_short(words: str, columns: int) -> str:
    """Return as many whole words as fit one line, and show that there are more."""
    return words if fits(words, columns) else wrapped(words, columns - 1)[0] + "…"


def kept_together(name: str) -> str:
    return name.replace(" ", "\xa0")
