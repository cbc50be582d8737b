"""Every row of the Order of Arrival, as the book lists it and the rulings read it."""

import re
from itertools import product

import pytest

from turnsheet.errors import Refusal

# Day | entry area | formation | units. As in the book, a run of names shares the type that ends it.
ARRIVALS = """
3 | w/i 1 96 Inf HQ | 96 Inf Div | 196 PJ Mdr Bn; 96 Fus Bicycle Bn; I/284, II/284 = Inf Bn; 196 Pio Bn
3 | w/i 2 A22.05 | 3 SS Pz Div | I/5, III/5 = SS Inf Bn; 3 SS Pz Pio Bn
3 | w/i 2 A22.05 | 6 Pz Div | HQ; II/11 Pz Bn; 41 JgPz Bn; I/4, II/4, I/114 = Inf Bn; 57 Pz Pio Bn
3 | C | 5 SS Pz Div | I/10, II/10, III/10, I/24 = SS Inf Bn
3 | C | 6 Pz Div | Combat Trains
3 | C | 711 Inf Div | HQ; 1711 Fus Bicycle Bn; I/744, II/744, III/744 = Inf Bn; Combat Trains
4 | At 3 SS Pz HQ | 3 SS Pz Div | I/Ney Inf Bn
4 | At 5 SS Pz HQ | 5 SS Pz Div | II/Ney Inf Bn
4 | At HQ assigned | | 219 Brm Bn
4 | w/i 1 711 Inf HQ | 711 Inf Div | 711 PJ Hetz Bn; I/731, II/731, III/731 = Inf Bn
5 | w/i 1 3 Pz HQ | 3 Pz Div | 3 Pz Recon Bn; 543 JgPz Bn; II/3, I/394, II/394 = Inf Bn; 39 Pz Pio Bn
5 | At 711 Inf HQ | 711 Inf Div | 711 Pio Bn
5 | D | 23 Hungarian Inf Div | HQ; 13 Hun Bicycle Bn; I/54, II/54, III/54 = Hun Inf Bn; Combat Trains
6 | A | 8 Pz Div | HQ; 8 Pz Recon Bn; II/10 Pz Bn; 43 JgPz Bn; I/28, II/28, II/98 = Inf Bn; 59 Pz Pio Bn; Combat Trains
7 | At HQ assigned | | Philipp Pz KG
7 | w/i 1 8 Pz Div HQ | 8 Pz Div | I/10 Pz Bn; I/98 PG Bn
7 | D | 1 Hungarian Hus Div | HQ; 15 Hun Bicycle Bn; I, I/2, II/2, I/4 = Hun Cav Bn; 3 Hun Cav Rgt; 42 Hun Inf Rgt
7 | D | 1 Hungarian Hus Div | Combat Trains
7 | D | 2 Hungarian Arm Div | HQ; 2 Hun Arm Cav Bn; I/3, II/3 = Hun Arm Bn; 4/3, 5/3, 6/3 = Hun Inf Bn; 52 Hun Flak Bn
7 | D | 2 Hungarian Arm Div | 2 Hun Arm Pio Bn; Combat Trains
9 | At 211 VG HQ | 211 VG Div | 6 Pz Recon Bn
9 | At 211 VG HQ | | 286 StG Bde
10 | w/i 1 5 SS HQ | 5 SS Pz Div | I/1 Stj, II/1 Stj = Assault Bn
10 | At HQ assigned | | 239 StG Bde
10 | B | 20 Pz Div | HQ; 20 Pz Recon Bn; I/21 Pz Bn; 92 JgPz Bn; I/59 PG Bn; Combat Trains
11 | At HQ assigned | | III/Ney SS Inf Bn
11 | B | 153 FA Div | HQ; 153 Fus, I/716, II/716, I/717, II/717 = Inf Bn; 885 LS Sec Bn; 7/XVIII, 16/XVII = Alarm Bn
11 | B | 153 FA Div | 153 Pio Bn; Combat Trains
11 | C, D, or E | 3 Kav Bde | HQ; 3 s Pz Recon Bn; 69 PJ StG Bn; 69 Kos, I/31, II/31, I/32, II/32 = Cav Bn
11 | C, D, or E | 3 Kav Bde | Combat Trains
11 | B | 20 Pz Div | II/21 Pz Bn; II/59, I/112, II/112 = Inf Bn; 92 Pz Pio Bn
15 | At HQ assigned | | 14/XVII Alarm Bn
16 | At 23 Pz HQ | 23 Pz Div | Kujenski Pz KG
17 | At 1 Pz HQ | 1 Pz Div | I/24 Pz Bn
19 | At HQ assigned | | 6/XVIII Alarm Bn
19 | At 211 VG HQ | 211 VG Div | 211 PJ Hetz Bn
19 | F | 25 Hungarian Inf Div | I/26, II/26, III/26 = Hun Inf Bn
20 | C or E | 44 HuD Inf Div | HQ; 46 PJ Hetz Bn; 44 Aufk Bicycle Bn; I/131, II/131, I/132, II/132 = Inf Bn
20 | C or E | 44 HuD Inf Div | I/HuD, II/HuD = Inf Bn; 80 Pio Bn; Combat Trains
25 | E | 356 Inf Div | HQ; I/871, II/871 = Inf Bn; Combat Trains
26 | E | 356 Inf Div | 356 PJ Bn; I/870, II/870 = Inf Bn; 356 Pio Bn
"""
STEPS = {"II/11 Pz Bn": 1, "41 JgPz Bn": 2, "543 JgPz Bn": 2, "II/10 Pz Bn": 1, "43 JgPz Bn": 2}
STEPS |= {"I/3 Hun Arm Bn": 1, "II/3 Hun Arm Bn": 1, "286 StG Bde": 1, "239 StG Bde": 2}
FRESH = {"711 Inf Div", "356 Inf Div", "20 Pz Div"}  # every other HQ arrives at Fat-0


