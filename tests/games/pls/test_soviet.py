"""The Soviet player. The book has none of their figures, so these are made up."""

import json

import pytest

import turnsheet
from tests.support.excel import Excel
from tests.support.files import csv_rows, on_disk
from turnsheet.errors import Refusal


def fill_in(player):
    player.paste("AirPoints2", "Poor", [[0, face, 2 * face] for face in range(1, 7)], at=0)
    player.paste("Replacements2", "AV", [[face, face + 1] for face in range(1, 7)], at=0)
    player.paste("SurgeAllotments2", "Surge", [["6 Gds Tank Army", 5, 0, 3, 0]])
    rows = [["9 Jan", "Arrive", f"18 Tank Corps {unit}", "18 Tank Corps", "Z", 3] for unit in ("HQ", "Bde")]
    player.paste("OrderOfArrival2", "Date", [*rows, ["9 Jan", "Add Arty", *[None] * 5, 7]])
    player.play("add", name="Guards Rifle Div", formation="Budapest Group", player="Soviet", steps=5)
    return player


@pytest.fixture
def both(axis):
    return fill_in(axis(on=8))


def soviet(player):
    return player.status()["players"]["Soviet"]


def test_until_they_are_filled_in_they_stay_out_of_the_way(axis):
    player = axis(on=8)
    seen = [player.rows(name) for name in ("OOB", "Pools", "NextTurn", "TurnTrack")]
    seen += [player.turn_table(), player.looking_ahead(), player.listing("Side"), player.listing("Track")]
    assert "soviet" not in str(seen).lower()
    assert {(row["Die"], row["Given"], row["Left"]) for row in player.rows("Pools2")} == {(None, 0, 0)}
    player.click("Soviet")
    assert [player.can_take_a_step(), player.listing("Side2"), player.listing("SideUnits2")] == [[]] * 3
    assert [player.screen().get(f"tile_{number}_left") for number in (1, 2, 3, 4)] == ["0", "0", "0", None]
    assert list(player.turn_table()) == ["BEFORE YOU BEGIN"] and "books are not kept" in str(player.turn_table())
    assert (soviet(player)["air"], soviet(player)["arrivals"]) == (0, [])


def test_one_next_turn_does_both_sides(both):
    both.fill("Soviet Air die", 5)
    said = both.next(weather="Good", dice={"air": 1, "repl": 6, "Soviet repl": 2}).sentences
    assert {"Axis: 2 air points in Good weather (die 1).", "Soviet: 10 air points in Good weather (die 5)."} <= set(
        said
    )
    status = both.status()
    assert (status["air"], status["replacements"], status["arty"]["pool"]) == (2, {"av": 4, "non_av": 6}, 9)
    assert (soviet(both)["air"], soviet(both)["replacements"], soviet(both)["arty"]["pool"]) == (
        10,
        {"av": 2, "non_av": 3},
        7,
    )
    assert [[each["unit"] for each in side["arrivals"]] for side in (status, soviet(both))] == [
        ["6 Pz Recon Bn", "286 StG Bde"],
        ["18 Tank Corps HQ", "18 Tank Corps Bde"],
    ]
    assert (both.unit("18 Tank Corps Bde")["player"], both.row("OOB", "219 Brm Bn")["Player"]) == ("Soviet", "Axis")
    both.play("weather", weather="Normal")
    assert (both.status()["air"], soviet(both)["air"]) == (1, 5)


def test_each_spends_their_own_points(both):
    both.play("lose", unit="Guards Rifle")
    both.next(dice={"air": 6, "repl": 1, "soviet air": 4, "soviet repl": 1})
    both.play("replace", unit="Guards Rifle")
    both.play("air", player="Soviet")
    both.play("snafu", formation="18 Tank", activate=True)
    both.play("air", points=2)
    assert (soviet(both)["left"]["air"], soviet(both)["left"]["replacements"]["non_av"]) == (1, 1)
    assert (both.status()["left"]["air"], both.status()["left"]["replacements"]["non_av"]) == (3, 2)
    columns = ("First lost", "First replaced", "Second lost", "Second replaced")
    assert [[row[column] for column in columns] for row in both.rows("TurnGraphs")[:2]] == [[0, 0, 1, 0], [0, 0, 0, 1]]
    assert both.rows("LossGraph")[0] == {"Formation": "Budapest Group", "Steps lost": 1, "First": None, "Second": 1}


def test_a_surge_gives_each_their_own_allotments(both):
    both.play("surge", step="6gta")
    assert (soviet(both)["allotments"]["surge"], both.status()["allotments"]["surge"]) == (5, 0)
    both.next()
    assert (soviet(both)["allotments"]["surge"], both.status()["allotments"]["response"]) == (3, 2)
    coming = both.row("TurnTrack", 3)
    # Primary, Secondary, Surge and Response
    assert (coming["Orders expected"], coming["Orders 2 expected"], coming["Orders"]) == ("4+3+0+2", "0+0+3", None)


