"""The Turn track: what each turn has brought a side, and what those to come should bring."""

from collections.abc import Iterator, Mapping

from turnsheet.engine.stages import Offer, Showing
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.activation import arty
from turnsheet.games.bcs.army.army import Army
from turnsheet.games.bcs.players import FIRST, SECOND, Player
from turnsheet.games.bcs.sheets import opening, outlook
from turnsheet.games.bcs.sheets.reminders import open_surges, running_surges
from turnsheet.games.bcs.sheets.sums import LOST, Sums
from turnsheet.games.bcs.sheets.turn_tables import ROLLED, Turns
from turnsheet.games.bcs.turn.forecast import Day, entry_dates
from turnsheet.screens import top
from turnsheet.screens.blocks import Buttons, Fixed, Heading, Listing, beside, stack
from turnsheet.screens.content import Line, Toned
from turnsheet.screens.grid import COLUMNS, Tone
from turnsheet.screens.lettering import fits, kept_together
from turnsheet.screens.screen import Screen
from turnsheet.tables.dates import short
from turnsheet.tables.values import plain

Figure = str | int | Toned | None
_WEATHER_TONES: dict[str, Tone] = {"Good": "good", "Poor": "warn"}


def _figure(name: str, width: int, *tones: Tone) -> Heading:
    return Heading(name, width, centred=True, tones=("picked", *tones))


_DAY = (_figure("Turn", 2), _figure("Date", 4), _figure(w.WEATHER, 4, *_WEATHER_TONES.values()))
_GROUPS = {
    "": _DAY,
    "POINTS": (_figure("Air", 3), _figure("Arty", 4)),
    "REPLACEMENTS": (_figure(w.AV, 3), _figure(w.NON_AV, 4)),
    "ACTIVATIONS": (_figure(w.PRIMARY, 4), _figure(w.SECONDARY, 4), _figure(w.SURGE, 3), _figure(w.RESPONSE, 4)),
    "STEPS": (_figure("Lost", 3, "bad"),),
}
_FIGURES = tuple(heading for group in _GROUPS.values() for heading in group)
_EVENTS = Heading("Events", COLUMNS - sum(each.width for each in _FIGURES), wraps=True, tones=("picked", "good"))
_TABS = {
    FIRST: Buttons("track_side_1", "tab", width=6, rows=top.BAR_ROWS, when_on="side 1 in sight"),
    SECOND: Buttons("track_side_2", "tab", width=6, rows=top.BAR_ROWS, when_on="side 2 in sight"),
}
TRACK = Listing("Track", (*_FIGURES, _EVENTS), rows=24)
AHEAD = Listing("Ahead", (Heading("Looking ahead", wraps=True),), rows=16)
ENTRIES = Listing(
    "Entries",
    (Heading("Entry", 9, follows=True), Heading("Exit by", follows=True), Heading("Surge", centred=True, follows=True)),
    rows=16,
    width=25,
)
_CONTENT = stack(
    beside(
        top.titled("Turn track", "≈ marks the average of a roll that is still to come. Looking ahead is further down."),
        *_TABS.values(),
    ),
    beside(
        *(Fixed(name, centred=True, width=sum(each.width for each in group)) for name, group in _GROUPS.items()),
        Fixed(""),
    ),
    TRACK,
    beside(AHEAD, ENTRIES, gap=1),
)
SCREEN = Screen("Turn track", _CONTENT, "look", rows=_CONTENT.height)


def showing(army: Army, turns: Mapping[Player, Turns], days: Mapping[Player, list[Day]], sums: Sums) -> Showing:
    player = side if (side := opening.side_shown(army)) in army.players else FIRST
    tabs = {
        _TABS[side].name: [Offer(army.player(side), "show side", {"side": side}, is_on=side == player)]
        for side in army.players
    }
    track = [*_played(army, player, turns[player], sums), *_to_come(army, player, days[player])]
    ahead = [Line((words,)) for words in outlook.ahead(army, days)]
    shown = Showing(lines={TRACK.name: track, AHEAD.name: ahead}, ticks=tabs)
    return shown.joined(_entries(army))


