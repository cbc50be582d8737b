"""A dead unit that may be a Heavy Tank unit is asked about once (1.9a). The units are made up."""

import pytest

from turnsheet.engine.commands import Command
from turnsheet.games.bcs.army import losses
from turnsheet.games.bcs.army.army import Army
from turnsheet.games.bcs.army.unit_names import suggests_heavy_tanks

TIGERS = "503 s Pz Bn"


def waiting(player):
    return losses.maybe_heavy(Army(player.session().scene))


@pytest.fixture
def player(axis):
    player = axis(on=4)
    player.play("add", name=TIGERS, formation="6 Pz Div", steps=1)
    return player


@pytest.mark.parametrize(
    "name",
    [TIGERS, "s.Pz.Abt. 509", "sPzAbt 503", "schwere Panzer-Abteilung 509", "9/3 SS Tiger Co", "Königstiger Kp",
     "78 Gds Hvy Tank Rgt", "1 Heavy Tk Bde", "30 IS-2 Rgt", "30 JS2 Rgt"],
)  # fmt: skip
def test_these_names_suggest_one(name):
    assert suggests_heavy_tanks(name)


@pytest.mark.parametrize(
    "name",
    ["3 s Pz Recon Bn", "3 SS Pz Pio Bn", "I/3 SS Pz Bn", "5 Hvy Mortar Rgt", "9 Heavy Flak Bn", "Heavy Weapons Co",
     "I/1 Pz Bn (KG Tiger)", "KG Tiger HQ"],
)  # fmt: skip
def test_these_do_not(name):
    assert not suggests_heavy_tanks(name)


@pytest.mark.parametrize(
    ("move", "args"),
    [
        ("lose", {"unit": TIGERS}),
        ("correct", {"unit": TIGERS, "status": "destroyed"}),
        ("isolate", {"units": [TIGERS], "no_path": True}),
        ("attack", {"unit": TIGERS, "net": -9}),
    ],
)
def test_however_it_dies_a_command_says_how_to_answer_and_next_turn_warns(player, move, args):
    assert any(f'correct GAME "{TIGERS}" --heavy' in note for note in player.play(move, **args).notes)
    assert [unit.name for unit in waiting(player)] == [TIGERS]
    assert f"{TIGERS} may be a Heavy Tank unit" in player.next().notes[0]
    assert waiting(player) == []


def test_a_button_raises_no_message_and_yes_rolls_its_return(player):
    assert player.session().play([Command("lose", {"unit": TIGERS})], by_button=True).notes == []
    yes, _ = losses.offer_heavy_answers(*waiting(player))
    player.play(yes.command, dice={"heavy": 3}, **yes.args)
    assert (player.unit(TIGERS)["returns"], waiting(player)) == ("1945-01-07", [])


def test_no_is_logged_so_that_it_is_asked_once(player):
    player.play("lose", unit=TIGERS)
    _, no = losses.offer_heavy_answers(*waiting(player))
    assert player.play(no.command, **no.args).sentences == [f"{TIGERS} is no Heavy Tank unit."]
    assert player.next().notes == []
    player.play("replace", unit=TIGERS)
    assert (player.play("lose", unit=TIGERS).notes, waiting(player)) == ([], [])


def test_a_no_at_set_up_counts(player):
    player.play("add", name="509 s Pz Bn", heavy=False)
    assert player.play("lose", unit="509 s Pz Bn", destroy=True).notes == []


def test_nobody_asks_where_heavy_tanks_do_not_return(player):
    for column in ("Rule", "Steps on return", "Takes replacements"):
        player.type("HeavyTanks", [0], column, None)
    player.play("lose", unit=TIGERS)
    assert waiting(player) == []
