"""Double clicks, no Enter, other windows and slips, with a real mouse and real keys."""

import shutil
import time
from pathlib import Path

import openpyxl
import pytest

import turnsheet
from tests.support.calc import SCREEN, until
from tests.support.files import findings, on_disk
from tests.support.mouse import Mouse
from tests.support.players import Player
from tests.support.screens import cell_after, die_cell, input_of
from tests.support.screens import cell_of as box_of
from turnsheet.saves import files

NEXT, UNIT = ("Turn", "Next Turn"), "I/10 Pz Bn"
LOSS = cell_after("Turn", "Unit")


def cell_of(player, table, key, column):
    return next(row for row in player.table(table).rows() if row.cells[0] == key).where(column).partition("!")[2]


def begin_typing(calc, sheet, cell, words):
    calc.ask("show", sheet)
    calc.ask("select", sheet, [cell])
    calc.xdotool("type", words)
    until(lambda: calc.ask("is_being_typed_in"), "the typing")


def arrow_down(calc, times):
    for _ in range(times):
        looks = calc.tally("look")
        calc.xdotool("key", "Down")
        until(lambda looks=looks: calc.dialog() or calc.tally("look") > looks, "the look")
        assert calc.dialog() is None


@pytest.mark.parametrize("gap", [0.05, 0.15, 0.3])
def test_a_double_click_is_one_move(calc, game, gap):
    with calc.open(game) as host:
        for turn in (1, 2, 3):
            assert calc.click(*NEXT, times=2, gap=gap) == []
            assert Player(host).status()["turn"] == turn
        assert calc.click("Turn", "Undo", times=2, gap=gap) == []
        assert Player(host).status()["turn"] == 2
        for label in ("Good", "Poor", "More"):  # these log nothing, so the Log cannot tell
            clicks = calc.tally("click")
            assert (calc.click("Turn", label, times=2, gap=gap), calc.tally("click")) == ([], clicks + 1)


def test_a_click_without_enter_makes_its_move(calc, game):
    with calc.open(game) as host:
        mouse = Mouse(calc, host)
        mouse.press("Next Turn")
        mouse.select("StepLoss", "Unit", column="Entry")
        calc.xdotool("type", UNIT)
        assert (mouse.press("Lose a Step"), mouse.row("OOB", UNIT)["Steps lost"]) == ([], 1)
        assert [part.reference.partition(":")[0] for part in host.read([]).selection] == [LOSS]

        mouse.turn_to("OOB")
        calc.click_at(calc.ask("middle_of_cell", mouse.table("NewUnit").where(0).partition("!")[2]))
        calc.xdotool("type", "--delay", 30, "9 Flak Bn\t6 Pz Div")
        assert (mouse.press("Add Unit"), mouse.row("OOB", "9 Flak Bn")["Formation"]) == ([], "6 Pz Div")


@pytest.mark.parametrize("cell", ["M20", "B5"])  # the second is as far under the frozen rows as Undo is in them
def test_a_click_on_a_cell_still_goes_into_the_formula_that_is_being_typed(calc, game, cell):
    with calc.open(game):
        calc.ask("show", "Formations")
        place, presses = calc.ask("middle_of_cell", cell), calc.tally("press")
        begin_typing(calc, "Formations", "Q25", "=1+0*COUNT(")
        calc.click_at(place)
        calc.xdotool("sleep", 0.5, "key", "parenright", "Return")
        until(lambda: calc.ask("shown", "Formations", "Q25") == "1", "the formula")
        assert calc.tally("press") == presses


@pytest.mark.parametrize("cell", [LOSS, die_cell(1)])
def test_a_click_into_the_text_that_is_being_typed_presses_no_button(calc, game, cell):
    turnsheet.Game(game).next()
    with calc.open(game):
        place, presses = calc.ask("middle_of_cell", cell), calc.tally("press")
        begin_typing(calc, "Turn", cell, "a name with a slip")
        calc.click_at(place)
        calc.xdotool("sleep", 1)
        assert (calc.dialog(), calc.tally("press"), calc.ask("is_being_typed_in")) == (None, presses, True)
        calc.xdotool("key", "Escape")


