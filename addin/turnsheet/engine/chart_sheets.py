"""The charts during one click: as the player has left them, and then as the click changes them."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from msgspec.structs import replace

from turnsheet.engine.chart_log import ChartEdited, ChartRows, LoggedCharts, rows_on
from turnsheet.engine.events import Clocked, Event, effects_of
from turnsheet.engine.opening import Opened
from turnsheet.engine.renames import Renamed, followed, renamed_in
from turnsheet.engine.rules import Tables
from turnsheet.engine.wording import Reader, columns_of, filled_in
from turnsheet.tables.host import Change
from turnsheet.tables.merging import laid_over, merged
from turnsheet.tables.schema import Role, TableSpec
from turnsheet.tables.table import Cells, Table


class ChartSheets:
    """Every chart during a click. One that the workbook has lost is as the log has it."""

    def __init__(self, opened: Opened, now: Clocked) -> None:
        self._rules, self._book, self._log, self._now = opened.rules, opened.book, opened.log, now
        self._specs = self._rules.tables_in(Role.CHART)
        self.logged = opened.charts
        self._sheets = {s.name: self._book.table(s) if self._book.has(s) else self.logged.table(s) for s in self._specs}
        self._changed = False
        self.is_rewritten = False  # by a command
        if opened.is_behind:
            self._catch_up(opened.rows_shown)
        self.edits = self._edits_since(self.logged)
        if worded := [spec for spec in self._edited_by(self.edits) if spec.name in self._rules.wording]:
            for spec in worded:
                self._fill_in(spec)
            self.edits = self._edits_since(self.logged)
        self.were_edited = bool(self.edits)  # also if the edits turn out to be renames

    @property
    def tables(self) -> Tables:
        return dict(self._sheets)

    @property
    def logged_tables(self) -> Tables:
        return {spec.name: self.logged.table(spec) for spec in self._specs}

    def follow(self, renames: Sequence[Renamed]) -> None:
        self._sheets, self._changed = followed(self._rules.tables, self._sheets, renames), True

    def respell(self, renames: Sequence[Renamed]) -> None:
        """Follow renames that the log has already, so that a sheet which differs only in those is not edited."""
        for rename, spec in product(renames, self._specs):
            # A column that had the other name at the last click means something else by it.
            columns = zip(spec.columns, *self.logged.rows(spec), strict=True)
            free = tuple(column for column, *cells in columns if rename.old not in cells)
            self._sheets[spec.name] = renamed_in(replace(spec, columns=free), [rename], self._sheets[spec.name])
        self._changed, self.edits = True, self._edits_since(self.logged)

    def rewrite(self, name: str, rows: Sequence[Cells]) -> None:
        """Replace a chart's rows, for a command that edits it."""
        spec, old = self._rules.tables[name], self._sheets[name]
        body = [*rows, *[[None] * len(spec.columns)] * (len(old.body) - len(rows))]
        self._sheets[name] = Table(spec.title, spec.headings, body, old.sheet, old.top, old.left)
        if name in self._rules.wording:
            self._fill_in(spec)
        self.is_rewritten = True

    def replay(self, click: int, backwards: bool) -> TableSpec | None:
        """Make the chart edits of a click again, or take them back. Gives a chart whose later edits are in the way."""
        before, after = (LoggedCharts(self._log.before(each)) for each in (click, click + 1))
        start, end = (after, before) if backwards else (before, after)
        logged = {edit.chart: edit.headings for edit in effects_of(ChartEdited, self._log.clicks[click])}
        for whole in self._edited_by(self._log.clicks[click]):
            # An upgrade may have added a column since. Those that it filled in from the wording go with that wording.
            read = self._rules.wording.get(whole.name)
            known = {*logged[whole.name], *(columns_of(read) if read else ())}
            spec = replace(whole, columns=tuple(each for each in whole.columns if each.name in known))
            if (rows := merged(_filled(start, spec, read), _filled(end, spec, read), self._rows(spec))) is None:
                return spec
            self._lay(spec, rows)
        return None

    def put_back(self) -> None:
        """Drop every edit that no click has taken up."""
        for spec in self._edited_by(self.edits):
            self._lay(spec, self.logged.rows(spec))

    def following(self) -> list[Event]:
        """Return the edits that this click has made, after the player's. Only a command's are a click to undo."""
        if not self._changed and not self.is_rewritten:
            return []
        edited = LoggedCharts(self._log.events + self.edits)
        return [event._replace(minor=not self.is_rewritten) for event in self._edits_since(edited)]

    def changes(self) -> Iterator[Change | None]:
        for spec in self._specs:
            if self._book.has(spec) and (table := self._sheets[spec.name]) is not self._book.table(spec):
                yield self._book.put_whole(spec, table)

    def _catch_up(self, rows_shown: int) -> None:
        """Give the sheets the edits that they have not shown yet, around any that the player has made since."""
        shown = LoggedCharts(self._log.events[:rows_shown])
        for spec in self._edited_by(self._log.events[rows_shown:]):
            if (rows := merged(shown.rows(spec), self.logged.rows(spec), self._rows(spec))) is not None:
                self._lay(spec, rows)
        if renames := self._log.renames_after(rows_shown):
            self.follow(renames)

    def _fill_in(self, spec: TableSpec) -> None:
        self._sheets[spec.name] = filled_in(spec, self._rules.wording[spec.name], self._sheets[spec.name])

    def _edited_by(self, events: Iterable[Event]) -> list[TableSpec]:
        names = {edit.chart for edit in effects_of(ChartEdited, events)}
        return [spec for spec in self._specs if spec.name in names]

    def _rows(self, spec: TableSpec) -> ChartRows:
        return rows_on(spec, self._sheets[spec.name])

    def _lay(self, spec: TableSpec, rows: ChartRows) -> None:
        self._sheets[spec.name] = laid_over(self._sheets[spec.name], spec.headings, self._rows(spec), rows)
        self._changed = True

    def _edits_since(self, logged: LoggedCharts) -> list[Event]:
        return [event for spec in self._specs for event in logged.edits(spec, self._sheets[spec.name], self._now)]


def _filled(charts: LoggedCharts, spec: TableSpec, read: Reader | None) -> ChartRows:
    """Return a logged chart's rows, with what their wording gives in the columns that are empty."""
    return rows_on(spec, filled_in(spec, read, charts.table(spec))) if read else charts.rows(spec)
