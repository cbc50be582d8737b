"""Writes the log, the order of battle or the turns as CSV that a spreadsheet opens correctly."""

import re
from collections.abc import Sequence
from datetime import date
from pathlib import Path

from turnsheet.engine.opening import Games, bare_log
from turnsheet.engine.session import Session
from turnsheet.errors import Malformed, Refusal
from turnsheet.exchange import displace
from turnsheet.tables.host import Host
from turnsheet.tables.schema import TableSpec
from turnsheet.tables.shared import LOG
from turnsheet.tables.table import Cells
from turnsheet.tables.values import Cell, choice, quoted

TABLES = ("log", "oob", "turns")
_AS_LOGGED = "The log has the charts as they were at the last click, because of this:"
_RUNS_AS_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def export(
    session: Session, game: str, out: Path, table: str = "log", delimiter: str = ",", player: str | None = None
) -> list[str]:
    """`game` is the workbook's file. Gives notes for the player."""
    spec = LOG if table == "log" else session.rules.exports[table]
    rows: Sequence[Cells]
    if not player:
        rows = session.log.rows if table == "log" else session.rules.views(session.scene)[spec.name]
    elif session.rules.export_for and table != "log":
        rows = session.rules.export_for(session.scene, table, player)
    else:
        raise Malformed(f"This game's {table} is for both players, so it takes no player.")
    return displace.write(out, _csv(spec, rows, delimiter), displace.subject(session, game, f"{table}{player or ''}"))


def export_from(
    host: Host, games: Games, game: str, out: Path, table: str, delimiter: str, player: str | None
) -> list[str]:
    """A sound log exports even from a workbook that no longer plays."""
    table = choice(*TABLES)(table)
    try:
        session = Session(host, games)
    except Refusal as fault:
        if table != "log":
            raise
        try:
            log = bare_log(host)
        except Refusal:
            raise fault from None
        return [*displace.write(out, _csv(LOG, log.rows, delimiter), game), f"{_AS_LOGGED} {fault}"]
    notes = session.opened.file_notes + export(session, game, out, table, delimiter, player)
    if session.reading.chart_refusal:
        return [*notes, f"{_AS_LOGGED} {session.reading.chart_refusal}"]
    return notes + ["What has been typed since the last click is left out. Run update first."] * session.has_typing()


def _csv(spec: TableSpec, rows: Sequence[Cells], delimiter: str) -> bytes:
    import pandas  # slow to import, and only an export needs it

    delimiter = "\t" if delimiter in ("tab", "\\t") else delimiter
    if len(delimiter) != 1 or delimiter.isalnum() or delimiter in "\"'\r\n\0":
        raise Malformed(f"The delimiter must be one sign, such as , or ; or the word tab, and not {quoted(delimiter)}.")
    frame = pandas.DataFrame([list(map(_field, row)) for row in rows], columns=list(spec.headings), dtype=object)
    return str(frame.to_csv(sep=delimiter, index=False, lineterminator="\r\n")).encode("utf-8-sig")


def _field(cell: Cell) -> Cell:
    if isinstance(cell, date):
        return cell.isoformat()
    return f"'{cell}" if isinstance(cell, str) and _RUNS_AS_FORMULA.match(cell) else cell
