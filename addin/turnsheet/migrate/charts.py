"""Gives a game the charts, columns, settings and rulings that are newer than it. What it has stays as it is."""

from collections.abc import Mapping, Sequence

from turnsheet.engine.chart_log import ChartEdited, ChartRows, LoggedCharts, recorded, rows_on
from turnsheet.engine.contents import usual_rows
from turnsheet.engine.events import Event, effects_of
from turnsheet.engine.log import Log
from turnsheet.engine.opening import Opened
from turnsheet.engine.rules import AnyRules
from turnsheet.tables.merging import laid_over
from turnsheet.tables.schema import Role, TableSpec
from turnsheet.tables.table import Row, Table
from turnsheet.tables.values import Cell, fold, is_blank

# Rows of a release that no longer hold.
_RETIRED = {
    ("Cards and combat", "The scenario gives no card texts and no combat figures, so those are left to the players."),
    (
        "Cards",
        "The scenario gives no card texts, so their effects are left to the players. "
        "Dice modifier adds attack dice, or takes them away.",
    ),
}
# Rows of a release that have a source by now. Each gives way to today's row of that name, unless it has been edited.
_OUTDATED = {
    ("Close range hits on", 4, "Doubtful: no source was found. An adjacent target is at close range."),
    (
        "Opportunity fire",
        "A squad with a token loses it, and cannot go on it. A machine gun that fires alone stays on it. From "
        "commandsandcolors.net and the publisher's introductory booklet. "
        "Doubtful: a squad that loses it is read as fresh.",
    ),
}


def log_up_to_date(rules: AnyRules, log: Log) -> Log:
    """Return the log with a record of each chart that lacked something. Undo passes over that click."""
    logged, events = LoggedCharts(log.events), list[Event]()
    for spec in rules.tables_in(Role.CHART):
        usual, had = usual_rows(rules, spec), logged.by_heading.get(spec.name)
        rows = usual
        if had is not None:
            rows = _with_new_rows(spec, [_filled(rules, spec, row, usual) for row in had], usual, log)
        if had != [dict(zip(spec.headings, row, strict=True)) for row in rows]:
            events += recorded(spec, rows, log.events[-1], len(had or ()))
    return log.extended([[event._replace(minor=True) for event in events]])


def sheet_up_to_date(rules: AnyRules, spec: TableSpec, table: Table, old: Log) -> Table:
    """Return a chart's sheet with what it lacked. Its rows keep their places, and any edits that `old` lacks."""
    usual = usual_rows(rules, spec)
    table.positions({heading for edit in _edits_of(spec, old) for heading in edit.headings})  # refuses a lost one
    there = [heading for heading in spec.headings if table.position(heading) is not None]
    rows = ({heading: Row(table, 0, cells)[heading] for heading in there} for cells in table.body)
    filled = Table(spec.title, spec.headings, [_filled(rules, spec, row, usual) for row in rows])
    now = rows_on(spec, filled)
    return laid_over(filled, spec.headings, now, _with_new_rows(spec, now, usual, old))


def sheet_as_logged(spec: TableSpec, table: Table, logged: LoggedCharts) -> Table:
    """Return the logged chart for a sheet that cannot be trusted. Rows keep their places, by the player's cells."""
    ours = Table(spec.title, spec.headings, [Row(table, 0, cells).under(spec.headings) for cells in table.body])
    return laid_over(ours, spec.headings, [tuple(row.cells) for row in ours.rows()], logged.rows(spec))


def unconverted(game: Opened) -> list[str]:
    """Return a note, with its cell, on each row whose wording could not be turned into columns."""
    charts = game.rules.tables_in(Role.CHART)
    tables = {spec.name: game.book.table(spec) for spec in charts}
    return [f"{where}: {note}" for where, note in game.rules.unconverted(tables)]


def _filled(rules: AnyRules, spec: TableSpec, row: Mapping[str, Cell], usual: ChartRows) -> tuple[Cell, ...]:
    """Return a row with the columns that it lacks: from its wording, or else from a new game's row of that name."""
    if read := rules.wording.get(spec.name):
        row = {**read(row.get(spec.headings[0])), **row}
    like: Sequence[Cell] = [None] * len(spec.columns)
    if any(heading not in row for heading in spec.headings) and not all(map(is_blank, row.values())):
        names = {spec.headings.index(name): fold(row.get(name)) for name in spec.named_by or spec.headings[:1]}
        like = next((each for each in usual if all(fold(each[at]) == name for at, name in names.items())), like)
    return tuple(row.get(heading, cell) for heading, cell in zip(spec.headings, like, strict=True))


def _with_new_rows(spec: TableSpec, rows: ChartRows, usual: ChartRows, log: Log) -> ChartRows:
    """Return the settings, or a chart that is only for reading, with the rows that this game has never had."""
    rows = [next((new for new in usual if new[0] == row[0]), row) if row in _OUTDATED else row for row in rows]
    if not spec.fields and any(column.typed for column in spec.columns):
        return rows
    known = {fold(row[0]) for row in (*rows, *(row for edit in _edits_of(spec, log) for row in edit.rows))}
    return [row for row in rows if row not in _RETIRED] + [row for row in usual if fold(row[0]) not in known]


def _edits_of(spec: TableSpec, log: Log) -> list[ChartEdited]:
    return [edit for edit in effects_of(ChartEdited, log.events) if edit.chart == spec.name]
