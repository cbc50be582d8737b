"""The Activation screen: the last result, each side's lists, and between them the card for what is next."""

from turnsheet.engine.stages import Offer, Showing
from turnsheet.errors import counted
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.activation import activations, arty
from turnsheet.games.bcs.army import losses
from turnsheet.games.bcs.army.army import Army
from turnsheet.games.bcs.army.unit import IN_PLAY, Unit
from turnsheet.games.bcs.players import FIRST, PLAYERS, SECOND, Player, opponent
from turnsheet.games.bcs.sheets import card, fight_card, formation_card, picks, side_lists, values_card
from turnsheet.games.bcs.sheets.matchup import Matchup, can_fight
from turnsheet.games.bcs.sheets.side_lists import FORMATIONS, UNITS
from turnsheet.screens import top
from turnsheet.screens.blocks import Label, beside, stack
from turnsheet.screens.screen import Screen

_HAS = {FIRST: Label(top.FIRST_HAS, "on the bar"), SECOND: Label(top.SECOND_HAS, "on the bar")}
_TOP = stack(top.for_play(stack(*_HAS.values(), width=27)), top.RESULT)
SCREEN = Screen(
    "Activation",
    stack(
        _TOP,
        beside(
            beside(FORMATIONS[FIRST], UNITS[FIRST], width=25),
            card.BLOCK,
            beside(UNITS[SECOND], FORMATIONS[SECOND], width=25),
            gap=1,
        ),
    ),
    frozen_rows=_TOP.height,
)


def showing(army: Army) -> Showing:
    filling = card.Filling()
    matchup = Matchup(army) if can_fight(army) else None
    proposed = [matchup.unit] if matchup and matchup.unit and not matchup.own_picks else []
    if not matchup or not matchup.is_picked:
        formation_card.fill(filling, army)
    elif unit := values_card.asked_about(matchup):
        fight_card.fill_the_top(filling, matchup, with_faces=False)
        values_card.fill(filling, matchup, unit)
    else:
        fight_card.fill(filling, matchup)
    _fill_the_foot(filling, army, proposed)
    has = {label.name: _has(army, player) for player, label in _HAS.items() if player in army.players}
    return Showing(has).joined(filling.showing()).joined(side_lists.showing(army, proposed))


def _fill_the_foot(filling: card.Filling, army: Army, proposed: list[Unit]) -> None:
    """Offer a loss for the unit that is picked on each side, and what else can befall the picked ones now."""
    for player in PLAYERS if army.state.turn else ():
        if picked := picks.in_play(army, player) or [unit for unit in proposed if unit.owner == player]:
            filling.losses(player, [losses.offer_loss(picked[-1]), losses.offer_destruction(picked[-1])])
    if army.moving:
        filling.small_moves(_spoiling(army))
        return
    finished = army.formation_name(army.state.last_to_move)
    units = [unit.name for unit in picks.units(army) if unit.formation == finished and unit.status == IN_PLAY]
    if finished and units:
        filling.small_moves(list(losses.offer_isolation(units)))


def _spoiling(army: Army) -> list[Offer]:
    """Offer to spoil the enemy formation that the player has clicked on, or has been fighting."""
    enemy = opponent(army.owner(army.moving))
    named = [*(unit.formation for unit in picks.in_play(army, enemy)), *reversed(picks.formations(army))]
    if army.state.fights:
        named.append(picks.shown(army, enemy))
    name = next((name for name in named if name in army.formations and army.owner(name) == enemy), "")
    return [activations.offer_spoiling(name)] if name else []


def _has(army: Army, player: Player) -> str:
    """Return what a side has left to activate and to fight with."""
    given, left = army.state.pools_of(player)
    points = [f"{left[pool]} {pool}" for pool in w.ALLOTMENTS if left.get(pool)]
    if w.AIR in given or w.AIR in left:
        points.append(counted(left.get(w.AIR, 0), "air point"))
    if army.moving and army.owner(army.moving) == player and (whole := arty.whole(army, army.moving)):
        points.append(f"Arty {arty.left(army, army.moving, army.progress(army.moving).snafu)} of {whole}")
    if player in army.state.stopped:
        points.append("has stopped")
    return f"{army.player(player)}:  {'  ·  '.join(points)}" if points else ""
