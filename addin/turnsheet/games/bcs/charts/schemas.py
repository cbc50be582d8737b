"""The columns of the workbook's tables. Their names and headings are part of the saved format."""

from msgspec.structs import replace

from turnsheet.engine.rules import Tables
from turnsheet.games.bcs import kinds
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.players import FIRST, SECOND, Player
from turnsheet.games.bcs.title import Title
from turnsheet.tables.schema import FORMATION, UNIT, Column, Kind, Role, TableSpec, chart, form, view
from turnsheet.tables.shared import DIE_FACES, NOTE, REMARK, YES_NO, settings
from turnsheet.tables.table import Row
from turnsheet.tables.values import text


def _all(kind: Kind, *names: str) -> tuple[Column, ...]:
    return tuple(Column(name, kind) for name in names)


def _centred(*names: str, choices: tuple[str, ...] = ()) -> tuple[Column, ...]:
    return tuple(Column(name, centred=True, choices=choices) for name in names)


def name_for(player: Player, spec: TableSpec) -> str:
    """Return the name of that player's table of this shape. The formulas' VBA follows the same rule."""
    return spec.name if player == FIRST else f"{spec.name}2"


def names_for_both(*specs: TableSpec) -> tuple[str, ...]:
    return tuple(name_for(player, spec) for spec in specs for player in (FIRST, SECOND))


def rows_of(tables: Tables, spec: TableSpec) -> list[Row]:
    return tables[spec.name].rows(spec.headings)


def rows_by_name(tables: Tables, spec: TableSpec) -> dict[str, Row]:
    return tables[spec.name].keyed(spec.headings, text)


def rows_by_player(tables: Tables, spec: TableSpec) -> dict[Player, list[Row]]:
    return {player: tables[name_for(player, spec)].rows(spec.headings) for player in (FIRST, SECOND)}


AIR_POINTS = chart("AirPoints", "Air Points", *_all("number", "Die", *w.WEATHERS))
REPLACEMENTS = chart("Replacements", "Replacements", *_all("number", "Die", w.AV, w.NON_AV))
ACTIVATIONS = chart(
    "Activations",
    "Activations",
    *_centred("From", "To"),
    *_all("number", w.PRIMARY, w.SECONDARY),
    Column("Primary only for", centred=True, names=(FORMATION,)),
    spare=8,
)
SURGES = chart(
    "Surges",
    "Surges",
    Column("Surge", names=(kinds.SURGE,)),
    *_centred("Earliest"),
    *_all("number", "Turns away", "Duration"),
    *_centred("Side", choices=(*w.SIDES, "Either")),
    *_centred("Games starting by"),
    REMARK,
    spare=2,
    room=4,
)
SURGE_ALLOTMENTS = chart(
    "SurgeAllotments",
    "Surge Allotments",
    Column("Surge", "name", names=(kinds.SURGE,)),
    *_all("number", "Entry Surge", "Entry Response", "Later Surge", "Later Response"),
    spare=2,
    room=4,
)
HEAVY_TANKS = chart(
    "HeavyTanks",
    "Heavy Tanks",
    Column("Rule"),
    Column("Steps on return", "number"),
    *_centred("Takes replacements", choices=YES_NO),
)
ENTRY_ROLLS = chart(
    "EntryRolls",
    "Entry Rolls",
    Column("Group", centred=True, names=(kinds.GROUP,)),
    *_centred("First roll", "Last roll"),
    Column("After group", centred=True, names=(kinds.GROUP,)),
    Column("Needs", "number"),
    spare=1,
    room=3,
)
UNIT_TYPES = chart("UnitTypes", "Unit Types", Column("Type"), *_centred("AV", "Replacements", choices=YES_NO), spare=3)
BARRIER = "Barrier"  # Yes for a hexside that no road crosses
TERRAIN = chart(
    "Terrain",
    "Terrain Effects",
    Column("Terrain"),
    *_centred("Kind", choices=w.TERRAIN_KINDS),
    *_centred(*w.MOVEMENT_TYPES, *w.TERRAIN_EFFECTS),
    *_centred(BARRIER, choices=YES_NO),
    spare=1,
    room=19,
)
TURN_DATES = chart("TurnDates", "Dates of the turns", Column("Turn", "number"), *_centred("Date"), spare=3, room=40)
FIRST_TURN, LAST_TURN, REPLACEMENT_DICE = "First turn", "Last turn", "Replacement dice"
LAPSE, STEPS_PER_UNIT = "Leftovers lapse", "Replacement steps per unit"
EMPTY_MAP, TITLE = "Start from an empty map", "Title"
SETTINGS = settings(
    {
        FIRST_TURN: (),
        LAST_TURN: (),
        EMPTY_MAP: YES_NO,
        REPLACEMENT_DICE: ("1", "2"),
        LAPSE: YES_NO,
        STEPS_PER_UNIT: (),
        TITLE: (),
    },
    REMARK,
)
PLAYERS = chart(
    "Players", "Players", Column("Player", names=(kinds.PLAYER,)), Column("Arty at start", "number"), REMARK
)
ROSTER_WORDS = chart(
    "RosterWords", "Words in rosters", Column("For"), Column("Your words"), Column("Usual words", "remark")
)

