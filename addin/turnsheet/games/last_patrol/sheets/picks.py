"""What the players have clicked on in the two lists, and on the card between them."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from turnsheet.engine.events import Event
from turnsheet.engine.selection import Selection
from turnsheet.errors import Illegal
from turnsheet.games.last_patrol import words as w
from turnsheet.games.last_patrol.event_kinds import EventKind
from turnsheet.games.last_patrol.rules.board import Board, PatrolMove
from turnsheet.games.last_patrol.rules.state import State, Unit

LISTS = {side: f"{side}s" for side in w.SIDES}  # the names of the lists to pick from
RANGE = "range"  # the question that is about this attack alone
MODIFIER, COUNTING = "modifier", "counting"  # two of the numbers
_ENDING_THE_PICKS = (EventKind.FIRE, EventKind.ASSAULT, EventKind.CAPTURE, EventKind.PHASE, EventKind.ROUND)


def pick(move: PatrolMove, table: str, rows: Sequence[str] = (), adding: bool = False) -> None:
    """Put the rows that are selected in one side's list in the place of that side's earlier ones."""
    board = Board(move)
    side = next(side for side, name in LISTS.items() if name == table)
    others = [unit for unit in units(board) if unit.side != side]
    if adding:
        rows = [*rows, *names(units(board))]
    # Ctrl adds to a selection, so those that were picked before stay in front.
    own = dict.fromkeys(unit for unit in (*units(board), *board.units) if unit.side == side and unit.name in rows)
    # The unit that is clicked on last is the target, unless the old target has acted, and so is not about to fire.
    was_the_firer = bool(others) and last_side(board) == others != units(board)
    is_another_firer = was_the_firer and all(unit.activation == w.ACTIVATED for unit in others)
    in_order = [*own, *others] if is_another_firer else [*others, *own]
    move.select(replace(move.selection, units=tuple(names(in_order)), asking={}))


def turn_round(move: PatrolMove) -> None:
    """Make the firers the target, and the target the firer."""
    board = Board(move)
    last = last_side(board)
    turned = [*last, *(unit for unit in units(board) if unit not in last)]
    move.select(replace(move.selection, units=tuple(names(turned)), asking={}))


def tick(move: PatrolMove, name: str) -> None:
    move.select(move.selection.toggling(name))


def change(move: PatrolMove, **numbers: int) -> None:
    pages = {} if COUNTING in numbers else move.selection.pages  # More closes, so that the new moves show
    move.select(replace(move.selection, numbers={**move.selection.numbers, **numbers}, pages=pages))


def answer(move: PatrolMove, question: str, answer: str | None = None) -> None:
    move.select(move.selection.asked(question, answer))


def aim(move: PatrolMove, at: str, cover: int) -> None:
    """Set the range, and the cover of the target, which keeps that for the next attack on it.

    The two keep a long range too. They do not keep a close one, which would put them next to each other unasked.
    """
    if not (picked := units(Board(move))):
        raise Illegal("First click on the firer, and then on the target.")
    selection = move.selection.asked(RANGE, at).with_number(cover_of(picked[-1]), cover or None)
    move.select(selection.with_number(long_range_of(picked), 1 if at == w.LONG else None))


def long_range_of(picked: Iterable[Unit]) -> str:
    return f"long range between {', '.join(sorted(names(picked)))}"


def cover_of(target: Unit) -> str:
    return f"cover of {target.name}"


def is_counting(board: Board) -> bool:
    """Tell whether the players have asked to enter each move, and to have their actions counted."""
    return bool(board.selection.numbers.get(COUNTING))


def selection_after(selection: Selection, event: Event, state: State) -> Selection:
    """Let go of the picks after an attack, a capture or a phase. The numbers stay, but for a card's modifier."""
    if event.kind not in _ENDING_THE_PICKS:
        return selection
    return Selection(numbers=selection.with_number(MODIFIER, None).numbers)


def units(board: Board) -> list[Unit]:
    known = board.by_name
    return [known[name] for name in board.selection.units if name in known and known[name].fighting]


def last_side(board: Board) -> list[Unit]:
    """Return those that are picked in the list that was clicked on last."""
    picked = units(board)
    return [unit for unit in picked if unit.side == picked[-1].side]


def names(picked: Iterable[Unit]) -> list[str]:
    return [unit.name for unit in picked]
