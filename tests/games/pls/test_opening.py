"""The green button walks through the opening of a turn, in the order of the series' rules."""

import pytest

from tests.support.players import in_memory
from turnsheet.engine.commands import Command
from turnsheet.errors import Question


def walk(player):
    """Click the green button until a formation is to be activated. Gives each prompt, with the button's words."""
    seen = []
    while player.status()["stage"] == "orders":
        seen.append((player.screen()["prompt"], player.moves()[0]))
        player.click_on("move_1")
        assert len(seen) < 30
    return seen


def steps(seen):
    return list(dict.fromkeys(prompt.partition(":")[0] for prompt, _ in seen))


@pytest.fixture
def on_3_january():
    """With activations on the first turn, and a loss in it."""
    player = in_memory()
    player.next()
    player.play("first", player="Axis")
    player.play("lose", unit="I/10 Pz Bn")
    player.next(dice={"repl": 6})
    return player


def test_it_takes_the_real_order_and_spends_every_primary_before_the_roll(on_3_january):
    seen = walk(on_3_january)
    assert steps(seen) == ["Weather", "Arrivals", "Replacements", "Orders", "First player"]
    assert seen[1][0].startswith("Arrivals: bring on 26 units (") and "711 Inf Div" in seen[1][0]
    assert seen[2][1] == "Replace I/10 Pz Bn"
    status = on_3_january.status()
    assert (status["allotments"]["primary"], status["left"]["allotments"]["primary"]) == (4, 0)


def test_a_step_with_nothing_in_it_is_left_out():
    player = in_memory()
    player.click("Good")
    player.next()
    player.click("Run the activations")
    assert walk(player) == [
        ("Orders: 1 Primary activation to give.", "Primary for 96 Inf Div"),
        ("First player: the scenario says who goes first.", "Axis goes first"),
    ]


def test_the_assignment_comes_before_the_orders_when_a_unit_waits_for_an_hq():
    player = in_memory(start="6 Jan")
    player.next(2)
    player.click("Run the activations")
    while not player.screen()["prompt"].startswith("Assignment: you can assign Philipp Pz KG"):
        player.click_on("move_1")
    player.click("6 Pz Div")
    player.click("Assign Philipp Pz KG to 6 Pz Div")
    player.click("One more Arty Point for 6 Pz Div")
    assert (player.row("OOB", "Philipp Pz KG")["Formation"], player.row("Formations", "6 Pz Div")["Pool Arty"]) == (
        "6 Pz Div",
        1,
    )
    assert steps(walk(player)) == ["Assignment", "Orders", "First player"]


def test_in_the_weathers_step_its_buttons_are_for_today_and_both_conditions_can_change(on_3_january):
    player = on_3_january
    player.click("Good")
    player.click("Poor trafficability")
    assert [player.status()[key] for key in ("weather", "trafficability")] == player.chosen() == ["Good", "Poor"]
    assert (player.screen()["next_day"], player.moves()[0]) == ("Today, 3 Jan", "The weather is right")
    player.click("The weather is right")
    assert (player.screen()["next_day"], "Back to the weather" in player.moves()) == ("For the next turn, 4 Jan", True)


def test_too_many_picks_for_the_primaries_are_said_and_none_is_dropped(on_3_january):
    player = on_3_january
    while not player.screen()["prompt"].startswith("Orders"):
        player.click_on("move_1")
    for name in ("1 Pz Div", "3 SS Pz Div", "5 SS Pz Div", "6 Pz Div", "96 Inf Div"):
        player.click(name)
    assert ("You have picked 5" in player.screen()["prompt"], player.row("Shown", "move_1")["Tone"]) == (
        True,
        "waiting",
    )


def test_too_many_picks_for_a_pool_are_said_and_the_green_button_does_not_pass_the_step():
    player, units = in_memory(start="3 Jan"), ["I/284 Inf Bn", "II/284 Inf Bn", "I/744 Inf Bn", "II/744 Inf Bn"]
    player.next()
    player.play_all(*(("lose", {"unit": name}) for name in units))
    player.next()
    player.play("pool", pool="Non-AV", points=3)
    player.click("Run the activations")
    while not player.screen()["prompt"].startswith("Replacements"):
        player.click_on("move_1")
    player.pick("ToDo", *units)
    assert player.screen()["prompt"] == "You have picked 4 Non-AV units, and that pool has 3 steps. Pick fewer."
    assert (player.moves()[0], player.row("Shown", "move_1")["Tone"]) == ("Replace 4 units", "waiting")


def test_each_side_has_its_own_steps_and_the_screen_shows_that_side(on_3_january):
    player = on_3_january
    player.undo()
    player.paste("Activations2", "From", [["2 Jan", "27 Jan", 1, 1]])
    player.play("add", name="Ash Inf Bn", formation="Ash Div", player="Soviet")
    player.next()
    while not player.screen()["prompt"].startswith("Soviet orders"):
        assert player.row("Shown", "side_1")["Tone"] == "side 1 in sight"
        player.click_on("move_1")
    assert (player.row("Shown", "side_2")["Tone"], player.moves()[0]) == ("side 2 in sight", "Primary for Ash Div")


def test_several_formations_get_their_primaries_in_one_click(on_3_january):
    player, names = on_3_january, ["3 SS Pz Div", "5 SS Pz Div", "6 Pz Div", "96 Inf Div"]
    while not player.screen()["prompt"].startswith("Orders"):
        player.click_on("move_1")
    for name in names:
        player.click(name)
    player.click("Primary for 4 formations")
    given = {each["formation"] for each in player.status()["formations"] if each["activation"] == "Primary"}
    assert (given, player.moves()[0]) == ({*names}, "Roll for first player")


def test_primaries_that_the_player_has_left_unspent_are_not_asked_about_again(on_3_january):
    player = on_3_january
    while "Leave 4 Primary unspent, and roll for first player" not in player.moves():
        player.click_on("move_1")
    offer = player.session().on_the_screen().offers.usual[1]
    player.session().play([Command(offer.command, offer.args)], by_button=True)
    assert player.status()["first_player"]


def test_unspent_primaries_have_a_way_back_until_a_formation_moves(on_3_january):
    player = on_3_january
    with pytest.raises(Question, match="4 Primary"):
        player.session().play([Command("first")], by_button=True)
    player.play("first", player="Axis")
    player.click("Back to the orders")
    assert [move.partition(" for ")[0] for _, move in walk(player)] == ["Primary"] * 4
    assert player.status()["first_player"] == "Axis"


def test_going_on_and_back_is_not_logged(on_3_january):
    player, rows = on_3_january, on_3_january.rows("GameLog")
    player.click("The weather is right")
    player.click("That is done on the map")
    player.click("Back to the arrivals")
    assert (player.rows("GameLog"), player.moves()[0]) == (rows, "That is done on the map")
