"""The Repair button, and the looks of pasted cells."""

import turnsheet
from tests.support.mouse import Mouse


def test_a_spoiled_screen_is_made_anew_under_the_games_own_name(calc, tmp_path):
    game = turnsheet.new("pls", tmp_path / "spoiled.xlsm")
    game.next()
    with calc.open(game.path):
        calc.ask("delete_sheet", "Move")
        (question,) = calc.click_and_follow("Turn", "Repair", game.path)
        assert "Move" in calc.ask("buttons")
    assert (question.startswith("Turnsheet"), game.status()["turn"]) == (True, 1)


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
