"""What the fresh sheets are built with."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from turnsheet.engine.contents import Contents, scene_of, whole_workbook
from turnsheet.engine.opening import Opened
from turnsheet.engine.rules import Tables
from turnsheet.engine.selection import Selection
from turnsheet.migrate.sheets.retired import is_remade
from turnsheet.tables.schema import Role, TableSpec
from turnsheet.tables.shared import LOG, SAVED
from turnsheet.tables.table import Cells, Row, Table
from turnsheet.tables.values import Cell, fold

_ONCE_TYPED = ("Weather", "Trafficability")


def contents_with(opened: Opened, inputs: Tables) -> Contents:
    """Return the `inputs` row for row, with what the player has typed, and all other tables as the log has them."""
    entries, book = _entries(opened, inputs), opened.book
    contents = whole_workbook(opened.rules, opened.log, _with_the_weather(opened, entries))
    for spec in opened.rules.tables_in(Role.FORM):
        contents[spec.name] = [(label, entries.get(fold(label))) for label, _ in contents[spec.name]]
    on_lists = {spec.name for sheet in opened.rules.sheets if sheet.kind == "list" for spec in sheet.tables}
    for spec in filter(book.has, opened.rules.tables.values()):
        built = contents[spec.name]
        if spec is SAVED:
            contents[spec.name] = _without_the_check(built)
        elif spec.role is Role.FORM:
            continue
        elif spec.name in inputs:
            contents[spec.name] = _as_typed(spec, inputs[spec.name], built)
        elif spec.name in on_lists and not is_remade(spec, opened):
            contents[spec.name] = _in_the_players_order(spec, book.table(spec), built)
    if book.has(LOG):
        contents[LOG.name] = _log_as_sorted(book.table(LOG), contents[LOG.name])
    return contents


def _without_the_check(stamp: Sequence[Cells]) -> list[Cells]:
    """Return the stamp with no check of the views, since those may hold typing."""
    return [[None if name == "Check" else cell for name, cell in zip(SAVED.headings, stamp[0], strict=True)]]


def _entries(opened: Opened, inputs: Tables) -> dict[str, Cell]:
    """Return what is typed in the old forms, by folded label."""
    forms = (spec for spec in opened.rules.tables_in(Role.FORM) if spec.name in inputs)
    return {fold(label): entry for spec in forms for label, entry in _rows(spec, inputs[spec.name])}


def _with_the_weather(opened: Opened, entries: Mapping[str, Cell]) -> Selection:
    """Return the selection, with the next turn's conditions. A released workbook has those in cells."""
    typed = {name: str(entry) for name in _ONCE_TYPED if fold(entry := entries.get(fold(name)))}
    if not typed:
        return opened.stamp.selection
    scene = scene_of(opened.rules, opened.log)
    # A cell that only repeats today's condition has not been typed in.
    today = {name: None if name in scene.charts.driven else getattr(scene.state, name.lower()) for name in typed}
    chosen = {name: value for name, value in typed.items() if fold(value) != fold(today[name])}
    return replace(opened.stamp.selection, conditions={scene.state.turn + 1: chosen} if chosen else {})


def _as_typed(spec: TableSpec, old: Table, built: Sequence[Cells]) -> list[Cells]:
    """Return a chart or a tracker as it is. A tracker gets the columns that are new to it from the log."""
    by_name = {} if spec.role is Role.CHART else {cells[0]: cells for cells in built}
    is_new = [old.position(heading) is None for heading in spec.headings]
    return [
        [now if new else was for was, now, new in zip(row, by_name.get(row[0], row), is_new, strict=True)]
        for row in _rows(spec, old)
    ]


def _in_the_players_order(spec: TableSpec, table: Table, built: Sequence[Cells]) -> Sequence[Cells]:
    """Return a view as this build writes it, with at least as many rows as it had. A row with a key keeps its place."""
    old, empty = _rows(spec, table), (None,) * len(spec.columns)
    if spec.room and not spec.key:  # other tables stand under it
        return built
    if not spec.key:
        return [*built, *[empty] * (len(old) - len(built))]
    key, waiting = spec.headings.index(spec.key), _by_key(spec, built)
    # A row that the log does not know is the player's own in a view, and one of a lost click in a tracker.
    placed = [waiting.pop(cells[key], cells if spec.role is Role.VIEW else empty) for cells in old]
    return [*placed, *waiting.values()]


def _log_as_sorted(table: Table, built: Sequence[Cells]) -> Sequence[Cells]:
    """Return the log as the player has sorted it, unless a row is missing."""
    rows, by_number = _rows(LOG, table), _by_key(LOG, built)
    numbers = {row[0] for row in rows} & by_number.keys()
    if numbers != set(list(by_number)[: len(numbers)]):
        return built
    as_sorted = [by_number.pop(row[0], (None,) * len(row)) for row in rows]
    while as_sorted and as_sorted[-1][0] is None:
        as_sorted.pop()
    return [*as_sorted, *by_number.values()]


def _rows(spec: TableSpec, table: Table) -> list[Cells]:
    return [Row(table, index, cells).under(spec.headings) for index, cells in enumerate(table.body)]


def _by_key(spec: TableSpec, rows: Sequence[Cells]) -> dict[object, Cells]:
    return {cells[spec.headings.index(spec.key) if spec.key else 0]: cells for cells in rows}
