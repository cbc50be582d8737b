"""The screens as a workbook has them: locked but for their inputs, and with the right words stored."""

import openpyxl
import pytest
from openpyxl.worksheet.cell_range import CellRange

from tests.support.files import on_disk, workbook
from turnsheet.engine.commands import Command
from turnsheet.errors import Question
from turnsheet.games import GAMES

# How many cells each screen has to type in. Move has four settings, and four cells for each of a path's 14 steps.
OF_A_BCS_GAME = {"Turn": 1 + 2 + 12, "Activation": 1, "Move": 4 + 4 * 14, "Turn track": 0, "Pictures": 0}
INPUTS = {"pls": OF_A_BCS_GAME, "campaign": OF_A_BCS_GAME, "last-patrol": {"Round": 2}}


def cell_of(sheet, box):
    return sheet.cell(box.spot.top + 1, box.spot.left + 1)


@pytest.mark.parametrize("name", GAMES)
def test_each_screen_is_protected_and_only_its_inputs_are_unlocked(new_game, name):
    book, found = openpyxl.load_workbook(new_game(name)), {}
    for screen in GAMES[name].screens.all:
        sheet = book[screen.name]
        cells = (cell for row in sheet.iter_rows() for cell in row if not isinstance(cell, openpyxl.cell.MergedCell))
        unlocked = {cell.coordinate for cell in cells if not cell.protection.locked}
        assert unlocked == {cell_of(sheet, box).coordinate for box in screen.boxes if box.style == "input"}
        assert all(
            each.protection.locked for each in (*sheet.column_dimensions.values(), *sheet.row_dimensions.values())
        )
        found[screen.name] = len(unlocked)
    assert found == INPUTS[name]
    assert {sheet.title for sheet in book if sheet.protection.sheet} == set(INPUTS[name])


@pytest.mark.parametrize(("name", "today"), [("pls", "2 Jan 1945"), ("last-patrol", "Round 1 of ")])
def test_a_command_on_a_closed_file_stores_the_new_words_on_every_screen(new_game, name, today):
    path = new_game(name)
    player = on_disk(path, name)
    before = player.screen()
    player.next()
    book, words = openpyxl.load_workbook(path, data_only=True), player.screen()
    assert today in words["today"] and before.keys() - words.keys()  # some boxes have been emptied
    screens = GAMES[name].screens.all
    boxes = [(screen.name, box) for screen in screens for box in screen.boxes if box.part and box.style != "input"]
    stored = {(sheet, box.part): cell_of(book[sheet], box).value for sheet, box in boxes}
    assert "macros" in stored.pop((screens[0].name, "prompt")).lower()  # it is seen only while they are off
    assert {place: found or None for place, found in stored.items()} == {place: words.get(place[1]) for place in stored}


def test_a_die_that_is_typed_beside_no_label_is_asked_about(game):
    player = on_disk(game)
    form = player.table("NextTurn")
    assert form.body[-1][0] is None
    where = form.where(len(form.body) - 1, 1)
    with workbook(game) as book:
        book["Turn"][where.partition("!")[2]] = 5
    with pytest.raises(Question, match=f"^{where}: '5' is typed beside no label"):
        player.session().play([Command("next")], by_button=True)
    assert (player.status()["turn"], player.table("NextTurn").body[-1][1]) == (0, 5)
    player.session().play([Command("next")], by_button=True, warned=True)
    assert (player.status()["turn"], player.table("NextTurn").body[-1][1]) == (1, None)


def test_the_turn_screen_prints_its_whole_table_on_one_page_under_the_date(game):
    sheet, screen = openpyxl.load_workbook(game)["Turn"], GAMES["pls"].screens.all[0]
    printed = CellRange(sheet.print_area.partition("!")[2])
    on_paper = {box.part for box in screen.boxes if printed.issuperset(CellRange(cell_of(sheet, box).coordinate))}
    assert {box.part for box in screen.boxes if box.part.startswith(("ToDo.", "tile_"))} <= on_paper
    assert (on_paper & {"move_1", "weather_1"}, sheet.print_title_rows) == (set(), "$1:$2")
    assert sheet.sheet_properties.pageSetUpPr.fitToPage and sheet.page_setup.fitToHeight in (None, 1)
