import pytest

from tests.games.last_patrol.patrol import Patrol
from tests.support.players import on_the_rules
from turnsheet.games.last_patrol.sheets.round_sheet import SCREEN


def rolled(player, number, **args):
    player.play("roll", number=number, **args)
    return [row["Die"] for row in player.rows("GameLog")[-number:]]


@pytest.mark.parametrize("number", [1, 7, 200])
def test_every_die_is_logged(begun, number):
    faces = rolled(begun, number, purpose="US 1A at German 2A")
    summary = begun.rows("GameLog")[-number - 1]["Sentence"]
    assert set(faces) <= {1, 2, 3, 4, 5, 6}
    assert summary.endswith(f"for US 1A at German 2A: {' '.join(map(str, sorted(faces, reverse=True)))}.")
    assert begun.row("RoundTrack", 1)["Dice rolled"] == number


def test_a_great_many_dice_can_all_be_read(begun):
    faces = rolled(begun, 200)
    assert begun.paragraph("to_do") == f"Rolled 200 dice: {' '.join(map(str, sorted(faces, reverse=True)))}."


@pytest.mark.parametrize("number", [0, 201, 2.5, "some"])
def test_a_bad_number_of_dice_is_refused(begun, number):
    assert "from 1 to 200" in begun.refusal("roll", number=number)


def test_undo_gives_no_fresh_dice_however_the_roll_is_put():
    unseeded = Patrol(on_the_rules("last-patrol", seed=None).host)
    unseeded.next()
    first = rolled(unseeded, 30, purpose="one thing")
    unseeded.undo()
    assert rolled(unseeded, 10, purpose="another") + rolled(unseeded, 20) == first


def test_the_next_roll_and_the_next_round_have_dice_of_their_own(begun):
    first, second = rolled(begun, 30), rolled(begun, 30)
    begun.next()
    assert len({tuple(first), tuple(second), tuple(rolled(begun, 30))}) == 3


def test_each_die_is_told_once(begun):
    assert len(begun.play("roll", number=5).sentences) == 1


def test_no_other_cell_is_in_the_column_of_the_real_dice():
    """Calc completes what is typed from the words of its column, so that a 2 would become '2 Regular'."""
    (column,) = {box.spot.left for box in SCREEN.boxes if box.style == "input"}
    assert {box.style for box in SCREEN.boxes if box.spot.left == column} == {"input"}
