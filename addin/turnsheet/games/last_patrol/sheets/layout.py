"""Where each table and button stands."""

from turnsheet.games.last_patrol import schemas as t
from turnsheet.games.last_patrol import words as w
from turnsheet.games.last_patrol.sheets import round_sheet
from turnsheet.tables.layout import ButtonBar, Panel, Sheet
from turnsheet.tables.shared import EVENTS_SHEET, FILE_SHEET

_UNITS = Sheet(
    "Units",
    "Units",
    (12, 18, 11, 24, 13, 13, 13, 12, 11, 13, 11, 12),
    (
        Panel(t.UNITS, row=3),
        Panel(t.CORRECTION, caption="To set anything else, fill in what is to change. The word none empties a part."),
        ButtonBar(("update", "amend"), 2, width=110),
        Panel(t.ROUND_TRACK, titled=True, caption="Losses are figures that left play. Being captured is no loss."),
    ),
    hint="Type in the yellow cells to form other squads at set-up, or to enter what a card does.",
    heights={2: 25},
    one_page=True,
    tab="play",
)
_BRIEFING = Sheet(
    "Briefing",
    f"{w.TITLE}: briefing",
    (20, 150),
    (
        Panel(t.BRIEFING, row=3),
        Panel(t.RULINGS, titled=True, caption="More are on the Charts sheet. To overrule one, correct the unit."),
    ),
    hint="A scenario for Tide of Iron by Deano C. Ware, retold in our own words. This aid is unofficial.",
    heights={2: 5},
    tab="look",
)
_CAPTIONS = (
    (t.SETTINGS, ""),
    (t.DIVISIONS, "The squads are checked against these lists at set-up."),
    (t.STARTING_UNITS, "The names and squads are our suggestion. This chart counts only until round 1 begins."),
    (t.FIGURE_TYPES, "Where a move names no figure, the one listed first is taken."),
    (t.SIDES, ""),
    (
        t.TOKENS,
        "What the Status Phase does to a token, without and with an officer in the squad's hex. "
        "Doubtful: the scenario leaves this to the rulebook, so check it against yours.",
    ),
    (
        t.FIREPOWER,
        "One attack die for each point of firepower, and one defence die for each point of armour. A row with no side "
        "is for both. The scenario has no figures for fire, so check these and those below against your rulebook.",
    ),
    (t.FIRE_RULES, ""),
    (t.VEHICLE_DAMAGE, "The hits that take a vehicle to each worse condition, and what it loses in this one."),
)
_CHARTS = Sheet(
    "Charts",
    "Charts",
    (24, 17, 10, 12, 27, 11, 8, 11, 50),
    (
        ButtonBar(("update", "blank", "repair"), 2, width=96),
        *(Panel(spec, 0, None if place else 3, True, words) for place, (spec, words) in enumerate(_CAPTIONS)),
    ),
    hint="These cells are the rules. An edit is logged at the next click, and counts from then on.",
    heights={2: 25},
    freeze=(3, 0),
    tab="rules",
)
_LOOKUPS = Sheet(
    "Lookups",
    "Lookups",
    (24,) * 4,
    (Panel(t.NOW, row=3),),
    hint="The formulas read these.",
    tab="folded",
    kind="hidden",
)
SHEETS = (round_sheet.SCREEN, _UNITS, _BRIEFING, EVENTS_SHEET, _CHARTS, _LOOKUPS, FILE_SHEET)
