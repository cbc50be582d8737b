"""Clicks and picks that come faster than Python answers, and a Python that never does."""

import pytest

import turnsheet
from tests.support.excel import Excel, built_add_in
from tests.support.files import on_disk, workbook
from tests.support.players import Player, first_cell
from turnsheet.buttons import clicks
from turnsheet.hosts.excel import addin

on_both = pytest.mark.parametrize("mac", [False, True])
SECOND_CLICK = "Turnsheet was still working, so your second click made no move."


def turn(game):
    return on_disk(game).status()["turn"]


def status_bar(excel):
    return excel.app.evaluate("Application.StatusBar")


def cells(excel, table, key):
    player = Player(excel.window())
    if table == "OOB":
        cell = next(first_cell(row) for row in player.table(table).rows() if row.cells[0] == key)
    else:
        cell = player.line_of(table, key)
    return cell.sheet, cell.reference


def late_mac(game):
    excel = Excel(game, mac=True)
    excel.python_is_late = True
    return excel


def answer(excel):
    excel.python_is_late = False
    excel.wait()


@pytest.fixture
def activating(game):
    """The units of Pape Pz KG are listed."""
    played = turnsheet.Game(game)
    played.next()
    played.play("first", player="Axis")
    played.play("activate", formation="Pape Pz KG", type="Secondary")
    return game


@pytest.fixture
def taken(monkeypatch):
    """Each click that reaches Python, with the rows that it finds selected."""
    found, click = [], clicks.click

    def noting(window, button):
        found.append((button, [area.top for area in window.read([]).selection]))
        click(window, button)

    monkeypatch.setattr(clicks, "click", noting)
    return found


@pytest.fixture(autouse=True)
def _no_pauses(monkeypatch):
    monkeypatch.setattr("turnsheet.hosts.excel.calls._PAUSE", 0)


def test_on_a_mac_the_first_move_after_opening_waits_its_turn(game):
    excel = late_mac(game)
    excel.auto_open()
    assert (excel.click("Next Turn"), turn(game), status_bar(excel)) == ([], 0, "Turnsheet is working...")
    answer(excel)
    assert (turn(game), len(excel.commands), status_bar(excel), excel.app.dialogs) == (1, 1, False, [])


def test_on_a_mac_two_quick_picks_and_a_button_all_count(activating):
    slow = Excel(activating, mac=True)
    unit = cells(slow, "SideUnits", "I/130 Pz Bn")
    slow.select(*unit)
    button = slow.part_saying("I/130 Pz Bn loses a step")

    excel = Excel(activating, mac=True)
    excel.select(*cells(excel, "Side", "96 Inf Div"))
    excel.python_is_late = True
    excel.select(*cells(excel, "Side", "Pape Pz KG"))  # it lists the unit again, so the second pick depends on it
    excel.select(*unit)
    excel.run_vba(f"Click_{button}")  # it takes the cursor out of the list before Python has seen either pick
    answer(excel)
    assert (on_disk(activating).row("OOB", "I/130 Pz Bn")["Steps lost"], excel.app.dialogs) == (1, [])


def test_on_a_mac_a_move_is_for_the_row_that_was_selected_at_its_click(activating):
    excel = late_mac(activating)
    excel.select(*cells(excel, "OOB", "I/130 Pz Bn"))
    excel.click("Step Loss")
    excel.select(*cells(excel, "OOB", "I/10 Pz Bn"))
    excel.vba("Workbooks.Add")
    answer(excel)
    assert [unit["unit"] for unit in on_disk(activating).status()["units"] if unit["steps_lost"]] == ["I/130 Pz Bn"]


def test_on_a_mac_the_rows_that_the_cursor_only_passes_do_not_hold_up_the_rest(activating, taken):
    excel = late_mac(activating)
    rows = [Player(excel.window()).line_of("SideUnits", index) for index in range(3)]
    for row in rows:
        excel.select(row.sheet, row.reference)
    excel.select(rows[0].sheet, f"{rows[2].reference},{rows[0].reference}")  # with Ctrl, and the order counts
    answer(excel)
    assert taken[:2] == [("look", [rows[2].top]), ("look", [rows[2].top, rows[0].top])]


def test_on_a_mac_a_pick_that_comes_while_python_works_is_taken_by_the_same_python(activating, taken):
    excel = Excel(activating, mac=True)
    unit = cells(excel, "SideUnits", "I/130 Pz Bn")

    def pick(call):
        if call == ("run", "TurnsheetFinish"):
            excel.before_call = lambda call: None
            excel.select(*unit)

    excel.before_call = pick
    excel.click("Update")
    assert ([button for button, _ in taken], len(excel.commands)) == (["update", "look"], 1)
    assert "I/130 Pz Bn loses a step" in Player(excel.window()).screen().values()


def test_on_a_mac_a_second_move_does_not_wait_and_the_player_is_told(game):
    excel = late_mac(game)
    assert excel.click("Next Turn") + excel.click("Next Turn") == []
    answer(excel)
    assert (turn(game), status_bar(excel)) == (1, SECOND_CLICK)
    excel.wait(10)
    assert status_bar(excel) is False


def test_on_a_mac_a_move_in_a_game_that_has_been_closed_is_told_of(game):
    excel = late_mac(game)
    excel.click("Next Turn")
    excel.workbook.vba_get("Close", [False])
    answer(excel)
    assert turn(game) == 0
    assert (
        excel.app.application.vba_get("StatusBar") == f"{game.name} was closed, so your last click there made no move."
    )


