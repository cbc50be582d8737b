"""Editing the charts in the middle of a game."""

from datetime import date

import pytest

from turnsheet.errors import Refusal


def rows_of(player, column, value):
    return [[index] for index, row in enumerate(player.rows("OrderOfArrival")) if row[column] == value]


def test_an_edit_changes_later_turns_and_leaves_history_alone(axis):
    player = axis()
    player.next(dice={"air": 4})
    player.type("AirPoints", 4, "Normal", 9)
    assert player.status()["air"] == 2
    sentences = player.next(dice={"air": 4}).sentences
    assert sentences[0] == "Air Points edited: for Die 4, Normal is 9 and was 2."
    assert [row["Air"] for row in player.rows("TurnTrack")[:2]] == [2, 9]
    player.undo()
    assert player.row("AirPoints", 4)["Normal"] == 9


def test_an_edited_arrival_is_no_typed_correction_and_an_arrived_unit_keeps_its_facts(axis):
    player = axis().until(3)
    rows = [row["Unit"] for row in player.rows("OrderOfArrival")]
    player.type("OrderOfArrival", [rows.index("II/11 Pz Bn")], "Steps", 3)
    player.type("OrderOfArrival", [rows.index("219 Brm Bn")], "Formation", "6 Pz Div")
    player.type("OrderOfArrival", [rows.index("356 Pio Bn")], "Date", "2 Jan")
    assert all("Order of Arrival edited" in sentence for sentence in player.update().sentences)
    assert player.unit("II/11 Pz Bn")["steps"] == 1
    player.next()
    assert {("219 Brm Bn", "6 Pz Div"), ("356 Pio Bn", "356 Inf Div")} <= set(player.listed("arrivals"))


@pytest.mark.parametrize(
    ("old", "new"),
    [("Rebntsh Pz KG", "Rebentisch Pz KG"), ("II/731 Inf Bn", "IV/731 Inf Bn"), ("219 Brm Bn", "219 BRM Bn")],
)
def test_a_name_on_the_chart_changes_at_any_time_and_never_doubles_its_unit(axis, old, new):
    early, late = axis(), axis().until(4)
    index = [row["Unit"] for row in early.rows("OrderOfArrival")].index(old)
    early.type("OrderOfArrival", [index], "Unit", new)
    names = [unit["unit"] for unit in early.until(4).status()["units"]]
    assert (new in names, old in names, [row["Unit"] for row in early.rows("OOB")].count(new)) == (True, False, 1)
    late.type("OrderOfArrival", [index], "Unit", new)
    assert late.update().sentences == [f"{old} is now called {new}."]
    assert late.status()["units"] == early.status()["units"]


@pytest.mark.parametrize(
    ("cells", "meant"),
    [
        ({"Unit": "219 Brm", "Action": "Remove"}, "219 Brm Bn"),
        ({"Unit": "Own Heavy", "Action": "Withdraw"}, "Own Heavy Pz Bn"),
        ({"Formation": "3 Kav", "Action": "Remove"}, "3 Kav Bde"),
        ({"Formation": "3 SS", "Action": "Rest", "Amount": 2}, "3 SS Pz Div"),
        ({"Formation": "My", "Action": "Arrive", "Unit": "New Bn"}, "My KG"),
    ],
)
def test_a_shortened_name_makes_no_second_unit_or_formation(axis, cells, meant):
    player = axis(on=14)
    player.play("add", name="Own Heavy Pz Bn", formation="My KG")
    cell = player.append("OrderOfArrival", cells | {"Date": "15 Jan"})
    with pytest.raises(Refusal, match=f"^{cell}: This chart needs whole names.* looks like {meant}"):
        player.next()


def test_new_names_are_taken_with_a_note_if_they_may_be_slips(axis):
    player = axis(on=14)
    row = {"Date": "15 Jan", "Action": "Arrive"}
    cell = player.append("OrderOfArrival", {"Formation": "6 Pz Dvi", "Unit": "A Bn", **row})
    player.append("OrderOfArrival", {"Formation": "6 Pz Dvi", "Unit": "B Bn", **row})
    player.append("OrderOfArrival", {"Formation": "9 Pz Div", "Unit": "III/21 Pz Bn", **row})
    assert player.next().notes == [f"{cell}: 6 Pz Dvi is a new formation. If you meant 6 Pz Div, type that."]
    cell = player.append("OrderOfArrival", {"Unit": "219 Brn Bn", "Date": "16 Jan", "Action": "Remove"})
    assert player.update().notes == [
        f"{cell}: 219 Brn Bn is a new unit that no row brings on, so it is in play from the start.",
        f"{cell}: 219 Brn Bn is a new unit. If you meant 219 Brm Bn, type that.",
    ]


def test_a_formation_is_renamed_on_the_chart(axis):
    player = axis(on=6)
    for row in rows_of(player, "Formation", "356 Inf Div"):
        player.type("OrderOfArrival", row, "Formation", "356 Inf")
    assert "call it 356 Inf HQ" in player.update().notes[0]
    assert player.unit("356 Pio Bn")["formation"] == "356 Inf"
    for row in rows_of(player, "Formation", "3 SS Pz Div"):
        player.type("OrderOfArrival", row, "Formation", "Totenkopf")
    assert player.update().sentences == ["3 SS Pz Div is now called Totenkopf."]


