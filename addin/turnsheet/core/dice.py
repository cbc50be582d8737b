"""Dice that stay where they fell."""

import hashlib
import secrets
from collections.abc import Mapping
from typing import NamedTuple

from turnsheet.core.values import FACES


class Die(NamedTuple):
    face: int
    source: str  # "rolled", "seed" or "typed"
    key: str
    instead_of: int | None = None

    def __str__(self) -> str:
        if self.instead_of is not None:
            return f"die {self.face}, typed in place of the earlier {self.instead_of}"
        return f"die {self.face}"


class Dice:
    """A roll is keyed by turn, purpose and unit, so that a step undone and repeated shows the same die."""

    def __init__(
        self,
        seed: int | None = None,
        earlier: Mapping[str, Die] | None = None,
        typed: Mapping[str, int] | None = None,
    ) -> None:
        self._seed = seed
        self._earlier = dict(earlier or {})
        self.typed = dict(typed or {})  # real dice by purpose; each is used once

    def roll(self, turn: int, purpose: str, unit: str = "") -> Die:
        key = f"{turn}/{purpose}/{unit}".rstrip("/")
        earlier = self._earlier.get(key)
        if purpose in self.typed:
            face = self.typed.pop(purpose)
            die = Die(face, "typed", key, earlier.face if earlier and earlier.face != face else None)
        elif earlier:
            die = Die(earlier.face, earlier.source, key)
        elif self._seed is None:
            die = Die(secrets.choice(FACES), "rolled", key)
        else:
            # A hash, since the random module does not promise the same numbers in every Python.
            digest = hashlib.sha256(f"{self._seed}/{key}".encode()).digest()
            die = Die(FACES[int.from_bytes(digest) % len(FACES)], "seed", key)
        self._earlier[key] = die
        return die
