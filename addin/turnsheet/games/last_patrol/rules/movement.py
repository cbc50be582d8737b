"""Crossing the river: who is on which bank, and getting home with prisoners."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from turnsheet.engine.commands import Action
from turnsheet.engine.stages import Offer
from turnsheet.errors import Illegal
from turnsheet.games.last_patrol import words as w
from turnsheet.games.last_patrol.event_kinds import EventKind
from turnsheet.games.last_patrol.rules import victory
from turnsheet.games.last_patrol.rules.activations import moved
from turnsheet.games.last_patrol.rules.arguments import POSITION, UNIT, several_units
from turnsheet.games.last_patrol.rules.board import (
    Board,
    PatrolMove,
    across_the_river,
    by_side,
    named,
    named_in_short,
    need_fighting,
    playing,
    record,
    while_units_move,
)
from turnsheet.games.last_patrol.rules.boarding import load, why_no_room
from turnsheet.games.last_patrol.rules.state import GameChanged, Unit

_AT = replace(POSITION, name="at", required=True)


def place(move: PatrolMove, units: list[str], at: str) -> None:
    board = while_units_move(move)
    chosen = board.find_all(units)
    for unit in chosen:
        if any(unit.aboard == other.name for other in chosen):
            continue
        if need_fighting(unit).position == at:
            move.notes.append(f"{unit.name} was already on the {at.lower()}.")
        elif unit.aboard:
            raise Illegal(f"{unit.name} is aboard {unit.aboard}, and goes where that goes.")
        elif not unit.vehicle:
            raise Illegal(f"The river is flooded, and {unit.name} cannot enter or cross it on foot.")
        elif unit.condition == w.HEAVY:
            raise Illegal(f"{unit.name} is heavily damaged, and the river would destroy it.")
        else:
            _go_to(move, board, unit, at)
    victory.check(move)


PLACE = Action("place", "move Water Buffaloes to a bank or the river", place, args=(several_units("the vehicles"), _AT))


def drive(move: PatrolMove, units: list[str], at: str) -> None:
    """Spend an action on one step of a crossing. It has two, so that a Buffalo can be fired at on the river."""
    moved(move, units)
    place(move, units, at)


DRIVE = Action("drive", "", drive, args=(several_units("the vehicles"), _AT), button_only=True)


def offer_drives(vehicles: Sequence[Unit]) -> Iterator[Offer]:
    """Offer the next step of a crossing: into the river, or from there to either bank."""
    places = (w.NORTH, w.SOUTH) if vehicles[0].position == w.RIVER else (w.RIVER,)
    for at in places:
        args = {"units": [vehicle.name for vehicle in vehicles], "at": at}
        yield Offer(f"Drive {named_in_short(vehicles)} to the {at.lower()}", DRIVE.name, args)


def offer_places(vehicle: Unit) -> Iterator[Offer]:
    """Offer to say that a Buffalo is on the river, or back on the south bank. That counts no action."""
    for at in (w.RIVER, w.SOUTH):
        yield Offer(f"{vehicle.name} is on the {at.lower()}", PLACE.name, {"units": [vehicle.name], "at": at})


def _go_to(move: PatrolMove, board: Board, vehicle: Unit, at: str) -> None:
    aboard, beside = board.passengers(vehicle), board.neighbours(vehicle)
    sentence = f"{vehicle.name} {'enters' if at == w.RIVER else 'reaches'} the {at.lower()}"
    sentence += f", with {named(aboard)} aboard." if aboard else "."
    sentence += f" It is no longer next to {named(beside)}." if beside else ""
    game = None
    if vehicle.position != w.RIVER:
        game = GameChanged(river_hexes=(*move.state.river_hexes, board.id_of(vehicle.name)))
        if reason := _why_spent(board, vehicle):
            raise Illegal(reason)
    record(move, EventKind.POSITION, sentence, *(each._replace(position=at) for each in (vehicle, *aboard)), game=game)


def _why_spent(board: Board, vehicle: Unit) -> str:
    """Return why a vehicle cannot enter the river once more in this round, or ''."""
    cost, movement = river_cost(board, vehicle, 1), board.movement_of(vehicle)
    if cost <= movement:
        return ""
    return (
        f"{vehicle.name} has only {movement} movement points in a round, "
        f"and with this move the river alone costs it {cost}."
    )


def river_cost(board: Board, vehicle: Unit, more_hexes: int) -> int:
    """Return the movement points that the river costs a vehicle in this round, with so many more hexes of it."""
    return (board.state.river_hexes.count(board.id_of(vehicle.name)) + more_hexes) * board.charts.river_cost


def landed(move: PatrolMove, units: list[str]) -> None:
    """Put Americans on the north bank, for players who do not enter their moves."""
    board = playing(move)
    for unit in board.find_all(units):
        if unit.side != w.AMERICAN:
            raise Illegal(f"{unit.name} is German, and only the Americans cross the river.")
        land(move, unit.name)
    if not move.events:
        move.notes.append("These units were already on the north bank.")


LANDED = Action(
    "landed", "put Americans on the north bank, without their moves", landed, args=(several_units("the units"),)
)


def offer_landing(unit: Unit) -> Offer:
    return Offer(f"{unit.name} is on the north bank", LANDED.name, {"units": [unit.name]})


def would_have_crossed(units: Sequence[Unit]) -> list[Unit]:
    """Return the American squads among these units that the river still parts from the Germans among them."""
    americans, germans = by_side(list(units))
    squads = (unit for unit in americans if not unit.vehicle and not unit.aboard and unit.position == w.SOUTH)
    return [squad for squad in squads if any(across_the_river(squad, german) for german in germans)]


def land_squads(move: PatrolMove, units: Sequence[Unit]) -> None:
    for squad in would_have_crossed(units):
        land(move, squad.name)


def land(move: PatrolMove, name: str) -> None:
    """Have a unit stand on the north bank. The Buffalo that it was in is there too, with any others still aboard."""
    board = Board(move)
    unit = need_fighting(board.by_name[name])
    if unit.position == w.NORTH and not unit.aboard:
        return
    carrier = board.by_name[unit.aboard or name]
    others = [each for each in (carrier, *board.passengers(carrier)) if each != unit]
    ashore = (each._replace(position=w.NORTH) for each in (unit._replace(aboard=""), *others))
    record(move, EventKind.POSITION, f"{name} is on the north bank.", *ashore, game=GameChanged(moves_untold=True))


def home(move: PatrolMove, unit: str) -> None:
    """Bring a unit that holds prisoners to the south bank, with whichever Buffalo can."""
    board = while_units_move(move)
    holder = board.find(unit)
    holder = board.by_name[holder.aboard or holder.name]
    if holder not in board.holders():
        raise Illegal(f"{holder.name} holds no prisoners.")
    if holder.vehicle:
        place(move, [holder.name], w.SOUTH)
        return
    if reason := why_stranded(board, holder):
        raise Illegal(reason)
    ferries = (each for each in board.units if each.can_cross and not _why_no_ferry(board, each, holder))
    ferry = min(ferries, key=lambda each: each.position != w.NORTH)
    land(move, ferry.name)
    load(move, [ferry.name, holder.name])
    place(move, [ferry.name], w.SOUTH)


HOME = Action("home", "bring a unit with prisoners to the south bank, without its moves", home, args=(UNIT,))


def offer_homecomings(board: Board) -> Iterator[Offer]:
    for unit in board.holders():
        yield Offer(f"{unit.name} gets home with prisoners", HOME.name, {"unit": unit.name})


def why_stranded(board: Board, squad: Unit) -> str:
    """Return why no Buffalo can take a squad home in this round, if none can."""
    reasons = [_why_no_ferry(board, each, squad) for each in board.units if each.can_cross]
    if not all(reasons):
        return ""
    return " ".join([f"No Water Buffalo can carry {squad.name} across the river in this round.", *reasons])


def _why_no_ferry(board: Board, vehicle: Unit, squad: Unit) -> str:
    if vehicle.position != w.NORTH and not board.state.moves_untold:
        return f"{vehicle.name} is on the {vehicle.position.lower()}."
    return why_no_room(board, vehicle, squad) or _why_spent(board, vehicle)
