"""Tables for ten-sided and other dice. Every table here is made up."""

import pytest

import turnsheet
from tests.support.excel import Excel
from tests.support.files import csv_rows
from turnsheet.errors import Refusal

FROM_ZERO = ["Die|Result", "0-1|a", "2-6|b", "7-9|c"]


@pytest.mark.parametrize(
    ("dice", "rolls", "chances", "faces"),
    [
        ("1d10", ["0-1", "2-6", "7-9"], ["1/5", "1/2", "3/10"], {0: "a", 10: "a", 1: "a", 2: "b", 9: "c"}),
        ("1d10", ["1", "2-6", "7-10"], ["1/10", "1/2", "2/5"], {0: "c", 10: "c", 1: "a"}),
        ("1d10", ["1-2", "3-9", "0"], ["1/5", "7/10", "1/10"], {0: "c", 9: "b"}),
        ("1d10", ["1-2", "3-8", "9-0"], ["1/5", "3/5", "1/5"], {0: "c", 9: "c"}),
        ("1d100", ["01-05", "06-95", "96-00"], ["1/20", "9/10", "1/20"], {5: "a", 6: "b", 100: "c", 0: "c"}),
        ("d%", ["00-24", "25-98", "99"], ["1/4", "37/50", "1/100"], {0: "a", 25: "b", 99: "c"}),
        ("3d6", ["3", "4-10", "11+"], ["1/216", "107/216", "1/2"], {3: "a", 18: "c"}),
        ("1d20", ["1", "2-19", "20"], ["1/20", "9/10", "1/20"], {20: "c"}),
    ],
)
def test_their_odds_and_real_dice(player, dice, rolls, chances, faces):
    player.chart(["Die|R", *map("|".join, zip(rolls, "abc", strict=True))], dice, each_turn=True)
    assert player.odds() == dict(zip("abc", chances, strict=True))
    for face, result in faces.items():
        player.next(dice={"t": face})
        assert player.status()["rolled"] == {"T": {"R": result}}, face


def test_a_die_from_zero_is_announced_and_takes_a_modifier(player):
    assert "Its die runs from 0 to 9." in player.chart(FROM_ZERO, "1d10")
    assert player.odds(2) == {"a": "0", "b": "1/2", "c": "1/2"}
    assert player.play("table", table="T", modifier=2, dice={"t": 0}).sentences == [
        "T (die 10, read as 0, +2 makes 2): b."
    ]
    with pytest.raises(Refusal, match="11"):
        player.play("table", table="T", dice={"t": 11})


def test_turnsheet_rolls_every_face_and_a_real_die_has_its_cell(player):
    player.chart(["Die|R", *(f"{face}|r{face}" for face in range(10))], "1d10", each_turn=True)
    player.fill("T (1d10)", 0)
    player.next()
    assert player.status()["rolled"] == {"T": {"R": "r0"}}
    outcome = player.play_all(*[("table", {"table": "T"})] * 80)
    assert {sentence[-3:-1] for sentence in outcome.sentences} == {f"r{face}" for face in range(10)}


def test_the_export_and_both_twins_of_the_formulas(player, tmp_path, run):
    game = turnsheet.new("campaign", tmp_path / "g.xlsm", start="1 May 1940").path
    run("chart", game, "Ten", player.file(FROM_ZERO), "--dice", "1d10", "--each-turn")
    run("chart", game, "Cent", player.file(["Die|Result", "01-35|2/4", "36-00|0407"]), "--dice", "1d100", "--each-turn")
    run("next", game, "--die", "ten=7", "--die", "cent=36")
    run("export", game, tmp_path / "dice.csv", "--table", "dice")
    assert [row[-4:] for row in csv_rows(tmp_path / "dice.csv")] == [
        ["Rolled for", "Sides", "Face", "Source"],
        ["Ten", "10", "7", "typed"],
        ["Cent", "100", "36", "typed"],
    ]
    answers = {
        ("TABLE_RESULT", "Ten", 0): "a",
        ("TABLE_RESULT", "Ten", 9): "c",
        ("TABLE_ODDS", "Ten", "a"): 0.2,
        ("TABLE_ODDS", "Ten", "c", 2): 0.5,
        ("TABLE_RESULT", "Cent", 35): "2/4",
        ("TABLE_RESULT", "Cent", 100): "0407",
        ("TABLE_ODDS", "Cent", "2/4", -5): 0.4,
    }
    for mac in (False, True):
        excel = Excel(game, mac=mac)
        assert {call: excel.formula(*call) for call in answers} == answers
        assert bool(excel.udf_calls) != mac
