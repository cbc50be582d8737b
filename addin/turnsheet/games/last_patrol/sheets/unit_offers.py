"""Lists the offers for the units that are picked, other than an attack. The rules let through those that are open."""

from collections.abc import Iterator

from turnsheet.engine.stages import Offer
from turnsheet.games.last_patrol.rules import activations, boarding, casualties, combat, dice, movement
from turnsheet.games.last_patrol.rules.board import Board
from turnsheet.games.last_patrol.sheets import picks


def usual(board: Board) -> Iterator[Offer]:
    """Yield those that say where things stand. A move that is an action is only for players who count them."""
    if not (picked := picks.last_side(board)):
        return
    is_alone = picked == picks.units(board)  # or else it is a target
    if picks.is_counting(board):
        if all(unit.vehicle for unit in picked):
            yield from movement.offer_drives(picked)
        if is_alone:
            yield activations.offer_move(picked)
    for unit in picks.units(board):  # of either side, since it may be the firer that has crossed
        if unit.vehicle and not picks.is_counting(board):
            yield from movement.offer_places(unit)
        yield movement.offer_landing(unit)
    if is_alone:
        yield from boarding.offer_loads(board, picked)
        yield boarding.offer_unloading(picked)
        yield combat.offer_op_fire(picked[-1])
    for unit in picks.units(board):
        yield from combat.offer_officer(unit)


def rare(board: Board) -> Iterator[Offer]:
    """Yield the moves that cards call for."""
    yield dice.offer_dice()
    if picked := picks.last_side(board):
        yield from casualties.offer_casualties(picked[-1])
        yield from combat.offer_marks(picked[-1])
