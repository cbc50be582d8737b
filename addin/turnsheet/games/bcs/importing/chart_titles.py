"""Reads whose a chart is from its title, and asks about a title that could change it in any other way."""

from turnsheet.errors import Question, listed
from turnsheet.games.bcs.charts.charts import Charts
from turnsheet.games.bcs.importing import captions
from turnsheet.games.bcs.importing.sides import players_in, sole_player_in
from turnsheet.games.bcs.players import Player
from turnsheet.games.bcs.roll_tables import times
from turnsheet.importing.account import CELL, Account
from turnsheet.tables import names
from turnsheet.tables.grid import Grid, Line, Spot, filled, is_lone
from turnsheet.tables.values import quoted


def one_players_part(grid: Grid, account: Account, charts: Charts) -> tuple[Grid, Player | None]:
    """Return a chart, and the player that its title names. Of two charts, return the one that is asked for."""
    lone = {index: filled(line)[0] for index, line in enumerate(grid[:-1]) if is_lone(line)}
    over_a_table = (index for index in lone if not all(map(is_lone, grid[index:])))
    titles = {index: player for index in over_a_table if (player := _player_of(lone[index], charts))}
    account.use(*(lone[index] for index in titles))
    if len(set(titles.values())) < 2:
        return grid, next(iter(titles.values()), None)
    if not (asked := names.exact(account.answers.player or "", charts.players)):
        words = f"This has a chart for each player. Whose is to be read now, {listed(charts.players)}?"
        raise Question(words, "player", charts.players[0])
    player = charts.players.index(asked) + 1
    top = next(index for index, whose in titles.items() if whose == player)
    end = next((index for index, whose in titles.items() if index > top and whose != player), len(grid))
    headings = [line for line in grid[: min(titles)] if not is_lone(line)]  # if both have the same
    for line in (*grid[:top], *grid[end:]):
        account.set_aside(*line, named=False)
    account.notes.append(f"Only the {asked} player's chart was read.")
    return [*headings, *grid[top + 1 : end]], player


def _player_of(title: Spot, charts: Charts) -> Player | None:
    """Return the player with whose name a title begins or ends, as Blue Air Points and Supply (Blue) do."""
    player, words = sole_player_in(title.value, charts), title.words.split()
    if not player or captions.is_a_note(title):
        return None
    is_set_off = len(words) > 1 and (words[-1].startswith("(") or words[-2].endswith((":", "-", ",", "for")))
    begins = " ".join(words[: len(charts.players[player - 1].split())])
    return player if sole_player_in(begins, charts) or (is_set_off and sole_player_in(words[-1], charts)) else None


def pass_over_titles(titles: Line, account: Account, charts: Charts) -> None:
    """Set titles and footnotes aside, or ask about one that names some turns or a player."""
    for spot in titles:
        account.set_aside(spot)
        if captions.is_a_note(spot) or _player_of(spot, charts):
            continue
        if times.names_turns(spot.value) and times.names_a_time(spot.value):
            cause = f"{quoted(spot.value)} may mean that this only holds on some turns. Those need a column Turns."
            account.ask([spot], cause, leave=CELL)
        elif len(players_in(spot.value, charts)) == 1 and not account.answers.player:
            cause = f"{quoted(spot.value)} names a player, but does not say plainly that this is theirs."
            account.ask([spot], cause, leave=CELL, flag="say whose it is with --player")
