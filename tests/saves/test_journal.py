"""A click that the sheets have shown survives a kill at any step, and the file is whole after a rest."""

import os
import shutil
from itertools import count

import pytest

import turnsheet
from tests.support.files import on_disk
from tests.support.players import Player
from tests.support.slow_saver import Killed, SlowSaver
from turnsheet.saves import backups, journal

AIR = "move_1"  # Spend an air point, in a plain turn
OFFER = "Bring them back?"


@pytest.fixture
def window(game):
    """In the middle of a turn, with two clicks that only the journal has."""
    window = SlowSaver(game)
    Player(window).choose("Good")
    Player(window).fill("Air die", 6)
    assert [window.click(name) for name in ("next", "resting", AIR, AIR)] == [[], [], [], []]
    return window


def air_left(player):
    return player.status()["left"]["air"]


def test_only_a_rest_and_the_closing_save(window, game):
    window.click("next")
    assert (window.saves, SlowSaver(game).log[-1][1]) == (1, 1)
    assert (window.click("closing"), window.saves) == ([], 2)
    copy = shutil.copy(game, game.with_stem(f"mailed {game.stem}"))
    assert (SlowSaver(copy).click("opened"), SlowSaver(copy).log) == ([], window.log)
    assert (SlowSaver(game).click("closing"), SlowSaver(game).saves) == ([], 0)


