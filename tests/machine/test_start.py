"""`turnsheet start` and the Mac's Start file, in a home folder of their own. tests/windows has the Windows side."""

import errno
import os
import runpy
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import openpyxl
import pytest
from packaging.requirements import Requirement

import turnsheet
from tests.support.calc import settings_file, until
from tests.support.excel import Excel
from tests.support.files import findings, on_disk, parts, repack
from tests.support.saved import UPGRADED, beside, holds
from turnsheet.hosts.calc import install as calc
from turnsheet.hosts.calc import security
from turnsheet.hosts.check import Check, try_python
from turnsheet.hosts.excel import install as excel
from turnsheet.saves import files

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
    assert ("settings are as they were" in printed, security.runs_macros_in(opened.parent)) == (True, False)


def test_with_consent_calc_trusts_the_games_folder_alone_until_the_uninstall(start, run, documents, home, monkeypatch):
    settings = calc.profile() / "registrymodifications.xcu"
    settings.parent.mkdir(parents=True)
    settings.write_text(settings_file({"Office.Common/Security/Scripting/SecureURL": "<it>file:///mine</it>"}))
    asked = []
    monkeypatch.setattr("builtins.input", lambda question: asked.append(question) or "Yes")
    for _ in range(2):
        start()
    folders = [documents / "Turnsheet", Path("/mine"), documents, documents / "Turnsheet 2"]
    assert (len(asked), list(map(security.runs_macros_in, folders))) == (1, [True, True, False, False])
    assert "no longer trusts" in run("uninstall")
    assert list(map(security.runs_macros_in, folders)) == [False, True, False, False]


@pytest.mark.parametrize("lost", ["macros", "buttons"])
def test_it_mends_a_game_that_the_doctor_finds_and_leaves_the_others(start, run, lost):
    panzers, patrol = start()[1], start("last-patrol")[1]
    on_disk(panzers).type("OOB", "I/10 Pz Bn", "Steps lost", 1)
    if lost == "macros":
        repack(panzers, parts(panzers) | {"xl/vbaProject.bin": b""})
    else:
        openpyxl.load_workbook(panzers).save(panzers)
    other = panzers.with_name("budget.xlsm")
    openpyxl.Workbook().save(other)
    before = patrol.read_bytes(), other.read_bytes()
    assert f"BROKEN  {panzers.name}: saved without" in run("doctor", code=1)
    assert start()[0].count("It is mended") == 1
    assert (Excel(panzers).click("Next Turn"), on_disk(panzers).row("OOB", "I/10 Pz Bn")["Steps lost"]) == ([], 1)
    assert ((patrol.read_bytes(), other.read_bytes()), "saved without" in run("doctor", code=1)) == (before, False)


def test_it_upgrades_a_game_that_excel_would_have_to_repair_before_it_opens_it(start):
    game = start()[1]
    shutil.copy(UPGRADED, game)
    assert (f"{game} is upgraded" in start()[0], findings(game)) == (True, [])
    assert holds(turnsheet.Game(game).status(), beside(UPGRADED))
    assert "upgraded" not in start()[0]


def test_a_mac_that_denies_offices_folders_still_gets_a_game_and_the_true_steps(home, run, documents, monkeypatch):
    def denying(real):
        def call(path, *args, **named):
            if "Containers" in str(path):
                raise PermissionError(errno.EPERM, "Operation not permitted")
            return real(path, *args, **named)

        return call

    (home / "Applications" / "Microsoft Excel.app").mkdir(parents=True)
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(subprocess, "Popen", (opened := []).append)
    for name in ("stat", "lstat", "mkdir", "scandir"):
        monkeypatch.setattr(os, name, denying(getattr(os, name)))
    for _ in range(2):
        printed = run("start")
        assert ("Excel Add-ins and Browse" in printed, "close it" in printed) == (True, False)
    assert (excel.add_in_path().is_relative_to(documents), len(opened)) == (True, 2)
    assert (files.shared_with_excel(), str(excel.add_in_path()) in run("uninstall")) == (documents / "Turnsheet", True)


def test_run_again_it_opens_the_game_that_was_played_last(start):
    panzers, patrol = start()[1], start("last-patrol")[1]
    assert patrol.name == "The Last Patrol.xlsm"
    turnsheet.Game(panzers).next()
    os.utime(patrol, (0, 0))
    panzers.with_suffix(".backup.xlsm").touch()
    before = {path: path.read_bytes() for path in panzers.parent.rglob("*.xlsm")}
    assert (start()[1], start("last-patrol")[1]) == (panzers, patrol)
    assert {path: path.read_bytes() for path in panzers.parent.rglob("*.xlsm")} == before


def test_the_start_files_offer_each_game_and_enter_opens_the_last(start, monkeypatch):
    typed = ["no", "9", "2", "no", "", "no", "1"]  # each time, the first answer is about trust
    monkeypatch.setattr("builtins.input", lambda question: typed.pop(0))
    printed, patrol = start("--ask")
    assert ("2  The Last Patrol\n" in printed, "click Next Round" in printed) == (True, True)
    assert patrol.name == "The Last Patrol.xlsm"
    printed, again = start("--ask")
    assert ("2  The Last Patrol, where you left off" in printed, again) == (True, patrol)
    assert start("--ask")[1].name == "Panzers Last Stand.xlsm"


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


@pytest.mark.parametrize(
    ("pip_says", "advice"),
    [
        ("WARNING: Retrying after connection broken. ERROR: No matching distribution found", "internet connection"),
        ("ERROR: No matching distribution found for python-calamine", "Install Python 3.14"),
        ("ERROR: [WinError 4551] An Application Control policy has blocked this file", "tick Unblock"),
    ],
)
def test_an_install_that_fails_names_its_cause(home, capsys, pip_says, advice):
    set_up = runpy.run_path(str(ADD_IN / "set_up.py"))
    answers = f'*"import pip"*) echo ok ;; *sysconfig*) exec {sys.executable} "$@" ;;'
    script(set_up["PYTHON"], f'case "$*" in {answers} *) echo "$* {pip_says}"; exit 1 ;; esac')
    assert set_up["main"]() == 2
    assert advice in capsys.readouterr().out
    assert f"--only-binary :all: --constraint {ADD_IN / 'tested-versions.txt'}" in set_up["LOG"].read_text()


def test_every_library_has_a_tested_version_and_the_start_files_look_for_the_named_python():
    pins = [Requirement(line) for line in (ADD_IN / "tested-versions.txt").read_text().splitlines() if line[0] != "#"]
    for needed in map(
        Requirement, tomllib.loads((ADD_IN.parent / "pyproject.toml").read_text())["project"]["dependencies"]
    ):
        (pin,) = (pin for pin in pins if pin.name == needed.name.lower())
        assert needed.specifier.contains(str(pin.specifier).removeprefix("=="))
    named = runpy.run_path(str(ADD_IN / "set_up.py"))["GOOD_PYTHON"]
    assert all(named in (ADD_IN / name).read_text() for name in ("Start on Mac.command", "Start on Windows.bat"))


def test_the_doctor_knows_smart_app_control(home):
    python = script(
        home / "python",
        "echo 'ImportError: DLL load failed: An Application Control policy has blocked this file.' >&2; exit 1",
    )
    assert "tick Unblock" in str(Check("Python", *try_python(str(python), "pass"), "Install it again."))
