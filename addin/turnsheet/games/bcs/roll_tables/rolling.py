"""Rolls on a table and keeps its results, gives its odds, and rolls plain dice."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from math import comb
from typing import Any

from turnsheet.engine.arguments import operand
from turnsheet.engine.commands import Action, Arg, Query
from turnsheet.engine.dice import MOST_DICE, ONE_DIE, Handful, Roll, handful
from turnsheet.engine.effects import Effect
from turnsheet.engine.stages import Offer
from turnsheet.errors import Illegal, Malformed, Question, counted, listed
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.activation import fatigue
from turnsheet.games.bcs.arguments import PLAYER
from turnsheet.games.bcs.army.army import Army, BcsMove, BcsScene
from turnsheet.games.bcs.charts.charts import Charts
from turnsheet.games.bcs.charts.read_series import modifier
from turnsheet.games.bcs.effects import ConditionSet, PointsGiven, PointsLeft, Rolled
from turnsheet.games.bcs.event_kinds import EventKind
from turnsheet.games.bcs.players import called
from turnsheet.games.bcs.roll_tables.tables import Conditions, GameTable, Result, RollTable
from turnsheet.games.bcs.state import State
from turnsheet.games.bcs.turn.amounts import amount, mixed, shown
from turnsheet.games.bcs.turn.counters import filled_by
from turnsheet.games.bcs.turn.pools import counted_by, value_of
from turnsheet.tables import names
from turnsheet.tables.values import fold, whole


def roll_those_due(move: BcsMove, given: Conditions) -> None:
    """Roll this turn's tables. A condition that the player has `given` stands, whatever a table would make of it."""
    for table in move.charts.game_tables:
        if table.due(move.state.turn):
            columns = [column for column, output in table.outputs.items() if output.condition not in given]
            if columns:
                read = table.columns_read(move.state.conditions, move.state.conditions_before)
                roll_on(move, table, [column for column in read if column in columns])


def _throw(
    move: BcsMove, rows: RollTable, columns: Sequence[str], modifier: int, die: str, subject: str = "", times: int = 1
) -> tuple[Roll, dict[str, Result], str]:
    """Roll on a table. Gives the roll, each column's result, and the dice and their sum in words."""
    roll = move.roll(die, rows.dice.kind or subject, rows.dice if times == 1 else Handful(times))
    added = rows.modifier + modifier
    if times == 1:
        total = rows.total(roll.total, modifier)
        how = f"{roll}, read as 0" if rows.dice.modified(roll.total, 0) == 0 else str(roll)
        how += f", {added:+} makes {total}" if added else ""
        return roll, {column: rows.result(total, column) for column in columns}, how
    if not roll.faces:
        raise Malformed(f"Each of these {times} dice counts on its own. Give them one by one, as in 6, 5, 1.")
    results: dict[str, Result] = {}
    for column in columns:
        each = Counter(rows.result(face + added, column) for face in sorted(roll.faces, reverse=True))
        results[column] = listed((f"{number} x {result}" for result, number in each.items()), "and")
    return roll, results, f"{roll}, each {added:+}" if added else str(roll)


def roll_on(move: BcsMove, table: GameTable, columns: Sequence[str], modifier: int = 0) -> None:
    """Roll a table whose results the game keeps, and fill the pools and set the conditions that it is for."""
    rows = _rows(move, table)
    roll, results, how = _throw(move, rows, columns, modifier, table.die)
    if table.reads_one_column and not table.chosen_by:
        how = f"column {columns[0]}, {how}"
    record: list[Effect] = [Rolled(table.die, results)]
    if words := {column: result for column, result in results.items() if not table.outputs[column].pool}:
        _log_words(move, table, words, how, roll, record.pop())
    for column in (column for column in results if column not in words):
        points = amount(results[column]) or Fraction(0)
        _give(move, table, column, points, f"{_chosen(move, table)} ({how})", roll, record)
        record = []


def _rows(move: BcsMove, table: GameTable) -> RollTable:
    table.check()
    turn = max(move.state.turn, 1)
    if (rows := table.rows_on(turn)) is None:
        number = turn + move.charts.calendar.first_number - 1
        raise Illegal(f"{table.name} has no rows for turn {number}. Add them, with - for no result.", table.where)
    return rows


def _chosen(move: BcsMove, table: GameTable) -> str:
    """Return what chose the table's column, in words such as ' in Good weather'."""
    value = (move.state.conditions_before if table.of_last_turn else move.state.conditions).get(table.chosen_by)
    return f" {'after' if table.of_last_turn else 'in'} {value} {table.chosen_by.lower()}" if value else ""


