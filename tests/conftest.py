import gc
import shutil
import zipfile
from functools import cache
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import turnsheet
from tests.support import calc as support_calc
from tests.support.saved import is_released
from tests.support.table_faults import table_faults
from tests.support.tools import require
from turnsheet.cli import main

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
gc.set_threshold(20_000)  # with the usual 700, collecting garbage takes a tenth of the run


# What touches files, hosts, set-up or the command line. The rules are pure, and the same anywhere.
ON_WINDOWS_TOO = (
    "calc/test_set_up", "exchange/test_displaced", "hosts/test_closed", "hosts/test_faults", "hosts/test_find",
    "saves/test_backups", "saves/test_journal", "test_cli",
)  # fmt: skip

# A test is slow if it is in one of these folders, takes one of these fixtures, or is marked so.
SLOW_FOLDERS = {"calc", "hosts", "machine", "saves", "windows", "xlsx"}
SLOW_FIXTURES = {"calc", "new_game", "run"}


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="run the slow tests too")


def _leaves_out_slow_tests(config):
    return not config.option.all and not config.option.file_or_dir


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        for marker in _markers_for(item):
            item.add_marker(marker)
    if _leaves_out_slow_tests(config):
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


def _markers_for(item):
    place = item.path.relative_to(Path(__file__).parent)
    folder = place.parts[0]
    # A fixture that is asked for by a parameter is not among a test's fixtures.
    parameters = item.callspec.params.values() if hasattr(item, "callspec") else ()
    fixtures = {*item.fixturenames, *(each for each in parameters if isinstance(each, str) and each == "calc")}
    if (folder in SLOW_FOLDERS or fixtures & SLOW_FIXTURES) and not item.get_closest_marker("smoke"):
        yield "slow"
    if folder in ("calc", "windows") or "calc" in fixtures:
        yield "real_program"
    if place.as_posix().startswith(ON_WINDOWS_TOO) and "from_excel" not in item.name:
        yield "windows_too"


def pytest_collection_finish():
    gc.freeze()  # or each full collection would go through all that has been imported


def pytest_terminal_summary(terminalreporter, config):
    if _leaves_out_slow_tests(config):
        terminalreporter.write_line("The slow tests were left out. Add --all to run them too.")


@pytest.fixture(scope="session")
def _blank(tmp_path_factory):
    @cache
    def build(game):
        return turnsheet.new(game, tmp_path_factory.mktemp("blank") / "game.xlsm", seed=1).path

    return build


@pytest.fixture
def new_game(_blank, tmp_path):
    """Makes a workbook at set-up, with seed 1."""

    def copy(game="pls", name="game"):
        return Path(shutil.copy(_blank(game), tmp_path / f"{name}.xlsm"))

    return copy


@pytest.fixture
def game(new_game):
    return new_game()


@pytest.fixture(autouse=True)
def documents(tmp_path, monkeypatch):
    """The player's Documents, where OneDrive has moved it. No test writes to the real one."""
    folder = tmp_path / "OneDrive" / "Dokumente"
    monkeypatch.setattr("platformdirs.user_documents_path", lambda: folder)
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: tmp_path / "cache")
    return folder


@pytest.fixture(autouse=True)
def _sound_tables(tmp_path):
    """Every workbook that a test leaves must be one whose tables Excel would not repair."""
    yield
    faults = {str(path): table_faults(path) for path in tmp_path.rglob("*.xlsm") if zipfile.is_zipfile(path)}
    assert {path: found for path, found in faults.items() if found and not is_released(path)} == {}


@pytest.fixture(autouse=True)
def browser(monkeypatch):
    """The pages that the player's browser has been asked to show."""
    shown = []
    monkeypatch.setattr("webbrowser.open", lambda address: not shown.append(address))
    return shown


@pytest.fixture(scope="session")
def _running_calc(tmp_path_factory):
    require("The Calc tests", support_calc.missing())
    with support_calc.running(tmp_path_factory.mktemp("home"), tmp_path_factory.getbasetemp()) as running:
        yield running


@pytest.fixture
def calc(_running_calc):
    """LibreOffice Calc in a window, which trusts the macros of the tests' own files."""
    yield _running_calc
    _running_calc.ask("close_all")


@pytest.fixture
def run(capsys):
    """Runs the command line, checks its exit code, and gives what it printed."""

    def command(*words, code=0):
        capsys.readouterr()
        actual = main([str(word) for word in words])
        out, err = capsys.readouterr()
        assert actual == code, err or out
        assert not (err if code == 0 else out) or code == 1
        return out if code != 2 else err

    return command
