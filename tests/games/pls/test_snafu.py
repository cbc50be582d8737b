"""SNAFU and the markers. The figures are those of the series rules, version 2.0."""

from fractions import Fraction
from itertools import product

import pytest

from turnsheet import Game
from turnsheet.errors import Illegal, Refusal

THROWS = [first + second for first, second in product(range(1, 7), repeat=2)]


@pytest.fixture
def player(axis):
    """With 6 Pz Div at Fat-0, designated and in hand."""
    player = axis(on=8)
    player.play("fatigue", formation="6 Pz", level="Fat-0")
    player.play("activate", formation="6 Pz", type="Primary")
    player.play("hand", formation="6 Pz")
    return player


def by_the_book(total):
    return "Fail" if total <= 2 else "Partial" if total <= 6 else "Full"


def shown_odds(modifier):
    results = [by_the_book(throw + modifier) for throw in THROWS]
    return f"SNAFU {modifier:+}: " + ", ".join(
        f"{each} {results.count(each)}/36" for each in ("Fail", "Partial", "Full")
    )


def in_hand(player):
    return player.rows("ActivationNow")[1]["Now"]


@pytest.mark.parametrize(("dice", "result"), [(2, "Fail"), (3, "Partial"), (6, "Partial"), (7, "Full"), (12, "Full")])
def test_the_bands(player, dice, result):
    assert player.formation("6 Pz Div")["snafu"] is None
    player.play("snafu", formation="6 Pz", dice={"snafu": dice})
    assert (player.formation("6 Pz Div")["snafu"], player.formation("6 Pz Div")["done"]) == (result, False)
    assert {"Fail": "0 objectives; no movement", "Partial": "1 objective; movement is halved", "Full": "2 objectives"}[
        result
    ] in in_hand(player)
    with pytest.raises(Illegal, match="has rolled its SNAFU"):
        player.play("snafu")


@pytest.mark.parametrize(
    ("level", "markers", "going", "modifier"),
    [
        ("Fresh", [], "Normal", 1),
        ("Fat-4", [], "Normal", -4),
        ("Fat-1", ["Coordination", "Mixed"], "Normal", -3),
        ("Fat-0", ["Optimal distance"], "Normal", 1),
        ("Fat-0", ["Ghost trains", "Crossing the streams", "Tracks"], "Normal", -3),
        ("Fat-0", ["Tracks"], "Poor", -2),
        ("Fat-0", ["Trains off map", "Optimal distance", "Ghost trains", "Tracks", "Crossing"], "Poor", -3),
        ("Fat-0", ["Trains off map", "MSR Blocked 1"], "Normal", -4),
        ("Fat-0", ["Trains off map", "MSR Blocked 1", "MSR Blocked 2"], "Normal", -5),
        ("Fat-0", ["MSR Blocked 2"], "Normal", 0),
    ],
)
def test_the_modifier_item_by_item_and_its_odds(player, level, markers, going, modifier):
    player.play("weather", weather="Normal", trafficability=going)
    player.play("fatigue", formation="6 Pz", level=level)
    for name in markers:
        player.play("marker", formation="6 Pz", name=name)
    assert shown_odds(modifier) in in_hand(player)
    assert sum(int(row["DRM"] or 0) for row in player.rows("Modifiers")) == modifier
    for dice in (6 - modifier, 7 - modifier):
        player.play("snafu", dice={"snafu": dice})
        assert player.formation("6 Pz Div")["snafu"] == by_the_book(dice + modifier)
        player.undo()


@pytest.mark.parametrize(
    ("modifier", "ways"), [(1, (0, 10, 26)), (0, (1, 14, 21)), (-2, (6, 20, 10)), (-5, (21, 14, 1))]
)
def test_the_odds_that_the_digest_gives(game, run, modifier, ways):
    odds = Game(game).ask("odds", table="snafu", modifier=modifier)["odds"]
    assert odds == {result: str(Fraction(n, 36)) for result, n in zip(("Fail", "Partial", "Full"), ways, strict=True)}
    assert f"Full: {Fraction(ways[2], 36)} (" in run("odds", game, "SNAFU", "--modifier", modifier)


