"""A Recovery in place of an activation, and a Failure Flip after a failed SNAFU."""

from typing import Any

from turnsheet.engine.commands import Action
from turnsheet.engine.stages import Offer
from turnsheet.errors import Illegal
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.activation import activation_types, activations, fatigue, order_of_play, supply
from turnsheet.games.bcs.arguments import IN_HAND
from turnsheet.games.bcs.army.army import Army, BcsMove
from turnsheet.games.bcs.effects import Progressed
from turnsheet.games.bcs.event_kinds import EventKind


def recover(move: BcsMove, formation: str | None = None, **how: Any) -> None:
    name = activations.begin(move, formation, **how)
    if not Army(move).progress(name).begun:
        supply.prepare(move, name)
    army = Army(move)
    what = "Failure Flip" if army.progress(name).snafu else "Recovery"
    if reason := why_no_recovery(army, name):
        raise Illegal(f"{name} can have no {what}: {reason}.")
    change, effects = fatigue.changed(army, name, -1)
    done = Progressed(army.formation_id(name), done=True, recovered=True)
    sentence = f"{name} is done, with a {what}. Its fatigue {change}."
    move.log(EventKind.RECOVERY, sentence, done, *effects, unit=name, value=what)
    supply.bring_trains_back(move, name)


RECOVER = Action(
    "recover",
    "make a Recovery, or a Failure Flip",
    order_of_play.in_its_turn(recover),
    args=(IN_HAND, *activations.BEGIN_ARGS),
)


def offer_recovery(army: Army, formation: str) -> Offer:
    """Offer a Recovery, with the likeliest type of activation for a formation that has none."""
    args = {"formation": formation}
    if formation not in army.activations:
        args["type"] = activation_types.types_open_to(army, formation)[0].name
    return Offer(f"Recover {formation}", RECOVER.name, args)


def offer_flip(formation: str) -> Offer:
    return Offer(f"Failure Flip for {formation}", RECOVER.name, {"formation": formation})


def why_no_recovery(army: Army, formation: str) -> str:
    progress, kind = army.progress(formation), activation_types.type_of(army, formation)
    if progress.second:
        return "this is its second activation"
    if progress.snafu not in (None, w.FAIL):
        return f"its SNAFU was {progress.snafu}, and only a Fail can be flipped"
    if army.is_cut_off(formation):
        return "its supply route is cut"
    if not kind or kind.recovery in ("Yes", f"At {army.fatigue(formation)}"):
        return ""
    return f"a {kind.name} activation bars it{'' if kind.recovery == 'No' else f', except at {w.FATIGUES[-1]}'}"
