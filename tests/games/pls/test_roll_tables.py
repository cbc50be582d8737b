"""Combat, Engagement, Barrage and plain dice. The figures are those of the series rules, version 2.0."""

from collections import Counter
from datetime import date
from fractions import Fraction
from itertools import product

import pytest

from tests.support.players import on_the_rules
from tests.support.series import BARRAGE, FIGHTS, result_of
from turnsheet.engine.commands import Command
from turnsheet.errors import Refusal
from turnsheet.games.bcs.roll_tables import rolling
from turnsheet.games.bcs.roll_tables.tables import totals


def odds(scene, *args, **more):
    return {result: Fraction(chance) for result, chance in rolling.odds(scene, *args, **more)[0]["odds"].items()}


@pytest.mark.parametrize(("table", "column"), FIGHTS)
def test_the_odds_equal_a_count_over_all_dice(table, column):
    scene = on_the_rules().session().scene
    for modifier in range(-12, 13):
        count = Counter(result_of(table, column, sum(faces) + modifier) for faces in product(range(1, 7), repeat=2))
        found = odds(scene, table, modifier, column)
        assert {result: chance for result, chance in found.items() if chance} == {
            result: Fraction(ways, 36) for result, ways in count.items()
        }


@pytest.mark.parametrize(("table", "target"), BARRAGE)
def test_the_odds_of_a_barrage_do_too(table, target):
    scene, least = on_the_rules().session().scene, BARRAGE[table, target]
    assert odds(scene, table, column=target)["Step loss"] == Fraction(7 - least, 6)
    count = Counter(sum(face >= least for face in faces) for faces in product(range(1, 7), repeat=3))
    assert odds(scene, table, column=target, times=3) == {f"{n} x Step loss": Fraction(count[n], 216) for n in range(4)}


def test_a_roll_is_read_with_its_modifier_and_logged():
    player = on_the_rules()
    said = player.play("table", table="combat", modifier=-2, dice={"roll": 9}).sentences
    assert said == ["Combat (dice 9, -2 makes 7): Attacker loses 1; situational retreat; Traffic."]
    assert [player.rows("GameLog")[-1][column] for column in ("Die", "Die source")] == [9, "typed"]
    said = player.play("table", table="Barrage", column="terrain", times=3, dice={"roll": "6,3,4"}).sentences
    assert said == ["Barrage, Terrain or Prepared Defense (dice 6, 3 and 4): 2 x Step loss and 1 x No effect."]


@pytest.mark.parametrize(
    ("args", "real", "cause"),
    [
        ({"table": "Combat"}, "13", "from 2 to 12"),
        ({"table": "Combat"}, "3 4 5", "this roll is 2d6"),
        ({"table": "Combat"}, "7 1", "from 1 to 6"),
        ({"table": "Combat"}, "seven", "must be a die's face or the dice's total"),
        ({"table": "Barrage", "column": "City", "times": 3}, "6, 5", "this roll is 3d6"),
    ],
)
def test_real_dice_that_cannot_be_are_refused_by_their_cell(args, real, cause):
    player = on_the_rules()
    cell = player.fill("Real dice", real)
    with pytest.raises(Refusal, match=f"^{cell}.*{cause}"):
        player.play("table", **args)


def test_a_barrage_is_not_typed_as_a_total():
    with pytest.raises(Refusal, match="one by one"):
        on_the_rules().play("table", table="Barrage", column="City", times=3, dice={"roll": 12})


def test_every_die_survives_undo_without_a_seed():
    player = on_the_rules(seed=None, start="8 Jan")
    player.next(2)
    player.play("activate", formation="6 Pz", type="Primary")
    player.play("fatigue", formation="6 Pz", level="Fresh")
    moves = [
        ("first", {}),
        ("snafu", {"formation": "6 Pz"}),
        *[("table", {"table": "Combat"})] * 3,
        ("table", {"table": "Barrage", "column": "City", "times": 9}),
        ("roll", {"number": "5d100"}),
        ("done", {"after": "attack"}),
        ("second", {"needs": 4}),
    ]
    said = [player.play(move, **args).sentences for move, args in moves]
    for _ in moves:
        player.undo()
    assert [player.play(move, **args).sentences for move, args in moves] == said


def test_more_dice_after_an_undo_leave_those_that_have_fallen():
    player = on_the_rules(seed=None)
    player.play("roll", number=20)
    first = player.session().scene.events[-1].roll.faces
    player.undo()
    player.play("roll", number=21)
    assert player.session().scene.events[-1].roll.faces[:20] == first


@pytest.mark.parametrize(
    ("dice", "possible"),
    [("d10", range(1, 11)), ("2d4", range(2, 9)), ("d66", [*map(int, map("".join, product("123456", repeat=2)))])],
)
def test_any_dice(dice, possible):
    session = on_the_rules().session()
    session.play([Command("roll", {"number": dice})] * 400)
    assert {event.roll.total for event in session.scene.events} == set(possible)


@pytest.mark.parametrize(
    ("typed", "span"),
    [
        (4, (4, 4)),
        ("3-6", (3, 6)),
        ("3 \u2013 6", (3, 6)),
        ("5 or 6", (5, 6)),
        ("7+", (7, 999)),
        ("\u22642", (-999, 2)),
        ("-1 or less", (-999, -1)),
    ],
)
def test_a_roll_as_charts_print_it(typed, span):
    assert totals(typed) == span


@pytest.mark.parametrize("typed", ["6-3", "1 or 4", "low", None, 2.5, date(2026, 3, 6)])
def test_a_roll_that_cannot_be_read(typed):
    with pytest.raises(Refusal, match="roll"):
        totals(typed)
