"""Squads that get into a Water Buffalo, and out of it."""

from collections.abc import Iterator, Sequence

from turnsheet.engine.commands import Action
from turnsheet.engine.stages import Offer
from turnsheet.errors import Illegal, Malformed, counted
from turnsheet.games.last_patrol import words as w
from turnsheet.games.last_patrol.event_kinds import EventKind
from turnsheet.games.last_patrol.rules.activations import check_can_move
from turnsheet.games.last_patrol.rules.arguments import several_units
from turnsheet.games.last_patrol.rules.board import (
    Board,
    PatrolMove,
    named,
    named_in_short,
    need_fighting,
    record,
    while_units_move,
)
from turnsheet.games.last_patrol.rules.state import Unit


def load(move: PatrolMove, units: list[str]) -> None:
    board = while_units_move(move, at_set_up=True)
    chosen = [need_fighting(unit) for unit in board.find_all(units)]
    vehicles, squads = [unit for unit in chosen if unit.vehicle], [unit for unit in chosen if not unit.vehicle]
    if len(vehicles) != 1 or not squads:
        raise Malformed("To load, name one Water Buffalo together with the squads that board it.")
    vehicle = vehicles[0]
    for squad in squads:
        if squad.side != vehicle.side:
            raise Illegal(f"{squad.name} goes aboard only by being captured.")
        if squad.aboard:
            raise Illegal(f"{squad.name} is already aboard {squad.aboard}.")
        if squad.position != vehicle.position:
            raise Illegal(
                f"{squad.name} is on the {squad.position.lower()}, "
                f"and cannot board {vehicle.name} on the {vehicle.position.lower()}."
            )
        check_can_move(move, squad)
    if reason := why_no_room(board, vehicle, *squads):
        raise Illegal(reason)
    for squad in squads:
        record(move, EventKind.LOAD, f"{squad.name} boards {vehicle.name}.", squad._replace(aboard=vehicle.name))


LOAD = Action("load", "put squads aboard", load, args=(several_units("one vehicle, and the squads that board it"),))


def offer_loads(board: Board, units: Sequence[Unit]) -> Iterator[Offer]:
    """Offer to load the squads among these units into each vehicle among them, or else into each that there is."""
    squads = [unit for unit in units if not unit.vehicle]
    vehicles = [unit for unit in units if unit.vehicle] or [unit for unit in board.units if unit.vehicle]
    for vehicle in vehicles:
        args = {"units": [unit.name for unit in (vehicle, *squads)]}
        yield Offer(f"Load {named(squads)} into {vehicle.name}", LOAD.name, args)


def why_no_room(board: Board, vehicle: Unit, *squads: Unit) -> str:
    if board.free_places(vehicle) >= sum(map(board.places_for, squads)):
        return ""
    places, aboard = counted(board.charts.places, "squad"), board.passengers(vehicle)
    return f"{vehicle.name} carries {places} at most{f', and has {named(aboard)} aboard' if aboard else ''}."


def unload(move: PatrolMove, units: list[str]) -> None:
    """Put squads ashore. A vehicle stands for all its American passengers."""
    board = while_units_move(move, at_set_up=True)
    leaving: list[Unit] = []
    for unit in map(need_fighting, board.find_all(units)):
        squads = [each for each in board.passengers(unit) if each.fighting] if unit.vehicle else [unit]
        if not any(squad.aboard for squad in squads):
            raise Illegal(f"{unit.name} {'has no American squad' if unit.vehicle else 'is not'} aboard.")
        leaving += squads
    for squad in dict.fromkeys(leaving):
        if squad.position == w.RIVER:
            raise Illegal(
                f"The river is flooded, so {squad.name} cannot leave {squad.aboard} until that reaches a bank."
            )
        check_can_move(move, squad)
        step_off(move, squad, f"{squad.name} gets off {squad.aboard} on the {squad.position.lower()}.")


UNLOAD = Action(
    "unload", "put squads ashore", unload, args=(several_units("the squads, or a vehicle for all of its own"),)
)


def offer_unloading(units: Sequence[Unit]) -> Offer:
    return Offer(f"Unload {named_in_short(units)}", UNLOAD.name, {"units": [unit.name for unit in units]})


def step_off(move: PatrolMove, squad: Unit, sentence: str, beside: Sequence[Unit] = ()) -> None:
    """Take a squad off its vehicle. A crippled one stays put, so the squad is next to the Germans `beside` it."""
    board = Board(move)
    vehicle = board.by_name[squad.aboard]
    germans = board.neighbours(vehicle) if vehicle.condition == w.HEAVY else [board.by_name[u.name] for u in beside]
    joined = (german._replace(next_to=(*german.next_to, squad.name)) for german in germans)
    sentence += f" It is next to {named(germans)}." if germans else ""
    record(move, EventKind.UNLOAD, sentence, squad._replace(aboard=""), *joined)
