"""Fatigue, Recovery and second activations. The figures are those of the series rules, version 2.0."""

import pytest

from turnsheet.errors import Illegal, Question


@pytest.fixture
def activated(axis):
    def start(level="Fat-0", kinds=("Primary",), snafu=12):
        player = axis(on=8)
        player.play("fatigue", formation="6 Pz", level=level)
        for kind in kinds:
            player.play("activate", formation="6 Pz", type=kind)
        player.play("hand", formation="6 Pz")
        if snafu:
            player.play("snafu", dice={"snafu": snafu})
        return player

    return start


def fatigue(player):
    return player.formation("6 Pz Div")["fatigue"]


def faces_that_tire(player, **args):
    found = []
    for face in range(1, 7):
        player.play("done", dice={"fatigue": face}, **args)
        found += [face] * (fatigue(player) == "Fat-1")
        player.undo()
    return found


@pytest.mark.parametrize(
    ("after", "first", "second"),
    [(None, [], [1, 2]), ("objective", [1], [1, 2]), ("engagement", [1, 2], [1, 2]), ("attack", [1, 2, 3], [1, 2, 3])],
)
def test_one_die_for_the_likeliest_cause(activated, after, first, second):
    player = activated()
    assert faces_that_tire(player, after=after) == first
    player.play("done")
    player.play("second", needs=1)
    assert (player.formation("6 Pz Div")["snafu"], player.formation("6 Pz Div")["done"]) == (None, False)
    player.play("snafu", dice={"snafu": 7})
    assert faces_that_tire(player, after=after) == second


def test_there_is_no_roll_after_a_fail(activated):
    player = activated(snafu=2)
    outcome = player.play("done", after="attack", dice={"fatigue": 1})
    assert (fatigue(player), player.formation("6 Pz Div")["done"], len(outcome.notes)) == ("Fat-0", True, 1)
    with pytest.raises(Illegal, match="is done"):
        player.play("done")


@pytest.mark.parametrize(
    ("level", "after"), [("Fresh", "Fat-0"), ("Fat-3", "Fat-4"), ("Fat-4", "Fat-4"), ("unknown", None)]
)
def test_a_level_is_added(activated, level, after):
    player = activated(level)
    player.play("done", after="attack", dice={"fatigue": 1})
    assert fatigue(player) == after


@pytest.mark.parametrize("snafu", [None, 2], ids=["Recovery", "Failure Flip"])
@pytest.mark.parametrize(("level", "after"), [("Fat-0", "Fat-0"), ("Fat-1", "Fat-0"), ("Fat-4", "Fat-3")])
def test_a_recovery_takes_off_a_level_and_ends_the_formations_turn(activated, snafu, level, after):
    player = activated(level, snafu=snafu)
    assert ("Failure Flip" if snafu else "Recovery") in player.play("recover").sentences[0]
    assert (fatigue(player), player.formation("6 Pz Div")["done"]) == (after, True)
    with pytest.raises(Illegal, match="none after a Recovery"):
        player.play("second", needs=1)


def test_a_fresh_formation_stays_fresh(activated):
    player = activated("Fresh", snafu=None)
    player.play("recover")
    assert fatigue(player) == "Fresh"


def test_only_a_first_activations_fail_can_be_flipped(activated):
    player = activated(snafu=3)
    with pytest.raises(Illegal, match="only a Fail"):
        player.play("recover")
    player.play("done")
    player.play("second", needs=1)
    player.play("snafu", dice={"snafu": 2})
    with pytest.raises(Illegal, match="second activation"):
        player.play("recover")


@pytest.mark.parametrize("snafu", [None, 2])
@pytest.mark.parametrize("kinds", [("Primary", "Tier 1 Spoiled"), ("Tier 2 Spoiled",)])
def test_a_spoiled_formation_recovers_only_at_fat_4(activated, kinds, snafu):
    with pytest.raises(Illegal, match="Spoiled activation bars it, except at Fat-4"):
        activated("Fat-3", kinds, snafu).play("recover")
    player = activated("Fat-4", kinds, snafu)
    player.play("recover")
    assert fatigue(player) == "Fat-3"


@pytest.mark.parametrize(("level", "faces"), [("Fresh", [3, 4, 5, 6]), ("Fat-0", [4, 5, 6]), ("Fat-3", [4, 5, 6])])
def test_the_second_activation_must_reach_the_hqs_number(activated, level, faces):
    player = activated(level)
    player.type("Formations", "6 Pz Div", "2nd on", 4)
    player.play("done")
    assert player.odds_shown()["Second"]["Yes"] == f"{len(faces) / 6:.0%}"
    for face in range(1, 7):
        player.play("second", dice={"second": face})
        assert player.formation("6 Pz Div")["done"] is (face not in faces)
        player.undo()


@pytest.mark.parametrize(
    ("level", "kind", "reason"), [("Fat-4", "Primary", "none at Fat-4"), ("Fat-0", "Secondary", "Secondary activation")]
)
def test_where_there_is_no_second_activation(activated, level, kind, reason):
    player = activated(level, [kind])
    with pytest.raises(Illegal, match="finish its first"):
        player.play("second", needs=1)
    player.play("done")
    with pytest.raises(Illegal, match=reason):
        player.play("second", needs=1)


@pytest.mark.parametrize("face", [1, 6])
def test_the_number_is_asked_for_once_and_there_is_one_try(activated, face):
    player = activated()
    player.play("done")
    with pytest.raises(Question, match="--needs"):
        player.play("second")
    player.play("second", needs=4, dice={"second": face})
    if face == 6:
        player.play("snafu")
        player.play("done")
    with pytest.raises(Illegal, match="its one roll"):
        player.play("second")
    assert (player.row("Formations", "6 Pz Div")["2nd on"], player.status()["left"]["allotments"]["primary"]) == (4, 3)


def test_a_cancelled_activation_can_be_made_again(activated):
    player = activated()
    player.play("cancel", formation="6 Pz")
    assert player.formation("6 Pz Div")["snafu"] is None
    assert player.status()["left"]["allotments"]["primary"] == 4
