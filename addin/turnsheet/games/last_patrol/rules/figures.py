"""The figures on a base, and how players write them: '3 Regular, 1 Officer'."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from msgspec import Struct

from turnsheet.errors import Illegal, Malformed
from turnsheet.tables import names
from turnsheet.tables.values import Cell, fold, text, whole

Figures = tuple[str, ...]  # one type's name for each figure

NONE = "none"
_ENTRY = re.compile(r"(?:([+-]?[0-9][0-9.]*) ?(?:x )?)?(.*)", re.IGNORECASE)
_HOW_MANY = whole(0, 99, "a number of figures")


class FigureType(NamedTuple):
    full_name: str
    slots: int
    officer: bool
    machine_gun: bool


class FigureTypes(Struct, frozen=True):
    """The Figures chart. Its order is the order in which figures are listed, and picked when none is named."""

    by_name: Mapping[str, FigureType]
    where: str

    def __getitem__(self, name: str) -> FigureType:
        if name not in self.by_name:
            raise Malformed(f"The Figures chart has no row for {name}, which is in play. Put it back.", self.where)
        return self.by_name[name]

    def parse(self, value: Cell) -> Figures:
        found: list[str] = []
        for entry in re.split(r" ?[,;] ?| \+ | and ", text(value)):
            if entry and fold(entry) != NONE and (parts := _ENTRY.fullmatch(entry)):
                if not parts[2]:
                    raise Malformed(f"Say which figures, as in '{entry} {next(iter(self.by_name))}'.")
                found += [self._named(parts[2])] * _HOW_MANY(parts[1] or 1)
        return self.in_order(found)

    def _named(self, asked: str) -> str:
        spellings = {kind.full_name: name for name, kind in self.by_name.items()} | {n: n for n in self.by_name}
        for words in (asked, fold(asked).removesuffix("s")):
            if len(found := {spellings[each] for each in names.fitting(words, spellings)}) == 1:
                return found.pop()
        return spellings[names.resolve(asked, spellings, "figure")]

    def in_order(self, figures: Iterable[str]) -> Figures:
        places = {name: place for place, name in enumerate(self.by_name)}
        return tuple(sorted(figures, key=lambda name: places.get(name, len(places))))

    def slots(self, figures: Figures) -> int:
        return sum(self[name].slots for name in figures)

    def has_officer(self, figures: Figures) -> bool:
        return any(self[name].officer for name in figures)

    def machine_guns(self, figures: Figures) -> Figures:
        return tuple(name for name in figures if self[name].machine_gun)

    def picked(self, asked: str | None, among: Figures, holder: str, usual: int = 1) -> Figures:
        """Return the figures asked for, which must all be among those held, or else the first `usual` of them."""
        figures = self.in_order(among)[:usual] if asked is None else self.parse(asked)
        if not among or without(figures, among):
            wanted = f", so it cannot give {spelled(figures)}" if asked else ""
            raise Illegal(f"{holder} has {spelled(among) or NONE}{wanted}.")
        if not figures:
            raise Malformed("Name at least one figure.")
        return figures


def spelled(figures: Figures) -> str:
    return ", ".join(f"{number} {name}" for name, number in Counter(figures).items())


def without(figures: Figures, gone: Figures) -> Figures:
    return tuple((Counter(figures) - Counter(gone)).elements())
