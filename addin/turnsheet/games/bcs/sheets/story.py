"""A campaign's part of the after-action report. It names no winner, since the victory conditions are not kept."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from msgspec.structs import replace

from turnsheet.engine.events import Event, effects_of, replay
from turnsheet.engine.facts import DESTROYED, LOSS, REPLACEMENT, Fact
from turnsheet.engine.story import Career, Course, Story, tally
from turnsheet.errors import counted, listed
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army.army import Army, BcsScene
from turnsheet.games.bcs.army.unit import IN_PLAY, Unit
from turnsheet.games.bcs.effects import ConditionSet
from turnsheet.games.bcs.event_kinds import EventKind
from turnsheet.games.bcs.players import Player
from turnsheet.games.bcs.sheets import status
from turnsheet.games.bcs.sheets.past import past_of
from turnsheet.games.bcs.state import State
from turnsheet.games.bcs.turn.amounts import mixed
from turnsheet.games.bcs.turn.forecast import last_turn
from turnsheet.games.bcs.turn.pools import value_of
from turnsheet.tables.dates import short

_FIGHT_TABLES = (w.COMBAT, w.ENGAGEMENT, w.BARRAGE, w.BY_FIRE)
_MOST_NAMED = 4  # units in one sentence


def story(scene: BcsScene) -> Story:
    army, state = Army(scene), scene.state
    facts = past_of(army, scene.events).facts
    sides = {army.player(player): player for player in army.players}
    turns = range(0 if _sum(facts, LOSS, turn=0) else 1, state.turn + 1)
    by_turn = {turn: list(of_turn) for turn, of_turn in groupby(facts, lambda fact: fact.event.turn)}
    lost = {side: {turn: _sum(by_turn.get(turn, ()), LOSS, side) for turn in turns} for side in sides}
    in_play = dict(_in_play_by_turn(army, scene.events))
    return Story(
        is_over=state.turn >= last_turn(army),
        standing=status.heading(state.turn, state.day),
        circumstances=_circumstances(army),
        tallies={side: _tallies(army, facts, player) for side, player in sides.items()},
        deciding=[*_turning_points(army, facts), *_counters(army)],
        turn_word="Turn",
        strength=_strength(army, in_play),
        losses=Course("Steps lost", "In each turn, whether or not they were replaced.", lost),
        careers_title="The formations",
        career_headings=("Formation", "Activations", "Fights", "Steps lost", "Replaced", "Its story"),
        careers={side: _careers(army, facts, player, in_play) for side, player in sides.items()},
        briefs={turn: list(_brief(of_turn, sides)) for turn, of_turn in by_turn.items()},
    )


def _circumstances(army: Army) -> str:
    if not army.state.turn:
        return "The first turn has not begun."
    to_come = last_turn(army) - army.state.turn
    length = f"The game has {counted(to_come, 'more turn')}" if to_come > 0 else "This is the last turn"
    return f"{length}. {status.conditions(army.state)}."


def _is_a_fight(fact: Fact) -> bool:
    """Tell whether it is a fight, be it one between picked units or a plain roll on a fight's table."""
    return fact.what == EventKind.FIGHT or (fact.what == EventKind.TABLE and fact.rolled_for in _FIGHT_TABLES)


def _sum(facts: Iterable[Fact], what: str, side: str = "", turn: int | None = None) -> int:
    asked = (fact for fact in facts if fact.what == what and side in ("", fact.player))
    return int(sum(fact.amount or 0 for fact in asked if turn in (None, fact.event.turn)))


def _tallies(army: Army, facts: Sequence[Fact], player: Player) -> list[tuple[int | str, str]]:
    side = army.player(player)
    return [
        tally(sum(unit.status == IN_PLAY and unit.owner == player for unit in army.units), "unit", "in play"),
        tally(_sum(facts, LOSS, side), "step", "lost"),
        tally(_sum(facts, REPLACEMENT, side), "step", "replaced"),
        tally(len({fact.unit for fact in facts if (fact.what, fact.player) == (DESTROYED, side)}), "unit", "destroyed"),
    ]


