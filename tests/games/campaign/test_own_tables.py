"""Roll tables of the player's own. Every table here is made up."""

from collections import Counter
from datetime import date
from fractions import Fraction
from itertools import product

import pytest

import turnsheet
from tests.support.excel import Excel
from tests.support.files import findings, on_disk
from tests.support.players import on_the_rules
from turnsheet.errors import Refusal
from turnsheet.games.bcs.roll_tables.rolling import odds
from turnsheet.games.bcs.sheets.outlook import outlook

EACH_TURN = {"Rolled": "Each turn"}
WEATHER = ["Roll | Weather", "1-2 | Poor", "3 to 5 | Normal", "6+ | Good"]
CHAINED = ["Roll | Dry | Mud or Snow", "1-4 | Dry | Mud", "5 | Mud | Dry", "6 | Snow | Snow"]


def rolled(player, **dice):
    player.next(dice=dice)
    return player.status()["rolled"]


def test_a_typed_weather_table_drives_the_books_air_points():
    player = on_the_rules()
    player.own_table("Weather", "1d6", WEATHER, **EACH_TURN)
    for die, weather, points in ((6, "Good", 5), (1, "Poor", 1), (3, "Normal", 3)):
        assert rolled(player, weather=die, air=6) == {"Weather": {"Weather": weather}}
        assert (player.status()["weather"], player.status()["air"]) == (weather, points)
    assert [row["For the next turn"] for row in player.rows("NextTurn")] == [
        "Weather (1d6)",
        "Air die",
        "Replacement die",
    ]
    # Poor on 2 faces, Normal on 3 and Good on 1, of columns that add up to 2, 12 and 21.
    assert outlook(player.session().scene)[0]["turns"][0]["air"]["expected"] == str(Fraction(2 * 2 + 3 * 12 + 21, 36))


def test_its_real_die_has_a_cell_and_the_player_can_overrule_it():
    player = on_the_rules()
    player.own_table("Weather", "1d6", WEATHER, **EACH_TURN)
    player.update()
    player.fill("Weather (1d6)", 6)
    assert rolled(player) == {"Weather": {"Weather": "Good"}}
    player.choose("Poor")
    assert (rolled(player), player.status()["weather"]) == ({}, "Poor")
    assert (player.chosen(), player.row("NextTurn", "Weather (1d6)")["Entry"]) == ([None, "Normal"], None)


@pytest.mark.parametrize(
    ("dice", "rows", "results"),
    [
        ("2d6", ["Dice | R", "2 or less | a", "3-6 | b", "7+ | c"], {2: "a", 3: "b", 6: "b", 7: "c", 12: "c"}),
        ("d66", ["d66 | R", "11-26 | a", "31 | b", "32-66 | c"], {11: "a", 26: "a", 31: "b", 66: "c"}),
        (
            "1d6",
            ["Die | R", "1 | 0", "2 | 1/2", "3 | 1\u00bd", "4 | 0.25", "5,6 | -"],
            {1: 0, 2: "1/2", 3: "1\u00bd", 4: "0.25", 6: "-"},
        ),
        ("1d6", ["Roll | R", "--- | ---", "1-5 | 5E-01", "6 | 2E+00"], {1: "5E-01", 6: "2E+00"}),
        ("1d6", ["Turns | Rain | Sun", "All | 1-2 | 3-6"], {2: "Rain", 3: "Sun"}),
    ],
)
def test_dice_rolls_and_results_as_they_are_printed(campaign, dice, rows, results):
    campaign.own_table("T", dice, rows, **EACH_TURN)
    assert {roll: next(iter(rolled(campaign, t=roll)["T"].values())) for roll in results} == results


def test_the_spellings_of_a_number_that_fills_a_pool(campaign):
    rows = ["Die | R", "1 | 0", "2 | 1/2", "3 | 1\u00bd", "4 | 0.25", "5 | 5E-01", "6 | 2E+00"]
    campaign.own_table("T", "1d6", rows, **EACH_TURN, **{"Result is": "A pool"})
    assert [rolled(campaign, t=face)["T"]["R"] for face in range(1, 7)] == [0, "1/2", "1 1/2", "1/4", "1/2", 2]


@pytest.mark.parametrize(
    "rows",
    [
        ["Turns | Roll | R", "1-2 | 1-3 | a", " | 4-6 | a", "3 | 1-6 | b", "4+ | 1-6 | c"],
        ["Dates | Roll | R", "28-29 Dec | 1-6 | a", "30 Dec 1943 | 1-6 | b", "31 Dec - 6 Jan | 1-6 | c"],
    ],
)
def test_bands_of_turns_or_dates(campaign, rows):
    campaign.own_table("T", "1d6", rows, **EACH_TURN)
    assert campaign.update().notes == []
    assert "".join(rolled(campaign)["T"]["R"] for _ in range(10)) == "aabccccccc"


