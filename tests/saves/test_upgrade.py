"""What an upgrade does with all that a player has added to a format 1 workbook."""

import os
import re
from datetime import datetime
from itertools import count

import openpyxl
import pytest
from openpyxl.chart import BarChart, Reference
from openpyxl.comments import Comment
from openpyxl.styles import Font, PatternFill
from openpyxl.utils.datetime import CALENDAR_MAC_1904
from openpyxl.workbook.defined_name import DefinedName
from PIL import Image
from pyopenvba import ExcelFile
from pyopenvba.apps.excel import ExcelApplication

import turnsheet
from tests.support import saved
from tests.support.excel import buttons_in
from tests.support.files import findings, insert, on_disk, parts, workbook
from tests.support.saved import FOLDER, copy_of
from turnsheet.migrate.sheets import swap


@pytest.fixture
def old(tmp_path):
    return copy_of(FOLDER / "format-1" / "pls-konrad.xlsm", tmp_path)


def opened(path):
    return openpyxl.load_workbook(path)


def new_faults(path):
    """The kinds of fault that the upgrade has added. openpyxl, which makes the player's edits here, leaves some."""
    before, after = (
        {re.sub(r"\d+", "", finding) for finding in findings(file)}
        for file in (path.with_suffix(".backup before upgrade.xlsm"), path)
    )
    return after - before


def target(book, formula):
    """The value of the cell that a formula such as =Charts!A1 points to."""
    sheet, _, cell = formula.removeprefix("=").rpartition("!")
    return book[sheet.strip("'")][cell.replace("$", "")].value


def test_chart_edits_settings_and_typing_are_still_to_be_taken_up(old, tmp_path, run):
    player = on_disk(old)
    player.type("AirPoints", 1, "Poor", 3)
    player.type("Settings", "Replacement dice", "Value", 2)
    player.type("OOB", "II/744 Inf Bn", "Steps lost", 2)
    player.append("OOB", {"Unit": "4/3", "Strength": 3})
    player.type("NextTurn", "Weather", "Entry", "Poor")
    player.type("NextTurn", "Air die", "Entry", 1)
    run("upgrade", old)
    assert on_disk(old).row("AirPoints", 6)["Good"] == 7  # an edit that is in the log
    sentences = turnsheet.Game(old).next().sentences
    assert sentences[0].startswith("Settings edited") and sentences[1].startswith("Air Points edited")
    assert on_disk(old).row("OOB", "II/744 Inf Bn")["Steps lost"] == 2
    assert "4/3 is added: Non-AV, 3 steps." in sentences
    assert "3 air points in Poor weather (die 1, typed in place of the earlier 3)." in sentences


def test_own_sheets_keep_their_looks_and_their_formulas_follow_the_cells(old, run):
    with workbook(old) as book:
        heavy = openpyxl.worksheet.cell_range.CellRange(book["Charts"].tables["HeavyTanks"].ref)
        book["Charts"].title = "Tabellen"
        rule = f"Tabellen!$A${heavy.max_row}"
        mine = book.create_sheet("Mine", 0)
        mine["A1"], mine["A2"], mine["A3"] = f"={rule}", "=SUM(OOB[Steps lost])+SUM(OOB!F:F)", '="Charts!A60"&B1'
        mine["B1"].value, mine["B1"].font = "Győr", Font(bold=True, color="FF00AA00")
        book.defined_names["TheRule"] = DefinedName("TheRule", attr_text=rule)
        graph = BarChart()
        graph.add_data(Reference(book["Tabellen"], min_col=2, min_row=heavy.max_row, max_row=heavy.max_row))
        mine.add_chart(graph, "D2")
        book.create_sheet("Charts")["A1"] = "my own charts"
        mine["A4"] = "=Charts!A1"
    assert "Your sheet 'Charts' is now called 'Charts (2)'" in run("upgrade", old)
    book = opened(old)
    mine = book["Mine"]
    assert (book.sheetnames[0], book.sheetnames[-2:]) == ("Turn", ["Mine", "Charts (2)"])
    assert [sheet.title for sheet in book if sheet.sheet_view.tabSelected] == ["Turn"]
    assert not mine["A1"].value.endswith(f"${heavy.max_row}")  # the charts above it have gained rows
    assert (
        target(book, mine["A1"].value)
        == target(book, book.defined_names["TheRule"].attr_text)
        == "Dead Heavy Tanks (1.9a)"
    )
    assert target(book, mine._charts[0].series[0].val.numRef.f) == 1
    assert target(book, mine["A4"].value) == "my own charts"
    assert (mine["A2"].value, mine["A3"].value) == ("=SUM(OOB[Steps lost])+SUM(OOB!F:F)", '="Charts!A60"&B1')
    assert (mine["B1"].value, mine["B1"].font.b, mine["B1"].font.color.rgb) == ("Győr", True, "FF00AA00")
    assert new_faults(old) == set()


