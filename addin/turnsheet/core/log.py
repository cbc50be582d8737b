"""The saved game: numbered rows, each sealed with a check that also covers the rows before it."""

import json
import re
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from operator import itemgetter
from typing import Any

from turnsheet.core import limits
from turnsheet.core.dice import Die
from turnsheet.core.errors import Damaged, Refusal
from turnsheet.core.events import Event
from turnsheet.core.shared import FORMAT, LOG
from turnsheet.core.tables import Cells, Table
from turnsheet.core.values import UNSTORABLE, Cell, is_blank, quoted, tidy

# Kinds of row that belong to the file and not to a game's rules. Undo passes over them.
NEW, CHART, UNDO = "new game", "chart", "undo"
_MORE, _LAST = "c", "e"  # a check's first letter: whether its row ends a write
_SEAL = 9  # that letter and the CRC; what follows only helps to find a changed cell
_ADVICE = "Take that edit back, play on a copy of the backup, or restore the game from an exported log."
_PLAINLY_TEXT = re.compile(r"[A-Za-z]{2} +[A-Za-z]{2}")  # two words in a row make no date or number


def refuse_newer(version: object, where: str) -> None:
    if type(version) is int and version > FORMAT:
        raise Refusal(
            f"This game is saved in format {version}, and this Turnsheet reads up to format {FORMAT}. "
            "Upgrade Turnsheet to open it.",
            where,
        )


def _texts(cells: Cells) -> list[str]:
    return ["" if cell is None else str(cell) for cell in cells]


def _sealed(rows: Iterable[Cells]) -> list[bytes]:
    """What each row's CRC covers. The cells are spelled out, since every click runs this on every row."""
    return [
        (
            f"{number}\x1f{turn}\x1f{day or ''}\x1f{kind}\x1f{unit or ''}\x1f{'' if face is None else face}\x1f"
            f"{source or ''}\x1f{'' if value is None else value}\x1f{sentence}\x1f{click}\x1f{details or ''}"
            f"{str(check)[:1]}"
        ).encode("utf-8", "replace")
        for number, turn, day, kind, unit, face, source, value, sentence, click, details, check in rows
    ]


def cell_mark(text: str) -> str:
    return f"{zlib.crc32(text.encode(errors='replace')) % 256:02x}"


def marks(check: Cell) -> list[str]:
    """What `cell_mark` gave for each cell of a row when it was written."""
    tail = str(check)[_SEAL:]
    return [tail[place : place + 2] for place in range(0, len(tail), 2)]


def _detail(spelled: Cell, name: str) -> object:
    """One entry of a Details cell that has not been checked yet."""
    try:
        return json.loads(str(spelled))[name]
    except (ValueError, KeyError, TypeError, RecursionError):
        return None


def spelled_unit(details: Cell) -> str:
    return str(_detail(details, "spelled") or "")


def encode(details: Any) -> str:
    """JSON in plain ASCII, without the sequences that a workbook would read as escapes."""
    spelled = json.dumps(details, separators=(",", ":"), sort_keys=True)
    return spelled.replace("_x", "\\u005fx").replace("x005F_", "x005F\\u005f")


@dataclass
class Log:
    rows: list[Cells] = field(default_factory=list)  # in the order of LOG's columns
    events: list[Event] = field(default_factory=list)
    clicks: list[int] = field(default_factory=list)  # each row's click
    next_index: int = 0  # where the next row goes in the table that this was read from
    _crc: int = 0

    @property
    def opening(self) -> Event:
        return self.events[0]

    def standing(self) -> list[tuple[int, Event]]:
        """The game's events that have not been undone, each with its click."""
        undone = {event.value for event in self.events if event.kind == UNDO}
        return [
            (click, event)
            for click, event in zip(self.clicks, self.events, strict=True)
            if click not in undone and event.kind not in (NEW, CHART, UNDO)
        ]

    def dice(self) -> dict[str, Die]:
        """The latest die for each roll, undone or not."""
        return {event.die.key: event.die for event in self.events if event.die}

    def extended(self, clicks: Iterable[Sequence[Event]]) -> "Log":
        """This log with more clicks, sealed as one write."""
        first = self.clicks[-1] + 1 if self.clicks else 1
        added = [(click, event) for click, group in enumerate(filter(None, clicks), first) for event in group]
        if len(self.rows) + len(added) > limits.LOG_ROWS:
            raise Refusal(f"This would take the log past its limit of {limits.LOG_ROWS:,} rows.")
        rows: list[Cells] = []
        crc = self._crc
        for place, (click, event) in enumerate(added, 1):
            cells, letter = _cells(len(self.rows) + place, click, event), _LAST if place == len(added) else _MORE
            crc = zlib.crc32(_sealed([(*cells, letter)])[0], crc)
            rows.append((*cells, f"{letter}{crc:08x}{''.join(map(cell_mark, _texts(cells)))}"))
        clicks_added = [click for click, _ in added]
        return Log(self.rows + rows, self.events + _events(rows), self.clicks + clicks_added, self.next_index, crc)

    @classmethod
    def read(cls, table: Table, shown: int | None = None) -> "Log":
        """Check and read a log. Rows after the first `shown` may be half a write, and are then dropped."""
        places, rows = _in_order(table)
        if not rows:
            raise Damaged(f"The log is empty. {_ADVICE}", table.where(0))
        # A newer log may be sealed in a newer way, so its format is read before its checks.
        refuse_newer(_detail(rows[0][-2], "format"), table.where(places[0], table.positions(["Details"])[0]))
        kept = crc = last_crc = 0
        for number, (row, words) in enumerate(zip(rows, _sealed(rows), strict=True), 1):
            check = str(row[-1])
            crc = zlib.crc32(words, crc)
            if check[1:_SEAL] != crc.to_bytes(4).hex():
                if shown is not None and number > shown and row[0] == number and row[-1] is None:
                    break
                raise _fault(table, places[number - 1], row, number)
            if check[0] == _LAST:
                kept, last_crc = number, crc
        if kept < (len(rows) if shown is None else shown):
            where = table.where(places[-1] + 1, table.positions(["Number"])[0])
            raise Damaged(f"Log row {len(rows) + 1} is missing from the end. {_ADVICE}", where)
        next_index = min(places[kept:], default=max(places) + 1)
        del rows[kept:]
        return cls(rows, _events(rows), [int(row[9]) for row in rows], next_index, last_crc)


