"""Formulas in real cells, held equal to the Python that Excel runs."""

from datetime import date
from functools import cache
from itertools import product
from pathlib import Path

import openpyxl
import pytest

import turnsheet
from tests.support.calc import until
from tests.support.files import csv_rows
from tests.support.mouse import Mouse
from tests.support.names import NAMES, SPELLINGS
from tests.support.players import Player
from tests.support.screens import cell_after, cell_of
from tests.support.table_calls import TABLE_CALLS
from turnsheet.games import GAMES
from turnsheet.hosts.closed import ClosedFile
from turnsheet.machine import demo
from turnsheet.tables.dates import serial
from turnsheet.xlsx.build import create

DICE = [(), (1,), (6,), ("4",), (0,), (7,), (2.5,), ("x",), ("",)]
TURNS = [("0",) if turn == (0,) else turn for turn in DICE]  # Calc refuses a bare 0, as a test below shows
DAYS = [(), *((day,) for day in ("4 Jan", "Jan 15", "1945-01-09", "13/1", "4/1", "30 Feb", "1 Mar", "soon", ""))]
DAYS += [(date(1945, 1, 14),), (date(2026, 1, 3),)]
PATHS = [("Open",), ("open", "Open+Stream"), ("Forest", "Open"), ("Urban", "Marsh"), ("Lava",), ("",)]
PATHS += [("Primary Road",) * 3, ("Secondary Road", "Track", "Village+Open")]
PATHS += [("48 x Primary Road",), ("Track+Woods", "2x Track+River")]


def cases(game, player):
    if game == "last-patrol":
        return {
            "TLP_RANGE": [(hexes, *more) for hexes in (1, 4, 5, "6", 0, "far") for more in DICE],
            "TLP_BUFFALO_MOVE": [(hexes, *more) for hexes in (0, 1, 2, 9, -1, "x") for more in DICE],
            "TLP_WINNER": [()],
        }
    terrains = [row["Terrain"] for row in player.rows("Terrain")]
    movements = ("Leg", "tac", "Truck")
    return {
        **TABLE_CALLS,
        "PLS_AIR": [(weather, *die) for weather in ("Poor", " good ", "Fine", 3) for die in DICE],
        "PLS_REPL": [(kind, *die) for kind in ("AV", "non-av", "") for die in DICE],
        "PLS_ALLOTMENT": [(kind, *day) for kind in ("Primary", "secondary", "Surge", "Response", "x") for day in DAYS],
        "PLS_ARRIVALS": DAYS,
        "PLS_TERRAIN": list(product([*terrains, "Lava"], [*movements, "Combat", "Key", "Boat"])),
        "PLS_STATUS": [(unit,) for unit in ("II/11 Pz Bn", "ii/11", "Pz Bn", "Heavy Example", "Nobody", "", 41)],
        "PLS_TURN": [()],
        "PLS_DATE": [()],
        "PLS_WEATHER": [()],
        "PLS_LEFT": [(pool, *who) for pool in ("air", "AV", "Arty", "x", "") for who in ((), ("soviet",), ("x",))],
        "PLS_STEPS": [(unit,) for unit in ("II/11 Pz Bn", "ii/11", "I/4 Inf Bn", "Pz Bn", "Nobody")],
        "PLS_FATIGUE": [(name,) for name in ("6 Pz Div", "6 pz", "96 Inf", "Pz", "")],
        "PLS_LOSSES": [(), *((name, *turn) for name in ("", "6 Pz", "Pape", "x") for turn in TURNS)],
        "PLS_SIDE_LOSSES": [(), *product(("", "axis", "Soviet", "x"), ("", "AV", "x"), (1, 2, "x"))],
        "PLS_UNIT_LOSSES": [(unit, *turn) for unit in ("I/10 Pz", "I/4 Inf", "Pz Bn", "") for turn in ((), (2,))],
        "PLS_MOVE": [(how, *path) for how in (*movements, "Boat") for path in PATHS + [(name,) for name in terrains]],
        "PLS_MOVE_CHECK": [
            (*terms, *path)
            for terms in [("Leg", 4, "Normal", "No"), ("Truck", 3, "Poor", "Yes"), ("Tac", "x", "Poor", "No")]
            for path in PATHS
        ],
    }


def spelled(value):
    if isinstance(value, date):
        return f"DATE({value.year};{value.month};{value.day})"
    return f'"{value}"' if isinstance(value, str) else str(value)


