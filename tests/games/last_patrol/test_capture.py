import pytest


def base(player, name):
    unit = player.unit(name)
    return unit["figures"], unit["captives"], unit["displaced"]


@pytest.mark.parametrize("condition", ["normal", "pinned"])
def test_only_a_disrupted_squad_is_captured(ashore, condition):
    ashore.mark("German 2A", condition)
    ashore.join("German 2A", "US 1A", "Buffalo 1")
    ashore.status_phase()
    assert ashore.status()["open_captures"] == []
    assert "Only a disrupted squad" in ashore.refusal("capture", units=["German 2A"])


def test_the_captor_must_be_adjacent(ashore):
    ashore.corner("German 2A", "US 1A")
    ashore.status_phase()
    assert "US 1B is not adjacent" in ashore.refusal("capture", units=["German 2A", "US 1B"])
    assert "Buffalo 1 is not adjacent" in ashore.refusal("capture", units=["Buffalo 1"])


@pytest.mark.parametrize(("captor", "condition"), [("US 1A", "disrupted"), ("Buffalo 1", "heavy")])
def test_a_disrupted_squad_or_a_heavily_damaged_vehicle_cannot_capture(ashore, captor, condition):
    ashore.corner("German 2A", captor)
    ashore.mark(captor, condition)
    ashore.status_phase()
    assert ashore.status()["open_captures"] == []
    assert "cannot capture" in ashore.refusal("capture")


@pytest.mark.parametrize(("captor", "condition", "held"), [("US 1A", "pinned", 1), ("Buffalo 1", "light", 4)])
def test_a_pinned_squad_or_a_lightly_damaged_vehicle_can(ashore, captor, condition, held):
    ashore.corner("German 2A", captor)
    ashore.mark(captor, condition)
    ashore.capture()
    assert ashore.row("RoundTrack", 1)["Captives held"] == held
    assert f"{held} prisoner" in ashore.screen()["prisoners"]


def test_capture_is_at_the_start_of_the_status_phase(ashore):
    ashore.corner("German 2A", "US 1A")
    assert "start of the Status Phase" in ashore.refusal("capture")
    ashore.play("phase")
    assert "start of the Status Phase" in ashore.refusal("capture")
    ashore.play("phase", to="transfers", skip_captures=True)
    assert "start of the Status Phase" in ashore.refusal("capture")


def test_a_choice_of_captors_is_never_guessed(ashore):
    ashore.corner("German 2A", "US 1A", "Buffalo 1")
    ashore.status_phase()
    assert "US 1A can capture German 2A and Buffalo 1 can" in ashore.refusal("capture", units=["German 2A"])
    assert "no more than those two" in ashore.refusal("capture", units=["US 1A", "Buffalo 1"])


def test_a_routed_squad_is_no_capture(ashore):
    ashore.corner("German 2A", "Buffalo 1")
    ashore.mark("German 2A", "routed")
    ashore.status_phase()
    assert "it was routed" in ashore.refusal("capture", units=["German 2A", "Buffalo 1"])
    ashore.next()
    ashore.place("Buffalo 1", "south")
    ashore.next(4)
    assert ashore.status()["winner"] == "german"


@pytest.fixture
def loaded(ashore):
    """In round 2, with German 1C a prisoner aboard Buffalo 1."""
    ashore.corner("German 1C", "Buffalo 1", "US 1A")
    ashore.capture("Buffalo 1")
    ashore.next()
    return ashore


def test_a_vehicle_takes_the_whole_squad_off_the_map(loaded):
    squad = loaded.unit("German 1C")
    assert squad["figures"] == {"Regular": 2, "MG Crew": 1}
    assert (squad["condition"], squad["aboard"], squad["next_to"]) == ("captured", "Buffalo 1", [])
    assert "off the map" in loaded.refusal("casualty", unit="German 1C")
    assert "off the map" in loaded.refusal("unload", units=["German 1C"])


def test_a_vehicle_cannot_take_part_of_a_squad(ashore):
    ashore.corner("German 1C", "Buffalo 1")
    ashore.status_phase()
    assert "whole squad" in ashore.refusal("capture", take="Regular")


