"""A player's own rows, columns and notes among Turnsheet's."""

import openpyxl
import pytest

from tests.support.files import insert, on_disk, workbook
from tests.support.players import in_memory
from turnsheet.errors import Refusal


@pytest.mark.parametrize(("table", "column"), [("TurnTrack", 0), ("TurnTrack", 14), ("Formations", 9), ("OOB", 11)])
def test_a_note_in_an_inserted_row_stays(table, column):
    player, plain = in_memory(), in_memory()
    rows = player.host.cells[table]
    note = [None] * len(rows[0])
    note[column] = "Second evening"
    rows.insert(4, list(note))
    player.next(3)
    plain.next(3)
    assert rows.pop(4) == note
    assert rows == plain.host.cells[table]


def test_a_new_unit_does_not_inherit_the_notes_of_one_that_was_undone():
    player = in_memory()
    player.play("add", name="Tiger Kp")
    header, *body = player.host.cells["OOB"]
    player.host.cells["OOB"] = [[*header, "Hex"], *([*row, None] for row in body)]
    player.type("OOB", "Tiger Kp", "Hex", "A22.05")
    player.undo()
    player.play("add", name="Police Bn")
    assert [(row["Unit"], row["Hex"]) for row in player.rows("OOB")[-2:]] == [(None, "A22.05"), ("Police Bn", None)]


def test_the_oob_never_grows_until_it_touches_a_note(game, run):
    with workbook(game) as book:
        row = book["OOB"].max_row + 2
        book["OOB"].cell(row, 1, "My notes")
    assert run("add", game, "Own Bn", code=2).startswith(f"OOB!A{row}: Order of battle needs more rows")


def test_sums_straight_under_the_oob_stay(game, run):
    with workbook(game) as book:
        row = book["OOB"].max_row + 1
        book["OOB"].cell(row, 7, "=SUM(G7:G150)")
    run("add", game, "Own Bn")
    sheet = openpyxl.load_workbook(game)["OOB"]
    assert (sheet.cell(row, 7).value, sheet.cell(row + 1, 1).value) == ("=SUM(G7:G150)", "Own Bn")


def test_a_total_under_the_oob_is_no_unit():
    player = in_memory()
    cell = player.append("OOB", {"Unit": "Total", "Steps lost": 3})
    with pytest.raises(Refusal, match=f"^{cell}: This looks like a total"):
        player.next()


@pytest.mark.parametrize(
    ("table", "cleared", "key"),
    [("OOB", 6, None), ("Formations", 1, None), ("TurnTrack", 1, None), ("TurnTrack", 1, "5*")],
)
def test_a_row_that_has_lost_its_key_is_not_doubled(table, cleared, key):
    player = in_memory()
    player.next(3)
    before = player.rows(table)
    player.host.cells[table][5][:cleared] = [key] + [None] * (cleared - 1)
    player.update()
    assert sorted(map(str, player.rows(table))) == sorted(map(str, before))


def test_a_formula_filled_down_leaves_no_gap_when_rows_go_and_come_back(game):
    track = on_disk(game).table("TurnTrack")
    with workbook(game) as book:
        sheet = book[track.sheet]
        insert(sheet, columns=1, at=track.left + 2)
        for row in range(track.top + 1, track.top + 1 + len(track.body)):
            sheet.cell(row, track.left + 2, f"={sheet.cell(row, track.left).coordinate}*2")
    player = on_disk(game)
    for last in ("20 Jan", "27 Jan"):
        player.type("Settings", "Last turn", "Value", last)
        player.update()
    assert [row["Turn"] for row in player.rows("TurnTrack")] == list(range(1, 27))
