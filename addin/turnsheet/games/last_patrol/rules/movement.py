"""What the rules need of the map: who is on which bank, who is aboard, and who is adjacent."""

from collections.abc import Sequence

from turnsheet.errors import Illegal, Malformed, counted
from turnsheet.games.last_patrol import words as w
from turnsheet.games.last_patrol.event_kinds import EventKind
from turnsheet.games.last_patrol.rules import victory
from turnsheet.games.last_patrol.rules.activations import check_can_move, moved
from turnsheet.games.last_patrol.rules.board import (
    Board,
    PatrolMove,
    across_the_river,
    by_side,
    fighting,
    in_action_phase,
    named,
    playing,
    record,
)
from turnsheet.games.last_patrol.rules.state import GameChanged, Unit


def _moving(move: PatrolMove, at_set_up: bool = False) -> Board:
    return in_action_phase(move, "Units move, load and unload", at_set_up)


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
            _go_to(move, board, unit, at)
    victory.check(move)


def drive(move: PatrolMove, units: list[str], at: str) -> None:
    """A crossing is one action, in two steps, so that a Buffalo can be fired at on the river."""
    moved(move, units)
    place(move, units, at)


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
    """Why it cannot enter the river once more in this round, if it cannot."""
    cost, movement = river_cost(board, vehicle, 1), board.movement_of(vehicle)
    if cost <= movement:
        return ""
    return (
        f"{vehicle.name} has only {movement} movement points in a round, "
        f"and with this move the river alone costs it {cost}."
    )


def river_cost(board: Board, vehicle: Unit, more_hexes: int) -> int:
    """The movement points that the river costs it in this round, if it enters so many more of its hexes."""
    return (board.state.river_hexes.count(board.id_of(vehicle.name)) + more_hexes) * board.charts.river_cost


def load(move: PatrolMove, units: list[str]) -> None:
    board = _moving(move, at_set_up=True)
    chosen = [fighting(unit) for unit in board.find_all(units)]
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


def why_no_room(board: Board, vehicle: Unit, *squads: Unit) -> str:
    if board.free_places(vehicle) >= sum(map(board.places_for, squads)):
        return ""
    places, aboard = counted(board.charts.places, "squad"), board.passengers(vehicle)
    return f"{vehicle.name} carries {places} at most{f', and has {named(aboard)} aboard' if aboard else ''}."


def unload(move: PatrolMove, units: list[str]) -> None:
    """Put squads ashore. A vehicle stands for all its American passengers."""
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
        check_can_move(move, squad)
        step_off(move, squad, f"{squad.name} gets off {squad.aboard} on the {squad.position.lower()}.")


def step_off(move: PatrolMove, squad: Unit, sentence: str, beside: Sequence[Unit] = ()) -> None:
    """Take a squad off its vehicle. A crippled one stays put, so the squad is next to the Germans `beside` it."""
    board = Board(move)
    vehicle = board.by_name[squad.aboard]
    germans = board.neighbours(vehicle) if vehicle.condition == w.HEAVY else [board.by_name[u.name] for u in beside]
    joined = (german._replace(next_to=(*german.next_to, squad.name)) for german in germans)
    sentence += f" It is next to {named(germans)}." if germans else ""
    record(move, EventKind.UNLOAD, sentence, squad._replace(aboard=""), *joined)


def landed(move: PatrolMove, units: list[str]) -> None:
    """Put Americans on the north bank, for players who do not enter their moves."""
    board = playing(move)
    for unit in board.find_all(units):
        if unit.side != w.AMERICAN:
            raise Illegal(f"{unit.name} is German, and only the Americans cross the river.")
        land(move, unit.name)
    if not move.events:
        move.notes.append("These units were already on the north bank.")


def land(move: PatrolMove, name: str) -> None:
    """Have a unit stand on the north bank. The Buffalo that it was in is there too, with any others still aboard."""
    board = Board(move)
    unit = fighting(board.by_name[name])
    if unit.position == w.NORTH and not unit.aboard:
        return
    carrier = board.by_name[unit.aboard or name]
    others = [each for each in (carrier, *board.passengers(carrier)) if each != unit]
    ashore = (each._replace(position=w.NORTH) for each in (unit._replace(aboard=""), *others))
    record(move, EventKind.POSITION, f"{name} is on the north bank.", *ashore, game=GameChanged(moves_untold=True))


def home(move: PatrolMove, unit: str) -> None:
    """Bring a unit that holds prisoners to the south bank, with whichever Buffalo can."""
    board = _moving(move)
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


def why_stranded(board: Board, squad: Unit) -> str:
    """Why no Buffalo can take a squad home in this round, if none can."""
    reasons = [_why_no_ferry(board, each, squad) for each in board.units if each.can_cross]
    if not all(reasons):
        return ""
    return " ".join([f"No Water Buffalo can carry {squad.name} across the river in this round.", *reasons])


def _why_no_ferry(board: Board, vehicle: Unit, squad: Unit) -> str:
    if vehicle.position != w.NORTH and not board.state.moves_untold:
        return f"{vehicle.name} is on the {vehicle.position.lower()}."
    return why_no_room(board, vehicle, squad) or _why_spent(board, vehicle)


def adjacent(move: PatrolMove, units: list[str], apart: bool = False, crossed: bool = False) -> None:
    """Join each German named to each American named, or part them. Units of one side part from everyone."""
    board = playing(move)
    if crossed:
        for unit in by_side(board.find_all(units))[0]:
            land(move, unit.name)
    chosen = [fighting(unit) for unit in board.find_all(units)]
    americans, germans = by_side(chosen)
    if apart:
        _part(move, germans or board.units, americans or board.units)
        return
    if not americans or not germans:
        raise Malformed("Name both the German squads and the American units that they are next to.")
    for unit in chosen:
        if unit.aboard:
            raise Illegal(f"{unit.name} is aboard {unit.aboard}, and only the vehicle can be adjacent.")
    for german in germans:
        for american in americans:
            if across_the_river(german, american):
                raise Illegal(f"The river lies between {german.name} and {american.name}, so they cannot be adjacent.")
        if new := [unit for unit in americans if unit.name not in german.next_to]:
            joined = german._replace(next_to=(*german.next_to, *(unit.name for unit in new)))
            record(move, EventKind.ADJACENT, f"{german.name} is next to {named(new)}.", joined)
    if not move.events:
        move.notes.append("These units were already adjacent.")


def _part(move: PatrolMove, germans: list[Unit], americans: list[Unit]) -> None:
    for german in germans:
        if leaving := [unit for unit in americans if unit.name in german.next_to]:
            gone = {unit.name for unit in leaving}
            parted = german._replace(next_to=tuple(name for name in german.next_to if name not in gone))
            record(move, EventKind.ADJACENT, f"{german.name} is no longer next to {named(leaving)}.", parted)
    if not move.events:
        move.notes.append("These units were not adjacent.")
