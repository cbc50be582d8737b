"""Sheets that are behind their log, as after Ctrl+Z in an earlier release or a click that was cut short."""

from copy import deepcopy

import pytest

from tests.support.files import on_disk, workbook
from tests.support.players import in_memory


def shown_only_in_the_log(player, click):
    before = deepcopy(player.host.cells)
    click()
    player.host.cells = before | {"GameLog": player.host.cells["GameLog"]}


def test_what_is_typed_on_them_is_taken_up_and_a_used_die_is_not():
    player = in_memory()
    player.next()
    player.fill("Air die", 6)
    shown_only_in_the_log(player, player.next)
    player.type("OOB", "I/10 Pz Bn", "Steps lost", 2)
    player.append("OOB", {"Unit": "My Bn"})
    player.fill("Replacement die", 6)
    said = player.next(weather="Good").sentences
    assert said[:3] == [
        "I/10 Pz Bn is edited: steps lost 2.",
        "My Bn is added: Non-AV.",
        "Turn 3, 4 Jan 1945: Good weather, Normal trafficability.",
    ]
    dice = {row["Kind"]: row["Die source"] for row in player.rows("GameLog") if row["Turn"] == 3 and row["Die"]}
    assert dice == {"air": "seed", "replacements": "typed"}


@pytest.mark.parametrize("shown", [[], ["OOB"], ["OrderOfArrival"]])
def test_a_rename_that_they_show_in_part_doubles_nothing(shown):
    player = in_memory()
    player.next()
    names = [unit["unit"].replace("219 Brm Bn", "219 Sturm Bn") for unit in player.status()["units"]]
    before = deepcopy(player.host.cells)
    player.play("rename", old="219 Brm Bn", new="219 Sturm Bn")
    player.host.cells = before | {name: player.host.cells[name] for name in ("GameLog", *shown)}
    assert player.update().sentences == []
    assert sorted(row["Unit"] for row in player.rows("OOB")) == sorted(names)


def test_a_views_own_rows_that_are_left_under_it_do_not_lock_the_game(game, run):
    run("next", game)
    run("next", game)
    wanted = on_disk(game).rows("Events")
    with workbook(game) as book:
        turn_two = [[cell.value for cell in row] for row in book["Log"][book["Log"].tables["Events"].ref]]
    run("undo", game)
    with workbook(game) as book:
        sheet, table = book["Log"], book["Log"].tables["Events"]
        top, height = sheet[table.ref][0][0].row, len(on_disk(game).rows("Events"))
        table.ref = f"A{top}:L{top + height}"
        for row, values in enumerate(turn_two[height + 1 :], top + height + 1):
            for column, value in enumerate(values, 1):
                sheet.cell(row, column, value)
    run("redo", game)
    assert on_disk(game).rows("Events") == wanted