def test_a_modifier(campaign):
    campaign.own_table("T", "1d6", ["Roll | R", "0-3 | low", "4-6 | middle", "7-8 | high"], Modifier="+1", **EACH_TURN)
    campaign.own_table("Steps", "d66", ["Roll | R", "11-16 | low", "21-66 | high"], Modifier=1)
    assert [rolled(campaign, t=roll)["T"]["R"] for roll in (2, 3, 6)] == ["low", "middle", "high"]
    assert odds(campaign.session().scene, "T", -2)[0]["odds"] == {"low": "2/3", "middle": "1/3", "high": "0"}
    assert campaign.play("table", table="Steps", dice={"steps": 16}).sentences == [
        "Steps (dice 1 and 6, +1 makes 21): R high."
    ]


def test_a_column_goes_by_the_last_turn_and_another_table_by_this_one(campaign):
    campaign.own_table(
        "Air", "1d6", ["Roll | Dry | Mud | Snow", "1-6 | 6 | 3 | 0"], For="Each", **{"Column by": "Ground"}, **EACH_TURN
    )
    campaign.own_table("Ground", "1d6", CHAINED, **{"Column by": "Last Ground"}, **EACH_TURN)
    campaign.update()

    def after(ground, face):
        return "Snow" if face == 6 else "Dry" if (face == 5) != (ground == "Dry") else "Mud"

    count = Counter(after(after(after("Dry", a), b), c) for a, b, c in product(range(1, 7), repeat=3))
    third = outlook(campaign.session().scene, "Blue")[0]["turns"][2]
    assert third["tables"]["Ground"]["Ground"] == {ground: str(Fraction(ways, 216)) for ground, ways in count.items()}
    assert third["air"]["expected"] == str(Fraction(6 * count["Dry"] + 3 * count["Mud"], 216))
    points = []
    for face in (1, 5, 1, 6, 5):
        campaign.next(dice={"ground": face})
        points.append(campaign.status()["players"]["Blue"]["air"])
    assert points == [6, 3, 3, 0, 6]


def test_a_change_of_weather_reads_every_table_again_with_its_die():
    player = on_the_rules()
    player.own_table(
        "Fuel",
        "1d6",
        ["Roll | Poor | Normal | Good", "1-6 | 0 | 1/2 | 2"],
        For="Axis",
        **{"Column by": "Weather", "Result is": "A pool"},
        **EACH_TURN,
    )
    player.next(dice={"air": 6})
    player.play("weather", weather="Good")
    assert (player.status()["counters"], player.status()["air"]) == ({"Fuel": 2}, 5)


def test_a_pool_lapses_unless_it_is_a_counter_and_a_counter_is_logged_and_charted(campaign):
    campaign.own_table(
        "Supply", "1d6", ["Roll | North | West", "1-6 | 1 1/2 | 2"], For="Red", **{"Result is": "pool"}, **EACH_TURN
    )
    campaign.append("Counters", {"Counter": "West", "Start": 10, "For": "Red"})
    campaign.append("Counters", {"Counter": "Victory points", "For": "Each"})
    campaign.next(2)
    campaign.play("count", counter="victory", player="Blue", by="+3")
    campaign.play("pool", pool="West", points=9)
    assert campaign.play("count", counter="North", by="-1/2").sentences == ["Red North goes from 1 1/2 to 1."]
    campaign.next()
    players = campaign.status()["players"]
    assert players["Red"]["counters"] == {"West": 11, "Victory points": 0, "North": "1 1/2"}
    assert players["Blue"]["counters"] == {"Victory points": 3}
    assert [tuple(row.values()) for row in campaign.rows("PointGraph")[:4]] == [
        ("Red West", 11, 11, None, None),
        ("Red Victory points", 0, 0, None, None),
        ("Blue Victory points", 3, None, 3, None),
        ("Red North", 1.5, 1.5, None, None),
    ]
    changes = [(row["Turn"], row["Amount"]) for row in campaign.rows("Events") if row["Pool"] == "West"]
    assert sorted(changes) == [(1, 2), (2, -5), (2, 2), (3, 2)]
    campaign.undo()
    assert campaign.status()["counters"]["North"] == 1


def test_a_table_on_demand_is_not_rolled_by_next_turn(campaign):
    campaign.own_table("Loot", "1d6", ["Roll | Loot", "1-5 | 0", "6 | 2"], For="Each", **{"Result is": "A pool"})
    assert rolled(campaign) == {}
    with pytest.raises(Refusal, match="Who rolls"):
        campaign.play("table", table="Loot")
    campaign.fill("Real dice", 6)
    campaign.play("table", table="Loot", player="Blue")
    assert campaign.status()["players"]["Blue"]["counters"] == {"Loot": 2}
    assert campaign.listing("Ahead")[-1]["Looking ahead"] == "Loot, if rolled now: 0 5/6, 2 1/6"