def test_a_drag_that_ends_on_a_button_does_not_press_it(calc, game):
    turnsheet.Game(game).next()
    with calc.open(game):
        start, end = (
            calc.ask("middle_of_cell", box_of("Turn", "ToDo.3.1")),
            calc.ask("middle_of", "Turn", "Spend an air point"),
        )
        presses = calc.tally("press")
        begin_typing(calc, "Turn", LOSS, "my note")
        calc.xdotool("mousemove", *start, "mousedown", 1, "sleep", 0.2, "mousemove", *end, "sleep", 0.2, "mouseup", 1)
        calc.xdotool("sleep", 1)
        assert (calc.ask("shown", "Turn", LOSS).lower(), calc.tally("press")) == ("my note", presses)


def test_the_file_dialog_stays_in_front_of_the_game(calc, game):
    with calc.open(game):
        calc.press("OOB", "Import")
        dialog = until(calc.dialog, "the file dialog")
        calc.xdotool("mousemove", 20, SCREEN[1] - 100, "click", 1, "sleep", 1)
        in_front = calc.dialog()
        calc.xdotool("windowactivate", "--sync", dialog, "key", "Escape")
        assert in_front == dialog


@pytest.mark.parametrize("leaves", [True, False], ids=["another program", "a pause"])
def test_a_cell_that_is_half_typed_is_left_alone(calc, game, leaves):
    with calc.open(game) as host:
        player = Player(host)
        calc.click(*NEXT)
        cell, saves = cell_of(player, "OOB", UNIT, "Strength"), calc.tally("resting")
        begin_typing(calc, "OOB", cell, "1")
        if leaves:
            assert calc.leave_window() == []
            assert turnsheet.Game(shutil.copy(game, game.with_stem("mailed"))).status()["turn"] == 1
        else:
            time.sleep(33)
            assert calc.tally("resting") == saves
        calc.xdotool("key", "2", "Return")
        assert (calc.click("Turn", "Update"), player.row("OOB", UNIT)["Strength"]) == ([], 12)


@pytest.mark.parametrize("attempt", range(3))  # a save in the middle of the loading froze six of seven
def test_new_game_opens_straight_after_a_move(calc, game, attempt):
    folder = Path(calc.env["HOME"], "Documents", "Turnsheet")
    shutil.rmtree(folder, ignore_errors=True)
    with calc.open(game):
        calc.click(*NEXT)
        calc.press("Turn", "New Game")
        for _ in ("which game", "its first turn"):
            calc.answer_dialog(until(calc.dialog, "a question"))
        with calc.opened_by_a_click(folder / "Panzers Last Stand.xlsm", game):
            assert len(calc.ask("open_workbooks")) == 2
    shutil.rmtree(folder)


def test_a_game_waits_with_its_save_until_another_has_opened(calc, game, new_game):
    other = new_game(name="other")
    with calc.open(game):
        calc.click(*NEXT)
        saves, opened, first = calc.tally("resting"), calc.tally("opened"), calc.xdotool("getactivewindow")
        calc.open_from_the_desktop(other)
        until(lambda: calc.xdotool("getactivewindow") != first, "the other window")
        for _ in range(2):  # the player turns to another program while it loads
            calc.xdotool("getactivewindow", "windowminimize", "sleep", 0.1)
        until(lambda: calc.tally("opened") > opened, "the other game")
        calc.xdotool("getactivewindow", "windowminimize")
        until(lambda: calc.tally("resting") > saves, "the save")
        assert sorted(calc.ask("open_workbooks")) == [game.name, other.name]
    assert turnsheet.Game(shutil.copy(game, game.with_stem("mailed"))).status()["turn"] == 1