def test_an_hq_may_go_by_its_formations_first_words(axis):
    player = axis(on=14)
    cells = {"Date": "15 Jan", "Action": "Arrive", "Unit": "1 SS Pz HQ", "Formation": "1 SS Pz Div"}
    player.append("OrderOfArrival", cells)
    with pytest.raises(Refusal, match="status of 1 SS Pz Div is 'due'"):
        player.play("activate", formation="1 SS Pz Div", type="Primary")
    player.next()
    player.play("activate", formation="1 SS Pz Div", type="Reinforcements")
    assert player.formation("1 SS Pz Div")["activation"] == "Reinforcements"


def test_a_row_that_is_moved_into_the_past_says_so_and_works_after_an_undo(axis):
    player = axis(on=13).until(14)
    cell = player.type("OrderOfArrival", rows_of(player, "Unit", "I/26 Pz Bn")[0], "Date", date(2026, 1, 14))
    outcome = player.update()
    assert outcome.sentences == [
        "Order of Arrival edited: for Remove, I/26 Pz Bn, Pape Pz KG, Date is 14 Jan and was 15 Jan 1945."
    ]
    assert outcome.notes[0].startswith(f"{cell}: 14 Jan is already played")
    player.undo()
    player.undo()
    player.type("OrderOfArrival", rows_of(player, "Unit", "I/26 Pz Bn")[0], "Date", date(2026, 1, 14))
    assert player.until(14).listed("removals") == [("I/26 Pz Bn", "Pape Pz KG")]


def test_edits_of_neighbouring_rows_are_spelled_out(axis):
    player = axis()
    player.type("AirPoints", 3, "Good", 9)
    player.type("AirPoints", 4, "Good", 8)
    assert player.update().sentences == [
        "Air Points edited: for Die 3, Good is 9 and was 3; for Die 4, Good is 8 and was 4."
    ]


def test_a_shorter_surge_leaves_the_turns_that_are_played_alone(axis):
    player = axis(on=6)
    player.play("surge", step="6gta")
    played = player.until(9).rows("TurnTrack")[:3]
    player.type("Surges", "6 Gds Tank Army", "Duration", 2)
    player.update()
    assert player.rows("TurnTrack")[:3] == played
    assert "6 Gds Tank Army runs" in played[1]["Events"]


@pytest.mark.parametrize(
    "cells",
    [
        {"Action": "Arrive", "Unit": "KG Ney HQ", "Formation": "3 SS Pz Div"},
        {"Action": "Arrive", "Unit": "I/5 SS Pz Bn", "Formation": "1 SS Pz Div"},
        {"Action": "Remove", "Unit": "3 Pz Pio Bn", "Formation": "3 Pz Div"},
        {"Action": "Rest", "Formation": "5 Pz Div", "Amount": 1},
    ],
)
def test_whole_new_names_are_taken_and_change_no_other_formation(axis, cells):
    player = axis(on=8)
    before = player.status()["formations"]
    player.append("OrderOfArrival", cells | {"Date": "10 Jan"})
    player.update()
    assert player.status()["formations"][: len(before)] == before


def test_a_due_unit_may_move_to_a_new_formation(axis):
    player = axis()
    player.play("add", name="Own Bn", formation="1 Pz Div")
    player.type("OrderOfArrival", rows_of(player, "Unit", "I/24 Pz Bn")[0], "Formation", "Hummel KG")
    assert player.update().notes == []
    assert (player.unit("I/24 Pz Bn")["formation"], player.unit("Own Bn")["formation"]) == ("Hummel KG", "1 Pz Div")


def test_respelling_at_set_up_and_mending_a_played_row_give_no_notes(axis):
    player = axis()
    for row in rows_of(player, "Formation", "Pape Pz KG"):
        player.type("OrderOfArrival", row, "Formation", "Pape KG")
    player.type("OrderOfArrival", rows_of(player, "Unit", "Rebntsh Pz KG")[0], "Unit", "Rebentisch Pz KG")
    assert player.update().notes == []
    player.until(9).type("OrderOfArrival", rows_of(player, "Action", "Return")[0], "Entry area", "A")
    assert player.update().notes == []


def test_an_undo_does_not_warn_of_the_turn_that_it_takes_back(axis):
    player = axis(on=13).until(14)
    player.type("OrderOfArrival", rows_of(player, "Unit", "I/26 Pz Bn")[0], "Date", "14 Jan")
    assert player.undo().notes == []


def test_a_unit_of_a_formation_is_not_made_independent_by_a_row_that_names_none(axis):
    player = axis(on=8)
    player.play("add", name="I/6 Pz Bn", formation="3 Pz Div")
    player.append("OrderOfArrival", {"Date": "9 Jan", "Action": "Withdraw", "Unit": "I/6 Pz Bn"})
    player.append("OrderOfArrival", {"Date": "10 Jan", "Action": "Remove", "Formation": "3 Pz Div"})
    assert player.until(10).unit("I/6 Pz Bn")["status"] == "removed"
