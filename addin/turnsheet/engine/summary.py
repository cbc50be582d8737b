"""Says in one line what a click did."""

import textwrap
from collections.abc import Sequence

from turnsheet.engine.events import Event, headline

_WIDTH = 170


def in_short(*clicks: Sequence[Event]) -> str:
    """As many sentences as fit. Each click's headline comes first, and then the dice, which are seen nowhere else."""
    heads = [headline(click) for click in clicks]
    told = [event for click in clicks for event in click if not event.minor or event.sentence in heads]
    chosen: list[Event] = []
    for event in sorted(told, key=lambda event: (event.sentence not in heads, event.roll is None)):
        if chosen and sum(len(each.sentence) + 1 for each in (*chosen, event)) > _WIDTH:
            break
        chosen.append(event)
    # A turn's headline leads, though the end of the turn before it is logged first.
    chosen.sort(key=lambda event: (event.sentence != heads[0], told.index(event)))
    words = textwrap.shorten(" ".join(event.sentence for event in chosen), _WIDTH, placeholder=" ...")
    return words + (f" (+{len(told) - len(chosen)} in the Log)" if len(told) > len(chosen) else "")