def test_plain_formulas_are_the_players_own_wherever_they_stand(old, run):
    with workbook(old) as book:
        sums = book.create_sheet("Sums")
        for row in range(1, 11):
            sums.cell(row, 1, f"={row}*2")
        book["OOB"]["AA1"], book["OOB"]["AA2"] = "=6*7", '=IF(1>2,1,"")'
    run("upgrade", old)
    book = opened(old)
    assert [cell.value for cell in book["Sums"]["A"]] == [f"={row}*2" for row in range(1, 11)]
    assert {"=6*7", '=IF(1>2,1,"")'} <= {cell.value for row in book["Carried over"] for cell in row}


def test_a_formula_that_read_a_list_that_is_gone_shows_an_error_and_no_other_figure(old, run):
    with workbook(old) as book:
        corner = book["Outlook"].tables["Outlook"].ref.partition(":")[2]
        mine = book.create_sheet("Mine")
        mine["A1"], mine["A2"], mine["A3"] = f"=Outlook!{corner}", "=SUM(Outlook[Turn])", "=SUM(TurnTrack[Primary])"
        mine["A4"] = "=SUM(TurnTrack[Turn])"
    assert "Mine!A2 has #REF! for Outlook[Turn]" in run("upgrade", old)
    wanted = ["=#REF!", "=SUM(#REF!)", "=SUM(#REF!)", "=SUM(TurnTrack[Turn])"]
    assert [cell.value for cell in opened(old)["Mine"]["A"]] == wanted


def test_own_columns_cells_and_formulas_on_our_sheets(old, run):
    with workbook(old) as book:
        oob = book["OOB"]
        insert(oob, rows=2)
        insert(oob, columns=1, at=3)
        row = next(cell.row for cell in oob["A"] if cell.value == "41 JgPz Bn")
        oob.cell(row, 3, f"=G{row}*10")  # of Steps lost, which the new column has pushed right
        oob.cell(row, 17, "beside the table").font = Font(italic=True)
        under = oob.cell(oob.max_row + 3, 1, "under the table").coordinate
        book["Terrain"]["K4"] = "Truck"
        book["Help"]["A3"] = "ask Bob"
    printed = run("upgrade", old)
    book = opened(old)
    oob = book["OOB"]
    row = next(cell.row for cell in oob["A"] if cell.value == "41 JgPz Bn")
    assert [column.name for column in oob.tables["OOB"].tableColumns][-2:] == ["Face up", "Mine"]
    last = len(oob.tables["OOB"].tableColumns)
    assert (oob.cell(6, last).value, oob.cell(row, last).value, oob.cell(6, 6).value) == (
        "Mine",
        f"=F{row}*10",
        "Steps lost",
    )
    assert (oob.cell(row, last + 3).value, oob.cell(row, last + 3).font.i) == ("beside the table", True)
    terrain = openpyxl.worksheet.cell_range.CellRange(book["Charts"].tables["Terrain"].ref)
    assert book["Charts"].cell(terrain.min_row, terrain.max_col + 3).value == "Truck"
    assert "They are on the sheet 'Carried over'" in printed
    carried = [row for row in book["Carried over"].values if any(row)]
    assert carried == [("Was in Help!A3", "ask Bob"), (f"Was in OOB!{under}", "under the table")]
    assert new_faults(old) == set()
    assert turnsheet.Game(old).update().sentences == []


def test_pictures_and_notes_are_carried(old, run):
    Image.new("RGB", (4, 4)).save(old.with_name("map.png"))
    with workbook(old) as book:
        for sheet in ("OOB", "Pictures"):
            book[sheet].add_image(openpyxl.drawing.image.Image(old.with_name("map.png")), "P3")
        cell_of(book["OOB"], "41 JgPz Bn").comment = Comment("check this", "Me")
        cell_of(book["Charts"], "Dead Heavy Tanks (1.9a)").comment = Comment("see the errata\nof May", "Me")
    assert "no place on the new sheets: a drawing on 'Pictures'." in run("upgrade", old)
    book = opened(old)
    drawn = {sheet.title: (len(sheet._images), len(sheet._charts)) for sheet in book if sheet._images or sheet._charts}
    assert drawn == {"OOB": (1, 0), "Pictures": (0, 5), "Carried over": (1, 0)}
    noted = {cell.value: cell.comment.text for sheet in book for row in sheet for cell in row if cell.comment}
    assert noted == {"41 JgPz Bn": "check this", "Dead Heavy Tanks (1.9a)": "see the errata\nof May"}
    assert (new_faults(old), "Step Loss" in buttons_in(old)) == (set(), True)
    turnsheet.Game(old).next()
    assert cell_of(opened(old)["OOB"], "41 JgPz Bn").comment.text == "check this"


def cell_of(sheet, words):
    return next(cell for cell in sheet["A"] if cell.value == words)


