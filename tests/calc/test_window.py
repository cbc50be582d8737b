"""What a player does in Calc's window, with the mouse and the keyboard."""

import shutil
from datetime import date
from pathlib import Path

import openpyxl
import pytest

import turnsheet
from tests.support.calc import until
from tests.support.players import Player
from tests.support.screens import die_cell
from turnsheet.errors import Refusal
from turnsheet.hosts.closed import ClosedFile
from turnsheet.tables.host import Block, Change

SHIPPED = Path(__file__).parents[2] / "workbooks" / "panzers-last-stand.xlsm"


def test_next_turn_on_the_shipped_workbook(calc, tmp_path):
    folder = tmp_path / "my games"
    folder.mkdir()
    path = Path(shutil.copy(SHIPPED, folder / "Győr és Székesfehérvár.xlsm"))
    with calc.open(path) as host:
        player = Player(host)
        calc.ask("enter", "Help", "Z30", [['=PLS_AIR("Good")']])
        for day, die in (("2 Jan 1945", 1), ("3 Jan 1945", 6)):
            # Typed, with no Enter before the click.
            calc.ask("select", "Turn", [die_cell(1)])
            calc.xdotool("type", die)
            assert calc.click("Turn", "Next Turn") == []
            assert calc.says("today") == day
            assert calc.ask("shown", "Help", "Z30") == str(player.row("AirPoints", die)["Good"])
    assert turnsheet.Game(path).status()["date"] == "1945-01-03"


def test_a_click_that_writes_above_buttons_ends_and_is_saved(calc, new_game):
    path = new_game("last-patrol")
    with calc.open(path):
        assert calc.click("Round", "Next Round") == []
    assert turnsheet.Game(path).status()["round"] == 1


def test_a_second_click_is_ignored_and_a_refusal_is_a_message_box(calc, game):
    with calc.open(game):
        assert calc.click("Turn", "Undo") == ["There is nothing to undo: the game is at set-up."]
        assert calc.click("Turn", "Next Turn", times=2) == []
    assert turnsheet.Game(game).status()["turn"] == 1


def test_new_game_asks_for_the_game_and_its_start_and_opens_it(calc, new_game):
    made = Path(calc.env["HOME"], "Documents", "Turnsheet", "Panzers Last Stand.xlsm")
    patrol = new_game("last-patrol")
    with calc.open(patrol):
        calc.press("Round", "New Game")
        asked = [calc.answer_dialog(until(calc.dialog, "a question"), typing) for typing in ("", "4/1/45", "14 Jan")]
        with calc.opened_by_a_click(made, patrol):
            assert calc.says("prompt").startswith("Click Next Turn to begin 14 Jan 1945.")
    assert "1  Panzers Last Stand" in asked[0]
    assert ["ambiguous" in question for question in asked] == [False, False, True]
    assert turnsheet.Game(made).next().sentences[0].startswith("Turn 1, 14 Jan 1945")


def test_no_file_beside_the_game_is_run(calc, game):
    for folder in (game.parent, Path(calc.env["HOME"])):  # the second is Calc's current folder
        (folder / "json.py").write_text("raise SystemExit(1)")
    try:
        with calc.open(game):
            assert calc.click("Turn", "Next Turn") == []
    finally:
        Path(calc.env["HOME"], "json.py").unlink()


def test_a_turnsheet_that_does_not_start_is_a_message_box(calc, game):
    with calc.open(game), calc.bridge_to(game.with_name("no such python")):
        (said,) = calc.click("Turn", "Next Turn")
    assert "turnsheet doctor --calc" in said


def test_without_the_bridge_a_button_says_how_to_install_it(calc, game):
    aside = calc.bridge.rename(calc.bridge.with_suffix(".aside"))
    try:
        with calc.open(game):
            calc.press("Turn", "Next Turn")
            assert "turnsheet install --calc" in calc.answer_dialog(until(calc.dialog, "a message box"))
    finally:
        aside.rename(calc.bridge)


def test_rows_that_a_filter_hides_are_not_selected(calc, game):
    book = openpyxl.load_workbook(game, keep_vba=True)
    sheet = book["OOB"]
    sheet.tables["OOB"].autoFilter.add_filter_column(1, ["6 Pz Div"])
    shown = [cell.row for cell in sheet["B"][6:] if cell.value == "6 Pz Div"]
    for row in range(7, sheet.max_row + 1):
        sheet.row_dimensions[row].hidden = row not in shown
    book.save(game)
    book.vba_archive.close()
    with calc.open(game) as host:
        calc.ask("select", "OOB", [f"A7:C{shown[1]}", f"B{shown[3]}"])
        rows = {row for part in host.read([]).selection for row in range(part.top, part.bottom + 1)}
        assert rows == {shown[index] for index in (0, 1, 3)}


def test_new_rows_get_the_look_of_the_last_and_the_height_that_they_need(calc, game):
    with calc.open(game) as host:
        area = host.read(["OOB"]).areas["OOB"]
        long = Block(area.bottom + 2, 13, [["many words " * 12]])  # a Note
        host.write([Change("OOB", area, area.bottom + 2, [long])], save=False)
        last, empty, tall = (calc.ask("look", "OOB", f"M{area.bottom + down}") for down in range(3))
        assert calc.ask("look", "OOB", f"J{area.bottom + 1}")["shrinks"]  # a Type
    assert last["rule"] == empty["rule"] == tall["rule"] == 0xD9DEE5
    assert last["indent"] == empty["indent"] == tall["indent"] > 0
    assert tall["height"] > 3 * empty["height"]


def test_a_read_only_game_and_a_protected_sheet_are_refused(calc, game):
    before = game.read_bytes()
    with calc.open(game, read_only=True) as host, pytest.raises(Refusal, match="is open read-only"):
        Player(host).next()
    with calc.open(game) as host:
        calc.ask("protect", "Log")
        with pytest.raises(Refusal, match="The sheet 'Log' is protected"):
            Player(host).next()
        assert Player(host).status()["turn"] == 0
    assert game.read_bytes() == before


def test_a_whole_campaign_gives_the_same_log_as_the_command_line(calc, new_game, run):
    in_calc, by_command = new_game(name="calc"), new_game(name="command")
    with calc.open(in_calc) as host:
        Player(host).type("Settings", "Save after each click", "Value", "No")
        while calc.click("Turn", "Next Turn") == []:
            pass
        calc.ask("save")
    Player(ClosedFile(by_command)).type("Settings", "Save after each click", "Value", "No")
    for _ in range((date(1945, 1, 27) - date(1945, 1, 1)).days):
        run("next", by_command)
    run("next", by_command, code=2)
    for path in (in_calc, by_command):
        run("export", path, path.with_suffix(".csv"))
    assert in_calc.with_suffix(".csv").read_bytes() == by_command.with_suffix(".csv").read_bytes()


@pytest.mark.smoke
def test_a_click_sees_what_was_typed_since_the_last_one(calc, game):
    """Between edits, a click does not read the cells again."""
    with calc.open(game) as host:
        player = Player(host)
        assert calc.click("Turn", "Next Turn") == []
        weather, table = player.status()["weather"], player.table("AirPoints")
        assert calc.click("Turn", "Undo") == []
        calc.ask("show", table.sheet)
        first, last = (table.where(row, table.position(weather)).partition("!")[2] for row in (0, 5))
        calc.ask("select", table.sheet, [f"{first}:{last}"])
        calc.xdotool("type", "--delay", 50, "77\r" * 6)
        assert calc.click("Turn", "Next Turn") == []
        assert player.status()["air"] == 77
