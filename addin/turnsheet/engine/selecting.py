"""Brings a selection up to date with the moves since it was made.

The workbook keeps it as it was made, so an Undo gives back the picks that a move has used up.
"""

from collections.abc import Sequence
from itertools import takewhile

from msgspec.structs import replace

from turnsheet.engine.events import Clocked, Event, effects_of
from turnsheet.engine.renames import Renamed
from turnsheet.engine.rules import AnyRules
from turnsheet.engine.selection import Selection
from turnsheet.tables.schema import FORMATION, UNIT


def selection_now(
    rules: AnyRules, made: Selection, state: Clocked, events: Sequence[Event], last_click: int
) -> Selection:
    """Return what is left of the selection after these events. Any click turns the lists back to their usual pages."""

    def is_later(event: Event) -> bool:
        is_being_decided = not event.click
        return event.turn == state.turn and (is_being_decided or event.click > made.after_click)

    selection = made if made.after_click == last_click else replace(made, pages={})
    for event in reversed(list(takewhile(is_later, reversed(events)))):
        selection = rules.selection_after(selection, event, state)
        for rename in effects_of(Renamed, [event]):
            selection = _renamed(selection, rename)
    return selection


def _renamed(selection: Selection, rename: Renamed) -> Selection:
    if rename.kind == UNIT:
        return replace(selection, units=tuple(map(rename.of, selection.units)))
    if rename.kind == FORMATION:
        formations = tuple(map(rename.of, selection.formations))
        listed = {side: rename.of(name) for side, name in selection.listed.items()}
        return replace(selection, formations=formations, listed=listed, in_hand=rename.of(selection.in_hand))
    return selection
