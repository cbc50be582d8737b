"""The cells to type in on the Turn screen."""

from turnsheet.tables.schema import form

UNIT, FORMATION_LINE, FORMATION_STEPS = "Unit", "Formation", "Steps of each"

# Their labels follow the game. Few games roll more dice than the first has room for.
DICE = form("NextTurn", "For the next turn", {}, room=4)
MORE_DICE = form("MoreDice", "More dice for the next turn", {}, room=8)
STEP_LOSS = form("StepLoss", "Mark a loss", {UNIT: ()})
NEW_FORMATION = form("NewFormation", "New formation", {}, room=1)
NEW_FORMATION_STEPS = form("NewFormationSteps", "Its units", {}, room=1)
