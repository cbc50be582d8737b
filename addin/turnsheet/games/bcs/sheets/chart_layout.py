"""Where each chart stands."""

from msgspec.structs import replace

from turnsheet.games.bcs.charts import schemas as t
from turnsheet.games.bcs.players import SECOND
from turnsheet.games.bcs.roll_tables.reading import GRID, OWN_TABLES
from turnsheet.games.bcs.turn.counters import COUNTERS
from turnsheet.tables.layout import ButtonBar, Panel, Sheet
from turnsheet.tables.schema import TableSpec
from turnsheet.tables.shared import PASTED


def _caption(own: t.TitleTables, table: TableSpec, words: str = "") -> str:
    """Return the series' words about a table, and then the title's."""
    return f"{words} {own.title.captions.get(table.name, '')}".strip()


def _chart(own: t.TitleTables, table: TableSpec, words: str = "", column: int = 0, row: int | None = None) -> Panel:
    return Panel(table, column, row, titled=True, caption=_caption(own, table, words))


_DIGEST = "From Academia BCS, an unofficial digest of the series rules, version 2.0: check it against your rulebook."
_OF_THE_SERIES = (
    (t.SNAFU, "2d6, with the modifiers below and the game's own. Halved Arty Points round down."),
    (
        t.MARKERS,
        "If Poor is the modifier in Poor trafficability. A marker with the last column filled in comes off after "
        "the roll, unless that other marker is on.",
    ),
    (t.FATIGUE_LEVELS, "What each level adds to the SNAFU roll, and to the die for a second activation."),
    (t.FATIGUE, "One die, for the likeliest cause alone, adds a level. Engagement includes an attack by fire."),
    (
        t.FIGHT_MODIFIERS,
        "Each adds to its side's total. Rule tells Turnsheet which modifier a row is, whatever you call it. A row "
        "without one becomes a tick on the Activation sheet.",
    ),
    (
        t.COMBAT,
        "2d6, plus the attacker's total less the defender's. Turnsheet goes by the columns, and not by the wording. "
        "If Prepared is the attacker's loss against Prepared Defense, and Also is for you to carry out.",
    ),
    (t.ENGAGEMENT, "2d6, plus the firer's total less the target's. Turnsheet goes by the columns here too."),
    (
        t.BARRAGE,
        "One die for each point and each unit in the hex. A die in range costs a step. A target takes the best "
        "row that is for it, or else the worst. Hard includes Stand Off and Urban, and Terrain Prepared Defense.",
    ),
)
_WIDTHS = (33, 13, 17, 13, 13, 15, 14, *[9] * len(GRID))
_PASTING = "Paste a chart, a roster or an Order of Arrival here, as it is printed and however wide. Then click Import."
# The buttons at the top of the Charts sheet, with the table that each scrolls to.
SECTIONS = {
    "Settings": t.SETTINGS,
    "Points": t.AIR_POINTS,
    "Surges": t.SURGES,
    "Series": t.SNAFU,
    "Terrain": t.TERRAIN,
    "Your tables": COUNTERS,
}


