"""Finds a roll table's column by a strength such as 7, or by odds such as 5:2."""

import re
from collections.abc import Collection
from fractions import Fraction

from turnsheet.errors import Illegal, Malformed, listed
from turnsheet.games.bcs.roll_tables.spellings import rolls
from turnsheet.games.bcs.turn.amounts import amount
from turnsheet.tables.values import DASHES, fold, unmarked

_SIDE = "[0-9]{1,4}(?:[.,][0-9]{1,2})?"
_ODDS = re.compile(rf"(?:[<≤>≥]=?)? ?(?P<ours>{_SIDE}) ?(?P<mark>:|-|to) ?(?P<theirs>{_SIDE}) ?(?:\+|or \w+)?")


def go_by_figures(columns: Collection[str]) -> bool:
    """Return whether most of them are strengths or odds. The others, such as Mines, are asked for by name."""
    return 2 * len(_lowest_figures(columns)) > len(columns)


def column_by_figure(asked: str, columns: Collection[str]) -> str | None:
    """Return the column for a figure, or None if it is no figure or the columns are none.

    A figure between two columns takes the lower.
    """
    figure = _figure(_words(asked), _has_dashed_odds(columns))
    if figure is None or not go_by_figures(columns):
        return None
    reached = {column: lowest for column, lowest in _lowest_figures(columns).items() if lowest <= figure}
    if not reached:
        raise Illegal(f"{asked} is below the lowest column, and those are {listed(columns, 'and')}.")
    return max(reached, key=reached.__getitem__)


def _lowest_figures(columns: Collection[str]) -> dict[str, Fraction]:
    """Return the lowest figures of each column that has any. A heading can list several, as in '5-1, 6-1'."""
    dashed, found = _has_dashed_odds(columns), {}
    for column in columns:
        figures = [_figure(part, dashed) for part in _words(column).split(", ")]
        if None not in figures:
            found[column] = min(figure for figure in figures if figure is not None)
    return found


def _words(heading: str) -> str:
    return re.sub(f"[{DASHES}]", "-", fold(unmarked(heading)))


def _has_dashed_odds(columns: Collection[str]) -> bool:
    """Return whether the odds are printed as 1-2 and 3-1.

    Only a column such as 3-1 tells those from spans of strength.
    """
    return any(re.search(r"\b[2-9] ?(-|to) ?1\b", _words(column)) for column in columns)


def _figure(words: str, dashed: bool) -> Fraction | None:
    """Return the lowest strength or odds that the words stand for."""
    if (odds := _ODDS.fullmatch(words)) and (dashed or odds["mark"] == ":"):
        ours, theirs = (Fraction(odds[side].replace(",", ".")) for side in ("ours", "theirs"))
        if re.search("[<≤]|less|lower|worse", words):
            return Fraction(0)
        return ours / theirs if theirs else None
    try:
        lowest, _ = rolls(words.replace("%", ""))[0]
    except Malformed:
        return amount(words)
    return Fraction(lowest)
