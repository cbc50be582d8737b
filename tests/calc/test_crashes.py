"""The journal and the Python that stays running, in a Calc that is really killed."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import turnsheet
from tests.support.calc import running, until
from tests.support.files import on_disk
from tests.support.players import Player

AIR = ("Turn", "Spend an air point")


@pytest.fixture
def begun(game):
    turnsheet.Game(game).next(weather="Good", dice={"air": 6})
    return game


def air_left(host):
    return Player(host).status()["left"]["air"]


@pytest.mark.usefixtures("calc")  # for its check of what is installed
def test_a_killed_calc_takes_its_python_along_and_loses_no_click(begun, tmp_path, run):
    with running(tmp_path / "home", tmp_path) as calc, calc.open(begun):
        assert calc.click(*AIR) + calc.leave_window() == []
        saved = begun.read_bytes()
        assert calc.click(*AIR) + calc.click(*AIR) == []
        assert (begun.read_bytes(), len(calc.turnsheets())) == (saved, 1)
        assert "is open" in run("air", begun, code=2)
        calc.kill()
        until(lambda: not calc.turnsheets(), "Turnsheet's Python to end")
    mailed = Path(shutil.copy(begun, tmp_path / "mailed.xlsm"))
    with running(tmp_path / "home", tmp_path) as calc:
        with calc.open(mailed) as host:
            assert air_left(host) == 4
        with calc.open(begun, greeting="Bring them back?", key="Escape") as host:
            assert air_left(host) == 4
        with calc.open(begun, greeting="2 clicks that had not been saved") as host:
            assert Player(host).rows("Pools")[0]["Left"] == 2
    assert on_disk(Path(shutil.copy(begun, mailed))).status()["left"]["air"] == 2


def test_the_lock_of_a_killed_calc_does_not_block_a_command(calc, begun, tmp_path, run):
    with running(tmp_path / "home", tmp_path) as dying, dying.open(begun):
        dying.click(*AIR)
        dying.kill()
    assert (begun.with_name(f".~lock.{begun.name}#").exists(), "3 left" in run("air", begun)) == (True, True)


def test_closing_saves_the_game_with_its_buttons_and_the_player_s_notes(calc, begun, tmp_path):
    with calc.open(begun):
        assert calc.click(*AIR) + calc.click("Turn", "Next Turn") == []
        buttons = calc.ask("buttons")
        calc.ask("enter", "Help", "C1", [["my note"]])
        calc.close_by_keyboard(begun)
    mailed = Path(shutil.copy(begun, tmp_path / "mailed after closing.xlsm"))
    assert turnsheet.Game(mailed).status()["turn"] == 2
    with calc.open(mailed):
        assert (calc.ask("buttons"), calc.ask("shown", "Help", "C1")) == (buttons, "my note")


def test_one_python_serves_every_click_and_a_killed_one_is_replaced(calc, begun):
    with calc.open(begun) as host:
        calc.click(*AIR)
        first = calc.turnsheets()
        calc.click(*AIR)
        assert calc.turnsheets() == first
        for python in first:
            os.kill(python, signal.SIGKILL)
        assert (calc.click(*AIR), air_left(host)) == ([], 2)


def test_the_running_python_sees_an_edit_to_an_old_log_row(calc, begun):
    with calc.open(begun):
        calc.click(*AIR)
        calc.ask("enter", "Saved game", "B6", [["9"]])
        assert "'Saved game'!B6" in calc.click(*AIR)[0]


def test_an_updated_turnsheet_is_started_at_the_next_click(calc, begun, tmp_path):
    package = tmp_path / "addin" / "turnsheet"
    shutil.copytree(Path(turnsheet.__file__).parent, package)
    shutil.copytree(Path(__file__).parents[2] / "templates", tmp_path / "templates")
    python = tmp_path / "python"
    python.write_text(f'#!/bin/sh\nPYTHONPATH="{package.parent}" exec "{sys.executable}" "$@"\n')
    python.chmod(0o755)
    with calc.bridge_to(python), calc.open(begun) as host:
        calc.click(*AIR)
        subprocess.run(["sed", "-i", "s/ spent; / used up; /", *package.rglob("*.py")], check=True)
        assert calc.click(*AIR) == []
        assert Player(host).rows("GameLog")[-1]["Sentence"] == "1 air point used up; 3 left."


def test_a_slow_click_shows_that_it_is_under_way(calc, begun, tmp_path):
    python = tmp_path / "python"
    python.write_text(f'#!/bin/sh\nsleep 4\nexec "{sys.executable}" "$@"\n')
    python.chmod(0o755)
    with calc.open(begun):
        calc.ask("show", AIR[0])
        before = calc.status_bar()
        with calc.bridge_to(python):
            done = calc.tally("click") + 1
            calc.press(*AIR)
            until(lambda: calc.status_bar() != before or calc.tally("click") == done, "the status bar")
            assert calc.tally("click") < done
            until(lambda: calc.tally("click") == done, "the click")
