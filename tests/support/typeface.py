"""Measures words with the screens' own typeface, as Calc has it."""

from functools import cache

from PIL import ImageFont

from tests.support.tools import require

_UNITS = 2048  # the font's own, so that nothing is rounded
_BORROWED = "☐☑▸◂↻"  # a program takes these from another font, and they are at most as wide as they are tall


@cache
def _carlito(bold):
    try:
        name = f"Carlito-{'Bold' if bold else 'Regular'}.ttf"
        return ImageFont.truetype(name, _UNITS, layout_engine=ImageFont.Layout.BASIC)
    except OSError:
        return None


@cache
def real_pixels(words, size, bold=False):
    require("The tests of lettering", [] if _carlito(bold) else ["the font Carlito"])
    own = "".join(letter for letter in words if letter not in _BORROWED)
    return (_carlito(bold).getlength(own) / _UNITS + len(words) - len(own)) * size * 96 / 72
