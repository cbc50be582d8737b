"""The Activation screen: values, then the odds, then the roll, and each move in its place."""

from tests.games.pls.fighters import GUNS, INF, LAST_STEP, MORE_RIFLES, PZ, RIFLES, STG, TANKS, face_off, lost


def places(player, *prefixes):
    return {words: part for part, words in player.screen().items() if part.startswith(prefixes)}


def green(player):
    return [row["Words"] for row in player.rows("Shown") if row["Tone"] == "go"]


def rolls(player):
    return [row for row in player.rows("GameLog") if row["Kind"] == "fight"]


def test_values_come_first_by_clicks_alone_and_roll_nothing(battle):
    player = battle(rated=False)
    face_off(player, PZ, RIFLES)
    assert player.screen()["prompt"].startswith(f"What is printed on the Deployed face of {PZ}?")
    assert (player.odds_shown(), green(player)) == ({}, [])
    for question, label in {"AR": "4", "AV": "3", "Kind": "Red", "Has": "Hard", "Range": "2"}.items():
        player.answer(question, label)
    assert green(player) == ["Keep these values"]
    player.click("Keep these values")
    player.answer("AR", "2")
    player.click("Keep them for all 3 of this type in Elm Corps")
    assert player.unit(PZ)["faces"] == {
        "deployed": {"ar": 4, "av_value": 3, "range": 2, "traits": ["Red", "Hard"]},
        "move": {"ar": None, "av_value": None, "range": None, "traits": []},
    }
    assert [player.unit(unit)["ar"] for unit in (RIFLES, MORE_RIFLES, LAST_STEP, TANKS)] == [2, 2, 2, None]
    assert (player.odds_shown()["Shock"]["Net"], rolls(player), green(player)) == ("+3", [], ["Finish Oak Div"])


def test_a_unit_of_a_known_type_takes_one_click(battle):
    player = battle(("add", {"name": "4 Elm Inf Bn", "formation": "Elm Corps"}))
    face_off(player, INF, "4 Elm Inf Bn")
    assert [label for label, is_on in player.answers("AR").items() if is_on] == ["1"]  # the commonest
    assert f"As {RIFLES}: AR 2, infantry" in player.moves()
    player.click(*green(player))
    assert player.odds_shown()["Attack"]["Net"] == "+2"


def test_only_the_face_in_use_is_asked_for_and_one_click_turns_a_unit_over(battle):
    player = battle(*(("rate", {"unit": unit, "face": "deployed", "ar": 3}) for unit in (INF, RIFLES)), rated=False)
    face_off(player, INF, RIFLES)
    assert player.odds_shown()["Attack"]["Net"] == "+0"
    player.click_on("face_of_2_2")
    assert player.screen()["prompt"].startswith(f"What is printed on the Move face of {RIFLES}?")
    player.answer("AR", "2")
    player.click("Assault arrow")
    player.click("Keep these values")
    assert (player.screen()["subtitle_2"], player.odds_shown()["Attack"]["Net"]) == ("AR 2 · Unprepared", "+1")


def test_a_support_is_asked_for_its_av_and_not_for_an_ar(battle):
    player = battle(("support", {"unit": GUNS}), ("rate", {"unit": GUNS, "clear": ["ar", "av"], "traits": "none"}))
    face_off(player, PZ, RIFLES)
    assert (player.screen()["title_2"], player.answers("AR")) == (GUNS, {})
    player.answer("AV", "5")
    player.click("Limited")
    player.click("Keep these values")
    assert player.odds_shown()["Engage"] == {
        **{"Net": "+0", "You lose": "8%", "They lose": "8%", "They retreat": "-"},
        "Remark": "Support drops 72%",
    }


def test_a_slip_in_the_values_is_mended_on_the_card(battle):
    player = battle()
    face_off(player, INF, RIFLES)
    player.click("AR 2 · infantry")
    player.answer("AR", "4")
    player.click("Cancel")
    assert player.odds_shown()["Attack"]["Net"] == "+1"
    player.click("AR 2 · infantry")
    player.answer("AR", "4")
    player.click("Keep these values")
    assert player.odds_shown()["Attack"]["Net"] == "-1"
    player.click("AR 4 · infantry")
    player.answer("AR", "2")
    player.click("Keep these values")
    assert player.odds_shown()["Attack"]["Net"] == "+1"


