"""The fights that the picked units can have: their buttons and their ticks."""

from collections.abc import Iterator, Mapping

from turnsheet.engine.stages import Offer, ticked
from turnsheet.errors import Refusal
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.activation import arty
from turnsheet.games.bcs.army.army import Army
from turnsheet.games.bcs.army.unit import Unit
from turnsheet.games.bcs.fights import attacks, barrage, modifiers
from turnsheet.games.bcs.fights.fight import Fight
from turnsheet.games.bcs.players import opponent
from turnsheet.games.bcs.sheets import picks
from turnsheet.games.bcs.turn import pools


class Matchup:
    """The unit of the moving formation that is picked, and the enemy's."""

    def __init__(self, army: Army) -> None:
        self.army, self.player = army, army.owner(army.moving)
        own = [unit for unit in picks.in_play(army, self.player) if unit.formation in (army.moving, "")]
        self.unit: Unit | None = next(iter(own), None)
        self.targets = picks.in_play(army, opponent(self.player))
        self.on_paper = opponent(self.player) not in army.players  # the enemy's units are not kept
        self.has_a_target = bool(self.targets) or self.on_paper
        self.tickable = [*modifiers.to_tick(army.charts), *([w.PREPARED] if self.on_paper else [])]
        if self.on_paper or any(map(barrage.may_be_hard, self.targets)):
            self.tickable.append(w.HARD_TARGET)
        self.ticks = [name for name in army.selection.ticks if name in self.tickable]
        self.hexes, self.points = _ticked_number(army, picks.HEXES), _ticked_number(army, picks.POINTS)

    def fight(self, how: str) -> Fight:
        assert self.unit
        ticks = modifiers.ticked(self.army.charts, self.ticks)
        return Fight(self.army, how, self.unit, self.targets, ticks, picks.own_sum(self.army), self.hexes)


def _ticked_number(army: Army, by_tick: Mapping[str, int]) -> int:
    return next((number for tick, number in by_tick.items() if tick in army.selection.ticks), 1)


def offers(army: Army, formation: str) -> Iterator[Offer]:
    matchup = Matchup(army)
    unit, targets, with_ticks = matchup.unit, matchup.targets, matchup.ticks
    if not unit:
        yield from attacks.offer_fights_without_a_unit(targets, with_ticks)
    elif not matchup.has_a_target:
        yield from attacks.offer_fights_without_a_target(unit)
    else:
        yield from attacks.offer_fights(unit, targets, with_ticks, picks.own_sum(army), matchup.hexes)
        yield barrage.offer_attack_by_fire(unit, targets, with_ticks)
    if matchup.has_a_target:
        yield from barrage.offer_barrages(targets, with_ticks, matchup.points)
    else:
        yield from barrage.offer_barrage_without_a_target(army, formation)
    yield arty.offer_point(formation)
    air, side = pools.offer_air_point(), army.owner(formation)
    is_in_sight = picks.side_chosen(army) in (None, side)
    yield air if is_in_sight else air._replace(label=f"{army.player(side)} spends an air point")


def ticks(matchup: Matchup) -> Iterator[Offer]:
    now = matchup.army.selection
    for name in (*matchup.tickable, *picks.HEXES, *picks.POINTS):
        yield ticked(name, name in now.ticks, "tick", name=name)
    own = picks.own_sum(matchup.army)
    start = _usual_sum(matchup) if own is None else own
    yield Offer("   Sum -1", "own sum", {"net": start - 1})
    yield Offer("   Sum +1", "own sum", {"net": start + 1})
    yield ticked(
        f"My own sum{'' if own is None else f': {own:+}'}",
        own is not None,
        "own sum",
        net=start if own is None else None,
    )


def _usual_sum(matchup: Matchup) -> int:
    try:
        return matchup.fight(w.ATTACK).net if matchup.unit else 0
    except Refusal:
        return 0
