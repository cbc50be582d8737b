"""The workbook's sheets, in the order of their tabs."""

from itertools import accumulate

from msgspec.structs import replace

from turnsheet.games.bcs.charts import schemas as t
from turnsheet.games.bcs.formulas.table_formulas import ROLL_TABLES
from turnsheet.games.bcs.players import FIRST, SECOND
from turnsheet.games.bcs.sheets import (
    activation_sheet,
    chart_layout,
    graphs,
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
        _lookups(),
        FILE_SHEET,
    )


_OOB = Sheet(
    "OOB",
    "Order of battle",
    trackers.OOB.widths,
    (
        Panel(trackers.NEW_UNIT, row=2),
        ButtonBar(("loss", "destroy", "replace", "update"), 2, 6, width=88, height=22, indent=20),
        ButtonBar(("add", "remove", "in_play", "delete"), 3, 6, width=88, height=22, indent=20),
        ButtonBar(("import",), 1, 11, width=110, height=22),
        Panel(t.HEAVY_DIE, 11, 2),
        Panel(trackers.OOB, row=5),
    ),
    hint="Select units and click, or type in the yellow cells. Add a unit here, or paste many under the last row.",
    heights={1: 22, 2: 21, 3: 22, 4: 5},
    freeze=(6, 1),
    tab="play",
)


def _formations(own: t.TitleTables) -> Sheet:
    beside_them = len(trackers.FORMATIONS.columns) + 1
    return Sheet(
        "Formations",
        "Formations",
        (*trackers.FORMATIONS.widths, 3, *trackers.POOLS.widths),
        (
            ButtonBar(("update",), 2, width=88, height=22),
            Panel(trackers.FORMATIONS, row=3),
            Panel(
                replace(trackers.POOLS, title=f"{own.title.players[0]}: {trackers.POOLS.title}"),
                beside_them,
                2,
                titled=True,
                side=FIRST,
            ),
            Panel(own.second(trackers.POOLS), beside_them, titled=True, side=SECOND),
        ),
        hint="Type in the yellow cells to give a formation's figures, or to correct the points that are left.",
        heights={2: 24},
        freeze=(4, 0),
        tab="play",
    )


def _lookups() -> Sheet:
    """Return the tables that only formulas and graphs read, side by side, since each of them grows."""
    tables = (
        *(t.TODAY, t.CONDITIONS, t.POINTS_LEFT, t.LOSSES, t.SURGE_STATES, ROLL_TABLES, t.TURN_TRACK, *graphs.TABLES),
        t.ALLOTTED,
        t.ARRIVING,
    )
    lefts = list(accumulate((len(table.columns) + 1 for table in tables), initial=0))
    panels = tuple(Panel(table, left, 3) for table, left in zip(tables, lefts, strict=False))
    return Sheet(
        "Lookups", "Lookups", (14,) * lefts[-1], panels, hint="The formulas read these.", tab="folded", kind="hidden"
    )