def test_a_captured_squad_takes_one_of_the_two_places(loaded):
    assert "2 squads at most" in loaded.refusal("load", units=["Buffalo 1", "US 1A", "US 1B"])
    loaded.play("load", units=["Buffalo 1", "US 1A"])
    loaded.corner("German 2A", "Buffalo 1")
    loaded.status_phase()
    assert "2 squads at most" in loaded.refusal("capture")
    loaded.setting("Places for a captured squad", 0)
    loaded.capture()
    assert loaded.unit("German 2A")["aboard"] == "Buffalo 1"


def test_heavy_damage_lets_the_prisoners_out_still_disrupted(loaded):
    loaded.mark("Buffalo 1", "light")
    assert loaded.unit("German 1C")["condition"] == "captured"
    outcome = loaded.mark("Buffalo 1", "heavy")
    squad = loaded.unit("German 1C")
    assert (squad["condition"], squad["aboard"], squad["next_to"]) == ("disrupted", None, ["Buffalo 1"])
    assert squad["figures"] == {"Regular": 2, "MG Crew": 1}
    assert outcome.notes == ["The German player puts German 1C in any hex next to Buffalo 1."]


def test_captives_go_into_empty_slots(ashore):
    ashore.lose("US 1A", "2 Regular")
    ashore.corner("German 1A", "US 1A")
    ashore.status_phase()
    assert "gives up nobody" in ashore.refusal("capture", take="Officer", give_up="Regular")
    ashore.capture(take="Regular, Officer")
    assert base(ashore, "US 1A") == ({"Regular": 1, "Officer": 1}, {"Regular": 1, "Officer": 1}, {})


def test_a_full_squad_gives_up_as_many_as_it_takes(ashore):
    ashore.corner("German 2A", "US 1B")
    ashore.status_phase()
    assert "must give up 2 figures, and not 1" in ashore.refusal("capture", take="2 Regular", give_up="Elite")
    ashore.capture(take="2 Regular", give_up="Elite, Regular")
    assert base(ashore, "US 1B") == ({"Regular": 2}, {"Regular": 2}, {"Regular": 1, "Elite": 1})


@pytest.mark.parametrize(("shortfall", "given"), [("No", 2), ("Yes", 1)])
def test_too_few_empty_slots_cost_an_american_for_every_captive(ashore, shortfall, given):
    ashore.setting("Give up only the shortfall", shortfall)
    ashore.lose("US 1A", "Regular")
    ashore.corner("German 2A", "US 1A")
    ashore.capture(take="2 Regular")
    assert base(ashore, "US 1A")[1:] == ({"Regular": 2}, {"Regular": given})


def test_a_captured_machine_gun_crew_counts_as_two(ashore):
    ashore.corner("German 1C", "US 1A")
    ashore.capture(take="MG Crew")
    assert base(ashore, "US 1A") == ({"Regular": 1, "Officer": 1}, {"MG Crew": 1}, {"Regular": 2})


def test_at_least_one_american_stays_on_the_base(ashore):
    ashore.corner("German 2A", "US 1A")
    ashore.status_phase()
    assert "at least one American" in ashore.refusal("capture", take="4 Regular")
    assert "cannot give 1 Officer" in ashore.refusal("capture", take="Officer")
    ashore.capture(take="3 Regular")
    assert base(ashore, "US 1A")[:2] == ({"Officer": 1}, {"Regular": 3})
    ashore.next()
    assert ashore.status()["open_captures"] == []
    assert "At least one American" in ashore.refusal("casualty", unit="US 1A", figures="Officer")
    ashore.lose("US 1B", "Regular")
    ashore.status_phase()
    assert "At least one American" in ashore.refusal("transfer", unit="US 1A", to="US 1B")


def test_displaced_figures_transfer_and_the_rest_leave_play(ashore):
    ashore.lose("US 1B", "Regular")
    ashore.corner("German 2A", "US 1A")
    ashore.capture(take="2 Regular")
    assert any("can transfer to US 1B" in note for note in ashore.status()["reminders"])
    assert "would need 5" in ashore.refusal("transfer", unit="US 1A", to="US 1B", figures="2 Regular")
    ashore.play("transfer", unit="US 1A", to="US 1B")
    assert ashore.unit("US 1B")["figures"] == {"Regular": 3, "Elite": 1}
    assert base(ashore, "US 1A") == ({"Regular": 1, "Officer": 1}, {"Regular": 2}, {"Regular": 1})
    assert "left play" in ashore.next().sentences[0]
    assert ashore.unit("US 1A")["displaced"] == {}
    assert ashore.row("RoundTrack", 1)["Americans lost"] == 2


