"""A formation's markers, its SNAFU modifier and odds, and the roll that begins its activation."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from turnsheet.engine.arguments import switch
from turnsheet.engine.commands import Action, Arg
from turnsheet.engine.dice import TWO_DICE
from turnsheet.engine.stages import Offer
from turnsheet.errors import Illegal, counted
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.activation import activation_types, activations, arty, order_of_play, second, supply
from turnsheet.games.bcs.activation.fatigue import level_of, set_fatigue
from turnsheet.games.bcs.arguments import IN_HAND
from turnsheet.games.bcs.army.army import Army, BcsMove
from turnsheet.games.bcs.charts.read_series import modifier
from turnsheet.games.bcs.effects import Progressed
from turnsheet.games.bcs.event_kinds import EventKind
from turnsheet.games.bcs.roll_tables.tables import Result

OWN_MODIFIER = "The game's own"


def why_it_does_not_count(army: Army, formation: str, name: str) -> str:
    marker, on = army.charts.markers[name], army.markers(formation)
    if marker.only_with and marker.only_with not in on:
        return f"{name} counts only with {marker.only_with}"
    return f"{name} does not count with {marker.not_with}" if marker.not_with in on else ""


def counting(army: Army, formation: str) -> dict[str, int]:
    """Return the modifier of each marker that is on and applies."""
    poor = army.state.trafficability == "Poor"
    return {
        name: marker.if_poor if poor else marker.modifier
        for name, marker in army.charts.markers.items()
        if name in army.markers(formation) and not why_it_does_not_count(army, formation, name)
    }


def items(army: Army, formation: str, own: int | None = None) -> dict[str, int]:
    """Return all that modifies the roll. `own` takes the place of the game's own modifier on the sheet."""
    fatigue = {army.fatigue(formation) or "fatigue not given": level_of(army, formation).snafu}
    own = army.hq_numbers(formation).modifier if own is None else own
    return fatigue | counting(army, formation) | ({OWN_MODIFIER: own} if own else {})


def _capped(army: Army, formation: str, result: Result) -> str:
    limits = [army.charts.markers[name].at_best for name in counting(army, formation)]
    return min(str(result), *limits, w.FULL, key=w.SNAFUS.index) if result in w.SNAFUS else str(result)


def odds(army: Army, formation: str) -> dict[str, Fraction]:
    chances = dict.fromkeys(w.SNAFUS, Fraction(0))
    table = army.charts.roll_tables[w.SNAFU]
    for result, chance in table.odds(w.RESULT, sum(items(army, formation).values())).items():
        capped = _capped(army, formation, result)
        chances[capped] = chances.get(capped, Fraction(0)) + chance
    return chances


def allows(army: Army, formation: str, result: str) -> str:
    """Return what a result allows, in words."""
    if (row := army.charts.snafu_results.get(result)) is None:
        return result
    points = [counted(arty.left(army, formation, result), "Arty Point")] if arty.whole(army, formation) else []
    return ", ".join([counted(row.objectives, "objective"), *points]) + (f"; {row.effect}" if row.effect else "")


def roll(
    move: BcsMove, formation: str | None = None, modifier: int | None = None, fatigue: str | None = None, **given: Any
) -> None:
    """Begin an activation with its SNAFU roll. `given` has the other arguments of `activations.begin`."""
    name = activations.begin(move, formation, **given)
    if fatigue and fatigue != Army(move).fatigue(name):
        set_fatigue(move, name, fatigue)
    army = Army(move)
    if (progress := army.progress(name)).begun:
        begun = f"rolled its SNAFU, which was {progress.snafu}" if progress.snafu else "begun"
        raise Illegal(f"{name} has {begun}. Finish it first.")
    supply.prepare(move, name)
    army = Army(move)
    identity = army.formation_id(name)
    if w.SNAFU not in move.charts.roll_tables:
        move.log(EventKind.SNAFU, f"{name} begins its activation.", Progressed(identity, begun=True), unit=name)
        return
    modifiers = items(army, name, modifier)
    dice = move.roll("snafu", identity, TWO_DICE)
    total = dice.total + sum(modifiers.values())
    rolled = move.charts.roll_tables[w.SNAFU].result(total, w.RESULT)
    result = _capped(army, name, rolled)
    how = [str(dice), *(f"{item} {value:+}" for item, value in modifiers.items() if value or not army.fatigue(name))]
    limited = f", but {result} at best" if result != rolled else ""
    sentence = f"{name}: {result} SNAFU ({', '.join(how)}{f', in all {total}' if how[1:] else ''}{limited}). "
    sentence += f"It allows {allows(army, name, result).rstrip('.')}."
    begins = Progressed(identity, begun=True, snafu=result)
    move.log(EventKind.SNAFU, sentence, begins, unit=name, value=result, roll=dice)
    for marker in counting(army, name):
        if (keeper := move.charts.markers[marker].stays_only_with) and keeper not in army.markers(name):
            supply.set_marker(move, marker, name, off=True)


def _roll_in_its_turn(move: BcsMove, formation: str | None = None, no_second: bool = False, **args: Any) -> None:
    if no_second and (finished := order_of_play.may_try_a_second(Army(move))):
        second.roll_second(move, finished, decline=True)
    order_of_play.in_its_turn(roll)(move, formation, **args)


ROLL = Action(
    "snafu",
    "begin a formation's activation with its SNAFU roll",
    _roll_in_its_turn,
    args=(
        IN_HAND,
        Arg("modifier", "the game's own modifier, for this roll", modifier),
        Arg("fatigue", "its fatigue, which is then kept", w.fatigue_level),
        switch("no_second", "the formation that has just finished does not try for a second activation"),
        *activations.BEGIN_ARGS,
    ),
    dice=("snafu",),
)


def lacks_fatigue(army: Army, formation: str) -> bool:
    return army.fatigue(formation) is None and w.SNAFU in army.charts.roll_tables


def _offer_roll(army: Army, label: str, args: dict[str, str]) -> Offer:
    """Offer the roll. Its button waits while the formation's fatigue is not known."""
    if not lacks_fatigue(army, args["formation"]):
        return Offer(label, ROLL.name, args)
    advice = (
        f"First click on the fatigue of {args['formation']}. The middle of the Activation sheet shows it, "
        "once you have clicked on that formation."
    )
    return Offer(label, ROLL.name, args, advice=advice)


def offer_activation(army: Army, formation: str) -> Iterator[Offer]:
    """Offer to begin the activation that a formation has, or else each type that it could take."""
    if formation in army.activations:
        again = " again" if army.progress(formation).second else ""
        yield _offer_roll(army, f"Activate {formation}{again}", {"formation": formation})
        return
    for kind in activation_types.types_open_to(army, formation):
        how = "" if kind.needs == w.NO_ALLOTMENTS else f" ({kind.name})"
        yield _offer_roll(army, f"Activate {formation}{how}", {"formation": formation, "type": kind.name})


def offer_out_of_turn(army: Army, formation: str) -> Iterator[Offer]:
    if army.progress(formation).begun or not army.state.first_player:
        return
    args = {"formation": formation}
    kinds = [*activation_types.unasked_types(army, formation), *activation_types.free_types(army, formation)]
    if kinds and formation not in army.activations:
        args["type"] = kinds[0].name
    yield _offer_roll(army, f"Activate {formation} out of turn", args)
