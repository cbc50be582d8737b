"""Finds the one thing that a player means by a name, and never guesses."""

import difflib
from collections.abc import Collection, Mapping

from turnsheet.core.errors import Ambiguous, Malformed, listed
from turnsheet.core.values import fold, quoted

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
