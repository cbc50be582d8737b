"""Each formula through the shipped VBA: once to Python, and once by the workbook's own lookup."""

from itertools import product

import pytest

import turnsheet
from tests.games.last_patrol.patrol import Patrol
from tests.support.excel import Excel
from turnsheet.hosts.closed import ClosedFile


def both_ways(path):
    python, vba = Excel(path), Excel(path, add_in=False)

    def answer(name, *args):
        calls = len(python.udf_calls)
        first, second = python.formula(name, *args), vba.formula(name, *args)
        assert len(python.udf_calls) == calls + 1
        assert first == second, args
        return first

    return answer


@pytest.fixture(scope="module")
def formula(tmp_path_factory):
    return both_ways(turnsheet.new("last-patrol", tmp_path_factory.mktemp("formulas") / "patrol.xlsm").path)


def test_range_is_halved_until_the_end_of_round_3_and_never_below_1(formula):
    by_night = {1: 1, 2: 1, 3: 1, 4: 2, 5: 2, 8: 4, 9: 4}
    for (by_day, halved), number in product(by_night.items(), range(1, 6)):
        assert formula("TLP_RANGE", by_day, number) == (halved if number <= 3 else by_day)


def test_a_buffalo_has_6_points_and_pays_4_for_a_river_hex(formula):
    left = {(0, 0): 6, (1, 0): 2, (1, 1): 1, (1, 2): 0, (0, 6): 0, (1,): 2}
    assert {args: formula("TLP_BUFFALO_MOVE", *args) for args in left} == left
    assert formula("TLP_BUFFALO_MOVE", 2, 0) == "#VALUE! That move costs 8, and a Water Buffalo has a movement of 6"
    assert formula("TLP_BUFFALO_MOVE", 0, 7).startswith("#VALUE! That move costs 7")


def test_damage_costs_a_buffalo_a_point_and_a_heavily_damaged_one_cannot_enter_the_river(formula):
    left = {(1, 1, "light"): 0, (1, None, "Light damage"): 1, (0, 2, "Heavy"): 3, (1, 0, "Normal"): 2}
    assert {args: formula("TLP_BUFFALO_MOVE", *args) for args in left} == left
    assert formula("TLP_BUFFALO_MOVE", 1, 2, "light").endswith("costs 6, and a Water Buffalo has a movement of 5")
    assert formula("TLP_BUFFALO_MOVE", 1, 0, "heavy").startswith("#VALUE! The river would destroy")


def test_a_bad_argument_says_what_is_allowed(formula):
    assert formula("TLP_RANGE", 0) == "#VALUE! The range must be a whole number from 1 to 99"
    assert formula("TLP_RANGE", 4, 6) == "#VALUE! The round must be a whole number from 1 to 5"
    assert formula("TLP_BUFFALO_MOVE", 0.5) == "#VALUE! River hexes must be a whole number from 0 to 99"
    assert formula("TLP_BUFFALO_MOVE", 1, -1) == "#VALUE! The other cost must be a whole number from 0 to 99"


@pytest.mark.parametrize("name", ["TLP_RANGE", "TLP_BUFFALO_MOVE"])
def test_python_and_vba_agree_on_odd_inputs(formula, name):
    odd = [None, "", " ", " 1 ", "3.0", "2,0", "+1", 1.0, 2.5, -1, 0, 99, 100, 1e20, "far", True]
    answers = [formula(name, *args) for value in odd for args in ((value,), (value, 1), (1, value))]
    assert {type(answer) is str and answer[0] for answer in answers} == {False, "#"}


def test_the_formulas_follow_the_game(workbook):
    game = turnsheet.Game(workbook)
    answers = []
    for rounds in (0, 3, 1, 2):
        for _ in range(rounds):
            game.next()
        formula = both_ways(workbook)
        answers.append((formula("TLP_RANGE", 5), formula("TLP_WINNER")))
    assert answers == [(2, "Undecided"), (2, "Undecided"), (5, "Undecided"), (5, "German")]


def test_the_formulas_follow_the_settings(workbook):
    for name, value in {"Last night round": 4, "Buffalo movement": 7, "Shortest range": "two"}.items():
        Patrol(ClosedFile(workbook)).setting(name, value)
    formula = both_ways(workbook)
    assert formula("TLP_BUFFALO_MOVE", 1, 1) == 2
    assert formula("TLP_RANGE", 6, 5) == 6
    assert formula("TLP_RANGE", 6, 4) == "#VALUE! The Settings table has no whole number for Shortest range"
