"""The Terrain Effects chart, and adding up a path in exact fractions."""

import re
from collections.abc import Iterable, Mapping
from datetime import date
from fractions import Fraction
from typing import NamedTuple

from turnsheet.engine.formulas import Wrong, one_of
from turnsheet.errors import Malformed, listed
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.charts import schemas as t
from turnsheet.games.bcs.turn.amounts import mixed
from turnsheet.tables.table import Table
from turnsheet.tables.values import Cell, choice, fold, quoted, text, tidy

WORDS = STOP, ALL, PROHIBITED, OTHER = "STOP", "All", "P", "ot"
_WORDS = {word.lower(): word for word in WORDS}
_FIGURE = re.compile(r"\+?([0-9]{1,3})(?:/([1-9][0-9]?)|[.,]([0-9]{1,3}))?")
Cost = Fraction | str


class Feature(NamedTuple):
    kind: str
    costs: Mapping[str, Cost]
    effects: Mapping[str, str]


def cost(value: Cell) -> Cost:
    words = fold(value)
    if words in _WORDS:
        return _WORDS[words]
    if match := _FIGURE.fullmatch(words):
        return Fraction(f"{match[1]}.{match[3]}") if match[3] else Fraction(int(match[1]), int(match[2] or 1))
    advice = " A spreadsheet turns 1/2 into a date: type '1/2, with the apostrophe." if isinstance(value, date) else ""
    raise Malformed(f"Found {quoted(value)}, but a cost is a number, a fraction, {listed(WORDS)}.{advice}")


def read_terrain(table: Table) -> dict[str, Feature]:
    effect = choice("Yes", "Yes (1)", "No")
    return {
        name: Feature(
            row.get("Kind", choice(*w.TERRAIN_KINDS)),
            {column: row.get(column, cost) for column in w.MOVEMENT_TYPES},
            {column: row.maybe(column, effect) or "No" for column in w.TERRAIN_EFFECTS},
        )
        for name, row in table.keyed(t.TERRAIN.headings, text).items()
    }


class Path(NamedTuple):
    points: Fraction
    ending: str = ""  # STOP, ALL or PROHIBITED
    at: str = ""  # the terrain that ends it

    def __str__(self) -> str:
        if self.ending == PROHIBITED:
            return f"Prohibited: {self.at}"
        if self.ending == STOP:
            return f"{mixed(self.points)} + STOP" if self.points else STOP
        return self.ending or mixed(self.points)


def steps_of(lines: Iterable[str], chart: Iterable[str]) -> list[list[str]]:
    """The features of each hex or hexside entered. A line joins them by '+', and may begin with a count: '48 x'."""
    options, steps = list(chart), []
    for line in map(tidy, lines):
        hexes = re.match("([0-9]{1,3}) ?[xX]", line)
        parts = line[hexes.end() if hexes else 0 :].split("+")
        steps += [[one_of(part, "Terrain", options) for part in parts if part.strip()]] * int(hexes[1] if hexes else 1)
    return [step for step in steps if step]


def add_up(steps: list[list[str]], chart: Mapping[str, tuple[str, Cost]]) -> Path:
    """What a path costs. `chart` gives each terrain's kind, and its cost for one movement type."""
    if not steps:
        raise Wrong("Name the terrain of each hex entered, such as Open or Open+Stream")
    path = Path(Fraction(0))
    for step in steps:
        if path.ending == STOP:
            raise Wrong(f"The path goes on past a STOP in {path.at}: see rule 4.1e")
        path = _enter(path, step, chart)
        if path.ending == PROHIBITED:
            return path
        if path.ending == ALL and (len(steps) > 1 or path.points):
            raise Wrong(f"{path.at} takes the whole allowance: the chart does not settle a move with more in it")
    return path


def _enter(path: Path, step: list[str], chart: Mapping[str, tuple[str, Cost]]) -> Path:
    priced = [name for name in dict.fromkeys(step) if chart[name][1] != OTHER]
    sides = [name for name in priced if chart[name][0] == w.HEXSIDE]
    grounds = [name for name in priced if name not in sides]
    if roads := [name for name in grounds if chart[name][0] == w.ROAD]:  # through any terrain, and over a bridge
        grounds, sides = roads, []
    if not grounds and len(sides) < len(set(step)):
        other = next(name for name in step if name not in priced)
        raise Wrong(f"{other} uses the other terrain in its hex: name that too, as in {other}+Open")
    if len(grounds) > 1:
        raise Wrong(f"The chart does not settle {grounds[0]} with {grounds[1]}: name only what the unit pays for")
    for name in (*sides, *grounds):
        price = chart[name][1]
        if price == PROHIBITED:
            return Path(Fraction(0), PROHIBITED, name)
        path = Path(path.points, price, name) if isinstance(price, str) else path._replace(points=path.points + price)
    return path


def verdict(path: Path, movement: str, allowance: int, trafficability: str, snafu: bool) -> str:
    """Whether a path fits an allowance, in words. A Partial SNAFU, or Poor going for a Truck, halves it once."""
    halved = snafu or (movement == "Truck" and trafficability == "Poor")
    limit = Fraction(allowance, 2 if halved else 1)
    if path.ending == PROHIBITED:
        return str(path)
    if path.ending == ALL:
        return f"Allowed: it takes all {mixed(limit)}"
    spent = f"{mixed(path.points)} of {mixed(limit)}"
    if limit.denominator > 1 and allowance // 2 < path.points <= allowance // 2 + 1:
        return f"Not settled: {spent}, and the chart does not say how a halved allowance rounds"
    if path.points > limit:
        return f"Too far: {spent}"
    if path.ending == STOP:
        return f"Not settled: {spent}, and then a STOP in {path.at}, which rule 4.1e prices"
    return f"Allowed: {spent}"
