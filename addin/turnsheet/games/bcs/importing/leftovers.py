"""Settles whether a title or a column that a list has no use for could change the game."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise

from turnsheet.errors import listed
from turnsheet.games.bcs.army.army import Army
from turnsheet.games.bcs.army.unit_lists import lists_units, size_of
from turnsheet.games.bcs.charts.charts import Charts
from turnsheet.games.bcs.importing import captions
from turnsheet.games.bcs.importing.sides import players_in, sole_player_in, words_of
from turnsheet.games.bcs.importing.terms import may_be_either_players
from turnsheet.games.bcs.players import FIRST, Player
from turnsheet.importing.account import CELL, COLUMN, Account, as_one_word
from turnsheet.tables.grid import Line, Spot, each_once, filled, filled_on, some
from turnsheet.tables.values import fold, quoted

_OF_TIMES = re.compile(rf"\b(?:turns?|gt|arriv\w*|reinf\w*|enter\w*|entry|available|until|out|{captions.LEAVES})\b")
_OF_NOTES = re.compile(r"(?:note|remark|comment|description|source)s?")
_OF_ACTIONS = re.compile(r"action|in\W+out|event|change")
_OF_SIDES = re.compile(r"nation(?:ality)?|country|faction|alliance")
_PERHAPS_OF_SIDES = re.compile(r"force|army|team|power|flag")


def is_of_players(heading: Spot, cells: Line, charts: Charts, owner: Player | None) -> bool:
    """Tell whether a column says whose its rows are. One that only names the `owner` says nothing new."""
    cells = filled(cells)
    players = (spot.words for spot in each_once(cells) if captions.is_a_player(spot, charts))
    named = {words: sole_player_in(words, charts) for words in players}
    if not named or {*named.values()} == {owner}:
        return False
    naming = sum(spot.words in named for spot in cells)
    is_headed = is_of_sides(heading) or _PERHAPS_OF_SIDES.fullmatch(fold(heading.value))
    return bool(is_headed) or naming == len(cells) or (not owner and 2 * naming > len(cells))


def is_of_sides(heading: Spot) -> bool:
    return bool(_OF_SIDES.fullmatch(fold(heading.value)))


def player_in(cells: Sequence[Spot], account: Account, charts: Charts) -> list[Spot]:
    """Return cells of a column of players under the players' own names, and ask about any other side."""
    strangers: dict[str, list[Spot]] = {}
    found = []
    for spot in cells:
        if player := sole_player_in(spot.value, charts):
            spot = Spot(charts.players[player - 1], spot.where)
        elif words_of(spot.value):
            strangers.setdefault(fold(spot.value), []).append(spot)
        else:
            spot = Spot(None, spot.where)
        found.append(spot)
    for spots in strangers.values():
        cause = f"Found {quoted(spots[0].value)}, but this must be {listed(charts.players)}. Whose units are these?"
        account.ask(list(dict.fromkeys(spots)), cause, read_as=charts.players[0])
    return found


def pass_over_a_column(heading: Spot, cells: Line, account: Account, charts: Charts, of_a_roster: bool) -> None:
    """Set a column aside, or ask about it if it has turns, withdrawals or lists of units."""
    cells = filled(cells)
    account.set_aside(heading, *cells, named=not (of_a_roster and heading.words))  # a roster names its own
    for spot in each_once(cells):
        if what := _what_it_could_be(spot, fold(heading.value), charts, of_a_roster):
            under = f" under {quoted(heading.value)}" if heading.words else ""
            cause = f"{quoted(spot.value)}{under} may be {what}, and Turnsheet has no use for this column."
            new_heading = f"give it a heading that Turnsheet knows with --read {heading.cell}=HEADING"
            account.ask([spot], cause, leave=COLUMN, flag=new_heading if heading.where else "")
            return


def _what_it_could_be(spot: Spot, heading: str, charts: Charts, of_a_roster: bool) -> str:
    if captions.is_a_note(spot) and not lists_units(spot.words):
        return ""
    if captions.says_leave(spot) or (not of_a_roster and captions.means_leave(spot, charts)):
        return "a withdrawal"
    if _OF_NOTES.fullmatch(heading):
        return ""
    if not of_a_roster and _OF_ACTIONS.fullmatch(heading):
        return "what becomes of these units"
    is_a_turn = _OF_TIMES.search(heading) and re.fullmatch("t?[1-9][0-9]?", fold(spot.value))
    if is_a_turn or (not spot.words.isdecimal() and captions.names_a_time(spot, charts)):
        return "a turn"
    return "a list of units" if lists_units(spot.words) else ""


