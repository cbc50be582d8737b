import shutil

import turnsheet
from tests.support.excel import Excel
from turnsheet.saves import backups
from turnsheet.tables import limits


def turns_in(paths):
    return sorted(turnsheet.Game(path).status()["turn"] for path in paths)


def test_each_turn_has_a_backup_of_how_it_ended(game):
    played = turnsheet.Game(game)
    played.next()
    played.play("lose", unit="I/10 Pz")
    ended = game.read_bytes()
    Excel(game).click("Next Turn")
    assert sorted(path.name for path in backups.folder(game).glob("* turn *.xlsm")) == [
        f"{game.stem}.backup turn 0{turn}.xlsm" for turn in (0, 1)
    ]
    assert (backups.folder(game) / f"{game.stem}.backup turn 01.xlsm").read_bytes() == ended


def test_a_copy_with_clicks_that_the_game_lacks_is_never_replaced_or_thinned_out(game, run, tmp_path, monkeypatch):
    run("next", game)
    run("export", game, tmp_path / "log.csv")
    for _ in range(3):
        run("next", game, "--weather", "Poor")
    best = {path.read_bytes() for path in backups.copies(game) if turns_in([path])[0] > 1}
    game.unlink()
    assert f"{game.stem}.backup" in run("next", game, code=2)
    assert "has clicks that this log lacks" in run("restore", tmp_path / "log.csv", game)
    monkeypatch.setattr(limits, "BACKUP_BYTES", 1)
    for _ in range(3):
        run("next", game, "--weather", "Good")
    kept = {path.read_bytes() for path in backups.copies(game)}
    assert (len(best), len(kept - best), best <= kept) == (2, 1, True)


def test_the_backups_of_a_game_whose_ending_is_in_capitals(game, run):
    game = game.rename(game.with_suffix(".XLSM"))
    run("next", game)
    assert turns_in(backups.copies(game)) == [0, 0]


def test_playing_on_a_backup_says_so(game, run):
    copy = shutil.copy(game, backups.latest(game))
    assert "You are playing on a backup" in run("next", copy)
    assert "You are playing on a backup" in Excel(copy).click("Next Turn")[0]
