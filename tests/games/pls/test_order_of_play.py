"""Whose go it is, and what the Turn, Activation and OOB sheets say around the activations."""

import re
from itertools import groupby

import openpyxl
import pytest

from tests.support.excel import Excel
from tests.support.files import on_disk
from tests.support.players import Player
from turnsheet import Game
from turnsheet.errors import Illegal, Question

YES, NO = 6, 7  # a message box's answers


def states(player):
    return {line["Formation"]: line["State"] for line in player.listing("Side") if line["State"]}


def test_first_player_is_the_higher_roll_and_a_tie_is_rolled_again(axis):
    player = axis(on=8)
    with pytest.raises(Question, match="the scenario says"):
        player.play("first")
    player.play("first", player="soviet")
    assert player.status()["go"] == "Soviet"
    player.next()
    assert player.status()["go"] is None
    assert len(player.play("first", dice={"first": "7,7,9,4"}).sentences) == 5
    assert player.status()["first_player"] == "Axis"
    with pytest.raises(Question, match="has been settled"):
        player.play("first")


def test_a_formation_goes_from_available_to_done_and_the_go_passes(axis):
    player = axis(on=8)
    for name in ("6 Pz", "8 Pz"):
        player.play("activate", formation=name, type="Primary")
    player.play("first", player="Axis")
    assert states(player) == {"6 Pz Div": "Primary", "8 Pz Div": "Primary"}
    player.play("snafu", formation="6 Pz")
    assert (states(player)["6 Pz Div"], player.status()["go"]) == ("moving", "Axis")
    assert "41 JgPz Bn" in [line["Unit"] for line in player.listing("SideUnits")]
    player.play("done")
    assert (states(player)["6 Pz Div"], player.status()["go"]) == ("done", "Axis")
    player.click("No second activation")
    assert (states(player)["6 Pz Div"], player.status()["go"]) == ("done", "Soviet")
    player.next()
    assert (states(player), player.status()["in_hand"]) == ({}, None)


def test_the_order_of_play_guides_and_never_blocks(axis):
    player = axis(on=8)
    player.next()
    player.play("lose", unit="I/744")
    player.play("snafu", formation="96", activate=True)
    assert "Orders Phase" in player.play("activate", formation="6 Pz", type="Primary").notes[0]
    assert "start of a turn" in player.play("replace", unit="I/744").notes[0]
    assert "96 Inf Div has not finished" in player.play("snafu", formation="6 Pz").notes[0]
    assert states(player) == {"96 Inf Div": "moving", "6 Pz Div": "moving"}
    assert player.moves()[0] == "Finish 6 Pz Div"
    assert player.next().notes == ["96 Inf Div and 6 Pz Div have activations that are not done as the turn ends."]


def test_the_next_turn_button_mentions_a_designated_formation_that_has_not_moved(game):
    Game(game).next()
    Game(game).play("activate", formation="96", type="Primary")
    excel = Excel(game)
    for answer, turn in ((NO, 1), (YES, 2)):
        assert excel.click("Next Turn", [answer])[0].startswith("96 Inf Div has an activation that is not done")
        assert on_disk(game).status()["turn"] == turn


def test_a_button_asks_for_a_figure_that_only_the_player_has(game):
    Game(game).next()
    Game(game).play("snafu", formation="96", type="Primary")
    Game(game).play("done")
    excel, button = Excel(game), "Try a second for 96 Inf Div"
    assert "What number does 96 Inf Div need" in excel.click(button, [""])[0]
    assert on_disk(game).status()["stage"] == "second activation"
    excel.click(button, ["1"])
    assert on_disk(game).status()["stage"] == "preparing"
    assert on_disk(game).row("Formations", "96 Inf Div")["2nd on"] == 1


@pytest.mark.parametrize("mac", [False, True])
def test_a_selection_counts_only_for_the_list_that_it_is_in(game, mac):
    Game(game).next()
    Game(game).play("first", player="Axis")
    excel = Excel(game, mac=mac)
    player = Player(excel.window())

    def select(listing, key):
        cell = player.line_of(listing, key)
        excel.select(cell.sheet, cell.reference)

    select("Side", "Pape Pz KG")
    assert excel.click("Activate Pape Pz KG (Secondary)")[0].startswith("First click on the fatigue of Pape Pz KG")
    assert excel.click("Fat-0") + excel.click("Activate Pape Pz KG (Secondary)") == []
    assert excel.click("Step Loss")[0].startswith("Select one or more unit rows on the OOB sheet")
    assert [words for words in player.screen().values() if "loses a step" in words] == []
    select("SideUnits", "I/130 Pz Bn")
    assert excel.click("I/130 Pz Bn loses a step") == []
    assert player.picked("SideUnits") == ["I/130 Pz Bn"]
    assert [line["Steps"] for line in player.listing("SideUnits") if line["Unit"] == "I/130 Pz Bn"] == ["1 lost"]
    assert excel.click("Finish Pape Pz KG") == []
    assert (states(player), player.row("OOB", "I/130 Pz Bn")["Steps lost"]) == ({"Pape Pz KG": "done"}, 1)


