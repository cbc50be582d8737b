"""Spending, counting and correcting a player's points for this turn, and their counters."""

from collections.abc import Iterator
from fractions import Fraction

from turnsheet.engine.arguments import operand
from turnsheet.engine.commands import Action, Arg
from turnsheet.engine.events import CommonKind
from turnsheet.engine.stages import Offer
from turnsheet.errors import Illegal, Malformed, Question, counted
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.arguments import PLAYER
from turnsheet.games.bcs.army.army import Army, BcsMove, need_a_turn
from turnsheet.games.bcs.effects import Counted, PointsLeft
from turnsheet.games.bcs.event_kinds import EventKind
from turnsheet.games.bcs.players import FIRST, called
from turnsheet.games.bcs.state import State
from turnsheet.games.bcs.turn.amounts import mixed, number, shown
from turnsheet.games.bcs.turn.counters import Counter
from turnsheet.tables import names
from turnsheet.tables.values import choice, count, whole


def value_of(state: State, counter: Counter) -> Fraction:
    return counter.start + state.counters.get(counter.key, Fraction(0))


def counted_by(counter: Counter, change: Fraction) -> Counted:
    return Counted(*counter.key, str(change))


def lapsing(move: BcsMove) -> list[Counted]:
    lapses = (counter for counter in move.charts.counters if counter.lapses)
    return [counted_by(each, -change) for each in lapses if (change := move.state.counters.get(each.key))]


def count_on(
    move: BcsMove, counter: str, by: Fraction | None = None, to: Fraction | None = None, player: str | None = None
) -> None:
    whose = player and called(move.charts.players, player)
    counters = {each.title: each for each in move.charts.counters if not whose or whose in each.players}
    if not counters:
        raise Malformed("There is no such counter. Add your own under Your counters, on the Charts sheet.")
    found = counters[names.resolve(counter, counters, "counter")]
    before = value_of(move.state, found)
    if by is not None and to is not None:
        raise Malformed("Give how much to add, or the new figure, but not both.")
    if (change := by if to is None else to - before) is None:
        raise Question(f"{found.title} stands at {mixed(before)}. Add how much? To take away, type -1.", "by", "1")
    sentence = f"{found.title} goes from {mixed(before)} to {mixed(before + change)}."
    move.log(EventKind.COUNTER, sentence, counted_by(found, change), value=shown(before + change))


COUNT_ON = Action(
    "count",
    "change one of your counters",
    count_on,
    args=(
        operand("counter", "its name"),
        Arg("by", "how much to add, such as 2 or -1", number),
        Arg("to", "its new figure", number),
        PLAYER,
    ),
)


def offer_counts(army: Army) -> Iterator[Offer]:
    for counter in army.charts.counters:
        yield Offer(f"Change {counter.title}", COUNT_ON.name, {"counter": counter.title})


def correct_pool(move: BcsMove, pool: str, points: int, player: str | None = None) -> None:
    pools, asked = list(w.POOLS), pool.replace("_", "-")
    if not names.fitting(asked, pools) and names.fitting(pool, [each.title for each in move.charts.counters]):
        count_on(move, pool, to=Fraction(points), player=player)
        return
    need_a_turn(move)
    whose = called(move.charts.players, player) if player else FIRST
    pool = names.resolve(asked, pools, "pool") if names.fitting(asked, pools) else choice(*pools)(asked)
    sentence = f"{pool} left is corrected from {move.state.pools_of(whose).left.get(pool, 0)} to {points}."
    move.log(CommonKind.CORRECTION, move.charts.whose(whose) + sentence, PointsLeft(whose, pool, points), value=points)


CORRECT_POOL = Action(
    "pool",
    "set what is left in a pool",
    correct_pool,
    args=(
        operand("pool", "air, AV, Non-AV, an allotment or a counter"),
        operand("points", "the points left", count),
        PLAYER,
    ),
)


def spend_air(move: BcsMove, points: int = 1, player: str | None = None) -> None:
    """Spend the air points of the player who is named, or else whose formation is moving, or else the first."""
    need_a_turn(move)
    army = Army(move)
    whose = called(move.charts.players, player) if player else army.owner(army.moving)
    if army.owner(army.moving) == whose:
        army.need_no_fail(army.moving)
    left, side = move.state.pools_of(whose).left.get(w.AIR, 0), move.charts.whose(whose)
    if points > left:
        raise Illegal(f"{side}That takes {counted(points, 'air point')}, and this turn has {left} left.")
    sentence = f"{side}{counted(points, 'air point')} spent; {left - points} left."
    move.log(EventKind.AIR_SPENT, sentence, PointsLeft(whose, w.AIR, left - points), value=points)


SPEND_AIR = Action(
    "air", "spend air points", spend_air, args=(Arg("points", "how many; the default is one", whole(1)), PLAYER)
)


def offer_air_point(player: str | None = None) -> Offer:
    return Offer("Spend an air point", SPEND_AIR.name, {"player": player} if player else {})
