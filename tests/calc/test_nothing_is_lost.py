"""Ordinary acts in a real Calc, with real keys, that must not cost the player any work."""

import shutil
import time

import openpyxl
import pytest

import turnsheet
from tests.support.calc import running, until
from tests.support.files import workbook
from tests.support.players import Player
from turnsheet.saves import backups
from turnsheet.xlsx.lost_macros import has_macros
from turnsheet.xlsx.package import Package

NEXT = ("Turn", "Next Turn")


def type_into(calc, sheet, cell, words):
    calc.ask("show", sheet)
    calc.ask("select", sheet, [cell])
    calc.xdotool("type", words)
    calc.xdotool("key", "Return")
    until(lambda: calc.ask("shown", sheet, cell) == words, "the typing")


def ctrl_z(calc, times):
    calc.xdotool("key", "--delay", 30, *["ctrl+z"] * times, "sleep", 0.3)
    calc.ask("idle")


def mailed(game):
    """A copy of the file alone."""
    (folder := game.parent / f"mail {time.monotonic_ns()}").mkdir()
    return shutil.copy(game, folder)


def test_ctrl_z_takes_back_typing_and_no_part_of_a_click(calc, game):
    with calc.open(game) as host:
        player = Player(host)
        cell = next(row for row in player.table("OOB").rows() if row["Unit"] == "219 Brm Bn").where("Unit")
        type_into(calc, "OOB", cell.partition("!")[2], "219 Sturm Bn")
        for _ in range(2):
            assert calc.click(*NEXT) == []
            before = player.all_rows()
            ctrl_z(calc, 10)
            assert player.all_rows() == before
        type_into(calc, "Help", "C1", "slip")
        ctrl_z(calc, 5)
        assert (calc.ask("shown", "Help", "C1"), player.all_rows()) == ("", before)
        calc.ask("select", "Turn", ["A1"])
        assert calc.click("Turn", "Undo") + calc.click(*NEXT) == []


def test_undo_brings_back_rows_that_were_cleared_with_the_delete_key(calc, game):
    with calc.open(game) as host:
        player = Player(host)
        before, sheet = player.rows("OOB"), player.table("OrderOfArrival").sheet
        calc.ask("show", sheet)
        calc.ask("select", sheet, ["A45:K54"])
        calc.xdotool("key", "Delete", "sleep", 0.3)
        calc.click("Turn", "Update")
        assert len(player.rows("OOB")) < len(before)
        assert calc.click("Turn", "Undo") == []
        assert sorted(map(str, player.rows("OOB"))) == sorted(map(str, before))


@pytest.mark.parametrize("leaves", [True, False], ids=["left", "at rest"])
def test_the_file_is_whole_with_the_players_notes(calc, game, leaves):
    with calc.open(game):
        calc.click(*NEXT)
        buttons = calc.ask("buttons")
        type_into(calc, "Help", "C1", "my note")
        typed, saves = time.monotonic(), calc.tally("resting")
        if leaves:
            assert calc.leave_window() == []
        else:
            until(lambda: calc.tally("resting") > saves, "the save")
            assert time.monotonic() - typed > 25
        copy = mailed(game)
        assert calc.ask("modified") is False
    assert (turnsheet.Game(copy).status()["turn"], openpyxl.load_workbook(copy)["Help"]["C1"].value) == (1, "my note")
    with calc.open(type(game)(copy)):
        assert calc.ask("buttons") == buttons


def test_a_sheet_that_is_deleted_by_mistake_is_kept_for_later_sittings(calc, game):
    with workbook(game) as book:
        book.create_sheet("Mine")["A1"] = "my plans"
    turnsheet.Game(game).update()
    with calc.open(game) as host:
        Player(host).next()
        calc.ask("delete_sheet", "Mine")
        (said,) = calc.close_by_keyboard(game)
    for _ in range(2):
        with calc.open(game) as host:
            Player(host).next()
            assert calc.close_by_keyboard(game) == []
    assert "without the sheet 'Mine'" in said
    for copy in (backups.dated(game, "with a deleted sheet")[0], backups.dated(game, "sitting")[-1]):
        assert openpyxl.load_workbook(copy)["Mine"]["A1"].value == "my plans"


@pytest.mark.parametrize("closes", [False, True], ids=["click", "close"])
def test_a_newer_game_that_is_copied_back_is_not_overwritten(calc, game, closes):
    other = turnsheet.Game(mailed(game))
    for _ in range(3):
        other.next(weather="Poor")
    own = game.with_stem(f"{game.stem} as it was open")
    with calc.open(game):
        calc.click(*NEXT)
        shutil.copy(other.path, game)
        if closes:
            (asked,) = calc.close_by_keyboard(own)
        else:
            (asked,) = calc.click(*NEXT)
            with calc.opened_by_a_click(game, own):
                assert calc.says("today") == "4 Jan 1945"
    assert ("Keep both?" in asked, game.read_bytes()) == (True, other.path.read_bytes())
    assert turnsheet.Game(mailed(own)).status()["turn"] == 1


def test_the_players_own_save_raises_no_alarm_and_a_renamed_folder_is_not_made_again(calc, new_game, tmp_path):
    (folder := tmp_path / "games").mkdir()
    game = folder / new_game().name
    shutil.move(tmp_path / game.name, game)
    with calc.open(game):
        assert calc.click(*NEXT) + calc.save_by_keyboard() + calc.click(*NEXT) == []
        folder.rename(tmp_path / "old games")
        (asked,) = calc.click(*NEXT)
        assert calc.click(*NEXT) == []
    assert (folder.exists(), turnsheet.Game(asked.rpartition(" saved as ")[2][:-1]).status()["turn"]) == (False, 3)


@pytest.mark.usefixtures("calc")  # for its check of what is installed
def test_the_macros_outlast_a_document_recovery(game, tmp_path):
    with running(tmp_path / "home", tmp_path, recovery=True) as calc, calc.open(game):
        calc.click(*NEXT)
        calc.ask("save_for_recovery")
        calc.kill()
    with running(tmp_path / "home", tmp_path, recovery=True) as calc:
        calc.accept_recovery(game)
        assert calc.click(*NEXT) == []
        calc.save_by_keyboard()
        copy = type(game)(mailed(game))
        calc.ask("close")
        assert has_macros(Package(copy.name, copy.read_bytes()))
        with calc.open(copy):
            assert calc.click(*NEXT) == []
    assert turnsheet.Game(copy).status()["turn"] == 3
