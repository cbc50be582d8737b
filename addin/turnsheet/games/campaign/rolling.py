"""Rolling on any table, asking its odds, and rolling plain dice."""

from collections import Counter
from fractions import Fraction
from math import comb
from typing import Any

from turnsheet.engine.dice import ONE_DIE, Handful
from turnsheet.engine.events import Scene
from turnsheet.errors import Illegal, Malformed, Unanswered, listed
from turnsheet.games.campaign.army import AnyMove
from turnsheet.games.campaign.charts import Charts
from turnsheet.games.campaign.game_tables import GameTable
from turnsheet.games.campaign.players import called
from turnsheet.games.campaign.roll_tables import RollTable
from turnsheet.games.campaign.state import State
from turnsheet.games.campaign.table_rolls import roll_on
from turnsheet.tables import names


def tables_now(state: State, charts: Charts[Any]) -> dict[str, RollTable]:
    """Every roll table, with the rows that it has on this turn."""
    kept = (
        each.as_it_stands(max(state.turn, 1), state.conditions, state.conditions_before) for each in charts.game_tables
    )
    return {**charts.roll_tables, **{rows.name: rows for rows in kept if rows}}


def roll_table(
    move: AnyMove, table: str, modifier: int = 0, column: str | None = None, times: int = 1, player: str | None = None
) -> None:
    """One of the player's own has its effect, unless Next Turn has rolled it already."""
    if (kept := _kept(move.charts, table, player)) and kept.own and times == 1:
        if not (kept.from_turn and kept.die in move.state.rolled):
            chosen = [names.resolve(column, kept.outputs, f"column of {kept.name}")] if column else []
            move.dice.also_called(kept.die, "roll")
            roll_on(
                move, kept, chosen or kept.columns_read(move.state.conditions, move.state.conditions_before), modifier
            )
            return
        move.dice.also_called("roll", kept.die)
        move.notes.append(f"{kept.name} has been rolled for this turn, so this roll changes nothing.")
    found, heading = _asked(move, table, column, times, player)
    roll = move.roll("roll", found.name, found.dice if times == 1 else Handful(times))
    added = found.modifier + modifier
    if times == 1:
        result = found.result(total := found.total(roll.total, modifier), heading)
        how = f"{roll}, {added:+} makes {total}" if added else str(roll)
    elif roll.faces:
        results = Counter(found.result(face + added, heading) for face in sorted(roll.faces, reverse=True))
        result = listed((f"{number} x {each}" for each, number in results.items()), "and")
        how = f"{roll}, each {added:+}" if added else str(roll)
    else:
        raise Malformed(f"Each of these {times} dice counts on its own. Give them one by one, as in 6, 5, 1.")
    which = f"{found.name}, {heading}" if len(found.columns) > 1 else found.name
    move.log("table", f"{which} ({how}): {str(result).rstrip('.')}.", value=result, roll=roll)


def roll_dice(move: AnyMove, number: Handful, purpose: str = "") -> None:
    roll = move.roll("roll", str(number._replace(dice=1)), number)
    total = f", in all {roll.total}" if roll.faces else ""
    move.log("roll", f"Rolled {number}{f' for {purpose}' if purpose else ''}: {roll}{total}.", roll=roll)


def odds(
    scene: Scene[Any, Any],
    table: str,
    modifier: int = 0,
    column: str | None = None,
    times: int = 1,
    player: str | None = None,
) -> tuple[dict[str, Any], list[str]]:
    """For several dice, of how many give the table's last result."""
    found, heading = _asked(scene, table, column, times, player)
    chances: dict[Any, Fraction] = found.odds(heading, modifier)
    if times > 1:
        result, chance = list(chances.items())[-1]
        chances = {
            f"{hits} x {result}": comb(times, hits) * chance**hits * (1 - chance) ** (times - hits)
            for hits in range(times + 1)
        }
    lines = [f"{result}: {chance} ({float(chance):.0%})" for result, chance in chances.items()]
    return {"odds": {str(result): str(chance) for result, chance in chances.items()}}, lines


def _name(charts: Charts[Any], asked: str) -> str:
    return names.resolve(
        asked, dict.fromkeys([*charts.roll_tables, *(each.name for each in charts.game_tables)]), "table"
    )


def _kept(charts: Charts[Any], asked: str, player: str | None) -> GameTable | None:
    name, whose = _name(charts, asked), player and called(charts.players, player)
    tables = [table for table in charts.game_tables if table.name == name]
    if len({table.players for table in tables}) > 1 and not whose:
        raise Unanswered(f"Who rolls on {name}, {listed(charts.players)}?", "player", charts.players[0])
    return next((table for table in tables if whose in table.players), next(iter(tables), None))


def _asked(
    game: AnyMove | Scene[Any, Any], table: str, column: str | None, times: int, player: str | None
) -> tuple[RollTable, str]:
    name = _name(game.charts, table)
    found = tables_now(game.state, game.charts).get(name)
    if player and (kept := _kept(game.charts, name, player)):
        found = kept.as_it_stands(max(game.state.turn, 1), game.state.conditions, game.state.conditions_before)
    if found is None:
        raise Illegal(f"{name} has no rows for this turn.")
    if times > 1 and found.dice != ONE_DIE:
        raise Malformed(f"{found.name} takes {found.dice}, so it cannot be rolled for several dice at a time.")
    return found, found.column(column)
