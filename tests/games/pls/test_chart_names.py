"""Every name that the log holds follows a rename, and a die is reused only for the same dice."""

import pytest

from tests.support.players import on_the_rules
from turnsheet.errors import Refusal
from turnsheet.exchange.mail import mail

SOVIET_AIR = [[die, 1, 10 + die, 20 + die] for die in range(1, 7)]


@pytest.fixture
def player():
    return on_the_rules(seed=None, start="8 Jan")


def last_die(player):
    return next(row["Die"] for row in reversed(player.rows("GameLog")) if row["Die"])


def test_a_counter_keeps_its_points_its_graph_and_its_table(player):
    player.append("Counters", {"Counter": "Suply"})
    player.own_table("Trucks", "1d6", ["Roll | Suply", "1-6 | 12"], Rolled="Each turn", **{"Result is": "A pool"})
    player.next()
    player.type("Counters", "Suply", "Counter", "Supply")
    assert player.status()["counters"] == {"Suply": 12}
    assert player.update().sentences == ["Suply is now called Supply."]
    assert player.status()["counters"] == {"Supply": 12}
    assert player.rows("PointGraph")[0] == {"Pool": "Supply", "Points": 12, "First": None, "Second": None, "Shared": 12}
    player.next()
    assert player.status()["counters"] == {"Supply": 24}
    player.undo()
    player.undo()
    assert (player.status()["counters"], player.rows("OwnTables")[0]["2nd"]) == ({"Suply": 12}, "Suply")


def test_a_counter_that_a_table_has_filled_under_the_right_name_adds_up(player):
    player.append("Counters", {"Counter": "Suply"})
    player.own_table("Trucks", "1d6", ["Roll | Supply", "1-6 | 2"], Rolled="Each turn", **{"Result is": "A pool"})
    player.next()
    player.play("count", counter="Suply", by=12)
    player.type("Counters", "Suply", "Counter", "Supply")
    assert (player.update().sentences, player.status()["counters"]) == (["Suply is now called Supply."], {"Supply": 14})


def test_a_tables_name_and_heading_keep_its_result_and_its_die(player):
    player.own_table("Grund", "d66", ["Roll | Grund", "11-66 | Mud"], Rolled="Each turn")
    player.own_table("Fuel", "1d6", ["Roll | Mud | Dry", "1-6 | 1 | 5"], Rolled="Each turn", **{"Column by": "Grund"})
    player.own_table("Dump", "1d6", ["Roll | Amo", "1-6 | 3"], Rolled="Each turn", **{"Result is": "A pool"})
    player.next(2)
    dice = [row["Die"] for row in player.rows("GameLog") if row["Turn"] == 2 and row["Die"]]
    player.undo()
    player.type("OwnTables", "Grund", "Table", "Ground")
    player.type("OwnTables", "Dump", "2nd", "Ammo")
    player.update()
    assert player.row("OwnTables", "Fuel")["Column by"] == "Ground"
    assert (player.status()["counters"], "Mud ground" in player.session().status()[1][0]) == ({"Ammo": 3}, True)
    player.next()
    assert [row["Die"] for row in player.rows("GameLog") if row["Turn"] == 2 and row["Die"]] == dice * 2


def test_a_marker_keeps_its_modifier_and_the_rows_that_name_it_follow(player):
    player.next()
    for marker in ("Trains off map", "MSR Blocked 1"):
        player.play("marker", formation="6 Pz", name=marker)
    player.type("Markers", "Trains off map", "Marker", "Trains gone")
    said = player.play("snafu", formation="6 Pz", activate=True, dice={"snafu": 7}).sentences
    # Preparation still knows that the trains are off the map, and so MSR Blocked rises a level.
    assert "Trains gone -3, MSR Blocked 2 -2, in all 2" in said[-1]
    assert player.row("Markers", "MSR Blocked 2")["Only with"] == "Trains gone"


def test_a_player_keeps_their_air_die_their_units_and_their_reports(player):
    player.paste("AirPoints2", "Die", SOVIET_AIR, at=0)
    player.play("add", name="Guards", player="Soviet")
    player.next(weather="Normal", dice={"soviet air": 4})
    player.session().note_report("A report is made.", "Soviet")
    player.type("Players", "Soviet", "Player", "Red Army")
    player.play("weather", weather="Good")
    assert player.status()["players"]["Red Army"]["air"] == 24
    assert (player.row("OOB", "Guards")["Player"], player.row("ActivationTypes", "Budapest")["Needs"]) == (
        "Red Army",
        "Red Army player",
    )
    assert "since the last report" in mail(player.session(), "Red Army")


