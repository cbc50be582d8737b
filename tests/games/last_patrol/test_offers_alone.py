"""Seeded games in which nothing is done but what the Round sheet offers."""

import random
from collections import Counter

import pytest
from msgspec.structs import replace

from tests.games.last_patrol.patrol import BUFFALOES, GERMANS, SQUADS
from tests.games.last_patrol.test_random_play import check_is_possible
from turnsheet.engine.commands import Command
from turnsheet.engine.dice import Dice
from turnsheet.engine.display import Display
from turnsheet.engine.events import Scene
from turnsheet.engine.stages import Offer

# How much likelier than another a move is to be made, so that a game is short and still has captures.
LIKING = {
    "fire": 3,
    "landed": 6,
    "fall": 4,
    "transfer": 6,
    "capture": 6,
    "confirm": 4,
    "set": 0.5,
    "aim": 0.2,
    "assault": 8,
    "home": 0.5,
}
SEEDS = range(10)  # enough for each side to win


def on_the_sheet(rules, scene, log, more):
    """The buttons that make a move or a pick, by their names, after so many clicks on More."""
    display = Display(rules, scene, log)
    for _ in range(more):
        turned = scene.selection.on_page("more", display.buttons["more"].args["page"])
        display = Display(rules, replace(scene, selection=turned), log)
    return display.offers.stage.name, {name: each for name, each in display.buttons.items() if each.command != "page"}


def a_pick(rng):
    table, units = rng.choice([("Americans", SQUADS + BUFFALOES), ("Germans", GERMANS)])
    return Offer("", "pick", {"table": table, "rows": rng.sample(units, rng.choice([1, 1, 2]))})


def play(rules, scene, log, seed, seen):
    rng, dice, click = random.Random(seed), Dice(seed), 0
    while not scene.state.winner:
        more = rng.choice([0] * 10 + [1, 2])
        stage, buttons = on_the_sheet(rules, scene, log, more)
        ready = [offer for offer in buttons.values() if not offer.needs and not offer.is_refused]
        (offer,) = rng.choices(ready, [LIKING.get(offer.command, 1) for offer in ready]) if ready else [a_pick(rng)]
        if offer.command == "roll":  # it asks how many
            offer = offer._replace(args={"number": 2})
        steps = 1 if offer.command == "answer" else rng.choice([1, 2, 3, 3])  # another pick drops an assault
        for each in (offer, a_pick(rng), a_pick(rng))[:steps]:
            move = rules.decide(scene.state, scene.charts, Command(each.command, each.args), dice, scene.selection)
            assert move.events or move.has_selected
            click, selection = click + 1, move.selection
            for event in move.events:
                selection = rules.selection_after(selection, event, move.state)
            events = scene.events + [event._replace(click=click) for event in move.events]
            scene = Scene(move.state, scene.charts, events, selection)
        check_is_possible(rules.status(scene)[0])
        seen.update([stage, offer.command])
    return scene.state.winner


@pytest.mark.slow
def test_whole_games_are_played_by_the_offers_alone(fresh):
    opening, seen = fresh.session(), Counter()
    winners = [play(fresh.rules, opening.scene, opening.log, seed, seen) for seed in SEEDS]
    assert set(winners) == {"American", "German"}
    stages = {"set-up", "action", "adjacency", "captures", "transfers"}
    moves = {
        "fire",
        "fall",
        "capture",
        "transfer",
        "home",
        "landed",
        "place",
        "assault",
        "load",
        "adjacent",
        "tick",
        "casualty",
    }
    assert (stages | moves) - set(seen) == set()
