from datetime import date

import pytest

from turnsheet.errors import Ambiguous, Illegal, Refusal
from turnsheet.games.bcs.sheets.outlook import outlook


def steps(player, name):
    unit = player.unit(name)
    return unit["status"], unit["steps"], unit["steps_lost"]


@pytest.fixture
def tigers(axis):
    player = axis(on=8)
    player.play("add", name="Tigers", formation="3 ss pz", steps=2, av=True, heavy=True)
    return player


@pytest.mark.parametrize(
    ("asked", "candidates"),
    [
        ("I/10", ["I/10 Pz Bn", "I/10 SS Inf Bn"]),
        ("I/24", ["I/24 SS Inf Bn", "I/24 Pz Bn"]),
        ("I/26", ["I/26 Pz Bn", "I/26 Hun Inf Bn"]),
        ("I/4", ["I/4 Inf Bn", "I/4 Hun Cav Bn"]),
        ("II/3", ["II/3 Inf Bn", "II/3 Hun Arm Bn"]),
    ],
)
def test_a_name_that_fits_two_units_lists_them(axis, asked, candidates):
    with pytest.raises(Ambiguous) as refusal:
        axis(on=8).play("lose", unit=asked)
    assert all(name in str(refusal.value) for name in candidates)
    assert str(refusal.value).count(" Bn (") == 2


def test_whole_words_a_formation_and_typos(axis):
    player = axis(on=8)
    player.play("lose", unit=" i/10  pz bn")
    player.play("lose", unit="I/10", formation="5 SS", steps=2)
    assert [player.unit(name)["steps_lost"] for name in ("I/10 Pz Bn", "II/10 Pz Bn", "I/10 SS Inf Bn")] == [1, 0, 2]
    with pytest.raises(Refusal, match="Did you mean 219 Brm Bn"):
        player.play("lose", unit="219 Bmr Bn")
    with pytest.raises(Refusal, match=r"6 Pz Div has no 'I/10 Pz Bn'\. There is I/10 Pz Bn \(8 Pz Div\)"):
        player.play("lose", unit="I/10 Pz Bn", formation="6 Pz Div")


def test_without_a_strength_losses_are_counted_until_the_player_destroys_it(axis):
    player = axis(on=8)
    player.play("lose", unit="I/744", steps=5)
    assert steps(player, "I/744 Inf Bn") == ("in play", None, 5)
    player.play("lose", unit="I/744", destroy=True)
    assert steps(player, "I/744 Inf Bn")[:2] == ("destroyed", 0)
    player.next()
    player.play("replace", unit="I/744")
    assert steps(player, "I/744 Inf Bn")[:2] == ("in play", 1)


def test_a_marked_unit_takes_replacements_once_it_has_a_higher_strength(axis):
    player = axis(on=8).until(9)
    with pytest.raises(Illegal, match="higher printed strength"):
        player.play("replace", unit="II/11")
    player.play("add", name="ii/11 pz bn", formation="6 Pz Div", steps=3)
    assert steps(player, "II/11 Pz Bn") == ("in play", 1, 2)
    player.play("replace", unit="II/11")
    assert steps(player, "II/11 Pz Bn") == ("in play", 2, 1)


@pytest.mark.parametrize(
    ("move", "args", "rule"),
    [
        ("lose", {"unit": "41 JgPz", "steps": 3}, "only 2 steps left"),
        ("lose", {"unit": "356 Pio Bn"}, "is 'due'"),
        ("lose", {"unit": "I/130"}, "is 'removed'"),
        ("lose", {"unit": "41 JgPz", "steps": 1, "destroy": True}, "not both"),
        ("replace", {"unit": "I/130"}, "is 'removed'"),
        ("replace", {"unit": "Tigers"}, "Heavy Tank"),
        ("air", {"points": 9}, "takes 9 air points"),
        ("add", {"name": "41 JgPz Bn", "formation": "8 Pz Div"}, "already in 6 Pz Div"),
        ("add", {"name": "41 JgPz Bn", "steps": 1}, "printed strength of 1"),
        ("correct", {"unit": "41 JgPz", "returns": "20 Jan"}, "Only a destroyed Heavy"),
        ("correct", {"unit": "Tigers", "lost": 3}, "only 2 steps to lose"),
    ],
)
def test_an_illegal_move_names_its_rule_and_changes_nothing(tigers, move, args, rule):
    before = tigers.rows("GameLog")
    with pytest.raises(Refusal, match=rule):
        tigers.play(move, **args)
    assert tigers.rows("GameLog") == before


