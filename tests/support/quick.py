"""A game in memory for the tests of rules, whose views are worked out only when a test looks at them.

A move is read, decided and logged by the real Session. Its views wait, and an Update writes them when they are needed.
A click that depends on what the sheets show is written in full: a button, typing, a rename, a look, Undo and Redo.
"""

from unittest import mock

from turnsheet.engine import writing
from turnsheet.engine.session import Session
from turnsheet.engine.stamp import with_count
from turnsheet.games import GAMES
from turnsheet.tables.schema import Role

_WRITTEN_AT_ONCE = (Role.LOG, Role.CHART, Role.FORM)


class QuickHost:
    """Stands in front of a MemoryHost, and brings its views up to date before anyone sees or changes them."""

    # A test that replaces `write` needs in_memory(), and is told so by an AttributeError.
    __slots__ = ("_views", "is_stale", "may_wait", "memory")

    def __init__(self, memory, rules):
        self.memory = memory
        self.is_stale = False
        self.may_wait = True
        self._views = {name for name, spec in rules.tables.items() if spec.role not in _WRITTEN_AT_ONCE}

    def session(self):
        return _QuickSession(self) if self.may_wait else Session(self, GAMES)

    def catch_up(self):
        if self.is_stale:
            self.is_stale = False
            Session(self.memory, GAMES).play([])

    @property
    def cells(self):
        """The cells themselves. A test that takes them is about the sheets, so each later click is written in full."""
        self.catch_up()
        self.may_wait = False
        return self.memory.cells

    @cells.setter
    def cells(self, cells):
        self.is_stale = self.may_wait = False
        self.memory.cells = cells

    @property
    def selection(self):
        return self.memory.selection

    @selection.setter
    def selection(self, areas):
        self.catch_up()
        self.memory.selection = areas

    def read(self, tables):
        if not self._views.isdisjoint(tables):
            self.catch_up()
        return self.memory.read(tables)

    def write(self, changes, save, logged=None):
        self.catch_up()
        return self.memory.write(changes, save, logged)

    def __getattr__(self, name):
        if name.startswith("_"):
            raise AttributeError(name)
        self.catch_up()
        return getattr(self.memory, name)


class _QuickSession(Session):
    """Reads the views as they stand. Stale ones still match the stamp's check, so they are not taken for typing."""

    def __init__(self, host):
        super().__init__(host.memory, GAMES)
        self._quick = host
        self._is_in_full = False

    def play(self, commands, dice=None, by_button=False, warned=False):
        if by_button:
            self._start_in_full()
        return super().play(commands, dice, by_button, warned)

    def look(self, *args):
        self._start_in_full()
        return super().look(*args)

    def undo(self):
        self._start_in_full()
        return super().undo()

    def redo(self):
        self._start_in_full()
        return super().redo()

    def _start_in_full(self):
        if self._quick.is_stale:
            self._quick.catch_up()
            self.__init__(self._quick)
        self._is_in_full = True

    def _write(self, forms):
        if self._can_views_wait():
            with mock.patch.object(writing, "shown", lambda *_: {}):
                outcome = super()._write(forms)
            self._quick.memory.write(list(filter(None, [with_count(self.book, len(self.log.rows))])), save=False)
            self._quick.is_stale = True
            return outcome
        if self._quick.is_stale:
            self.reading.untouched = None  # or a look would leave the other views as they are
        outcome = super()._write(forms)
        self._quick.is_stale = False
        return outcome

    def _can_views_wait(self):
        click = self._click
        return not self._is_in_full and not click.renames and click.selected is None and self.reading.untouched
