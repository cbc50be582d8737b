"""Writes the log, the order of battle or the turns as CSV that a spreadsheet opens correctly."""

import re
from datetime import date
from pathlib import Path

from turnsheet import files
from turnsheet.core.errors import Malformed
from turnsheet.core.session import Session
from turnsheet.core.shared import LOG
from turnsheet.core.values import Cell, choice, quoted

TABLES = ("log", "oob", "turns")
_RUNS_AS_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def export(session: Session, out: Path, table: str = "log", delimiter: str = ",") -> None:
    import pandas  # slow to import, and only an export needs it

    table = choice(*TABLES)(table)
    delimiter = "\t" if delimiter in ("tab", "\\t") else delimiter
    if len(delimiter) != 1 or delimiter.isalnum() or delimiter in "\"'\r\n\0":
        raise Malformed(f"The delimiter must be one sign, such as , or ; or the word tab, and not {quoted(delimiter)}.")
    spec = LOG if table == "log" else session.rules.exports[table]
    rows = session.log.rows if table == "log" else session.rules.views(session.scene)[spec.name]
    frame = pandas.DataFrame([list(map(_field, row)) for row in rows], columns=list(spec.headings), dtype=object)
    words = frame.to_csv(sep=delimiter, index=False, lineterminator="\r\n")
    files.write_text(out, words, "utf-8-sig")


def _field(cell: Cell) -> Cell:
    if isinstance(cell, date):
        return cell.isoformat()
    return f"'{cell}" if isinstance(cell, str) and _RUNS_AS_FORMULA.match(cell) else cell
