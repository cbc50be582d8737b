"""Arty Points. The book adds 6 on 4 Jan, 3 on 6 Jan and 2 on 14 Jan."""

import pytest

from turnsheet.errors import Illegal


def test_the_pool_starts_with_the_players_figure_and_keeps_a_running_total(axis):
    player = axis()
    player.type("Players", "Axis", "Arty at start", 5)
    assert [player.until(day).status()["arty"]["pool"] for day in (3, 4, 6, 14)] == [5, 11, 14, 16]
    assert (player.reminded()[0], "to assign, of 16" in player.screen().values()) == (
        "The pool has grown by 2 Arty Points.",
        True,
    )


def test_a_later_start_has_what_came_before_it(axis):
    assert [axis(on=day).status()["arty"]["pool"] for day in (4, 5, 6, 15)] == [6, 6, 9, 11]


def test_points_that_are_taken_away_are_free_on_the_next_turn(axis):
    player = axis(on=5)
    player.play("assign", formation="6 Pz", points=5)
    player.play("assign", formation="6 Pz", points=4)  # a slip, mended in the same turn
    assert player.status()["arty"] == {"pool": 6, "unassigned": 2}
    player.next()
    player.type("Formations", "6 Pz Div", "Pool Arty", None)
    cell = player.type("Formations", "96 Inf Div", "Pool Arty", 6)
    with pytest.raises(Illegal, match=f"^{cell}: 96 Inf Div can have at most 5"):
        player.update()
    player.type("Formations", "96 Inf Div", "Pool Arty", 5)
    player.next()
    assert (player.status()["arty"]["unassigned"], player.formation("96 Inf Div")["arty"]) == (4, 5)


@pytest.mark.parametrize(("dice", "points"), [(2, 0), (5, 2), (9, 5)])
def test_they_go_by_the_snafu_and_are_whole_again_at_each_activation(axis, dice, points):
    player = axis(on=5)
    player.play("figures", formation="6 Pz", arty=3)
    player.play("assign", formation="6 Pz", points=2)
    player.play("activate", formation="6 Pz", type="Primary")
    player.play("snafu", formation="6 Pz", dice={"snafu": dice})
    for _ in range(points):
        player.play("arty")
    with pytest.raises(Illegal, match="has 0 left" if points else "after a Fail there is no air, artillery"):
        player.play("arty")
    player.play("done")
    player.play("second", needs=1)
    player.play("snafu", dice={"snafu": 9})
    assert player.play("arty", points=4).sentences == ["6 Pz Div spends 4 Arty Points; 1 left."]


def test_a_formation_that_is_removed_leaves_its_points(axis):
    player = axis(on=10)
    player.undo()
    player.next(dice={"20pz": 6})
    player.play("assign", formation="20 Pz", points=9)
    assert [player.until(day).status()["arty"]["unassigned"] for day in (19, 20)] == [2, 11]
