"""Orders of Arrival in the style of the series, with the damage that a scan does. Every unit here is made up."""

import openpyxl
import pytest

from tests.support.printed import Importer
from turnsheet.errors import Refusal

HEADINGS = "Turn|Entry Area|Units"
LARCH = [HEADINGS, "3 Oct 43|A|Larch Div (Heron, Plover Inf Bn [2])", "|Add|2 Arty Points"]
ROSTER = ["Unit|Formation|Steps", "Heron Inf Bn|Larch Div|4", "Plover Inf Bn|Larch Div|5", "Wren Bn|Oak Div|3"]


def arrivals(player, *rows, **args):
    return player.bring("arrivals", [HEADINGS, *rows], **args)


@pytest.mark.parametrize(
    ("cell", "orders"),
    [
        (
            "9 Elm Div (-) (HQ (Fat-0), II/7 Pz Bn [1], I/8, II/8 Inf Bn, Combat Trains)",
            [
                ("9 Elm Div HQ", "9 Elm Div", "A", "Fat-0"),
                ("II/7 Pz Bn", "9 Elm Div", "A", 1),
                ("I/8 Inf Bn", "9 Elm Div", "A"),
                ("II/8 Inf Bn", "9 Elm Div", "A"),
                ("9 Elm Div Combat Trains", "9 Elm Div", "A"),
            ],
        ),
        ("Elm Div (I/3 [1], II/3 [2] Arm Bn)", [("I/3 Arm Bn", "Elm Div", "A", 1), ("II/3 Arm Bn", "Elm Div", "A", 2)]),
        ("Elm Div (7 Fus, I/8 Inf Bn)", [("7 Fus Inf Bn", "Elm Div", "A"), ("I/8 Inf Bn", "Elm Div", "A")]),
        ("Elm Div (HQ, Fresh marker)", [("Elm Div HQ", "Elm Div", "A", "Fresh")]),
        (
            "Elm Div (7 Pio Bn) Oak Div (8 Pio Bn) 5 StG Bde [2]",
            [("7 Pio Bn", "Elm Div", "A"), ("8 Pio Bn", "Oak Div", "A"), ("5 StG Bde", "A", 2)],
        ),
        ("KG von Eiche (7 Pio Bn)", [("7 Pio Bn", "KG von Eiche", "A")]),
    ],
)
def test_a_formation_with_its_list(player, cell, orders):
    arrivals(player, f"2 Oct 43|A|{cell}")
    assert player.orders() == [("2 Oct 1943", "Arrive", *order) for order in orders]


def test_its_rows_are_carried_out(player):
    player.bring("arrivals", [*LARCH, "4 Oct 43|Remove|Larch Div (Heron Inf Bn)"])
    seen = []
    for _ in range(4):
        player.next()
        seen.append(list(player.units("status").values()))
    assert seen == [[("due",)] * 2] * 2 + [[("in play",)] * 2, [("removed",), ("in play",)]]
    assert player.status()["arty"]["pool"] == 2


def test_the_other_kinds_of_rows(player):
    arrivals(
        player,
        "2|B|9 Elm Div (7 Pio Bn, 8 Pio Bn)",
        "|At HQ|4 Flak Bn (Assigned 9 Elm)",
        "3|See right|Reduce 9 Elm Div Fatigue by 2 (to no better than Fat-0)",
        "|Remove|9 Elm Div (7 Pio Bn)",
        "Turn 4|C|Oak Div (7 Pio Bn)",
        "5 Oct|Remove|9 Elm Div (all)",
    )
    assert player.orders()[2:] == [
        ("2 Oct 1943", "Arrive", "4 Flak Bn", "9 Elm Div", "At HQ"),
        ("3 Oct 1943", "Rest", "9 Elm Div", "Fat-0", 2),
        ("3 Oct 1943", "Withdraw", "7 Pio Bn", "9 Elm Div"),
        ("4 Oct 1943", "Return", "7 Pio Bn", "Oak Div", "C"),
        ("5 Oct 1943", "Remove", "9 Elm Div"),
    ]


