from collections import Counter

import pytest

from tests.support.players import in_memory
from turnsheet.engine.dice import TWO_DICE, Dice
from turnsheet.engine.events import Event
from turnsheet.errors import Refusal


def test_two_dice_fall_apart_from_each_other():
    dice = Dice(1)
    rolls = [dice.roll(turn, "snafu", dice=TWO_DICE) for turn in range(3600)]
    assert all(roll.total == sum(roll.faces) for roll in rolls)
    pairs = Counter(roll.faces for roll in rolls)
    assert (len(pairs), all(60 < number < 140 for number in pairs.values())) == (36, True)


def test_two_real_dice_are_typed_as_their_total():
    assert str(Dice(typed={"snafu": [11]}).roll(1, "snafu", dice=TWO_DICE)) == "dice 11"
    with pytest.raises(Refusal, match=r"The snafu die: .* from 2 to 12"):
        Dice(typed={"snafu": [1]}).roll(1, "snafu", dice=TWO_DICE)


def test_a_roll_of_several_dice_comes_back_from_the_log():
    roll = Dice().roll(1, "snafu", "6 Pz Div", dice=TWO_DICE)
    log = in_memory().session().log.extended([[Event(1, None, "snafu", "Rolled.", roll=roll)]])
    log = log.extended([[Event(0, None, "undo", "Took back.", value=log.standing[-1])]])
    assert Dice(fallen=log.fallen()).roll(1, "snafu", "6 Pz Div", dice=TWO_DICE) == roll


def test_a_second_roll_for_one_purpose_is_another_roll_and_each_survives_undo():
    player = in_memory(seed=None)
    player.play("add", name="Tigers", steps=1, heavy=True)
    player.next()

    def destroyed(**dice):
        return player.play("lose", unit="Tigers", dice=dice).sentences[-1]

    assert "(die 6)" in destroyed(heavy=6)
    player.play("correct", unit="Tigers", steps=1)
    assert "(die 1)" in destroyed(heavy=1)  # and not "in place of the earlier 6"
    player.undo()
    assert "(die 1)" in destroyed()
    for _ in range(3):
        player.undo()
    assert "(die 6)" in destroyed()
