"""Reads an exported log, also after a spreadsheet has opened and saved it."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from pathlib import Path

from turnsheet.errors import Damaged, Malformed
from turnsheet.exchange.incoming import WORKBOOK_STARTS, csv_file, encoding_of
from turnsheet.exchange.log_length import check_and_length
from turnsheet.saves import files
from turnsheet.saves.entry import unchecked_detail
from turnsheet.saves.saved_log import SavedLog, cell_mark, marks
from turnsheet.tables import limits
from turnsheet.tables.dates import spellings
from turnsheet.tables.shared import LOG
from turnsheet.tables.table import Cells, Table
from turnsheet.tables.values import SCIENTIFIC, UNSTORABLE, Cell, fold, is_blank, plain, tidy

_NUMBER = re.compile(r"(-?[0-9]{1,9})(?:[.,]0+)?")
_UNIT, _DATE = LOG.headings.index("Unit"), LOG.headings.index("Date")


def read_log(path: Path, cut_short: bool = False) -> SavedLog:
    """Read a log. One that has lost its last rows is refused, unless the player knows that it is `cut_short`."""
    data = files.read_limited(path)
    if data.startswith(WORKBOOK_STARTS):
        raise Damaged(f"{path.name} is a workbook. Restore needs the log as CSV: export it, or save it as CSV.")
    file = csv_file(path.name, data.decode(encoding_of(path.name, data), "replace"), limits.LOG_ROWS)
    table = _table_in(path.name, file.sheets[0].cells)
    places = table.positions(LOG.headings)
    body = [list(row) for row in table.body]
    length = 0
    for row in body:
        row[places[-1]], its_length = check_and_length(row[places[-1]])
        length = its_length or length
        for place, cell in zip(places, _as_written([row[place] for place in places]), strict=True):
            row[place] = cell
    whole_rows = [row for row in body if len(marks(row[places[-1]])) == len(places) - 1]
    last = max((number for row in whole_rows if isinstance(number := row[places[0]], int)), default=0)
    if last < length and not cut_short:
        raise Damaged(
            f"{path.name} is cut short: it ends at row {last:,} of the {length:,} that were exported. Export the log "
            "again, or use another copy. If there is none, --cut-short restores the game as far as this file goes."
        )
    try:
        if last < length:
            return SavedLog.read(table.holding(whole_rows), shown=1)
        return SavedLog.read(table.holding(body))
    except Damaged as fault:
        raise Damaged(f"{fault.cause} Export the log again, or use an earlier export.", fault.where) from fault


def _table_in(name: str, rows: Sequence[Cells]) -> Table:
    """Return the log's rows, from under any titles."""
    headings = set(map(fold, LOG.headings))
    top = next(
        (index for index, row in enumerate(rows) if len(headings & set(map(fold, row))) > len(headings) / 2), None
    )
    if top is None:
        raise Damaged(f"{name} has no header row with the columns of a log, such as Number and Sentence.")
    width = len(rows[top])
    table = Table(
        name, rows[top], [[*row[:width], *[None] * (width - len(row))] for row in rows[top + 1 :]], top=top + 1
    )
    for index, row in enumerate(rows[top + 1 :]):
        if not all(map(is_blank, row[width:])):
            raise Malformed("This row has more cells than the header.", table.where(index, width))
    return table


def _as_written(row: Cells) -> list[Cell]:
    """Undo what a spreadsheet does to a CSV file. A cell's mark picks among the spellings it may have had."""
    *cells, check = [UNSTORABLE.sub("?", tidy(str(cell or ""))) for cell in row]
    written = dict(enumerate(marks(check.lower())))
    restored: list[Cell] = []
    for place, cell in enumerate(cells):
        guesses = _guesses(place, cell, cells[-1])
        best = next((guess for guess in guesses if cell_mark(guess) == written.get(place)), cell)
        numeric = LOG.columns[place].kind == "number" and re.fullmatch("0|-?[1-9][0-9]{0,8}", best)
        restored.append(int(best) if numeric else best or None)
    return [*restored, check.lower() or None]


def _guesses(place: int, cell: str, details: str) -> Iterator[str]:
    if place == _UNIT and (name := unchecked_detail(details, "spelled")):
        yield str(name)
    if place == _DATE:
        yield from _days(cell)
    if LOG.columns[place].kind == "number" and (number := _NUMBER.fullmatch(cell)):
        yield number[1]
    if SCIENTIFIC.fullmatch(cell):
        yield str(plain(float(cell)))
    yield from (cell, cell.lower(), cell.capitalize())


def _days(cell: str) -> Iterator[str]:
    if re.fullmatch("[0-9]{5}", cell):
        yield (date(1899, 12, 30) + timedelta(int(cell))).isoformat()
    # Without a time of midnight, or the letter that stands for "year" in Bulgarian and Polish.
    for year, month, day in spellings(re.sub(r"[ t]0?0:00.*| ?[^\W\d]\.$", "", fold(cell)), 0):
        yield f"{year % 100 + 1900}-{month:02}-{day:02}"