def test_germans_left_behind_stay_in_play_and_other_squads_can_take_them(ashore):
    ashore.corner("German 2A", "US 1A", "US 1B")
    ashore.capture("US 1A")
    squad = ashore.unit("German 2A")
    assert (squad["figures"], squad["condition"]) == ({"Regular": 3}, "disrupted")
    assert ashore.status()["open_captures"] == [{"unit": "German 2A", "by": "US 1B"}]
    assert "left to other units" in ashore.refusal("capture", units=["US 1A"])
    assert "still open" in ashore.refusal("transfer", unit="US 1A", to="US 1B")
    ashore.capture("US 1B", take="3 Regular")
    squad = ashore.unit("German 2A")
    assert (squad["figures"], squad["condition"], squad["position"]) == ({}, "captured", None)


@pytest.fixture
def holding(ashore):
    """In round 2, with US 1A holding two captives."""
    ashore.corner("German 2A", "US 1A")
    ashore.capture(take="2 Regular")
    ashore.next()
    ashore.play("adjacent", units=["German 2A"], apart=True)
    return ashore


def test_captives_may_be_taken_as_casualties(holding):
    holding.lose("US 1A", "Regular", captive=True)
    assert base(holding, "US 1A") == ({"Regular": 1, "Officer": 1}, {"Regular": 1}, {})


def test_a_captive_can_be_handed_to_a_squad_with_room(holding):
    holding.lose("US 1B", "Regular")
    holding.status_phase()
    holding.play("transfer", unit="US 1A", to="US 1B", captive=True)
    assert [holding.unit(name)["captives"] for name in ("US 1A", "US 1B")] == [{"Regular": 1}, {"Regular": 1}]


def test_a_captured_officer_rallies_no_americans(ashore):
    ashore.corner("German 1A", "US 1B")
    ashore.capture(take="Officer")
    ashore.next()
    ashore.mark("US 1B", "disrupted")
    ashore.next()
    assert ashore.unit("US 1B")["condition"] == "pinned"


def test_the_americans_win_the_moment_a_captive_is_on_the_south_bank(holding):
    holding.play("load", units=["Buffalo 1", "US 1A"])
    holding.place("Buffalo 1", "river")
    assert holding.status()["winner"] is None
    outcome = holding.place("Buffalo 1", "south")
    assert outcome.notes == ["The game is over, and the Americans have won."]
    assert (holding.status()["winner"], holding.rows("ThisRound")[0]["Winner"]) == ("american", "American")
    assert "game is over" in holding.refusal("next")
    holding.undo()
    assert holding.status()["winner"] is None


def test_a_setting_makes_the_win_wait_for_the_end_of_the_round(loaded):
    loaded.setting("Win at once", "No")
    loaded.place("Buffalo 1", "south")
    assert loaded.status()["winner"] is None
    loaded.next()
    assert (loaded.status()["winner"], loaded.status()["round"]) == ("american", 2)


@pytest.mark.parametrize("at", ["north", "river"])
def test_prisoners_who_are_not_across_by_the_end_of_round_5_win_nothing(loaded, at):
    loaded.place("Buffalo 1", at)
    outcome = loaded.next(4)
    assert loaded.status()["winner"] == "german"
    assert outcome.notes == ["The game is over, and the Germans have won."]


def test_captives_who_fall_or_whose_guards_are_routed_win_nothing(holding):
    holding.mark("US 1A", "routed")
    assert (holding.row("RoundTrack", 2)["Captives held"], holding.screen()["prisoners"]) == (
        0,
        "The Americans hold no prisoner",
    )
    holding.undo()
    holding.lose("US 1A", "2 Regular", captive=True)
    holding.play("load", units=["Buffalo 1", "US 1A"])
    holding.place("Buffalo 1", "south")
    assert holding.status()["winner"] is None


