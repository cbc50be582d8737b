"""A player in Calc who does everything with the mouse, and whose clicks and keys are counted."""

from tests.support.calc import SCREEN, until
from tests.support.players import Player


class Mouse(Player):
    """Nothing here scrolls, so all that it clicks on is on the screen."""

    def __init__(self, calc, host, game="pls"):
        super().__init__(host, game)
        self.calc, self.clicks, self.keys, self.changes_of_sheet = calc, 0, 0, 0

    @property
    def sheet(self):
        return self.calc.ask("in_front")[0]

    def _click_at(self, x, y, *keys):
        assert 0 < x < SCREEN[0] and 0 < y < SCREEN[1], "that is off the screen"
        for key in keys:
            self.calc.xdotool("keydown", key)
        self.calc.click_at((x, y))
        self.calc.xdotool(*(word for key in keys for word in ("keyup", key)), "sleep", 0.15)
        self.calc.ask("idle")
        self.clicks += 1

    def turn_to(self, sheet):
        left, top, width, height = self.calc.ask("tab_box", sheet)
        self._click_at(left + width // 2, top + height // 2)
        until(lambda: self.sheet == sheet, f"the sheet {sheet}")
        self.changes_of_sheet += 1

    def place(self, name, key, column=""):
        if name in self.rules.screens.lists_to_pick_from:
            line = self.line_of(name, key)
            assert line.sheet == self.sheet
            return self.calc.ask("middle_of_cell", line.reference)
        table = self.table(name)
        assert table.sheet == self.sheet
        row = min((row for row in table.rows() if key in row.cells), key=lambda row: row.cells.index(key))
        return self.calc.ask("middle_of_cell", row.where(column).partition("!")[2])

    def select(self, name, *keys, column=""):
        for place, key in enumerate(keys):
            looks = self.calc.tally("look")
            self._click_at(*self.place(name, key, column), *["ctrl"][:place])
            if name in self.rules.screens.lists_to_pick_from:
                until(lambda looks=looks: self.calc.tally("look") > looks, f"a look at {key}")
        self.keys += len(keys) > 1  # Ctrl is held down

    def add_to_the_picks(self, name, key):
        looks = self.calc.tally("look")
        self._click_at(*self.place(name, key), "ctrl")
        until(lambda: self.calc.tally("look") > looks, f"a look at {key}")

    def enter(self, name, key, column, words):
        self.select(name, key, column=column)
        self.calc.xdotool("type", "--", words)
        self.calc.xdotool("key", "Return", "sleep", 0.15)
        self.keys += len(words) + 1

    def type_rows(self, name, lines):
        """Into a table from its first row on. A tab in a line is the Tab key."""
        table = self.table(name)
        for index, line in enumerate(lines):
            self._click_at(*self.calc.ask("middle_of_cell", table.where(index).partition("!")[2]))
            self.calc.xdotool("type", "--delay", 30, "--", line)
            self.calc.xdotool("key", "Return", "sleep", 0.15)

    def press(self, label, typing=""):
        """Gives the dialogs that came up. Each costs a click more."""
        dialogs = self.calc.click(self.sheet, label, typing=typing)
        self.clicks += 1 + len(dialogs)
        self.keys += len(typing)
        return dialogs

    def scroll_with(self, label):
        """Click one of the buttons that only scroll."""
        self._click_at(*self.calc.ask("middle_of", self.sheet, label))

    def press_named(self, name):
        """Click a button whose words another has too."""
        before = self.calc.tally("click")
        self._click_at(*self.calc.ask("middle_of_shape", f"Click_{name}"))
        until(lambda: self.calc.tally("click") > before, f"the click on {name}")
