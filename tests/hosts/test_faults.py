"""A click happens whole or not at all."""

import errno
import os
import re
import subprocess
import sys
from contextlib import closing, nullcontext
from itertools import count
from pathlib import Path

import pytest
from pyopenvba.apps.excel._model import Range
from pyopenvba.exceptions import VBARuntimeError

from tests.support.excel import Excel
from tests.support.files import on_disk
from tests.support.players import Player, in_memory
from turnsheet.hosts.closed import ClosedFile
from turnsheet.tables.host import Change


def about_to_click(own_column):
    """A turn with something of every kind to take up: a chart edit, typed cells, a new row and real dice."""
    player = in_memory()
    player.next()
    player.choose("Good")
    player.type("AirPoints", 6, "Good", 7)
    player.type("OOB", "I/10 Pz Bn", "Steps lost", 1)
    player.append("OOB", {"Unit": "My Bn"})
    player.fill("Air die", 6)
    for name in ("GameLog", "OOB") if own_column else ():
        player.host.cells[name] = [[*row[:3], None, *row[3:]] for row in player.host.cells[name]]
        player.host.cells[name][0][3] = "Mine"
    return player


@pytest.mark.parametrize("own_column", [False, True])
def test_cut_short_after_any_block_the_game_is_the_one_before_or_after(own_column):
    whole = about_to_click(own_column)
    whole.next()
    turns = []
    for blocks in count():
        player, left = about_to_click(own_column), blocks
        write = player.host.write

        def cut_short(changes, save, *_, write=write):
            nonlocal left
            for change in changes:
                write([Change(change.table, change.area, change.bottom, change.blocks[: max(left, 0)])], save)
                left -= len(change.blocks)
                if left < 0:
                    raise KeyboardInterrupt
            return []

        player.host.write = cut_short
        try:
            player.next()
        except KeyboardInterrupt:
            player.host.write = write
        else:
            break
        turns.append(player.status()["turn"])
        player.next() if turns[-1] == 1 else player.update()
        assert player.all_rows() == whole.all_rows()
    assert turns[:3] == [1, 1 if own_column else 2, 2]
    assert len(turns) > 12


def test_an_error_from_excel_at_any_write_is_mended_and_its_settings_are_put_back(game, monkeypatch):
    saved, set_member = game.read_bytes(), Range.vba_set
    whole = in_memory()
    whole.next()
    for writes in count():
        game.write_bytes(saved)
        excel, seen = Excel(game), count()

        def failing(target, name, *args, writes=writes, seen=seen, **named):
            if name.lower() == "value" and next(seen) == writes:
                raise VBARuntimeError(1004, "Out of memory")
            return set_member(target, name, *args, **named)

        monkeypatch.setattr(Range, "vba_set", failing)
        said = excel.click("Next Turn")
        if not said:
            break
        assert "Out of memory" in said[0]
        settings = [
            excel.app.evaluate(f"Application.{name}") for name in ("Calculation", "EnableEvents", "ScreenUpdating")
        ]
        assert settings == [-4105, True, True]
        assert game.read_bytes() == saved
        excel.click("Update" if writes else "Next Turn")
        assert Player(excel.window()).all_rows() == whole.all_rows()
    assert writes > 10


@pytest.mark.parametrize("mac", [False, True])
def test_log_rows_that_do_not_read_back_are_taken_out_and_nothing_is_saved(game, monkeypatch, mac):
    saved, set_member, excel = game.read_bytes(), Range.vba_set, Excel(game, mac=mac)
    before = Player(excel.window()).all_rows()

    def losing_a_cell(target, name, *args, **named):
        set_member(target, name, *args, **named)
        if name.lower() == "value" and target.sheet.name == "Saved game":
            target.vba_get("Cells", [1, 4]).vba_get("ClearContents")

    with monkeypatch.context() as patch:
        patch.setattr(Range, "vba_set", losing_a_cell)
        (said,) = excel.click("Next Turn")
    assert re.match(r"'Saved game'!A\d+: .* has not counted", said)
    assert (game.read_bytes(), Player(excel.window()).all_rows()) == (saved, before)
    assert excel.click("Next Turn") == []
    assert on_disk(game).status()["turn"] == 1


