"""Layouts that could be misread: each is read right, or asked about with a flag that settles it. All is made up."""

import re
import shlex

import pytest

import turnsheet
from turnsheet.errors import Question, Refusal

UNITS = "Unit|Steps"


def sides(player):
    return {name: whose for name, (whose,) in player.units("player").items()}


def turns(player):
    return {row[2]: row[0] for row in (*player.orders(), *player.orders("OrderOfArrival2"))}


def flags_of(question):
    """Each way that a question offers, as arguments."""
    ways = re.findall(r"--([a-z-]+) (\"[^\"]+\"|[^ ]+?)[,.]?(?: |$)", str(question))
    return [{flag.replace("-", "_"): shlex.split(value)[0]} for flag, value in ways]


@pytest.mark.parametrize(
    "lines",
    [
        ["Blue Set Up", "Unit|Hex", "Owl Bn|K9", "Red Set Up", "Hex|Name|Steps", "A3|Heron Bn|4"],
        ["Red starting forces", UNITS, "Heron Bn|4", "Set-up: Blue player", "Owl Bn|2"],
        ["Steps|Unit", "Red", "4|Heron Bn", "Blue Army, 1943", "2|Owl Bn"],
        ["Country|Unit", "Red|Heron Bn", "Blue|Owl Bn"],
    ],
)
def test_stacked_lists_go_to_their_own_players(player, lines):
    player.bring("import", lines)
    assert sides(player) == {"Heron Bn": "Red", "Owl Bn": "Blue"}


@pytest.mark.parametrize(
    "captions",
    [("At start", "Turn 3 reinforcements"), ("Set-up", "GT3"), ("On map", "Arriving on 3 Oct"), ("", "3rd turn")],
)
def test_a_caption_gives_its_units_their_turn(player, captions):
    player.bring("import", ["Formation|Unit|Steps", captions[0], "Oak Div|Heron Bn|4", captions[1], "Elm Div|Owl Bn|4"])
    assert (turns(player), player.units("status")["Heron Bn"]) == ({"Owl Bn": "3 Oct 1943"}, ("in play",))


def test_a_players_caption_ends_the_turns_of_the_one_before(player):
    player.bring("import", [UNITS, "Red", "Heron Bn|4", "Turn 3", "Wren Bn|4", "Blue", "Owl Bn|2"])
    assert turns(player) == {"Wren Bn": "3 Oct 1943"}


