"""A player's points for this turn: rolling for them, and correcting them."""

from collections.abc import Sequence

from turnsheet.engine.dice import Roll
from turnsheet.games.campaign.army import AnyMove, need_a_turn
from turnsheet.games.campaign.effects import PointsGiven, PointsLeft
from turnsheet.games.campaign.players import Player
from turnsheet.games.campaign.roll_tables import PointsByFace
from turnsheet.tables import names
from turnsheet.tables.values import choice


def rolled_points(player: Player, pool: str, column: PointsByFace, roll: Roll) -> PointsGiven:
    return PointsGiven(player, pool, column[roll.total], all_faces=sum(column.values()))


def correct_pool(move: AnyMove, player: Player, pools: Sequence[str], asked: str, points: int) -> None:
    need_a_turn(move)
    asked = asked.replace("_", "-")
    pool = names.resolve(asked, pools, "pool") if names.fitting(asked, pools) else choice(*pools)(asked)
    sentence = f"{pool} left is corrected from {move.state.pools_of(player).left.get(pool, 0)} to {points}."
    move.log("correction", sentence, PointsLeft(player, pool, points), value=points)
