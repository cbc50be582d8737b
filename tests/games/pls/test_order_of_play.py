"""Whose go it is, and what the Turn, Activation and OOB sheets say around the activations."""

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
    return {row["Formation"]: row["State"] for row in player.rows("LineUp") if row["State"] != "available"}


def agenda(player, section):
    """Its entries, each joined up again from the lines that it is broken into."""
    entries = []
    for row in player.rows("Agenda"):
        if row["To do"]:
            entries.append((row["To do"], []))
        entries[-1][1].append(row["Where"] or "")
    return [" ".join(lines) for heading, lines in entries if heading == section]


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
    assert states(player) == {"6 Pz Div": "designated", "8 Pz Div": "designated"}
    player.play("snafu", formation="6 Pz")
    assert (states(player)["6 Pz Div"], player.status()["go"]) == ("in hand", "Axis")
    assert "41 JgPz Bn" in [row["Unit"] for row in player.rows("UnitsInHand")]
    player.play("done")
    assert (states(player)["6 Pz Div"], player.status()["go"]) == ("done", "Soviet")
    player.next()
    assert (states(player), player.rows("UnitsInHand")) == ({}, [])


def test_the_order_of_play_guides_and_never_blocks(axis):
    player = axis(on=8)
    player.play("lose", unit="I/744")
    player.next()
    player.play("snafu", formation="96", activate=True)
    assert "Orders Phase" in player.play("activate", formation="6 Pz", type="Primary").notes[0]
    assert "start of a turn" in player.play("replace", unit="I/744").notes[0]
    assert "96 Inf Div has not finished" in player.play("snafu", formation="6 Pz").notes[0]
    assert states(player) == {"96 Inf Div": "unfinished", "6 Pz Div": "in hand"}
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
    excel = Excel(game)
    assert "Who goes first" in excel.click("First Player", [""])[0]
    assert on_disk(game).status()["first_player"] is None
    excel.click("First Player", ["Soviet"])
    assert on_disk(game).status()["first_player"] == "Soviet"


@pytest.mark.parametrize("mac", [False, True])
def test_a_selection_counts_only_for_the_list_that_it_is_in(game, mac):
    Game(game).next()
    excel = Excel(game, mac=mac)
    player = Player(excel.window())

    def select(table, key):
        cell = next(row.where() for row in player.table(table).rows() if row.cells[0] == key).partition("!")[2]
        excel.vba('Worksheets("Activation").Activate', f'Range("{cell}").Select')

    select("LineUp", "Pape Pz KG")
    assert excel.click("Activate") == []
    assert excel.click("Step Loss")[0].startswith("Select one or more unit rows on the Activation sheet")
    select("UnitsInHand", "I/130 Pz Bn")
    assert excel.click("Step Loss") + excel.click("Done") == []
    assert (states(player), player.row("UnitsInHand", "I/130 Pz Bn")["Lost"]) == ({"Pape Pz KG": "done"}, 1)


@pytest.mark.parametrize("kind", ["Secondary", "Tier 2 Spoiled"])
def test_on_2_jan_96_inf_div_takes_nothing_that_locks_out_its_primary(axis, kind):
    player = axis(on=2)
    with pytest.raises(Illegal, match=r"96 Inf Div must have the Primary \(2.1a\)"):
        player.play("activate", formation="96", type=kind)
    player.next()
    player.play("activate", formation="96", type=kind)


def test_the_dates_to_remember(axis):
    player = axis(on=5)
    assert agenda(player, "Surges") == ["Can be declared: 6 Gds Tank Army from 6 Jan, Konrad III from 12 Jan."]
    said = {day: player.until(day).status()["reminders"] for day in range(5, 14)}
    assert {day: note for day, notes in said.items() for note in notes if "declared" in note} == {
        6: "6 Gds Tank Army can be declared from today.",
        12: "Konrad III can be declared from today.",
    }


def test_a_surge_has_one_line_and_its_entry_says_beforehand_who_is_lost(axis):
    player = axis(on=14)
    player.play("surge", step="konrad-exit", side="south")

    def lines():
        return [line for line in agenda(player, "Remember") if "Konrad" in line or "Pape" in line]

    assert lines() == ["Konrad III (south): Exit Turn, entry from 16 Jan; Pape Pz KG leaves."]
    player.append("KonradLeaves", {"Leaves": "219 Brm Bn"})
    player.undo()
    player.play("surge", step="konrad-exit", side="south")
    player.append("KonradReturns", {"Returns": "Pape Pz KG"})
    warning = "The entry of Konrad III removes for good what its return list lacks: 219 Brm Bn."
    assert warning in player.until(16).status()["reminders"]
    assert warning in lines()
    assert player.play("surge", step="konrad-entry").notes == [warning]
    assert lines() == ["Konrad III (south): Entry Turn, 9 turns left; Pape Pz KG comes back."]


def test_hqs_and_trains_are_not_offered_replacements(axis):
    player = axis(on=8)
    for name in ("6 Pz Div HQ", "6 Pz Div Combat Trains", "I/744", "41 JgPz"):
        player.play("lose", unit=name)
    player.next()
    player.play("replace", unit="41 JgPz")
    assert [tuple(row.values()) for row in player.rows("Replaceable")] == [
        ("41 JgPz Bn", "has had", None),
        ("I/744 Inf Bn", "Non-AV", 1),
    ]
    assert "takes no replacements" in player.play("replace", unit="6 Pz Div HQ").notes[0]


def test_the_oob_stays_in_formation_order_with_the_players_notes(axis):
    player = axis(on=5)
    for row, note in zip(player.host.cells["OOB"], ["Mine", *(row["Unit"] for row in player.rows("OOB"))], strict=True):
        row.append(note)

    def check(units):
        rows = player.rows("OOB")
        runs = [formation for formation, _ in groupby(row["Formation"] for row in rows)]
        assert (len(runs), len(rows), len(player.table("OOB").body)) == (len(set(runs)), units, units)
        assert [row["Unit"] for row in rows if row["Unit"] != row["Mine"]] in ([], ["Own Bn"])

    check(units := len(player.status()["units"]))
    player.type("NewUnit", [0], "New unit", "Own Bn")
    player.type("NewUnit", [0], "Its formation", "3 SS")
    assert player.update().sentences == ["Own Bn (3 SS Pz Div) is added: Non-AV."]
    assert player.rows("NewUnit") == []
    check(units + 1)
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
    assert ([sheet.title for sheet in shown[:3]], len(shown)) == (["Turn", "Activation", "OOB"], 15)
    assert len(list(groupby(colours))) == len(set(colours)) == 5
    fills = [
        book[sheet][cell].fill.fgColor.rgb for sheet, cell in (("OOB", "C7"), ("Charts", "B6"), ("Settings", "B5"))
    ]
    assert len(set(fills)) == 1
    assert book["Settings"]["C5"].fill.fgColor.rgb not in fills
