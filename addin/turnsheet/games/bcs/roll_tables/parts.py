"""Tells a printed roll table's headings and rows from its titles, footnotes and notes."""

import re
from typing import NamedTuple

from turnsheet.games.bcs.roll_tables.spellings import names_dice, rolls
from turnsheet.games.bcs.roll_tables.times import names_a_time
from turnsheet.tables.grid import Grid, Line, Spot, filled, filled_on, is_lone, need_rows, spelled, transposed, trimmed
from turnsheet.tables.values import bare, fold

_OF_NOTES = re.compile(r"(note|remark|comment)s?")


class Parts(NamedTuple):
    headings: Line
    rows: Grid
    margins: list[Spot]  # titles and footnotes
    notes: Grid  # columns that are no part of it


def parts_of(grid: Grid, name: str) -> Parts:
    lines, margins = list(grid), list[Spot]()
    while lines and _is_a_title(lines[0], lines[1:]):
        margins += filled(lines.pop(0))
    while lines and is_lone(lines[-1]) and not filled(lines[-1])[0].fits(rolls):
        margins += filled(lines.pop())
    lines = list(trimmed(lines))
    need_rows(lines, name)
    headings = lines.pop(0)
    while len(lines) > 1 and _is_second_heading(headings, lines[0], lines[1]):
        headings, left_over = _joined(headings, lines.pop(0))
        margins += left_over
    rows = [line for line in lines if spelled(line) != spelled(headings)]
    columns = transposed([headings, *rows])
    notes = [column for column in columns[2:] if _is_of_notes(column, is_last=column is columns[-1])]
    headings, *rows = transposed([column for column in columns if column not in notes])
    return Parts(headings, rows, margins, notes)


def without_headings(parts: Parts) -> Parts:
    """Return the same table with its first line as a row. Its results are then called Result, and numbered."""
    first = parts.headings
    of_rolls = next(spot for spot in first if spot.fits(rolls))
    names = ["Result"] if len(first) == 2 else [f"Result {number}" for number in range(1, len(first))]
    names.insert(first.index(of_rolls), "First column")
    return parts._replace(headings=list(map(Spot, names, (spot.where for spot in first))), rows=[first, *parts.rows])


def _starts_with_a_roll(line: Line) -> bool:
    return line[0].fits(rolls)


def _is_a_title(line: Line, under: Grid) -> bool:
    """A lone cell, unless it heads the results and the rolls have no heading."""
    if not is_lone(line):
        return False
    to_its_left = filled(under[0][: line.index(filled(line)[0])]) if under else []
    return not (to_its_left and _starts_with_a_roll(to_its_left))


def _is_second_heading(above: Line, line: Line, under: Line) -> bool:
    if _starts_with_a_roll(line) or names_a_time(line[0].value):
        return False
    if names_dice(line[0].value) and _starts_with_a_roll(under):
        return True
    words = [spot.words for spot in above]
    has_wide_headings = "" in words[1:] or len(set(words)) < len(words)
    has_one_corner = line[0].words in ("", words[0]) or not words[0]
    return has_wide_headings and (has_one_corner or not any(spot.fits(rolls) for spot in line))


def _joined(above: Line, line: Line) -> tuple[Line, list[Spot]]:
    """One row of headings for two, and what is left of the upper. They are joined only if the lower ones repeat."""
    lower = [spot if spot.words else upper for upper, spot in zip(above, line, strict=True)]
    if len({fold(spot.value) for spot in lower}) == len(lower):
        kept = {spot.words for spot in lower}
        left_over = {spot.words: spot for spot in filled(above) if spot.words not in kept}
        return lower, list(left_over.values())
    joined = []
    for group, spot in zip([above[0], *filled_on(above[1:])], lower, strict=True):
        joined.append(spot if group.words == spot.words else spot._replace(value=f"{group.words} {spot.words}".strip()))
    return joined, []


def _is_of_notes(column: Line, is_last: bool) -> bool:
    """One that is headed so, or a last column of words that most rows do without."""
    heading, cells = column[0], filled(column[1:])
    if _OF_NOTES.fullmatch(bare(heading.value)):
        return True
    is_sparse = 0 < 2 * len(cells) <= len(column[1:])
    return is_last and is_sparse and all(" " in spot.words and not spot.fits(rolls) for spot in cells)
