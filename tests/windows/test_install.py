"""From the double click to a whole campaign."""

import shutil

import pytest

import turnsheet
from tests.support.files import on_disk
from tests.support.screens import die_cell
from tests.support.wine import ROOT

pytestmark = pytest.mark.xdist_group("windows")
START_FILE = ROOT / "addin" / "Start on Windows.bat"


def test_with_no_python_the_start_file_says_where_to_get_one(windows):
    printed = windows.double_click(START_FILE, env={"WINEPATH": ""})
    assert printed.index("install manager has to download") < printed.index("https://www.python.org/downloads/")


def test_the_start_file_opened_inside_its_zip_says_to_extract_it(windows):
    alone = windows.drive / START_FILE.name
    shutil.copy(START_FILE, alone)
    assert "Extract All" in windows.double_click(alone)


def test_with_no_spreadsheet_program_it_says_what_to_install(player):
    assert "Installing Turnsheet" in player.without_excel
    assert "Install desktop Excel" in player.without_excel


def test_a_whole_january_from_the_double_click(player, tmp_path, run, monkeypatch):
    game = player.first_game
    assert game == player.documents / "Turnsheet" / "Panzers Last Stand.xlsm"
    assert "Installing Turnsheet" not in player.with_excel
    typed = shutil.copy(game, tmp_path / "typed.xlsm")
    with player.excel(game) as excel:
        for day in range(2, 28):
            # A player's own game has no seed, so both are given the same real dice, and the same id.
            dice = {"air": day % 6 + 1} | ({"repl": day * 5 % 6 + 1} if day > 2 else {})
            dice |= {"20pz": 6} if day in (10, 11) else {}
            cells = {"air": die_cell(1), "repl": die_cell(2), "20pz": die_cell(3)}
            excel("vba", *(f'Worksheets("Turn").Range("{cells[name]}") = {face}' for name, face in dice.items()))
            assert excel("click", "Next Turn") == []
            monkeypatch.setattr(
                "turnsheet.engine.log._new_game_id", lambda seed: on_disk(game).session().log.saved.game_id
            )
            run("next", typed, *(f"--die={name}={face}" for name, face in dice.items()))
            good_weather = {1: 2, 2: 3, 3: 3, 4: 4, 5: 4, 6: 5}  # the book's Axis Air Points
            assert excel("formula", "PLS_AIR", "Good") == [good_weather[dice["air"]], True]
        assert "last turn" in excel("click", "Next Turn")[0]
        assert excel("started")["programs"] == []
    assert turnsheet.Game(game).status()["date"] == "1945-01-27"
    for table in ("GameLog", *on_disk(game).rules.tables):
        assert on_disk(game).rows(table) == on_disk(tmp_path / "typed.xlsm").rows(table), table


def test_a_second_double_click_harms_nothing_even_while_excel_holds_the_add_in(player):
    before = {path: path.read_bytes() for path in player.first_game.parent.rglob("*.xlsm")}
    with player.windows.holding(player.add_in):
        printed = player.start()
    assert "already installed" in printed
    assert player.opened() == player.first_game
    assert {path: path.read_bytes() for path in player.first_game.parent.rglob("*.xlsm")} == before


def test_doctor_and_uninstall(player):
    key = r"HKCU\Software\Microsoft\Office\16.0\Excel\Security"
    assert "Every link is sound" in player.run("doctor")
    player.windows.run("reg", "add", key, "/v", "VBAWarnings", "/t", "REG_DWORD", "/d", "4", "/f")
    try:
        assert "BROKEN  Macro settings" in player.run("doctor", code=1)
        player.run("uninstall")
        assert not player.add_in.exists()
    finally:
        player.windows.run("reg", "delete", key, "/f")
        player.run("install")
