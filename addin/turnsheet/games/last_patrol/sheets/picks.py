"""What the players have clicked on in the two lists and ticked between them."""

from collections.abc import Iterable, Sequence
from typing import Any

from turnsheet.games.last_patrol import schemas as t
from turnsheet.games.last_patrol.rules.board import Board, PatrolMove
from turnsheet.games.last_patrol.rules.state import Picked, Picks, Unit
from turnsheet.tables.band import MARK


def pick(move: PatrolMove, table: str, rows: Sequence[str] = ()) -> None:
    """The rows that are selected in one side's list take the place of that side's earlier ones."""
    board, asked = Board(move), {row.removeprefix(MARK) for row in rows}
    side = next(side for side, spec in t.LISTS.items() if spec.name == table)
    others = [unit for unit in units(board) if unit.side != side]
    # Ctrl adds to a selection, so those that were picked before stay in front.
    own = dict.fromkeys(unit for unit in (*units(board), *board.units) if unit.side == side and unit.name in asked)
    change(move, units=tuple(names([*others, *own])))


def tick(move: PatrolMove, name: str) -> None:
    ticks = move.state.picks.ticks
    change(move, ticks=tuple(each for each in ticks if each != name) if name in ticks else (*ticks, name))


def change(move: PatrolMove, **fields: Any) -> None:
    move.look("", Picked(move.state.picks._replace(**fields)))


def let_go(move: PatrolMove) -> None:
    """After an attack or a capture. The distance and the cover stay for the next."""
    picks = move.state.picks
    if picks != (kept := Picks(hexes=picks.hexes, cover=picks.cover)):
        move.look("", Picked(kept))


def units(board: Board) -> list[Unit]:
    known = board.by_name
    return [known[name] for name in board.state.picks.units if name in known and known[name].fighting]


def last_side(board: Board) -> list[Unit]:
    """Those that are picked in the list that was clicked on last."""
    picked = units(board)
    return [unit for unit in picked if unit.side == picked[-1].side]


def names(picked: Iterable[Unit]) -> list[str]:
    return [unit.name for unit in picked]
