"""Two small armies for the tests of fights. Their units and values are made up."""

from collections import Counter

from turnsheet.engine.commands import Command
from turnsheet.engine.dice import Dice
from turnsheet.engine.events import Move
from turnsheet.games.bcs.army.army import Army

PZ, INF, STG = "Oak Pz Bn", "Oak Inf Bn", "Oak StG Bn"
TANKS, RIFLES, MORE_RIFLES, LAST_STEP, GUNS = "Elm Tank Bde", *(f"{n} Elm Inf Bn" for n in (1, 2, 3)), "Elm StG Bn"
# Each unit's formation, steps and values.
AXIS = {
    "Oak Pz Bn": ("Oak Div", 4, {"ar": 4, "av": 3, "range": 2, "traits": "red hard"}),
    "Oak Inf Bn": ("Oak Div", 5, {"ar": 3, "traits": "arrow"}),
    "Oak StG Bn": ("Oak Div", 2, {"ar": 2, "av": 2, "traits": "red"}),
}
SOVIET = {
    "Elm Tank Bde": ("Elm Corps", 3, {"ar": 3, "av": 2, "traits": "red hard"}),
    "1 Elm Inf Bn": ("Elm Corps", 4, {"ar": 2}),
    "2 Elm Inf Bn": ("Elm Corps", 4, {"ar": 1}),
    "3 Elm Inf Bn": ("Elm Corps", 1, {"ar": 1}),
    "Elm StG Bn": ("Elm Corps", 2, {"ar": 1, "av": 4, "traits": "limited"}),
}


def set_up(sides=("Axis", "Soviet"), rated=True):
    """The moves that add the units of the first side, or of both."""
    for side, units in zip(sides, (AXIS, SOVIET), strict=False):
        for name, (formation, steps, values) in units.items():
            yield "add", {"name": name, "formation": formation, "steps": steps, "player": side, "av": "av" in values}
            if rated:
                yield "rate", {"unit": name, **values}


def lost(player):
    return {unit["unit"]: unit["steps_lost"] for unit in player.status()["units"] if unit["steps_lost"]}


def face_off(player, mine, *theirs):
    player.pick("SideUnits", mine)
    player.pick("SideUnits2", *theirs)


class Trial:
    """A game's rules without its sheets, for tests that make thousands of moves. A move gives a new Trial."""

    def __init__(self, rules, state, charts, move=None):
        self.rules, self.state, self.charts, self.move = rules, state, charts, move
        self.army = Army(Move(state, charts))

    @classmethod
    def of(cls, player):
        scene = player.session().scene
        return cls(player.rules, scene.state, scene.charts)

    def play(self, name, /, roll=None, **args):
        dice = Dice(seed=1, typed={"roll": roll} if roll else {})
        move = self.rules.decide(self.state, self.charts, Command(name, args), dice)
        return Trial(self.rules, move.state, self.charts, move)

    def lost(self, *units):
        return tuple(self.army.unit(unit).steps_lost for unit in units)

    @property
    def to_do(self):
        """What the fight's sentence says to do on the map."""
        return self.move.events[0].sentence.partition(": ")[2].rpartition(" (")[0]


def in_short(own, theirs, each=False, retreat=False, dropped=False):
    parts = [own and f"you lose {own}", theirs and f"they lose {theirs}", each and "each of theirs loses 1"]
    return ", ".join(filter(None, [*parts, retreat and "they retreat", dropped and "Support drops"])) or "nothing"


def odds_in_short(fight):
    """How many of the 36 throws give each result, by its words."""
    found = Counter()
    for result, ways in fight.odds().items():
        found[in_short(result.own, result.enemy, result.each, result.retreat, result.dropped)] += ways
    return found
