"""The charts that every title of the series has, and the tables of the Activation sheet."""

from turnsheet.games.bcs import kinds
from turnsheet.games.bcs import words as w
from turnsheet.tables.schema import UNIT, Column, Role, TableSpec, chart, form, view

_ROLL = Column("Roll", centred=True)
SNAFU = chart(
    "Snafu",
    w.SNAFU,
    Column("Roll"),
    Column(w.RESULT, centred=True, choices=w.SNAFUS),
    Column("Objectives", "number"),
    Column("Arty Points", centred=True, choices=tuple(w.ARTY_SHARES)),
    Column("Effect"),
)
MARKERS = chart(
    "Markers",
    "SNAFU markers",
    Column("Marker", names=(kinds.MARKER,)),
    *(Column(name, "number") for name in ("Modifier", "If Poor")),
    Column("At best", centred=True, choices=w.SNAFUS),
    *(Column(name, names=(kinds.MARKER,)) for name in ("Only with", "Not with", "Stays only with")),
    spare=2,
)
FATIGUE_LEVELS = chart(
    "FatigueLevels", "Fatigue levels", Column("Level"), Column(w.SNAFU, "number"), Column(w.SECOND_ACTIVATION, "number")
)
FATIGUE = chart("FatigueRolls", "Fatigue roll", Column("Cause"), Column("On", centred=True))
COMBAT = chart("Combat", w.COMBAT, Column(w.RESULT, "prose"), _ROLL)
ENGAGEMENT = chart(
    "Engagement",
    w.ENGAGEMENT,
    Column(w.RESULT, "prose"),
    _ROLL,
    Column("Target", centred=True, choices=(w.REAL_AV, w.SUPPORT)),
)
BARRAGE = chart(
    "Barrage", w.BARRAGE, Column("Target"), *(Column(name, centred=True) for name in (w.BARRAGE, w.BY_FIRE)), spare=1
)

NOW = view("ActivationNow", "Now", Column("Now", "lead"), ruled=False)
UNITS_IN_HAND = view(
    "UnitsInHand",
    "Units in hand",
    Column("Unit", names=(UNIT,)),
    Column("Steps", "number", tones={"dead": "bad"}),
    Column("Lost", "number"),
)
MODIFIERS = TableSpec(
    "Modifiers",
    "SNAFU modifiers",
    Role.TRACKER,
    (Column(w.SNAFU, names=(kinds.MARKER,)), Column("Has", typed=True, centred=True), Column("DRM", centred=True)),
)
NET_MODIFIER, DICE_TO_ROLL, REAL_DICE = "Net modifier", "Dice to roll", "Real dice"
NEXT_ROLL = form("NextRoll", "For the next roll", dict.fromkeys((REAL_DICE, NET_MODIFIER, DICE_TO_ROLL), ()))
OWN_HEADING = "Your tables: select one, and click Roll Table"
FIGHTS = TableSpec(
    "Fights",
    "Combat odds",
    Role.VIEW,
    (
        *(Column(name, "number") for name in ("From", "To")),
        Column(w.COMBAT, tones=dict.fromkeys((w.ENGAGEMENT, w.BARRAGE, OWN_HEADING), "heading")),
    ),
    picked_by=w.COMBAT,
)
