"""Every modifier and every throw of the dice, against the figures of the series' rules, version 2.0."""

from collections import Counter
from itertools import combinations, product
from typing import NamedTuple

import pytest

from tests.games.pls.fighters import Trial, in_short, odds_in_short, set_up
from tests.support.players import on_the_rules
from turnsheet.games.bcs.fights.fight import Fight
from turnsheet.games.bcs.fights.target_hex import TargetHex

FACES = range(1, 7)
THROWS = list(product(FACES, FACES))
EITHER = (False, True)
MINE, HELPER, LEAD, THEIR_HELPER = "Oak Pz Bn", "Oak StG Bn", "1 Elm Inf Bn", "Elm StG Bn"
STACK = (LEAD, "2 Elm Inf Bn", "3 Elm Inf Bn", "Elm Tank Bde")


class Kind(NamedTuple):
    """A kind of counter."""

    av: int | None
    traits: str

    def has(self, *traits):
        return all(trait in self.traits for trait in traits)

    @property
    def is_dual(self):
        return self.av is not None and self.has("arrow")


KINDS = [
    *(Kind(None, traits) for traits in ("none", "arrow")),
    *(Kind(3, traits) for traits in ("red", "red hard", "red hard arrow", "red hard breakthrough", "limited hard")),
    *(Kind(1, traits) for traits in ("stand off", "light", "light arrow")),
]


@pytest.fixture(scope="module")
def field():
    player = on_the_rules("campaign", players="Axis, Soviet", start="1 Jan 1944")
    player.play_all(*set_up(), ("figures", {"formation": "Oak Div", "arty": 9}))
    player.next()
    player.play("pool", pool="air", points=9)
    player.play("snafu", formation="Oak Div", activate=True, dice={"snafu": 12})
    return Trial.of(player)


def rated(trial, unit, kind, ar, **more):
    return trial.play("rate", unit=unit, ar=ar, av=kind.av, traits=kind.traits, clear=["av", "range"], **more)


def marked(trial, formation, marker):
    return trial.play("marker", formation=formation, name=marker) if marker else trial


def some_of(*names):
    return [chosen for size in range(len(names) + 1) for chosen in combinations(names, size)]


def fight(trial, how, targets, ticks=(), **more):
    target = TargetHex.of(trial.army, map(trial.army.unit, targets), frozenset(ticks))
    return Fight(how, trial.army.unit(MINE), target, **more)


MARKERS = (None, "Prepared Defense", "MSR Blocked 1", "MSR Blocked 2")


@pytest.mark.parametrize("kind", KINDS, ids=str)
def test_the_attackers_modifiers(field, kind):
    could_fire = kind.av is not None and not kind.has("light")
    for support, marker, fired in product((None, "red", "limited"), MARKERS, {False, could_fire}):
        trial = marked(rated(field, MINE, kind, ar=4), "Oak Div", marker)
        if support:
            trial = trial.play("rate", unit=HELPER, traits=support).play("support", unit=HELPER)
        if fired:
            trial = trial.play("by-fire", unit=MINE, on=[LEAD], roll=[1])
        for shock, ticks in product(EITHER, some_of("Double Objective", "Suppression", "Assist", "From off the map")):
            mine = 4 + (kind.is_dual or (kind.av is None and support == "red"))
            mine -= marker is not None  # each of them costs the attacker 1
            mine += ("Double Objective" in ticks) + 2 * ("From off the map" in ticks)
            if shock:
                mine += ("Suppression" in ticks) + fired
                mine += 2 if kind.has("breakthrough") else kind.has("hard", "red")
            else:
                mine += 2 * ("Suppression" in ticks) + ("Assist" in ticks)
            found = fight(trial, "Shock attack" if shock else "Attack", [LEAD], ticks)
            assert found.net == mine - 2, (support, marker, fired, shock, ticks)


