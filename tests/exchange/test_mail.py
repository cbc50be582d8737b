"""The report for an opponent who plays by mail."""

import json

import pytest

import turnsheet
from tests.support.excel import Excel
from tests.support.files import on_disk, parts
from tests.support.players import Player, on_the_rules
from turnsheet.engine.log import Log
from turnsheet.exchange.mail import mail
from turnsheet.games import GAMES
from turnsheet.hosts.memory import MemoryHost
from turnsheet.machine import demo
from turnsheet.saves.saved_log import SavedLog


@pytest.fixture
def player():
    player = on_the_rules(seed=None, start="8 Jan")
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


def test_neither_a_report_nor_a_blank_has_a_private_note_or_the_seed(tmp_path, run):
    game = turnsheet.new("pls", tmp_path / "game.xlsm", seed=987654)
    game.play("add", name="Own Bn", steps=4, note="secret one")
    game.play("correct", unit="I/10 Pz", note="secret two")
    game.play("correct", unit="I/98 PG", strength=5, note="secret, note three")
    run("blank", game.path, tmp_path / "blank.xlsm")
    on_disk(game.path).append("OrderOfArrival", {"Date": "2 Jan", "Action": "Remind", "Note": "secret four"})
    on_disk(game.path).type("AirPoints", 6, "Good", 7)
    game.next()
    words = run("mail", game.path)
    blank = turnsheet.Game(tmp_path / "blank.xlsm")
    log = json.dumps([entry[-3:] for entry in on_disk(blank.path).session().log.saved.entries])
    for shown in (words, log, str(parts(blank.path))):
        assert ("secret" in shown, "987654" in shown) == (False, False)
    assert ("I/98 PG Bn is edited: strength 5, steps left 5." in words, "Good is 7 and was 5" in words) == (True, True)
    strengths = {unit["unit"]: unit["strength"] for unit in blank.status()["units"]}
    assert (strengths["Own Bn"], strengths["I/98 PG Bn"]) == (4, 5)


def test_a_designation_stands_under_its_own_turn(player):
    player.play("activate", formation="96", type="Primary")
    player.next()
    whole = sent(player)
    assert whole.index("96 Inf Div: Primary") < whole.index("Turn 2")
    assert ["96 Inf Div: Primary" in mail(player.session(), "Axis", turn) for turn in (1, 2)] == [True, False]


def test_a_cancelled_spoiled_is_told_without_the_designation_under_it(player):
    player.play("activate", formation="96", type="Primary")
    player.play("spoil", formation="96")
    player.play("cancel", formation="96")
    words = sent(player)
    assert ("its Tier 1 Spoiled activation is cancelled." in words, "Primary activation" in words) == (True, False)


@pytest.mark.slow
def test_every_kind_of_event_in_the_demo_is_public_or_known_to_be_private():
    rules = GAMES["pls"]
    log = demo.played(rules)
    private = {event.kind for event in log.events_of(log.standing) if not rules.public(event)}
    assert private <= {"reminder", "at start", "in hand"}


def as_released(player, reword=str):
    """The game with its rows as a release wrote them, which had no public sentence."""
    entries = [
        entry._replace(
            sentence=reword(entry.sentence), details={k: v for k, v in entry.details.items() if k != "public"}
        )
        for entry in player.session().log.saved.entries
    ]
    return Player(MemoryHost(player.rules, Log.of(SavedLog().extended(entries), player.rules.codec)))


def with_secrets(player):
    player.play("add", name="Own, note Bn", steps=4)
    player.play("correct", unit="Own, note Bn", strength=6, note="secret one")
    player.play("correct", unit="I/10 Pz", note="secret two")
    player.play("correct", unit="I/98 PG", strength=5, note="secret, note three")
    player.play("activate", formation="96", type="Primary")
    player.play("spoil", formation="96")
    player.play("cancel", formation="96")
    return player


def test_a_name_that_reads_like_a_note_is_told_whole(player):
    words = sent(with_secrets(player))
    assert ("Own, note Bn is edited: strength 6, steps left 6." in words, "secret" in words) == (True, False)


def test_a_released_log_keeps_its_secrets(player):
    words = sent(as_released(with_secrets(player)))
    assert ("secret" in words, "Primary activation" in words) == (False, False)
    assert "I/98 PG Bn is edited: strength 5, steps left 5." in words
    assert "its Tier 1 Spoiled activation is cancelled." in words


def test_a_released_log_keeps_them_after_find_and_replace(player):
    words = sent(as_released(with_secrets(player), lambda said: said.replace("note", "memo").replace("ts ", "t's ")))
    assert ("secret" in words, "Primary activation" in words) == (False, False)
    assert "96 Inf Div: an activation is cancelled." in words
