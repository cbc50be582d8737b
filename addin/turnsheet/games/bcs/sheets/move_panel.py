"""The move calculator. It is all formulas, so it needs no click."""

from collections.abc import Iterator

from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.charts import schemas as t
from turnsheet.tables.layout import Loose
from turnsheet.tables.shared import YES_NO
from turnsheet.tables.table import column_letters

WIDTHS = (14, 14, 11, 6, 7, 8, 5)
_ROWS = 14  # of a path
_NO_MACROS = "Enable macros to use the calculator"


def cells(prefix: str, top: int, left: int) -> Iterator[Loose]:
    yield Loose(top, left, "Move calculator", "header", span=len(WIDTHS))
    asked = (
        ("Movement type", w.MOVEMENT_TYPES[0], w.MOVEMENT_TYPES),
        ("Allowance", None, ()),
        ("Trafficability", w.TRAFFICABILITIES[0], w.TRAFFICABILITIES),
        ("Partial SNAFU", "No", YES_NO),
    )
    for row, (label, value, choices) in enumerate(asked, top + 1):
        yield Loose(row, left, label)
        yield Loose(row, left + 1, value, "input", choices=choices)
    ground, other, side, hexes = map(column_letters, range(left + 1, left + 5))
    terms, rows = [f"{other}{row}" for row in range(top + 2, top + 6)], range(top + 10, top + 10 + _ROWS)  # from 1
    path = ",".join(f'IF({hexes}{r}="","",{hexes}{r}&" x ")&{ground}{r}&"+"&{other}{r}&"+"&{side}{r}' for r in rows)
    no_path, no_allowance = "Pick the terrain of each hex below", "Give the allowance above"
    empty = f"COUNTA({ground}{rows[0]}:{side}{rows[-1]})=0"
    cost = f'=IF({empty},"{no_path}",IFERROR({prefix}_MOVE({terms[0]},{path}),"{_NO_MACROS}"))'
    checked = f'IFERROR({prefix}_MOVE_CHECK({",".join(terms)},{path}),"{_NO_MACROS}")'
    check = f'=IF({terms[1]}="","{no_allowance}",IF({empty},"",{checked}))'
    for row, label, formula, stored in ((top + 5, "Cost", cost, no_path), (top + 6, "Check", check, no_allowance)):
        yield Loose(row, left, label)
        yield Loose(row, left + 1, formula, "answer", stored, span=len(WIDTHS) - 1)
    for column, heading in enumerate(("Hex or road", "Other terrain", "Hexside", "Hexes", *w.TERRAIN_EFFECTS), left):
        yield Loose(rows[0] - 2, column, heading, "header")
    for row in rows:
        for column in range(left, left + 3):
            yield Loose(row - 1, column, None, "input", choices_from=(t.TERRAIN, "Terrain"))
        yield Loose(row - 1, left + 3, None, "input")
        for column, effect in enumerate(w.TERRAIN_EFFECTS, left + 4):
            yield Loose(row - 1, column, _effect(f"{ground}{row}:{side}{row}", effect), "result")


def _effect(features: str, effect: str) -> str:
    def any_is(word: str) -> str:
        return f'SUMPRODUCT(COUNTIF({features},Terrain[Terrain])*(Terrain[{effect}]="{word}"))>0'

    return f'=IF(COUNTA({features})=0,"",IF({any_is("Yes")},"Yes",IF({any_is("Yes (1)")},"Yes (1)","No")))'
