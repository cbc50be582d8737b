"""A formation's fatigue."""

from turnsheet.engine.arguments import operand
from turnsheet.engine.commands import Action
from turnsheet.engine.effects import Effect
from turnsheet.engine.stages import Offer
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.arguments import FORMATION
from turnsheet.games.bcs.army.army import Army, BcsMove
from turnsheet.games.bcs.charts.charts import FatigueLevel
from turnsheet.games.bcs.effects import FatigueSet, Progressed
from turnsheet.games.bcs.event_kinds import EventKind

# The cause that a roll on each table is. A Barrage needs an objective.
FIGHTS = {w.COMBAT: w.ATTACKED, w.ENGAGEMENT: w.ENGAGED, w.BY_FIRE: w.ENGAGED, w.BARRAGE: w.OBJECTIVE}


def effects(army: Army, formation: str, level: str | None) -> list[Effect]:
    return [*army.naming(formation), FatigueSet(army.formation_id(formation), level)]


def level_of(army: Army, formation: str) -> FatigueLevel:
    """Return the chart's row for a formation's fatigue. One that the player has not given counts as Fat-0."""
    return army.charts.fatigue_levels.get(army.fatigue(formation) or w.FATIGUES[1], FatigueLevel())


def changed(army: Army, formation: str, levels: int) -> tuple[str, list[Effect]]:
    """Return what a change of so many levels does, in words and as effects. Fatigue never returns to Fresh."""
    if (level := army.fatigue(formation)) is None:
        words = {-1: f"falls by one level, to no better than {w.FATIGUES[1]}", 0: "stays", 1: "rises by one level"}
        return words[levels] + (": mark that yourself, since it is not given here" if levels else ""), []
    now = w.FATIGUES.index(level)
    after = w.FATIGUES[min(max(now + levels, min(now, 1)), len(w.FATIGUES) - 1)]
    if after == level:
        return f"stays {level}", []
    return f"goes from {level} to {after}", effects(army, formation, after)


def set_fatigue(move: BcsMove, formation: str, level: str) -> None:
    army = Army(move)
    name, known = army.find_formation(formation), level if level in w.FATIGUES else None
    sentence = f"The fatigue of {name} is {known or 'not tracked'}."
    move.log(EventKind.FATIGUE, sentence, *effects(army, name, known), unit=name, value=known)


SET_FATIGUE = Action(
    "fatigue",
    "set a formation's fatigue",
    set_fatigue,
    args=(
        FORMATION,
        operand(
            "level", "Fresh, Fat-0 to Fat-4 or just 0 to 4, or unknown", lambda level: w.fatigue_level(level, w.UNKNOWN)
        ),
    ),
)


def offer_levels(army: Army, formation: str) -> list[Offer]:
    return [
        Offer(level, SET_FATIGUE.name, {"formation": formation, "level": level}, is_on=level == army.fatigue(formation))
        for level in w.FATIGUES
    ]


def rest(move: BcsMove, formation: str, amount: int, best: str) -> None:
    army = Army(move)
    if (level := army.fatigue(formation)) is None:
        sentence = f"Reduce the fatigue of {formation} by {amount}, to no better than {best}."
        move.log(EventKind.REMINDER, sentence, unit=formation)
        return
    now = w.FATIGUES.index(level)
    rested = w.FATIGUES[min(now, max(now - amount, w.FATIGUES.index(best)))]
    change = f"stays {level}" if rested == level else f"goes from {level} to {rested}"
    sentence = f"The fatigue of {formation} {change} (reduced by {amount}, to no better than {best})."
    move.log(EventKind.REMINDER, sentence, *effects(army, formation, rested), unit=formation, value=rested)


def retreat(move: BcsMove, formation: str) -> None:
    """Add a level of fatigue for an HQ's voluntary retreat. There is no roll."""
    army = Army(move)
    name = army.find_formation(formation)
    change, tiring = changed(army, name, 1)
    move.log(EventKind.FATIGUE, f"The HQ of {name} retreats. Its fatigue {change}.", *tiring, unit=name)


RETREAT = Action("retreat", "retreat a formation's HQ, for a level of fatigue", retreat, args=(FORMATION,))


def offer_retreat(formation: str) -> Offer:
    return Offer(f"The HQ of {formation} retreats", RETREAT.name, {"formation": formation})


def is_counted(army: Army, formation: str, cause: str) -> bool:
    """Tell whether a formation's logged fights are already this cause for fatigue, or a weightier one."""
    return army.progress(formation).cause in w.CAUSES[w.CAUSES.index(cause) :]


def after_a_fight(army: Army, formation: str, cause: str) -> list[Effect]:
    """Return the effects that make a fight the cause for a formation's fatigue roll. Refuse a fight after a Fail."""
    army.need_no_fail(formation)
    if not army.progress(formation).under_way or is_counted(army, formation, cause):
        return []
    return [Progressed(army.formation_id(formation), cause=cause)]
