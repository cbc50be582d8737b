"""Every chart cell of a built workbook, against the Axis Player Book."""

from datetime import date

import pytest

from tests.support.players import Player
from turnsheet.errors import Refusal
from turnsheet.hosts.closed import ClosedFile

AIR = {"Poor": [0, 0, 0, 0, 1, 1], "Normal": [1, 2, 2, 2, 2, 3], "Good": [2, 3, 3, 4, 4, 5]}
REPLACEMENTS = {"av": [2, 2, 3, 3, 4, 4], "non_av": [2, 3, 3, 4, 5, 6]}
TERRAIN = """
Open                1    1     2     -        -    -
Primary Road        1/2  1/2   1/4   -        -    -
Secondary Road      1/2  1/2   1/2   -        -    -
Track               1/2  1     1     -        -    -
RR                  1    2     2     -        -    -
Woods               1    STOP  STOP  Yes      Yes  -
Forest              2    STOP  STOP  Yes      Yes  -
Marsh               All  P     P     Yes      -    -
Rolling             1    3     4     Yes      Yes  -
Slope               +1   P     P     Yes      Yes  -
Massive River       P    P     P     Yes (1)  -    Yes
River               +2   P     P     Yes (1)  -    Yes
Stream              +1   +1    +4    Yes (1)  -    -
Point of Interest   ot   ot    ot    -        -    -
Village             ot   ot    ot    Yes      Yes  -
City                ot   ot    ot    Yes      Yes  Yes
Urban               ot   ot    ot    Yes      Yes  Yes
Water Barrier       P    P     P     -        -    -
"""


def cells(game, table, *columns):
    return [tuple(row[column] for column in columns) for row in Player(ClosedFile(game)).rows(table)]


@pytest.mark.parametrize("weather", AIR)
def test_air_points_and_replacements_for_every_die(axis, weather):
    player = axis(on=2)
    for die in range(1, 7):
        player.next(weather=weather, dice={"air": die, "repl": 7 - die})
        status = player.status()
        assert status["air"] == AIR[weather][die - 1]
        assert status["replacements"] == {kind: column[6 - die] for kind, column in REPLACEMENTS.items()}


def test_allotments_for_every_day(axis):
    player, found = axis(), []
    for _ in range(26):
        player.next()
        found.append(tuple(player.status()["allotments"].values()))
    assert found == [(1, 3, 0, 0), (4, 1, 0, 0)] + [(4, 2, 0, 0)] * 3 + [(4, 3, 0, 0)] * 13 + [(2, 3, 0, 0)] * 8


def test_terrain_effects(game):
    expected = [
        tuple("No" if cell.strip() == "-" else cell.strip() for cell in line.split("  ") if cell.strip())
        for line in TERRAIN.strip().splitlines()
    ]
    found = cells(game, "Terrain", "Terrain", "Leg", "Tac", "Truck", "Combat", "Blocking", "Key")
    assert [tuple(map(str, row)) for row in found] == expected


def test_activation_types(game):
    columns = ("Type", "Tier", "Needs", "Designated in advance", "Can be replaced", "Second activation")
    assert cells(game, "ActivationTypes", *columns) == [
        ("Primary", 1, "Primary allotment", "Yes", "No", "Yes"),
        ("Surge", 1, "Surge allotment", "Yes", "No", "Yes"),
        ("Tier 1 Spoiled", 1, "Tier 1 activation", "No", "No", "Yes"),
        ("Response", 2, "Response allotment", "No", "No", "Yes"),
        ("Secondary", 2, "Secondary allotment", "No", "No", "No"),
        ("Budapest", 2, "Soviet player", "No", "Yes", "Yes"),
        ("Reinforcements", 2, "HQ arrival", "No", "Yes", "Yes"),
        ("Tier 2 Spoiled", 2, "No activation yet", "No", "No", "No"),
    ]
    restrictions = dict(cells(game, "ActivationTypes", "Type", "Restrictions"))
    assert "within 6" in restrictions["Budapest"]
    for words in (restrictions["Tier 1 Spoiled"], restrictions["Tier 2 Spoiled"]):
        assert "Recovery" in words
        assert "Fat-4" in words


def test_surges_heavy_tanks_and_entry_rolls(game):
    assert cells(game, "Surges", "Surge", "Earliest", "Turns away", "Duration", "Side") == [
        ("Konrad III", "12 Jan 1945", 2, 10, "Either"),
        ("6 Gds Tank Army", "6 Jan 1945", 0, 10, "North"),
    ]
    columns = ("Entry Surge", "Entry Response", "Later Surge", "Later Response")
    assert cells(game, "SurgeAllotments", *columns) == [(6, 0, 4, 0), (0, 0, 0, 2)]
    assert cells(game, "HeavyTanks", "Steps on return", "Takes replacements") == [(1, "No")]
    assert cells(game, "EntryRolls", "Group", "First roll", "Last roll", "After group", "Needs") == [
        ("A", "10 Jan 1945", "12 Jan 1945", None, 4),
        ("B", None, None, "A", 4),
    ]


def test_doubtful_readings_are_flagged(game):
    notes = {unit: note or "" for unit, note in cells(game, "OrderOfArrival", "Unit", "Note")}
    for unit in ("196 Pio Bn", "II/731 Inf Bn", "I Hun Cav Bn", "543 JgPz Bn"):
        assert notes[unit].startswith("Doubtful")
    assert notes["711 Pio Bn"] == ""


@pytest.mark.parametrize(
    ("table", "row", "column", "value", "cause"),
    [
        ("AirPoints", 3, "Good", "four", "whole number"),
        ("AirPoints", 3, "Good", None, "empty"),
        ("AirPoints", 3, "Good", -1, "whole number"),
        ("AirPoints", 3, "Die", 1, "already has 1"),
        ("Replacements", 0, "AV", 2.5, "whole number"),
        ("Activations", 1, "From", "2 Jan", "overlap"),
        ("Activations", 2, "To", "3 Jan", "comes before"),
        ("Activations", 2, "To", "6/1/45", "ambiguous"),
        ("OrderOfArrival", 0, "Action", "Land", "Arrive, Withdraw"),
        ("OrderOfArrival", 1, "Unit", "196 pj mdr bn", "already arrives"),
        ("OrderOfArrival", 0, "Date", None, "must be a date"),
        ("Terrain", 1, "Leg", date(2026, 1, 2), "turns 1/2 into a date"),
        ("Surges", 0, "Duration", 0, "from 1"),
        ("Settings", 2, "Value", 3, "from 1 to 2"),
        ("Settings", 1, "Value", "1 Jan", "comes before the first"),
    ],
)
def test_a_broken_cell_is_refused_by_its_address(axis, table, row, column, value, cause):
    player = axis()
    cell = player.type(table, [row], column, value)
    with pytest.raises(Refusal, match=cause) as refusal:
        player.next()
    assert str(refusal.value).split(" (")[0].split(":")[0] == cell
