"""Decides what another player may see, in a report for the opponent or in a blank."""

from collections.abc import Sequence

from turnsheet.engine.effects import Effect, set_fields
from turnsheet.engine.events import CommonKind, Event
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.charts.charts import Charts
from turnsheet.games.bcs.effects import Activated, ActivationCancelled, Progressed, TurnBegan, UnitChanged
from turnsheet.games.bcs.event_kinds import EventKind
from turnsheet.saves.identity import Id

# All that may go in. A reminder may not, since players write their own.
_KINDS = {
    EventKind.TURN, EventKind.WEATHER, EventKind.AIR, EventKind.AIR_SPENT, EventKind.REPLACEMENTS,
    EventKind.REPLACEMENT, EventKind.ALLOTMENT, EventKind.TABLE, EventKind.ROLL, EventKind.COUNTER, EventKind.ARRIVAL,
    EventKind.REMOVAL, EventKind.NEVER_ARRIVES, EventKind.ENTRY_ROLL, EventKind.FORMATION, EventKind.SURGE,
    EventKind.ARTY, EventKind.ARTY_ASSIGNED, EventKind.ARTY_SPENT, EventKind.FIRST_PLAYER, EventKind.ACTIVATION,
    EventKind.CANCEL, EventKind.MARKER, EventKind.FIGURES, EventKind.SNAFU, EventKind.DONE, EventKind.SECOND,
    EventKind.RECOVERY, EventKind.FATIGUE, EventKind.LOSS, EventKind.HEAVY_ROLL, EventKind.HEAVY_RETURN,
    EventKind.RENAMED, EventKind.IMPORT, CommonKind.ADDED, CommonKind.CORRECTION, CommonKind.DELETED,
    EventKind.ASSIGNMENT, EventKind.FIGHT, EventKind.STOP, EventKind.SUPPLY, EventKind.VALUES, EventKind.FACE,
}  # fmt: skip
_OF_A_UNIT = ("unit", "formation", "place", "strength", "counted", "down", "arrived", "entry")


def public(event: Event) -> Event | None:
    """Return an event without its private fields, or None if all of it is private."""
    if event.kind not in _KINDS:
        return None
    shown = event._replace(effects=tuple(map(_public_part, event.effects)), public=None)
    if event.kind == EventKind.IMPORT:  # its sentence tells of the player's file
        return shown._replace(sentence="A roster is imported.")
    if event.public == "":  # a blank still needs its effects, which may be the first to name the unit
        return shown._replace(sentence=f"{event.unit} is listed.", minor=True)
    return shown._replace(sentence=event.public or event.sentence)


def _public_part(effect: Effect) -> Effect:
    if not isinstance(effect, UnitChanged):
        return effect
    return UnitChanged(**{name: value for name, value in set_fields(effect).items() if name in _OF_A_UNIT})


def designations(charts: Charts, events: Sequence[Event], stands: Sequence[bool]) -> dict[int, int | None]:
    """Return when each designation comes out: as its formation moves or the turn ends, unless it is taken back."""
    secrets: dict[int, int | None] = {}
    made: dict[Id, list[int]] = {}  # this turn's activations, by their places in the log
    moved: set[Id] = set()

    def reveal(places: Sequence[int], at: int) -> None:
        secrets.update((place, at) for place in places if secrets.get(place, at) is None)

    for place, (event, standing) in enumerate(zip(events, stands, strict=True)):
        for effect in event.effects:
            match effect:
                case Activated(formation=formation):
                    if formation not in moved and not _is_forced(charts, effect):
                        secrets[place] = None
                    if standing:
                        made.setdefault(formation, []).append(place)
                case ActivationCancelled(formation=formation):
                    stack = made.get(formation)
                    if not stack or secrets.get(stack[-1], place) is None:
                        secrets[place] = None
                    if stack and standing:
                        stack.pop()
                case Progressed(formation=formation) if standing:
                    moved.add(formation)
                    reveal(made.get(formation, ()), place)
                case TurnBegan() if standing:
                    reveal([each for places in made.values() for each in places], place)
                    made, moved = {}, set()
    return secrets


def _is_forced(charts: Charts, activation: Activated) -> bool:
    """Return whether a Spoiling Attack has forced it, so that the opponent knows of it."""
    kind = charts.activation_types.get(activation.type)
    return bool(kind and kind.needs in (w.TIER_1, w.UNACTIVATED))
