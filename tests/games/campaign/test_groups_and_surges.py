"""Entry groups and surges in a campaign of the player's own, against the rules as its charts give them."""

import pytest

import turnsheet
from tests.support.excel import Excel
from tests.support.files import on_disk
from tests.support.players import on_the_rules


def with_a_group(player, name, chart="OrderOfArrival"):
    player.append("EntryRolls", {"Group": name, "First roll": "3 Jan", "Last roll": "3 Jan", "Needs": 5})
    player.append(chart, {"Action": "Arrive", "Unit": "Heron Bn", "Formation": "Oak Div", "Group": name})
    return player


@pytest.mark.parametrize("asked", ["North wing", "north  WING", "Group North wing", "Oak Div Group North wing"])
def test_a_group_with_a_space_in_its_name_is_settled(asked):
    player = with_a_group(on_the_rules("campaign"), "North wing")
    assert "Heron Bn (Oak Div) never arrives." in player.play("group", group=asked, outcome="never").sentences


def test_the_second_players_entry_odds_are_told_as_theirs():
    player = with_a_group(on_the_rules("campaign", players="Red,Blue"), "A", "OrderOfArrival2")
    player.update()
    told = {row["Date"].day: row["Events"] for row in player.rows("TurnTrack") if row["Events"]}
    assert told == {3: "Blue: Oak Div Group A: 1/3 chance"}


@pytest.mark.slow
def test_with_listed_dates_the_allotment_formula_counts_a_surges_turns(tmp_path):
    days = ["2 Jan 1945", "5 Jan 1945", "9 Jan 1945", "13 Jan 1945"]
    game = turnsheet.new("pls", tmp_path / "listed dates.xlsm")
    player, points = on_disk(game.path), {"Entry Response": 0, "Later Response": 0}
    player.paste("TurnDates", "Turn", [[number, day] for number, day in enumerate(days, 1)])
    terms = {"Earliest": days[0], "Turns away": 0, "Duration": 3, "Side": "North", "Games starting by": days[0]}
    player.append("Surges", {"Surge": "Push", **terms})
    player.append("SurgeAllotments", {"Surge": "Push", "Entry Surge": 6, "Later Surge": 4, **points})
    game.next()
    game.play("surge", step="Push")
    for mac in (False, True):
        excel = Excel(game.path, mac=mac)
        assert [excel.formula("PLS_ALLOTMENT", "Surge", day) for day in days] == [6, 4, 4, 0]
    game.next()
    assert game.status()["allotments"]["surge"] == 4
