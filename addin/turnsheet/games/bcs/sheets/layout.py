"""Where each table and button stands."""

from turnsheet.games.bcs import schemas as t
from turnsheet.games.bcs.sheets import move_panel
from turnsheet.games.bcs.sheets.activation_layout import ACTIVATION, SERIES
from turnsheet.games.bcs.sheets.turn_sheet import AGENDA_WIDTHS
from turnsheet.games.bcs.title import Title
from turnsheet.games.campaign.table_formulas import ROLL_TABLES
from turnsheet.tables.layout import ButtonBar, Graph, Panel, Prose, Sheet
from turnsheet.tables.schema import TableSpec
from turnsheet.tables.shared import LAST_CLICK, settings_sheet


def sheets(title: Title) -> tuple[Sheet, ...]:
    own = t.TitleTables(title)
    return (
        _turn(own),
        ACTIVATION,
        _OOB,
        _surges(own),
        _terrain(own),
        _CORRECTIONS,
        _outlook(own),
        _PICTURES,
        _charts(own),
        SERIES,
        _arrivals(own),
        settings_sheet(t.SETTINGS, Panel(t.PLAYERS)),
        _FORMATIONS,
        _TRACK,
        _print(own),
        _EXTRA,
        _ROLL_TABLES,
    )


def _caption(own: t.TitleTables, table: TableSpec, words: str = "") -> str:
    """The series' words about a table, and then the title's."""
    return f"{words} {own.title.captions.get(table.name, '')}".strip()


def _chart(own: t.TitleTables, table: TableSpec, words: str = "", column: int = 0, row: int | None = None) -> Panel:
    return Panel(table, column, row, titled=True, caption=_caption(own, table, words))


def _turn(own: t.TitleTables) -> Sheet:
    return Sheet(
        "Turn",
        f"{own.title.title}: {own.title.players[0]}",
        (23, 10, 6.5, 6.5, 1, *AGENDA_WIDTHS, 1, 21, 8, 4.5),
        (
            Panel(t.TODAY, row=2),
            Panel(own.next_turn, row=5),
            Panel(t.POOLS, row=13),
            ButtonBar(("next",), 2, 5, width=200, height=52, large=True),
            ButtonBar(("update", "export", "report", "new"), 3, 5, indent=216, width=92, height=32),
            ButtonBar(("replace",), 3, 10, width=104, height=32),
            ButtonBar(("weather",), 6, 2, width=82, height=32, indent=20),
            Panel(LAST_CLICK, 5, 5),
            Panel(t.AGENDA, 5, 8),
            Panel(t.REPLACEABLE, 10, 8),
        ),
        hint="Yellow cells are yours. An empty die is rolled. Use Today gives this turn the weather that you pick.",
        heights={3: 30, 4: 6},
        one_page=True,
        tab="play",
    )


_OOB = Sheet(
    "OOB",
    "Order of battle",
    (28, 20, 9, 6, 7, 8, 7, 14, 9.5, 14, 8, 20, 16),
    (
        Panel(t.NEW_UNIT, row=2),
        ButtonBar(("loss", "destroy", "replace", "update"), 2, 5, width=100, height=25, indent=20),
        ButtonBar(("add", "remove", "in_play", "delete"), 3, 5, width=100, height=25, indent=20),
        ButtonBar(("import",), 1, 11, width=110, height=23),
        Panel(t.HEAVY_DIE, 11, 2),
        Panel(t.OOB, row=5),
    ),
    hint="Select units and click, or type in the yellow cells. Add a unit here, or paste many under the last row.",
    heights={1: 22, 2: 21, 3: 22, 4: 5},
    freeze=(6, 1),
    tab="play",
)
_FORMATIONS = Sheet(
    "Formations",
    "Formations",
    (30, 19, 11, 9, 8, 20, 7, 15, 18, 32),
    (
        ButtonBar(
            ("primary", "secondary", "surge", "response", "reinforcements", "spoiled_1", "spoiled_2", "cancel"),
            2,
            width=102,
        ),
        Panel(t.ACTIVATION_SIDE, 8, 2),
        Panel(t.FORMATIONS, row=5),
    ),
    hint="Select formations and click an activation. Steps lost are those that have not been replaced.",
    heights={4: 5},
    freeze=(6, 1),
    tab="folded",
)


def _surges(own: t.TitleTables) -> Sheet:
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


_TRACK = Sheet(
    "Turn track",
    "Turn track",
    (5, 7, 7, 8.5, 12.5, 4, 4, 4, 8, 4, 8, 8, 10, 6, 9.5, 5, 53),
    (Panel(t.TURN_TRACK, row=3),),
    hint="What was rolled, and what is scheduled. A number after a formation counts its units.",
    heights={2: 5, 3: 31},
    freeze=(4, 2),
    tab="folded",
)


def _outlook(own: t.TitleTables) -> Sheet:
    return Sheet(
        "Outlook",
        "Outlook",
        (7, 8, 10, 6, 9.5, 4.5, 6, 4.5, 6, 8, 8, 48, 1, 17, 10, 10),
        (
            Panel(t.OUTLOOK, row=2, titled=True),
            Panel(t.ODDS, 13, 2, titled=True),
            Panel(t.EXPECTED, 13, titled=True),
            Panel(own.entry_dates, 13, titled=True),
        ),
        hint="Air, AV and Non-AV are averages over the die, with air in the present weather. "
        "Surges are the activations that an entry date gives before the game ends.",
        heights={3: 31},
        tab="look",
    )