@pytest.mark.parametrize("button", [AIR, "next", "undo", "resting", "closing"])
@pytest.mark.parametrize("first", [False, True], ids=["later", "first click"])
def test_killed_at_any_step(window, game, monkeypatch, button, first):
    if first:
        window.click("closing")
    folder, replace = game.parent, os.replace
    kept = {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    for steps in count():
        shutil.rmtree(backups.folder(game))
        backups.folder(game).mkdir()
        for path, data in kept.items():
            path.write_bytes(data)
        dying = window.twin(steps)
        dying.sitting().remember()
        with monkeypatch.context() as patch:
            patch.setattr(os, "replace", lambda *paths, dying=dying: (dying.step(), replace(*paths), dying.step()))
            try:
                dying.click(button)
                break
            except Killed:
                shown = dying.log
        reopened = SlowSaver(game)
        reopened.click("opened")
        assert reopened.log[: len(shown)] == shown
        assert Player(reopened).update().sentences == []
    assert steps >= (0 if first and button == "closing" else 4)


def test_python_is_killed_before_the_sheet_shows_a_click(window):
    dying = window.twin(steps=0)
    with pytest.raises(Killed):
        dying.click(AIR)
    offer, done = dying.click(AIR)
    assert ("1 click that had not been saved" in offer, "click again" in done) == (True, True)
    assert (dying.click(AIR), air_left(Player(dying))) == ([], 1)


def test_a_click_that_edits_a_chart_is_saved_at_once(window, game):
    Player(window).type("AirPoints", 6, "Good", 7)
    assert (window.click("update"), window.saves, SlowSaver(game).log) == ([], 2, window.log)


def test_lost_clicks_bring_back_their_chart_edits_typing_and_renames(window, game, monkeypatch):
    player = Player(window)
    player.type("OOB", "I/10 Pz Bn", "Steps lost", 1)
    window.click("resting")
    monkeypatch.setattr(window, "_finish", lambda save: None)  # it is killed before each save
    monkeypatch.setattr(window, "was_saved", lambda log: None)
    player.type("OOB", "I/10 Pz Bn", "Steps lost", 2)
    player.type("AirPoints", 6, "Good", 7)
    window.click("update")
    player.type("OOB", "219 Brm Bn", "Unit", "219 Sturmpanzer Bn")
    window.click("update")

    reopened = SlowSaver(game)
    assert OFFER in reopened.click("opened")[0]
    assert on_disk(game).all_rows() | {"SavedGame": []} == player.all_rows() | {"SavedGame": []}
    assert (reopened.click("update"), reopened.log) == ([], window.log)


def test_declined_clicks_are_offered_at_each_opening_and_rescued(window, game, run, tmp_path):
    for _ in range(2):
        reopened = SlowSaver(game, agrees=False)
        assert "2 clicks that had not been saved, up to: 1 air point spent; 3 left." in reopened.click("opened")[0]
    assert (air_left(on_disk(game)), len(list(backups.folder(game).glob("*.json")))) == (5, 1)
    assert "It has 2 clicks that had not been saved" in run("rescue", game, tmp_path / "rescued.xlsm")
    assert air_left(on_disk(tmp_path / "rescued.xlsm")) == 3
    assert (len(SlowSaver(game).click("opened")), air_left(on_disk(game))) == (1, 3)


def test_declined_clicks_that_the_game_has_gone_on_without_are_named_by_a_rescue(window, game, run, tmp_path):
    reopened = SlowSaver(game, agrees=False)
    reopened.click("opened")
    assert (reopened.click("next"), reopened.click("closing"), SlowSaver(game).click("opened")) == ([], [], [])
    said = run("rescue", game, tmp_path / "rescued.xlsm")
    assert ("No click is lost" in said, "Click 4: 1 air point spent; 3 left." in said) == (False, True)


def test_a_game_that_is_renamed_after_a_crash_finds_its_journal(window, game):
    renamed = game.rename(game.with_stem(f"my {game.stem}"))
    assert (OFFER in SlowSaver(renamed).click("opened")[0], air_left(on_disk(renamed))) == (True, 3)


def test_commands_count_the_journal_and_a_move_saves_it(window, game, run, tmp_path):
    before = game.read_bytes()
    assert "journal gave 2 clicks" in run("status", game)
    turnsheet.Game(game).export(tmp_path / "log.csv")
    assert (air_left(turnsheet.restore(tmp_path / "log.csv", tmp_path / "again.xlsm")), game.read_bytes()) == (
        3,
        before,
    )
    assert "2 left" in run("air", game)
    assert (
        air_left(turnsheet.Game(shutil.copy(game, tmp_path / "mailed.xlsm"))),
        run("status", game).count("Note"),
    ) == (2, 0)


@pytest.mark.parametrize(
    "damage", [lambda text: text[:-9], lambda text: text.replace("air", "rain").replace(",3,", ",4,"), lambda _: "[]"]
)
def test_a_damaged_journal_is_not_taken_for_the_game(window, game, damage):
    journal.path_of(game).write_text(damage(journal.path_of(game).read_text()))
    reopened = SlowSaver(game)
    assert (reopened.click("opened"), reopened.click(AIR), air_left(on_disk(game))) == ([], [], 4)


def test_without_a_journal_every_click_is_saved(window, game):
    journal.path_of(game).unlink()
    journal.path_of(game).mkdir()
    assert (len(window.click(AIR)), window.click(AIR), window.saves) == (1, [], 3)


def test_a_turn_s_backup_has_the_clicks_that_were_not_saved(window, game):
    window.click("next")
    ended = turnsheet.Game(next(backups.folder(game).glob("*turn 01*"))).status()
    assert (ended["turn"], ended["left"]["air"]) == (1, 3)


@pytest.mark.parametrize("closed", [False, True])
def test_a_lost_game_is_rescued_whole_from_its_backup_and_its_journal(window, game, run, tmp_path, closed):
    if closed:
        window.click("closing")
    game.unlink()
    run("rescue", game, tmp_path / "rescued.xlsm")
    assert SlowSaver(tmp_path / "rescued.xlsm").log == window.log


def test_an_older_copy_put_back_or_a_new_game_does_not_take_the_journal(window, game, run):
    window.click("next")
    window.click("closing")
    shutil.copy(next(backups.folder(game).glob("*turn 01*")), game)
    (asked,) = SlowSaver(game).click("opened")
    assert ("It lacks 1 click made here" in asked, turnsheet.Game(game).status()["turn"]) == (True, 1)
    for _ in range(2):
        game.unlink()
        run("new", "pls", game, "--seed", 1)
        assert turnsheet.Game(game).status()["turn"] == 0
        again = SlowSaver(game)
        assert again.click("next") + again.click("next") == []


def test_a_long_wait_ends_with_a_save(window, monkeypatch):
    monkeypatch.setattr("turnsheet.hosts.open_window._MOST_UNSAVED", 3)
    assert [(window.click(AIR), window.saves)[1] for _ in range(3)] == [1, 2, 2]
