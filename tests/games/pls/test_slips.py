"""Mending a slip: Redo, the weather, a wrong activation, a unit too many, and many units at once."""

import pytest

from turnsheet.errors import Refusal


def next_weather(player):
    return player.chosen()[0]


def test_redo_brings_back_twelve_typed_rows_and_goes_as_far_as_undo_went(axis):
    player = axis()
    for number in range(12):
        player.append("OOB", {"Unit": f"{number} Own Bn", "Strength": 3})
    player.next(2)
    before = player.status(), player.rows("OOB")
    for _ in range(3):
        player.undo()
    assert player.status() == axis().status()
    assert [(row["Clicks"], (row["Next"] or "")[:17]) for row in player.rows("UndoAndRedo")] == [
        (0, ""),
        (3, "0 Own Bn is added"),
    ]
    player.type("AirPoints", 1, "Poor", 2)
    assert [player.redo().sentences[-1][:12] for _ in range(3)] == ["Brought back"] * 3
    assert (player.status(), player.rows("OOB")) == before
    with pytest.raises(Refusal, match="nothing to redo"):
        player.redo()


def test_another_move_ends_redo(axis):
    player = axis(on=8)
    player.play("air")
    player.undo()
    player.play("lose", unit="219")
    with pytest.raises(Refusal, match="nothing to redo"):
        player.redo()


def test_typing_that_an_undo_takes_up_ends_redo_only_if_the_two_would_clash(axis):
    player = axis(on=8)
    player.play("add", name="Own Bn")
    player.type("OOB", "219 Brm Bn", "Note", "kept")
    player.undo()
    player.redo()
    assert (player.unit("Own Bn")["status"], player.unit("219 Brm Bn")["note"]) == ("in play", "kept")
    player.play("activate", formation="6 Pz Div", type="Primary")
    player.type("Formations", "8 Pz Div", "Activation", "Primary")
    player.undo()
    with pytest.raises(Refusal, match="nothing to redo"):
        player.redo()


def test_redo_never_doubles_a_unit_that_was_respelled_meanwhile(axis):
    player = axis().until(3)
    player.undo()
    index = [row["Unit"] for row in player.rows("OrderOfArrival")].index("II/11 Pz Bn")
    player.type("OrderOfArrival", [index], "Unit", "II/11 Panzer Bn")
    player.update()
    with pytest.raises(Refusal, match="II/11 Pz Bn is already in the log"):
        player.redo()


def test_an_undone_turn_comes_back_in_its_own_weather(axis):
    player = axis(on=8)
    player.next(weather="Good")
    player.choose("Poor")
    poor = player.next().sentences
    player.undo()
    player.play("lose", unit="219")
    assert player.next().sentences == poor
    for _ in range(3):
        player.undo()
    assert next_weather(player) == "Good"
    player.next()
    assert (player.status()["weather"], next_weather(player)) == ("Good", "Poor")


def test_this_turns_weather_changes_on_the_same_die(axis):
    player = axis()
    player.next(weather="Good", dice={"air": 6})
    player.play("air", points=2)
    assert player.play("weather", weather="Normal").sentences[1] == "3 air points in Normal weather (die 6); 1 left."
    assert "1 air point more" in player.play("weather", weather="Poor", trafficability="Poor").notes[0]
    status, track = player.status(), player.row("TurnTrack", 1)
    assert (status["air"], status["left"]["air"], status["trafficability"]) == (1, 0, "Poor")
    assert (track["Weather"], track["Air"], next_weather(player)) == ("Poor", 1, "Poor")
    assert player.row("Pools", "Air points")["Die"] == 6
    player.play("weather", weather="Good")
    assert (player.status()["air"], player.status()["left"]["air"]) == (5, 3)


def test_one_activation_is_cancelled_whatever_came_after_it(axis):
    player = axis(on=8)
    given = player.status()["allotments"]["primary"]
    player.play("activate", formation="6 Pz Div", type="Primary")
    player.play("activate", formation="8 Pz Div", type="Primary")
    player.play("activate", formation="8 Pz Div", type="Tier 1 Spoiled")
    player.play("cancel", formation="6 Pz")
    assert player.formation("6 Pz Div")["activation"] is None
    assert player.status()["left"]["allotments"]["primary"] == given - 1
    player.play("cancel", formation="8 Pz")
    assert player.formation("8 Pz Div")["activation"] == "Primary"
    assert player.status()["left"]["allotments"]["primary"] == given - 1
    with pytest.raises(Refusal, match="none to cancel"):
        player.play("cancel", formation="6 Pz")


def test_an_activation_can_be_typed_changed_and_cleared(axis):
    player = axis(on=8)
    given = player.status()["allotments"]
    for typed, kind in (("primary", "Primary"), ("Secondary", "Secondary"), (None, None)):
        player.type("Formations", "6 Pz Div", "Activation", typed)
        player.update()
        assert player.formation("6 Pz Div")["activation"] == kind
        spent = {pool: points - (pool.title() == kind) for pool, points in given.items()}
        assert player.status()["left"]["allotments"] == spent


@pytest.mark.parametrize("typed", [1, "1", "fat 1", "F1", "Fat-1"])
def test_fatigue_1_is_fat_1(axis, typed):
    player = axis(on=8)
    player.type("Formations", "6 Pz Div", "Fatigue", typed)
    player.play("fatigue", formation="8 Pz", level=typed)
    assert [player.formation(name)["fatigue"] for name in ("6 Pz Div", "8 Pz Div")] == ["Fat-1", "Fat-1"]


