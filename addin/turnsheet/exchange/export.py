"""Writes the log, the order of battle or the turns as CSV that a spreadsheet opens correctly."""

import re
from collections.abc import Sequence
from datetime import date
from pathlib import Path

from turnsheet.engine.session import Session
from turnsheet.errors import Malformed
from turnsheet.exchange import displace
from turnsheet.saves.saved_log import SavedLog
from turnsheet.tables.schema import TableSpec
from turnsheet.tables.shared import LOG
from turnsheet.tables.table import Cells
from turnsheet.tables.values import Cell, quoted

TABLES = ("log", "oob", "turns")
_RUNS_AS_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def export(
    session: Session, game: str, out: Path, table: str = "log", delimiter: str = ",", player: str | None = None
) -> list[str]:
    """Export a table of the workbook whose file is `game`. Gives notes for the player."""
    spec = LOG if table == "log" else session.rules.exports[table]
    rows: Sequence[Cells]
    if not player:
        rows = session.log.rows if table == "log" else session.rules.views(session.scene)[spec.name]
    elif session.rules.export_for and table != "log":
        rows = session.rules.export_for(session.scene, table, player)
    else:
        raise Malformed(f"This game's {table} is for both players, so it takes no player.")
    return displace.write(out, _csv(spec, rows, delimiter), displace.subject(session, game, f"{table}{player or ''}"))


def export_log(log: SavedLog, game: str, out: Path, delimiter: str) -> list[str]:
    """Write a log as it is saved, with no workbook around it."""
    return displace.write(out, _csv(LOG, log.rows, delimiter), game)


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
