"""One suite for every host. A host's `opened` gives it with a workbook open, and `write` saves that file."""

from contextlib import contextmanager
from datetime import date, datetime

import openpyxl
import pytest
from openpyxl.utils.datetime import CALENDAR_MAC_1904
from pyopenvba.apps.excel import ExcelApplication

from tests.support.excel import Excel
from tests.support.files import workbook
from tests.support.players import Player, in_memory
from turnsheet.buttons import window_events
from turnsheet.engine.commands import Command
from turnsheet.errors import Refusal
from turnsheet.hosts.calc.window import CalcWindow
from turnsheet.hosts.closed import ClosedFile
from turnsheet.tables.host import Area, Block, Change

AWKWARD = ["4/3", "1/2", "None", "=1+1", "+1", "-x", "@me", "'quoted", "007", "TRUE", "4 Jan", "Szent László", "Győr"]


@contextmanager
def closed_file(path):
    yield ClosedFile(path)


@contextmanager
def excel_on_windows(path):
    yield Excel(path).window()


@contextmanager
def excel_on_a_mac(path):
    yield Excel(path, mac=True).window()


def leave(host):
    """Calc saves once the player leaves its window."""
    if isinstance(host, CalcWindow):
        assert window_events.resting(host) == []


@pytest.fixture(params=[closed_file, excel_on_windows, excel_on_a_mac, "calc"])
def opened(request):
    return request.getfixturevalue("calc").open if request.param == "calc" else request.param


def test_reads_the_tables_asked_for_with_their_places(opened, game):
    with opened(game) as host:
        snapshot = host.read(["Replacements", "NoSuchTable"])
    assert snapshot.areas == {
        "Replacements": Area.at("Charts", openpyxl.load_workbook(game)["Charts"].tables["Replacements"].ref)
    }
    header, *rows = map(list, snapshot.cells["Replacements"][:7])
    assert header == ["Die", "AV", "Non-AV"]
    assert rows == [[1, 2, 2], [2, 2, 3], [3, 3, 3], [4, 3, 4], [5, 4, 5], [6, 4, 6]]
    assert {type(cell) for row in rows for cell in row} == {int}


def test_the_one_input_of_a_locked_screen_is_read_and_written(opened, game):
    with opened(game) as host:
        player = Player(host)
        assert player.rows("StepLoss") == [{"Mark a loss": "Unit", "Entry": None}]
        player.next()
        player.fill("Air die", 6)
        player.choose("Good")
        player.next()
        entries = dict(map(dict.values, player.rows("NextTurn")))
        assert (player.row("Pools", "Air points")["Die"], entries["Air die"], player.chosen()[0]) == (6, None, "Good")


def test_text_stays_text_and_a_table_grows(opened, game):
    rows = [[1, 1, date(1945, 1, 4), words, words, None, None, words, *[None] * 4] for words in AWKWARD]
    with opened(game) as host:
        area = host.read(["Events"]).areas["Events"]
        change = Change("Events", area, area.top + len(rows), [Block(area.top + 1, area.left, rows)])
        host.write([change], save=True)
        live = host.read(["Events"])
    for snapshot in (live, ClosedFile(game).read(["Events"])):
        assert snapshot.areas["Events"] == change.grown
        assert [list(row) for row in snapshot.cells["Events"][1 : len(rows) + 1]] == rows


def test_none_empties_a_cell_and_its_neighbours_are_left_alone(opened, game):
    with opened(game) as host:
        player = Player(host)
        player.type("AirPoints", 2, "Normal", None)
        assert player.row("AirPoints", 2) == {"Die": 2, "Poor": 0, "Normal": None, "Good": 3}


def test_reads_rows_typed_under_a_table(opened, game):
    with workbook(game) as book:
        book["OOB"].cell(book["OOB"].max_row + 1, 1, "My Bn")
    with opened(game) as host:
        assert Player(host).update().sentences == ["My Bn is added: Non-AV."]
        assert host.read(["OOB"]).areas["OOB"].bottom == book["OOB"].max_row


@pytest.mark.parametrize("from_1904", [False, True])
def test_real_dates_in_either_system(opened, game, from_1904):
    if from_1904 and opened in (excel_on_windows, excel_on_a_mac):
        pytest.skip("pyOpenVBA has no 1904 dates")
    with workbook(game) as book:
        if from_1904:
            book.epoch = CALENDAR_MAC_1904
        book["Charts"]["B6"] = datetime(2026, 1, 4)  # the first turn
        book["Charts"]["B6"].number_format = "d mmm"
    with opened(game) as host:
        Player(host).next()
        leave(host)
    assert Player(ClosedFile(game)).rows("Today") == [{"Date": date(1945, 1, 4), "Turn": 1}]


