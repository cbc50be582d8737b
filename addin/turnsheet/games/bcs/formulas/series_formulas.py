"""Computes the series' formulas. Formulas.bas gives the same answers, word for word."""

from fractions import Fraction
from typing import Any

from msgspec.structs import replace

from turnsheet.engine.arguments import operand, switch
from turnsheet.engine.commands import Arg, Query
from turnsheet.engine.dice import Dice
from turnsheet.engine.formulas import Answer, Formula, Lookup, Param, Wrong, one_of, read, words
from turnsheet.errors import Malformed
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.activation import terrain
from turnsheet.games.bcs.army.army import BcsScene
from turnsheet.games.bcs.charts import schemas as t
from turnsheet.games.bcs.formulas.lookups import by_date, lookups
from turnsheet.games.bcs.sheets import trackers
from turnsheet.games.bcs.title import Title
from turnsheet.games.bcs.turn.weather import TRAFFICABILITY
from turnsheet.tables.values import FACES, Cell, choice, count, fold, is_blank


def _face(given: int | None, pool: str, pools: Lookup) -> int | None:
    """Return the die asked for, or else this turn's. With no game running it is a fresh one."""
    if given is not None:
        return given
    if all(is_blank(die) for _, die in pools.rows("This turn", "Die")):
        return Dice().roll(0, "formula").total
    rolled = pools.find("This turn", pool, "Die")
    return None if is_blank(rolled) else pools.figure(rolled, pool)


def _by_die(column: str, face: int | None, chart: Lookup) -> int:
    return 0 if face is None else chart.figure(chart.find("Die", face, column), f"die {face}, {column}")


def air(weather: str, die: int | None, chart: Lookup, pools: Lookup) -> Answer:
    return _by_die(weather, _face(die, w.AIR, pools), chart)


def repl(pool: str, die: int | None, chart: Lookup, pools: Lookup) -> Answer:
    return _by_die(pool, _face(die, pool, pools), chart)


def _terrains(chart: Lookup) -> list[str]:
    return [words(name) for (name,) in chart.rows("Terrain")]


def _cost(chart: Lookup, name: str, movement: str) -> terrain.Cost:
    complaint = f"The {chart.title} table has no cost for {name}, {movement}"
    return read(chart.find("Terrain", name, movement), terrain.cost, complaint)


def _as_number(points: Fraction) -> Cell:
    return points.numerator if points.denominator == 1 else float(points)


def terrain_effect(name: Cell, column: Cell, chart: Lookup) -> Answer:
    found = one_of(name, "Terrain", _terrains(chart))
    heading = one_of(column, "Movement type", w.MOVEMENT_TYPES + w.TERRAIN_EFFECTS)
    cell = words(chart.find("Terrain", found, heading))
    if heading in w.TERRAIN_EFFECTS:
        return cell or "No"
    price = _cost(chart, found, heading)
    return price if isinstance(price, str) else cell if cell.startswith("+") else _as_number(price)


def _path(movement: str, lines: Cell, chart: Lookup) -> terrain.Path:
    steps = terrain.steps_of(str(lines or "").splitlines(), _terrains(chart))
    used = dict.fromkeys(name for step in steps for name in step)
    kinds = {name: words(chart.find("Terrain", name, "Kind")).capitalize() for name in used}
    barriers = [name for name in used if fold(chart.find("Terrain", name, t.BARRIER)) == "yes"]
    return terrain.add_up(steps, {name: (kinds[name], _cost(chart, name, movement)) for name in used}, barriers)


def move(movement: str, lines: Cell, chart: Lookup) -> Answer:
    path = _path(movement, lines, chart)
    return str(path) if path.ending else _as_number(path.points)


def move_check(movement: str, allowance: int, trafficability: str, snafu: str, lines: Cell, chart: Lookup) -> Answer:
    return terrain.verdict(_path(movement, lines, chart), movement, allowance, trafficability, snafu == "Yes")


