"""Finds the game in a workbook: its log, its rules, and the tables that those need."""

from collections.abc import Mapping
from typing import NamedTuple

from turnsheet import limits
from turnsheet.engine.chart_log import LoggedCharts
from turnsheet.engine.rules import AnyRules
from turnsheet.errors import Damaged, Malformed
from turnsheet.saves.formats import refuse_newer
from turnsheet.saves.saved_log import SavedLog
from turnsheet.tables.book import Book, missing
from turnsheet.tables.host import Host
from turnsheet.tables.schema import Role
from turnsheet.tables.shared import LOG, SAVED
from turnsheet.tables.table import Table
from turnsheet.tables.values import quoted, whole

Games = Mapping[str, AnyRules]


class Stamp(NamedTuple):
    """What the workbook says of itself."""

    rows_shown: int  # how much of the log the sheets show
    edition: int


def read_stamp(book: Book) -> Stamp:
    table = book.table(SAVED)
    rows = table.rows(SAVED.needed)
    changed = Damaged(
        f"Turnsheet keeps the one row of the table '{SAVED.title}', and it has been changed. Take that edit back, "
        "or make a fresh workbook with turnsheet export and restore.",
        table.where(0),
    )
    if len(rows) != 1:
        raise changed
    row, number = rows[0], whole(1, 10**9)
    try:
        refuse_newer(row.get("Format", number), row.where("Format"))
        return Stamp(row.get("Log rows shown", whole(1, limits.LOG_ROWS)), row.maybe("Edition", number) or 1)
    except Malformed as fault:
        raise Damaged(changed.cause, fault.where) from fault


def rules_of(saved: SavedLog, games: Games) -> AnyRules:
    if saved.game not in games:
        raise Damaged(f"This Turnsheet does not know the game {quoted(saved.game)}. Upgrade Turnsheet to open it.")
    return games[saved.game]


def needed_tables(book: Book, rules: AnyRules, charts: LoggedCharts) -> dict[str, Table]:
    """Every table that the rules read. A chart that is newer than the game is as in a new one."""
    tables = {}
    for sheet in rules.sheets:
        for spec in (spec for spec in sheet.tables if spec.role is not Role.VIEW):
            is_chart = spec.role is Role.CHART
            if book.has(spec):
                tables[spec.name] = charts.completed(spec, book.table(spec)) if is_chart else book.table(spec)
            elif is_chart and not charts.has(spec):
                tables[spec.name] = charts.table(spec)
            else:
                raise missing(spec, sheet.name)
    return tables


def bare_log(host: Host) -> SavedLog:
    """The log as it is saved, whatever has become of the charts and the other sheets."""
    book = Book(host.read([LOG.name, SAVED.name]))
    try:
        rows_shown = read_stamp(book).rows_shown
    except Damaged:
        rows_shown = None
    return SavedLog.read(book.table(LOG), rows_shown)
