"""Where each table and button stands."""

from itertools import accumulate

from turnsheet.games.bcs.charts import schemas as t
from turnsheet.games.bcs.formulas.table_formulas import ROLL_TABLES
from turnsheet.games.bcs.sheets import chart_layout, trackers
from turnsheet.games.bcs.sheets.activation_layout import ACTIVATION, SERIES
from turnsheet.games.bcs.sheets.graphs import PICTURES
from turnsheet.games.bcs.title import Title
from turnsheet.tables.layout import ButtonBar, Panel, Sheet
from turnsheet.tables.schema import TableSpec
from turnsheet.tables.shared import EVENTS_SHEET, LAST_CLICK, settings_sheet


def sheets(title: Title) -> tuple[Sheet, ...]:
    own = t.TitleTables(title)
    return (
        _turn(own),
        ACTIVATION,
        _OOB,
        chart_layout.surges(own),
        chart_layout.terrain(own),
        _CORRECTIONS,
        _outlook(own),
        PICTURES,
        chart_layout.charts(own),
        SERIES,
        chart_layout.arrivals(own),
        chart_layout.second_player(own),
        chart_layout.TABLES,
        settings_sheet(t.SETTINGS, Panel(t.PLAYERS), _ROSTER_WORDS),
        _FORMATIONS,
        _track(own),
        _print(own),
        _extra(own),
        _roll_tables(own),
        _figures(title),
        EVENTS_SHEET,
    )


def _turn(own: t.TitleTables) -> Sheet:
    return Sheet(
        "Turn",
        own.title.title if own.title.year else "The title from the Settings sheet",
        (21, 8.5, 2, 15, 4, 5.3, 5.3, 1, 9, 14.5, 16, 28.5, 1, 18, 7, 4),
        (
            Panel(t.TODAY, row=2),
            ButtonBar(("next",), 2, 3, width=200, height=48, large=True, indent=24),
            ButtonBar(("update", "export", "report", "mail", "new"), 3, 8, width=92, height=30),
            ButtonBar(("weather",), 4, 0, width=104, height=26),
            Panel(LAST_CLICK, 3, 4),
            Panel(t.NEXT_TURN, row=5),
            ButtonBar(("count",), 6, 3, width=104, height=26),
            ButtonBar(("replace",), 6, 13, width=104, height=26),
            Panel(t.POOLS, 3, 8),
            Panel(t.AGENDA, 8, 8),
            Panel(t.REPLACEABLE, 13, 8),
        ),
        hint="Yellow cells are yours. An empty die is rolled. Use Today gives this turn the weather that you pick.",
        heights={3: 28, 4: 25},
        one_page=True,
        title_from=(t.SETTINGS, t.TITLE),
        tab="play",
        compact=True,
    )


_ROSTER_WORDS = Panel(
    t.ROSTER_WORDS,
    titled=True,
    caption="What your rosters call each column and player, with commas between. Capitals and punctuation are ignored.",
)
_OOB = Sheet(
    "OOB",
    "Order of battle",
    trackers.OOB.widths,
    (
        Panel(trackers.NEW_UNIT, row=2),
        ButtonBar(("loss", "destroy", "replace", "update"), 2, 6, width=88, height=25, indent=20),
        ButtonBar(("add", "remove", "in_play", "delete"), 3, 6, width=88, height=25, indent=20),
        ButtonBar(("import",), 1, 11, width=110, height=23),
        Panel(t.HEAVY_DIE, 11, 2),
        Panel(trackers.OOB, row=5),
    ),
    hint="Select units and click, or type in the yellow cells. Add a unit here, or paste many under the last row.",
    heights={1: 22, 2: 21, 3: 22, 4: 5},
    freeze=(6, 1),
    tab="play",
)
_FORMATIONS = Sheet(
    "Formations",
    "Formations",
    trackers.FORMATIONS.widths,
    (
        ButtonBar(
            ("primary", "secondary", "surge", "response", "reinforcements", "spoiled_1", "spoiled_2", "cancel"),
            2,
            width=102,
        ),
        Panel(t.ACTIVATION_SIDE, 8, 2),
        Panel(trackers.FORMATIONS, row=5),
    ),
    hint="Select formations and click an activation. Steps lost are those that have not been replaced.",
    heights={4: 5},
    freeze=(6, 1),
    tab="folded",
)


def _track(own: t.TitleTables) -> Sheet:
    widths = (5, 7, 7, 8.5, 12.5, 4, 4, 4, 8, 4, 8, 8, 10, 6, 9.5, 5, 53, 6, 9, 6, 6, 10, 2)
    return Sheet(
        "Turn track",
        "Turn track",
        widths * 2,
        (Panel(t.TURN_TRACK, row=3), Panel(own.second(t.TURN_TRACK), len(widths), 3)),
        hint="What was rolled, and what is scheduled. A number after a formation counts its units. "
        "The second player's is on the right.",
        heights={2: 5, 3: 31},
        freeze=(4, 0),
        tab="folded",
    )


def _outlook(own: t.TitleTables) -> Sheet:
    return Sheet(
        "Outlook",
        "Outlook",
        (7 if own.title.year else 10, 7, 8, 10, 6, 9.5, 4.5, 6, 4.5, 6, 7, 7, 43, 1, 17, 8, 8),
        (
            Panel(t.OUTLOOK, row=2, titled=True),
            Panel(t.ODDS, 14, 2, titled=True),
            Panel(t.EXPECTED, 14, titled=True),
            Panel(own.entry_dates, 14, titled=True),
        ),
        hint="Air, AV and Non-AV are averages over the die, with air in the present weather, unless a table rolls it. "
        "Surges are the activations that an entry date gives before the game ends.",
        heights={3: 31},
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


def _side_by_side(name: str, widths: tuple[float, ...], left: TableSpec, right: Panel, hint: str) -> Sheet:
    return Sheet(name, name, widths, (Panel(left, row=3), right), hint=hint, freeze=(4, 0), tab="folded")


def _extra(own: t.TitleTables) -> Sheet:
    hint = "Set by play: entry rolls, returns and surges. The second player's are on the right."
    second = Panel(own.second(t.EXTRA_ARRIVALS), 5, 3)
    return _side_by_side("Extra arrivals", (10, 28, 20, 22, 2) * 2, t.EXTRA_ARRIVALS, second, hint)


def _roll_tables(own: t.TitleTables) -> Sheet:
    hint = "Every roll table as the last click read it, and the second player's pools. The formulas read these."
    widths = (18, 34, 6, 6, 9, 6, 6, 66, 2, 17, 5, 6, 6)
    return _side_by_side("Roll tables", widths, ROLL_TABLES, Panel(own.second(t.POOLS), 9, 3), hint)


def _figures(title: Title) -> Sheet:
    """The tables that only formulas read, side by side, since each of them grows."""
    tables = (t.CONDITIONS, t.POINTS_LEFT, t.LOSSES, *(() if title.year else (t.ALLOTTED, t.ARRIVING)))
    lefts = list(accumulate((len(table.columns) + 1 for table in tables), initial=0))
    panels = tuple(Panel(table, left, 3) for table, left in zip(tables, lefts, strict=False))
    return Sheet("Figures", "Figures", (14,) * lefts[-1], panels, hint="The formulas read these.", tab="folded")
