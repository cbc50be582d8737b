"""Renaming a unit or a formation: its losses, its history and the charts follow."""

import re

import pytest

from tests.support.players import in_memory
from turnsheet.errors import Refusal
from turnsheet.exchange.report import report


def names(player, table, column):
    return [row[column] for row in player.rows(table)]


def replace_everywhere(player, old, new, tables=None):
    for table in tables or player.host.cells:
        for row in player.host.cells[table][1:]:
            row[:] = [re.sub(rf"\b{old}", new, cell) if isinstance(cell, str) else cell for cell in row]


WAYS = {
    "command": lambda player, old, new: player.play("rename", old=old, new=new),
    "OOB": lambda player, old, new: replace_everywhere(player, old, new, ["OOB"]),
    "chart": lambda player, old, new: replace_everywhere(player, old, new, ["OrderOfArrival"]),
    "Find and Replace": replace_everywhere,
}


@pytest.mark.parametrize("way", WAYS)
def test_a_unit_keeps_its_losses_its_row_and_its_orders(axis, way):
    player = axis().until(3)
    player.play("lose", unit="I/10 Pz Bn", steps=2)
    before = names(player, "OOB", "Unit"), player.rows("OrderOfArrival")
    WAYS[way](player, "I/10 Pz Bn", "I/Ten Tanks")
    assert player.update().notes == []
    assert names(player, "OOB", "Unit") == ["I/Ten Tanks" if name == "I/10 Pz Bn" else name for name in before[0]]
    assert player.unit("I/Ten Tanks").items() >= {"steps_lost": 2, "av": True, "returns": None}.items()
    assert "I/Ten Tanks (Pape Pz KG) loses 2 steps" in report(player.session())
    assert player.update().sentences == []
    player.undo()
    assert (names(player, "OOB", "Unit"), player.rows("OrderOfArrival")) == before
    player.redo()
    assert ("I/Ten Tanks", "Pape Pz KG") in player.until(6).listed("removals")
    assert len(player.status()["units"]) == len(before[0])


@pytest.mark.parametrize("way", [*WAYS, "Formations"])
def test_a_formation_takes_its_hq_its_activation_and_its_fatigue_along(axis, way):
    player = axis().until(3)
    player.play("activate", formation="6 Pz Div", type="Reinforcements")
    before = player.status()
    formation = player.formation("6 Pz Div")
    if way == "Formations":
        player.type("Formations", "6 Pz Div", "Formation", "Sixth")
    else:
        WAYS[way](player, "6 Pz Div", "Sixth")
    player.update()
    assert player.formation("Sixth") == formation | {"formation": "Sixth"}
    assert player.unit("Sixth HQ")["formation"] == player.unit("41 JgPz Bn")["formation"] == "Sixth"
    assert [len(player.status()[key]) for key in ("units", "formations")] == [
        len(before[key]) for key in ("units", "formations")
    ]
    assert "6 Pz Div" not in names(player, "OrderOfArrival", "Formation")
    assert "Sixth" in player.row("TurnTrack", 2)["Events"]


def test_a_unit_that_is_due_arrives_under_its_new_name_and_an_hq_stays_one(axis):
    player = axis()
    player.play("rename", old="6 Pz Div HQ", new="Waldenfels")
    assert player.formation("6 Pz Div")["status"] == "due"
    assert ("Waldenfels", "6 Pz Div") in player.until(3).listed("arrivals")
    player.play("activate", formation="6 Pz Div", type="Reinforcements")


def test_the_surge_lists_follow(axis):
    player = axis(on=12)
    player.play("rename", old="Pape", new="Gruppe Pape")
    assert names(player, "KonradLeaves", "Leaves") == ["Gruppe Pape"]


def test_several_names_and_an_edit_are_typed_at_once(axis):
    player = axis(on=8)
    for old, new in (
        ("II/731 Inf Bn", "2/731 Inf Bn"),
        ("III/731 Inf Bn", "3/731 Inf Bn"),
        ("219 Brm Bn", "219 BRM BN"),
    ):
        player.type("OOB", old, "Unit", new)
    player.type("OOB", "219 BRM BN", "Steps lost", 1)
    sentences = player.update().sentences
    assert [" is now called " in sentence for sentence in sentences] == [True, True, True, False]
    assert player.unit("219 BRM BN")["steps_lost"] == 1


def test_a_name_that_is_taken_is_refused_by_its_cell_and_stays_typed(axis):
    player = axis(on=8)
    cell = player.type("OOB", "II/731 Inf Bn", "Unit", "III/731 Inf Bn")
    before = player.rows("OOB")
    with pytest.raises(Refusal, match="already a unit called III/731 Inf Bn") as refusal:
        player.update()
    assert (refusal.value.where[:5], player.rows("OOB")) == (cell[:5], before)
    with pytest.raises(Refusal, match="already a formation called 8 Pz Div"):
        axis(on=8).play("rename", old="6 Pz Div", new="8 pz div")


@pytest.mark.parametrize("undone", [False, True])
def test_a_rename_that_is_cut_short_after_the_log_doubles_no_unit(undone):
    whole, player = in_memory(start="8 Jan"), in_memory(start="8 Jan")
    write = player.host.write
    for each in (whole, player):
        each.next()
        if undone:
            each.play("rename", old="219", new="Brummbär")
        if each is player:
            player.host.write = lambda changes, *rest: write(changes[:1], *rest)
        each.undo() if undone else each.play("rename", old="219", new="Brummbär")
    player.host.write = write
    assert player.update().sentences == []
    assert [player.rows(name) for name in ("OOB", "OrderOfArrival")] == [
        whole.rows(name) for name in ("OOB", "OrderOfArrival")
    ]
