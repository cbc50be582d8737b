"""The dice that the player has rolled on the table, and gives with a command or in a cell."""

from collections.abc import Collection, Mapping, Sequence

from turnsheet.engine.commands import Command
from turnsheet.engine.forms import Forms
from turnsheet.engine.rules import AnyRules
from turnsheet.errors import Malformed, listed, located
from turnsheet.tables.values import Cell, die, quoted


class RealDice:
    def __init__(self, rules: AnyRules, forms: Forms, given: Mapping[str, Cell], commands: Sequence[Command]) -> None:
        """Of the dice that these commands may roll, those that are not `given` are looked for in their cells."""
        self._rules, self._cells, self._forms, self._given = rules, rules.dice, forms, given
        self.totals: dict[str, int] = {}
        for name, total in given.items():
            if name not in rules.dice:
                known = f"Its dice are {listed(rules.dice, 'and')}." if rules.dice else ""
                raise Malformed(f"{rules.title} has no die called {quoted(name)}. {known}".strip())
            with located(f"The {name} die"):
                self.totals[name] = die(total)
        for name in sorted(self._dice_of(commands) - set(given)):
            if (on_sheet := forms.look(rules.dice[name], die)) is not None:
                self.totals[name] = on_sheet

    def _dice_of(self, commands: Sequence[Command]) -> set[str]:
        return {name for command in commands for name in self._rules.action(command.name).dice}

    def put_away(self, unused: Collection[str], moves: Sequence[Command]) -> list[str]:
        """Clear the cell of each die that was used or meant for these moves, so that none turns up later.

        Gives a note for each that was meant and not needed.
        """
        meant = {*self._dice_of(moves), *self._given}
        self._forms.used.update(self._cells[name] for name in self.totals if name not in unused or name in meant)
        return [
            f"The {self.totals[name]} given as '{name if name in self._given else self._cells[name]}' "
            "was not needed, and was ignored."
            for name in sorted(unused)
            if name in meant
        ]
