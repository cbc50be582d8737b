"""Dice that stay where they fell."""

import hashlib
import secrets
from collections.abc import Iterable, Mapping
from itertools import count
from typing import NamedTuple

from turnsheet.errors import listed, located
from turnsheet.tables.values import FACES, whole


class Roll(NamedTuple):
    """One or more dice that are rolled together."""

    total: int
    source: str  # "rolled", "seed" or "typed"
    key: str  # the turn, the purpose, whom it is for, and which of that turn's such rolls it is
    dice: int = 1
    faces: tuple[int, ...] = ()  # of several dice, unless the player typed only their total
    instead_of: int | None = None

    def __str__(self) -> str:
        shown = f"die {self.total}" if self.dice == 1 else f"dice {listed(self.faces or [self.total], 'and')}"
        return shown if self.instead_of is None else f"{shown}, typed in place of the earlier {self.instead_of}"


class Dice:
    """A step that is undone and repeated shows the same roll. One that is repeated without an Undo rolls afresh."""

    def __init__(
        self,
        seed: int | None = None,
        earlier: Mapping[str, Roll] | None = None,
        standing: Iterable[str] = (),
        typed: Mapping[str, int] | None = None,
    ) -> None:
        """`earlier` has every roll in the log by key, and `standing` the keys of those that are not undone."""
        self._seed = seed
        self._earlier = dict(earlier or {})
        self._standing = set(standing)
        self.typed = dict(typed or {})  # the totals of real dice by purpose; each is used once

    def roll(self, turn: int, purpose: str, subject: str = "", dice: int = 1) -> Roll:
        first = f"{turn}/{purpose}/{subject}".rstrip("/")
        keys = (first if number == 1 else f"{first}#{number}" for number in count(1))
        key = next(key for key in keys if key not in self._standing)
        earlier = self._earlier.get(key)
        if purpose in self.typed:
            with located(f"The {purpose} die"):
                total = whole(dice * FACES[0], dice * FACES[-1], "a roll")(self.typed.pop(purpose))
            replaced = earlier.total if earlier and earlier.total != total else None
            roll = Roll(total, "typed", key, dice, instead_of=replaced)
        elif earlier and earlier.dice == dice:
            roll = earlier._replace(instead_of=None)
        else:
            faces = tuple(self._face(key if die == 1 else f"{key}+{die}") for die in range(1, dice + 1))
            roll = Roll(sum(faces), "rolled" if self._seed is None else "seed", key, dice, faces if dice > 1 else ())
        self._earlier[key] = roll
        self._standing.add(key)
        return roll

    def earlier(self, turn: int, purpose: str) -> Roll:
        """The turn's first roll for this purpose, which has been made."""
        return self._earlier[f"{turn}/{purpose}"]._replace(instead_of=None)

    def _face(self, key: str) -> int:
        if self._seed is None:
            return secrets.choice(FACES)
        # A hash, since the random module does not promise the same numbers in every Python.
        return FACES[int.from_bytes(hashlib.sha256(f"{self._seed}/{key}".encode()).digest()) % len(FACES)]
