"""The rows at the top of the screens. Those for play have the prompt and the open moves."""

from turnsheet.screens.blocks import (
    Block,
    Buttons,
    Card,
    Fixed,
    FixedButton,
    Heading,
    Label,
    Listing,
    Paragraph,
    beside,
    stack,
)

TODAY, DETAIL, GO, PROMPT, MORE = "today", "detail", "go", "prompt", "more"
FIRST_HAS, SECOND_HAS = "first_has", "second_has"
NEXT_TURN = "next_turn"
BAR_ROWS = 2

MOVES = Buttons("move", "move", (3, 2, 2, 2, 2, 2, 2), rows=2)
JUST_NOW = Listing("JustNow", (Heading("Just now", wraps=True, tones=("quiet",)),), rows=3)
DICE, HEADLINE = Label("dice", "dice", width=7, rows=2), Label("headline", "headline")
RECKONING, TO_DO = Label("reckoning", "aside"), Paragraph("to_do", rows=2)
RESULT = Card((beside(DICE, stack(HEADLINE, RECKONING, width=27), TO_DO),), ground="pale go")
FILES = beside(*map(FixedButton, ("export", "report", "mail", "new", "repair")))
FILES_ON_THE_BAR = beside(
    stack(*(FixedButton(name, "small bar button") for name in ("export", "report")), width=4),
    stack(*(FixedButton(name, "small bar button") for name in ("mail", "new")), width=5),
    stack(FixedButton("repair", "small bar button"), Fixed("", "on the bar"), width=4),
    width=13,
)


def for_play(*on_the_bar: Block) -> Block:
    """Return the bar, with these blocks in its middle, and under it the prompt and the moves."""
    return stack(
        beside(
            Label(TODAY, "title", width=11, rows=BAR_ROWS),
            stack(Label(GO, "whose go"), Label(DETAIL, "on the bar")),
            *on_the_bar,
            *(FixedButton(name, "bar button", width=4, rows=BAR_ROWS) for name in ("undo", "redo", "update")),
            Label(NEXT_TURN, "next turn", ("go",), button="next", width=9, rows=BAR_ROWS),
        ),
        Label(PROMPT, "prompt"),
        beside(MOVES, Buttons(MORE, "move", width=4, rows=2)),
    )


def titled(title: str, hint: str) -> Block:
    """Return the top of a screen that is only for reading."""
    return beside(Fixed(title, "title", width=16, rows=BAR_ROWS), Fixed(hint, "on the bar", rows=BAR_ROWS))
