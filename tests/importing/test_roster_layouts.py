"""Rosters as players lay them out. Every unit here is made up."""

from itertools import permutations

import pytest

import turnsheet
from tests.support.files import on_disk, parts, repack
from tests.support.players import on_the_rules
from turnsheet.engine.commands import Command
from turnsheet.errors import Refusal
from turnsheet.exchange.incoming import csv_file


def take_in(player, /, *lines, **args):
    roster = csv_file("r.csv", "\n".join(lines), 5000)
    return player.session().play([Command("import", {"roster": roster, **args})])


def own(player, *keys):
    listed = player.session().scene.charts.units
    units = (unit for unit in player.status()["units"] if unit["unit"] not in listed)
    return {unit["unit"]: tuple(unit[key] for key in keys or ("formation", "strength")) for unit in units}


SECTIONS = [
    ["Unit,Steps", "KG Oak,", "Wren,4", "Lark,", "Subtotal,4", "KG Ash,", "Swift,3", ",3", "Independent,", "Owl,-"],
    ["Unit,Formation,Steps", ",KG Oak,", "Wren,,4", "Lark,,n/a", ",KG Ash,", "Swift,,3", "Owl,\u2014,0", "Total:,,7"],
    [
        "Unit,Formation,Steps",
        "Wren,KG Oak,4",
        "Lark,kg oak,?",
        "KG Oak total,,4",
        "---,---,---",
        "UNIT,Formation,Steps",
        "Swift,KG Ash,3",
        "Owl,Indep.,none",
    ],
]
WANTED = {"Wren": ("KG Oak", 4), "Lark": ("KG Oak", None), "Swift": ("KG Ash", 3), "Owl": (None, None)}


@pytest.mark.parametrize("lines", SECTIONS)
def test_headings_totals_and_words_for_none(lines):
    take_in(player := on_the_rules(), *lines)
    assert own(player) == WANTED


def test_the_same_holds_for_rows_that_are_pasted_under_the_oob():
    player = on_the_rules()
    player.paste(
        "OOB",
        "Unit",
        [["KG Oak"], ["Wren", None, 4], ["Wren", None, 2], ["KG Ash"], ["Wren", None, "-", "No"], ["Total", None, 6]],
    )
    assert len(player.update().notes) == 4
    wanted = {"Wren (KG Oak)": ("KG Oak", 4), "Wren (KG Oak) (2)": ("KG Oak", 2), "Wren (KG Ash)": ("KG Ash", None)}
    assert own(player) == wanted
    assert {row["Unit"] for row in player.rows("OOB")} == {unit["unit"] for unit in player.status()["units"]}
    first = player.append("OOB", {"Unit": "A", "Strength": "x"})
    second = player.append("OOB", {"Unit": "B", "AV": "maybe"})
    with pytest.raises(Refusal, match=f"^{first.replace('!A', '!C')}.*\n{second.replace('!A', '!D')}"):
        player.update()


def test_a_unit_whose_steps_are_unknown_is_no_heading():
    take_in(player := on_the_rules(), "Unit,Steps", "1 Oak Bde,4", "2 Oak Bde,", "3 Oak Bde,4")
    assert own(player) == {"1 Oak Bde": (None, 4), "2 Oak Bde": (None, None), "3 Oak Bde": (None, 4)}


@pytest.mark.parametrize(("reading", "of_lark", "of_jay"), [(1, "KG Oak", "KG Ash"), (2, None, None)])
def test_formations_that_may_have_been_merged_cells_are_asked_about(reading, of_lark, of_jay):
    player, lines = on_the_rules(), ["Unit,Formation,Steps", "Wren,KG Oak,1", "Lark,,1", "Owl,KG Ash,1", "Jay,,1"]
    with pytest.raises(Refusal, match=r"(?s)^r.csv!B3: What does an empty cell.*Lark has 'KG Oak'.*--reading 2\.$"):
        take_in(player, *lines)
    take_in(player, *lines, reading=reading)
    assert own(player, "formation") == {"Wren": ("KG Oak",), "Lark": (of_lark,), "Owl": ("KG Ash",), "Jay": (of_jay,)}


def test_headings_as_people_write_them_and_words_of_the_players_own():
    player = on_the_rules()
    player.type("RosterWords", "Unit", "Your words", "Jednostka, Egység")
    player.type("RosterWords", "Second player", "Your words", "Red Army")
    outcome = take_in(player, "ID;EGYSÉG:;max_steps;AV-Flag?;notes;Hex;Side", "1;Wren;4;\u2713;late;A1;red army")
    assert outcome.sentences[-2] == (
        "Read r.csv, with EGYSÉG: (as Unit), max_steps (as Strength), AV-Flag? (as AV), notes (as Note) and "
        "Side (as Player). Not used: ID and Hex. Found 1 Soviet unit."
    )
    assert own(player, "strength", "av", "note", "player") == {"Wren": (4, True, "late", "Soviet")}


