"""Spending air points, and correcting any pool."""

from turnsheet.errors import Illegal, counted
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.rules.army import Army, BcsMove
from turnsheet.games.campaign.army import need_a_turn
from turnsheet.games.campaign.effects import PointsLeft
from turnsheet.games.campaign.players import FIRST
from turnsheet.games.campaign.pools import correct_pool


def spend_air(move: BcsMove, points: int = 1) -> None:
    need_a_turn(move)
    left = Army(move).pools.left.get(w.AIR, 0)
    if points > left:
        raise Illegal(f"That takes {counted(points, 'air point')}, and this turn has {left} left.")
    sentence = f"{counted(points, 'air point')} spent; {left - points} left."
    move.log("air spent", sentence, PointsLeft(FIRST, w.AIR, left - points), value=points)


def set_pool(move: BcsMove, pool: str, points: int) -> None:
    correct_pool(move, FIRST, w.POOLS, pool, points)
