"""Settles whether a name with nothing beside it is a unit of unknown steps, or the formation of those under it."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army.army import Army, is_whole_name
from turnsheet.games.bcs.army.unit_lists import has_a_size
from turnsheet.games.bcs.charts.charts import type_of
from turnsheet.games.bcs.importing.sides import words_of
from turnsheet.importing.account import Account
from turnsheet.tables import names
from turnsheet.tables.grid import Spot
from turnsheet.tables.values import fold

# From the smallest up. Counters are often of the first two sizes too.
_SIZES = (
    ("rgt", "regt", "regiment"),
    ("bde", "brig", "brigade"),
    ("kg", "kampfgruppe", "group", "gruppe", "grp", "gp", "tf", "force"),
    ("div", "division"),
    ("corps", "korps"),
    ("army",),
)
_MOSTLY_A_FORMATION = 3


class LoneName(NamedTuple):
    """A cell in the column of unit names."""

    spot: Spot
    is_alone: bool
    formation: str  # that its row gives


def formations_among(rows: Sequence[LoneName | None], army: Army, account: Account) -> set[str]:
    """Return the cells that name a formation. None stands for a formation's heading in another column."""
    sure, large, small, bare = list[Spot](), list[Spot](), list[Spot](), list[Spot]()
    under: dict[Spot, str] = {}
    for row, below in pairwise(rows):
        if not row or not below or not row.is_alone or _is_a_unit(row.spot.words, army):
            continue
        name, under[row.spot] = row.spot.words, below.spot.words
        if _is_a_formation(name, below, army):
            sure.append(row.spot)
        elif _size(name) > _size(below.spot.words):
            (large if _size(name) >= _MOSTLY_A_FORMATION else small).append(row.spot)
        elif not _size(name) and not has_a_size(name) and not below.is_alone:
            bare.append(row.spot)
    listed = [row for row in rows if row]
    detailed = [row for row in listed if not row.is_alone]
    have_sizes = 2 * sum(has_a_size(row.spot.words) for row in detailed) > len(detailed)
    first = listed[0].spot if listed else None
    if any(row.formation for row in detailed) or None in rows:
        unsure = bare if have_sizes else []
    elif detailed and first in (*sure, *large, *small):  # so the roster is laid out in sections
        unlike = [spot for spot in small if _could_be_a_unit(spot, first, small, detailed)]
        sure += [spot for spot in (*large, *small) if spot not in unlike]
        unsure = unlike + (bare if have_sizes else [])
    elif first in bare and bare[1:] and have_sizes:
        sure, unsure = sure + bare + large, []
    else:
        in_sections = first in bare and len(bare) > 1
        unsure = (large if detailed or first in large else []) + (bare if have_sizes or in_sections else [])
    if unsure := [spot for spot in unsure if not account.is_kept(spot)]:
        spot = min(unsure, key=lambda spot: spot.row)
        question = "This name stands alone. Is such a name a formation, or a unit?"
        readings = f"{spot.words} is the formation of {under[spot]}.", f"{spot.words} is a unit, as {under[spot]} is."
        sure += [] if account.choose(spot, question, *readings) else unsure
    return {spot.where for spot in sure}


def _could_be_a_unit(spot: Spot, first: Spot, alone: Sequence[Spot], detailed: Sequence[LoneName]) -> bool:
    """Tell whether a brigade or a regiment is of a size that the roster's units have, or that no other heading has."""
    size = _size(spot.words)
    is_the_only_one = spot is not first and sum(_size(each.words) == size for each in alone) == 1
    return is_the_only_one or any(_size(row.spot.words) == size for row in detailed)


def _is_a_unit(name: str, army: Army) -> bool:
    called_so = type_of(name, army.charts.unit_types).name or fold(name).endswith((" bn", " hq", " coy"))
    return bool(called_so or names.exact(name, army.names)) and not names.exact(name, army.formations)


def _is_a_formation(name: str, below: LoneName, army: Army) -> bool:
    is_known = names.exact(name, army.formations) or fold(name) == fold(below.formation)
    return bool(is_known or name.endswith(":") or w.means_no_formation(name))


def _size(name: str) -> int:
    """Return how large a formation a name says that it is, from 1, or 0 if it says none."""
    sizes = (size for size, words in enumerate(_SIZES, 1) if not set(words).isdisjoint(words_of(name)))
    is_a_part = has_a_size(name) and not is_whole_name(f"a {words_of(name)[-1]}") and words_of(name)[0] not in _SIZES[2]
    return min(sizes, default=0) if is_whole_name(name) and not is_a_part else 0