@pytest.mark.parametrize(
    ("row", "removed"),
    [
        ("Remove from play|Elm Div (7 Pio Bn)|", ("7 Pio Bn", "Elm Div")),
        ("|Remove Elm Div (7 Pio Bn)|", ("7 Pio Bn", "Elm Div")),
        ("B|Elm Div (7 Pio Bn)|Withdraw", ("7 Pio Bn", "Elm Div")),
        ("Remove|Elm Div|", ("Elm Div",)),
    ],
)
def test_a_removal_is_never_read_as_an_arrival(player, row, removed):
    player.bring("arrivals", [f"{HEADINGS}|Action", "2 Oct|A|Elm Div (7 Pio Bn, 8 Pio Bn)|", f"3 Oct|{row}"])
    assert player.orders()[2:] == [("3 Oct 1943", "Remove", *removed)]


def test_a_damaged_scan_is_read_as_far_as_it_can_be_and_the_rest_pointed_out(player):
    said = player.bring(
        "arrivals",
        [
            "urn|all are Red Entry Area|Units",
            "Oct 43|A|Ash Div (1 Pio Bn)",
            "4 Oct 43|\u0412|Elm Div (I/8, I/8 Inf Bn,",
            "|0 1|9 Pio Bn)",
            "Acme Games ■",
            HEADINGS,
            "5 Oct 43|See right|The ferry stops running tonight",
            "|w/i 19 Elm HQ|Elm Div (3 Flak Bn) It keeps its losses.",
            "6) Oct 4)|E|Oak Div (I/0/1 mi Dii)",
        ],
    )
    assert player.orders() == [
        ("1 Oct 1943", "Remind", "A: Ash Div (1 Pio Bn)"),
        ("4 Oct 1943", "Arrive", "I/8 Inf Bn", "Elm Div", "B"),
        ("4 Oct 1943", "Arrive", "9 Pio Bn", "Elm Div", "B"),
        ("5 Oct 1943", "Remind", "The ferry stops running tonight"),
        ("5 Oct 1943", "Arrive", "3 Flak Bn", "Elm Div", "w/i 19 Elm HQ"),
        ("5 Oct 1943", "Remind", "Elm Div: It keeps its losses."),
        ("5 Oct 1943", "Remind", "E: Oak Div (I/0/1 mi Dii)"),
    ]
    assert said.splitlines()[:8] == [
        "Read the Red Order of Arrival, with the dates from column A, the entry areas from column B and the units from "
        "column C. Not used: '0 1' (B4) and 'Acme Games ■' (A5).",
        "Its rows are 4 Remind and 3 Arrive.",
        "'Oct 43' is no date of this game, so these are reminders on 1 Oct: C2.",
        "Listed twice, and taken once: I/8 Inf Bn (C3).",
        "Not understood, and so reminders: C7.",
        "The entry area names no formation that the game has: w/i 19 Elm HQ (C8).",
        "The words after these lists are reminders: C8.",
        "'6) Oct 4)' is no date of this game, so these are reminders on 5 Oct: C9.",
    ]


def test_a_list_that_is_never_closed_does_not_swallow_the_next(player):
    arrivals(player, "2 Oct|A|Elm Div (7 Pio Bn, 8 Pio Bn", "|B|Oak Div (9 Pio Bn)")
    assert player.orders() == [
        ("2 Oct 1943", "Remind", "A: Elm Div (7 Pio Bn, 8 Pio Bn"),
        ("2 Oct 1943", "Arrive", "9 Pio Bn", "Oak Div", "B"),
    ]


def test_other_columns_are_named_and_not_taken_for_turns_or_areas(player):
    said = player.bring("arrivals", ["Page|Turn|Troops|Source", "7|3|Elm Div (7 Pio Bn)|4/3", "8||Oak Div (8 Pio Bn)|"])
    assert [order[0:1] + order[3:] for order in player.orders()] == [("3 Oct 1943", f"{n} Div") for n in ("Elm", "Oak")]
    assert "Not used: 'Page' (A1) and 'Source' (D1)." in said


def test_a_group_that_rolls_to_enter_waits_for_its_rolls(player):
    rows = "2 Oct|A|Elm Div (7 Pio Bn)", "Group A: Oak Div (8 Pio Bn)"
    assert "until you add them to the Entry Rolls chart and read this again: A3" in arrivals(player, *rows)
    player.append("EntryRolls", {"Group": "A", "First roll": "3 Oct", "Needs": 4})
    assert "The chart had 1 of them." in arrivals(player, *rows)
    assert player.orders()[2:] == [("Arrive", "8 Pio Bn", "Oak Div", "A")]


