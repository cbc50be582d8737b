"""The roll for a second activation."""

from collections.abc import Iterator
from fractions import Fraction

from turnsheet.engine.arguments import switch
from turnsheet.engine.commands import Action, Arg
from turnsheet.engine.events import Move
from turnsheet.engine.stages import Offer
from turnsheet.errors import Illegal, Question
from turnsheet.games.bcs.activation import activation_types, fatigue
from turnsheet.games.bcs.arguments import IN_HAND
from turnsheet.games.bcs.army.army import Army, BcsMove
from turnsheet.games.bcs.army.unit import IN_PLAY
from turnsheet.games.bcs.effects import HqNumbersSet, Progressed
from turnsheet.games.bcs.event_kinds import EventKind
from turnsheet.games.bcs.state import Progress
from turnsheet.tables.values import FACES, whole


def why_no_second(army: Army, formation: str) -> str:
    progress, kind = army.progress(formation), activation_types.type_of(army, formation)
    if progress.last:
        return "it has had its one roll for that this turn"
    if not progress.done:
        return "it has to finish its first"
    if progress.recovered:
        return "there is none after a Recovery"
    if kind and not kind.second:
        return f"a {kind.name} activation has none"
    if army.formation_status(formation) != IN_PLAY:
        return "it is no longer in play"
    return f"there is none at {army.fatigue(formation)}" if fatigue.level_of(army, formation).second is None else ""


def roll_second(move: BcsMove, formation: str | None = None, needs: int | None = None, decline: bool = False) -> None:
    """Roll for a second activation. The number on the HQ is asked for once, and kept."""
    army = Army(move)
    name = army.meant(formation)
    if reason := why_no_second(army, name):
        raise Illegal(f"{name} can have no second activation: {reason}.")
    if army.formation_id(name) != move.state.last_to_move:
        move.notes.append(f"A second activation follows at once on the first, and another has come after {name}'s.")
    if decline:
        declined = Progressed(army.formation_id(name), last=True)
        move.log(EventKind.SECOND, f"{name} does not try for a second activation.", declined, unit=name, value="No")
        return
    if not (needs := needs or army.hq_numbers(name).second_on):
        raise Question(f"What number does {name} need for a second activation? It is on its HQ counter.", "needs")
    identity, bonus = army.formation_id(name), fatigue.level_of(army, name).second or 0
    roll = move.roll("second", identity)
    how = f"{roll}{f', {army.fatigue(name)} {bonus:+}' if bonus else ''}; it needs {needs}"
    if passed := roll.total + bonus >= needs:
        progress = Progressed(identity, **Progress(second=True, last=True)._asdict())
    else:
        progress = Progressed(identity, last=True)
    sentence = f"{name} has {'a' if passed else 'no'} second activation ({how})."
    kept = HqNumbersSet(identity, second_on=needs)
    move.log(EventKind.SECOND, sentence, progress, kept, unit=name, value="Yes" if passed else "No", roll=roll)


ROLL_SECOND = Action(
    "second",
    "roll for a second activation",
    roll_second,
    args=(
        IN_HAND,
        Arg("needs", "the number on its HQ, which is then kept", whole(1, 9)),
        switch("decline", "do not try"),
    ),
    dice=("second",),
)


def chance(army: Army, formation: str) -> Fraction | None:
    """Return the chance of a second activation, or None while the number on the HQ is not known."""
    needs, bonus = army.hq_numbers(formation).second_on, fatigue.level_of(army, formation).second or 0
    return Fraction(sum(face + bonus >= needs for face in FACES), len(FACES)) if needs else None


def declined(army: Army, formation: str) -> Army:
    """Return the army as it would be if that formation did not try."""
    trial = Move(army.state, army.charts, selection=army.selection)
    roll_second(trial, formation, decline=True)
    return Army(trial)


def offer_second(formation: str) -> Iterator[Offer]:
    yield Offer(f"Try a second for {formation}", ROLL_SECOND.name, {"formation": formation})
    yield Offer("No second activation", ROLL_SECOND.name, {"formation": formation, "decline": True})