@pytest.mark.parametrize("call", ["app", "TurnsheetNext", "read", "TurnsheetWriteText", "TurnsheetFinish"])
def test_on_a_mac_a_refused_call_is_made_again(game, call):
    excel, refused = Excel(game, mac=True), []

    def busy_twice(made):
        if call in made and len(refused) < 2:
            refused.append(excel.refusals.append(-1712))

    excel.before_call = busy_twice
    for wanted in (1, 2):
        assert (excel.click("Next Turn"), turn(game), len(refused)) == ([], wanted, 2)


def test_on_a_mac_the_buttons_work_at_once_after_the_last_call_was_refused(game):
    excel = Excel(game, mac=True)
    excel.before_call = lambda call: excel.calls[-2:-1] == [("run", "TurnsheetFinish")] and excel.refusals.append(-50)
    assert (excel.click("Next Turn") + excel.click("Next Turn"), turn(game)) == ([], 2)


def test_on_a_mac_python_does_not_wait_for_an_excel_that_has_quit(game):
    excel = late_mac(game)
    excel.click("Next Turn")
    excel.before_call = lambda call: call[0] == "run" and excel.refusals.append(-600)
    answer(excel)
    assert excel.calls.count(("run", "TurnsheetNext")) == 1


def test_on_a_mac_a_move_that_python_never_takes_is_told_of_and_is_not_made_later(game):
    excel = Excel(game, mac=True)
    excel.python_runs = False
    excel.click("Next Turn")
    excel.wait(60)
    assert [prompt[:20] for _, prompt, _, _ in excel.app.dialogs] == ["Python did not start"]
    excel.python_runs = True
    assert (excel.click("Next Turn"), turn(game)) == ([], 1)


def test_on_a_mac_a_click_starts_another_python_if_the_first_has_not_come(game):
    excel = late_mac(game)
    excel.click("Next Turn")
    excel.click("Next Turn", after=6)
    assert len(excel.pythons) == 2
    answer(excel)
    assert (turn(game), excel.app.dialogs) == (1, [])


@on_both
@pytest.mark.parametrize("start", [0, 0.8, 4 * 3600 - 0.2])  # the last is just before midnight
def test_a_double_click_is_one_move(game, mac, start):
    excel = Excel(game, mac=mac)
    assert excel.click("Next Turn", after=start) + excel.click("Next Turn", after=0.45) == []
    assert turn(game) == 1
    excel.click("Next Turn", after=2 if mac else 0.1)
    assert turn(game) == 2


def test_a_click_that_windows_kept_back_during_a_slow_move_is_no_move(game):
    excel = Excel(game)
    excel.before_call = lambda call: call == ("run", "TurnsheetFinish") and excel.take(3)
    excel.click("Next Turn")
    excel.click("Undo", after=0.05)
    assert (turn(game), status_bar(excel)) == (1, SECOND_CLICK)
    excel.click("Next Turn", after=0.5)
    assert turn(game) == 2


def test_a_button_just_after_a_pick_is_a_move(activating):
    excel = Excel(activating)
    excel.select(*cells(excel, "SideUnits", "I/130 Pz Bn"))
    excel.click("I/130 Pz Bn loses a step", after=0)
    assert on_disk(activating).row("OOB", "I/130 Pz Bn")["Steps lost"] == 1


@on_both
@pytest.mark.parametrize("fault", ["no Python", "a sheet that is refused", "no add-in"])
def test_a_look_raises_no_dialog_where_a_button_does(activating, mac, fault):
    if fault == "a sheet that is refused":
        with workbook(activating) as book:
            book.create_sheet("xlwings.conf")
    unit = cells(Excel(activating), "SideUnits", "I/130 Pz Bn")
    excel = Excel(activating, mac=mac, add_in=fault != "no add-in")
    excel.python_runs = False
    excel.select(*unit)
    excel.wait(60 if mac else 0)
    assert excel.app.dialogs == []
    assert fault != "no Python" or status_bar(excel).startswith("Python did not start")
    excel.click("Next Turn")
    excel.wait(60)
    assert len(excel.app.dialogs) == 1


def test_xlwings_own_dialog_for_a_missing_applescript_is_taken_out():
    theirs = (addin.xlwings_folder() / "xlwings_custom_addin.bas").read_text(encoding="cp1252")
    assert ["runpython install" in code for code in (theirs, built_add_in()[1]["xlwings"])] == [True, False]


def picked_after_a_click(game, mac):
    """An Excel in which the next pick is of a unit of Pape Pz KG."""
    excel = Excel(game, mac=mac)
    unit = "I/130 Pz Bn"
    place = cells(excel, "SideUnits", unit)
    assert excel.click("Update") == []
    excel.calls.clear()
    return excel, unit, place


@on_both
def test_a_pick_reads_no_cells_while_nothing_has_been_typed(activating, mac):
    excel, unit, place = picked_after_a_click(activating, mac)
    excel.vba(f'Sheets("{place[0]}").Activate', f'Range("{place[1]}").Select')  # which raises the sheet's event
    macros = [call[1] for call in excel.calls if call[0] == "run"]
    assert macros == ["TurnsheetNext", "TurnsheetSurvey", f"TurnsheetWrite{'Text' * mac}", "TurnsheetNext"]
    assert len(excel.calls) <= 6
    assert Player(excel.window()).session().scene.selection.units == (unit,)


@on_both
def test_a_pick_takes_up_what_has_been_typed_since_the_last_click(activating, mac):
    excel = Excel(activating, mac=mac)
    player = Player(excel.window())
    row = next(row for row in player.table("OOB").rows() if row["Unit"] == "I/130 Pz Bn")
    place = cells(excel, "SideUnits", "I/130 Pz Bn")
    assert excel.click("Update") == []
    excel.vba(f'Sheets("OOB").Range("{row.where("Steps lost").partition("!")[2]}").Value = 1')
    excel.select(*place)
    assert Player(excel.window()).session().log.events[-1].unit == row["Unit"]
