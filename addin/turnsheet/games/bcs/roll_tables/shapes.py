"""Finds the shape of a printed roll table from what its cells hold.

Each way of reading it is tried. The right one has rolls that take in every throw of the dice once.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from turnsheet.engine.dice import Handful
from turnsheet.errors import Ambiguous, Malformed, listed
from turnsheet.games.bcs.roll_tables.spellings import HIGHEST, LOWEST, names_a_time, names_turns, rolls
from turnsheet.tables.grid import Grid, Line, Spot, filled, filled_on, is_lone, need_rows, transposed
from turnsheet.tables.values import DASHES, bare, fold, quoted

_OF_DICE = re.compile(r"\b(rolls?|die|dice|dr|[0-9]*d[0-9]+)\b")
_OF_DATES = ("date", "dates", "day", "days", "month", "months")
_OF_NOTES = re.compile(r"(note|remark|comment)s?")
NO_LABEL = Spot(None, "")
DOWN, ACROSS, IN_CELLS = "down the side", "across the top", "in the cells"


class Entry(NamedTuple):
    """One roll with its result, and the labels of the row and the column that it is for."""

    roll: Spot
    result: Spot
    side: Spot = NO_LABEL
    top: Spot = NO_LABEL


class Shape(NamedTuple):
    rolls_stand: str
    entries: list[Entry]
    corner: Spot = NO_LABEL  # the heading over the labels of the rows
    head_start: float = 0  # for what its headings say
    unused: Sequence[Spot] = ()
    grid: Grid = ()  # the cells that are read


def shape_of(grid: Grid, name: str, dice: Handful) -> Shape:
    margins, headings, body = _parts(grid, name)
    lines = [column for column in transposed([headings, *body]) if filled(column[1:]) or column[0].words]
    notes = [column for column in lines[2:] if _is_of_notes(column, lines)]
    headings, *body = transposed([column for column in lines if column not in notes])
    shapes = list(_shapes(headings, body, any(map(_names_dice, margins))))
    scores = [_score(shape, dice) for shape in shapes]
    best, *tied = (shape for shape, score in zip(shapes, scores, strict=True) if score == max(scores))
    if max(scores)[0] > 0 and {DOWN, ACROSS} <= {shape.rolls_stand for shape in (best, *tied)}:
        raise Ambiguous(
            f"In {name}, both the first column and the headings could be the rolls. Type Roll here if the column is, "
            "or else in a row above the headings.",
            headings[0].where,
        )
    for entry in best.entries:
        if best.rolls_stand == DOWN and not entry.top.words and entry.result.words:
            raise Malformed(f"{quoted(entry.result.value)} stands in a column that has no heading.", entry.result.where)
    # A title that tells what the headings are stays with them.
    telling = [spot for spot in margins if is_of_turns(spot) or (best.rolls_stand == ACROSS and _names_dice(spot))]
    title = [[NO_LABEL, spot, *[NO_LABEL] * (len(headings) - 2)] for spot in telling[:1]]
    unused = [*(spot for spot in margins if spot not in telling[:1]), *(column[0] for column in notes)]
    return best._replace(unused=unused, grid=[*title, headings, *body])


def _names_dice(spot: Spot) -> bool:
    return bool(_OF_DICE.search(fold(spot.value)))


def fits(shape: Shape, dice: Handful) -> bool:
    """Whether its rolls are these dice's, no more and no fewer."""
    return _fit(shape, dice) == (1, True)


def runs_past(shape: Shape, dice: Handful) -> bool:
    """Whether it has every throw of these dice, and further rows that only a modifier reaches."""
    return _fit(shape, dice) == (1, False) and not dice.as_digits


def _parts(grid: Grid, name: str) -> tuple[list[Spot], Line, Grid]:
    """The titles and footnotes, the headings, and the rows."""
    lines, margins = list(grid), list[Spot]()
    while lines and is_lone(lines[0]) and not (lines[1:] and _is_a_row(lines[1]) and lines[0][0].words == ""):
        margins += filled(lines.pop(0))
    while lines and is_lone(lines[-1]) and not filled(lines[-1])[0].fits(rolls):
        margins += filled(lines.pop())
    need_rows(lines, name)
    headings = lines.pop(0)
    while lines[1:] and _is_second_heading(headings, lines[0]):
        headings, unused = _joined(headings, lines.pop(0))
        margins += unused
    spelled = [fold(spot.value) for spot in headings]
    return margins, headings, [line for line in lines if [fold(spot.value) for spot in line] != spelled]


def _is_a_row(line: Line) -> bool:
    return line[0].fits(rolls)


def _is_second_heading(above: Line, line: Line) -> bool:
    words = [spot.words for spot in above]
    spans = "" in words[1:] or len(set(words)) < len(words)
    if not spans or _is_a_row(line) or names_a_time(line[0].value):
        return False
    return line[0].words in ("", words[0]) or not words[0] or not any(spot.fits(rolls) for spot in line)


