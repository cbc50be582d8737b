"""Roll tables as publishers lay them out. Every table here is made up."""

import pytest

from turnsheet.errors import Question, Refusal

POOL = {"each_turn": True, "result_is": "a pool"}


def test_a_result_stays_as_it_is_printed(player):
    printed = ["2/4", "18.05", "0407", "3:1", "33%", "2/1"]
    player.chart(["Die|Result", *(f"{face}|{each}" for face, each in enumerate(printed, 1))])
    assert player.results() == {"Result": printed}
    assert player.play("table", table="T", dice={"t": 1}).sentences == ["T (die 1): 2/4."]


def test_a_result_that_fills_a_pool_is_a_number(player):
    said = player.chart(["Die|Fuel", "1|1,500", "2|1,5", "3|2/4", "4|4¹", "5|12 000", "6|-"], **POOL)
    assert player.results() == {"Fuel": [1500, "1 1/2", "1/2", 4, 12000, "-"]}
    assert "It fills Fuel. Turnsheet does not follow the footnotes, as of 4¹ (B5)." in said


@pytest.mark.parametrize(
    "lines",
    [
        ["Knuckles|Loot", "1-2|a", "3-6|b"],
        ["|Loot", "1-2|a", "3-6|b"],
        ["Loot|Throw", "a|1-2", "b|3-6"],
        ["DR|Loot", "1,2|a", "3, 4, 5 or 6|b"],
        ["Die|Loot", "<3|a", ">2|b"],
        ["Die|Loot", "≤2|a", "≥3|b"],
        ["Die|Loot", "1\u20132*|a", "3...6†|b"],
        ["Die|Loot", "2 or lower|a", "3 and up|b"],
        ["Die|Loot", "1|a", "2|〃", "3-6|b"],
        ["Result|1-2|3-6", "Loot|a|b"],
        ["Looting", "Die|Loot", "1-2|a", "Die|Loot", "3-6|b", "* Not at night"],
        ["Left|Right", "Die|Loot", "1-2|a", "3-6|b"],
        ["Looting", "||Loot", "|**1**|a", "|**2**|a", "|**3-6**|b"],
    ],
)
def test_any_heading_and_spelling_of_the_rolls(player, lines):
    player.chart(lines)
    assert player.results() == {"Loot": [*"aabbbb"]}


def test_the_odds_over_an_empty_corner_are_not_joined_to_the_first_row(player):
    player.chart(["Assault", "||1:1|2:1", "|1-3|a|a", "|4-6|a|b"])
    assert player.results() == {"1:1": [*"aaaaaa"], "2:1": [*"aaabbb"]}


def test_a_column_of_small_numbers_is_not_taken_for_rolls(player):
    player.chart(["Throw|Points|Sky", *(f"{face}|{face - 1}|Fog" for face in range(1, 7))])
    assert player.results() == {"Points": [0, 1, 2, 3, 4, 5], "Sky": ["Fog"] * 6}


def test_a_defenders_retreat_is_no_die_roll(player):
    player.chart(["Odds|AE|DR|DE", "1:1|1-4|5-6|-", "2:1|1-2|3-4|5-6"])
    assert player.results() == {"1:1": ["AE"] * 4 + ["DR"] * 2, "2:1": ["AE", "AE", "DR", "DR", "DE", "DE"]}


@pytest.mark.parametrize("heading", ["Turn", "Month"])
def test_a_table_whose_result_is_a_turn_or_a_month(player, heading):
    player.chart([f"Roll|{heading}", "1-3|4", "4-6|5"])
    assert player.results() == {heading: [4, 4, 4, 5, 5, 5]}


def test_rolls_in_the_cells_beside_their_results(player):
    player.chart(["Raw|Old|Morale", "1-2|1-4|Stands", "3+|5-6|Flees"])
    assert player.results() == {"Raw": ["Stands"] * 2 + ["Flees"] * 4, "Old": ["Stands"] * 4 + ["Flees"] * 2}
    with pytest.raises(Question, match="Which is this T roll for: Raw; Old"):
        player.play("table", table="T")


def test_two_rows_of_headings(player):
    player.chart(["|North||South|", "Die|Horse|Foot|Horse|Foot", "1-6|1|2|3|4"])
    first = {column: results[0] for column, results in player.results().items()}
    assert first == {"North Horse": 1, "North Foot": 2, "South Horse": 3, "South Foot": 4}


@pytest.mark.parametrize(
    "lines",
    [
        ["Dice|1-15|16-31|32+", "1-3|1|2|3", "4-6|1|2|4"],
        ["Turns|1-3|4-6", "1-15|1|1", "16-31|2|2", "32+|3|4"],
        ["Die|October 1-15|16-31 Oct|Nov", "1-3|1|2|3", "4-6|1|2|4"],
        ["When|Die|T", "Oct 1-15|Auto|1", "Oct 16 - Oct 31|all|2", "Nov-Feb|1-3|3", "|4-6|4"],
        ["Die|GT 1-15|GT 16-31|GT 32+", "1-3|1|2|3", "4-6|1|2|4"],
    ],
)
def test_turns_months_or_dates_on_either_edge(player, lines):
    player.chart(["Die roll", *lines], **POOL)
    by_turn = [player.results(turn) for turn in (1, 15, 16, 31, 32, 61)]
    assert by_turn == [{"T": [1] * 6}] * 2 + [{"T": [2] * 6}] * 2 + [{"T": [3, 3, 3, 4, 4, 4]}] * 2
    player.next(dice={"t": 6})
    assert player.status()["counters"] == {"T": 1}


