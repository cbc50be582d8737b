"""Players who enter their fire, and never a move."""

import pytest

WON = ["The game is over, and the Americans have won."]


def attack(player, label, firer, target, at, dice, defence=None):
    player.aim(at, 0, firer, target)
    player.fill("Attack dice", dice)
    player.fill("Defence dice", defence)
    player.press(label)


def presses(player, *labels):
    return [player.press(label) for label in labels][-1]


def test_a_whole_game_gets_its_tokens_captures_and_victory_right(fresh):
    def conditions():
        return [fresh.unit(name)["condition"] for name in ("German 1A", "German 2A", "US 1B")]

    fresh.press("Begin round 1")
    attack(fresh, "US 2A suppresses German 2A", "US 2A", "German 2A", "long", 6611)
    attack(fresh, "German 1B fires at US 1B", "German 1B", "US 1B", "long", 6111)
    presses(fresh, "End the Action Phase", "That is right", "End round 1")
    assert conditions() == ["normal", "pinned", "normal"]  # nobody is next to German 2A

    attack(fresh, "US 1A suppresses German 1A", "US 1A", "German 1A", "normal", 6611, defence=1)
    fresh.press("End the Action Phase")
    fresh.answer("Next to German 1A", "US 1A")  # it has crossed, and closed in
    fresh.answer("Next to German 2A", "Buffalo 1")
    fresh.press("That is right")
    fresh.answer("Take", "Officer")
    presses(fresh, "US 1A captures 1 Officer from German 1A, for 1 Regular")
    presses(fresh, "Take the tokens off", "The displaced of US 1A join US 1B", "End round 2")
    assert conditions() == ["disrupted", "pinned", "normal"]  # next to Americans, and so in spite of an officer
    assert (fresh.unit("US 1A")["captives"], fresh.unit("US 1B")["figures"]["Regular"]) == ({"Officer": 1}, 3)

    fresh.press("End the Action Phase")
    fresh.answer("Next to German 1A", "US 1A")  # both have drawn back
    fresh.answer("Next to German 2A", "Buffalo 1")
    presses(fresh, "That is right", "End round 3")
    assert (conditions(), fresh.status()["winner"]) == (["pinned", "normal", "normal"], None)
    assert fresh.press("US 1A gets home with prisoners") == WON


def test_close_range_says_that_a_squad_has_crossed(begun):
    begun.aim("close", 0, "German 1B", "US 1A")
    assert begun.screen()["prompt"].endswith("That puts US 1A on the north bank.")
    assert begun.unit("US 1A")["position"] == "south bank"
    begun.press("fire_hits_1")
    assert (begun.unit("US 1A")["position"], begun.unit("US 1A")["next_to"]) == ("north bank", ["German 1B"])


def test_a_buffalo_may_be_on_the_river_or_have_left_it(begun):
    def results():
        return " ".join(begun.odds_shown())

    begun.choose("German 1B", "Buffalo 1")
    assert ("Heavy damage" in results(), "If Buffalo 1 is on the river" in begun.screen()["prompt"]) == (True, True)
    begun.press("Buffalo 1 is on the river")
    assert "Heavy damage" not in results()
    begun.press("Buffalo 1 is on the north bank")
    assert "Heavy damage" in results()


def test_passengers_who_were_never_unloaded_do_not_hinder_a_capture_in_silence(fresh):
    fresh.press("Load US 1A and US 1B into Buffalo 1", "US 1A", "US 1B")
    fresh.next()
    fresh.mark("German 2A", "disrupted")
    fresh.press("End the Action Phase")
    fresh.answer("Next to German 2A", "Buffalo 1")
    assert fresh.to_know("No capture") == "Buffalo 1 carries 2 squads at most, and has US 1A and US 1B aboard."
    fresh.press("US 1A is on the north bank", "US 1A")
    presses(fresh, "That is right", "Buffalo 1 captures German 2A", "Next Round")
    assert fresh.press("Buffalo 1 gets home with prisoners") == WON


@pytest.fixture
def holding(begun):
    """In round 2. US 1A has a captive, and every other American is still down for the south bank."""
    begun.lose("US 1B", "Regular")
    begun.mark("German 2A", "disrupted")
    presses(begun, "Next Round", "first_1", "That is right", "move_1", "Next Round", "Next Round")
    begun.mark("German 2A", "routed")
    return begun


def test_a_captive_who_is_handed_on_does_not_cross_the_river_by_that(holding):
    holding.press("End the Action Phase")
    holding.press("Send a captive Regular to US 1B", "US 1A", "US 1B")
    holding.next()
    assert (holding.unit("US 1B")["position"], holding.status()["winner"]) == ("north bank", None)


def test_an_officer_may_have_crossed_too(holding):
    holding.lose("US 1A", "Officer")
    holding.mark("US 1A", "disrupted")
    holding.press("An officer is with US 1A", "US 1A")
    holding.next()
    assert holding.unit("US 1A")["condition"] == "normal"


def test_the_way_home_needs_a_buffalo_with_room_and_says_so(holding):
    holding.mark("Buffalo 1", "heavy")
    holding.play("load", units=["Buffalo 2", "US 2A", "US 2B"])
    assert "US 1A gets home with prisoners" not in holding.moves()
    assert any("has US 2A and US 2B aboard" in each for each in holding.status()["reminders"])
    holding.press("US 2A is on the north bank", "US 2A")
    assert holding.press("US 1A gets home with prisoners") == WON


@pytest.mark.parametrize("label", ["End the Action Phase", "Next Round"])
def test_the_last_action_phase_does_not_end_unasked_while_prisoners_may_be_home(holding, label):
    holding.next(3)
    assert "US 1A can still get home with prisoners" in holding.press(label, answers=[False])[0]
    assert holding.press("US 1A gets home with prisoners") == WON
    holding.undo()
    holding.press(label, answers=[True])
    assert holding.stage() == ("over" if label == "Next Round" else "transfers")


@pytest.mark.parametrize(
    ("move", "args", "cause"),
    [("landed", {"units": ["German 1A"]}, "only the Americans cross"), ("home", {"unit": "US 1A"}, "no prisoners")],
)
def test_what_cannot_have_happened_is_refused(begun, move, args, cause):
    assert cause in begun.refusal(move, **args)