def test_the_players_colours_stay_on_their_units_and_no_others_change(old, run, game):
    with workbook(old) as book:
        for cell in book["OOB"][cell_of(book["OOB"], "41 JgPz Bn").row][:9]:
            cell.fill = PatternFill("solid", fgColor="FFFF00FF")
        cell_of(book["OOB"], "219 Brm Bn").font = Font(strike=True)
    run("upgrade", old)
    oob, fresh = opened(old)["OOB"], opened(game)["OOB"]
    coloured = {(oob.cell(c.row, 1).value, c.column) for row in oob for c in row if c.fill.fgColor.rgb == "FFFF00FF"}
    assert coloured == {("41 JgPz Bn", column) for column in range(1, 10)}
    assert [cell.value for row in oob for cell in row if cell.font.strike] == ["219 Brm Bn"]
    assert oob.cell(cell_of(oob, "41 JgPz Bn").row, 9).number_format == "d mmm"
    assert [(c.fill.fgColor.rgb, c.font.name) for c in oob[7]] == [(c.fill.fgColor.rgb, c.font.name) for c in fresh[7]]


def test_a_formula_in_a_yellow_cell_a_text_box_and_a_macro(old, run):
    excel = ExcelApplication.open(old)
    excel.sheet("OOB").set_value("C8", "=2+2")
    excel.sheet("Formations").add_textbox(text="Hold the bridge")
    excel.sheet("Formations").add_form_control(1, text="Tick")
    excel.save()
    with ExcelFile(old) as file:
        file.vba_project().add_module("Mine", "Function Twice(n)\r\n    Twice = 2 * n\r\nEnd Function\r\n")
        file.set_module("Sheet2", "Private Sub Worksheet_Activate()\r\nEnd Sub\r\n")
        file.save()
    printed = run("upgrade", old)
    book = opened(old)
    assert (book["OOB"]["C8"].value, on_disk(old).rows("OOB")[1]["Strength"]) == ("=2+2", 4)
    assert sum(b"Hold the bridge" in data for data in parts(old).values()) == 1
    with ExcelFile(old) as file:
        assert "Twice = 2 * n" in file.vba_modules()["Mine"]
    for left in ("A control of your own (Checkbox)", "VBA in the module Sheet2"):
        assert left in printed
    assert new_faults(old) == set()


def test_a_real_date_in_a_workbook_that_counts_from_1904(old, run):
    with workbook(old) as book:
        book.epoch = CALENDAR_MAC_1904
        book["Settings"]["B6"].value, book["Settings"]["B6"].number_format = datetime(2026, 1, 20), "d mmm"
    (before,) = on_disk(old).rows("Today")
    run("upgrade", old)
    assert on_disk(old).rows("Today")[0]["Date"] == before["Date"]
    assert turnsheet.Game(old).ask("outlook")["turns"][-1]["date"] == "1945-01-20"


def test_a_deleted_screen_comes_back(game, run):
    tabs = opened(game).sheetnames
    with workbook(game) as book:
        del book["Turn track"]
    run("upgrade", game)
    book = openpyxl.load_workbook(game, data_only=True)
    assert book.sheetnames == tabs
    assert any("7/8" in str(cell) for row in book["Turn track"].values for cell in row)


@pytest.mark.parametrize("call", ["fsync", "replace"])
def test_a_fault_at_any_write_loses_nothing(old, run, monkeypatch, call):
    before, real = old.read_bytes(), getattr(os, call)
    for nth in range(2):
        seen = count()

        def failing(*args, nth=nth, seen=seen):
            if next(seen) >= nth:
                raise OSError(28, "No space left on device")
            return real(*args)

        monkeypatch.setattr(os, call, failing)
        assert "No space left" in run("upgrade", old, code=2)
        assert old.read_bytes() == before


def test_an_upgrade_that_would_change_the_game_is_refused(old, run, monkeypatch):
    before, real = old.read_bytes(), swap.contents_with

    def spoiled(*game):
        contents = real(*game)
        contents["AirPoints"][0][1] = 9
        return contents

    monkeypatch.setattr(swap, "contents_with", spoiled)
    assert "nothing was changed" in run("upgrade", old, code=2)
    assert [path.read_bytes() for path in old.parent.glob("*.xlsm")] == [before]


def test_a_game_that_is_open_elsewhere_is_not_replaced(old, run):
    old.with_name(f"~${old.name}").touch()
    assert "is open" in run("upgrade", old, code=2)


@pytest.mark.parametrize(("game", "was"), [("format-2/pls", "Surges"), ("format-1/last-patrol", "Round")])
def test_a_note_on_a_sheet_that_is_gone_or_is_a_screen_now_is_kept_and_named(tmp_path, run, game, was):
    path = copy_of(FOLDER / f"{game}.xlsm", tmp_path)
    with workbook(path) as book:
        book[was]["AC5"] = "my note"
    assert f"no place on the new sheets: {was}!AC5." in run("upgrade", path)
    assert list(opened(path)["Carried over"].values) == [(f"Was in {was}!AC5", "my note")]


def test_a_release_s_one_list_of_both_sides_points_becomes_a_row_for_each_pool(tmp_path):
    path = saved.copy_of(saved.FOLDER / "format-2" / "two-sides.xlsm", tmp_path)
    turnsheet.Game(path).update()
    pools = ["Air points", "AV", "Non-AV", "Primary", "Secondary", "Surge", "Response"]
    assert [[row[0] for row in on_disk(path).table(name).body] for name in ("Pools", "Pools2")] == [pools, pools]
