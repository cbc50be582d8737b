"""Fills the small tables in which the formulas look up the game. A value that is left out is the first row's."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from datetime import date, timedelta
from typing import Any

from turnsheet.engine.formulas import ANY_OTHER_DAY
from turnsheet.engine.rules import Views
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.activation import arty
from turnsheet.games.bcs.army.army import Army
from turnsheet.games.bcs.army.arrivals import HEAVY_ENTRY
from turnsheet.games.bcs.charts import schemas as t
from turnsheet.games.bcs.players import FIRST, PLAYERS, Player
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
    sides = [(army.player(player), kind) for player in PLAYERS for kind in (w.AV, w.NON_AV)]
    found: dict[str, list[Cells]] = {
        t.POINTS_LEFT.name: list(_left(army)),
        t.LOSSES.name: _losses([(name,) for name in (*army.formations, w.INDEPENDENT)], sums.losses),
        t.SIDE_LOSSES.name: _losses(sides, sums.side_losses),
        t.UNIT_LOSSES.name: _unit_losses(army, sums),
    }
    if army.charts.title.year:
        found[t.ALLOTTED.name] = list(_allotted_by_day(army))
        found[t.ARRIVING.name] = list(_arriving_by_day(army, turns, days))
    else:
        found[t.ALLOTTED.name], found[t.ARRIVING.name] = _by_turn(army, turns, days)
    return found


def _losses(everyone: Iterable[tuple[str, ...]], lost: Mapping[Any, int]) -> list[Cells]:
    """Return a row for each who has lost steps on a turn. The rest have one too, so that their names are known."""
    nothing = {(*who, 0): 0 for who in everyone}
    return [(*who_and_when, steps) for who_and_when, steps in {**nothing, **lost}.items()]


def _unit_losses(army: Army, sums: Sums) -> list[Cells]:
    by_unit: dict[str, list[str]] = {name: [] for name in army.names}
    for (name, turn), steps in sums.unit_losses.items():
        by_unit.setdefault(name, []).append(f"turn {turn}:{steps}")
    return [(name, " ".join(turns)) for name, turns in by_unit.items()]


def _left(army: Army) -> Iterator[Cells]:
    for player in PLAYERS:
        name, left = army.player(player), army.state.pools_of(player).left
        yield from ((pool, name, left.get(pool, 0)) for pool in w.POOLS)
        yield w.ARTY, name, arty.unassigned(army, player)
        counters = (counter for counter in army.charts.counters if player in counter.players)
        yield from ((counter.name, name, plain(float(value_of(army.state, counter)))) for counter in counters)


def _by_turn(
    army: Army, turns: Mapping[Player, Mapping[int, Played]], days: Mapping[Player, list[Day]]
) -> tuple[list[Cells], list[Cells]]:
    """Return each turn's allotments and arrivals, for a campaign of the player's own. Today's come first."""
    allotted: list[Cells] = []
    arriving: list[Cells] = []
    for player in army.players:
        played = [(turn, turns[player][turn].given, turns[player][turn].arrivals) for turn in turns[player] if turn]
        for turn, given, arrivals in (*played[::-1], *((d.turn, d.allotments, d.arrivals) for d in days[player])):
            key = full(army.calendar.day_of(turn)), army.player(player)
            allotted.append((*key, *(None if given is None else given.get(pool, 0) for pool in w.ALLOTMENTS)))
            arriving += [(*key, *_with_its_formation(each)) for each in arrivals] or [(*key, None, None, None)]
    return allotted, arriving


def _with_its_formation(listing: Cells) -> Cells:
    unit, formation, entry = listing
    return unit, formation or w.INDEPENDENT, entry


def _allotted_by_day(army: Army) -> Iterator[Cells]:
    """Yield the rows for a FindOnDay, with each day that the Activations chart or a declared surge gives anything."""
    points: dict[tuple[date, Player], dict[str, int]] = defaultdict(dict)
    for player, rows in army.charts.allotments.items():
        for row in rows:
            for day in _days(army, row.first, row.last):
                points[day, player] |= row.points
    for (day, player), surge_points in _surge_points(army).items():
        points[day, player] |= surge_points
    usual = {w.SURGE: 0, w.RESPONSE: 0}
    yield full(army.today), army.player(FIRST), *[None] * len(w.ALLOTMENTS)
    for player in PLAYERS:
        yield ANY_OTHER_DAY, army.player(player), *map(usual.get, w.ALLOTMENTS)
    for day in sorted({army.today, *(day for day, _ in points)}):
        for player in PLAYERS:
            yield full(day), army.player(player), *map((usual | points[day, player]).get, w.ALLOTMENTS)


def _surge_points(army: Army) -> dict[tuple[date, Player], Counter[str]]:
    points: dict[tuple[date, Player], Counter[str]] = defaultdict(Counter)
    for name, surge in army.charts.surges.items():
        declared = army.state.surges.get(name)
        if declared is None or declared.entry is None:
            continue
        first, last = army.calendar.day_of(declared.entry), army.calendar.day_of(declared.entry + surge.duration - 1)
        for day in _days(army, first, last):
            for player, given in (surge.on_entry if day == first else surge.later).items():
                points[day, player].update(given)
    return points


def _days(army: Army, first: date, last: date) -> list[date]:
    """Return the days from one to the other, but for those too far from today for a formula to ask about."""
    first, last = max(first, date(army.today.year - 2, 1, 1)), min(last, date(army.today.year + 2, 12, 31))
    return [first + timedelta(number) for number in range((last - first).days + 1)]


def _arriving_by_day(
    army: Army, turns: Mapping[Player, Mapping[int, Played]], days: Mapping[Player, list[Day]]
) -> Iterator[Cells]:
    """Yield the rows for a FindOnDay: the chart's arrivals, and then those that play has brought."""
    units: dict[tuple[date, Player], list[Cells]] = defaultdict(list)
    for order in army.charts.orders:
        if order.day and order.action in (w.ARRIVE, w.RETURN):
            units[order.day, order.player].append((order.unit, order.formation, order.entry))
    for player in PLAYERS:
        for turn, played in turns[player].items():
            if turn and played.extra:
                units[army.calendar.day_of(turn), player] += played.extra
        for coming in days[player]:
            if heavy := [listing for listing in coming.arrivals if listing.entry == HEAVY_ENTRY]:
                units[coming.day, player] += heavy
    nobody = (None, None, None)
    yield full(army.today), army.player(FIRST), *nobody
    for player in PLAYERS:
        yield ANY_OTHER_DAY, army.player(player), *nobody
    for day in sorted({army.today, *(day for day, _ in units)}):
        for player in PLAYERS:
            for listing in list(map(_with_its_formation, units[day, player])) or [nobody]:
                yield full(day), army.player(player), *listing
