"""The Import button lays out what it has read, and the game has none of it until Accept. All is made up."""

import pytest

import turnsheet
from tests.support.excel import Excel
from tests.support.files import findings, on_disk
from tests.support.printed import AtTheSheet, Importer

ARRIVALS = ["Turn|Entry Area|Units", "2 Oct|A|Elm Div (I/8, II/8 Inf Bn)"]
CHARTS = ["OrderOfArrival", "OwnTables", "Activations", "Terrain", "AirPoints", "Replacements"]
ROSTER = ["Nation|Unit|Steps|Arrives|Hex", "Red|Heron Bn|four||A3", "Green|Wren Bn|2|3|A4", "Blue|Owl Bn|1||K9"]


@pytest.fixture
def sheet(player):
    return AtTheSheet(player)


def everything(player):
    return player.all_rows(CHARTS), player.units("status", "strength", "player", "formation")


@pytest.mark.parametrize(
    ("lines", "command", "args"),
    [
        (["Unit|Steps", "Heron Bn|4"], "import", {}),
        (["Unit|Steps|Arrives", "Heron Bn|4|3"], "import", {}),
        ([*ARRIVALS, "|Add|2 Arty Points", "3 Oct|Remove|Elm Div (all)", "|See right|It rains"], "arrivals", {}),
        (["Date|Primary|Secondary", "1-9 Oct|2|1"], "chart", {"name": "Activations"}),
        (["Terrain|Leg|Tac|Truck|Key", "Heath|1|2|3|-", "Lane Road|½|1|1|Yes"], "chart", {"name": "Terrain"}),
        (["Die|Poor|Normal|Good", "1-6|0|1|2"], "chart", {"name": "Air Points"}),
        (["Die|AV|Non-AV", "1-6|1|2"], "chart", {"name": "Replacements"}),
        (
            ["Sky", "Turns|Roll|Sky", "1+|1-2|Fog", "|3-6|Sun"],
            "chart",
            {"name": "Sky", "dice": "1d6", "each_turn": True},
        ),
        (["Morale", "Raw|Old|Result", "2-6|2-8|a", "7-12|9-12|b"], "chart", {"name": "Morale", "dice": "2d6"}),
    ],
)
def test_each_kind_waits_for_accept_gives_what_its_command_does_and_is_one_undo(player, sheet, lines, command, args):
    other = Importer(player.folder)
    other.bring(command, lines, **args)
    before = everything(player)
    assert (sheet.choose(lines), everything(player)) == ([], before)
    sheet.accept()
    assert everything(player) == everything(other) != before
    assert sheet.lines("Done")
    player.undo()
    assert everything(player) == before


def test_doubts_are_marked_and_the_player_corrects_them_there(player, sheet):
    sheet.choose(ROSTER)
    assert sheet.lines("Check") == [
        "Line 2, under Steps: Found 'four', but this must be a whole number from 1 to 99.",
        "Line 3, under Player: Found 'Green', but this must be Red or Blue. Whose units are these?",
    ]
    assert sheet.draft() == [
        ["Unit", "Formation", "Player", "Steps", "Arrives", "(Hex)"],
        ["Heron Bn", None, "Red", "?? four", None, "A3"],
        ["Wren Bn", None, "?? Green", "2", "3", "A4"],
        ["Owl Bn", None, "Blue", "1", None, "K9"],
    ]
    (refusal,) = sheet.accept()
    assert (refusal.startswith(f"Import!{sheet.cell_with('?? four')}"), player.units()) == (True, {})
    sheet.type_over({"?? four": "4", "?? Green": "Blue", "(Hex)": "Remarks"})
    assert sheet.accept() == []
    assert player.units("player", "strength", "status", "note") == {
        "Heron Bn": ("Red", 4, "in play", "A3"),
        "Wren Bn": ("Blue", 2, "due", "A4"),
        "Owl Bn": ("Blue", 1, "in play", "K9"),
    }
    player.undo()
    sheet.type_over({"Owl Bn": "Jay Bn"})
    assert (sheet.accept(), list(player.units())) == ([], ["Wren Bn", "Heron Bn", "Jay Bn"])


def test_whose_it_is_is_marked_where_nothing_says_so(player, sheet):
    sheet.choose(ARRIVALS)
    sheet.agrees = False
    assert ("'Red' in C6" in sheet.accept()[0], player.units()) == (True, {})
    sheet.type_over({"?? Red": "Blue"})
    assert (sheet.accept(), player.units("player")) == ([], dict.fromkeys(["I/8 Inf Bn", "II/8 Inf Bn"], ("Blue",)))


def test_what_is_left_over_is_listed_and_drop_forgets_it_all(player, sheet):
    sheet.choose(["Autumn Storm", "Unit|Steps", "Heron Bn|4", "Green Set Up", "Wren Bn|2"])
    assert sheet.lines("Check")[0].startswith("Line 4: 'Green Set Up' may say whose the units under it are")
    assert "Not used: 'Autumn Storm' (A1)." in sheet.lines("Note")
    assert (sheet.click("drop"), sheet.draft(), player.units()) == ([], [], {})
    assert sheet.accept() == ["There is nothing to accept. Click Choose a File, or Paste Cells."]


