"""The workbook's sheets, in the order of their tabs."""

from itertools import accumulate

from msgspec.structs import replace

from turnsheet.engine.chart_copies import CHART_COPIES
from turnsheet.games.bcs.charts import schemas as t
from turnsheet.games.bcs.formulas.table_formulas import ROLL_TABLES
from turnsheet.games.bcs.players import FIRST, SECOND
from turnsheet.games.bcs.sheets import (
    activation_sheet,
    chart_layout,
    graphs,
    import_sheet,
    move_calculator,
    trackers,
    turn_sheet,
    turn_track,
)
from turnsheet.games.bcs.title import Title
from turnsheet.screens.screen import Screen
from turnsheet.tables.layout import ButtonBar, Panel, Sheet
from turnsheet.tables.shared import EVENTS_SHEET, FILE_SHEET


def sheets(title: Title) -> tuple[Sheet | Screen, ...]:
    own = t.TitleTables(title)
    return (
        turn_sheet.SCREEN,
        activation_sheet.SCREEN,
        _OOB,
        _formations(own),
        move_calculator.screen(title.formula_prefix),
        turn_track.SCREEN,
        graphs.SCREEN,
        EVENTS_SHEET,
        chart_layout.charts(own),
        chart_layout.arrivals(own),
        chart_layout.second_player(own),
        import_sheet.SHEET,
        _lookups(),
        FILE_SHEET,
    )


_SIDES = (t.PLAYERS, "Player")
_OOB = Sheet(
    "OOB",
    "Order of battle",
    trackers.OOB.widths,
    (
        Panel(trackers.NEW_UNIT, row=2),
        ButtonBar(("add",), 3, 6, width=80, height=20, indent=6),
        ButtonBar(("import", "update"), 3, 8, width=80, height=20, indent=20),
        Panel(t.HEAVY_DIE, 12, 2),
        ButtonBar(("loss",), 4, width=92, look="everyday"),
        ButtonBar(("replace",), 4, width=74, indent=98),
        ButtonBar(("in_play",), 4, 1, width=80),
        ButtonBar(("destroy", "remove", "delete"), 4, 2, width=78, look="destroys"),
        Panel(trackers.OOB, row=5),
    ),
    hint="These act on the selected rows. Type under a yellow heading, or paste units under the last row.",
    hint_at=(4, 7),
    heights={1: 5, 2: 16, 3: 20, 4: 26},
    freeze=(6, 1),
    sides=_SIDES,
    tab="play",
)


def _formations(own: t.TitleTables) -> Sheet:
    beside_them = len(trackers.FORMATIONS.columns) + 1
    first_pools = replace(trackers.POOLS, title=f"{own.title.players[0]}: {trackers.POOLS.title}")
    return Sheet(
        "Formations",
        "Formations",
        (*trackers.FORMATIONS.widths, 3, *trackers.POOLS.widths),
        (
            ButtonBar(("update",), 2),
            Panel(trackers.FORMATIONS, row=3),
            Panel(first_pools, beside_them, 2, titled=True, side=FIRST),
            Panel(own.second(trackers.POOLS), beside_them, titled=True, side=SECOND),
        ),
        hint="Type a formation's figures under the yellow headings. Steps lost are those that its units still lack.",
        hint_at=(2, 1),
        heights={1: 3, 2: 27, 3: 20},
        freeze=(4, 0),
        sides=_SIDES,
        tab="play",
    )


def _lookups() -> Sheet:
    """Return the tables that only formulas and graphs read, side by side, since each of them grows."""
    tables = (
        *(t.TODAY, t.CONDITIONS, t.POINTS_LEFT, t.LOSSES, t.SURGE_STATES, ROLL_TABLES, t.TURN_TRACK, *graphs.TABLES),
        t.ALLOTTED,
        t.ARRIVING,
        t.SIDE_LOSSES,
        t.UNIT_LOSSES,
        CHART_COPIES,
    )
    lefts = list(accumulate((len(table.columns) + 1 for table in tables), initial=0))
    panels = tuple(Panel(table, left, 3) for table, left in zip(tables, lefts, strict=False))
    return Sheet(
        "Lookups", "Lookups", (14,) * lefts[-1], panels, hint="The formulas read these.", tab="folded", kind="hidden"
    )
