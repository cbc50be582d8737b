"""The Move screen, which adds up a path's cost. It is all formulas, so it needs no click."""

from turnsheet.engine.formulas import WHY
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.charts import schemas as t
from turnsheet.screens import top
from turnsheet.screens.blocks import Block, Fixed, Gap, Input, beside, stack
from turnsheet.screens.screen import Screen
from turnsheet.tables.shared import YES_NO

_STEPS = range(1, 15)  # of a path
_FEATURES = {"ground": "Hex or road", "other": "Other terrain", "side": "Hexside"}
_WHY_NOT = f'IFERROR({WHY}(),"Enable macros to use the calculator")'
_NO_PATH, _NO_ALLOWANCE = "Pick the terrain of each hex below", "Give the unit's allowance"
_GOING = f'IF({{going}}="",INDEX({t.CONDITIONS.name}[{w.TRAFFICABILITY}],1),{{going}})'
_ASKED = {
    "Movement type": Input("type", w.MOVEMENT_TYPES[0], w.MOVEMENT_TYPES, width=9),
    "Allowance": Input("allowance", width=9),
    "Trafficability, if not today's": Input("going", choices=w.TRAFFICABILITIES, width=9),
    "Partial SNAFU": Input("snafu", "No", YES_NO, width=9),
}


def screen(prefix: str) -> Screen:
    path = ",".join(map(_hexes_entered, _STEPS))
    is_empty = f"COUNTA({{ground_{_STEPS[0]}}}:{{side_{_STEPS[-1]}}})=0"
    cost = f'=IF({is_empty},"{_NO_PATH}",IFERROR({prefix}_MOVE({{type}},{path}),{_WHY_NOT}))'
    checked = f"IFERROR({prefix}_MOVE_CHECK({{type}},{{allowance}},{_GOING},{{snafu}},{path}),{_WHY_NOT})"
    check = f'=IF({{allowance}}="","{_NO_ALLOWANCE}",IF({is_empty},"",{checked}))'
    unit = stack(
        Fixed("The unit"),
        *(beside(Fixed(label, "name"), cell) for label, cell in _ASKED.items()),
        width=22,
    )
    answers = (
        beside(Fixed(label, "name", width=8, rows=2), Fixed(formula, "prompt", stored, rows=2), gap=1)
        for label, formula, stored in (("Cost", cost, _NO_PATH), ("Check", check, _NO_ALLOWANCE))
    )
    headings = beside(
        *(Fixed(heading, width=9) for heading in _FEATURES.values()),
        *(Fixed(heading, centred=True) for heading in ("Hexes", *w.TERRAIN_EFFECTS)),
    )
    hint = "Pick the terrain that the unit enters, a row for each hex. For several hexes alike, give their number."
    path_and_answers = stack(*answers, Gap(), headings, *map(_step, _STEPS))
    return Screen(
        "Move", stack(top.titled("Move calculator", hint), Gap(), beside(unit, path_and_answers, gap=1)), "look"
    )


def _hexes_entered(step: int) -> str:
    hexes = f"{{hexes_{step}}}"
    return f'IF({hexes}="","",{hexes}&" x ")&' + '&"+"&'.join(f"{{{feature}_{step}}}" for feature in _FEATURES)


def _step(step: int) -> Block:
    terrain = (Input(f"{feature}_{step}", choices_from=(t.TERRAIN.name, "Terrain"), width=9) for feature in _FEATURES)
    effects = (
        Fixed(_effect(f"{{ground_{step}}}:{{side_{step}}}", effect), "name", centred=True)
        for effect in w.TERRAIN_EFFECTS
    )
    return beside(*terrain, Input(f"hexes_{step}"), *effects)


def _effect(features: str, effect: str) -> str:
    def any_is(word: str) -> str:
        return f'SUMPRODUCT(COUNTIF({features},Terrain[Terrain])*(Terrain[{effect}]="{word}"))>0'

    return f'=IF(COUNTA({features})=0,"",IF({any_is("Yes")},"Yes",IF({any_is("Yes (1)")},"Yes (1)","No")))'
