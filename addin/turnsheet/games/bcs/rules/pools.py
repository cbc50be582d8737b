"""Spending air points."""

from turnsheet.errors import Illegal, counted
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.rules.army import Army, BcsMove
from turnsheet.games.campaign.army import need_a_turn
from turnsheet.games.campaign.effects import PointsLeft
from turnsheet.games.campaign.players import called


def spend_air(move: BcsMove, points: int = 1, player: str | None = None) -> None:
    """Unless a player is named, they are those of the formation that is moving, or else the first player's."""
    need_a_turn(move)
    army = Army(move)
    moving = army.under_way
    whose = called(move.charts.players, player) if player else army.owner(moving[-1] if moving else "")
    left, side = move.state.pools_of(whose).left.get(w.AIR, 0), move.charts.whose(whose)
    if points > left:
        raise Illegal(f"{side}That takes {counted(points, 'air point')}, and this turn has {left} left.")
    sentence = f"{side}{counted(points, 'air point')} spent; {left - points} left."
    move.log("air spent", sentence, PointsLeft(whose, w.AIR, left - points), value=points)
