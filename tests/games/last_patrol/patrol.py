"""A player at The Last Patrol, with short ways to the positions that many tests start from."""

from types import SimpleNamespace
from uuid import uuid4

import pytest

from tests.support.players import Player, first_cell
from turnsheet.buttons import clicks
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

    def fire(self, target, *by, attack=None, defence=None, hexes=1, **how):
        dice = {name: faces for name, faces in (("attack", attack), ("defence", defence)) if faces}
        return self.play("fire", dice, target=target, by=list(by), hexes=hexes, **how)

    def odds(self, target, *by, hexes=1, **how):
        return self.rules.queries[0].answer(self.session().scene, target=target, by=list(by), hexes=hexes, **how)[0]

    def turn(self):
        status = self.status()
        return status["acting"], status["actions_left"]

    def click(self, caption, *units, answers=()):
        """Gives the dialogs that came up, and else the sentences that were logged."""
        said, answers = [], list(answers)

        def ask(question, suggestion=""):
            said.append(question)
            return suggestion if (answer := answers.pop(0)) is ... else answer

        self.host.selection = [first_cell(row) for row in self.table("Units").rows() if row["Unit"] in units]
        window = SimpleNamespace(path=None, name=uuid4().hex, read=self.host.read, write=self.host.write)
        window.say, window.ask, window.confirm = lambda message, refused=False: said.append(message), ask, ask
        logged = len(self.rows("GameLog"))
        clicks.click(window, next(each.name for each in self.rules.all_buttons.values() if each.label == caption))
        assert answers == []
        return said or [row["Sentence"] for row in self.rows("GameLog")[logged:]]

    def status_phase(self):
        return self.play("phase", to="status")

    def capture(self, *units, **args):
        """Go to the Status Phase if need be, and capture."""
        if self.status()["phase"] != "status":
            self.status_phase()
        return self.play("capture", units=list(units), **args)
