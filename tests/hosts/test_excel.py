"""From each shipped button and ribbon entry, through the VBA and xlwings, to the sheets."""

import re

import pytest
from pyopenvba.interpreter._objects import VBAObject, member

import turnsheet
from tests.support.excel import Excel, built_add_in, buttons_in
from tests.support.files import csv_rows, findings, on_disk, parts, workbook
from tests.support.players import Player
from tests.support.slow_saver import SlowSaver
from turnsheet.games import GAMES
from turnsheet.importing import preview
from turnsheet.saves import files


def select(excel, table, *keys):
    found = Player(excel.window()).table(table)
    cells = [found.where(row.index).partition("!")[2] for row in found.rows() if row.cells[0] in keys]
    excel.vba(f'Worksheets("{found.sheet}").Activate', f'Range("{",".join(cells)}").Select')


def test_a_whole_campaign_by_button_gives_the_log_of_the_command_line(new_game, run):
    clicked, typed = new_game(name="clicked"), new_game(name="typed")
    excel = Excel(clicked)
    player = Player(excel.window())
    for day in range(2, 28):
        flags = []
        if day in (5, 11):
            player.choose("Good" if day == 5 else "Poor")
            player.fill("Air die", 6)
            flags = ["--weather", "Good" if day == 5 else "Poor", "--die", "air=6"]
        assert excel.click("Next Turn") == []
        run("next", typed, *flags)
    assert "last turn" in excel.click("Next Turn")[0]
    assert on_disk(clicked).status()["date"] == "1945-01-27"
    by_button, by_command = (on_disk(game).all_rows() for game in (clicked, typed))
    by_button["SavedGame"][0]["Looking at"] = None  # which has the weather that was last clicked on
    assert by_button == by_command
    assert findings(typed) == []


@pytest.mark.parametrize("name", GAMES)
def test_every_button_sends_its_own_command(new_game, name, monkeypatch):
    excel, sent = Excel(new_game(name)), []
    monkeypatch.setattr("turnsheet.buttons.clicks.click", lambda window, button: sent.append(button))
    buttons = GAMES[name].all_buttons.values()
    macros = {words: f"Click_{button.name}" for button in buttons for words in (button.label, f"Click_{button.name}")}
    assert buttons_in(excel.path).items() <= macros.items()
    for button in buttons:
        excel.run_vba(f"Click_{button.name}")
        excel.wait(2)
    assert sent == [button.name for button in buttons if not button.shows]


def test_every_ribbon_entry_does_its_work(game, documents):
    class Control(VBAObject):
        @member
        def Tag(self):
            return tag

    excel, ribbon = Excel(game), parts(built_add_in()[0])["customUI/customUI14.xml"].decode()
    turns = {}
    for tag, action in re.findall(r'tag="(\w+)".*?onAction="(\w+)"', ribbon):
        excel.add_in.answers[:] = [""] if tag == "repair" else []  # its question is cancelled
        excel.add_in.run(action, [Control()])
        excel.wait(2)
        excel.app.activate_workbook(excel.workbook)
        turns[tag] = on_disk(game).status()["turn"]
    assert turns == {"next": 1, "undo": 0, "redo": 1, "update": 1, "export": 1, "report": 1, "new": 1, "repair": 1}
    assert on_disk(documents / "Turnsheet" / "Panzers Last Stand.xlsm").status()["turn"] == 0
    written = {path.name.removeprefix(game.stem) for path in game.parent.iterdir()}
    assert written >= {" events.csv", " dice.csv", " saved game.csv", " oob.csv", " turns.csv", " report.html"}


@pytest.mark.parametrize("mac", [False, True])
def test_the_buttons_between_turns(tmp_path, mac):
    game = turnsheet.new("pls", tmp_path / f"between-{mac}.xlsm", start="13 Jan").path
    excel = Excel(game, mac=mac)
    player = Player(excel.window())
    excel.chosen_file = tmp_path / "roster.csv"
    excel.chosen_file.write_text("Unit,Formation,Steps,AV,Heavy\n4/3,6 Pz Div,3,no,no\nTigers,,2,yes,yes\n")

    def click(label, **cells):
        for name, value in cells.items():
            player.fill(name.replace("_", " "), value)
        assert excel.click(label) == []

    click("Import")
    assert "If you meant 4/3 Hun Inf Bn" in str(excel.window().read([preview.ROWS.name]).cells)
    click("Accept")
    click("20 Pz Div Group A never arrives")
    click("Next Turn", Air_die=6)
    click("Spend an air point")
    player.type("Pools", "Non-AV", "Left", 1)
    select(excel, "OOB", "4/3", "41 JgPz Bn")
    click("Step Loss")
    select(excel, "OOB", "4/3")
    click("Replace")
    select(excel, "OOB", "Tigers")
    click("Destroy", Heavy_Tank_die=2)
    player.type("OOB", "Tigers", "Returns", "20 Jan")
    click("6 Gds Tank Army: Entry Turn")
    click("Konrad III: Exit Turn")
    click("Only Pape Pz KG leaves")
    click("Run the activations")
    while not player.screen()["prompt"].startswith("Orders"):
        click(player.moves()[0])
    excel.select("Activation", ",".join(player.line_of("Side", name).reference for name in ("6 Pz Div", "8 Pz Div")))
    click("Primary for 2 formations")
    status = on_disk(game).status()
    units = {unit["unit"]: (unit["steps"], unit["returns"]) for unit in status["units"]}
    assert [units[name] for name in ("4/3", "41 JgPz Bn", "Tigers")] == [(3, None), (1, None), (0, "1945-01-20")]
    assert (status["left"]["air"], status["left"]["allotments"]["primary"]) == (2, 2)
    assert [row["State"] for row in player.rows("SurgeStates")] == ["away", "running"]


