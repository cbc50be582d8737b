"""A player at a game, the same at every host: types into tables by name, selects rows, and clicks."""

from copy import copy
from functools import cache

from tests.support.quick import QuickHost
from turnsheet.engine.commands import Command
from turnsheet.engine.contents import opening_log
from turnsheet.engine.session import Session
from turnsheet.games import GAMES
from turnsheet.hosts.memory import MemoryHost
from turnsheet.screens.paging import READ_ON
from turnsheet.tables.book import Book
from turnsheet.tables.host import Area, Block, Change
from turnsheet.tables.schema import Role
from turnsheet.tables.shared import LOG


class Player:
    def __init__(self, host, game="pls"):
        self.host, self.rules = host, GAMES[game]

    def session(self):
        return self.host.session() if isinstance(self.host, QuickHost) else Session(self.host, GAMES)

    def play(self, move, /, dice=None, **args):
        return self.session().play([Command(move, args)], dice)

    def play_all(self, *moves):
        return self.session().play([Command(*move) for move in moves])

    def next(self, turns=1, **args):
        return [self.play("next", **args) for _ in range(turns)][-1]

    def undo(self):
        return self.session().undo()

    def redo(self):
        return self.session().redo()

    def update(self):
        return self.session().play([])

    def status(self):
        return self.session().status()[0]

    def screen(self):
        """The words that the screens show, by each box's name."""
        return {row["Part"]: row["Words"] for row in self.rows("Shown") if row["Words"]}

    def listing(self, name):
        """The lines of a list on a screen, on all of its pages. Each is a dict by heading, with its key and tone."""
        listing, _ = self.rules.screens.blocks[name]
        headings = [column.words for column in listing.columns]
        return [
            {
                "key": line.key,
                "tone": line.tone,
                **{heading: _words_of(cell) for heading, cell in zip(headings, line.cells, strict=True)},
            }
            for line in self.rules.showing(self.session().scene).lines[name]
        ]

    def paragraph(self, name):
        """All the words of a paragraph, read by clicking on it for as long as it says that there are more."""
        pages = [self.screen()[name]]
        while pages[-1].endswith(READ_ON):
            self.click_on(name)
            pages.append(self.screen()[name])
            assert len(pages) < 100, f"{name} has no last page"
        return " ".join(page.removesuffix(READ_ON).rstrip() for page in pages)

    def turn_table(self):
        """The lines of the Turn screen's table, by the heading of their section. Each is a tuple of three cells."""
        sections = {}
        for line in self.listing("ToDo"):
            cells = line["Who"], line["What"], line["Where"]
            if line["tone"] in ("coming", "going", "section"):
                lines = sections[cells[0]] = []
            elif line["tone"]:
                lines.append(cells)
        return sections

    def choose(self, value, condition="Weather"):
        """Click on a condition for the next turn."""
        return self.play("choose", condition=condition, value=value)

    def chosen(self):
        """The weather and the trafficability that the Turn screen shows for the next turn."""
        on = {row["Part"].rpartition("_")[0]: row["Words"] for row in self.rows("Shown") if row["Tone"] == "chosen"}
        return [on.get("weather"), on.get("trafficability")]

    def picked(self, name):
        """What the screen marks as picked in one of its lists, on the page that it shows."""
        listing, _ = self.rules.screens.blocks[name]
        shown = {row["Part"]: row for row in self.rows("Shown")}
        firsts = (shown[listing.part(line, 0)] for line in range(1, listing.rows + 1))
        return [row["Words"] for row in firsts if row["Tone"] == "picked"]

    def line_of(self, name, key):
        """The first cell of a line of a list to pick from, as it is selected. `key` may be its number, from 0."""
        listing, _ = self.rules.screens.blocks[name]
        area = self.host.read([]).named[name]
        if isinstance(key, str):
            shown = self.screen()
            key = [
                shown.get(listing.part(line, 0), "").removesuffix(" *") for line in range(1, listing.rows + 1)
            ].index(key)
        return Area(area.sheet, area.top + 1 + key, area.left, area.top + 1 + key, area.left)

    def moves(self):
        return [words for part, words in self.screen().items() if part.startswith("move_")]

    def click(self, label, dice=None, **answers):
        """Click a button that follows the game, by its words, with the answers to what it would ask."""
        (name,) = [
            part for part, words in self.screen().items() if words.strip() == label and part in self.rules.all_buttons
        ][:1]
        return self.click_on(name, dice, **answers)

    def click_on(self, name, /, dice=None, **answers):
        """Click a button that follows the game, by the name of its box."""
        session = self.session()
        offer = session.on_the_screen().buttons[name]
        return session.play([Command(offer.command, {**offer.args, **answers})], dice, by_button=True, warned=True)

    def pick(self, table, *rows):
        """Select rows in one of the lists."""
        return self.session().play([Command("pick", {"table": table, "rows": list(rows)})], by_button=True)

    def table(self, name):
        return self._placed(name)[0]

    def _with_labels(self, names):
        """A form on a screen has its labels in the table that the screens read."""
        has_labels = any(spec.name in names and spec.room for spec in self.rules.tables_in(Role.FORM))
        return [*names, "Shown"] if has_labels else names

    def _placed(self, name):
        book = Book(self.host.read(self._with_labels([name])))
        return book.table(LOG if name == LOG.name else self.rules.tables[name]), book.snapshot.areas[name]

    def rows(self, name):
        """A table's rows that hold anything, as dicts."""
        return self.all_rows([name])[name]

    def all_rows(self, names=None):
        """The same by table, from one reading of the workbook."""
        specs = {LOG.name: LOG, **self.rules.tables}
        book = Book(self.host.read(self._with_labels(names or specs)))
        tables = {name: book.table(specs[name]) for name in names or specs}
        return {name: [dict(zip(t.header, row.cells, strict=True)) for row in t.rows()] for name, t in tables.items()}

    def row(self, name, key):
        """The row whose first cell is `key`."""
        return next(row for row in self.rows(name) if next(iter(row.values())) == key)

    def type(self, name, key, column, value):
        """Put a value in the row whose first cell is `key`, or at a body index. Gives the cell's address."""
        table, area = self._placed(name)
        index = key[0] if isinstance(key, list) else next(row.index for row in table.rows() if row.cells[0] == key)
        place = table.position(column)
        block = Block(table.top + 1 + index, table.left + place, [[value]])
        on_a_screen = block.left == area.left and table.left < area.left  # its labels are not among its cells
        self.host.write([Change(name, area, max(area.bottom, block.top), [block], on_a_screen)], save=False)
        return table.where(index, place)

    def append(self, name, cells):
        """Fill in the first empty row after a table's last."""
        index = max((row.index for row in self.table(name).rows()), default=-1) + 1
        first, *_ = [self.type(name, [index], column, value) for column, value in cells.items()]
        return first

    def fill(self, label, value):
        """Type in a form cell."""
        forms = self.rules.tables_in(Role.FORM)
        form = next((spec for spec in forms if label in spec.fields), None) or next(
            spec for spec in forms if label in (row.cells[0] for row in self.table(spec.name).rows())
        )
        return self.type(form.name, label, "Entry", value)

    def paste(self, name, column, rows, at=None):
        """Put a block at a body index, or else under the table's last row."""
        table, area = self._placed(name)
        at = max((row.index for row in table.rows()), default=-1) + 1 if at is None else at
        width = max(map(len, rows))
        values = [[*row, *[None] * (width - len(row))] for row in rows]
        block = Block(table.top + 1 + at, table.left + table.position(column), values)
        self.host.write([Change(name, area, max(area.bottom, block.top + len(rows) - 1), [block])], save=False)

    def own_table(self, name, dice, rows, **settings):
        """Paste a roll table. A row is a list of cells, or their text with | between."""
        grid = [[cell.strip() or None for cell in row.split("|")] if isinstance(row, str) else row for row in rows]
        left = [name, dice, *map(settings.get, ("Rolled", "For", "Modifier", "Column by", "Result is"))]
        self.paste("OwnTables", "Table", [left + grid[0], *([None] * len(left) + row for row in grid[1:])])


def _words_of(cell):
    """A no-break space only tells a list where not to wrap, and shows as a plain one."""
    words = getattr(cell, "words", cell)
    return words.replace("\xa0", " ") if isinstance(words, str) else words


def first_cell(row):
    """A row as it is selected."""
    corner = row.table.top + 1 + row.index, row.table.left
    return Area(row.table.sheet, *corner, *corner)


@cache
def _opening(game, seed, args):
    return MemoryHost(GAMES[game], opening_log(GAMES[game], seed, dict(args)))


def in_memory(game="pls", seed=1, **args):
    """A new game in memory, of which every click writes every view."""
    host = copy(_opening(game, seed, tuple(args.items())))
    host.cells = {name: list(map(list, rows)) for name, rows in host.cells.items()}
    return Player(host, game)


def on_the_rules(game="pls", seed=1, **args):
    """A new game in memory, whose views are worked out only when the test looks at them."""
    return Player(QuickHost(in_memory(game, seed, **args).host, GAMES[game]), game)
