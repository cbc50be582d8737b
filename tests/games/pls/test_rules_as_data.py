"""The rules go by a chart's columns, so no wording changes one. The figures are those of the series rules."""

import pytest

from tests.games.pls.fighters import Trial, set_up
from tests.support.players import in_memory
from turnsheet.engine.contents import usual_rows
from turnsheet.errors import Malformed
from turnsheet.games import GAMES
from turnsheet.games.bcs.charts import wording

INF, RIFLES, MORE_RIFLES, TANKS = "Oak Inf Bn", "1 Elm Inf Bn", "2 Elm Inf Bn", "Elm Tank Bde"
ELEVEN = "Defender loses 1 and retreats"


@pytest.fixture
def player():
    player = in_memory(start="5 Jan")
    player.next()
    player.play_all(*set_up(), ("figures", {"formation": "Oak Div", "arty": 3}), ("first", {"player": "Axis"}))
    player.play("snafu", formation="Oak Div", activate=True, dice={"snafu": 12})
    return player


def attack(player, total):
    return Trial.of(player).play("attack", roll=[total], unit=INF, on=[RIFLES], net=0)


def sum_of(player, *named):
    trial = Trial.of(player).play("attack", roll=[7], unit=INF, on=[RIFLES, MORE_RIFLES], **{"with": list(named)})
    return trial.move.events[0].sentence.split(" (")[1].split(", and dice")[0], trial


def test_a_respelled_result_does_what_its_columns_say_and_the_player_is_told(player):
    cell = player.type("Combat", ELEVEN, "Result", "D1R")
    (note,) = player.update().notes
    assert note.startswith(f"{cell}: 'D1R' goes by its columns") and "Retreat is Forced" in note
    assert attack(player, 11).to_do.startswith(f"take 1 step from {RIFLES}, retreat {RIFLES} on its Move face")


def test_no_retreat_is_no_retreat(player):
    player.paste("Combat", "Result", [["Defender loses 1, no retreat", "11 to 12", *[None] * 6]], at=4)
    assert player.update().notes == []
    row = player.row("Combat", "Defender loses 1, no retreat")
    assert (row["Defender loses"], row["Retreat"]) == (1, "No")
    assert attack(player, 11).to_do == f"take 1 step from {RIFLES}"
    player.undo()
    assert player.row("Combat", ELEVEN)["Retreat"] == "Forced"


def test_two_results_with_the_same_words_keep_their_own_columns(player):
    player.paste("Combat", "Result", [["Hit", "11 to 12", 1, None, 0, "No", "No", "Draw a card."]], at=4)
    player.type("Combat", [5], "Result", "Hit")
    player.type("Combat", [5], "Roll", "13 or more")
    player.update()
    assert attack(player, 11).to_do == f"take 1 step from {INF} and Draw a card"
    assert Trial.of(player).play("attack", roll=[12], unit=INF, on=[RIFLES], net=1).lost(INF, RIFLES) == (0, 2)


def test_pasted_wording_that_is_not_certain_is_pointed_out_and_marks_nothing(player):
    words = "Defender loses 1 unless in a city"
    player.paste("Combat", "Result", [[words, "11 to 12", *[None] * 6]], at=4)
    cell = player.table("Combat").where(4)
    (note,) = player.update().notes
    assert note.startswith(f"{cell}: Turnsheet cannot tell for certain what '{words}' does")
    trial = attack(player, 11)
    assert (trial.to_do, trial.lost(INF, RIFLES), trial.move.notes) == (words, (0, 0), [note])


def test_a_column_that_makes_no_sense_is_refused_by_its_cell(player):
    cell = player.type("Combat", ELEVEN, "Retreat", "Perhaps")
    with pytest.raises(Malformed, match="must be No, Situational or Forced") as refusal:
        player.update()
    assert refusal.value.where.startswith(cell)


def test_a_respelled_modifier_still_counts_and_is_no_tick(player):
    player.type("FightModifiers", "Two units", "Modifier", "A pair")
    player.update()
    assert sum_of(player)[0] == "AR 3, against AR 2, A pair +1: +0"
    player.pick("SideUnits", INF)
    assert "A pair" not in player.screen().values()


