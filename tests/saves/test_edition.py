"""The edition follows from the build, and is the same wherever that build runs."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from msgspec.structs import replace

import turnsheet
from tests.support.files import on_disk
from turnsheet.engine.edition import EDITION, build_of, number_of
from turnsheet.engine.templates import TEMPLATES
from turnsheet.games import GAMES

PLS = GAMES["pls"]
ASKING = """
import sys
from turnsheet.engine.edition import build_of
from turnsheet.games import GAMES
print(*map(build_of, GAMES.values()))
assert "xlsxwriter" not in sys.modules and sys.modules["turnsheet"].__file__.startswith(sys.argv[1])
"""


@pytest.fixture
def installed(tmp_path):
    """A copy of Turnsheet, laid out as a wheel installs it."""
    ignored = shutil.ignore_patterns("__pycache__", "templates")
    package = shutil.copytree(Path(turnsheet.__file__).parent, tmp_path / "turnsheet", ignore=ignored)
    shutil.copytree(TEMPLATES, package / "templates")
    return package


def builds_of(package):
    env = os.environ | {"PYTHONPATH": str(package.parent), "PYTHONHASHSEED": "random"}
    asked = subprocess.run([sys.executable, "-P", "-c", ASKING, package], env=env, capture_output=True, text=True)
    assert asked.stderr == ""
    return asked.stdout.split()


def test_it_is_the_same_from_a_wheel_with_other_line_ends_and_needs_no_xlsxwriter(installed):
    for path in installed.rglob("*.*"):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert builds_of(installed) == [build_of(rules) for rules in GAMES.values()]


@pytest.mark.parametrize(
    ("file", "line"),
    [
        ("xlsx/theme.py", 'PALETTE["go"] = "#000000"'),
        ("screens/grid.py", "ROW_PIXELS += 1"),
        ("vba/GameSheets.bas", "Sub More()\nEnd Sub"),
        ("templates/help.txt", "- More help."),
    ],
)
def test_it_changes_with_what_every_workbook_is_made_from(installed, file, line):
    with (installed / file).open("a") as source:
        source.write(f"{line}\n")
    assert {*builds_of(installed)} & {build_of(rules) for rules in GAMES.values()} == set()


def test_it_changes_with_a_games_sheets_buttons_and_formulas_and_not_with_its_rules():
    button, *buttons = PLS.buttons
    changed = [
        replace(PLS, sheets=PLS.sheets[::-1]),
        replace(PLS, buttons=(replace(button, label="Another"), *buttons)),
        replace(PLS, formulas=PLS.formulas[:-1]),
        replace(PLS, formula_vba=lambda: f"{PLS.formula_vba()}' more"),
    ]
    assert len({build_of(rules) for rules in (PLS, *changed)}) == 5
    assert build_of(replace(PLS, actions=PLS.actions[:1])) == build_of(PLS)


def test_its_number_sorts_as_versions_do_and_is_past_the_released_ones():
    assert [number_of(version) for version in ("1.3.0", "1.3.12", "1.10.0", "2.0.0")] == [10300, 10312, 11000, 20000]
    assert 3 < EDITION <= 10**9  # Turnsheet 1.2 would upgrade one under 3, and takes a larger one for damage


def test_a_game_of_another_build_of_this_version_is_upgraded_once(game):
    on_disk(game).type("SavedGame", [0], "Build", "b0123456789ab")
    (note,) = turnsheet.Game(game).update().notes
    assert "is upgraded" in note
    assert turnsheet.Game(game).update().notes == []
