"""Puts a VBA project together from the sources in vba/ and the lines that each game's tables call for."""

import tempfile
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from pathlib import Path

import xlsxwriter
from pyopenvba import ExcelFile, VBAModuleKind

from turnsheet.engine.commands import Button
from turnsheet.engine.formulas import Formula, Param
from turnsheet.engine.rules import AnyRules
from turnsheet.xlsx import letters

MACROS_RUN = "TURNSHEET_MACROS_RUN"  # a formula that is an error while they are off
_READERS = {"value": "GivenValue", "date": "GivenDate", "list": "GivenList"}
_PLAYER = Param("player", "Left out, it is the first player", optional=True)


def source(name: str) -> str:
    return (files("turnsheet") / "vba" / name).read_text(encoding="ascii")


def literal(words: str) -> str:
    return '"' + words.replace('"', '""') + '"'


def macro_name(button: Button) -> str:
    return f"Click_{button.name}"


def project(modules: Mapping[str, str], sheets: int, classes: Mapping[str, str] | None = None) -> bytes:
    """The bytes of vbaProject.bin, with a document module for each of Sheet1, Sheet2 and so on."""
    return _project(tuple(modules.items()), sheets, tuple((classes or {}).items()))


@cache  # it is half the time of making a game
def _project(modules: tuple[tuple[str, str], ...], sheets: int, classes: tuple[tuple[str, str], ...]) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "project.xlsm"
        with xlsxwriter.Workbook(path) as blank:
            for _ in range(sheets):
                blank.add_worksheet()
        with ExcelFile(path) as file:
            vba = file.add_vba_project()
            for name, code in modules:
                vba.add_module(name, _crlf(code))
            for name, code in classes:
                vba.add_module(name, _crlf(code), kind=VBAModuleKind.other)
            file.save()
        with ExcelFile(path) as file:
            return bytes(file.vba_project_bytes())


def _crlf(code: str) -> str:
    return "".join(f"{line}\r\n" for line in code.splitlines())


def game_modules(rules: AnyRules) -> dict[str, str]:
    return {
        "Turnsheet": "\n".join(_entry_points(rules)),
        "TurnsheetLink": source("GameLink.bas"),
        "TurnsheetCalc": source("GameCalc.bas"),
        "TurnsheetLookup": source("GameLookup.bas"),
        "TurnsheetFormulas": rules.formula_vba(),
        "TurnsheetLetters": letters.module(),
    }


def _entry_points(rules: AnyRules) -> Iterator[str]:
    yield "' The buttons and formulas of this game.\nOption Explicit\n"
    yield "Private Sub Auto_Open()\n    GameOpened\nEnd Sub\n"
    yield f"Function {MACROS_RUN}()\n    Application.Volatile\n    {MACROS_RUN} = True\nEnd Function\n"
    for button in rules.all_buttons.values():
        yield f"Sub {macro_name(button)}()\n    SendClick {literal(button.name)}\nEnd Sub\n"
    for formula in rules.formulas:
        yield from _wrapper(formula)
    yield "Sub DescribeFormulas(Optional unlisted As Boolean)"
    for formula in rules.formulas:
        helps = ", _\n        ".join(literal(param.help) for param in _asked(formula))
        yield f"    Describe {literal(formula.name)}, {literal(formula.help)}, _\n        Array({helps})"
    yield "End Sub"


def _asked(formula: Formula) -> list[Param]:
    return [*formula.params, _PLAYER] if formula.by_player else [*formula.params]


def _check(value: str, param: Param) -> Iterator[str]:
    """What Param.checked does in Python."""
    if param.options:
        checked = f"OneOf({value}, {literal(param.label)}, {' & vbLf & '.join(map(literal, param.options))})"
    elif param.limits:
        checked = f"NumberOf({value}, {literal(param.label)}, {param.limits[0]}, {param.limits[1]})"
    else:
        return
    left_out = f'If Tidy({value}) = "" Then {value} = Empty Else ' if param.optional else ""
    yield f"        {left_out}{value} = {checked}"


def _wrapper(formula: Formula) -> Iterator[str]:
    """It is volatile because it passes its tables by itself, so Excel cannot know when they change."""
    signature = ", ".join(
        f"ParamArray {p.name}()" if p.kind == "list" else f"Optional {p.name}" if p.optional else p.name
        for p in _asked(formula)
    )
    values = [f"{_READERS[p.kind]}({'items' if p.kind == 'list' else p.name})" for p in formula.params]
    values += [
        f"TableValues({literal(spec.name)}{' & side' * (spec in formula.by_player)}, {literal(spec.title)})"
        for spec in formula.tables
    ]
    names = ", ".join(f"v{number}" for number in range(len(values)))
    yield f"Function {formula.name}({signature})"
    lists = [p.name for p in formula.params if p.kind == "list"]
    yield f"    Dim answer, {'side, ' * bool(formula.by_player)}{'items, ' if lists else ''}{names}"
    yield "    Application.Volatile\n    On Error GoTo failed"
    yield from (f"    items = {name}" for name in lists)
    if formula.by_player:
        yield f"    If Not IsMissing({_PLAYER.name}) Then side = TableEnding(GivenValue({_PLAYER.name}))"
    # Calc does not pass on that an argument is missing.
    guards = {number: f"If Not IsMissing({p.name}) Then " for number, p in enumerate(formula.params) if p.optional}
    yield from (f"    {guards.get(number, '')}v{number} = {value}" for number, value in enumerate(values))
    yield "    answer = Null"
    yield f"    If PythonAnswers() Then answer = Application.Run(AddInMacro({literal(formula.udf)}), {names})"
    yield "    If IsNull(answer) Then"
    for number, param in enumerate(formula.params):
        yield from _check(f"v{number}", param)
    yield f"        answer = {formula.twin}({names})\n    End If"
    yield f"    {formula.name} = answer\n    Exit Function\nfailed:\n    {formula.name} = Complaint()\nEnd Function\n"
