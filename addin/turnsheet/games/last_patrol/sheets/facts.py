"""Turns each event into facts. A side's formations are its divisions."""

from collections import Counter
from collections.abc import Iterator

from turnsheet.engine.events import CommonKind, Event, effects_of
from turnsheet.engine.facts import DESTROYED, LOSS, Fact
from turnsheet.errors import counted
from turnsheet.games.last_patrol import words as w
from turnsheet.games.last_patrol.event_kinds import EventKind
from turnsheet.games.last_patrol.rules.state import State, Unit, UnitChanged

FIGURES, _SQUADS, VEHICLES = "Figures", "Squads", "Vehicles"
CAPTIVES = "Captives"  # the formation of a German who dies on an American base
_DEAD = (w.ROUTED, w.ELIMINATED, w.DESTROYED)


class Teller:
    """Goes through the events in their order, and keeps who fired last and what is going on."""

    def __init__(self, now: State) -> None:
        self._names = {unit: fields["name"] for unit, fields in now.units.items() if "name" in fields}
        self._ids = {name: unit for unit, name in self._names.items()}
        self._firer: Unit | None = None
        self._during = ""
        self._death_of: dict[str, Fact] = {}
        self.mistaken_deaths: list[Fact] = []  # those that a correction has taken back

    def tell(self, event: Event, before: State, after: State) -> list[Fact]:
        """Return the facts of the next event, given the states on either side of it."""
        unit = Unit(**after.units[self._ids[event.unit]]) if after.round and event.unit in self._ids else None
        self._follow(event, unit, after)
        what = "activated" if event.kind == EventKind.ACTIVATION else event.kind
        fact = Fact(event, what, unit=event.unit, during=self._during)
        if unit:
            fact = fact._replace(player=unit.side, formation=_division(unit))
        if event.kind == CommonKind.DIE and event.roll:
            fact = _of_a_die(fact, event.roll.purpose, self._firer)
        if event.kind == EventKind.CAPTURE:
            fact = self._of_a_capture(fact, before, after)
        if not before.round:  # nothing is lost at set-up
            return [fact]
        return [fact, *_losses(fact, event, before, after, self._names), *self._deaths(fact, before, after)]

    def _of_a_capture(self, fact: Fact, before: State, after: State) -> Fact:
        """Book a capture to the captor, with the figures that it has taken, and their squad as its result."""
        changed = [effect.unit for effect in effects_of(UnitChanged, [fact.event])]
        was, now = ({unit: Unit(**fields) for unit, fields in state.units.items()} for state in (before, after))
        squad = next(
            unit
            for unit in changed
            if now[unit].side == w.GERMAN and (now[unit].aboard or now[unit].figures != was[unit].figures)
        )
        captor = now[squad].aboard or next(unit for unit in changed if now[unit].captives != was[unit].captives)
        taken = len(was[squad].figures) - (0 if now[squad].aboard else len(now[squad].figures))
        return fact._replace(
            player=w.AMERICAN,
            formation=_division(now[captor]),
            unit=self._names[captor],
            pool=FIGURES,
            amount=taken,
            result=self._names[squad],
        )

    def _deaths(self, fact: Fact, before: State, after: State) -> Iterator[Fact]:
        """Yield each unit that this event takes out of the fight for good, and note any that it brings back."""
        for changed in dict.fromkeys(effect.unit for effect in effects_of(UnitChanged, [fact.event])):
            was, now = (Unit(**state.units[changed]) for state in (before, after))
            if now.condition in _DEAD and was.condition not in _DEAD:
                name = self._names[changed]
                self._death_of[changed] = fact._replace(
                    what=DESTROYED,
                    player=now.side,
                    formation=_division(now),
                    unit=name,
                    pool=VEHICLES if now.vehicle else _SQUADS,
                    amount=1,
                    result=now.condition,
                    further=f"{name} is out of the game.",
                )
                yield self._death_of[changed]
            elif now.condition not in _DEAD and changed in self._death_of:
                self.mistaken_deaths.append(self._death_of.pop(changed))

    def _follow(self, event: Event, unit: Unit | None, after: State) -> None:
        if event.kind == EventKind.FIRE:
            self._firer = unit
        if event.kind == EventKind.ROUND or not after.round:
            self._during = ""
        elif after.stage != w.ACTION:
            self._during = "The end of the round"
        elif unit and event.kind in (EventKind.FIRE, EventKind.ASSAULT, EventKind.ACTIVATION):
            self._during = f"The {unit.side}s"


def _division(unit: Unit) -> str:
    return f"{unit.side} Division {unit.division}"


def _of_a_die(fact: Fact, purpose: str, firer: Unit | None) -> Fact:
    if purpose not in w.POOLS or not firer:
        return fact._replace(rolled_for="Roll")
    if purpose == w.ATTACK:
        return fact._replace(rolled_for="Attack", player=firer.side, formation=_division(firer))
    return fact._replace(rolled_for="Defence", player=w.enemy_of(firer.side))


def _strength(unit: Unit) -> Counter[tuple[str, str]]:
    """Count what a unit has in the game, by side and by kind. Being captured is no loss."""
    own = {
        (unit.side, FIGURES): len(unit.figures + unit.displaced),
        (unit.side, VEHICLES): unit.vehicle and unit.fighting,
    }
    return Counter(own) + Counter({(w.GERMAN, FIGURES): len(unit.captives)})


def _losses(fact: Fact, event: Event, before: State, after: State, names: dict[str, str]) -> Iterator[Fact]:
    """Yield what has left play. Figures that only pass from one base to another add up to nothing."""
    changed = dict.fromkeys(effect.unit for effect in effects_of(UnitChanged, [event]))
    lost: Counter[tuple[str, str]] = Counter()
    losers: dict[tuple[str, str], str] = {}
    for unit in changed:
        fewer = _strength(Unit(**before.units[unit]))
        fewer.subtract(_strength(Unit(**after.units[unit])))
        lost.update(fewer)
        losers |= {key: unit for key, number in fewer.items() if number}
    for (side, kind), number in lost.items():
        if number:
            loser, name = Unit(**after.units[losers[side, kind]]), names[losers[side, kind]]
            how_many = counted(abs(number), f"{side} {kind.lower().removesuffix('s')}")
            yield fact._replace(
                what=LOSS,
                player=side,
                formation=_division(loser) if loser.side == side else CAPTIVES,
                unit=name,
                pool=kind,
                amount=number,
                further=f"{name}: {how_many} {'lost' if number > 0 else 'not lost after all'}.",
            )
