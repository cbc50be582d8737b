"""Where each table and button stands."""

from collections.abc import Iterator

from turnsheet.games.last_patrol import schemas as t
from turnsheet.games.last_patrol import words as w
from turnsheet.games.last_patrol.sheets import attack_offers, screen
from turnsheet.tables import band
from turnsheet.tables.layout import ButtonBar, Panel, Said, Sheet, widths_of
from turnsheet.tables.shared import EVENTS_SHEET, FILE_SHEET

TITLE = "The Last Patrol"
_SIDE, _GAP, _ACROSS = (82, 126, 82, 74, 54, 74), 4, 6  # pixels, and the figures in a row
_WIDTHS = widths_of(*_SIDE, _GAP, *[39] * _ACROSS, _GAP, *_SIDE)
_MIDDLE, _GERMANS, _LISTS = len(_SIDE) + 1, len(_SIDE) + _ACROSS + 2, band.ROWS + len(screen.ODDS)
_UNDER = _LISTS + 10


def _middle() -> Iterator[Said]:
    row = _LISTS
    for name, figures in ((screen.HEXES, attack_offers.HEXES), (screen.COVER, attack_offers.COVER)):
        yield Said(name, row, _MIDDLE, _ACROSS, "heading")
        for place, figure in enumerate(figures):
            yield Said(f"{name}_{figure}", row + 1 + place // _ACROSS, _MIDDLE + place % _ACROSS, 1, "tick", True)
        row += 1 + len(figures) // _ACROSS
    yield Said(screen.PANEL, row, _MIDDLE, _ACROSS, "heading")
    for place, name in enumerate(screen.TICKS):
        yield Said(name, row + 1 + place // 2, _MIDDLE + 3 * (place % 2), 3, "tick", True)
    for place, name in enumerate(band.SMALL_MOVES, row + 1 + len(screen.TICKS) // 2):
        yield Said(name, place, _MIDDLE, _ACROSS, "small move", True)


_ROUND = Sheet(
    "Round",
    TITLE,
    _WIDTHS,
    (
        *band.parts(_WIDTHS),
        *(Said(name, row, 0, len(_WIDTHS), "odds") for row, name in enumerate(screen.ODDS, band.ROWS)),
        Panel(t.LISTS[w.AMERICAN], 0, _LISTS, side=1),
        Panel(t.AGENDA, 0, _UNDER),
        *_middle(),
        Panel(t.LISTS[w.GERMAN], _GERMANS, _LISTS, side=2),
        Panel(t.REAL_DICE, _GERMANS, _UNDER),
        ButtonBar(("export", "report", "mail", "new"), _UNDER + 6, _GERMANS, 84, 22, indent=128),
    ),
    heights=dict.fromkeys(range(_LISTS, _UNDER + 8), 14.25),
    freeze=(band.ROWS, 0),
    one_page=True,
    tab="play",
    compact=60,
    banded=True,
    kind="screen",
)
_UNITS = Sheet(
    "Units",
    "Units",
    (12, 18, 11, 24, 13, 13, 13, 12, 11, 13, 11, 12),
    (
        Panel(t.UNITS, row=3),
        Panel(t.CORRECTION, caption="To set anything else, fill in what is to change. The word none empties a part."),
        ButtonBar(("update", "amend"), 2, width=110, height=22),
        Panel(t.ROUND_TRACK, titled=True, caption="Losses are figures that left play. Being captured is no loss."),
    ),
    hint="Type in the yellow cells to form other squads at set-up, or to enter what a card does.",
    heights={2: 24},
    one_page=True,
    tab="play",
)
_BRIEFING = Sheet(
    "Briefing",
    f"{TITLE}: briefing",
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
    (28, 18, 14, 22, 30, 21, 9, 19, 30),
    (
        ButtonBar(("update", "blank", "upgrade"), 2, width=96, height=22),
        *(Panel(spec, 0, None if place else 3, True, words) for place, (spec, words) in enumerate(_CAPTIONS)),
    ),
    hint="These cells are the rules. An edit is logged at the next click, and counts from then on.",
    heights={2: 24},
    freeze=(3, 0),
    tab="rules",
)
_FIGURES = Sheet(
    "Figures",
    "Figures",
    (24,) * 4,
    (Panel(t.NOW, row=3),),
    hint="The formulas read these.",
    tab="folded",
    kind="hidden",
)
SHEETS = (_ROUND, _UNITS, _BRIEFING, EVENTS_SHEET, _CHARTS, _FIGURES, FILE_SHEET)
