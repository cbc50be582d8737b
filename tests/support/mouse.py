"""A player in Calc who does everything with the mouse, and whose clicks are counted."""

from tests.support.calc import SCREEN, until
from tests.support.players import Player


class Mouse(Player):
    def __init__(self, calc, host, game="pls"):
        super().__init__(host, game)
        self.calc, self.clicks, self.changes_of_sheet = calc, 0, 0

    @property
    def sheet(self):
        return self.calc.ask("in_front")[0]

    def _click_at(self, x, y, *keys):
        assert 0 < x < SCREEN[0] and 0 < y < SCREEN[1], "that is off the screen"
        held = [word for key in keys for word in ("keydown", key)], [word for key in keys for word in ("keyup", key)]
        self.calc.xdotool("mousemove", x, y, *held[0], "click", 1, *held[1], "sleep", 0.15)
        self.calc.ask("idle")
        self.clicks += 1

    def _click_in(self, box, *keys):
        left, top, width, height = box
        self._click_at(left + width // 2, top + height // 2, *keys)

    def turn_to(self, sheet):
        self._click_in(self.calc.ask("tab_box", sheet))
        until(lambda: self.sheet == sheet, f"the sheet {sheet}")
        self.changes_of_sheet += 1

    def _box(self, name, key, column):
        table = self.table(name)
        assert table.sheet == self.sheet
        row = min((row for row in table.rows() if key in row.cells), key=lambda row: row.cells.index(key))
        box, grid = self.calc.ask("cell_box", row.where(column).partition("!")[2]), self.calc.ask("grid_box")
        assert grid[1] <= box[1] < box[1] + box[3] < grid[1] + grid[3], "that row needs scrolling"
        return box

    def select(self, name, *keys, column=""):
        for place, key in enumerate(keys):
            self._click_in(self._box(name, key, column), *["ctrl"][:place])

    def enter(self, name, key, column, words):
        self.select(name, key, column=column)
        self.calc.xdotool("type", "--", words)
        self.calc.xdotool("key", "Return", "sleep", 0.15)

    def type_rows(self, name, lines):
        """Into a table from its first row on. A tab in a line is the Tab key."""
        table = self.table(name)
        for index, line in enumerate(lines):
            self._click_in(self.calc.ask("cell_box", table.where(index).partition("!")[2]))
            self.calc.xdotool("type", "--delay", 30, "--", line)
            self.calc.xdotool("key", "Return", "sleep", 0.15)

    def choose(self, name, label, option):
        """From a form cell's list: the cell, its arrow, and the option."""
        left, top, width, height = box = self._box(name, label, "Entry")
        self._click_in(box)
        self._click_at(left + width + 8, top + height - 8)
        self._click_at(left + 20, top + height + 10 + 17 * self.rules.tables[name].fields[label].index(option))

    def press(self, label, typing=""):
        """Gives the dialogs that came up. Each costs a click more."""
        dialogs = self.calc.click(self.sheet, label, typing=typing)
        self.clicks += 1 + len(dialogs)
        return dialogs