@pytest.mark.smoke
def test_a_selection_leaves_out_hidden_rows_and_a_refusal_names_its_row(game):
    for _ in range(2):
        turnsheet.Game(game).next()
    excel = Excel(game)
    assert "Select one or more unit rows on the OOB sheet" in excel.click("Step Loss")[0]
    excel.vba('Worksheets("OOB").Activate', 'Range("C7:D15").Select', "Rows(8).Hidden = True")
    assert excel.click("Step Loss")[0].startswith("OOB!A15: Only a unit in play")
    excel.vba('Range("C7:D9").Select')
    excel.click("Step Loss")
    assert [unit["unit"] for unit in on_disk(game).status()["units"] if unit["steps_lost"]] == [
        "196 PJ Mdr Bn",
        "I/284 Inf Bn",
    ]


@pytest.mark.parametrize("mac", [False, True])
def test_a_click_makes_few_calls_however_much_it_writes(game, mac):
    excel, counts = Excel(game, mac=mac), []
    for _ in range(3):
        excel.calls.clear()
        excel.click("Next Turn")
        counts.append(len(excel.calls))
    assert max(counts) <= 40
    assert mac or len(set(counts)) == 1


def test_without_the_add_in_a_button_says_how_to_get_it(game):
    assert "turnsheet install" in Excel(game, add_in=False).click("Next Turn")[0]


@pytest.mark.parametrize("sheet", ["turnsheet.conf", "XLWINGS.CONF", "evil.py"])
def test_a_mailed_game_cannot_choose_what_runs(game, sheet):
    with workbook(game) as book:
        book.create_sheet(sheet).append(["INTERPRETER_WIN", "other.exe"])
        book[sheet].sheet_state = "veryHidden"
    excel = Excel(game)
    assert sheet in excel.click("Next Turn")[0]
    assert excel.formula("PLS_AIR", "Good", 4) == 4
    assert (excel.commands, excel.udf_calls) == ([], [])


@pytest.mark.parametrize("name", ["a;b", "$(x)", "a`b", "a=b"])
def test_a_file_name_that_would_break_xlwings_command_line_on_a_mac_is_refused(new_game, name):
    excel = Excel(new_game(name=name), mac=True)
    assert "another name" in excel.click("Next Turn")[0]
    assert excel.commands == []


@pytest.mark.smoke
def test_on_a_mac_a_dialog_waits_for_the_player(game):
    excel = Excel(game, mac=True)
    excel.dialog_seconds = 600
    assert len(excel.click("New Game", ["2"])) == 1
    assert excel.app.evaluate("ActiveWorkbook.Name") == "The Last Patrol.xlsm"


def test_a_click_waits_for_no_command(game):
    excel = Excel(game)
    with files.alone_with(game):
        assert "Another command" in excel.click("Next Turn")[0]


def test_a_game_that_calc_left_unsaved_offers_its_clicks_when_excel_opens_it(game):
    window = SlowSaver(game)
    assert window.click("next") + window.click("next") == []
    excel = Excel(game)
    excel.add_in.answers[:] = [6]  # Yes
    excel.auto_open()
    assert "2 clicks that had not been saved" in excel.app.dialogs[0][1]
    reopened = Excel(game)
    reopened.auto_open()
    assert (reopened.range("Lookups", "B5").vba_get("Value"), reopened.app.dialogs) == (2, [])


def test_the_status_bar_says_that_a_click_is_under_way(game):
    excel, shown = Excel(game), set()
    excel.before_call = lambda call: shown.add(excel.app.evaluate("Application.StatusBar"))
    excel.click("Update")
    assert (shown, excel.app.evaluate("Application.StatusBar")) == ({"Turnsheet is working..."}, False)


def test_saving_can_be_left_to_the_player(game):
    on_disk(game).type("Settings", "Save after each click", "Value", "No")
    before, excel = game.read_bytes(), Excel(game)
    excel.click("Next Turn")
    assert (Player(excel.window()).status()["turn"], game.read_bytes()) == (1, before)


def test_a_protected_sheet_or_a_read_only_workbook_is_refused_before_any_write(game):
    turnsheet.Game(game).next()
    excel = Excel(game)
    excel.vba('Worksheets("OOB").Protect')
    assert "'OOB' is protected" in excel.click("Next Turn")[0]
    excel.vba('Worksheets("OOB").Unprotect')
    excel.workbook.read_only = True
    assert "read-only" in excel.click("Next Turn")[0]
    assert Player(excel.window()).status()["turn"] == 1


def test_an_export_uses_excels_separator_and_falls_back_to_the_games_folder(game, documents):
    excel = Excel(game)
    excel.list_separator, excel.workbook.path = ";", "https://example.invalid/Documents"
    path = documents / "Turnsheet" / f"{game.stem} oob.csv"
    assert str(path) in excel.click("Export")[0]
    assert csv_rows(path, delimiter=";")[1][:2] == ["196 PJ Mdr Bn", "96 Inf Div"]


def test_the_export_button_takes_up_typed_cells_and_the_command_points_them_out(game, run):
    on_disk(game).type("OOB", "196 PJ Mdr Bn", "Strength", 4)
    assert "Run update first" in run("export", game, game.with_name("log.csv"))
    Excel(game).click("Export")
    assert csv_rows(game.with_name(f"{game.stem} oob.csv"))[1][:3] == ["196 PJ Mdr Bn", "96 Inf Div", "4"]
    assert on_disk(game).update().sentences == []


def test_an_unexpected_error_shows_no_traceback(game, monkeypatch):
    monkeypatch.setattr("turnsheet.buttons.clicks.Session", lambda *_: 1 / 0)
    (message,) = Excel(game).click("Next Turn")
    assert "ZeroDivisionError" in message
    assert "Traceback" not in message
