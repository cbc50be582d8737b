"""The plain turn on the Turn screen: the weather, a loss, a new formation, and Konrad III's exit."""

import pytest

from tests.support.players import in_memory
from turnsheet.engine.commands import Command
from turnsheet.errors import Illegal, Malformed, Question


def on(day, **args):
    player = in_memory(start=f"{day} Jan", **args)
    player.next()
    return player


def green(player):
    return [row["Words"] for row in player.rows("Shown") if row["Tone"] == "go"]


def press(player, button, **answers):
    """Click a button that always does the same."""
    button = player.rules.all_buttons[button]
    return player.session().play([Command(button.action, answers)], by_button=True)


def lose(player, typed=None, **answers):
    player.fill("Unit", typed)
    return press(player, "loss_by_name", **answers)


def unit(player, name):
    return next(each for each in player.status()["units"] if each["unit"] == name)


def listed(player):
    return {line["Units"]: line["Steps"] for line in player.listing("ForALoss")}


def test_next_turn_is_the_one_green_button_and_has_one_place():
    player = in_memory()
    for _ in range(2):
        assert green(player) == ["Next Turn"]
        assert list(player.screen().values()).count("Next Turn") == 1
        player.next()
    player.click("Run the activations")
    assert (green(player), player.screen()["next_turn"]) == (["The weather is right"], "Next Turn")


def test_the_weather_is_a_click_and_stays_until_it_is_changed():
    player = on(5)
    assert player.chosen() == ["Normal", "Normal"]
    player.click("Good")
    player.click_on("trafficability_1")
    assert (player.chosen(), player.status()["weather"]) == (["Good", "Poor"], "Normal")
    player.play("snafu", formation="3 SS", activate=True)  # which lets go of all other picks
    player.next(dice={"air": 4})
    status = player.status()
    assert (status["weather"], status["trafficability"], status["air"]) == ("Good", "Poor", 4)
    player.next()
    assert (player.status()["weather"], player.chosen()) == ("Good", ["Good", "Poor"])


def test_undo_offers_the_weather_of_the_turn_that_it_takes_back_and_redo_leaves_none_behind():
    player = on(5)
    player.next(weather="Poor")
    player.next(weather="Good")
    player.click("6 Pz Div")
    player.undo()
    assert player.chosen()[0] == "Good"
    player.undo()
    assert player.chosen()[0] == "Poor"
    player.redo()
    player.redo()
    assert player.chosen()[0] == "Good"


def test_no_move_slides_under_the_mouse_when_the_last_air_point_is_spent():
    player = in_memory(start="5 Jan")
    player.next(dice={"air": 5})  # 2 points in Normal weather
    before = player.moves()
    player.click("Spend an air point")
    player.click("Spend an air point")
    assert (player.moves(), player.status()["left"]["air"]) == (before, 0)
    assert "air" not in [offer["command"] for offer in player.status()["offers"]]
    with pytest.raises(Illegal, match="this turn has 0 left"):
        player.click("Spend an air point")


def test_just_now_has_a_new_turn_in_one_line_and_the_earlier_moves_under_the_last():
    player = on(7)
    lose(player, "I/10 Pz")
    lines = [player.screen().get(f"JustNow.{line}.0") for line in (1, 2)]
    assert lines == [
        "I/10 Pz Bn (8 Pz Div) loses 1 step: 1 lost in all.",
        "Turn 1, 7 Jan 1945: Normal weather, Normal trafficability.",
    ]


def test_a_loss_is_a_pick_and_a_click_and_its_printed_steps_are_one_more():
    player = on(7)
    player.click("8 Pz Div")
    player.pick("ForALoss", "I/98 PG Bn")
    press(player, "loss_by_name")
    press(player, "loss_by_name")
    assert listed(player)["I/98 PG Bn"] == "2 lost"
    player.click("6")
    assert (listed(player)["I/98 PG Bn"], unit(player, "I/98 PG Bn")["steps"]) == ("●●●●○○", 4)
    player.click("Destroy")
    assert listed(player)["I/98 PG Bn"] == "dead"


def test_a_unit_that_is_no_longer_in_sight_takes_no_loss():
    player = on(7)
    lose(player, "I/98")
    for label in ("6 Pz Div", "Soviet"):
        player.click(label)
        with pytest.raises(Malformed, match="Type part of a unit's name"):
            lose(player)


