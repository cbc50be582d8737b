"""A new player at the Turn sheet, with the mouse, in a window of 1366 by 768."""

from tests.support.mouse import Mouse
from tests.support.screens import die_cell, input_of


def test_the_first_loss_of_an_unknown_unit_takes_at_most_10_inputs_besides_its_name(calc, game):
    with calc.open(game) as host:
        mouse = Mouse(calc, host)
        assert mouse.press("Good") + mouse.press("Next Turn") + mouse.press("3 SS Pz Div") == []
        mouse.select("StepLoss", "Unit", column="Entry")
        calc.xdotool("type", "II/3 SS Pz Bn")
        assert len(mouse.press("Lose a Step")) == 1  # Enter takes the formation that was clicked on
        assert mouse.press("4") == []
        row = mouse.row("OOB", "II/3 SS Pz Bn")
        assert (row["Formation"], row["Steps"], mouse.status()["weather"]) == ("3 SS Pz Div", 3, "Good")
        assert calc.says("ForALoss.1.1") == "●●●○"
        assert mouse.clicks + mouse.keys <= 10
        clicks = mouse.clicks
        mouse.press("Pape Pz KG")
        mouse.select("ForALoss", "I/10 Pz Bn")
        assert (mouse.press("Lose a Step"), mouse.row("OOB", "I/10 Pz Bn")["Steps lost"]) == ([], 1)
        assert mouse.clicks - clicks == 3


def test_a_formation_is_typed_in_one_line_for_the_side_in_sight(calc, game):
    with calc.open(game) as host:
        mouse = Mouse(calc, host)
        mouse.press("Soviet")
        calc.click_at(calc.ask("middle_of_cell", input_of("NewFormation")))
        for number in (4, 40):  # the cursor is back in the line after each
            calc.xdotool("type", "--delay", 30, f"{number} Rifle Div ({number}1, {number}2 Rifle Rgt)\t5")
            assert mouse.press("Add to Soviet") == []
        added = [(unit["unit"], unit["steps"]) for unit in mouse.status()["units"] if unit["player"] == "Soviet"]
        assert added == [(f"{number} Rifle Rgt", 5) for number in (41, 42, 401, 402)]


def test_next_turn_scrolls_back_to_the_top_and_leaves_the_cursor_ready_for_a_loss(calc, game):
    with calc.open(game) as host:
        mouse = Mouse(calc, host)
        calc.click_at(calc.ask("middle_of_cell", die_cell(1)))
        calc.xdotool("click", "--repeat", 5, 5, "sleep", 0.5)  # the wheel
        assert mouse.press("Next Turn") == []
        calc.xdotool("sleep", 0.3, "type", "Rebntsh")
        assert (mouse.press("Lose a Step"), mouse.row("OOB", "Rebntsh Pz KG")["Steps lost"]) == ([], 1)
        assert mouse.press("Good") == []  # which is off the screen unless it has scrolled back
