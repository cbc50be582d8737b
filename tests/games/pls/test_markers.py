"""Markers that keep themselves, and the rules that hold without the player's asking."""

import pytest

from tests.games.pls.fighters import set_up
from turnsheet.errors import Illegal, Question

OAK, PZ, INF, STG, RIFLES = "Oak Div", "Oak Pz Bn", "Oak Inf Bn", "Oak StG Bn", "1 Elm Inf Bn"


@pytest.fixture
def player(axis):
    """In the Orders Phase of 6 Jan, which is the second turn. Oak Inf Bn has lost a step, and could take one."""
    player = axis(on=5)
    figures = ("figures", {"formation": OAK, "arty": 2, "second": 1}), ("fatigue", {"formation": OAK, "level": 0})
    player.play_all(*set_up(), *figures, ("lose", {"unit": INF}))
    player.next(weather="Good", dice={"air": 6, "repl": 6})
    return player


def markers(player):
    return player.formation(OAK)["markers"]


def snafu(player, dice=12, **how):
    """Oak Div activates. Gives the modifier of its SNAFU roll."""
    said = " ".join(player.play("snafu", formation=OAK, activate=True, dice={"snafu": dice}, **how).sentences)
    return int(said.split("in all ")[1].split(")")[0].split(",")[0]) - dice if "in all" in said else 0


def whole_turn(player):
    modifier = snafu(player)
    player.play("done")
    player.next()
    return modifier


def test_one_answer_about_the_route_is_remembered_and_drives_the_trains_and_msr_blocked(player):
    player.pick("Side", OAK)
    player.click("Supply route cut")
    assert [(whole_turn(player), markers(player)) for _ in range(4)] == [
        (-3, ["Trains off map"]),
        (-4, ["MSR Blocked 1", "Trains off map"]),
        (-5, ["MSR Blocked 2", "Trains off map"]),
        (-5, ["MSR Blocked 2", "Trains off map"]),
    ]
    player.play("supply", formation=OAK, route="whole")
    assert [(whole_turn(player), markers(player)) for _ in range(2)] == [(-3, ["Ghost trains"]), (-1, ["Ghost trains"])]


def test_the_odds_before_the_roll_count_what_preparation_will_add(player):
    player.play_all(
        ("marker", {"formation": OAK, "name": "Mixed"}),
        ("activate", {"formation": OAK, "type": "Primary"}),
        ("first", {"player": "Axis"}),
    )
    # Of the 36 throws, 6, 20 and 10, and then 21, 14 and 1.
    assert player.odds_shown() == {
        "SNAFU": {"Net": "-2", "Fail": "17%", "Partial": "56%", "Full": "28%", "Remark": OAK}
    }
    player.click("Supply route cut")
    assert player.odds_shown() == {"SNAFU": {"Net": "-5", "Fail": "58%", "Partial": "39%", "Full": "3%", "Remark": OAK}}


def test_msr_blocked_rises_at_a_second_activation_too(player):
    player.play("marker", formation=OAK, name="Trains off map")
    assert snafu(player, type="Primary") == -4
    player.play("done")
    player.play("second")
    assert snafu(player) == -5


def test_trains_that_the_player_puts_back_take_msr_blocked_off(player):
    player.play("supply", formation=OAK, route="cut")
    assert [whole_turn(player), whole_turn(player)] == [-3, -4]
    player.play("marker", formation=OAK, name="Trains off map", off=True)
    assert (whole_turn(player), markers(player), player.formation(OAK)["supply"]) == (-1, ["Ghost trains"], "whole")


def test_msr_blocked_ends_and_bars_prepared_defense(player):
    player.play_all(("marker", {"formation": OAK, "name": "Prepared"}), ("supply", {"formation": OAK, "route": "cut"}))
    whole_turn(player)
    assert markers(player) == ["Prepared Defense", "Trains off map"]
    snafu(player)
    assert (markers(player), player.formation(OAK)["snafu"]) == (["MSR Blocked 1", "Trains off map"], "Full")
    with pytest.raises(Illegal, match="bars Prepared Defense"):
        player.play("marker", formation=OAK, name="Prepared")


def test_prepared_defense_needs_a_first_activation_and_an_arty_point(player):
    snafu(player, type="Primary")
    player.play("done")
    player.play("second")
    with pytest.raises(Illegal, match="only in a first activation"):
        player.play("marker", formation=OAK, name="Prepared")
    player.play("figures", formation="Elm Corps", arty=0)
    with pytest.raises(Illegal, match="needs an Arty Point"):
        player.play("marker", formation="Elm Corps", name="Prepared")


def test_mixed_adds_coordination_at_each_preparation(player):
    player.play("marker", formation=OAK, name="Mixed")
    assert [whole_turn(player), whole_turn(player)] == [-2, -2]
    player.play("marker", formation=OAK, name="Mixed", off=True)
    assert [whole_turn(player), whole_turn(player)] == [-1, 0]


