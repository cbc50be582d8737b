"""The TLP_ formulas. Formulas.bas gives the same answers, word for word."""

from turnsheet.core.formulas import Answer, Formula, Lookup, Param, Wrong, number, words
from turnsheet.core.values import Cell, is_blank
from turnsheet.games.last_patrol import tables as t
from turnsheet.games.last_patrol import words as w

_MOST = 99


def _setting(settings: Lookup, name: str) -> int:
    return settings.figure(settings.find("Setting", name, "Value"), name)


def _shown(now: Lookup, column: str) -> Cell:
    return next(now.rows(column), [None])[0]


def night_range(normal_range: Cell, round_number: Cell, settings: Lookup, now: Lookup) -> Answer:
    hexes = number(normal_range, "The range", 1, _MOST)
    if is_blank(round_number):
        asked = max(now.figure(_shown(now, "Round"), "Round"), 1)
    else:
        asked = number(round_number, "The round", 1, _setting(settings, t.ROUNDS))
    if asked > _setting(settings, t.LAST_NIGHT):
        return hexes
    divisor = number(_setting(settings, t.NIGHT_DIVISOR), t.NIGHT_DIVISOR, 1, _MOST)
    return min(max(hexes // divisor, _setting(settings, t.SHORTEST_RANGE)), hexes)


def buffalo_move(river_hexes: Cell, other_cost: Cell, settings: Lookup) -> Answer:
    hexes = number(river_hexes, "River hexes", 0, _MOST)
    other = 0 if is_blank(other_cost) else number(other_cost, "The other cost", 0, _MOST)
    cost = hexes * _setting(settings, t.RIVER_COST) + other
    movement = _setting(settings, t.MOVEMENT)
    if cost > movement:
        raise Wrong(f"That move costs {cost}, and a Water Buffalo has a movement of {movement}")
    return movement - cost


def winner(now: Lookup) -> Answer:
    return words(_shown(now, "Winner")) or w.UNDECIDED


FORMULAS = (
    Formula(
        "TLP_RANGE",
        "A range as the light allows: halved at night.",
        night_range,
        (
            Param("normal_range", "The range by day, in hexes"),
            Param("round_number", "The round; the default is the one being played", optional=True),
        ),
        (t.SETTINGS, t.NOW),
    ),
    Formula(
        "TLP_BUFFALO_MOVE",
        "The movement points that a Water Buffalo has left.",
        buffalo_move,
        (
            Param("river_hexes", "How many river hexes it enters"),
            Param("other_cost", "The movement points that it spends on land", optional=True),
        ),
        (t.SETTINGS,),
    ),
    Formula("TLP_WINNER", "American, German or Undecided.", winner, (), (t.NOW,)),
)
