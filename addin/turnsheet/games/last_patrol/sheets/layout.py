"""Where each table and button stands."""

from collections.abc import Iterator

from turnsheet.games.last_patrol import schemas as t
from turnsheet.games.last_patrol.sheets.views import AGENDA_WIDTH
from turnsheet.tables.layout import ButtonBar, Loose, Panel, Sheet
from turnsheet.tables.shared import EVENTS_SHEET, FILE_SHEET, LAST_CLICK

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
    hint="Next Turn moves on a whole round. Attacks, crossings and captures are on the Units sheet.",
    heights={3: 30, 4: 6, 7: 6},
    one_page=True,
    tab="play",
)


_BUTTONS, _LIST = 3, 14  # rows
_FORMS = 13  # their column


def _group(title: str, column: int, **widths: int) -> Iterator[Loose | ButtonBar]:
    yield Loose(_BUTTONS - 1, column, title)
    indent = 0
    for name, width in widths.items():
        yield ButtonBar((name,), _BUTTONS, column, width, 26, indent)
        indent += width + 2


_UNITS = Sheet(
    "Units",
    "Units",
    (10.5, 9, 8, 25.5, 12, 12, 6.3, 10, 8.5, 18.5, 9.3, 9.5, 0.5, 16.3, 9.5),
    (
        *_group("Attack", 0, fire=58, suppress=74, odds=52),
        *_group("Activate", 3, moved=60, op_fire=62, **{"pass": 48}),
        *_group("Water Buffaloes", 4, load_or_unload=106, go_north=84, go_south=84),
        *_group("Prisoners", 8, adjacent_or_apart=116, capture=66),
        *_group("Other", 10, roll=74, update=62),
        ButtonBar(("next",), 1, _FORMS, width=186, height=54, large=True),
        Panel(t.TICKER, row=_BUTTONS + 1),
        Panel(t.LAST_ATTACK, row=_BUTTONS + 5),
        Panel(t.UNITS, row=_LIST),
        Panel(t.FIRE, _FORMS, _BUTTONS + 1),
        Panel(t.DICE_AND_CAPTURE, _FORMS),
    ),
    hint="Select rows and click, or type in the yellow cells. For an attack, select the firers and their target.",
    heights={1: 15, 2: 13.5, _BUTTONS: 25.5, _LIST: 26.25},
    one_page=True,
    tab="play",
    compact=_LIST,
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
    hint="In the Status Phase, after any capture. Name two squads. With no figures named, displaced ones go.",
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
        Panel(t.VEHICLE_DAMAGE, titled=True, caption="The hits that take a vehicle to each worse condition."),
    ),
    hint="These cells are the rules. An edit is logged at the next click, and counts from then on.",
    landscape=False,
    one_page=True,
    tab="rules",
)
_FIREPOWER = Sheet(
    "Firepower",
    "Firepower",
    (12, 11, 8, 11, 17, 21, 9, 19, 60),
    (
        Panel(
            t.FIREPOWER,
            row=2,
            caption="One attack die for each point of firepower, and one defence die for each point of armour. "
            "A row with no side is for both. The rolls that hit are on the Settings sheet, and damage is on Charts.",
        ),
    ),
    hint="The scenario has none of these figures, so check them against your rulebook.",
    one_page=True,
    tab="rules",
)
_SETTINGS = Sheet(
    "Settings",
    "Settings",
    (28, 24, 96),
    (
        ButtonBar(("upgrade", "blank"), 2),
        Panel(t.SETTINGS, row=3),
        Panel(t.FIRE_RULES, titled=True, caption="Check these against your rulebook."),
    ),
    hint="A change is logged at the next click.",
    heights={2: 28},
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
SHEETS = (
    _ROUND,
    _UNITS,
    _TRANSFERS,
    _CORRECTIONS,
    _BRIEFING,
    _TRACK,
    _CHARTS,
    _FIREPOWER,
    _RULINGS,
    _SETTINGS,
    EVENTS_SHEET,
    FILE_SHEET,
)
