"""What each turn brought, gathered from the log for the views."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from turnsheet.core.events import Event
from turnsheet.games.pls.forecast import Listing


@dataclass
class Played:
    weather: str | None = None
    trafficability: str | None = None
    given: Counter[str] = field(default_factory=Counter)
    dice: dict[str, int] = field(default_factory=dict)  # by pool
    rolled: int = 0  # points that the dice gave
    all_faces: int = 0  # and the sum of what every face would have given
    arty: int = 0
    arrivals: list[Listing] = field(default_factory=list)
    extra: list[Listing] = field(default_factory=list)  # the arrivals that no dated chart row names
    removals: list[Listing] = field(default_factory=list)
    reminders: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    surges: dict[str, None] = field(default_factory=dict)  # those that gave allotments
    lost: Counter[str] = field(default_factory=Counter)  # by formation
    replaced: int = 0


def history(events: Iterable[Event]) -> dict[int, Played]:
    turns = {0: Played()}
    for event in events:
        details, kind = event.details, event.kind
        if kind == "turn":
            turns[event.turn] = Played(details["turn"]["weather"], details["turn"]["trafficability"])
        played = turns[event.turn]
        if "tally" in details:
            formation, steps = details["tally"]
            played.lost[formation] += steps
        elif "give" in details:
            played.given.update(details["give"])
            if event.unit:
                played.surges[event.unit] = None
            if event.die:
                played.dice |= dict.fromkeys(details["give"], event.die.face)
                played.rolled += sum(details["give"].values())
                played.all_faces += details["all_faces"]
        elif "listing" in details:
            listing = Listing(event.unit, *details["listing"])
            (played.arrivals if kind == "arrival" else played.removals).append(listing)
            if details.get("extra"):
                played.extra.append(listing)
        elif kind == "replacement":
            played.replaced += 1
        elif kind == "arty":
            played.arty += int(event.value or 0)
        elif kind in ("reminder", "entry roll", "heavy roll", "surge"):
            played.reminders.append(event.sentence)
            if kind != "reminder":
                played.notes.append(event.sentence.rstrip("."))
    return turns