def move_query(
    scene: BcsScene,
    movement: str,
    path: list[str],
    allowance: int | None = None,
    trafficability: str | None = None,
    snafu: bool = False,
) -> tuple[dict[str, Any], list[str]]:
    chart, going = scene.charts.terrain, trafficability or scene.state.trafficability
    try:
        steps = terrain.steps_of(path, chart)
        costs = {name: (row.kind, row.costs[movement]) for name, row in chart.items()}
        total = terrain.add_up(steps, costs, [name for name, row in chart.items() if row.is_barrier])
    except Wrong as wrong:
        raise Malformed(f"{wrong}.") from None
    check = None if allowance is None else terrain.verdict(total, movement, allowance, going, snafu)
    effects = {name: dict(chart[name].effects) for step in steps for name in step}
    lines = [f"{name}: " + ", ".join(f"{key} {cell}" for key, cell in row.items()) for name, row in effects.items()]
    heading = [f"Cost: {total}", check] if check else [f"Cost: {total}"]
    return {"cost": str(total), "check": check, "effects": effects}, heading + lines


MOVE_QUERY = Query(
    "move",
    "add up a path's movement cost",
    move_query,
    args=(
        operand("movement", "Leg, Tac or Truck", choice(*w.MOVEMENT_TYPES)),
        operand("path", "each hex entered, such as Open, Open+Stream or '48 x Primary Road'", many=True),
        Arg("allowance", "the printed movement allowance", count),
        replace(TRAFFICABILITY, help="Normal or Poor; the default is this turn's"),
        switch("snafu", "the formation has a Partial SNAFU"),
    ),
)


_DIE = Param(
    "die", "1 to 6. Left out, it is this turn's die", optional=True, label="The die", limits=(FACES[0], FACES[-1])
)
_WEATHER = Param("weather", "Poor, Normal or Good. Left out, it is today's", label="Weather", options=w.WEATHERS)
_MOVEMENT = Param("movement_type", "Leg, Tac or Truck", label="Movement type", options=w.MOVEMENT_TYPES)
_PATH = Param(
    "terrain", "Each hex entered, such as Open, Open+Stream or 48 x Primary Road, or a column of them", "list"
)


def formulas(title: Title) -> tuple[Formula, ...]:
    """Return a title's formulas: the computed ones, and then those that only look something up."""
    prefix = title.formula_prefix
    computed = (
        Formula(
            f"{prefix}_AIR",
            "Air points for this turn's die, or a given one, in a weather. With no game running it rolls.",
            air,
            (replace(_WEATHER, left_out=f"{prefix}_WEATHER"), _DIE),
            (t.AIR_POINTS, trackers.POOLS),
            by_player=(t.AIR_POINTS, trackers.POOLS),
        ),
        Formula(
            f"{prefix}_REPL",
            "Replacement steps for this turn's die, or a given one. With no game running it rolls.",
            repl,
            (Param("kind", "AV or Non-AV", label="Kind", options=(w.AV, w.NON_AV)), _DIE),
            (t.REPLACEMENTS, trackers.POOLS),
            by_player=(t.REPLACEMENTS, trackers.POOLS),
        ),
        Formula(
            f"{prefix}_TERRAIN",
            "A cell of the Terrain Effects chart.",
            terrain_effect,
            (
                Param("terrain", "As on the chart"),
                Param("movement_type", "Leg, Tac or Truck; or Combat, Blocking or Key"),
            ),
            (t.TERRAIN,),
        ),
        Formula(
            f"{prefix}_MOVE",
            "The movement points that a path costs.",
            move,
            (_MOVEMENT, _PATH),
            (t.TERRAIN,),
            revision=2,
        ),
        Formula(
            f"{prefix}_MOVE_CHECK",
            "Whether a path fits a movement allowance.",
            move_check,
            (
                _MOVEMENT,
                Param("allowance", "The printed movement allowance", label="The allowance", limits=(0, 999)),
                Param("trafficability", "Normal or Poor", label="Trafficability", options=w.TRAFFICABILITIES),
                Param("partial_snafu", "Yes or No", label="Partial SNAFU", options=("Yes", "No")),
                _PATH,
            ),
            (t.TERRAIN,),
            revision=2,
        ),
    )
    return (*computed, *lookups(prefix), *by_date(title))
