"""The Terrain Effects chart, and adding up a path in exact fractions."""

import re
from collections.abc import Collection, Iterable, Mapping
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
_NUMBER = re.compile(r"\+?([0-9]{1,3})(?:/([1-9][0-9]?)|[.,]([0-9]{1,3}))?")
Cost = Fraction | str
STOP_COST = 4


class Feature(NamedTuple):
    kind: str
    costs: Mapping[str, Cost]
    effects: Mapping[str, str]
    is_barrier: bool  # which no road crosses


def cost(value: Cell) -> Cost:
    words = fold(value)
    if words in _WORDS:
        return _WORDS[words]
    if match := _NUMBER.fullmatch(words):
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
            row.maybe(t.BARRIER, choice("Yes", "No")) == "Yes",
        )
        for name, row in table.keyed(t.TERRAIN.headings, text).items()
    }


class Path(NamedTuple):
    points: Fraction
    ending: str = ""  # STOP, ALL or PROHIBITED
    at: str = ""  # the terrain that ends it
    hexes: int = 0

    def __str__(self) -> str:
        if self.ending == PROHIBITED:
            return f"Prohibited: {self.at}"
        return f"{mixed(self.points)}, and a STOP" if self.ending == STOP else self.ending or mixed(self.points)


def steps_of(lines: Iterable[str], chart: Iterable[str]) -> list[list[str]]:
    """Return the features of each hex or hexside entered.

    A line joins them by '+', and may begin with a count: '48 x'.
    """
    options, steps = list(chart), []
    for line in map(tidy, lines):
        hexes = re.match("([0-9]{1,3}) ?[xX]", line)
        parts = line[hexes.end() if hexes else 0 :].split("+")
        steps += [[one_of(part, "Terrain", options) for part in parts if part.strip()]] * int(hexes[1] if hexes else 1)
    return [step for step in steps if step]


def add_up(steps: list[list[str]], chart: Mapping[str, tuple[str, Cost]], barriers: Collection[str]) -> Path:
    """Add up what a path costs. `chart` gives each terrain's kind, and its cost for one movement type."""
    if not steps:
        raise Wrong("Name the terrain of each hex entered, such as Open or Open+Stream")
    path = Path(Fraction(0))
    for step in steps:
        if path.ending == STOP:
            raise Wrong(f"The path goes on past a STOP in {path.at}, which ends the move")
        path = _enter(path, step, chart, barriers)
        if path.ending == PROHIBITED:
            return path
    hexes = sum(any(chart[name][0] != w.HEXSIDE for name in step) for step in steps)
    if path.ending == ALL and hexes > 1:
        raise Wrong(f"{path.at} takes the whole allowance, so it can only be a move of one hex")
    return path._replace(hexes=hexes)


def _enter(path: Path, step: list[str], chart: Mapping[str, tuple[str, Cost]], barriers: Collection[str]) -> Path:
    """Return the path with one more step.

    A unit pays for the dearest terrain of the hex, plus the hexside. On a road it pays for that alone.
    """
    priced = [name for name in dict.fromkeys(step) if chart[name][1] != OTHER]
    sides = [name for name in priced if chart[name][0] == w.HEXSIDE or name in barriers]
    grounds = [name for name in priced if name not in sides]
    if roads := [name for name in grounds if chart[name][0] == w.ROAD]:
        grounds = [min(roads, key=lambda name: _dearness(chart[name][1]))]
        sides = [name for name in sides if name in barriers]
    if not grounds and len(sides) < len(set(step)):
        other = next(name for name in step if name not in priced)
        raise Wrong(f"{other} uses the other terrain in its hex: name that too, as in {other}+Open")
    paid_for = list(sides)
    if grounds:
        paid_for.append(max(grounds, key=lambda name: _dearness(chart[name][1])))
    for name in paid_for:
        price = chart[name][1]
        if price == PROHIBITED:
            return Path(Fraction(0), PROHIBITED, name)
        if isinstance(price, Fraction):
            path = path._replace(points=path.points + price)
            continue
        if price == STOP:
            path = path._replace(points=path.points + STOP_COST)
        if path.ending != ALL:
            path = path._replace(ending=price, at=name)
    return path


def _dearness(price: Cost) -> Fraction:
    """Return a key to compare costs by. A STOP is dearer than any number, since it also ends the move."""
    return Fraction(1000 + WORDS.index(price)) if isinstance(price, str) else price


def verdict(path: Path, movement: str, allowance: int, trafficability: str, snafu: bool) -> str:
    """Say in words whether a path fits an allowance. A Partial SNAFU, or Poor going for a Truck, halves it once."""
    halved = snafu or (movement == "Truck" and trafficability == "Poor")
    limit = Fraction(allowance, 2 if halved else 1)
    if path.ending == PROHIBITED:
        return str(path)
    if path.ending == ALL:
        return f"Allowed: it takes all {mixed(limit)}"
    spent = f"{mixed(path.points)} of {mixed(limit)}"
    if path.points > limit:
        return f"Too far: {spent}" if path.hexes > 1 else f"Allowed as a move of one hex: {spent}"
    return f"Allowed: {spent}{f', and it stops in {path.at}' if path.ending else ''}"