@cache
def tables_of(path):
    snapshot = ClosedFile(path).read([name for rules in GAMES.values() for name in rules.tables])
    return {name: snapshot.cells[name][: area.bottom - area.top + 1] for name, area in snapshot.areas.items()}


def in_python(formula, args, path):
    count = len(formula.params)
    if count and formula.params[-1].kind == "list":
        args = (*args[: count - 1], "\n".join(args[count - 1 :]))
    tables = [tables_of(path)[spec.name] for spec in formula.tables]
    answer = formula.answer(*args, *[None] * (count - len(args)), *tables)
    return serial(answer, False) if isinstance(answer, date) else answer


def with_its_reason(call, answer):
    """A formula that spells its error as Python does, where Python has one."""
    if not str(answer).startswith("#"):
        return f"={call}"
    return (
        f'=IF(ISERROR({call});CHOOSE(ERROR.TYPE({call});1;2;"#VALUE! ";4;5;6;"#N/A ")&IFERROR({call};TURNSHEET_WHY()))'
    )


@pytest.mark.parametrize("name", ["pls", "last-patrol"])  # an empty campaign has the first one's VBA
def test_every_formula_answers_as_python_does(calc, tmp_path, name):
    rules, path = GAMES[name], tmp_path / "played.xlsm"
    create(path, rules, demo.played(rules))
    asked = cases(name, Player(ClosedFile(path), name))
    assert set(asked) == {formula.name for formula in rules.formulas}
    wanted = {
        with_its_reason(f"{formula.name}({';'.join(map(spelled, args))})", answer): answer
        for formula in rules.formulas
        for args in asked[formula.name]
        for answer in [in_python(formula, args, path)]
    }
    with calc.open(path):
        answers = calc.ask(
            "evaluate", list(wanted), [[len(a), len(a[0])] if isinstance(a, list) else None for a in wanted.values()]
        )
    assert dict(zip(wanted, answers, strict=True)) == wanted


def test_a_formula_takes_a_player_and_reads_the_players_own_tables(calc, tmp_path):
    path = tmp_path / "campaign.xlsm"
    create(path, GAMES["campaign"], demo.played(GAMES["campaign"]))
    Player(ClosedFile(path), "campaign").paste("AirPoints2", "Poor", [[0, face, 9] for face in range(1, 7)], at=0)
    turnsheet.Game(path).update()
    formulas = ['=BCS_AIR("Normal";4;"blue")', '=TABLE_RESULT("Supply";6)', '=TABLE_ODDS("Air";3;0;"Clear")']
    with calc.open(path):
        assert calc.ask("evaluate", formulas) == [4, "1 1/2", 16 / 36]


def test_arguments_can_be_cells_and_ranges(calc, game):
    turnsheet.Game(game).play("next", dice={"air": 6})
    cells = [["Good"], ["Open"], ["Open+Stream"], [""], [str(serial(date(1945, 1, 3), False))], ["=1/0"]]
    with calc.open(game):
        calc.ask("enter", "Help", "C1:C6", cells)
        assert calc.ask(
            "evaluate",
            [
                "=PLS_AIR(Help.C1;Help.C4)",
                '=PLS_MOVE("Leg";Help.C2:C4)',
                '=PLS_ALLOTMENT("Primary";Help.C5)',
                '=SUMPRODUCT(PLS_AIR("Good";{1;2;3;4;5;6}))',
                "=ISERROR(SUMPRODUCT(PLS_AIR(Help.C1:C2)))",
                "=PLS_AIR()",
            ],
        ) == [
            *calc.ask(
                "evaluate",
                ['=PLS_AIR("Good";6)', '=PLS_MOVE("Leg";"Open";"Open+Stream")', '=PLS_ALLOTMENT("Primary";"3 Jan")'],
            ),
            2 + 3 + 3 + 4 + 4 + 5,
            True,
            3,
        ]