def _played(army: Army, player: Player, turns: Turns, sums: Sums) -> Iterator[Line]:
    now = army.state.turn
    pool = arty.pool(army, player) - sum(turns[turn].arty for turn in range(1, now + 1))
    for turn in range(1, now + 1):
        played = turns[turn]
        lost = sums.of(player, [turn] if turn > 1 else [0, 1], LOST)  # the first turn's line has the set-up's too
        pool += played.arty
        air, av, non_av = (played.given.get(each) for each in ROLLED)
        weather = played.conditions.get(w.WEATHER, "")
        allotments = (played.given.get(each) or None for each in w.ALLOTMENTS)
        figures: list[Figure] = [Toned(weather, _WEATHER_TONES.get(weather, "plain")), air, _arty(pool, played.arty)]
        figures += [av, non_av, *allotments, _losses(lost)]
        # Its Surge and Response columns tell that a surge ran on a past turn.
        notes = played.notes + (running_surges(army, turn) if turn == now else [])
        yield from _lines(army, turn, figures, outlook.in_parts(played.arrivals, played.removals, notes))


def _to_come(army: Army, player: Player, days: list[Day]) -> Iterator[Line]:
    pool, rolled = arty.pool(army, player), army.charts.pools_given_to(player)
    for day in days:
        pool += day.arty
        air, av, non_av = (_average(day, each) if each in rolled else None for each in ROLLED)
        allotments = ((day.allotments or {}).get(each) or None for each in w.ALLOTMENTS)
        figures: list[Figure] = [None, air, _arty(pool, day.arty), av, non_av, *allotments, None]
        yield from _lines(army, day.turn, figures, outlook.foreseen(army, day, player))


def _average(day: Day, pool: str) -> str:
    spread = day.spread(pool)
    return f"{'' if spread.least == spread.most else '≈ '}{plain(round(float(spread.expected), 1))}"


def _arty(pool: int, added: int) -> str | None:
    return f"{pool} ({added:+})" if added else str(pool) if pool else None


def _losses(steps: float) -> Figure:
    if steps < 0:  # a correction has given back more than the turn has cost
        return f"{-steps} back"
    return Toned(str(steps), "bad") if steps else None


def _in_one_cell(events: list[str]) -> str:
    """Join a day's events, so that a line breaks inside one only if it must."""
    marked = [*(f"{event};" for event in events[:-1]), *events[-1:]]
    return "  ".join(kept_together(event) if fits(kept_together(event), _EVENTS.width) else event for event in marked)


def _lines(army: Army, turn: int, figures: list[Figure], events: list[str]) -> Iterator[Line]:
    """Yield a turn's line. A surge's earliest date has a line of its own, so that it stands out."""
    day, is_today = army.calendar.day_of(turn), turn == army.state.turn
    opening = (name for name, earliest in open_surges(army).items() if army.calendar.turn_of(earliest) == turn)
    told: list[Figure] = [Toned(f"Earliest date for {name}", "good") for name in opening]
    if events or not told:
        told.insert(0, _in_one_cell(events))
    first, *others = told
    cells = (turn, short(day), *figures, first)
    if is_today:  # one colour, from end to end
        yield Line([cell.words if isinstance(cell, Toned) else cell for cell in cells], tone="picked", is_current=True)
    else:
        yield Line(cells)
    for words in others:
        yield Line((*[None] * len(_FIGURES), words), tone="continued")


def _entries(army: Army) -> Showing:
    """Show what each entry date of the lead surge would give, for as long as it can still enter."""
    lead = army.charts.title.surges.lead
    lines = [Line((short(entry), short(by), number)) for entry, by, number in entry_dates(army, lead)]
    headings = (f"{lead} enters on", "Exit Turn by", "Surge activations") if lines else ()
    return Showing({ENTRIES.part(0, place): words for place, words in enumerate(headings)}, {ENTRIES.name: lines})
