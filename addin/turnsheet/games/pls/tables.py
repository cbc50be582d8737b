"""The workbook's tables. Their names and headings are part of the saved format."""

from turnsheet.core.layout import Column, Kind, Role, TableSpec, Tone, chart, form, view
from turnsheet.core.shared import DIE_FACES, NOTE, YES_NO, settings
from turnsheet.games.pls import words as w


def _all(kind: Kind, *names: str) -> tuple[Column, ...]:
    return tuple(Column(name, kind) for name in names)


def _centred(*names: str, choices: tuple[str, ...] = ()) -> tuple[Column, ...]:
    return tuple(Column(name, centred=True, choices=choices) for name in names)


AIR_POINTS = chart("AirPoints", "Air Points", *_all("number", "Die", *w.WEATHERS))
REPLACEMENTS = chart("Replacements", "Replacements", *_all("number", "Die", w.AV, w.NON_AV))
ACTIVATIONS = chart(
    "Activations",
    "Activations",
    *_centred("From", "To"),
    *_all("number", w.PRIMARY, w.SECONDARY),
    *_centred("Primary only for"),
    spare=8,
)
ACTIVATION_TYPES = chart(
    "ActivationTypes",
    "Activation Types",
    Column("Type"),
    Column("Tier", "number"),
    *_centred("Needs", choices=w.NEEDS),
    *_centred("Designated in advance", "Can be replaced", "Second activation", choices=YES_NO),
    Column("Restrictions", "prose"),
)
SURGES = chart(
    "Surges",
    "Surges",
    Column("Surge"),
    *_centred("Earliest"),
    *_all("number", "Turns away", "Duration"),
    *_centred("Side", choices=(*w.SIDES, "Either")),
    *_centred("Games starting by"),
    NOTE,
)
SURGE_ALLOTMENTS = chart(
    "SurgeAllotments",
    "Surge Allotments",
    Column("Surge"),
    *_all("number", "Entry Surge", "Entry Response", "Later Surge", "Later Response"),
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
    *_centred("Group", "First roll", "Last roll", "After group"),
    Column("Needs", "number"),
    spare=1,
)
UNIT_TYPES = chart("UnitTypes", "Unit Types", Column("Type"), *_centred("AV", choices=YES_NO), spare=3)
ORDER_OF_ARRIVAL = chart(
    "OrderOfArrival",
    "Order of Arrival",
    Column("Date"),
    Column("Action", choices=w.ORDERS, tones={w.REMOVE: "bad", w.WITHDRAW: "warn", w.RETURN: "good"}),
    *_all("prose", "Unit", "Formation", "Entry area"),
    Column("Steps", "number"),
    *_centred("Fatigue", choices=w.FATIGUES),
    Column("Amount", "number"),
    *_centred("Group"),
    Column("Konrad III formation"),
    NOTE,
    spare=5,
    filtered=True,
    named_by=("Action", "Unit", "Formation"),
)
TERRAIN = chart(
    "Terrain",
    "Terrain Effects",
    Column("Terrain"),
    *_centred("Kind", choices=w.TERRAIN_KINDS),
    *_centred(*w.MOVEMENT_TYPES, *w.TERRAIN_EFFECTS),
    spare=1,
)
KONRAD_LEAVES = chart("KonradLeaves", "Konrad III: what leaves", Column("Leaves", typed=True), spare=11)
KONRAD_RETURNS = chart(
    "KonradReturns",
    "Konrad III: what returns",
    Column("Returns", typed=True),
    Column("In formation", typed=True),
    spare=12,
)
FIRST_TURN, LAST_TURN, REPLACEMENT_DICE = "First turn", "Last turn", "Replacement dice"
LAPSE, STEPS_PER_UNIT = "Leftovers lapse", "Replacement steps per unit"
SETTINGS = settings({FIRST_TURN: (), LAST_TURN: (), REPLACEMENT_DICE: ("1", "2"), LAPSE: YES_NO, STEPS_PER_UNIT: ()})

DICE = {
    "air": "Air die",
    "repl": "Replacement die",
    "repl2": "Non-AV die, if you use two",
    "20pz": "20 Pz entry die",
    "heavy": "Heavy Tank die",
}
NEXT_TURN = form(
    "NextTurn",
    "For the next turn",
    {"Weather": w.WEATHERS, "Trafficability": w.TRAFFICABILITIES}
    | {DICE[name]: DIE_FACES for name in ("air", "repl", "repl2", "20pz")},
)
HEAVY_DIE = form("HeavyDie", "Real die", {DICE["heavy"]: DIE_FACES})
ACTIVATION_SIDE = form("ActivationSide", "Surge and Response", {"Side of the line": w.SIDES})
SURGE_SIDE = form("SurgeSide", "Danube Surge Line", {"Konrad III side": w.SIDES})
UNIT_CORRECTION = form(
    "UnitCorrection", "A unit", {"Unit": (), "Status": w.STATUSES, "Steps left": (), "Returns on": ()}
)
POOL_CORRECTION = form("PoolCorrection", "A pool", {"Pool": w.POOLS, "Points left": ()})
GROUP_OUTCOMES = ("arrived", "never")
GROUP_CORRECTION = form(
    "GroupCorrection",
    "A group that rolls to enter",
    {"Group": (), "Outcome": GROUP_OUTCOMES, "Arrived on": ()},
)

