"""The arguments that commands in several files share."""

from functools import partial

from turnsheet.engine.arguments import operand, switch
from turnsheet.engine.commands import Arg
from turnsheet.games.last_patrol import words as w

UNIT = operand("unit", "a unit's name, or whole words of it")
FIGURES = Arg("figures", "such as '2 Regular, 1 Officer'; the default is the first figure listed", positional=True)
CAPTIVE = switch("captive", "the figures are German captives")
CROSSED = switch("crossed", "the American squads are on the north bank by now")
SKIP_CAPTURES = switch("skip_captures", "pass up any capture that is still open (last-patrol)")
CONDITION = Arg(
    "condition", "normal, pinned, disrupted, routed, eliminated; light, heavy or destroyed", w.term(*w.MARKS)
)
POSITION = Arg("position", "south, river or north", w.term(*w.POSITIONS))
several_units = partial(operand, "units", many=True)
