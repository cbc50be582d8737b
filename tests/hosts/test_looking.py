"""Moving the cursor in a list raises no dialog, and costs nothing that has been typed."""

import pytest

from tests.support.players import Player
from tests.support.slow_saver import SlowSaver
from turnsheet.errors import Refusal
from turnsheet.saves import files

UNIT = "I/10 Pz Bn"
TYPING = {
    "a slip": ("OOB", UNIT, "Steps lost", "many"),
    "a move that the rules forbid": ("OOB", "I/4 Inf Bn", "Steps lost", 1),
    "a cell that is no input": ("OOB", UNIT, "Type", "Tiger"),
    "a return for a unit that is in play": ("OOB", UNIT, "Returns", "9 Jan"),
    "another spelling": ("OOB", UNIT, "AV", "y"),
    "a slip in a chart": ("AirPoints", 6, "Good", "lots"),
    "a chart that no longer fits the game": ("Settings", "Last turn", "Value", "1 Jan 1945"),
}


@pytest.fixture
def window(game):
    window = SlowSaver(game)
    assert window.click("next") == []
    return window


def look_at(window, index):
    """Put the cursor on a formation. Return its name, and what was said."""
    player = Player(window)
    window.select(player.line_of("Side", index))
    return player.screen()[f"Side.{index + 1}.0"], window.click("look")


def marked(window):
    return Player(window).picked("Side")


@pytest.mark.parametrize("typing", TYPING.values(), ids=TYPING)
def test_the_pick_is_shown_and_the_typing_waits_for_a_click(window, typing):
    player, log = Player(window), window.log
    was = player.row(*typing[:2])[typing[2]]
    player.type(*typing)
    for index in (1, 2):
        name, said = look_at(window, index)
        assert (said, marked(window)) == ([], [name])
    assert (player.row(*typing[:2])[typing[2]], window.log) == (typing[3], log)
    player.type(*typing[:3], was)
    assert (window.click("update"), window.log, marked(window)) == ([], log, [name])


def test_a_return_that_cannot_be_is_refused_at_the_next_click_and_not_wiped(window):
    cell = Player(window).type("OOB", UNIT, "Returns", "9 Jan")
    with pytest.raises(Refusal, match=cell):
        Player(window).update()


def test_sound_typing_is_taken_up(window):
    Player(window).type("OOB", UNIT, "Steps lost", 1)
    name, said = look_at(window, 1)
    assert (said, marked(window), UNIT in Player(window).undo().sentences[0]) == ([], [name], True)


@pytest.mark.parametrize("trouble", ["read-only", "protected", "outdated", "newer", "broken log", "locked", "a bug"])
def test_no_trouble_raises_a_dialog(window, trouble, monkeypatch):
    player = Player(window)
    if trouble in ("outdated", "newer"):
        player.type("SavedGame", [0], "Edition", 1 if trouble == "outdated" else 999_999)
    elif trouble == "broken log":
        player.type("GameLog", [3], "Details", "changed")
    elif trouble == "a bug":
        monkeypatch.setattr(window, "_put", lambda changes: 1 / 0)
    window.read_only, window._protected = trouble == "read-only", ["This file"] * (trouble == "protected")
    window._how_to_unprotect, before = "", marked(window)
    with files.alone_with(window.path if trouble == "locked" else window.path.parent):
        assert (look_at(window, 2)[1], marked(window)) == ([], before)
