"""The columns of the workbook's tables. Their names and headings are part of the saved format."""

from typing import Any

from turnsheet.games.last_patrol import words as w
from turnsheet.tables.schema import UNIT, Column, Kind, Role, TableSpec, Tone, chart, form, view
from turnsheet.tables.shared import NOTE, REMARK, YES_NO, settings

ROUNDS, LAST_NIGHT = "Rounds", "Last night round"
NIGHT_DIVISOR, SHORTEST_RANGE = "Night divides ranges by", "Shortest range"
INITIATIVE, SLOTS = "Starting initiative", "Slots on a base"
MOVEMENT, RIVER_COST, PLACES = "Buffalo movement", "River hex cost", "Buffalo places"
PRISONER_PLACES, SHORTFALL = "Places for a captured squad", "Give up only the shortfall"
SURVIVE, WIN_AT_ONCE = "Passengers survive on land", "Win at once"
SETTINGS = settings(
    dict.fromkeys((ROUNDS, LAST_NIGHT, NIGHT_DIVISOR, SHORTEST_RANGE, SLOTS, MOVEMENT, RIVER_COST, PLACES), ())
    | {INITIATIVE: w.SIDES, PRISONER_PLACES: ("0", "1"), SHORTFALL: YES_NO, SURVIVE: YES_NO, WIN_AT_ONCE: YES_NO},
    REMARK,
)


def _numbers(*names: str) -> tuple[Column, ...]:
    return tuple(Column(name, "number") for name in names)


def _figures(name: str, kind: Kind = "text", **more: Any) -> Column:
    """Return a column of cells such as '3 Regular, 1 Officer'."""
    return Column(name, kind, names=(w.FIGURE,), wording=r"(?:^|(?<=[0-9,;] )){}(?= ?[,;]|$)", **more)


def _offering(name: str, choices: tuple[str, ...]) -> Column:
    return Column(name, choices=choices, centred=True)


SIDES = chart(
    "Sides",
    "Sides",
    Column("Side"),
    *_numbers("Actions"),
    _offering("Starts on", w.BANKS),
    _offering("Enemy keeps tokens on", YES_NO),
    REMARK,
)
FIGURE_TYPES = chart(
    "FigureTypes",
    "Figures",
    Column("Figure", names=(w.FIGURE,)),
    Column("Full name", centred=True),
    *_numbers("Slots"),
    _offering("Officer", YES_NO),
    _offering("Machine gun", YES_NO),
    REMARK,
)
TOKENS = chart(
    "Tokens",
    "Tokens",
    Column("Token"),
    _offering("Becomes", (w.NORMAL, *w.TOKENS)),
    _offering("With an officer", (w.NORMAL, *w.TOKENS)),
)
DIVISIONS = chart(
    "Divisions",
    "Divisions",
    Column("Side", choices=w.SIDES),
    Column("Division", centred=True),
    *_numbers("Bases", "Vehicles"),
    _figures("Figures"),
)
STARTING_UNITS = chart(
    "StartingUnits",
    "Starting Units",
    Column("Unit", names=(UNIT,)),
    _offering("Side", w.SIDES),
    Column("Division", centred=True),
    _offering("Type", w.TYPES),
    _figures("Figures"),
)
FIREPOWER = chart(
    "Firepower",
    "Firepower",
    Column("Figure", names=(w.FIGURE,)),
    _offering("Side", w.SIDES),
    *_numbers("Range", "Firepower", "Range at vehicles", "Firepower at vehicles", "Armour", "Cover if suppressed"),
    REMARK,
    named_by=("Figure", "Side"),
)
HITS_ON = {kind: f"{kind} range hits on" for kind in w.RANGES}
CANCELS_ON, LONG_RANGE, HIGHER_GROUND = "Defence cancels a hit on", "Long range multiplies by", "Higher ground adds"
OFFICER_COVER, HITS_A_FIGURE, HITS_A_STAGE = "An officer's cover", "Hits to remove a figure", "Hits for each token"
FIRE_RULES = chart("FireRules", "Fire rules", Column("Rule"), *_numbers("Value"), REMARK)
FIRE_RULE_NAMES = (*HITS_ON.values(), CANCELS_ON, LONG_RANGE, HIGHER_GROUND, OFFICER_COVER, HITS_A_FIGURE, HITS_A_STAGE)
VEHICLE_DAMAGE = chart(
    "VehicleDamage",
    "Vehicle damage",
    Column("Condition"),
    *_numbers(*w.VEHICLE_MARKS[1:], "Armour lost", "Movement lost"),
    REMARK,
)
# These two are only for reading, so their cells do not look like inputs.
BRIEFING = TableSpec("Briefing", "Briefing", Role.CHART, (Column("Topic"), Column("Orders", "prose")))
RULINGS = TableSpec("Rulings", "Rulings", Role.CHART, (Column("Ruling"), NOTE))

_LIGHT: dict[str, Tone] = {"Night": "night", "Day": "warn"}
_SIDES: dict[str, Tone] = {w.AMERICAN: "good", w.GERMAN: "info"}
_POSITIONS: dict[str, Tone] = {w.SOUTH: "good", w.RIVER: "info"}
_ACTIVATIONS: dict[str, Tone] = {w.FRESH: "good", w.ACTIVATED: "quiet", w.OP_FIRE: "info"}
_CONDITIONS: dict[str, Tone] = {
    w.PINNED: "warn",
    w.LIGHT: "warn",
    w.DISRUPTED: "bad",
    w.HEAVY: "bad",
    w.CAPTURED: "info",
    w.ROUTED: "quiet",
    w.ELIMINATED: "quiet",
    w.DESTROYED: "quiet",
}

NOW = view("ThisRound", "This round", *_numbers("Round"), Column("Light"), Column("Phase"), Column("Winner"))
ROUND_TRACK = TableSpec(
    "RoundTrack",
    "Round track",
    Role.VIEW,
    (
        *_numbers("Round"),
        Column("Light", tones=_LIGHT, centred=True),
        Column("Initiative", centred=True),
        *_numbers("Americans lost", "Germans lost", "Vehicles lost", "Captives held", "Dice rolled"),
        Column("Winner", tones=dict.fromkeys(w.SIDES, "good"), centred=True),
    ),
    key="Round",
)
UNITS = TableSpec(
    "Units",
    "Units",
    Role.TRACKER,
    (
        Column("Unit", typed=True, names=(UNIT,)),
        Column("Side", tones=_SIDES, centred=True),
        Column("Division", centred=True),
        _figures("Figures", "prose", typed=True),
        _figures("Captives", "prose", typed=True),
        Column("Condition", typed=True, choices=w.MARKS, tones=_CONDITIONS, centred=True),
        Column("Officer in hex", typed=True, choices=YES_NO, centred=True),
        Column("Position", tones=_POSITIONS, centred=True),
        Column("Aboard", centred=True),
        Column("Next to", "prose"),
        Column("Activation", typed=True, choices=w.ACTIVATIONS, tones=_ACTIVATIONS, centred=True),
        _figures("Displaced", "prose", tones=dict.fromkeys("123", "warn")),
    ),
    key="Unit",
    room=14,
)

REAL_DICE = form("FireForm", "Real dice", dict.fromkeys(("Attack dice", "Defence dice"), ()))
CORRECTION = form(
    "CorrectionForm",
    "Correction",
    {"Unit": (), "Figures": (), "Captives": (), "Condition": w.MARKS, "Position": w.POSITIONS, "Aboard": ()},
)