@pytest.mark.parametrize(
    ("command", "lines", "asked"),
    [
        ("import", ["Nation|Unit", "Red|Heron Bn", "Blue|Owl Bn", "Green|Jay Bn"], "A4: Found 'Green'"),
        ("import", ["Nation|Unit", "Red|Heron Bn", "Green|Owl Bn", "Green|Jay Bn"], "A3: Found 'Green'"),
        ("import", [UNITS, "Red", "Heron Bn|4", "Green", "Owl Bn|2"], "A4: 'Green' may say whose"),
        ("import", [UNITS, "Heron Bn|4", "Green forces", "Owl Bn|2"], "A3: 'Green forces' may say whose"),
        ("import", [UNITS, "Heron Bn|4", "Reinforcements", "Owl Bn|2"], "A3: These units arrive later"),
        ("import", [UNITS, "Heron Bn|4", "Turn 5 withdrawals", "Owl Bn|2"], "A4: These units leave"),
        (
            "import",
            [UNITS, "Heron Bn|4", "Turn 2, by the north road", "Owl Bn|2"],
            "A3: 'Turn 2, by the north road' may",
        ),
        ("import", ["The attack on Blue", UNITS, "Heron Bn|4"], "A1: 'The attack on Blue' names Blue"),
        ("import", ["Unit|Refit", "Heron Bn|-", "Owl Bn|Turn 4"], "B3: 'Turn 4' under 'Refit' may be a turn"),
        ("import", ["Unit|Withdraws", "Heron Bn|", "Owl Bn|7"], "B3: '7' under 'Withdraws' may be a turn"),
        ("import", ["Unit|Entry", "Heron Bn|", "Owl Bn|7"], "B3: '7' may be a turn of arrival"),
        ("import", ["Unit|With", "Heron Bn|1 Pio Coy, 2 Pio Coy"], "B2: .* may be a list of units"),
        ("import", [UNITS, "Heron Bn & Owl Bn|4", "Jay Bn|1"], "A2: .* may be several"),
        ("import", [UNITS, "Heron Bn|4", "Elm Div", "Owl Bn|2"], "A3: This name stands alone"),
        ("import", ["Unit|AV", "Heron Bn|3", "Owl Bn|0"], "B3: Here a 0 could be an AV of 0"),
        ("import", ["Unit|Hex", "Heron Bn|A3", "Others|Hex", "Owl Bn|K9"], "B3: 'Hex' repeats its heading"),
        ("import", ["Unit|Steps", '"Heron Bn|4', 'Gun Bty 5"|3'], "A2: This cell opens a quote"),
        ("import", [UNITS, "Oak Div", "Heron Bn|4", "Turn 3", "Owl Bn|2"], "A4: Does the heading in A2 still hold"),
        ("arrivals", ["Turn|Red|Green", "2|Heron Bn|Owl Bn"], "C2: 'Owl Bn' stands in another column of units"),
        ("arrivals", ["Turn|Side|Units", "2|Red|Heron Bn", "3|Green|Owl Bn"], "B3: Found 'Green'"),
        (
            "arrivals",
            ["Turn|Units", "2|Heron Bn", "Green reinforcements", "3|Owl Bn"],
            "A3: 'Green reinforcements' may",
        ),
        ("arrivals", ["Units withdrawn for the north", "Turn|Units", "2|Heron Bn"], "A1: .* may say whose"),
        (
            "arrivals",
            ["Turn|Units", "2|Oak Div (Heron Bn) must be withdrawn at dusk", "3|Jay Bn"],
            "B2: .* may mean that they leave",
        ),
        ("arrivals", ["Turn|Units|Until", "2|Heron Bn|Turn 9"], "C2: 'Turn 9' under 'Until' may be a turn"),
        ("import", ["Unit|Status", "Heron Bn|On map", "Owl Bn|Reinforcement"], "B3: These units arrive later"),
        ("import", ["Unit|Status", "Heron Bn|On map", "Owl Bn|Eliminated"], "B3: 'Eliminated' .* may be a withdrawal"),
        ("import", [UNITS, "3 x Rifle Bn|4", "Jay Bn|1"], "A2: .* may be several"),
        ("arrivals", ["Turn|Units|Notes", "2|Heron Bn|Withdrawn to Italy"], "C2: .* may be a withdrawal"),
        ("arrivals", ["Turn|Units|Until", "2|Heron Bn|5"], "C2: '5' under 'Until' may be a turn"),
        ("arrivals", ["Turn|Action|Units", "2|Enter|Heron Bn", "5|Swap|Owl Bn"], "B3: 'Swap' does not say whether"),
        ("arrivals", ["Turn|Units", "2|Heron Bn", "5|Heron Bn"], "B3: Heron Bn arrives here for the second time"),
        ("arrivals", ["Turn|Units", "2|9 Pz Bn (Tiger)", "3|Owl Bn"], "B2: 'Tiger' is read as a unit of"),
        ("arrivals", ["7|2|Heron Bn", "8|3|Owl Bn"], "A1: Which column has the turns"),
        ("chart", ["|1-3|4-6", "1-3|a|b", "4-6|c|d"], "A1: T can be read in several ways"),
        (
            "chart",
            ["Die|1|2|3|4|5|6", "1|a|b|c|d|e|f", "2|a|a|b|b|c|c", "3|a|a|a|b|b|b"],
            "A1: T can be read in several",
        ),
        ("chart", ["Die|Loot", "1-3|a", "4-6|b", "Doubles|c"], "A4: The row 'Doubles . c' has results"),
        ("chart", ["Die|Loot", "1-3|a", "4-6|b", "7+ c"], "A4: '7. c' may be a roll with its result"),
        ("chart", ["Turns 1-8 only", "Die|Loot", "1-6|a"], "A1: .* only holds on some turns"),
    ],
)
def test_it_asks_and_each_flag_that_it_names_settles_that(player, command, lines, asked):
    args = {"name": "T", "dice": "1d6"} if command == "chart" else {}
    with pytest.raises(Question, match=f"^f.txt!{asked}") as question:
        player.bring(command, lines, **args)
    assert (player.units(), player.orders(), player.orders("OwnTables")) == ({}, [], [])
    ways = [way for way in flags_of(question.value) if not re.search("HEADING|ROLL", str(way))]
    assert ways
    for way in ways:
        player.bring(command, lines, **args, **way)
        player.undo()