def _log_words(
    move: BcsMove, table: GameTable, results: Mapping[str, Result], how: str, roll: Roll, record: Effect
) -> None:
    outputs = [(table.outputs[column], result) for column, result in results.items()]
    said = "; ".join(
        f"{output.name} {result}" if output.name != table.name else str(result) for output, result in outputs
    )
    conditions = (ConditionSet(output.condition, str(result)) for output, result in outputs if output.condition)
    sentence = f"{move.charts.whose(*table.players)}{table.name}{_chosen(move, table)} ({how}): {said.rstrip('.')}."
    move.log(EventKind.TABLE, sentence, record, *conditions, value=outputs[0][1], roll=roll)


def _give(
    move: BcsMove,
    table: GameTable,
    column: str,
    points: Fraction,
    how: str,
    roll: Roll,
    record: Sequence[Effect],
) -> None:
    pool = table.outputs[column].pool
    effects: list[Effect]
    if words := w.POOLS.get(pool):
        effects = [PointsGiven(player, pool, int(points)) for player in table.players]
        kind, said = words.kind, counted(int(points), words.noun)
    else:
        effects = [counted_by(counter, points) for counter in filled_by(move.charts.counters, pool, table.players)]
        kind, said = EventKind.TABLE, f"{'' if pool == table.name else f'{table.name}: '}{mixed(points)} {pool}"
    sentence = f"{move.charts.whose(*table.players)}{said}{how}."
    move.log(kind, sentence, *record, *effects, value=shown(points), roll=roll)


def read_again(move: BcsMove, before: Conditions) -> None:
    """Read each table again, with the same dice, that goes by a condition of this turn which has changed."""
    for table in move.charts.game_tables:
        if table.die not in move.state.rolled and table.own:
            continue
        if not table.chosen_by or table.of_last_turn or not table.due(move.state.turn):
            continue
        (old,), (new,) = (table.columns_read(conditions, {}) for conditions in (before, move.state.conditions))
        if old == new:
            continue
        if not (roll := move.dice.earlier(move.state.turn, table.die, table.dice)):
            if table.own:
                move.notes.append(f"{table.name} has other dice than it was rolled with, so its result stays as it is.")
            continue
        rows = _rows(move, table)
        result = rows.result(rows.total(roll.total), new)
        earlier = move.state.rolled.get(table.die, {}).get(old, rows.find(rows.total(roll.total), old))
        if table.outputs[new].pool:
            _give_instead(move, table, new, result, amount(earlier) or Fraction(0), roll)
        else:
            _log_words(move, table, {new: result}, str(roll), roll, Rolled(table.die, {new: result}))


def _give_instead(move: BcsMove, table: GameTable, column: str, result: Result, earlier: Fraction, roll: Roll) -> None:
    pool, points, chosen = table.outputs[column].pool, amount(result) or Fraction(0), _chosen(move, table)
    record = Rolled(table.die, {column: result})
    if not (words := w.POOLS.get(pool)):
        for counter in filled_by(move.charts.counters, pool, table.players):
            now = value_of(move.state, counter) + points - earlier
            sentence = f"{mixed(points)} {counter.title}{chosen} ({roll}); it stands at {mixed(now)}."
            move.log(EventKind.TABLE, sentence, record, counted_by(counter, points - earlier), value=result, roll=roll)
        return
    overspent = f"{pool} overspent"  # kept like a pool, so that a second change still adds up
    for player in table.players:
        left = move.state.pools_of(player).left
        rest = left.get(pool, 0) - left.get(overspent, 0) + int(points - earlier)
        move.log(
            words.kind,
            f"{move.charts.whose(player)}{counted(int(points), words.noun)}{chosen} ({roll}); {max(rest, 0)} left.",
            record,
            PointsGiven(player, pool, int(points - earlier)),
            PointsLeft(player, pool, max(rest, 0)),
            PointsLeft(player, overspent, max(-rest, 0)),
            value=result,
            roll=roll,
        )
        if rest < 0:
            spent = f"You have spent {counted(-rest, words.noun)} more than {chosen.removeprefix(' in ')} gives."
            move.notes.append(move.charts.whose(player) + spent)


def tables_now(state: State, charts: Charts) -> dict[str, RollTable]:
    """Return every roll table, with the rows that it has on this turn."""
    kept = (
        each.as_it_stands(max(state.turn, 1), state.conditions, state.conditions_before) for each in charts.game_tables
    )
    return {**charts.roll_tables, **{rows.name: rows for rows in kept if rows}}


_TABLE_ARGS = (
    operand("table", "a roll table, such as Combat"),
    Arg("modifier", "the net modifier", modifier),
    Arg("column", "its column or target, if it has several"),
    Arg("times", "how many dice, for a table that takes one", whole(1, MOST_DICE)),
    PLAYER,
)


