"""The Status Phase on the card: who is adjacent, and which figures a capture takes."""

from turnsheet.engine.stages import Offer
from turnsheet.games.last_patrol import words as w
from turnsheet.games.last_patrol.rules import adjacency, capture, clock, rounds
from turnsheet.games.last_patrol.rules.board import Board
from turnsheet.games.last_patrol.rules.capture import Chance, can_take, owed_for
from turnsheet.games.last_patrol.rules.figures import Figures
from turnsheet.games.last_patrol.rules.state import Unit
from turnsheet.games.last_patrol.sheets import card, picks


def fill_in_the_neighbours(filling: card.Filling, board: Board) -> None:
    """Give each squad in doubt a row. If there are too many, those that are picked come first."""
    doubtful = rounds.in_doubt(board)
    if len(doubtful) > len(card.ROWS):
        doubtful.sort(key=lambda squad: squad not in picks.units(board))
        filling.hint("Who is next to whom? For another squad, click on it in its list.")
    else:
        filling.hint("Who is next to whom? A click marks or unmarks a unit.")
    for row, squad in zip(card.ROWS, doubtful, strict=False):
        filling.ask(row, f"Next to {squad.name}", list(adjacency.offer_neighbours(board, squad)))


def open_chances(board: Board) -> list[Chance]:
    """Return the captures that are worth making, those of the picked units first."""
    return sorted(clock.worthwhile(board), key=lambda chance: -len({*chance} & {*picks.units(board)}))


def offer_capture(board: Board, chance: Chance) -> Offer:
    return capture.offer_capture(board, chance, _ticked(board, chance.squad), _ticked(board, chance.captor))


def fill_in_the_capture(filling: card.Filling, board: Board, chance: Chance) -> None:
    """Offer the Germans that there is room for, and the Americans if any must make room."""
    captor, squad = chance
    filling.title(w.AMERICAN, captor.name)
    filling.title(w.GERMAN, squad.name)
    if captor.vehicle:
        filling.hint("A Water Buffalo takes the whole squad.")
        return
    filling.hint("Those given up leave the base. To choose other figures, click on them.")
    wanted = _ticked(board, squad)
    fitting = [
        offer for offer in _figures(board, squad) if offer.is_on or can_take(board, captor, (*wanted, offer.label))
    ]
    filling.ask(card.ROWS[0], "Take", fitting)
    if owed_for(board, captor, capture.to_take(board, chance, wanted)):
        filling.ask(card.ROWS[1], "Give up", _figures(board, captor))


def _figures(board: Board, unit: Unit) -> list[Offer]:
    """Return a tick for each of a unit's figures."""
    names = {f"{unit.name}/{place}": figure for place, figure in enumerate(unit.figures)}
    return [
        Offer(figure, "tick", {"name": name}, is_on=name in board.selection.ticks) for name, figure in names.items()
    ]


def _ticked(board: Board, unit: Unit) -> Figures:
    return tuple(offer.label for offer in _figures(board, unit) if offer.is_on)
