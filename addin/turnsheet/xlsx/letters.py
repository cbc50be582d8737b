"""Writes the VBA that lets a workbook compare names as tables/values.py does. VBA knows nothing of Unicode's rules."""

import textwrap
import unicodedata
from collections.abc import Iterator
from itertools import chain

from turnsheet.tables.values import fold, tidy

# Latin, Greek and Cyrillic letters, spaces, ligatures, and the marks that have no width.
_CODES = (range(0x80, 0x530), range(0x1E00, 0x2070), range(0xFB00, 0xFB07), (0x1680, 0x3000, 0xFEFF))


def module() -> str:
    """Two lists of ' CODE=CODE+CODE', in hexadecimal: what a character is tidied to, and what it is folded to."""
    letters = list(map(chr, chain(*_CODES)))
    tidied = {letter: tidy(f"a{letter}a")[1:-1] for letter in letters if not letter.isprintable()}
    # Decomposed, so that a letter and an accent typed apart equal the two as one character.
    folded = {letter: unicodedata.normalize("NFD", fold(letter)) for letter in letters if letter.isprintable()}
    lines = ["' Made from Python's own rules when this workbook was built.", "Option Explicit\nOption Private Module\n"]
    return "\n".join([*lines, *_function("TidiedLetters", tidied), *_function("FoldedLetters", folded)])


def _function(name: str, letters: dict[str, str]) -> Iterator[str]:
    entries = (
        f"{ord(letter):X}={'+'.join(f'{ord(each):X}' for each in becomes)}"
        for letter, becomes in letters.items()
        if becomes != letter
    )
    yield f"Function {name}() As String\n    Dim found As String"
    yield from (f'    found = found & " {line}"' for line in textwrap.wrap(" ".join(entries), 900))
    yield f'    {name} = found & " "\nEnd Function\n'
