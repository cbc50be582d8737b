"""What Microsoft's reference and xlwings' issues say of OneDrive, opening, long messages and cells' values."""

import shutil
from pathlib import Path

import pytest
from openpyxl.worksheet.table import Table
from pyopenvba.exceptions import VBARuntimeError

from tests.support.excel import Excel
from tests.support.files import on_disk, workbook
from tests.support.screens import cell_after
from turnsheet.hosts.closed import ClosedFile
from turnsheet.saves import backups
from turnsheet.tables.host import Area, Block, Change

YES = 6
OLDER = Path(__file__).parents[1] / "saved_games" / "format-2" / "last-patrol.xlsm"
on_both = pytest.mark.parametrize("mac", [False, True])


def windows_of(excel):
    return sorted(book.name for book in excel.app.workbooks() if book.name != "turnsheet.xlam")


@pytest.fixture
def from_onedrive(documents, monkeypatch):
    """Opens a game that is in a folder of the player's own, which Excel knows by its web address."""

    def opened(game):
        (folder := documents / "Wargames").mkdir(parents=True)
        monkeypatch.setenv("OneDriveConsumer", str(documents.parent))
        excel = Excel(shutil.copy(game, folder))
        excel.web_address = f"https://d.docs.live.net/0123456789abcdef/Dokumente/Wargames/{game.name}"
        return excel

    return opened


def test_in_onedrive_files_go_beside_the_game(game, documents, from_onedrive):
    excel = from_onedrive(game)
    for button in ("Export", "Report"):
        excel.click(button)
    assert [path.name for path in documents.iterdir()] == ["Wargames"]
    written = {path.name.removeprefix(game.stem) for path in excel.path.parent.iterdir()}
    assert written >= {" events.csv", " dice.csv", " saved game.csv", " oob.csv", " turns.csv", " report.html"}


def test_in_onedrive_next_turn_makes_one_copy(game, from_onedrive):
    excel = from_onedrive(game)
    for turn in range(2):
        excel.calls.clear()
        assert (excel.click("Next Turn"), excel.calls.count(("run", "TurnsheetCopy"))) == ([], 1)
        ended = backups.folder(excel.path) / f"{game.stem}.backup turn 0{turn}.xlsm"
        assert [on_disk(path).status()["turn"] for path in (ended, backups.latest(excel.path))] == [turn, turn]


@pytest.mark.parametrize("where", ["OneDrive", "read-only"])
def test_the_question_names_the_new_file_where_an_upgrade_cannot_keep_the_name(tmp_path, from_onedrive, where):
    excel = from_onedrive(OLDER) if where == "OneDrive" else Excel(shutil.copy(OLDER, tmp_path))
    excel.workbook.read_only = where == "read-only"
    question, *_ = excel.click("Update", [YES])
    new = excel.path.with_name("last-patrol upgraded.xlsm")
    assert (f"opens as {new}" in question, "keeps its name" in question) == (True, False)
    assert (windows_of(excel), excel.path.read_bytes()) == ([new.name, OLDER.name], OLDER.read_bytes())


@on_both
def test_the_old_window_stays_if_the_upgraded_game_does_not_open(tmp_path, mac):
    def damaged(path):
        raise VBARuntimeError(1004, "Open method of Workbooks class failed")  # xlwings' issue 1870

    excel = Excel(shutil.copy(OLDER, tmp_path), mac=mac)
    excel.before_open = damaged
    said = excel.click("Update", [YES])[-1]
    excel.wait(60)
    assert said.startswith(f"The upgraded game is {excel.path}, but it did not open.")
    assert windows_of(excel) == ["last-patrol.backup before upgrade.xlsm"]


@on_both
def test_auto_open_runs_in_a_game_that_turnsheet_opens(game, documents, mac):
    excel = Excel(game, mac=mac)
    excel.click("New Game", ["2"])
    assert excel.described
    assert len(backups.dated(documents / "Turnsheet" / "The Last Patrol.xlsm", backups.SITTING)) == 1


@on_both
def test_on_windows_it_is_excel_that_starts_the_browser(game, browser, mac):
    excel, page = Excel(game, mac=mac), game.with_name(f"{game.stem} report.html")
    assert excel.click("Report") == []
    assert (browser, excel.shown_by_excel) == ([page.as_uri()], [] if mac else [page])


