"""Tells which player some words name, in a file that the player brings."""

import re

from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.charts.charts import Charts
from turnsheet.games.bcs.players import PLAYERS, Player
from turnsheet.tables.values import Cell, fold

_OF_A_BANNER = "the|player|side|forces?|units|troops|arrivals?|reinforcements|order|of|battle|oob"


def players_in(words: Cell, charts: Charts) -> list[Player]:
    """Return the players that the words name, as 'Allied units' does the Allies."""
    said = _words(words)
    return [player for player in PLAYERS if any(_has(said, name) for name in _names(player, charts))]


def sole_player_in(words: Cell, charts: Charts) -> Player | None:
    players = players_in(words, charts)
    return players[0] if len(players) == 1 else None


def banner_of(words: Cell, charts: Charts) -> Player | None:
    """Return the player, if the words are no more than a heading over that player's units."""
    if not (player := sole_player_in(words, charts)):
        return None
    said = _words(words)
    rest = [word for word in said if not re.fullmatch(_OF_A_BANNER, word)]
    return player if any(len(rest) <= len(name) and _has(said, name) for name in _names(player, charts)) else None


def _names(player: Player, charts: Charts) -> list[list[str]]:
    return [_words(name) for name in (charts.players[player - 1], *charts.roster_words[w.ROSTER_SIDES[player - 1]])]


def _words(name: Cell) -> list[str]:
    return re.findall(r"[^\W_]+", fold(name))


def _has(said: list[str], name: list[str]) -> bool:
    runs = (said[start : start + len(name)] for start in range(len(said) - len(name) + 1))
    return bool(name) and any(all(map(_alike, run, name)) for run in runs)


def _alike(word: str, other: str) -> bool:
    """Tell whether two words differ at most in such an ending as those of Allied and Allies."""
    shorter, longer = sorted((re.sub("ied$", "ies", each) for each in (word, other)), key=len)
    endings = ("", "s") if len(shorter) < 6 else ("", "s", "n", "ns", "y")
    return longer in (shorter + ending for ending in endings)
