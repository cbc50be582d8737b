"""Which Germans and Americans are next to each other."""

from collections.abc import Iterator

from turnsheet.engine.arguments import switch
from turnsheet.engine.commands import Action
from turnsheet.engine.stages import Offer
from turnsheet.errors import Illegal, Malformed
from turnsheet.games.last_patrol.event_kinds import EventKind
from turnsheet.games.last_patrol.rules.arguments import several_units
from turnsheet.games.last_patrol.rules.board import (
    Board,
    PatrolMove,
    across_the_river,
    by_side,
    named,
    need_fighting,
    playing,
    record,
)
from turnsheet.games.last_patrol.rules.movement import land
from turnsheet.games.last_patrol.rules.state import Unit


def adjacent(move: PatrolMove, units: list[str], apart: bool = False, crossed: bool = False) -> None:
    """Join each German named to each American named, or part them. Units of one side part from everyone."""
    board = playing(move)
    if crossed:
        for unit in by_side(board.find_all(units))[0]:
            land(move, unit.name)
    chosen = [need_fighting(unit) for unit in board.find_all(units)]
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


ADJACENT = Action(
    "adjacent",
    "say who is next to whom",
    adjacent,
    args=(
        several_units("German squads, and the American units next to them"),
        switch("apart", "they are no longer adjacent"),
        switch("crossed", "the Americans are on the north bank by now"),
    ),
)


def offer_neighbours(board: Board, squad: Unit) -> Iterator[Offer]:
    """Offer a tick for each enemy in play, which is on if that is next to the squad."""
    for enemy in board.units:
        if enemy.side == squad.side or not enemy.fighting:
            continue
        beside = enemy in board.neighbours(squad)
        crossed = not beside and (bool(enemy.aboard) or across_the_river(enemy, squad))
        args = {"units": [squad.name, enemy.name], "apart": beside, "crossed": crossed}
        yield Offer(enemy.name, ADJACENT.name, args, is_on=beside)


def _part(move: PatrolMove, germans: list[Unit], americans: list[Unit]) -> None:
    for german in germans:
        if leaving := [unit for unit in americans if unit.name in german.next_to]:
            gone = {unit.name for unit in leaving}
            parted = german._replace(next_to=tuple(name for name in german.next_to if name not in gone))
            record(move, EventKind.ADJACENT, f"{german.name} is no longer next to {named(leaving)}.", parted)
    if not move.events:
        move.notes.append("These units were not adjacent.")
