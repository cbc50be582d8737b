"""What a row of the Combat or the Engagement chart does in one fight."""

from typing import NamedTuple

from turnsheet.errors import counted
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.charts.charts import ResultRow


class Result(NamedTuple):
    own: int = 0  # steps that the attacker or the firer loses
    enemy: int = 0
    each: bool = False  # every defending unit loses a step, in place of a situational retreat
    retreat: str = ""  # w.SITUATIONAL or w.FORCED
    dropped: bool = False
    traffic: bool = False
    also: str = ""  # words for the player to carry out


def of_row(row: ResultRow, prepared: bool, holds: bool) -> Result:
    """Apply a row to a defender that may be in Prepared Defense. One that `holds` makes no situational retreat."""
    stays = holds and row.retreat == w.SITUATIONAL
    return Result(
        own=row.own_if_prepared if prepared else row.own,
        enemy=row.enemy,
        each=stays,
        retreat="" if stays else row.retreat,
        dropped=row.drops,
        traffic=row.traffic,
        also=row.also,
    )


def steps_from(steps: int, whom: str) -> str:
    return f"take {counted(steps, 'step')} from {whom}"