HEAVY_DIE = form("HeavyDie", "Real die", {"Heavy Tank die": DIE_FACES})
REAL_DICE = "Real dice"
NEXT_ROLL = form("OwnDice", "For the next roll", {REAL_DICE: ()})

TODAY = view("Today", "Today", Column("Date", "date"), Column("Turn", "number"))
CONDITIONS = view("Conditions", "Conditions", *_all("text", w.WEATHER, w.TRAFFICABILITY))
EXPECTED = "expected"  # ends the heading of a forecast, which never shares a column with what has happened
TURN_SUMS = ("Steps lost", "Replaced", "Air spent", "Arty spent", "Allotments spent")
TURNS = view(  # for the export, and on no sheet
    "Turns",
    "Turns",
    Column("Turn", "number"),
    Column("Date", "date"),
    *_all("text", "When", w.WEATHER, w.TRAFFICABILITY),
    *_all("number", "Air die", "Air", "AV die", "Non-AV die", w.AV, w.NON_AV, *w.ALLOTMENTS, "Arty"),
    Column("Events"),
    *_all("number", *TURN_SUMS),
    Column("Player"),
    *_all("number", *(f"{name} {EXPECTED}" for name in (*w.ALLOTMENTS, "Arty"))),
)
FORESEEN = ("Air", w.AV, w.NON_AV, "Orders")
OF_A_SIDE = (*FORESEEN, "Lost")
TURN_TRACK = TableSpec(
    "TurnTrack",
    "Turn track",
    Role.VIEW,
    (
        Column("Turn", "number"),
        Column("Date", "date"),
        Column("When", centred=True, tones={"today": "good", "played": "quiet"}),
        *_centred(w.WEATHER),
        *(Column(f"{name}{side}", "number") for side in ("", " 2") for name in OF_A_SIDE),
        Column("Events", "prose"),
        *(Column(f"{name}{side} {EXPECTED}", "number") for side in ("", " 2") for name in FORESEEN),
    ),
    key="Turn",
)
SURGE_STATES = TableSpec(
    "SurgeStates",
    "Surges declared",
    Role.VIEW,
    (
        Column("Surge", names=(kinds.SURGE,)),
        Column("State", tones={"running": "good", "away": "warn", "over": "quiet"}),
        *_centred("Side"),
        *_all("date", "Exit", "Entry", "Last turn"),
        Column("Turns left", "number"),
    ),
    key="Surge",
    room=4,
)
# A graph has a series for each side, so that each has its own colour.
SIDES, SHARED = ("First", "Second"), "Shared"
BY_TURN = ("lost", "replaced", "luck", "arrivals")
_OF_EACH = tuple(f"{side} {figure}" for figure in BY_TURN for side in SIDES)
TURN_GRAPHS = view("TurnGraphs", "By turn", *_centred("Turns"), *_all("number", *_OF_EACH))
SERIES_NAMES = view("SeriesNames", "What the graphs call each side's figures", *_centred(*_OF_EACH, *SIDES, SHARED))
LOSS_GRAPH = view("LossGraph", "By formation", Column("Formation"), *_all("number", "Steps lost", *SIDES))
POINT_GRAPH = view("PointGraph", "Points so far", Column("Pool"), *_all("number", "Points", *SIDES, SHARED))

# What the formulas look up.
POINTS_LEFT = view("PointsLeft", "Points left", Column("Pool"), Column("Player"), Column("Left", "number"))
LOSSES = view("Losses", "Losses", Column("Formation"), *_all("number", "Turn", "Steps"))
SIDE_LOSSES = view("SideLosses", "Losses by side", *_all("text", "Player", "Kind"), *_all("number", "Turn", "Steps"))
# One row to a unit, as in "turn 3:1 turn 7:2". A row for each of its turns would outgrow a table.
UNIT_LOSSES = view("UnitLosses", "Losses by unit", Column("Unit"), Column("Steps by turn"))
ALLOTTED = view("Allotted", "Allotments", Column("Date"), Column("Player"), *_all("number", *w.ALLOTMENTS))
ARRIVING = view("Arriving", "Arrivals", *_all("text", "Date", "Player", "Unit", "Formation", "Entry area"))

# The charts that every title of the series has.
_ROLL = Column("Roll", centred=True)
SNAFU = chart(
    "Snafu",
    w.SNAFU,
    Column("Roll"),
    Column(w.RESULT, centred=True, choices=w.SNAFUS),
    Column("Objectives", "number"),
    Column("Arty Points", centred=True, choices=tuple(w.ARTY_SHARES)),
    Column("Effect", "remark"),
)
MARKERS = chart(
    "Markers",
    "SNAFU markers",
    Column("Marker", names=(kinds.MARKER,)),
    *_all("number", "Modifier", "If Poor"),
    Column("At best", centred=True, choices=w.SNAFUS),
    *(Column(name, names=(kinds.MARKER,)) for name in ("Only with", "Not with", "Stays only with")),
    spare=2,
)
FATIGUE_LEVELS = chart(
    "FatigueLevels", "Fatigue levels", Column("Level"), *_all("number", w.SNAFU, w.SECOND_ACTIVATION)
)
FATIGUE = chart("FatigueRolls", "Fatigue roll", Column("Cause"), Column("On", centred=True))

