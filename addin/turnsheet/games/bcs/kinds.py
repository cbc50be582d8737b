"""The kinds of thing, besides units and formations, that a player can rename by typing over the name in its chart."""

from turnsheet.tables import schema

PLAYER = schema.PLAYER
COUNTER, TABLE, MARKER, SURGE, GROUP = "counter", "table", "marker", "surge", "group"
ACTIVATION_TYPE = "activation type"
# A table, its result and the counter that it fills can all go by one word, so they share their renames.
OWN = (COUNTER, TABLE)
CONDITION = "condition"  # renamed along with its table or its player
