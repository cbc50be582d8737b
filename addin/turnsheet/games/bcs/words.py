"""The series' own terms."""

import re

from turnsheet.games.campaign.order_of_arrival import ARRIVE, REMIND, REMOVE, RETURN, WITHDRAW
from turnsheet.tables.values import Cell, choice, fold, plain

WEATHER, TRAFFICABILITY = "Weather", "Trafficability"
WEATHERS = ("Poor", "Normal", "Good")
TRAFFICABILITIES = ("Normal", "Poor")
FATIGUES = ("Fresh", "Fat-0", "Fat-1", "Fat-2", "Fat-3", "Fat-4")
UNKNOWN = "unknown"  # a fatigue that the player does not track
SIDES = ("North", "South")

AIR, AV, NON_AV = "Air points", "AV", "Non-AV"
ALLOTMENTS = PRIMARY, SECONDARY, SURGE, RESPONSE = "Primary", "Secondary", "Surge", "Response"
POOLS = (AIR, AV, NON_AV, *ALLOTMENTS)

# The Action column of the Order of Arrival.
ADD_ARTY, REST = "Add Arty", "Rest"
ORDERS = (ARRIVE, WITHDRAW, RETURN, REMOVE, ADD_ARTY, REST, REMIND)

# The Needs column of the Activation Types chart: an allotment, one of these, or being another player.
TIER_1, UNACTIVATED, HQ_ARRIVAL = "Tier 1 activation", "No activation yet", "HQ arrival"
SPENDS = {f"{pool} allotment": pool for pool in ALLOTMENTS}
NEEDS = (*SPENDS, TIER_1, UNACTIVATED, HQ_ARRIVAL)

MOVEMENT_TYPES = ("Leg", "Tac", "Truck")
TERRAIN_EFFECTS = ("Combat", "Blocking", "Key")
TERRAIN_KINDS = HEX, ROAD, HEXSIDE = "Hex", "Road", "Hexside"


def fatigue_level(value: Cell, *others: str) -> str:
    """Players write Fat-1 as 1, too."""
    number = re.fullmatch(r"(?:f|fat)?[ -]?([0-4])", fold(plain(value)))
    return choice(*FATIGUES, *others)(f"Fat-{number[1]}" if number and fold(value)[0] != "-" else value)
