"""The Import button tells what it is given, shows what it has read, and is one click to undo. All is made up."""

from itertools import product

import pytest

import turnsheet
from tests.support.excel import Excel
from tests.support.files import on_disk
from tests.support.players import Player
from turnsheet.engine.commands import Command
from turnsheet.errors import Question
from turnsheet.exchange.incoming import with_files_read

ARRIVALS = ["Turn|Entry Area|Units", "2 Oct|A|Elm Div (I/8, II/8 Inf Bn)"]
WEATHER = ["Turns|Poor|Normal|Good", "1+|1|2-4|5-6"]
OWN = {"name": "Sky", "dice": "1d6", "rolled": "Yes"}
CHARTS = ["OrderOfArrival", "OwnTables", "Activations", "Terrain", "AirPoints", "Replacements"]


def everything(player):
    return player.all_rows(CHARTS), player.units("status", "strength")


@pytest.mark.parametrize(
    ("lines", "answers", "read"),
    [
        (["Unit|Steps", "Heron Bn|4"], {}, "Read f.txt, with Unit and Steps. Found 1 Red unit."),
        (["Unit|Steps|Arrives", "Heron Bn|4|3"], {}, "Read f.txt, with Unit, Steps and Arrives."),
        (ARRIVALS, {}, "Read the Red Order of Arrival"),
        (["Date|Primary|Secondary", "1-9 Oct|2|1"], {}, "Read the Red Activations chart"),
        (["Terrain|Leg|Tac|Truck", "Heath|1|2|3"], {}, "Read the Terrain Effects chart"),
        (["Die|Poor|Normal|Good", "1-6|0|1|2"], {}, "Read the Red Air Points chart"),
        (["Die|AV|Non-AV", "1-6|1|2"], {}, "Read the Red Replacements chart"),
        (WEATHER, OWN, "Read Sky (1d6), with the rolls in the cells"),
    ],
)
def test_each_kind_is_shown_first_and_taken_back_by_one_undo(player, lines, answers, read):
    player.bring("import", ["Unit|Formation|Steps", "I/8 Inf Bn|Elm Div|5"])
    before = everything(player)
    command, _ = with_files_read(Command("take in", {"file": player.file(lines), "player": "Red", **answers}))
    with pytest.raises(Question) as shown:
        player.session().play([command], by_button=True)
    assert (shown.value.words.startswith(read), everything(player)) == (True, before)
    player.session().play([command], by_button=True, warned=True)
    after = everything(player)
    player.undo()
    assert before == everything(player) != after
    player.redo()
    assert everything(player) == after


@pytest.mark.slow
def test_a_file_and_then_pasted_cells_in_excel(player, tmp_path):
    game = turnsheet.new("campaign", tmp_path / "import.xlsm", players="Red,Blue", start="1 Oct 1943").path
    excel = Excel(game)
    excel.chosen_file = player.file(ARRIVALS)
    whose, shown = excel.click("Import", ["Blue"])
    assert ("Whose is this, Red or Blue?" in whose, "Its rows are 2 Arrive." in shown) == (True, True)
    assert [unit["player"] for unit in on_disk(game, "campaign").status()["units"]] == ["Blue"] * 2

    in_excel = Player(excel.window(), "campaign")
    area = in_excel.host.read(["Pasted"]).areas["Pasted"]
    pasted, places = ["Die", "Loss", "0-3", "2/4", "4-9", "0407"], product((1, 2, 3), (0, 1))
    cells = [f'Sheets("{area.sheet}").Cells({area.top + down}, {area.left + across})' for down, across in places]
    excel.vba(*(f'{cell}.Value = "{words}"' for cell, words in zip(cells, pasted, strict=True)))
    *questions, shown = excel.click("Import", ["Losses", "1d10", "No"])
    assert ("such as 1d10?" in questions[1], shown.startswith("Read Losses (1d10)")) == (True, True)
    rows = on_disk(game, "campaign").rows("OwnTables")
    assert [row[column] for row in rows for column in ("1st", "2nd")] == pasted
    assert not any(cell for row in excel.window().read(["Pasted"]).cells["Pasted"][1:] for cell in row)
    excel.click("Undo")
    assert on_disk(game, "campaign").rows("OwnTables") == []
