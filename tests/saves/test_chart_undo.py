"""An edit of a chart is a click, which Undo takes back and Redo brings back."""

import pytest

import turnsheet
from tests.support.excel import Excel
from tests.support.files import on_disk
from tests.support.players import Player, in_memory
from turnsheet.errors import Refusal

YES = 6


def units(player):
    return [unit["unit"] for unit in player.status()["units"]]


def clear(player, first, rows):
    player.paste("OrderOfArrival", "Date", [[None] * 11] * rows, at=first)


@pytest.mark.parametrize("click", ["update", "next"])
def test_ten_cleared_rows_come_back_in_their_places(click):
    player = in_memory()
    player.next()
    before, sheet = units(player), [list(row) for row in player.host.cells["OrderOfArrival"]]
    clear(player, 40, 10)
    getattr(player, click)()
    fewer = units(player)
    assert len(fewer) < len(before)
    for _ in range(1 + (click == "next")):
        said = player.undo().sentences
    assert said[0].endswith("Order of Arrival edited: took out 10 rows.")
    assert (units(player), player.host.cells["OrderOfArrival"], player.status()["turn"]) == (before, sheet, 1)
    player.redo()
    assert (units(player), player.update().sentences) == (fewer, [])


def test_deleted_rows_come_back_and_the_players_own_column_stays_with_its_units():
    player = in_memory()
    header, *rows = player.host.cells["OrderOfArrival"]
    player.host.cells["OrderOfArrival"] = [[*header, "Mine"], *([*row, row[2]] for row in rows[:40] + rows[45:])]
    player.update()
    player.undo()
    now = player.rows("OrderOfArrival")
    assert [row["Unit"] for row in now] == [row[2] for row in rows]
    assert [row["Mine"] for row in now] == [None if 40 <= place < 45 else row[2] for place, row in enumerate(rows)]


def test_a_later_edit_of_another_row_is_kept_and_one_of_the_same_row_is_refused():
    player = in_memory()
    player.type("AirPoints", 1, "Good", 7)
    player.update()
    player.type("AirPoints", 1, "Poor", 9)
    with pytest.raises(Refusal, match="same rows of Air Points"):
        player.undo()
    player.type("AirPoints", 1, "Poor", 0)
    player.type("AirPoints", 2, "Good", 8)
    player.undo()
    assert [player.row("AirPoints", die)["Good"] for die in (1, 2)] == [2, 8]
    player.undo()
    assert [player.row("AirPoints", die)["Good"] for die in (1, 2)] == [2, 3]


def test_a_table_from_a_file_is_taken_back_and_the_log_restores_so(game, run, tmp_path):
    (tmp_path / "loot.csv").write_text("Roll,Loot\n1-3,none\n4-6,some\n")
    run("chart", game, "Loot", tmp_path / "loot.csv", "--dice", "1d6")
    run("undo", game)
    run("export", game, tmp_path / "log.csv")
    for path in (game, turnsheet.restore(tmp_path / "log.csv", tmp_path / "again.xlsm").path):
        assert on_disk(path).rows("OwnTables") == []
    run("redo", game)
    assert "some: 1/2" in run("odds", game, "Loot")


def test_an_edit_that_is_refused_is_taken_back_by_undo_or_by_a_command(game, run):
    on_disk(game).type("AirPoints", 6, "Good", "many")
    excel = Excel(game)
    assert "Or click Undo" in excel.click("Next Turn")[0]
    assert "Take back all that you have typed into the charts" in excel.click("Undo", [YES])[0]
    assert (Player(excel.window()).row("AirPoints", 6)["Good"], excel.click("Undo")) == (
        5,
        ["There is nothing to undo: the game is at set-up."],
    )
    run("update", game, "--put-back")
    assert on_disk(game).row("AirPoints", 6)["Good"] == 5