@pytest.mark.parametrize("damage", ["destroyed", "heavy"])
def test_prisoners_who_get_out_beside_their_guards_can_be_captured_again(ashore, damage):
    ashore.corner("German 1A", "Buffalo 1")
    ashore.capture()
    ashore.next()
    ashore.play("load", units=["Buffalo 1", "US 1A"])
    ashore.mark("Buffalo 1", damage)
    if damage == "heavy":
        ashore.play("unload", units=["US 1A"])
    assert ashore.status()["open_captures"] == [{"unit": "German 1A", "by": "US 1A"}]
    ashore.next(skip_captures=True)
    assert ashore.unit("German 1A")["condition"] == "disrupted"
    ashore.capture()
    assert ashore.unit("US 1A")["captives"] == {"Regular": 1}


@pytest.fixture
def displaced(ashore):
    ashore.lose("US 1B", "2 Regular")
    ashore.corner("German 1A", "US 1A")
    ashore.capture()
    return ashore


def test_displaced_americans_are_shown_and_the_command_goes_on_with_a_note(displaced):
    assert displaced.row("Units", "US 1A")["Displaced"] == "1 Regular"
    assert displaced.next().notes == ["1 Regular, displaced from US 1A, could have joined US 1B by a transfer."]
    assert displaced.status()["round"] == 2


@pytest.mark.parametrize(("then", "regulars"), [(["The displaced of US 1A join US 1B"], 2), ([], 1)])
def test_next_round_stops_once_to_offer_the_transfer(displaced, then, regulars):
    displaced.press("Next Round")
    assert (displaced.status()["round"], displaced.moves()[0]) == (1, "The displaced of US 1A join US 1B")
    assert displaced.screen()["prompt"] == "US 1A has 1 displaced figure. Transfer them, or they leave play."
    for label in (*then, "Next Round"):
        displaced.press(label)
    assert (displaced.status()["round"], displaced.unit("US 1B")["figures"]["Regular"]) == (2, regulars)


def test_a_squad_with_displaced_figures_may_send_one_of_its_own_first(displaced):
    displaced.play("transfer", unit="US 1A", to="US 1B", figures="Officer")
    assert [displaced.unit("US 1A")[part] for part in ("figures", "displaced")] == [{"Regular": 2}, {"Regular": 1}]
    displaced.play("transfer", unit="US 1A", to="US 1B")
    assert displaced.unit("US 1B")["figures"] == {"Regular": 2, "Elite": 1, "Officer": 1}


def test_a_buffalo_that_has_spent_its_movement_cannot_win_short_of_a_correction(ashore):
    ashore.play("amend", unit="US 1A", figures="Officer", captives="Regular")
    assert "the river alone costs it 8" in ashore.refusal("home", unit="US 1A")
    ashore.play("load", units=["Buffalo 1", "US 1A"])
    spent = "Buffalo 1 has only 6 movement points in a round, and with this move the river alone costs it 8."
    assert ashore.refusal("place", units=["Buffalo 1"], at="south") == spent
    assert ashore.refusal("home", unit="US 1A") == spent
    ashore.choose("Buffalo 1")
    assert [label for label in ashore.moves() + ashore.shown("small") if "Drive" in label or "home" in label] == []
    ashore.play("amend", unit="Buffalo 1", position="south")
    assert ashore.status()["winner"] == "american"
    ashore.undo()
    ashore.next()
    assert ashore.place("Buffalo 1", "south").notes == ["The game is over, and the Americans have won."]


def test_a_capture_is_offered_when_its_time_comes_and_costs_nobody_an_action(ashore):
    ashore.fire("German 2A", "US 1A", suppress=True, attack=6611)
    assert [label for label in ashore.moves() if "capture" in label] == []
    assert "start of the Status Phase" in ashore.refusal("capture")
    assert (ashore.stage(), ashore.turn()) == ("action", ("american", 2))
    ashore.press("End the Action Phase")
    ashore.press("That is right")
    assert ashore.moves()[:2] == ["US 1A captures 1 Regular from German 2A, for 1 Regular", "Pass up the capture"]


