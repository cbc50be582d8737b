"""A player at The Last Patrol, with short ways to the positions that many tests start from."""

import re
from types import SimpleNamespace
from uuid import uuid4

import pytest

from tests.support.players import Player
from turnsheet.buttons import clicks
from turnsheet.errors import Refusal

SQUADS = ["US 1A", "US 1B", "US 2A", "US 2B"]
GERMANS = ["German 1A", "German 1B", "German 1C", "German 2A", "German 2B", "German 2C"]
BUFFALOES = ["Buffalo 1", "Buffalo 2"]
ROWS = {"close": "first", "normal": "second", "long": "third"}  # of the card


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

    def choose(self, *units):
        """Click on each unit in its list, with Ctrl for a further one of the same side."""
        for last, unit in enumerate(units, 1):
            own = [each for each in units[:last] if (each in GERMANS) == (unit in GERMANS)]
            self.pick("Germans" if unit in GERMANS else "Americans", *own)

    def shown(self, kind):
        """The words of the buttons of one kind, such as small, or first for the card's first row."""
        return [words.strip() for part, words in self.screen().items() if re.fullmatch(f"{kind}_[0-9]+", part)]

    def lit(self):
        """The names of the card's answers that are on."""
        on = (row["Part"] for row in self.rows("Shown") if row["Tone"] == "picked")
        return [part for part in on if part.partition("_")[0] in (*ROWS.values(), "fourth")]

    def aim(self, at, cover=0, *units):
        """Choose the units, and click on a range and a cover."""
        return self.press(f"{ROWS[at]}_{cover + 1}", *units)

    def answer(self, question, answer):
        """Click on the first answer with these words that is in the row of this question."""
        screen = self.screen()
        row = next(part.removesuffix("asks") for part, words in screen.items() if words == question)
        return self.press(next(part for part, words in screen.items() if part.startswith(row) and words == answer))

    def count_actions(self):
        self.press("More")
        self.press("Count actions and moves")

    def odds_shown(self, kind="fire"):
        """The dice of fire or of suppression, and then each result with its chance."""
        screen = self.screen()
        results = ((screen.get(f"{kind}_result_{row}"), screen.get(f"{kind}_chance_{row}")) for row in range(1, 6))
        return [screen[f"{kind}_dice"], *(f"{result}: {chance}" for result, chance in results if result)]

    def to_know(self, topic):
        """What the Round screen's agenda says on a topic."""
        return next(line["What to know"] for line in self.listing("Agenda") if line["Now"] == topic)

    def press(self, label, *units, answers=()):
        """Choose the units, and click a button as a window does, by its words or its name.

        Gives the dialogs that came up, and else the sentences that were logged.
        """
        said, answers = [], list(answers)

        def ask(question, suggestion=""):
            said.append(question)
            return answers.pop(0)

        self.choose(*units)
        window = SimpleNamespace(path=None, home=None, name=uuid4().hex, read=self.host.read, write=self.host.write)
        window.say, window.ask, window.confirm = lambda message, refused=False: said.append(message), ask, ask
        logged, band = len(self.rows("GameLog")), self.screen()
        buttons = self.rules.all_buttons.values()
        names = [each.name for each in buttons if label in (each.name, each.label, band.get(each.name))]
        assert names, f"No button says {label}: {list(band.values())}"
        clicks.click(window, names[0])
        assert answers == []
        return said or [row["Sentence"] for row in self.rows("GameLog")[logged:] if not row["Die"]]

    def stage(self):
        return self.status()["stage"]

    def status_phase(self):
        return self.play("phase", to="status")

    def capture(self, *units, **args):
        """Go to the Status Phase if need be, and capture."""
        if self.status()["phase"] != "status":
            self.status_phase()
        return self.play("capture", units=list(units), **args)
