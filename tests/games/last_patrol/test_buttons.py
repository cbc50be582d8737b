"""The Round sheet's buttons, clicked on a game in memory."""

import pytest

from turnsheet.errors import Refusal


@pytest.mark.parametrize(
    ("label", "units", "first"),
    [
        ("Load US 2B into Buffalo 2", ["Buffalo 2", "US 2B"], "US 2B boards Buffalo 2."),
        ("Load US 1A and US 1B into Buffalo 1", ["US 1A", "US 1B"], "US 1A boards Buffalo 1."),
        ("Drive Buffalo 2 to the river", ["Buffalo 2"], "Buffalo 2 moves."),
        ("Move German 1B", ["German 1B"], "German 1B moves."),
        ("Put US 2A on op fire", ["US 2A"], "US 2A is on opportunity fire."),
        ("US 2A is on the north bank", ["US 2A", "German 1B"], "US 2A is on the north bank."),
        ("An officer is with German 2A", ["German 2A"], "German 2A has another squad's officer in its hex."),
        ("End the Action Phase", [], "The Status Phase begins."),
        ("Next Round", [], "The Status Phase begins."),
        ("The Americans spend an action", [], "The Americans spend 1 action, with 2 left."),
        ("The Americans pass", [], "The Americans pass, and it is the Germans' turn."),
        ("Fire…", [], "First click on the formations or the units that it is for, and then on this button."),
    ],
)
def test_a_button_does_what_it_says(ashore, label, units, first):
    ashore.corner("German 2A", "US 1A")
    ashore.count_actions()
    assert ashore.press(label, *units)[0] == first


@pytest.mark.parametrize(
    ("label", "first"),
    [
        ("first_1", "German 2A is no longer next to US 1A."),
        ("first_2", "German 2A is next to US 1B."),
        ("That is right", "German 2A is next to US 1A."),
        ("The Germans take the initiative", "The Germans take the initiative, and go first in the next round."),
    ],
)
def test_so_does_one_of_the_status_phase(ashore, label, first):
    ashore.corner("German 2A", "US 1A")
    ashore.status_phase()
    assert ashore.press(label)[0] == first


@pytest.mark.parametrize(
    ("unit", "expected"),
    [
        # It has nobody to unload, and is on the south bank already.
        ("Buffalo 2", ["Buffalo 2 is on the river", "Buffalo 2 is on the north bank", "Put Buffalo 2 on op fire"]),
        # A squad does not enter the river on foot, nor board across it.
        ("US 2A", ["US 2A is on the north bank", "Load US 2A into Buffalo 2", "Put US 2A on op fire"]),
    ],
)
def test_only_the_moves_that_are_open_are_shown(ashore, unit, expected):
    assert ashore.shown("small") == []
    ashore.choose(unit)
    assert ashore.shown("small") == expected


def test_actions_and_moves_are_counted_only_for_those_who_ask(ashore):
    ashore.choose("Buffalo 2")
    assert (ashore.moves(), ashore.screen()["go"]) == (
        ["Fire…", "Suppress…", "Assault…", "End the Action Phase"],
        "Action Phase",
    )
    assert "The Americans pass" in [offer["label"] for offer in ashore.status()["offers"]]
    ashore.count_actions()
    ashore.next()
    ashore.choose("Buffalo 2")
    assert (ashore.moves()[4], ashore.screen()["go"]) == ("The Americans pass", "Americans to act: 3 actions")
    assert ashore.shown("small")[:2] == ["Drive Buffalo 2 to the river", "Move Buffalo 2"]


def test_the_command_phase_has_its_own_moves(begun):
    begun.play("phase")
    assert begun.moves() == ["End the Command Phase", "The Germans take the initiative"]
    begun.press("End the Command Phase")
    assert begun.moves()[0] == "End round 1"


def test_more_has_what_a_card_needs(ashore):
    ashore.choose("US 1A", "German 1B")
    ashore.press("More")
    ashore.press("One more attack die")
    assert "5 dice (with +1)" in ashore.odds_shown()[0]
    assert ashore.press("Roll dice", answers=["3"]) == ["How many dice?"]
    assert ashore.screen()["headline"].startswith("Rolled 3 dice: ")
    ashore.press("More")
    assert ashore.press("Take 1 Regular from German 1B") == ["German 1B loses 1 Regular."]


def test_a_capture_a_transfer_and_a_correction_by_their_buttons(ashore):
    ashore.lose("US 1B", "2 Regular")
    ashore.corner("German 1A", "US 1A")
    for label in ("End the Action Phase", "That is right", "first_1", "first_2"):
        ashore.press(label)
    ashore.answer("Give up", "Officer")
    ashore.press("US 1A captures 2 Regular from German 1A, for 1 Officer, 1 Regular")
    ashore.press("Take the tokens off")
    ashore.press("Send 1 Officer to US 1B", "US 1A", "US 1B")
    ashore.fill("Unit", "US 1B")
    ashore.fill("Condition", "Pinned")
    ashore.press("Correct Unit")
    captor, other = ashore.unit("US 1A"), ashore.unit("US 1B")
    assert [captor[part] for part in ("figures", "captives", "displaced")] == [{"Regular": n} for n in (2, 2, 1)]
    assert (other["figures"], other["condition"]) == ({"Regular": 1, "Elite": 1, "Officer": 1}, "pinned")
    assert {row["Entry"] for row in ashore.rows("CorrectionForm")} == {None}


@pytest.mark.parametrize(
    ("move", "args"),
    [
        ("pick", {"table": "Soviets", "rows": ["US 1A"]}),
        ("tick", {}),
        ("aim", {"at": "near", "cover": 0}),
        ("aim", {"at": "close", "cover": 1}),
        ("set", {"counting": 2}),
        ("drive", {"units": ["Buffalo 1"]}),
        ("confirm", {}),
    ],
)
def test_a_program_that_sends_a_button_s_move_amiss_is_refused(begun, move, args):
    with pytest.raises(Refusal):
        begun.play(move, **args)
