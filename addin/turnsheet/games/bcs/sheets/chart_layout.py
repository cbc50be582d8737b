"""Where each chart stands."""

from turnsheet.games.bcs.charts import schemas as t
from turnsheet.games.bcs.roll_tables.reading import OWN_TABLES
from turnsheet.games.bcs.sheets import move_panel
from turnsheet.games.bcs.turn.counters import COUNTERS
from turnsheet.tables.layout import ButtonBar, Panel, Prose, Sheet
from turnsheet.tables.schema import TableSpec


def _caption(own: t.TitleTables, table: TableSpec, words: str = "") -> str:
    """The series' words about a table, and then the title's."""
    return f"{words} {own.title.captions.get(table.name, '')}".strip()


def _chart(own: t.TitleTables, table: TableSpec, words: str = "", column: int = 0, row: int | None = None) -> Panel:
    return Panel(table, column, row, titled=True, caption=_caption(own, table, words))


def surges(own: t.TitleTables) -> Sheet:
    return Sheet(
        "Surges",
        "Surges",
        (28, 14, 9, 9, 9, 10, 10, 2, 28, 22, 14),
        (
            ButtonBar((*(button.name for button in own.title.surge_buttons), "declare"), 2, width=128),
            Panel(own.surge_side, row=5),
            Panel(t.SURGE_STATES, titled=True),
            _chart(own, own.leaves, "One formation or unit to a row. Fill in Surge only for a surge of your own."),
            _chart(
                own,
                own.returns,
                "While this list is empty, all that left returns. Once it has a row, only what it names returns, "
                "in the formation that you give or else in its own.",
                column=8,
                row=5,
            ),
        ),
        hint="A declaration counts for the turn in progress. Add a surge of your own on the Charts sheet.",
        tab="now and then",
    )


def charts(own: t.TitleTables) -> Sheet:
    captions = (
        (t.REPLACEMENTS, "Steps, for units of any nationality. None on a game's first turn."),
        (t.ACTIVATIONS, "Add later dates from your scenario. The last column binds only a game's first turn."),
        (
            own.activation_types,
            "Primary and Surge are designated in the Orders Phase. A Spoiled type is forced by a Spoiling Attack.",
        ),
        (t.SURGES, ""),
        (t.SURGE_ALLOTMENTS, "Added to the Activations chart."),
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
        (t.TURN_DATES, "Only for a game whose turns are not days. Once it has a row, it sets the first and last turn."),
    )
    air = _chart(own, t.AIR_POINTS, "One die a turn, read under the weather.", row=2)
    return Sheet(
        "Charts",
        "Charts",
        (24, 13, 20, 14, 16, 17, 52, 10),
        (air, *(_chart(own, table, words) for table, words in captions)),
        hint="These cells are the rules. An edit is logged at the next click, and counts from then on. "
        "More are on the other yellow sheets, and on Terrain.",
        tab="rules",
    )


def arrivals(own: t.TitleTables) -> Sheet:
    return Sheet(
        "Order of Arrival",
        "Order of Arrival",
        own.order_of_arrival.widths,
        (Panel(own.order_of_arrival, row=3),),
        hint=_caption(own, own.order_of_arrival, "A chart: edit it, or add rows."),
        freeze=(4, 0),
        tab="rules",
    )


def second_player(own: t.TitleTables) -> Sheet:
    charts = (t.AIR_POINTS, t.REPLACEMENTS, t.ACTIVATIONS, t.SURGE_ALLOTMENTS, own.order_of_arrival)
    return Sheet(
        own.title.players[1],
        f"{own.title.players[1]}: charts",
        (18, 11, *own.order_of_arrival.widths[2:-1], 32),
        tuple(Panel(own.second(spec), row=None if place else 2, titled=True) for place, spec in enumerate(charts)),
        hint="Fill in those that you have, as on the Charts and Order of Arrival sheets. Without an Activations chart, "
        "each formation activates once a turn.",
        tab="folded" if own.title.year else "rules",
    )


TABLES = Sheet(
    "Tables",
    "Your tables",
    (17, 7, 11, 8, 8.5, 13, 11.5, *[10.5] * 14),
    (
        ButtonBar(("update", "table"), 2, 5),
        Panel(COUNTERS, row=2, titled=True),
        Panel(
            OWN_TABLES,
            titled=True,
            caption="Give a table its name and dice. In the same row, from the column 1st on, type or paste "
            "its headings as printed, such as Turns, Roll and Weather, with its rows under them. For is a player, "
            "Both, or Each for a roll each. Column by is a result, such as Weather or Last Weather.",
        ),
    ),
    hint="Counters, such as victory points, show on the Turn sheet. Select one there, and click Count.",
    tab="rules",
)


def terrain(own: t.TitleTables) -> Sheet:
    return Sheet(
        "Terrain",
        "Terrain Effects",
        (17, 9, 7, 7, 7, 9, 9, 6, 3, *move_panel.WIDTHS),
        (
            Panel(t.TERRAIN, row=3),
            Prose(
                "P is prohibited, All takes the whole allowance, and STOP is rule 4.1e.\n"
                "ot: go by the other terrain in the hex. What is not listed has no effect.\n"
                "Combat means terrain for Combat and Barrage. Yes (1): the Hexside Terrain DRM counts when the Attack "
                "unit attacks across it, and never in an Engagement or an Attack by Fire.\n"
                "Along a road, a unit pays only for the road, through any terrain and over a bridge.\n"
                "Poor Trafficability halves Truck allowances, and a Partial SNAFU does not halve them again.\n"
                + _caption(own, t.TERRAIN)
            ),
            *move_panel.cells(own.title.formula_prefix),
        ),
        hint="A chart: the formulas and the calculator follow your edits. "
        "Hexes is how many like hexes in a row, if more than one.",
        heights={7: 31, 8: 31},
        one_page=True,
        tab="now and then",
    )
