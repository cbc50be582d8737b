"""A whole game of The Last Patrol with the mouse, on one sheet, with the clicks of each attack counted."""

import turnsheet
from tests.support.mouse import Mouse


def test_a_game_fought_with_fire(calc, tmp_path):
    game = turnsheet.new("last-patrol", tmp_path / "patrol by mouse.xlsm", seed=1)
    with calc.open(game.path) as host:
        mouse = Mouse(calc, host, "last-patrol")

        def click(label, *units, typing=""):
            mouse.select("Units", *units)
            return mouse.press(label, typing)

        def attack(label, *units, typing):
            before = mouse.clicks
            (question,) = click(label, *units, typing=typing)
            assert "Give the hexes" in question
            assert mouse.clicks - before <= 5
            return mouse.row("LastAttack", "Result")["In short"]

        mouse.turn_to("Units")
        assert len(calc.ask("buttons")["Units"]) <= 16
        assert click("Load/Unload", "Buffalo 1", "US 1A", "US 1B") + click("Next Turn") == []
        assert click("Go North", "Buffalo 1") + click("Go North") + click("Load/Unload") + click("Pass") == []
        assert attack("Fire", "German 1C", "US 1B", typing="2 1 / 6 5 2 2 1 1 / 5") == "US 1B loses 1 Regular."
        assert click("Next Turn") == []
        # With no real dice, and then with a unit in support.
        assert attack("Fire", "US 2B", "German 2C", typing="4 2").startswith("German 2C ")
        suppressed = attack("Suppress", "US 1A", "US 1B", "German 1B", typing="1 1 / 6 4 3 3 2 1 / 2")
        assert suppressed == "German 1B is disrupted."
        assert click("Capture", "US 1A", "German 1B") == []
        passed_up, offer = click("Next Turn")
        assert ("US 1B can capture" in passed_up, "US 1B has room for 1" in offer) == (True, True)
        assert click("Load/Unload", "Buffalo 1", "US 1A", "US 1B") + click("Go South", "Buffalo 1") == []
        assert attack("Fire", "German 1C", "German 2A", "Buffalo 1", typing="2 / 6 5 5 4 2 1 / 3").endswith("damaged.")
        assert click("Next Turn") == []
        assert click("Go South", "Buffalo 1") == ["The game is over, and the Americans have won."]
    status = game.status()
    assert (status["winner"], status["round"], mouse.changes_of_sheet) == ("american", 4, 1)
    assert [unit["figures"] for unit in status["units"] if unit["unit"] == "US 1B"] == [{"Regular": 3, "Elite": 1}]
