"""Finds a roll table's column by a strength such as 7, or by odds such as 5:2."""

import re
from collections.abc import Collection
from fractions import Fraction
from typing import NamedTuple

from turnsheet.errors import Illegal, Malformed, listed
from turnsheet.games.bcs.roll_tables.spellings import HIGHEST, rolls
from turnsheet.games.bcs.turn.amounts import amount
from turnsheet.tables.values import DASHES, fold, unmarked

_SIDE = "[0-9]{1,4}(?:[.,][0-9]{1,2})?"
_ODDS = re.compile(rf"(?:[<≤>≥]=?)? ?(?P<ours>{_SIDE}) ?(?P<mark>:|-|to) ?(?P<theirs>{_SIDE}) ?(?:\+|or \w+)?")


class _Figures(NamedTuple):
    """What a heading is for. One such as 4 or 2:1 has no last figure, and holds up to the next column."""

    first: Fraction
    last: Fraction | None = None


def go_by_figures(columns: Collection[str]) -> bool:
    """Return whether most of them are strengths or odds. The others, such as Mines, are asked for by name."""
    return 2 * len(_figures_of(columns)) > len(columns)


def column_by_figure(asked: str, columns: Collection[str]) -> str | None:
    """Return the column for a figure, or None if it is no figure or the columns are none."""
    wanted = _figures(_words(asked), _has_dashed_odds(columns))
    if wanted is None or not go_by_figures(columns):
        return None
    figure, known, all_columns = wanted.first, _figures_of(columns), listed(columns, "and")
    reached = [column for column, figures in known.items() if figures.first <= figure]
    if not reached:
        raise Illegal(f"{asked} is below the lowest column, and those are {all_columns}.")
    column = max(reached, key=lambda column: known[column].first)
    first, last = known[column]
    # A heading with a figure that cannot be read may be the very one that is meant.
    is_unsure = figure != first and any(re.search("[0-9]", each) for each in columns if each not in known)
    if is_unsure if last is None else figure >= last + 1:
        raise Illegal(f"{asked} fits none of the columns, which are {all_columns}. Give the column by its heading.")
    return column


def _figures_of(columns: Collection[str]) -> dict[str, _Figures]:
    """Return the figures of each column that has any. A heading can list several, as in '5-1, 6-1'."""
    dashed, found = _has_dashed_odds(columns), {}
    for column in columns:
        parts = _words(column).split(", ")
        figures = [each for part in parts if (each := _figures(part, dashed))]
        if len(figures) == len(parts):
            found[column] = _Figures(
                min(each.first for each in figures), max(figures, key=lambda each: each.first).last
            )
    return found


def _words(heading: str) -> str:
    return re.sub(f"[{DASHES}]", "-", fold(unmarked(heading)))


def _has_dashed_odds(columns: Collection[str]) -> bool:
    """Return whether the odds are printed as 1-2 and 3-1.

    Only a column such as 3-1 tells those from spans of strength.
    """
    return any(re.search(r"\b[2-9] ?(-|to) ?1\b", _words(column)) for column in columns)


def _figures(words: str, dashed: bool) -> _Figures | None:
    """Return the strengths or the odds that the words stand for."""
    if (odds := _ODDS.fullmatch(words)) and (dashed or odds["mark"] == ":"):
        ours, theirs = (Fraction(odds[side].replace(",", ".")) for side in ("ours", "theirs"))
        if re.search("[<≤]|less|lower|worse", words):
            return _Figures(Fraction(0))
        return _Figures(ours / theirs) if theirs else None
    try:
        runs = rolls(words.replace("%", ""))
    except Malformed:
        return None if (single := amount(words)) is None else _Figures(single)
    first, last = runs[0][0], runs[-1][1]
    return _Figures(Fraction(first), None if last in (first, HIGHEST) else Fraction(last))
