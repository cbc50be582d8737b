"""Writes the log, the order of battle or the turns as CSV that a spreadsheet opens correctly."""

import re
from collections.abc import Sequence
from datetime import date
from pathlib import Path

from turnsheet import files
from turnsheet.engine.opening import Games, bare_log
from turnsheet.engine.session import Session
from turnsheet.errors import Malformed, Refusal
from turnsheet.tables.host import Host
from turnsheet.tables.schema import TableSpec
from turnsheet.tables.shared import LOG
from turnsheet.tables.table import Cells
from turnsheet.tables.values import Cell, choice, quoted

TABLES = ("log", "oob", "turns")
_RUNS_AS_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def export(session: Session, out: Path, table: str = "log", delimiter: str = ",") -> None:
    table = choice(*TABLES)(table)
    spec = LOG if table == "log" else session.rules.exports[table]
    _write(out, spec, session.log.rows if table == "log" else session.rules.views(session.scene)[spec.name], delimiter)


def export_or_rescue(host: Host, games: Games, out: Path, table: str, delimiter: str) -> list[str]:
    """A sound log exports even from a workbook that no longer plays. Gives notes for the player."""
    try:
        session = Session(host, games)
    except Refusal as fault:
        if table != "log":
            raise
        try:
            log = bare_log(host)
        except Refusal:
            raise fault from None
        _write(out, LOG, log.rows, delimiter)
        return [f"The log has the charts as they were at the last click, because of this: {fault}"]
    export(session, out, table, delimiter)
    return ["What has been typed since the last click is left out. Run update first."] if session.has_typing() else []


def _write(out: Path, spec: TableSpec, rows: Sequence[Cells], delimiter: str) -> None:
    import pandas  # slow to import, and only an export needs it

    delimiter = "\t" if delimiter in ("tab", "\\t") else delimiter
    if len(delimiter) != 1 or delimiter.isalnum() or delimiter in "\"'\r\n\0":
        raise Malformed(f"The delimiter must be one sign, such as , or ; or the word tab, and not {quoted(delimiter)}.")
    frame = pandas.DataFrame([list(map(_field, row)) for row in rows], columns=list(spec.headings), dtype=object)
    files.write_text(out, frame.to_csv(sep=delimiter, index=False, lineterminator="\r\n"), "utf-8-sig")


def _field(cell: Cell) -> Cell:
    if isinstance(cell, date):
        return cell.isoformat()
    return f"'{cell}" if isinstance(cell, str) and _RUNS_AS_FORMULA.match(cell) else cell
