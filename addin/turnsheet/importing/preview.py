"""Lays a draft out as the rows of the Import sheet."""

import hashlib
import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence

from turnsheet.errors import Malformed
from turnsheet.importing.draft import Doubt, Draft
from turnsheet.tables.grid import Line, Spot, filled, some
from turnsheet.tables.schema import Column, Role, TableSpec
from turnsheet.tables.table import Cells
from turnsheet.tables.values import Cell, fold

MARK = "??"  # in front of a doubtful cell's words, so that it goes when the player types over them
TERMS, KIND = "ImportTerms", "This is"
# The first cell of a row says what it is. Those of the draft have the number of the file's line there.
READ, UNREAD, CHECK, NOTE, DONE, HEADINGS = "Read", "Not read", "Check", "Note", "Done", "Line"
_WIDTHS = (24, 20, *[12] * 28)
ROWS = TableSpec(
    "Imported",
    "What Import has read",
    Role.SCRATCH,
    (
        Column("What", width=9, tones={CHECK: "doubt", UNREAD: "doubt", DONE: "good"}),
        *(Column(f"Cell {number}", width=width) for number, width in enumerate(_WIDTHS, 1)),
    ),
    room=18,
    headed_by=HEADINGS,
    mark=MARK,
)
# Kept unseen beside the terms: the draft's file, what it was read as, and a hash that tells of any correction.
KEPT = SOURCE, READ_AS, AS_LAID_OUT = "From", "Read as", "As laid out"
_LETTERS_IN_A_LINE = 185
_MOST_CHECKS = 8
_IN_A_CHART = re.compile(r"\S+![A-Z]+[0-9]+: (?=\S+ has no )")  # a gap, by a cell that the table does not have yet
_TO_MEND = (
    "Here are the cells as they are. Correct them, and give them headings such as Unit, Turn or Roll: type over their "
    "own, or into the grey row. Accept then reads them again."
)
_AFTER_ACCEPT = "If any of it is wrong, click Undo before you play on. Then correct it below, and click Accept again."


def terms_of(draft: Draft) -> dict[str, Cell]:
    doubtful = _doubtful(draft)
    shown = {label: _shown(spot, doubtful) for label, spot in draft.terms.items()}
    return shown | {KIND: draft.kind or MARK, SOURCE: draft.source, READ_AS: draft.kind if draft.headings else None}


def findings(draft: Draft, said: Sequence[str], notes: Sequence[str]) -> list[Cells]:
    """Return the rows above a draft: what has been read, what to check, and notes."""
    checks = [_check(doubt, draft) for doubt in sorted(draft.doubts, key=lambda doubt: doubt.spots[0].row)]
    if len(checks) > _MOST_CHECKS:
        checks[_MOST_CHECKS - 1 :] = [f"{len(checks) - _MOST_CHECKS + 1} more are marked below."]
    checks += [_IN_A_CHART.sub("", note) for note in notes if _IN_A_CHART.match(note)]
    first = _lines(READ, said) if draft.headings else _lines(UNREAD, [_TO_MEND])
    return [*first, *_lines(CHECK, checks), *_lines(NOTE, (note for note in notes if not _IN_A_CHART.match(note)))]


def accepted(said: Sequence[str], notes: Sequence[str]) -> list[Cells]:
    return [*_lines(DONE, [*said, _AFTER_ACCEPT]), *_lines(NOTE, notes)]


def cells_of(draft: Draft) -> list[Cells]:
    """Return the row of headings and those under it. A column that is not used has its heading in brackets."""
    unused = draft.unused[: max(len(_WIDTHS) - len(draft.headings), 0)]
    rows: list[Cells] = [[HEADINGS, *draft.headings, *(f"({column[0].words})" for column in unused)]]
    doubtful = _doubtful(draft)
    for index, row in enumerate(draft.rows, 1):
        if len(row) > len(_WIDTHS):
            cause = f"The Import sheet has room for {len(_WIDTHS)} columns, and this has {len(row)}."
            raise Malformed(cause, row[-1].where)
        cells = [*row, *(column[index] for column in unused)]
        rows.append([str(_number(row) or ""), *(_shown(spot, doubtful) for spot in cells)])
    return rows


def without_its_mark(cell: Cell) -> Cell:
    return cell.removeprefix(MARK).strip() or None if isinstance(cell, str) else cell


def hash_of(rows: Iterable[Cells]) -> str:
    cells = [
        (down, across, fold(cell)) for down, row in enumerate(rows) for across, cell in enumerate(row) if fold(cell)
    ]
    return f"h{hashlib.sha256(repr(cells).encode()).hexdigest()[:8]}"


def _number(row: Line) -> int:
    """Return the line of the file that a row comes from. Some of its cells may be from further up."""
    return max((spot.row for spot in filled(row)), default=0)


def _check(doubt: Doubt, draft: Draft) -> str:
    """Return a doubt with its place. A cell's address in the file would be taken for one on this sheet."""
    numbers = list(dict.fromkeys(str(spot.row) for spot in doubt.spots if spot.row))
    if not numbers:
        return f"{doubt.spots[0].where}: {doubt.cause}".removeprefix(": ")
    spots, cells = set(doubt.spots), (pair for row in draft.rows for pair in zip(draft.headings, row, strict=False))
    column = next((f", under {heading}" for heading, spot in cells if spot in spots), "")
    return f"Line{'s' if numbers[1:] else ''} {some(numbers)}{column}: {doubt.cause}"


def _lines(label: str, sentences: Iterable[str]) -> Iterator[Cells]:
    paragraphs = (paragraph for each in sentences for paragraph in each.splitlines())
    for number, line in enumerate(line for each in paragraphs for line in textwrap.wrap(each, _LETTERS_IN_A_LINE)):
        yield [label if label == CHECK or not number else None, line]


def _doubtful(draft: Draft) -> set[Spot]:
    return {*draft.guessed, *(spot for doubt in draft.doubts for spot in doubt.spots)}


def _shown(spot: Spot, doubtful: set[Spot]) -> Cell:
    return f"{MARK} {spot.words}".strip() if spot.where and spot in doubtful else spot.words or None
