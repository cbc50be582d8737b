"""Thousands of random moves, legal and illegal."""

import random
from collections import Counter
from copy import deepcopy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.support.players import in_memory
from turnsheet.engine.commands import Command
from turnsheet.engine.dice import Dice
from turnsheet.engine.events import replay
from turnsheet.engine.log import Log
from turnsheet.errors import Refusal
from turnsheet.games import GAMES
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.activation import arty, snafu
from turnsheet.games.bcs.army.army import Army
from turnsheet.games.bcs.army.unit import DESTROYED, STATUSES
from turnsheet.saves.saved_log import SavedLog
from turnsheet.tables.shared import LOG
from turnsheet.tables.table import Table

RULES = GAMES["pls"]
# Few enough that the same unit is lost, replaced, withdrawn and corrected again and again.
UNITS = ["I/10 Pz Bn", "I/98 PG Bn", "I/26 Pz Bn", "41 JgPz Bn", "II/11 Pz Bn", "I/21 Pz Bn", "I/10", "Own A", "Own B"]
FORMATIONS = ["96 Inf Div", "6 Pz Div", "8 Pz Div", "Pape", "20 Pz", "3 SS", "Nobody"]
TYPES = [*w.ALLOTMENTS, "Tier 1 Spoiled", "Tier 2 Spoiled", "Reinforcements", "Budapest"]


def random_command(rng):
    pick = rng.choice

    def some(**options):
        return {name: pick(values) for name, values in options.items() if rng.random() < 0.35}

    sides, flags, counts = ["north", "south"], [True, False], [0, 1, 1, 2, 3, 4]
    unit = {"unit": pick(UNITS)}
    moves = [
        (3, "next", some(weather=[*w.WEATHERS, "Fog"])),
        (5, "lose", unit | some(steps=counts, destroy=flags)),
        (5, "replace", unit),
        (2, "add", {"name": pick(UNITS[3:])} | some(formation=FORMATIONS, steps=counts, heavy=flags, av=flags)),
        (3, "correct", unit | some(status=STATUSES, steps=counts, lost=counts, strength=counts, heavy=flags)),
        (1, "correct", unit | some(returns=["20 Jan", "3 Jan"], clear=["strength", "formation"], note=["=1", "None"])),
        (4, "activate", {"formation": pick(FORMATIONS), "type": pick(TYPES)} | some(side=sides)),
        (2, "surge", {"step": pick(["konrad-exit", "konrad-entry", "6gta"]), "side": pick(sides)}),
        (4, "snafu", {"formation": pick(FORMATIONS)} | some(activate=flags, modifier=[-6, 2])),
        (3, "done", some(after=w.CAUSES)),
        (2, "second", {"needs": 3}),
        (1, "recover", {"formation": pick(FORMATIONS), "activate": True}),
        (1, "marker", {"name": pick(["Coordination", "Mixed", "Trains off"])} | some(off=flags)),
        (1, "assign", {"formation": pick(FORMATIONS), "points": pick(counts)}),
        (1, "arty", {}),
        (1, "first", {}),
        (2, "cancel", {"formation": pick(FORMATIONS)}),
        (1, "weather", {"weather": pick(w.WEATHERS)}),
        (1, "air", some(points=counts)),
        (1, "pool", {"pool": pick(list(w.POOLS)), "points": pick([-1, 0, 2])}),
        (1, "fatigue", {"formation": pick(FORMATIONS), "level": pick(w.FATIGUES)}),
        (1, "group", {"group": pick("AB"), "outcome": pick(["arrived", "never"])}),
    ]
    _, name, args = rng.choices(moves, [weight for weight, _, _ in moves])[0]
    return Command(name, args)


def check(army, known):
    assert all(points >= 0 for points in army.state.pools_of(1).left.values())
    assert arty.unassigned(army, 1) >= 0
    assert set(army.state.progress) <= set(army.state.activations)
    names = Counter(unit.name.casefold() for unit in army.units)
    assert max(names.values()) == 1
    assert set(names) >= known
    known |= set(names)
    for unit in army.units:
        assert unit.steps is None or 0 <= unit.steps <= (unit.strength or unit.steps)
        assert (unit.back is not None) == (unit.heavy and unit.status == DESTROYED)
        assert unit.back is None or unit.back > army.state.turn


