"""The build holds each formula to one twin, and a released workbook's formulas go on answering."""

import pytest
from msgspec.structs import replace

from tests.support.excel import Excel
from tests.support.saved import FOLDER, copy_of
from turnsheet.games import GAMES
from turnsheet.xlsx.macros import game_modules

PATROL = GAMES["last-patrol"]


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("Function Own_RANGE(", "Function Own_REACH(", "TLP_RANGE needs the VBA function Own_RANGE"),
        ("Own_RANGE(hexes, ", "Own_RANGE(", "Own_RANGE, with 4 arguments"),
        ("Function Own_RANGE(", "Function Own_WINNER(now)\nEnd Function\nFunction Own_RANGE(", "delete .* Own_WINNER"),
    ],
)
def test_the_build_refuses_a_twin_that_is_missing_or_needless(old, new, complaint):
    code = PATROL.formula_vba().replace(old, new)
    with pytest.raises(ValueError, match=complaint):
        game_modules(replace(PATROL, formula_vba=lambda: code))


@pytest.mark.parametrize("release", ["format-1", "format-2", "format-2-edition-3"])
def test_a_released_workbook_answers_beside_todays_add_in(release, tmp_path):
    excel = Excel(copy_of(FOLDER / release / "pls.xlsm", tmp_path))
    assert excel.formula("PLS_ALLOTMENT", "Secondary", "5 Jan") == 2
    assert ["711 Inf Div HQ", "711 Inf Div", "C"] in excel.formula("PLS_ARRIVALS", "3 Jan")
    assert excel.formula("PLS_MOVE", "Truck", "Primary Road", "Open") == 2.25
    assert excel.formula("PLS_MOVE_CHECK", "Leg", 1, "Normal", "No", "Open") == "Allowed: 1 of 1"
    assert excel.formula("PLS_AIR", "Poor", 6) == 1
    assert excel.udf_calls == ["turnsheet_pls_air"]


def test_so_does_a_released_campaign(tmp_path):
    excel = Excel(copy_of(FOLDER / "format-2-edition-3" / "campaign.xlsm", tmp_path))
    assert excel.formula("BCS_MOVE", "Leg", "").startswith("#Name the terrain of each hex")
    assert excel.formula("BCS_MOVE_CHECK", "Leg", 1, "Normal", "No", "").startswith("#Name the terrain of each hex")
