"""The workbook's edition, the log rows that it shows, and a hash of the views that detects typing."""

import hashlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from operator import itemgetter
from typing import NamedTuple

import msgspec

from turnsheet.engine.edition import EDITION, build_of
from turnsheet.engine.rules import AnyRules, Views
from turnsheet.engine.selection import NOTHING_SELECTED, Selection, as_text, from_text
from turnsheet.errors import BrokenLog, Damaged, Malformed, Refusal
from turnsheet.saves.formats import refuse_newer
from turnsheet.tables import limits
from turnsheet.tables.book import Book
from turnsheet.tables.host import Change
from turnsheet.tables.schema import Role, TableSpec
from turnsheet.tables.shared import EVENTS, SAVED, SHOWN
from turnsheet.tables.table import Cells, Table
from turnsheet.tables.values import plain, whole

_COUNT = "Log rows shown"
_ALWAYS = ("Game", "Format", _COUNT)  # a workbook of any edition has these
_number = whole(1, 10**9)


class Stamp(NamedTuple):
    rows_shown: int | None = None  # how much of the log the sheets show
    edition: int = 1
    check: str = ""  # of the views, as they were written
    selection: Selection = NOTHING_SELECTED
    build: str = ""

    def is_current(self, rules: AnyRules) -> bool:
        """Return whether the workbook has the sheets, buttons and VBA that this Turnsheet would build."""
        return (self.edition, self.build) == (EDITION, build_of(rules))


def read_stamp(book: Book) -> Stamp:
    if not book.has(SAVED):
        return Stamp()
    table = book.table(SAVED)
    _refuse_newer(table)
    rows = table.rows(_ALWAYS)
    changed = f"Turnsheet keeps the one row of the table '{SAVED.title}', and it has been changed."
    if len(rows) != 1:
        raise BrokenLog(changed, table.where(0))
    row = rows[0]
    try:
        row.get("Format", _number)  # only to refuse one that is spoiled
        shown, edition = row.get(_COUNT, whole(1, limits.LOG_ROWS)), row.maybe("Edition", _number) or 1
    except Malformed as fault:
        raise BrokenLog(changed, fault.where) from fault
    return Stamp(shown, edition, str(row["Check"]), from_text(str(row["Looking at"])), str(row["Build"] or ""))


def _refuse_newer(table: Table) -> None:
    """Refuse a later release's workbook, whose sheets would look damaged. Only two headings need to be as today."""
    for row in table.rows():
        with suppress(Malformed):
            refuse_newer(row.maybe("Format", _number), row.where("Format"))
        with suppress(Malformed):
            if (row.maybe("Edition", _number) or 0) > EDITION:
                raise Refusal(
                    "This game has been made or upgraded by a newer Turnsheet than the one on this computer. "
                    "Nothing is wrong with it, and it has not been changed. Install the newer Turnsheet to play it."
                )


def stamp_if_sound(book: Book) -> Stamp:
    try:
        return read_stamp(book)
    except Damaged:
        return Stamp()


def with_count(book: Book, rows_shown: int) -> Change | None:
    return _with_cell(book, _COUNT, str(rows_shown))


def with_selection(book: Book, selection: Selection) -> Change | None:
    return _with_cell(book, "Looking at", as_text(selection))


def _with_cell(book: Book, column: str, value: str | None) -> Change | None:
    """Return the change that sets one cell of the stamp, and leaves the rest."""
    (row,) = book.table(SAVED).rows(_ALWAYS)
    return book.put(SAVED, {row.index: [value if name == column else row[name] for name in SAVED.headings]})


def _written(rules: AnyRules) -> list[TableSpec]:
    """Return the tables that the check covers. It leaves out two long ones that have no cell to type in."""
    written = [spec for spec in rules.tables.values() if spec.role in (Role.VIEW, Role.TRACKER)]
    return [spec for spec in written if spec.name not in (SAVED.name, EVENTS.name, SHOWN.name)]


def check_of(rules: AnyRules, views: Views) -> str:
    """Return the check of views that are about to be written."""
    return _check({spec.name: _as_read(views[spec.name]) for spec in _written(rules)})


def _as_read(rows: Iterable[Cells]) -> list[Cells]:
    return [[None if cell == "" else plain(cell) if type(cell) is float else cell for cell in row] for row in rows]


def _check(tables: Mapping[str, Iterable[Cells]]) -> str:
    """Return a hash of the tables. Neither the order of their rows nor the empty ones count."""
    digest = hashlib.sha256()
    for rows in tables.values():
        digest.update(b"".join(sorted(msgspec.json.encode(row) for row in rows if row.count(None) < len(row))) + b";")
    return f"s{digest.hexdigest()[:16]}"  # the letter keeps it from looking like a number


def as_written(rules: AnyRules, book: Book, check: str) -> dict[str, list[Cells]] | None:
    """Return the rows of the views and trackers, if they are still those that the last click gave this check."""
    views: dict[str, list[Cells]] = {}
    for spec in _written(rules):
        places = [book.table(spec).position(heading) for heading in spec.headings] if book.has(spec) else [None]
        if None in places:
            return None
        pick = itemgetter(*places, 0)  # with one more, so that it gives a tuple even for one column
        views[spec.name] = [pick(cells)[:-1] for cells in book.table(spec).body]
    return views if _check(views) == check else None