def _events(rows: Sequence[Sequence[Any]]) -> list[Event]:
    """From rows that have passed their checks. A check cannot tell 3 from "3", so neither may this.

    It goes column by column, because every click runs it on every row.
    """
    if not rows:
        return []
    _, turns, days, kinds, units, faces, sources, values, sentences, _, spelled, _ = zip(*rows, strict=True)
    details = json.loads(f"[{','.join([each or '{}' for each in spelled])}]")
    dates = {day: date.fromisoformat(str(day)) if day else None for day in set(days)}
    for each in details:
        each.pop("spelled", None)
    columns = (
        map(int, turns),
        map(dates.get, days),
        kinds,
        [str(unit or "") for unit in units],
        [Die(int(face), sources[at], details[at].pop("roll")) if face else None for at, face in enumerate(faces)],
        [int(value) if type(value) is str and value.isdecimal() else value for value in values],
        sentences,
        details,
    )
    return list(map(partial(tuple.__new__, Event), zip(*columns, strict=True)))


def _cells(number: int, click: int, event: Event) -> Cells:
    details = dict(event.details)
    if event.die:
        details["roll"] = event.die.key
    if event.unit and not _PLAINLY_TEXT.search(event.unit):
        # A spreadsheet that opens the CSV may turn such a name into a date or a number.
        details["spelled"] = event.unit
    return (
        number,
        event.turn,
        event.day.isoformat() if event.day else None,
        event.kind,
        event.unit or None,
        event.die.face if event.die else None,
        event.die.source if event.die else None,
        event.value,
        UNSTORABLE.sub("?", tidy(event.sentence))[:2000].rstrip(),
        click,
        encode(details) if details else None,
    )


def _in_order(table: Table) -> tuple[list[int], list[Any]]:
    """The rows' places in the table, and the rows, by number, however the player has sorted them."""
    rows = list(map(itemgetter(*table.positions(LOG.headings)), table.body))
    numbers = {}
    for place, row in enumerate(rows):
        if type(row[0]) is int:
            numbers[place] = row[0]
        elif is_blank(row[0]) and is_blank(row[-1]):
            for heading, cell in zip(LOG.headings, row, strict=True):
                if not is_blank(cell):
                    where = table.where(place, table.positions([heading])[0])
                    raise Damaged(f"Only Turnsheet writes in the log. Move {quoted(cell)} beside it.", where)
        else:
            raise Damaged(
                f"A log row starts with its number, but this one has {quoted(row[0])}. {_ADVICE}",
                table.where(place, table.positions(["Number"])[0]),
            )
    places = sorted(numbers, key=numbers.__getitem__)
    return places, [rows[place] for place in places]


def _fault(table: Table, index: int, row: Cells, expected: int) -> Damaged:
    number, places = row[0], table.positions(LOG.headings)
    written = marks(row[-1])
    changed = [
        place
        for place, (text, mark) in enumerate(zip(_texts(row[:-1]), written, strict=False))
        if cell_mark(text) != mark
    ]
    if len(written) != len(row) - 1 or len(changed) > len(row) // 2:
        changed = [len(row) - 1]
    if number != expected and 0 not in changed:
        doubled = isinstance(number, int) and number < expected
        cause = f"Log row {number} is there twice." if doubled else f"Log row {expected} is missing."
        return Damaged(f"{cause} {_ADVICE}", table.where(index, places[0]))
    place = changed[0] if changed else len(row) - 1
    cause = f"The {LOG.headings[place]} cell of this log row has been changed, and holds {quoted(row[place])}."
    return Damaged(f"{cause} {_ADVICE}", table.where(index, places[place]))