def book():
    for line in ARRIVALS.strip().splitlines():
        day, entry, formation, units = (part.strip() for part in line.split("|"))
        for run in units.split("; "):
            names, _, kind = run.partition(" = ")
            for name in names.split(", "):
                unit = f"{formation} {name}" if name in ("HQ", "Combat Trains") else f"{name} {kind}".strip()
                yield int(day), {"unit": unit, "formation": formation or None, "entry": entry}


def test_the_whole_month(axis):
    player, arrivals, removals, arty, reminders = axis(), [], {}, {}, {}
    for day in range(2, 28):
        player.next(dice={"20pz": 4})
        status = player.status()
        arrivals += [(day, item) for item in status["arrivals"]]
        removals[day] = player.listed("removals")
        arty[day], reminders[day] = status["arty_added"], " ".join(status["reminders"])
    assert arrivals == list(book())
    assert {day: points for day, points in arty.items() if points} == {4: 6, 6: 3, 14: 2}
    assert {day: units for day, units in removals.items() if units} == {
        6: [("I/10 Pz Bn", "Pape Pz KG"), ("I/130 Pz Bn", "Pape Pz KG"), ("I/98 PG Bn", "Pape Pz KG")],
        15: [("I/26 Pz Bn", "Pape Pz KG")],
        16: [("Rebntsh Pz KG", "23 Pz Div")],
        20: [(item["unit"], "20 Pz Div") for _, item in book() if item["formation"] == "20 Pz Div"],
    }
    assert "96 Inf Div" in reminders[2]
    assert "Rubber Boats" in reminders[6]
    assert re.search("3 SS Pz Div by 2, to no better than Fat-0.*5 SS Pz Div by 2", reminders[7])
    assert {unit["unit"]: unit["steps"] for unit in status["units"] if unit["steps"] is not None} == STEPS
    with_hq = {item["formation"] for _, item in book() if item["unit"].endswith(" HQ")}
    assert {row["formation"]: row["fatigue"] for row in status["formations"] if row["fatigue"]} == {
        name: "Fresh" if name in FRESH else "Fat-0" for name in with_hq
    }
    assert not any(unit["heavy"] for unit in status["units"])


def test_set_up(axis):
    status = axis().status()
    assert (status["turn"], status["date"], status["weather"]) == (0, None, "Normal")
    in_play = [unit["unit"] for unit in status["units"] if unit["status"] == "in play"]
    assert in_play == ["I/10 Pz Bn", "I/130 Pz Bn", "I/98 PG Bn", "I/26 Pz Bn", "Rebntsh Pz KG"]
    assert axis().formation("25 Hungarian Inf Div")["status"] == "in play"


@pytest.mark.parametrize("dice", list(product((3, 4), repeat=4)))
def test_20_pz_div_for_every_run_of_dice(axis, dice):
    player, came = axis(on=9), {}
    for day, die in enumerate(dice, 10):
        player.next(dice={"20pz": die})
        came |= {unit: day for unit, _ in player.listed("arrivals")}
    first = next((day for day, die in enumerate(dice[:3], 10) if die >= 4), None)
    second = first + 1 if first and dice[first - 9] >= 4 else None
    assert (came.get("I/21 Pz Bn"), came.get("II/21 Pz Bn")) == (first, second)
    statuses = [player.unit(name)["status"] for name in ("I/21 Pz Bn", "II/21 Pz Bn")]
    assert statuses == ["in play" if day else "never arrives" for day in (first, second)]


