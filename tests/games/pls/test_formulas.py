"""Each formula through the shipped VBA: by the add-in's UDF on Windows, and by its own lookup elsewhere."""

import re
from datetime import date, datetime
from itertools import product

import pytest
from pyopenvba.interpreter._values import VBAErrorValue

import turnsheet
from tests.support.excel import Excel, from_vba
from tests.support.files import on_disk, workbook
from tests.support.names import NAMES, SPELLINGS
from tests.support.players import Player
from tests.support.table_calls import TABLE_CALLS
from turnsheet.games import GAMES

TERRAINS = ["Open", "Primary Road", "Secondary Road", "Track", "RR", "Woods", "Forest", "Marsh", "Rolling", "Slope"]
TERRAINS += ["Massive River", "River", "Stream", "Point of Interest", "Village", "City", "Urban", "Water Barrier"]
DICE = [None, *range(0, 8), 2.5, "3", " 4 ", "3.0", "3,0", "+3", "x", "", True, -1, "1e1"]
DATES = [None, "4 Jan", "4 jan 45", "Jan 4", "1945-01-04", "January 14, 1945", date(1945, 1, 15), date(2026, 1, 23)]
DATES += ["4/1/45", "13/1/45", "1/13", "1.1.45", "31 Feb", "28 Jan", "soon", "4 Jan 1950", "Jan", "Ja 4", 16441, 7, ""]
PATHS = [[name] for name in TERRAINS] + [
    *([first, second] for first, second in product(["Track", "Woods", "Marsh", "Stream", "Village+Open"], repeat=2)),
    *([f"{one} + {other}"] for one, other in product(["Open", "RR", "City", "River", "Marsh", "Forest"], repeat=2)),
    *([words] for words in ("48 x Primary Road", "2X Track + Woods", "0 x Open", "2 x Woods", "x Open", "3 x")),
    *(["Primary Road"] * hexes for hexes in (3, 9, 17, 19, 21)),
    ["", "++", None],
    ["Swamp"],
]
INPUTS = {
    **TABLE_CALLS,
    "PLS_AIR": product(["Poor", " normal", "GOOD ", "Fog", None, 3], DICE),
    "PLS_REPL": product(["AV", "non-av ", "Heavy"], DICE),
    "PLS_ALLOTMENT": [
        *product(["Primary", "surge", "x"], DATES),
        *product(["Secondary", "Surge", "Response"], [f"{day} Jan" for day in range(1, 29)]),
    ],
    "PLS_ARRIVALS": [(day,) for day in (None, "3 Jan", "7 Jan", "8 Jan", date(1945, 1, 13), "16 Jan", "4/1/45")],
    "PLS_TERRAIN": product([*TERRAINS, " primary  ROAD", "Swamp"], ["Leg", "tac", "Truck", "Combat", "Key", "Air"]),
    "PLS_STATUS": [(name,) for name in ("I/10 Pz Bn", " i/130 ", "I/10", "Inf Bn", "6 Pz HQ", "219", "x", None, 219)],
    "PLS_TURN": [()],
    "PLS_DATE": [()],
    "PLS_WEATHER": [()],
    "PLS_LEFT": product(["air", " AV", "non-av", "Arty", "Surge", "points", "x", None], [None, "soviet", "x"]),
    "PLS_STEPS": [(name,) for name in ("41 JgPz", "219", "I/4 Inf", "Inf Bn", "x", None)],
    "PLS_FATIGUE": [(name,) for name in ("6 Pz", "96 Inf Div", "Pz", "x", None)],
    "PLS_LOSSES": product([None, "6 Pz", "independent", "8 Pz Div", "Pz", "x"], [None, 0, 1, 3, "3", 99, -1, "x"]),
    "PLS_SIDE_LOSSES": product([None, "axis", "Soviet", "x"], [None, "av", "Non-AV", "x"], [None, 2, 3, "x"]),
    "PLS_UNIT_LOSSES": product([None, "41 JgPz", "219", "I/4 Inf", "Inf Bn", "x"], [None, 2, 3, "x"]),
    "PLS_MOVE": [(kind, *path) for kind, path in product(["Leg", "Truck"], PATHS)] + [("Boat", "Open"), ("Tac",)],
    "PLS_MOVE_CHECK": [
        *(("Truck", 9, going, "No", *path) for going, path in product(["Normal", "Poor"], PATHS[-7:])),
        *(("Leg", points, "Poor", snafu, *path) for points, snafu, path in product([1, 2], ["Yes", "no"], PATHS[:11])),
        *(("Tac", 4, "Normal", "No", "Open", "Woods"), ("Tac", 2.5, "Normal", "No"), ("Tac", 4, "Mud", "No")),
    ],
}


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """On 14 Jan, with an air die of 4, a replacement die of 5, both surges running and a Heavy Tank unit due."""
    game = turnsheet.new("pls", tmp_path_factory.mktemp("played") / "formulas.xlsm", seed=1, start="12 Jan")
    game.next(dice={"20pz": 6})
    game.play("surge", step="konrad-exit", side="north")
    game.play("surge", step="6gta")
    game.next(dice={"20pz": 6})
    game.next(dice={"air": 4, "repl": 5})
    game.play("surge", step="konrad-entry")
    game.play("correct", unit="219", heavy=True, status="destroyed", dice={"heavy": 2})
    game.play("lose", unit="41 JgPz")
    game.play("air")
    return game.path


