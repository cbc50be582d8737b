"""What is printed on one face of a counter."""

import re

from msgspec import Struct

from turnsheet.errors import Malformed, listed
from turnsheet.games.bcs import words as w
from turnsheet.tables.values import Cell, fold, plain, quoted, whole

action_rating, armor_value, hexes = whole(0, 5, "an AR"), whole(0, 9, "an AV"), whole(1, 9, "a range")
TRAITS = (*w.AV_KINDS, *w.UNIT_TRAITS, w.UNPREPARED, *w.MOVEMENT_TYPES)
_SPELLINGS = {fold(trait).replace(" ", ""): trait for trait in TRAITS} | {"dual": w.ARROW, "none": ""}
_NOT_PRINTED, NOT_KNOWN = "-", "not known"


class Face(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The log stores this, so its fields keep their names."""

    ar: int | None = None
    av: int | None = None
    range: int | None = None
    traits: tuple[str, ...] = ()

    def has(self, *traits: str) -> bool:
        return set(traits) <= set(self.traits)

    @property
    def is_known(self) -> bool:
        return self.ar is not None or self.av is not None

    @property
    def has_av(self) -> bool:
        return self.av is not None

    @property
    def is_unprepared(self) -> bool:
        return not self.has_av and self.has(w.UNPREPARED)

    @property
    def is_infantry(self) -> bool:
        """A face without an AV has the assault arrow, unless it is said to be Unprepared."""
        return not self.has_av and not self.is_unprepared

    @property
    def is_dual(self) -> bool:
        return self.has_av and self.has(w.ARROW)

    @property
    def has_arrow(self) -> bool:
        return self.is_infantry or self.is_dual

    @property
    def reach(self) -> int:
        return self.range or 1

    @property
    def movement(self) -> str:
        """Leg, Tac or Truck, or '' if the player has not said."""
        return next((each for each in w.MOVEMENT_TYPES if self.has(each)), "")

    def in_words(self) -> list[str]:
        figures = {"AR": self.ar, "AV": self.av, "range": self.range}
        return [*(f"{name} {figure}" for name, figure in figures.items() if figure is not None), *self.traits]

    def in_one_line(self) -> str:
        """Return it as `read_face` takes it."""
        if self == Face():
            return NOT_KNOWN
        figures = [self.ar, self.av, self.range]
        while figures[1:] and figures[-1] is None:
            figures.pop()
        return " ".join([*(_NOT_PRINTED if figure is None else str(figure) for figure in figures), *self.traits])


def read_traits(value: Cell) -> tuple[str, ...]:
    words = re.findall("[^ ,;+/]+", re.sub("stand.?off", "standoff", fold(value)))
    if unknown := [word for word in words if word not in _SPELLINGS]:
        raise Malformed(f"Found {quoted(unknown[0])}, but a counter's traits are {listed(TRAITS, 'and')}.")
    found = tuple(trait for trait in TRAITS if trait in map(_SPELLINGS.get, words))
    if len(kinds := [trait for trait in found if trait in w.AV_KINDS]) > 1:
        raise Malformed(f"An AV is of one kind, and not {listed(kinds, 'and')}.")
    if len(movements := [trait for trait in found if trait in w.MOVEMENT_TYPES]) > 1:
        raise Malformed(f"A face has one type of movement, and not {listed(movements, 'and')}.")
    if w.ARROW in found and w.UNPREPARED in found:
        raise Malformed("A face that has the arrow is not Unprepared.")
    return found


def read_face(value: Cell) -> Face:
    """Read a face in one line, such as '3', or '4 3 2 red hard'. A dash stands for a figure that is not printed."""
    if fold(value) == NOT_KNOWN:
        return Face()
    figures, words = re.split("(?=[a-z])|$", fold(plain(value)), maxsplit=1)
    numbers = re.findall("[^ ,;/]+", figures)
    if not 1 <= len(numbers) <= 3:
        raise Malformed(f"Found {quoted(value)}, but this must be the AR, and then any AV, range and traits.")
    ar, av, reach = (
        None if number == _NOT_PRINTED else parse(number)
        for parse, number in zip(
            (action_rating, armor_value, hexes), [*numbers, _NOT_PRINTED, _NOT_PRINTED], strict=False
        )
    )
    return Face(ar, av, reach, read_traits(words))
