"""A Python that stays running keeps some of its work from click to click, and must show what a new one would."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from tests.games.pls.test_random_play import edit_a_chart, random_command
from tests.support.players import in_memory
from turnsheet.errors import Refusal
from turnsheet.games import GAMES

RULES = GAMES["pls"]
LISTS = ("Side", "SideUnits", "Side2", "SideUnits2")


def all_that_shows(rules, scene):
    return rules.views(scene), rules.showing(scene)


def worked_out_afresh(player):
    """Another game takes the place of all that is kept."""
    scene = player.session().scene
    all_that_shows(GAMES["campaign"], in_memory("campaign").session().scene)
    return all_that_shows(RULES, scene)


def pick(player, rng):
    name = rng.choice(LISTS)
    if lines := player.listing(name):
        player.pick(name, rng.choice(lines)["key"])


def press(player, rng):
    if label := rng.choice([*player.moves(), None]):
        player.click(label)
    else:
        player.next()


ACTS = {
    "move": (6, lambda player, rng: player.session().play([random_command(rng)])),
    "pick": (5, pick),
    "press": (4, press),
    "undo": (1, lambda player, rng: player.undo()),
    "rename": (1, lambda player, rng: player.play("rename", old="I/10 Pz Bn", new=f"Name {rng.randrange(99)}")),
    "chart": (1, lambda player, rng: (edit_a_chart(player, rng), player.update())),
}


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_the_views_after_each_click_are_those_of_a_new_python(seed):
    player, rng, done = in_memory(start="11 Jan"), random.Random(seed), Counter()
    player.next()
    for act in rng.choices(list(ACTS), [weight for weight, _ in ACTS.values()], k=70):
        with suppress(Refusal):
            ACTS[act][1](player, rng)
            done[act] += 1
        assert all_that_shows(RULES, player.session().scene) == worked_out_afresh(player), act
    assert len(done) == len(ACTS)


def test_a_pick_leaves_the_sheets_as_an_update_would_write_them():
    player, rng = in_memory(start="11 Jan"), random.Random(1)
    player.next()
    player.play("snafu", formation="6 Pz Div", activate=True)
    before = player.all_rows()
    for _ in range(8):
        pick(player, rng)
        picked = player.all_rows()
        assert (player.update().sentences, player.all_rows()) == ([], picked)
    assert picked != before
