"""`fights` against a count over all throws of the dice, which is written from the series' rules alone."""

import json
import random
from fractions import Fraction
from itertools import product
from math import prod
from typing import NamedTuple

import pytest

import turnsheet
from tests.games.pls.fighters import GUNS, LAST_STEP, MORE_RIFLES, PZ, RIFLES, STG, TANKS, Trial, set_up
from turnsheet.engine.events import Scene
from turnsheet.games.bcs.fights.prospects import fights

THROWS = [a + b for a, b in product(range(1, 7), repeat=2)]
HEXES = {"Open": "", "Woods": "terrain", "Village": "terrain", "City": "city", "Urban": "urban"}
STEPS = {PZ: 4, RIFLES: 4, MORE_RIFLES: 4, LAST_STEP: 1}


class Counter(NamedTuple):
    ar: int
    av: int | None
    reach: int
    kind: str
    arrow: bool
    hard: bool
    breakthrough: bool
    moves: str
    face: str

    @property
    def traits(self):
        said = {"arrow": self.arrow, "hard": self.hard, "breakthrough": self.breakthrough}
        said["unprepared"] = self.av is None and not self.arrow
        return " ".join([self.kind, self.moves, *(word for word in said if said[word])])

    @property
    def is_infantry(self):
        return self.av is None and self.arrow


def any_counter(rng):
    rest = rng.choice(["tac", "tac", "leg"]), rng.choice(["deployed", "deployed", "move"])
    if rng.random() < 0.5:
        return Counter(rng.randint(0, 5), None, 1, "", rng.random() < 0.8, False, False, *rest)
    kind = rng.choice(["red", "red", "limited", "stand off", "light"])
    flags = (rng.random() < chance for chance in (0.4, 0.5, 0.2))
    return Counter(rng.randint(0, 5), rng.randint(0, 6), rng.randint(1, 3), kind, *flags, *rest)


class Case(NamedTuple):
    mine: Counter
    theirs: dict
    ground: str
    across: str
    hexes: int
    prepared: bool
    my_support: bool  # Red AV 2
    their_support: bool  # Limited AV 4

    def is_covered(self, unit):
        return self.prepared and unit.face == "deployed" and (unit.arrow or unit.av is not None)

    def is_supported(self, unit):
        return self.their_support and unit.is_infantry

    @property
    def has_any_av(self):
        return any(unit.av is not None or self.is_supported(unit) for unit in self.theirs.values())


def counted(net, results):
    """`results` gives, for a total, whether you lose, they lose and they retreat."""
    sums = [sum(map(bool, column)) for column in zip(*(results(throw + net) for throw in THROWS), strict=True)]
    return (net, *(str(Fraction(ways, 36)) for ways in sums))


def combat(case, shock):
    me, ground, lead = case.mine, HEXES[case.ground], next(iter(case.theirs.values()))
    armored = me.av is not None and (me.kind in ("red", "light") or me.breakthrough)
    if case.hexes > 1 or not (me.arrow or (shock and armored)) or (shock and (me.moves != "tac" or case.has_any_av)):
        return None
    mine = me.ar + ((me.arrow and me.av is not None) or (me.is_infantry and case.my_support))
    mine += shock * (2 if me.breakthrough else me.hard and me.kind == "red")
    dual, covered = lead.arrow and lead.av is not None, case.is_covered(lead)
    theirs = lead.ar + (dual or case.is_supported(lead)) + covered + bool(case.across)
    theirs += {1: 0, 2: 1, 3: -2}[len(case.theirs)]
    if lead.av is None or dual or lead.kind == "stand off":
        theirs += {"": 0, "terrain": 1, "city": 2, "urban": 2}[ground]
    theirs += 2 * (lead.hard and lead.kind == "red" and not ground and not dual and not covered)
    theirs -= 3 * (lead.av is not None and ground == "urban" and (lead.kind, lead.face) != ("stand off", "deployed"))
    holds, steps = covered or ground in ("city", "urban") or case.across == "River", sum(map(STEPS.get, case.theirs))

    def results(total):
        situational, loss = 7 <= total <= 10, (total >= 11) + (total >= 13)
        retreats = (situational and not holds) or (0 < loss < steps and ground != "urban")
        return total <= 8 or (total <= 10 and covered), loss or (situational and holds), retreats

    return counted(mine - theirs, results)