def test_without_a_browser_the_report_is_named(game, monkeypatch):
    monkeypatch.setattr("webbrowser.open", lambda address: False)
    assert Excel(game).click("Report") == [f"Wrote {game.with_name(f'{game.stem} report.html')}"]


@pytest.mark.parametrize("gap", ["\n", " ", ""])
@pytest.mark.parametrize(("kind", "args"), [("say", ()), ("confirm", ()), ("ask", ("",))])
def test_a_long_message_is_all_shown_and_its_question_comes_last(game, gap, kind, args):
    excel, message = Excel(game), gap.join(f"Unit{number}." for number in range(400)) + "Go-on?"
    getattr(excel.window(), kind)(message, *args)
    shown = [prompt[:1024].removesuffix("(Click OK to read on.)") for _, prompt, _, _ in excel.app.dialogs]
    assert "".join("".join(shown).split()) == "".join(message.split())
    *earlier, last = [(box, style & 7) for box, _, _, style in excel.app.dialogs]  # 4 is Yes and No
    assert set(earlier) == {("MsgBox", 0)}
    assert last == {"say": ("MsgBox", 0), "confirm": ("MsgBox", 4), "ask": ("InputBox", 0)}[kind]


@on_both
def test_true_and_false_stay_what_they_are(game, mac):
    window = Excel(game, mac=mac).window()
    area = window.read(["OOB"]).areas["OOB"]
    window.write([Change("OOB", area, area.bottom, [Block(area.top + 1, area.left, [[True, False, 1]])])], save=False)
    assert list(map(repr, window.read(["OOB"]).cells["OOB"][1][:3])) == ["True", "False", "1"]


@pytest.mark.parametrize("wrong", [["A7"], ["B8", "B9", "D9", "E9"], ["A7:C7", "A8"]])
def test_a_mac_reads_error_values_as_windows_does(game, wrong):
    read = []
    for mac in (False, True):
        excel = Excel(game, mac=mac)
        for reference, formula in zip(wrong, ["=1/0", "=NA()", "=1/0", '=1+""a""'], strict=False):
            cell = f'Worksheets("OOB").Range("{reference}")'
            excel.vba(f'{cell}.NumberFormat = "General"', f'{cell}.Formula = "{formula}"')
        read.append(excel.window().read(["OOB", "Pools"]).cells)
    assert read[0] == read[1]
    assert any("#DIV/0!" in row for row in read[1]["OOB"])


def test_a_mac_plays_on_with_an_error_value_under_a_table(game):
    excel = Excel(game, mac=True)
    excel.vba(
        'Worksheets("Formations").Range("A400").Formula = "=NA()"',
        'Worksheets("Charts").Range("B300").Formula = "=1/0"',
    )
    assert (excel.click("Next Turn"), on_disk(game).status()["turn"]) == ([], 1)


def test_the_players_own_tables_are_known_too(game):
    with workbook(game) as book:
        sheet = book.create_sheet("Mine")
        for row in (["Plan"], ["Attack"]):
            sheet.append(row)
        sheet.add_table(Table(displayName="Plans", ref="A1:A2"))
    found = Excel(game).window().read(["OOB"]).every_table
    assert Area("Mine", 1, 1, 2, 1) in found
    assert sorted(found) == sorted(ClosedFile(game).read(["OOB"]).every_table)


def test_a_click_surveys_the_workbook_once(game):
    excel = Excel(game)
    excel.click("Next Turn")
    assert excel.calls.count(("run", "TurnsheetSurvey")) == 1


def test_an_input_that_a_cut_has_locked_is_mended_at_the_next_click(game):
    excel, cell = Excel(game), f'Worksheets("Turn").Range("{cell_after("Turn", "Unit")}")'
    excel.vba('Worksheets("Turn").Unprotect', f"{cell}.MergeArea.Clear", 'Worksheets("Turn").Protect')
    assert excel.app.evaluate(f"{cell}.Locked") is True
    assert excel.click("Next Turn") == []
    asked = (f"{cell}.Locked", f"{cell}.MergeCells", 'Worksheets("Turn").ProtectContents')
    assert [excel.app.evaluate(each) for each in asked] == [False, True, True]
