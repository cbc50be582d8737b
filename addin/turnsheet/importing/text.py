"""Cuts the text of a CSV file, or of pasted lines, into cells."""

import csv
import io
import re
from collections import Counter

from turnsheet.errors import Damaged
from turnsheet.tables.values import Cell

# In a tie the comma comes last, since cells have commas of their own.
_SEPARATORS = "|\t;,"
_FIRST_LINES = 30
_ESCAPED = re.compile(r"'+[=+\-@\t\r]")


def cells_of(name: str, text: str) -> list[list[Cell]]:
    """Return the text's cells, cut at the separator that gives the most rows of one length."""
    text = re.sub(r"\r\n?", "\n", text)
    top = "\n".join(text.split("\n", _FIRST_LINES)[:_FIRST_LINES])
    separator = max(_SEPARATORS, key=lambda each: _evenness(_cut(name, top, each)))
    rows = _cut(name, text, separator)
    return [[cell[1:] if _ESCAPED.match(cell) else cell or None for cell in row] for row in rows]


def _cut(name: str, text: str, separator: str) -> list[list[str]]:
    lines = io.StringIO(_with_stray_quotes_escaped(text, separator), newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        return list(reader)
    except csv.Error as error:
        raise Damaged(f"{name} cannot be read as CSV at line {reader.line_num}: {error}.") from error


def _evenness(rows: list[list[str]]) -> tuple[int, int]:
    """Return how many rows have the commonest length, and that length."""
    lengths = Counter(len(row) for row in rows if len(row) > 1)
    return max(((times, length) for length, times in lengths.items()), default=(0, 0))


def _with_stray_quotes_escaped(text: str, separator: str) -> str:
    """Escape each ditto mark and stray quote, which would otherwise swallow all that stands before the next quote."""
    between = re.escape(separator) + r"\n"
    opening = re.compile(rf'(?<![^{between}]) *"')
    quoted = re.compile(rf'"(?:[^"]|"")*+"(?= *(?![^{between}]))')
    unquoted = re.compile(rf"[^{between}]*")
    gaps = Counter(_gaps(line, separator) for line in text.split("\n", _FIRST_LINES)[:_FIRST_LINES])
    usual = max((number for number in gaps if number), key=gaps.__getitem__, default=0)
    pieces, done = [], 0
    while found := opening.search(text, done):
        start = found.end() - 1
        pieces.append(text[done:start])
        cell = quoted.match(text, start)
        if cell and not _is_stray(cell, separator, usual):
            pieces.append(cell[0])
        elif cell := unquoted.match(text, start):
            pieces.append('"{}"'.format(cell[0].replace('"', '""')))
        done = cell.end() if cell else len(text)
    return "".join([*pieces, text[done:]])


def _is_stray(cell: re.Match[str], separator: str, usual: int) -> bool:
    """Tell whether two quotes that could enclose one cell belong to two. A full row has `usual` separators."""
    inside, text = cell[0][1:-1].strip(" "), cell.string
    opens_alone, closes_alone = inside.startswith((separator, "\n")), inside.endswith((separator, "\n"))
    if opens_alone and closes_alone:
        return True
    if not opens_alone and not closes_alone and "\n" not in inside:
        return False
    end = text.find("\n", cell.end())
    lines = text[text.rfind("\n", 0, cell.start()) + 1 : end if end >= 0 else None].split("\n")
    return usual > 0 and _gaps(lines[0], separator) == _gaps(lines[-1], separator) == usual


def _gaps(line: str, separator: str) -> int:
    """Count a line's separators, but for those of prose, which have a space after them."""
    return line.count(separator) - line.count(f"{separator} ")
