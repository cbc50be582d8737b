"""The Terrain Effects chart, as the series' books print it."""

import re
from collections.abc import Sequence

from turnsheet.errors import Faults, counted, listed
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.activation.terrain import cost
from turnsheet.games.bcs.army.army import BcsMove
from turnsheet.games.bcs.players import Player
from turnsheet.games.bcs.printed.headed import Headed, Read
from turnsheet.tables.table import Cells
from turnsheet.tables.values import Cell, bare, fold, text, unmarked, yes_no

_FRACTIONS = {"½": "1/2", "¼": "1/4", "⅓": "1/3", "¾": "3/4"}
_USUAL_KIND = w.TERRAIN_KINDS[0]


def read_terrain(move: BcsMove, chart: Headed, _: Player) -> Read:
    faults, rows, guessed = Faults(), list[Cells](), list[str]()
    kinds = {fold(name): feature.kind for name, feature in move.charts.terrain.items()}
    barriers = {fold(name) for name, feature in move.charts.terrain.items() if feature.is_barrier}
    effects = _effect_columns(chart)
    for line in chart.rows:
        with faults.gathered():
            name = line[0].get(lambda cell: text(unmarked(cell)))
            prices = [line[place].get(_price) for place in chart.places.values()]
            kind = kinds.get(fold(name)) or _likely_kind(name, prices)
            if fold(name) not in kinds and kind != _USUAL_KIND:
                guessed.append(f"{name} is a {kind}")
            has = [line[effects[each]].get(_effect) if each in effects else "No" for each in w.TERRAIN_EFFECTS]
            rows.append([name, kind, *prices, *has, "Yes" if fold(name) in barriers else None])
    faults.refuse()
    in_words = f"{counted(len(rows), 'terrain')}, with {listed([*chart.places, *effects], 'and')}"
    if guessed:
        in_words += f". Check the Kind that is guessed: {listed(guessed, 'and')}"
    return Read(rows, in_words, chart.headings_but([0, *chart.places.values(), *effects.values()]))


def _effect_columns(chart: Headed) -> dict[str, int]:
    """Find the columns of the effects.

    A heading's first line can stand above it, and be out of step, so there only the order of the words counts.
    """
    free = [place for place in range(1, len(chart.headings)) if place not in chart.places.values()]
    found = {
        name: place for name in w.TERRAIN_EFFECTS for place in free if fold(name) in fold(chart.headings[place].value)
    }
    above = " ".join(fold(spot.value) for line in chart.above[-1:] for spot in line)
    named_above = [name for name in w.TERRAIN_EFFECTS if name not in found and fold(name) in above]
    named_above.sort(key=lambda name: above.index(fold(name)))
    still_free = [place for place in free if place not in found.values()]
    return found | dict(zip(named_above, still_free, strict=False))


def _price(value: Cell) -> str:
    words = text(unmarked(value)).replace("\u2044", "/")
    words = _FRACTIONS.get(words, words)
    cost(words)  # so that a refusal names the file's own cell
    return words


def _likely_kind(name: str, prices: Sequence[str]) -> str:
    if re.search(r"\b(road|track|trail|rr|rail\w*|highway)s?\b", fold(name)):
        return w.ROAD
    is_a_side = any(price.startswith("+") for price in prices) or re.search("river|stream|barrier|hexside", fold(name))
    return w.HEXSIDE if is_a_side else _USUAL_KIND


def _effect(value: Cell) -> str:
    if re.fullmatch(r"yes ?(\(1\)|¹)", fold(value)):
        return "Yes (1)"
    return "Yes" if bare(value) and yes_no(unmarked(value)) else "No"
