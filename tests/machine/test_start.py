"""`turnsheet start` and the Mac's Start file, in a home folder of their own. tests/windows has the Windows side."""

import os
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

import turnsheet
from tests.support.calc import until
from turnsheet.hosts.calc import install as calc
from turnsheet.hosts.excel import install as excel

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the stand-in programs are shell scripts")
ADD_IN = Path(__file__).parents[2] / "addin"


def script(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return path


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)
    return tmp_path


@pytest.fixture
def start(home, run, monkeypatch):
    """Runs the command where there is a Calc. Gives what it printed, and the file that Calc was asked to open."""
    asked = home / "asked"
    soffice = script(home / "soffice", f'printf %s "$1" > "{asked}.part" && mv "{asked}.part" "{asked}"')
    monkeypatch.setattr(calc, "program", lambda: soffice)

    def command(*words):
        asked.unlink(missing_ok=True)
        printed = run("start", *words)
        until(asked.exists, "Calc to start")
        return printed, Path(asked.read_text())

    return command


def test_it_sets_up_calc_makes_a_game_and_opens_it(start, documents):
    printed, opened = start()
    assert opened == documents / "Turnsheet" / "Panzers Last Stand.xlsm"
    assert turnsheet.Game(opened).status()["turn"] == 0
    assert calc.is_set_up()
    assert "Trusted File Locations" in printed


def test_run_again_it_opens_the_game_that_was_played_last(start):
    panzers, patrol = start()[1], start("last-patrol")[1]
    assert patrol.name == "The Last Patrol.xlsm"
    turnsheet.Game(panzers).next()
    os.utime(patrol, (0, 0))
    panzers.with_suffix(".backup.xlsm").touch()
    before = {path: path.read_bytes() for path in panzers.parent.rglob("*.xlsm")}
    assert (start()[1], start("last-patrol")[1]) == (panzers, patrol)
    assert {path: path.read_bytes() for path in panzers.parent.rglob("*.xlsm")} == before


def test_a_mac_gets_the_add_in_and_opens_the_game_in_excel(home, run, documents, monkeypatch):
    program, opened = home / "Applications" / "Microsoft Excel.app", []
    program.mkdir(parents=True)
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(subprocess, "Popen", opened.append)
    run("start")
    assert excel.add_in_path().is_file()
    assert not calc.is_set_up()
    assert opened == [["/usr/bin/open", "-a", program, documents / "Turnsheet" / "Panzers Last Stand.xlsm"]]


def test_with_neither_program_it_says_what_to_install(run, documents, monkeypatch):
    monkeypatch.setattr(calc, "program", lambda: None)
    assert "libreoffice.org" in run("start", code=2)
    assert not documents.exists()


def double_click(home):
    start_file = ADD_IN / "Start on Mac.command"
    return subprocess.run([start_file], env={"PATH": str(home / "bin")}, capture_output=True, text=True)


def test_the_macs_start_file_finds_a_python_or_says_where_to_get_one(home):
    assert "python.org" in double_click(home).stdout
    script(home / "bin" / "python3", "exit 1")  # as one that is too old answers
    assert "python.org" in double_click(home).stdout
    script(home / "bin" / "python3", 'echo "$@"')
    assert double_click(home).stdout.splitlines()[-1] == f"-I {ADD_IN / 'set_up.py'}"


@pytest.mark.parametrize(
    ("installed", "same_files", "kept"),
    [("", True, False), ("1.0.0", False, False), (turnsheet.__version__, True, True), ("10.0.0", False, True)],
)
def test_the_start_files_install_only_what_is_missing_or_older(home, installed, same_files, kept):
    set_up = runpy.run_path(str(ADD_IN / "set_up.py"))
    script(set_up["PYTHON"], f"echo {installed}")
    set_up["RECEIPT"].write_text(set_up["fingerprint"]() if same_files else "another download")
    assert set_up["is_installed"]() is kept


def test_an_install_that_fails_is_a_plain_message(home, capsys):
    set_up = runpy.run_path(str(ADD_IN / "set_up.py"))
    script(set_up["PYTHON"], 'case "$*" in *"import pip"*) echo ok ;; *) echo No network; exit 1 ;; esac')
    assert set_up["main"]() == 2
    assert "Check your internet connection" in capsys.readouterr().out
    assert set_up["LOG"].read_text() == "No network\n"