@pytest.mark.parametrize(
    ("dice", "rows", "settings", "cell", "cause"),
    [
        ("1d6", ["Roll | R", "1-3 | a", "3-6 | b"], {}, "H4", "overlaps the one in OwnTables!H3"),
        ("1d6", ["Turns | Roll | R", "1-4 | 1-6 | a", "4-9 | 2-6 | b"], {}, "I4", "overlaps"),
        ("1d6", ["Roll | R", "1-3 | a", "4-7 | b"], {}, "H4", "1d6 cannot roll 7"),
        ("2d6", ["Roll | R", "1-3 | a", "4-12 | b"], {}, "H3", "2d6 cannot roll 1"),
        ("d66", ["Roll | R", "11-17 | a", "21+ | b"], {}, "H3", "d66 cannot roll 17"),
        ("1d6", ["Roll | R", "1-2 | a", [date(2026, 3, 6), "b"]], {}, "H4", "turns 3-6 into a date"),
        ("1d6", ["Turns | Roll | R", [date(2026, 1, 8), "1-6", "b"]], {}, "H3", "turns 1-8 into a date"),
        ("1d6", ["Roll | R", ["1-6", date(2026, 1, 2)]], {}, "I3", "turns entries such as 4/3 into dates"),
        ("1d6", ["Roll | AV", "1-6 | some"], EACH_TURN, "I3", "must be a whole number"),
        ("1d6", ["Roll | R", "1-6 | a | b"], {}, "J3", "has no heading"),
        ("11d6", ["Roll | R", "11-66 | a"], {}, "B2", "at most 10 dice"),
        ("1d6", ["Roll | R", "1-6 | a"], {"Column by": "Tide"}, "A2", "goes by 'Tide'"),
        ("1d6", ["Roll | a", "1-6 | a"], {"Column by": "T"}, "A2", "type 'Last T'"),
    ],
)
def test_a_mistyped_chart_is_refused_by_its_cell(campaign, dice, rows, settings, cell, cause):
    campaign.own_table("T", dice, rows, **settings)
    with pytest.raises(Refusal, match=f"^OwnTables!{cell}.*{cause}"):
        campaign.update()


def test_a_gap_is_pointed_out_once_and_blocks_only_the_roll_that_falls_into_it(campaign):
    campaign.own_table("T", "1d6", ["Turns | Roll | R", "1-2 | 1-3 | a", " | 5-6 | b", "3-8 | 1-6 | c"], **EACH_TURN)
    assert campaign.update().notes == [
        "OwnTables!I3: T has no row for 4 on turns 1 and 2.",
        "OwnTables!A2: T has no rows for turns 9 and 10.",
    ]
    with pytest.raises(Refusal, match="no row for a roll of 4"):
        campaign.next(dice={"t": 4})
    campaign.append("Counters", {"Counter": "VP"})
    assert [campaign.next(dice={"t": 5}).notes for _ in range(8)] == [[]] * 8
    with pytest.raises(Refusal, match="T has no rows for turn 9"):
        campaign.next()


def test_a_file_takes_the_place_of_its_namesake_and_gets_the_formulas(tmp_path, run):
    game, file = turnsheet.new("campaign", tmp_path / "own.xlsm", start="1 May 1940").path, tmp_path / "t.csv"
    for name, text, more in (
        ("Tide", "Tides\n\nRoll;Tide\n1-6;=low\n", []),
        (
            "Wind",
            "Roll,Low,High\n11-36,calm,breeze\n41-66,gale,gale\n",
            ["--dice", "d66", "--modifier", "2", "--column-by", "Tide"],
        ),
        ("tide", "Turns,Roll,Tide\n1,1-6,High\n2+,1-2,High\n,3-6,Low\n", ["--each-turn"]),
    ):
        file.write_text(text)
        run("chart", game, name, file, "--dice", "1d6", *more)
    assert [row["Table"] for row in on_disk(game, "campaign").rows("OwnTables")] == [
        "tide",
        *[None] * 3,
        "Wind",
        None,
        None,
    ]
    run("next", game)
    for mac in (False, True):
        excel = Excel(game, mac=mac)
        calls = [("TABLE_RESULT", "Tide", 6), ("TABLE_RESULT", "wind", 11), ("TABLE_ODDS", "Wind", "calm", 1, "Low")]
        assert [excel.formula(*call) for call in calls] == ["High", "breeze", 15 / 36]
    assert findings(game) == []
    file.write_text("Roll,R\n1-4,a\n4-6,b\n")
    before = game.read_bytes()
    assert run("chart", game, "Bad", file, "--dice", "1d6", code=2).startswith("t.csv!A3: In Bad, this roll overlaps")
    assert game.read_bytes() == before