def roll_table(
    move: BcsMove, table: str, modifier: int = 0, column: str | None = None, times: int = 1, player: str | None = None
) -> None:
    """Roll on a table. One of the player's own has its effect, unless Next Turn has rolled it already."""
    if (kept := _kept(move.charts, table, player)) and kept.own and times == 1:
        if not (kept.from_turn and kept.die in move.state.rolled):
            chosen = [_rows(move, kept).column(column)] if column else []
            if not chosen and not kept.chosen_by and kept.reads_one_column:
                chosen = [_rows(move, kept).column(None)]
            move.dice.also_called(kept.die, "roll")
            columns = chosen or kept.columns_read(move.state.conditions, move.state.conditions_before)
            roll_on(move, kept, columns, modifier)
            return
        move.dice.also_called("roll", kept.die)
        move.notes.append(f"{kept.name} has been rolled for this turn, so this roll changes nothing.")
    found, heading = _asked(move, table, column, times, player)
    army = Army(move)
    cause = fatigue.FIGHTS.get(found.name)
    fought = fatigue.after_a_fight(army, army.moving, cause) if cause else []
    roll, results, how = _throw(move, found, [heading], modifier, "roll", found.name, times)
    result = results[heading]
    which = f"{found.name}, {heading}" if len(found.columns) > 1 else found.name
    move.log(EventKind.TABLE, f"{which} ({how}): {str(result).rstrip('.')}.", *fought, value=result, roll=roll)


ROLL_TABLE = Action("table", "roll on a table", roll_table, args=_TABLE_ARGS, dice=("roll",))


def offer_tables(charts: Charts) -> Iterator[Offer]:
    """Offer each of the player's tables that Next Turn does not roll."""
    for name in dict.fromkeys(table.name for table in charts.game_tables if not table.from_turn):
        yield Offer(f"Roll on {name}", ROLL_TABLE.name, {"table": name})


def roll_dice(move: BcsMove, number: Handful | None = None, purpose: str = "") -> None:
    if number is None:
        raise Question("Which dice? Give their number, or such as 2d10 or d66.", "number", "1", "roll needs the dice.")
    roll = move.roll("roll", str(number._replace(dice=1)), number)
    total = f", in all {roll.total}" if roll.faces else ""
    move.log(EventKind.ROLL, f"Rolled {number}{f' for {purpose}' if purpose else ''}: {roll}{total}.", roll=roll)


ROLL_DICE = Action(
    "roll",
    "roll dice, and log them",
    roll_dice,
    args=(
        Arg("number", "the dice, such as 3 or 2d10", handful, positional=True),
        Arg("purpose", "what they are for", positional=True),
    ),
    dice=("roll",),
)


def offer_dice() -> Offer:
    return Offer("Roll dice", ROLL_DICE.name)


def odds(
    scene: BcsScene,
    table: str,
    modifier: int = 0,
    column: str | None = None,
    times: int = 1,
    player: str | None = None,
) -> tuple[dict[str, Any], list[str]]:
    """Return the odds of each result. For several dice, they are the odds of how many give the table's last result."""
    found, heading = _asked(scene, table, column, times, player)
    chances: dict[Any, Fraction] = found.odds(heading, modifier)
    if times > 1:
        result, chance = list(chances.items())[-1]
        chances = {
            f"{hits} x {result}": comb(times, hits) * chance**hits * (1 - chance) ** (times - hits)
            for hits in range(times + 1)
        }
    lines = [f"{result}: {chance} ({float(chance):.0%})" for result, chance in chances.items()]
    values = {"odds": {str(result): str(chance) for result, chance in chances.items()}}
    if column and fold(column) != fold(heading):  # it was found by a figure, or by part of its name
        return values | {"column": heading}, [f"Column {heading}", *lines]
    return values, lines


ODDS = Query("odds", "show a table's exact odds", odds, args=_TABLE_ARGS)


def _name(charts: Charts, asked: str) -> str:
    known = dict.fromkeys([*charts.roll_tables, *(each.name for each in charts.game_tables)])
    return names.resolve(asked, known, "table")


def _kept(charts: Charts, asked: str, player: str | None) -> GameTable | None:
    name, whose = _name(charts, asked), player and called(charts.players, player)
    tables = [table for table in charts.game_tables if table.name == name]
    if len({table.players for table in tables}) > 1 and not whose:
        raise Question(f"Who rolls on {name}, {listed(charts.players)}?", "player", charts.players[0])
    return next((table for table in tables if whose in table.players), next(iter(tables), None))


def _asked(
    game: BcsMove | BcsScene, table: str, column: str | None, times: int, player: str | None
) -> tuple[RollTable, str]:
    name = _name(game.charts, table)
    found = tables_now(game.state, game.charts).get(name)
    if player and (kept := _kept(game.charts, name, player)):
        found = kept.as_it_stands(max(game.state.turn, 1), game.state.conditions, game.state.conditions_before)
    if found is None:
        for table_of_that_name in (each for each in game.charts.game_tables if each.name == name):
            table_of_that_name.check()
        raise Illegal(f"{name} has no rows for this turn.")
    if times > 1 and found.dice != ONE_DIE:
        raise Malformed(f"{found.name} takes {found.dice}, so it cannot be rolled for several dice at a time.")
    return found, found.column(column)