@pytest.fixture(scope="module")
def windows(played):
    return Excel(played)


@pytest.fixture(scope="module")
def mac(played):
    return Excel(played, mac=True)


@pytest.mark.slow
@pytest.mark.parametrize("formula", GAMES["pls"].formulas, ids=lambda formula: formula.name)
def test_python_and_vba_agree(windows, mac, formula):
    name = formula.name
    for args in INPUTS[name]:
        asked = len(windows.udf_calls)
        assert windows.formula(name, *args) == mac.formula(name, *args), args
        assert windows.udf_calls[asked:][-1:] == [formula.udf]
    assert mac.udf_calls == []


@pytest.mark.parametrize(
    ("call", "answer"),
    [
        (("PLS_AIR", "Good", 4), 4),
        (("PLS_AIR", " good"), 4),
        (("PLS_AIR", "Normal"), 2),
        (("PLS_AIR", "Fog"), "#VALUE! Weather must be Poor, Normal or Good"),
        (("PLS_AIR", "Good", 7), "#VALUE! The die must be a whole number from 1 to 6"),
        (("PLS_AIR",), 2),
        (("PLS_AIR", [["Good"], ["Poor"]]), [[4], [0]]),
        (("PLS_AIR", "Good", [1, 2, 3, 4, 5, 6]), [[2, 3, 3, 4, 4, 5]]),
        (("PLS_AIR", [["Good"], ["Poor"]], [[1, 6]]), [[2, 5], [0, 1]]),
        (("PLS_TURN",), 3),
        (("PLS_WEATHER",), "Normal"),
        (("PLS_LEFT", "air"), 1),
        (("PLS_LEFT", "AV", "Soviet"), 0),
        (("PLS_LEFT", "fuel"), "#VALUE! No pool fits fuel"),
        (("PLS_STEPS", "41 JgPz"), 1),
        (("PLS_STEPS", "I/4 Inf"), "#N/A The strength of I/4 Inf is not given. Type it on the OOB sheet"),
        (("PLS_FATIGUE", "20 Pz"), "Fresh"),
        (("PLS_FATIGUE", "96 Inf"), "#N/A The fatigue of 96 Inf is not known. Type it on the Formations sheet"),
        (("PLS_LOSSES",), 2),
        (("PLS_LOSSES", "6 Pz", 3), 1),
        (("PLS_LOSSES", "6 Pz", 2), 0),
        (("PLS_LOSSES", "Independent"), 1),
        (("PLS_SIDE_LOSSES", "Axis"), 2),
        (("PLS_SIDE_LOSSES", "Soviet", None, 3), 0),
        (("PLS_SIDE_LOSSES", None, "AV"), 2),
        (("PLS_SIDE_LOSSES", "Axis", "Non-AV"), 0),
        (("PLS_UNIT_LOSSES", "41 JgPz"), 1),
        (("PLS_UNIT_LOSSES", "I/4 Inf"), 0),
        (("PLS_UNIT_LOSSES", "Nobody"), "#VALUE! No unit fits Nobody"),
        (("PLS_REPL", "Non-AV"), 5),
        (("PLS_REPL", "AV", 1), 2),
        (("PLS_ALLOTMENT", "Secondary"), 3),
        (("PLS_ALLOTMENT", "Primary", date(2026, 1, 2)), 1),
        (("PLS_ALLOTMENT", "Secondary", 16441), 2),
        (("PLS_ALLOTMENT", "Surge"), 6),
        (("PLS_ALLOTMENT", "Surge", "23 Jan"), 4),
        (("PLS_ALLOTMENT", "Surge", "24 Jan"), 0),
        (("PLS_ALLOTMENT", "Response", "21 Jan"), 2),
        (("PLS_ALLOTMENT", "Primary", "28 Jan"), "#N/A The Activations table has no row for 28 Jan 1945"),
        (("PLS_ALLOTMENT", "Surge", "1 Mar"), 0),
        (
            ("PLS_ALLOTMENT", "Primary", "4/1/45"),
            "#VALUE! The date must have its month spelled out, such as 4 Jan 1945",
        ),
        (("PLS_ARRIVALS", "8 Jan"), "No arrivals"),
        (("PLS_ARRIVALS", "1 Mar", "Soviet"), "No arrivals"),
        (
            ("PLS_ARRIVALS", "16 Jan"),
            [
                ["Unit", "Formation", "Entry area"],
                ["Kujenski Pz KG", "23 Pz Div", "At 23 Pz HQ"],
                ["219 Brm Bn", "Independent", "As a Reinforcement"],
            ],
        ),
        (("PLS_TERRAIN", "primary road", "Truck"), 0.25),
        (("PLS_TERRAIN", "Stream", "Truck"), "+4"),
        (("PLS_TERRAIN", "Woods", "Tac"), "STOP"),
        (("PLS_TERRAIN", "City", "Key"), "Yes"),
        (("PLS_STATUS", "219"), "destroyed"),
        (("PLS_STATUS", "I/10"), "#VALUE! I/10 fits I/10 SS Inf Bn and I/10 Pz Bn"),
        (("PLS_MOVE", "Truck", "Primary Road", "Village+Secondary Road", "Open+Stream"), 6.75),
        (("PLS_MOVE", "Leg", [["Open"], ["River"], [None], ["Forest+Slope"]]), 6),
        (("PLS_MOVE", "Tac", "Primary Road", "Open", "Woods"), "5 1/2, and a STOP"),
        (("PLS_MOVE", "Tac", "Open", "Open+River"), "Prohibited: River"),
        (("PLS_MOVE", "Leg", "Marsh"), "All"),
        (("PLS_MOVE", "Truck", "Woods+Track", "Primary Road+River", "Marsh+Secondary Road+Stream"), 1.75),
        (("PLS_MOVE_CHECK", "Truck", 12, "Normal", "No", "48 x Primary Road"), "Allowed: 12 of 12"),
        (("TABLE_RESULT", "SNAFU", 6), "Partial"),
        (("TABLE_RESULT", "Combat", 15), "Defender loses 2 and retreats"),
        (("TABLE_RESULT", "Engagement", 5, "Support"), "Nothing"),
        (("TABLE_RESULT", "Air Points", 6, "Good"), 5),
        (("TABLE_RESULT", "Engagement", 5), "#VALUE! Column must be Real AV or Support"),
        (("TABLE_ODDS", "SNAFU", "Partial", -2), 20 / 36),
        (("TABLE_ODDS", "Barrage", "Step loss", None, "City"), 2 / 6),
        (("PLS_MOVE_CHECK", "Truck", 8, "Poor", "Yes", "Open", "Open"), "Allowed: 4 of 4"),
        (("PLS_MOVE_CHECK", "Truck", 8, "Poor", "No", "Open", "Open", "Primary Road"), "Too far: 4 1/4 of 4"),
        (("PLS_MOVE_CHECK", "Tac", 4, "Poor", "No", "Open", "Rolling"), "Allowed: 4 of 4"),
        (("PLS_MOVE_CHECK", "Leg", 4, "Normal", "Yes", "Marsh"), "Allowed: it takes all 2"),
        # The series rules: the dearest terrain of a hex counts, and a halved allowance keeps its fraction.
        (("PLS_MOVE", "Leg", "Woods+Forest"), 2),
        (("PLS_MOVE", "Truck", "Primary Road+Track"), 0.25),
        (("PLS_MOVE_CHECK", "Truck", 9, "Poor", "No", "Open", "Open", "Secondary Road"), "Allowed: 4 1/2 of 4 1/2"),
        (("PLS_MOVE_CHECK", "Truck", 9, "Poor", "No", "Open", "Open", "Track"), "Too far: 5 of 4 1/2"),
    ],
)
def test_answers_from_the_book(windows, call, answer):
    assert windows.formula(*call) == answer


