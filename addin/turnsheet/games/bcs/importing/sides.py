"""Tells which player some words name, in a file that the player brings."""

import re
from functools import lru_cache

from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.charts.charts import Charts
from turnsheet.games.bcs.players import PLAYERS, Player
from turnsheet.tables.values import Cell, fold

Words = tuple[str, ...]


@lru_cache(maxsize=4096)
def words_of(value: Cell) -> Words:
    return tuple(re.findall(r"[^\W_]+", fold(value)))


def players_in(value: Cell, charts: Charts) -> list[Player]:
    """Return the players that the words name, as 'Allied units' does the Allies."""
    return [player for player in PLAYERS if without_the_player(words_of(value), player, charts) != words_of(value)]


def sole_player_in(value: Cell, charts: Charts) -> Player | None:
    players = players_in(value, charts)
    return players[0] if len(players) == 1 else None


def without_the_player(said: Words, player: Player, charts: Charts) -> Words:
    """Return the words without any of a player's names."""
    names = map(words_of, (charts.players[player - 1], *charts.roster_words[w.ROSTER_SIDES[player - 1]]))
    for name in sorted(filter(None, names), key=len, reverse=True):
        starts = (at for at in range(len(said) - len(name) + 1) if all(map(_alike, said[at:], name)))
        if (start := next(starts, None)) is not None:
            said = said[:start] + said[start + len(name) :]
    return said


def _alike(word: str, other: str) -> bool:
    """Tell whether two words differ at most in such an ending as those of Allied and Allies."""
    if word[:3] != other[:3]:
        return word in (f"{other}s", other.removesuffix("s"))
    shorter, longer = sorted((re.sub("ied$", "ies", each) for each in (word, other)), key=len)
    endings = ("", "s") if len(shorter) < 6 else ("", "s", "n", "ns", "y")
    return longer in (shorter + ending for ending in endings)