def _counters(army: Army) -> Iterator[str]:
    for counter in army.charts.counters:
        if figure := value_of(army.state, counter):
            yield f"The count of {counter.title} stands at {mixed(figure)}."


def _turning_points(army: Army, facts: Sequence[Fact]) -> Iterator[str]:
    losses = [fact for fact in facts if fact.what == LOSS]
    sides = [army.player(player) for player in army.players]
    for side in sides:
        own = [fact for fact in losses if fact.player == side]
        if (steps := _sum(own, LOSS)) > 0:
            armour = _sum((fact for fact in own if fact.pool == w.AV), LOSS)
            formation, most = _most((fact.formation, fact) for fact in own)
            hardest = "The independent units" if formation == w.INDEPENDENT else formation
            yield (
                f"The {side} side lost {counted(steps, 'step')}, {armour or 'none'} of them armour. "
                f"{hardest} bore {'all of it' if most == steps else f'the most, with {most}'}."
            )
    blows = [(fact.during, fact) for fact in losses if fact.during and not fact.during.startswith(f"{fact.player}: ")]
    if (blow := _most(blows))[1] > 0:
        side = next(side for side in sides if blow[0].startswith(f"{side}: "))
        formation = blow[0].removeprefix(f"{side}: ")
        yield f"{formation} struck hardest: its activations cost the enemy {counted(blow[1], 'step')}."
    day, steps = _most((short(fact.event.day), fact) for fact in losses if fact.event.day)
    if steps > 0 and army.state.turn > 1:
        yield f"The costliest day was {day}, with {counted(steps, 'step')} lost."
    for name, surge in army.state.surges.items():
        if surge.entry is not None and surge.entry <= army.state.turn:
            yield f"{name} had its Entry Turn on {short(army.calendar.day_of(surge.entry))}."


def _most(amounts: Iterable[tuple[str, Fact]]) -> tuple[str, int]:
    """Return the name whose facts add up to the most, or the first of several, and that sum."""
    sums: Counter[str] = Counter()
    for name, fact in amounts:
        sums[name] += int(fact.amount or 0)
    return next(iter(sums.most_common(1)), ("", 0))


def _in_play_by_turn(army: Army, events: Sequence[Event]) -> Iterator[tuple[int, list[Unit]]]:
    """Yield each turn with the units that were in play at its end."""
    state = State()
    for turn, of_turn in groupby(events, lambda event: event.turn):
        state = replay(state, of_turn)
        if turn:
            yield turn, [unit for unit in _units_in(army, state) if unit.status == IN_PLAY]


def _strength(army: Army, in_play: Mapping[int, Sequence[Unit]]) -> Course:
    """Count the steps in play, or the units if the steps of some are not known."""
    by_steps = all(unit.steps is not None for units in in_play.values() for unit in units)
    figures = {
        army.player(player): {
            turn: sum((unit.steps or 0) if by_steps else 1 for unit in units if unit.owner == player)
            for turn, units in in_play.items()
        }
        for player in army.players
    }
    if by_steps:
        return Course("Steps in play", "At the end of each turn.", figures)
    return Course(
        "Units in play", "At the end of each turn. It counts units, since not every strength is known.", figures
    )


def _units_in(army: Army, then: State) -> Iterator[Unit]:
    """Yield the units of an earlier state. The charts know them by today's names."""
    for identity, fields in then.units.items():
        if (name := army.state.units[identity]["name"]) in army.names:
            named = {"formation": army.formation_name(fields["formation"])} if "formation" in fields else {}
            yield replace(army.as_listed(name), **{**fields, **named})