@pytest.mark.parametrize("kind", ["Secondary", "Tier 2 Spoiled"])
def test_on_2_jan_96_inf_div_takes_nothing_that_locks_out_its_primary(axis, kind):
    player = axis(on=2)
    with pytest.raises(Illegal, match=r"96 Inf Div must have the Primary \(2.1a\)"):
        player.play("activate", formation="96", type=kind)
    player.next()
    player.play("activate", formation="96", type=kind)


def test_the_dates_to_remember(axis):
    player = axis(on=5)
    said, offered = {}, {"6 Gds Tank Army": [], "Konrad III": []}
    for day in range(5, 14):
        said[day] = player.until(day).status()["reminders"]
        for surge, days in offered.items():
            days += [day] if any(label.startswith(surge) for label in player.offered()) else []
    assert offered == {"6 Gds Tank Army": [*range(6, 14)], "Konrad III": [12, 13]}
    assert {day: note for day, notes in said.items() for note in notes if "declared" in note} == {
        6: "6 Gds Tank Army can be declared from today.",
        12: "Konrad III can be declared from today.",
    }


def test_a_surge_has_one_line_and_its_entry_says_beforehand_who_is_lost(axis):
    player = axis(on=14)
    player.play("surge", step="konrad-exit", side="south")

    def lines():
        return [words for words in player.reminded() if re.search("Konrad|Pape", words)]

    assert lines() == ["Konrad III (south): Exit Turn, entry from 16 Jan; Pape Pz KG leaves."]
    player.append("KonradLeaves", {"Leaves": "219 Brm Bn"})
    player.undo()
    player.play("surge", step="konrad-exit", side="south")
    player.append("KonradReturns", {"Returns": "Pape Pz KG"})
    warning = "The entry of Konrad III removes for good what its return list lacks: 219 Brm Bn."
    assert warning in player.until(16).status()["reminders"]
    assert warning in lines()
    assert player.play("surge", step="konrad-entry").notes == [warning]
    assert lines() == ["Konrad III (south): Entry Turn, 9 turns left; Pape Pz KG does not come back."]


def test_hqs_and_trains_are_not_offered_replacements(axis):
    player = axis(on=8)
    for name in ("6 Pz Div HQ", "6 Pz Div Combat Trains", "I/744", "41 JgPz"):
        player.play("lose", unit=name)
    player.next()
    player.play("replace", unit="41 JgPz")
    assert player.can_take_a_step() == [
        ("41 JgPz Bn", "6 Pz Div", "●● · done"),
        ("I/744 Inf Bn", "711 Inf Div", "1 lost · Non-AV"),
    ]
    assert "takes no replacements" in player.play("replace", unit="6 Pz Div HQ").notes[0]


def test_no_row_of_the_oob_moves_away_from_the_players_notes(axis):
    player = axis(on=5)
    for row, note in zip(player.host.cells["OOB"], ["Mine", *(row["Unit"] for row in player.rows("OOB"))], strict=True):
        row.append(note)

    def check(names):
        assert [row["Unit"] for row in player.rows("OOB")] == names
        assert [row["Mine"] for row in player.rows("OOB")[: len(units)]] == units

    units = [row["Unit"] for row in player.rows("OOB")]
    player.type("NewUnit", [0], "New unit", "Own Bn")
    player.type("NewUnit", [0], "Its formation", "3 SS")
    assert player.update().sentences == ["Own Bn (3 SS Pz Div) is added: Non-AV."]
    assert player.rows("NewUnit") == []
    check([*units, "Own Bn"])
    player.undo()
    check(units)
    player.until(7)  # two battalions go over to 8 Pz Div
    check(units)


def test_an_oob_that_the_player_has_sorted_stays_so(axis):
    player = axis(on=5)
    player.host.cells["OOB"][1:] = sorted(player.host.cells["OOB"][1:], key=lambda row: row[0])
    before = [row["Unit"] for row in player.rows("OOB")]
    player.play("add", name="Own Bn", formation="3 SS")
    assert [row["Unit"] for row in player.rows("OOB")] == [*before, "Own Bn"]


def test_the_tabs_and_the_look_of_editable_cells(game):
    book = openpyxl.load_workbook(game)
    shown = [sheet for sheet in book if sheet.sheet_state == "visible"]
    colours = [sheet.sheet_properties.tabColor and sheet.sheet_properties.tabColor.rgb for sheet in shown]
    assert [sheet.title for sheet in shown] == [
        *("Turn", "Activation", "OOB", "Formations", "Move", "Turn track", "Pictures", "Log"),
        *("Charts", "Order of Arrival", "Soviet", "Import", "Help", "Notes"),
    ]
    assert len(list(groupby(colours))) == len(set(colours)) == 4  # to play, to look at, the rules, and the help
    player = on_disk(game)

    def is_yellow(name, column):
        """In its heading or in its first cell."""
        table = player.table(name)
        cells = (book[table.sheet].cell(row, table.left + table.position(column)) for row in (table.top, table.top + 1))
        return any(cell.fill.fgColor.rgb == "FFFFF9E0" for cell in cells)

    typed_in = [("OOB", "Strength"), ("AirPoints", "Poor"), ("Settings", "Value")]
    assert [is_yellow(*each) for each in (*typed_in, ("Settings", "Note"), ("OOB", "Type"))] == [True] * 3 + [False] * 2
