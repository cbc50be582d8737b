"""The questions about the map that the card asks before a fight. Each shows only while it bears on one that is open."""

from collections.abc import Iterator

from turnsheet.engine.stages import Offer
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.activation import arty
from turnsheet.games.bcs.charts.charts import Modifier
from turnsheet.games.bcs.fights import barrage, map_facts, who_may_fight
from turnsheet.games.bcs.fights.outcome import IN_THE_STACK
from turnsheet.games.bcs.fights.target_hex import can_have_support, supports
from turnsheet.games.bcs.sheets import card, fight_picks
from turnsheet.games.bcs.sheets.matchup import Matchup

_OPEN = "Open"
_USUAL = (w.ASSIST, w.SUPPRESSION, w.DOUBLE_OBJECTIVE, w.TERRAIN_HEXSIDE)  # which have places of their own
_FARTHEST_GUESS = 3  # hexes, for a unit whose range is not known


def fill(filling: card.Filling, matchup: Matchup) -> None:
    if not matchup.has_a_target:
        return
    across, with_it, also, they = card.FOUR_ACROSS
    filling.ask("Hex", list(_hexes(matchup)), *card.SIX_ACROSS)
    filling.ask("Across", list(_hexsides(matchup)), across)
    filling.ask("With", list(_usual_help(matchup)), with_it)
    if matchup.on_paper:
        filling.ask("Units", _numbers(fight_picks.UNITS, len(IN_THE_STACK), matchup.target.unlisted), also)
    else:
        filling.ask("Also", list(_rare_help(matchup)), also)
    filling.ask("They", list(_of_the_defenders(matchup)), they)
    filling.ask("Range", _ranges(matchup), card.RANGE)
    filling.ask("Barrage", _points(matchup), card.POINTS)


def _tick(matchup: Matchup, label: str, name: str, bears: bool) -> Offer:
    """Offer a tick. One that is on stays in sight, so that nothing counts unseen."""
    offer = fight_picks.offer_tick(matchup.army.selection, label, name)
    return offer._replace(is_refused=not bears and not offer.is_on)


def _hexes(matchup: Matchup) -> Iterator[Offer]:
    now = matchup.army.selection.asking.get(fight_picks.HEX)
    yield fight_picks.offer_answer(_OPEN, fight_picks.HEX, None, now is None)
    for name in map_facts.hexes(matchup.army.charts):
        yield fight_picks.offer_answer(name, fight_picks.HEX, name, name == now)


def _hexsides(matchup: Matchup) -> Iterator[Offer]:
    now = matchup.army.selection.asking.get(fight_picks.ACROSS)
    if now or matchup.is_open(w.ATTACK, w.SHOCK):
        for name in reversed(map_facts.hexsides(matchup.army.charts)):
            yield fight_picks.offer_answer(name, fight_picks.ACROSS, None if name == now else name, name == now)


def _counts(matchup: Matchup, row: Modifier) -> bool:
    if matchup.own_sum is not None or matchup.on_paper:  # the player's sum has them all
        return False
    if row.key == w.DOUBLE_OBJECTIVE and who_may_fight.why_no_double_objective(matchup.army, matchup.army.moving):
        return False
    if row.fight == w.ENGAGEMENT:
        return matchup.is_open(w.ENGAGEMENT) and bool(row.value)
    return (matchup.is_open(w.ATTACK) and bool(row.value)) or (matchup.is_open(w.SHOCK) and bool(row.if_shock))


def _modifier(matchup: Matchup, key: str) -> Offer:
    """Offer the tick for a rule of the Fight modifiers chart, under the name of its first row."""
    rows = [row for row in matchup.army.charts.fight_modifiers if row.key == key]
    return _tick(matchup, rows[0].name if rows else key, key, any(_counts(matchup, row) for row in rows))


