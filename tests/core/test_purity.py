import ast
from pathlib import Path

import pytest

import turnsheet

PACKAGE = Path(turnsheet.__file__).parent
SPREADSHEETS = {"openpyxl", "xlwings", "xlsxwriter", "pandas", "lxml", "pyopenvba", "uno"}


def imports(folder):
    found = set()
    for path in folder.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                found |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                found |= {f"{node.module}.{alias.name}" for alias in node.names}
    assert found
    return found


@pytest.mark.parametrize("folder", ["core", "games"])
def test_the_rules_know_no_spreadsheet_or_host(folder):
    outside = {name for name in imports(PACKAGE / folder) if name.split(".")[0] in {*SPREADSHEETS, "turnsheet"}}
    assert {".".join(name.split(".")[:2]) for name in outside} <= {"turnsheet.core", f"turnsheet.{folder}"}


@pytest.mark.parametrize("folder", ["core", "hosts", "builder", "exchange", "machine"])
def test_the_shared_parts_know_neither_game(folder):
    named = {name for name in imports(PACKAGE / folder) if name.startswith("turnsheet.games")}
    assert named <= {"turnsheet.games.GAMES", "turnsheet.games.FORMULAS"}