def engagement(case):
    me, units = case.mine, case.theirs
    real = [name for name, unit in units.items() if unit.av is not None]
    hosts = [name for name, unit in units.items() if case.is_supported(unit)]
    if me.av is None or me.kind == "light" or not (real or hosts) or case.hexes > me.reach:
        return None
    target = units[name := (real or hosts)[0]]
    if case.hexes > 1 and (HEXES[case.ground] or case.is_covered(target)):
        return None
    net = me.av + me.ar - (me.kind == "limited") - target.ar - case.is_covered(target)
    if not real:
        return counted(net - 4, lambda total: (total <= 3 and case.hexes == 1, total >= 11, False))
    net -= target.av + (target.kind == "stand off")
    can_retreat = case.ground != "Urban" and STEPS[name] > 1
    return counted(
        net, lambda total: (total <= 8 and case.hexes <= target.reach, total >= 6, total >= 9 and can_retreat)
    )


def dice(case, by_fire):
    if by_fire and (case.mine.av is None or case.has_any_av or case.hexes > 1):
        return None

    def least(unit):
        ground = HEXES[case.ground]
        if unit.hard or (unit.kind, unit.face) == ("stand off", "deployed") or ground == "urban":
            return 6
        return by_fire + (5 if ground == "city" else 4 if ground or case.is_covered(unit) else 3)

    return None, "0", str(1 - prod(Fraction(least(unit) - 1, 6) for unit in case.theirs.values())), "0"


def set_out(trial, case):
    for name, unit in {PZ: case.mine, **case.theirs}.items():
        values = {"ar": unit.ar, "av": unit.av, "range": unit.reach if unit.av is not None else None}
        trial = trial.play("rate", unit=name, face=unit.face, clear=["av", "range"], traits=unit.traits, **values)
        trial = trial.play("face", unit=name, face=unit.face)
    for name, is_in_support in {STG: case.my_support, GUNS: case.their_support}.items():
        trial = trial.play("support", unit=name, off=not is_in_support)
    return trial.play("marker", formation="Elm Corps", name="Prepared Defense", off=not case.prepared)


@pytest.mark.parametrize("seed", range(4))
def test_random_pairs_agree_with_a_count_over_the_dice(battle, seed):
    rng, field, seen = random.Random(seed), Trial.of(battle()), set()
    for _ in range(150):
        stack = rng.sample([RIFLES, MORE_RIFLES, LAST_STEP], rng.choice([1, 1, 2, 3]))
        case = Case(
            any_counter(rng),
            {name: any_counter(rng) for name in stack},
            rng.choice(["Open", *HEXES]),
            rng.choice(["", "", "Stream", "River"]),
            rng.choice([1, 1, 1, 2, 3]),
            *(rng.random() < 0.3 for _ in range(3)),
        )
        trial = set_out(field, case)
        args = {"on": stack, "hexes": case.hexes, "with": filter(None, [case.ground, case.across])}
        rows = fights(Scene(trial.state, trial.charts, []), PZ, **args)[0]["fights"]
        found = [None if row["why_not"] else tuple(row.values())[2:] for row in rows]
        assert found == [
            combat(case, False),
            combat(case, True),
            engagement(case),
            dice(case, True),
            dice(case, False),
        ], case
        seen |= {(row["fight"], bool(row["why_not"])) for row in rows}
    assert len(seen) == 9  # each fight was open and closed, but for the Barrage


def test_the_command_line(tmp_path, run):
    game = turnsheet.new("pls", tmp_path / "fights.xlsm", start="5 Jan", seed=1)
    for move, args in set_up():
        if args.get("name", args.get("unit")) in (PZ, TANKS):
            game.play(move, **args)
    run("rate", game.path, "Elm Tank", "--face", "move", "--ar", 2)
    game.next()
    before = game.path.read_bytes()
    rows = json.loads(run("fights", game.path, "Oak Pz", "--on", "Elm Tank", "--with", "Woods", "--json"))["fights"]
    assert [row["fight"] for row in rows] == ["attack", "shock", "engage", "by-fire", "barrage"]
    chances = {"you_lose": "5/12", "they_lose": "11/12", "they_retreat": "7/12"}
    assert (rows[2], game.path.read_bytes()) == ({"fight": "engage", "why_not": None, "net": 2, **chances}, before)
    run("face", game.path, "Elm Tank", "move")
    said = run("fights", game.path, "Oak Pz", "--on", "Elm Tank")
    assert "engage at +3: you lose 28%, they lose 97%, they retreat 72%" in said
    assert "shock: not open (the hex has AV)" in said
