"""The one row in which a workbook speaks of itself."""

from typing import NamedTuple

from turnsheet.errors import BrokenLog, Damaged, Malformed
from turnsheet.saves.formats import refuse_newer
from turnsheet.tables import limits
from turnsheet.tables.book import Book
from turnsheet.tables.host import Change
from turnsheet.tables.shared import SAVED
from turnsheet.tables.values import whole

_COUNT = "Log rows shown"


class Stamp(NamedTuple):
    rows_shown: int | None = None  # how much of the log the sheets show
    edition: int = 1
    check: str = ""  # of the views, as they were written


def read_stamp(book: Book) -> Stamp:
    if not book.has(SAVED):
        return Stamp()
    table = book.table(SAVED)
    rows = table.rows(SAVED.needed)
    changed = f"Turnsheet keeps the one row of the table '{SAVED.title}', and it has been changed."
    if len(rows) != 1:
        raise BrokenLog(changed, table.where(0))
    row, number = rows[0], whole(1, 10**9)
    try:
        refuse_newer(row.get("Format", number), row.where("Format"))
        shown, edition = row.get(_COUNT, whole(1, limits.LOG_ROWS)), row.maybe("Edition", number) or 1
    except Malformed as fault:
        raise BrokenLog(changed, fault.where) from fault
    return Stamp(shown, edition, str(row["Check"]))


def stamp_if_sound(book: Book) -> Stamp:
    try:
        return read_stamp(book)
    except Damaged:
        return Stamp()


def with_count(book: Book, rows_shown: int) -> Change | None:
    """Sets the count, and leaves the rest of the row."""
    (row,) = book.table(SAVED).rows(SAVED.needed)
    return book.put(SAVED, {row.index: [str(rows_shown) if name == _COUNT else row[name] for name in SAVED.headings]})
