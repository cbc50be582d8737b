"""Finds the one thing that a player means by a name, and never guesses."""

import difflib
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache

from turnsheet.errors import Ambiguous, Malformed, listed
from turnsheet.tables.values import fold, quoted

_MOST_SHOWN = 12


def exact(asked: str, names: Collection[str]) -> str | None:
    """The name that differs from `asked` by letter case and spaces at most."""
    if asked in names:
        return asked
    wanted = fold(asked)
    return next((name for name in names if fold(name) == wanted), None)


def fitting(asked: str, names: Collection[str]) -> list[str]:
    """The exact name, or else those with the asked words in a row, or else those with all of them."""
    wanted = fold(asked)
    words = wanted.split()
    longest = max(words, key=len, default="")
    with_all = [name for name in names if longest in fold(name) and set(words).issubset(fold(name).split())]
    if name := exact(asked, with_all):
        return [name]
    return [name for name in with_all if f" {wanted} " in f" {fold(name)} "] or with_all


def begun(asked: str, names: Collection[str]) -> list[str]:
    """The names that start with the asked words."""
    return sorted(name for name in names if f"{fold(name)} ".startswith(f"{fold(asked)} "))


def alike(asked: str, names: Collection[str]) -> list[str]:
    """The names that a new one may be a slip for: it leaves out some of their words, or misspells one."""
    words = _words(asked)
    # Another number makes it another unit, however like it is.
    numbers = {word for word in words if not _can_be_misspelt(word)}
    near = (name for name in names if numbers.issubset(_words(name)))
    return (fitting(asked, names) or [name for name in near if _one_typo_apart(words, _words(name))])[:4]


@lru_cache(maxsize=4096)
def _words(name: str) -> tuple[str, ...]:
    return tuple(fold(name).split())


def _can_be_misspelt(word: str) -> bool:
    return word.isalpha() and bool(word.strip("ivx"))


def _one_typo_apart(words: Sequence[str], others: Sequence[str]) -> bool:
    if len(words) != len(others):
        return False
    unlike = [pair for pair in zip(words, others, strict=True) if pair[0] != pair[1]]
    if len(unlike) != 1 or not all(map(_can_be_misspelt, unlike[0])):
        return False
    return difflib.SequenceMatcher(None, *unlike[0]).ratio() >= 0.6


def resolve(asked: str, names: Collection[str], noun: str, hints: Mapping[str, str] | None = None) -> str:
    """The single name that fits. `hints` tell candidates apart in the refusal."""
    found = fitting(asked, names)
    if len(found) == 1:
        return found[0]
    if not found:
        near = _nearest(asked, names)
        advice = f" Did you mean {listed(near)}?" if near else ""
        raise Malformed(f"There is no {noun} called {quoted(asked)}.{advice}")
    shown = [f"{name} ({hints[name]})" if hints and hints.get(name) else name for name in found]
    if len(shown) > _MOST_SHOWN:
        shown[_MOST_SHOWN:] = [f"{len(shown) - _MOST_SHOWN} more"]
    raise Ambiguous(f"{quoted(asked)} fits more than one {noun}: {listed(shown, 'and')}. Say which.")


def _nearest(asked: str, names: Collection[str]) -> list[str]:
    wanted = fold(asked)
    length = len(wanted.split())

    def likeness(name: str) -> float:
        # A typo in a short form is near the name's first words, though far from the whole.
        forms = (fold(name), " ".join(fold(name).split()[:length]))
        return max(difflib.SequenceMatcher(None, wanted, form).ratio() for form in forms)

    scores = {name: likeness(name) for name in names}
    return [name for name in sorted(scores, key=lambda name: -scores[name])[:3] if scores[name] >= 0.6]
