"""Where each table and button stands."""

from turnsheet.core.layout import ButtonBar, Panel, Sheet
from turnsheet.core.shared import LAST_CLICK, SAVED
from turnsheet.games.last_patrol import tables as t
from turnsheet.games.last_patrol.views import AGENDA_WIDTH

TITLE = "The Last Patrol"

_ROUND = Sheet(
    "Round",
    TITLE,
    (10, 10, 35, 18, 2, 11, AGENDA_WIDTH - 6),
    (
        Panel(t.NOW, row=2),
        ButtonBar(("next",), 2, 5, width=200, height=52, large=True),
        ButtonBar(("undo", "export", "report"), 3, 5, indent=216, width=104, height=32),
        Panel(LAST_CLICK, 0, 5),
        Panel(t.FORCES, row=8),
        ButtonBar(("act", "pass", "initiative"), 12, width=170),
        ButtonBar(("phase", "status_phase", "skip_captures"), 14, width=170),
        Panel(t.AGENDA, 5, 8),
    ),
    hint="Next Turn moves on a whole round. Casualties, crossings, captures and dice are on the Units sheet.",
    heights={3: 30, 4: 6, 7: 6},
    one_page=True,
)
_UNITS = Sheet(
    "Units",
    "Units",
    (11, 9.5, 8.5, 26, 18, 13.5, 7.5, 11, 9.5, 17, 1, 14.5, 18),
    (
        ButtonBar(("lose_regular", "lose_elite", "lose_crew", "lose_officer", "lose_captive"), 2, width=96, height=26),
        ButtonBar(("pinned", "disrupted", "routed", "normal"), 2, indent=528, width=96, height=26),
        ButtonBar(("load", "south", "river", "north", "unload"), 3, width=96, height=26),
        ButtonBar(("light", "heavy", "destroyed"), 3, indent=528, width=96, height=26),
        ButtonBar(("adjacent", "apart", "status_phase", "capture", "transfer"), 4, width=96, height=26),
        ButtonBar(("act", "pass", "update", "undo"), 4, indent=528, width=96, height=26),
        Panel(t.TICKER, row=5),
        Panel(t.UNITS, row=8),
        Panel(t.DICE, 11, 2),
        ButtonBar(("roll",), 5, 11, width=234, height=26),
        Panel(t.CAPTURE, 11, 9),
        Panel(t.TRANSFER, 11),
    ),
    hint="Select rows and click, or type in the yellow cells. For Load, Adjacent and Capture, select both parties.",
    heights={2: 24, 3: 24, 4: 27, 8: 31},
    one_page=True,
)
_BRIEFING = Sheet(
    "Briefing",
    f"{TITLE}: briefing",
    (20, 110),
    (Panel(t.BRIEFING, row=3),),
    hint="A scenario for Tide of Iron by Deano C. Ware, retold in our own words. This aid is unofficial.",
    heights={2: 5},
    one_page=True,
)
_TRACK = Sheet(
    "Round track",
    "Round track",
    (8, 9, 12, 16, 15, 15, 15, 13, 12),
    (Panel(t.ROUND_TRACK, row=3),),
    hint="Losses are figures that left play in the round. A captive counts as lost only when he does.",
    heights={2: 5},
)
_CORRECTIONS = Sheet(
    "Corrections",
    "Corrections",
    (16, 40, 2, 60),
    (
        Panel(t.CORRECTION, row=3, caption="Fill in only what is to change. The word none empties Captives or Aboard."),
        ButtonBar(("amend", "undo"), 5, 3, width=130),
    ),
    hint="For cards and rules that you have and Turnsheet has not. A correction is logged, and can be undone.",
    heights={2: 5},
)
_CHARTS = Sheet(
    "Charts",
    "Charts",
    (14, 19, 16, 24, 66),
    (
        Panel(t.DIVISIONS, row=2, titled=True, caption="The squads are checked against these lists at set-up."),
        Panel(
            t.STARTING_UNITS,
            titled=True,
            caption="The names and squads are our suggestion. This chart counts only until round 1 begins.",
        ),
        Panel(t.FIGURE_TYPES, titled=True, caption="Where a move names no figure, the one listed first is taken."),
        Panel(t.SIDES, titled=True),
        Panel(t.TOKENS, titled=True, caption="What the Status Phase does to a squad's token."),
    ),
    hint="These cells are the rules. An edit is logged at the next click, and counts from then on.",
    landscape=False,
    one_page=True,
)
_RULINGS = Sheet(
    "Rulings",
    "Rulings",
    (20, 110),
    (Panel(t.RULINGS, row=3),),
    hint="More of our readings are on the Settings and Charts sheets. To overrule one here, use the Corrections sheet.",
    heights={2: 5},
    one_page=True,
)
_SETTINGS = Sheet(
    "Settings",
    "Settings",
    (28, 14, 96),
    (
        Panel(t.SETTINGS, row=3),
        Panel(SAVED, titled=True, caption="Turnsheet keeps this row. Leave it as it is."),
    ),
    hint="A change is logged at the next click.",
    one_page=True,
)
SHEETS = (_ROUND, _UNITS, _BRIEFING, _TRACK, _CORRECTIONS, _CHARTS, _RULINGS, _SETTINGS)