@pytest.mark.parametrize("kind", KINDS, ids=str)
def test_the_defenders_modifiers(field, kind):
    for in_support, marker in product((None, THEIR_HELPER), MARKERS):
        trial = marked(rated(field, LEAD, kind, ar=2), "Elm Corps", marker)
        trial = trial.play("support", unit=in_support) if in_support else trial
        for units, ground, hexside in product((1, 2, 3, 4), (None, "Terrain", "City", "Urban"), EITHER):
            prepared = marker == "Prepared Defense"
            theirs = 2 + (kind.is_dual or (kind.av is None and in_support == THEIR_HELPER))
            theirs += prepared - ("MSR" in str(marker)) + hexside + {1: 0, 2: 1, 3: -2, 4: -2}[units]
            if kind.av is None or kind.is_dual or kind.has("stand off"):
                theirs += {None: 0, "Terrain": 1, "City": 2, "Urban": 2}[ground]
            if kind.has("hard", "red") and not (ground or kind.is_dual or prepared):
                theirs += 2
            if kind.av is not None and ground == "Urban" and not kind.has("stand off"):
                theirs -= 3
            ticks = filter(None, [ground, hexside and "Terrain hexside"])
            assert fight(trial, "Attack", STACK[:units], ticks).net == 4 - theirs, (in_support, marker, units, ground)


def combat(total, prepared, key_terrain, steps):
    """The attacker's loss, the defender's, whether each defending unit loses a step, and whether they retreat."""
    own = 2 if total <= 4 else 1 if total <= 8 or (total <= 10 and prepared) else 0
    theirs = 2 if total >= 13 else 1 if total >= 11 else 0
    situational, stays = 7 <= total <= 10 and own < steps, prepared or key_terrain
    return own, theirs, situational and stays, bool(theirs) or (situational and not stays)


@pytest.mark.parametrize(("prepared", "key_terrain", "steps"), list(product(EITHER, EITHER, (1, 2, 4))))
def test_an_attacks_odds_and_losses(field, prepared, key_terrain, steps):
    trial = marked(field, "Elm Corps", prepared and "Prepared Defense").play("correct", unit=MINE, strength=steps)
    ticks = ["Key Terrain"] if key_terrain else []
    for net, how in product(range(-9, 12), ("Attack", "Shock attack")):
        counted = Counter(in_short(*combat(a + b + net, prepared, key_terrain, steps)) for a, b in THROWS)
        assert odds_in_short(fight(trial, how, [LEAD], ticks, own_sum=net)) == counted
    for units, net, roll in product((1, 2), (-1, 2), range(2, 13)):
        own, theirs, each, retreat = combat(roll + net, prepared, key_terrain, steps)
        after = trial.play("attack", unit=MINE, on=STACK[:units], net=net, roll=[roll], **{"with": ticks})
        owed = units == 2 and theirs == 2
        assert after.lost(MINE, *STACK[:2]) == (min(own, steps), theirs - owed + each, each and units == 2)
        assert after.state.owed.steps == owed
        assert (f"retreat {LEAD}" in after.to_do) == retreat
        assert ("3 hexes on" in after.to_do) == (retreat and not theirs)
        assert ("Traffic" in after.to_do) == (7 <= roll + net <= 10 and retreat)
        assert ("advance" in after.to_do) == retreat


def engagement(total, support, outranged):
    """The firer's loss, the target's, whether it retreats, and whether Support is dropped."""
    if support:
        return int(total <= 3 and not outranged), int(total >= 11), False, total >= 6
    return int(total <= 8 and not outranged), int(total >= 6), total >= 9, False