@pytest.mark.parametrize(
    ("command", "lines"),
    [
        ("import", ["Nation|Unit", "German|Heron Bn", "Soviet|Owl Bn"]),
        ("arrivals", ["Turn|Nation|Units", "2|German|Heron Bn", "2|Soviet|Owl Bn"]),
        ("arrivals", ["Turn|Units", "German", "2|Heron Bn", "Soviet", "2|Owl Bn"]),
    ],
)
def test_sides_under_other_names_are_asked_about(player, command, lines):
    with pytest.raises(
        Question, match="as with --read German=Red --read Soviet=Blue, or give all to one with --player"
    ):
        player.bring(command, lines)
    player.bring(command, lines, read=["German=Red", "Soviet=Blue"])
    assert sides(player) == {"Heron Bn": "Red", "Owl Bn": "Blue"}


def test_colours_are_no_players_and_a_turn_can_stand_for_a_hex(player):
    lines = ["Unit|Colour|Hex", "Heron Bn|Red|1204", "Owl Bn|Green|Turn 4", "Jay Bn|Blue|1305", "Wren Bn|Yellow|"]
    player.bring("import", lines, player="Red")
    assert (set(sides(player).values()), turns(player)) == ({"Red"}, {"Owl Bn": "4 Oct 1943"})


def test_a_counters_figures_in_brackets_are_no_unit(player):
    player.bring("arrivals", ["Turn|Units", "2|Heron Bn (4-4), Owl Bn (3-4)", "3|Oak Div (Jay Bn (1204))"])
    assert player.units("formation") == {"Heron Bn": (None,), "Owl Bn": (None,), "Jay Bn": ("Oak Div",)}


def test_what_the_flags_do(player):
    lines = [
        "Nation|Unit|Steps",
        "Green|Heron Bn|x",
        "Green|Owl Bn|2",
        "Red|Jay Bn|3",
        "Red|Wren Bn|4",
        "Red|Kite Bn|5",
    ]
    player.bring("import", lines, read=["green=Blue", "C2=1"], leave_out="5-6,C4")
    assert player.units("player", "strength") == {
        "Heron Bn": ("Blue", 1),
        "Owl Bn": ("Blue", 2),
        "Jay Bn": ("Red", None),
    }


def test_a_row_that_is_left_out_still_dates_those_under_it(player):
    player.bring("arrivals", ["Turn|Units", "2|Heron Bn", "3|Owl Bn", "|Jay Bn"], leave_out="3")
    assert turns(player) == {"Heron Bn": "2 Oct 1943", "Jay Bn": "3 Oct 1943"}


@pytest.mark.parametrize("separator", ["\t", ",", ";"])
def test_bare_ditto_marks_swallow_no_row(player, separator):
    lines = ["Side|Formation|Unit", "Blue|Oak Div|Heron Bn", '"|"|Owl Bn', 'Blue|"|Gun Bty 5"', '"|"Elm, Div"|Jay Bn']
    (player.folder / "f.csv").write_text("\n".join(lines).replace("|", separator))
    player.bring("import", player.folder / "f.csv")
    wanted = dict.fromkeys(["Heron Bn", "Owl Bn", 'Gun Bty 5"'], ("Blue", "Oak Div")) | {"Jay Bn": ("Blue", "Elm, Div")}
    assert player.units("player", "formation") == wanted


def test_a_cell_of_several_lines_is_still_one_cell(player):
    (player.folder / "f.csv").write_text('Turn,Entry,Units\n2,A,"\nHeron Bn\nOwl Bn, Jay Bn, Wren Bn"\n')
    player.bring("arrivals", player.folder / "f.csv")
    assert list(turns(player)) == ["Heron Bn", "Owl Bn", "Jay Bn", "Wren Bn"]


def test_a_name_with_a_list_in_it_and_an_av_that_is_a_figure(player):
    player.bring(
        "import", ["Formation|Unit|Steps|AR|AV|Turn", "Oak Div|Guns (1 Bty, 2 Bty)|3|4|2|", "Oak Div|Owl Bn|4|2||3"]
    )
    assert turns(player) == {"Owl Bn": "3 Oct 1943"}
    assert [player.row("OOB", name)["AV value"] for name in ("Guns (1 Bty, 2 Bty)", "Owl Bn")] == [2, None]