def _usual_help(matchup: Matchup) -> Iterator[Offer]:
    army, assist = matchup.army, _modifier(matchup, w.ASSIST)
    if matchup.assist and not assist.is_refused:
        assist = assist._replace(label=f"+ {matchup.assist.name}", is_on=True)
    yield _modifier(matchup, w.DOUBLE_OBJECTIVE)
    yield assist
    can_suppress = matchup.is_open(w.ATTACK, w.SHOCK) and not who_may_fight.why_no_suppression(matchup.target)
    yield _tick(matchup, "Arty suppression", w.SUPPRESSION, can_suppress and arty.may_have(army, army.moving))
    yield _tick(matchup, "Air suppression", w.BY_AIR, can_suppress and matchup.air_points > 0)


def _other_modifiers(matchup: Matchup, side: str) -> Iterator[Offer]:
    rows = (row for row in matchup.army.charts.fight_modifiers if row.key not in (*w.WORKED_OUT, *_USUAL))
    first_sides: dict[str, str] = {}
    for row in rows:
        first_sides.setdefault(row.key, row.side)
    return (_modifier(matchup, key) for key in first_sides if first_sides[key] == side)


def _rare_help(matchup: Matchup) -> Iterator[Offer]:
    army, unit = matchup.army, matchup.unit
    yield from _other_modifiers(matchup, w.ATTACKER)
    may_have_some = bool(unit and can_have_support(army, unit) and not supports(army, unit))
    is_summed = matchup.own_sum is None and matchup.is_open(w.ATTACK, w.SHOCK)
    yield _tick(matchup, "Red Support", w.SUPPORT, may_have_some and is_summed)


def _of_the_defenders(matchup: Matchup) -> Iterator[Offer]:
    army, target = matchup.army, matchup.target
    if matchup.on_paper:
        yield _tick(matchup, w.HARD_TARGET, w.HARD_TARGET, True)
        yield _tick(matchup, "Have Support", w.ENEMY_SUPPORT, True)
        yield _tick(matchup, w.PREPARED, w.PREPARED, True)
    else:
        yield fight_picks.offer_to_add_a_defender(army.selection)
        unsupported = [unit for unit in target.units if can_have_support(army, unit) and not supports(army, unit)]
        yield _tick(matchup, "Have Support", w.ENEMY_SUPPORT, bool(matchup.unit and unsupported))
        yield _tick(matchup, w.OUT_OF_RADIUS, w.OUT_OF_RADIUS, any(map(target.is_prepared, target.units)))
    if not map_facts.has_key_terrain(army.charts):
        yield _tick(matchup, w.KEY_TERRAIN, w.KEY_TERRAIN, matchup.is_open(w.ATTACK, w.SHOCK))
    yield from _other_modifiers(matchup, w.DEFENDER)


def _ranges(matchup: Matchup) -> list[Offer]:
    if not (unit := matchup.unit) or (matchup.hexes == 1 and not matchup.is_open(w.ENGAGEMENT)):
        return []
    farthest = max(unit.up.reach if unit.up.is_known else _FARTHEST_GUESS, matchup.hexes)
    return _numbers(fight_picks.RANGE, farthest, matchup.hexes)


def _points(matchup: Matchup) -> list[Offer]:
    """Offer more than one point only while the hex can still be attacked, since that is part of an attack."""
    army, air = matchup.army, matchup.air_points
    if not matchup.barrage or matchup.barrage.why_not or who_may_fight.has_been_attacked(matchup.target):
        return []
    sizes = range(1, barrage.MOST_POINTS + 1)
    most = max((size for size in sizes if air >= size or arty.may_have(army, army.moving, size)), default=1)
    offers = _numbers(fight_picks.POINTS, max(most, matchup.points), matchup.points)
    return [offer._replace(label=f"{offer.label} pt") for offer in offers]


def _numbers(question: str, highest: int, now: int) -> list[Offer]:
    numbers = range(1, highest + 1) if highest > 1 else ()
    return [fight_picks.offer_number(str(number), question, number, number == now) for number in numbers]
