"""Games that a release saved. Never rebuild these files: every later release must open them as they are."""

import json
import shutil
from pathlib import Path

import pytest

import turnsheet
from tests.support.excel import Excel
from tests.support.files import on_disk
from turnsheet.games import GAMES

SAVED = sorted((Path(__file__).parent / "saved_games").glob("*/*.xlsm"))


def holds(actual, expected):
    """Later releases may add keys, and never lose one."""
    if isinstance(expected, dict):
        return all(key in actual and holds(actual[key], value) for key, value in expected.items())
    if isinstance(expected, list):
        return len(actual) == len(expected) and all(map(holds, actual, expected))
    return actual == expected


@pytest.fixture(params=SAVED, ids=lambda path: f"{path.parent.name}/{path.stem}")
def saved(request, tmp_path):
    path = request.param
    copy = shutil.copy(path, tmp_path / f"saved-{abs(hash(tmp_path)):x}.xlsm")
    return path, turnsheet.Game(copy), json.loads(path.with_suffix(".json").read_text("utf-8"))


def test_there_is_one_of_each_game():
    assert {path.stem for path in SAVED} == set(GAMES)


def test_it_opens_restores_and_undoes(saved, tmp_path):
    path, game, status = saved
    assert holds(game.status(), status)
    assert holds(turnsheet.restore(path.with_suffix(".csv"), tmp_path / "restored.xlsm").status(), status)
    assert game.update().sentences == []
    game.undo()
    assert game.status() != status


def test_its_own_buttons_and_formulas_work_with_this_add_in(saved):
    path, game, status = saved
    excel = Excel(game.path)
    formula, answer = {"pls": (("PLS_AIR", "Good", 4), 5), "last-patrol": (("TLP_RANGE", 5, 1), 2)}[path.stem]
    assert (excel.formula(*formula), len(excel.udf_calls)) == (answer, 1)
    assert excel.click("Next Turn") == []
    clock = "turn" if "turn" in status else "round"
    assert on_disk(game.path, path.stem).status()[clock] == status[clock] + 1
