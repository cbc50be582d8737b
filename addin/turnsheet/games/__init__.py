"""The games. Nothing else in the package names one."""

from turnsheet.core.rules import AnyRules
from turnsheet.games import pls

GAMES: dict[str, AnyRules] = {rules.name: rules for rules in (pls.RULES,)}
FORMULAS = [formula for rules in GAMES.values() for formula in rules.formulas]