@pytest.mark.parametrize(
    ("movement", "path", "cause"),
    [
        ("Leg", ["Village"], "#VALUE! Village uses the other terrain in its hex"),
        ("Leg", ["Open", "Marsh"], "#VALUE! Marsh takes the whole allowance"),
        ("Tac", ["Woods", "Open"], "#VALUE! The path goes on past a STOP in Woods"),
    ],
)
def test_a_path_that_has_no_cost_is_not_guessed(windows, movement, path, cause):
    assert windows.formula("PLS_MOVE", movement, *path).startswith(cause)


@pytest.mark.parametrize("where", [{}, {"mac": True}, {"add_in": False}])
def test_with_no_game_running_it_rolls_and_then_holds_this_turns_die(game, where):
    excel = Excel(game, **where)
    assert {excel.formula("PLS_AIR", "Good") for _ in range(120)} == {2, 3, 4, 5}
    turnsheet.Game(game).next(dice={"air": 6})
    excel = Excel(game, **where)
    assert {excel.formula("PLS_AIR", "Good") for _ in range(10)} == {5}
    assert excel.formula("PLS_REPL", "AV") == 0


def test_python_and_vba_find_the_same_names(game):
    for name in NAMES:
        turnsheet.Game(game).play("add", name=name)
    windows, mac = Excel(game), Excel(game, mac=True)
    for asked in SPELLINGS:
        assert (windows.formula("PLS_STATUS", asked), mac.formula("PLS_STATUS", asked)) == ("in play",) * 2, asked
    assert windows.formula("PLS_STATUS", "Gyor") == mac.formula("PLS_STATUS", "Gyor") == "#VALUE! No unit fits Gyor"


