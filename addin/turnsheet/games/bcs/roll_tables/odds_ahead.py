"""The exact odds of the tables that are rolled each turn, also where one's result chooses another's column."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cached_property

from msgspec import Struct

from turnsheet.errors import Refusal
from turnsheet.games.bcs.roll_tables.tables import GAP, Conditions, GameTable, Output, Result, Spread

_Values = frozenset[tuple[str, str]]  # of the conditions that choose a column
_Futures = Mapping[tuple[_Values, _Values], Fraction]  # the chance of each pair: the last turn's, and this turn's


class Foreseen(Struct, frozen=True, dict=True):
    table: GameTable
    output: Output
    odds: Mapping[Result, Fraction]

    @cached_property
    def spread(self) -> Spread:
        return Spread.of(self.odds)


def odds_ahead(tables: list[GameTable], conditions: Conditions, turns: Iterable[int]) -> Iterator[list[Foreseen]]:
    """The odds of every roll on each of these turns. A condition that no table sets stays as it is."""
    choosing = {table.chosen_by for table in tables} - {""}
    start = frozenset((name, value) for name, value in conditions.items() if name in choosing)
    futures: _Futures = {(start, start): Fraction(1)}
    known: dict[object, tuple[_Futures, list[Foreseen]]] = {}  # most turns are like the one before
    for turn in turns:
        dawn: dict[tuple[_Values, _Values], Fraction] = defaultdict(Fraction)
        for (_, now), chance in futures.items():
            dawn[now, now] += chance
        futures, foreseen = dawn, []
        for table in (table for table in tables if table.due(turn)):
            if (key := (id(table), id(table.rows_on(turn)), *futures.items())) not in known:
                known[key] = _rolled(table, turn, futures, choosing)
            futures, rolls = known[key]
            foreseen += rolls
        yield foreseen


def _rolled(table: GameTable, turn: int, futures: _Futures, choosing: set[str]) -> tuple[_Futures, list[Foreseen]]:
    after: dict[tuple[_Values, _Values], Fraction] = defaultdict(Fraction)
    odds: dict[Output, dict[Result, Fraction]] = {output: defaultdict(Fraction) for output in table.outputs.values()}
    rows, ways = table.rows_on(turn), table.dice.ways()
    for (before, now), chance in futures.items():
        one_way = chance / sum(ways.values())
        try:
            columns, found = table.columns_read(dict(now), dict(before)), rows
        except Refusal:
            columns, found = list(table.outputs)[:1], None
        for roll, number in ways.items():
            share, values = one_way * number, dict(now)
            for column in columns:
                result, output = found.find(found.total(roll), column) if found else None, table.outputs[column]
                odds[output][GAP if result is None else result] += share
                if result is not None and output.condition in choosing:
                    values[output.condition] = str(result)
            after[before, frozenset(values.items())] += share
    return after, [Foreseen(table, output, chances) for output, chances in odds.items()]