def test_an_unknown_unit_is_added_with_its_loss_as_one_click_after_one_question():
    player = on(2)
    player.click("3 SS Pz Div")
    with pytest.raises(Question, match="II/3 SS Pz Bn is a new unit") as question:
        lose(player, "II/3 SS Pz Bn")
    assert (question.value.suggestion, "the Axis side" in question.value.words) == ("3 SS Pz Div", True)
    assert lose(player, "II/3 SS Pz Bn", formation="3 SS Pz Div").notes == []
    added = unit(player, "II/3 SS Pz Bn")
    assert (added["formation"], added["av"], added["steps_lost"]) == ("3 SS Pz Div", True, 1)
    assert (player.picked("ForALoss"), player.row("StepLoss", "Unit")["Entry"]) == (["II/3 SS Pz Bn"], None)
    player.undo()
    assert "II/3 SS Pz Bn" not in [each["unit"] for each in player.status()["units"]]


def test_an_unknown_unit_goes_to_the_side_in_sight_and_never_into_the_others_formation():
    player = on(2)
    player.click("Soviet")
    with pytest.raises(Illegal, match="3 SS Pz Div is the Axis"):
        lose(player, "110 Tank Bde", formation="3 SS")
    lose(player, "110 Tank Bde", formation="Independent")
    assert [unit(player, "110 Tank Bde")[key] for key in ("player", "formation")] == ["Soviet", None]


def test_a_name_that_fits_several_units_is_asked_about_and_next_turn_waits_for_the_answer():
    player = on(3)
    assert lose(player, "284").sentences == []
    fitting = ["I/284 Inf Bn (96 Inf Div) loses a step", "II/284 Inf Bn (96 Inf Div) loses a step"]
    assert player.moves() == [*fitting, "None of these: a new unit", "Cancel"]
    with pytest.raises(Question, match="'284' is not marked"):
        press(player, "next")
    player.click(fitting[1])
    assert (unit(player, "II/284 Inf Bn")["steps_lost"], green(player)) == (1, ["Next Turn"])


def test_a_new_name_that_is_part_of_a_known_one_is_not_taken_for_it():
    player = on(2)
    player.play("add", name="II/283 Inf Bn", formation="96 Inf Div")
    lose(player, "I/283 Inf Bn")
    player.click("None of these: a new unit", formation="96")
    assert [unit(player, f"{number}/283 Inf Bn")["steps_lost"] for number in ("I", "II")] == [1, 0]


def test_destroy_and_printed_steps_are_for_the_typed_name_before_the_picked_unit():
    player = on(7)
    lose(player, "I/98")
    for name, label in (("196 pio", "4"), ("96 Fus", "Destroy")):
        player.fill("Unit", name)
        player.click(label)
    found = [unit(player, name) for name in ("I/98 PG Bn", "196 Pio Bn", "96 Fus Bicycle Bn")]
    assert [(each["strength"], each["status"]) for each in found] == [
        (None, "in play"),
        (4, "in play"),
        (None, "destroyed"),
    ]


def test_a_printed_strength_that_would_destroy_the_unit_is_asked_about():
    player = on(7)
    lose(player, "I/98")
    with pytest.raises(Question, match="I/98 PG Bn has lost 1 step, so with that printed strength it is destroyed"):
        player.session().play([Command("printed steps", {"strength": 1})], by_button=True)
    assert unit(player, "I/98 PG Bn")["status"] == "in play"


def test_part_of_a_name_of_the_other_side_is_asked_about_and_the_screen_then_turns_to_it():
    player = on(7)
    player.click("Soviet")
    assert lose(player, "I/98").sentences == []
    player.click("Axis: I/98 PG Bn (8 Pz Div) loses a step")
    assert player.picked("ForALoss") == ["I/98 PG Bn"]


def test_a_slip_in_a_formations_name_is_asked_about_and_an_ordinal_is_none():
    player = in_memory()
    with pytest.raises(Question, match="Do you mean 96 Inf Div"):
        lose(player, "Oak Bn", formation="96 inf dvi")
    lose(player, "Oak Bn", formation="96 inf dvi", meant="96 Inf Div")
    player.fill("Formation", "96 Inf Dvi (Elm Bn)")
    with pytest.raises(Question, match="Do you mean 96 Inf Div"):
        press(player, "add_formation")
    press(player, "add_formation", meant="96 Inf Div")
    player.play("add-formation", line="3rd SS Pz Div (Ash Bn)")
    homes = [unit(player, f"{name} Bn")["formation"] for name in ("Oak", "Elm", "Ash")]
    assert homes == ["96 Inf Div", "96 Inf Div", "3 SS Pz Div"]