@pytest.mark.parametrize("on_a_mac", [False, True])
def test_they_follow_edits_to_the_charts_without_a_click(game, on_a_mac):
    excel = Excel(game, mac=on_a_mac)
    player = Player(excel.window())
    player.type("AirPoints", 4, "Good", 9)
    player.type("AirPoints", 5, "Good", "many")
    player.type("Terrain", "Open", "Leg", "1/3")
    player.type("Terrain", "Water Barrier", "Terrain", "Lake")
    assert excel.formula("PLS_MOVE", "Truck", "Primary Road+Lake") == "Prohibited: Lake"
    assert excel.formula("PLS_AIR", "Good", 4) == 9
    assert excel.formula("PLS_AIR", "Good", 5) == "#VALUE! The Air Points table has no whole number for die 5, Good"
    assert excel.formula("PLS_MOVE_CHECK", "Leg", 1, "Normal", "No", *["Open"] * 3) == "Allowed: 1 of 1"
    assert excel.formula("PLS_MOVE_CHECK", "Leg", 1, "Normal", "No", "Open", "Track") == "Allowed: 5/6 of 1"


def test_each_cell_of_a_range_has_its_own_answer_or_error(mac):
    value_error = from_vba(VBAErrorValue(2015))
    assert mac.formula("PLS_AIR", "Good", [1, 7]) == [[2, value_error]]
    assert mac.formula("PLS_AIR", [["Good"], ["Poor"]], [[1], [2], [3]]) == "#VALUE! The ranges must be of one size"