def test_steps_left_can_be_typed_as_on_the_counter(axis):
    player = axis(on=4)
    player.type("OOB", "41 JgPz Bn", "Steps", 1)  # it arrived with 2
    player.update()
    assert player.unit("41 JgPz Bn").items() >= {"steps": 1, "steps_lost": 1}.items()
    player.type("OOB", "41 JgPz Bn", "Steps", 2)
    cell = player.type("OOB", "41 JgPz Bn", "Steps lost", 2)
    with pytest.raises(Refusal, match=f"^{cell}: .*must add up to 2"):
        player.update()


def test_a_click_shows_a_heavy_units_die_and_return(axis):
    player = axis(on=8)
    player.play("add", name="503 Heavy Pz Bn", formation="3 SS Pz Div", heavy=True)
    player.play("lose", unit="503", destroy=True, dice={"heavy": 3})
    for shown in ("{headline} {to_do}".format(**player.screen()), player.row("UndoAndRedo", "Undo")["Next"]):
        assert shown.endswith("is destroyed. 503 Heavy Pz Bn is a Heavy Tank unit, and returns on 11 Jan (die 3).")


@pytest.mark.parametrize("how", ["command", "cleared", "deleted"])
def test_a_unit_that_is_deleted_moves_no_other_and_undo_brings_it_back_to_its_row(axis, how):
    player = axis(on=8)
    for name in ("A Bn", "B Bn", "C Bn"):
        player.play("add", name=name)
    cells = player.host.cells["OOB"] = [[*row, None] for row in player.host.cells["OOB"]]
    cells[0][-1], cells[-1][-1] = "Mine", "about C"
    if how == "command":
        player.play("delete", unit="B Bn")
    else:
        cells[-2:-1] = [[None] * len(cells[0])] if how == "cleared" else []
        assert player.update().notes == ["B Bn is deleted, since its row is gone. Undo brings it back."]

    def last_rows():
        return [(row[0], row[-1]) for row in player.host.cells["OOB"][-3:]]

    a, b, c = ("A Bn", None), ("B Bn", None), ("C Bn", "about C")
    assert last_rows()[1:] == [a, c] if how == "deleted" else last_rows() == [a, (None, None), c]
    player.undo()
    assert last_rows() == ([a, c, b] if how == "deleted" else [a, b, c])
    assert player.unit("B Bn")["status"] == "in play"


def test_a_unit_of_the_order_of_arrival_is_not_deleted(axis):
    with pytest.raises(Refusal, match="make it removed"):
        axis(on=8).play("delete", unit="219")


def test_many_units_change_status_in_one_click(axis):
    player = axis(start="17 Feb")
    before = player.status()

    def in_play():
        return [unit["unit"] for unit in player.status()["units"] if unit["status"] == "in play"]

    assert len(in_play()) > 100
    player.play("set-status", status="removed", all=True)
    assert in_play() == []
    player.play("set-status", status="in play", units=["219"], formation=["8 Pz Div"])
    assert {"219 Brm Bn", "8 Pz Div HQ"} < set(in_play())
    player.undo()
    player.undo()
    assert player.status() == before
    for name in ("219 Brm Bn", "41 JgPz Bn"):
        player.type("OOB", name, "Status", "Withdrawn")
    assert len(player.update().sentences) == 2
    assert player.unit("219 Brm Bn")["status"] == "withdrawn"


def test_a_late_start_from_an_empty_map(axis):
    player = axis(start="17 Feb", empty_map=True)
    player.append("Activations", {"From": "17 Feb", "To": "20 Feb", "Primary": 1, "Secondary": 1})
    player.append("OOB", {"Unit": "41 JgPz Bn", "Formation": "My KG", "Strength": 4})
    player.append("OOB", {"Unit": "Own Bn"})
    player.next()
    in_play = [(unit["unit"], unit["formation"]) for unit in player.status()["units"] if unit["status"] == "in play"]
    assert in_play == [("41 JgPz Bn", "My KG"), ("Own Bn", None)]


@pytest.mark.parametrize(
    ("table", "columns"),
    [
        ("OOB", ["Formation"]),
        ("OOB", ["Unit"]),
        ("OOB", ["Formation", "AV"]),
        ("OOB", ["Steps lost"]),
        ("OrderOfArrival", ["Unit"]),
    ],
)
def test_a_column_that_is_sorted_on_its_own_is_caught_and_put_back(axis, table, columns):
    player = axis(on=8)
    player.play("lose", unit="219")
    before, (header, *rows) = player.rows(table), player.host.cells[table]
    for place in map(header.index, columns):
        ordered = sorted((row[place] for row in rows), key=lambda cell: (cell is None, str(cell).lower()))
        for row, cell in zip(rows, ordered, strict=True):
            row[place] = cell
    with pytest.raises(Refusal, match=f"as if the {' and '.join(columns)} column") as refusal:
        player.next()
    player.host.write(refusal.value.put_back, save=True)
    assert (player.rows(table), player.update().sentences) == (before, [])


def test_whole_rows_that_are_sorted_and_edited_are_no_accident(axis):
    player = axis(on=8)
    for table in ("OOB", "OrderOfArrival"):
        player.host.cells[table][1:] = sorted(player.host.cells[table][1:], key=lambda row: str(row[2:4]))
    player.type("OOB", "219 Brm Bn", "AV", "No")
    player.type("OOB", "I/98 PG Bn", "AV", "Yes")
    player.type("OrderOfArrival", [0], "Note", "mine")
    player.update()
    assert [player.unit(name)["av"] for name in ("219 Brm Bn", "I/98 PG Bn")] == [False, True]
