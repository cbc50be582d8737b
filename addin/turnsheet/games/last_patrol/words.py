"""The game's own terms. The scenario's numbers and units are in the workbook's charts."""

from turnsheet.errors import Malformed, listed
from turnsheet.tables import names
from turnsheet.tables.values import Cell, Parser, quoted, text

TITLE = "The Last Patrol"
SIDES = AMERICAN, GERMAN = "American", "German"
POSITIONS = SOUTH, RIVER, NORTH = "South bank", "River", "North bank"
BANKS = (SOUTH, NORTH)
TYPES = SQUAD, VEHICLE = "Squad", "Vehicle"

FIGURE = "figure"  # as a kind of thing to rename
NORMAL = "Normal"
TOKENS = PINNED, DISRUPTED = "Pinned", "Disrupted"
DAMAGE = LIGHT, HEAVY = "Light damage", "Heavy damage"
ROUTED, ELIMINATED, DESTROYED, CAPTURED = "Routed", "Eliminated", "Destroyed", "Captured"
FIGHTING = (NORMAL, *TOKENS, *DAMAGE)
SQUAD_MARKS = (NORMAL, *TOKENS, ROUTED, ELIMINATED)
VEHICLE_MARKS = (NORMAL, *DAMAGE, DESTROYED)
MARKS = (*SQUAD_MARKS, *DAMAGE, DESTROYED)
ACTIVATIONS = FRESH, ACTIVATED, OP_FIRE = "Fresh", "Activated", "Op fire"
KINDS_OF_FIRE = NORMAL_FIRE, SUPPRESSIVE = "Normal", "Suppressive"
RANGES = CLOSE, NORMAL_RANGE, LONG = "Close", "Normal", "Long"
POOLS = ATTACK, DEFENCE = "attack", "defence"

# The Status Phase is two stages, with the tokens coming off between them.
STAGES = ACTION, COMMAND, STATUS, TRANSFERS = "Action", "Command", "Status", "Transfers"
SET_UP, OVER = "Set-up", "Over"
STAGE_NAMES = {
    SET_UP: "Set-up",
    ACTION: "Action Phase",
    COMMAND: "Command Phase",
    STATUS: "Status Phase: captures",
    TRANSFERS: "Status Phase: transfers",
    OVER: "Game over",
}
UNDECIDED = "Undecided"


def enemy_of(side: str) -> str:
    return GERMAN if side == AMERICAN else AMERICAN


def term(*options: str) -> Parser[str]:
    """Return a parser for one of the options, or a word that fits only one of them, as 'south' or 'heavy' does."""

    def parse(value: Cell) -> str:
        found = names.fitting(text(value).lower().replace("opportunity", "op"), options)
        if len(found) != 1:
            raise Malformed(f"Found {quoted(value)}, but this must be {listed(options)}.")
        return found[0]

    return parse
