"""The figures behind the graphs on the Pictures sheet. A graph's range is fixed, so each table keeps its height."""

from collections import Counter
from collections.abc import Mapping

from turnsheet.engine.rules import Views
from turnsheet.games.bcs import schemas as t
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.rules.army import Army
from turnsheet.games.bcs.rules.forecast import last_turn
from turnsheet.games.bcs.sheets.history import Played
from turnsheet.tables.dates import short
from turnsheet.tables.table import Cells
from turnsheet.tables.values import FACES

_COLUMNS = 26  # a longer game puts several turns in each
_BARS = 10


def views(army: Army, turns: Mapping[int, Played]) -> Views:
    return {t.BY_TURN.name: _by_turn(army, turns), t.BY_FORMATION.name: _by_formation(army, turns)}


def _by_turn(army: Army, turns: Mapping[int, Played]) -> list[Cells]:
    charts, last = army.charts, last_turn(army)
    size = -(-last // _COLUMNS)
    air = sum(charts.air[army.state.weather].values())
    replacements = sum(sum(column.values()) for column in charts.replacements.values())
    rows: list[Cells] = []
    rolled = all_faces = 0
    for first in range(1, last + 1, size):
        span = range(first, min(first + size, last + 1))
        played = [turns[turn] for turn in span if turn in turns]
        rolled += sum(turn.rolled for turn in played)
        all_faces += sum(turn.all_faces for turn in played)
        # A column that is half played stops at today on both lines, so that they can be compared.
        all_faces += 0 if played else sum(air + replacements * (turn > 1) for turn in span)
        lost = sum(turn.lost.total() for turn in played + [turns[0]] * (first == 1))
        replaced = sum(turn.replaced for turn in played)
        expected = round(all_faces / len(FACES), 4)
        to_come = sum(turn > 1 for turn in span if turn not in turns)
        available = sum(turn.given[w.AV] + turn.given[w.NON_AV] for turn in played) + to_come * replacements / len(
            FACES
        )
        label = short(army.calendar.day_of(first))
        rows.append((label, max(lost, 0), replaced, rolled if played else None, expected, round(available, 4)))
    return rows + [(None,) * 6] * (_COLUMNS - len(rows))


def _by_formation(army: Army, turns: Mapping[int, Played]) -> list[Cells]:
    lost = Counter(dict.fromkeys(army.formations, 0))
    for played in turns.values():
        lost.update(played.lost)
    units = Counter(unit.formation for unit in army.units)
    ranked: list[tuple[str, int, int | None]] = [
        (name or "Independent", max(steps, 0), units[name]) for name, steps in lost.most_common()
    ]
    if len(ranked) > _BARS:
        # Their units together would dwarf every other bar.
        ranked[_BARS - 1 :] = [("All others", sum(steps for _, steps, _ in ranked[_BARS - 1 :]), None)]
    return [*ranked, *[(None, None, None)] * (_BARS - len(ranked))]
