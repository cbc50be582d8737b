"""Seeded games of random moves, legal and not."""

import random
from collections import Counter
from contextlib import suppress
from itertools import permutations

import pytest

from tests.games.last_patrol.patrol import BUFFALOES, GERMANS, SQUADS
from turnsheet.engine.commands import Command
from turnsheet.engine.contents import opening_log
from turnsheet.engine.dice import Dice
from turnsheet.engine.events import Scene, replay
from turnsheet.errors import Refusal

SLOTS = {"Regular": 1, "Elite": 1, "Officer": 1, "MG Crew": 2}
FIGURES = [None, None, "Regular", "2 Regular", "Officer", "Elite", "MG Crew", "3 Regular"]
CONDITIONS = ["normal", "pinned", "disrupted", "routed", "light", "heavy", "destroyed"]
POSITIONS = ["south", "river", "north"]
KEEPS_EVERY_FIGURE = {"capture", "transfer", "load", "unload", "place", "adjacent", "phase", "act", "roll"}


def random_move(rng, status):
    pick = rng.choice
    anyone, american, german = pick(SQUADS + GERMANS + BUFFALOES), pick(SQUADS + BUFFALOES), pick(GERMANS[:3])
    figures, squad, buffalo = pick(FIGURES), pick(SQUADS), pick(BUFFALOES)
    any_time = [
        ("casualty", {"unit": pick([anyone, squad]), "figures": figures, "captive": rng.random() < 0.3}),
        ("mark", {"unit": anyone, "condition": pick(CONDITIONS)}),
        ("roll", {"number": rng.randrange(3)}),
        ("amend", {"unit": anyone, **pick([{"position": pick(POSITIONS)}, {"aboard": pick([buffalo, "none"])}])}),
        ("amend", {"unit": anyone, "figures": figures, "condition": pick(CONDITIONS)}),
        ("phase", {"to": "status"}),
    ]
    carriers = [unit["aboard"] for unit in status["units"] if unit["aboard"]]
    in_action_phase = [
        ("mark", {"unit": pick(carriers or GERMANS), "condition": pick(["light", "heavy"])}),
        *[("adjacent", {"units": [german, american]}), ("mark", {"unit": german, "condition": "disrupted"})] * 3,
        ("adjacent", {"units": [anyone], "apart": True}),
        ("load", {"units": [buffalo, squad]}),
        ("unload", {"units": [buffalo]}),
        ("place", {"units": [buffalo], "at": pick([*POSITIONS, "north"])}),
        ("act", {}),
        ("fire", {"target": german, "by": [american], "hexes": 1, "cover": 2, "suppress": rng.random() < 0.7}),
        ("fire", {"target": american, "by": [german], "hexes": pick([1, 3]), "cover": 1}),
        ("fall", {"unit": pick([squad, german]), "figures": figures}),
    ]
    in_status_phase = [
        *[("capture", {"units": [american], "take": figures})] * 6,
        *[("transfer", {"unit": squad, "to": pick(SQUADS), "captive": rng.random() < 0.3, "swap": figures})] * 2,
        *[("next", {"skip_captures": rng.random() < 0.5})] * 2,
    ]
    # A transfer at random is seldom legal, so some go from a squad to one with room on its own bank.
    squads = [unit for unit in status["units"] if unit["type"] == "squad" and unit["figures"]]
    pairs = [
        {"unit": giver["unit"], "to": taker["unit"], "skip_captures": rng.random() < 0.3}
        for giver, taker in permutations(squads, 2)
        if (giver["side"], giver["position"]) == (taker["side"], taker["position"])
        and sum(
            SLOTS[kind] * number for kind, number in (Counter(taker["figures"]) + Counter(taker["captives"])).items()
        )
        < 4
    ]
    in_status_phase += [("transfer", pick(pairs))] * 2 if pairs else []
    fitting = in_action_phase if (status["phase"] == "action") == (rng.random() < 0.9) else in_status_phase
    return pick(any_time + fitting)