# The columns that say what a row does. Its first column is only wording.
ATTACKER_LOSES, IF_PREPARED, DEFENDER_LOSES = "Attacker loses", "If Prepared", "Defender loses"
FIRER_LOSES, TARGET_LOSES, DROPS = "Firer loses", "Target loses", "Support drops"
RETREAT, TRAFFIC, ALSO = "Retreat", "Traffic", "Also"
BARRAGE_TARGETS = FOR_HARD, FOR_CITY, FOR_TERRAIN = "For Hard", "For City", "For Terrain"
RULE = "Rule"
COMBAT = chart(
    "Combat",
    w.COMBAT,
    Column(w.RESULT, "prose"),
    _ROLL,
    *_all("number", ATTACKER_LOSES, IF_PREPARED, DEFENDER_LOSES),
    *_centred(RETREAT, choices=w.RETREATS),
    *_centred(TRAFFIC, choices=YES_NO),
    Column(ALSO, "remark"),
)
ENGAGEMENT = chart(
    "Engagement",
    w.ENGAGEMENT,
    Column(w.RESULT, "prose"),
    _ROLL,
    Column("Target", centred=True, choices=(w.REAL_AV, w.SUPPORT)),
    *_all("number", FIRER_LOSES, TARGET_LOSES),
    *_centred(RETREAT, choices=w.RETREATS),
    *_centred(DROPS, TRAFFIC, choices=YES_NO),
    Column(ALSO, "remark"),
)
BARRAGE = chart(
    "Barrage",
    w.BARRAGE,
    Column("Target"),
    *_centred(w.BARRAGE, w.BY_FIRE),
    *_centred(*BARRAGE_TARGETS, choices=YES_NO),
    spare=1,
)
FIGHT_MODIFIERS = chart(
    "FightModifiers",
    "Fight modifiers",
    Column("Modifier"),
    *_centred("Fight", choices=(w.ATTACK, w.ENGAGEMENT)),
    *_centred("Side", choices=(w.ATTACKER, w.DEFENDER)),
    *_all("number", "Value", "If Shock"),
    Column(RULE, "remark"),
    spare=8,
    named_by=("Modifier", "Fight", "Side"),
)


class TitleTables:
    """The tables whose names, headings or labels have a title's own words in them."""

    def __init__(self, title: Title) -> None:
        self.title = title
        lead, short = title.surges.lead, title.surges.short
        needs = (*w.NEEDS, f"{title.players[1]} player") if title.year else w.NEEDS
        self.activation_types = chart(
            "ActivationTypes",
            "Activation Types",
            Column("Type", names=(kinds.ACTIVATION_TYPE,)),
            Column("Tier", "number"),
            Column("Needs", centred=True, choices=needs, names=(kinds.PLAYER,), wording="^{}(?= player$)"),
            *_centred("Designated in advance", "Can be replaced", "Second activation", choices=YES_NO),
            *_centred("Recovery", choices=w.RECOVERIES),
            Column("Restrictions", "remark"),
            room=8,
        )
        self.surge_formation = f"{lead} formation"
        self.order_of_arrival = chart(
            "OrderOfArrival",
            "Order of Arrival",
            Column("Date", width=11),
            Column(
                "Action",
                "name",
                width=8.5,
                choices=w.ORDERS,
                tones={w.REMOVE: "bad", w.WITHDRAW: "warn", w.RETURN: "good"},
            ),
            Column("Unit", "prose", width=24, names=(UNIT,)),
            Column("Formation", "prose", width=18, names=(FORMATION,)),
            Column("Entry area", "prose", width=14),
            Column("Steps", "number", width=5.5),
            Column("Fatigue", width=7, centred=True, choices=w.FATIGUES),
            Column("Amount", "number", width=7),
            Column("Group", width=6, centred=True, names=(kinds.GROUP,)),
            Column(self.surge_formation, "name", width=11, names=(FORMATION,)),
            Column(NOTE.name, "aside", width=55),
            spare=5,
            filtered=True,
            named_by=("Action", "Unit", "Formation"),
        )
        leaves, returns = (Column(name, typed=True, names=(UNIT, FORMATION)) for name in ("Leaves", "Returns"))
        joins = Column("In formation", typed=True, names=(FORMATION,))
        surge = Column("Surge", typed=True, names=(kinds.SURGE,))
        self.leaves = chart(f"{short}Leaves", f"{lead}: what leaves", leaves, surge, spare=6)
        self.returns = chart(f"{short}Returns", f"{lead}: what returns", returns, joins, surge, spare=7)

    def of(self, player: Player, spec: TableSpec) -> TableSpec:
        return spec if player == FIRST else self.second(spec)

    def second(self, spec: TableSpec) -> TableSpec:
        """Return the second player's table of the same shape."""
        title = f"{self.title.players[1]}: {spec.title}"
        return replace(spec, name=name_for(SECOND, spec), title=title)
