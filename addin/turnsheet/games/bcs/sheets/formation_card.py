"""The card while no fight is picked: a formation's fatigue, HQ and markers, and the odds of its next roll."""

from collections.abc import Iterator

from turnsheet.engine.stages import Offer
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.activation import arty, fatigue, finishing, hq_numbers, order_of_play, second, snafu, supply
from turnsheet.games.bcs.army.army import Army
from turnsheet.games.bcs.fights.target_hex import why_no_combat_unit
from turnsheet.games.bcs.players import PLAYERS
from turnsheet.games.bcs.sheets import card, fight_picks, picks, unit_faces
from turnsheet.games.bcs.sheets.matchup import can_fight
from turnsheet.screens.content import Toned

_CAUSES = {w.OBJECTIVE: "Set an objective", w.ENGAGED: "Engaged", w.ATTACKED: "Attacked"}
_AT_THE_TOP = "The button for this roll is at the top of the sheet."


def fill(filling: card.Filling, army: Army) -> None:
    for player in PLAYERS:
        units = [unit for unit in picks.in_play(army, player) if not why_no_combat_unit(army, unit)]
        filling.faces(player, unit_faces.offer_to_turn_each(units))
    trying = "" if army.moving else order_of_play.may_try_a_second(army)
    coming = _coming(army, trying)
    must_say = coming if coming and snafu.lacks_fatigue(army, coming) else ""  # the prompt asks for that one's
    if name := must_say or picks.last_formation(army) or army.moving or trying or coming:
        _fill_formation(filling, army, name, is_trying=name == trying)
    else:
        filling.reasons(["Click on a formation to see its fatigue and its markers."])
    if can_fight(army):
        _fill_fatigue_odds(filling, army, army.moving)
    elif coming:
        _fill_snafu_odds(filling, army, coming)
    elif trying:
        _fill_second_odds(filling, army, trying)


def _coming(army: Army, trying: str) -> str:
    """Return the formation whose SNAFU roll is next. While a second activation is open, the player has to pick it."""
    if not trying:
        return picks.about_to_roll(army)
    following = picks.about_to_roll(second.declined(army, trying))
    return following if following == picks.last_formation(army) else ""


def _fill_formation(filling: card.Filling, army: Army, name: str, is_trying: bool) -> None:
    side, numbers = army.owner(name), army.hq_numbers(name)
    about = Offer(" · ".join(_standing(army, name)), "show formation", {"name": name, "side": side})
    filling.title(side, name, about if about.label else None)
    first, beneath = card.SIX_ACROSS
    filling.ask("Fatigue", fatigue.offer_levels(army, name), first)
    if is_trying:
        filling.ask("2nd on", hq_numbers.offer_numbers(name, "second", range(1, 7), numbers.second_on), beneath)
    else:
        filling.ask("HQ Arty", hq_numbers.offer_numbers(name, "arty", range(6), numbers.hq_arty), beneath)
    *for_markers, last = card.FOUR_ACROSS
    filling.ask("Markers", [supply.offer_route(army, name), *supply.offer_markers(army, name)], *for_markers)
    if name == army.moving and can_fight(army) and w.FATIGUE in army.charts.roll_tables:
        filling.ask("It has", list(_offer_causes(army)), last)


def _standing(army: Army, name: str) -> Iterator[str]:
    progress = army.progress(name)
    if activation := army.activations.get(name):
        yield activation.type
    if progress.done:
        yield "done"
    elif progress.snafu:
        yield f"{progress.snafu} SNAFU"
    if assigned := army.hq_numbers(name).assigned_arty:
        yield f"{assigned} Arty assigned"
    elif not progress.under_way and (whole := arty.whole(army, name)):
        yield f"{whole} Arty"


def _fill_snafu_odds(filling: card.Filling, army: Army, formation: str) -> None:
    if w.SNAFU not in army.charts.roll_tables:
        return
    headings, name = ("Roll", "Net", *w.SNAFUS), Offer(w.SNAFU, "", advice=_AT_THE_TOP)
    if snafu.lacks_fatigue(army, formation):
        filling.odds(headings, [card.Odds(name, remark="click on its fatigue")])
        return
    army = supply.prepared(army, formation)
    items, chances = snafu.items(army, formation), snafu.odds(army, formation)
    figures = card.bad(chances[w.FAIL]), Toned(card.percent(chances[w.PARTIAL])), card.good(chances[w.FULL])
    filling.odds(headings, [card.Odds(name, sum(items.values()), figures, formation)])
    reasons = [", ".join(f"{item} {value:+}" for item, value in items.items())]
    markers = (marker for marker in army.charts.markers if marker in army.markers(formation))
    reasons += (snafu.why_it_does_not_count(army, formation, marker) for marker in markers)
    filling.reasons([f"{each}." for each in reasons if each])


def _fill_second_odds(filling: card.Filling, army: Army, formation: str) -> None:
    headings, name = ("Roll", "", "No", "Yes"), Offer("Second", "", advice=_AT_THE_TOP)
    if (chance := second.chance(army, formation)) is None:
        filling.odds(headings, [card.Odds(name, remark="click on its number")])
    else:
        filling.odds(headings, [card.Odds(name, None, (card.bad(1 - chance), card.good(chance)), formation)])


def _offer_causes(army: Army) -> Iterator[Offer]:
    """Offer each cause for the fatigue roll that outweighs the fights that are logged."""
    for cause, label in _CAUSES.items():
        is_counted = fatigue.is_counted(army, army.moving, cause)
        yield fight_picks.offer_tick(army.selection, label, cause)._replace(is_refused=is_counted)


def _fill_fatigue_odds(filling: card.Filling, army: Army, formation: str) -> None:
    if (table := army.charts.roll_tables.get(w.FATIGUE)) is None:
        return
    headings, name = ("Roll", "", "Stays", "Gets tired"), Offer(w.FATIGUE, "", advice=_AT_THE_TOP)
    if not (cause := finishing.cause_of_fatigue(army, formation, fight_picks.cause_ticked(army.selection))):
        filling.odds(headings, [card.Odds(name, remark="no cause for it yet")])
        return
    chance = table.odds(cause).get(w.TIRED, 0)
    filling.odds(headings, [card.Odds(name, None, (card.good(1 - chance), card.bad(chance)), formation)])
    filling.reasons([f"Finish rolls it, for {finishing.CAUSES[cause]}."])
