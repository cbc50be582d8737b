"""The games. Nothing outside this package names one."""

from turnsheet.engine.rules import AnyRules
from turnsheet.engine.templates import TEMPLATES, series_of
from turnsheet.games import bcs, last_patrol

_SERIES = {"bcs": bcs.rules_for}


def _titles() -> list[AnyRules]:
    titles = sorted(file.parent.name for file in TEMPLATES.glob("*/title.toml"))
    return [_SERIES[series_of(title)](title) for title in titles]


# The game that the player fills in is offered last.
GAMES: dict[str, AnyRules] = {
    rules.name: rules for rules in sorted((*_titles(), last_patrol.RULES), key=lambda rules: rules.name == "campaign")
}
# Titles share the formulas that have no prefix.
FORMULAS = list({formula.name: formula for rules in GAMES.values() for formula in rules.formulas}.values())
