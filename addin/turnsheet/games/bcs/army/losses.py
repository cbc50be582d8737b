"""Step losses, and what follows the death of a Heavy Tank unit."""

from collections.abc import Iterator

from msgspec.structs import replace

from turnsheet.engine.arguments import operand, switch
from turnsheet.engine.commands import Action, Arg
from turnsheet.engine.effects import Effect
from turnsheet.engine.stages import Offer
from turnsheet.errors import Illegal, Malformed, counted, listed
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.arguments import AMONG, UNIT
from turnsheet.games.bcs.army.army import Army, BcsMove
from turnsheet.games.bcs.army.order_of_arrival import steps
from turnsheet.games.bcs.army.unit import DESTROYED, IN_PLAY, Unit
from turnsheet.games.bcs.army.unit_names import suggests_heavy_tanks
from turnsheet.games.bcs.effects import LossOwed, StepsLost, TraitsChanged
from turnsheet.games.bcs.event_kinds import EventKind
from turnsheet.tables.dates import short

WHICH_UNIT = "which unit"  # the question that the Turn screen asks about a name that fits several


def lose(
    move: BcsMove,
    unit: str,
    formation: str | None = None,
    steps: int | None = None,
    destroy: bool = False,
    owed: bool = False,
) -> None:
    if steps is not None and destroy:
        raise Malformed("Give a number of steps, or destroy the unit, but not both.")
    if owed and not move.state.owed.steps:  # the player has also typed it
        return
    found = Army(move).find(unit, formation)
    _take_steps(move, found, None if destroy else steps or 1, pays=True)


def _take_steps(move: BcsMove, unit: Unit, steps: int | None, pays: bool) -> None:
    """Mark the loss of some steps, or with None of all. Only one that `pays` counts against what a defender owes."""
    army = Army(move)
    if unit.status != IN_PLAY:
        raise not_in_play(unit)
    if steps and unit.steps is not None and steps > unit.steps:
        raise Illegal(f"{unit.name} has only {counted(unit.steps, 'step')} left, and cannot lose {steps}.")
    if steps is None or steps == unit.steps:
        after, sentence = replace(unit.with_steps(0), face=w.DEPLOYED), f"{unit.label} is destroyed."
    else:
        after = replace(unit, down=unit.down + steps)
        rest = f"{after.down} lost in all" if after.steps is None else f"{after.steps} left"
        sentence = f"{unit.label} loses {counted(steps, 'step')}: {rest}."
    lost = StepsLost(army.formation_id(unit.formation), after.down - unit.down, unit.owner)
    effects = [*army.changes(unit, after), lost, *(paid_off(army, after, lost.steps) if pays else ())]
    move.log(EventKind.LOSS, sentence, *effects, unit=unit.name, value=lost.steps)
    settle_death(move, unit, after)


LOSE = Action(
    "lose",
    "mark a step loss",
    lose,
    args=(
        UNIT,
        AMONG,
        Arg("steps", "how many steps; the default is one", steps),
        switch("destroy", "all of its steps"),
        switch("owed", "only if the defender still owes a step"),
    ),
    dice=("heavy",),
)


def offer_loss(unit: Unit) -> Offer:
    return Offer(f"{unit.name} loses a step", LOSE.name, {"unit": unit.name})


def offer_owed_loss(unit: Unit) -> Offer:
    return offer_loss(unit)._replace(args={"unit": unit.name, "owed": True})


def offer_destruction(unit: Unit) -> Offer:
    return Offer("Destroy", LOSE.name, {"unit": unit.name, "destroy": True})


def paid_off(army: Army, unit: Unit, steps: int) -> list[Effect]:
    """Return the effects that count a unit's loss against what the defender owes. `unit` has taken the loss."""
    identity, owed = army.unit_id(unit.name), army.state.owed
    if identity not in owed.units or not owed.steps or steps < 1:
        return []
    others = tuple(each for each in owed.units if each != identity or unit.status != DESTROYED)
    return [LossOwed(others, max(owed.steps - steps, 0) if others else 0)]


def lose_up_to(move: BcsMove, unit: Unit, steps: int) -> None:
    """Take the steps that a result costs from a unit, or as many of them as it has."""
    if unit.steps is not None:
        steps = min(steps, unit.steps)
    if steps:
        _take_steps(move, Army(move).unit(unit.name), steps, pays=False)


