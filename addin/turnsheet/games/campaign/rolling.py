"""Rolling on any table, asking its odds, and rolling plain dice."""

from collections import Counter
from fractions import Fraction
from math import comb
from typing import Any

from turnsheet.engine.dice import ONE_DIE, Handful
from turnsheet.engine.events import Scene
from turnsheet.errors import Malformed, listed
from turnsheet.games.campaign.army import AnyMove
from turnsheet.games.campaign.charts import Charts
from turnsheet.games.campaign.roll_tables import RollTable
from turnsheet.tables import names


def roll_table(move: AnyMove, table: str, modifier: int = 0, column: str | None = None, times: int = 1) -> None:
    found, heading = _asked(move.charts, table, column, times)
    roll = move.roll("roll", found.name, found.dice if times == 1 else Handful(times))
    if times == 1:
        result = found.result(roll.total + modifier, heading)
        how = f"{roll}, {modifier:+} makes {roll.total + modifier}" if modifier else str(roll)
    elif roll.faces:
        results = Counter(found.result(face + modifier, heading) for face in sorted(roll.faces, reverse=True))
        result = listed((f"{number} x {each}" for each, number in results.items()), "and")
        how = f"{roll}, each {modifier:+}" if modifier else str(roll)
    else:
        raise Malformed(f"Each of these {times} dice counts on its own. Give them one by one, as in 6, 5, 1.")
    which = f"{found.name}, {heading}" if len(found.columns) > 1 else found.name
    move.log("table", f"{which} ({how}): {str(result).rstrip('.')}.", value=result, roll=roll)


def roll_dice(move: AnyMove, number: Handful, purpose: str = "") -> None:
    roll = move.roll("roll", str(number._replace(dice=1)), number)
    total = f", in all {roll.total}" if roll.faces else ""
    move.log("roll", f"Rolled {number}{f' for {purpose}' if purpose else ''}: {roll}{total}.", roll=roll)


def odds(
    scene: Scene[Any, Any], table: str, modifier: int = 0, column: str | None = None, times: int = 1
) -> tuple[dict[str, Any], list[str]]:
    """For several dice, of how many give the table's last result."""
    found, heading = _asked(scene.charts, table, column, times)
    chances: dict[Any, Fraction] = found.odds(heading, modifier)
    if times > 1:
        result, chance = list(chances.items())[-1]
        chances = {
            f"{hits} x {result}": comb(times, hits) * chance**hits * (1 - chance) ** (times - hits)
            for hits in range(times + 1)
        }
    lines = [f"{result}: {chance} ({float(chance):.0%})" for result, chance in chances.items()]
    return {"odds": {str(result): str(chance) for result, chance in chances.items()}}, lines


def _asked(charts: Charts[Any], table: str, column: str | None, times: int) -> tuple[RollTable, str]:
    found = charts.roll_tables[names.resolve(table, charts.roll_tables, "table")]
    if times > 1 and found.dice != ONE_DIE:
        raise Malformed(f"{found.name} takes {found.dice}, so it cannot be rolled for several dice at a time.")
    return found, found.column(column)