def test_20_pz_div_leaves_only_if_in_play(axis):
    player = axis(on=9)
    player.next(dice={"20pz": 6})
    player.until(20, dice={"20pz": 1})
    assert (player.unit("I/21 Pz Bn")["status"], player.unit("II/21 Pz Bn")["status"]) == ("removed", "never arrives")


@pytest.mark.parametrize("start", range(3, 28))
def test_a_later_start_has_what_the_campaign_had_by_then(axis, start):
    late = axis(start=f"{start} Jan")
    before = {item["unit"] for day, item in book() if day < start and item["formation"] != "20 Pz Div"}
    left = {"I/130 Pz Bn": 6, "I/26 Pz Bn": 15, "Rebntsh Pz KG": 16}
    before |= {unit for unit, day in left.items() if day >= start} | {"I/10 Pz Bn", "I/98 PG Bn"}
    away = {"I/10 Pz Bn", "I/98 PG Bn"} if start == 7 else set()
    assert {unit["unit"] for unit in late.status()["units"] if unit["status"] == "in play"} == before - away
    late.next(dice={"20pz": 1})
    status = late.status()
    assert status["replacements"] == {"av": 0, "non_av": 0}
    assert status["arrivals"] == [item for day, item in book() if day == start and item["formation"] != "20 Pz Div"]
    assert late.unit("I/10 Pz Bn")["formation"] == ("8 Pz Div" if start >= 7 else "Pape Pz KG")


def test_groups_that_rolled_before_the_start_are_the_players_to_set(axis):
    player = axis(start="13 Jan")
    assert "Group A and 20 Pz Div Group B rolled before this game's start" in player.status()["reminders"][0]
    assert {"20 Pz Div Group A has arrived", "20 Pz Div Group A never arrives"} <= set(player.offered())
    with pytest.raises(Refusal, match="can only follow Group A"):
        player.play("group", group="B", outcome="arrived")
    player.play("group", group="a", outcome="arrived")
    assert player.unit("20 Pz Div HQ")["status"] == "in play"
    player.next(dice={"20pz": 4})
    assert player.listed("arrivals")[0] == ("II/21 Pz Bn", "20 Pz Div")
    assert len(player.listed("arrivals")) == 5


@pytest.mark.parametrize(("start", "told"), [(10, False), (11, True), (12, True)])
def test_a_start_in_the_middle_of_the_rolls_asks_about_the_earlier_ones(axis, start, told):
    player = axis(start=f"{start} Jan")
    assert any("before this game's start" in note for note in player.status()["reminders"]) == told
    assert ("20 Pz Div Group A has arrived" in player.offered()) == told


def test_an_unset_group_never_rolls(axis):
    player = axis(on=14)
    assert player.unit("I/21 Pz Bn")["status"] == "due"
    player.play("group", group="A", outcome="never")
    assert player.unit("II/21 Pz Bn")["status"] == "never arrives"


@pytest.mark.parametrize(
    ("before", "after"),
    [("Fresh", "Fresh"), ("Fat-0", "Fat-0"), ("Fat-1", "Fat-0"), ("Fat-2", "Fat-0"), ("Fat-4", "Fat-2")],
)
def test_the_7_jan_fatigue_reduction(axis, before, after):
    player = axis(on=6)
    for name in ("3 SS Pz Div", "5 SS Pz Div", "6 Pz Div"):
        player.type("Formations", name, "Fatigue", before.lower())
    player.next()
    levels = [player.row("Formations", name)["Fatigue"] for name in ("3 SS Pz Div", "5 SS Pz Div", "6 Pz Div")]
    assert levels == [after, after, before]


def test_an_assigned_independent_unit_stays_when_20_pz_div_leaves(axis):
    player = axis(on=9)
    player.next(dice={"20pz": 6})
    player.play("correct", unit="219 Brm", assign="20 Pz Div")
    player.play("add", name="Own Bn", formation="20 Pz Div")
    foreseen = next(row for row in player.until(19).rows("TurnTrack") if row["Date"].day == 20)
    removed = [unit for unit, _ in player.until(20).listed("removals")]
    assert "Own Bn" in removed
    assert f"Leave: 20 Pz Div ({len(removed)})" in foreseen["Events"]
    assert (player.unit("219 Brm Bn")["status"], player.unit("219 Brm Bn")["formation"]) == ("in play", None)


def test_group_b_still_rolls_if_group_a_is_set_on_its_day(axis):
    player = axis(on=13)
    player.play("group", group="A", outcome="arrived", dice={"20pz": 4})
    assert player.unit("II/21 Pz Bn")["status"] == "in play"


def test_a_group_that_has_gone_is_not_the_players_to_set(axis):
    player = axis(on=21)
    assert {"20 Pz Div Group A: never", "20 Pz Div Group B: never"} <= set(player.looking_ahead())
    assert [label for label in player.offered() if "Group" in label] == []
