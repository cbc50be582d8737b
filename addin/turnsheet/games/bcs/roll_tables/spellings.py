"""The ways in which charts spell a roll."""

import re
from datetime import date

from turnsheet.errors import Malformed
from turnsheet.tables.values import DASHES, SCIENTIFIC, Cell, fold, plain, quoted, unmarked

LOWEST, HIGHEST = -999, 999  # the open ends of "2 or less" and "7+"
Span = tuple[int, int]
ALWAYS = (LOWEST, HIGHEST)

EVERY = ("all", "any", "auto", "automatic", "always")
_N = r"([-+]?[0-9]{1,3})(?:[.,]0+)?"
_DICE = "rolls?|die|dice|throws?|[0-9]*d[0-9]+"
_MORE, _LESS = "more|higher|above|greater|up|over", "less|lower|below|fewer|under"
# Each open end, with what it adds to its number.
_FROM = {rf"{_N} ?(?:\+|(?:or|and|&) (?:{_MORE}))": 0, rf"(?:>=|≥) ?{_N}": 0, rf"(?:>|over|above|more than) ?{_N}": 1}
_UP_TO = {
    rf"{_N} ?(?:-|(?:or|and|&) (?:{_LESS}))": 0,
    rf"(?:<=|≤|up to) ?{_N}": 0,
    rf"(?:<|under|below|less than) ?{_N}": -1,
}


def rolls(value: Cell) -> list[Span]:
    """The runs of totals that a cell names, such as 4, 3-6, 7+ or 1, 3, 5."""
    if isinstance(value, date):
        raise Malformed(
            f"{quoted(value)} stands where a roll belongs. A spreadsheet turns 3-6 into a date: type 3 to 6 instead."
        )
    value = float(value) if isinstance(value, str) and SCIENTIFIC.fullmatch(value) else value
    words = re.sub(f"[{DASHES}]", "-", fold(unmarked(plain(value))))
    whole = _span(words) or _spelled_out(words)
    parts = [whole] if whole else [_span(part) for part in re.split(" ?[,;&] ?(?:or |and )?| or | and ", words)]
    found: list[Span] = []
    for part in parts:
        if part is None:
            raise Malformed(f"Found {quoted(value)}, but this must be a roll such as 4, 3-6, 7+ or 2 or less.")
        low, high = part
        if found and found[-1][1] + 1 == low:  # as 1, 2, 3 is one run
            low = found.pop()[0]
        found.append((low, high))
    return found


def _spelled_out(words: str) -> Span | None:
    """Read a run that names each of its rolls, as 1-2-3 does."""
    if not re.fullmatch("[0-9]{1,3}( ?[-/ ] ?[0-9]{1,3}){2,}", words):
        return None
    numbers = list(map(int, re.findall("[0-9]+", words)))
    return (numbers[0], numbers[-1]) if numbers == list(range(numbers[0], numbers[-1] + 1)) else None


def _span(words: str) -> Span | None:
    if words in EVERY:
        return ALWAYS
    if found := re.fullmatch(_N, words):
        return int(found[1]), int(found[1])
    for pattern, added in _FROM.items():
        if found := re.fullmatch(pattern, words):
            return int(found[1]) + added, HIGHEST
    for pattern, added in _UP_TO.items():
        if found := re.fullmatch(pattern, words):
            return LOWEST, int(found[1]) + added
    if found := re.fullmatch(rf"{_N} ?(?:-|to) ?{_N} ?(?:\+|or (?:{_MORE}))", words):  # 16-20+
        return (int(found[1]), HIGHEST) if int(found[1]) <= int(found[2]) else None
    if found := re.fullmatch(rf"{_N} ?(?:-|to|thru|through|~|…|\.{{2,3}}) ?{_N}", words):
        low, high = int(found[1]), int(found[2])
        if high == 0 and low > 0:  # 9-0 on a d10, and 96-00 on a d100
            high = 10 ** len(found[2])
        return (low, high) if low <= high else None
    return None


def totals(value: Cell) -> Span:
    """The lowest and highest of a roll that is one run."""
    first, *others = rolls(value)
    if others:
        raise Malformed(f"Found {quoted(value)}, but this must be one run of rolls, such as 3-6.")
    return first


def names_dice(value: Cell) -> bool:
    return bool(re.search(rf"\b({_DICE})\b", fold(value)))


def is_only_dice(value: Cell) -> bool:
    """Tell whether these words name dice and nothing else, as Die roll (2d6) does."""
    others = re.sub(rf"\b({_DICE}|modified|adjusted|final|total|result|one|two|the)\b", "", fold(value))
    return names_dice(value) and not re.search(r"[^\W\d]", others)
