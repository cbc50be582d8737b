"""The card in the middle of the Activation screen. It has the same rows whether it is about a fight or a formation."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from turnsheet.engine.stages import Offer, Showing
from turnsheet.games.bcs.charts import schemas as t
from turnsheet.games.bcs.players import PLAYERS, Player
from turnsheet.games.bcs.sheets.side_lists import SIDE_TONES
from turnsheet.screens.blocks import Block, Buttons, Card, Entries, Label, Paragraph, beside, stack
from turnsheet.screens.content import Toned

WIDTH, SIDE_WIDTH = 27, 12
_BLANK = " "  # keeps a cell in use, so that its row's rule is drawn across


class _Row(NamedTuple):
    """A question, with a button for each answer."""

    label: Label
    answers: Buttons


def _row(name: str, answers: int, label_width: int = 3) -> _Row:
    return _Row(Label(f"{name}_asks", "link", width=label_width), Buttons(name, "answer", (1,) * answers))


SIX_ACROSS = (_row("first", 6), _row("second", 6))
FOUR_ACROSS = tuple(_row(name, 4) for name in ("third", "fourth", "fifth", "sixth"))
RANGE, POINTS = _row("range", 5), _row("points", 3, label_width=4)

_TITLES = {side: Label(f"title_{side}", "card title", (SIDE_TONES[side],), width=SIDE_WIDTH) for side in PLAYERS}
_SUBTITLES = {side: Buttons(f"subtitle_{side}", "link", width=SIDE_WIDTH) for side in PLAYERS}
_FACES = {side: Buttons(f"face_of_{side}", "answer", (1, 1), width=SIDE_WIDTH) for side in PLAYERS}
_ARROW, _CLEAR = Label("arrow", "card title"), Buttons("clear", "link")
_COLUMNS = {"net": 2, "first": 3, "second": 4, "third": 4, "remark": 9}
_ROLL_WIDTH, _ROLLS = WIDTH - sum(_COLUMNS.values()), 6
_HEADINGS = [Label(f"odds_{name}", "link", width=width) for name, width in {"roll": _ROLL_WIDTH, **_COLUMNS}.items()]
_ROLL_BUTTONS = [Buttons(f"roll_{row}", "roll", width=_ROLL_WIDTH, can_wait=True) for row in range(1, _ROLLS + 1)]
_CELLS = [
    [
        Label(
            f"odds_{row}_{name}",
            "name",
            ("quiet",) if name == "remark" else ("plain", "good", "bad"),
            name != "remark",
            width=width,
        )
        for name, width in _COLUMNS.items()
    ]
    for row in range(1, _ROLLS + 1)
]
_OWN_SUM = Buttons("own_sum", "answer", (8, 5), width=13)
_REASONS = Paragraph("reasons", rows=2)
_LOSSES = {side: Buttons(f"loss_{side}", "answer", (10, 3), width=13) for side in PLAYERS}
_SMALL_MOVES = Buttons("small", "small move", (1, 1, 1))


def _either_side(blocks: Mapping[Player, Block], between: Block) -> Block:
    first, second = blocks.values()
    return beside(first, between, second)


BLOCK = Card(
    (
        _either_side(_TITLES, _ARROW),
        _either_side(_SUBTITLES, _CLEAR),
        _either_side(_FACES, Label("between_faces")),
        *(beside(*row) for row in (*SIX_ACROSS, *FOUR_ACROSS)),
        beside(beside(*RANGE, width=13), beside(*POINTS)),
        beside(*_HEADINGS),
        *(beside(button, *cells) for button, cells in zip(_ROLL_BUTTONS, _CELLS, strict=True)),
        beside(_OWN_SUM, Label("before_dice", width=2), Entries(t.NEXT_ROLL, 6)),
        _REASONS,
        stack(_either_side(_LOSSES, Label("between_losses")), _SMALL_MOVES),
    ),
    ground="white",
    width=WIDTH,
)


class Odds(NamedTuple):
    """One row of the odds."""

    button: Offer
    net: int | None = None
    chances: Sequence[Toned] = ()
    remark: str = ""


class Filling:
    """Gathers what the card shows."""

    def __init__(self) -> None:
        self._words: dict[str, str | Toned] = {}
        self._buttons: dict[str, Sequence[Offer]] = {}
        self._moves: dict[str, Sequence[Offer]] = {}

    def title(self, side: Player, words: str, under_it: Offer | None = None) -> None:
        self._words[_TITLES[side].name] = Toned(words, SIDE_TONES[side])
        self._buttons[_SUBTITLES[side].name] = [under_it] if under_it else []

    def between_the_titles(self, words: str, under_it: Offer) -> None:
        self._words[_ARROW.name], self._buttons[_CLEAR.name] = words, [under_it]

    def faces(self, side: Player, offers: Sequence[Offer]) -> None:
        self._buttons[_FACES[side].name] = offers

    def ask(self, question: str, answers: Sequence[Offer], *rows: _Row) -> None:
        """Lay a question's answers out over these rows. An answer that is refused leaves its place empty."""
        if all(answer.is_refused for answer in answers):
            return
        self._words[rows[0].label.name] = question
        for row in rows[:-1]:
            room = len(row.answers.slots)
            self._buttons[row.answers.name], answers = answers[:room], answers[room:]
        self._buttons[rows[-1].answers.name] = answers

    def odds(self, headings: Sequence[str], rows: Sequence[Odds]) -> None:
        self._words |= {label.name: words for label, words in zip(_HEADINGS, headings, strict=False)}
        for row, button, (net, *chances, remark) in zip(rows, _ROLL_BUTTONS, _CELLS, strict=False):
            self._buttons[button.name] = [row.button]
            self._words[net.name] = Toned(_BLANK if row.net is None else f"{row.net:+}")
            self._words |= {cell.name: Toned(_BLANK) for cell in chances}
            self._words |= {cell.name: chance for cell, chance in zip(chances, row.chances, strict=False)}
            self._words[remark.name] = Toned(row.remark or _BLANK, "quiet")

    def own_sum(self, offers: Sequence[Offer]) -> None:
        self._buttons[_OWN_SUM.name] = offers

    def reasons(self, sentences: Sequence[str]) -> None:
        self._words[_REASONS.name] = " ".join(sentences)

    def losses(self, side: Player, offers: Sequence[Offer]) -> None:
        self._moves[_LOSSES[side].name] = offers

    def small_moves(self, offers: Sequence[Offer]) -> None:
        self._moves[_SMALL_MOVES.name] = offers

    def showing(self) -> Showing:
        return Showing(self._words, {}, self._buttons, self._moves)


def percent(chance: Fraction | int) -> str:
    return f"{float(chance):.0%}" if chance else "-"


def good(chance: Fraction | int) -> Toned:
    return Toned(percent(chance), "good" if chance else "plain")


def bad(chance: Fraction | int) -> Toned:
    return Toned(percent(chance), "bad" if chance else "plain")
