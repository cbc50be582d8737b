"""What a report for the opponent leaves out: the designations that are not yet played."""

from collections.abc import Sequence

from turnsheet.engine.events import Event
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.rules.charts import Charts
from turnsheet.games.bcs.rules.state import Activated, ActivationCancelled, Progressed
from turnsheet.games.campaign.effects import TurnBegan
from turnsheet.saves.identity import Id


def designations(charts: Charts, events: Sequence[Event], stands: Sequence[bool]) -> dict[int, int | None]:
    """One comes out when its formation moves, or when the turn ends. One that is undone or cancelled never does."""
    secrets: dict[int, int | None] = {}
    waiting: dict[Id, int] = {}
    moved: set[Id] = set()
    for place, (event, standing) in enumerate(zip(events, stands, strict=True)):
        for effect in event.effects:
            match effect:
                case Activated(formation=formation) if formation not in moved and not _is_forced(charts, effect):
                    secrets[place] = None
                    waiting |= {formation: place} if standing else {}
                case ActivationCancelled(formation=formation) if formation not in moved:
                    secrets[place] = None
                    if standing:
                        waiting.pop(formation, None)
                case Progressed(formation=formation) if standing:
                    moved.add(formation)
                    secrets |= {waiting.pop(formation): place} if formation in waiting else {}
                case TurnBegan() if standing:
                    secrets |= dict.fromkeys(waiting.values(), place)
                    waiting, moved = {}, set()
    return secrets


def _is_forced(charts: Charts, activation: Activated) -> bool:
    """The opponent knows of a Spoiling Attack."""
    kind = charts.activation_types.get(activation.type)
    return bool(kind and kind.needs in (w.TIER_1, w.UNACTIVATED))
