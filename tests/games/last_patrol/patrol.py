"""A player at The Last Patrol, with short ways to the positions that many tests start from."""

import pytest

from tests.support.players import Player
from turnsheet.errors import Refusal

SQUADS = ["US 1A", "US 1B", "US 2A", "US 2B"]
GERMANS = ["German 1A", "German 1B", "German 1C", "German 2A", "German 2B", "German 2C"]
BUFFALOES = ["Buffalo 1", "Buffalo 2"]


class Patrol(Player):
    def __init__(self, host):
        super().__init__(host, "last-patrol")

    def unit(self, name):
        return next(unit for unit in self.status()["units"] if unit["unit"] == name)

    def refusal(self, move, /, **args):
        """The message of a move that must be refused, and must leave the game as it was."""
        before = self.rows("GameLog")
        with pytest.raises(Refusal) as refused:
            self.play(move, **args)
        assert self.rows("GameLog") == before
        return str(refused.value)

    def setting(self, name, value):
        return self.type("Settings", name, "Value", value)

    def mark(self, unit, condition):
        return self.play("mark", unit=unit, condition=condition)

    def lose(self, unit, figures, **args):
        return self.play("casualty", unit=unit, figures=figures, **args)

    def place(self, vehicle, at):
        return self.play("place", units=[vehicle], at=at)

    def join(self, *units):
        return self.play("adjacent", units=list(units))

    def land(self, vehicle, *squads):
        self.play("load", units=[vehicle, *squads])
        self.place(vehicle, "north")
        self.play("unload", units=[vehicle])

    def corner(self, german, *americans):
        """Disrupt a German squad next to these units."""
        self.mark(german, "disrupted")
        self.join(german, *americans)

    def status_phase(self):
        return self.play("phase", to="status")

    def capture(self, *units, **args):
        """Go to the Status Phase if need be, and capture."""
        if self.status()["phase"] != "status":
            self.status_phase()
        return self.play("capture", units=list(units), **args)
