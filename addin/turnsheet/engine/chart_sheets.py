"""The charts during one click: as the player has left them, and then as they follow the click's renames."""

from collections.abc import Iterator, Sequence

from turnsheet.engine.chart_log import ChartEdited, LoggedCharts
from turnsheet.engine.events import Clocked, Event, effects_of
from turnsheet.engine.log import Log
from turnsheet.engine.renames import Renamed, followed
from turnsheet.engine.rules import AnyRules, Tables
from turnsheet.engine.sorted_alone import check_chart
from turnsheet.tables.book import Book
from turnsheet.tables.host import Change
from turnsheet.tables.schema import Role
from turnsheet.tables.table import Cells, Row, Table


class ChartSheets:
    """A chart that the workbook has lost, or that is newer than it, is as the log has it."""

    def __init__(
        self, rules: AnyRules, book: Book, log: Log, logged: LoggedCharts, now: Clocked, unsaved: Sequence[Event]
    ) -> None:
        """A chart that the `unsaved` events have edited is as the log has it too, and its sheet is to follow."""
        self._rules, self._book, self._log, self._now = rules, book, log, now
        self._specs = rules.tables_in(Role.CHART)
        self.logged = logged
        self._sheets = {s.name: book.table(s) if book.has(s) else self.logged.table(s) for s in self._specs}
        self._followed = False
        self._rewritten: set[str] = set()
        for name in {edit.chart for edit in effects_of(ChartEdited, unsaved)}:
            self._replace(name, logged.rows(rules.tables[name]))
        self.edits = self._edits_since(self.logged)
        self.were_edited = bool(self.edits)  # also if the edits turn out to be renames
        for spec in self._specs if self.edits else ():
            if book.has(spec):
                check_chart(book, spec, self.logged.rows(spec))

    @property
    def tables(self) -> Tables:
        return {spec.name: self.logged.completed(spec, self._sheets[spec.name]) for spec in self._specs}

    @property
    def logged_tables(self) -> Tables:
        return {spec.name: self.logged.table(spec) for spec in self._specs}

    def follow(self, renames: Sequence[Renamed]) -> None:
        self._sheets, self._followed = followed(self._rules.tables, self._sheets, renames), True

    def rewrite(self, name: str, rows: Sequence[Cells]) -> None:
        """For a command that edits a chart."""
        self._replace(name, rows)
        self._rewritten.add(name)

    def _replace(self, name: str, rows: Sequence[Cells]) -> None:
        spec, old = self._rules.tables[name], self._sheets[name]
        body = [*rows, *[[None] * len(spec.columns)] * (len(old.body) - len(rows))]
        self._sheets[name] = Table(spec.title, spec.headings, body, old.sheet, old.top, old.left)

    def respell(self, renames: Sequence[Renamed]) -> None:
        """As `follow`, for names that the log has already: where the sheets differ in those, that is no edit."""
        self.follow(renames)
        self.edits = self._edits_since(self.logged)

    def following(self) -> list[Event]:
        """The edits that commands and renames have made, after the player's own."""
        if not self._followed and not self._rewritten:
            return []
        edited = LoggedCharts(self._rules.name, self._log.events + self.edits)
        return [event._replace(minor=not self._rewritten) for event in self._edits_since(edited)]

    def first_records(self, now: Clocked) -> list[Event]:
        """Of the charts that the workbook has and the log lacks, unless an edit records them."""
        edited = {edit.chart for edit in effects_of(ChartEdited, self.edits + self.following())}
        specs = (spec for spec in self._specs if self._book.has(spec) and spec.name not in edited)
        return [event for spec in specs for event in self.logged.first_record(spec, now)]

    def changes(self) -> Iterator[Change | None]:
        for spec in self._specs:
            table = self._sheets[spec.name]
            if self._book.has(spec) and table is not self._book.table(spec):
                rows = (Row(table, index, cells) for index, cells in enumerate(table.body))
                yield self._book.put(spec, {row.index: row.under(spec.headings) for row in rows})

    def _edits_since(self, logged: LoggedCharts) -> list[Event]:
        specs = (
            spec for spec in self._specs if self._book.has(spec) or logged.has(spec) or spec.name in self._rewritten
        )
        return [event for spec in specs for event in logged.edits(spec, self._sheets[spec.name], self._now)]