def ask_about_other_sides(sides: Line, account: Account, army: Army) -> None:
    """Ask about several words that may be sides, such as Allied and Axis in a game of Red against Blue."""
    if len(sides := each_once(filled(sides))) > 1 and may_be_either_players(army):
        cause = f"{some(quoted(spot.value) for spot in sides)} may be different sides, and nothing says whose each is."
        each = " ".join(
            f"--read {as_one_word(f'{spot.words}={player}')}"
            for spot, player in zip(sides, army.charts.players, strict=False)
        )
        account.ask(
            sides,
            cause,
            leave="",
            flag=f"say so, as with {each}, or give all to one with --player {army.player(FIRST)}",
        )


def ask_whose(mentions: Line, account: Account, charts: Charts) -> None:
    """Ask about words that name the second player, where units would go to the first for want of any other word."""
    for spot in mentions:
        players = players_in(spot.value, charts)
        if players and FIRST not in players:
            other = charts.players[players[0] - 1]
            cause = f"{quoted(spot.value)} names {other}, but nothing says whose this is."
            account.ask([spot], cause, leave="", flag=f"say whose it is with --player, such as --player {other}")
            return


def ask_about_a_caption(spot: Spot, account: Account, charts: Charts, keep: bool = False) -> None:
    cause = (
        f"{quoted(spot.value)} may say whose the units under it are, or when they come or go. Turnsheet cannot tell."
    )
    example = "Turn 3" if not players_in(spot.value, charts) and "turn" in fold(spot.value) else charts.players[1]
    account.ask([spot], cause, read_as=example, leave=CELL, keep=keep)


def ask_if_run_together(spot: Spot, name: str, account: Account) -> None:
    """Ask about a name that may stand for several units, as 1 Inf Bn & 2 Inf Bn or 3 x Rifle Bn does."""
    sizes = [size for word in name.partition("(")[0].split() if (size := size_of(word))]
    if len(set(sizes)) < len(sizes) or (sizes and re.match("[2-9] ?[x\u00d7] ", name)):
        account.ask([spot], f"{quoted(name)} is read as one unit, but may be several.", keep=True)


def filled_down(cells: Line, units: Line, players: Line, account: Account, is_first: bool, empty: str) -> Line:
    """Return a column as the player means it. Ask, if it may give each value once for all the rows down to the next.

    `is_first` says that it stands before the units' names, as in an outline. `empty` is what an empty cell means.
    """
    rows = zip(cells, players, strict=True)
    parts = [[spot for spot, _ in part] for _, part in groupby(rows, lambda row: row[1].words)]
    gaps = [gap for part in parts for gap in _gaps(part)]
    is_repeated = any(fold(one.value) == fold(other.value) for part in parts for one, other in pairwise(filled(part)))
    is_regular = len(gaps) > 1 and (all(gaps) or max(gaps) > 1)
    is_like_an_outline = (is_first or is_regular) if cells[0].words else is_first and is_regular
    if is_repeated or not any(gaps) or not is_like_an_outline:
        return cells
    return as_the_player_says(cells, [spot for part in parts for spot in filled_on(part)], units, account, empty)


def _gaps(cells: Line) -> list[int]:
    """Return how many empty cells there are under each filled one."""
    named = [index for index, spot in enumerate(cells) if spot.words]
    return [later - index - 1 for index, later in pairwise([*named, len(cells)])]


def as_the_player_says(cells: Line, filled_in: Line, units: Line, account: Account, empty: str) -> Line:
    """Ask whether a column is meant as it stands, or filled in from above."""
    rows = zip(cells, filled_in, units, strict=True)
    own, above, unit = next(row for row in rows if row[0].words != row[1].words)
    readings = f"It is the one above it: {unit.words} has '{above.words}'.", f"It is empty: {unit.words} {empty}."
    return (
        cells
        if account.choose(own if own.where else unit, "What does an empty cell mean here?", *readings)
        else filled_in
    )
