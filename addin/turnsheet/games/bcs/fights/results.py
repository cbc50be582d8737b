"""What a row of the Combat or the Engagement chart does in one fight."""

from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army.unit import Unit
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


def shared_out(result: Result, victims: Sequence[Unit]) -> tuple[Counter[Unit], int]:
    """Return the steps that each unit loses, and how many the defender has yet to choose.

    The first falls on the lead.
    """
    lost = Counter(victims if result.each else ())
    for left in range(result.enemy, 0, -1):
        alive = [unit for unit in victims if lost[unit] != unit.steps]
        if len(alive) > 1 and left < result.enemy:
            return lost, left
        lost.update(alive[:1])
    return lost, 0


class Chances(NamedTuple):
    """That of a loss is the chance of at least one step."""

    you_lose: Fraction = Fraction(0)
    they_lose: Fraction = Fraction(0)
    they_retreat: Fraction = Fraction(0)
    you_lose_more: Fraction = Fraction(0)  # than one step
    they_lose_more: Fraction = Fraction(0)
    support_drops: Fraction = Fraction(0)


def chances_of(odds: Counter[Result]) -> Chances:
    def chance(happens: Callable[[Result], object]) -> Fraction:
        return Fraction(sum(ways for result, ways in odds.items() if happens(result)), odds.total())

    return Chances(
        you_lose=chance(lambda result: result.own),
        they_lose=chance(lambda result: result.enemy or result.each),
        they_retreat=chance(lambda result: result.retreat),
        you_lose_more=chance(lambda result: result.own > 1),
        they_lose_more=chance(lambda result: result.enemy > 1),
        support_drops=chance(lambda result: result.dropped),
    )
