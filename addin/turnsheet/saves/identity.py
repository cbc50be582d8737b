"""What the log calls a unit or a formation, whatever its name becomes."""

import hashlib
from collections.abc import Container
from itertools import count

Id = str


def new_id(kind: str, name: str, taken: Container[Id] = ()) -> Id:
    """An id that follows from the first name, so that a game played twice with one seed gives the same log."""
    ids = (kind[0] + hashlib.sha256(f"{name}/{attempt}".encode()).hexdigest()[:9] for attempt in count(1))
    return next(each for each in ids if each not in taken)
