"""Reads a printed row's wording into the columns that the rules go by. Words that leave any doubt fill nothing.

An upgrade, an import and a pasted row all use these readers. No rule does.
"""

import re
from collections.abc import Mapping

from turnsheet.engine.wording import Reader
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.charts import schemas as t
from turnsheet.tables import names
from turnsheet.tables.values import Cell, fold

_OWN, _ENEMY, _OWN_IF_PREPARED = "own", "enemy", "own if prepared"
_LOSERS = {
    "attacker": (_OWN,),
    "firer": (_OWN,),
    "defender": (_ENEMY,),
    "target": (_ENEMY,),
    "both": (_OWN, _ENEMY),
}
_LOSS = re.compile(rf"({'|'.join(_LOSERS)}) loses? ([0-9]{{1,2}})(?: steps?)?( only against prepared defen[sc]e)?")
_CLAUSES: Mapping[str, Mapping[str, Cell]] = {
    "nothing": {},
    "no effect": {},
    "-": {},
    "situational retreat": {t.RETREAT: w.SITUATIONAL},
    "defender retreats": {t.RETREAT: w.FORCED},
    "target retreats": {t.RETREAT: w.FORCED},
    "no retreat": {t.RETREAT: w.NO_RETREAT},
    "traffic": {t.TRAFFIC: "Yes"},
    "no traffic": {t.TRAFFIC: "No"},
    "support is dropped": {t.DROPS: "Yes"},
    "support dropped": {t.DROPS: "Yes"},
}
_TARGETS = {
    "hard": t.FOR_HARD,
    "deployed stand off": None,
    "stand off": None,
    "urban": None,
    "city": t.FOR_CITY,
    "terrain": t.FOR_TERRAIN,
    "prepared defense": None,
}


def combat(words: Cell) -> dict[str, Cell]:
    said = _said(words)
    if said is None or said.get(t.DROPS):
        return dict.fromkeys(t.COMBAT.headings[2:])
    return {
        t.ATTACKER_LOSES: said.get(_OWN, 0),
        t.IF_PREPARED: said.get(_OWN_IF_PREPARED),
        t.DEFENDER_LOSES: said.get(_ENEMY, 0),
        t.RETREAT: said.get(t.RETREAT, w.NO_RETREAT),
        t.TRAFFIC: said.get(t.TRAFFIC, "No"),
        t.ALSO: None,
    }


def engagement(words: Cell) -> dict[str, Cell]:
    said = _said(words)
    if said is None or _OWN_IF_PREPARED in said:
        return dict.fromkeys(t.ENGAGEMENT.headings[3:])
    return {
        t.FIRER_LOSES: said.get(_OWN, 0),
        t.TARGET_LOSES: said.get(_ENEMY, 0),
        t.RETREAT: said.get(t.RETREAT, w.NO_RETREAT),
        t.DROPS: said.get(t.DROPS, "No"),
        t.TRAFFIC: said.get(t.TRAFFIC, "No"),
        t.ALSO: None,
    }


def _said(words: Cell) -> dict[str, Cell] | None:
    """Return all that a result says, or None if a clause is unknown or two of them speak of the same thing."""
    said: dict[str, Cell] = {}
    before = ""
    for clause in re.split(r" ?(?:[;,.] and |[;,.]| and ) ?", fold(words).removesuffix(".")):
        meaning = _meaning(clause, before)
        if meaning is None or said.keys() & meaning.keys():
            return None
        said |= meaning
        before = clause
    return said


def _meaning(clause: str, before: str) -> Mapping[str, Cell] | None:
    if clause == "retreats":  # who does is in the clause before it
        return _CLAUSES.get(f"{before.partition(' ')[0]} retreats")
    loss = _LOSS.fullmatch(clause)
    if not loss:
        return _CLAUSES.get(clause)
    losers, steps = _LOSERS[loss[1]], int(loss[2])
    if not loss[3]:
        return dict.fromkeys(losers, steps)
    return {_OWN: 0, _OWN_IF_PREPARED: steps} if losers == (_OWN,) else None


def modifier(words: Cell) -> dict[str, Cell]:
    return {t.RULE: names.exact(fold(words), w.MODIFIER_RULES)}


def barrage(words: Cell) -> dict[str, Cell]:
    targets = re.split(r", or | or | ?[,/] ?", fold(words))
    if targets == ["other"]:
        return dict.fromkeys(t.BARRAGE_TARGETS, "No")
    named = [_TARGETS[target] for target in targets if target in _TARGETS]
    if len(named) < len(targets) or not any(named):
        return dict.fromkeys(t.BARRAGE_TARGETS)
    return {column: "Yes" if column in named else "No" for column in t.BARRAGE_TARGETS}


def terrain(words: Cell) -> dict[str, Cell]:
    if words is None:
        return {t.BARRIER: None}
    return {t.BARRIER: "Yes" if fold(words) == "water barrier" else "No"}


READERS: Mapping[str, Reader] = {
    t.COMBAT.name: combat,
    t.ENGAGEMENT.name: engagement,
    t.FIGHT_MODIFIERS.name: modifier,
    t.BARRAGE.name: barrage,
    t.TERRAIN.name: terrain,
}
