"""What players do to workbooks, and files that are no game."""

import os
import re

import openpyxl
import pytest
from PIL import Image
from pyopenvba.apps.excel import ExcelApplication

from tests.support.files import findings, insert, on_disk, parts, repack, workbook
from tests.support.players import in_memory
from tests.support.screens import die_cell
from turnsheet.hosts.closed import ClosedFile
from turnsheet.tables import limits
from turnsheet.xlsx.package import Package


def test_the_game_goes_on_after_sheets_rows_and_columns_are_moved(game, run):
    with workbook(game) as book:
        for number, sheet in enumerate(book.worksheets):
            insert(sheet, rows=2)
            sheet["A1"] = "My title"
            sheet.title = f"Blatt {number}'s"
        for sheet in (book.worksheets[2], book.worksheets[-2]):
            insert(sheet, columns=1, at=3)
            insert(sheet, rows=1, at=12)
            sheet["C13"] = "=1+1"
        book.move_sheet(book.worksheets[0], 5)
        del book["Blatt 6's"]  # the Outlook, which only shows things
    plain = in_memory()
    for _ in range(3):
        run("next", game)
        plain.next()
    assert on_disk(game).status() == plain.status()
    assert [row["Status"] for row in on_disk(game).rows("OOB")] == [row["Status"] for row in plain.rows("OOB")]
    sheet = openpyxl.load_workbook(game)["Blatt 2's"]
    assert (sheet["A1"].value, sheet["C13"].value) == ("My title", "=1+1")


def add_a_picture(game):
    Image.new("RGB", (4, 4)).save(game.with_name("map.png"))
    with workbook(game) as book:
        book["OOB"].add_image(openpyxl.drawing.image.Image(game.with_name("map.png")))
    return b"IHDR"


def add_a_text_box_and_a_control(game):
    excel = ExcelApplication.open(game)
    excel.sheet("OOB").add_textbox(text="Hold the bridge")
    excel.sheet("OOB").add_form_control(1, text="Tick")
    excel.save()
    return b"Hold the bridge"


@pytest.mark.parametrize("add", [add_a_picture, add_a_text_box_and_a_control])
def test_what_a_player_draws_survives(game, run, add):
    sign = add(game)
    before, faults = parts(game), findings(game)
    run("next", game)
    after = parts(game)
    assert any(sign in data for data in after.values())
    changed = {name for name in before if before[name] != after[name]}
    assert all(re.match(r"xl/(worksheets/sheet|tables/table|sharedStrings|workbook\.xml)", name) for name in changed)
    links = [re.findall(rb"<(?:drawing|control) ", found["xl/worksheets/sheet3.xml"]) for found in (before, after)]
    assert links[0] == links[1] != []
    assert len(findings(game)) <= len(faults)


def test_a_formulas_stored_result_survives_and_is_worked_out_again_on_opening(game, run):
    excel = ExcelApplication.open(game)
    excel.application.enable_events = False  # as with the macros off
    excel.sheet("Help").set_value("Z1", "=6*7")
    excel.save()
    run("next", game)
    book = openpyxl.load_workbook(game, data_only=True)
    assert book["Help"]["Z1"].value == 42
    assert b'fullCalcOnLoad="1"' in parts(game)["xl/workbook.xml"]


def test_a_formula_filled_down_over_a_view_keeps_its_other_cells(game, run):
    content = parts(game)
    part = Package(game.name, game.read_bytes()).sheets()["Lookups"]
    filled = '<c r="B5"><f t="shared" ref="B5:C5" si="0">A9</f><v>1</v></c><c r="C5"><f t="shared" si="0"/><v>1</v></c>'
    repack(game, content | {part: re.sub(r'<c r="B5".*?</c>', filled, content[part].decode())})
    run("next", game)
    run("next", game)
    sheet = openpyxl.load_workbook(game)["Lookups"]
    assert (sheet["B5"].value, sheet["C5"].value) == (2, "=B9")


def test_a_table_never_grows_over_a_players_cell(game, run):
    with workbook(game) as book:
        row = book["Saved game"].max_row + 3
        book["Saved game"].cell(row, 2, "my note")
    before = game.read_bytes()
    assert run("next", game, code=2).startswith(
        f"'Saved game'!B{row}: The log needs more rows, and would run into 'my note'"
    )
    assert game.read_bytes() == before


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda book: book.remove(book["Saved game"]), "'Saved game' is gone.*turnsheet rescue"),
        (lambda book: book["OOB"].cell(6, 6, "Hits"), "^OOB!F6: .* no column called Steps lost"),
        (lambda book: book["OOB"].cell(4, 13, "Sky"), "^OOB!M3: .* lost its row 'Heavy Tank die'"),
    ],
)
def test_a_lost_table_column_or_label_is_named(game, run, damage, message):
    with workbook(game) as book:
        damage(book)
    assert re.search(message, run("next", game, code=2))


