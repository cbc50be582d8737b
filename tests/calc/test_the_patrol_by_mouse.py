"""A whole game of The Last Patrol with the mouse, on one sheet, with the clicks of each attack counted."""

import turnsheet
from tests.support.mouse import Mouse


def test_a_game_fought_with_fire(calc, tmp_path):
    game = turnsheet.new("last-patrol", tmp_path / "patrol by mouse.xlsm", seed=1)
    with calc.open(game.path) as host:
        mouse = Mouse(calc, host, "last-patrol")

        def pick(*units):
            mouse.select("Germans" if units[0].startswith("German") else "Americans", *units)

        def do(*labels):
            assert [dialog for label in labels for dialog in mouse.press(label)] == []

        def attack(firer, target, label, **figures):
            clicks, keys = mouse.clicks, mouse.keys
            pick(firer)
            pick(target)
            for name, figure in figures.items():
                mouse.press_named(f"{name}_{figure + (name == 'cover')}")
            assert "%" in " ".join(line["The odds"] for line in mouse.listing("Odds"))
            do(label)
            assert (mouse.clicks - clicks <= 5, mouse.keys) == (True, keys)
            return mouse.screen()["last_click"]

        pick("US 1A", "US 1B")
        do("Load US 1A and US 1B into Buffalo 1", "Begin round 1")
        pick("Buffalo 1")
        do(
            "Drive Buffalo 1 to the river",
            "Drive Buffalo 1 to the north bank",
            "Unload Buffalo 1",
            "The Americans pass",
        )
        fired = attack("German 1C", "US 2B", "German 1C fires at US 2B", hexes=4, cover=2)
        assert "German 1C fires at US 2B at long range, 4 hexes: 6 dice to hit on 6, against 2 in defence." in fired
        do("Next Round")

        mouse.enter("FireForm", "Attack dice", "Entry", "6 4 3 1")
        assert "German 1B is disrupted." in attack("US 1A", "German 1B", "US 1A suppresses German 1B", hexes=1, cover=0)
        do("End the Action Phase", "That is right", "US 1A captures 1 Regular from German 1B, for 1 Regular")
        do("Take the tokens off", "End round 2")

        pick("US 1A", "Buffalo 1")
        do("Load US 1A into Buffalo 1")
        pick("Buffalo 1")
        do("Drive Buffalo 1 to the river")
        assert mouse.press("Drive Buffalo 1 to the south bank") == ["The game is over, and the Americans have won."]
    status = game.status()
    assert (status["winner"], status["round"], mouse.changes_of_sheet) == ("american", 3, 0)