_STATUS_TONES: dict[str, Tone] = {
    w.IN_PLAY: "good",
    w.DESTROYED: "bad",
    w.WITHDRAWN: "warn",
    w.DUE: "info",
    w.REMOVED: "quiet",
    w.NEVER: "quiet",
}
_STATUS = Column("Status", centred=True, tones=_STATUS_TONES)
# The first five columns are a roster's, so that one can be pasted under the table.
OOB = TableSpec(
    "OOB",
    "Order of battle",
    Role.TRACKER,
    (
        Column("Unit", "prose"),
        Column("Formation", "prose", typed=True),
        Column("Strength", "number", typed=True),
        Column("AV", typed=True, centred=True, choices=YES_NO),
        Column("Heavy", typed=True, centred=True, choices=YES_NO),
        Column("Steps lost", "number", typed=True),
        Column("Steps", "number"),
        _STATUS,
        Column("Returns", "date"),
        Column("Type"),
        Column("Arrival", "date"),
        Column("Entry area", "prose"),
        Column("Note", "prose", typed=True),
    ),
    key="Unit",
    filtered=True,
    takes_rows=True,
)
FORMATIONS = TableSpec(
    "Formations",
    "Formations",
    Role.TRACKER,
    (
        Column("Formation", "prose"),
        _STATUS,
        Column("Fatigue", typed=True, centred=True, choices=w.FATIGUES),
        *_all("number", "Units in play", "Steps lost"),
        Column("Activation"),
        Column("Tier", "number"),
        *_centred("Second activation", "Side"),
        Column("Restrictions", "prose"),
    ),
    key="Formation",
    filtered=True,
)
TODAY = view("Today", "Today", Column("Date", "banner date"), Column("Turn", "banner"), ruled=False)
POOLS = view("Pools", "This turn", Column("This turn"), *_all("number", "Die", "Given", "Left"))
AGENDA = view(
    "Agenda",
    "To do",
    Column(
        "To do",
        tones={
            "Remember": "warn",
            "Remove": "bad",
            "Arrive": "good",
            "Activated": "info",
            "Can replace": "quiet",
        },
    ),
    *_all("text", "Where", "Formation", "Units"),
    ruled=False,
)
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
    ),
    key="Turn",
)
SURGE_STATES = view(
    "SurgeStates",
    "Surges declared",
    Column("Surge"),
    Column("State", tones={"running": "good", "away": "warn", "over": "quiet"}),
    *_centred("Side"),
    *_all("date", "Exit", "Entry", "Last turn"),
    Column("Turns left", "number"),
)
EXTRA_ARRIVALS = view(
    "ExtraArrivals",
    "Extra arrivals",
    Column("Date", "date"),
    *_all("prose", "Unit", "Formation", "Entry area"),
)
OUTLOOK = view(
    "Outlook",
    "Turn by turn",
    Column("Date", "date"),
    *_all("number", *w.ALLOTMENTS),
    *(
        column
        for name in ("Air", w.AV, w.NON_AV)
        for column in (Column(name, "decimal"), Column(f"{name} range", centred=True))
    ),
    Column("Events", "prose"),
)
EXPECTED = view("Expected", "Still to be rolled", Column("Points"), Column("Expected", "decimal"), *_centred("Range"))
ODDS = view("Odds", "Entry odds", Column("Group"), *_centred("Chance"), Column("Percent", "percent"), spare=1)
KONRAD_DATES = view(
    "KonradDates",
    "Konrad III, by entry date",
    *_all("date", "Entry on", "Exit by"),
    Column("Surges", "number"),
)
BY_TURN = view(
    "ByTurn",
    "By turn",
    *_centred("Turns"),
    *_all("number", "Lost", "Replaced", "Rolled"),
    *_all("decimal", "Expected", "Available"),
)
BY_FORMATION = view("ByFormation", "By formation", Column("Formation", "prose"), *_all("number", "Steps lost", "Units"))
PRINT_HEAD = view(
    "PrintHead", "Turn sheet heading", Column("Date", "banner date"), Column("Turn", "banner"), ruled=False
)
CHECKLIST = view("Checklist", "Turn sheet", Column("To do"), Column("Where"), Column("Tick off", "prose"))
