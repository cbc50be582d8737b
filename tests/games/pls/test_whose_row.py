"""A row of the log gets its Player without a word from the move's rule."""

from enum import StrEnum

import pytest
from msgspec.structs import replace

from tests.support.players import in_memory
from turnsheet.engine.commands import Action, Arg
from turnsheet.games import GAMES


class NewKind(StrEnum):
    BRIDGE = "bridge"


def build_a_bridge(move, by="", player=None):
    move.log(NewKind.BRIDGE, "A bridge is built.", unit=by)


@pytest.fixture
def player(monkeypatch):
    """A game of a later release, which has one more move."""
    bridge = Action("bridge", "build a bridge", build_a_bridge, (Arg("by", "who builds"), Arg("player", "whose")))
    monkeypatch.setitem(GAMES, "pls", replace(GAMES["pls"], actions=(*GAMES["pls"].actions, bridge)))
    player = in_memory(start="8 Jan")
    player.play("add", name="1 Eng Bn", formation="1 Rifle Corps", player="Soviet")
    player.next()
    return player


def whose(player, move, /, **args):
    player.play(move, **args)
    return player.rows("Events")[-1]["Player"]


def test_a_new_move_is_the_owners_or_the_named_players_or_the_movers(player):
    assert whose(player, "bridge") is None
    assert whose(player, "bridge", player="soviet") == "Soviet"
    player.play("snafu", formation="6 Pz Div", activate=True)
    assert whose(player, "bridge") == "Axis"
    assert whose(player, "bridge", player="Soviet") == "Soviet"
    assert whose(player, "bridge", by="1 Eng Bn") == "Soviet"
    assert whose(player, "bridge", by="1 Rifle Corps") == "Soviet"


def test_a_change_of_weather_is_not_the_movers(player):
    player.play("snafu", formation="6 Pz Div", activate=True)
    player.play("weather", weather="Good")
    assert [row["Player"] for row in player.rows("Events") if row["Event"] == "weather"] == [None]


def test_the_entry_roll_of_the_second_players_group_is_theirs():
    player = in_memory(start="8 Jan")
    player.append("EntryRolls", {"Group": "Z", "First roll": "8 Jan", "Needs": 1})
    player.append("OrderOfArrival2", {"Action": "Arrive", "Unit": "9 Tank Bn", "Group": "Z"})
    player.next()
    assert [row["Player"] for row in player.rows("Events") if "Group Z" in row["Sentence"]] == ["Soviet"]
