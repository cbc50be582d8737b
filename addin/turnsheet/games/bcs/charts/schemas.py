"""The columns of the workbook's tables. Their names and headings are part of the saved format."""

from msgspec.structs import replace

from turnsheet.engine.rules import Tables
from turnsheet.games.bcs import kinds
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army.unit import STATUSES
from turnsheet.games.bcs.players import FIRST, SECOND, Player
from turnsheet.games.bcs.title import Title
from turnsheet.tables.schema import FORMATION, UNIT, Column, Kind, Role, TableSpec, chart, form, view
from turnsheet.tables.shared import DIE_FACES, NOTE, YES_NO, settings
from turnsheet.tables.table import Row
from turnsheet.tables.values import text


def _all(kind: Kind, *names: str) -> tuple[Column, ...]:
    return tuple(Column(name, kind) for name in names)


def _centred(*names: str, choices: tuple[str, ...] = ()) -> tuple[Column, ...]:
    return tuple(Column(name, centred=True, choices=choices) for name in names)


def name_for(player: Player, spec: TableSpec) -> str:
    """The name of that player's table of this shape. The formulas' VBA follows the same rule."""
    return spec.name if player == FIRST else f"{spec.name}2"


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
    NOTE,
    spare=2,
    room=4,
)
SURGE_ALLOTMENTS = chart(
    "SurgeAllotments",
    "Surge Allotments",
    Column("Surge", names=(kinds.SURGE,)),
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
TERRAIN = chart(
    "Terrain",
    "Terrain Effects",
    Column("Terrain"),
    *_centred("Kind", choices=w.TERRAIN_KINDS),
    *_centred(*w.MOVEMENT_TYPES, *w.TERRAIN_EFFECTS),
    spare=1,
    room=19,
)
TURN_DATES = chart("TurnDates", "Dates of the turns", Column("Turn", "number"), *_centred("Date"), spare=3)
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
    }
)
PLAYERS = chart("Players", "Players", Column("Player", names=(kinds.PLAYER,)), Column("Arty at start", "number"), NOTE)
ROSTER_WORDS = chart("RosterWords", "Words in rosters", Column("For"), Column("Your words"), Column("Usual words"))

HEAVY_DIE = form("HeavyDie", "Real die", {"Heavy Tank die": DIE_FACES})
ACTIVATION_SIDE = form("ActivationSide", "Surge and Response", {"Side of the line": w.SIDES})
UNIT_CORRECTION = form("UnitCorrection", "A unit", {"Unit": (), "Status": STATUSES, "Steps left": (), "Returns on": ()})
POOL_CORRECTION = form("PoolCorrection", "A pool", {"Pool": tuple(w.POOLS), "Points left": ()})
NEXT_TURN = form("NextTurn", "For the next turn", {w.WEATHER: w.WEATHERS, w.TRAFFICABILITY: w.TRAFFICABILITIES})
POOL_OWNER = "Whose pool"
GROUP_CORRECTION = form(
    "GroupCorrection", "A group that rolls to enter", {"Group": (), "Outcome": w.OUTCOMES, "Arrived on": ()}
)

