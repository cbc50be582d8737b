"""The game's own terms. The figures, dates and units are in the workbook's charts."""

from turnsheet.core.dates import day_in

YEAR = 1945  # what a date typed without a year means
day = day_in(YEAR)

WEATHERS = ("Poor", "Normal", "Good")
TRAFFICABILITIES = ("Normal", "Poor")
FATIGUES = ("Fresh", "Fat-0", "Fat-1", "Fat-2", "Fat-3", "Fat-4")
SIDES = ("North", "South")

AIR, AV, NON_AV = "Air points", "AV", "Non-AV"
ALLOTMENTS = PRIMARY, SECONDARY, SURGE, RESPONSE = "Primary", "Secondary", "Surge", "Response"
POOLS = (AIR, AV, NON_AV, *ALLOTMENTS)

STATUSES = DUE, IN_PLAY, DESTROYED, WITHDRAWN, REMOVED, NEVER = (
    "due",
    "in play",
    "destroyed",
    "withdrawn",
    "removed",
    "never arrives",
)

# The rows of the Surges chart.
KONRAD, GUARDS = "Konrad III", "6 Gds Tank Army"

# The Action column of the Order of Arrival.
ORDERS = ARRIVE, WITHDRAW, RETURN, REMOVE, ADD_ARTY, REST, REMIND = (
    "Arrive",
    "Withdraw",
    "Return",
    "Remove",
    "Add Arty",
    "Rest",
    "Remind",
)

# The Needs column of the Activation Types chart: an allotment, or one of these.
TIER_1, UNACTIVATED, HQ_ARRIVAL, SOVIET = (
    "Tier 1 activation",
    "No activation yet",
    "HQ arrival",
    "Soviet player",
)
SPENDS = {f"{pool} allotment": pool for pool in ALLOTMENTS}
NEEDS = (*SPENDS, TIER_1, UNACTIVATED, HQ_ARRIVAL, SOVIET)

MOVEMENT_TYPES = ("Leg", "Tac", "Truck")
TERRAIN_EFFECTS = ("Combat", "Blocking", "Key")
TERRAIN_KINDS = HEX, ROAD, HEXSIDE = "Hex", "Road", "Hexside"


def side_of_line(side: str) -> str:
    return f"{side.lower()} of the Danube Surge Line"
