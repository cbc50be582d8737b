"""Writes one of the game's tables as CSV that a spreadsheet opens correctly."""

import csv
import re
from collections.abc import Sequence
from datetime import date
from pathlib import Path

from turnsheet.engine.facts import dice_rows, event_rows
from turnsheet.engine.session import Session
from turnsheet.errors import Malformed
from turnsheet.exchange import displace
from turnsheet.exchange.log_length import with_its_length
from turnsheet.saves.saved_log import SavedLog
from turnsheet.tables.schema import Column
from turnsheet.tables.shared import DICE, EVENTS, EXPORTED_EVENTS, LOG
from turnsheet.tables.table import Cells
from turnsheet.tables.values import Cell, choice, quoted

PLAIN_TABLES = ("events", "dice", "oob", "turns")
TABLES = (*PLAIN_TABLES, "log")
_RUNS_AS_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def table_of(session: Session, table: str, player: str | None = None) -> tuple[Sequence[Column], Sequence[Cells]]:
    """The columns and rows of one of the TABLES, perhaps of one player."""
    rules, scene = session.rules, session.scene
    if player and (table == "log" or not rules.players(scene)):
        raise Malformed(f"This game's {table} is for both players, so it takes no player.")
    if table == "log":
        return LOG.columns, with_its_length(session.log.rows)
    if table in rules.exports:
        return rules.exports[table].columns, rules.exported(scene, table, player)
    facts = rules.facts(scene)
    columns, rows = DICE.columns, dice_rows(facts)
    if table == "events":
        columns, places = EXPORTED_EVENTS, [EVENTS.columns.index(column) for column in EXPORTED_EVENTS]
        rows = [[cells[place] for place in places] for cells in event_rows(facts)]
    whose, place = player and choice(*rules.players(scene))(player), DICE.headings.index("Player")
    return columns, [cells for cells in rows if not whose or cells[place] == whose]


def export(
    session: Session, game: str, out: Path, table: str = "log", delimiter: str = ",", player: str | None = None
) -> list[str]:
    """Export a table of the workbook whose file is `game`. Gives notes for the player."""
    data = _csv(*table_of(session, table, player), delimiter)
    return displace.write(out, data, displace.subject(session, game, f"{table}{player or ''}"))


def export_log(log: SavedLog, game: str, out: Path, delimiter: str) -> list[str]:
    """Write a log as it is saved, with no workbook around it."""
    return displace.write(out, _csv(LOG.columns, with_its_length(log.rows), delimiter), game)


def _csv(columns: Sequence[Column], rows: Sequence[Cells], delimiter: str) -> bytes:
    import pandas  # slow to import, and only an export needs it

    delimiter = "\t" if delimiter in ("tab", "\\t") else delimiter
    if len(delimiter) != 1 or delimiter.isalnum() or delimiter in "\"'\r\n\0":
        raise Malformed(f"The delimiter must be one sign, such as , or ; or the word tab, and not {quoted(delimiter)}.")
    fields = [[_field(cell, delimiter) for cell in row] for row in rows]
    table = pandas.DataFrame(fields, columns=[column.name for column in columns], dtype=object)
    heading = table.head(0).to_csv(sep=delimiter, index=False, lineterminator="\r\n")
    # Calc splits at every comma, semicolon and tab that is not in quotes, whichever of them the file uses.
    body = table.to_csv(sep=delimiter, index=False, header=False, lineterminator="\r\n", quoting=csv.QUOTE_NONNUMERIC)
    return (heading + body).encode("utf-8-sig")


def _field(cell: Cell, delimiter: str) -> Cell:
    if isinstance(cell, date):
        return cell.isoformat()
    if isinstance(cell, float) and delimiter == ";":  # which is the separator where the decimal mark is a comma
        return str(cell).replace(".", ",")
    return f"'{cell}" if isinstance(cell, str) and _RUNS_AS_FORMULA.match(cell) else cell
