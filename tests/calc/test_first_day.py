"""From the Start file and a LibreOffice that has never run, to a played turn."""

import runpy
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest

import turnsheet
from tests.support.calc import attached, desktop, missing, until
from tests.support.excel import Excel
from tests.support.files import findings
from tests.support.tools import require
from turnsheet.hosts import mending

ADD_IN = Path(__file__).parents[2] / "addin"


@pytest.fixture
def env(tmp_path):
    """This Python stands for the one that the Start file has installed. tests/windows has the install itself."""
    require("The Calc tests", missing())
    python = tmp_path / ".turnsheet" / "venv" / "bin" / "python"
    python.parent.mkdir(parents=True)
    python.write_text(f'#!/bin/sh\nexec "{sys.executable}" "$@"\n')
    python.chmod(0o755)
    (python.parents[1] / "installed-from.txt").write_text(runpy.run_path(str(ADD_IN / "set_up.py"))["fingerprint"]())
    with desktop(tmp_path) as env:
        yield env
        for office in offices(env):
            with suppress(psutil.Error):
                office.kill()


def offices(env):
    found = psutil.process_iter(["name", "environ"])
    return [p for p in found if "soffice" in p.info["name"] and (p.info["environ"] or {}).get("HOME") == env["HOME"]]


def game_in(env):
    return Path(env["HOME"], "Documents", "Turnsheet", "Panzers Last Stand.xlsm")


@contextmanager
def started(env, answer):
    """Double-clicks the Start file. Gives what it printed, and the Calc that it has opened."""
    command = [ADD_IN / "Start on Linux.sh"]
    printed = subprocess.run(command, env=env, input=answer, capture_output=True, text=True, check=True).stdout
    windows = ["xdotool", "search", "--onlyvisible", "--name", "LibreOffice|Panzers"]
    until(lambda: subprocess.run(windows, env=env, capture_output=True).stdout, "Calc to start")
    with attached(env) as calc:
        for _ in range(3):  # its own welcome, its tip of the day, and any warning that macros are off
            until(lambda: calc.xdotool("getactivewindow"), "a window")
            calc.xdotool("sleep", 1, *(["key", "Escape"] if calc.dialog() else []), "sleep", 0.5)

        def shows_the_game():
            if calc.dialog():  # one that a busy machine brought up late
                calc.xdotool("key", "Escape", "sleep", 0.5)
            return game_in(env).name in calc.xdotool("getactivewindow", "getwindowname")

        until(shows_the_game, "the game")
        calc.ask("attend", str(game_in(env)))
        yield printed, calc
        calc.ask("quit")
    until(lambda: not offices(env), "Calc to end")


def play_a_turn(calc):
    calc.press("Turn", "Next Turn")
    until(lambda: calc.says("today") == "2 Jan 1945", "the turn")
    assert (calc.dialog(), calc.says("prompt").startswith("Play the turn")) == (None, True)


def test_the_first_game_is_played_by_mouse(env):
    with started(env, "yes\n") as (printed, calc):
        play_a_turn(calc)
    assert ("now trusts" in printed, turnsheet.Game(game_in(env)).status()["turn"]) == (True, 1)


def test_a_game_that_is_saved_with_its_macros_blocked_says_so_is_mended_and_plays_on(env):
    with started(env, "no\n") as (_, calc):
        warning = calc.says("prompt")
        assert all(words in warning for words in ("Macros are off", "Start file", "Turnsheet and Python"))
        calc.ask("enter", "Help", "Z1", [["my note"]])
        calc.ask("save")
    with started(env, "yes\n") as (printed, calc):
        assert ("It is mended" in printed, calc.ask("shown", "Help", "Z1")) == (True, "my note")
        play_a_turn(calc)


# As on Windows, where Calc keeps every other program from replacing a file that it has open.
LOCKED = """
import os, pathlib, runpy, sys
def replace(draft, path, real=os.replace):
    if pathlib.Path(path).with_name(f".~lock.{pathlib.Path(path).name}#").exists():
        raise PermissionError(13, "The file is in use")
    real(draft, path)
os.replace, sys.argv = replace, ["", sys.argv[-1]]
runpy.run_module("turnsheet.from_calc", run_name="__main__")
"""


def test_under_calcs_lock_the_events_work_at_every_sitting_and_the_file_is_mended_after_it(calc, game, tmp_path):
    (tmp_path / "locked.py").write_text(LOCKED)
    (python := tmp_path / "python").write_text(f'#!/bin/sh\nexec "{sys.executable}" "{tmp_path}/locked.py" "$@"\n')
    python.chmod(0o755)
    with calc.bridge_to(python):
        for _ in range(2):
            opened = calc.tally("opened")
            with calc.open(game):
                assert (calc.tally("opened"), calc.click("Turn", "Next Turn")) == (opened + 1, [])
                assert (calc.leave_window(), mending.needs_mending(game)) == ([], True)
            until(lambda: not mending.needs_mending(game), "the mend")
    assert [error for error in findings(game) if "theme" not in error] == []
    assert (Excel(game).click("Next Turn"), turnsheet.Game(game).status()["turn"]) == ([], 3)
