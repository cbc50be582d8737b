"""One row of the log, as plain values."""

import json
import re
from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any, NamedTuple

from turnsheet.tables.table import Cells
from turnsheet.tables.values import UNSTORABLE, Cell, tidy

# Kinds of row that belong to the file and not to a game's rules. Of these, Undo takes back only a chart's edit.
OF_THE_FILE = NEW, CHART, UNDO, REDO, REPORT, HELD = "new game", "chart", "undo", "redo", "report", "die held"
_PLAINLY_TEXT = re.compile(r"[A-Za-z]{2} +[A-Za-z]{2}")  # two words in a row make no date or number
_LONGEST_SENTENCE = 2000
_JSON_TEXT = re.compile(r'("do":)?"(?:[^"\\]|\\.)*"(:)?')
_WORD_START = re.compile(r"\\u[0-9a-f]{4}|\\.|((?<![\w-])[A-Za-z0-9])")


class Entry(NamedTuple):
    turn: int
    day: date | None
    kind: str
    unit: str
    die: int | None
    source: str
    value: int | str | None
    sentence: str
    click: int
    details: Mapping[str, Any]

    @classmethod
    def from_cells(cls, cells: Sequence[Any]) -> "Entry":
        """Read a row that has passed its check. A check cannot tell 3 from "3", so neither may this."""
        _, turn, day, kind, unit, die, source, value, sentence, click, details, _ = cells
        return cls(
            int(turn),
            date.fromisoformat(str(day)) if day else None,
            kind,
            str(unit or ""),
            int(die) if die else None,
            source or "",
            int(value) if isinstance(value, str) and value.isdecimal() else value,
            "" if sentence is None else str(sentence),
            int(click),
            json.loads(details) if details else {},
        )

    def cells(self, number: int) -> Cells:
        """The row without its check."""
        details = dict(self.details)
        if self.unit and not _PLAINLY_TEXT.search(self.unit):
            details["spelled"] = self.unit  # a spreadsheet that opens the CSV may turn it into a date or a number
        return (
            number,
            self.turn,
            self.day.isoformat() if self.day else None,
            self.kind,
            self.unit or None,
            self.die,
            self.source or None,
            self.value,
            UNSTORABLE.sub("?", tidy(self.sentence))[:_LONGEST_SENTENCE].rstrip(),
            self.click,
            as_json(details) if details else None,
        )


def as_json(details: object) -> str:
    """JSON in plain ASCII, without the sequences that a workbook would read as escapes."""
    spelled = _JSON_TEXT.sub(_unfindable, json.dumps(details, separators=(",", ":"), sort_keys=True))
    return spelled.replace("_x", "\\u005fx").replace("x005F_", "x005F\\u005f")


def _unfindable(text: re.Match[str]) -> str:
    """A text with the first letter of each word escaped, so that Find and Replace passes over the names in it."""
    if text[1] or text[2]:  # an effect's kind, or a key
        return text[0]
    return _WORD_START.sub(lambda found: f"\\u{ord(found[1]):04x}" if found[1] else found[0], text[0])


def unchecked_detail(details: Cell, name: str) -> object:
    """One value out of a Details cell that may be damaged, or None."""
    try:
        return json.loads(str(details))[name] if f'"{name}"' in str(details) else None
    except (ValueError, KeyError, TypeError, RecursionError):
        return None