def test_what_is_unknown_or_wrong_is_a_real_error_and_an_argument_can_be_left_out(calc, tmp_path):
    game = turnsheet.new("pls", tmp_path / "errors.xlsm", start="5 Jan", seed=1)
    game.next(dice={"air": 4})
    game.play("lose", unit="41 JgPz")
    game.next(dice={"air": 4})
    game.play("lose", unit="I/4 Inf Bn", steps=2)
    answers = {
        '=IF(PLS_STEPS("I/4 Inf")>3;"strong";"weak")': "#N/A",
        '=SUM(1;PLS_LOSSES("Nobody"))': "#VALUE!",
        '=IFERROR(PLS_AIR("Foggy");"caught")': "caught",
        '=IFERROR(PLS_LOSSES("Nobody");TURNSHEET_WHY())': "No formation fits Nobody",
        '=SUMPRODUCT(PLS_AIR("Good";{1;7}))': "#VALUE!",
        '=PLS_AIR("Good";0)': "#VALUE!",
        "=PLS_LOSSES(;2)": 2,
        '=PLS_LOSSES("Pape";)': "#VALUE!",
        '=PLS_LOSSES("Pape";"0")': 0,
        "=PLS_SIDE_LOSSES(;;1)": 1,
        '=PLS_AIR("Good";;"Axis")': 4,
        '=PLS_ALLOTMENT("Surge";;"Axis")': 0,
    }
    with calc.open(game.path):
        assert dict(zip(answers, calc.ask("evaluate", list(answers)), strict=True)) == answers


def test_a_table_formula_is_an_error_from_an_edit_of_its_chart_until_the_next_click(calc, game):
    asked = ['=TABLE_RESULT("Air Points";1;"Good")', '=PLS_ALLOTMENT("Secondary";"5 Jan")']
    with calc.open(game):
        assert calc.ask("evaluate", asked) == [2, 2]
        calc.ask("enter", "Charts", "D22", [["17"]])  # a die of 1 in Good weather
        assert calc.ask("evaluate", asked) == ["#N/A", 2]
        calc.click("Charts", "Update")
        assert calc.ask("evaluate", asked) == [17, 2]


def test_formulas_follow_a_chart_edit_and_a_command(calc, game):
    turnsheet.Game(game).play("next", dice={"air": 1})
    chart = {row["Die"]: row["Good"] for row in Player(ClosedFile(game)).rows("AirPoints")}
    with calc.open(game):
        calc.ask("enter", "Help", "C1:C2", [['=PLS_AIR("Good")'], ["=PLS_TURN()"]])
        assert calc.ask("values", "Help", "C1:C2") == [[chart[1]], [1]]
        calc.ask("enter", "Charts", "D22", [["17"]])  # a die of 1 in Good weather
        assert calc.ask("values", "Help", "C1") == [[17]]
        calc.ask("save")
    turnsheet.Game(game).play("next", dice={"air": 6})
    with calc.open(game):
        assert calc.ask("values", "Help", "C1:C2") == [[chart[6]], [2]]
        assert not calc.ask("modified")


def test_the_move_panel(calc, game):
    with calc.open(game):
        for name, words in {"allowance": "4", "ground_1": "Open", "ground_2": "Open", "side_2": "Stream"}.items():
            calc.ask("enter", "Move", cell_of("Move", name), [[words]])
        cost, check = (calc.ask("shown", "Move", cell_after("Move", label)) for label in ("Cost", "Check"))
        rows = calc.ask("values", "Move", f"{cell_of('Move', 'hexes_1')}:CA{cell_of('Move', 'hexes_2')[2:]}")
        effects = [list(filter(None, row)) for row in rows]
    answer = turnsheet.Game(game).ask("move", movement="Leg", path=["Open", "Open+Stream"], allowance=4)
    assert (cost, check) == (answer["cost"], answer["check"])
    assert effects == [list(answer["effects"][name].values()) for name in ("Open", "Stream")]


def test_a_name_is_found_however_its_letters_are_spelled(calc, game):
    for name in NAMES:
        turnsheet.Game(game).play("add", name=name)
    with calc.open(game):
        assert calc.ask("evaluate", [f'=PLS_STATUS("{asked}")' for asked in SPELLINGS]) == ["in play"] * len(SPELLINGS)


def test_a_pivot_table_and_a_sum_on_the_log_give_the_games_own_losses(calc, tmp_path):
    game = turnsheet.new("pls", tmp_path / "pivot.xlsm", start="5 Jan", seed=1)
    game.next()
    for unit, steps in {"I/10 Pz": 3, "I/98 PG": 1, "41 JgPz": 1, "II/11": 1}.items():
        game.play("lose", unit=unit, steps=steps)
    game.undo()
    game.next()
    game.next()  # Pape's two battalions are in 8 Pz Div now
    game.play("lose", unit="I/10 Pz")
    with calc.open(game.path):
        by_formation = calc.ask("pivot", "Events", "Formation", "Amount", "Event", "loss")
        assert calc.ask("evaluate", ['=SUMIFS(Events[Amount];Events[Event];"loss")', "=PLS_LOSSES()"]) == [6, 6]
    assert by_formation == {"Pape Pz KG": 4, "6 Pz Div": 1, "8 Pz Div": 1}


