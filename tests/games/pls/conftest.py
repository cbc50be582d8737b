import pytest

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
        """The lines of the odds on the Activation screen, by their first cells. Each has the others, by heading."""
        band = self.screen()
        headings, *lines = ([band.get(f"Odds.{line}.{column}") for column in range(5)] for line in range(6))
        return {first: dict(zip(headings[1:], others, strict=True)) for first, *others in lines if first}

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
