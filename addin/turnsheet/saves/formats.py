"""The formats that releases have saved, and the steps from each to the next. See docs/saved-format.md."""

from collections.abc import Callable, Sequence

from turnsheet.errors import Refusal
from turnsheet.migrate import format1, private_words
from turnsheet.saves.entry import Entry
from turnsheet.tables.shared import LOG
from turnsheet.tables.table import Cells

FORMAT = 2
_UNIT, _SENTENCE = LOG.headings.index("Unit"), LOG.headings.index("Sentence")
# The cells of a row that only people read, by format. They may be reworded.
WORDING = {1: (_SENTENCE,), 2: (_UNIT, _SENTENCE)}


def _sealed(row: Cells) -> str:
    """Return the text that a row's check covers. The "2" keeps a release that reads only format 1 from taking it."""
    *cells, check = ("" if cell is None else str(cell) for place, cell in enumerate(row) if place not in WORDING[2])
    return "\x1f".join(["2", *cells]) + check[:1]


# The text of a row that its check covers, by format.
SEALS: dict[int, Callable[[Cells], str]] = {1: format1.sealed, 2: _sealed}
# Each takes a log's entries in that format, and gives them in the next.
UPGRADES: dict[int, Callable[[Sequence[Entry]], list[Entry]]] = {1: format1.upgraded}


def up_to_date(entries: Sequence[Entry], formats: Sequence[int]) -> list[Entry]:
    """Return the entries in today's format. A game that was played on after an update has its older rows first."""
    entries = list(entries)
    for old in range(1, FORMAT):
        if count := sum(each <= old for each in formats):
            entries[:count] = UPGRADES[old](entries[:count])
    return list(map(private_words.with_public, entries))


def refuse_newer(version: object, where: str) -> None:
    if type(version) is int and version > FORMAT:
        raise Refusal(
            f"This game is saved in format {version}, and this Turnsheet reads up to format {FORMAT}. "
            "Upgrade Turnsheet to open it.",
            where,
        )
