"""The file under an open workbook: its copies, the cloud, and what happens when it is replaced or moved."""

import io
import os
import shutil
import socket
import time

import openpyxl
import pytest
from PIL import Image
from pyopenvba import ExcelFile

import turnsheet
from tests.support.excel import Excel
from tests.support.files import findings, on_disk, parts, repack, workbook
from tests.support.slow_saver import SlowSaver
from turnsheet.errors import Refusal
from turnsheet.saves import backups, files, journal
from turnsheet.tables import limits

YES, NO = 6, 7


def sheets(path):
    return openpyxl.load_workbook(path, read_only=True).sheetnames


def turn(path):
    return turnsheet.Game(path).status()["turn"]


def opened_in_excel(game):
    excel = Excel(game)
    excel.auto_open()
    return excel


@pytest.fixture
def with_mine(game):
    with workbook(game) as book:
        book.create_sheet("Mine")["A1"] = "my plans"
    return game


def test_a_deleted_sheet_is_still_there_sittings_later_and_the_player_is_told_where(game, monkeypatch):
    excel = opened_in_excel(game)
    excel.vba('ActiveWorkbook.Worksheets.Add.Name = "Mine"', "ActiveWorkbook.Save")
    monkeypatch.setattr(limits, "BACKUP_BYTES", 1)
    excel = opened_in_excel(game)
    excel.vba("Application.DisplayAlerts = False", 'ActiveWorkbook.Worksheets("Mine").Delete')
    (said,) = excel.click("Next Turn")
    assert "without the sheet 'Mine'" in said
    assert "Mine" in sheets(backups.dated(game, "with a deleted sheet")[0])
    for _ in range(2):
        assert opened_in_excel(game).click("Next Turn") == []
    assert ["Mine" in sheets(path) for path in backups.dated(game, "sitting")] == [False, False, True, False]


def test_a_command_keeps_the_game_as_it_was_after_a_long_pause(game, run):
    run("next", game)
    os.utime(game, (time.time() - 7200,) * 2)
    for _ in range(2):
        run("next", game)
    assert [turn(path) for path in backups.dated(game, "sitting")] == [1]


@pytest.fixture
def newer(game, tmp_path):
    """The same game, played on for three turns on another computer."""
    other = turnsheet.Game(shutil.copy(game, tmp_path / "second laptop.xlsm"))
    for _ in range(3):
        other.next(weather="Poor")
    return other.path.read_bytes()


def test_excel_does_not_save_over_a_newer_game(game, newer):
    excel = opened_in_excel(game)
    excel.click("Next Turn")
    game.write_bytes(newer)
    assert "Keep both?" in excel.click("Next Turn", [NO])[0]
    assert game.read_bytes() == newer
    excel.click("Next Turn", [YES])
    assert (game.read_bytes(), turn(game.with_stem(f"{game.stem} as it was open"))) == (newer, 1)


def test_excel_takes_the_players_own_save_for_no_other_game(game):
    excel = opened_in_excel(game)
    excel.click("Next Turn")
    excel.vba('ActiveWorkbook.Worksheets("Notes").Range("Z1").Value = "note"', "ActiveWorkbook.Save")
    assert (excel.click("Next Turn"), turn(game)) == ([], 2)


@pytest.mark.parametrize("event", ["next", "resting", "closing"])
@pytest.mark.parametrize("only_notes", [False, True])
def test_calc_stops_asks_and_keeps_both(game, newer, event, only_notes):
    window = SlowSaver(game)
    assert window.click("opened") + window.click("next") == []
    if only_notes:
        with workbook(game) as book:
            book["Notes"]["Z1"] = "from the second laptop"
        newer = game.read_bytes()
    game.write_bytes(newer)
    (asked,) = window.click(event)
    assert ("Keep both?" in asked, game.read_bytes(), turn(window.path)) == (True, newer, 1)
    assert window.opened == ([] if event == "closing" else [game])
    assert window.click("next") == []


def test_a_renamed_folder_is_not_made_again(new_game, tmp_path, documents):
    (folder := tmp_path / "games").mkdir()
    window = SlowSaver(shutil.move(new_game(), folder), agrees=False)
    assert window.click("opened") + window.click("next") == []
    folder.rename(tmp_path / "old games")
    for event in ("next", "resting", "saving"):
        window.click(event)
        assert not folder.exists()
    window.agrees = True
    assert "is gone" in window.click("next")[0]
    assert (folder.exists(), window.path.parent, turn(window.path)) == (False, documents / "Turnsheet", 1)


def test_a_workbook_in_the_cloud_has_backups_and_a_journal(game, documents):
    excel = Excel(game)
    excel.web_address = f"https://d.docs.live.net/1234/Dokumente/Turnsheet/{game.name}"
    assert excel.click("Next Turn") + excel.click("Next Turn") == []
    home = documents / "Turnsheet" / game.name
    assert sorted(map(turn, backups.copies(home))) == [0, 0, 1, 1]
    assert journal.read(home).rows[-1][1] == 2