@pytest.mark.parametrize(
    "lines",
    [
        ["Turn|Red|Blue", "2|Heron Bn|-", "3||Owl Bn, Jay Bn"],
        ["|Red||Blue|", "Turn|Entry|Units|Entry|Units", "2|A|Heron Bn||", "3|||B|Owl Bn, Jay Bn"],
        ["Turn|Red arrivals|Turn|Blue arrivals", "2|Heron Bn|3|Owl Bn", "|||Jay Bn"],
        ["Turn|Red", "2|Heron Bn", "Turn|Blue", "3|Owl Bn, Jay Bn"],
    ],
)
def test_a_column_for_each_side(player, lines):
    player.bring("arrivals", lines)
    assert sides(player) == {"Heron Bn": "Red", "Owl Bn": "Blue", "Jay Bn": "Blue"}
    assert turns(player) == {"Heron Bn": "2 Oct 1943", "Owl Bn": "3 Oct 1943", "Jay Bn": "3 Oct 1943"}


@pytest.mark.parametrize(
    "lines",
    [
        ["Turn|Withdrawals", "2|Oak Div (Heron Bn)"],
        ["Turn|Reinforcements|Removals", "2||Heron Bn"],
        ["Red withdrawal schedule", "Turn|Units", "2|Heron Bn"],
        ["Turn|Units", "Units to be removed", "2|Heron Bn"],
        ["Turn|Units", "2|Heron Bn (withdrawn)"],
        ["Turn|In|Out", "2||Heron Bn"],
        ["Turn|Unit|In/Out", "2|Heron Bn|Out"],
        ["Turn|Entry|Unit", "2|W/D|Heron Bn"],
        ["Turn|Units", "2|Disband Heron Bn"],
        ["Unit|Steps|Turn", "Withdrawals", "Heron Bn|3|2"],
        ["Turn|Action|Unit|Formation", "2|Exits|Heron Bn|Oak Div"],
    ],
)
def test_withdrawals_leave(player, lines):
    player.play("add", name="Heron Bn", formation="Oak Div")
    player.bring("arrivals", lines)
    assert [(player.next(), player.units("status"))[1]["Heron Bn"] for _ in range(2)] == [("in play",), ("removed",)]


@pytest.mark.parametrize(
    ("lines", "results"),
    [
        (["1-4|5+|Losses", "1-4|1-2|0", "5-6|3-6|1"], {"1-4": [0, 0, 0, 0, 1, 1], "5+": [0, 0, 1, 1, 1, 1]}),
        (["1 or less|Rout", "2-3|Shaken", "4+|Calm"], {"Result": ["Rout", "Shaken", "Shaken", *["Calm"] * 3]}),
        (["Rout|1", "Calm|2-6"], {"Result": ["Rout", *["Calm"] * 5]}),
        (["Roll (1d6)|1|2|3|4|5|6", "Hits|1+|1|1|2|2|3"], {"Hits": ["1+", 1, 1, 2, 2, 3]}),
        (["Roll|Sky", "1-2-3|Sun", "4/5/6|Fog"], {"Sky": ["Sun"] * 3 + ["Fog"] * 3}),
        (["Turns 1-8", "Die|Sky", "1-6|Sun", "Turns 9+", "Die|Sky", "1-6|Fog"], {"Sky": ["Sun"] * 6}),
    ],
)
def test_the_rolls_are_found_and_no_row_is_lost(player, lines, results):
    player.chart(lines)
    assert player.results() == results


def test_a_roll_below_a_table_without_headings_has_its_first_row(player):
    player.chart(["0 or less|Rout", "1-3|Shaken", "4+|Calm"])
    assert player.play("table", table="T", modifier=-1, dice={"t": 1}).sentences == ["T (die 1, -1 makes 0): Rout."]


def test_a_strength_is_read_from_its_own_column_or_refused(player):
    player.chart(["Die|1-5|6-10|11-15+", "1-6|a|b|c"])
    assert player.session().answer("odds", {"table": "T", "column": 18})[1] == ["Column 11-15+", "c: 1 (100%)"]
    player.chart(["Die|1-4|8-10|11-15", "1-6|a|b|c"])
    assert player.odds(column="4.5") == {"a": "1"}
    for strength in ("6", "16"):
        with pytest.raises(Refusal, match=f"^{strength} fits none of the columns, which are 1-4, 8-10 and 11-15"):
            player.odds(column=strength)
    player.chart(["Die|2|4|6|8 (or 9)", "1-6|a|b|c|d"])
    with pytest.raises(Refusal, match=r"^9 fits none"):
        player.odds(column="9")


