"""What a unit's name suggests, where neither a chart nor the player has said."""

import re
from functools import lru_cache

from turnsheet.tables.values import fold

_HEAVY_TANK = re.compile(r"\b(\w*tigers?|js|is [23]|kv|spz(abt|kp)?)\b")
_HEAVY = re.compile(r"\b(hvy|hv|heavy|s|schw|schwere[rs]?)\b")
_TANKS = re.compile(r"\b(tanks?|tk|pz|pzabt|panzer(abteilung)?|arm|armd|armou?r(ed)?)\b")
_OTHER_ARMOUR = re.compile(
    r"\b(i?su|jsu|stu?g|jgpz|jagdpanzer|pj|pzjg|panzerj[aä]e?ger|td|destroyer"
    r"|at|anti ?tank|brm|hetz(er)?|assault gun)\b"
)
_NO_ARMOUR = re.compile(
    r"\b(hq|trains|inf|infantry|rifle|pg|gren|grenadiers?|pio|pioneers?|eng|engr|engineers?|sappers?|arty?|artillery"
    r"|mortars?|mg|signals?)\b"
)
_NO_TANKS = re.compile(r"\b(recon|recce|aufk\w*|cav|car|flak|aa)\b")


def _words(name: str) -> str:
    """Return the words before any brackets that tell namesakes apart, so that s.Pz.Abt is s pz abt."""
    return " ".join(re.findall(r"[^\W\d_]+|\d+", fold(name).partition(" (")[0]))


@lru_cache(maxsize=8192)
def suggests_armour(name: str) -> bool:
    words = _words(name)
    return not _NO_ARMOUR.search(words) and any(kind.search(words) for kind in (_TANKS, _HEAVY_TANK, _OTHER_ARMOUR))


def suggests_heavy_tanks(name: str) -> bool:
    words = _words(name)
    if any(kind.search(words) for kind in (_NO_ARMOUR, _OTHER_ARMOUR, _NO_TANKS)):
        return False
    return bool(_HEAVY_TANK.search(words) or (_HEAVY.search(words) and _TANKS.search(words)))
