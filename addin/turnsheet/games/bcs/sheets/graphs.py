"""The Pictures screen, and the figures behind it. A graph's range is fixed, so each table keeps its height."""

from collections import Counter
from collections.abc import Iterator, Sequence

from turnsheet.engine.rules import Views
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army.army import Army
from turnsheet.games.bcs.charts import schemas as t
from turnsheet.games.bcs.players import PLAYERS
from turnsheet.games.bcs.sheets.sums import LOST, LUCK, REPLACED, Sums
from turnsheet.games.bcs.turn.forecast import last_turn
from turnsheet.games.bcs.turn.pools import value_of
from turnsheet.screens import top
from turnsheet.screens.blocks import Gap, Graph, beside, stack
from turnsheet.screens.screen import Screen
from turnsheet.tables.dates import short
from turnsheet.tables.schema import TableSpec
from turnsheet.tables.table import Cells

_COLUMNS = 26  # a longer game puts several turns in each
_BARS = 10
_STEPS, _LUCK = t.TURN_GRAPHS.headings[1:5], t.TURN_GRAPHS.headings[5:]

TABLES = (t.SERIES_NAMES, t.TURN_GRAPHS, t.LOSS_GRAPH, t.POINT_GRAPH)

SCREEN = Screen(
    "Pictures",
    stack(
        top.titled(
            "Pictures",
            "These follow the Log. Luck is how many pips a side's dice have shown above their average, or below it.",
        ),
        Gap(),
        beside(
            Graph(
                "Steps lost and replaced", t.TURN_GRAPHS, "column", _STEPS, "Steps", t.SERIES_NAMES, rows=12, width=48
            ),
            Graph("Steps lost, by formation", t.LOSS_GRAPH, "bar", ("Steps lost",), rows=12),
            gap=1,
        ),
        Gap(),
        beside(
            Graph("Luck, over all the dice", t.TURN_GRAPHS, "line", _LUCK, "Pips", t.SERIES_NAMES, rows=12, width=48),
            Graph("Points spent, and your counters", t.POINT_GRAPH, "bar", ("Points",), rows=12),
            gap=1,
        ),
    ),
    "look",
)


def views(army: Army, sums: Sums) -> Views:
    names = [f"{army.player(player)} {figure}" for figure in ("lost", "replaced", "luck") for player in PLAYERS]
    return {
        t.SERIES_NAMES.name: [names],
        t.TURN_GRAPHS.name: _padded(t.TURN_GRAPHS, list(_by_turn(army, sums)), _COLUMNS),
        t.LOSS_GRAPH.name: _padded(t.LOSS_GRAPH, _by_formation(army, sums), _BARS),
        t.POINT_GRAPH.name: _padded(t.POINT_GRAPH, _points(army, sums)[:_BARS], _BARS),
    }


def _padded(spec: TableSpec, rows: Sequence[Cells], height: int) -> list[Cells]:
    width = len(spec.columns)
    return [(*row, *[None] * (width - len(row))) for row in (*rows, *[()] * (height - len(rows)))]


def _by_turn(army: Army, sums: Sums) -> Iterator[Cells]:
    last = last_turn(army)
    size = -(-last // _COLUMNS)
    for first in range(1, last + 1, size):
        label, end = short(army.calendar.day_of(first)), min(first + size, last + 1)
        if first > max(army.state.turn, 1):
            yield (label,)
            continue
        turns = range(first if first > 1 else 0, end)  # the first column has the set-up too
        steps = (max(sums.of(player, turns, figure), 0) for figure in (LOST, REPLACED) for player in PLAYERS)
        yield label, *steps, *(sums.of(player, range(end), LUCK) for player in PLAYERS)


def _by_formation(army: Army, sums: Sums) -> list[Cells]:
    lost = Counter(dict.fromkeys(army.formations, 0))
    for (formation, _), steps in sums.losses.items():
        lost[formation] += steps
    ranked = [(name, max(steps, 0)) for name, steps in lost.most_common()]
    if len(ranked) > _BARS:
        ranked[_BARS - 1 :] = [("All others", sum(steps for _, steps in ranked[_BARS - 1 :]))]
    return list(ranked)


def _points(army: Army, sums: Sums) -> list[Cells]:
    counters = [(each.title, round(float(value_of(army.state, each)), 4)) for each in army.charts.counters]
    spent = [
        (f"{name} {pool}", sums.spent[name, pool])
        for pool in (w.AIR, w.ARTY, w.AV, w.NON_AV)
        for name in map(army.player, army.players)
    ]
    return [*counters, *spent]