@pytest.mark.parametrize(
    ("inside", "wanted"),
    [
        ("217 and 232 Gds Rifle Rgts; 85 AT Bn", ["217 Gds Rifle Rgt", "232 Gds Rifle Rgt", "85 AT Bn"]),
        ("I/126 PzGren, 23 Recon, 128 StuG Bn", ["I/126 PzGren Bn", "23 Recon Bn", "128 StuG Bn"]),
        ("II/9 SS Pz, 9 SS Pz Pio Bn", ["II/9 SS Pz Bn", "9 SS Pz Pio Bn"]),
    ],
)
def test_a_unit_that_says_its_own_branch_does_not_take_the_next_ones(inside, wanted):
    player = in_memory()
    player.fill("Formation", f"Oak Div ({inside})")
    press(player, "add_formation")
    assert list(listed(player)) == wanted


def test_each_side_has_its_own_reminders_and_its_own_air_points():
    player = in_memory()
    player.play("add", name="Ash Bn", formation="Ash Div", player="Soviet")
    player.next(dice={"air": 6})
    player.play("snafu", formation="96", type="Primary", dice={"snafu": 12})
    assert "Primary must go to" in str(player.turn_table())
    player.click("Soviet")
    assert ("Primary must go to" in str(player.turn_table()), player.moves()[-1]) == (False, "Axis spends an air point")


def test_a_heavy_tank_is_asked_about_as_it_dies():
    player = on(2)
    lose(player, "503 Hvy Pz Bn", formation="Independent")
    player.click("1")
    assert green(player) == ["Yes, a Heavy Tank unit"]
    player.click("Yes, a Heavy Tank unit", dice={"heavy": 3})
    assert (unit(player, "503 Hvy Pz Bn")["returns"], green(player)) == ("1945-01-05", ["Next Turn"])


def test_200_units_in_25_formations_take_25_lines():
    player = in_memory()
    before = len(player.status()["units"])
    player.click("Soviet")
    assert player.screen()["add_to"] == "Add to Soviet"
    for number in range(11, 36):
        regiments = ", ".join(f"{number}{each}" for each in range(1, 7))
        player.fill("Formation", f"{number} Rifle Div ({regiments} Rifle Rgt, {number} AT Bn, {number} Sapper Bn)")
        player.fill("Steps of each", "4")
        assert press(player, "add_formation").notes == []
    added = [each for each in player.status()["units"] if each["player"] == "Soviet"]
    assert (len(player.status()["units"]) - before, len(added), {each["steps"] for each in added}) == (200, 200, {4})
    assert list(listed(player))[:2] == ["351 Rifle Rgt", "352 Rifle Rgt"]


def test_in_play_the_line_for_a_formation_is_there_when_it_is_asked_for():
    player = on(2)
    assert "add_to" not in player.screen()
    assert press(player, "add_formation").sentences == []
    player.click("Add a formation")
    player.fill("Formation", "96 Inf Div (II/283, I/287 Inf Bn)")
    with pytest.raises(Question, match="is typed for Add"):
        press(player, "next")
    press(player, "add_formation")
    assert unit(player, "II/283 Inf Bn")["formation"] == "96 Inf Div"


def test_konrad_iii_asks_which_formations_leave_and_takes_more_without_an_undo():
    player = on(12)

    def away():
        return {each["formation"] for each in player.status()["formations"] if each["status"] == "withdrawn"}

    player.click("Konrad III: Exit Turn")
    assert (away(), green(player)) == (set(), ["Only Pape Pz KG leaves"])
    for name in ("3 SS Pz Div", "6 Pz Div", "5 SS Pz Div", "6 Pz Div"):
        player.click(name)
    player.click("These 3 formations leave")
    assert away() == {"Pape Pz KG", "3 SS Pz Div", "5 SS Pz Div"}
    player.click("More leave with Konrad III")
    player.click("711 Inf Div")
    player.click("711 Inf Div leaves too")
    assert (len(away()), green(player)) == (4, ["Next Turn"])


def test_a_formation_that_leaves_and_returns_is_in_the_table_also_without_a_listed_unit():
    player = on(12)
    player.play("surge", step="konrad-exit", leaves=["1 Pz Div", "96 Inf Div"])
    leaving = {formation: units for formation, units, _ in player.turn_table()["TAKE OFF"]}
    assert (leaving["1 Pz Div"], leaving["96 Inf Div"][:36]) == (
        "The whole formation",
        "The whole formation, with 196 PJ Mdr",
    )
    player.next(2)
    player.click("Konrad III enters south")
    assert ("1 Pz Div", "The whole formation", "With its surge") in player.turn_table()["BRING ON"]


def test_the_exit_is_not_offered_before_its_day_and_can_be_cancelled():
    player = on(11)
    assert "Konrad III: Exit Turn" not in player.moves()
    player.next()
    rows = player.rows("GameLog")
    player.click("Konrad III: Exit Turn")
    player.click("Cancel")
    assert (player.rows("GameLog"), green(player)) == (rows, ["Next Turn"])