def test_the_sheet_alternates_and_one_side_goes_on_when_the_other_has_none_left(both):
    both.next()
    both.play("first", player="Soviet")

    def lists():
        return [[line["Formation"] for line in both.listing(name)] for name in ("Side", "Side2")]

    heads, before = [], lists()
    for formation in ("18 Tank", "96", "Budapest", "711", "6 Pz"):
        heads.append((both.status()["go"], both.screen()["go"].partition("  ·  ")[2]))
        both.play("snafu", formation=formation, activate=True)
        both.play("done")
        if formation in ("18 Tank", "Budapest"):  # a Secondary activation has no second
            assert both.status()["go"] == "Soviet"
            both.click("No second activation")
        assert lists() == before
    assert heads == [(side, f"{side} to move") for side in ("Soviet", "Axis", "Soviet", "Axis", "Axis")]
    assert "No activation is left." in both.screen()["prompt"]
    with pytest.raises(Refusal, match="is done"):
        both.play("snafu", formation="18 Tank", activate=True)
    assert ("6 Pz Div" in before[0], sorted(before[1])) == (True, ["18 Tank Corps", "Budapest Group"])


def test_with_an_allotment_chart_they_keep_to_it_and_budapest_is_theirs(both):
    both.append("Activations2", {"From": "9 Jan", "Primary": 0, "Secondary": 0})
    both.next()
    for kind, cause in (("Primary", "No Primary allotment"), ("Normal", "no allotments")):
        with pytest.raises(Refusal, match=cause):
            both.play("activate", formation="Budapest Group", type=kind)
    both.type("Formations", "Budapest Group", "Activation", "budapest")
    both.update()
    assert both.formation("Budapest Group")["activation"] == "Budapest"
    with pytest.raises(Refusal, match="Soviet: The Activations chart has no row for 1945-01-10"):
        both.next()


def test_a_name_is_one_players(both):
    for args, cause in (
        ({"name": "Other Bn", "formation": "6 Pz Div"}, "6 Pz Div is the Axis player's"),
        ({"name": "219 Brm Bn"}, "The Axis player has a unit called"),
    ):
        with pytest.raises(Refusal, match=cause):
            both.play("add", player="Soviet", **args)
    with pytest.raises(Refusal, match="Budapest Group is the Soviet player's"):
        both.play("correct", unit="219", assign="Budapest Group")
    cell = both.append("OrderOfArrival2", {"Formation": "8 Pz Div", "Date": "20 Jan", "Action": "Remove"})
    with pytest.raises(Refusal, match=f"^{cell}: The other player has 8 Pz Div too"):
        both.update()


def test_a_formation_that_was_entered_for_the_wrong_side_goes_over_whole(both):
    for name in ("A Bn", "B Bn"):
        both.play("add", name=name, formation="Own KG")
    both.type("OOB", "A Bn", "Player", "soviet")
    both.update()
    assert [both.unit("B Bn")["player"], both.formation("Own KG")["player"]] == ["Soviet"] * 2


def test_formulas_exports_and_the_report_know_the_player(tmp_path, run):
    game = turnsheet.new("pls", tmp_path / "both.xlsm", start="9 Jan")
    fill_in(on_disk(game.path))
    game.next(dice={"air": 1, "soviet air": 6})
    game.play("surge", step="6gta")
    for mac in (False, True):
        excel = Excel(game.path, mac=mac)
        assert [excel.formula("PLS_AIR", "Good", "", *who) for who in ((), ("axis",), ("Soviet",))] == [2, 2, 12]
        assert excel.formula("PLS_AIR", "Good", 1, "Hungarian") == "#VALUE! Player must be Axis or Soviet"
        assert excel.formula("PLS_ALLOTMENT", "Surge", "10 Jan", "Soviet") == 3
        assert excel.formula("PLS_ARRIVALS", "", "Soviet")[1][0] == "18 Tank Corps HQ"
        assert excel.formula("TABLE_RESULT", "Soviet Air", 3) == 3
    run("export", game.path, tmp_path / "oob.csv", "--table", "oob", "--player", "Soviet")
    header, *units = csv_rows(tmp_path / "oob.csv")
    assert [row[header.index("Player")] for row in units] == ["Soviet"] * 3
    run("export", game.path, tmp_path / "turns.csv", "--table", "turns", "--player", "Soviet")
    assert csv_rows(tmp_path / "turns.csv")[1][5:7] == ["6", "6"]
    report = run("report", game.path).splitlines()
    assert "- Soviet gets 6 Air points and 5 Surge." in report
    assert "- Arrivals, 18 Tank Corps (Z): 18 Tank Corps HQ and 18 Tank Corps Bde." in report
    assert json.loads(run("outlook", game.path, "--player", "Soviet", "--json"))["turns"][0]["av"]["expected"] == "7/2"