def test_only_what_bears_on_an_open_fight_is_asked(battle):
    player = battle()
    face_off(player, PZ, TANKS)
    assert [list(player.answers(question)) for question in ("Across", "With", "Also", "Range")] == [
        [],
        ["Double Objective"],
        [],
        ["1", "2"],
    ]
    face_off(player, INF, RIFLES)
    assert [list(player.answers(question)) for question in ("Hex", "Across", "With", "Range")] == [
        ["Open", "Woods", "Forest", "Marsh", "Rolling", "Village", "City", "Urban"],
        ["Stream", "River", "Massive River", "Slope"],
        ["Double Objective", "Assist", "Arty suppression", "Air suppression"],
        [],
    ]
    player.click("Barrage", dice={"roll": 1})
    assert list(player.answers("With")) == ["Double Objective", "Assist"]


def test_what_was_said_of_a_hex_lasts_until_another_is_picked(battle):
    player = battle()
    face_off(player, PZ, RIFLES)
    player.click("City")
    player.click("By fire", dice={"roll": 1})
    player.pick("SideUnits", INF)
    assert (player.answers("Hex")["City"], player.odds_shown()["Attack"]["Net"]) == (True, "-1")
    player.pick("SideUnits2", MORE_RIFLES)
    assert player.answers("Hex")["Open"]


def test_a_second_unit_of_ones_own_is_the_assist(battle):
    player = battle()
    player.pick("SideUnits", INF)
    player.pick("SideUnits", INF, STG)
    player.pick("SideUnits2", RIFLES)
    assert player.odds_shown()["Attack"]["Net"] == "+2"
    player.click("Attack", dice={"roll": 3})
    face_off(player, STG, TANKS)
    assert player.odds_shown()["Engage"] == {"Remark": "done after its attack"}


def test_a_unit_is_proposed_for_a_target_but_never_another_for_the_same_hex(battle):
    player = battle()
    player.pick("SideUnits2", RIFLES)
    assert (player.screen()["title_1"], player.picked("SideUnits")) == (INF, [INF])
    player.pick("SideUnits2", TANKS)
    assert (player.screen()["title_1"], player.picked("SideUnits")) == (PZ, [PZ])
    for _ in range(2):
        player.click("Engage", dice={"roll": 2})
    assert (player.screen()["title_1"], player.odds_shown()["Engage"]) == (PZ, {"Remark": "no Fire Event left"})


def test_a_unit_with_a_fire_event_left_stays_for_the_next_hex(battle):
    player = battle()
    face_off(player, PZ, TANKS)
    player.click("Engage", dice={"roll": 9})
    player.pick("SideUnits2", RIFLES)
    assert (player.screen()["title_1"], player.odds_shown()["Attack"]) == (PZ, {"Remark": "needs the arrow"})
    player.click("Barrage", dice={"roll": 1})
    assert player.screen()["title_1"] == PZ


def test_ctrl_adds_to_the_picks_that_are_no_longer_selected(battle):
    player = battle()
    player.pick("SideUnits2", RIFLES)
    player.click("Woods")
    for table, unit in (("SideUnits2", MORE_RIFLES), ("SideUnits", STG)):
        player.play("pick", table=table, rows=[unit], adding=True)
    assert player.paragraph("reasons").startswith("Attack: AR 3, Assist +1, against AR 2, Two units +1, In Terrain +1.")


def test_a_partial_snafu_has_no_double_objective(battle):
    player = battle(snafu=5)
    face_off(player, PZ, TANKS)
    assert player.answers("With") == {}
    (note,) = player.play("engage", unit=PZ, on=[TANKS], **{"with": ["Double Objective"]}).notes
    assert "only one objective" in note


def test_armor_is_not_taken_for_infantry_and_its_other_face_is_a_start(battle):
    player = battle(("rate", {"unit": RIFLES, "ar": 2}), rated=False)
    face_off(player, PZ, RIFLES)
    player.answer("AR", "4")
    assert (green(player), player.answers("Has")["Assault arrow"]) == ([], False)
    player.play("rate", unit=PZ, face="deployed", ar=4, av=3, traits="red hard")
    player.click_on("face_of_1_2")
    assert green(player) == []
    player.answer("AR", "3")
    player.click("Keep these values")
    assert player.screen()["subtitle_1"] == "AR 3 · Red AV 3 · Hard"


