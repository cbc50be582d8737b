"""A player who brings printed files to an empty game in memory."""

from tests.support.players import Player, on_the_rules
from turnsheet.buttons import import_buttons
from turnsheet.engine.commands import Command
from turnsheet.engine.session import Session
from turnsheet.errors import Refusal
from turnsheet.exchange.incoming import with_files_read
from turnsheet.games import GAMES
from turnsheet.games.bcs.roll_tables.rolling import odds
from turnsheet.tables.host import Area, Snapshot
from turnsheet.tables.table import column_letters


class Importer(Player):
    """Its game runs from 1 Oct to 30 Nov 1943. A file is given as its path, or as its lines with | between cells."""

    def __init__(self, folder, players="Red,Blue"):
        empty = on_the_rules("campaign", players=players, start="1 Oct 1943", end="30 Nov 1943")
        super().__init__(empty.host, "campaign")
        self.folder = folder

    def file(self, lines):
        if not isinstance(lines, list):
            return lines
        path = self.folder / "f.txt"
        path.write_text("\n".join(lines).replace("|", "\t"), "utf-8")
        return path

    def bring(self, command, lines, /, **args):
        """Gives all that the game says."""
        args["roster" if command == "import" else "file"] = self.file(lines)
        outcome = self.session().play([with_files_read(Command(command, args))])
        return "\n".join([*outcome.sentences, *outcome.notes])

    def chart(self, lines, dice="1d6", name="T", **args):
        return self.bring("chart", lines, name=name, dice=dice, **args)

    def results(self, turn=1):
        """What each throw gives on the last table, by column."""
        rows = self.session().scene.charts.game_tables[-1].rows_on(turn)
        totals = sorted(map(rows.total, rows.dice.ways()))
        return {column: [rows.find(total, column) for total in totals] for column in rows.columns}

    def odds(self, modifier=0, column=None):
        return odds(self.session().scene, "T", modifier, column)[0]["odds"]

    def units(self, *keys):
        return {unit["unit"]: tuple(unit[key] for key in keys) for unit in self.status()["units"]}

    def orders(self, chart="OrderOfArrival"):
        """The filled cells of each row."""
        return [tuple(cell for cell in row.values() if cell is not None) for row in self.rows(chart)]


class AtTheSheet:
    """The same player at the buttons of the Import sheet, in a window that has that sheet in memory."""

    def __init__(self, player):
        self._player, self._said, self._answers, self.agrees = player, [], [], True
        (terms, rows) = next(sheet for sheet in player.rules.sheets if sheet.name == "Import").tables
        self._cells = {spec.name: [list(spec.headings), [None] * len(spec.headings)] for spec in (terms, rows)}
        self._corners = {terms.name: (5, 2), rows.name: (8, 1)}
        self.rows, self._file = self._cells[rows.name], None

    def click(self, name):
        """Gives its dialogs."""
        self._said = []
        try:
            import_buttons.carry_out(self, Session(self, GAMES), self._player.rules.all_buttons[name])
        except Refusal as refusal:
            self._said.append(str(refusal))
        return self._said

    def choose(self, lines, answers=()):
        self._file, self._answers = self._player.file(lines), list(answers)
        return self.click("import_file")

    def accept(self):
        return self.click("accept")

    def lines(self, label):
        found, is_under = [], False
        for first, words, *_ in self.rows:
            is_under = first == label or (is_under and not first and bool(words))
            found += [words] * is_under
        return found

    def draft(self):
        """The headings and the rows under them, as wide as the widest."""
        top = next((index for index, row in enumerate(self.rows) if row[0] == "Line"), len(self.rows))
        rows = [row[1:] for row in self.rows[top:] if any(row)]
        width = max((place + 1 for row in rows for place, cell in enumerate(row) if cell), default=0)
        return [row[:width] for row in rows]

    def cell_with(self, words):
        index, row = next((index, row) for index, row in enumerate(self.rows) if words in row)
        return f"{column_letters(row.index(words) + 1)}{8 + index}"

    def type_over(self, cells):
        """Type over each of these words: in the yellow cells at the top, or in the rows."""
        for row, width in [(self._cells["ImportTerms"][1], 5), *((row, len(row)) for row in self.rows)]:
            row[:width] = [cells.get(cell, cell) for cell in row[:width]]

    # What the buttons ask of a window.

    def read(self, tables):
        if not any(name in self._cells for name in tables):
            return self._player.host.read(tables)
        areas = {
            name: Area("Import", top, left, top + len(self._cells[name]) - 1, left + len(self._cells[name][0]) - 1)
            for name, (top, left) in self._corners.items()
        }
        return Snapshot(areas, self._cells)

    def write(self, changes, save, logged=None):
        for change in (change for change in changes if change.table in self._cells):
            rows, (block,) = self._cells[change.table], change.blocks
            rows[1 : 1 + len(block.values)] = map(list, block.values)
        return self._player.host.write([each for each in changes if each.table not in self._cells], save, logged)

    def choose_file(self):
        return self._file

    def turn_to(self, cell):
        assert cell.sheet == "Import"

    def ask(self, question, suggestion):
        self._said.append(question)
        return self._answers.pop(0)

    def confirm(self, question):
        self._said.append(question)
        return self.agrees
