"""Puts a log together again from a damaged one and its copies. Only a row that passes its check is taken."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from turnsheet.saves.formats import FORMAT
from turnsheet.saves.saved_log import ends_a_write, format_named, passes, stored_crc
from turnsheet.tables.table import Cells

Rows = Mapping[int, Sequence[Cells]]  # all the rows that claim each number


class Salvaged(NamedTuple):
    rows: list[Cells]
    borrowed: dict[str, list[int]]  # the numbers of the rows that each copy gave


def by_number(rows: Sequence[Cells]) -> Rows:
    found: dict[int, list[Cells]] = {}
    for row in rows:
        if type(row[0]) is int:
            found.setdefault(row[0], []).append(row)
    return found


def salvage(own: Rows, copies: Mapping[str, Rows], last: int | None) -> Salvaged:
    """The sound rows up to the end of the last whole write. `last` is how many the game had, if that is known."""
    sound = _sound(own)
    sources = {"": own, **{name: rows for name, rows in copies.items() if _same_line(own, sound, rows)}}
    rows: list[Cells] = []
    givers: list[str] = []
    crc, version = 0, FORMAT
    while last is None or len(rows) < max(last, *sound, 0):
        offered = ((name, row) for name, source in sources.items() for row in source.get(len(rows) + 1, ()))
        found = next((pair for pair in offered if passes(pair[1], format_named(pair[1]) or version, crc)), None)
        if found is None:
            break
        giver, row = found
        crc, version = stored_crc(row) or 0, format_named(row) or version
        rows.append(row)
        givers.append(giver)
    while rows and not ends_a_write(rows[-1]):
        rows.pop()
    borrowed: dict[str, list[int]] = {}
    for number, giver in enumerate(givers[: len(rows)], 1):
        if giver:
            borrowed.setdefault(giver, []).append(number)
    return Salvaged(rows, borrowed)


def _sound(own: Rows) -> dict[int, int | None]:
    """The check of each row that follows from the one before it, in the order of their numbers."""
    sound = {}
    for number in sorted(own):
        before = [0] if number == 1 else [stored_crc(row) or 0 for row in own.get(number - 1, ())]
        for row in own[number]:
            if any(passes(row, version, crc) for crc in before for version in range(1, FORMAT + 1)):
                sound[number] = stored_crc(row)
    return sound


def _same_line(own: Rows, sound: Mapping[int, int | None], copy: Rows) -> bool:
    """Whether a copy is of this game as it was played, and not of one that went another way from some click on.

    A check covers all the rows before it, so the last sound row that both have settles what comes before. After it, a
    damaged row may still show its check.
    """
    shared = max((number for number in sound if number in copy), default=0)
    if shared and sound[shared] not in map(stored_crc, copy[shared]):
        return False
    later = [number for number in own if number > shared and number in copy]
    agreeing = [bool({*map(stored_crc, own[number])} & {*map(stored_crc, copy[number])}) for number in later]
    return any(agreeing) or sum(stored_crc(own[number][0]) is not None for number in later) < 2