def test_prepared_defense_is_partial_at_best(player):
    player.play("marker", name="prepared defense")
    assert "Fail 1/36, Partial 35/36, Full 0/36" in in_hand(player)
    assert "(dice 12, but Partial at best)" in player.play("snafu", dice={"snafu": 12}).sentences[0]
    assert player.formation("6 Pz Div")["snafu"] == "Partial"


@pytest.mark.parametrize(("markers", "left"), [(["Coordination"], []), (["Coordination", "Mixed"],) * 2])
def test_coordination_comes_off_unless_mixed_and_markers_stay_over_the_turn(player, markers, left):
    for name in [*markers, "Tracks"]:
        player.play("marker", name=name)
    player.play("snafu")
    player.next()
    assert player.formation("6 Pz Div")["markers"] == [*left, "Tracks"]
    player.play("marker", formation="6 Pz", name="Tracks", off=True)
    assert player.formation("6 Pz Div")["markers"] == left


def test_markers_fatigue_and_the_games_own_modifier_are_typed_and_count_for_the_same_click(player):
    player.type("Modifiers", "Ghost trains", "Has", "X")
    player.type("Modifiers", "The game's own", "Has", "-2")
    player.type("Modifiers", "6 Pz Div", "Has", 1)
    player.fill("Real dice", "5 5")
    said = player.play("snafu").sentences[-1]
    assert "Partial SNAFU (dice 5 and 5, Fat-1 -1, Ghost trains -1, The game's own -2, in all 6)" in said
    assert player.row("NextRoll", "Real dice")["Entry"] is None
    player.undo()
    assert "Full SNAFU" in player.play("snafu", modifier=0).sentences[0]


def test_a_marker_is_never_typed_for_no_formation(axis):
    player = axis(on=8)
    cell = player.type("Modifiers", "Mixed", "Has", "x")
    with pytest.raises(Refusal, match=f"^{cell}: No formation is in hand"):
        player.update()


def test_a_fatigue_that_is_not_given_says_so(axis):
    player = axis(on=8)
    player.play("hand", formation="96")
    assert "Its fatigue is not given, and counts as Fat-0" in in_hand(player)


def test_the_charts_can_be_edited(player):
    player.type("Markers", "Mixed", "Modifier", -4)
    player.append("Markers", {"Marker": "Out of fuel", "Modifier": -1})
    for name in ("Mixed", "fuel"):
        player.play("marker", name=name)
    assert shown_odds(-5) in in_hand(player)
    cell = player.type("Snafu", "3 to 6", "Roll", "3-7")
    with pytest.raises(Refusal, match=f"overlaps the one in {cell}"):
        player.update()
    player.type("Snafu", "3-7", "Roll", "3-5")
    assert player.update().notes[0].endswith("SNAFU has no row for 6.")
    with pytest.raises(Illegal, match="no row for a roll of 6"):
        player.play("snafu", dice={"snafu": 11})


def test_the_command_needs_an_activation_and_the_button_finds_one(axis):
    player = axis(on=7)
    with pytest.raises(Illegal, match="has no activation"):
        player.play("snafu", formation="96")
    for name in ("1 Hungarian", "96", "711", "6 Pz"):
        player.play("snafu", formation=name, activate=True)
        player.play("done")
    kinds = [player.formation(name)["activation"] for name in ("1 Hungarian Hus Div", "96 Inf Div")]
    assert (kinds, player.status()["left"]["allotments"]["secondary"]) == (["Reinforcements", "Secondary"], 0)
    with pytest.raises(Illegal, match="Click Primary first"):
        player.play("snafu", formation="8 Pz", activate=True)
