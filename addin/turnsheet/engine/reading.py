"""The first step of a click: the game as its log has it, and what the player has typed since."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from turnsheet.engine import recall, typed_cells
from turnsheet.engine.behind import Behind
from turnsheet.engine.chart_sheets import ChartSheets
from turnsheet.engine.commands import Command
from turnsheet.engine.contents import read_logged
from turnsheet.engine.events import Scene
from turnsheet.engine.forms import Forms
from turnsheet.engine.opening import Opened
from turnsheet.engine.renames import Renamed, backwards, reworded
from turnsheet.engine.rules import Views
from turnsheet.engine.selecting import selection_now
from turnsheet.engine.sorted_alone import check_chart, check_tracker
from turnsheet.engine.stamp import as_written
from turnsheet.engine.typed_cells import Names, Typing
from turnsheet.engine.typed_names import typed_over_in_charts
from turnsheet.errors import Refusal
from turnsheet.tables.schema import Role
from turnsheet.tables.table import Table
from turnsheet.tables.values import plain

_MENDED = "The last click was cut short, after it was logged. The sheets are up to date again."


class Reading:
    def __init__(self, opened: Opened) -> None:
        self.opened, self.rules, self.book, self.log = opened, opened.rules, opened.book, opened.log
        for spec in filter(self.book.has, self.rules.tables.values()):
            if spec.role is not Role.VIEW:  # a view does without a column that it lacks
                self.book.table(spec).positions(spec.headings)
        self.events = self.log.events_of(self.log.standing)
        self.state = recall.state_after(self.log, self.rules)
        self.sheets = ChartSheets(opened, self.state)
        if self.sheets.edits:
            for spec in filter(self.book.has, self.rules.tables_in(Role.CHART)):
                check_chart(self.book, spec, opened.charts.rows(spec))
        self._behind = Behind(opened) if opened.is_behind else None
        self.notes = list(opened.notes)
        if opened.is_behind and not opened.unsaved:
            self.notes.append(_MENDED)
        logged = read_logged(self.rules, opened.charts) if self.sheets.edits else None
        self._chart_renames = self._take_out_renames(logged) if logged else []
        self.charts = recall.charts_in(self.sheets.tables, self.rules)
        selection = selection_now(self.rules, opened.stamp.selection, self.state, self.events, self.log.last_click)
        self.last_shown: Scene[Any, Any] = Scene(self.state, logged or self.charts, reworded(self.events), selection)
        self.tables = {**self.sheets.tables, **self._inputs()}  # as they are on the sheets
        self.chart_notes: list[str] = []
        self.chart_refusal: Refusal | None = None
        if self.sheets.edits:
            self._check_chart_edits()

    def typing(self) -> Typing:
        if self.chart_refusal:
            raise self.chart_refusal
        if self.untouched:
            return Typing()
        views = {} if self._behind else self._views
        typing = typed_cells.read_typing(self.rules, self._names, self.book, views)
        typing.commands.extend(self.rules.entailed(self._names.scene, self._names.charts) if self.sheets.edits else ())
        return typing

    def forms(self) -> Forms:
        forms = Forms(self.book, self.rules.tables_in(Role.FORM))
        if self._behind:
            self._behind.release(forms)
        return forms

    def _take_out_renames(self, logged: Any) -> Sequence[Command]:
        """Give the charts their old names again, since one that is renamed in a single cell may make no sense."""
        defined, specs = self.rules.defined(logged), self.rules.tables
        commands = list(typed_over_in_charts(defined, specs, self.sheets.logged_tables, self.sheets.tables))
        if commands:
            self.sheets.respell([Renamed(each.args["what"], each.args["new"], each.args["old"]) for each in commands])
        return commands

    def _inputs(self) -> dict[str, Table]:
        """Return the trackers and forms. A tracker that is gone has had nothing typed into it."""
        tables = {}
        for spec in (*self.rules.tables_in(Role.TRACKER), *self.rules.tables_in(Role.FORM)):
            if self.book.has(spec):
                tables[spec.name] = self.book.table(spec)
            elif spec.name in self._views:
                rows = [list(map(plain, row)) for row in self._views[spec.name]]
                tables[spec.name] = Table(spec.title, spec.headings, rows)
        return tables | dict(self._behind.trackers(self._views) if self._behind else ())

    @cached_property
    def _views(self) -> Views:
        """What the last click wrote."""
        return self.rules.views(self.last_shown)

    @cached_property
    def untouched(self) -> Views | None:
        """What the last click wrote, read from the sheets, which is far quicker. None if anything has been typed."""
        if self._behind or self.sheets.were_edited:
            return None
        return as_written(self.rules, self.book, self.opened.stamp.check)

    @cached_property
    def _names(self) -> Names:
        if not self._behind:
            views = self._views
            for spec in self.rules.tables_in(Role.TRACKER):
                if spec.key and self.book.has(spec):
                    check_tracker(self.book, spec, views[spec.name])
        as_typed = Names(self.last_shown, self.charts, self.tables)
        return typed_cells.read_names(self.rules, as_typed, self.sheets.logged_tables, self._views, self._chart_renames)

    def _check_chart_edits(self) -> None:
        """Check the chart edits. If a click would refuse them, a command that only reads gets the logged charts."""
        try:
            names = self._names
            self.chart_notes = typed_cells.first_few(self.rules.check_edits(names.scene, names.charts, names.tables))
        except Refusal as refusal:
            self.chart_refusal, self.charts, self.sheets.edits = refusal, self.last_shown.charts, []
            return
        if names.renames:
            self.sheets.respell(backwards(names.renames))
            self.charts = recall.charts_in(self.sheets.tables, self.rules)
