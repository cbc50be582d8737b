"""A formation's fatigue."""

from turnsheet.engine.effects import Effect
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.rules.army import Army, BcsMove
from turnsheet.games.bcs.rules.state import FatigueSet


def effects(army: Army, formation: str, level: str | None) -> list[Effect]:
    return [*army.naming(formation), FatigueSet(army.formation_id(formation), level)]


def set_fatigue(move: BcsMove, formation: str, level: str) -> None:
    army = Army(move)
    name, known = army.find_formation(formation), level if level in w.FATIGUES else None
    sentence = f"The fatigue of {name} is {known or 'not tracked'}."
    move.log("fatigue", sentence, *effects(army, name, known), unit=name, value=known)


def rest(move: BcsMove, formation: str, amount: int, best: str) -> None:
    army = Army(move)
    if (level := army.fatigue(formation)) is None:
        sentence = f"Reduce the fatigue of {formation} by {amount}, to no better than {best}."
        move.log("reminder", sentence, unit=formation)
        return
    now = w.FATIGUES.index(level)
    rested = w.FATIGUES[min(now, max(now - amount, w.FATIGUES.index(best)))]
    change = f"stays {level}" if rested == level else f"goes from {level} to {rested}"
    sentence = f"The fatigue of {formation} {change} (reduced by {amount}, to no better than {best})."
    move.log("reminder", sentence, *effects(army, formation, rested), unit=formation, value=rested)
