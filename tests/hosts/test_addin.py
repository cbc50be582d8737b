import importlib.util
import io
import re
import sys
from types import SimpleNamespace
from unittest import mock

import pytest
import xlwings
from pyopenvba import ExcelFile
from pyopenvba.interpreter._parse import parse_module

from tests.support.excel import built_add_in
from tests.support.files import findings, parts
from turnsheet.games import FORMULAS
from turnsheet.hosts.excel import addin


@pytest.fixture
def xlwings_udfs():
    """xlwings' Windows-only UDF module, loaded with blanks in place of pywin32."""
    blanks = {name: mock.MagicMock() for name in ("pythoncom", "pywintypes", "win32com", "win32com.client")}
    with mock.patch.dict(sys.modules, blanks):
        yield fresh_import("xlwings.udfs")


def fresh_import(name):
    spec = importlib.util.find_spec(name)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@pytest.fixture
def our_udfs(xlwings_udfs):
    with mock.patch.multiple(xlwings, func=xlwings_udfs.xlfunc, arg=xlwings_udfs.xlarg):
        return fresh_import("turnsheet.udfs")


def test_the_udf_wrappers_call_python_as_xlwings_own_generator_would(xlwings_udfs, our_udfs):
    theirs = io.StringIO()
    xlwings_udfs.generate_vba_wrapper("turnsheet.udfs", our_udfs, theirs, SimpleNamespace(Name=addin.NAME))

    def essentials(code):
        return sorted(re.findall(r"^Function \w+\(.*\)|\w+ = XLPy\.CallUDF\(.*Application\.Caller\)", code, re.M))

    ours = [line for line in essentials(built_add_in()[1]["TurnsheetUdfs"]) if "(unused0, " not in line]
    assert ours == essentials(theirs.getvalue())
    assert len(essentials(theirs.getvalue())) == 2 * len(FORMULAS)


def test_xlwings_hands_a_udf_its_tables_as_rows(our_udfs):
    args = our_udfs.turnsheet_pls_air.__xlfunc__["args"]
    assert [(arg["name"], arg["options"]) for arg in args] == [
        ("weather", {}),
        ("die", {}),
        ("AirPoints_table", {"ndim": 2}),
        ("Pools_table", {"ndim": 2}),
    ]


def test_the_add_in_is_valid_and_its_vba_parses():
    path, modules = built_add_in()
    assert findings(path) == []
    with ExcelFile(path) as file:
        assert file.validate() == []
    assert b"addin.macroEnabled" in parts(path)["[Content_Types].xml"]
    assert 'PROJECT_NAME As String = "turnsheet"' in modules["xlwings"]
    assert "Dictionary" in modules
    ours = [each.name for name in addin.own_modules() for each in parse_module(modules[name], name=name).procedures]
    theirs = set(re.findall(r"(?:Sub|Function) (\w+)", modules["xlwings"]))
    names = [name.lower() for name in (*ours, *theirs)]
    assert len(names) == len(set(names))  # two of one name would not compile


def test_every_key_that_xlwings_asks_for_is_set_as_text():
    path, modules = built_add_in()
    strings = parts(path)["xl/sharedStrings.xml"].decode()
    asked = set(re.findall(r'GetConfig\("([^"]+)"', modules["xlwings"]))
    assert {"INTERPRETER_WIN", "PYTHONPATH", "CONDA PATH", "LICENSE_KEY"} <= asked
    assert [key for key in asked if f"<t>{key}</t>" not in strings] == []
    assert b't="b"' not in parts(path)["xl/worksheets/sheet1.xml"]
    assert addin.settings("p", modules["xlwings"])["ADD_WORKBOOK_TO_PYTHONPATH"] == "false"