def isolate(move: BcsMove, units: list[str], no_path: bool = False, out_of_radius: bool = False) -> None:
    """Take a step for no Safe Path, one for being outside Command Radius, and then one more for MSR Blocked."""
    if not no_path and not out_of_radius:
        raise Malformed("Say why they are isolated, with --no-path, --out-of-radius or both.")
    army = Army(move)
    for unit in map(army.find, units):
        why = []
        if no_path:
            why.append("has no Safe Path")
        if out_of_radius:
            why.append("is outside Command Radius")
        if army.has(unit.formation, *w.MSR_BLOCKED):
            why.append("has MSR Blocked")
        move.log(EventKind.SUPPLY, f"{unit.name} is isolated: it {listed(why, 'and')}.", unit=unit.name)
        lose_up_to(move, unit, len(why))


ISOLATE = Action(
    "isolate",
    "mark the losses of isolated units",
    isolate,
    args=(
        operand("units", "their names", many=True),
        switch("no_path", "they have no Safe Path"),
        switch("out_of_radius", "they are outside Command Radius"),
    ),
    dice=("heavy",),
)


def offer_isolation(units: list[str]) -> Iterator[Offer]:
    yield Offer("Isolated: no Safe Path", ISOLATE.name, {"units": units, "no_path": True})
    yield Offer("Isolated: out of radius", ISOLATE.name, {"units": units, "out_of_radius": True})
    yield Offer("Isolated: both", ISOLATE.name, {"units": units, "no_path": True, "out_of_radius": True})


def not_in_play(unit: Unit) -> Illegal:
    return Illegal(f"Only a unit in play can take a loss, and the status of {unit.name} is '{unit.status}'.")


def settle_death(move: BcsMove, before: Unit, after: Unit) -> None:
    """Roll the return of a dead Heavy Tank unit, or say how to answer for one that has just died and may be one."""
    _roll_if_dead_heavy(move, after)
    if before.status != DESTROYED and _waits_for_an_answer(Army(move), after):
        move.hints.append(
            f"Is {after.name} a Heavy Tank unit, which returns? Answer in this turn, on the screen or with: "
            f'turnsheet correct GAME "{after.name}" --heavy (or --no-heavy)'
        )


def maybe_heavy(army: Army) -> list[Unit]:
    """Return the units that have died in this turn, and wait for the player to say whether they are Heavy Tanks."""
    return [unit for unit in army.units if _waits_for_an_answer(army, unit)]


def offer_heavy_answers(unit: Unit) -> list[Offer]:
    return [
        Offer("Yes, a Heavy Tank unit", "correct", {"unit": unit.name, "heavy": True}),
        Offer("No", "correct", {"unit": unit.name, "heavy": False}),
    ]


def said_not_heavy(army: Army, unit: Unit) -> list[Effect]:
    """Return the effects that log the player's No, for a unit that would otherwise be asked about."""
    return [TraitsChanged(army.unit_id(unit.name), heavy=False)] if _is_in_doubt(army, unit) else []


def _is_in_doubt(army: Army, unit: Unit) -> bool:
    has_been_said = "heavy" in army.state.units.get(army.unit_id(unit.name), {})
    return not has_been_said and suggests_heavy_tanks(unit.name)


def _waits_for_an_answer(army: Army, unit: Unit) -> bool:
    if unit.status != DESTROYED or not army.charts.heavy_steps or not _is_in_doubt(army, unit):
        return False
    was_rebuilt = unit.replaced_on == army.state.turn
    return was_rebuilt or army.at_dawn(unit).steps != 0


def _roll_if_dead_heavy(move: BcsMove, unit: Unit) -> None:
    if unit.heavy and unit.status == DESTROYED and unit.back is None and move.charts.heavy_steps:
        army, roll = Army(move), move.roll("heavy", unit.name)
        back = move.state.turn + roll.total
        day, end = army.calendar.day_of(back), army.calendar.end
        late = " That is after the game's last turn." if end and day > end else ""
        sentence = f"{unit.name} is a Heavy Tank unit, and returns on {short(day)} ({roll}).{late}"
        due_back = TraitsChanged(army.unit_id(unit.name), back=back)
        move.log(EventKind.HEAVY_ROLL, sentence, due_back, unit=unit.name, value=back, roll=roll)