@pytest.mark.parametrize("supports", [0, 1, 2])
@pytest.mark.parametrize("theirs", ["red", "limited", "stand off", "light"])
def test_an_engagements_sum_odds_and_losses(field, supports, theirs):
    target = LEAD if supports else THEIR_HELPER
    for mine, prepared, reach in product(("red", "limited", "stand off"), EITHER, (1, 2)):
        trial = rated(field, MINE, Kind(3, mine), ar=4, range=2)
        trial = rated(trial, THEIR_HELPER, Kind(4, theirs), ar=1, range=reach)
        trial = marked(trial, "Elm Corps", prepared and "Prepared Defense")
        for unit in (THEIR_HELPER, "Elm Tank Bde")[:supports]:
            trial = trial.play("support", unit=unit)
        for hexes, ticks in product((1, 2), some_of("Double Objective")):
            net = 3 + 4 + len(ticks) - (mine == "limited")
            net -= 4 + (2 if supports else 1) + (prepared or supports > 1) + (theirs == "stand off" and not supports)
            results = {roll: engagement(roll + net, supports, hexes > reach) for roll in range(2, 13)}
            found = fight(trial, "Engagement", [target], ticks, hexes=hexes)
            assert found.net == net
            assert odds_in_short(found) == Counter(
                in_short(*results[a + b][:2], False, *results[a + b][2:]) for a, b in THROWS
            )
            for roll, (own, lost, retreat, dropped) in results.items() if mine == "limited" else ():
                after = trial.play("engage", unit=MINE, on=[target], hexes=hexes, roll=[roll], **{"with": ticks})
                assert after.lost(MINE, THEIR_HELPER, LEAD, "Elm Tank Bde") == (own, lost, 0, 0)
                assert ("retreat" in after.to_do, "drop the Support" in after.to_do) == (retreat, dropped)
                assert (MINE in after.to_do) == bool(own)
                assert ("Traffic" in after.to_do) == (bool(own) and not lost)


def least_face(kind, ground, prepared, by_fire):
    if kind.has("hard") or kind.has("stand off") or ground == "Urban":
        return 6
    if ground == "City":
        return 6 if by_fire else 5
    if ground == "Terrain" or prepared:
        return 5 if by_fire else 4
    return 4 if by_fire else 3


@pytest.mark.parametrize("kind", KINDS, ids=str)
def test_each_die_of_a_barrage_and_of_an_attack_by_fire(field, kind):
    for ground, prepared in product((None, "Terrain", "City", "Urban"), EITHER):
        trial = marked(rated(field, LEAD, kind, ar=2), "Elm Corps", prepared and "Prepared Defense")
        args = {"on": [LEAD], "with": [ground] if ground else []}
        for by_fire, (command, more) in enumerate([("barrage", {}), ("by-fire", {"unit": MINE})]):
            least = least_face(kind, ground, prepared, by_fire)
            lost = [trial.play(command, roll=[face], **args, **more).lost(LEAD)[0] for face in FACES]
            assert lost == [face >= least for face in FACES], (command, ground, prepared)


@pytest.mark.parametrize(
    ("row", "least"),
    [("Hard", 6), ("Stand Off", 6), ("urban", 6), ("City", 5), ("Terrain", 4), ("Prepared Defense", 4), ("Other", 3)],
)
def test_a_barrage_on_the_row_that_the_player_names(field, row, least):
    lost = [field.play("barrage", on=[LEAD], target=row, roll=[face]).lost(LEAD)[0] for face in FACES]
    assert lost == [face >= least for face in FACES]


def test_a_barrage_has_a_die_for_each_point_and_each_unit(field):
    for faces in product(FACES, repeat=4):
        after = field.play("barrage", on=[LEAD, "Elm Tank Bde"], arty=1, air=1, roll=list(faces))
        assert after.lost(LEAD, "Elm Tank Bde") == (sum(face >= 3 for face in faces[:2]), faces[2:].count(6))


@pytest.mark.parametrize(
    ("targets", "ticks", "theirs"),
    [
        (STACK[:1], ["In Terrain", "City"], 2),
        (STACK[:3], ["two units"], -2),
        (STACK[:1], ["Terrain", "In Terrain", "hexside"], 2),
    ],
)
def test_a_modifier_that_is_named_does_not_count_beside_its_alternative(field, targets, ticks, theirs):
    after = field.play("attack", unit=MINE, on=targets, roll=[7], **{"with": ticks})
    assert f"make {7 + 4 - 2 - theirs})" in after.move.events[0].sentence