TODAY = view("Today", "Today", Column("Date", "banner date"), Column("Turn", "banner turn"), ruled=False)
CONDITIONS = view("Conditions", "Conditions", *_all("text", w.WEATHER, w.TRAFFICABILITY))
POOLS = view("Pools", "This turn", Column("This turn"), *_all("number", "Die", "Given", "Left"))
AGENDA = view(
    "Agenda",
    "To do",
    Column("To do", tones={"Remember": "warn", "Remove": "bad", "Arrive": "good", "Activated": "info", "Arty": "good"}),
    *_all("text", "Where", "Formation", "Units"),
    ruled=False,
)
REPLACEABLE = view(
    "Replaceable",
    "Units that can take a step",
    Column("Can take a step", names=(UNIT,)),
    Column("From", centred=True, tones={"has had": "quiet"}),
    Column("Lost", "number"),
)
TURN_SUMS = ("Steps lost", "Replaced", "Air spent", "Arty spent", "Allotments spent")
TURN_TRACK = TableSpec(
    "TurnTrack",
    "Turn track",
    Role.VIEW,
    (
        Column("Turn", "number"),
        Column("Date", "date"),
        Column("When", centred=True, tones={"today": "good", "played": "quiet"}),
        *_centred("Weather", "Trafficability"),
        *_all("number", "Air die", "Air", "AV die", "Non-AV die", w.AV, w.NON_AV, *w.ALLOTMENTS, "Arty"),
        Column("Events", "prose"),
        *_all("number", *TURN_SUMS),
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
EXTRA_ARRIVALS = view(
    "ExtraArrivals", "Extra arrivals", Column("Date", "date"), *_all("prose", "Unit", "Formation", "Entry area")
)
OUTLOOK = view(
    "Outlook",
    "Turn by turn",
    Column("Date", "date"),
    Column("Player", centred=True, names=(kinds.PLAYER,)),
    *_all("number", *w.ALLOTMENTS),
    *(
        column
        for name in ("Air", w.AV, w.NON_AV)
        for column in (Column(name, "decimal"), Column(f"{name} range", centred=True))
    ),
    Column("Events", "prose"),
)
EXPECTED = view(
    "Expected", "Still to be rolled", Column("Points"), Column("Expected", "decimal"), *_centred("Range"), room=6
)
ODDS = view("Odds", "Entry odds", Column("Group"), *_centred("Chance"), Column("Percent", "percent"), room=4)
_OF_EACH = ("First lost", "Second lost", "First replaced", "Second replaced", "First luck", "Second luck")
TURN_GRAPHS = view("TurnGraphs", "By turn", *_centred("Turns"), *_all("decimal", *_OF_EACH))
SERIES_NAMES = view("SeriesNames", "What the graphs call each side's figures", *_centred(*_OF_EACH))
LOSS_GRAPH = view("LossGraph", "By formation", Column("Formation"), Column("Steps lost", "number"))
POINT_GRAPH = view("PointGraph", "Points so far", Column("Pool"), Column("Points", "number"))

# What the formulas look up.
POINTS_LEFT = view("PointsLeft", "Points left", Column("Pool"), Column("Player"), Column("Left", "number"))
LOSSES = view("Losses", "Losses", Column("Formation"), *_all("number", "Turn", "Steps"))
ALLOTTED = view("Allotted", "Allotments", Column("Date"), Column("Player"), *_all("number", *w.ALLOTMENTS))
ARRIVING = view("Arriving", "Arrivals", *_all("text", "Date", "Player", "Unit", "Formation", "Entry area"))
PRINT_HEAD = replace(TODAY, name="PrintHead", title="Turn sheet heading")
CHECKLIST = view("Checklist", "Turn sheet", Column("To do"), Column("Where"), Column("Tick off", "prose"))


# The charts that every title of the series has.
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
    *_all("number", "Modifier", "If Poor"),
    Column("At best", centred=True, choices=w.SNAFUS),
    *(Column(name, names=(kinds.MARKER,)) for name in ("Only with", "Not with", "Stays only with")),
    spare=2,
)
FATIGUE_LEVELS = chart(
    "FatigueLevels", "Fatigue levels", Column("Level"), *_all("number", w.SNAFU, w.SECOND_ACTIVATION)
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
BARRAGE = chart("Barrage", w.BARRAGE, Column("Target"), *_centred(w.BARRAGE, w.BY_FIRE), spare=1)

# The Activation sheet.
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
        *_all("number", "From", "To"),
        Column(w.COMBAT, tones=dict.fromkeys((w.ENGAGEMENT, w.BARRAGE, OWN_HEADING), "heading")),
    ),
    picked_by=w.COMBAT,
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
            Column("Restrictions", "prose"),
            *_centred("Recovery", choices=w.RECOVERIES),
            room=8,
        )
        self.surge_formation = f"{lead} formation"
        self.order_of_arrival = chart(
            "OrderOfArrival",
            "Order of Arrival",
            Column("Date", width=11),
            Column("Action", width=8, choices=w.ORDERS, tones={w.REMOVE: "bad", w.WITHDRAW: "warn", w.RETURN: "good"}),
            Column("Unit", "prose", width=30, names=(UNIT,)),
            Column("Formation", "prose", width=20, names=(FORMATION,)),
            Column("Entry area", "prose", width=17),
            Column("Steps", "number", width=6),
            Column("Fatigue", width=8, centred=True, choices=w.FATIGUES),
            Column("Amount", "number", width=8.5),
            Column("Group", width=7, centred=True, names=(kinds.GROUP,)),
            Column(self.surge_formation, width=11.5, names=(FORMATION,)),
            replace(NOTE, width=41),
            spare=5,
            filtered=True,
            named_by=("Action", "Unit", "Formation"),
        )
        leaves, returns = (Column(name, typed=True, names=(UNIT, FORMATION)) for name in ("Leaves", "Returns"))
        joins = Column("In formation", typed=True, names=(FORMATION,))
        surge = Column("Surge", typed=True, names=(kinds.SURGE,))
        self.leaves = chart(f"{short}Leaves", f"{lead}: what leaves", leaves, surge, spare=11)
        self.returns = chart(f"{short}Returns", f"{lead}: what returns", returns, joins, surge, spare=12)
        self.side_label = f"{lead} side"
        self.surge_side = form("SurgeSide", title.surges.line, {self.side_label: w.SIDES})
        self.entry_dates = view(
            f"{short}Dates", f"{lead}, by entry date", *_all("date", "Entry on", "Exit by"), Column("Surges", "number")
        )

    def second(self, spec: TableSpec) -> TableSpec:
        """The second player's table of the same shape."""
        title = f"{self.title.players[1]}: {spec.title}"
        return replace(spec, name=name_for(SECOND, spec), title=title)
