"""SNAFU and the markers. The figures are those of the series rules, version 2.0."""

from fractions import Fraction
from itertools import product

import pytest

from turnsheet import Game
from turnsheet.errors import Illegal, Refusal

THROWS = [first + second for first, second in product(range(1, 7), repeat=2)]
WAYS = {"-": 0} | {f"{round(100 * ways / 36)}%": ways for ways in range(1, 37)}  # no two have the same percentage


@pytest.fixture
def player(axis):
    """With 6 Pz Div at Fat-0, designated, and the next to activate."""
    player = axis(on=8)
    player.play("fatigue", formation="6 Pz", level="Fat-0")
    player.play("activate", formation="6 Pz", type="Primary")
    player.play("first", player="Axis")
    player.play("hand", formation="6 Pz")
    return player


def by_the_book(total):
    return "Fail" if total <= 2 else "Partial" if total <= 6 else "Full"


def odds_at(modifier):
    results = [by_the_book(throw + modifier) for throw in THROWS]
    return modifier, {each: results.count(each) for each in ("Fail", "Partial", "Full")}


def shown_odds(player):
    """The modifier on the Activation screen, and the ways out of 36 that its percentages stand for."""
    shown = player.odds_shown()["SNAFU"]
    assert shown.pop("Remark") == "6 Pz Div"
    modifier, items = int(shown.pop("Net")), player.screen()["reasons"].partition(".")[0]
    assert sum(int(item.split()[-1]) for item in items.split(", ")) == modifier
    return modifier, {result: WAYS[percentage] for result, percentage in shown.items()}


@pytest.mark.parametrize(("dice", "result"), [(2, "Fail"), (3, "Partial"), (6, "Partial"), (7, "Full"), (12, "Full")])
def test_the_bands(player, dice, result):
    assert player.formation("6 Pz Div")["snafu"] is None
    player.play("snafu", formation="6 Pz", dice={"snafu": dice})
    assert (player.formation("6 Pz Div")["snafu"], player.formation("6 Pz Div")["done"]) == (result, False)
    assert {"Fail": "0 objectives; no movement", "Partial": "1 objective; movement is halved", "Full": "2 objectives"}[
        result
    ] in player.screen()["prompt"]
    with pytest.raises(Illegal, match="has rolled its SNAFU"):
        player.play("snafu")


@pytest.mark.parametrize(
    ("level", "markers", "route", "going", "modifier"),
    [
        ("Fresh", [], None, "Normal", 1),
        ("Fat-4", [], None, "Normal", -4),
        ("Fat-1", ["Coordination", "Mixed"], None, "Normal", -3),
        ("Fat-0", ["Optimal distance"], None, "Normal", 1),
        ("Fat-0", ["Ghost trains", "Crossing the streams", "Tracks"], None, "Normal", -3),
        ("Fat-0", ["Tracks"], None, "Poor", -2),
        # While the route is cut, Preparation takes the trains off the map, or else raises MSR Blocked a level.
        ("Fat-0", ["Optimal distance", "Ghost trains", "Tracks", "Crossing"], "cut", "Poor", -3),
        ("Fat-0", ["Trains off map"], None, "Normal", -4),
        ("Fat-0", ["Trains off map", "MSR Blocked 1"], None, "Normal", -5),
        ("Fat-0", ["Trains off map", "MSR Blocked 1", "MSR Blocked 2"], None, "Normal", -5),
        ("Fat-0", ["MSR Blocked 2"], None, "Normal", 0),
    ],
)
def test_the_modifier_item_by_item_and_its_odds(player, level, markers, route, going, modifier):
    player.play("weather", weather="Normal", trafficability=going)
    player.play("fatigue", formation="6 Pz", level=level)
    for name in markers:
        player.play("marker", formation="6 Pz", name=name)
    if route:
        player.play("supply", formation="6 Pz", route=route)
    assert shown_odds(player) == odds_at(modifier)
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
    assert shown_odds(player) == (0, {"Fail": 1, "Partial": 35, "Full": 0})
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


def test_fatigue_and_the_games_own_modifier_are_typed_and_count_for_the_same_click(player):
    player.click("Ghost trains")
    player.type("Formations", "6 Pz Div", "SNAFU", "-2")
    player.type("Formations", "6 Pz Div", "Fatigue", 1)
    player.fill("Real dice", "5 5")
    said = player.play("snafu").sentences[-1]
    assert "Partial SNAFU (dice 5 and 5, Fat-1 -1, Ghost trains -1, The game's own -2, in all 6)" in said
    assert player.row("OwnDice", "Real dice")["Entry"] is None
    player.undo()
    assert "Full SNAFU" in player.play("snafu", modifier=0).sentences[0]


def test_a_marker_is_never_put_on_no_formation(axis):
    player = axis(on=8)
    assert [words for words in player.screen().values() if "Mixed" in words] == []
    with pytest.raises(Refusal, match="Name the formation"):
        player.play("marker", name="Mixed")


def test_a_fatigue_that_is_not_known_is_asked_before_the_odds_and_the_roll(axis):
    player = axis(on=8)
    player.play("first", player="Axis")
    player.play("hand", formation="96")
    assert player.screen()["prompt"].startswith("How tired is 96 Inf Div?")
    assert player.odds_shown() == {"SNAFU": {"Remark": "click on its fatigue"}}
    assert "First click on the fatigue" in player.session().on_the_screen().buttons["move_1"].advice
    player.click("Fat-2")
    assert (player.odds_shown()["SNAFU"]["Net"], player.session().on_the_screen().buttons["move_1"].advice) == (
        "-2",
        "",
    )
    player.undo()
    said = player.play("snafu", formation="96", activate=True, fatigue=3, dice={"snafu": 9}).sentences[-1]
    assert "Partial SNAFU (dice 9, Fat-3 -3, in all 6)" in said


def test_the_charts_can_be_edited(player):
    player.type("Markers", "Mixed", "Modifier", -4)
    player.append("Markers", {"Marker": "Out of fuel", "Modifier": -1})
    for name in ("Mixed", "fuel"):
        player.play("marker", name=name)
    assert shown_odds(player) == odds_at(-6)  # Mixed also brings Coordination
    cell = player.type("Snafu", "3 to 6", "Roll", "3-7")
    with pytest.raises(Refusal, match=f"overlaps the one in {cell}"):
        player.update()
    player.type("Snafu", "3-7", "Roll", "3-5")
    assert player.update().notes[0].endswith("SNAFU has no row for 6.")
    with pytest.raises(Illegal, match="no row for a roll of 6"):
        player.play("snafu", dice={"snafu": 12})


def test_the_command_needs_an_activation_and_the_button_finds_one(axis):
    player = axis(on=7)
    with pytest.raises(Illegal, match="has no activation"):
        player.play("snafu", formation="96")
    for name in ("1 Hungarian", "96", "711", "6 Pz"):
        player.play("snafu", formation=name, activate=True)
        player.play("done")
    kinds = [player.formation(name)["activation"] for name in ("1 Hungarian Hus Div", "96 Inf Div")]
    assert (kinds, player.status()["left"]["allotments"]["secondary"]) == (["Reinforcements", "Secondary"], 0)
    with pytest.raises(Illegal, match="Give it a Primary first"):
        player.play("snafu", formation="8 Pz", activate=True)
