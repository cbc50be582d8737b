"""The ticks and the small moves in the middle of the Activation screen."""

from collections.abc import Iterator

from turnsheet.engine.stages import Offer, ticked
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.activation import activations, supply
from turnsheet.games.bcs.army import losses
from turnsheet.games.bcs.army.army import Army
from turnsheet.games.bcs.army.unit import IN_PLAY
from turnsheet.games.bcs.players import PLAYERS, opponent
from turnsheet.games.bcs.sheets import fight_offers, picks
from turnsheet.games.bcs.sheets.fight_offers import Matchup

_DID = {w.OBJECTIVE: "Placed an objective", w.ENGAGED: "Has engaged", w.ATTACKED: "Has attacked"}


def offered(army: Army, matchup: Matchup | None) -> tuple[str, list[Offer]]:
    """Return a heading, and the ticks: those of a fight if a unit is picked for one, and else a formation's markers."""
    if matchup and (matchup.unit or matchup.targets):
        heading, ticks = "What the map shows", list(fight_offers.ticks(matchup))
    else:
        heading, ticks = _markers(army)
    if matchup:
        logged = army.progress(army.moving).cause
        for cause in w.CAUSES[w.CAUSES.index(logged) + 1 :] if logged else w.CAUSES:
            ticks.append(ticked(_DID[cause], cause in army.selection.ticks, "tick", name=cause))
    return heading, ticks


def _markers(army: Army) -> tuple[str, list[Offer]]:
    """Return those of the formation that the player has last clicked on, or else of the one whose go it is."""
    name = picks.last_formation(army) or army.moving or picks.about_to_roll(army)
    if not name:
        return "Click on a formation to see its markers", []
    return f"Markers of {name}", [supply.offer_route(army, name), *supply.offer_markers(army, name)]


def small_moves(army: Army) -> Iterator[Offer]:
    """Yield a loss for the unit that is picked on each side, and then what can befall the picked ones now."""
    for player in PLAYERS:
        if army.state.turn and (picked := picks.in_play(army, player)):
            yield losses.offer_loss(picked[-1])
    if army.moving:
        enemy = opponent(army.owner(army.moving))
        named = [*(unit.formation for unit in picks.in_play(army, enemy)), *reversed(picks.formations(army))]
        if name := next((name for name in named if name and army.owner(name) == enemy), ""):
            yield activations.offer_spoiling(name)
        return
    finished = army.formation_name(army.state.last_to_move)
    units = [unit.name for unit in picks.units(army) if unit.formation == finished and unit.status == IN_PLAY]
    if finished and units:
        yield from losses.offer_isolation(units)
