"""Accounts for every cell of a file. A reader uses a cell or sets it aside, and any other is a question."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby

from turnsheet.errors import Malformed, Question, listed
from turnsheet.importing.answers import Answers, Reference
from turnsheet.importing.draft import Doubt, Draft
from turnsheet.importing.outside import OutsideFile, OutsideSheet
from turnsheet.tables.grid import Grid, Line, Spot, filled, has_a_table, is_a_ditto, left_out, some, tidied
from turnsheet.tables.values import quoted

ROW, COLUMN, CELL = "row", "column", "cell"  # what can be left out


class Account:
    def __init__(self, file: OutsideFile, answers: Answers) -> None:
        self.file, self.answers = file, answers
        self.notes: list[str] = []
        self.guessed: list[Spot] = []
        self.dropped: list[Line] = []  # the rows that are struck out, or that the player has left out
        self._doubts: list[Doubt] = []
        self._read: dict[str, Grid] = {}  # by sheet
        self._used: set[str] = set()
        self._aside: dict[str, Spot | None] = {}  # each with the cell to name, if that is worth it
        self._struck: set[str] = set()
        self._readings: list[str] = []  # the answers that have been used

    def sheet_with(self, suits: Callable[[Grid], object], as_printed: bool = False, asks: bool = True) -> OutsideSheet:
        """Return the sheet to read: of those that suit, or else have a table, the one in front. A button `asks`."""
        sheets = self.file.chosen(self.answers.sheet)
        grids = [(sheet, grid) for sheet in sheets if (grid := sheet.grid(as_printed))]
        if not grids:
            raise Malformed(f"There is nothing to read in {self.answers.sheet or self.file.name}.")
        tables = [(sheet, grid) for sheet, grid in grids if has_a_table(grid)] or grids
        suited = [sheet for sheet, grid in tables if len(tables) > 1 and suits(grid)]
        if len(suited) > 1 and asks and self.answers.by_button:
            names = [sheet.name for sheet in suited]
            raise Question(f"Which sheet is to be read: {listed(names)}?", "sheet", names[0])
        return suited[0] if suited else tables[0][0]

    def open(self, sheet: OutsideSheet, as_printed: bool = False) -> Grid:
        """Return a sheet's cells with the player's answers. From now on, each has to be accounted for."""
        struck, grid = set(map(sheet.where, sheet.struck)), list[Line]()
        for line in tidied([list(map(self._corrected, line)) for line in sheet.spots(as_printed)]):
            cells = filled(line)
            if all(spot.where in struck for spot in cells) and not self.is_kept(cells[0]):
                self.dropped.append(line)
            elif filled(rest := [Spot(None, spot.where) if self._is_left_out(spot) else spot for spot in line]):
                grid.append(rest)
            else:
                self.dropped.append(line)
        if not grid:
            raise Malformed(f"Nothing is left to read in {sheet.name}.")
        self._struck |= struck
        self._read[sheet.name] = grid
        self._note_the_looks(sheet, grid, struck)
        return grid

    def _corrected(self, spot: Spot) -> Spot:
        new = next((each.new for each in self.answers.read if each.holds(spot)), None)
        return spot if new is None else Spot(new or None, spot.where)

    def _is_left_out(self, spot: Spot) -> bool:
        return _any_holds(self.answers.leave_out, spot)

    def is_kept(self, spot: Spot) -> bool:
        return _any_holds(self.answers.keep, spot) or any(each.holds(spot) for each in self.answers.read if each.cell)

    def _note_the_looks(self, sheet: OutsideSheet, grid: Grid, struck: set[str]) -> None:
        if rows := [filled(line) for line in self.dropped if filled(line)[0].where in struck]:
            named = some(f"row {row[0].row} ({', '.join(spot.words for spot in row[:3])})" for row in rows)
            self.notes.append(f"Rows that are struck out are left out: {named}.")
        if mended := [Spot(None, sheet.where(place)).cell for place in sorted(sheet.partly_struck)]:
            self.notes.append(f"What is struck out within a cell is left out: {some(mended)}.")
        if sheet.hidden_rows and (hidden := sheet.hidden_rows & {line[0].row for line in grid}):
            self.notes.append(f"On {sheet.name}, hidden rows were read too: {len(hidden)}, from row {min(hidden)} on.")

    def use(self, *spots: Spot) -> None:
        """Account for cells that count but are not in the draft themselves, such as headings."""
        self._used.update(spot.where for spot in spots)

    def set_aside(self, *spots: Spot, named: bool = True) -> None:
        """Account for cells that are plainly no part of the game, such as a title. The first is named as not used."""
        for place, spot in enumerate(filled(spots)):
            self._aside.setdefault(spot.where, spot if named and not place else None)

    def ask(
        self, spots: Line, cause: str, read_as: str = "", leave: str = ROW, keep: bool = False, flag: str = ""
    ) -> None:
        """Raise a doubt about some cells, with the ways in which a command can settle it."""
        if keep and all(map(self.is_kept, spots)):
            return
        ways = [flag] if flag else []
        if read_as:
            old = spots[0].words if spots[1:] else self._reference(spots[0], CELL)
            ways.append(f"say what it stands for with --read {as_one_word(f'{old}={read_as}')}")
        if leave:
            ways.append(f"leave the {leave} out with --leave-out {self._references(spots, leave)}")
        if keep:
            ways.append(f"take it as it is with --keep {self._references(spots, CELL)}")
        self.use(*spots)
        self._doubts.append(Doubt(spots, cause, f"You can {', or '.join(ways)}."))

    def _references(self, spots: Line, part: str) -> str:
        return as_one_word(",".join(dict.fromkeys(self._reference(spot, part) for spot in spots)))

    def _reference(self, spot: Spot, part: str) -> str:
        words = {ROW: str(spot.row), COLUMN: spot.column, CELL: spot.cell}[part]
        return f"{spot.sheet}:{words}" if len(self._read) > 1 or len(self.file.chosen()) > 1 else words

    def choose(self, spot: Spot, question: str, *readings: str) -> int:
        """Return which of the readings the player means, from 0, or ask."""
        numbers = [str(number) for number in range(1, len(readings) + 1)]
        given = [word.strip() for word in self.answers.reading.split(",")][len(self._readings) :]
        if given and given[0] in numbers:
            self._readings.append(given[0])
            return numbers.index(given[0])
        lines = (f"{number}. {reading}" for number, reading in zip(numbers, readings, strict=True))
        words = "\n".join([f"{spot.where}: {question}", *lines])
        flags = listed(f"--reading {','.join([*self._readings, number])}" for number in numbers)
        raise TwoReadings(f"{words}\nType {listed(numbers)}.", self._readings, f"{words}\nSay which with {flags}.")

    def close(self, kind: str, headings: Sequence[str], rows: Grid, told: str) -> Draft:
        """Return the draft, with a doubt for all that is left over."""
        self.use(*(spot for row in rows for spot in row))
        cells = [spot for grid in self._read.values() for line in grid for spot in filled(line)]
        for spot in cells:
            if spot.where in self._used:
                self._check(spot)
        left = (spot for spot in cells if spot.where not in self._used and spot.where not in self._aside)
        for _, of_a_row in groupby(left, lambda spot: (spot.sheet, spot.row)):
            spots = list(of_a_row)
            self.ask(spots, f"Turnsheet has found no place for {some(quoted(s.value) for s in spots)}.", leave=CELL)
        notes = [*self._unread_sheets(), *self.file.notes, *self.notes]
        if len(self._read) == 1 < len(self.file.chosen()) and not (self.answers.sheet or self.answers.by_button):
            notes.append("To read another sheet, name it with --sheet.")
        return Draft(kind, self.file.name, headings, rows, told, notes=notes, doubts=self._doubts, guessed=self.guessed)

    def _check(self, spot: Spot) -> None:
        if spot.where in self._struck:
            self.ask([spot], f"{quoted(spot.value)} is struck out, but the rest of its row is not.", keep=True)
        elif is_a_ditto(spot.value):
            self.ask([spot], "This ditto mark has no cell above it.", read_as="WORDS")
        elif spot.words.startswith('"') and spot.words.count('"') % 2:
            self.ask([spot], 'This cell opens a quote (") that is never closed.', spot.words[1:], keep=True)

    @property
    def not_used(self) -> str:
        """A sentence that names what has been set aside, or ''."""
        return left_out([spot for where, spot in self._aside.items() if spot and where not in self._used])

    def _unread_sheets(self) -> Iterable[str]:
        others = (sheet for sheet in self.file.sheets if sheet.cells and sheet.name not in self._read)
        if skipped := [f"{sheet.name} (hidden)" if sheet.hidden else sheet.name for sheet in others]:
            yield f"Of {self.file.name}, {listed(skipped, 'and')} {'was' if len(skipped) == 1 else 'were'} not read."


class TwoReadings(Question):
    """A question whose answer is added to the `earlier` ones about the same file."""

    def __init__(self, words: str, earlier: Sequence[str], for_a_command: str) -> None:
        super().__init__(words, "reading", "", for_a_command)
        self.earlier = earlier


def _any_holds(lists: Sequence[Sequence[Reference]], spot: Spot) -> bool:
    return any(reference.holds(spot) for each in lists for reference in each)


def as_one_word(words: str) -> str:
    """Return words as one word of a command line."""
    return words if all(letter.isalnum() or letter in "=,-./:" for letter in words) else f'"{words}"'