@pytest.mark.parametrize(("sheet", "cell"), [("Charts", "B7"), ("Turn", die_cell(1)), ("Charts", "D22"), ("OOB", "C7")])
def test_a_formula_with_no_stored_result_is_not_read_as_empty(game, run, sheet, cell):
    with workbook(game) as book:
        book[sheet][cell] = "=1+2"
    assert re.match(f"{sheet}!{cell} .*a formula with no result", run("next", game, code=2))


def test_a_note_under_the_log_is_named(game, run):
    with workbook(game) as book:
        row = book["Saved game"].max_row + 1
        book["Saved game"].cell(row, 9, "ask Bob")
    assert run("next", game, code=2).startswith(
        f"'Saved game'!I{row}: Only Turnsheet writes in the log. Move 'ask Bob'"
    )


def test_the_log_is_rescued_when_its_count_is_cleared(game, run):
    run("next", game)
    with workbook(game) as book:
        book["This file"]["C5"] = None
    assert re.match("'This file'!C5 .*turnsheet rescue", run("next", game, code=2))
    run("export", game, game.with_name("log.csv"))
    assert "Turn 1, 1945-01-02" in run("restore", game.with_name("log.csv"), game.with_name("again.xlsm"))
    assert on_disk(game.with_name("again.xlsm")).status()["turn"] == 1


@pytest.mark.skipif(os.name == "nt", reason="Windows lets only an administrator make a link")
def test_a_link_that_leads_to_itself(run, tmp_path):
    (tmp_path / "loop.xlsm").symlink_to("loop.xlsm")
    run("next", tmp_path / "loop.xlsm", code=2)
    run("new", "last-patrol", tmp_path / "loop.xlsm", code=2)


def test_names_that_no_file_can_have(game, run, tmp_path):
    for name in ("x" * 250 + ".xlsm", "x" * 300 + ".xlsm"):
        run("next", tmp_path / name, code=2)
        run("new", "last-patrol", tmp_path / name, code=2)
    assert "is a folder" in run("export", game, tmp_path.anchor, code=2)


def test_an_export_never_lands_on_a_game_whatever_its_name(game, run):
    bare = game.rename(game.with_suffix(""))
    assert "Choose another name" in run("export", bare, bare, code=2)
    assert "Restore needs the log as CSV" in run("restore", bare, game, code=2)


def write_other_workbook(path):
    openpyxl.Workbook().save(path)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda path: path.write_bytes(b""), "not a workbook"),
        (lambda path: path.write_text("Unit,Formation"), "not a workbook"),
        (lambda path: path.write_bytes(path.read_bytes()[:30000]), "not a workbook"),
        (lambda path: repack(path, {"hello.txt": "hi"}), "not a workbook"),
        (lambda path: repack(path, parts(path) | {"xl/worksheets/sheet3.xml": "<worksheet><sheet"}), "not a workbook"),
        (write_other_workbook, "not a Turnsheet game"),
        (lambda path: path.unlink(), "There is no file"),
        (lambda path: (path.unlink(), path.mkdir()), "is a folder"),
        (lambda path: path.write_bytes(bytes(limits.FILE_BYTES + 1)), "limit of 25 MB"),
        (
            lambda path: repack(path, parts(path) | {"xl/sharedStrings.xml": bytes(limits.UNPACKED_BYTES)}),
            "limit of 100 MB",
        ),
    ],
)
def test_a_file_that_is_no_game(game, run, make, message, tmp_path_factory):
    game = game.rename(tmp_path_factory.mktemp("spoiled") / game.name)  # where its tables are not checked afterwards
    make(game)
    assert message in run("status", game, code=2)


@pytest.mark.parametrize(("table", "most"), [("GameLog", "50,000"), ("OOB", "6,000")])
def test_a_table_over_its_limit_is_refused_before_any_cell_is_read(game, run, monkeypatch, table, most):
    with workbook(game) as book:
        found = book["Saved game" if table == "GameLog" else table].tables[table]
        found.ref = re.sub(r"\d+$", "60000", found.ref)
    monkeypatch.delattr(openpyxl, "load_workbook")
    assert f"limit of {most} rows" in run("status", game, code=2)


def test_a_row_that_closes_the_gap_to_the_next_chart_is_refused_by_its_cell(game, run):
    area = ClosedFile(game).read(["FightModifiers"]).areas["FightModifiers"]
    with workbook(game) as book:
        book["Charts"].cell(area.bottom + 1, 1, "Night attack")
    assert run("next", game, code=2).startswith(f"Charts!A{area.bottom + 1}: Fight modifiers has no room for this row.")


def test_a_graph_says_what_calc_would_otherwise_take_differently(game):
    graphs = [data for name, data in parts(game).items() if name.startswith("xl/charts/chart")]
    assert [b'dispBlanksAs val="gap"' in graph for graph in graphs] == [True] * 5
    assert sum(b'showCatName val="0"' in graph for graph in graphs) == 2
