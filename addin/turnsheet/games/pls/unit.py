"""One counter."""

from typing import NamedTuple

from turnsheet.games.pls.words import DESTROYED, DUE, IN_PLAY, WITHDRAWN


class Unit(NamedTuple):
    """The log stores these fields by name.

    Steps are counted down from `mark`, or else from `strength`. With neither, only losses are known.
    """

    name: str
    formation: str = ""
    place: str = DUE  # any status but destroyed: a destroyed unit still has a place to come back to
    av: bool = False
    heavy: bool = False
    strength: int | None = None  # as printed
    mark: int | None = None  # steps on arrival, or when a count was last fixed
    down: int = 0  # steps below that; replacements can make it negative
    back: int | None = None  # the turn on which a dead Heavy Tank unit returns
    arrived: str | None = None  # ISO date
    entry: str = ""
    replaced_on: int = 0  # the last turn on which it took steps
    replaced: int = 0  # and how many
    with_konrad: bool = False
    note: str = ""

    @property
    def base(self) -> int | None:
        return self.strength if self.mark is None else self.mark

    @property
    def steps(self) -> int | None:
        base = self.base
        return None if base is None else base - self.down

    @property
    def steps_lost(self) -> int:
        """Also the number of replacement steps that it has room for."""
        lost = self.down if self.strength is None or self.mark is None else self.strength - self.mark + self.down
        return lost if lost > 0 else 0

    @property
    def in_game(self) -> bool:
        return self.place in (IN_PLAY, WITHDRAWN)

    @property
    def status(self) -> str:
        return DESTROYED if self.base == self.down and self.in_game else self.place

    @property
    def label(self) -> str:
        own = self.formation and not self.name.startswith(self.formation)
        return f"{self.name} ({self.formation})" if own else self.name

    def with_steps(self, steps: int) -> "Unit":
        """Where the count was unknown, the losses so far and these steps fix it."""
        base = self.down + max(steps, 1) if self.base is None else self.base
        # A dead unit keeps its count, so that a higher strength does not raise it.
        return self._replace(mark=base if steps == 0 or self.base is None else self.mark, down=base - steps)
