"""Typing on the OOB sheet."""

from datetime import date

import pytest

from turnsheet.errors import Refusal


def test_input_cells_are_taken_up_once_as_a_click_of_their_own(axis):
    player = axis(on=8)
    typed = {"Strength": "4", "Steps lost": 1.0, "AV": "no", "Heavy": "x", "Formation": "6 pz", "Note": "=1+1"}
    for column, value in typed.items():
        player.type("OOB", "219 Brm Bn", column, value)
    player.next()
    expected = {"Strength": 4, "Steps lost": 1, "Steps": 3, "AV": "No", "Heavy": "Yes", "Formation": "6 Pz Div"}
    assert player.row("OOB", "219 Brm Bn").items() >= (expected | {"Note": "=1+1"}).items()
    assert player.update().sentences == []
    player.undo()
    assert player.unit("219 Brm Bn")["steps"] == 3
    player.undo()
    assert (
        player.row("OOB", "219 Brm Bn").items() >= {"Strength": None, "Note": None, "Formation": "Independent"}.items()
    )


def test_emptying_a_cell_clears_it(axis):
    player = axis(on=8)
    player.play("correct", unit="219", strength=3, note="n", assign="6 Pz Div", lost=1)
    for column in ("Strength", "Note", "Formation", "Steps lost"):
        player.type("OOB", "219 Brm Bn", column, None)
    player.update()
    assert player.unit("219 Brm Bn") == axis(on=8).unit("219 Brm Bn")


def test_undo_keeps_what_was_typed_since(axis):
    player = axis(on=8).until(9)
    player.type("OOB", "219 Brm Bn", "Note", "by the bridge")
    player.undo()
    assert (player.status()["turn"], player.unit("219 Brm Bn")["note"]) == (1, "by the bridge")


def test_undo_keeps_the_weather_that_was_picked_since(axis):
    player = axis(on=8)
    player.next(weather="Poor", trafficability="Poor")
    player.choose("Good")
    player.undo()
    assert player.chosen() == ["Good", "Poor"]


def test_undo_says_what_to_do_when_a_typed_cell_depends_on_the_click(axis):
    player = axis()
    player.play("add", name="Own Bn")
    cell = player.type("OOB", "Own Bn", "Steps lost", 1)
    with pytest.raises(Refusal, match=f"^{cell}: .*click Update"):
        player.undo()
    player.update()
    player.undo()
    player.undo()
    assert player.status() == axis().status()


@pytest.mark.parametrize(
    ("table", "row", "column", "value"),
    [
        ("OOB", "41 JgPz Bn", "Entry area", "B"),
        ("Formations", "6 Pz Div", "Status", "removed"),
        ("Pools", "Primary", "Given", 9),
        ("Pools", "Air points", "Die", 9),
        ("TurnTrack", 1, "Weather", "Poor"),
    ],
)
def test_typing_in_a_cell_that_is_no_input_is_pointed_out(axis, table, row, column, value):
    player = axis(on=8)
    before, cell = player.rows(table), player.type(table, row, column, value)
    (note,) = player.update().notes
    assert note.startswith(f"{cell}: '{value}' was not taken up")
    assert player.rows(table) == before


def test_typing_what_is_left_corrects_a_pool(axis):
    player = axis(on=8)
    player.type("Pools", "Primary", "Left", 9)
    assert (player.update().notes, player.status()["left"]["allotments"]["primary"]) == ([], 9)


def test_a_new_row_that_is_filled_in_like_its_neighbours(axis):
    player = axis()
    player.append("OOB", {"Unit": "A Bn", "Steps": 4, "Status": "in play"})
    player.append("OOB", {"Unit": "B Bn", "Strength": 6, "Steps": 4, "Status": "destroyed"})
    assert player.update().notes == []
    assert [(player.unit(name)["strength"], player.unit(name)["steps"]) for name in ("A Bn", "B Bn")] == [
        (4, 4),
        (6, 0),
    ]


def test_rows_under_the_oob_add_units_and_fill_in_known_ones(axis):
    player = axis()
    before = len(player.rows("OOB"))
    player.append("OOB", {"Unit": "i/10 pz bn", "Strength": 4})
    player.append("OOB", {"Unit": "Szent László", "Formation": "My KG", "Steps": 3, "Steps lost": 1})
    player.append("OOB", {"Unit": "None"})
    player.update()
    assert (len(player.rows("OOB")), player.rows("OOB")[-1]["Unit"]) == (before + 2, "None")
    assert [player.unit(name)["steps"] for name in ("I/10 Pz Bn", "Szent László", "None")] == [4, 2, None]
    player.undo()
    assert len(player.rows("OOB")) == before


