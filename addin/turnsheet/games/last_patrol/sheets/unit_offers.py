"""The moves of the units that are picked, other than an attack. The rules let through those that are open."""

from collections.abc import Iterator

from turnsheet.engine.stages import Offer
from turnsheet.games.last_patrol import words as w
from turnsheet.games.last_patrol.rules.board import Board, named
from turnsheet.games.last_patrol.rules.state import Unit
from turnsheet.games.last_patrol.sheets import picks


def usual(board: Board) -> Iterator[Offer]:
    if not (picked := picks.last_side(board)):
        return
    who = named(picked) if len(picked) < 3 else f"{len(picked)} units"
    args, last = {"units": picks.names(picked)}, picked[-1]
    vehicles = [unit for unit in picked if unit.vehicle]
    squads = [unit for unit in picked if not unit.vehicle]
    if not squads:
        for at in (w.NORTH, w.SOUTH) if vehicles[0].position == w.RIVER else (w.RIVER,):
            yield Offer(f"Drive {who} to the {at.lower()}", "drive", args | {"at": at})
    yield Offer(f"Move {who}", "moved", args)
    for vehicle in vehicles or [unit for unit in board.units if unit.vehicle]:
        yield Offer(f"Load {named(squads)} into {vehicle.name}", "load", {"units": picks.names([vehicle, *squads])})
    yield Offer(f"Unload {who}", "unload", args)
    yield Offer(f"Put {last.name} on op fire", "mark", {"unit": last.name, "condition": w.OP_FIRE})
    for unit in picks.units(board):  # of either side, since it may be the firer that has crossed
        yield Offer(f"{unit.name} is on the north bank by now", "landed", {"units": [unit.name]})
    if last.condition in w.TOKENS or last.officer_in_hex:
        label = f"{'No' if last.officer_in_hex else 'An'} officer is with {last.name}"
        yield Offer(label, "mark", {"unit": last.name, "officer": not last.officer_in_hex})


def transfers(board: Board) -> Iterator[Offer]:
    """From the squad that was clicked on first."""
    if len(pair := picks.last_side(board)) != 2:
        return
    giver, taker = pair
    args = {"unit": giver.name, "to": taker.name}
    for figure in dict.fromkeys(giver.displaced + giver.figures):
        yield Offer(f"Send 1 {figure} to {taker.name}", "transfer", args | {"figures": figure})
    for figure in dict.fromkeys(giver.captives):
        yield Offer(
            f"Send a captive {figure} to {taker.name}", "transfer", {**args, "figures": figure, "captive": True}
        )
    for figure in dict.fromkeys(giver.figures):
        for other in (other for other in dict.fromkeys(taker.figures) if other != figure):
            yield Offer(
                f"Swap 1 {figure} for 1 {other} of {taker.name}", "transfer", args | {"figures": figure, "swap": other}
            )


def rare(board: Board) -> Iterator[Offer]:
    """For cards."""
    yield Offer("Roll dice", "roll")
    if picked := picks.last_side(board):
        yield from _results(picked[-1])


def _results(unit: Unit) -> Iterator[Offer]:
    args = {"unit": unit.name}
    for figure in dict.fromkeys(unit.figures):
        yield Offer(f"Take 1 {figure} from {unit.name}", "casualty", args | {"figures": figure})
    for figure in dict.fromkeys(unit.captives):
        yield Offer(
            f"Take a captive {figure} from {unit.name}", "casualty", {**args, "figures": figure, "captive": True}
        )
    for condition in (*(w.VEHICLE_MARKS if unit.vehicle else w.SQUAD_MARKS), w.FRESH):
        yield Offer(f"Mark {unit.name}: {condition}", "mark", args | {"condition": condition})
