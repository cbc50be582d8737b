import pytest

from tests.games.pls.fighters import set_up
from tests.support.players import Player, on_the_rules


class Axis(Player):
    def unit(self, name):
        return next(unit for unit in self.status()["units"] if unit["unit"] == name)

    def formation(self, name):
        return next(row for row in self.status()["formations"] if row["formation"] == name)

    def until(self, day, **args):
        """Play on to a day in January."""
        while (self.status()["date"] or "") < f"1945-01-{day:02}":
            self.next(**args)
        return self

    def listed(self, key):
        return [(item["unit"], item["formation"]) for item in self.status()[key]]

    def can_take_a_step(self):
        """The units that the Turn screen offers a replacement, each with its formation, and its steps and its pool."""
        return self.turn_table().get("CAN TAKE A STEP", [])

    def reminded(self):
        return [words for _, words, _ in self.turn_table().get("ALSO TODAY", [])]

    def looking_ahead(self):
        return [line["Looking ahead"] for line in self.listing("Ahead")]

    def odds_shown(self):
        """The rows of the odds on the Activation screen, by their buttons. Each has its cells in use, by heading."""
        shown, columns = self.screen(), ("net", "first", "second", "third", "remark")
        headings = {column: shown.get(f"odds_{column}", "Remark") for column in columns}
        return {
            shown[f"roll_{row}"]: {
                heading: words
                for column, heading in headings.items()
                if (words := shown[f"odds_{row}_{column}"].strip())
            }
            for row in range(1, 7)
            if f"roll_{row}" in shown
        }

    def answers(self, question):
        """The buttons under one of the card's questions, each with whether it is on."""
        shown, found, is_in = {row["Part"]: row for row in self.rows("Shown")}, {}, False
        for name in ("first", "second", "third", "fourth", "fifth", "sixth", "range", "points"):
            is_in = words == question if (words := shown[f"{name}_asks"]["Words"]) else is_in and name != "range"
            slots = self.rules.screens.blocks[name][0].slots if is_in else ()
            found |= {shown[slot]["Words"]: shown[slot]["Tone"] == "picked" for slot in slots if shown[slot]["Words"]}
        return found

    def answer(self, question, label):
        """Click on an answer whose words other questions have too."""
        shown = self.screen()
        names = ["first", "second", "third", "fourth", "fifth", "sixth", "range", "points"]
        first = next(name for name in names if shown.get(f"{name}_asks") == question)
        slots = (slot for name in names[names.index(first) :] for slot in self.rules.screens.blocks[name][0].slots)
        return self.click_on(next(slot for slot in slots if shown.get(slot) == label))

    def offered(self):
        """The labels of the moves that are open now."""
        return [offer["label"] for offer in self.status()["offers"]]


@pytest.fixture
def axis():
    """A game in memory. `on` starts it on that day in January, and plays the turn."""

    def start(on=None, **args):
        player = Axis(on_the_rules("pls", **({"start": f"{on} Jan"} if on else {}), **args).host)
        if on:
            player.next()
        return player

    return start


@pytest.fixture
def battle(axis):
    """Oak Div is in the middle of its activation, with 3 Arty Points and 2 air points."""

    def start(*moves, snafu=12, arty=3, **how):
        player = axis(on=5)
        figures = ("figures", {"formation": "Oak Div", "arty": arty}), ("pool", {"pool": "air", "points": 2})
        fatigue = "fatigue", {"formation": "Oak Div", "level": "Fat-0"}
        player.play_all(*set_up(**how), *figures, fatigue, *moves, ("first", {"player": "Axis"}))
        player.play("snafu", formation="Oak Div", activate=True, dice={"snafu": snafu})
        return player

    return start
