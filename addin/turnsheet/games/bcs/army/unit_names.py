"""What a unit's name suggests, where neither a chart nor the player has said."""

import re
from functools import lru_cache

import msgspec

from turnsheet.engine.templates import template_text
from turnsheet.tables.values import fold

_WORDS = msgspec.toml.decode(template_text("bcs", "unit_words.toml"), type=dict[str, list[str]])


@lru_cache(maxsize=8192)
def _hints(name: str) -> frozenset[str]:
    """Return the kinds of word that a name has, before any brackets that tell namesakes apart."""
    words = " ".join(re.findall(r"[^\W\d_]+|\d+", fold(name).partition(" (")[0]))
    return frozenset(kind for kind, spellings in _WORDS.items() if re.search(rf"\b({'|'.join(spellings)})\b", words))


def is_a_branch(word: str) -> bool:
    """Tell whether a word says what kind of troops a unit has, as Recon does, and Guards or Heavy does not."""
    return bool(_hints(word) - {"heavy"})


def suggests_armour(name: str) -> bool:
    hints = _hints(name)
    return "no_armour" not in hints and bool(hints & {"tanks", "heavy_tanks", "other_armour"})


def suggests_heavy_tanks(name: str) -> bool:
    hints = _hints(name)
    if hints & {"no_armour", "other_armour", "no_tanks"}:
        return False
    return "heavy_tanks" in hints or {"heavy", "tanks"} <= hints
