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

    def checklist(self, table="ToDo"):
        """A list on the Turn sheet, with each item joined up again from the lines that it is broken into."""
        lines = "\n".join(row.cells[0] for row in self.table(table).rows())
        return lines.replace("\n    ", " ").splitlines()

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
