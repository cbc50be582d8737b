"""What each event says in figures. A side's formations are its divisions."""

from collections import Counter
from collections.abc import Iterator

from turnsheet.engine.events import CommonKind, Event, effects_of, replay
from turnsheet.engine.facts import LOSS, Fact
from turnsheet.errors import counted
from turnsheet.games.last_patrol import words as w
from turnsheet.games.last_patrol.event_kinds import EventKind
from turnsheet.games.last_patrol.rules.board import PatrolScene
from turnsheet.games.last_patrol.rules.state import State, Unit, UnitChanged

_FIGURES, _VEHICLES = "Figures", "Vehicles"


def facts(scene: PatrolScene) -> list[Fact]:
    names = {unit: fields["name"] for unit, fields in scene.state.units.items() if "name" in fields}
    ids = {name: unit for unit, name in names.items()}
    told: list[Fact] = []
    state, during, firer = State(), "", None
    for event in scene.events:
        before, state = state, replay(state, [event])
        unit = Unit(**state.units[ids[event.unit]]) if state.round and event.unit in ids else None
        if event.kind == EventKind.FIRE:
            firer = unit
        if event.kind in (EventKind.FIRE, EventKind.ACTIVATION) and unit and state.stage == w.ACTION:
            during = f"The {unit.side}s"
        elif state.stage != w.ACTION or event.kind == EventKind.ROUND:
            during = "" if event.kind == EventKind.ROUND or not state.round else "The end of the round"
        what = "activated" if event.kind == EventKind.ACTIVATION else event.kind
        fact = Fact(event, what, unit=event.unit, during=during)
        if unit:
            fact = fact._replace(player=unit.side, formation=_division(unit))
        if event.kind == CommonKind.DIE and event.roll:
            fact = _of_a_die(fact, event.roll.purpose, firer)
        told += [fact, *(_losses(fact, event, before, state, names) if before.round else ())]
    return told


def _division(unit: Unit) -> str:
    return f"{unit.side} Division {unit.division}"


def _of_a_die(fact: Fact, purpose: str, firer: Unit | None) -> Fact:
    if purpose not in w.POOLS or not firer:
        return fact._replace(rolled_for="Roll")
    if purpose == w.ATTACK:
        return fact._replace(rolled_for="Attack", player=firer.side, formation=_division(firer))
    return fact._replace(rolled_for="Defence", player=w.enemy_of(firer.side))


def _strength(unit: Unit) -> Counter[tuple[str, str]]:
    """What a unit has in the game, by side and by kind. Being captured is no loss."""
    own = {
        (unit.side, _FIGURES): len(unit.figures + unit.displaced),
        (unit.side, _VEHICLES): unit.vehicle and unit.fighting,
    }
    return Counter(own) + Counter({(w.GERMAN, _FIGURES): len(unit.captives)})


def _losses(fact: Fact, event: Event, before: State, after: State, names: dict[str, str]) -> Iterator[Fact]:
    """What has left play. Figures that only pass from one base to another add up to nothing."""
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
                formation=_division(loser) if loser.side == side else "Captives",
                unit=name,
                pool=kind,
                amount=number,
                further=f"{name}: {how_many} {'lost' if number > 0 else 'not lost after all'}.",
            )