def test_the_order_of_rows_never_matters_and_a_second_import_adds_nothing():
    for lines in permutations(["Wren,Oak North,2", "Wren,Oak,3", "Wren,Oak,5"]):
        player = on_the_rules()
        for _ in range(2):
            take_in(player, "Unit,Formation,Steps", *lines)
            assert own(player) == {
                "Wren (Oak North)": ("Oak North", 2),
                "Wren (Oak)": ("Oak", 5),
                "Wren (Oak) (2)": ("Oak", 3),
            }


def test_a_unit_that_has_been_transferred_since_is_not_imported_again():
    player, lines = on_the_rules(), ["Unit,Formation", "Wren,KG Oak", "Wren,KG Ash"]
    take_in(player, *lines)
    player.play("correct", unit="Wren (KG Oak)", assign="6 Pz Div")
    take_in(player, *lines)
    assert own(player, "formation") == {"Wren (KG Oak)": ("6 Pz Div",), "Wren (KG Ash)": ("KG Ash",)}


def test_namesakes_are_told_apart_by_formation_and_keep_their_type():
    player = on_the_rules()
    take_in(player, "Unit,Formation,Steps", "41 JgPz Bn,KG Oak,4", "7 Pz Bn,KG Oak,3", "7 Pz Bn,KG Ash,2")
    assert player.play("lose", unit="7 Pz", formation="Ash").sentences == ["7 Pz Bn (KG Ash) loses 1 step: 1 left."]
    assert (player.row("OOB", "41 JgPz Bn")["Formation"], player.row("OOB", "41 JgPz Bn (KG Oak)")["AV"]) == (
        "6 Pz Div",
        "Yes",
    )


def test_both_players_can_have_the_same_names():
    lines = ["Soviet,Wren,2 Oak Div", "Axis,Wren,2 Oak Div", "Soviet,Owl,", "Axis,Owl,"]
    take_in(player := on_the_rules(), "Side,Unit,Formation", *lines)
    assert own(player, "formation", "player") == {
        "Wren (2 Oak Div)": ("2 Oak Div", "Axis"),
        "Wren (2 Oak Div (Soviet))": ("2 Oak Div (Soviet)", "Soviet"),
        "Owl (Axis)": (None, "Axis"),
        "Owl (Soviet)": (None, "Soviet"),
    }


def test_first_words_are_completed_with_a_note_and_a_whole_name_never_is():
    player = on_the_rules()
    player.play("add", name="Wren", formation="KG Oak North")
    assert "3 SS is taken to be 3 SS Pz Div." in take_in(player, "Unit,Formation", "Lark,KG Oak", "Owl,3 SS").notes
    assert own(player, "formation") == {"Wren": ("KG Oak North",), "Lark": ("KG Oak",), "Owl": ("3 SS Pz Div",)}


def test_a_heavy_unit_is_av():
    take_in(player := on_the_rules(), "Unit,AV,Heavy", "Wren,No,Yes", "Lark,,x", "Owl,Non-AV,")
    player.play("add", name="Jay", heavy=True)
    assert own(player, "av") == {"Wren": (True,), "Lark": (True,), "Owl": (False,), "Jay": (True,)}


def test_the_answer_does_not_list_300_units_but_the_log_does():
    player = on_the_rules()
    outcome = take_in(player, "Unit,Steps", *(f"{number} Oak Bn,3" for number in range(300)), player="Soviet")
    assert (outcome.sentences, outcome.notes) == (["Read r.csv, with Unit and Steps. Found 300 Soviet units."], [])
    assert sum(row["Kind"] == "added" for row in player.rows("GameLog")) == 300


@pytest.mark.slow
@pytest.mark.parametrize("other", ["pls", "campaign"])
def test_our_own_export_imports_into_another_game(tmp_path, other):
    game = turnsheet.new("pls", tmp_path / "a.xlsm")
    game.play("add", name="=Wren", formation="KG Oak", steps=4, heavy=True, note="late")
    game.play("add", name="Owl")
    game.next()
    game.play("lose", unit="=Wren")
    game.play("lose", unit="Owl", destroy=True)
    game.play("correct", unit="41 JgPz", assign="8 Pz Div")
    game.export(tmp_path / "oob.csv", "oob")
    take_in(player := on_the_rules(other), (tmp_path / "oob.csv").read_text("utf-8-sig"))
    assert {unit["unit"] for unit in player.status()["units"]} == {unit["unit"] for unit in game.status()["units"]}
    wanted = {"=Wren": ("KG Oak", 4, True, "late"), "Owl": (None, None, False, None)}
    assert wanted.items() <= own(player, "formation", "steps", "heavy", "note").items()


def test_a_line_break_in_a_game_is_a_space(game, run):
    player = on_disk(game)
    player.type("OOB", "41 JgPz Bn", "Note", "late|see")
    player.type("Players", "Axis", "Note", "late|see")
    repack(game, {name: data.replace(b"late|see", b"late_x000D_\nsee") for name, data in parts(game).items()})
    run("next", game)
    assert (player.row("OOB", "41 JgPz Bn")["Note"], player.update().sentences) == ("late see", [])
    assert "x000D" not in str(player.rows("GameLog"))
