"""Reads sheets that are behind their log, after a crash or a click that was cut short.

Such a cell holds what an earlier click wrote, what a later one did, or what the player has typed. Only the last counts.
"""

import re
from collections.abc import Iterator, Mapping, Sequence

from turnsheet.engine.contents import scene_of
from turnsheet.engine.forms import Forms
from turnsheet.engine.opening import Opened
from turnsheet.engine.renames import renamed_in
from turnsheet.engine.rules import Views
from turnsheet.tables.schema import Role, TableSpec
from turnsheet.tables.shared import SAVED
from turnsheet.tables.table import Cells, Row, Table
from turnsheet.tables.values import fold, plain

_ByName = Mapping[str, Cells]


class Behind:
    def __init__(self, opened: Opened) -> None:
        self._opened = opened
        entries = opened.log.saved.entries
        # The sheets may show any click that the workbook has logged. Of those in the journal, they show none.
        cut_short = range(opened.rows_shown + 1, opened.rows_in_workbook)
        ends = [opened.rows_shown, *(rows for rows in cut_short if entries[rows].click != entries[rows - 1].click)]
        self._logs = [opened.log.up_to(rows) for rows in ends]
        self._scenes = [scene_of(opened.rules, log) for log in self._logs]

    def trackers(self, now: Views) -> Iterator[tuple[str, Table]]:
        """Each tracker as the last click should have left it, with what the player has typed."""
        rules, book, from_journal = self._opened.rules, self._opened.book, bool(self._opened.unsaved)
        earlier = [rules.views(scene) for scene in self._scenes]
        for spec in rules.tables_in(Role.TRACKER):
            if spec is not SAVED and book.has(spec):
                shown = []
                for views, then in zip(earlier, self._logs, strict=True):
                    written = Table(spec.title, spec.headings, views[spec.name])
                    shown.append(_by_name(self._renamed(spec, written, len(then.rows)).body))
                table = self._renamed(spec, book.table(spec), self._opened.rows_shown)
                yield spec.name, _caught_up(spec, table, shown, _by_name(now[spec.name]), log_wins=from_journal)

    def release(self, forms: Forms) -> None:
        """Let go of the real dice that the log has used."""
        rules, scene = self._opened.rules, self._scenes[0]
        rolls = [event.roll for event in self._opened.log.events[self._opened.rows_shown :] if event.roll]
        for name, die in rules.dice(scene.charts).items():
            used = [roll for roll in rolls if roll.source == "typed" and roll.purpose == name]
            spellings = "".join(str(roll.total) for roll in used), "".join(str(f) for roll in used for f in roll.faces)
            for label in die.cells:
                digits = re.sub(r"\D", "", fold(forms.entry(label)))
                if digits and any(digits in each for each in spellings):
                    forms.release(label)

    def _renamed(self, spec: TableSpec, table: Table, rows_shown: int) -> Table:
        return renamed_in(spec, self._opened.log.renames_after(rows_shown), table)


def _by_name(rows: Sequence[Cells]) -> _ByName:
    return {fold(cells[0]): [plain(cell) for cell in cells] for cells in rows if fold(cells[0])}


def _caught_up(spec: TableSpec, table: Table, shown: Sequence[_ByName], now: _ByName, log_wins: bool) -> Table:
    """The table with the log's values around the typing. With `log_wins`, a cell changed by both takes the log's."""
    waiting = dict(now)
    body: list[Cells] = []
    for index, cells in enumerate(table.body):
        row = Row(table, index, cells)
        name = fold(row[spec.headings[0]])
        earlier = [rows[name] for rows in shown if name in rows]
        if (new := waiting.pop(name, None)) is None:
            body.append([None] * len(cells) if earlier and name not in now else cells)
            continue
        cells = list(cells)
        for ours, (column, place) in enumerate(zip(spec.columns, table.positions(spec.headings), strict=True)):
            before = [fold(each[ours]) for each in earlier]
            typed = column.typed and before and fold(row[column.name]) not in before
            if not typed or (log_wins and before != [fold(new[ours])]):
                cells[place] = new[ours]
        body.append(cells)
    for new in waiting.values():
        by_heading = dict(zip(map(fold, spec.headings), new, strict=True))
        body.append([by_heading.get(fold(heading)) for heading in table.header])
    return table.holding(body)
