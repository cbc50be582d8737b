"""The player's own counters, such as victory points, and the pools that only their own tables fill."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from turnsheet.games.bcs import kinds
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.players import PLAYERS, Player, for_whom
from turnsheet.games.bcs.roll_tables.tables import GameTable
from turnsheet.games.bcs.turn.amounts import number
from turnsheet.tables.schema import Column, chart
from turnsheet.tables.shared import YES_NO
from turnsheet.tables.table import Table
from turnsheet.tables.values import fold, text, yes_no

COUNTERS = chart(
    "Counters",
    "Your counters",
    Column("Counter", names=kinds.OWN),
    Column("Start", centred=True),
    Column("Lapses", centred=True, choices=YES_NO),
    Column("For", centred=True, names=(kinds.PLAYER,)),
    spare=1,
    room=4,
)


class Counter(NamedTuple):
    name: str
    players: tuple[Player, ...]
    title: str  # with its player's name, unless both share it
    start: Fraction = Fraction(0)
    lapses: bool = False  # back to its start, with each turn
    listed: bool = True  # on the Counters chart, and not only as a table's result

    @property
    def key(self) -> tuple[str, Player]:
        """The key by which the log knows it. One that both players share is player 0's."""
        return fold(self.name), 0 if self.players == PLAYERS else self.players[0]


def read_counters(table: Table, players: Sequence[str], tables: Sequence[GameTable], lapse: bool) -> list[Counter]:
    """Return the counters of the chart, and then any pool of a table that is not among them."""

    def counter(name: str, sharers: tuple[Player, ...], start: Fraction, lapses: bool) -> Counter:
        title = name if sharers == PLAYERS else f"{players[sharers[0] - 1]} {name}"
        return Counter(name, sharers, title, start, lapses)

    found = [
        counter(name, sharers, row.maybe("Start", number) or Fraction(0), bool(row.maybe("Lapses", yes_no)))
        for name, row in table.keyed(COUNTERS.headings, text).items()
        for sharers in for_whom(players, row)
    ]
    for each in tables:
        for _, pool, _ in each.outputs.values():
            if pool and pool not in w.POOLS and not any(filled_by(found, pool, each.players)):
                found.append(counter(pool, each.players, Fraction(0), lapse)._replace(listed=False))
    return found


def filled_by(counters: Sequence[Counter], pool: str, players: Sequence[Player]) -> Iterator[Counter]:
    return (each for each in counters if fold(each.name) == fold(pool) and set(each.players) & set(players))
