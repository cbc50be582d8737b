"""What each turn brought, gathered from the log for the views."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from turnsheet.engine.effects import Effect
from turnsheet.engine.events import Event, effects_of
from turnsheet.games.bcs.rules.army import Army
from turnsheet.games.bcs.rules.state import ArtyAdded, Replaced, SurgeDeclared
from turnsheet.games.campaign.army import Listing
from turnsheet.games.campaign.effects import Arrived, ConditionSet, Departed, PointsGiven, StepsLost


@dataclass
class Played:
    conditions: dict[str, str] = field(default_factory=dict)
    given: Counter[str] = field(default_factory=Counter)
    dice: dict[str, int] = field(default_factory=dict)  # by pool
    rolled: int = 0  # points that the dice gave
    all_faces: int = 0  # and the sum of what every face would have given
    arty: int = 0
    arrivals: list[Listing] = field(default_factory=list)
    extra: list[Listing] = field(default_factory=list)  # the arrivals that no dated chart row names
    removals: list[Listing] = field(default_factory=list)
    reminders: list[str] = field(default_factory=list)
    surge_news: dict[str, list[str]] = field(default_factory=dict)  # by surge; they are reminders too
    notes: list[str] = field(default_factory=list)
    surges: dict[str, None] = field(default_factory=dict)  # those that gave allotments
    lost: Counter[str] = field(default_factory=Counter)  # by formation
    replaced: int = 0


def history(army: Army, events: Iterable[Event]) -> dict[int, Played]:
    """By turn. Units and formations have the names that they have now."""
    turns = {turn: Played() for turn in range(army.state.turn + 1)}
    surge = ""  # the last that was declared
    for event in events:
        played = turns[event.turn]
        for effect in event.effects:
            _count(played, army, event, effect)
        if event.kind in ("reminder", "entry roll", "heavy roll", "surge"):
            played.reminders.append(event.sentence)
            if event.kind == "surge":
                declared = next(effects_of(SurgeDeclared, [event]), None)
                surge = declared.surge if declared else surge
                played.surge_news.setdefault(surge, []).append(event.sentence)
            if event.kind != "reminder":
                played.notes.append(event.sentence.rstrip("."))
    return turns


def _count(played: Played, army: Army, event: Event, effect: Effect) -> None:
    match effect:
        case ConditionSet():
            played.conditions[effect.condition] = effect.value
        case PointsGiven():
            played.given[effect.pool] += effect.points
            if effect.source:
                played.surges[effect.source] = None
            if event.roll:
                played.dice[effect.pool] = event.roll.total
                played.rolled += effect.points
                played.all_faces += effect.all_faces
        case Arrived():
            played.arrivals.append(army.listing(effect))
            if effect.extra:
                played.extra.append(army.listing(effect))
        case Departed():
            played.removals.append(army.listing(effect))
        case StepsLost():
            played.lost[army.formation_name(effect.formation)] += effect.steps
        case Replaced():
            played.replaced += 1
        case ArtyAdded():
            played.arty += effect.points
