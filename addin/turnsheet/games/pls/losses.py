"""Step losses, Dead Heavy Tanks, replacements, and spending air points."""

from turnsheet.core.dates import short
from turnsheet.core.errors import Illegal, Malformed, counted
from turnsheet.games.pls import words as w
from turnsheet.games.pls.army import Army, PlsMove, changes, need_a_turn
from turnsheet.games.pls.unit import Unit


def lose(
    move: PlsMove, unit: str, formation: str | None = None, steps: int | None = None, destroy: bool = False
) -> None:
    if steps is not None and destroy:
        raise Malformed("Give a number of steps, or destroy the unit, but not both.")
    found = Army(move).find(unit, formation)
    if found.status != w.IN_PLAY:
        raise not_in_play(found)
    steps = steps or 1
    if found.steps is not None and steps > found.steps:
        raise Illegal(f"{found.name} has only {counted(found.steps, 'step')} left, and cannot lose {steps}.")
    if destroy or steps == found.steps:
        after, sentence = found.with_steps(0), f"{found.label} is destroyed."
    else:
        after = found._replace(down=found.down + steps)
        rest = f"{after.down} lost in all" if after.steps is None else f"{after.steps} left"
        sentence = f"{found.label} loses {counted(steps, 'step')}: {rest}."
    lost = after.down - found.down
    move.log(
        "loss",
        sentence,
        unit=found.name,
        value=lost,
        set=changes(found, after),
        tally=[found.formation, lost],
    )
    roll_if_dead_heavy(move, after)


def not_in_play(unit: Unit) -> Illegal:
    return Illegal(f"Only a unit in play can take a loss, and the status of {unit.name} is '{unit.status}'.")


def roll_if_dead_heavy(move: PlsMove, unit: Unit) -> None:
    if unit.heavy and unit.status == w.DESTROYED and unit.back is None:
        die = move.roll("heavy", unit.name)
        back = move.state.turn + die.face
        day = Army(move).day_of(back)
        late = " That is after the game's last turn." if move.charts.end and day > move.charts.end else ""
        sentence = f"{unit.name} is a Heavy Tank unit, and returns on {short(day)} ({die}).{late}"
        move.log("heavy roll", sentence, unit=unit.name, value=back, die=die, set={"back": back})


def pool_of(unit: Unit) -> str:
    return w.AV if unit.av else w.NON_AV


def why_no_replacement(army: Army, unit: Unit) -> str:
    """The rule that keeps a unit from taking a step now, or ''."""
    state, most = army.state, army.charts.steps_per_unit
    if not unit.in_game:
        return f"{unit.name} cannot take replacements: its status is '{unit.status}'."
    if unit.heavy and not army.charts.heavy_replaceable:
        return f"{unit.name} is a Heavy Tank unit, and those take no replacements (1.9)."
    if not unit.steps_lost:
        if unit.strength is None:
            return f"{unit.name} has no step to make up, unless you give it a higher printed strength."
        return f"{unit.name} is at full strength."
    if unit.replaced_on == state.turn and unit.replaced >= most:
        return f"{unit.name} has had its replacement: a unit takes {counted(most, 'step')} a turn."
    if state.left.get(pool_of(unit), 0) < 1:
        first = " None are rolled on a game's first turn." if state.turn == 1 else ""
        return f"No {pool_of(unit)} replacements are left this turn.{first}"
    return ""


def replace(move: PlsMove, unit: str, formation: str | None = None) -> None:
    need_a_turn(move)
    army, turn = Army(move), move.state.turn
    found = army.find(unit, formation)
    if reason := why_no_replacement(army, found):
        raise Illegal(reason)
    taken = found.replaced if found.replaced_on == turn else 0
    after = found._replace(down=found.down - 1, replaced_on=turn, replaced=taken + 1, back=None)
    pool = pool_of(found)
    left = move.state.left[pool] - 1
    verb = "is rebuilt with" if found.status == w.DESTROYED else "takes"
    sentence = f"{found.label} {verb} 1 {pool} step; {left} left in the pool."
    move.log("replacement", sentence, unit=found.name, value=1, set=changes(found, after), left={pool: left})


def spend_air(move: PlsMove, points: int = 1) -> None:
    need_a_turn(move)
    left = move.state.left.get(w.AIR, 0)
    if points > left:
        raise Illegal(f"That takes {counted(points, 'air point')}, and this turn has {left} left.")
    sentence = f"{counted(points, 'air point')} spent; {left - points} left."
    move.log("air spent", sentence, value=points, left={w.AIR: left - points})