def _careers(army: Army, facts: Sequence[Fact], player: Player, by_turn: Mapping[int, Sequence[Unit]]) -> list[Career]:
    """Return the formations that have been in play, with those that lost most first."""
    side = army.player(player)
    own: dict[str, list[Fact]] = {}
    for fact in facts:
        if fact.player == side and fact.formation:
            own.setdefault(fact.formation, []).append(fact)
    for unit in army.units:
        if unit.owner == player and unit.status == IN_PLAY:
            own.setdefault(unit.formation or w.INDEPENDENT, [])
    careers = []
    for name, its in own.items():
        kinds = Counter(fact.what for fact in its)
        figures = _activations(its), sum(map(_is_a_fight, its)), _sum(its, LOSS), _sum(its, REPLACEMENT)
        in_play = sum(unit.status == IN_PLAY for unit in army.list_of(name, player))
        if any(figures) or in_play or kinds[EventKind.ARRIVAL]:
            present = [
                turn
                for turn, units in by_turn.items()
                if any(unit.owner == player and (unit.formation or w.INDEPENDENT) == name for unit in units)
            ]
            careers.append(Career(name, figures, " ".join(_career(army, name, its, in_play, present))))
    return sorted(careers, key=lambda career: (-career.figures[2], -career.figures[1]))


def _career(army: Army, name: str, facts: Sequence[Fact], in_play: int, present: Sequence[int]) -> Iterator[str]:
    """Yield a formation's story. It had a unit in play at the end of each turn on which it was `present`."""
    if present and present[0] > 1 and name != w.INDEPENDENT:
        yield f"Arrived on {short(army.calendar.day_of(present[0]))}."
    deaths: dict[str, list[str]] = {}
    for fact in (fact for fact in facts if fact.what == DESTROYED):
        deaths.setdefault(fact.unit, []).append(_when(fact))
    for unit, days in deaths.items():
        is_back = army.unit(unit).status == IN_PLAY
        yield f"Lost {unit} {listed(days, 'and')}{', but has it back' if is_back else ''}."
    if in_play:
        fatigue = army.fatigue(name) if name in army.formations else None
        yield f"Now {counted(in_play, 'unit')}{f', {fatigue}' if fatigue else ''}."
    elif present:
        yield f"Has had no unit in play since {short(army.calendar.day_of(present[-1] + 1))}."


def _when(fact: Fact) -> str:
    return f"on {short(fact.event.day)}" if fact.event.day else "at set-up"


def _weathers(facts: Iterable[Fact]) -> Iterator[str]:
    """Yield the weather with which a turn began, and each that was rolled or picked after that."""
    for fact in facts:
        if fact.what == EventKind.TURN and fact.result in w.WEATHERS:
            yield fact.result
        yield from (each.value for each in effects_of(ConditionSet, [fact.event]) if each.condition == w.WEATHER)


def _activations(facts: Iterable[Fact]) -> int:
    """Count a formation's turns with an activation. One that replaces another in its turn is no second one."""
    net: Counter[int] = Counter()
    for fact in facts:
        net[fact.event.turn] += (fact.what == EventKind.ACTIVATION) - (fact.what == EventKind.CANCEL)
    return sum(count > 0 for count in net.values())


def _brief(facts: Sequence[Fact], sides: Iterable[str]) -> Iterator[str]:
    if weather := list(_weathers(facts)):
        yield f"{weather[-1]} weather."
    yield from (fact.event.sentence for fact in facts if fact.what == EventKind.SURGE and not fact.formation)
    for kind, verb in ((EventKind.ARRIVAL, "arrived"), (EventKind.REMOVAL, "left the map")):
        if units := sum(fact.what == kind and bool(fact.unit) for fact in facts):
            yield f"{counted(units, 'unit')} {verb}."
    if fights := sum(map(_is_a_fight, facts)):
        yield f"{counted(fights, 'fight')}."
    if lost := [f"{side} {steps}" for side in sides if (steps := _sum(facts, LOSS, side))]:
        yield f"Steps lost: {', '.join(lost)}."
    if dead := [fact.unit for fact in facts if fact.what == DESTROYED]:
        named = dead if len(dead) <= _MOST_NAMED + 1 else [*dead[:_MOST_NAMED], f"{len(dead) - _MOST_NAMED} more"]
        yield f"Destroyed: {listed(named, 'and')}."
