"""The result of an attack or an assault in a few words, with its dice."""

from collections.abc import Iterable, Sequence

from turnsheet.engine.events import Event
from turnsheet.engine.stages import Headline
from turnsheet.errors import counted
from turnsheet.games.last_patrol import words as w
from turnsheet.games.last_patrol.event_kinds import EventKind
from turnsheet.games.last_patrol.rules.board import Board, PatrolScene
from turnsheet.games.last_patrol.sheets import picks

_RESULTS = (EventKind.NO_EFFECT, EventKind.CASUALTY, EventKind.CONDITION, EventKind.DAMAGE)
_BOOKKEEPING = (EventKind.ACTIVATION, EventKind.ACTION, EventKind.HITS)


def headline(scene: PatrolScene, click: Sequence[Event]) -> Headline | None:
    told = [event for event in click if not event.minor]
    kinds = {event.kind: event for event in reversed(told)}  # the first of each
    if EventKind.VICTORY in kinds:
        return Headline(f"The {scene.state.winner}s have won.", to_do=_sentences(told))
    results = [event for event in told if event.kind in _RESULTS]
    rest = _sentences(event for event in told if event.kind not in _BOOKKEEPING)
    if EventKind.ASSAULT in kinds:
        return Headline(_in_short(results[-1]) if results else "The assault harms nobody.", to_do=rest)
    if hits := kinds.get(EventKind.HITS):
        faces = [event.roll.total for event in click if event.roll and event.roll.purpose == w.ATTACK]
        words = _in_short(results[0])
        if drowned := sum(event.kind == EventKind.LOST_ABOARD for event in told):
            words = f"{results[0].unit} is lost, with {counted(drowned, 'squad')} aboard."
        return Headline(words, hits.sentence, rest, dice=" ".join(map(str, sorted(faces, reverse=True))))
    if EventKind.ACTION in kinds and told[1:] and not picks.is_counting(Board(scene)):
        return Headline(told[0].sentence, to_do=" ")  # which leaves out the count of the actions
    return None


def _sentences(events: Iterable[Event]) -> str:
    return " ".join(event.sentence for event in events)


def _in_short(result: Event) -> str:
    return result.sentence.partition(". ")[0].partition(", and leaves play")[0].rstrip(".") + "."
