"""Where each table and button stands."""

from turnsheet.games.last_patrol import schemas as t
from turnsheet.games.last_patrol.sheets.views import AGENDA_WIDTH
from turnsheet.tables.layout import ButtonBar, Panel, Sheet
from turnsheet.tables.shared import LAST_CLICK, settings_sheet

TITLE = "The Last Patrol"

_ROUND = Sheet(
    "Round",
    TITLE,
    (10, 10, 35, 18, 2, 11, AGENDA_WIDTH - 6),
    (
        Panel(t.NOW, row=2),
        ButtonBar(("next",), 2, 5, width=200, height=52, large=True),
        ButtonBar(("export", "report", "mail", "new"), 3, 5, indent=216, width=92, height=32),
        Panel(LAST_CLICK, 0, 5),
        Panel(t.FORCES, row=8),
        ButtonBar(("act", "pass", "initiative"), 12, width=170),
        ButtonBar(("phase", "status_phase", "skip_captures"), 14, width=170),
        Panel(t.AGENDA, 5, 8),
    ),
    hint="Next Turn moves on a whole round. Casualties, crossings, captures and dice are on the Units sheet.",
    heights={3: 30, 4: 6, 7: 6},
    one_page=True,
    tab="play",
)


def _small(row: int, *names: str, indent: int = 0) -> ButtonBar:
    return ButtonBar(names, row, width=94, height=26, indent=indent)


_UNITS = Sheet(
    "Units",
    "Units",
    (11, 9.5, 8.5, 29, 22, 14, 8, 11.5, 11, 22, 19),
    (
        _small(2, "lose_regular", "lose_elite", "lose_crew", "lose_officer", "lose_captive"),
        _small(2, "pinned", "disrupted", "routed", "normal", indent=510),
        _small(3, "load", "south", "river", "north", "unload"),
        _small(3, "light", "heavy", "destroyed", "roll", indent=510),
        _small(4, "adjacent", "apart", "status_phase", "capture", "skip_captures"),
        _small(4, "act", "pass", "update", indent=510),
        Panel(t.TICKER, row=5),
        Panel(t.UNITS, row=8),
        # Above the units and not beside them, or typing here would select one.
        Panel(t.DICE_AND_CAPTURE, 9, 2),
        ButtonBar(("next",), 8, 10, width=130, height=44, indent=4, large=True),
    ),
    hint="Select rows and click, or type in the yellow cells. For Load, Adjacent and Capture, select both parties.",
    heights={2: 24, 3: 24, 4: 27, 8: 31},
    one_page=True,
    tab="play",
)
_TRANSFERS = Sheet(
    "Transfers",
    "Squad transfers",
    (18, 24, 30, 24, 22, 12),
    (
        Panel(t.TRANSFER, row=3),
        ButtonBar(("transfer",), 4, 2, width=120, indent=22),
        Panel(t.SQUAD_ROOM),
    ),
    hint="In the Status Phase, after any capture. Name two squads. One with displaced figures sends those first.",
    heights={2: 5},
    one_page=True,
    tab="now and then",
)
_BRIEFING = Sheet(
    "Briefing",
    f"{TITLE}: briefing",
    (20, 110),
    (Panel(t.BRIEFING, row=3),),
    hint="A scenario for Tide of Iron by Deano C. Ware, retold in our own words. This aid is unofficial.",
    heights={2: 5},
    one_page=True,
    tab="look",
)
_TRACK = Sheet(
    "Round track",
    "Round track",
    (8, 9, 12, 16, 15, 15, 15, 13, 12),
    (Panel(t.ROUND_TRACK, row=3),),
    hint="Losses are figures that left play in the round. Being captured is not a loss.",
    heights={2: 5},
    tab="look",
)
_CORRECTIONS = Sheet(
    "Corrections",
    "Corrections",
    (16, 40, 2, 100),
    (
        Panel(t.CORRECTION, row=3, caption="Fill in only what is to change. The word none empties Captives or Aboard."),
        ButtonBar(("amend",), 5, 3, width=130),
    ),
    hint="For cards and rules that you have and Turnsheet has not. A correction is logged, and can be undone.",
    heights={2: 5},
    tab="now and then",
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
        Panel(
            t.TOKENS,
            titled=True,
            caption="What the Status Phase does to a token, without and with an officer in the squad's hex. "
            "Doubtful: the scenario leaves this to the rulebook, so check it against yours.",
        ),
    ),
    hint="These cells are the rules. An edit is logged at the next click, and counts from then on.",
    landscape=False,
    one_page=True,
    tab="rules",
)
_RULINGS = Sheet(
    "Rulings",
    "Rulings",
    (20, 110),
    (Panel(t.RULINGS, row=3),),
    hint="More of our readings are on the Settings and Charts sheets. To overrule one here, use the Corrections sheet.",
    heights={2: 5},
    one_page=True,
    tab="rules",
)
SHEETS = (_ROUND, _UNITS, _TRANSFERS, _CORRECTIONS, _BRIEFING, _TRACK, _CHARTS, _RULINGS, settings_sheet(t.SETTINGS))