def test_only_its_own_button_passes_up_a_capture(ashore):
    ashore.corner("German 2A", "US 1A")
    for stage in ("adjacency", "captures"):
        ashore.press("Next Round")
        assert ashore.stage() == stage
    assert ashore.press("Next Round") == [
        "A capture is still open: US 1A can capture German 2A. Make it, or pass it up."
    ]
    assert ashore.press("Pass up the capture")[0] == "US 1A passes up the capture of German 2A."
    assert ashore.stage() == "transfers"


def test_to_pass_up_one_capture_leaves_the_others_open(ashore):
    ashore.corner("German 1A", "US 1A")
    ashore.corner("German 2A", "Buffalo 1")
    for label in ("Next Round", "That is right"):
        ashore.press(label)
    assert ashore.press("Pass up the capture") == ["US 1A passes up the capture of German 1A."]
    assert ashore.status()["open_captures"] == [{"unit": "German 2A", "by": "Buffalo 1"}]
    assert "has passed up" in ashore.refusal("capture", units=["US 1A"])
    ashore.press("Buffalo 1 captures German 2A")
    ashore.next()
    assert ashore.status()["open_captures"] == [{"unit": "German 1A", "by": "US 1A"}]


def test_a_capture_is_booked_to_the_captor_with_the_figures_taken(ashore):
    ashore.corner("German 1A", "US 1A")
    ashore.corner("German 2A", "Buffalo 1")
    ashore.capture("US 1A", take="2 Regular")
    ashore.capture("Buffalo 1")
    columns = ("Player", "Formation", "Unit", "Amount", "Result")
    assert [tuple(map(row.get, columns)) for row in ashore.rows("Events") if row["Event"] == "capture"] == [
        ("American", "American Division One", "US 1A", 2, "German 1A"),
        ("American", "American Division One", "Buffalo 1", 4, "German 2A"),
    ]


def test_the_ticks_allow_no_capture_that_the_scenario_forbids(ashore):
    ashore.corner("German 1C", "US 1A")
    for label in ("Next Round", "That is right"):
        ashore.press(label)
    ashore.answer("Take", "MG Crew")
    ashore.answer("Take", "Regular")
    # The other Regular would fill the fourth slot, which is the last American's.
    assert (ashore.shown("first"), ashore.lit()) == (["Regular", "MG Crew"], ["first_1", "first_2"])
    ashore.press(ashore.moves()[0])
    assert base(ashore, "US 1A") == ({"Officer": 1}, {"Regular": 1, "MG Crew": 1}, {"Regular": 3})


def test_nobody_is_asked_to_make_room_where_there_is_some(ashore):
    ashore.lose("US 1A", "Regular")
    ashore.corner("German 2A", "US 1A")
    ashore.press("Next Round")
    ashore.press("That is right")
    assert (ashore.shown("first"), ashore.shown("second")) == (["Regular"] * 4, [])


@pytest.mark.parametrize("mover", ["US 1A", "German 2A"])
@pytest.mark.parametrize("how", ["button", "command"])
def test_adjacency_is_not_carried_past_a_move(ashore, mover, how):
    ashore.join("German 2A", "US 1A")
    if how == "button":
        ashore.count_actions()
        ashore.press(f"Move {mover}", mover)
    else:
        ashore.mark(mover, "activated")
    ashore.mark("German 2A", "disrupted")
    ashore.press("End the Action Phase")
    assert "German 2A is next to no enemy." in ashore.screen()["prompt"]
    ashore.press("That is right")
    assert (ashore.stage(), ashore.unit("German 2A")["condition"]) == ("transfers", "pinned")


def test_adjacency_is_asked_in_each_round_in_which_it_matters(ashore):
    ashore.join("German 2A", "US 1A")
    ashore.press("Next Round")
    assert ashore.status()["round"] == 2
    ashore.mark("German 2A", "pinned")
    for number, ticks, condition in ((3, [], "pinned"), (4, ["first_1"], "normal")):
        ashore.press("Next Round")
        assert ashore.stage() == "adjacency"
        for label in (*ticks, "Next Round"):
            ashore.press(label)
        assert (ashore.status()["round"], ashore.unit("German 2A")["condition"]) == (number, condition)
