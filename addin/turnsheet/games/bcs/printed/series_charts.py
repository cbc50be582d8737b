"""The Activations, Terrain, Air Points and Replacements charts, as the series' books print them."""

import re
from collections.abc import Callable, Sequence
from datetime import date
from typing import NamedTuple

from turnsheet.engine.dice import ONE_DIE
from turnsheet.errors import Faults, Malformed, counted, listed
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.activation.terrain import cost
from turnsheet.games.bcs.army.army import BcsMove
from turnsheet.games.bcs.charts import schemas as t
from turnsheet.games.bcs.players import Player
from turnsheet.games.bcs.roll_tables import spellings
from turnsheet.games.bcs.roll_tables.printed import read_printed
from turnsheet.tables.dates import full
from turnsheet.tables.grid import Grid, Line, Spot, filled, is_lone, left_out
from turnsheet.tables.schema import TableSpec
from turnsheet.tables.table import Cells
from turnsheet.tables.values import FACES, Cell, bare, count, fold, quoted, text, unmarked, yes_no


class Headed(NamedTuple):
    """A chart from its row of headings on."""

    above: Grid
    headings: Line
    places: dict[str, int]  # of the columns that it must have
    rows: Grid
    unused: list[Spot]


def _headed(grid: Grid, columns: Sequence[str]) -> Headed | None:
    """From the first row in which each column has a heading that begins with its name."""
    for top, line in enumerate(grid):
        words = [f"{fold(unmarked(spot.value))} " for spot in line]
        places = {
            name: place for name in columns for place, each in enumerate(words) if each.startswith(f"{fold(name)} ")
        }
        if len(places) == len(columns):
            under = [row for row in grid[top + 1 :] if [spot.words for spot in row] != [spot.words for spot in line]]
            unused = [spot for row in under if is_lone(row) for spot in filled(row)]
            return Headed(grid[:top], line, places, [row for row in under if not is_lone(row)], unused)
    return None


def _figure(value: Cell) -> int:
    return count(unmarked(value)) if bare(value) else 0


def _activations(move: BcsMove, chart: Headed, player: Player) -> tuple[list[Cells], str]:
    """Its rows take the place of those for the same dates, and the others stay."""
    calendar, faults = move.charts.calendar, Faults()
    old = move.charts.allotments[player]
    rows: dict[tuple[date, date], Cells] = {}
    for line in chart.rows:
        with faults.gathered():
            if spellings.names_turns(chart.headings[0].value):
                turns = line[0].get(lambda cell: spellings.turns(cell, calendar))
                final = calendar.turn_of(calendar.end) if calendar.end else spellings.HIGHEST
                spans = [(calendar.day_of(max(first, 1)), calendar.day_of(min(last, final))) for first, last in turns]
            else:
                spans = line[0].get(lambda cell: spellings.days(cell, calendar))
                spans = [span for span in spans if abs(span[0].year - calendar.start.year) <= 1] or spans
            for first, last in spans:
                if any(first <= end and start <= last for start, end in rows):
                    raise Malformed("These dates overlap those of a row above.", line[0].where)
                only = next((each.primary_only_for for each in old if each[:2] == (first, last)), None)
                points = [line[place].get(_figure) for place in chart.places.values()]
                rows[first, last] = [full(first), full(last), *points, only or None]
    faults.refuse()
    kept = {
        (each.first, each.last): [
            full(each.first),
            full(each.last),
            *each.points.values(),
            each.primary_only_for or None,
        ]
        for each in old
        if not any(each.first <= last and first <= each.last for first, last in rows)
    }
    used = [0, *chart.places.values()]
    chart.unused.extend(spot for place, spot in enumerate(chart.headings) if place not in used)
    return [row for _, row in sorted((kept | rows).items())], f"{counted(len(rows), 'row')} of dates"


def _terrain(move: BcsMove, chart: Headed, player: Player) -> tuple[list[Cells], str]:
    faults, rows, guessed = Faults(), list[Cells](), list[str]()
    kinds = {fold(name): feature.kind for name, feature in move.charts.terrain.items()}
    effects = _effect_columns(chart)
    for line in chart.rows:
        with faults.gathered():
            name, costs = text(unmarked(line[0].get(text))), [line[place] for place in chart.places.values()]
            prices = [spot.get(_price) for spot in costs]
            kind = kinds.get(fold(name)) or _kind(name, prices)
            guessed += [f"{name} is a {kind}"] if fold(name) not in kinds and kind != w.TERRAIN_KINDS[0] else []
            rows.append(
                [
                    name,
                    kind,
                    *prices,
                    *(line[effects[e]].get(_effect) if e in effects else "No" for e in w.TERRAIN_EFFECTS),
                ]
            )
    faults.refuse()
    used = [0, *chart.places.values(), *effects.values()]
    chart.unused.extend(spot for place, spot in enumerate(chart.headings) if place not in used)
    read = f"{counted(len(rows), 'terrain')}, with {listed([*chart.places, *effects], 'and')}"
    return rows, read + (f". Check the Kind that is guessed: {listed(guessed, 'and')}" if guessed else "")


