"""The PLS_ formulas. Formulas.bas gives the same answers, word for word."""

from datetime import date
from fractions import Fraction
from typing import Any

from turnsheet.core import names
from turnsheet.core.dates import full
from turnsheet.core.dice import Dice
from turnsheet.core.errors import Malformed, listed
from turnsheet.core.formulas import Answer, Formula, Lookup, Param, Wrong, number, one_of, read, words
from turnsheet.core.values import FACES, Cell, fold, is_blank
from turnsheet.games.pls import tables as t
from turnsheet.games.pls import terrain
from turnsheet.games.pls import words as w
from turnsheet.games.pls.army import PlsScene

_MOST_SHOWN = 6


def _face(given: Cell, pool: str, pools: Lookup) -> int | None:
    """The die asked for, or else this turn's. With no game running it is a fresh one."""
    if not is_blank(given):
        return number(given, "The die", FACES[0], FACES[-1])
    if is_blank(pools.find("This turn", w.AIR, "Die")):
        return Dice().roll(0, "formula").face
    rolled = pools.find("This turn", pool, "Die")
    return None if is_blank(rolled) else pools.figure(rolled, pool)


def _by_die(column: str, face: int | None, chart: Lookup) -> int:
    return 0 if face is None else chart.figure(chart.find("Die", face, column), f"die {face}, {column}")


def air(weather: Cell, die: Cell, chart: Lookup, pools: Lookup) -> Answer:
    return _by_die(one_of(weather, "Weather", w.WEATHERS), _face(die, w.AIR, pools), chart)


def repl(kind: Cell, die: Cell, chart: Lookup, pools: Lookup) -> Answer:
    pool = one_of(kind, "Kind", (w.AV, w.NON_AV))
    return _by_die(pool, _face(die, pool, pools), chart)


def _date_in(table: Lookup, value: Cell) -> date:
    return read(value, w.day, f"The {table.title} table has a date that cannot be read")


def _day(given: Cell, today: Lookup) -> date:
    if is_blank(given):
        return _date_in(today, next(today.rows("Date"), [None])[0])
    return read(given, w.day, f"The date must have its month spelled out, such as 4 Jan {w.YEAR}")


def allotment(
    kind: Cell, day: Cell, today: Lookup, chart: Lookup, declared: Lookup, terms: Lookup, points: Lookup
) -> Answer:
    pool, when = one_of(kind, "Type", w.ALLOTMENTS), _day(day, today)
    if pool in (w.PRIMARY, w.SECONDARY):
        for first, last, figure in chart.rows("From", "To", pool):
            if _date_in(chart, first) <= when <= _date_in(chart, first if is_blank(last) else last):
                return chart.figure(figure, pool)
        raise Wrong(f"The Activations table has no row for {full(when)}")
    total = 0
    for entry, name in declared.rows("Entry", "Surge"):
        turns = (when - _date_in(declared, entry)).days
        if 0 <= turns < terms.figure(terms.find("Surge", name, "Duration"), "Duration"):
            column = f"{'Later' if turns else 'Entry'} {pool}"
            total += points.figure(points.find("Surge", name, column), column)
    return total


def arrivals(day: Cell, today: Lookup, chart: Lookup, extra: Lookup) -> Answer:
    when, columns = _day(day, today), ("Unit", "Formation", "Entry area")
    found = [
        cells
        for at, action, *cells in chart.rows("Date", "Action", *columns)
        if _date_in(chart, at) == when and fold(action) in ("arrive", "return")
    ] + [cells for at, *cells in extra.rows("Date", *columns) if _date_in(extra, at) == when]
    spilled: list[list[Cell]] = [[words(cell) for cell in cells] for cells in (columns, *found)]
    return spilled if found else "No arrivals"


def status(unit: Cell, oob: Lookup) -> Answer:
    if is_blank(unit):
        raise Wrong("Give a unit's name, as on the OOB sheet")
    statuses = {str(name): cell for name, cell in oob.rows("Unit", "Status")}
    found = names.fitting(words(unit), statuses)
    if not found:
        raise Wrong(f"No unit on the OOB sheet is called {words(unit)}")
    if len(found) > 1:
        more = ["more"] if len(found) > _MOST_SHOWN else []
        raise Wrong(f"{words(unit)} fits {listed(found[:_MOST_SHOWN] + more, 'and')}")
    return words(statuses[found[0]])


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
    return terrain.add_up(steps, {name: (kinds[name], _cost(chart, name, movement)) for name in used})


