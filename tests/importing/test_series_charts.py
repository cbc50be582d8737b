"""The charts that every title has, laid out as the series prints them. Every figure here is made up."""

import pytest

from turnsheet.errors import Refusal


def test_activations_replace_only_the_rows_of_their_own_dates(player):
    player.append("Activations", {"From": "20 Oct", "To": "30 Oct", "Primary": 9, "Secondary": 9})
    lines = ["Blue Activations", "Turn|Primary|Secondary|Moon", "1 Oct|2*|-|", "2-9 Oct|1|4|", "* By night only"]
    said = player.chart(lines, None, "Activations", player="Red")
    assert player.orders("Activations") == [
        ("1 Oct 1943", "1 Oct 1943", 2, 0),
        ("2 Oct 1943", "9 Oct 1943", 1, 4),
        ("20 Oct 1943", "30 Oct 1943", 9, 9),
    ]
    assert "Not used: 'Moon' (D2) and '* By night only' (A5). Turnsheet does not follow the footnotes, as of 2*" in said
    assert "Read the Blue Activations chart" in player.chart(lines, None, "Activations")


def test_activations_by_turn(player):
    player.chart(["Turns|Primary|Secondary", "1-3|2|1", "4+|1|1"], None, "Activations")
    assert player.orders("Activations") == [("1 Oct 1943", "3 Oct 1943", 2, 1), ("4 Oct 1943", "30 Nov 1943", 1, 1)]


def test_terrain_with_its_upper_headings_out_of_step(player):
    said = player.chart(
        [
            "|Movement||Counts in|Blocking|Key|",
            "Terrain|Leg|Tac|Truck|Combat?|Terrain?|Terrain?",
            "Heath|1|2|3|•|-|",
            "Goat Trail|½|1|P||-|",
            "Brook|+1|+2|P|Yes (1)|-|Yes",
            "Copse|1|STOP|STOP|Yes|Yes|•",
        ],
        None,
        "Terrain",
    )
    assert [tuple(map(str, row)) for row in player.orders("Terrain")] == [
        ("Heath", "Hex", "1", "2", "3", "No", "No", "No", "No"),
        ("Goat Trail", "Road", "1/2", "1", "P", "No", "No", "No", "No"),
        ("Brook", "Hexside", "+1", "+2", "P", "Yes (1)", "No", "Yes", "No"),
        ("Copse", "Hex", "1", "STOP", "STOP", "Yes", "Yes", "No", "No"),
    ]
    assert "Check the Kind that is guessed: Goat Trail is a Road and Brook is a Hexside." in said


def test_air_points_and_replacements(player):
    player.chart(["Air", "|Die|Good|Normal|Poor", "|1-4|3|2|-", "|5-6|6|4|1"], "1d6", "Air Points")
    player.chart(["Roll|AV Repls|Non-AV Repls", "1-5|0|2", "6|1|3"], None, "Replacements")
    player.next()
    player.next(dice={"air": 5, "repl": 6})
    assert (player.status()["air"], player.status()["replacements"]) == (4, {"av": 1, "non_av": 3})


@pytest.mark.parametrize(
    ("name", "lines", "refusal"),
    [
        ("Activations", ["Date|Primary|Secondary", "1-4 Oct|1|1", "4 Oct|1|1"], "A3: These dates overlap"),
        ("Activations", ["Date|First|Second", "1 Oct|1|1"], "A1: Activations needs the headings Primary and Secondary"),
        ("Terrain", ["Terrain|Leg|Tac|Truck", "Heath|1|lots|2"], "C2 .*Found 'lots'"),
        ("Replacements", ["Die|AV|Non-AV", "1-5|1|1"], "A2: This chart has no row for a roll of 6"),
    ],
)
def test_what_is_refused(player, name, lines, refusal):
    with pytest.raises(Refusal, match=f"^f.txt!{refusal}"):
        player.chart(lines, None, name)


@pytest.mark.parametrize("dice", [None, "2d6"])
def test_a_combat_chart_gets_its_columns_or_is_pointed_out(player, dice):
    lines = ["Roll|Result", "6 or less|Attacker loses 1 step.", "7-9|Defender loses 1, no retreat", "10+|Rout"]
    said = player.chart(lines, dice, "Combat")
    assert player.orders("Combat") == [
        ("Attacker loses 1 step.", "6 or less", 1, 0, "No", "No"),
        ("Defender loses 1, no retreat", "7 to 9", 0, 1, "No", "No"),
        ("Rout", "10 or more"),
    ]
    assert f"{player.table('Combat').where(2)}: Turnsheet cannot tell for certain what 'Rout' does" in said
    player.undo()
    assert player.row("Combat", "Defender loses 2 and retreats")["Retreat"] == "Forced"


@pytest.mark.parametrize(
    "lines",
    [
        ["2d6|Real AV|Support", "2-7|Both lose 1|Nothing", "8-12|Target retreats|Support is dropped"],
        [
            "Target|Total|Result",
            "Real AV|7 or less|Both lose 1",
            "|8+|Target retreats",
            "Support|7 or less|Nothing",
            "|8+|Support is dropped",
        ],
    ],
)
def test_an_engagement_chart_in_either_shape(player, lines):
    player.chart(lines, None, "Engagement")
    assert player.orders("Engagement") == [
        ("Both lose 1", "7 or less", "Real AV", 1, 1, "No", "No", "No"),
        ("Target retreats", "8 or more", "Real AV", 0, 0, "Forced", "No", "No"),
        ("Nothing", "7 or less", "Support", 0, 0, "No", "No", "No"),
        ("Support is dropped", "8 or more", "Support", 0, 0, "No", "Yes", "No"),
    ]