def test_replacements_come_from_their_own_pool_one_step_a_unit(axis):
    player = axis(on=8)
    for unit in ("I/744", "I/54", "II/54", "41 JgPz"):
        player.play("lose", unit=unit, steps=2)
    with pytest.raises(Illegal, match="first turn"):
        player.play("replace", unit="I/744")
    player.next(dice={"repl": 1})
    assert [(unit, steps.split()[-1]) for unit, _, steps in player.can_take_a_step()] == [
        ("41 JgPz Bn", "AV"),
        *((name, "Non-AV") for name in ("I/744 Inf Bn", "I/54 Hun Inf Bn", "II/54 Hun Inf Bn")),
    ]
    player.play("replace", unit="I/744")
    with pytest.raises(Illegal, match="1 step a turn"):
        player.play("replace", unit="I/744")
    player.play("replace", unit="I/54")
    with pytest.raises(Illegal, match="No Non-AV replacements are left"):
        player.play("replace", unit="II/54")
    player.play("replace", unit="41 JgPz")
    status = player.status()
    assert (status["replacements"], status["left"]["replacements"]) == ({"av": 2, "non_av": 2}, {"av": 1, "non_av": 0})
    player.type("Settings", "Replacement steps per unit", "Value", 2)
    player.play("replace", unit="41 JgPz")
    assert steps(player, "41 JgPz Bn") == ("in play", 2, 0)


@pytest.mark.parametrize("die", range(1, 7))
def test_a_dead_heavy_is_back_that_many_turns_later_with_one_step(tigers, die):
    tigers.play("lose", unit="Tigers", destroy=True, dice={"heavy": die})
    assert tigers.row("OOB", "Tigers")["Returns"] == date(1945, 1, 8 + die)
    assert "Heavy Tanks return: Tigers" in tigers.row("TurnTrack", 1 + die)["Events"]
    assert steps(tigers.until(7 + die), "Tigers")[0] == "destroyed"
    assert ("Tigers", "3 SS Pz Div") in tigers.until(8 + die).listed("arrivals")
    assert steps(tigers, "Tigers") == ("in play", 1, 1)
    tigers.play("lose", unit="Tigers", dice={"heavy": 1})
    assert tigers.unit("Tigers")["returns"] == f"1945-01-{9 + die:02}"


@pytest.mark.parametrize(
    "kill",
    [
        lambda player: player.play("lose", unit="Tigers", steps=2),
        lambda player: player.play("correct", unit="Tigers", status="destroyed"),
        lambda player: (player.type("OOB", "Tigers", "Steps lost", 2), player.update()),
        lambda player: (player.play("lose", unit="Tigers"), player.play("add", name="Tigers", steps=1)),
    ],
)
def test_a_heavy_destroyed_in_any_way_rolls_at_once(tigers, kill):
    kill(tigers)
    (roll,) = [row["Die"] for row in tigers.rows("GameLog") if row["Kind"] == "heavy roll"]
    assert tigers.unit("Tigers")["returns"] == f"1945-01-{8 + roll:02}"


def test_the_heavy_die_cell_waits_for_a_heavy(tigers):
    tigers.fill("Heavy Tank die", 5)
    tigers.next()
    tigers.play("lose", unit="Tigers", destroy=True)
    assert tigers.unit("Tigers")["returns"] == "1945-01-14"
    assert tigers.rows("HeavyDie")[0]["Entry"] is None


@pytest.mark.parametrize("die", [1, 4])
def test_a_removal_cancels_a_return(axis, die):
    player = axis(on=15)
    player.play("correct", unit="Rebntsh", heavy=True)
    player.play("lose", unit="Rebntsh", destroy=True, dice={"heavy": die})
    unit = player.until(20).unit("Rebntsh Pz KG")
    assert (unit["status"], unit["steps"], unit["returns"]) == ("removed", 0, None)


