"""The Last Patrol with the mouse, on one sheet, with the clicks counted."""

import pytest

import turnsheet
from tests.games.last_patrol.patrol import ROWS
from tests.support.mouse import Mouse

# Each takes the click for its range and cover, so this is the slowest way to make seven attacks.
ATTACKS = [
    ("US 1A", "German 1A", "close", 1),
    ("German 1B", "US 1B", "long", 1),
    ("US 2A", "German 2A", "normal", 2),
    ("German 1C", "US 2B", "long", 2),
    ("Buffalo 1", "German 2B", "normal", 3),
    ("German 2C", "Buffalo 2", "long", 0),
    ("Buffalo 2", "German 1C", "normal", 2),
]


class Patrol(Mouse):
    def choose(self, *units):
        self.select("Germans" if units[0].startswith("German") else "Americans", *units)

    def do(self, *labels):
        assert [dialog for label in labels for dialog in self.press(label)] == []

    def aim(self, firer, target, at, cover):
        self.choose(firer)
        self.choose(target)
        self.press_named(f"{ROWS[at]}_{cover + 1}")
        assert "%" in self.screen()["fire_chance_1"]


@pytest.mark.parametrize("button", ["move_1", "fire_hits_2"], ids=["Turnsheet's dice", "real dice"])
def test_a_round_of_seven_attacks_and_three_moves_takes_at_most_30_clicks(calc, tmp_path, button):
    """US 1A has crossed the river, and its attack says so. Buffalo 2 enters the river. US 2B moves along its bank."""
    game = turnsheet.new("last-patrol", tmp_path / "round by mouse.xlsm", seed=3)
    game.next()
    with calc.open(game.path) as host:
        mouse = Patrol(calc, host, "last-patrol")
        for firer, target, at, cover in ATTACKS:
            mouse.aim(firer, target, at, cover)
            if target == "Buffalo 2":
                mouse.do("Buffalo 2 is on the river")
            mouse.press_named(button)
        mouse.do("Next Round")
        assert (mouse.clicks, mouse.keys, mouse.changes_of_sheet) == (30, 0, 0)
    places = {unit["unit"]: unit["position"] for unit in game.status()["units"]}
    assert (game.status()["round"], places["US 1A"], places["Buffalo 2"]) == (2, "north bank", "river")
    assert (game.table("events").Event == "fire").sum() == len(ATTACKS)


def test_a_whole_game_with_typed_dice_and_a_capture(calc, tmp_path):
    game = turnsheet.new("last-patrol", tmp_path / "patrol by mouse.xlsm", seed=1)
    with calc.open(game.path) as host:
        mouse = Patrol(calc, host, "last-patrol")
        mouse.choose("US 1A", "US 1B")
        mouse.do("Load US 1A and US 1B into Buffalo 1", "Begin round 1")
        mouse.choose("US 1A")
        mouse.do("US 1A is on the north bank")
        mouse.aim("US 1A", "German 1B", "close", 1)
        mouse.enter("FireForm", "Attack dice", "Entry", "6 4 3 1")
        mouse.enter("FireForm", "Defence dice", "Entry", "2")  # Calc must not complete it from another cell
        mouse.do("US 1A suppresses German 1B")
        assert [mouse.screen()[part] for part in ("dice", "headline")] == ["6 4 3 1", "German 1B is disrupted."]
        mouse.do("End the Action Phase", "That is right", "US 1A captures 1 Regular from German 1B, for 1 Regular")
        mouse.do("Take the tokens off", "End round 1")
        assert mouse.press("US 1A gets home with prisoners") == ["The game is over, and the Americans have won."]
    assert (game.status()["winner"], mouse.changes_of_sheet) == ("american", 0)
