"""Who plays. The log knows a player by number, so that a side's name can change."""

Player = int

FIRST: Player = 1  # the player whose charts a game starts with
SECOND: Player = 2


def opponent(player: Player) -> Player:
    return SECOND if player == FIRST else FIRST
