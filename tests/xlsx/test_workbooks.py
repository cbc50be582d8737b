import io
from pathlib import Path

import openpyxl
import pytest
from pyopenvba import ExcelFile

from tests.support.excel import Excel
from tests.support.files import findings, on_disk, parts
from turnsheet.games import GAMES
from turnsheet.machine.shipped import workbooks

SHIPPED = Path(__file__).parents[2] / "workbooks"


def test_the_shipped_workbooks_are_current():
    """If this fails, run: python -m turnsheet.shipped workbooks"""
    built = dict(workbooks())
    assert {path.name for path in SHIPPED.glob("*.xlsm")} == set(built)
    for name, data in built.items():
        ours, theirs = parts(io.BytesIO(data)), parts(SHIPPED / name)
        assert [part for part in ours | theirs if ours.get(part) != theirs.get(part)] == [], name


@pytest.mark.parametrize("path", sorted(SHIPPED.glob("*.xlsm")), ids=lambda path: path.name)
def test_a_shipped_workbook_is_valid_and_holds_nobodys_path(path):
    assert findings(path) == []
    with ExcelFile(path) as file:
        assert file.validate() == []
        code = "\n".join(file.vba_modules().values())
    assert "RunPython" not in code
    assert str(Path.home()) not in code
    book = openpyxl.load_workbook(path, data_only=True)
    assert book.active is book.worksheets[0]
    assert all(sheet.sheet_properties.pageSetUpPr.fitToPage for sheet in book)
    assert not [cell for sheet in book for row in sheet.iter_rows() for cell in row if cell.data_type == "e"]
    assert "unofficial" in " ".join(str(cell.value) for (cell,) in book["Help"].iter_rows())


def test_the_played_example_uses_every_move():
    log = on_disk(SHIPPED / "panzers-last-stand-example.xlsm").rows("GameLog")
    kinds = {row["Kind"] for row in log}
    assert kinds >= {"added", "loss", "heavy roll", "replacement", "air spent", "correction", "fatigue", "undo"}
    assert len({row["Value"] for row in log if row["Kind"] == "activation"}) == 8
    assert len([row for row in log if row["Kind"] == "surge" and " Turn" in row["Sentence"]]) == 3


def test_a_ready_workbook_has_no_seed():
    assert on_disk(SHIPPED / "panzers-last-stand.xlsm").session().log.saved.entries[0].details == {
        "game": "pls",
        "format": 2,
    }


@pytest.mark.parametrize("name", GAMES)
def test_opening_a_game_registers_its_formulas_help(new_game, name):
    excel = Excel(new_game(name))
    excel.auto_open()
    assert {macro: len(helps) for macro, (_, helps) in excel.described.items()} == {
        formula.name: len(formula.params) + bool(formula.by_player) for formula in GAMES[name].formulas
    } | {"TURNSHEET_WHY": 0}
    assert all(0 < len(words) <= 255 for words, _ in excel.described.values())


def test_cells_that_take_names_and_fractions_are_text_also_under_the_table(game):
    book = openpyxl.load_workbook(game)
    assert book["OOB"].column_dimensions["A"].number_format == "@"
    road = book["Charts"][book["Charts"].tables["Terrain"].ref][2][2]
    assert (road.value, road.number_format) == ("1/2", "@")
    assert (book["OOB"].freeze_panes, bool(book["OOB"].tables["OOB"].autoFilter)) == ("B7", True)