def test_a_file_that_cannot_be_read_is_backed_up_from_its_window(game, monkeypatch):
    excel, read, unzip = Excel(game), files.read_limited, backups.zipfile.ZipFile

    def locked(real, error):
        def guarded(path, *args):
            if path == game:
                raise error
            return real(path, *args)

        return guarded

    monkeypatch.setattr(files, "read_limited", locked(read, Refusal("Permission denied")))
    monkeypatch.setattr("turnsheet.hosts.sitting.zipfile", type(backups.zipfile)("zipfile"))
    monkeypatch.setattr("turnsheet.hosts.sitting.zipfile.BadZipFile", backups.zipfile.BadZipFile, raising=False)
    monkeypatch.setattr("turnsheet.hosts.sitting.zipfile.ZipFile", locked(unzip, PermissionError()), raising=False)
    assert excel.click("Next Turn") + excel.click("Next Turn") == []
    assert turn(backups.latest(game)) == 1


def test_a_backup_that_fails_never_stops_play_and_is_reported_once(game, run):
    backups.folder(game).touch()
    excel = Excel(game)
    assert ["no backup could be made" in said for said in excel.click("Next Turn") + excel.click("Next Turn")] == [True]
    assert "no backup could be made" in run("next", game)
    assert turn(game) == 3


@pytest.mark.parametrize("command", ["update", "upgrade", "next"])
def test_lost_macros_are_put_back_with_the_players_own(with_mine, run, command):
    with ExcelFile(with_mine) as file:
        file.vba_project().add_module("Mine", "Sub Hello()\r\nEnd Sub\r\n")
        file.save()
    run("next", with_mine)
    repack(with_mine, parts(with_mine) | {"xl/vbaProject.bin": b"\xd0\xcf\x11\xe0" + bytes(1532)})
    assert "already" not in run(command, with_mine)
    with ExcelFile(with_mine) as file:
        assert ("Click_next" in file.vba_modules()["Turnsheet"], "Hello" in file.vba_modules()["Mine"]) == (True, True)
    assert "Mine" in sheets(with_mine)


@pytest.mark.parametrize("damage", ["log", "no log", "heading", "file", "xlsx"])
def test_a_rescue_brings_the_players_own_sheets_and_cells(with_mine, run, tmp_path, damage):
    game = with_mine
    with workbook(game) as book:
        row = next(cell.row for cell in book["OOB"]["A"] if cell.value == "41 JgPz Bn")
        book["OOB"].cell(row, 23, "my favourite")
    for words in (["next"], ["next"], ["air"]):
        run(words[0], game)
    if damage == "file":
        game.write_bytes(b"no workbook")
    elif damage == "xlsx":
        openpyxl.load_workbook(game).save(game := tmp_path / "from ods.xlsx")
    else:
        with workbook(game) as book:
            if damage == "no log":
                del book["Saved game"]
            book["OOB"]["B6"] = "oops" if damage == "heading" else "Formation"
            if damage == "log":
                book["Saved game"].cell(book["Saved game"].max_row, 2, 9)
    run("rescue", game, new := tmp_path / f"rescued {damage}.xlsm")
    book = openpyxl.load_workbook(new)
    row = next(cell.row for cell in book["OOB"]["A"] if cell.value == "41 JgPz Bn")
    assert (book["Mine"]["A1"].value, book["OOB"].cell(row, 23).value) == ("my plans", "my favourite")
    assert (turnsheet.Game(new).update(), turn(new), Excel(new).click("Next Turn")) == (
        turnsheet.Outcome([], []),
        2,
        [],
    )


def test_a_rescue_keeps_what_is_typed_if_no_click_is_lost(game, run, tmp_path):
    run("next", game)
    on_disk(game).type("OOB", "I/10 Pz Bn", "Steps lost", 2)
    assert "No click is lost" in run("rescue", game, tmp_path / "rescued.xlsm")
    assert (findings(tmp_path / "rescued.xlsm"), "steps lost 2" in run("update", tmp_path / "rescued.xlsm")) == (
        [],
        True,
    )


def test_photos_do_not_count_towards_the_limit(game, run):
    photo = io.BytesIO()
    Image.frombytes("RGB", (3100, 3100), os.urandom(3 * 3100**2)).save(photo, "PNG", compress_level=0)
    with workbook(game) as book:
        book["Turn"].add_image(openpyxl.drawing.image.Image(photo), "T3")
    for _ in range(2):
        run("next", game)
    assert (game.stat().st_size > 28_000_000, turn(game), turn(backups.latest(game))) == (True, 2, 1)


def test_a_game_past_a_limit_is_refused_before_it_is_written(game, run, tmp_path, monkeypatch):
    long = tmp_path / "long.xlsm"
    assert "limit of 2,000 turns" in run(
        "new", "campaign", long, "--start", "1 Jan 1901", "--end", "31 Dec 1999", code=2
    )
    before = game.read_bytes()
    monkeypatch.setattr(limits, "TABLE_ROWS", longest := len(on_disk(game).table("Shown").body))
    (roster := tmp_path / "roster.csv").write_text(
        "Unit\n" + "\n".join(f"{number} Own Bn" for number in range(longest))
    )
    assert "its limit is" in run("import", game, roster, code=2)
    assert (long.exists(), game.read_bytes()) == (False, before)


@pytest.mark.parametrize(("machine", "code"), [(socket.gethostname(), 0), ("the other laptop", 2)])
def test_a_lock_that_a_dead_calc_has_left_here_does_not_block(game, run, machine, code):
    game.with_name(f".~lock.{game.name}#").write_text(f",me,{machine},29.12.2026 10:00,file:///home/me/.config;")
    run("next", game, code=code)
    assert turn(game) == (code == 0)
