"""The figures behind the graphs on the Pictures sheet. A graph's range is fixed, so each table keeps its height."""

from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction

from turnsheet.engine.rules import Views
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army.army import Army
from turnsheet.games.bcs.charts import schemas as t
from turnsheet.games.bcs.players import Player
from turnsheet.games.bcs.sheets.history import Played
from turnsheet.games.bcs.turn.forecast import Day, last_turn
from turnsheet.tables.dates import short
from turnsheet.tables.schema import TableSpec
from turnsheet.tables.table import Cells
from turnsheet.tables.values import FACES

_COLUMNS = 26  # a longer game puts several turns in each
_BARS = 10


def views(army: Army, player: Player, turns: Mapping[int, Played], days: list[Day]) -> Views:
    kept = player in army.players
    return {
        t.name_for(player, t.BY_TURN): _padded(t.BY_TURN, list(_by_turn(army, turns, days)) if kept else [], _COLUMNS),
        t.name_for(player, t.BY_FORMATION): _padded(t.BY_FORMATION, _by_formation(army, player, turns), _BARS),
    }


def _padded(spec: TableSpec, rows: list[Cells], height: int) -> list[Cells]:
    width = len(spec.columns)
    return [(*row, *[None] * (width - len(row))) for row in (*rows, *[()] * (height - len(rows)))]


def _spans(army: Army) -> Iterator[tuple[str, range]]:
    last = last_turn(army)
    size = -(-last // _COLUMNS)
    for turn in range(1, last + 1, size):
        yield short(army.calendar.day_of(turn)), range(turn, min(turn + size, last + 1))


def _by_turn(army: Army, turns: Mapping[int, Played], days: list[Day]) -> Iterator[Cells]:
    coming = {day.turn: day for day in days}
    rolled, expected = 0, Fraction(0)
    for label, span in _spans(army):
        played = [turns[turn] for turn in span if turn in turns]
        ahead = [coming[turn] for turn in span if turn in coming]
        steps = sum(day.spread(pool).expected for day in ahead for pool in (w.AV, w.NON_AV))
        rolled += sum(turn.rolled for turn in played)
        expected += Fraction(sum(turn.all_faces for turn in played), len(FACES))
        # A column that is half played stops at today on both lines, so that they can be compared.
        expected += 0 if played else steps + sum(day.spread(w.AIR).expected for day in ahead)
        lost = sum(turn.lost.total() for turn in ([*played, turns[0]] if span.start == 1 else played))
        available = steps + sum(turn.given[w.AV] + turn.given[w.NON_AV] for turn in played)
        replaced = sum(turn.replaced for turn in played)
        luck = rolled if played else None, round(float(expected), 4)
        yield label, max(lost, 0), replaced, *luck, round(float(available), 4)


def _by_formation(army: Army, player: Player, turns: Mapping[int, Played]) -> list[Cells]:
    lost = Counter(dict.fromkeys((name for name in army.formations if army.owner(name) == player), 0))
    for played in turns.values():
        lost.update(played.lost)
    units = Counter(unit.formation for unit in army.units if unit.owner == player)
    ranked: list[tuple[str, int, int | None]] = [
        (name or "Independent", max(steps, 0), units[name]) for name, steps in lost.most_common()
    ]
    if len(ranked) > _BARS:
        # Their units together would dwarf every other bar.
        ranked[_BARS - 1 :] = [("All others", sum(steps for _, steps, _ in ranked[_BARS - 1 :]), None)]
    return list(ranked)


def counters(army: Army, turns: Mapping[int, Played]) -> Views:
    """Where the first few counters stood as each turn ended."""
    charted = army.charts.counters[: len(t.COUNTER_NAMES.columns)]
    values = [counter.start + turns[0].counted.get(counter.key, 0) for counter in charted]
    rows: list[Cells] = []
    for label, span in _spans(army) if charted else ():
        played = [turns[turn] for turn in span if turn in turns]
        values = [
            value + sum(turn.counted.get(c.key, 0) for turn in played) for c, value in zip(charted, values, strict=True)
        ]
        rows.append((label, *(round(float(value), 4) for value in values if played)))
    return {
        t.COUNTER_NAMES.name: _padded(t.COUNTER_NAMES, [[counter.title for counter in charted]], 1),
        t.BY_COUNTER.name: _padded(t.BY_COUNTER, rows, _COLUMNS),
    }