@pytest.mark.parametrize(("move", "args"), [("supply", {"route": "cut"}), ("marker", {"name": "Trains off map"})])
def test_a_formation_that_is_cut_off_neither_recovers_nor_takes_replacements(player, move, args):
    assert f"Replace {INF}" in player.moves()
    player.play(move, formation=OAK, **args)
    assert f"Replace {INF}" not in player.moves()
    with pytest.raises(Illegal, match="supply route of Oak Div is cut"):
        player.play("replace", unit=INF)
    with pytest.raises(Illegal, match="no Recovery: its supply route is cut"):
        player.play("recover", formation=OAK, activate=True)
    snafu(player, dice=2)
    assert player.moves() == ["Finish Oak Div"]
    player.play("supply", formation=OAK, route="whole")
    player.click("Failure Flip for Oak Div")
    player.play("replace", unit=INF)
    assert ("Trains off map" in markers(player), player.unit(INF)["steps_lost"]) == (False, 0)


@pytest.mark.parametrize(("status", "steps_lost"), [("destroyed", 4), ("withdrawn", 0)])
def test_a_cut_route_bars_replacements_only_for_a_unit_in_play(player, status, steps_lost):
    """A unit on the map needs a whole route. A destroyed one, here of 5 steps, is rebuilt and waits for it."""
    player.play("supply", formation=OAK, route="cut")
    with pytest.raises(Illegal, match="supply route of Oak Div is cut"):
        player.play("replace", unit=INF)
    player.play("correct", unit=INF, status=status)
    notes = player.play("replace", unit=INF).notes
    assert player.unit(INF)["steps_lost"] == steps_lost
    assert any("waits off the map" in note for note in notes) == (status == "destroyed")


@pytest.mark.parametrize("activation", ["Primary", "Secondary"])
@pytest.mark.parametrize(
    ("why", "marker", "steps"),
    [("no Safe Path", "Tracks", 1), ("out of radius", "MSR Blocked 1", 2), ("both", "MSR Blocked 2", 3)],
)
def test_finishing_offers_isolation_losses(player, activation, why, marker, steps):
    player.play("marker", formation=OAK, name=marker)
    snafu(player, type=activation)
    player.click("Finish Oak Div")
    assert "is isolated" in player.screen()["prompt"]
    player.pick("SideUnits", PZ, STG)
    player.click(f"Isolated: {why}")
    assert [player.unit(unit)["steps"] for unit in (PZ, STG)] == [4 - steps, max(2 - steps, 0)]


def test_an_hq_retreats_for_a_level_of_fatigue_even_after_a_fail(player):
    snafu(player, dice=2)
    player.click("More")
    player.click("The HQ of Oak Div retreats")
    player.play("done")
    assert player.formation(OAK)["fatigue"] == "Fat-1"


def test_at_hq_assigned_asks_which_hq_and_the_unit_still_looks_independent(axis):
    player = axis(on=4)
    with pytest.raises(Question, match="To which formation's HQ is 219 Brm Bn assigned"):
        player.click("Assign 219 Brm Bn to an HQ")
    player.pick("Side", "6 Pz Div")
    assert player.click("Assign 219 Brm Bn to 6 Pz Div").notes == []
    row = player.row("OOB", "219 Brm Bn")
    assert (row["Formation"], row["Independent"]) == ("6 Pz Div", "Yes")
    assert "219 Brm Bn *" in [line["Unit"] for line in player.listing("SideUnits")]


def test_an_independent_unit_moves_in_its_phase_and_is_free_on_the_next_turn(player):
    assert player.play("attach", unit="219 Brm", to=OAK).notes == []
    player.play("attach", unit="219 Brm", off=True)
    with pytest.raises(Illegal, match="free on the next"):
        player.play("attach", unit="219 Brm", to="6 Pz Div")
    player.next()
    player.play("first")
    assert "before a turn's activations" in player.play("attach", unit="219 Brm", to="6 Pz Div").notes[0]
    for unit, to, why in (
        (PZ, "6 Pz Div", "Only an independent unit"),
        ("Philipp", "Elm Corps", "its own side"),
        ("239 StG", OAK, "status of 239 StG Bde is 'due'"),
    ):
        with pytest.raises(Illegal, match=why):
            player.play("attach", unit=unit, to=to)


def test_an_av_unit_goes_into_support_and_out(player):
    player.pick("SideUnits", STG)
    player.click("More")
    player.click(f"{STG} goes into Support")
    assert player.row("OOB", STG)["Support"] == "Yes"
    player.type("OOB", STG, "Support", None)
    player.update()
    assert player.unit(STG)["support"] is False
    with pytest.raises(Illegal, match="Only an AV unit"):
        player.play("support", unit=INF)


@pytest.mark.parametrize(("chart", "side"), [("OrderOfArrival", "Axis"), ("OrderOfArrival2", "Soviet")])
def test_units_arrive_with_a_surge(player, chart, side):
    row = {"Action": "Arrive", "Unit": "Ash Tank Bde", "Formation": "Ash Corps", "Group": "6 Gds Tank Army"}
    player.append(chart, row)
    player.next()
    assert player.unit("Ash Tank Bde")["status"] == "due"
    player.click("6 Gds Tank Army: Entry Turn")
    assert player.unit("Ash Tank Bde")["status"] == "in play"
    assert "Ash Tank Bde" in [each["unit"] for each in player.status()["players"][side]["arrivals"]]


