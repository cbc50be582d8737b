"""A whole turn with the mouse, in a window of 1366 by 768, with its clicks counted."""

from itertools import product

import turnsheet
from tests.support.calc import until
from tests.support.mouse import Mouse
from tests.support.series import FIGHTS, result_of
from turnsheet.tables.shared import AUTOSAVE

# Each formation, and the unit of it that loses a step.
PRIMARY = {
    "6 Pz Div": "I/4 Inf Bn",
    "8 Pz Div": "I/28 Inf Bn",
    "3 SS Pz Div": "I/Ney Inf Bn",
    "3 Pz Div": "II/3 Inf Bn",
}
SECONDARY = {"96 Inf Div": "196 Pio Bn", "711 Inf Div": "711 Pio Bn", "3 Kav Bde": "I/31 Cav Bn"}
REPLACED = ("41 JgPz Bn", "I/744 Inf Bn", "II/744 Inf Bn")


def test_a_turn_of_seven_activations(calc, tmp_path):
    game = turnsheet.new("pls", tmp_path / "by mouse.xlsm", start="14 Jan", seed=1)
    game.next()
    for unit in REPLACED:
        game.play("lose", unit=unit)
    with calc.open(game.path) as host:
        mouse = Mouse(calc, host)
        mouse.type("Settings", AUTOSAVE, "Value", "No")
        for face in range(1, 7):  # no die of the book gives the 14 air points that this turn spends
            mouse.type("AirPoints", face, "Good", 14)
        for name in PRIMARY | SECONDARY:
            mouse.type("LineUp", name, "Fatigue", "Fresh")  # so that no SNAFU fails, and each rolls its fatigue

        def press(*labels):
            assert [dialog for label in labels for dialog in mouse.press(label)] == []

        mouse.choose("NextTurn", "Weather", "Good")
        press("Next Turn")
        mouse.select("Replaceable", *REPLACED)
        press("Replace")
        mouse.turn_to("Activation")
        mouse.select("LineUp", *PRIMARY)
        press("Primary", "First Player")
        for formation, unit in (PRIMARY | SECONDARY).items():
            before = mouse.clicks, mouse.changes_of_sheet
            mouse.select("LineUp", formation)
            press("Activate")
            mouse.select("UnitsInHand", unit)
            press("Step Loss", "Spend Air Point", "Spend Air Point", "Done: Attacked")
            assert (mouse.clicks - before[0] <= 8, mouse.changes_of_sheet) == (True, before[1])
        mouse.turn_to("Turn")
        status, log = mouse.status(), mouse.rows("GameLog")
    assert (mouse.clicks <= 70, mouse.changes_of_sheet <= 2) == (True, True), mouse.clicks
    assert (status["weather"], status["left"]["air"], set(status["left"]["allotments"].values())) == ("Good", 0, {0})
    assert {row["formation"] for row in status["formations"] if row["done"] and row["snafu"]} == {*PRIMARY, *SECONDARY}
    assert {unit["unit"] for unit in status["units"] if unit["steps_lost"]} == set((PRIMARY | SECONDARY).values())
    assert len([row for row in log if row["Kind"] == "done" and row["Die"]]) == 7


def test_the_sheet_fits_and_its_odds_follow_the_modifier_without_a_click(calc, tmp_path):
    game = turnsheet.new("pls", tmp_path / "odds.xlsm", start="26 Jan")
    with calc.open(game.path) as host:
        mouse = Mouse(calc, host)
        mouse.turn_to("Activation")
        _, last_row, last_column = calc.ask("in_front")
        for area in (area for area in host.read(mouse.rules.tables).areas.values() if area.sheet == "Activation"):
            assert (area.bottom <= last_row, area.right + 2 <= last_column) == (True, True), area
        for typed in ("+3", "-2", "0"):
            mouse.enter("NextRoll", "Net modifier", "Entry", typed)
            totals = [sum(faces) + int(typed) for faces in product(range(1, 7), repeat=2)]
            wanted = [
                f"{[result_of(*fight, total) for total in totals].count(result)}/36"
                for fight, results in FIGHTS.items()
                for result in results.values()
            ]
            until(lambda wanted=wanted: odds_shown(calc) == wanted, f"the odds at {typed}")


def odds_shown(calc):
    return [cell for (cell,) in calc.ask("values", "Activation", "U9:U38") if cell]
