"""The card for a fight: who meets whom, and a row for each kind of fight, with its button and its odds."""

from collections.abc import Iterator, Sequence
from typing import Any

from turnsheet.engine.stages import Offer
from turnsheet.errors import listed
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.activation import arty
from turnsheet.games.bcs.army.unit import Unit
from turnsheet.games.bcs.fights import attacks, barrage, prospects, who_may_fight
from turnsheet.games.bcs.fights.prospects import Prospect
from turnsheet.games.bcs.fights.target_hex import why_no_combat_unit
from turnsheet.games.bcs.players import FIRST, Player, opponent
from turnsheet.games.bcs.sheets import card, fight_picks, fight_questions, unit_faces, values_card
from turnsheet.games.bcs.sheets.matchup import Matchup

_HEADINGS = ("Roll", "Net", "You lose", "They lose", "They retreat")
_AIR_STRIKE = "Air strike"
_LABELS = {w.ATTACK: "Attack", w.SHOCK: "Shock", w.ENGAGEMENT: "Engage", w.BY_FIRE: "By fire"}


def prompt(matchup: Matchup) -> str:
    """Return what to do next for the fight that is picked, or '' if none is."""
    finish = f"Finish {matchup.army.moving} when it is done."
    if fight_picks.is_adding_a_defender(matchup.army.selection):
        return "Click on the other unit in the hex. It may be of another formation."
    if not matchup.is_picked:
        return ""
    if not matchup.has_a_target:
        return f"Now click on their unit. For a stack, hold Ctrl, and start with the one that leads. {finish}"
    if not matchup.unit:
        return f"Click on a unit of yours, or say what the map shows and roll a Barrage. {finish}"
    if not matchup.own_picks:
        return f"If {matchup.unit.name} is not the one, click on another. Then roll a fight. {finish}"
    return f"Say what the map shows, and click on a fight to roll it. {finish}"


def fill(filling: card.Filling, matchup: Matchup) -> None:
    fill_the_top(filling, matchup, with_faces=True)
    fight_questions.fill(filling, matchup)
    if not matchup.has_a_target:
        return
    filling.odds(_HEADINGS, [*(_direct_row(matchup, how) for how in _LABELS), *_barrage_rows(matchup)])
    if matchup.is_open(w.ATTACK, w.SHOCK, w.ENGAGEMENT) or matchup.own_sum is not None:
        filling.own_sum(_own_sum(matchup))
    filling.reasons(_reckonings(matchup))


def fill_the_top(filling: card.Filling, matchup: Matchup, with_faces: bool) -> None:
    if matchup.unit:
        _fill_a_side(filling, matchup, matchup.player, [matchup.unit], with_faces)
    if matchup.defenders:
        _fill_a_side(filling, matchup, opponent(matchup.player), matchup.target.units, with_faces)
    filling.between_the_titles("→" if matchup.player == FIRST else "←", Offer("Clear", fight_picks.CLEAR.name))


def _fill_a_side(
    filling: card.Filling, matchup: Matchup, side: Player, units: Sequence[Unit], with_faces: bool
) -> None:
    lead, *others = units
    title = f"{lead.name} and {len(others)} more" if others else lead.name
    if why_no_combat_unit(matchup.army, lead) and not lead.in_support:
        filling.title(side, title)
        return
    filling.title(side, title, values_card.offer_to_change(matchup.army, lead))
    if with_faces:
        filling.faces(side, unit_faces.offer_to_turn_each(units) if others else unit_faces.offer_faces(lead))


def _direct_offer(matchup: Matchup, how: str) -> Offer:
    assert matchup.unit
    args: dict[str, Any] = {**matchup.aim, "unit": matchup.unit.name}
    if how == w.BY_FIRE:
        return Offer(_LABELS[how], barrage.BY_FIRE.name, args | _unlisted(matchup))
    if matchup.own_sum is not None:
        args["net"] = matchup.own_sum
    if how == w.ENGAGEMENT:
        return Offer(_LABELS[how], attacks.ENGAGE.name, args | {"hexes": matchup.hexes})
    if how == w.ATTACK and matchup.assist:
        args["assist"] = matchup.assist.name
    return Offer(_LABELS[how], attacks.ATTACK.name, args | ({"shock": True} if how == w.SHOCK else {}))


def _unlisted(matchup: Matchup) -> dict[str, int]:
    return {"units": matchup.target.unlisted} if matchup.on_paper else {}


def _direct_row(matchup: Matchup, how: str) -> card.Odds:
    if how not in matchup.direct_fights:
        return _closed(_LABELS[how], "click on your unit" if how == w.ATTACK else "", "First click on your unit.")
    return _row(matchup, _direct_offer(matchup, how), matchup.direct_fights[how])


def _closed(label: str, why_not: str, advice: str) -> card.Odds:
    return card.Odds(Offer(label, "", advice=advice), remark=why_not)


