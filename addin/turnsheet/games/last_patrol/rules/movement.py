"""What the rules need of the map: who is on which bank, who is aboard, and who is adjacent."""

from turnsheet.errors import Illegal, Malformed, counted, listed
from turnsheet.games.last_patrol import words as w
from turnsheet.games.last_patrol.rules import victory
from turnsheet.games.last_patrol.rules.board import Board, PatrolMove, fighting, playing, record
from turnsheet.games.last_patrol.rules.state import Unit


def _moving(move: PatrolMove, at_set_up: bool = False) -> Board:
    board = playing(move, at_set_up)
    if move.state.stage not in (w.SET_UP, w.ACTION):
        raise Illegal("Units move, load and unload in the Action Phase, and this round's is over.")
    return board


def _named(units: list[Unit]) -> str:
    return listed((unit.name for unit in units), "and")


def place(move: PatrolMove, units: list[str], at: str) -> None:
    board = _moving(move)
    chosen = board.find_all(units)
    for unit in chosen:
        if any(unit.aboard == other.name for other in chosen):
            continue
        if fighting(unit).position == at:
            move.notes.append(f"{unit.name} was already on the {at.lower()}.")
        elif unit.aboard:
            raise Illegal(f"{unit.name} is aboard {unit.aboard}, and goes where that goes.")
        elif not unit.vehicle:
            raise Illegal(f"The river is flooded, and {unit.name} cannot enter or cross it on foot.")
        elif unit.condition == w.HEAVY:
            raise Illegal(f"{unit.name} is heavily damaged, and the river would destroy it.")
        else:
            aboard, beside = board.passengers(unit), board.neighbours(unit)
            sentence = f"{unit.name} {'enters' if at == w.RIVER else 'reaches'} the {at.lower()}"
            sentence += f", with {_named(aboard)} aboard." if aboard else "."
            sentence += f" It is no longer next to {_named(beside)}." if beside else ""
            record(move, "position", sentence, *(each._replace(position=at) for each in (unit, *aboard)))
    victory.check(move)


def load(move: PatrolMove, units: list[str]) -> None:
    board = _moving(move, at_set_up=True)
    chosen = [fighting(unit) for unit in board.find_all(units)]
    vehicles, squads = [unit for unit in chosen if unit.vehicle], [unit for unit in chosen if not unit.vehicle]
    if len(vehicles) != 1 or not squads:
        raise Malformed("To load, name or select one Water Buffalo together with the squads that board it.")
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
    if reason := why_no_room(board, vehicle, *squads):
        raise Illegal(reason)
    for squad in squads:
        record(move, "load", f"{squad.name} boards {vehicle.name}.", squad._replace(aboard=vehicle.name))


def why_no_room(board: Board, vehicle: Unit, *squads: Unit) -> str:
    if board.free_places(vehicle) >= sum(map(board.places_for, squads)):
        return ""
    places, aboard = counted(board.charts.places, "squad"), board.passengers(vehicle)
    return f"{vehicle.name} carries {places} at most{f', and has {_named(aboard)} aboard' if aboard else ''}."


def unload(move: PatrolMove, units: list[str]) -> None:
    """A vehicle stands for all its American passengers."""
    board = _moving(move, at_set_up=True)
    leaving: list[Unit] = []
    for unit in map(fighting, board.find_all(units)):
        squads = [each for each in board.passengers(unit) if each.fighting] if unit.vehicle else [unit]
        if not any(squad.aboard for squad in squads):
            raise Illegal(f"{unit.name} {'has no American squad' if unit.vehicle else 'is not'} aboard.")
        leaving += squads
    for squad in dict.fromkeys(leaving):
        if squad.position == w.RIVER:
            raise Illegal(
                f"The river is flooded, so {squad.name} cannot leave {squad.aboard} until that reaches a bank."
            )
        sentence = f"{squad.name} gets off {squad.aboard} on the {squad.position.lower()}."
        record(move, "unload", sentence, squad._replace(aboard=""))


def adjacent(move: PatrolMove, units: list[str], apart: bool = False) -> None:
    """Join each German named to each American named, or part them. Units of one side part from everyone."""
    board = playing(move)
    chosen = [fighting(unit) for unit in board.find_all(units)]
    americans, germans = ([unit for unit in chosen if unit.side == side] for side in w.SIDES)
    if apart:
        _part(move, germans or board.units, americans or board.units)
        return
    if not americans or not germans:
        raise Malformed("Name or select both the German squads and the American units that they are next to.")
    for unit in chosen:
        if unit.aboard:
            raise Illegal(f"{unit.name} is aboard {unit.aboard}, and only the vehicle can be adjacent.")
    for german in germans:
        for american in americans:
            if {german.position, american.position} == set(w.BANKS):
                raise Illegal(f"The river lies between {german.name} and {american.name}, so they cannot be adjacent.")
        if new := [unit for unit in americans if unit.name not in german.next_to]:
            joined = german._replace(next_to=(*german.next_to, *(unit.name for unit in new)))
            record(move, "adjacent", f"{german.name} is next to {_named(new)}.", joined)
    if not move.events:
        move.notes.append("These units were already adjacent.")


def _part(move: PatrolMove, germans: list[Unit], americans: list[Unit]) -> None:
    for german in germans:
        if leaving := [unit for unit in americans if unit.name in german.next_to]:
            parted = german._replace(
                next_to=tuple(name for name in german.next_to if name not in {u.name for u in leaving})
            )
            record(move, "adjacent", f"{german.name} is no longer next to {_named(leaving)}.", parted)
    if not move.events:
        move.notes.append("These units were not adjacent.")
