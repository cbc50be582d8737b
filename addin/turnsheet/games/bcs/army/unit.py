"""One counter."""

from collections.abc import Mapping
from datetime import date
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army.face import Face
from turnsheet.games.bcs.players import FIRST, Player

DUE, IN_PLAY, DESTROYED, WITHDRAWN = "due", "in play", "destroyed", "withdrawn"
REMOVED, NEVER = "removed", "never arrives"
STATUSES = (DUE, IN_PLAY, DESTROYED, WITHDRAWN, REMOVED, NEVER)


class Unit(Struct, frozen=True):
    """A unit. Its steps count down from `counted`, or else `strength`. With neither, only its losses are known."""

    name: str
    formation: str = ""
    place: str = DUE  # any status but destroyed: a destroyed unit still has a place to come back to
    owner: Player = FIRST
    strength: int | None = None  # as printed
    counted: int | None = None  # its steps on arrival, or when the player last gave them
    down: int = 0  # steps lost since then; replacements can make it negative
    arrived: date | None = None
    entry: str = ""
    note: str = ""
    av: bool = False
    not_av: bool = False  # the player has said so, whatever its name and its values suggest
    heavy: bool = False
    back: int | None = None  # the turn on which a dead Heavy Tank unit returns
    replaced_on: int = 0  # the last turn on which it took steps
    replaced: int = 0  # and how many
    away_with: str = ""  # the surge that has taken it off the map
    face: str = w.DEPLOYED  # the one that is up
    # What is printed on the Deployed face.
    ar: int | None = None
    av_value: int | None = None
    range: int | None = None
    traits: tuple[str, ...] = ()
    move_values: Face | None = None  # if they are not the same
    in_support: bool = False
    assigned: bool = False  # it is an independent unit, and only lent to its formation
    freed_on: int = 0  # the last turn on which it was taken from one

    def values(self, face: str) -> Face:
        if face == w.MOVE and self.move_values is not None:
            return self.move_values
        return Face(self.ar, self.av_value, self.range, self.traits)

    def with_values(self, by_face: Mapping[str, Face]) -> Self:
        deployed, move = (by_face.get(face, self.values(face)) for face in w.COUNTER_FACES)
        return replace(
            self,
            ar=deployed.ar,
            av_value=deployed.av,
            range=deployed.range,
            traits=deployed.traits,
            move_values=None if move == deployed else move,
        )

    def with_values_of(self, other: "Unit") -> Self:
        return self.with_values({face: other.values(face) for face in w.COUNTER_FACES})

    @property
    def up(self) -> Face:
        return self.values(self.face)

    @property
    def has_av_on_a_face(self) -> bool:
        return self.av_value is not None or (self.move_values is not None and self.move_values.has_av)

    @property
    def is_deployed_stand_off(self) -> bool:
        return self.face == w.DEPLOYED and self.up.has(w.STAND_OFF)

    @property
    def base(self) -> int | None:
        return self.strength if self.counted is None else self.counted

    @property
    def steps(self) -> int | None:
        return None if self.base is None else self.base - self.down

    @property
    def short_when_counted(self) -> int:
        return 0 if self.strength is None or self.counted is None else self.strength - self.counted

    @property
    def steps_lost(self) -> int:
        """The steps that it is short of, and so the replacements that it has room for."""
        return max(self.short_when_counted + self.down, 0)

    @property
    def in_game(self) -> bool:
        return self.place in (IN_PLAY, WITHDRAWN)

    @property
    def status(self) -> str:
        return DESTROYED if self.steps == 0 and self.in_game else self.place

    @property
    def label(self) -> str:
        own = not self.name.startswith(self.formation) and f"({self.formation})" not in self.name
        return f"{self.name} ({self.formation})" if own else self.name

    def with_steps(self, steps: int) -> Self:
        """Return the unit with so many steps left. If its count was unknown, it is now these and the losses so far."""
        base = self.down + max(steps, 1) if self.base is None else self.base
        # A dead unit keeps its count, so that a higher strength does not raise it.
        return replace(self, counted=base if steps == 0 or self.base is None else self.counted, down=base - steps)
