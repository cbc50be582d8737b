"""Builds turnsheet.xlam from the xlwings that is installed, so that its VBA and its Python match."""

import io
import re
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

import xlsxwriter
from lxml import etree

from turnsheet.errors import Refusal
from turnsheet.games import FORMULAS
from turnsheet.migrate.formulas import RETIRED_UDFS
from turnsheet.tables import limits
from turnsheet.tables.host import Area
from turnsheet.xlsx.build import CREATED
from turnsheet.xlsx.macros import literal, project, source
from turnsheet.xlsx.package import Package
from turnsheet.xlsx.reading import read_blocks

NAME = "turnsheet.xlam"
SETTINGS_SHEET = "turnsheet.conf"
_RIBBON = "customUI/customUI14.xml"
_RIBBON_LINK = "http://schemas.microsoft.com/office/2007/relationships/ui/extensibility"


def xlwings_folder() -> Path:
    spec = find_spec("xlwings")
    if spec is None or spec.origin is None:
        raise Refusal("xlwings is not installed in this Python. Install Turnsheet again.")
    return Path(spec.origin).parent


def settings(interpreter: str, module: str) -> dict[str, str]:
    """Return a value for every key that xlwings' VBA asks for, so that no .conf file has a say."""
    return dict.fromkeys(re.findall(r'GetConfig\("([^"]+)"', module), "") | {
        "INTERPRETER": interpreter,
        "INTERPRETER_WIN": interpreter,
        "INTERPRETER_MAC": interpreter,
        "ADD_WORKBOOK_TO_PYTHONPATH": "false",
        "UDF MODULES": "turnsheet.udfs",
        "USE UDF SERVER": "True",
        "DEBUG UDFS": "False",
        "SHOW CONSOLE": "False",
        "SHOW_ERROR_POPUPS": "True",
        "TEMP DIR": "%TEMP%",
    }


def own_modules() -> dict[str, str]:
    return {
        "TurnsheetButtons": source("AddInButtons.bas"),
        "TurnsheetDialogs": source("AddInDialogs.bas"),
        "TurnsheetFiles": source("AddInFiles.bas"),
        "TurnsheetPython": source("AddInPython.bas"),
        "TurnsheetTables": source("AddInTables.bas"),
        "TurnsheetUdfs": "\n".join(_udf_wrappers()),
    }


def _xlwings_module() -> str:
    """xlwing' VBA, named for this add-in, and without its error dialogs and its command for the server."""
    code = (xlwings_folder() / "xlwings_custom_addin.bas").read_text(encoding="cp1252")
    for pattern, ours in (
        (r'(Const PROJECT_NAME As String = )"\w+"', r'\1"turnsheet"'),
        (r"^Function XLPyCommand\(.*?^End Function", ""),
        (r"^Sub ShowError\(.*?^End Sub", ""),
        (r'MsgBox "To enable RunPython[^\n]*', "PythonFailed"),  # a Mac that lacks the AppleScript
    ):
        code, found = re.subn(pattern, ours, code, flags=re.MULTILINE | re.DOTALL)
        if found != 1:
            raise Refusal("The installed xlwings has an add-in module that Turnsheet does not know. Upgrade Turnsheet.")
    return code


def build(interpreter: str) -> bytes:
    folder, theirs = xlwings_folder(), _xlwings_module()
    modules = {"xlwings": theirs, **own_modules()}
    classes = {"Dictionary": (folder / "addin" / "Dictionary.cls").read_text(encoding="cp1252")}
    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"in_memory": True}) as book:
        book.set_properties({"title": "Turnsheet", "author": "Turnsheet", "created": CREATED})
        book.add_vba_project(io.BytesIO(project(modules, 1, classes)), is_stream=True)
        sheet, as_text = book.add_worksheet(SETTINGS_SHEET), book.add_format({"num_format": "@"})
        for row, pair in enumerate(settings(interpreter, theirs).items()):
            sheet.write_row(row, 0, pair, as_text)  # text, since a French Excel would store Faux
    package = Package(NAME, out.getvalue())
    package.set_type("application/vnd.ms-excel.addin.macroEnabled.main+xml")
    links = package.edit("_rels/.rels")
    etree.SubElement(links, links[0].tag, Id="ribbon", Type=_RIBBON_LINK, Target=_RIBBON)
    package.put(_RIBBON, source("ribbon.xml").encode())
    return package.packed()


def interpreter_in(data: bytes) -> str:
    """Return the Python that a built add-in starts."""
    rows, _ = next(read_blocks(Package(NAME, data), [Area(SETTINGS_SHEET, 1, 1, limits.TABLE_ROWS, 2)]))
    return next(str(value) for key, value in rows if key == "INTERPRETER")


def _udf_wrappers() -> Iterator[str]:
    yield "' Each gives Null when Python cannot answer, and the game then looks the answer up itself."
    yield "Option Explicit\nOption Private Module\n"
    for formula in FORMULAS:
        params = ", ".join(formula.udf_params)
        target = f'"turnsheet.udfs", {literal(formula.udf)}'
        call = f"XLPy.CallUDF({target}, Array({params}), ActiveWorkbook, Application.Caller)"
        yield f"Function {formula.udf}({params})"
        yield f"    {formula.udf} = Null\n    On Error GoTo failed"
        yield f"    If PythonIsFree() Then {formula.udf} = {call}"
        yield "failed:\nEnd Function\n"
    for name, arguments in RETIRED_UDFS.items():
        params = ", ".join(f"unused{number}" for number in range(arguments))
        yield f"Function {name}({params})\n    {name} = Null\nEnd Function\n"
