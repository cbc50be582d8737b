"""The report for an opponent who plays by mail."""

import pytest

import turnsheet
from tests.support.excel import Excel
from tests.support.players import in_memory
from turnsheet.exchange.mail import mail


@pytest.fixture
def player():
    player = in_memory(seed=None, start="8 Jan")
    player.next(dice={"air": 3})
    return player


def sent(player):
    words = mail(player.session(), "Axis")
    player.session().note_report("A report is made.", "Axis")
    return words


def test_every_die_is_listed_with_its_origin_and_undone_ones_too(player):
    player.play("table", table="Combat")
    first = player.session().scene.events[-1].sentence
    player.undo()
    player.play("table", table="Combat", dice={"roll": 12})
    lines = [line.strip() for line in sent(player).splitlines()]
    assert "2 air points in Normal weather (die 3). [typed by the player]" in lines
    assert [f"[undone] {first} [rolled by Turnsheet]", f"Took back: {first}"] == lines[-5:-3]
    assert sum(line.endswith("]") for line in lines) == sum(bool(row["Die"]) for row in player.rows("GameLog")) == 3


def test_a_designation_comes_out_only_when_it_is_played(player):
    for formation in ("6 Pz", "8 Pz", "711"):
        player.play("activate", formation=formation, type="Primary")
    player.undo()
    player.play("cancel", formation="8 Pz")
    player.play("activate", formation="96", type="Primary")
    assert "activation" not in sent(player)
    player.play("snafu", formation="6 Pz")
    words = sent(player)
    assert words.index("6 Pz Div: Primary activation") < words.index("SNAFU")
    assert ("air point" in words, "96 Inf" in words) == (False, False)
    player.next()
    words = sent(player)
    assert ("96 Inf Div: Primary" in words, "8 Pz Div" in words, "711" in words) == (True, False, False)
    assert "Nothing has happened" in sent(player)


def test_one_turn_with_a_look_at_the_next(player):
    player.next()
    player.next()
    player.undo()
    player.play("air")
    words = mail(player.session(), "Axis", 2)
    assert ("Turn 1," in words, "Turn 2," in words, "[undone] Turn 3," in words) == (False, True, True)


def test_a_report_is_no_click_to_undo_and_leaves_redo_alone(game, run, tmp_path):
    played = turnsheet.Game(game)
    played.next()
    played.play("lose", unit="I/10 Pz")
    played.undo()
    run("mail", game, tmp_path / "out.txt")
    assert "not proof" in (tmp_path / "out.txt").read_text()
    assert "loses 1 step" in played.redo().sentences[0]
    assert "Brought back: I/10 Pz Bn" in run("mail", game, "--turn", 1)
    assert "has not reached turn 2" in run("mail", game, "--turn", 2, code=2)
    played.play("add", name="Guards", player="Soviet")
    assert "--player" in run("mail", game, code=2)
    assert Excel(game).click("Mail Report", ["axis"])[1].endswith("mail 2.txt")
    assert "Turn 1, 2 Jan 1945:" not in game.with_name(f"{game.stem} mail 2.txt").read_text()
