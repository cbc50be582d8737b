"""No word on a sheet of lists is clipped, and what a player needs first is in sight on a small screen."""

import openpyxl
import pytest

import turnsheet
from tests.support.saved import FOLDER, copy_of
from turnsheet.games import GAMES
from turnsheet.screens.lettering import pixels_of
from turnsheet.tables.layout import Sheet
from turnsheet.xlsx.row_heights import lines_of

IN_SIGHT = 1262  # pixels of 1366, in Calc
PADDING, INDENT = 3, 9
SMALLEST = 0.75  # of its size, to which type may shrink
PLAYED = [
    "format-2/two-sides",
    "format-2-edition-3/pls",
    "format-2-edition-3/campaign",
    "format-2-edition-3/last-patrol",
]


def lists_in(path):
    book = openpyxl.load_workbook(path, data_only=True)
    return [sheet for sheet in book if sheet.sheet_state == "visible" and not sheet.protection.sheet]


def widths_of(sheet):
    """Each column's pixels, from the first on."""
    widths = [64] * 80
    for each in sheet.column_dimensions.values():
        widths[each.min - 1 : each.max] = [round(each.width * 7)] * (each.max - each.min + 1)
    return widths


def is_clipped(cell, widths):
    sheet, size, words, look = cell.parent, cell.font.sz, cell.value, cell.alignment
    unused = PADDING + INDENT * look.indent
    room, height = widths[cell.column - 1] - unused, sheet.row_dimensions[cell.row].height or 15
    if look.wrap_text:
        lines = lines_of(words, room, size)
        return any(pixels_of(line, size) > room for line in lines) or len(lines) * size * 1.2 > height
    if look.shrink_to_fit:
        return pixels_of(words, size) * SMALLEST > room
    column = cell.column + 1
    while pixels_of(words, size) > room and look.horizontal != "center" and sheet.cell(cell.row, column).value is None:
        room += widths[column - 1]
        column += 1
    return pixels_of(words, size) > room


def clipped_in(path):
    found = []
    for sheet in lists_in(path):
        widths = widths_of(sheet)
        # The bar only echoes the last click, and cuts it short on purpose.
        cells = [sheet["A1"], *(cell for row in sheet.iter_rows(min_row=2) for cell in row)]
        texts = (cell for cell in cells if isinstance(cell.value, str))
        found += [(sheet.title, cell.coordinate, cell.value) for cell in texts if is_clipped(cell, widths)]
    return found


@pytest.mark.parametrize("name", GAMES)
def test_no_word_is_clipped_in_a_new_game(new_game, name):
    assert clipped_in(new_game(name)) == []


@pytest.mark.parametrize("name", PLAYED)
def test_no_word_is_clipped_in_a_played_game(name, tmp_path, run):
    path = copy_of(FOLDER / f"{name}.xlsm", tmp_path)
    run("upgrade", path)
    assert clipped_in(path) == []


def test_a_word_that_is_clipped_is_found(game):
    turnsheet.Game(game).play("add", name="W" * 40)
    assert {sheet for sheet, _, _ in clipped_in(game)} == {"OOB", "Log"}


@pytest.mark.parametrize("name", GAMES)
def test_no_note_or_caption_runs_off_a_small_screen(new_game, name):
    """The paste area is further to the right, where a button scrolls to it."""
    beyond = []
    for sheet in lists_in(new_game(name)):
        widths = widths_of(sheet)
        for cell in (cell for row in sheet.iter_rows() for cell in row if isinstance(cell.value, str)):
            left, words = sum(widths[: cell.column - 1]), pixels_of(cell.value, cell.font.sz)
            runs_on = words > widths[cell.column - 1] and not cell.alignment.wrap_text
            if runs_on and left < IN_SIGHT < left + INDENT + words:
                beyond.append((sheet.title, cell.coordinate, cell.value))
    assert beyond == []


@pytest.mark.parametrize(
    ("table", "column"), [("OOB", "Player"), ("Events", "Sentence"), ("Pools2", "Left"), ("OrderOfArrival", "Note")]
)
def test_a_column_is_in_sight(game, table, column):
    sheet = next(sheet for sheet in lists_in(game) if table in sheet.tables)
    heading = next(cell for cell in sheet[sheet.tables[table].ref][0] if cell.value == column)
    assert sum(widths_of(sheet)[: heading.column]) <= IN_SIGHT


@pytest.mark.parametrize("name", GAMES)
def test_each_buttons_words_fit_it(name):
    rules = GAMES[name]
    parts = (part for sheet in rules.sheets if isinstance(sheet, Sheet) for part in sheet.parts)
    labels = [(rules.all_buttons[each].label, bar.width) for bar in parts for each in getattr(bar, "names", ())]
    assert labels
    assert [label for label, width in labels if pixels_of(label) > width - PADDING] == []