def test_a_unit_that_is_due_arrives_if_a_surges_return_list_names_it(axis):
    player = axis(on=12)
    player.append("KonradReturns", {"Returns": "6/XVIII Alarm Bn", "In formation": "6 Pz Div"})
    player.play("surge", step="konrad-exit", side="south")
    player.next(2)
    player.play("surge", step="konrad-entry")
    assert ("6/XVIII Alarm Bn", "6 Pz Div") in player.listed("arrivals")
    assert ("I/26 Pz Bn", "6 Pz Div") in player.listed("arrivals")


@pytest.mark.parametrize(
    ("fight", "args", "tiring"),
    [
        *(("attack", {"unit": PZ}, 3), ("engage", {"unit": PZ}, 2), ("by-fire", {"unit": PZ}, 2)),
        *(("barrage", {}, 1), ("barrage", {"arty": 2}, 3)),  # it needs an objective, and two points need an attack
    ],
)
def test_a_plain_finish_rolls_the_fatigue_of_the_logged_fight(player, fight, args, tiring):
    snafu(player)
    player.play(fight, on=["Elm Tank Bde"], **args)
    tired = []
    for face in (1, 2, 3, 4):
        player.play("done", dice={"fatigue": face})
        tired.append(player.formation(OAK)["fatigue"] == "Fat-1")
        player.undo()
    assert tired == [face <= tiring for face in (1, 2, 3, 4)]


def test_after_a_fail_there_is_no_air_artillery_or_combat(player):
    assert "Spend an air point" in player.screen().values()
    snafu(player, dice=2)
    fight = {"unit": PZ, "on": ["Elm Tank Bde"]}
    for move, args in [
        *((move, fight) for move in ("attack", "engage", "by-fire")),
        *(("barrage", {"on": [RIFLES], points: 1}) for points in ("arty", "air")),
        *(("table", {"table": table, "column": column}) for table, column in (("Combat", None), ("Barrage", "Other"))),
        ("air", {}),
        ("arty", {}),
    ]:
        with pytest.raises(Illegal, match="after a Fail there is no air, artillery or combat"):
            player.play(move, **args)
    assert "Spend an air point" not in player.screen().values()


def test_there_is_no_barrage_without_points(player):
    snafu(player)
    player.play("barrage", on=[RIFLES], arty=2, dice={"roll": "1,1"})
    with pytest.raises(Illegal, match="Oak Div has 0 left"):
        player.play("barrage", on=[RIFLES])
    assert ("Barrage" in player.offered(), "Air strike" in player.offered()) == (False, True)
    player.play("pool", pool="air", points=0)
    with pytest.raises(Illegal, match="this turn has 0 left"):
        player.play("barrage", on=[RIFLES], air=1)
    assert player.offered() == ["Finish Oak Div", "Attack", "Engage", "Next Turn"]


def test_no_allotment_is_wasted_on_a_formation_that_is_done(axis):
    player = axis(on=20)
    player.play("snafu", formation="44 HuD", type="Reinforcements")
    player.play("done")
    with pytest.raises(Illegal, match="would be wasted"):
        player.play("activate", formation="44 HuD", type="Secondary")
    assert player.status()["left"]["allotments"]["secondary"] == 3


def test_arty_points_do_not_go_to_a_formation_that_has_not_arrived(axis):
    player = axis(on=19)
    with pytest.raises(Illegal, match="status of 44 HuD Inf Div is 'due'"):
        player.play("assign", formation="44 HuD", points=1)
    player.next()
    player.play("assign", formation="44 HuD", points=1)
    assert player.formation("44 HuD Inf Div")["arty"] == 1


def test_i_26_returns_from_konrad_in_the_formation_that_it_is_removed_from(axis):
    player = axis(on=12)
    player.play("surge", step="konrad-exit", side="south")
    player.next(2)
    player.play("surge", step="konrad-entry")
    assert ("I/26 Pz Bn", "6 Pz Div") in player.listed("arrivals")
    player.next()
    assert ("I/26 Pz Bn", "6 Pz Div") in player.listed("removals")


def test_an_exit_does_not_ask_for_a_dead_unit_to_be_taken_off_the_map(axis):
    player = axis(on=12)
    assert "I/26" in str(player.play("surge", step="konrad-exit").sentences) and "I/26" in str(
        player.turn_table()["TAKE OFF"]
    )
    player.undo()
    player.play("lose", unit="I/26 Pz Bn", destroy=True)
    player.play("surge", step="konrad-exit")
    assert "I/26" not in str([player.listed("removals"), player.turn_table().get("TAKE OFF")])


def test_a_loss_leaves_the_turns_arrival_as_it_was(axis):
    player = axis(on=10)
    before = player.turn_table()["BRING ON"]
    assert "239 StG Bde [2]" in str(before)
    player.play("lose", unit="239 StG Bde")
    assert player.turn_table()["BRING ON"] == before
