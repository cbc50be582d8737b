"""Gives a released log's rows the `public` sentence that today's rules write. Frozen, as those rows are.

A release kept a private note or a designation in the row's one sentence. That may have been reworded since, so a
sentence that does not have the released form is withheld.
"""

import re

from turnsheet.saves.entry import Entry

_CANCELLED = re.compile(r".*?: its .*? activation is cancelled(?:, and the allotment comes back: [0-9]+ left)?\.")
_BEFORE_THE_NOTE = re.compile(r"(.*?)(?:( is edited:)|,) note ")  # of an edit's facts, the note came last


def with_public(entry: Entry) -> Entry:
    if entry.kind not in ("cancel", "correction") or "public" in entry.details:
        return entry
    public = _of_a_cancel(entry) if entry.kind == "cancel" else _of_a_correction(entry)
    return entry if public is None else entry._replace(details={**entry.details, "public": public})


def _of_a_cancel(entry: Entry) -> str:
    """Return the first sentence, since a second one names the designation that counts again."""
    first = _CANCELLED.match(entry.sentence)
    return first[0] if first else f"{entry.unit}: an activation is cancelled."


def _of_a_correction(entry: Entry) -> str | None:
    """Return the sentence without its note, or None if the row sets no note."""
    notes = [effect["note"] for effect in entry.details.get("effects", ()) if "note" in effect]
    if not notes:
        return None
    if before := _BEFORE_THE_NOTE.match(entry.sentence):
        return "" if before[2] else f"{before[1]}."
    return "" if any(notes) else None