def move(movement_type: Cell, lines: Cell, chart: Lookup) -> Answer:
    path = _path(one_of(movement_type, "Movement type", w.MOVEMENT_TYPES), lines, chart)
    return str(path) if path.ending else _as_number(path.points)


def move_check(movement_type: Cell, allowance: Cell, going: Cell, snafu: Cell, lines: Cell, chart: Lookup) -> Answer:
    movement = one_of(movement_type, "Movement type", w.MOVEMENT_TYPES)
    points = number(allowance, "The allowance", 0, 999)
    trafficability = one_of(going, "Trafficability", w.TRAFFICABILITIES)
    partial = one_of(snafu, "Partial SNAFU", ("Yes", "No")) == "Yes"
    return terrain.verdict(_path(movement, lines, chart), movement, points, trafficability, partial)


def move_query(
    scene: PlsScene,
    movement: str,
    path: list[str],
    allowance: int | None = None,
    trafficability: str | None = None,
    snafu: bool = False,
) -> tuple[dict[str, Any], list[str]]:
    chart, going = scene.charts.terrain, trafficability or scene.state.trafficability
    try:
        steps = terrain.steps_of(path, chart)
        total = terrain.add_up(steps, {name: (row.kind, row.costs[movement]) for name, row in chart.items()})
    except Wrong as wrong:
        raise Malformed(f"{wrong}.") from None
    check = None if allowance is None else terrain.verdict(total, movement, allowance, going, snafu)
    effects = {name: dict(chart[name].effects) for step in steps for name in step}
    lines = [f"{name}: " + ", ".join(f"{key} {cell}" for key, cell in row.items()) for name, row in effects.items()]
    return {"cost": str(total), "check": check, "effects": effects}, [
        f"Cost: {total}",
        *filter(None, [check]),
        *lines,
    ]


_DIE = Param("die", "1 to 6. Left out, it is this turn's die", optional=True)
_DAY = Param("on_date", "Such as 4 Jan. Left out, it is this turn's date", "date", optional=True)
_MOVEMENT = Param("movement_type", "Leg, Tac or Truck")
_PATH = Param("terrain", "Each hex entered, such as Open or Open+Stream, or a column of them", "list")

FORMULAS = (
    Formula(
        "PLS_AIR",
        "Air points for this turn's die, or a given one, in a weather. With no game running it rolls.",
        air,
        (Param("weather", "Poor, Normal or Good"), _DIE),
        (t.AIR_POINTS, t.POOLS),
    ),
    Formula(
        "PLS_REPL",
        "Replacement steps for this turn's die, or a given one. With no game running it rolls.",
        repl,
        (Param("kind", "AV or Non-AV"), _DIE),
        (t.REPLACEMENTS, t.POOLS),
    ),
    Formula(
        "PLS_ALLOTMENT",
        "The activations allotted on a date, with any surge that has been declared.",
        allotment,
        (Param("activation_type", "Primary, Secondary, Surge or Response"), _DAY),
        (t.TODAY, t.ACTIVATIONS, t.SURGE_STATES, t.SURGES, t.SURGE_ALLOTMENTS),
    ),
    Formula(
        "PLS_ARRIVALS",
        "A table of the units that arrive on a date, with formation and entry area.",
        arrivals,
        (_DAY,),
        (t.TODAY, t.ORDER_OF_ARRIVAL, t.EXTRA_ARRIVALS),
    ),
    Formula(
        "PLS_TERRAIN",
        "A cell of the Terrain Effects chart.",
        terrain_effect,
        (
            Param("terrain", "As on the chart"),
            Param("movement_type", "Leg, Tac or Truck; or Combat, Blocking or Key"),
        ),
        (t.TERRAIN,),
    ),
    Formula(
        "PLS_STATUS",
        "A unit's status, such as in play or destroyed.",
        status,
        (Param("unit", "Its name, or whole words of it that fit one unit"),),
        (t.OOB,),
    ),
    Formula("PLS_MOVE", "The movement points that a path costs.", move, (_MOVEMENT, _PATH), (t.TERRAIN,)),
    Formula(
        "PLS_MOVE_CHECK",
        "Whether a path fits a movement allowance.",
        move_check,
        (
            _MOVEMENT,
            Param("allowance", "The printed movement allowance"),
            Param("trafficability", "Normal or Poor"),
            Param("partial_snafu", "Yes or No"),
            _PATH,
        ),
        (t.TERRAIN,),
    ),
)
