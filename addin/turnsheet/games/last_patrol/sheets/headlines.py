"""The result of an attack or an assault in a few words, with its dice."""

from collections.abc import Sequence

from turnsheet.engine.events import Event
from turnsheet.engine.stages import Headline
from turnsheet.games.last_patrol import words as w
from turnsheet.games.last_patrol.event_kinds import EventKind
from turnsheet.games.last_patrol.rules.board import PatrolScene

_RESULTS = (EventKind.NO_EFFECT, EventKind.CASUALTY, EventKind.CONDITION, EventKind.DAMAGE)
_BOOKKEEPING = (EventKind.ACTIVATION, EventKind.ACTION, EventKind.HITS)


def headline(scene: PatrolScene, click: Sequence[Event]) -> Headline | None:
    if won := next((event for event in click if event.kind == EventKind.VICTORY), None):
        return Headline(f"The {scene.state.winner}s have won.", to_do=won.sentence)
    hits = next((event for event in click if event.kind == EventKind.HITS), None)
    result = next((event for event in click if event.kind in _RESULTS), None)
    if not hits or not result:
        return None
    faces = [event.roll.total for event in click if event.roll and event.roll.purpose == w.ATTACK]
    rest = (event.sentence for event in click if not event.minor and event.kind not in _BOOKKEEPING)
    return Headline(
        result.sentence.partition(". ")[0].partition(", and leaves play")[0].rstrip(".") + ".",
        hits.sentence,
        " ".join(rest),
        dice=" ".join(map(str, sorted(faces, reverse=True))),
    )
