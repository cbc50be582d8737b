"""The Turn track: what each turn has brought both sides, and what those to come should bring."""

from collections.abc import Iterator, Mapping
from datetime import date

from turnsheet.engine.stages import Showing
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army.army import Army
from turnsheet.games.bcs.charts import schemas as t
from turnsheet.games.bcs.players import FIRST, PLAYERS, Player
from turnsheet.games.bcs.sheets import outlook
from turnsheet.games.bcs.sheets.activation_sheet import SIDE_TONES
from turnsheet.games.bcs.sheets.history import Played
from turnsheet.games.bcs.sheets.reminders import running_surges
from turnsheet.games.bcs.sheets.status import whose
from turnsheet.games.bcs.sheets.sums import LOST, Sums
from turnsheet.games.bcs.turn.forecast import Day
from turnsheet.screens import top
from turnsheet.screens.blocks import Gap, Heading, Label, Listing, beside, stack
from turnsheet.screens.content import Line, Toned
from turnsheet.screens.screen import Screen
from turnsheet.tables.dates import short
from turnsheet.tables.table import Cells
from turnsheet.tables.values import Cell, plain

Turns = Mapping[int, Played]
_ROLLED = (w.AIR, w.AV, w.NON_AV)
_OF_A_SIDE = tuple(Heading(name, width, centred=True) for name, width in zip(t.OF_A_SIDE, (2, 2, 3, 4, 2), strict=True))
_DAY = (Heading("Turn", 2, centred=True, tones=("picked",)), Heading("Date", 4), Heading(w.WEATHER, 4, centred=True))
_NAMES = {
    player: Label(f"side_{player}_name", "heading", (tone,), centred=True, width=sum(each.width for each in _OF_A_SIDE))
    for player, tone in SIDE_TONES.items()
}
TRACK = Listing("Track", (*_DAY, *_OF_A_SIDE, *_OF_A_SIDE, Heading("Events", wraps=True)), rows=28)
AHEAD = Listing("Ahead", (Heading("Looking ahead", wraps=True),), rows=20)

SCREEN = Screen(
    "Turn track",
    stack(
        top.titled(
            "Turn track",
            "Orders are Primary + Secondary + Surge + Response. For turns to come, Air, AV and Non-AV are averages. "
            "Scroll down for Looking ahead.",
        ),
        beside(Gap(width=sum(each.width for each in _DAY)), *_NAMES.values()),
        TRACK,
        AHEAD,
    ),
    "look",
    rows=55,
)


def showing(army: Army, turns: Mapping[Player, Turns], days: Mapping[Player, list[Day]], sums: Sums) -> Showing:
    track = []
    for turn, day, when, *figures in rows(army, turns, days, sums):
        assert isinstance(day, date)
        is_today = when == "today"
        cells = (
            Toned(str(turn), "picked" if is_today else "plain"),
            short(day),
            *(None if each is None else str(each) for each in figures),
        )
        track.append(Line(cells, is_current=is_today))
    names = {_NAMES[player].name: Toned(army.player(player), tone) for player, tone in SIDE_TONES.items()}
    return Showing(names, {TRACK.name: track, AHEAD.name: [Line((words,)) for words in outlook.ahead(army, days)]})


def rows(army: Army, turns: Mapping[Player, Turns], days: Mapping[Player, list[Day]], sums: Sums) -> Iterator[Cells]:
    """Yield the rows of the TURN_TRACK table."""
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
    """Return each side's events. What they both have, such as a surge that runs, is told once."""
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
    """Yield one player's rows of the TURNS table."""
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
