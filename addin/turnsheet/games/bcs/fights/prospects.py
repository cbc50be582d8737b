"""The fights that a unit could have against a hex: whether each is open, and its chances."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from turnsheet.engine.commands import Query
from turnsheet.errors import Illegal, Question, Refusal, listed
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.activation import arty
from turnsheet.games.bcs.army.army import Army, BcsScene
from turnsheet.games.bcs.army.unit import Unit
from turnsheet.games.bcs.fights import barrage, shared, values, who_may_fight
from turnsheet.games.bcs.fights.fight import Fight, check_sides, fights_for
from turnsheet.games.bcs.fights.results import Chances, chances_of
from turnsheet.games.bcs.fights.target_hex import TargetHex

NO_VALUES = "the values are not known"
_NAMES = {w.ATTACK: "attack", w.SHOCK: "shock", w.ENGAGEMENT: "engage", w.BY_FIRE: "by-fire", w.BARRAGE: "barrage"}
DIRECT_FIGHTS = (w.ATTACK, w.SHOCK, w.ENGAGEMENT, w.BY_FIRE)


class Prospect(NamedTuple):
    """A fight that is open has `chances`, unless the player has yet to give their own sum for it."""

    how: str
    why_not: str = ""
    chances: Chances | None = None
    net: int | None = None
    reckoning: str = ""  # its modifiers, or the dice that hit


def of_a_unit(how: str, unit: Unit, target: TargetHex, own_sum: int | None = None, hexes: int = 1) -> Prospect:
    if reason := who_may_fight.why_not(how, unit, target, hexes):
        return Prospect(how, reason)
    if how == w.BY_FIRE:
        return _of_dice(how, target, 1)
    try:
        fight = Fight(how, unit, target, own_sum, hexes)
        return Prospect(how, "", chances_of(fight.odds()), fight.net, str(fight.sum or "your own sum"))
    except Question as question:
        return Prospect(how, "" if question.arg == "net" else NO_VALUES)
    except Illegal:
        return Prospect(how, "its chart is empty")


def of_a_barrage(target: TargetHex, points: int = 1) -> Prospect:
    if reason := who_may_fight.why_no_barrage(target):
        return Prospect(w.BARRAGE, reason)
    return _of_dice(w.BARRAGE, target, points)


def _of_dice(table: str, target: TargetHex, points: int) -> Prospect:
    try:
        chances = Chances(they_lose=barrage.chance_of_a_loss(target, table, points))
    except Question:
        return Prospect(table, NO_VALUES)
    except Illegal:
        return Prospect(table, "its chart is empty")
    return Prospect(table, "", chances, reckoning=_hits_in_words(barrage.hits_on(target, table)))


def _hits_in_words(rows: list[list[int]]) -> str:
    return f"hits on {listed(map(_faces_in_words, rows), 'and')}" if rows else ""


def _faces_in_words(faces: list[int]) -> str:
    """Return '4+' for the faces from 4 up. A chart that the player has edited may have any others."""
    return f"{faces[0]}+" if faces[1:] and faces == list(range(faces[0], 7)) else "/".join(map(str, faces))


def fights(scene: BcsScene, unit: str, hexes: int = 1, **args: Any) -> tuple[dict[str, Any], list[str]]:
    army = Army(scene)
    found = list(_all_of(army, army.find(unit), shared.target_of(army, args), hexes))
    return {"fights": [*map(_as_json, found)]}, [*map(_as_a_line, found)]


FIGHTS = Query(
    "fights",
    "show which fights are open, and their odds",
    fights,
    args=(shared.FIGHTER, shared.ON, shared.HEXES, shared.WITH),
)


def _all_of(army: Army, unit: Unit, target: TargetHex, hexes: int) -> Iterator[Prospect]:
    formation = fights_for(army, unit)
    try:
        check_sides(army, formation, unit.owner, target.units, unit)
    except Refusal as refusal:
        yield from (Prospect(how, refusal.cause.rstrip(".")) for how in _NAMES)
        return
    is_unknown = not target.units or any(map(values.lacks_values, (unit, *target.units)))
    for how in DIRECT_FIGHTS:
        prospect = of_a_unit(how, unit, target, hexes=hexes)
        is_a_guess = not prospect.why_not and (not prospect.chances or (is_unknown and how != w.ATTACK))
        yield Prospect(how, NO_VALUES) if is_a_guess else prospect
    has_points = arty.may_have(army, formation) or army.state.pools_of(unit.owner).left.get(w.AIR)
    is_spent = army.progress(formation).under_way and not has_points
    yield Prospect(w.BARRAGE, "no point left") if is_spent else of_a_barrage(target)


def _as_json(prospect: Prospect) -> dict[str, Any]:
    chances = {
        name: str(getattr(prospect.chances, name)) if prospect.chances else None
        for name in ("you_lose", "they_lose", "they_retreat")
    }
    return {"fight": _NAMES[prospect.how], "why_not": prospect.why_not or None, "net": prospect.net, **chances}


def _as_a_line(prospect: Prospect) -> str:
    name, chances = _NAMES[prospect.how], prospect.chances
    if not chances:
        return f"{name}: not open ({prospect.why_not})"
    net = "" if prospect.net is None else f" at {prospect.net:+}"
    you_lose, they_lose, they_retreat = (f"{float(chance):.0%}" for chance in chances[:3])
    return f"{name}{net}: you lose {you_lose}, they lose {they_lose}, they retreat {they_retreat}"