def test_rolls_under_their_results_by_month(player):
    player.chart(["Month|Dry|Wet|Ice", "October|Auto|—|—", "Nov, Dec|<2|2, 3|>3"], each_turn=True)
    assert player.odds() == {"Dry": "1"}
    assert player.results(32) == {"T": ["Dry", "Wet", "Wet", "Ice", "Ice", "Ice"]}


@pytest.mark.parametrize(
    ("headings", "found"),
    [
        ("1 or less|2-5|6-10|11+", {0: 0, 2: 1, 7: 2, 10: 2, 11: 3, 40: 3}),
        ("1:2|1:1|3:2|3:1", {"1:2": 0, "4:5": 0, "7:5": 1, "5:2": 2, "9:1": 3, 2: 2}),
        ("1-3, 1-4|1\u20132|1-1|2-1, 3-1", {"1:4": 0, "1-3": 0, "1:2": 1, "3:2": 2, "3-1": 3}),
        ("1:1|2:1|3:1|Mines", {"5:2": 1, "8:1": 2, "mines": 3}),
        ("-2|0|+2|+5", {-1: 0, 1: 1, "+4": 2, 5: 3}),
    ],
)
def test_a_column_is_found_by_a_strength_or_by_odds(player, headings, found):
    player.chart([f"Roll|{headings}", "1-6|a|b|c|d"])
    said = [player.play("table", table="T", column=asked, dice={"t": 3}).sentences for asked in found]
    assert said == [[f"T (column {headings.split('|')[at]}, die 3): {'abcd'[at]}."] for at in found.values()]


def test_odds_below_the_lowest_column_are_refused(player):
    player.chart(["Roll|1:1|2:1", "1-6|a|b"])
    with pytest.raises(Refusal, match="1:2 is below the lowest column"):
        player.play("table", table="T", column="1:2")


def test_next_turn_does_not_add_all_columns_to_one_pool(player):
    player.chart(["North|South|Fuel", "1-2|1-4|1 1/2", "3-6|5-6|2 1/2"], **POOL)
    player.next(dice={"t": 3})
    assert player.status()["counters"] == {"North": "2 1/2", "South": "1 1/2"}


def test_what_is_left_out_is_named(player):
    said = player.chart(
        ["Sorties", "Roll|Air points|Remarks", "Cost|2T|", "1-2|1|see 9.9", "3-6|3|", "Halve in fog"], each_turn=True
    )
    assert "Not used: 'Sorties' (A1), 'Halve in fog' (A6), 'Remarks' (C2) and 'Cost' (A3)." in said
    assert (player.next(dice={"t": 6}).notes, player.status()["air"]) == ([], 3)


def test_rows_past_the_dice_are_for_modifiers_and_it_says_so(player):
    said = player.chart(["Die|R", "0|a", "1-6|b", "7|c"])
    assert ("It has rolls that 1d6 makes only with a modifier." in said, player.odds(1)["c"]) == (True, "1/6")


def test_a_gap_in_many_columns_is_one_note(player):
    said = player.chart(["Die|A|B", "1-3|a|b", "5-6|c|d"])
    assert said.splitlines()[2:] == ["OwnTables!H3: T has no row for 4, under A and B."]


@pytest.mark.parametrize(
    ("lines", "args", "refusal"),
    [
        (["Die|Fuel", "1-3|1.500", "4-6|2"], POOL, r"B2: '1.500' could be 1500 or 1.5"),
        (["Die|Fuel", "1|x", "2|x", "3-6|x"], POOL, r"B2: 'x' fills .* The same holds for f.txt!B3 and f.txt!B4. Mend"),
        (["Die|R", "1-3|a", "four|b", "5-6|c"], {}, r"A3: Found 'four', but this must be a roll"),
        (["Unit|Steps", "Heron|4", "Plover|3"], {}, r"A1: No column or row of this has the rolls of 1d6"),
        (["|1-3|4-6", "1-3|a|b", "4-6|c|d"], {}, r"A1: T can be read in several ways"),
        (["Die|A|a", "1-6|x|y"], {}, r"C1: T has two columns called a"),
        (["Die|R", "1-6|#REF!"], {}, r"B2: This holds the error value"),
    ],
)
def test_a_refusal_names_the_files_own_cell(player, lines, args, refusal):
    with pytest.raises(Refusal, match=rf"^f.txt!{refusal}"):
        player.chart(lines, **args)
    assert player.rows("OwnTables") == []


def test_a_table_of_ones_own_can_have_the_name_of_an_empty_chart(player):
    player.chart(["Roll|Air points", "2-7|1", "8-12|4"], "2d6", "Air Points", each_turn=True)
    player.next(dice={"air points": 9})
    assert player.status()["air"] == 4