def test_a_reason_stays_until_the_next_error(mac):
    assert mac.formula("PLS_STATUS", "Nobody") == "#VALUE! No unit fits Nobody"
    assert mac.formula("PLS_TURN") == 3
    assert mac.formula("TURNSHEET_WHY") == "No unit fits Nobody"


@pytest.mark.parametrize(
    ("edit", "call", "before", "after"),
    [
        (("AirPoints", 6, "Good", 9), ("TABLE_RESULT", "Air Points", 6, "Good"), 5, 9),
        (("Snafu", "3 to 6", "Result", "Full"), ("TABLE_RESULT", "SNAFU", 6), "Partial", "Full"),
        (("Activations", "2 Jan 1945", "Secondary", 7), ("PLS_ALLOTMENT", "Secondary", "2 Jan"), 3, 7),
    ],
)
def test_a_formula_that_a_click_works_out_has_no_answer_between_a_chart_edit_and_that_click(
    game, edit, call, before, after
):
    excel = Excel(game, mac=True)
    assert excel.formula(*call) == before
    Player(excel.window()).type(*edit)
    assert re.fullmatch("#N/A The .* chart has been edited. Click Update", excel.formula(*call))
    excel.click("Update")
    assert excel.formula(*call) == after


@pytest.mark.parametrize("typed", ["5 Jan", " 5\xa0Jan\n"])
def test_a_chart_that_a_click_has_taken_up_is_not_taken_for_edited(game, typed):
    excel = Excel(game, mac=True)
    order = {"Date": typed, "Action": "Arrive", "Unit": "Győr Bn", "Entry area": 12.5, "Note": 1945}
    Player(excel.window()).append("OrderOfArrival", order)
    assert excel.formula("PLS_ARRIVALS", "5 Jan").startswith("#N/A The Order of Arrival chart")
    excel.click("Update")
    assert ["Győr Bn", "Independent", "12.5"] in excel.formula("PLS_ARRIVALS", "5 Jan")


def with_a_real_date(game):
    """The game, once a click has taken up a real date in its first order."""
    with workbook(game) as book:
        sheet = book["Order of Arrival"]
        cell = sheet[sheet.tables["OrderOfArrival"].ref][1][0]
        cell.value, cell.number_format = datetime.strptime(cell.value, "%d %b %Y"), "d mmm yyyy"
    turnsheet.Game(game).update()
    return game


def test_nor_is_one_that_has_a_real_date(game):
    assert Excel(with_a_real_date(game), mac=True).formula("PLS_ARRIVALS", "8 Jan") == "No arrivals"


def test_nor_in_calc(calc, game):
    with calc.open(with_a_real_date(game)):
        assert calc.ask("evaluate", ['=PLS_ARRIVALS("8 Jan")']) == ["No arrivals"]


@pytest.mark.slow
def test_a_campaign_has_every_formula_and_finds_a_date_among_its_turns(tmp_path):
    assert {f.name.replace("BCS", "PLS") for f in GAMES["campaign"].formulas} == {f.name for f in GAMES["pls"].formulas}
    game = turnsheet.new("campaign", tmp_path / "own.xlsm", start="30 Dec 1812", end="3 Jan 1813")
    player = on_disk(game.path, "campaign")
    player.append("Activations", {"From": "30 Dec", "To": "1 Jan", "Primary": 2, "Secondary": 1})
    player.append("OrderOfArrival", {"Date": "1 Jan", "Action": "Arrive", "Unit": "Elm Bn", "Entry area": "A"})
    game.next()
    game.next()
    for excel in (Excel(game.path), Excel(game.path, mac=True)):
        assert [excel.formula("BCS_ALLOTMENT", "Primary", day) for day in (None, "1 Jan", "2 Jan", "9 Jan")] == [
            *(2, 2),
            "#N/A The Activations table has no row for that date",
            "#VALUE! No date fits 9 Jan",
        ]
        assert excel.formula("BCS_ARRIVALS") == "No arrivals"
        assert excel.formula("BCS_ARRIVALS", "Jan 1") == [
            ["Unit", "Formation", "Entry area"],
            ["Elm Bn", "Independent", "A"],
        ]