@pytest.mark.slow
@pytest.mark.parametrize("start", ["2 Jan", "5 Jan", "11 Jan", "14 Jan"])
@settings(max_examples=8)
@given(seed=st.integers(0, 10**6))
def test_the_rules_keep_their_invariants_and_the_log_replays(start, seed):
    session, rng = in_memory(start=start).session(), random.Random(seed)
    scene, dice, known, clicks = session.scene, Dice(seed), set(), []
    for _ in range(200):
        try:
            move = RULES.decide(scene.state, scene.charts, random_command(rng), dice)
        except Refusal:
            continue
        scene = replace(scene, state=move.state)
        clicks.append(move.events)
        check(Army(scene), known)
    assert 40 < len(clicks) < 200
    log = Log.of(SavedLog.read(Table("Log", LOG.headings, session.log.extended(clicks).rows)), RULES.codec)
    assert replay(RULES.start, log.events_of(log.standing)) == scene.state


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_undo_and_redo_give_the_state_and_the_sheets_before(seed):
    player, rng = in_memory(start="11 Jan"), random.Random(seed)

    def picture():
        scene = player.session().scene
        tables = [sorted(map(str, player.rows(name))) for name in ("OOB", "Formations", "Pools", "OrderOfArrival")]
        shown = player.screen().items()
        in_lists = {part: words for part, words in shown if "." in part and not part.startswith("JustNow")}
        return scene.state, tables, in_lists, RULES.showing(scene).lines

    def move():
        if rng.random() > 0.15:
            return random_command(rng)
        if rng.random() < 0.2:
            return Command("delete", {"unit": rng.choice(UNITS[-2:])})
        old = rng.choice(player.rows(rng.choice(["OOB", "Formations"])))
        return Command("rename", {"old": next(iter(old.values())), "new": f"Name {rng.randrange(9)}"})

    earlier, later, seen = [], [], Counter()
    for _ in range(110):
        before = picture()
        if earlier and rng.random() < 0.2:
            player.undo()
            assert picture() == earlier.pop()
            later.append(before)
            seen["undo"] += 1
            continue
        if later and rng.random() < 0.5:
            player.redo()
            assert picture() == later.pop()
            earlier.append(before)
            seen["redo"] += 1
            continue
        try:
            if player.session().play([command := move()]).sentences:
                earlier.append(before)
                later.clear()
                seen[command.name] += 1
                check(Army(player.session().scene), set())
        except Refusal:
            assert picture() == before
    assert (seen["undo"] > 5, seen["redo"] > 2, seen["rename"] > 2) == (True, True, True)
    assert player.update().sentences == []


NAMED_BY_A_CHART = ("Players", "Counters", "Markers", "EntryRolls", "ActivationTypes", "OwnTables")


def edit_a_chart(player, rng):
    if rng.random() < 0.5:
        player.type("AirPoints", rng.randint(1, 6), "Normal", rng.randrange(10, 999))
    else:
        late = [
            row.index for row in player.table("OrderOfArrival").rows() if str(row["Date"])[:2] in ("20", "25", "26")
        ]
        player.paste("OrderOfArrival", "Date", [[None] * 11], at=rng.choice(late))


def type_over_a_name(player, rng):
    chart = rng.choice([*NAMED_BY_A_CHART, "OOB", "Formations"])
    old = rng.choice([row.cells[0] for row in player.table(chart).rows() if row.cells[0]])
    player.type(chart, old, player.rules.tables[chart].headings[0], f"N{rng.randrange(10**6)}")
    return chart


def figures(player):
    """All that is counted, without a name."""
    status, army = player.status(), Army(player.session().scene)
    return (
        [[side["air"], side["left"], sorted(side["counters"].values())] for side in status["players"].values()],
        sorted((unit["status"], unit["steps_lost"]) for unit in status["units"]),
        sorted(sum(snafu.items(army, name).values()) for name in army.formations),
        [len(side["rolled"]) for side in (status,)],
    )


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_ctrl_z_chart_edits_and_renames_lose_nothing(seed):
    """Ctrl+Z is at its worst here: it takes back the click's last writes, and leaves the log."""
    player, rng, seen = in_memory(start="10 Jan"), random.Random(seed), Counter()
    player.append("Counters", {"Counter": "Points", "For": "Each"})
    player.own_table(
        "Fuel", "2d6", ["Roll | Result", "2-12 | 2"], Rolled="Each turn", For="Each", **{"Result is": "A pool"}
    )
    player.next()
    player.play("count", counter="Points", by=12, player="Axis")
    player.play("marker", formation="6 Pz", name="Mixed")
    for _ in range(36):
        before, sheets = figures(player), deepcopy(player.host.cells)
        act = rng.choice(["move", "move", "chart", "rename", "rename"])
        if act == "rename":
            seen[type_over_a_name(player, rng)] += 1
            assert ["now called" in said for said in player.update().sentences] == [True]
            assert figures(player) == before
        elif act == "chart":
            edit_a_chart(player, rng)
            player.update()
        else:
            try:
                if not player.session().play([random_command(rng)]).sentences:
                    continue
            except Refusal:
                continue
        after, written = figures(player), deepcopy(player.host.cells)
        if act == "move" and rng.random() < 0.6:
            names = [name for name in sheets if name != "GameLog" and rng.random() < 0.5]
            player.host.cells |= {name: sheets[name] for name in (*names, "SavedGame")}
            assert (player.update().sentences, figures(player)) == ([], after)
            seen["Ctrl+Z"] += 1
        elif rng.random() < 0.5:
            player.undo()
            assert figures(player) == before
            for name in (*NAMED_BY_A_CHART, "AirPoints", "OrderOfArrival"):
                assert [row for row in player.host.cells[name] if any(row)] == [row for row in sheets[name] if any(row)]
            player.redo()
            assert (figures(player), player.host.cells["OrderOfArrival"]) == (after, written["OrderOfArrival"])
            seen[f"undo of a {act}"] += 1
    assert seen["Ctrl+Z"] and seen["undo of a chart"] and seen["undo of a rename"] and len(seen) > 7