_PICTURES = Sheet(
    "Pictures",
    "Pictures",
    (10, 8, 10, 8, 10, 10, 3, 26, 11, 8, 56),
    (
        Graph(
            "Steps lost and replaced, by turn",
            t.BY_TURN,
            "column",
            ("Lost", "Replaced"),
            2,
            0,
            (680, 236),
            axis="Steps",
            scale="Available",
        ),
        Graph(
            "Steps lost, by formation",
            t.BY_FORMATION,
            "bar",
            ("Steps lost",),
            2,
            9,
            (450, 476),
            indent=6,
            scale="Units",
        ),
        Graph(
            "Dice luck: air points and replacements so far",
            t.BY_TURN,
            "line",
            ("Rolled", "Expected"),
            14,
            0,
            (680, 236),
            axis="Points",
        ),
        Panel(t.BY_TURN, row=27, titled=True),
        Panel(t.BY_FORMATION, 7, 27, titled=True),
    ),
    hint="These follow the log. Available is the replacement steps rolled, or expected for turns to come.",
    landscape=False,
    one_page=True,
    tab="look",
)


def _print(own: t.TitleTables) -> Sheet:
    return Sheet(
        "Print",
        f"{own.title.title}: turn sheet",
        (19, 22, 64),
        (Panel(t.PRINT_HEAD, row=2), Panel(t.CHECKLIST)),
        hint="Steps left are in brackets.",
        heights={3: 30},
        landscape=False,
        one_page=True,
        tab="folded",
    )


_CORRECTIONS = Sheet(
    "Corrections",
    "Corrections",
    (28, 30, 2, 22, 70),
    (
        Panel(t.UNIT_CORRECTION, row=3, caption="Fill in only what is to change."),
        ButtonBar(("correct",), 5, 3, width=130),
        Panel(t.POOL_CORRECTION, row=10, caption="Sets what is left of this turn's points."),
        ButtonBar(("pool",), 12, 3, width=130),
        Panel(
            t.GROUP_CORRECTION,
            row=15,
            caption="For rolls that lie before your start. With no date, it came on its last roll.",
        ),
        ButtonBar(("group",), 17, 3, width=130),
    ),
    hint="For rules that you have and Turnsheet has not. A correction is logged, and can be undone.",
    tab="now and then",
)


def _charts(own: t.TitleTables) -> Sheet:
    return Sheet(
        "Charts",
        "Charts",
        (24, 13, 20, 14, 16, 17, 52, 10),
        (
            _chart(own, t.AIR_POINTS, "One die a turn, read under the weather.", row=2),
            _chart(own, t.REPLACEMENTS, "Steps, for units of any nationality. None on a game's first turn."),
            _chart(
                own,
                t.ACTIVATIONS,
                "Add later dates from your scenario. The last column binds only a game's first turn.",
            ),
            _chart(
                own,
                own.activation_types,
                "Primary and Surge are designated in the Orders Phase. A Spoiled type is forced by a Spoiling Attack.",
            ),
            _chart(own, t.SURGES),
            _chart(own, t.SURGE_ALLOTMENTS, "Added to the Activations chart."),
            _chart(
                own,
                t.HEAVY_TANKS,
                "However it is destroyed, a Heavy Tank unit rolls a die, and comes back that many turns later as a "
                "Reinforcement.",
            ),
            _chart(
                own,
                t.ENTRY_ROLLS,
                "A group with dates rolls each turn until it gets the number that it needs, or more. A group that "
                "follows another rolls once, on the turn after that one arrives.",
            ),
            _chart(
                own,
                t.UNIT_TYPES,
                "Doubtful: these are guesses from a unit's type. Set a single unit's AV on the OOB sheet. "
                "A type with No under Replacements is not offered any.",
            ),
        ),
        hint="These cells are the rules. An edit is logged at the next click, and counts from then on. "
        "More are on the Series, Order of Arrival and Terrain sheets.",
        tab="rules",
    )


def _arrivals(own: t.TitleTables) -> Sheet:
    return Sheet(
        "Order of Arrival",
        "Order of Arrival",
        (11, 8, 30, 20, 17, 6, 8, 8.5, 7, 11.5, 41),
        (Panel(own.order_of_arrival, row=3),),
        hint=_caption(own, own.order_of_arrival, "A chart: edit it, or add rows."),
        freeze=(4, 0),
        tab="rules",
    )


_EXTRA = Sheet(
    "Extra arrivals",
    "Extra arrivals",
    (10, 33, 24, 28),
    (Panel(t.EXTRA_ARRIVALS, row=3),),
    hint="Set by play: entry rolls, returns and surges. Add your own to the Order of Arrival.",
    freeze=(4, 0),
    landscape=False,
    tab="folded",
)


_ROLL_TABLES = Sheet(
    "Roll tables",
    "Roll tables",
    (18, 36, 6, 7, 7, 70),
    (Panel(ROLL_TABLES, row=3),),
    hint="Every roll table as the last click read it, for TABLE_RESULT and TABLE_ODDS. Edit the charts themselves.",
    freeze=(4, 0),
    tab="folded",
)


def _terrain(own: t.TitleTables) -> Sheet:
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
