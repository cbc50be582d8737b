"""The last clicks in short, for the screens and for Undo and Redo."""

from collections.abc import Sequence

from turnsheet.engine.events import Event, headline
from turnsheet.engine.log import Log
from turnsheet.saves.entry import CHART, NEW, REDO, UNDO

_MOST_SENTENCES = 8
_ONLY_CHARTS = "The charts are brought up to date."


def in_short(*clicks: Sequence[Event], most: int = _MOST_SENTENCES) -> str:
    return " ".join(_sentences(clicks, most))


def _sentences(clicks: Sequence[Sequence[Event]], most: int) -> list[str]:
    """Tell clicks in a few sentences: their headlines, then the dice, which are seen nowhere else, then the rest."""
    heads = [headline(click) for click in clicks]
    told = [event for click in clicks for event in click if not event.minor or event.sentence in heads]
    chosen = sorted(told, key=lambda event: (event.sentence not in heads, event.roll is None))[:most]
    # A turn's headline leads, though the end of the turn before it is logged first.
    chosen.sort(key=lambda event: (event.sentence != heads[0], told.index(event)))
    rest = [f"(+{len(told) - len(chosen)} in the Log)"] if len(told) > len(chosen) else []
    return [*(event.sentence for event in chosen), *rest]


def _last_clicks(log: Log) -> list[Sequence[Event]]:
    """Return what was last logged: the move first, and then what it took up on the way."""
    clicks = [click for click in log.last_write if not (click[0].kind == CHART and click[0].minor)]
    if not (clicks := clicks or [log.clicks[click] for click in log.standing[-1:]]):
        return []
    if clicks[0][0].kind == NEW:
        return [clicks[0][:1]]
    lead = next((click for click in clicks if click[0].kind in (UNDO, REDO)), clicks[-1])
    return [lead, *(click for click in clicks if click is not lead)]


def last_move(log: Log) -> Sequence[Event]:
    """Return the events of the click that the last one is about."""
    return next(iter(_last_clicks(log)), ())


def last_click_in_lines(log: Log) -> list[str]:
    """Tell the last click by sentences. A new turn has only its headline, since the screen shows the rest."""
    if not (clicks := _last_clicks(log)):
        return [_ONLY_CHARTS]
    lead, *others = clicks
    before = log.clicks.get(lead[0].click - 1, lead)
    if lead[-1].turn > before[-1].turn:
        return [headline(lead), *(_sentences(others, _MOST_SENTENCES) if others else ())]
    return _sentences(clicks, _MOST_SENTENCES)


def earlier_clicks(log: Log) -> list[str]:
    """Return the headlines of the two moves before those last logged, the later one first."""
    last = {click[0].click for click in _last_clicks(log)}
    earlier = [click for click in log.standing[-4:] if click not in last]
    return [headline(log.clicks[click]) for click in reversed(earlier[-2:])]


def undo_and_redo(log: Log) -> list[tuple[str, int, str | None]]:
    """Return the rows of the UNDO_AND_REDO table."""
    return [
        (button, len(clicks), in_short(log.clicks[clicks[-1]], most=2) if clicks else None)
        for button, clicks in (("Undo", log.to_undo), ("Redo", log.to_redo))
    ]
