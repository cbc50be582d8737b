"""Spares a function its work while what it depends on stays the same, as it does from one click to the next."""

from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


def while_the_same(depends_on: Callable[..., tuple[Any, ...]]) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Keeps the last result alone. `depends_on` gets the same arguments, and gives all that the result follows from."""

    def decorate(work_out: Callable[P, T]) -> Callable[P, T]:
        last: list[tuple[tuple[Any, ...], T]] = []

        @wraps(work_out)
        def recalled(*args: P.args, **kwargs: P.kwargs) -> T:
            key = depends_on(*args, **kwargs)
            if not last or last[0][0] != key:
                last[:] = [(key, work_out(*args, **kwargs))]
            return last[0][1]

        return recalled

    return decorate