def _row(matchup: Matchup, offer: Offer, prospect: Prospect) -> card.Odds:
    if prospect.why_not == prospects.NO_VALUES:
        return _closed(offer.label, "give the values first", "First click on 'Give its values', under the unit's name.")
    if prospect.why_not:
        advice = f"{offer.label} is not open: {prospect.why_not}. If your rulebook allows it, it is under More."
        return _closed(offer.label, prospect.why_not, advice)
    if not (chances := prospect.chances):
        return card.Odds(fight_picks.offer_own_sum(f"{offer.label}…"), remark="first asks for your sum")
    figures = card.bad(chances.you_lose), card.good(chances.they_lose), card.good(chances.they_retreat)
    return card.Odds(offer, prospect.net, figures, _remark(matchup, prospect))


def _remark(matchup: Matchup, prospect: Prospect) -> str:
    """Return what matters most besides a row's figures."""
    unit, chances = matchup.unit, prospect.chances
    if not unit or not chances or prospect.how in (w.BARRAGE, w.BY_FIRE):
        return prospect.reckoning
    if chances.support_drops:
        return f"Support drops {card.percent(chances.support_drops)}"
    if prospect.how == w.SHOCK and not unit.up.movement and not unit.up.has_av:
        return "only if it is Tac"
    if prospect.how != w.ATTACK and who_may_fight.fire_events_left(matchup.army, unit) == 1:
        return "its last Fire Event"
    more = {"you": chances.you_lose_more, "they": chances.they_lose_more}
    likely = [f"{who} {card.percent(chance)}" for who, chance in more.items() if chance]
    return f"2 steps: {', '.join(likely)}" if likely else ""


def _barrage_offers(matchup: Matchup) -> tuple[Offer, Offer]:
    return (
        Offer(w.BARRAGE, barrage.BARRAGE.name, matchup.aim | _unlisted(matchup) | {"arty": matchup.points}),
        Offer(_AIR_STRIKE, barrage.BARRAGE.name, matchup.aim | _unlisted(matchup) | {"air": matchup.points}),
    )


def _barrage_rows(matchup: Matchup) -> Iterator[card.Odds]:
    army, prospect = matchup.army, matchup.barrage
    assert prospect
    has_air = matchup.air_points >= matchup.points
    has_points = {"Arty Point": arty.may_have(army, army.moving, matchup.points), "air point": has_air}
    for offer, (noun, has_them) in zip(_barrage_offers(matchup), has_points.items(), strict=True):
        if has_them:
            yield _row(matchup, offer, prospect)
        else:
            lack = f"no {noun} left" if matchup.points == 1 else f"too few {noun}s"
            yield _closed(offer.label, lack, f"{offer.label} is not open: {lack}.")


def _own_sum(matchup: Matchup) -> list[Offer]:
    if (own := matchup.own_sum) is None:
        usual = next((each.net for each in matchup.direct_fights.values() if each.net is not None), 0)
        return [fight_picks.offer_own_sum("My own sum…", usual)]
    change = fight_picks.offer_own_sum(f"My own sum: {own:+}", own, is_on=True)
    return [change, fight_picks.offer_number("Drop it", fight_picks.OWN_SUM, None)]


def _reckonings(matchup: Matchup) -> list[str]:
    """Return how each net modifier comes about. Fights with the same sum share a sentence."""
    fights: dict[str, list[str]] = {}
    for how, prospect in matchup.direct_fights.items():
        if prospect.net is not None and matchup.own_sum is None:
            fights.setdefault(prospect.reckoning, []).append(_LABELS[how])
    return [f"{listed(labels, 'and')}: {reckoning}." for reckoning, labels in fights.items()]


def offers(matchup: Matchup) -> Iterator[Offer]:
    """Yield the open fights for a program, which can also give a unit or a target that is not picked."""
    army, unit, aim = matchup.army, matchup.unit, matchup.aim
    if not unit or not matchup.has_a_target:
        args, needs = ({"unit": unit.name}, "on") if unit else (aim, "unit")
        yield Offer(_LABELS[w.ATTACK], attacks.ATTACK.name, args, needs)
        yield Offer(_LABELS[w.ENGAGEMENT], attacks.ENGAGE.name, args, needs)
    yield from (_direct_offer(matchup, how) for how in _LABELS if matchup.is_open(how))
    if matchup.barrage:
        yield from () if matchup.barrage.why_not else _barrage_offers(matchup)
    elif arty.may_have(army, army.moving):
        yield Offer(w.BARRAGE, barrage.BARRAGE.name, needs="on")
    elif matchup.air_points:
        yield Offer(_AIR_STRIKE, barrage.BARRAGE.name, {"air": 1}, needs="on")


def closed_offers(matchup: Matchup) -> Iterator[Offer]:
    """Yield the fights that the series' rules close, for a player whose rulebook says otherwise."""
    closed = [_direct_offer(matchup, how) for how, each in matchup.direct_fights.items() if _is_closed(each)]
    if matchup.barrage and _is_closed(matchup.barrage):
        closed += _barrage_offers(matchup)
    return (offer._replace(label=f"{offer.label} all the same") for offer in closed)


def _is_closed(prospect: Prospect) -> bool:
    return prospect.why_not not in ("", prospects.NO_VALUES)
