"""Points that need not be whole."""

import re
import unicodedata
from fractions import Fraction

from turnsheet.errors import Ambiguous, Malformed
from turnsheet.tables.values import SCIENTIFIC, Cell, fold, plain, quoted, unmarked

NOTHING = "-"
_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2}([, ][0-9]{3})+")


def amount(value: Cell) -> Fraction | None:
    """Return the number that a cell spells, such as 3, -0.5 or 1 1/2, or None for words."""
    if type(value) is int:
        return Fraction(value)
    if isinstance(value, str) and SCIENTIFIC.fullmatch(value):
        return Fraction(value)
    words = re.sub("(?=[\u00bc-\u00be\u2150-\u215e])", " ", fold(unmarked(plain(value))))  # a half, say
    if _THOUSANDS.fullmatch(words):
        words = re.sub("[, ]", "", words)
    words = unicodedata.normalize("NFKC", words).replace("\u2044", "/").replace("\u2212", "-").strip()
    found = re.fullmatch(
        r"([+-]?) ?(?:([0-9]{1,9}(?:[.,][0-9]{1,6})?)|(?:([0-9]{1,9}) )?([0-9]{1,3}/[1-9][0-9]{0,2}))", words
    )
    if not found:
        return Fraction(0) if words == NOTHING else None
    size = Fraction((found[2] or found[3] or "0").replace(",", ".")) + Fraction(found[4] or 0)
    return -size if found[1] == "-" else size


def number(value: Cell) -> Fraction:
    if isinstance(value, str) and (thousands := re.fullmatch(r"[+-]?[1-9][0-9]{0,2}\.[0-9]{2}0", fold(value))):
        either = f"{thousands[0].replace('.', '')} or {thousands[0].rstrip('0').rstrip('.')}"
        raise Ambiguous(f"{quoted(value)} could be {either}. Type the one that it is.")
    if (found := amount(value)) is None:
        raise Malformed(f"Found {quoted(value)}, but this must be a number, such as 3, -2 or 1/2.")
    return found


def mixed(points: Fraction) -> str:
    """Return the points as a mixed number, such as '2 1/4'."""
    whole, part = divmod(abs(points), 1)
    return f"{'-' if points < 0 else ''}{whole} {part}" if whole and part else str(points)


def shown(points: Fraction) -> int | str:
    return int(points) if points.denominator == 1 else mixed(points)
