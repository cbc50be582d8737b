"""The turns as plain tables, for formulas and for the export. A forecast has columns of its own."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date

from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army.army import Army
from turnsheet.games.bcs.charts import schemas as t
from turnsheet.games.bcs.players import FIRST, Player
from turnsheet.games.bcs.sheets import outlook
from turnsheet.games.bcs.sheets.history import Played
from turnsheet.games.bcs.sheets.reminders import running_surges
from turnsheet.games.bcs.sheets.status import whose
from turnsheet.games.bcs.sheets.sums import LOST, Sums
from turnsheet.games.bcs.turn.forecast import Day
from turnsheet.tables.table import Cells
from turnsheet.tables.values import Cell, plain

Turns = Mapping[int, Played]
ROLLED = (w.AIR, w.AV, w.NON_AV)


def rows(army: Army, turns: Mapping[Player, Turns], days: Mapping[Player, list[Day]], sums: Sums) -> Iterator[Cells]:
    """Yield the rows of the TURN_TRACK table."""
    for turn in _played(army, sums, army.players):
        row = {**_when(army, turn), w.WEATHER: turns[FIRST][turn].conditions.get(w.WEATHER)}
        for player in army.players:
            given = turns[player][turn].given
            figures = (*(given[pool] for pool in ROLLED), _orders(given), sums.of(player, [turn], LOST) or None)
            row |= _of_a_side(player, t.OF_A_SIDE, figures)
        events = {player: _events(army, turns[player][turn], turn) for player in army.players}
        yield tuple(map({**row, "Events": _joined(army, events)}.get, t.TURN_TRACK.headings))
    for same_turn in zip(*(days[player] for player in army.players), strict=True):
        coming = dict(zip(army.players, same_turn, strict=True))
        row = {"Turn": same_turn[0].turn, "Date": same_turn[0].day}
        for player, day in coming.items():
            averages = (plain(round(float(day.spread(pool).expected), 1)) for pool in ROLLED)
            row |= _expected(_of_a_side(player, t.FORESEEN, (*averages, _orders(day.allotments or {}))))
        events = {player: outlook.summary(army, day, player) for player, day in coming.items()}
        yield tuple(map({**row, "Events": _joined(army, events)}.get, t.TURN_TRACK.headings))


def exported(army: Army, player: Player, turns: Turns, days: list[Day], sums: Sums) -> Iterator[Cells]:
    """Yield one player's rows of the TURNS table."""
    side = {"Player": army.player(player)}
    for turn in _played(army, sums, [player]):
        played = turns[turn]
        tables = [sentence.rstrip(".") for sentence in played.tables if player == FIRST]
        row = {
            **side,
            **_when(army, turn),
            **{name: played.conditions.get(name) for name in (w.WEATHER, w.TRAFFICABILITY)},
            **{f"{name} die": played.dice.get(pool) for name, pool in zip(t.FORESEEN, ROLLED, strict=False)},
            "Air": played.given[w.AIR],
            **{pool: played.given[pool] for pool in (w.AV, w.NON_AV, *w.ALLOTMENTS)},
            "Arty": played.arty or None,
            "Events": ". ".join(filter(None, [_events(army, played, turn), *tables])),
            **{figure: sums.of(player, [turn], figure) for figure in t.TURN_SUMS},
        }
        yield tuple(map(row.get, t.TURNS.headings))
    for day in days:
        ahead = {pool: (day.allotments or {}).get(pool) for pool in w.ALLOTMENTS} | {"Arty": day.arty or None}
        row = {**side, "Turn": day.turn, "Date": day.day, "Events": outlook.summary(army, day, player)}
        yield tuple(map({**row, **_expected(ahead)}.get, t.TURNS.headings))


def _played(army: Army, sums: Sums, players: Sequence[Player]) -> range:
    """Return the turns so far. The set-up is turn 0, if anything was lost or spent in it."""
    counts = any(sums.of(player, [0], figure) for player in players for figure in t.TURN_SUMS)
    return range(0 if counts else 1, army.state.turn + 1)


def _when(army: Army, turn: int) -> dict[str, Cell]:
    day: date | None = army.calendar.day_of(turn) if turn else None
    when = "set-up" if not turn else "today" if turn == army.state.turn else "played"
    return {"Turn": turn, "Date": day, "When": when}


def _of_a_side(player: Player, headings: Sequence[str], figures: Sequence[Cell]) -> dict[str, Cell]:
    ending = "" if player == FIRST else " 2"
    return {heading + ending: figure for heading, figure in zip(headings, figures, strict=True)}


def _expected(figures: Mapping[str, Cell]) -> dict[str, Cell]:
    return {f"{heading} {t.EXPECTED}": figure for heading, figure in figures.items()}


def _orders(given: Mapping[str, int]) -> str | None:
    if not given:
        return None
    return "+".join(str(given.get(pool, 0)) for pool in w.ALLOTMENTS).removesuffix("+0").removesuffix("+0")


def _joined(army: Army, events: Mapping[Player, str]) -> str:
    """Return each side's events. What they both have, such as a surge that runs, is told once."""
    told: list[str] = []
    for player, words in events.items():
        own = [part for part in words.split(". ") if part and not any(part in earlier for earlier in told)]
        told += [whose(army, player) + ". ".join(own)] if own else []
    return ". ".join(told)


def _events(army: Army, played: Played, turn: int) -> str:
    # A past turn shows only what its log says, since the Surges chart may have changed.
    running = running_surges(army, turn) if turn == army.state.turn else [f"{name} runs" for name in played.surges]
    return outlook.in_short(played.arrivals, played.removals, played.notes + running)
