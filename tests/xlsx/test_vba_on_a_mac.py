"""A Mac's VBA refuses a whole module that names a member or an argument which its Excel lacks."""

import re

import pytest

from tests.support.excel import Excel
from turnsheet.games import GAMES
from turnsheet.hosts.excel import addin
from turnsheet.xlsx.macros import game_modules

# Members that Excel has had on both systems since before 2011. Anything else has to be late-bound.
ON_BOTH = {
    "Application": {
        "Calculate", "Calculation", "Caller", "EnableEvents", "GetOpenFilename", "International", "OperatingSystem",
        "OnTime", "Run", "ScreenUpdating", "StatusBar", "Volatile", "Workbooks",
    },
    "ThisWorkbook": {"Activate", "Date1904", "Names", "Saved", "Worksheets"},
    "ActiveWorkbook": {"FullName", "Name", "Sheets"},
    "Workbooks": {"Add", "Open"},
}  # fmt: skip
OUR_VBA = "\n".join(
    [*addin.own_modules().values(), *(code for r in GAMES.values() for code in game_modules(r).values())]
)


def test_nothing_that_a_mac_may_lack_is_early_bound():
    code = re.sub(r"^ *'.*|\"[^\"\n]*\"", "", OUR_VBA, flags=re.MULTILINE)
    for owner, members in ON_BOTH.items():
        assert set(re.findall(rf"\b{owner}\.(\w+)", code)) <= members
    assert set(re.findall(r"\bAs (?:New )?(\w+)", code)) <= {
        "Boolean",
        "Collection",
        "Date",
        "Double",
        "Long",
        "Object",
        "String",
    }
    assert {line.split()[0] for line in code.splitlines() if ":=" in line} <= {"program.MacroOptions", "If"}
    assert not re.search(r"\b(Declare|CreateObject|GetObject)\b", code)


@pytest.mark.parametrize("mac", [False, True])
def test_a_game_opens_describes_its_formulas_and_plays(game, mac):
    excel = Excel(game, mac=mac)
    excel.auto_open()
    assert (len(excel.described["PLS_AIR"][1]), excel.click("Next Turn")) == (0 if mac else 3, [])
