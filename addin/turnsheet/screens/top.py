"""The rows at the top of the screens. Those for play have the prompt and the open moves."""

from turnsheet.screens.blocks import Block, Buttons, Fixed, FixedButton, Label, Paragraph, beside, stack

TODAY, DETAIL, GO, PROMPT, MORE = "today", "detail", "go", "prompt", "more"
UNDO_WORDS, REDO_WORDS, LAST_CLICK = "undo_words", "redo_words", "last_click"
FIRST_HAS, COUNTERS, SECOND_HAS = "first_has", "counters", "second_has"
EARLIER_CLICKS = ("before_1", "before_2")
BAR_ROWS = 2

MOVES = Buttons("move", "move", (3, 2, 2, 2, 2, 2, 2), rows=2)
FOR_PLAY = stack(
    beside(
        Label(TODAY, "title", width=11, rows=BAR_ROWS),
        stack(Label(GO, "whose go"), Label(DETAIL, "on the bar")),
        stack(*(Label(name, "on the bar", is_an_echo=True) for name in (UNDO_WORDS, REDO_WORDS)), width=23),
        *(FixedButton(name, "bar button", width=4, rows=BAR_ROWS) for name in ("undo", "redo", "update")),
        FixedButton("next", "next turn", width=9, rows=BAR_ROWS),
    ),
    Label(PROMPT, "prompt"),
    beside(MOVES, Buttons(MORE, "move", width=4, rows=2)),
)
WHAT_EACH_SIDE_HAS = beside(
    Label(FIRST_HAS, tones=("side 1",), width=32),
    Label(COUNTERS, centred=True),
    Label(SECOND_HAS, tones=("side 2",), width=32),
)
FILES = beside(*map(FixedButton, ("export", "report", "mail", "new")))


class LastClick(Paragraph, frozen=True):
    """Tells the last click, in as many sentences as it has room for."""


def titled(title: str, hint: str) -> Block:
    """Return the top of a screen that is only for reading."""
    return beside(Fixed(title, "title", width=16, rows=BAR_ROWS), Fixed(hint, "on the bar", rows=BAR_ROWS))