def test_the_instructions_outlast_the_step_that_the_defender_picks(battle):
    player = battle()
    player.play("attack", unit=INF, on=[RIFLES, MORE_RIFLES], net=1, dice={"roll": 12})
    assert player.screen()["headline"] == "The defenders lose 2 steps and retreat"
    player.click(f"{MORE_RIFLES} loses a step")
    assert player.screen()["headline"] == f"{MORE_RIFLES} loses 1 step"
    assert player.paragraph("to_do").startswith(f"Retreat {RIFLES} and {MORE_RIFLES} on their Move faces")


def test_keeping_values_has_a_place_that_no_other_move_takes(battle):
    player = battle(("add", {"name": "4 Elm Inf Bn", "formation": "Elm Corps"}))
    face_off(player, INF, "4 Elm Inf Bn")
    before = places(player, "move_")
    player.click("Keep these values")
    assert places(player, "move_").items() < before.items()


def test_each_move_keeps_its_place_and_a_closed_fight_is_under_more(battle):
    player, seen = battle(), []
    for mine, theirs in ((PZ, TANKS), (INF, RIFLES), (STG, RIFLES), (PZ, TANKS)):
        face_off(player, mine, theirs)
        seen.append(places(player, "roll_", "move_"))
    assert all(each == seen[0] for each in seen) and seen[0]["Finish Oak Div"] == "move_1"
    assert "the hex has AV" in player.session().on_the_screen().buttons[seen[0]["Shock"]].advice
    rare = []
    while "Back" not in player.screen().values():
        player.click("More")
        assert player.moves()[0] == "Finish Oak Div"
        rare += player.moves()[1:]
    assert rare[:3] == ["Attack all the same", "Shock all the same", "By fire all the same"]
    assert not [label for label in rare if label.startswith("Destroy")]


def test_the_result_is_a_headline_with_its_dice_and_what_to_do(battle):
    player = battle()
    face_off(player, PZ, TANKS)
    player.click("Engage", dice={"roll": "4,5"})
    assert [player.screen()[part] for part in ("dice", "headline", "reckoning", "to_do")] == [
        "4  5",
        f"{TANKS} loses a step and retreats",
        f"Engagement by {PZ}: 9, +2, makes 11",
        f"Retreat {TANKS} 3 hexes on its Move face.",
    ]
    player.undo()
    assert ("dice" in player.screen(), player.screen()["headline"][:9], lost(player)) == (False, "Took back", {})


def test_declining_a_second_activation_and_activating_the_next_formation_is_one_click(battle):
    primary, tired = {"formation": ["Oak Div"], "type": "Primary"}, {"formation": "Elm Corps", "level": 1}
    player = battle(("activate", primary), ("fatigue", tired))
    player.click("Finish Oak Div")
    player.pick("Side2", "Elm Corps")
    assert (green(player), player.odds_shown()["SNAFU"]["Net"]) == (["Try a second for Oak Div"], "-1")
    outcome = player.click("No second. Activate Elm Corps", dice={"snafu": 8})
    assert (outcome.notes, player.screen()["headline"]) == ([], "Elm Corps: Full SNAFU")
    assert outcome.sentences[0] == "Oak Div does not try for a second activation."


def test_each_of_40_formations_is_reached_with_the_odds_in_sight(axis):
    player = axis(on=5)
    names = [f"{number} Rifle Div" for number in range(101, 141)]
    player.play_all(*(("add", {"name": f"{name[:3]} Rgt", "formation": name, "player": "Soviet"}) for name in names))
    player.play_all(*(("fatigue", {"formation": name, "level": 2}) for name in names), ("first", {"player": "Soviet"}))
    for pager, name in (("side2_on", names[-1]), ("side2_back", names[1])):
        player.click_on(pager)
        assert (name in player.screen().values(), player.odds_shown()["SNAFU"]["Net"]) == (True, "-2")
        player.pick("Side2", name)
        assert (player.odds_shown()["SNAFU"]["Remark"], player.picked("Side2")) == (name, [name])
