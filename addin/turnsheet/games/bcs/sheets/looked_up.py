"""The small tables in which the formulas look up the game in hand. A value that is left out is the first row's."""

from collections.abc import Iterator, Mapping

from turnsheet.engine.rules import Views
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.activation import arty
from turnsheet.games.bcs.army.army import Army
from turnsheet.games.bcs.charts import schemas as t
from turnsheet.games.bcs.players import PLAYERS, Player
from turnsheet.games.bcs.sheets.history import Played
from turnsheet.games.bcs.sheets.sums import Sums
from turnsheet.games.bcs.turn.forecast import Day
from turnsheet.games.bcs.turn.pools import value_of
from turnsheet.tables.dates import full
from turnsheet.tables.table import Cells
from turnsheet.tables.values import plain


def views(
    army: Army, sums: Sums, turns: Mapping[Player, Mapping[int, Played]], days: Mapping[Player, list[Day]]
) -> Views:
    losses = {(name, 0): 0 for name in (*army.formations, w.INDEPENDENT)} | sums.losses
    found: dict[str, list[Cells]] = {
        t.POINTS_LEFT.name: list(_left(army)),
        t.LOSSES.name: [(formation, turn, steps) for (formation, turn), steps in losses.items()],
    }
    if not army.charts.title.year:
        found[t.ALLOTTED.name], found[t.ARRIVING.name] = _by_date(army, turns, days)
    return found


def _left(army: Army) -> Iterator[Cells]:
    for player in PLAYERS:
        name, left = army.player(player), army.state.pools_of(player).left
        yield from ((pool, name, left.get(pool, 0)) for pool in w.POOLS)
        yield w.ARTY, name, arty.unassigned(army, player)
        counters = (counter for counter in army.charts.counters if player in counter.players)
        yield from ((counter.name, name, plain(float(value_of(army.state, counter)))) for counter in counters)


def _by_date(
    army: Army, turns: Mapping[Player, Mapping[int, Played]], days: Mapping[Player, list[Day]]
) -> tuple[list[Cells], list[Cells]]:
    """Each turn's allotments and arrivals, for a game whose charts' dates only Python can read. Today's come first."""
    allotted: list[Cells] = []
    arriving: list[Cells] = []
    for player in army.players:
        played = [(turn, turns[player][turn].given, turns[player][turn].arrivals) for turn in turns[player] if turn]
        for turn, given, arrivals in (*played[::-1], *((d.turn, d.allotments, d.arrivals) for d in days[player])):
            key = full(army.calendar.day_of(turn)), army.player(player)
            allotted.append((*key, *(None if given is None else given.get(pool, 0) for pool in w.ALLOTMENTS)))
            arriving += [(*key, *listing) for listing in arrivals] or [(*key, None, None, None)]
    return allotted, arriving
