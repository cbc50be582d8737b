"""The series' own terms."""

import re
from fractions import Fraction
from typing import NamedTuple

from turnsheet.games.bcs.event_kinds import EventKind
from turnsheet.tables.values import Cell, bare, choice, fold, plain

WEATHER, TRAFFICABILITY = "Weather", "Trafficability"
WEATHERS = ("Poor", "Normal", "Good")
TRAFFICABILITIES = ("Normal", "Poor")
CONDITIONS = {WEATHER: "Normal", TRAFFICABILITY: "Normal"}  # until they are set
FATIGUES = ("Fresh", "Fat-0", "Fat-1", "Fat-2", "Fat-3", "Fat-4")
UNKNOWN = "unknown"  # a fatigue that the player does not track
SIDES = ("North", "South")
OUTCOMES = ("arrived", "never")  # of a group's entry rolls
AIR, AV, NON_AV, ARTY = "Air points", "AV", "Non-AV", "Arty Points"
ALLOTMENTS = PRIMARY, SECONDARY, SURGE, RESPONSE = "Primary", "Secondary", "Surge", "Response"


class Pool(NamedTuple):
    noun: str  # for one point
    kind: EventKind  # of the event that gives them


POOLS = {
    AIR: Pool("air point", EventKind.AIR),
    **{name: Pool(f"{name} replacement step", EventKind.REPLACEMENTS) for name in (AV, NON_AV)},
    **{name: Pool(f"{name} allotment", EventKind.ALLOTMENT) for name in ALLOTMENTS},
}
# The Action column of the Order of Arrival.
ARRIVE, WITHDRAW, RETURN, REMOVE, REMIND = "Arrive", "Withdraw", "Return", "Remove", "Remind"
ADD_ARTY, REST = "Add Arty", "Rest"
ORDERS = (ARRIVE, WITHDRAW, RETURN, REMOVE, ADD_ARTY, REST, REMIND)

# The Needs column of the Activation Types chart: an allotment, one of these, or being another player.
TIER_1, UNACTIVATED, HQ_ARRIVAL = "Tier 1 activation", "No activation yet", "HQ arrival"
SPENDS = {f"{pool} allotment": pool for pool in ALLOTMENTS}
NEEDS = (*SPENDS, TIER_1, UNACTIVATED, HQ_ARRIVAL)
NORMAL, NO_ALLOTMENTS = "Normal", "No allotments"  # the type of a player who has no Activations chart, and its need

RECOVERIES = ("Yes", f"At {FATIGUES[-1]}", "No")  # the Recovery column of that chart

SNAFUS = FAIL, PARTIAL, FULL = "Fail", "Partial", "Full"
ARTY_SHARES = {"None": Fraction(0), "Half": Fraction(1, 2), "All": Fraction(1)}
CAUSES = OBJECTIVE, ENGAGED, ATTACKED = "Objective", "Engagement", "Attack"  # of fatigue
SECOND_ACTIVATION = "Second activation"
NEVER = "Never"

# The series' roll tables, and what a die on some of them gives.
SNAFU, FATIGUE, COMBAT, ENGAGEMENT = "SNAFU", "Fatigue", "Combat", "Engagement"
BARRAGE, BY_FIRE = "Barrage", "Attack by fire"
RESULT, TIRED, STEP_LOSS, NO_EFFECT = "Result", "Fatigue rises", "Step loss", "No effect"
AR, AV_VALUE, RANGE, TRAITS, HQ_ARTY, SECOND_ON = "AR", "AV value", "Range", "Traits", "HQ Arty", "2nd on"
ARRIVES, ENTRY_AREA, MOVE_FACE = "Arrives", "Entry area", "Move face"
# Headings that every roster can have, whatever its game's Words in rosters lack.
USUAL_HEADINGS = {
    ARRIVES: ("Arrival", "Arrival turn", "Arrival date", "Turn of arrival", "Entry turn", "Enters", "Turn", "Date"),
    ENTRY_AREA: ("Entry", "Entry hex"),
    MOVE_FACE: ("Move side",),
}
ROSTER_COLUMNS = (
    *("Unit", "Formation", "Strength", "Steps", "AV", "Heavy", "Note", "Player"),
    *(AR, AV_VALUE, RANGE, TRAITS, HQ_ARTY, SECOND_ON, ARRIVES, ENTRY_AREA, MOVE_FACE),
)
ROSTER_SIDES = ("First player", "Second player")
DICE = ("first", "snafu", "fatigue", "second", "roll", "heavy")  # as commands call them
REAL_AV, SUPPORT = "Real AV", "Support"

