"""The Turn track: what each turn has brought both sides, and what those to come should bring."""

import textwrap
from collections.abc import Iterator, Mapping

from turnsheet.engine.rules import Views
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army.army import Army
from turnsheet.games.bcs.charts import schemas as t
from turnsheet.games.bcs.players import FIRST, PLAYERS, Player
from turnsheet.games.bcs.sheets import outlook, screen
from turnsheet.games.bcs.sheets.history import Played
from turnsheet.games.bcs.sheets.reminders import running_surges
from turnsheet.games.bcs.sheets.status import whose
from turnsheet.games.bcs.sheets.sums import LOST, Sums
from turnsheet.games.bcs.turn.forecast import Day
from turnsheet.tables.layout import ButtonBar, Panel, Said, Sheet, widths_of
from turnsheet.tables.table import Cells
from turnsheet.tables.values import Cell, plain

Turns = Mapping[int, Played]
_SIDE, _LINE = (38, 38, 52, 58, 42), 100  # pixels, and characters under Looking ahead
_ROLLED = (w.AIR, w.AV, w.NON_AV)

SHEET = Sheet(
    "Turn track",
    "Turn track",
    widths_of(36, 50, 48, 62, *_SIDE, *_SIDE, 574, 60, 620),
    (
        *(Said(screen.NAMES[player - 1], 2, 4 + 5 * (player - 1), 5, f"side {player}") for player in PLAYERS),
        ButtonBar(("show_ahead",), 1, len(t.TURN_TRACK.columns) - 1, 110, 22, indent=450),
        ButtonBar(("show_track",), 1, len(t.TURN_TRACK.columns) + 1, 110, 22),
        Panel(t.TURN_TRACK, row=3),
        Panel(t.AHEAD, len(t.TURN_TRACK.columns) + 1, 3),
    ),
    hint="Orders are Primary + Secondary + Surge + Response. For turns to come, Air, AV and Non-AV are averages.",
    heights={1: 21, 3: 27},
    freeze=(4, 0),
    tab="look",
    kind="screen",
    compact=3,
    printed=len(t.TURN_TRACK.columns),
)


def views(army: Army, turns: Mapping[Player, Turns], days: Mapping[Player, list[Day]], sums: Sums) -> Views:
    ahead = (
        line for words in outlook.ahead(army, days) for line in textwrap.wrap(words, _LINE, subsequent_indent="    ")
    )
    return {t.TURN_TRACK.name: list(_both_sides(army, turns, days, sums)), t.AHEAD.name: [(line,) for line in ahead]}


def _both_sides(
    army: Army, turns: Mapping[Player, Turns], days: Mapping[Player, list[Day]], sums: Sums
) -> Iterator[Cells]:
    nobody = [None] * (len(t.OF_A_SIDE) * (len(PLAYERS) - len(army.players)))
    for turn in range(1, army.state.turn + 1):
        figures: list[Cell] = []
        for player in army.players:
            given = turns[player][turn].given
            figures += [*(given[pool] for pool in _ROLLED), _orders(given), _sum(sums, player, turn, LOST) or None]
        events = _joined(army, {player: _events(army, player, turns[player][turn], turn) for player in army.players})
        weather = turns[FIRST][turn].conditions.get(w.WEATHER)
        yield turn, army.calendar.day_of(turn), _when(army, turn), weather, *figures, *nobody, events
    for same_turn in zip(*(days[player] for player in army.players), strict=True):
        coming, figures = dict(zip(army.players, same_turn, strict=True)), []
        for day in same_turn:
            expected = (plain(round(float(day.spread(pool).expected), 1)) for pool in _ROLLED)
            figures += [*expected, _orders(day.allotments or {}), None]
        events = _joined(army, {player: outlook.summary(army, day, player) for player, day in coming.items()})
        yield same_turn[0].turn, same_turn[0].day, None, None, *figures, *nobody, events


def _orders(given: Mapping[str, int]) -> str | None:
    return (
        "+".join(str(given.get(pool, 0)) for pool in w.ALLOTMENTS).removesuffix("+0").removesuffix("+0")
        if given
        else None
    )


def _joined(army: Army, events: Mapping[Player, str]) -> str:
    """Each side's events. What they both have, such as a surge that runs, is told once."""
    told: list[str] = []
    for player, words in events.items():
        own = [part for part in words.split(". ") if part and not any(part in earlier for earlier in told)]
        told += [whose(army, player) + ". ".join(own)] if own else []
    return ". ".join(told)


def _when(army: Army, turn: int) -> str:
    return "today" if turn == army.state.turn else "played"


def _sum(sums: Sums, player: Player, turn: int, figure: str) -> float:
    return sums.of(player, [turn] if turn > 1 else [0, 1], figure)  # the first turn has the set-up's too


def _events(army: Army, player: Player, played: Played, turn: int) -> str:
    # A past turn shows only what its log says, since the Surges chart may have changed.
    running = running_surges(army, turn) if turn == army.state.turn else [f"{name} runs" for name in played.surges]
    return outlook.in_short(played.arrivals, played.removals, played.notes + running)


def exported(army: Army, player: Player, turns: Turns, days: list[Day], sums: Sums) -> Iterator[Cells]:
    """One player's rows of the TURNS table."""
    for turn in range(1, army.state.turn + 1):
        played = turns[turn]
        tables = [sentence.rstrip(".") for sentence in played.tables if player == FIRST]
        yield (
            *(turn, army.calendar.day_of(turn), _when(army, turn)),
            *map(played.conditions.get, (w.WEATHER, w.TRAFFICABILITY)),
            *(played.dice.get(w.AIR), played.given[w.AIR], played.dice.get(w.AV), played.dice.get(w.NON_AV)),
            *(played.given[pool] for pool in (w.AV, w.NON_AV, *w.ALLOTMENTS)),
            played.arty or None,
            ". ".join(filter(None, [_events(army, player, played, turn), *tables])),
            *(_sum(sums, player, turn, figure) for figure in t.TURN_SUMS),
        )
    for day in days:
        allotments = ((day.allotments or {}).get(pool) for pool in w.ALLOTMENTS)
        ahead = day.arty or None, outlook.summary(army, day, player), *[None] * len(t.TURN_SUMS)
        yield day.turn, day.day, *[None] * 9, *allotments, *ahead
