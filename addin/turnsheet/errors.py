"""The ways in which Turnsheet says no. Each message is written for the player."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

YES = "Yes"


class Refusal(Exception):
    """Turnsheet did not do what was asked. The message names the cause, and the cell if there is one."""

    def __init__(self, cause: str, where: str = "") -> None:
        super().__init__(cause)
        self.cause = cause
        self.where = where
        self.parts: list[Refusal] = []  # if it has been gathered from many rows

    @property
    def cell(self) -> str:
        """Its place, without the names of a table and a column that may follow the cell's."""
        return re.sub(r"(![A-Z]+[0-9]+) \(.*", r"\1", self.where)

    def __str__(self) -> str:
        return f"{self.where}: {self.cause}" if self.where else self.cause


class Malformed(Refusal):
    """A value that cannot be read."""


class Question(Refusal):
    """Something that only the player can say. A button asks it, and a command takes the answer as the flag `arg`.

    One that suggests YES is answered with Yes or No. So is a warning, which has no `arg`, and asks whether to go on.
    """

    def __init__(self, words: str, arg: str = "", suggestion: str = "", for_a_command: str = "") -> None:
        super().__init__(for_a_command or f"{words} Give it with --{arg}.")
        self.words, self.arg, self.suggestion = words, arg, suggestion


class Ambiguous(Refusal):
    """A value that can be read in more than one way."""


class Illegal(Refusal):
    """A move that the rules forbid."""


class Damaged(Refusal):
    """A file that is not a whole game."""


class BrokenLog(Damaged):
    """A game whose log cannot be trusted as it is. A rescue gives as much of it as can be."""

    def __str__(self) -> str:
        return f"{self.finding} 'turnsheet rescue GAME NEW' makes a sound game of it, with all of your own sheets."

    @property
    def finding(self) -> str:
        return super().__str__()


class Outdated(Refusal):
    """A workbook whose sheets are not this release's. It is upgraded before it is played."""


class FileChanged(Refusal):
    """An open workbook's file is no longer the one that it knew, so a save would lose one of the two."""


@contextmanager
def located(where: str) -> Iterator[None]:
    """Pin a refusal on a cell or flag, unless it already names a closer one."""
    try:
        yield
    except Refusal as refusal:
        refusal.where = refusal.where or where
        raise


class Faults:
    """Gathers the refusals of many rows, so that the player can mend them all at once."""

    def __init__(self) -> None:
        self._found: dict[str, list[Refusal]] = {}  # by cause

    @contextmanager
    def gathered(self, where: str = "") -> Iterator[None]:
        try:
            with located(where):
                yield
        except Refusal as refusal:
            self._found.setdefault(refusal.cause, []).append(refusal)

    def refuse(self) -> None:
        """If there are any, with a line for each cause."""
        lines = []
        for first, *others in self._found.values():
            cells = [cell for cell in dict.fromkeys(each.cell for each in others) if cell != first.cell]
            lines.append(f"{first} The same holds for {listed(cells, 'and')}." if cells else str(first))
        if lines:
            first = next(iter(self._found.values()))[0]
            whole = type(first)("\n".join(lines).removeprefix(f"{first.where}: "), first.where)
            whole.parts = [refusal for alike in self._found.values() for refusal in alike]
            raise whole


def saved_as_ods(name: str) -> str:
    return f"{name} is in Calc's own format, in which a game cannot be played. Nothing is lost."


def listed(words: Iterable[object], last: str = "or") -> str:
    """'A, B or C'."""
    *most, final = [str(word) for word in words] or ["nothing"]
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(number: int, noun: str) -> str:
    """'1 step', '2 steps'."""
    return f"{number} {noun}{'' if number == 1 else 's'}"
