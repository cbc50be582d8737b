"""The move calculator beside the Terrain Effects chart. It is all formulas, so it needs no click."""

from collections.abc import Iterator

from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.charts import schemas as t
from turnsheet.tables.layout import Loose
from turnsheet.tables.shared import YES_NO

LEFT = 9  # column J
WIDTHS = (17, 17, 14, 7, 9, 9, 8)
_FIRST, _ROWS = 12, 14  # the path's first row, as the sheet numbers it, and its rows
_NO_MACROS = "Enable macros to use the calculator"


def cells(prefix: str) -> Iterator[Loose]:
    yield Loose(2, LEFT, "Move calculator", "heading")
    asked = (
        ("Movement type", w.MOVEMENT_TYPES[0], w.MOVEMENT_TYPES),
        ("Allowance", None, ()),
        ("Trafficability", w.TRAFFICABILITIES[0], w.TRAFFICABILITIES),
        ("Partial SNAFU", "No", YES_NO),
    )
    for row, (label, value, choices) in enumerate(asked, 3):
        yield Loose(row, LEFT, label)
        yield Loose(row, LEFT + 1, value, "input", choices=choices)
    last = _FIRST + _ROWS - 1
    path = ",".join(f'IF(M{row}="","",M{row}&" x ")&J{row}&"+"&K{row}&"+"&L{row}' for row in range(_FIRST, last + 1))
    no_path, no_allowance = "Pick the terrain of each hex below", "Give the allowance above"
    empty = f"COUNTA(J{_FIRST}:L{last})=0"
    cost = f'=IF({empty},"{no_path}",IFERROR({prefix}_MOVE(K4,{path}),"{_NO_MACROS}"))'
    check = (
        f'=IF(K5="","{no_allowance}",IF({empty},"",IFERROR({prefix}_MOVE_CHECK(K4,K5,K6,K7,{path}),"{_NO_MACROS}")))'
    )
    for row, label, formula, stored in ((7, "Cost", cost, no_path), (8, "Check", check, no_allowance)):
        yield Loose(row, LEFT, label)
        yield Loose(row, LEFT + 1, formula, "answer", stored, span=6)
    for column, heading in enumerate(("Hex or road", "Other terrain", "Hexside", "Hexes", *w.TERRAIN_EFFECTS), LEFT):
        yield Loose(_FIRST - 2, column, heading, "header")
    for row in range(_FIRST, last + 1):
        for column in range(LEFT, LEFT + 3):
            yield Loose(row - 1, column, None, "input", choices_from=(t.TERRAIN, "Terrain"))
        yield Loose(row - 1, LEFT + 3, None, "input")
        for column, effect in enumerate(w.TERRAIN_EFFECTS, LEFT + 4):
            yield Loose(row - 1, column, _effect(row, effect), "result")


def _effect(row: int, effect: str) -> str:
    def any_is(word: str) -> str:
        return f'SUMPRODUCT(COUNTIF(J{row}:L{row},Terrain[Terrain])*(Terrain[{effect}]="{word}"))>0'

    return f'=IF(COUNTA(J{row}:L{row})=0,"",IF({any_is("Yes")},"Yes",IF({any_is("Yes (1)")},"Yes (1)","No")))'
