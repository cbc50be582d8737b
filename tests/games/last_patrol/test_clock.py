"""The last rounds, and when the Americans can no longer win."""

import pytest

from tests.games.last_patrol.patrol import GERMANS

LAST_CHANCE = "Round 4 is the last in which a capture can still come home."


def can_win(player):
    return player.status()["americans_can_win"]


def test_round_4_is_the_last_chance(ashore):
    assert "last" not in ashore.next(2).sentences[-1]
    assert LAST_CHANCE in ashore.next().sentences[-1]
    assert ashore.status()["reminders"][0] == LAST_CHANCE
    assert ashore.screen()["task"] == "They must take one in this round, and be home by round 5"
    ashore.status_phase()
    assert can_win(ashore)
    assert ashore.next().notes == [
        "The Americans can no longer win: they hold no prisoner, and it is too late to bring one home."
    ]
    assert ashore.screen()["task"] == "The Americans can no longer win"
    assert "can no longer win" in ashore.to_know("Lost")


def test_a_capture_holds_up_round_4_and_not_round_5(ashore):
    ashore.next(3)
    ashore.corner("German 2A", "US 1A")
    assert "still open" in [ashore.press("Next Round") for _ in range(3)][-1][0]
    assert ashore.status()["round"] == 4
    ashore.press("Pass up the capture")
    ashore.press("Next Round")
    assert ashore.status()["open_captures"] == [{"unit": "German 2A", "by": "US 1A"}]
    assert "The Germans win" in ashore.next().sentences[-1]
    ashore.undo()
    assert ashore.press("Next Round") == ["The game is over, and the Germans have won."]


def test_no_buffalo_that_can_cross(begun):
    assert begun.mark("Buffalo 1", "destroyed").notes == []
    assert "no Water Buffalo is left" in begun.mark("Buffalo 2", "heavy").notes[0]
    assert (begun.next().notes, can_win(begun), begun.status()["winner"]) == ([], False, None)


def test_no_german_left(begun):
    assert ["no German is left" in "".join(begun.mark(each, "routed").notes) for each in GERMANS] == [False] * 5 + [
        True
    ]


@pytest.mark.parametrize(("at", "hope"), [("north", True), ("river", True), ("south", False)])
def test_prisoners_need_a_buffalo_that_can_fetch_them_in_the_last_round(ashore, at, hope):
    ashore.play("amend", unit="US 1A", figures="Officer", captives="Regular")
    ashore.next(3)
    ashore.place("Buffalo 1", at)
    assert can_win(ashore)
    ashore.next()
    assert can_win(ashore) is hope
    ashore.play("phase")
    assert not can_win(ashore)


def test_the_bar_always_tells_how_the_mission_stands(ashore):
    def bar():
        return [ashore.screen()[part].partition("  ·")[0] for part in ("today", "detail", "prisoners", "task")]

    assert bar() == [
        "Round 1 of 5",
        "Night, until round 3 ends",
        "The Americans hold no prisoner",
        "They must take one by round 4, and be home by round 5",
    ]
    ashore.corner("German 2A", "US 1A")
    ashore.capture()
    ashore.next(3, skip_captures=True)
    assert bar() == [
        "Round 4 of 5",
        "Day",
        "US 1A has 1 prisoner on the north bank",
        "They must reach the south bank by round 5",
    ]
    ashore.mark("Buffalo 1", "destroyed")
    ashore.mark("Buffalo 2", "destroyed")
    assert bar()[-1] == "The Americans can no longer win"
