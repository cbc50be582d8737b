from datetime import date

import pytest

from turnsheet.errors import Refusal


def dice(player):
    return [(row["Kind"], row["Die"], row["Die source"]) for row in player.rows("GameLog") if row["Die"]]


def test_a_turn_opens_in_order_and_the_first_has_no_replacements(axis):
    player = axis().until(3)
    kinds = [[row["Kind"] for row in player.rows("GameLog") if row["Turn"] == turn] for turn in (1, 2)]
    assert "replacements" not in kinds[0]
    assert list(dict.fromkeys(kinds[1])) == ["turn", "air", "replacements", "allotment", "arrival"]


def test_weather_stays_until_changed(axis):
    player = axis()
    player.next(weather="good ", trafficability="POOR")
    player.next()
    assert (player.status()["weather"], player.status()["trafficability"]) == ("Good", "Poor")
    assert "halves Truck" in player.status()["reminders"][0]
    player.next(weather="Poor")
    player.undo()
    assert player.status()["weather"] == "Good"


def test_the_turn_sheets_cells_are_read_and_the_dice_cleared(axis):
    player = axis()
    player.choose("Good")
    player.fill("Air die", "6")
    player.play("add", name="A Bn")
    assert len(player.rows("NextTurn")) == 1  # the first turn rolls no replacements, so their die has no cell
    (note,) = player.next(dice={"repl": 3}).notes
    assert note.startswith("The 3 given as") and note.endswith("was not needed, and was ignored.")
    assert player.row("Pools", "Air points") == {"This turn": "Air points", "Die": 6, "Given": 5, "Left": 5}
    assert (player.chosen(), [row["Entry"] for row in player.rows("NextTurn")]) == (["Good", "Normal"], [None, None])
    player.fill("Replacement die", 3.0)
    player.next()
    assert (player.row("Pools", "AV")["Die"], player.row("NextTurn", "Replacement die")["Entry"]) == (3, None)


@pytest.mark.parametrize("face", [0, 7, 2.5, "two", True, date(2026, 1, 2)])
def test_a_bad_die_is_refused_by_its_cell(axis, face):
    player = axis()
    cell = player.fill("Air die", face)
    with pytest.raises(Refusal, match=f"^{cell}.*from 1 to 6"):
        player.next()


def test_undo_never_yields_a_fresh_die(axis):
    player = axis(seed=None, start="9 Jan")
    player.next(4)
    first = dice(player)
    for _ in range(4):
        player.undo()
    with pytest.raises(Refusal, match="nothing to undo"):
        player.undo()
    player.next(4)
    assert dice(player) == first * 2
    assert {source for _, _, source in first} == {"rolled"}


def test_a_typed_die_overrides_and_the_log_shows_both(axis):
    player = axis(on=2)
    rolled = dice(player)[0][1]
    typed = rolled % 6 + 1
    player.undo()
    sentences = player.next(dice={"air": typed}).sentences
    assert any(f"die {typed}, typed in place of the earlier {rolled}" in sentence for sentence in sentences)
    assert dice(player) == [("air", rolled, "seed"), ("air", typed, "typed")]


def test_games_without_a_seed_hold_nothing_that_tells_their_dice(axis):
    games = [axis(seed=None) for _ in range(2)]
    assert games[0].host.cells == games[1].host.cells
    assert dice(games[0].until(14)) != dice(games[1].until(14))


def test_two_replacement_dice_and_leftovers_that_do_not_lapse(axis):
    player = axis(on=2)
    player.next(dice={"air": 1, "repl": 1})
    player.next(dice={"air": 1, "repl": 1})
    assert player.status()["left"]["replacements"] == {"av": 2, "non_av": 2}
    player.type("Settings", "Replacement dice", "Value", "2")
    player.type("Settings", "Leftovers lapse", "Value", "no")
    player.next(dice={"air": 1, "repl": 1, "repl2": 6})
    status = player.status()
    assert status["replacements"] == {"av": 2, "non_av": 6}
    assert (status["left"]["air"], status["left"]["replacements"]) == (2, {"av": 4, "non_av": 8})
    assert status["left"]["allotments"]["primary"] == 4


def test_past_the_last_turn_nothing_changes(axis):
    player = axis(on=27)
    before = player.rows("GameLog")
    with pytest.raises(Refusal, match="last turn is 1945-01-27"):
        player.next()
    assert player.rows("GameLog") == before


def test_february_and_march_need_activations_rows_and_have_no_last_turn(axis):
    player = axis(start="27 Feb")
    with pytest.raises(Refusal, match="no row for 1945-02-27"):
        player.next()
    player.append("Activations", {"From": "27 Feb", "To": date(2026, 3, 1), "Primary": 3, "Secondary": "2"})
    player.next(3)
    status = player.status()
    assert (status["date"], status["allotments"]["primary"], status["arrivals"]) == ("1945-03-01", 3, [])
    assert (player.unit("356 Pio Bn")["status"], player.unit("I/21 Pz Bn")["status"]) == ("in play", "removed")
    with pytest.raises(Refusal, match="only for January games"):
        player.play("surge", step="6gta")
    with pytest.raises(Refusal, match="no row for 1945-03-02"):
        player.next()


def test_the_start_can_change_until_the_first_turn(axis):
    player = axis()
    cell = player.type("Settings", "First turn", "Value", "Jan 8")
    player.next()
    assert (player.status()["date"], player.unit("8 Pz Div HQ")["status"]) == ("1945-01-08", "in play")
    player.type("Settings", "First turn", "Value", "9 Jan")
    with pytest.raises(Refusal, match=f"^{cell}: This game began on 8 Jan 1945"):
        player.next()


def test_the_turn_sheet_groups_arrivals_with_their_marks(axis):
    lines = axis().until(3).turn_table()["BRING ON"]
    assert lines[2][1].startswith("HQ (Fat-0), II/11 Pz Bn [1], 41 JgPz Bn [2],")
    assert [(where, formation) for formation, _, where in lines] == [
        ("Within 1 of 96 Inf HQ", "96 Inf Div"),
        *(("Within 2 of A22.05", formation) for formation in ("3 SS Pz Div", "6 Pz Div")),
        *(("Entry area C", formation) for formation in ("5 SS Pz Div", "6 Pz Div", "711 Inf Div")),
    ]


def test_the_checklist_has_each_counter_and_the_turns_activations(axis):
    player = axis().until(4)
    assert player.reminded() == ["The pool has grown by 6 Arty Points."]
    assert [unit for _, units, _ in player.turn_table()["BRING ON"] for unit in units.split(", ")] == [
        *("I/Ney Inf Bn", "II/Ney Inf Bn", "219 Brm Bn"),
        *("711 PJ Hetz Bn", "I/731 Inf Bn", "II/731 Inf Bn", "III/731 Inf Bn"),
    ]
    assert [player.row("Pools", pool)["Left"] for pool in ("Primary", "Secondary")] == [4, 2]
