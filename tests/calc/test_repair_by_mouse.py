"""The Repair button, and the looks of pasted cells."""

import turnsheet
from tests.support.calc import until
from tests.support.mouse import Mouse


def test_a_spoiled_screen_is_made_anew_under_the_games_own_name(calc, tmp_path):
    game = turnsheet.new("pls", tmp_path / "spoiled.xlsm")
    game.next()
    with calc.open(game.path):
        calc.ask("delete_sheet", "Move")
        (question,) = calc.click_and_follow("Turn", "Repair", game.path)
        assert "Move" in calc.ask("buttons")
    assert "It has no sheet called 'Move'." in question
    assert game.status()["turn"] == 1


def test_struck_out_rows_in_the_paste_area_are_left_out(calc, tmp_path):
    game = turnsheet.new("pls", tmp_path / "struck.xlsm")
    with calc.open(game.path) as host:
        calc.ask("enter", "Help", "X1:Y3", [["Unit", "Steps"], ["Heron Bn", "4"], ["Wren Bn", "3"]])
        calc.ask("strike_out", "Help", "X2:Y2")
        calc.ask("select", "Help", ["X1:Y3"])
        calc.xdotool("key", "ctrl+c", "sleep", 0.5)
        mouse = Mouse(calc, host)
        mouse.turn_to("Import")
        mouse.press("Paste Cells")
        calc.xdotool("key", "ctrl+v", "sleep", 1)
        assert mouse.press("Import") + mouse.press("Accept") == []
        units = [row["Unit"] for row in mouse.rows("OOB")]
        assert ("Heron Bn" in units, "Wren Bn" in units) == (False, True)


def test_a_game_that_was_saved_in_calcs_own_format_comes_back_by_any_button(calc, tmp_path):
    game = turnsheet.new("pls", tmp_path / "game.xlsm")
    game.next()
    with calc.open(game.path):
        calc.ask("save_a_copy", (tmp_path / "own.ods").as_uri(), "calc8")
    with calc.open(tmp_path / "own.ods", host=None):
        question, _ = calc.click("Turn", "Repair")
        with calc.opened_by_a_click(tmp_path / "own repaired.xlsm", tmp_path / "own.ods"):
            assert calc.click("Turn", "Next Turn") == []
            assert calc.says("today") == "3 Jan 1945"
    assert "Make it a workbook again?" in question


def test_a_message_of_a_game_that_is_behind_another_comes_up_in_front(calc, tmp_path):
    behind, in_front = (turnsheet.new("pls", tmp_path / f"{name}.xlsm").path for name in ("behind", "in front"))
    with calc.open(behind):
        calc.ask("delete_sheet", "Notes")
        calc.open_from_the_desktop(in_front)
        with calc.opened_by_a_click(in_front, behind):
            said = calc.answer_dialog(until(calc.dialog, "the save at rest"))
            assert in_front.name in calc.xdotool("getactivewindow", "getwindowname")
    assert said.startswith("behind.xlsm is saved without the sheet 'Notes'.")
