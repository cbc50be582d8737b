"""Step losses, and the roll for a dead Heavy Tank unit."""

from collections.abc import Iterator

from msgspec.structs import replace

from turnsheet.engine.arguments import operand, switch
from turnsheet.engine.commands import Action, Arg
from turnsheet.engine.stages import Offer
from turnsheet.errors import Illegal, Malformed, counted, listed
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.arguments import AMONG, UNIT
from turnsheet.games.bcs.army.army import Army, BcsMove
from turnsheet.games.bcs.army.order_of_arrival import steps
from turnsheet.games.bcs.army.unit import DESTROYED, IN_PLAY, Unit
from turnsheet.games.bcs.effects import LossOwed, StepsLost, TraitsChanged
from turnsheet.games.bcs.event_kinds import EventKind
from turnsheet.tables.dates import short


def lose(
    move: BcsMove, unit: str, formation: str | None = None, steps: int | None = None, destroy: bool = False
) -> None:
    if steps is not None and destroy:
        raise Malformed("Give a number of steps, or destroy the unit, but not both.")
    army = Army(move)
    found = army.find(unit, formation)
    if found.status != IN_PLAY:
        raise not_in_play(found)
    steps = steps or 1
    if found.steps is not None and steps > found.steps:
        raise Illegal(f"{found.name} has only {counted(found.steps, 'step')} left, and cannot lose {steps}.")
    if destroy or steps == found.steps:
        after, sentence = found.with_steps(0), f"{found.label} is destroyed."
    else:
        after = replace(found, down=found.down + steps)
        rest = f"{after.down} lost in all" if after.steps is None else f"{after.steps} left"
        sentence = f"{found.label} loses {counted(steps, 'step')}: {rest}."
    lost = StepsLost(army.formation_id(found.formation), after.down - found.down, found.owner)
    effects = [*army.changes(found, after), lost]
    if (identity := army.unit_id(found.name)) in (owed := move.state.owed).units and owed.steps:
        others = tuple(each for each in owed.units if each != identity or after.status != DESTROYED)
        effects.append(LossOwed(others, max(owed.steps - lost.steps, 0) if others else 0))
    move.log(EventKind.LOSS, sentence, *effects, unit=found.name, value=lost.steps)
    roll_if_dead_heavy(move, after)


LOSE = Action(
    "lose",
    "mark a step loss",
    lose,
    args=(
        replace(UNIT, field="Unit"),
        AMONG,
        Arg("steps", "how many steps; the default is one", steps),
        switch("destroy", "all of its steps"),
    ),
    dice=("heavy",),
)


def offer_loss(unit: Unit) -> Offer:
    return Offer(f"{unit.name} loses a step", LOSE.name, {"unit": unit.name})


def offer_destruction(unit: Unit) -> Offer:
    return Offer(f"Destroy {unit.name}", LOSE.name, {"unit": unit.name, "destroy": True})


def lose_up_to(move: BcsMove, unit: Unit, steps: int) -> None:
    """Take the steps that a result costs from a unit, or as many of them as it has."""
    if unit.steps is not None:
        steps = min(steps, unit.steps)
    if steps:
        lose(move, unit.name, steps=steps)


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
    yield Offer("Isolated: No Safe Path", ISOLATE.name, {"units": units, "no_path": True})
    yield Offer("Isolated: Outside Command Radius", ISOLATE.name, {"units": units, "out_of_radius": True})
    yield Offer("Isolated: Both", ISOLATE.name, {"units": units, "no_path": True, "out_of_radius": True})


def not_in_play(unit: Unit) -> Illegal:
    return Illegal(f"Only a unit in play can take a loss, and the status of {unit.name} is '{unit.status}'.")


def roll_if_dead_heavy(move: BcsMove, unit: Unit) -> None:
    if unit.heavy and unit.status == DESTROYED and unit.back is None and move.charts.heavy_steps:
        army, roll = Army(move), move.roll("heavy", unit.name)
        back = move.state.turn + roll.total
        day, end = army.calendar.day_of(back), army.calendar.end
        late = " That is after the game's last turn." if end and day > end else ""
        sentence = f"{unit.name} is a Heavy Tank unit, and returns on {short(day)} ({roll}).{late}"
        due_back = TraitsChanged(army.unit_id(unit.name), back=back)
        move.log(EventKind.HEAVY_ROLL, sentence, due_back, unit=unit.name, value=back, roll=roll)