def census(status):
    """Every figure in the game, by its side and type."""
    figures = Counter()
    for unit in status["units"]:
        for part, side in (("figures", unit["side"]), ("displaced", "american"), ("captives", "german")):
            figures.update({(side, kind): number for kind, number in unit[part].items()})
    return figures


def check_is_possible(status):
    units = {unit["unit"]: unit for unit in status["units"]}
    for unit in units.values():
        held = Counter(unit["figures"]) + Counter(unit["captives"])
        assert sum(SLOTS[kind] * number for kind, number in held.items()) <= 4
        assert unit["figures"] or not unit["captives"]
        assert sum(other["aboard"] == unit["unit"] for other in units.values()) <= 2
        if unit["aboard"]:
            assert (unit["position"], unit["next_to"]) == (units[unit["aboard"]]["position"], [])
        elif unit["type"] == "squad":
            assert unit["position"] != "river"
            assert bool(unit["figures"]) == (unit["condition"] in ("normal", "pinned", "disrupted"))
        assert (unit["position"], unit["condition"]) != ("river", "heavy damage")
    prisoners = [unit for unit in units.values() if unit["captives"] or unit["condition"] == "captured"]
    assert any(unit["position"] == "south bank" for unit in prisoners) == (status["winner"] == "american")


def check_figures(name, args, before, after):
    if name in KEEPS_EVERY_FIGURE:
        assert census(after) == census(before)
    elif name == "fall":
        assert census(after).total() == census(before).total()
    elif name != "amend":
        assert census(after) <= census(before)
    if name == "casualty":
        lost = int(args["figures"][0]) if (args["figures"] or " ")[0].isdigit() else 1
        assert census(before).total() - census(after).total() == lost


@pytest.fixture
def all_ashore(ashore):
    ashore.land("Buffalo 2", "US 2A", "US 2B")
    return ashore


@pytest.mark.slow
def test_no_figure_is_lost_or_doubled_and_the_log_replays_to_the_same_state(all_ashore):
    rules, opening, seen = all_ashore.rules, all_ashore.session().scene, Counter()
    for seed in range(30):
        rng, scene, dice = random.Random(seed), opening, Dice(seed)
        before = rules.status(scene)[0]
        while not before["winner"]:
            name, args = random_move(rng, before)
            try:
                move = rules.decide(scene.state, scene.charts, Command(name, args), dice)
            except Refusal:
                seen["refused"] += 1
                continue
            scene = Scene(move.state, scene.charts, scene.events + move.events)
            after = rules.status(scene)[0]
            check_is_possible(after)
            check_figures(name, args, before, after)
            seen.update(event.kind for event in move.events)
            before = after
        assert replay(rules.start, opening_log(rules).extended([scene.events]).events) == scene.state
        seen[before["winner"]] += 1
    wanted = {
        "refused",
        "capture",
        "transfer",
        "displaced",
        "escape",
        "lost aboard",
        "fire",
        "token",
        "american",
        "german",
    }
    assert wanted <= set(seen)
    assert seen["transfer"] > 50


@pytest.mark.slow
def test_undo_and_redo_walk_a_random_game_through_every_position(all_ashore):
    rng, positions = random.Random(3), [(all_ashore.status(), all_ashore.rows("Units"))]
    for _ in range(80):
        name, args = random_move(rng, positions[-1][0])
        with suppress(Refusal):
            if all_ashore.play(name, **args).sentences:
                positions.append((all_ashore.status(), all_ashore.rows("Units")))
    assert len(positions) > 20
    for position in reversed(positions[:-1]):
        all_ashore.undo()
        assert (all_ashore.status(), all_ashore.rows("Units")) == position
    for position in positions[1:]:
        all_ashore.redo()
        assert (all_ashore.status(), all_ashore.rows("Units")) == position
