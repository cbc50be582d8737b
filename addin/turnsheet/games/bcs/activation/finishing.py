"""Finishing an activation, with its fatigue roll."""

from turnsheet.engine.commands import Action, Arg
from turnsheet.engine.stages import Offer
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.activation import activations, fatigue, supply
from turnsheet.games.bcs.arguments import IN_HAND
from turnsheet.games.bcs.army.army import Army, BcsMove
from turnsheet.games.bcs.effects import Progressed
from turnsheet.games.bcs.event_kinds import EventKind
from turnsheet.tables.values import choice

CAUSES = {
    w.OBJECTIVE: "placing a combat objective",
    w.ENGAGED: "an engagement or an attack by fire",
    w.ATTACKED: "an attack",
    w.SECOND_ACTIVATION: "a second activation",
}


def finish(move: BcsMove, formation: str | None = None, after: str | None = None) -> None:
    """Finish an activation. `after` is a cause for fatigue besides the fights that are logged."""
    army = Army(move)
    name = army.acting(formation)
    if name not in army.under_way:
        activations.need_one_open(army, name)
    _roll_fatigue(move, name, after)
    supply.bring_trains_back(move, name)


FINISH = Action(
    "done",
    "finish an activation, and roll its fatigue",
    finish,
    args=(IN_HAND, Arg("after", "objective, engagement or attack, if it did more than is logged", choice(*w.CAUSES))),
    dice=("fatigue",),
)


def offer_finish(formation: str, after: str | None) -> Offer:
    args = {"formation": formation}
    if after:
        args["after"] = after
    return Offer(f"Finish {formation}", FINISH.name, args)


def cause_of_fatigue(army: Army, formation: str, after: str | None) -> str:
    """Return the likeliest cause that an activation has had, or ''. `after` is one besides the logged fights."""
    progress, table = army.progress(formation), army.charts.roll_tables[w.FATIGUE]
    causes = [cause for cause in (after, progress.cause, progress.second and w.SECOND_ACTIVATION) if cause]
    return max(causes, key=lambda cause: table.odds(cause).get(w.TIRED, 0), default="")


def _roll_fatigue(move: BcsMove, name: str, after: str | None) -> None:
    army, table = Army(move), move.charts.roll_tables.get(w.FATIGUE)
    progress, done = army.progress(name), Progressed(army.formation_id(name), done=True)
    if not progress.snafu and w.SNAFU in move.charts.roll_tables:
        move.notes.append(f"{name} is done without a SNAFU roll. If that was a slip, undo this click.")
    if table is None:
        move.log(EventKind.DONE, f"{name} is done.", done, unit=name)
        return
    cause = cause_of_fatigue(army, name, after)
    if progress.snafu == w.FAIL or not cause:
        why = "after a Fail" if progress.snafu == w.FAIL else "without a cause"
        move.log(EventKind.DONE, f"{name} is done. There is no fatigue roll {why}.", done, unit=name)
        return
    roll = move.roll("fatigue", army.formation_id(name))
    change, effects = fatigue.changed(army, name, int(table.result(roll.total, cause) == w.TIRED))
    sentence = f"{name} is done, after {CAUSES[cause]}. Its fatigue {change} ({roll})."
    move.log(EventKind.DONE, sentence, done, *effects, unit=name, value=cause, roll=roll)