def test_the_pape_battalions_carry_their_losses_into_8_pz_div(axis):
    player = axis(on=5)
    player.play("lose", unit="I/10 Pz", steps=2)
    player.play("lose", unit="I/98", destroy=True)
    player.next()
    unit = player.unit("I/10 Pz Bn")
    assert (unit["status"], unit["returns"]) == ("withdrawn", "1945-01-07")
    player.play("replace", unit="I/10 Pz")
    player.next()
    assert [unit for unit in player.listed("arrivals") if unit[1] == "8 Pz Div"] == [("I/10 Pz Bn", "8 Pz Div")]
    assert steps(player, "I/10 Pz Bn") == ("in play", None, 1)
    assert player.row("OOB", "I/10 Pz Bn")["Arrival"] == date(1945, 1, 7)
    assert (player.unit("I/98 PG Bn")["status"], player.unit("I/98 PG Bn")["formation"]) == ("destroyed", "8 Pz Div")
    player.play("replace", unit="I/98")
    assert steps(player, "I/98 PG Bn")[:2] == ("in play", 1)
    player.pick("Side", "8 Pz Div")
    heading, units = player.screen()["SideUnits.0.0"], [line["Unit"] for line in player.listing("SideUnits")]
    assert (heading, len(units), {"I/10 Pz Bn", "I/98 PG Bn"} <= set(units)) == ("8 Pz Div", 11, True)


def test_air_points_are_ticked_off_and_any_pool_or_unit_can_be_corrected(axis):
    player = axis()
    player.next(weather="Good", dice={"air": 6})
    player.play("air", points=2)
    player.play("pool", pool="non-av", points=7)
    player.play("pool", pool="av", points=1)
    player.play("correct", unit="356 Pio", status="in play", steps=3, assign="Own KG", note="early")
    status = player.status()
    assert (status["air"], status["left"]["air"], status["left"]["replacements"]) == (5, 3, {"av": 1, "non_av": 7})
    assert steps(player, "356 Pio Bn") == ("in play", 3, 0)
    assert player.formation("Own KG")["status"] == "in play"


def test_av_is_guessed_from_the_type_and_can_be_set(axis):
    player = axis()
    player.play("add", name="I/3 SS Pz Bn")
    player.play("add", name="9 Pz Bn", av=False)
    guesses = [player.unit(name)["av"] for name in ("I/3 SS Pz Bn", "9 Pz Bn", "57 Pz Pio Bn", "239 StG Bde")]
    assert guesses == [True, False, False, True]


@pytest.mark.parametrize(("die", "day"), [(2, 7), (3, 8)])
def test_a_heavy_pape_battalion_comes_back_once_and_in_8_pz_div(axis, die, day):
    player = axis(on=5)
    player.play("add", name="I/10 Pz Bn", heavy=True, steps=3)
    player.play("lose", unit="I/10 Pz Bn", destroy=True, dice={"heavy": die})
    foreseen = [
        (turn["date"], item["formation"])
        for turn in outlook(player.session().scene)[0]["turns"]
        for item in turn["arrivals"]
        if item["unit"] == "I/10 Pz Bn"
    ]
    assert foreseen == [(f"1945-01-{day:02}", "8 Pz Div")]
    assert player.until(day).listed("arrivals").count(("I/10 Pz Bn", "8 Pz Div")) == 1
    assert not any("stays withdrawn" in note for note in player.status()["reminders"])


def test_a_return_after_the_last_turn_says_so(axis):
    player = axis(on=25)
    player.play("add", name="Own Bn", heavy=True)
    assert "after the game's last turn" in player.play("lose", unit="Own", destroy=True, dice={"heavy": 3}).sentences[1]


def test_a_refusal_names_the_argument(axis):
    with pytest.raises(Refusal, match=r"^Steps: Found '0'"):
        axis(on=8).play("lose", unit="219", steps=0)
    with pytest.raises(Refusal, match="must be Air points, AV, Non-AV, Primary"):
        axis(on=8).play("pool", pool="arty", points=3)