def test_a_comment_stays_on_a_cell_that_a_click_writes(calc, game):
    with calc.open(game) as host:
        player = Player(host)
        calc.click(*NEXT)
        cells = [cell_of(player, "OOB", "I/4 Inf Bn", column) for column in ("Status", "Steps lost")]
        for cell in cells:
            begin_typing(calc, "OOB", cell, "x")
            calc.xdotool("key", "Escape", "ctrl+alt+c", "sleep", 0.5, "type", f"Mind {cell}")
            calc.xdotool("key", "Escape", "Escape", "sleep", 0.3)
        assert (calc.click(*NEXT), player.row("OOB", "I/4 Inf Bn")["Status"]) == ([], "in play")
        player.play("lose", unit="I/4 Inf Bn")
        assert calc.ask("values", "OOB", cells[1]) == [[1]]
        assert (calc.click("Turn", "Undo"), calc.ask("values", "OOB", cells[1])) == ([], [[""]])
        player.play("add", name="9 Flak Bn", formation="96 Inf Div")  # whose other units are further up
        calc.close_by_keyboard(game)
    sheet = openpyxl.load_workbook(game)["OOB"]
    assert sheet.cell(sheet[cells[0]].row, 1).value == "I/4 Inf Bn"
    assert [sheet[cell].comment.text.endswith(f"Mind {cell}") for cell in cells] == [True, True]


def test_two_games_of_one_name_do_not_meet(calc, game):
    (folder := game.parent / "with Anna").mkdir()
    with calc.open(game), files.alone_with(Path(shutil.copy(game, folder))):
        assert calc.click(*NEXT) == []
        with files.alone_with(game):
            assert "Another command is working" in calc.click(*NEXT)[0]


def test_a_game_from_a_second_laptop_is_offered_beside_this_ones(calc, game):
    theirs = turnsheet.Game(shutil.copy(game, game.with_stem("second laptop")))
    theirs.next(weather="Poor")
    with calc.open(game):
        calc.click(*NEXT)
        calc.click(*NEXT)
        calc.close_by_keyboard(game)
    shutil.copy(theirs.path, game)
    ours = game.with_stem("game as it was played here")
    calc.ask("open", str(game), False)
    assert "It lacks 2 clicks made here" in calc.answer_dialog(until(calc.dialog, "the question"))
    with calc.opened_by_a_click(ours, game):
        assert calc.says("go").startswith("Turn 2")
    assert ((calc.says("go") + calc.says("detail")).startswith("Turn 1 of 26Poor"), findings(ours)) == (True, [])


def test_picks_follow_the_cursor_past_a_slip_and_ctrl_z_still_takes_it_back(calc, game):
    turnsheet.Game(game).next()
    with calc.open(game) as host:
        mouse = Mouse(calc, host)
        formations = [line["key"] for line in mouse.listing("Side")]
        slip = cell_of(mouse, "OOB", UNIT, "Returns")
        begin_typing(calc, "OOB", slip, "soon")
        calc.xdotool("key", "Return")
        mouse.turn_to("Activation")
        mouse.select("Side", formations[0])
        arrow_down(calc, 2)
        assert (mouse.picked("Side"), calc.ask("shown", "OOB", slip)) == ([formations[2]], "soon")
        calc.xdotool("key", "ctrl+z")
        until(lambda: calc.ask("shown", "OOB", slip) == "", "Ctrl+Z")
        assert calc.click("Turn", "Update") == []


def test_ctrl_z_after_picks_on_the_turn_sheet_takes_back_a_slip_and_no_part_of_them(calc, game):
    turnsheet.Game(game).next()
    for unit in (UNIT, "I/130 Pz Bn"):
        turnsheet.Game(game).play("lose", unit=unit)
    turnsheet.Game(game).next()
    with calc.open(game) as host:
        mouse = Mouse(calc, host)
        begin_typing(calc, "Turn", LOSS, "my slip")
        calc.xdotool("key", "Return")
        mouse.select("ToDo", UNIT)
        arrow_down(calc, 1)
        before = mouse.all_rows() | {"StepLoss": [{"Mark a loss": "Unit", "Entry": None}]}
        calc.xdotool("key", "ctrl+z", "ctrl+z", "ctrl+z", "sleep", 0.3)
        assert (calc.ask("shown", "Turn", LOSS), mouse.sheet, mouse.all_rows()) == ("", "Turn", before)


def test_a_read_only_game_is_looked_through_without_a_dialog(calc, game):
    turnsheet.Game(game).next()
    with calc.open(game, read_only=True) as host:
        mouse = Mouse(calc, host)
        calc.ask("show", "Activation")
        mouse.select("Side", 0)
        arrow_down(calc, 3)
        assert "is open read-only" in calc.click(*NEXT)[0]


def test_a_game_of_a_newer_turnsheet_is_known_as_such(calc, game):
    on_disk(game).type("SavedGame", [0], "Edition", 999_999)
    with calc.open(game):
        assert "by a newer Turnsheet" in calc.click(*NEXT)[0]


