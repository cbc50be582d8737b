"""Where the tables and buttons of the Activation sheet stand, and the series' charts. It fits 1366 by 768."""

from collections.abc import Iterator
from itertools import accumulate, chain

from turnsheet.games.bcs.charts import schemas as t
from turnsheet.games.bcs.sheets import trackers
from turnsheet.tables.layout import ButtonBar, Loose, Panel, Sheet
from turnsheet.tables.schema import TableSpec
from turnsheet.tables.table import column_letters

_GAP = 0.5
_PARTS = ((*trackers.LINE_UP.widths, _GAP), (21, 5, 4, _GAP), (17, 6.3, 5.5, _GAP), (4.5, 3.7, 30, 0.1, 5.3))  # widths
_FORMATIONS, _UNITS, _MARKERS, _FIGHTS = accumulate(map(len, _PARTS[:-1]), initial=0)  # the first column of each
_BUTTONS, _LISTS = 5, 7  # rows
_ODDS_ROWS = 30


def _odds() -> Iterator[Loose]:
    """The column of odds. They are plain formulas, so that they follow the modifier as it is typed."""
    typed = f"${column_letters(_MARKERS + 2)}${_LISTS + 2 + list(t.NEXT_ROLL.fields).index(t.NET_MODIFIER)}"
    totals = f'{{2,3,4,5,6,7,8,9,10,11,12}}+IF({typed}="",0,VALUE({typed}))'
    yield Loose(_LISTS, _FIGHTS + 4, "Odds", "header")
    for row in range(_LISTS + 2, _LISTS + 2 + _ODDS_ROWS):
        low, high = (f"{column_letters(_FIGHTS + place)}{row}" for place in (1, 2))
        within = f'({totals}>=IF({low}="",-999,{low}))*({totals}<=IF({high}="",999,{high}))'
        ways = f"SUMPRODUCT({within}*{{1,2,3,4,5,6,5,4,3,2,1}})"
        yield Loose(row - 1, _FIGHTS + 4, f'=IF(COUNT({low}:{high})=0,"",IFERROR({ways}&"/36","?"))', "odds")


def _buttons(column: int, width: int, *rows: tuple[str, ...]) -> Iterator[ButtonBar]:
    return (ButtonBar(names, row, column, width, 26) for row, names in enumerate(rows, _BUTTONS))


ACTIVATION = Sheet(
    "Activation",
    "Activation",
    tuple(chain(*_PARTS)),
    (
        Panel(t.NOW, row=1),
        *_buttons(
            _FORMATIONS,
            81,
            ("primary", "surge", "first", "response", "spoil"),
            ("hand", "snafu", "recover", "second", "cancel"),
        ),
        *_buttons(_UNITS, 107, ("loss", "destroy"), ("air", "arty")),
        *_buttons(_MARKERS, 103, ("done", "done_objective"), ("done_engaged", "done_attacked")),
        *_buttons(_FIGHTS, 102, ("combat", "engage_av", "engage_support"), ("barrage", "by_fire", "roll")),
        ButtonBar(("other_side", "table"), 3, _FIGHTS, 102, 26, indent=108),
        Panel(trackers.LINE_UP, _FORMATIONS, _LISTS),
        Panel(t.UNITS_IN_HAND, _UNITS, _LISTS),
        Panel(t.NEXT_ROLL, _MARKERS, _LISTS),
        ButtonBar(("marker_on", "marker_off"), _LISTS + 4, _MARKERS, 103, 26),
        Panel(t.MODIFIERS, _MARKERS, _LISTS + 6),
        Panel(t.FIGHTS, _FIGHTS, _LISTS),
        *_odds(),
    ),
    heights={1: 1.5, 2: 14.25, 3: 14.25, 4: 14.25, _BUTTONS: 21.75, _BUTTONS + 1: 22.5, _LISTS: 25.5},
    one_page=True,
    tab="play",
    compact=80,
)


def _chart(table: TableSpec, words: str, row: int | None = None) -> Panel:
    return Panel(table, row=row, titled=True, caption=f"{words} From Academia BCS: check it against your rulebook.")


SERIES = Sheet(
    "Series",
    "The series' charts",
    (44, 12, 17, 12, 32, 16, 16),
    (
        _chart(t.SNAFU, "2d6, with the modifiers below and the game's own. Halved Arty Points round down.", row=2),
        _chart(
            t.MARKERS,
            "If Poor is the modifier in Poor trafficability. A marker with the last column filled in comes off after "
            "the roll, unless that other marker is on.",
        ),
        _chart(t.FATIGUE_LEVELS, "What each level adds to the SNAFU roll, and to the die for a second activation."),
        _chart(
            t.FATIGUE, "One die, for the likeliest cause alone, adds a level. Engagement includes an attack by fire."
        ),
        _chart(t.BARRAGE, "One die for each point and each unit in the hex. A die in range costs a step."),
        _chart(t.COMBAT, "2d6, plus the attacker's total less the defender's."),
        _chart(t.ENGAGEMENT, "2d6, plus the firer's total less the target's."),
    ),
    hint="Doubtful: Academia BCS is an unofficial digest of the series rules, version 2.0. "
    "An edit is logged at the next click, and counts from then on.",
    tab="rules",
)
