"""A draft as the rows of the Import sheet, and those rows, as the player has left them, as a draft again."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from turnsheet.errors import Malformed
from turnsheet.importing.draft import Doubt, Draft
from turnsheet.tables.grid import Grid, Line, Spot, filled, some
from turnsheet.tables.schema import Column, Role, TableSpec
from turnsheet.tables.table import Cells, Table
from turnsheet.tables.values import Cell, is_blank, quoted

MARK = "??"  # in front of a doubtful cell's words, so that it goes when the player types over them
TERMS, KIND = "ImportTerms", "This is"
# The first cell of a line says what it is. The rows of the draft have the number of the file's row there.
FROM, READ, CHECK, NOTE, HEADINGS, DONE = "From", "Read", "Check", "Note", "Row", "Done"
UNREAD, UNUSED = "Not read", "Not used"
_WIDTHS = (24, 20, *[12] * 28)
ROWS = TableSpec(
    "Imported",
    "What Import has read",
    Role.SCRATCH,
    (
        Column("Line", width=9, tones={CHECK: "doubt", UNREAD: "doubt", DONE: "good"}),
        *(Column(f"Cell {number}", width=width) for number, width in enumerate(_WIDTHS, 1)),
    ),
    room=18,
    headed_by=HEADINGS,
    mark=MARK,
)
_LETTERS_IN_A_LINE = 165
_MOST_CHECKS = 8
_TO_MEND = (
    "Mend the cells below, or type the headings that they lack beside Row. Then click Accept to have them read again."
)


def terms_row(draft: Draft | None, labels: Cells) -> Cells:
    if draft is None:
        return [None] * len(labels)
    terms = {KIND: Spot(draft.kind or MARK, KIND), **draft.terms}
    doubtful = _doubtful(draft)
    return [_shown(terms[str(label)], doubtful) if label in terms else None for label in labels]


def draft_rows(draft: Draft, said: Sequence[str], notes: Sequence[str]) -> list[Cells]:
    """Return the sheet's rows: what the import would say, what to check, and then the draft under its headings."""
    checks = [_check(doubt, draft) for doubt in draft.doubts]
    if len(checks) > _MOST_CHECKS:
        checks[_MOST_CHECKS - 1 :] = [f"{len(checks) - _MOST_CHECKS + 1} more are marked below."]
    lines = [
        *_lines(FROM, [draft.source]),
        *_lines(READ if draft.headings else UNREAD, said if draft.headings else [_TO_MEND]),
    ]
    lines += [*_lines(CHECK, checks), *_lines(NOTE, notes), [None]]
    unused = draft.unused[: max(len(_WIDTHS) - len(draft.headings), 0)]
    lines.append([HEADINGS, *draft.headings, *(f"{UNUSED}: {column[0].words}".rstrip(": ") for column in unused)])
    doubtful = _doubtful(draft)
    for index, row in enumerate(draft.rows, 1):
        if len(row) > len(_WIDTHS):
            raise Malformed(
                f"The Import sheet has room for {len(_WIDTHS)} columns, and this has {len(row)}.", row[-1].where
            )
        cells = [*row, *(column[index] for column in unused)]
        lines.append([str(_number(row) or ""), *(_shown(spot, doubtful) for spot in cells)])
    return lines


def _number(row: Line) -> int:
    """Return the row of the file that one of the draft's comes from. Some of its cells may be from further up."""
    return max((spot.row for spot in filled(row)), default=0)


def _check(doubt: Doubt, draft: Draft) -> str:
    """Return a doubt with its place. A cell's address in the file would be taken for one on this sheet."""
    spots = set(doubt.spots)
    headings = (
        heading for row in draft.rows for heading, spot in zip(draft.headings, row, strict=False) if spot in spots
    )
    numbers = list(dict.fromkeys(spot.row for spot in doubt.spots if spot.row))
    if not numbers:
        return f"{doubt.spots[0].where}: {doubt.cause}".removeprefix(": ")
    column = next((f", under {heading}" for heading in headings), "")
    return f"Row{'s' if numbers[1:] else ''} {some(map(str, numbers))}{column}: {doubt.cause}"


def done_rows(said: Sequence[str], notes: Sequence[str]) -> list[Cells]:
    return [*_lines(DONE, said), *_lines(NOTE, notes)]


def _lines(label: str, sentences: Iterable[str]) -> Iterator[Cells]:
    paragraphs = (paragraph for each in sentences for paragraph in each.splitlines())
    for number, line in enumerate(line for each in paragraphs for line in textwrap.wrap(each, _LETTERS_IN_A_LINE)):
        yield [label if label == CHECK or not number else None, line]


def _doubtful(draft: Draft) -> set[Spot]:
    return {*draft.guessed, *(spot for doubt in draft.doubts for spot in doubt.spots)}


def _shown(spot: Spot, doubtful: set[Spot]) -> Cell:
    return f"{MARK} {spot.words}".strip() if spot.where and spot in doubtful else spot.words or None


class OnTheSheet(NamedTuple):
    draft: Draft
    marked: Line  # the cells that the player has left doubtful
    cells: Grid  # with the row of headings


def on_the_sheet(terms: Table, rows: Table) -> OnTheSheet | None:
    """Return the draft that waits on the sheet, if there is one."""
    labels = [cells[0] for cells in rows.body]
    if FROM not in labels and HEADINGS not in labels:
        return None
    if HEADINGS not in labels:
        raise Malformed(
            f"The row of headings is gone, which had {HEADINGS} in front. Put it back, or import again.", rows.where(0)
        )
    grid = [
        [Spot(cell, rows.where(index, at)) for at, cell in enumerate(cells)][1:]
        for index, cells in enumerate(rows.body)
    ]
    said = {
        str(label): Spot(cell, terms.where(0, at))
        for at, (label, cell) in enumerate(zip(terms.header, terms.body[0], strict=True))
    }
    grid = grid[labels.index(HEADINGS) :]
    marked = [spot for line in (said.values(), *grid) for spot in line if spot.words.startswith(MARK)]
    headings, *body = grid = [list(map(_without_its_mark, line)) for line in grid]
    said = {label: _without_its_mark(spot) for label, spot in said.items()}
    source = str(rows.body[labels.index(FROM)][1]) if FROM in labels else rows.sheet
    if UNREAD in labels:
        return OnTheSheet(Draft(said[KIND].words, source, (), body, terms=said), marked, grid)
    places = _headed_columns(headings, body)
    plain = [[line[place] for place in places] for line in body if filled(line[place] for place in places)]
    return OnTheSheet(
        Draft(said[KIND].words, source, [headings[at].words for at in places], plain, terms=said), marked, grid
    )


def _without_its_mark(spot: Spot) -> Spot:
    return Spot(spot.words.removeprefix(MARK).strip() or None, spot.where) if spot.words.startswith(MARK) else spot


def _headed_columns(headings: Line, body: Grid) -> list[int]:
    """Return the columns that count. A cell under no heading would be lost, and so is refused."""
    for place in (place for place, heading in enumerate(headings) if is_blank(heading.value)):
        if cells := filled(line[place] for line in body):
            raise Malformed(f"{quoted(cells[0].value)} stands in a column that has no heading.", cells[0].where)
    return [place for place, heading in enumerate(headings) if heading.words and not heading.words.startswith(UNUSED)]
