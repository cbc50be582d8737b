"""Rolls a table whose results the game keeps, and fills the pools and sets the conditions that it is for."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from turnsheet.engine.dice import Roll
from turnsheet.engine.effects import Effect
from turnsheet.errors import Illegal, counted
from turnsheet.games.campaign.amounts import amount, mixed, shown
from turnsheet.games.campaign.army import AnyMove
from turnsheet.games.campaign.counters import filled_by
from turnsheet.games.campaign.effects import ConditionSet, PointsGiven, PointsLeft, Rolled
from turnsheet.games.campaign.game_tables import Conditions, GameTable
from turnsheet.games.campaign.pools import counted_by, value_of
from turnsheet.games.campaign.roll_tables import Result, RollTable, Spread
from turnsheet.tables.values import FACES


def roll_those_due(move: AnyMove, given: Conditions) -> None:
    """A condition that the player has `given` stands, whatever a table would make of it."""
    for table in move.charts.game_tables:
        if table.due(move.state.turn):
            columns = [column for column, output in table.outputs.items() if output.condition not in given]
            if columns:
                read = table.columns_read(move.state.conditions, move.state.conditions_before)
                roll_on(move, table, [column for column in read if column in columns])


def roll_on(move: AnyMove, table: GameTable, columns: Sequence[str], modifier: int = 0) -> None:
    rows = _rows(move, table)
    roll = move.roll(table.die, dice=table.dice)
    total = rows.total(roll.total, modifier)
    how = f"{roll}, {rows.modifier + modifier:+} makes {total}" if rows.modifier + modifier else str(roll)
    results = {column: rows.result(total, column) for column in columns}
    record: list[Effect] = [Rolled(table.die, results)]
    if words := {column: result for column, result in results.items() if not table.outputs[column].pool}:
        _log_words(move, table, words, how, roll, record.pop())
    for column in (column for column in results if column not in words):
        points = amount(results[column]) or Fraction(0)
        all_faces = round(Spread.of(rows.odds(column, modifier)).expected * len(FACES))
        _give(move, table, column, points, f"{_chosen(move, table)} ({how})", roll, all_faces, record)
        record = []


def _rows(move: AnyMove, table: GameTable) -> RollTable:
    turn = max(move.state.turn, 1)
    if (rows := table.rows_on(turn)) is None:
        number = turn + move.charts.calendar.first_number - 1
        raise Illegal(f"{table.name} has no rows for turn {number}. Add them, with - for no result.", table.where)
    return rows


def _chosen(move: AnyMove, table: GameTable) -> str:
    """Such as ' in Good weather'."""
    value = (move.state.conditions_before if table.of_last_turn else move.state.conditions).get(table.chosen_by)
    return f" {'after' if table.of_last_turn else 'in'} {value} {table.chosen_by.lower()}" if value else ""


def _log_words(
    move: AnyMove, table: GameTable, results: Mapping[str, Result], how: str, roll: Roll, record: Effect
) -> None:
    outputs = [(table.outputs[column], result) for column, result in results.items()]
    said = "; ".join(
        f"{output.name} {result}" if output.name != table.name else str(result) for output, result in outputs
    )
    conditions = (ConditionSet(output.condition, str(result)) for output, result in outputs if output.condition)
    sentence = f"{move.charts.whose(*table.players)}{table.name}{_chosen(move, table)} ({how}): {said.rstrip('.')}."
    move.log("table", sentence, record, *conditions, value=outputs[0][1], roll=roll)


def _give(
    move: AnyMove,
    table: GameTable,
    column: str,
    points: Fraction,
    how: str,
    roll: Roll,
    all_faces: int,
    record: Sequence[Effect],
) -> None:
    pool = table.outputs[column].pool
    effects: list[Effect]
    if words := move.charts.pools.get(pool):
        effects = [PointsGiven(player, pool, int(points), all_faces=all_faces) for player in table.players]
        kind, said = words.kind, counted(int(points), words.noun)
    else:
        effects = [counted_by(counter, points) for counter in filled_by(move.charts.counters, pool, table.players)]
        kind, said = "table", f"{'' if pool == table.name else f'{table.name}: '}{mixed(points)} {pool}"
    move.log(
        kind, f"{move.charts.whose(*table.players)}{said}{how}.", *record, *effects, value=shown(points), roll=roll
    )


def read_again(move: AnyMove, before: Conditions) -> None:
    """After a change of this turn's conditions, each table that goes by one is read again, with the same dice."""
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
            luck = Spread.of(rows.odds(new)).expected - Spread.of(rows.odds(old)).expected
            _give_instead(move, table, new, result, amount(earlier) or Fraction(0), roll, round(luck * len(FACES)))
        else:
            _log_words(move, table, {new: result}, str(roll), roll, Rolled(table.die, {new: result}))


def _give_instead(
    move: AnyMove, table: GameTable, column: str, result: Result, earlier: Fraction, roll: Roll, all_faces: int
) -> None:
    pool, points, chosen = table.outputs[column].pool, amount(result) or Fraction(0), _chosen(move, table)
    record = Rolled(table.die, {column: result})
    if not (words := move.charts.pools.get(pool)):
        for counter in filled_by(move.charts.counters, pool, table.players):
            now = value_of(move.state, counter) + points - earlier
            sentence = f"{mixed(points)} {counter.title}{chosen} ({roll}); it stands at {mixed(now)}."
            move.log("table", sentence, record, counted_by(counter, points - earlier), value=result, roll=roll)
        return
    overspent = f"{pool} overspent"  # kept like a pool, so that a second change still adds up
    for player in table.players:
        left = move.state.pools_of(player).left
        rest = left.get(pool, 0) - left.get(overspent, 0) + int(points - earlier)
        move.log(
            words.kind,
            f"{move.charts.whose(player)}{counted(int(points), words.noun)}{chosen} ({roll}); {max(rest, 0)} left.",
            record,
            PointsGiven(player, pool, int(points - earlier), all_faces=all_faces),
            PointsLeft(player, pool, max(rest, 0)),
            PointsLeft(player, overspent, max(-rest, 0)),
            value=result,
            roll=roll,
        )
        if rest < 0:
            spent = f"You have spent {counted(-rest, words.noun)} more than {chosen.removeprefix(' in ')} gives."
            move.notes.append(move.charts.whose(player) + spent)
