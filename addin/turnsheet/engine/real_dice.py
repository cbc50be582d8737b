"""The dice that the player has rolled on the table, and gives with a command or in a cell."""

import re
from collections.abc import Mapping, Sequence

from turnsheet.engine.commands import Command, RealDie
from turnsheet.engine.dice import MOST_DICE
from turnsheet.engine.forms import Forms
from turnsheet.engine.rules import AnyRules
from turnsheet.errors import Malformed, listed, located
from turnsheet.tables.values import Cell, Parser, die, fold, plain, quoted, whole


class RealDice:
    def __init__(
        self,
        rules: AnyRules,
        charts: object,
        forms: Forms,
        given: Mapping[str, Cell],
        moves: Sequence[Command],
        typing: Sequence[Command],
    ) -> None:
        """Gather the dice that these commands may roll: those that are `given`, and the others from their cells."""
        known, given = rules.dice(charts), {fold(name): value for name, value in given.items()}
        self._forms, self._given = forms, given
        self._meant = {*_dice_of(rules, known, moves), *given}
        self._labels: dict[str, str] = {}  # of the cell that each was found in, or would have been
        self.numbers: dict[str, list[int]] = {}
        for name, value in given.items():
            if name not in known:
                its_dice = f"Its dice are {listed(known, 'and')}." if known else ""
                raise Malformed(f"{rules.title} has no die called {quoted(name)}. {its_dice}".strip())
            with located(f"The {name} die"):
                self.numbers[name] = _parser(known[name])(value)
            self._labels[name] = known[name].cells[0]
        for name in sorted(_dice_of(rules, known, [*moves, *typing]) - set(given)):
            real = known[name]
            # A cell that serves several dice is for the button that is clicked, and not for what was typed elsewhere.
            for label in real.cells if name in self._meant else real.cells[:1]:
                if name not in self.numbers and (on_sheet := forms.look(label, _parser(real))):
                    self.numbers[name], self._labels[name] = on_sheet, label

    @property
    def cells(self) -> dict[str, str]:
        return {name: self._forms.where(label) for name, label in self._labels.items() if name not in self._given}

    def put_away(self, unused: Mapping[str, Sequence[int]]) -> list[str]:
        """Clear the cell of each die that was used or meant for the moves, so that none turns up later.

        Gives a note for each that was meant and not needed.
        """
        self._forms.used |= {label for name, label in self._labels.items() if name not in unused or name in self._meant}
        return [
            f"The {listed(faces, 'and')} given as '{name if name in self._given else self._labels.get(name, name)}' "
            "was not needed, and was ignored."
            for name, faces in sorted(unused.items())
            if name in self._meant
        ]


def _dice_of(rules: AnyRules, known: Mapping[str, RealDie], commands: Sequence[Command]) -> set[str]:
    actions = [rules.action(name) for name in {command.name for command in commands}]
    return {name for name, real in known.items() for each in actions if name in each.dice or each.name in real.moves}


def _parser(real: RealDie) -> Parser[list[int]]:
    return (lambda value: [die(value)]) if real.single else numbers


def numbers(value: Cell) -> list[int]:
    """Parse the dice in a cell, such as 7, or 6, 5, 1."""
    parts: Sequence[Cell] = re.findall("[^ ,;+]+", fold(value)) if isinstance(value, str) else [plain(value)]
    return [_roll(part) for part in parts or [value]]


_any_roll = whole(0, 99_999, "a die's face or the dice's total, a whole number")


def _roll(part: Cell) -> int:
    """Parse one roll, or a pool typed as one run of faces, which can be longer than any number."""
    faces = fold(part)
    return int(faces) if re.fullmatch(f"[1-6]{{1,{MOST_DICE}}}", faces) else _any_roll(part)