def _joined(above: Line, line: Line) -> tuple[Line, list[Spot]]:
    """One row of headings for two, and what is left of the upper. It joins only those that need telling apart."""
    lower = [spot if spot.words else upper for upper, spot in zip(above, line, strict=True)]
    if len({fold(spot.value) for spot in lower}) == len(lower):
        kept = {spot.words for spot in lower}
        return lower, list({spot.words: spot for spot in filled(above) if spot.words not in kept}.values())
    groups = [above[0], *filled_on(above[1:])]
    return [
        spot._replace(value=f"{group.words} {spot.words}".strip()) if group.words != spot.words else spot
        for group, spot in zip(groups, lower, strict=True)
    ], []


def _is_of_notes(column: Line, columns: Grid) -> bool:
    """A last column of words that most rows do without, or one that is headed so."""
    cells = filled(column[1:])
    is_sparse = column is columns[-1] and 2 * len(cells) <= len(column) - 1
    in_words = all(len(spot.words.split()) > 1 and not spot.fits(rolls) for spot in cells)
    return bool(_OF_NOTES.fullmatch(bare(column[0].value))) or (is_sparse and in_words and bool(cells))


def _shapes(headings: Line, body: Grid, titled_with_dice: bool) -> Iterator[Shape]:
    """Each way to read it. Of two that fit alike, the earlier is meant."""
    places = range(len(headings))
    dated = next((place for place in places if is_of_times(headings[place], [row[place] for row in body])), None)
    of_dice = [place for place in places if _names_dice(headings[place])]
    for label in (None, 0) if dated is None else (dated,):
        sides = [NO_LABEL] * len(body) if label is None else filled_on(row[label] for row in body)
        corner, free = NO_LABEL if label is None else headings[label], [place for place in places if place != label]
        rows = list(zip(sides, body, strict=True))
        for at in sorted(free, key=lambda place: place not in of_dice) if free[1:] else ():
            entries = [Entry(row[at], row[c], side, headings[c]) for side, row in rows for c in free if c != at]
            yield Shape(DOWN, entries, corner, 0.5 * (of_dice == [at]))
        entries = [Entry(row[c], headings[c], side) for side, row in rows for c in free if _has_a_roll(row[c])]
        yield Shape(IN_CELLS, entries, corner)
        for at in (free[-1], free[0]) if free[2:] else ():
            rolling = [c for c in free if c != at]
            entries = [Entry(row[c], row[at], side, headings[c]) for side, row in rows for c in rolling]
            if not all(row[at].fits(rolls) for row in body):
                yield Shape(IN_CELLS, [entry for entry in entries if _has_a_roll(entry.roll)], corner, 0.3)
        if label is not None or len(body) == 1:
            entries = [Entry(headings[c], row[c], side) for side, row in rows for c in free]
            yield Shape(ACROSS, entries, corner, 0.25 * (titled_with_dice and not of_dice))


def _has_a_roll(spot: Spot) -> bool:
    return bool(spot.words.strip(f"{DASHES} •")) and fold(spot.value) not in ("n/a", "na", "never")


def is_of_dates(heading: Spot) -> bool:
    return bare(heading.value) in _OF_DATES


def is_of_turns(heading: Spot) -> bool:
    return (
        names_turns(heading.value)
        and len(heading.words.split()) <= 2
        and not re.search("[0-9]|last|prev|each", fold(heading.value))
    )


def is_of_times(heading: Spot, cells: Line) -> bool:
    """Whether a column has the turns or the dates that its rows are for."""
    if is_of_dates(heading) or (
        is_of_turns(heading) and any(re.search("[0-9]|^a(ll|ny)$", fold(s.value)) for s in cells)
    ):
        return True
    dated = [names_a_time(spot.value) or isinstance(spot.value, date) for spot in filled(cells)]
    return bool(dated) and all(dated) and not _names_dice(heading)


def _score(shape: Shape, dice: Handful) -> tuple[float, bool]:
    fit, possible = _fit(shape, dice)
    has_rolls = any(entry.roll.fits(rolls) or isinstance(entry.roll.value, date) for entry in shape.entries)
    return round(fit + shape.head_start * has_rolls, 6), possible


def _fit(shape: Shape, dice: Handful) -> tuple[float, bool]:
    """The share of the throws that have one result, over all columns, and whether the dice can make every roll."""
    throws, possible = dice.ways(), True
    met: dict[tuple[str, str], Counter[int]] = defaultdict(Counter)
    readable = [entry for entry in shape.entries if entry.roll.fits(rolls)]
    for entry in readable:
        for low, high in entry.roll.get(rolls):
            zero = [dice.sides] if low == 0 and dice.has_a_zero else []
            met[entry.side.words, entry.top.where].update([*(each for each in throws if low <= each <= high), *zero])
            possible &= {low, high} <= {*throws, LOWEST, HIGHEST, *([0] if zero else [])}
    if not readable:
        return 0, False
    once = sum(times == 1 for counted in met.values() for times in counted.values())
    return once / len(met) / len(throws) * len(readable) / len(shape.entries), possible


def in_words(shape: Shape, columns: Sequence[str], by_time: bool) -> str:
    """How it was read."""
    results = f"the column{'s' if columns[1:] else ''} {listed(columns, 'and')}"
    return f"the rolls {shape.rolls_stand}, {results}{', and rows for certain turns' if by_time else ''}"
