"""Reads what players type. Every parser takes a cell's value and returns a clean one, or refuses."""

import datetime
import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache
from numbers import Number
from typing import TypeVar

from turnsheet.errors import Malformed, listed
from turnsheet.tables import limits

T = TypeVar("T")
Cell = str | int | float | bool | datetime.date | None
Parser = Callable[[Cell], T]

ERROR_VALUES = frozenset({"#NULL!", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#N/A", "#SPILL!", "#CALC!"})
UNCALCULATED = "#NOT CALCULATED!"  # what a formula with no stored result reads as
# Control characters, and the spelling that the file format reserves for them.
UNSTORABLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff\ufffe\uffff]|_x[0-9A-Fa-f]{4}_|x005F_")
# A carriage return, and the way in which a workbook file spells a line break.
LINE_BREAK = re.compile(r"(?:_x000[AD]_|\r)\n?")
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\ufeff"))
DASHES = "-\u2010\u2011\u2012\u2013\u2014\u2015\u2212"
RAISED_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_FOOTNOTE = re.compile(rf"(?<=[\w)\]+%.])(?<![{RAISED_DIGITS}]) ?[*†‡§⁽⁾{RAISED_DIGITS}]+\s*$")
_WHOLE = re.compile(r"[+-]?[0-9]{1,18}(?:[.,]0{1,2})?")
SCIENTIFIC = re.compile(r"-?[0-9](?:\.[0-9]{1,9})?[eE][+-]0[0-9]")  # as a cell in that format is saved to CSV
# A spreadsheet writes TRUE and FALSE into a CSV file in its own language.
_YES = {
    "yes", "y", "x", "1", "ja", "true", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar", "igaz", "prawda",
    "pravda", "sant", "sand", "sann", "tosi", "doğru", "истина",
}  # fmt: skip
_NO = {
    "no", "n", "-", "0", "nein", "false", "falsch", "faux", "falso", "onwaar", "hamis", "fałsz", "nepravda", "falskt",
    "falsk", "usann", "epätosi", "yanliş", "yanlış", "ложь",  # noqa: RUF001
}  # fmt: skip


def plain(value: object) -> Cell:
    """One spelling for a value, whichever program it came from: 3.0 is 3 and an empty text is None."""
    if isinstance(value, str):
        return value or None
    if value is None or type(value) is int or type(value) is bool:
        return value
    if isinstance(value, float):
        return int(value) if value.is_integer() else value
    if isinstance(value, datetime.date):
        return datetime.date(value.year, value.month, value.day)
    return str(value)


def check_type(value: object, name: str) -> None:
    """Refuse a value from a program that no cell could hold."""
    if not isinstance(value, str | Number | datetime.date | None):
        raise Malformed(f"{name} takes text, a number or a date, and not a value of the type {type(value).__name__}.")


def tidy(words: str) -> str:
    """Text without its stray spaces."""
    if not words.isascii():
        words = unicodedata.normalize("NFC", words.translate(_INVISIBLE))
    return " ".join((LINE_BREAK.sub(" ", words) if "_x000" in words else words).split())


@lru_cache(maxsize=4 * limits.UNITS, typed=True)
def fold(value: Cell) -> str:
    """The form in which two spellings of one name are equal."""
    return "" if value is None else tidy(str(value)).casefold()


def bare(value: Cell) -> str:
    """The form in which two spellings of one heading are equal: its letters and digits alone."""
    return "".join(filter(str.isalnum, fold(value)))


def unmarked(value: Cell) -> Cell:
    """The value without the footnote marks at its end, as in 4* or 3†."""
    return _FOOTNOTE.sub("", value) if isinstance(value, str) else value


def is_blank(value: Cell) -> bool:
    return value is None or (isinstance(value, str) and not fold(value))


def quoted(value: Cell) -> str:
    """A value as a refusal shows it."""
    if is_blank(value):
        return "an empty cell"
    if value == UNCALCULATED:
        return "a formula with no result (open and save the workbook to give it one)"
    if isinstance(value, datetime.date):
        return f"the date {value.isoformat()}"
    shown = UNSTORABLE.sub("?", tidy(str(value)))
    return f"'{shown[:60]}...'" if len(shown) > 60 else f"'{shown}'"


@lru_cache(maxsize=4096, typed=True)
def text(value: Cell) -> str:
    if isinstance(value, datetime.date):
        raise Malformed(
            f"{quoted(value)} stands where text belongs. A spreadsheet turns entries such as 4/3 into dates: "
            "type it again with an apostrophe in front, as in '4/3."
        )
    words = "" if value is None else tidy(str(value))
    if not words:
        raise Malformed("This is empty, and needs a value.")
    if words == UNCALCULATED:
        raise Malformed(f"This holds {quoted(words)}.")
    if words in ERROR_VALUES:
        raise Malformed(f"This holds the error value {words}. Type the value itself.")
    if len(words) > limits.TEXT_LENGTH:
        raise Malformed(f"{quoted(value)} is longer than {limits.TEXT_LENGTH} characters.")
    if UNSTORABLE.search(words):
        raise Malformed(f"{quoted(value)} has a control character, which a workbook cannot store.")
    return words


def whole(least: int = 0, most: int = 999, noun: str = "a whole number") -> Parser[int]:
    def parse(value: Cell) -> int:
        number = plain(float(value) if isinstance(value, str) and SCIENTIFIC.fullmatch(value) else value)
        if isinstance(number, str) and _WHOLE.fullmatch(tidy(number)):
            number = int(re.split("[.,]", tidy(number))[0])
        if type(number) is not int or not least <= number <= most:
            raise Malformed(f"Found {quoted(value)}, but this must be {noun} from {least} to {most}.")
        return number

    return parse


FACES = range(1, 7)
count = whole()
die = whole(FACES[0], FACES[-1], "a die roll, a whole number")


def yes_no(value: Cell) -> bool:
    word = fold(plain(value))
    if word not in _YES and word not in _NO:
        raise Malformed(f"Found {quoted(value)}, but this must be Yes or No.")
    return word in _YES


def choice(*options: str) -> Parser[str]:
    by_fold = {fold(option): option for option in options}

    def parse(value: Cell) -> str:
        if (option := by_fold.get(fold(value))) is None:
            raise Malformed(f"Found {quoted(value)}, but this must be {listed(options)}.")
        return option

    return parse