@pytest.mark.parametrize(
    "lines",
    [
        ["Allied arrivals", HEADINGS, "2 Oct|A|Elm Div (7 Pio Bn)", "Axis", "3 Oct|A|Oak Div (8 Pio Bn)"],
        [f"Nation|{HEADINGS}", "Allied|2 Oct|A|Elm Div (7 Pio Bn)", "Axis|3 Oct|A|Oak Div (8 Pio Bn)"],
    ],
)
def test_a_band_or_a_column_names_the_player(tmp_path, lines):
    player = Importer(tmp_path, "Axis,Allies")
    player.bring("arrivals", lines)
    assert player.units("player") == {"7 Pio Bn": ("Allies",), "8 Pio Bn": ("Axis",)}


def test_a_sheet_names_the_player(player, tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"] = "Notes"
    for name in ("Blue", "Red"):
        sheet = book.create_sheet(f"{name} arrivals")
        sheet.append(HEADINGS.split("|"))
        sheet.append([2, "A", f"{name}wood Div (7 Pio Bn, {name}bird Bn)"])
    book.save(tmp_path / "a.xlsx")
    assert "Of a.xlsx, Sheet was not read." in player.bring("arrivals", tmp_path / "a.xlsx")
    units = {"7 Pio Bn": "Blue", "Bluebird Bn": "Blue", "7 Pio Bn (Redwood Div)": "Red", "Redbird Bn": "Red"}
    assert player.units("player") == {name: (whose,) for name, whose in units.items()}


def test_the_order_of_a_roster_and_its_arrivals_does_not_matter(tmp_path):
    games = []
    for order in (1, -1):
        player = Importer(tmp_path)
        for command, lines in [("import", ROSTER), ("arrivals", LARCH)][::order]:
            player.bring(command, lines)
        before = {unit["unit"]: unit for unit in player.status()["units"]}
        player.next(3)
        games.append((before, player.units("status", "steps", "strength", "formation"), player.orders()))
    assert games[0] == games[1]
    assert [games[0][0][name]["status"] for name in ("Heron Inf Bn", "Wren Bn")] == ["due", "in play"]
    assert games[0][1]["Plover Inf Bn"] == ("in play", 2, 5, "Larch Div")


def test_a_unit_of_a_roster_waits_for_a_row_that_is_typed_later(player):
    player.bring("import", ROSTER)
    player.append("OrderOfArrival", {"Date": "2 Oct", "Action": "Arrive", "Unit": "Wren Bn", "Formation": "Oak Div"})
    player.next()
    assert player.units("status")["Wren Bn"] == ("due",)
    player.next()
    assert [unit["unit"] for unit in player.status()["arrivals"]] == ["Wren Bn"]


@pytest.mark.parametrize("command", ["import", "arrivals"])
def test_a_roster_with_a_column_of_arrival_turns(player, command):
    lines = ["Unit|Steps|Arrives|Entry", "Heron Bn|4|Start|", "Plover Bn|3|1|A", "Snipe Bn|2|2 Oct|B"]
    player.bring(command, lines)
    assert player.orders() == [("1 Oct 1943", "Arrive", "Plover Bn", "A"), ("2 Oct 1943", "Arrive", "Snipe Bn", "B")]
    player.next()
    assert player.units("status", "steps") == {
        "Heron Bn": ("in play", 4),
        "Plover Bn": ("in play", 3),
        "Snipe Bn": ("due", 2),
    }
    said = player.bring(command, [lines[0], "Snipe Bn|2|9|B"])
    assert "These keep the turn that they have in the Order of Arrival: Snipe Bn (2 Oct)." in said


@pytest.mark.parametrize(
    ("command", "lines", "refusal"),
    [
        ("import", LARCH, "f.txt is an Order of Arrival, and no roster"),
        ("arrivals", [HEADINGS, "2/10/43|A|Elm Div (7 Pio Bn)"], "f.txt!A2: '2/10/43' is ambiguous"),
        ("arrivals", ["Unit|Steps", "Heron Bn|many"], "f.txt!A1: An Order of Arrival needs a column of this game's"),
        ("arrivals", [HEADINGS, "2 Oct|A|nothing comes today"], "f.txt!C2: No row of this has a date and units"),
    ],
)
def test_what_is_refused(player, command, lines, refusal):
    with pytest.raises(Refusal, match=f"^{refusal}"):
        player.bring(command, lines)
