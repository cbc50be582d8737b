"""A unit's steps, as the screens show them."""

from turnsheet.games.bcs.army.unit import DESTROYED, Unit

_MOST_PIPS = 6  # more cannot be counted at a glance


def pips(unit: Unit) -> str:
    """Return a full pip for each step that a unit has, and an empty one for each that it has lost.

    While its strength is not known, only its losses are.
    """
    if unit.status == DESTROYED:
        return "dead"
    if unit.steps is None:
        return f"{unit.steps_lost} lost" if unit.steps_lost else "full"
    if unit.steps + unit.steps_lost > _MOST_PIPS:
        return f"{unit.steps} of {unit.steps + unit.steps_lost}"
    return "●" * unit.steps + "○" * unit.steps_lost
