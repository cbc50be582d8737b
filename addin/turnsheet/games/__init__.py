"""The games. Nothing outside this package names one."""

import tomllib

from turnsheet.engine.rules import AnyRules
from turnsheet.engine.templates import TEMPLATES
from turnsheet.games import bcs, last_patrol

_SERIES = {"bcs": bcs.rules_for}


def _titles() -> list[AnyRules]:
    files = sorted(TEMPLATES.glob("*/title.toml"))
    return [_SERIES[tomllib.loads(file.read_text("utf-8"))["series"]](file.parent.name) for file in files]


GAMES: dict[str, AnyRules] = {rules.name: rules for rules in (*_titles(), last_patrol.RULES)}
FORMULAS = [formula for rules in GAMES.values() for formula in rules.formulas]
