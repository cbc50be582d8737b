"""The games. Nothing else in the package names one."""

from turnsheet.core.rules import AnyRules
from turnsheet.games import last_patrol, pls

GAMES: dict[str, AnyRules] = {rules.name: rules for rules in (pls.RULES, last_patrol.RULES)}
FORMULAS = [formula for rules in GAMES.values() for formula in rules.formulas]
