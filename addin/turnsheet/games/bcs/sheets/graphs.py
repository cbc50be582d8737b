"""The Pictures screen, and the figures behind it. A graph's range is fixed, so each table keeps its height."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

from turnsheet.engine.rules import Views
from turnsheet.engine.stages import Showing
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army.army import Army
from turnsheet.games.bcs.charts import schemas as t
from turnsheet.games.bcs.players import FIRST, PLAYERS, SECOND, Player
from turnsheet.games.bcs.sheets.history import Played
from turnsheet.games.bcs.sheets.sums import LOST, LUCK, REPLACED, Sums
from turnsheet.games.bcs.turn.forecast import Day, last_turn
from turnsheet.games.bcs.turn.pools import value_of
from turnsheet.screens import top
from turnsheet.screens.blocks import Block, Gap, Graph, Label, beside, stack
from turnsheet.screens.content import Toned
from turnsheet.screens.grid import Tone
from turnsheet.screens.screen import Screen
from turnsheet.tables.dates import short
from turnsheet.tables.schema import TableSpec
from turnsheet.tables.table import Cells
from turnsheet.tables.values import Cell

_COLUMNS = 26  # a longer game puts several turns in each
_BARS = 10
_TONES: dict[Player, Tone] = {FIRST: "side 1", SECOND: "side 2"}
_KEY = tuple(
    Label(f"key_{side}", "on the bar", (tone,), centred=True, width=7, rows=top.BAR_ROWS)
    for side, tone in _TONES.items()
)

TABLES = (t.SERIES_NAMES, t.TURN_GRAPHS, t.LOSS_GRAPH, t.POINT_GRAPH)


def _of_each_side(*figures: str) -> tuple[str, ...]:
    return tuple(f"{side} {figure}" for figure in figures for side in t.SIDES)


def _card(
    name: str, title: str, table: TableSpec, kind: Literal["column", "bar", "line"], series: tuple[str, ...]
) -> Block:
    """Return a graph, and under it the line that tells what it shows, or will."""
    graph = Graph(title, table, kind, series, names=t.SERIES_NAMES, rows=11)
    return stack(graph, Label(f"under_{name}", "aside", ("plain",), centred=True))


SCREEN = Screen(
    "Pictures",
    stack(
        beside(top.titled("Pictures", "These follow the Log."), *_KEY),
        Gap(),
        beside(
            _card("arrivals", "Units that arrive", t.TURN_GRAPHS, "column", _of_each_side("arrivals")),
            _card("steps", "Steps lost and replaced", t.TURN_GRAPHS, "column", _of_each_side("lost", "replaced")),
            gap=1,
        ),
        Gap(),
        beside(
            _card("formations", "Steps lost, by formation", t.LOSS_GRAPH, "bar", t.SIDES),
            _card("luck", "Luck, over all the dice", t.TURN_GRAPHS, "line", _of_each_side("luck")),
            _card("points", "Points spent, and your counters", t.POINT_GRAPH, "bar", (*t.SIDES, t.SHARED)),
            gap=1,
        ),
    ),
    "look",
)


def showing(army: Army, sums: Sums) -> Showing:
    words: dict[str, str | Toned] = {
        "under_arrivals": "The turns to come are without any units that must first be rolled for.",
        "under_steps": "No losses yet. Each turn's losses and replacements will show here.",
        "under_formations": "The formations that suffer most will show here.",
        "under_luck": "From the first roll on, this shows who has had the better dice.",
        "under_points": "The points that you spend will show here.",
    }
    if any(sums.losses.values()):
        words["under_steps"] = "Dark bars are losses, and pale bars are replacements."
        words["under_formations"] = "All losses so far, replaced or not."
    if army.state.turn:
        words["under_luck"] = "The pips that a side's dice have shown above their average, or below it."
    if _points(army, sums):
        words["under_points"] = "Points are those of the whole game, and counters are as they stand."
    return Showing(words | {f"key_{side}": Toned(f"■ {army.player(side)}", _TONES[side]) for side in army.players})


def views(
    army: Army, sums: Sums, turns: Mapping[Player, Mapping[int, Played]], days: Mapping[Player, list[Day]]
) -> Views:
    sides = [army.player(player) for player in PLAYERS]
    names = [f"{side} {figure}" for figure in t.BY_TURN for side in sides]
    arrivals = {
        player: {turn: len(played.arrivals) for turn, played in turns[player].items() if turn}
        | {day.turn: len(day.arrivals) for day in days[player]}
        for player in PLAYERS
    }
    return {
        t.SERIES_NAMES.name: [[*names, *sides, t.SHARED]],
        t.TURN_GRAPHS.name: _padded(t.TURN_GRAPHS, list(_by_turn(army, sums, arrivals)), _COLUMNS),
        t.LOSS_GRAPH.name: _padded(t.LOSS_GRAPH, _by_formation(army, sums), _BARS),
        t.POINT_GRAPH.name: _padded(t.POINT_GRAPH, _points(army, sums)[:_BARS], _BARS),
    }


def _padded(spec: TableSpec, rows: Sequence[Cells], height: int) -> list[Cells]:
    width = len(spec.columns)
    return [(*row, *[None] * (width - len(row))) for row in (*rows, *[()] * (height - len(rows)))]


def _by_turn(army: Army, sums: Sums, arrivals: Mapping[Player, Mapping[int, int]]) -> Iterator[Cells]:
    last = last_turn(army)
    size = -(-last // _COLUMNS)
    for first in range(1, last + 1, size):
        end = min(first + size, last + 1)
        turns = range(first if first > 1 else 0, end)  # the first column has the set-up too
        so_far: list[Cell] = [None] * (3 * len(PLAYERS))
        if first <= max(army.state.turn, 1):
            so_far = [max(sums.of(player, turns, figure), 0) for figure in (LOST, REPLACED) for player in PLAYERS]
            so_far += [sums.of(player, range(end), LUCK) if player in army.players else None for player in PLAYERS]
        arriving = (sum(arrivals[player].get(turn, 0) for turn in turns) for player in PLAYERS)
        yield short(army.calendar.day_of(first)), *so_far, *arriving


def _bar(label: str, amount: float, player: Player | None) -> Cells:
    """Return a row whose amount stands again in its side's column, or after those if it is neither's."""
    return label, amount, *[None] * (PLAYERS.index(player) if player else len(PLAYERS)), amount


def _by_formation(army: Army, sums: Sums) -> list[Cells]:
    lost: Counter[tuple[Player, str]] = Counter()
    for (formation, _), steps in sums.losses.items():
        if formation in army.formations:
            lost[army.owner(formation), formation] += steps
    for player in army.players:  # the rest of a side's losses were in no formation that the game still has
        in_formations = sum(steps for (side, _), steps in lost.items() if side == player)
        lost[player, w.INDEPENDENT] += int(sums.of(player, range(army.state.turn + 1), LOST)) - in_formations
    ranked = [(side, name, steps) for (side, name), steps in lost.most_common() if steps > 0]
    named = ranked if len(ranked) <= _BARS else ranked[: _BARS - len(army.players)]
    others: Counter[Player] = Counter()
    for side, _, steps in ranked[len(named) :]:
        others[side] += steps
    return [
        *(_bar(name, steps, side) for side, name, steps in named),
        *(_bar(f"Other {army.player(side)}", steps, side) for side, steps in sorted(others.items())),
    ]


def _points(army: Army, sums: Sums) -> list[Cells]:
    counters = [
        _bar(each.title, round(float(value_of(army.state, each)), 4), None if each.players[1:] else each.players[0])
        for each in army.charts.counters
    ]
    spent = [
        _bar(f"{army.player(player)} {pool}", points, player)
        for pool in (w.AIR, w.ARTY, w.AV, w.NON_AV)
        for player in army.players
        if (points := sums.spent[army.player(player), pool])
    ]
    return [*counters, *spent]
