"""The card in the middle of the Round screen. It has the same rows for an attack, an assault and a capture."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from turnsheet.engine.stages import Offer, Showing
from turnsheet.games.last_patrol import schemas as t
from turnsheet.games.last_patrol import words as w
from turnsheet.screens.blocks import Block, Buttons, Card, Entries, Label, beside, stack
from turnsheet.screens.content import Toned
from turnsheet.screens.grid import Tone

WIDTH, ANSWERS, MOST_HITS = 28, 6, 6
SIDE_TONES: dict[str, Tone] = {w.AMERICAN: "side 1", w.GERMAN: "side 2"}
_HALF, _RESULTS = 14, 5


class _Row(NamedTuple):
    """A question, with a button for each answer."""

    label: Label
    answers: Buttons


def _row(name: str, answers: int) -> _Row:
    return _Row(Label(f"{name}_asks", "link", width=10), Buttons(name, "answer", (1,) * answers))


class _Column(NamedTuple):
    """The odds of one kind of fire, and the buttons for its hits with real dice."""

    heading: Label
    dice: Label
    results: list[tuple[Label, Label]]
    real_dice: Label
    hits: Buttons

    @property
    def block(self) -> Block:
        results = (beside(*row) for row in self.results)
        return stack(self.heading, self.dice, *results, self.real_dice, self.hits, width=_HALF)


def _column(name: str) -> _Column:
    results = [
        (
            Label(f"{name}_result_{row}", tones=("plain", "quiet")),
            Label(f"{name}_chance_{row}", tones=("plain", "quiet", "good"), centred=True, width=4),
        )
        for row in range(1, _RESULTS + 1)
    ]
    return _Column(
        Label(f"{name}_heading", "card title"),
        Label(f"{name}_dice", "link"),
        results,
        Label(f"{name}_real_dice", "link"),
        Buttons(f"{name}_hits", "answer", (1,) * (MOST_HITS + 1)),
    )


ROWS = tuple(_row(name, ANSWERS) for name in ("first", "second", "third"))
WIDE_ROW = _row("fourth", 3)
FIRE, SUPPRESS = _column("fire"), _column("suppress")
_TITLES = {side: Label(f"{side.lower()}_title", "card title", (tone,), width=11) for side, tone in SIDE_TONES.items()}
_ARROW = Buttons("arrow", "answer")
_HINT = Label("hint", "link")
_SMALL_MOVES = Buttons("small", "small move", (1, 1), down=3)

BLOCK = Card(
    (
        beside(_TITLES[w.AMERICAN], _ARROW, _TITLES[w.GERMAN]),
        _HINT,
        *(beside(*row) for row in (*ROWS, WIDE_ROW)),
        beside(FIRE.block, SUPPRESS.block),
        _SMALL_MOVES,
        Entries(t.REAL_DICE, 13),  # in a column of its own, or Calc would complete a die from another cell
    ),
    ground="white",
    width=WIDTH,
)


class Filling:
    """Gathers what the card shows."""

    def __init__(self) -> None:
        self._words: dict[str, str | Toned] = {}
        self._buttons: dict[str, Sequence[Offer]] = {}
        self._moves: dict[str, Sequence[Offer]] = {}

    def title(self, side: str, words: str) -> None:
        self._words[_TITLES[side].name] = Toned(words, SIDE_TONES[side])

    def arrow(self, offer: Offer) -> None:
        self._buttons[_ARROW.name] = [offer]

    def hint(self, words: str) -> None:
        self._words[_HINT.name] = words

    def ask(self, row: _Row, question: str, answers: Sequence[Offer]) -> None:
        if answers:
            self._words[row.label.name], self._buttons[row.answers.name] = question, answers

    def say(self, row: _Row, words: str) -> None:
        self._words[row.label.name] = words

    def odds(self, column: _Column, heading: str, dice: str, chances: Mapping[str, Toned]) -> None:
        """Show each result's chance. With more results than rows, the mildest give way."""
        self._words |= {column.heading.name: heading, column.dice.name: dice}
        for (result, chance), (name, percent) in zip(column.results, list(chances.items())[-_RESULTS:], strict=False):
            self._words |= {result.name: Toned(name, "quiet" if percent.tone == "quiet" else "plain")}
            self._words |= {chance.name: percent}

    def hits(self, column: _Column, offers: Sequence[Offer]) -> None:
        self._words[column.real_dice.name] = "Real dice: hits that got through"
        self._buttons[column.hits.name] = offers

    def small_moves(self, offers: Sequence[Offer]) -> None:
        self._moves[_SMALL_MOVES.name] = offers

    def showing(self) -> Showing:
        return Showing(self._words, {}, self._buttons, self._moves)
