from collections import Counter

import pytest

from turnsheet.errors import Refusal

SLOTS = {"Regular": 1, "Elite": 1, "Officer": 1, "MG Crew": 2}


@pytest.mark.parametrize(
    ("side", "division", "bases", "half_tracks", "figures"),
    [
        ("american", "One", 2, 1, {"Regular": 6, "Elite": 1, "Officer": 1}),
        ("american", "Two", 2, 1, {"Regular": 6, "Elite": 1, "Officer": 1}),
        ("german", "One", 3, 0, {"Regular": 9, "Officer": 1, "MG Crew": 1}),
        ("german", "Two", 3, 0, {"Regular": 10, "MG Crew": 1}),
    ],
)
def test_each_division_comes_in_full_squads(fresh, side, division, bases, half_tracks, figures):
    units = [unit for unit in fresh.status()["units"] if (unit["side"], unit["division"]) == (side, division)]
    squads = [unit["figures"] for unit in units if unit["type"] == "squad"]
    assert (len(squads), len(units) - len(squads)) == (bases, half_tracks)
    assert sum(map(Counter, squads), Counter()) == figures
    assert all(sum(SLOTS[kind] * number for kind, number in squad.items()) == 4 for squad in squads)


def test_a_new_game_is_at_round_0_with_the_sides_on_their_banks(fresh):
    status = fresh.status()
    assert (status["game"], status["round"], status["winner"]) == ("last-patrol", 0, None)
    assert status["initiative"] == "american"
    places = {(unit["side"], unit["position"]) for unit in status["units"]}
    assert places == {("american", "south bank"), ("german", "north bank")}


@pytest.mark.parametrize(
    ("topic", "facts"),
    [
        ("American objective", ["German figure", "south bank"]),
        ("German objective", ["round 5"]),
        ("Set-up", ["Germans set up first", "none of their squads starts on opportunity fire", "initiative"]),
        ("American zone", ["South of the river", "green"]),
        ("German zone", ["11A"]),
        ("American cards", ["3 strategy cards", "Morale I", "Seize the Initiative"]),
        ("German cards", ["3 strategy cards", "Ground Support I", "Massive Confusion"]),
        ("Reinforcements", ["Neither"]),
        ("German tokens", ["even with an officer", "other benefits"]),
    ],
)
def test_the_briefing_has_the_scenario_s_facts(fresh, topic, facts):
    orders = fresh.row("Briefing", topic)["Orders"]
    assert [fact for fact in facts if fact not in orders] == []


def test_the_first_sheet_says_who_sets_up_first(fresh):
    assert "Germans set up first, with no squad on opportunity fire" in fresh.to_know("Step 2")


def test_figures_can_be_rearranged_within_a_division(fresh):
    fresh.play("arrange", squads=["German 1A=2 regulars + machine gun crew", "german 1c = Officer, 3 Regular Infantry"])
    fresh.next()
    assert fresh.unit("German 1A")["figures"] == {"Regular": 2, "MG Crew": 1}
    assert fresh.unit("German 1C")["figures"] == {"Regular": 3, "Officer": 1}


@pytest.mark.parametrize(
    ("squads", "message"),
    [
        (["US 1A=4 Regular"], "1 Regular too many and 1 Officer left out"),
        (["US 1A=4 Regular, Officer", "US 1B=2 Regular, Elite"], "4 slots, and US 1A would need 5"),
        (["German 1A=3 Regular, MG Crew", "German 1C=2 Regular, Officer"], "4 slots, and German 1A would need 5"),
        (["German 1A=4 Regular", "German 2A=3 Regular, Officer"], "German Division One must field"),
        (["US 1A=none"], "needs at least one figure"),
        (["Buffalo 1=Regular"], "is a vehicle"),
        (["US 1A"], "SQUAD=FIGURES"),
        (["US 1A=Regular", "US 1A=Officer"], "given twice"),
        (["1A=4 Regular"], "fits more than one unit"),
        (["US 1A=4 Infantry"], "fits more than one figure"),
        (["US 1A=3 Regular, Oficer"], "Did you mean Officer"),
        (["US 1A=4"], "Say which figures"),
        (["US 1A=2.5 Regular"], "a number of figures"),
        (["US 1A=-1 Regular"], "a number of figures"),
    ],
)
def test_an_illegal_arrangement_is_refused(fresh, squads, message):
    assert message in fresh.refusal("arrange", squads=squads)


def test_squads_are_arranged_only_at_set_up(begun):
    assert "at set-up" in begun.refusal("arrange", squads=["US 1A=3 Regular, Elite", "US 1B=3 Regular, Officer"])


def test_squads_may_start_aboard_but_nothing_is_fought_at_set_up(fresh):
    fresh.play("load", units=["Buffalo 2", "US 2A"])
    assert "still at set-up" in fresh.refusal("place", units=["Buffalo 2"], at="river")
    assert "still at set-up" in fresh.refusal("casualty", unit="US 1A")
    fresh.next()
    assert fresh.unit("US 2A")["aboard"] == "Buffalo 2"


def test_play_does_not_begin_with_a_chart_that_breaks_a_division_s_list(fresh):
    fresh.type("StartingUnits", "German 2A", "Figures", "3 Regular")
    assert "1 Regular left out" in fresh.refusal("next")
    fresh.update()
    assert "German Division Two" in fresh.to_know("Mend")


def test_a_unit_is_renamed_on_the_chart_until_play_begins(fresh):
    fresh.type("StartingUnits", "US 1A", "Unit", "Lt Jones")
    fresh.next()
    fresh.type("StartingUnits", "Lt Jones", "Unit", "Sgt Martin")
    fresh.update()
    names = {row["Unit"] for row in fresh.rows("Units")}
    assert len(names) == 12
    assert names & {"US 1A", "Lt Jones", "Sgt Martin"} == {"Lt Jones"}


@pytest.mark.parametrize(
    ("table", "key", "column", "value"),
    [
        ("Settings", "Rounds", "Value", 0),
        ("Settings", "Win at once", "Value", "perhaps"),
        ("Sides", "German", "Starts on", "River"),
        ("FigureTypes", "MG Crew", "Slots", 1.5),
        ("Tokens", "Pinned", "Becomes", "Routed"),
        ("StartingUnits", "US 1B", "Division", "Three"),
        ("StartingUnits", "US 1B", "Figures", "4 Tanks"),
        ("StartingUnits", "German 1B", "Type", "Vehicle"),
    ],
)
def test_a_broken_chart_cell_is_named(fresh, table, key, column, value):
    cell = fresh.type(table, key, column, value)
    with pytest.raises(Refusal, match=f"^{cell}"):
        fresh.next()


def test_the_briefing_names_the_items_that_cannot_be_read(fresh):
    assert 'two items, each marked "x 1"' in fresh.row("Briefing", "Unreadable items")["Orders"]