def test_a_save_that_fails_says_that_the_click_counted(game, monkeypatch):
    def full(*_):
        raise VBARuntimeError(1004, "The disk is full")

    monkeypatch.setattr("pyopenvba.apps.excel._io.save_workbook", full)
    saved, excel = game.read_bytes(), Excel(game)
    assert "counted, but is not saved" in excel.click("Next Turn")[0]
    assert (Player(excel.window()).status()["turn"], game.read_bytes()) == (1, saved)
    assert on_disk(game).status()["turn"] == 1  # from the journal


@pytest.mark.parametrize("nth", [0, 1])
@pytest.mark.parametrize(("call", "code"), [("fsync", errno.ENOSPC), ("replace", errno.EACCES)])
def test_a_full_disk_or_a_locked_file_leaves_the_game_as_it_was(game, run, monkeypatch, call, code, nth):
    before, real, seen = game.read_bytes(), getattr(os, call), count()

    def failing(*args):
        if next(seen) >= nth:
            raise OSError(code, os.strerror(code))
        return real(*args)

    monkeypatch.setattr(os, call, failing)
    assert os.strerror(code) in run("next", game, code=2)
    assert game.read_bytes() == before
    assert not list(game.parent.glob(".*"))


@pytest.mark.parametrize("nth", [0, 1])
def test_a_file_that_is_held_for_a_moment_is_waited_for(game, run, monkeypatch, nth):
    real, seen = os.replace, count()

    def held(*args):
        if nth <= next(seen) < nth + 3:
            raise PermissionError(errno.EACCES, "The file is in use")
        return real(*args)

    monkeypatch.setattr(os, "replace", held)
    run("next", game)
    assert on_disk(game).status()["turn"] == 1


KILLED = """
import os, sys
from turnsheet.cli import main
steps = iter(range(99))
def dying(real):
    return lambda *args: (real(*args), next(steps) == int(sys.argv[2]) and os._exit(9))
os.fsync, os.replace = dying(os.fsync), dying(os.replace)
main(["next", sys.argv[1]])
"""


@pytest.mark.parametrize(("step", "turn"), [(0, 0), (1, 0), (2, 0), (3, 0), (4, 0), (5, 1)])
def test_a_process_killed_at_any_write(game, run, step, turn):
    assert subprocess.run([sys.executable, "-c", KILLED, game, str(step)]).returncode == 9
    assert on_disk(game).status()["turn"] == turn
    run("next", game)
    assert on_disk(game).status()["turn"] == turn + 1
    assert not list(game.parent.glob(".*"))


def test_commands_at_once_take_turns(game):
    command = [sys.executable, "-m", "turnsheet", "next", game]
    running = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for _ in range(3)]
    assert [process.wait() for process in running] == [0, 0, 0]
    assert on_disk(game).status()["turn"] == 3


def held_open(game):
    """As a spreadsheet holds its file. Only on Windows does that keep other programs from writing to it."""
    if sys.platform != "win32":
        return nullcontext()
    import win32file as win

    return closing(win.CreateFile(str(game), win.GENERIC_READ, win.FILE_SHARE_READ, None, win.OPEN_EXISTING, 0, None))


@pytest.mark.parametrize("marker", ["~${}", ".~lock.{}#"])
def test_a_game_that_is_open_elsewhere_is_named(game, run, marker):
    game.with_name(marker.format(game.name)).touch()
    with held_open(game):
        assert f"{game.name} is open" in run("next", game, code=2)
        assert "Set-up" in run("status", game)


def test_a_read_only_game_and_one_saved_meanwhile(game, new_game, run, monkeypatch):
    game.chmod(0o444)
    assert "read-only" in run("next", game, code=2)
    game.chmod(0o644)
    other, write = new_game(name="other"), ClosedFile.write
    run("next", other)
    monkeypatch.setattr(ClosedFile, "write", lambda *args: (Path(game).write_bytes(other.read_bytes()), write(*args)))
    assert "Another program saved" in run("next", game, code=2)
    assert game.read_bytes() == other.read_bytes()
