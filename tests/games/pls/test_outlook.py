from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from turnsheet.engine.commands import Command
from turnsheet.engine.dice import Dice
from turnsheet.games import GAMES
from turnsheet.games.bcs.players import FIRST
from turnsheet.games.bcs.sheets.outlook import outlook

RULES = GAMES["pls"]
A, B = "20 Pz Div Group A", "20 Pz Div Group B"


def ahead(player):
    return outlook(player.session().scene)[0]


def play_out(scene, turns, **die):
    """The state after each run of dice for these turns."""
    (name,) = die
    states = [scene.state]
    for _ in range(turns):
        states = [
            RULES.decide(state, scene.charts, Command("next"), Dice(0, typed={name: [face]})).state
            for state, face in product(states, range(1, 7))
        ]
    return states


def test_the_odds_at_the_start(axis):
    assert ahead(axis())["odds"] == {A: "7/8", B: "7/16"}
    assert {f"{A}: 7/8", f"{B}: 7/16"} <= set(axis().looking_ahead())


@pytest.mark.parametrize(
    ("rolled", "needs", "end"),
    [((), 4, 27), ((1,), 4, 27), ((1, 1), 4, 27), ((6,), 4, 27), ((1, 1, 1), 4, 27), ((1,), 6, 27), ((), 3, 11)],
)
def test_the_odds_equal_a_count_over_all_dice(axis, rolled, needs, end):
    player = axis(on=9, end=f"{end} Jan")
    player.type("EntryRolls", "A", "Needs", needs)
    for die in rolled:
        player.next(dice={"20pz": die})
    states = play_out(player.session().scene, min(end, 13) - 9 - len(rolled), **{"20pz": True})
    counted = {A: sum(bool(s.groups.get("A")) for s in states), B: sum(bool(s.groups.get("B")) for s in states)}
    assert ahead(player)["odds"] == {group: str(Fraction(n, len(states))) for group, n in counted.items()}


@pytest.mark.parametrize(("die", "pool", "total"), [("air", "Air points", "Air, Normal"), ("repl", "Non-AV", "Non-AV")])
def test_expected_points_equal_a_count_over_all_dice(axis, die, pool, total):
    player = axis(start="22 Jan", end="24 Jan")
    player.type("Settings", "Leftovers lapse", "Value", "No")
    player.type("AirPoints", 6, "Normal", 7)
    sums = [state.pools_of(FIRST).left[pool] for state in play_out(player.session().scene, 3, **{die: True})]
    expected = {"expected": str(Fraction(sum(sums), 216)), "least": min(sums), "most": max(sums)}
    assert ahead(player)["totals"][total] == expected


def test_what_is_forecast_is_what_happens(axis):
    player = axis(on=12)
    player.play("surge", step="6gta")
    player.play("correct", unit="219", heavy=True, status="destroyed", dice={"heavy": 3})
    player.next(dice={"20pz": 1})
    for turn in ahead(player)["turns"]:
        player.next()
        status = player.status()
        for key in ("date", "allotments", "arty_added", "removals"):
            assert turn[key] == status[key]
        assert Counter(map(str, turn["arrivals"])) == Counter(map(str, status["arrivals"]))
    assert (status["date"], ahead(player)["turns"]) == ("1945-01-27", [])


def test_a_unit_that_is_already_withdrawn_is_not_forecast_to_leave(axis):
    player = axis(on=2)
    player.play("correct", unit="I/10 Pz Bn", status="withdrawn")
    sixth, seventh = ahead(player)["turns"][3:5]
    assert (sixth["date"], [each["unit"] for each in sixth["removals"]]) == (
        "1945-01-06",
        ["I/130 Pz Bn", "I/98 PG Bn"],
    )
    assert "I/10 Pz Bn" in [each["unit"] for each in seventh["arrivals"]]


def test_what_each_konrad_entry_date_gives(axis):
    dates = {row["entry"][-2:]: row["surge"] for row in ahead(axis())["konrad"]}
    assert list(dates) == [str(day) for day in range(14, 28)]
    assert (dates["14"], dates["18"], dates["19"], dates["27"]) == (42, 42, 38, 6)
    player = axis(on=20)
    assert ahead(player)["konrad"][0] == {"entry": "1945-01-22", "exit_by": "1945-01-20", "surge": 26}
    player.play("surge", step="konrad-exit", side="north")
    assert ahead(player.until(24))["konrad"][0]["entry"] == "1945-01-24"
    player.play("surge", step="konrad-entry")
    assert ahead(player)["konrad"] == []


def test_the_pictures_follow_the_log(axis):
    player = axis()
    player.next(dice={"air": 6})
    player.play("lose", unit="I/10 Pz", steps=2)
    player.play("lose", unit="Rebntsh")
    player.next(dice={"air": 1, "repl": 6})
    player.play("replace", unit="Rebntsh")
    player.play("lose", unit="I/744")
    player.undo()
    # Luck is the pips above 3.5 a die, so far: a 6, and then a 1 and a 6.
    columns = ("Turns", "First lost", "First replaced", "First luck")
    assert [[row[column] for column in columns] for row in player.rows("TurnGraphs")[:3]] == [
        ["2 Jan", 3, 0, 2.5],
        ["3 Jan", 0, 1, 2.5],
        ["4 Jan", None, None, None],
    ]
    assert [list(row.values()) for row in player.rows("LossGraph")[:2]] == [
        ["Pape Pz KG", 2, 2, None],
        ["23 Pz Div", 1, 1, None],
    ]


def test_a_long_game_fits_the_same_pictures(axis):
    player = axis(end="31 Mar")
    assert len(player.table("TurnGraphs").body) == len(axis().table("TurnGraphs").body)
    assert player.rows("TurnGraphs")[-1]["Turns"] == "31 Mar"