def test_a_title_says_whose_a_table_is_and_of_two_one_is_read(player):
    lines = ["Red Supply", "Die|Fuel", "1-6|1", "Blue Supply", "Die|Fuel", "1-6|2"]
    with pytest.raises(Question, match="a chart for each player"):
        player.chart(lines)
    player.chart(lines, player="Blue")
    assert (player.results(), player.rows("OwnTables")[0]["For"]) == ({"Fuel": [2] * 6}, "Blue")


def test_a_typed_table_with_two_readings_stops_only_its_own_roll(player):
    player.own_table("T", "1d6", ["X | 1-3 | 4-6", "1-3 | a | b", "4-6 | c | d"])
    assert "T can be read in several ways" in player.next().notes[0]
    for ask in (lambda: player.play("table", table="T", column="1-3"), player.odds):
        with pytest.raises(Refusal, match="Type Roll as the heading of its rolls"):
            ask()
    player.type("OwnTables", "T", "1st", "Roll")
    player.update()
    assert player.odds(column="4-6") == {"b": "1/2", "d": "1/2"}


@pytest.mark.parametrize(
    ("command", "lines"),
    [
        (
            "import",
            ["Unit|Formation|Steps", "Heron Bn|Oak Div|4", "Owl Bn|Oak Div|2", "Jay Bn|Elm Div|3", "Jay Bn|Oak Div|1"],
        ),
        ("arrivals", ["Turn|Units", "1|Oak Div (Heron Bn, Owl Bn, Jay Bn) Elm Div (Jay Bn)"]),
    ],
)
def test_a_second_import_doubles_no_unit_that_is_renamed_or_transferred(player, command, lines):
    player.bring(command, lines)
    player.next()
    player.play("rename", old="Heron Bn", new="Crane Bn")
    player.play("rename", old="Crane Bn", new="Stork Bn")
    player.play("correct", unit="Stork Bn", assign="Elm Div")
    player.play("correct", unit="Owl Bn", assign="Ash Div")
    player.play("rename", old="Jay Bn (Elm Div)", new="Magpie Bn")
    player.play("rename", old="Oak Div", new="Yew Div")
    before = player.units("formation"), player.orders()
    player.bring(command, lines)
    assert (player.units("formation"), player.orders()) == before


@pytest.mark.parametrize(
    ("command", "lines", "renames"),
    [
        ("arrivals", ["Turn|Units", "2|Oak Div (Jay Bn)", "3|Ash Div (Jay Bn)"], ["Ash Div>Elm Div"]),
        ("arrivals", ["Turn|Units", "2|Oak Div (Jay Bn)", "3|Ash Div (Jay Bn)"], ["Jay Bn>Guards"]),
        ("import", [UNITS, "Jay Bn|2", "Jay Bn|2", "Owl Bn|3"], ["Jay Bn>Alpha", "Alpha>Beta", "Owl Bn>Jay Bn"]),
    ],
)
def test_nor_one_of_two_namesakes(player, command, lines, renames):
    player.bring(command, lines)
    for old, new in (rename.split(">") for rename in renames):
        player.play("rename", old=old, new=new)
    before = player.units("formation", "strength"), player.orders()
    player.bring(command, lines)
    assert (player.units("formation", "strength"), player.orders()) == before


def test_a_namesake_of_a_renamed_unit_in_another_formation_is_another_unit(player):
    player.bring("import", ["Unit|Formation", "Heron Bn|Oak Div"])
    player.play("rename", old="Heron Bn", new="Crane Bn")
    player.bring("import", ["Unit|Formation", "Heron Bn|Elm Div"])
    assert player.units("formation") == {"Crane Bn": ("Oak Div",), "Heron Bn (Elm Div)": ("Elm Div",)}


def test_a_second_list_of_turns_beside_the_first_is_refused(player, tmp_path):
    turns = player.file(["Turn|Date|Turn|Date", "1|1 May 1940|3|9 May", "2|4 May|4|12 May"])
    with pytest.raises(Refusal, match="D2: '9 May' may begin a second list of turns"):
        turnsheet.new("campaign", tmp_path / "g.xlsm", turns=turns)