@pytest.mark.parametrize("button", ["drop", "import_file"])
def test_corrections_are_not_given_up_without_a_question(sheet, button):
    sheet.choose(ROSTER)
    sheet.type_over({"?? four": "4"})
    sheet.agrees, corrected = False, sheet.draft()
    assert ("Give it up?" in sheet.click(button)[0], sheet.draft()) == (True, corrected)


def test_an_added_row_needs_its_player(player, sheet):
    sheet.choose(["Side|Unit", "Blue|Heron Bn"])
    sheet.rows.append([None, "Owl Bn", *[None] * (len(sheet.rows[0]) - 2)])
    assert ("Whose is this row, Red or Blue?" in sheet.accept()[0], player.units()) == (True, {})


def test_it_says_what_a_second_roster_would_change_and_add(player, sheet):
    player.bring("import", ["Unit|Steps", "Heron Bn|5"])
    sheet.choose(["Side|Unit|Steps", "Red|Heron Bn|2", "Red|Owl Bn|3"])
    new, changed = sheet.lines("Note")
    assert (new, changed.startswith("Heron Bn is edited: "), "2" in changed) == ("New to the game: Owl Bn.", True, True)


def test_a_mistyped_date_is_mended_in_its_own_cell(player, sheet):
    sheet.choose(["Turn|Red", "2 Oct|Heron Bn", "3 0ct|Elm Div (Owl Bn)"])
    sheet.type_over({"?? 3 0ct": "3 Oct"})
    assert (sheet.accept(), player.orders()[1]) == ([], ("3 Oct 1943", "Arrive", "Owl Bn", "Elm Div"))


def test_dice_that_the_rolls_do_not_tell_are_marked_and_a_gap_is_a_check(player, sheet):
    sheet.choose(["Roll|Loot", "4 or less|a", "5-12|b", "13+|c"])
    assert "'2d6' in E6" in sheet.accept()[0]
    sheet.choose(["Roll|Sky", "1-3|a", "5-6|b"])
    assert sheet.lines("Check") == ["Sky has no row for 4."]


def test_what_was_taken_for_another_kind_is_read_again(player, sheet):
    sheet.choose(["Nimi|Vahvuus", *(f"Jay {number}|{number}" for number in range(1, 7))])
    sheet.type_over({"Roll table": "Roster", "Nimi": "Unit", "Roll": "Steps"})
    assert (sheet.accept(), player.units()) == ([], {})
    sheet.accept()
    assert player.units("strength")["Jay 4"] == (4,)


def test_any_layout_gets_in_once_it_has_headings(player, sheet):
    sheet.choose(["Truppe|Stärke", "Heron Bn|4"])
    assert (bool(sheet.lines("Not read")), sheet.draft()[1:]) == (True, [["Truppe", "Stärke"], ["Heron Bn", "4"]])
    sheet.type_over({"Truppe": "Unit", "Stärke": "Steps"})
    assert (sheet.accept(), player.units()) == ([], {})
    sheet.accept()
    assert player.units("strength") == {"Heron Bn": (4,)}


def test_two_readings_are_asked_about_one_question_after_the_other(player, sheet):
    lines = ["Side|Formation|Unit", "Red|Oak Div|Heron Bn", "||Wren Bn", "Blue|Elm Div|Owl Bn", "||Jay Bn"]
    first, second, third = sheet.choose(lines, answers=["1", "no", "2"])
    assert ("Jay Bn has 'Blue'" not in second, second) == (True, third)
    assert "1. It is the one above it: Wren Bn has 'Red'.\n2. It is empty" in first
    sheet.accept()
    assert player.units("player", "formation")["Jay Bn"] == ("Blue", None)


def test_a_cell_under_no_heading_is_not_lost(player, sheet):
    sheet.choose(["Side|Unit", "Red|Heron Bn"])
    sheet.rows[-1][6] = "4"
    assert ("'4' stands in a column that has no heading" in sheet.accept()[0], player.units()) == (True, {})


@pytest.mark.slow
@pytest.mark.parametrize("mac", [False, True])
def test_a_file_and_then_a_wide_paste_in_excel(player, tmp_path, mac):
    game = turnsheet.new("campaign", tmp_path / "import.xlsm", players="Red,Blue", start="1 Oct 1943").path
    excel = Excel(game, mac=mac)
    excel.chosen_file = player.file(ARRIVALS)
    assert (excel.click("Import"), excel.app.evaluate('Sheets("Import").Range("C6").Value')) == ([], "?? Red")
    excel.vba('Range("C6").Value = "Blue"')  # on the sheet that is now in front
    assert excel.click("Accept") == []
    assert [unit["player"] for unit in on_disk(game, "campaign").status()["units"]] == ["Blue"] * 2

    excel.click("Paste Cells")
    pasted = {(0, 0): "Unit", (1, 0): "Heron Bn", (0, 1): "Side", (1, 1): "Red", (0, 24): "Steps", (1, 24): "4"}
    excel.vba(*(f'ActiveCell.Offset({down}, {across}).Value = "{words}"' for (down, across), words in pasted.items()))
    assert (excel.click("Import"), excel.click("Accept")) == ([], [])
    assert on_disk(game, "campaign").row("OOB", "Heron Bn")["Strength"] == 4
    window = excel.window()
    assert not any(cell for row in window.cells_under(window.read(["Pasted"]).areas["Pasted"])[1:] for cell in row)
    assert findings(game) == []
