"""Who plays. The log knows a player by number, so that a side's name can change."""

from collections.abc import Sequence

from turnsheet.tables.table import Row
from turnsheet.tables.values import Cell, choice

Player = int

FIRST: Player = 1  # the player whose charts a game starts with
SECOND: Player = 2
PLAYERS: tuple[Player, ...] = (FIRST, SECOND)
BOTH, EACH = "Both", "Each"  # in a chart: one for the two of them, or one for each


def called(players: Sequence[str], asked: Cell) -> Player:
    return players.index(choice(*players)(asked)) + 1


def for_whom(players: Sequence[str], row: Row) -> list[tuple[Player, ...]]:
    """Who shares each of the things that a row with a For column stands for."""
    word = row.maybe("For", choice(*players, BOTH, EACH)) or BOTH
    if word == BOTH:
        return [PLAYERS]
    return [(player,) for player in PLAYERS if word in (EACH, players[player - 1])]


def opponent(player: Player) -> Player:
    return SECOND if player == FIRST else FIRST
