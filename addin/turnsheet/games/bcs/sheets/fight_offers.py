"""The fights that the picked units can have: their buttons and their ticks."""

from collections.abc import Iterator
from typing import Any

from turnsheet.engine.stages import Offer, ticked
from turnsheet.errors import Refusal, listed
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.activation import arty
from turnsheet.games.bcs.army.army import Army
from turnsheet.games.bcs.army.unit import Unit
from turnsheet.games.bcs.fights import barrage, modifiers
from turnsheet.games.bcs.fights.fight import Fight, can_fire
from turnsheet.games.bcs.players import opponent
from turnsheet.games.bcs.sheets import picks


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
        self.hexes, self.points = (
            next((number for name, number in each.items() if name in army.selection.ticks), 1)
            for each in (picks.HEXES, picks.POINTS)
        )

    def fight(self, how: str) -> Fight:
        assert self.unit
        ticks = modifiers.ticked(self.army.charts, self.ticks)
        return Fight(self.army, how, self.unit, self.targets, ticks, picks.own_sum(self.army), self.hexes)

    def args(self, **more: Any) -> dict[str, Any]:
        every = {"on": [unit.name for unit in self.targets], "with": self.ticks, **more}
        return {name: value for name, value in every.items() if value not in (None, [])}


def offers(army: Army, formation: str) -> Iterator[Offer]:
    matchup = Matchup(army)
    enemy = listed((unit.name for unit in matchup.targets), "and") if len(matchup.targets) == 1 else ""
    enemy = enemy or (f"{len(matchup.targets)} units" if matchup.targets else "")
    if matchup.unit and matchup.has_a_target:
        args = matchup.args(unit=matchup.unit.name, net=picks.own_sum(army))
        yield Offer(f"Attack {enemy}".strip(), "attack", args)
        yield Offer(f"Shock {enemy or 'attack'}", "attack", args | {"shock": True})
        yield Offer(f"Engage {enemy}".strip(), "engage", args | {"hexes": matchup.hexes})
        yield Offer(f"Attack {enemy} by fire".replace("  ", " "), "by-fire", matchup.args(unit=matchup.unit.name))
    elif matchup.unit:
        yield Offer("Attack", "attack", {"unit": matchup.unit.name}, "on")
        if can_fire(matchup.unit):
            yield Offer("Engage", "engage", {"unit": matchup.unit.name}, "on")
    else:
        yield Offer("Attack", "attack", matchup.args(), "unit")
        yield Offer("Engage", "engage", matchup.args(), "unit")
    if matchup.has_a_target:
        yield Offer(f"Barrage {enemy}".strip(), "barrage", matchup.args(arty=matchup.points))
        yield Offer(f"Air strike{f' on {enemy}' if enemy else ''}", "barrage", matchup.args(air=matchup.points))
    elif army.figures(formation).hq_arty is None or arty.left(army, formation, army.progress(formation).snafu):
        yield Offer("Barrage", "barrage", needs="on")
    elif army.state.pools_of(matchup.player).left.get(w.AIR):
        yield Offer("Air strike", "barrage", {"air": 1}, "on")
    yield Offer("Spend an Arty Point", "arty", {"formation": formation})
    yield Offer("Spend an air point", "air")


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