def _effect_columns(chart: Headed) -> dict[str, int]:
    """A heading's first line can stand above it, and be out of step, so there only the order of the words counts."""
    free = [place for place in range(1, len(chart.headings)) if place not in chart.places.values()]
    found = {
        name: place for name in w.TERRAIN_EFFECTS for place in free if fold(name) in fold(chart.headings[place].value)
    }
    above = " ".join(fold(spot.value) for line in chart.above[-1:] for spot in line)
    others = sorted(
        (name for name in w.TERRAIN_EFFECTS if name not in found and fold(name) in above),
        key=lambda name: above.index(fold(name)),
    )
    return found | dict(zip(others, (place for place in free if place not in found.values()), strict=False))


def _price(value: Cell) -> str:
    words = re.sub("(?<=[0-9])[ ]?[\u2044]", "/", str(unmarked(value) or ""))
    words = {"½": "1/2", "¼": "1/4", "⅓": "1/3", "¾": "3/4"}.get(words.strip(), words)
    cost(value if isinstance(value, date) else words)
    return text(words)


def _kind(name: str, prices: Sequence[str]) -> str:
    if re.search(r"\b(road|track|trail|rr|rail\w*|highway)s?\b", fold(name)):
        return w.ROAD
    is_a_side = any(price.startswith("+") for price in prices) or re.search("river|stream|barrier|hexside", fold(name))
    return w.HEXSIDE if is_a_side else w.TERRAIN_KINDS[0]


def _effect(value: Cell) -> str:
    if re.fullmatch(r"yes ?(\(1\)|¹)", fold(value)):
        return "Yes (1)"
    return "Yes" if bare(value) and yes_no(unmarked(value)) else "No"


def _by_die(move: BcsMove, chart: Headed, player: Player) -> tuple[list[Cells], str]:
    printed = read_printed([chart.headings, *chart.rows], "This chart", ONE_DIE, None, move.charts.calendar, False)
    table, faults, rows = printed.periods[0].rows, Faults(), list[Cells]()
    columns = [text(unmarked(chart.headings[place].value)) for place in chart.places.values()]
    if len(printed.periods) > 1 or not {*columns} <= {*table.columns}:
        raise Malformed("This chart needs a column of rolls, and one row for each.", chart.headings[0].where)
    for face in FACES:
        bands = [
            next((each for each in table.columns[name] if each.low <= face <= each.high), None) for name in columns
        ]
        with faults.gathered(chart.headings[0].where):
            if None in bands:
                raise Malformed(f"This chart has no row for a roll of {face}.")
            rows.append([face, *(Spot(each.result, each.result_at).get(_figure) for each in bands if each)])
    faults.refuse()
    chart.unused.extend(spot for spot in chart.headings if spot.words in table.columns and spot.words not in columns)
    return rows, listed(chart.places, "and")


class SeriesChart(NamedTuple):
    spec: TableSpec
    columns: Sequence[str]
    read: Callable[[BcsMove, Headed, Player], tuple[list[Cells], str]]
    of_a_player: bool = True


CHARTS = (
    SeriesChart(t.ACTIVATIONS, (w.PRIMARY, w.SECONDARY), _activations),
    SeriesChart(t.TERRAIN, w.MOVEMENT_TYPES, _terrain, of_a_player=False),
    SeriesChart(t.AIR_POINTS, w.WEATHERS, _by_die),
    SeriesChart(t.REPLACEMENTS, (w.AV, w.NON_AV), _by_die),
)


def called(name: str) -> SeriesChart | None:
    return next((chart for chart in CHARTS if bare(name) in (bare(chart.spec.name), bare(chart.spec.title))), None)


def with_its_headings(grid: Grid) -> SeriesChart | None:
    return next((chart for chart in CHARTS if _headed(grid, chart.columns)), None)


def fill(move: BcsMove, chart: SeriesChart, grid: Grid, player: Player) -> str:
    """Gives how it was read."""
    headed = _headed(grid, chart.columns)
    if not headed or not headed.rows:
        cause = f"{chart.spec.title} needs the headings {listed(chart.columns, 'and')}, and rows under them."
        raise Malformed(f"{cause} This begins with {quoted(filled(grid[0])[0].value)}.", grid[0][0].where)
    rows, read = chart.read(move, headed, player)
    move.rewritten[t.name_for(player, chart.spec) if chart.of_a_player else chart.spec.name] = rows
    whose = f"{move.charts.players[player - 1]} " if chart.of_a_player else ""
    marked = [spot.words for line in headed.rows for spot in line if unmarked(spot.value) != spot.value]
    marks = f" Turnsheet does not follow the footnotes, as of {listed(marked[:4], 'and')}." if marked else ""
    return f"Read the {whose}{chart.spec.title} chart: {read}.{left_out(headed.unused)}{marks}"