def test_sorting_never_confuses_units_and_the_order_and_own_columns_stay(axis):
    player = axis(on=8)
    header, *body = player.host.cells["OOB"]
    body.sort(key=lambda row: row[0], reverse=True)
    player.host.cells["OOB"] = [[row[0], f"mine: {row[0]}", *row[1:]] for row in (header, *body)]
    player.type("OOB", "41 JgPz Bn", "Steps lost", 1)
    player.next()
    rows = player.rows("OOB")
    assert [row["Unit"] for row in rows] == [row[0] for row in body]
    assert all(row["mine: Unit"] == f"mine: {row['Unit']}" for row in rows)
    assert [(unit["unit"], unit["steps"]) for unit in player.status()["units"] if unit["steps_lost"]] == [
        ("41 JgPz Bn", 1)
    ]
    assert player.row("OOB", "286 StG Bde")["Status"] == "in play"


def test_a_deleted_row_or_an_emptied_cell_is_answered_and_mended(axis):
    player = axis(on=8)
    before = player.rows("OOB")
    player.type("OOB", "219 Brm Bn", "Type", None)
    del player.host.cells["OOB"][3]
    del player.host.cells["Formations"][2]
    outcome = player.update()
    assert outcome.sentences == []
    assert "cannot be emptied" in outcome.notes[0]
    assert ["stays listed" in note for note in outcome.notes] == [False, True, True]
    assert sorted(player.rows("OOB"), key=lambda row: row["Unit"]) == sorted(before, key=lambda row: row["Unit"])


@pytest.mark.parametrize(
    ("column", "value", "cause"),
    [
        ("Steps lost", 3, "only 2 steps to lose"),
        ("Steps lost", "some", "whole number"),
        ("Strength", 0, "from 1 to 99"),
        ("Heavy", "maybe", "Yes or No"),
        ("Status", "gone?", "must be due"),
        ("Unit", date(2026, 4, 3), "turns entries such as 4/3 into dates"),
        ("Note", "bell\x07", "control character"),
    ],
)
def test_a_bad_entry_is_refused_by_its_cell_and_stays_there(axis, column, value, cause):
    player = axis(on=8)
    cell = player.type("OOB", "41 JgPz Bn", column, value)
    before = player.rows("OOB")
    with pytest.raises(Refusal, match=f"^{cell}.*{cause}"):
        player.next()
    assert player.rows("OOB") == before


@pytest.mark.parametrize(("unit", "status"), [("I/24 Pz Bn", "due"), ("I/130 Pz Bn", "removed")])
def test_a_unit_that_is_not_in_the_game_takes_no_typed_loss(axis, unit, status):
    player = axis(on=8)
    cell = player.type("OOB", unit, "Steps lost", 2)
    with pytest.raises(Refusal, match=f"^{cell}: Only a unit in play.*'{status}'"):
        player.update()


def test_a_loss_that_is_typed_with_a_strength_never_adds_a_step(axis):
    player = axis(on=4)
    player.type("OOB", "41 JgPz Bn", "Strength", 4)  # it arrived with 2
    cell = player.type("OOB", "41 JgPz Bn", "Steps lost", 1)
    with pytest.raises(Refusal, match=f"^{cell}: .*already makes its Steps lost 2"):
        player.update()
    player.type("OOB", "41 JgPz Bn", "Steps lost", 3)
    player.update()
    assert player.unit("41 JgPz Bn")["steps"] == 1


@pytest.mark.parametrize(
    ("formation", "meant"),
    [("Pape KG", "Pape Pz KG"), ("3 SS Div", "3 SS Pz Div"), ("6 Pz Dvi", "6 Pz Div"), ("4 Kav Bde", None)],
)
def test_a_new_formation_that_is_like_a_known_one_is_pointed_out(axis, formation, meant):
    note = f"{formation} is a new formation. If you meant {meant}, type that on the OOB sheet."
    for name in ("Own Bn", "219 Brm Bn"):
        assert axis().play("add", name=name, formation=formation).notes == ([note] if meant else [])


def test_a_typed_zero_counts_even_if_the_status_was_cleared(axis):
    player = axis(on=4)
    player.play("lose", unit="I/10 Pz Bn", steps=2)
    player.type("OOB", "I/10 Pz Bn", "Status", None)
    player.type("OOB", "I/10 Pz Bn", "Steps lost", 0)
    player.update()
    assert player.unit("I/10 Pz Bn")["steps_lost"] == 0


@pytest.mark.parametrize("name", ["I/5 SS Pz Bn", "8 SS Kav Div Combat Trains", "I/FHH Inf Bn", "II Hun Cav Bn"])
def test_a_sister_unit_is_no_slip(axis, name):
    assert axis().play("add", name=name, formation="1 SS Pz Div").notes == []


def test_a_loss_can_be_typed_with_a_later_start_date(axis):
    player = axis()
    player.type("Settings", "First turn", "Value", "12 Jan")
    player.type("OOB", "I/284 Inf Bn", "Steps lost", 1)
    player.update()
    assert player.unit("I/284 Inf Bn").items() >= {"status": "in play", "steps_lost": 1}.items()