ATTACK, SHOCK = "Attack", "Shock attack"
AV_KINDS = RED, LIMITED, STAND_OFF, LIGHT = "Red", "Limited", "Stand Off", "Light"
UNIT_TRAITS = ARROW, HARD, BREAKTHROUGH = "Arrow", "Hard", "Breakthrough"
UNPREPARED = "Unprepared"
COUNTER_FACES = DEPLOYED, MOVE = "Deployed", "Move"
NON_COMBAT_TYPES = ("HQ", "Combat Trains")
INDEPENDENT = "Independent"
_NO_FORMATION = {"independent", "independents", "independentunits", "indep", "ind", "unattached", "none"}

# The markers that the rules know. A chart may have more.
COORDINATION, MIXED, PREPARED, TRAINS_OFF = "Coordination", "Mixed", "Prepared Defense", "Trains off map"
MSR_BLOCKED = ("MSR Blocked 1", "MSR Blocked 2")
GHOST = "Ghost trains"
MARKERS = (COORDINATION, MIXED, PREPARED, TRAINS_OFF, *MSR_BLOCKED, GHOST)
ROUTES = WHOLE, CUT = "whole", "cut"

# What only the map shows of a fight.
TERRAIN, CITY, URBAN, KEY_TERRAIN = "Terrain", "City", "Urban", "Key Terrain"
BY_AIR, ENEMY_SUPPORT, HARD_TARGET = "Air Suppression", "Enemy Support", "Hard target"
OUT_OF_RADIUS = "Out of radius"  # and so not in Prepared Defense
FIGHT_FACTS = (TERRAIN, CITY, URBAN, KEY_TERRAIN, SUPPORT, ENEMY_SUPPORT, PREPARED, OUT_OF_RADIUS, BY_AIR, HARD_TARGET)
BARRED_TO_TAC = "Barred to Tac"  # a hex where no unit has Support

ATTACKER, DEFENDER = "Attacker", "Defender"
RETREATS = NO_RETREAT, SITUATIONAL, FORCED = "No", "Situational", "Forced"

# The Rule column of the Fight modifiers chart. First those that follow from the counters and the markers.
DUAL, BLOCKED, AFTER_FIRE = "Dual or Support", "MSR Blocked", "After Attack by Fire"
BREAKTHROUGH_AV, HARD_RED, LIMITED_AV = "Breakthrough AV", "Hard Red AV", "Limited AV"
TWO_UNITS, THREE_UNITS, SEVERAL_SUPPORTS = "Two units", "Three or more", "Several Supports"
IN_TERRAIN, BUILT_UP = "In Terrain", "City or Urban hex"
IN_THE_OPEN, AV_IN_URBAN = "Hard Red AV in the open", "AV in an Urban hex"
WORKED_OUT = (
    DUAL, BLOCKED, PREPARED, AFTER_FIRE, BREAKTHROUGH_AV, HARD_RED, TWO_UNITS, THREE_UNITS, IN_TERRAIN, BUILT_UP,
    IN_THE_OPEN, AV_IN_URBAN, LIMITED_AV, SEVERAL_SUPPORTS, STAND_OFF,
)  # fmt: skip
SUPPRESSION, ASSIST, DOUBLE_OBJECTIVE, TERRAIN_HEXSIDE = "Suppression", "Assist", "Double Objective", "Terrain hexside"
MODIFIER_RULES = (*WORKED_OUT, DOUBLE_OBJECTIVE, SUPPRESSION, ASSIST, "From off the map", TERRAIN_HEXSIDE)
FIGHT_TERMS = (*MODIFIER_RULES, *FIGHT_FACTS, AR, AV)

MOVEMENT_TYPES = ("Leg", "Tac", "Truck")
TERRAIN_EFFECTS = ("Combat", "Blocking", "Key")
TERRAIN_KINDS = HEX, ROAD, HEXSIDE = "Hex", "Road", "Hexside"


def means_no_formation(words: Cell) -> bool:
    return bare(words) in _NO_FORMATION


def fatigue_level(value: Cell, *others: str) -> str:
    """Read a level of fatigue, or one of the `others`. Players write Fat-1 as 1, too."""
    number = re.fullmatch(r"(?:f|fat)?[ -]?([0-4])", fold(plain(value)))
    return choice(*FATIGUES, *others)(f"Fat-{number[1]}" if number and fold(value)[0] != "-" else value)