def test_typing_and_double_clicks_spoil_no_screen_and_raise_no_dialog_of_ours(calc, game):
    turnsheet.Game(game).next()
    with calc.open(game) as host:
        mouse = Mouse(calc, host)
        mouse.turn_to("Activation")
        prompt = calc.says("prompt", "Activation")
        calc.click_at(mouse.place("Side", "3 Pz Div"), times=2)
        until(lambda: mouse.picked("Side") == ["3 Pz Div"], "the pick")
        assert (calc.dialog(), calc.ask("is_being_typed_in")) == (None, False)
        calc.click_at(calc.ask("middle_of_cell", box_of("Activation", "prompt")))
        calc.xdotool("key", "x", "sleep", 1)
        if refusal := calc.dialog():  # Calc 7.4 says in a dialog that the cell is protected
            calc.answer_dialog(refusal)
        assert (calc.ask("is_being_typed_in"), calc.says("prompt", "Activation")) == (False, prompt)


def test_a_cell_that_is_pasted_or_cut_leaves_the_inputs_usable(calc, game):
    die, line = die_cell(1), input_of("NewFormation")

    def keys_at(sheet, cell, *keys):
        calc.ask("show", sheet)
        calc.ask("select", sheet, [cell])
        calc.xdotool("key", *keys, "sleep", 0.7)
        if overwrite := calc.dialog():
            calc.answer_dialog(overwrite, key="alt+y")

    with calc.open(game) as host:
        player = Player(host)
        calc.ask("enter", "Notes", "A20", [[4]])
        keys_at("Notes", "A20", "ctrl+c")
        keys_at("Turn", die, "ctrl+v")
        keys_at("Turn", LOSS, "ctrl+x")
        keys_at("Turn", line, "ctrl+v")
        assert list(host.read(["NextTurn"]).spoiled) == ["NextTurn"]
        assert (calc.click(*NEXT), player.row("Pools", "Air points")["Die"]) == ([], 4)
        for cell, words in ((LOSS, UNIT), (die, "6")):
            begin_typing(calc, "Turn", cell, words)
            calc.xdotool("key", "Return")
        assert (calc.click("Turn", "Lose a Step"), player.row("OOB", UNIT)["Steps lost"]) == ([], 1)
        assert (calc.click(*NEXT), player.row("Pools", "Air points")["Die"]) == ([], 6)
        assert list(host.read(["NextTurn"]).spoiled) == []


def test_lists_have_their_row_numbers_and_screens_have_none_also_after_a_save(calc, game):
    with calc.open(game) as host:
        mouse, shown = Mouse(calc, host), []
        for sheet in ("OOB", "Activation", "Notes", "Turn"):
            mouse.turn_to(sheet)
            shown.append(calc.ask("has_headings"))
        assert (shown, calc.ask("modified")) == ([True, False, True, False], False)
        calc.click(*NEXT)
        calc.save_by_keyboard()
    book = openpyxl.load_workbook(game)
    assert [book[sheet].sheet_view.showRowColHeaders for sheet in ("OOB", "Turn")] == [True, False]


# Each figure begins a text in its column: a date, a fraction, or a heading.
FIGURES = [
    ("Players", "Axis", "Arty at start", 10),
    ("Settings", "Replacement steps per unit", "Value", 3),
    ("Terrain", "Primary Road", "Truck", 1),
    ("Terrain", "Open", "Leg", 11),
    ("Formations", "6 Pz Div", "2nd on", 2),
]


def test_calc_completes_no_figure_but_still_completes_a_name(calc, game):
    with calc.open(game) as host:
        player = Player(host)

        def typed(table, key, column, words):
            sheet, cell = player.table(table).sheet, cell_of(player, table, key, column)
            begin_typing(calc, sheet, cell, words)
            calc.xdotool("key", "Return")
            until(lambda: not calc.ask("is_being_typed_in"), "the entry")
            return calc.ask("shown", sheet, cell)

        assert [typed(*place, str(figure)) for *place, figure in FIGURES] == [str(each[-1]) for each in FIGURES]
        assert typed("OOB", UNIT, "Status", "in p") == "in play"
