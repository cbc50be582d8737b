"""Who leaves with Konrad III, and what becomes of a formation without units."""

import pytest

from turnsheet.errors import Illegal, Malformed
from turnsheet.games.bcs.activation import order_of_play
from turnsheet.games.bcs.army.army import Army
from turnsheet.games.bcs.turn import surges

KONRAD = "Konrad III"


def army(player):
    return Army(player.session().scene)


def away(player):
    return [row["formation"] for row in player.status()["formations"] if row["status"] == "withdrawn"]


def test_it_must_be_asked_until_the_player_adds_to_the_list(axis):
    player = axis(on=12)
    assert [surges.must_ask_who_leaves(army(player), name) for name in (KONRAD, "6 Gds Tank Army")] == [True, False]
    player.append("KonradLeaves", {"Leaves": "3 ss div"})
    assert not surges.must_ask_who_leaves(army(player), KONRAD)
    assert surges.listed_to_leave(army(player), KONRAD) == ["Pape Pz KG", "3 SS Pz Div"]
    assert player.play("surge", step=KONRAD).notes == []


def test_the_bare_exit_says_who_has_left_and_more_can_follow_in_that_turn(axis):
    player = axis(on=12)
    (note,) = player.play("surge", step="konrad-exit").notes
    assert ("only I/26 Pz Bn (Pape Pz KG)" in note, "--leaves" in note) == (True, True)
    outcome = player.play("surge", step=KONRAD, leaves=["3 SS Pz Div", "219 Brm", "356 Inf Div", "Pape"])
    assert outcome.notes == ["356 Inf Div does not leave for Konrad III: its status is 'due'."]
    assert (away(player), player.unit("219 Brm Bn")["status"]) == (["3 SS Pz Div", "Pape Pz KG"], "withdrawn")
    player.next()
    with pytest.raises(Illegal, match="has had its Exit Turn"):
        player.play("surge", step=KONRAD, leaves=["6 Pz Div"])
    player.until(14).play("surge", step=KONRAD, side="south")
    assert {("219 Brm Bn", None), ("I/5 SS Inf Bn", "3 SS Pz Div")} <= set(player.listed("arrivals"))


def test_an_exit_with_its_formations_is_one_click_without_a_warning(axis):
    player = axis(on=12)
    with pytest.raises(Malformed, match="no formation or unit called 'Oak'"):
        player.play("surge", step=KONRAD, leaves=["Oak"])
    with pytest.raises(Illegal, match="only on an Exit Turn"):
        player.play("surge", step="6gta", leaves=["6 Pz Div"])
    assert player.play("surge", step=KONRAD, leaves=["6 Pz Div"]).notes == []
    assert away(player) == ["6 Pz Div", "Pape Pz KG"]


def test_a_row_that_is_typed_after_the_exit_leaves_too_and_needs_no_undo(axis):
    player = axis(on=12)
    player.play("surge", step=KONRAD)
    player.append("KonradLeaves", {"Leaves": "6 Pz Div"})
    assert player.update().notes == []
    assert away(player) == ["6 Pz Div", "Pape Pz KG"]


def test_an_undo_of_the_exit_keeps_what_is_typed(axis):
    player = axis(on=12)
    player.play("surge", step=KONRAD)
    player.append("KonradLeaves", {"Leaves": "6 Pz Div"})
    player.undo()
    assert (away(player), [row["Leaves"] for row in player.rows("KonradLeaves")]) == ([], ["Pape Pz KG", "6 Pz Div"])
    player.play("surge", step=KONRAD)
    assert away(player) == ["6 Pz Div", "Pape Pz KG"]


@pytest.mark.parametrize("entry", [14, 16])  # I/26 Pz Bn returns in 6 Pz Div, or has been removed on 15 Jan
def test_pape_does_not_come_back_empty(axis, entry):
    player = axis(on=12)
    player.play("surge", step=KONRAD)
    said = player.until(entry).play("surge", step=KONRAD, side="south").sentences
    assert "Pape Pz KG has no unit left, and does not come back." in said
    assert any("Pape Pz KG does not come back" in words for words in player.reminded())
    with pytest.raises(Illegal, match="no unit left"):
        player.play("activate", formation="Pape", type="Surge")
    player.play("add", name="Oak Pz Bn", formation="Pape")
    assert player.formation("Pape Pz KG")["status"] == "in play"


def test_only_a_formation_that_has_had_units_is_out_without_any(axis):
    able = order_of_play.can_activate(army(axis(on=12).until(15)), 1)
    assert ("Pape Pz KG" in able, "1 Pz Div" in able, "25 Hungarian Inf Div" in able) == (False, True, True)


@pytest.mark.parametrize(
    ("line", "move", "args"),
    [
        ("KG Oak (Oak Bn)", "delete", {}),
        ("KG Oak (Oak Bn)", "lose", {"destroy": True}),
        ("KG Oak (Oak Bn)", "correct", {"assign": "6 Pz Div"}),
        ("KG Oak (Oak Bn)", "correct", {"status": "removed"}),
        ("KG Oak (HQ, Oak Bn)", "correct", {"status": "removed", "unit": "KG Oak HQ"}),
    ],
)
def test_a_formation_that_loses_its_last_unit_or_its_hq_still_finishes(axis, line, move, args):
    player = axis(on=4)
    player.play("add-formation", line=line)
    player.play("snafu", formation="KG Oak", activate=True, dice={"snafu": 12})
    player.play(move, **{"unit": "Oak Bn", **args})
    assert player.click("Finish KG Oak").sentences[0].startswith("KG Oak is done")


def test_the_ney_battalions_arrive_assigned_and_can_go_elsewhere(axis):
    player = axis(on=4)
    player.play("rename", old="II/Ney Inf Bn", new="Ney 2")
    for name in ("I/Ney Inf Bn", "Ney 2"):
        player.play("attach", unit=name, off=True)
    player.next()
    for name in ("I/Ney Inf Bn", "Ney 2"):
        player.play("attach", unit=name, to="6 Pz Div")
        assert (player.unit(name)["formation"], player.unit(name)["independent"]) == ("6 Pz Div", True)
