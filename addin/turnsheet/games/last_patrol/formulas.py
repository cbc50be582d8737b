"""The TLP_ formulas. Formulas.bas gives the same answers, word for word."""

from turnsheet.engine.formulas import Answer, Find, Formula, Lookup, Param, Wrong, number
from turnsheet.games.last_patrol import schemas as t
from turnsheet.games.last_patrol import words as w
from turnsheet.games.last_patrol.rules.charts import at_night
from turnsheet.tables.values import Cell, is_blank

_MOST = 99


def _setting(settings: Lookup, name: str) -> int:
    return settings.figure(settings.find("Setting", name, "Value"), name)


def _shown(now: Lookup, column: str) -> Cell:
    return next(now.rows(column), [None])[0]


def night_range(hexes: int, round_number: Cell, settings: Lookup, now: Lookup) -> Answer:
    if is_blank(round_number):
        asked = max(now.figure(_shown(now, "Round"), "Round"), 1)
    else:
        asked = number(round_number, "The round", 1, _setting(settings, t.ROUNDS))
    if asked > _setting(settings, t.LAST_NIGHT):
        return hexes
    divisor = number(_setting(settings, t.NIGHT_DIVISOR), t.NIGHT_DIVISOR, 1, _MOST)
    return at_night(hexes, divisor, _setting(settings, t.SHORTEST_RANGE))


def buffalo_move(river_hexes: int, other_cost: int | None, settings: Lookup) -> Answer:
    cost = river_hexes * _setting(settings, t.RIVER_COST) + (other_cost or 0)
    movement = _setting(settings, t.MOVEMENT)
    if cost > movement:
        raise Wrong(f"That move costs {cost}, and a Water Buffalo has a movement of {movement}")
    return movement - cost


FORMULAS = (
    Formula(
        "TLP_RANGE",
        "A range as the light allows: halved at night.",
        night_range,
        (
            Param("normal_range", "The range by day, in hexes", label="The range", limits=(1, _MOST)),
            Param("round_number", "The round; the default is the one being played", optional=True),
        ),
        (t.SETTINGS, t.NOW),
    ),
    Formula(
        "TLP_BUFFALO_MOVE",
        "The movement points that a Water Buffalo has left.",
        buffalo_move,
        (
            Param("river_hexes", "How many river hexes it enters", label="River hexes", limits=(0, _MOST)),
            Param(
                "other_cost",
                "The movement points that it spends on land",
                optional=True,
                label="The other cost",
                limits=(0, _MOST),
            ),
        ),
        (t.SETTINGS,),
    ),
    Formula(
        "TLP_WINNER", "American, German or Undecided.", Find("first", ("Winner",), if_empty=w.UNDECIDED), (), (t.NOW,)
    ),
)
