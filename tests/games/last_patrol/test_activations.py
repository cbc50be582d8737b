"""Who has acted, and whose turn it is."""

from tests.games.last_patrol.patrol import BUFFALOES, GERMANS, SQUADS


def activations(player):
    return {row["Unit"]: row["Activation"] for row in player.rows("Units") if row["Activation"] != "Fresh"}


def test_an_attack_is_one_action_and_the_status_phase_makes_all_fresh(ashore):
    ashore.fire("German 1B", "US 1A", "US 1B", attack="1" * 7)
    ashore.mark("US 2A", "opportunity fire")
    assert activations(ashore) == {"US 1A": "Activated", "US 1B": "Activated", "US 2A": "Op fire"}
    assert ashore.turn() == ("american", 1)
    ashore.type("Units", "US 2B", "Activation", "activated")
    ashore.update()
    assert ashore.turn() == ("german", 3)
    ashore.play("phase", to="transfers")
    assert activations(ashore) == {}
    ashore.mark("German 1C", "op fire")
    ashore.next()
    assert (activations(ashore), ashore.turn()) == ({"German 1C": "Op fire"}, ("american", 3))


def test_opportunity_fire_and_fire_on_the_move_are_no_further_action(ashore):
    ashore.mark("German 1B", "op fire")
    ashore.play("act", actions=2)
    ashore.count_actions()
    ashore.press("Move US 1B", "US 1B")
    ashore.fill("Attack dice", "1 1 1 1")
    assert ashore.press("German 1B fires at US 1B", "German 1B", "US 1B")[0].startswith("German 1B fires at US 1B ")
    assert ashore.press("US 1B fires at German 1B", "US 1B", "German 1B")[0].startswith("US 1B (on the move) fires")
    assert (activations(ashore)["US 1B"], ashore.turn()) == ("Activated", ("american", 2))
    assert "US 1B has already been activated" in ashore.fire("German 2A", "US 1B").notes[0]


def test_the_side_that_is_clicked_first_fires_whoever_is_to_act(ashore):
    ashore.choose("German 1B", "US 1A")
    assert ashore.moves()[:2] == ["German 1B fires at US 1A", "German 1B suppresses US 1A"]
    ashore.choose("German 1B")
    assert ashore.moves()[:2] == ["US 1A fires at German 1B", "US 1A suppresses German 1B"]
    ashore.press("→")
    ashore.press("German 1B fires at US 1A")
    assert ashore.turn() == ("german", 2)


def test_a_target_that_has_acted_stays_the_target_when_the_firer_is_corrected(ashore):
    ashore.mark("US 1A", "activated")
    ashore.choose("German 1B", "US 1A")
    ashore.choose("German 2A")
    assert ashore.moves()[0] == "German 2A fires at US 1A"


def test_a_side_that_has_passed_stays_passed_until_the_next_round(begun):
    begun.count_actions()
    begun.press("The Americans pass")
    begun.play("act", actions=3)
    assert (begun.turn(), begun.status()["passed"]) == (("german", 3), ["american"])
    assert "have passed" in begun.press("Move US 1A", "US 1A", answers=[True])[0]
    assert begun.turn() == ("german", 3)
    begun.press("The Germans pass")
    assert begun.turn() == (None, 0)
    assert begun.play("act").notes == ["Neither side has an action left in this round."]
    begun.next()
    begun.play("act", actions=1, end_turn=True)
    begun.play("act", actions=3)
    assert begun.turn() == ("american", 3)


def test_a_side_with_no_unit_left_to_act_is_left_out(begun):
    begun.count_actions()
    begun.mark("US 1B", "disrupted")
    begun.press("Move 4 units", *SQUADS[::2], *BUFFALOES)
    begun.mark("US 2B", "pinned")
    for german, left in zip(GERMANS, (3, 2, 1, 3, 2, 1), strict=True):
        assert begun.turn() == ("german", left)
        begun.mark(german, "activated")
    assert "neither side has an action left" in begun.screen()["to_do"]
    assert begun.screen()["go"] == "Action Phase"


def test_a_crossing_is_one_action(begun):
    begun.count_actions()
    for at in ("river", "north bank"):
        assert "spend" not in begun.press(f"Drive Buffalo 1 to the {at}", "Buffalo 1")[-1]
    assert (begun.unit("Buffalo 1")["position"], begun.turn()) == ("north bank", ("american", 2))


def test_only_the_americans_set_up_on_opportunity_fire(fresh):
    assert "only the Americans" in fresh.refusal("mark", unit="German 1C", condition="op fire")
    fresh.mark("US 2B", "op fire")
    fresh.next()
    assert (activations(fresh), fresh.turn()) == ({"US 2B": "Op fire"}, ("american", 3))
    fresh.status_phase()
    assert "about to make every unit fresh" in fresh.refusal("mark", unit="US 1A", condition="op fire")
