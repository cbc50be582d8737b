"""Reads the series' lists of units, such as: 6 Inf Div (HQ (Fat-0), II/11 Arm Bn [1], I/4, II/4 Inf Bn)."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from turnsheet.games.bcs import words as w
from turnsheet.tables import names
from turnsheet.tables.values import DASHES, fold, tidy, unmarked

SIZES = {
    "bn", "btn", "battalion", "abt", "bde", "brig", "brigade", "rgt", "regt", "regiment", "co", "coy", "company", "kg",
    "sqn", "sqdn", "squadron", "bty", "btry", "battery", "det", "plt", "grp", "gp", "group", "tf", "div", "corps", "hq",
}  # fmt: skip
OF_THE_FORMATION = ("HQ", "Combat Trains")  # which are called after it
_PARTICLES = ("von", "van", "der", "den", "des", "del", "della")  # the small words that a name can have
_LIST = re.compile(r"(?P<head>[^()]+?) ?\((?P<inside>(?:[^()]|\([^()]*\))*)\)[ ,;.]*")
_BETWEEN_UNITS = re.compile(r"[,;](?![^(]*\))(?: and )?")
_UNIT = re.compile(
    r"(?P<name>[^][()]*?) ?"
    r"(?:\[ ?(?P<steps>[1-9][0-9]?) ?] ?(?P<kind>[^][()]*?))? ?"  # II/3 [1] Arm Bn
    r"(?:\((?P<level>[^()]*)\))?\.?"
)
_STRENGTH_OR_BOLD = re.compile(rf"\(\s*[{DASHES}+]\s*\)|\*\*")  # (-) is no part of a name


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

    def __init__(self, cells: Iterable[str], types: Collection[str], has_prose: bool = True) -> None:
        self._has_prose = has_prose  # without any, a word in small letters can be part of a name
        pieces = [re.sub(r"\[[^]]*]", "", piece).split() for cell in cells for piece in re.split("[(),;]", cell)]
        self._sizes = SIZES | {fold(name).split()[-1] for name in types}
        whole = [words for words in pieces if words[1:] and fold(words[-1]) in self._sizes]
        self._branches = {fold(words[-2]) for words in whole}  # as Inf is of Inf Bn
        # If few do, as with Heron or Old Guard, a name without a size is no stray word.
        self.names_have_sizes = 4 * len(whole) > len(pieces)

    def read(self, cell: str) -> Listed:
        items, rest = list[Item](), tidy(_STRENGTH_OR_BOLD.sub(" ", cell))
        while (found := _LIST.match(rest)) and self._is_a_name(found["head"]):
            if not (listing := self._in_brackets(found["head"], found["inside"])):
                break
            items, rest = items + listing, rest[found.end() :]
        independents = self._items(rest, "")
        are_units = not self.names_have_sizes or all(self._has_a_size(item.name) for item in independents)
        if independents and are_units:
            return Listed(items + independents, "")
        return Listed(items, rest.lstrip(f"{DASHES} "))

    def _in_brackets(self, head: str, inside: str) -> list[Item]:
        if assigned := re.fullmatch(r"(?i)(?:assigned|attached)(?: to)? (.+)", inside):
            return [item._replace(formation=assigned[1], assigned=True) for item in self._items(head, "")]
        if fold(inside) == "all":
            return [Item("", head)]
        if level := names.exact(inside, w.FATIGUES):
            return [item._replace(level=level) for item in self._items(head, "")]
        return self._items(inside, "" if w.means_no_formation(head) else head)

    def _items(self, words: str, formation: str) -> list[Item]:
        """The units of one list, or none if any part of it is no name."""
        items: list[Item] = []
        for piece in filter(None, map(str.strip, _BETWEEN_UNITS.split(words))):
            if items and (level := names.exact(re.sub("(?i) marker$", "", piece), w.FATIGUES)):  # HQ, Fresh marker
                items[-1] = items[-1]._replace(level=level)
            elif (item := _item(piece, formation)) and self._is_a_name(item.name):
                items.append(item)
            else:
                return []
        return self._completed(items)

    def _is_a_name(self, words: str) -> bool:
        return is_a_name(words if self._has_prose else words.upper())

    def _has_a_size(self, name: str) -> bool:
        words = fold(name).split()
        return words[-1] in self._sizes or words[0] in ("kg", "tf")

    def _completed(self, items: Sequence[Item]) -> list[Item]:
        """In a run such as I/4, II/4 Inf Bn, each shares the type that ends it."""
        found, kind = [], list[str]()
        for item in reversed(items):
            if usual := names.exact(item.name, OF_THE_FORMATION):
                name, kind = f"{item.formation} {usual}".strip(), []
            else:
                kind = self._kind_of(item.name, kind)
                name = " ".join([item.name.split()[0], *kind])
            found.append(item._replace(name=name))
        return found[::-1]

    def _kind_of(self, name: str, following: list[str]) -> list[str]:
        """The words after a unit's number, given those of the unit that follows it in the list."""
        _, *own = name.split()
        if not following or self._has_a_size(name):
            return own
        if not own:  # I/4, II/4 Inf Bn
            return following
        if not self._has_a_size(following[-1]):
            return own
        if fold(own[-1]) in self._branches:  # III/5 Inf, 3 Pio Bn
            return [*own, following[-1]]
        if own == following[: len(own)]:  # I/5 SS, II/5 SS Inf Bn
            return following
        return [*own, *following]  # 153 Fus, I/716 Inf Bn


def _item(piece: str, formation: str) -> Item | None:
    parts = _UNIT.fullmatch(piece)
    if not parts:
        return None
    name, level = tidy(f"{parts['name']} {parts['kind'] or ''}"), names.exact(parts["level"] or "", w.FATIGUES)
    if parts["level"] and not level:
        return None
    return Item(name, formation, int(parts["steps"]) if parts["steps"] else None, level)


def size_of(word: str) -> str:
    """Return a word such as Bn in its usual spelling, or '' if it is no size."""
    return plain if (plain := fold(word).strip(",;.")) in SIZES else ""


def has_a_size(name: str) -> bool:
    """Tell whether a name says how large its unit is, as 4 Inf Bn and KG Oak do."""
    words = fold(unmarked(name)).partition(" (")[0].split()
    return bool(words[1:]) and (bool(size_of(words[-1])) or words[0] in ("kg", "tf"))


def lists_units(words: str) -> bool:
    """Tell whether a cell is a formation with its units in brackets, or several units with their sizes."""
    if not re.search("[(,;]", words):
        return False
    items = [item for item in Reader([words], []).read(words).items if has_a_size(item.name)]
    return len(items) > 1 or any(item.formation for item in items)


def is_a_name(words: str) -> bool:
    """Whether it can be a unit's or a formation's, and is no sentence."""
    parts = words.split()
    is_prose = any(word.isalpha() and word.islower() and len(word) > 2 and word not in _PARTICLES for word in parts)
    is_a_rule = re.fullmatch("[0-9]+[.][0-9]+[a-z]?", words)
    return 0 < len(parts) <= 8 and not is_prose and not is_a_rule and not re.search(r"[:?!]|'s\b", words)
