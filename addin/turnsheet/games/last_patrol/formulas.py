"""The TLP_ formulas. Formulas.bas gives the same answers, word for word."""

from turnsheet.engine.formulas import Answer, Find, Formula, Lookup, Param, Wrong, number
from turnsheet.games.last_patrol import schemas as t
from turnsheet.games.last_patrol import words as w
from turnsheet.games.last_patrol.rules.charts import at_night
from turnsheet.tables.values import Cell, is_blank

_MOST = 99
# By the words that a formula takes for each, which include those of the Units sheet.
_CONDITIONS = {w.NORMAL: w.NORMAL, "Light": w.LIGHT, "Heavy": w.HEAVY, w.LIGHT: w.LIGHT, w.HEAVY: w.HEAVY}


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


def buffalo_move(
    river_hexes: int, other_cost: int | None, damage: str | None, settings: Lookup, chart: Lookup
) -> Answer:
    cost = river_hexes * _setting(settings, t.RIVER_COST) + (other_cost or 0)
    condition = _CONDITIONS[damage or w.NORMAL]
    if condition == w.HEAVY and river_hexes:
        raise Wrong("The river would destroy a heavily damaged Water Buffalo")
    lost = chart.find("Condition", condition, "Movement lost")
    movement = _setting(settings, t.MOVEMENT) - (0 if is_blank(lost) else chart.figure(lost, condition))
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
            Param(
                "damage",
                "Light or Heavy. Left out, it has none",
                optional=True,
                label="Damage",
                options=tuple(_CONDITIONS),
            ),
        ),
        (t.SETTINGS, t.VEHICLE_DAMAGE),
        revision=2,
    ),
    Formula(
        "TLP_WINNER", "American, German or Undecided.", Find("first", ("Winner",), if_empty=w.UNDECIDED), (), (t.NOW,)
    ),
)
