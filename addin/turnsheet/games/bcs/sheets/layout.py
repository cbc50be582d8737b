"""The workbook's sheets, in the order of their tabs. Ten of them show, and a player needs no other."""

from itertools import accumulate

from turnsheet.games.bcs.charts import schemas as t
from turnsheet.games.bcs.formulas.table_formulas import ROLL_TABLES
from turnsheet.games.bcs.sheets import activation_sheet, chart_layout, graphs, trackers, turn_sheet, turn_track
from turnsheet.games.bcs.title import Title
from turnsheet.tables.layout import ButtonBar, Panel, Sheet
from turnsheet.tables.shared import EVENTS_SHEET, FILE_SHEET


def sheets(title: Title) -> tuple[Sheet, ...]:
    own = t.TitleTables(title)
    return (
        turn_sheet.sheet(own),
        activation_sheet.sheet(own),
        _OOB,
        turn_track.SHEET,
        graphs.PICTURES,
        EVENTS_SHEET,
        chart_layout.charts(own),
        chart_layout.arrivals(own),
        chart_layout.second_player(own),
        _figures(),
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


def _figures() -> Sheet:
    """The tables that only formulas read, side by side, since each of them grows."""
    tables = (t.TODAY, t.CONDITIONS, t.POINTS_LEFT, t.LOSSES, t.SURGE_STATES, ROLL_TABLES, t.ALLOTTED, t.ARRIVING)
    lefts = list(accumulate((len(table.columns) + 1 for table in tables), initial=0))
    panels = tuple(Panel(table, left, 3) for table, left in zip(tables, lefts, strict=False))
    return Sheet(
        "Figures", "Figures", (14,) * lefts[-1], panels, hint="The formulas read these.", tab="folded", kind="hidden"
    )
