"""Who is due a replacement, and from which pool. A die of 1 gives 2 AV and 2 Non-AV steps."""

import pytest

from turnsheet.engine.commands import Command
from turnsheet.errors import Malformed, Question
from turnsheet.games.bcs.army import replacements
from turnsheet.games.bcs.army.army import Army

INFANTRY = ["I/4 Inf Bn", "II/4 Inf Bn", "I/114 Inf Bn"]


def due(player):
    return [unit.name for unit in replacements.due_a_step(Army(player.session().scene))]


def labels(player):
    return [offer.label for offer in replacements.offer_replace_all(Army(player.session().scene), 1)]


def after_losses(axis, *units):
    player = axis(on=4)
    for unit in units:
        player.play("lose", unit=unit)
    assert due(player) == []
    player.next(dice={"repl": 1})
    return player


def test_replace_all_serves_each_pool_that_covers_its_units(axis):
    player = after_losses(axis, "41 JgPz Bn", *INFANTRY)
    assert labels(player) == ["Replace all AV (1)"]
    outcome = player.play("replace", all=True)
    assert outcome.sentences == ["41 JgPz Bn (6 Pz Div) takes 1 AV step; 1 left in the pool."]
    assert outcome.notes[0].startswith("The Non-AV pool is left as it is: it has 2 steps for 3 units.")
    assert (labels(player), due(player)) == ([], INFANTRY)


def test_replace_all_is_one_click(axis):
    player = after_losses(axis, "41 JgPz Bn", *INFANTRY[:2])
    assert labels(player) == ["Replace all (3)"]
    assert player.play("replace", all=True).notes == []
    assert player.status()["left"]["replacements"] == {"av": 1, "non_av": 0}
    assert "No Axis unit can take a replacement" in player.play("replace", all=True).notes[0]
    player.undo()
    assert len(due(player)) == 3


def test_a_loss_of_this_turn_is_not_asked_about_and_can_still_be_named(axis):
    player = after_losses(axis)
    player.play("lose", unit="I/4 Inf Bn")
    player.play("correct", unit="II/4 Inf Bn", lost=1)
    assert (due(player), "Replace" in player.offered()) == ([], False)
    assert player.session().play([Command("next")], by_button=True).sentences[0].startswith("Turn 3")
    player.undo()
    player.play("replace", unit="I/4 Inf Bn")
    assert player.unit("I/4 Inf Bn")["steps_lost"] == 0


def test_one_that_next_turn_asks_about_takes_its_step_without_a_scolding(axis):
    player = after_losses(axis, "I/4 Inf Bn")
    player.play("snafu", formation="6 Pz Div", activate=True)
    player.play("lose", unit="I/4 Inf Bn")
    with pytest.raises(Question, match="I/4 Inf Bn could still take a replacement"):
        player.session().play([Command("next")], by_button=True)
    assert player.play("replace", unit="I/4 Inf Bn").notes == []


def test_a_strength_that_is_given_today_shows_an_old_gap_but_a_route_that_is_mended_today_is_too_late(axis):
    player = after_losses(axis)
    player.play("correct", unit="II/11 Pz Bn", strength=4)
    assert due(player) == ["II/11 Pz Bn"]
    player.play("supply", formation="6 Pz Div", route="cut")
    player.next()
    player.play("supply", formation="6 Pz Div", route="whole")
    assert due(player) == []


@pytest.mark.parametrize("args", [{}, {"unit": "I/4 Inf Bn", "all": True}, {"all": True, "formation": "6 Pz"}])
def test_it_takes_units_or_all(axis, args):
    with pytest.raises(Malformed, match="--all"):
        axis(on=4).play("replace", **args)


@pytest.mark.parametrize("has_rows", [True, False])
def test_armour_draws_av_replacements(axis, has_rows):
    player = axis()
    if not has_rows:  # as in a game that a release saved
        for kind in ("Tank Bde", "SU Bn"):
            index = next(row.index for row in player.table("UnitTypes").rows() if row["Type"] == kind)
            for column in ("Type", "AV", "Replacements"):
                player.type("UnitTypes", [index], column, None)
    armour = ["110 Tank Bde", "39 Tk Bde", "4 Gds SU Bn", "1438 SU-85 Rgt", "4 AT Bn", "9/3 SS Tiger Co"]
    others = ["18 Tank HQ", "32 Motor Rifle Bde", "13 Pz Pio Bn", "13 Pz Gren Rgt", "260 Gds Rgt"]
    for name in (*armour, *others):
        player.play("add", name=name)
    assert [name for name in (*armour, *others) if player.unit(name)["av"]] == armour


def test_an_av_value_makes_a_unit_av_unless_the_player_says_no(axis):
    player = after_losses(axis, "I/4 Inf Bn")
    player.play("add", name="1 Tank Bde", av=False)
    for name in ("I/4 Inf Bn", "II/4 Inf Bn", "1 Tank Bde"):
        player.play("rate", unit=name, ar=3, av=2)
    player.type("OOB", "II/4 Inf Bn", "AV", "No")
    assert "takes 1 AV step" in player.play("replace", unit="I/4 Inf Bn").sentences[-1]
    assert [player.unit(name)["av"] for name in ("II/4 Inf Bn", "1 Tank Bde")] == [False, False]
