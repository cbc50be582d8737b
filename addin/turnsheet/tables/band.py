"""The band that is frozen at the top of every sheet for play. engine/offers.py fills it."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from turnsheet.tables.layout import ButtonBar, Said, pixels

TODAY, GO, UNDO, PROMPT, LAST_CLICK, MORE = "today", "go", "undo_words", "prompt", "last_click", "more"
LEFT = FIRST_HAS, COUNTERS, SECOND_HAS = "first_has", "counters", "second_has"
MOVES = tuple(f"move_{number}" for number in range(1, 8))
SMALL_MOVES = tuple(f"small_{number}" for number in range(1, 9))  # beside the lists, for what is picked there
MARK = "▶ "  # in front of a name that is picked
BEFORE = ("before_1", "before_2")  # the clicks before the last, for a sheet that has room for them
ROWS = 5
HEIGHTS = {0: 22.5, 1: 17.25, 2: 27, 3: 13.5, 4: 24}  # points
LINE_HEIGHT = 12
_BUTTONS = 312  # pixels, from Undo to Next Turn


def across(widths: Sequence[float], *shares: float) -> list[tuple[int, int]]:
    """The columns in runs of about these shares of the whole width, as each run's first column and its length."""
    edges = list(accumulate(map(pixels, widths), initial=0))
    wanted = (edges[-1] * share / sum(shares) for share in accumulate(shares, initial=0))
    firsts = [min(range(len(edges)), key=lambda column: abs(edges[column] - x)) for x in wanted]
    return [(first, after - first) for first, after in pairwise(firsts)]


def parts(widths: Sequence[float]) -> Iterator[Said | ButtonBar]:
    buttons = max(column for column in range(len(widths)) if sum(map(pixels, widths[column:])) >= _BUTTONS)
    today, go, undo = across(widths[:buttons], 36, 15, 22)
    yield Said(TODAY, 0, *today, "today")
    yield Said(GO, 0, *go, "go")
    yield Said(UNDO, 0, *undo, "beside title")
    room = sum(map(pixels, widths[buttons:]))
    yield ButtonBar(("undo", "redo", "update"), 0, buttons, 58, 23, indent=room - _BUTTONS)
    yield ButtonBar(("next",), 0, buttons, 112, 23, indent=room - 120, large=True)
    yield Said(PROMPT, 1, 0, len(widths), "prompt")
    for name, run in zip((*MOVES, MORE), across(widths, 19, *[14] * (len(MOVES) - 1), 9), strict=True):
        yield Said(name, 2, *run, "first move" if name == MOVES[0] else "move", is_button=True)
    for name, run, style in zip(LEFT, across(widths, 41, 18, 41), ("side 1", "counters", "side 2"), strict=True):
        yield Said(name, 3, *run, style)
    yield Said(LAST_CLICK, 4, 0, len(widths), "last click")
