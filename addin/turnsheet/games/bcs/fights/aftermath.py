"""Works out what a result means on the map: who loses what, who goes where, and who follows."""

from collections.abc import Iterator

from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army.army import Army
from turnsheet.games.bcs.army.unit import Unit
from turnsheet.games.bcs.fights import outcome as o
from turnsheet.games.bcs.fights.fight import Fight
from turnsheet.games.bcs.fights.outcome import Loss, Outcome, Retreat
from turnsheet.games.bcs.fights.results import Result, shared_out


def loss_of(army: Army, unit: Unit, steps: int) -> Loss:
    is_fatal = unit.steps is not None and steps >= unit.steps
    return Loss(army.unit_id(unit.name), steps if unit.steps is None else min(steps, unit.steps), is_fatal)


def outcome_of(fight: Fight, total: int) -> Outcome:
    army, result, victims = fight.army, fight.result(total), fight.victims
    lost, owed = shared_out(result, victims)
    own = [loss_of(army, fight.unit, result.own)] if result.own else []
    theirs = [loss_of(army, unit, steps) for unit, steps in lost.items()] if victims else list(_unlisted(fight, result))
    survivors = [unit for unit in victims if lost[unit] != unit.steps]
    retreats = _retreats(fight, result, survivors)
    is_alive = not any(loss.is_fatal for loss in own)
    is_anyone_left = bool(survivors) or not victims
    holds = is_anyone_left and not retreats and bool(fight.row(total).retreat)
    firer = army.unit_id(fight.unit.name)
    if fight.how == w.ENGAGEMENT:
        advances, traffic, if_emptied = "", firer if result.traffic else "", False
    else:
        # A unit whose strength is not known may have lost its last step.
        if_emptied = is_anyone_left and not retreats and bool(theirs)
        if_emptied &= all(unit.steps is None and lost[unit] for unit in survivors)
        is_emptied = bool(retreats) or not is_anyone_left or if_emptied
        advances = firer if is_emptied and is_alive and w.URBAN not in fight.target.facts else ""
        traffic = o.ENEMY if is_emptied and result.traffic else ""
    return Outcome(
        net=fight.net,
        losses=(*own, *theirs),
        owed=owed,
        retreats=retreats,
        holds=holds,
        dropped=result.dropped,
        advances=advances,
        traffic=traffic,
        if_emptied=if_emptied,
        also=result.also,
    )


def _unlisted(fight: Fight, result: Result) -> Iterator[Loss]:
    if result.enemy:
        yield Loss(o.ITS_SUPPORT if fight.column == w.SUPPORT else o.ENEMY, result.enemy)
    if result.each:
        yield Loss(o.EACH_DEFENDER, 1)


def _retreats(fight: Fight, result: Result, survivors: list[Unit]) -> tuple[Retreat, ...]:
    if not result.retreat:
        return ()
    is_short = fight.how == w.ENGAGEMENT or result.retreat == w.SITUATIONAL
    if not fight.victims:
        return (Retreat(o.ENEMY, o.THREE_HEXES if is_short else o.BY_ITS_MOVEMENT),)
    return tuple(
        Retreat(fight.army.unit_id(unit.name), o.THREE_HEXES if is_short else _way(unit)) for unit in survivors
    )


def _way(unit: Unit) -> str:
    """Return where a unit goes in a full retreat. An independent unit that is not assigned has no HQ to go to."""
    if not unit.formation or unit.up.movement == "Tac":
        return o.THREE_HEXES
    return o.TO_ITS_HQ if unit.up.movement else o.BY_ITS_MOVEMENT