def charts(own: t.TitleTables) -> Sheet:
    captions = (
        (t.PLAYERS, ""),
        (t.AIR_POINTS, "One die a turn, read under the weather."),
        (t.REPLACEMENTS, "Steps, for units of any nationality. None on a game's first turn."),
        (t.ACTIVATIONS, "Add later dates from your scenario. The last column binds only a game's first turn."),
        (
            own.activation_types,
            "Primary and Surge are designated in the Orders Phase. A Spoiled type is forced by a Spoiling Attack.",
        ),
        (t.SURGES, "A surge is offered on the days on which it can be declared."),
        (t.SURGE_ALLOTMENTS, "Added to the Activations chart."),
        (own.leaves, "One formation or unit to a row. Fill in Surge only for a surge of your own."),
        (
            own.returns,
            "While this list names none of those that left, all of them return. Otherwise only what it names returns, "
            "in the formation that you give or else in its own. A unit that is still due arrives with the surge.",
        ),
        (
            t.HEAVY_TANKS,
            "However it is destroyed, a Heavy Tank unit rolls a die, and comes back that many turns later as a "
            "Reinforcement.",
        ),
        (
            t.ENTRY_ROLLS,
            "A group with dates rolls each turn until it gets the number that it needs, or more. A group that "
            "follows another rolls once, on the turn after that one arrives.",
        ),
        (
            t.UNIT_TYPES,
            "Doubtful: these are guesses from a unit's type. Set a single unit's AV on the OOB sheet. "
            "A type with No under Replacements is not offered any.",
        ),
        *((table, f"{words} {_DIGEST}") for table, words in _OF_THE_SERIES),
        (
            t.TERRAIN,
            "P is prohibited, All takes the whole allowance, STOP costs 4 and ends the move, and ot goes by the other "
            "terrain in the hex. Yes (1): the Hexside Terrain DRM counts when the Attack unit attacks across it, and "
            "never in an Engagement or an Attack by Fire. No road crosses a Barrier. The Move sheet adds up a path.",
        ),
        (t.ROSTER_WORDS, "What your rosters call each column and player, with commas between."),
        (t.TURN_DATES, "Only for a game whose turns are not days. Once it has a row, it sets the first and last turn."),
        (COUNTERS, "Counters, such as victory points, show at the top of the sheets for play. Change one under More."),
        (
            OWN_TABLES,
            "Give a table its name and dice. In the same row, from the column 1st on, type or paste "
            "its headings as printed, such as Turns, Roll and Weather, with its rows under them. For is a player, "
            "Both, or Each for a roll each. Column by is a result, such as Weather or Last Weather.",
        ),
    )
    return Sheet(
        "Charts",
        "Charts",
        (*_WIDTHS, 3, *[14] * len(PASTED.columns)),
        (
            ButtonBar(tuple(f"show_{spec.name.lower()}" for spec in SECTIONS.values()), 2, look="scrolls"),
            ButtonBar(("show_pasted",), 2, indent=94 * len(SECTIONS), look="scrolls"),
            ButtonBar(("update", "import", "blank", "repair"), 2, 6, indent=20),
            ButtonBar(("import",), 2, len(_WIDTHS) + 1, look="everyday"),
            ButtonBar(("show_settings",), 2, len(_WIDTHS) + 1, indent=94, look="scrolls"),
            Panel(PASTED, len(_WIDTHS) + 1, 3, titled=True, caption=_PASTING),
            _chart(own, t.SETTINGS, row=3),
            *(_chart(own, table, words) for table, words in captions),
        ),
        hint="These cells are the rules. What you type in yellow cells or under yellow headings counts from then on.",
        heights={2: 25},
        freeze=(3, 0),
        printed=len(_WIDTHS),
        tab="rules",
    )


def arrivals(own: t.TitleTables) -> Sheet:
    return Sheet(
        "Order of Arrival",
        "Order of Arrival",
        own.order_of_arrival.widths,
        (ButtonBar(("import",), 2), Panel(own.order_of_arrival, row=3)),
        heights={1: 3, 2: 27},
        hint_at=(2, 2),
        hint=_caption(own, own.order_of_arrival, "A chart: edit it, or add rows."),
        freeze=(4, 0),
        tab="rules",
    )


def second_player(own: t.TitleTables) -> Sheet:
    points = (t.AIR_POINTS, t.REPLACEMENTS, t.ACTIVATIONS, t.SURGE_ALLOTMENTS)
    return Sheet(
        own.title.players[1],
        f"{own.title.players[1]}: charts",
        (13, 10, 8, 9, 12, 1, *own.order_of_arrival.widths),
        (
            *(Panel(own.second(spec), 0, None if place else 2, True, side=SECOND) for place, spec in enumerate(points)),
            Panel(replace(own.second(own.order_of_arrival), filtered=False), 6, 2, titled=True, side=SECOND),
        ),
        heights={2: 26, 3: 27},
        hint="Fill in those that you have, as on the Charts and Order of Arrival sheets. Without an Activations chart, "
        "each formation activates once a turn.",
        tab="rules",
    )
