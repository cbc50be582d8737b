"""Effects: the typed changes that an event makes, and how the log spells them."""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from operator import or_
from typing import Any, Self

import msgspec
from msgspec import UNSET, Struct, structs

from turnsheet.errors import Damaged


class Effect(Struct, frozen=True, tag_field="do", omit_defaults=True, forbid_unknown_fields=True):
    """An outcome, which replay needs no chart and no die to apply.

    The log knows an effect by its `tag`, and each of its fields by that field's `name`. Once released, those never
    change, so the class and its attributes can be renamed freely.
    """

    def apply(self, state: Any) -> Any:
        """Return the state after this effect."""
        return state

    def renamed(self, kind: str, new_name: Callable[[str], str]) -> Self:
        """Return this effect after a later rename. Only one that the sheets sum up by a name needs to follow."""
        return self


def set_fields(effect: Effect, *but: str) -> dict[str, Any]:
    """Return the fields that an effect sets, as opposed to those that it leaves UNSET."""
    return {name: value for name, value in structs.asdict(effect).items() if value is not UNSET and name not in but}


def changed_fields(kind: type[Effect], before: object, after: object, always: Iterable[str] = ()) -> dict[str, Any]:
    """Return the fields that such an effect has to set, to make `after` of `before`."""
    names = (name for name in kind.__struct_fields__ if hasattr(after, name))
    changed = (name for name in names if name in always or getattr(before, name) != getattr(after, name))
    return {name: getattr(after, name) for name in changed}


class Codec:
    """Turns one game's effects into JSON values and back. It refuses an effect or a field that it does not know."""

    def __init__(self, kinds: Iterable[type[Effect]]) -> None:
        self.kinds = tuple(kinds)
        self._rows: Any = list[tuple[reduce(or_, self.kinds), ...]]  # type: ignore[misc]

    def encode(self, effects: Iterable[Effect]) -> list[Any]:
        if strangers := [effect for effect in effects if type(effect) not in self.kinds]:
            raise TypeError(f"This game does not list the effect {strangers[0]}.")
        return [msgspec.to_builtins(effect) for effect in effects]

    def decode(self, rows: Sequence[object]) -> list[tuple[Effect, ...]]:
        """Return the effects of each of a log's rows."""
        try:
            return list(msgspec.convert(rows, self._rows))
        except msgspec.ValidationError as error:
            raise Damaged(
                f"The log holds something that this Turnsheet does not know ({error}). Upgrade Turnsheet to open it."
            ) from error
