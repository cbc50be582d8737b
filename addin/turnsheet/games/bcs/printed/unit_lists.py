"""Reads the series' lists of units, such as: 6 Pz Div (HQ (Fat-0), II/11 Pz Bn [1], I/4, II/4 Inf Bn)."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from turnsheet.games.bcs import words as w
from turnsheet.tables import names
from turnsheet.tables.values import DASHES, fold, tidy

SIZES = {
    "bn", "btn", "battalion", "abt", "bde", "brig", "brigade", "rgt", "regt", "regiment", "co", "coy", "company", "kg",
    "sqn", "sqdn", "squadron", "bty", "btry", "battery", "det", "plt", "grp", "gp", "group", "tf", "div", "corps", "hq",
}  # fmt: skip
_OF_THE_FORMATION = ("HQ", "Combat Trains")  # which are called after it
_BRACKETS = r"\(((?:[^()]|\([^()]*\))*)\)"


class Item(NamedTuple):
    """One unit. With no name, it is the whole formation."""

    name: str
    formation: str = ""
    steps: int | None = None
    level: str | None = None  # of fatigue
    assigned: bool = False  # so that its formation is given by its first words


class Listed(NamedTuple):
    items: list[Item]
    rest: str  # the words after the last list


class Reader:
    """A name that the list has cut short is completed by the types that the other units have."""

    def __init__(self, cells: Iterable[str], types: Collection[str]) -> None:
        pieces = [re.sub(r"\[[^]]*]", "", piece).split() for cell in cells for piece in re.split("[(),;]", cell)]
        self._sizes = SIZES | {fold(name).split()[-1] for name in types}
        whole = [words for words in pieces if words[1:] and fold(words[-1]) in self._sizes]
        self._branches = {fold(words[-2]) for words in whole}  # as Inf is of Inf Bn
        self._names_have_sizes = 4 * len(whole) > len(pieces)

    def read(self, cell: str) -> Listed:
        items, rest = list[Item](), tidy(re.sub(rf"\(\s*[{DASHES}+]\s*\)|\*\*", " ", cell))
        while rest:
            found = re.match(rf"([^()]+?) ?{_BRACKETS}[ ,;.]*", rest)
            if found and is_a_name(found[1]) and (listing := self._in_brackets(found[1], found[2])):
                items, rest = items + listing, rest[found.end() :]
                continue
            loose = self._items(rest, "")
            if loose and (all(self._has_a_size(item.name) for item in loose) or not self._names_have_sizes):
                return Listed(items + loose, "")
            break
        return Listed(items, rest.lstrip(f"{DASHES} "))

    def _in_brackets(self, head: str, inside: str) -> list[Item]:
        if assigned := re.fullmatch(r"(?i)(?:assigned|attached)(?: to)? (.+)", inside):
            return [item._replace(formation=assigned[1], assigned=True) for item in self._items(head, "")]
        if fold(inside) == "all":
            return [Item("", head)]
        if level := names.exact(inside, w.FATIGUES):
            return [item._replace(level=level) for item in self._items(head, "")]
        return self._items(inside, head)

    def _items(self, words: str, formation: str) -> list[Item]:
        """The units of one list, or none if any part of it is no name."""
        items: list[Item] = []
        for piece in filter(None, map(str.strip, re.split(r"[,;](?![^(]*\))(?: and )?", words))):
            parts = re.fullmatch(r"([^][()]*?) ?(?:\[ ?([1-9][0-9]?) ?] ?([^][()]*?))? ?(?:\(([^()]*)\))?\.?", piece)
            level = parts and names.exact(parts[4] or re.sub("(?i) marker$", "", piece), w.FATIGUES)
            if level and items and not (parts and parts[4]):
                items[-1] = items[-1]._replace(level=level)
            elif parts and is_a_name(name := tidy(f"{parts[1]} {parts[3] or ''}")) and (level or not parts[4]):
                items.append(Item(name, formation, int(parts[2]) if parts[2] else None, level or None))
            else:
                return []
        return self._completed(items)

    def _has_a_size(self, name: str) -> bool:
        return not self._sizes.isdisjoint(fold(name).split()[-1:]) or fold(name).split()[0] in ("kg", "tf")

    def _completed(self, items: Sequence[Item]) -> list[Item]:
        """In a run such as I/4, II/4 Inf Bn, each shares the type that ends it."""
        found, kind = [], list[str]()
        for item in reversed(items):
            number, *own = item.name.split()
            if usual := names.exact(item.name, _OF_THE_FORMATION):
                found.append(item._replace(name=f"{item.formation} {usual}".strip()))
                kind = []
                continue
            if kind and not self._has_a_size(item.name) and (not own or self._has_a_size(kind[-1])):
                if own == kind[: len(own)]:
                    own = kind
                else:
                    own = [*own, kind[-1]] if fold(own[-1]) in self._branches else [*own, *kind]
            found.append(item._replace(name=" ".join([number, *own])))
            kind = own
        return found[::-1]


def is_a_name(words: str) -> bool:
    """Whether it can be a unit's or a formation's, and is no sentence."""
    parts = words.split()
    is_prose = any(word.isalpha() and word.islower() and len(word) > 2 for word in parts)
    return 0 < len(parts) <= 8 and not is_prose and not re.search(r"[:?!]|'s\b|^[0-9]+[.][0-9]+[a-z]?$", words)
