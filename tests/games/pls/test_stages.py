"""The stage of play with its prompt and open moves, and looking at a formation, which is no move."""

import random

import pytest

from tests.support.players import in_memory


def stage_of(player):
    status = player.status()
    return status["stage"], [offer["label"] for offer in status["offers"]]


def test_the_stages_of_a_turn_in_the_order_of_play():
    player = in_memory(start="12 Jan")
    settling = ["20 Pz Div Group A has arrived", "20 Pz Div Group A never arrives"]  # it rolls from 10 Jan
    assert stage_of(player) == ("set-up", ["Next Turn", *settling])
    player.next()
    stage, offers = stage_of(player)
    assert (stage, offers[0]) == ("orders", "Next Turn")
    assert {"Run the activations", "Konrad III: Exit Turn"} <= set(offers)
    player.play("activate", formation="3 SS", type="Primary")
    player.click(next(move for move in player.moves() if move.startswith("Leave")))
    assert stage_of(player)[1][:2] == ["Axis goes first", "Soviet goes first"]
    player.click("Axis goes first")
    player.click("Fat-0")
    moves = ["Activate 3 SS Pz Div", "Recover 3 SS Pz Div", "Axis stops activating", "Back to the orders", "Next Turn"]
    assert stage_of(player) == ("choosing", moves)
    player.play("snafu", formation="3 SS", dice={"snafu": 2}, modifier=-5)
    assert stage_of(player) == ("acting", ["Finish 3 SS Pz Div", "Failure Flip for 3 SS Pz Div", "Next Turn"])
    player.click("Finish 3 SS Pz Div")
    status = player.status()
    assert (status["stage"], status["offers"][0]["needs"]) == ("second activation", "needs")
    assert status["prompt"] == player.screen()["prompt"]
    player.click("Try a second for 3 SS Pz Div", {"second": 6}, needs=4)
    assert stage_of(player) == ("preparing", ["Activate 3 SS Pz Div again", "Next Turn"])
    player.click("Activate 3 SS Pz Div again")
    player.click("Finish 3 SS Pz Div")
    player.click("Axis stops activating")
    assert stage_of(player) == ("end of turn", ["Next Turn"])


@pytest.mark.parametrize("game", ["pls", "last-patrol"])
def test_no_offered_move_is_refused(game):
    player, chance, seen = in_memory(game), random.Random(1), set()
    if game == "pls":
        player.next()
        player.click("Run the activations")
    for _ in range(45):
        status = player.status()
        seen.add(status["stage"])
        if not (offers := [offer for offer in status["offers"] if not offer["needs"]]):
            break
        if status["stage"] in ("choosing",) and chance.random() < 0.8:
            waiting = [row for row in status["formations"] if row["status"] == "in play" and not row["done"]]
            player.play("hand", formation=chance.choice(waiting)["formation"])
        else:
            offer = chance.choice(offers[:-1] or offers)
            before = player.screen()
            assert player.play(offer["command"], **offer["args"]).sentences or player.screen() != before
    assert len(seen) >= 4


def test_a_look_is_not_logged_costs_no_undo_and_lasts():
    player = in_memory(start="12 Jan")
    player.next()
    rows = player.rows("GameLog")
    assert player.play("hand", formation="6 Pz Div").sentences == ["6 Pz Div is in hand."]
    assert (player.rows("GameLog"), player.status()["in_hand"]) == (rows, "6 Pz Div")
    player.play("marker", name="Tracks")
    assert "6 Pz Div: Tracks is on" in player.undo().sentences[0]
    assert player.status()["in_hand"] == "6 Pz Div"
    player.play("snafu", formation="3 SS", activate=True)
    assert player.status()["in_hand"] == "3 SS Pz Div"
    player.undo()
    assert player.status()["in_hand"] == "6 Pz Div"
    assert "Turn 1" in player.undo().sentences[0]


def test_a_look_leaves_redo_as_it_is_and_follows_a_rename():
    player = in_memory(start="12 Jan")
    player.next(2)
    player.undo()
    player.play("hand", formation="6 Pz Div")
    assert "Turn 2" in player.redo().sentences[0]
    player.play("rename", old="6 Pz Div", new="Sixth Div")
    assert (player.status()["in_hand"], player.update().sentences) == ("Sixth Div", [])


def test_a_spoiled_record_of_a_look_marks_no_other_formation():
    player = in_memory(start="12 Jan")
    player.next()
    player.play("snafu", formation="3 SS", activate=True)
    player.play("marker", formation="6 Pz Div", name="Tracks")
    player.play("hand", formation="6 Pz Div")
    player.type("SavedGame", [0], "Looking at", "[[1,")
    player.type("Formations", "6 Pz Div", "HQ Arty", 2)
    assert player.update().sentences == ["6 Pz Div: the Arty Points on its HQ are 2."]