def test_a_pivot_table_takes_in_later_rows_and_writes_over_nothing(calc, tmp_path):
    game = turnsheet.new("pls", tmp_path / "pivot.xlsm", start="5 Jan", seed=1)
    game.next()
    game.play("lose", unit="I/10 Pz")
    with calc.open(game.path) as host:
        assert calc.ask("pivot", "Events", "Formation", "Amount", "Event", "loss") == {"Pape Pz KG": 1}
        under_it = [row[0] for row in calc.ask("values", "Pivot", "A1:A99")].index("Total Result") + 2
        calc.ask("enter", "Pivot", f"A{under_it}", [["My note"]])
        Player(host).type("OOB", "41 JgPz Bn", "Steps lost", 1)
        calc.click("OOB", "Update")
        assert calc.ask("refreshed_pivot", "loss") == {"Pape Pz KG": 1, "6 Pz Div": 1}
        assert ["My note"] in calc.ask("values", "Pivot", "A1:A99")
        calc.save_by_keyboard()
    game.play("lose", unit="I/10 Pz")
    with calc.open(game.path):
        until(lambda: calc.ask("refreshed_pivot", "loss")["Pape Pz KG"] == 2, "the command's loss")


def test_a_pivot_tables_filter_keeps_out_a_kind_of_event_that_is_new(calc, tmp_path):
    game = turnsheet.new("pls", tmp_path / "pivot.xlsm", start="5 Jan", seed=1)
    game.next()
    game.play("lose", unit="I/10 Pz")
    with calc.open(game.path) as host:
        calc.ask("pivot", "Events", "Formation", "Amount", "Event", "loss")
        calc.ask("filter_the_pivot", "Event", "loss")
        Player(host).type("OOB", "41 JgPz Bn", "Steps", 0)  # its two steps, and the first `destroyed`
        calc.click("OOB", "Update")
        calc.ask("refreshed_pivot", "loss")
        assert ["Total Result", "", 3] in calc.ask("values", "Pivot", "A1:C99")


def test_the_log_opens_at_the_latest_click_and_report_opens_the_browser(calc, tmp_path):
    game = turnsheet.new("pls", tmp_path / "log & report.xlsm", seed=1)
    for _ in range(4):
        game.next()
    with calc.open(game.path) as host:
        mouse = Mouse(calc, host)
        assert calc.click("Turn", "Report") == []
        mouse.turn_to("Log")
        last = host.read(["Events"]).areas["Events"].bottom
        assert 60 < last <= calc.ask("in_front")[1] < last + 15
    assert Path(calc.env["HOME"], "shown").read_text().strip() == (tmp_path / "log & report report.html").as_uri()


def test_an_export_opens_with_every_separator_ticked(calc, game, tmp_path):
    turnsheet.Game(game).next()
    turnsheet.Game(game).play("add", name="One; two, three")
    turnsheet.Game(game).play("air", points=1)
    for table, delimiter in product(("events", "log", "oob", "turns"), ",;"):
        turnsheet.Game(game).export(out := tmp_path / f"{table}.csv", table, delimiter)
        rows = csv_rows(out, delimiter=delimiter)
        assert calc.ask("size_of_csv", str(out)) == [len(rows), len(rows[0])]


@pytest.mark.parametrize("by_itself", [True, False])
def test_formulas_on_a_sheet_that_is_out_of_sight_follow_each_click_and_are_saved_so(calc, game, by_itself):
    with calc.open(game):
        calc.ask("enter", "Notes", "A20:B20", [["=PLS_TURN()", "=A20*10"]])
        calc.ask("calculate_by_itself", by_itself)
        for label, turn in (("Next Turn", 1), ("Next Turn", 2), ("Undo", 1)):
            assert calc.click("Turn", label) == []
            assert calc.ask("values", "Notes", "A20:B20") == [[turn, turn * 10]]
        assert calc.click("Turn", "Redo") + calc.leave_window() == []
    assert openpyxl.load_workbook(game, data_only=True)["Notes"]["B20"].value == 20
