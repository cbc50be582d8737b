"""Undo gives back the picks and the ticks that a move has used up."""

from tests.games.pls.fighters import set_up
from tests.support.players import in_memory


def marked(player, *lists):
    ticks = [row["Words"] for row in player.rows("Shown") if row["Tone"] == "picked" and "fourth_" in row["Part"]]
    return [*(name for each in lists for name in player.picked(each)), *ticks]


def test_undo_gives_back_the_units_and_ticks_of_a_fight_and_of_an_activation():
    player, lists = in_memory(start="5 Jan"), ("SideUnits", "SideUnits2")
    player.next()
    player.play_all(*set_up(), ("figures", {"formation": "Oak Div", "arty": 3}), ("first", {"player": "Axis"}))
    player.play("snafu", formation="Oak Div", activate=True, dice={"snafu": 12})
    player.pick("SideUnits", "Oak Inf Bn")
    player.pick("SideUnits2", "1 Elm Inf Bn")
    player.click("Arty suppression")
    units = ["Oak Inf Bn", "1 Elm Inf Bn"]
    player.click("Attack", dice={"roll": 2})
    assert marked(player, *lists) == units
    player.click("Finish Oak Div")
    assert marked(player, *lists) == []
    player.undo()
    assert marked(player, *lists) == units
    player.undo()
    assert marked(player, *lists) == [*units, "Arty suppression"]
    player.redo()
    assert marked(player, *lists) == units


def test_undo_gives_back_the_picks_of_a_round_that_has_ended():
    player = in_memory("last-patrol")
    player.next()
    player.pick("Americans", "US 1A", "US 1B")
    player.pick("Germans", "German 1B")
    player.next()
    assert player.picked("Americans") + player.picked("Germans") == []
    player.undo()
    assert player.picked("Americans") + player.picked("Germans") == ["US 1A", "US 1B", "German 1B"]