def test_an_error_cell_is_refused_by_its_address(opened, game):
    with workbook(game) as book:
        book["Charts"]["D25"] = "#N/A"
    with opened(game) as host, pytest.raises(Refusal, match=r"^Charts!D25 \(Air Points, Good\)"):
        Player(host).next()


def test_writes_land_right_in_a_filtered_table(opened, game):
    with workbook(game) as book:
        sheet = book["OOB"]
        sheet.tables["OOB"].autoFilter.add_filter_column(1, ["711 Inf Div"])
        for (cell,) in sheet.iter_rows(min_row=7, min_col=2, max_col=2):
            sheet.row_dimensions[cell.row].hidden = cell.value != "711 Inf Div"
    with opened(game) as host:
        Player(host).next(2)
        leave(host)
    player = Player(ClosedFile(game))
    assert sorted((row["Unit"], row["Status"]) for row in player.rows("OOB")) == sorted(
        (unit["unit"], unit["status"]) for unit in player.status()["units"]
    )
    sheet = openpyxl.load_workbook(game)["OOB"]
    shown = {row[1].value for row in sheet.iter_rows(min_row=7) if not sheet.row_dimensions[row[0].row].hidden}
    assert shown - {None} == {"711 Inf Div"}


@pytest.mark.parametrize("filtered", [False, True])
def test_hidden_rows_and_columns_take_their_cells_and_stay_hidden(opened, game, filtered):
    """Filtered, the OOB shows two formations, and the Log only its turns' first rows."""
    hidden_columns = {"OOB": "DH", "Saved game": "CK"}
    shown = {"OOB": (1, ["6 Pz Div", "711 Inf Div"]), "GameLog": (3, ["turn"])}
    with workbook(game) as book:
        for name, (column, values) in shown.items():
            sheet = next(sheet for sheet in book if name in sheet.tables)
            if filtered:
                sheet.tables[name].autoFilter.add_filter_column(column, values)
            for row in sheet[sheet.tables[name].ref][1:]:
                sheet.row_dimensions[row[0].row].hidden = row[column].value not in values
            for letter in hidden_columns[sheet.title]:
                sheet.column_dimensions[letter].hidden = True
        for row in (9, 10, 15):
            book["Formations"].row_dimensions[row].hidden = True
    plain = in_memory()
    plain.next(3)
    with opened(game) as host:
        Player(host).next(3)
        leave(host)
    assert Player(ClosedFile(game)).all_rows() == plain.all_rows()
    book = openpyxl.load_workbook(game)
    assert all(book[name].column_dimensions[c].hidden for name, letters in hidden_columns.items() for c in letters)
    assert book["Formations"].row_dimensions[15].hidden


def test_a_players_own_sheet_and_formula_survive(opened, game):
    with workbook(game) as book:
        book.create_sheet("Mine", 0)["A1"] = "=Charts!D9*2"
        book["Formations"]["Z1"] = "my note"
    with opened(game) as host:
        Player(host).next()
        leave(host)
    book = openpyxl.load_workbook(game)
    assert (book["Mine"]["A1"].value, book["Formations"]["Z1"].value) == ("=Charts!D9*2", "my note")


def test_a_formula_in_an_input_cell_survives_writes_all_around_it(opened, game):
    excel = ExcelApplication.open(game)  # which stores the formula's result
    excel.application.enable_events = False  # as with the macros off
    excel.sheet("OOB").set_value("C8", "=2+2")
    excel.save()
    with opened(game) as host:
        assert host.read(["OOB", "Formations"]).with_formulas == ["OOB"]
        commands = [Command("correct", {"unit": unit, "strength": 3, "note": "n"}) for unit in ("196 PJ", "I/284")]
        Player(host).session().play(commands)
        leave(host)
    assert [row["Strength"] for row in Player(ClosedFile(game)).rows("OOB")[:3]] == [3, 4, 3]
    assert openpyxl.load_workbook(game)["OOB"]["C8"].value == "=2+2"


def test_saving_keeps_the_version_before(opened, game):
    before = game.read_bytes()
    with opened(game) as host:
        Player(host).next()
        leave(host)
    assert game.with_name(f"{game.stem}.backup.xlsm").read_bytes() == before
    assert Player(ClosedFile(game)).status()["turn"] == 1
