"""The last clicks in short, for the screens and for Undo and Redo."""

from collections.abc import Sequence

from turnsheet.engine.events import Event, headline
from turnsheet.engine.log import Log
from turnsheet.saves.entry import CHART, NEW, REDO, UNDO

_MOST_SENTENCES = 8


def in_short(*clicks: Sequence[Event], most: int = _MOST_SENTENCES) -> str:
    """Tell clicks in a few sentences: their headlines, then the dice, which are seen nowhere else, then the rest."""
    heads = [headline(click) for click in clicks]
    told = [event for click in clicks for event in click if not event.minor or event.sentence in heads]
    chosen = sorted(told, key=lambda event: (event.sentence not in heads, event.roll is None))[:most]
    # A turn's headline leads, though the end of the turn before it is logged first.
    chosen.sort(key=lambda event: (event.sentence != heads[0], told.index(event)))
    words = " ".join(event.sentence for event in chosen)
    return words + (f" (+{len(told) - len(chosen)} in the Log)" if len(told) > len(chosen) else "")


def last_click(log: Log) -> list[str]:
    """Tell the last click in ever fewer sentences: the move first, and then what it took up on the way."""
    clicks = [click for click in log.last_write if not (click[0].kind == CHART and click[0].minor)]
    if not (clicks := clicks or [log.clicks[click] for click in log.standing[-1:]]):
        return ["The charts are brought up to date."]
    if clicks[0][0].kind == NEW:
        return [clicks[0][0].sentence]
    lead = next((click for click in clicks if click[0].kind in (UNDO, REDO)), clicks[-1])
    others = [click for click in clicks if click is not lead]
    return [in_short(lead, *others, most=most) for most in range(_MOST_SENTENCES, 0, -1)]


def earlier_clicks(log: Log) -> list[str]:
    """Return the headlines of the two moves before the last, the later one first."""
    return [headline(log.clicks[click]) for click in reversed(log.standing[-3:-1])]


def undo_and_redo(log: Log) -> list[tuple[str, int, str | None]]:
    """Return the rows of the UNDO_AND_REDO table."""
    return [
        (button, len(clicks), in_short(log.clicks[clicks[-1]], most=2) if clicks else None)
        for button, clicks in (("Undo", log.to_undo), ("Redo", log.to_redo))
    ]
