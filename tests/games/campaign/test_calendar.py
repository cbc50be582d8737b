"""An empty game: its title, its players and its dates."""

import openpyxl
import pytest

import turnsheet
from tests.support.excel import Excel
from tests.support.files import csv_rows, findings, on_disk
from turnsheet.errors import Refusal


@pytest.mark.slow
@pytest.mark.parametrize("year", [1815, 1904, 1944, 1987, 2031])
def test_any_year(tmp_path, year):
    game = turnsheet.new("campaign", tmp_path / "any year.xlsm", start=f"31 Dec {year}", end=f"2 Jan {year + 1}")
    player = on_disk(game.path, "campaign")
    player.append("OrderOfArrival", {"Date": "1 Jan", "Action": "Arrive", "Unit": "Late Bn"})
    outcomes = [game.next(), game.next(), game.update()]
    assert outcomes[1].sentences[0].startswith(f"Turn 2, 1 Jan {year + 1}")
    assert ("Late Bn arrives." in outcomes[1].sentences, [each.notes for each in outcomes]) == (True, [[]] * 3)
    assert str(player.rows("Today")[0]["Date"]) == f"{year + 1}-01-01"
    game.export(tmp_path / "turns.csv", "turns")
    assert [row[1] for row in csv_rows(tmp_path / "turns.csv")[1:]] == [
        f"{year}-12-31",
        f"{year + 1}-01-01",
        f"{year + 1}-01-02",
    ]


def test_a_list_of_dates(tmp_path, run):
    (tmp_path / "turns.csv").write_text("Turn,Date\n9,1944-12-26\n10,29 Dec\n11,2 Jan\n12,5 Jan 1945\n")
    path = tmp_path / "list.xlsm"
    run("new", "campaign", path, "--players", "Axis,Soviet", "--turns", tmp_path / "turns.csv", "--title", "Winter")
    player = on_disk(path, "campaign")
    player.append("OrderOfArrival2", {"Date": "27 Dec", "Action": "Arrive", "Unit": "Between Bn"})
    player.append("EntryRolls", {"Group": "A", "First roll": "27 Dec", "Last roll": "3 Jan", "Needs": 4})
    player.append("OrderOfArrival", {"Action": "Arrive", "Unit": "Lucky Bn", "Group": "A"})
    player.own_table("T", "1d6", ["Turns | Roll | R", "1-9 | 1-6 | a", "10+ | 1-6 | b"], Rolled="Each turn")
    assert turnsheet.Game(path).ask("outlook")["odds"] == {"Group A": "3/4"}
    seen = []
    for _ in range(4):
        player.next()
        status = player.status()
        seen.append((status["date"], status["rolled"]["T"]["R"], len(status["players"]["Soviet"]["arrivals"])))
    assert seen == [("1944-12-26", "a", 0), ("1944-12-29", "b", 1), ("1945-01-02", "b", 0), ("1945-01-05", "b", 0)]
    assert "The game is over" in run("next", path, code=2)
    assert run("report", path).startswith("# Winter: after-action report")
    assert findings(path) == []
    player.type("TurnDates", 12, "Date", "6 Jan")
    assert "Turn 4 was on 1945-01-05" in run("update", path, code=2)


@pytest.mark.parametrize(
    ("args", "turns", "cause"),
    [
        ({"start": "4 Jan"}, None, "with its year"),
        ({"players": "Axis"}, None, "two names"),
        ({"players": "Axis, axis"}, None, "two names"),
        ({}, "Turn,Date\n1,1944-10-05\n2,1944-10-01\n", "t.csv!B3.*must come after"),
        ({}, "Turn,Date\n1,1944-10-05\n3,1944-10-08\n", "t.csv!A3.*must be turn 2"),
    ],
)
def test_what_is_refused(tmp_path, args, turns, cause):
    if turns:
        (tmp_path / "t.csv").write_text(turns)
    with pytest.raises(Refusal, match=cause):
        turnsheet.new("campaign", tmp_path / "no.xlsm", turns=turns and tmp_path / "t.csv", **args)
    assert not (tmp_path / "no.xlsm").exists()


def test_new_game_asks_for_its_title_players_and_date(game, documents):
    assert len(Excel(game).click("New Game", ["3", "Bulge: 1944", "German, US", "16 Dec 1944"])) == 4
    path = documents / "Turnsheet" / "Your own campaign - Bulge 1944.xlsm"
    assert list(turnsheet.Game(path).status()["players"]) == ["German", "US"]
    bar = openpyxl.load_workbook(path, data_only=True)["Turn"].iter_rows(max_row=2, values_only=True)
    assert {"Set-up", "Bulge: 1944"} <= {words for row in bar for words in row}


def test_charts_that_are_empty_stay_off_the_screens(campaign):
    campaign.next()
    assert (campaign.screen()["tile_1"], "tile_4" in campaign.screen(), campaign.rows("NextTurn")) == (
        "Formations",
        False,
        [],
    )
    campaign.undo()
    assert {(row["Die"], row["Given"], row["Left"]) for row in campaign.rows("Pools")} == {(None, 0, 0)}
    campaign.play("add", name="Own Bn", formation="Own Div")
    for chart in ("Snafu", "Markers", "FatigueLevels", "FatigueRolls", "Combat", "Barrage"):
        campaign.host.cells[chart][1:] = [[None] * len(campaign.host.cells[chart][0])]
    campaign.next()
    campaign.play("first", player="Red")
    assert campaign.moves()[0] == "Activate Own Div"
    on_the_card = ("odds_", "roll_", "reasons", "third_", "fourth_")
    assert [words for part, words in campaign.screen().items() if part.startswith(on_the_card)] == [
        "Markers",
        "Supply route cut",
    ]
    assert campaign.play("snafu", formation="Own", activate=True).sentences[-1] == "Own Div begins its activation."
    assert campaign.play("done", after="attack").sentences == ["Own Div is done."]
    assert {row["Table"] for row in campaign.rows("RollTables")} == {"Engagement"}


def test_a_blank_has_the_set_up_and_the_charts_and_nothing_of_the_play(tmp_path, run):
    game = turnsheet.new("pls", tmp_path / "played.xlsm", seed=4)
    game.play("add", name="Own Bn", formation="6 Pz", steps=4)
    game.play("figures", formation="6 Pz", arty=3)
    prepared = game.status()
    game.next()
    game.play("lose", unit="Own Bn")
    game.play("rename", old="6 Pz Div", new="Sixth")
    on_disk(game.path).type("AirPoints", 6, "Good", 9)
    run("blank", game.path, tmp_path / "blank.xlsm")
    blank = on_disk(tmp_path / "blank.xlsm")
    assert (blank.status(), blank.row("AirPoints", 6)["Good"]) == (prepared, 9)
    assert (blank.session().log.saved.seed, blank.session().log.saved.game_id) == (None, None)
    assert "never writes over" in run("blank", game.path, tmp_path / "blank.xlsm", code=2)
    assert str(tmp_path / "played blank.xlsm") in Excel(game.path).click("Save as Blank")[0]
