"""A window that leaves clicks to the journal, as Calc does, and can be killed at any step. Its cells are in memory."""

import pickle
from copy import copy
from functools import lru_cache
from pathlib import Path
from uuid import uuid4

from msgspec.structs import replace

from tests.support.players import first_cell
from turnsheet.buttons import clicks
from turnsheet.games import GAMES
from turnsheet.hosts.closed import ClosedFile
from turnsheet.hosts.open_window import Window
from turnsheet.saves import files, journal
from turnsheet.tables.host import Area
from turnsheet.xlsx.package import Package
from turnsheet.xlsx.patch import apply_changes


class Killed(BaseException):
    pass


@lru_cache(maxsize=32)  # each kill starts from the same file
def _patched(file, changes):
    package = Package("the game", file)
    apply_changes(
        package, [((package.tables | package.named)[change.table], change) for change in pickle.loads(changes)]
    )
    return package.packed()


class SlowSaver(Window):
    _is_watched = True

    def __init__(self, path, agrees=True):
        self._identity, self.opened = uuid4().hex, []
        self.path, self.name, self.agrees = Path(path), Path(path).name, agrees
        self.said, self.saves, self.steps_left = [], 0, -1
        self._file, self._unsaved = self.path.read_bytes(), []
        self._snapshot = ClosedFile(self.path).read(["GameLog", *GAMES["pls"].tables])
        self._last_rows = dict.fromkeys(Package(self.name, self._file).sheets(), 1)

    def twin(self, steps):
        """The same window, which is killed after so many steps."""
        twin = copy(self)
        twin.steps_left = steps
        return twin

    def step(self):
        self.steps_left -= 1
        if self.steps_left == -1:
            raise Killed

    def click(self, button):
        self.said = []
        clicks.click(self, button)
        return self.said

    def select(self, row):
        self._snapshot = replace(self._snapshot, selection=[row if isinstance(row, Area) else first_cell(row)])

    @property
    def log(self):
        return [tuple(row) for row in self._snapshot.cells["GameLog"][1:] if row[-1]]

    def read(self, tables):
        return replace(self._snapshot, journal=journal.open_rows(self.path))

    def _values(self, areas):
        log, rows = self._snapshot.areas["GameLog"], self._snapshot.cells["GameLog"]
        return {a: [row[a.left - 1 : a.right] for row in rows[a.top - log.top : a.bottom - log.top + 1]] for a in areas}

    def _put(self, changes):
        self.step()
        areas, cells = dict(self._snapshot.areas), dict(self._snapshot.cells)
        for change in changes:
            area = areas[change.table] = change.grown
            rows = cells[change.table] = list(map(list, cells[change.table]))
            rows += [[None] * len(rows[0]) for _ in range(area.bottom - area.top + 1 - len(rows))]
            for top, left, values in change.blocks:
                for row, new in zip(rows[top - area.top :], values, strict=False):
                    row[left - area.left : left - area.left + len(new)] = new
        self._snapshot, self._unsaved = replace(self._snapshot, areas=areas, cells=cells), [*self._unsaved, changes]

    def _finish(self, save):
        self.step()
        if save:
            for changes in self._unsaved:
                self._file = _patched(self._file, pickle.dumps(changes))
            self._unsaved, self.saves = [], self.saves + 1
            files.replace(self.path, self._file)

    def save_as(self, path):
        self.path, self.name = path, path.name
        self._finish(save=True)

    def open(self, path):
        self.opened.append(path)

    define = ask = choose_file = turn_to = copy_to = close_afterwards = None  # no test of the journal needs them

    def say(self, message, refused=False):
        assert not refused, message
        self.said.append(message)

    def confirm(self, question):
        self.said.append(question)
        return self.agrees
