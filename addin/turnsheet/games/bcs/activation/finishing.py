"""How an activation ends: the fatigue roll, a Recovery in its place, and the roll for a second one."""

from typing import Any

from turnsheet.errors import Illegal, Question
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.activation import activations, fatigue, supply
from turnsheet.games.bcs.army.army import Army, BcsMove
from turnsheet.games.bcs.army.unit import IN_PLAY
from turnsheet.games.bcs.effects import FiguresSet, Progressed
from turnsheet.games.bcs.event_kinds import EventKind
from turnsheet.games.bcs.state import Progress

_CAUSES = {
    w.OBJECTIVE: "placing a combat objective",
    w.ENGAGED: "an engagement or an attack by fire",
    w.ATTACKED: "an attack",
    w.SECOND_ACTIVATION: "a second activation",
}


def finish(move: BcsMove, formation: str | None = None, after: str | None = None) -> None:
    """Finish an activation. `after` is a cause for fatigue besides the fights that are logged."""
    name = Army(move).acting(formation)
    activations.need_one_open(Army(move), name)
    _roll_fatigue(move, name, after)
    supply.bring_trains_back(move, name)


def _roll_fatigue(move: BcsMove, name: str, after: str | None) -> None:
    army, table = Army(move), move.charts.roll_tables.get(w.FATIGUE)
    progress, done = army.progress(name), Progressed(army.formation_id(name), done=True)
    if not progress.snafu and w.SNAFU in move.charts.roll_tables:
        move.notes.append(f"{name} is done without a SNAFU roll. If that was a slip, undo this click.")
    causes = [cause for cause in (after, progress.cause, progress.second and w.SECOND_ACTIVATION) if cause]
    if table is None:
        move.log(EventKind.DONE, f"{name} is done.", done, unit=name)
        return
    if progress.snafu == w.FAIL or not causes:
        why = "after a Fail" if progress.snafu == w.FAIL else "without a cause"
        move.log(EventKind.DONE, f"{name} is done. There is no fatigue roll {why}.", done, unit=name)
        return
    cause = max(causes, key=lambda cause: table.odds(cause).get(w.TIRED, 0))
    roll = move.roll("fatigue", army.formation_id(name))
    change, effects = fatigue.changed(army, name, int(table.result(roll.total, cause) == w.TIRED))
    sentence = f"{name} is done, after {_CAUSES[cause]}. Its fatigue {change} ({roll})."
    move.log(EventKind.DONE, sentence, done, *effects, unit=name, value=cause, roll=roll)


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


def why_no_recovery(army: Army, formation: str) -> str:
    progress, kind = army.progress(formation), activations.type_of(army, formation)
    if progress.second:
        return "this is its second activation"
    if progress.snafu not in (None, w.FAIL):
        return f"its SNAFU was {progress.snafu}, and only a Fail can be flipped"
    if army.is_cut_off(formation):
        return "its supply route is cut"
    if not kind or kind.recovery in ("Yes", f"At {army.fatigue(formation)}"):
        return ""
    return f"a {kind.name} activation bars it{'' if kind.recovery == 'No' else f', except at {w.FATIGUES[-1]}'}"


def why_no_second(army: Army, formation: str) -> str:
    progress, kind = army.progress(formation), activations.type_of(army, formation)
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
    if not (needs := needs or army.figures(name).second_on):
        raise Question(f"What number does {name} need for a second activation? It is on its HQ counter.", "needs")
    identity, bonus = army.formation_id(name), fatigue.level_of(army, name).second or 0
    roll = move.roll("second", identity)
    how = f"{roll}{f', {army.fatigue(name)} {bonus:+}' if bonus else ''}; it needs {needs}"
    if passed := roll.total + bonus >= needs:
        progress = Progressed(identity, **Progress(second=True, last=True)._asdict())
    else:
        progress = Progressed(identity, last=True)
    sentence = f"{name} has {'a' if passed else 'no'} second activation ({how})."
    kept = FiguresSet(identity, second_on=needs)
    move.log(EventKind.SECOND, sentence, progress, kept, unit=name, value="Yes" if passed else "No", roll=roll)