def test_find_and_replace_renames_a_player(player):
    player.play("add", name="Guards", player="Soviet")
    player.next()
    for name, rows in player.host.cells.items():
        for row in rows[1:] if name != "GameLog" else ():
            row[:] = [cell.replace("Soviet", "Russian") if isinstance(cell, str) else cell for cell in row]
    assert "Soviet is now called Russian." in player.update().sentences
    assert list(player.status()["players"]) == ["Axis", "Russian"]


def test_a_group_an_activation_type_and_a_surge_of_the_players_own():
    player = on_the_rules(start="10 Jan")
    player.paste("Surges", "Surge", [["Storm", "2 Jan", 0, 5, "North", "31 Jan"]])
    player.paste("SurgeAllotments", "Surge", [["Storm", 1, 0, 2, 0]])
    player.next(dice={"20pz": 6})
    player.play("surge", step="Storm")
    player.play("activate", formation="6 Pz", type="Secondary")
    for chart, old, new in (
        ("EntryRolls", "A", "One"),
        ("Surges", "Storm", "Gale"),
        ("ActivationTypes", "Secondary", "Minor"),
    ):
        player.type(chart, old, player.rules.tables[chart].headings[0], new)
    player.play("cancel", formation="6 Pz")
    assert player.status()["left"]["allotments"]["secondary"] == 3
    said = " ".join(player.next(dice={"20pz": 6}).sentences)
    assert ("Group B arrives" in said, "Group One" in said, player.status()["allotments"]["surge"]) == (True, False, 2)


def test_a_figure_of_the_patrol():
    player = on_the_rules("last-patrol")
    player.next()
    before = player.row("Units", "US 1A")["Figures"]
    player.type("FigureTypes", "Regular", "Figure", "Rifleman")
    assert player.update().sentences == ["Regular is now called Rifleman."]
    assert player.row("Units", "US 1A")["Figures"] == before.replace("Regular", "Rifleman") != before
    assert player.play("fire", target="German 1B", by=["US 1A"], hexes=2).sentences


@pytest.mark.parametrize("typed", [False, True])
def test_a_heavy_unit_that_is_renamed_after_an_undo_keeps_its_die(player, typed):
    player.next()
    player.play("add", name="Tiger 0", heavy=True)
    player.play("lose", unit="Tiger 0", destroy=True, dice={"heavy": 3})
    for number in range(1, 9):
        player.undo()
        if typed:
            player.type("OOB", f"Tiger {number - 1}", "Unit", f"Tiger {number}")
        else:
            player.play("rename", old=f"Tiger {number - 1}", new=f"Tiger {number}")
        assert "(die 3)" in player.play("lose", unit=f"Tiger {number}", destroy=True).sentences[-1]


def test_a_table_that_changes_its_dice_rolls_those_and_keeps_each_roll(player):
    player.own_table("Luck", "2d6", ["Roll | Luck", "12 or less | low", "13+ | high"], Modifier=0)
    player.play("table", table="Luck", dice={"roll": 7})
    rolls = []
    for dice in ("d66", "2d6", "d66"):
        player.undo()
        player.type("OwnTables", "Luck", "Dice", dice)
        player.type("OwnTables", [1], "1st", "12 or less")
        player.play("table", table="Luck")
        rolls.append(last_die(player))
    assert (rolls[1], rolls[2], set(str(rolls[0])) <= set("123456"), len(str(rolls[0]))) == (7, rolls[0], True, 2)


def test_a_roll_that_is_refused_for_a_gap_keeps_its_die(player, monkeypatch):
    faces = iter([4, 0, 0, 0, 0])  # each is one less than its face
    monkeypatch.setattr("secrets.randbelow", lambda _: next(faces))
    player.own_table("Luck", "1d6", ["Roll | Luck", "1-4 | low", "6 | high"], Rolled="Each turn")
    player.fill("Air die", 6)
    for _ in range(2):
        with pytest.raises(Refusal, match="no row for a roll of 5"):
            player.next()
    assert (player.status()["turn"], player.row("UndoAndRedo", "Undo")["Clicks"]) == (0, 0)
    player.type("OwnTables", [1], "1st", "1-5")
    outcome = player.next()
    assert ("Luck (die 5): low." in outcome.sentences, player.status()["air"]) == (True, 3)
    assert not any("cut short" in note for note in outcome.notes)
    assert "Kept for a click that was refused: die 5." in mail(player.session(), "Axis")