@pytest.mark.parametrize("named", ["Covering fire", "Suppression", "covering"])
def test_a_respelled_suppression_goes_by_both_names_and_still_costs_its_point(player, named):
    player.type("FightModifiers", "Suppression", "Modifier", "Covering fire")
    player.update()
    spelled, trial = sum_of(player, named)
    assert spelled == "AR 3, Covering fire +2, against AR 2, Two units +1: +2"
    assert trial.army.progress("Oak Div").arty_spent == 1


@pytest.mark.parametrize("name", ["Three or more", "City", "AR"])
def test_a_modifier_cannot_take_a_name_that_means_something_else(player, name):
    cell = player.type("FightModifiers", "Two units", "Modifier", name)
    with pytest.raises(Malformed, match="already means something else") as refusal:
        player.update()
    assert refusal.value.where == cell


def test_a_respelled_barrage_row_is_still_for_its_targets(player):
    player.type("Barrage", "Hard or deployed Stand Off or urban", "Target", "Armour")
    player.type("Barrage", "Other", "Target", "Not Hard")
    player.update()
    trial = Trial.of(player)
    assert trial.play("barrage", roll=[5], on=[TANKS]).lost(TANKS) == (0,)
    assert trial.play("barrage", roll=[3], on=[RIFLES]).lost(RIFLES) == (1,)


def test_a_marker_with_rules_that_leaves_its_chart_is_pointed_out(player):
    player.type("Markers", "Prepared Defense", "Marker", "Dug in")
    assert player.update().notes == []
    player.paste("Markers", "Marker", [["Entrenched", -1, -1, "Full", "Mixed"]], at=2)
    (note,) = player.update().notes
    assert "Dug in has left this chart, so its rules no longer apply" in note


def test_a_respelled_unit_type_is_pointed_out(player):
    player.type("UnitTypes", "Brm Bn", "Type", "Brummbaer Bn")
    (note,) = player.update().notes
    assert note.startswith(f"{player.table('UnitTypes').where()}: Brm Bn has left this chart")
    assert note.endswith("no longer counts for 1 unit, such as 219 Brm Bn.")


def test_an_entry_area_that_no_longer_asks_for_an_hq_is_pointed_out(player):
    (row,) = (row for row in player.table("OrderOfArrival").rows() if row["Unit"] == "239 StG Bde")
    cell = player.type("OrderOfArrival", [row.index], "Entry area", "At any HQ")
    (note,) = player.update().notes
    assert note.startswith(f"{cell}: Without the word 'assigned'")


def test_a_respelled_barrier_still_stops_a_road(player):
    player.type("Terrain", "Water Barrier", "Terrain", "Lake")
    player.update()
    asked = {"movement": "Truck", "path": ["Primary Road+Lake"]}
    assert player.session().answer("move", asked)[0]["cost"] == "Prohibited: Lake"


@pytest.mark.parametrize("chart", wording.READERS)
def test_the_shipped_columns_are_what_their_wording_says(chart):
    spec = GAMES["pls"].tables[chart]
    rows = [dict(zip(spec.headings, cells, strict=True)) for cells in usual_rows(GAMES["pls"], spec)]
    assert rows
    assert [row | wording.READERS[chart](row[spec.headings[0]]) for row in rows] == rows


@pytest.mark.parametrize(
    "words",
    [
        "Attacker loses 1 and retreats",
        "Both lose 1 and retreat",
        "Defender loses 1 or retreats",
        "Defender does not retreat",
        "Defender loses 1 only against Prepared Defense",
        "Defender loses 1 and retreats; no retreat",
        "Defender loses 1; Defender loses 2",
        "Defender loses 1d3",
        "Defender loses 1; draw a card",
        "Retreats",
        "Support is not dropped",
        "Traffic if the hex is emptied",
        3,
    ],
)
def test_doubtful_wording_fills_nothing(words):
    assert {*wording.combat(words).values(), *wording.engagement(words).values()} == {None}


@pytest.mark.parametrize("words", ["Not Hard", "Open Terrain", "City or Woods", "Urban"])
def test_a_doubtful_barrage_row_fills_nothing(words):
    assert set(wording.barrage(words).values()) == {None}
