"""Puts a VBA project together from the sources in vba/ and the lines that each game's tables call for."""

import tempfile
import textwrap
import unicodedata
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from itertools import chain
from pathlib import Path

import xlsxwriter
from pyopenvba import ExcelFile, VBAModuleKind

from turnsheet.engine.commands import Button
from turnsheet.engine.formulas import Formula, Param
from turnsheet.engine.rules import AnyRules
from turnsheet.tables.values import fold, tidy

MACROS_RUN = "TURNSHEET_MACROS_RUN"  # a formula that is an error while they are off
_READERS = {"value": "GivenValue", "date": "GivenDate", "list": "GivenList"}
_PLAYER = Param("player", "Left out, it is the first player", optional=True)
# Latin, Greek and Cyrillic letters, spaces, ligatures, and the marks that have no width.
_CODES = (range(0x80, 0x530), range(0x1E00, 0x2070), range(0xFB00, 0xFB07), (0x1680, 0x3000, 0xFEFF))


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
            for kind, sources in ((VBAModuleKind.standard, modules), (VBAModuleKind.other, classes)):
                for name, code in sources:
                    vba.add_module(name, "".join(f"{line}\r\n" for line in code.splitlines()), kind=kind)
            file.save()
        with ExcelFile(path) as file:
            return bytes(file.vba_project_bytes())


def game_modules(rules: AnyRules) -> dict[str, str]:
    return {
        "Turnsheet": "\n".join(_entry_points(rules)),
        "TurnsheetLink": source("GameLink.bas"),
        "TurnsheetCalc": source("GameCalc.bas"),
        "TurnsheetLookup": source("GameLookup.bas"),
        "TurnsheetFormulas": rules.formula_vba(),
        "TurnsheetLetters": _letters_module(),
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
    """The VBA for what Param.checked does in Python."""
    if param.options:
        checked = f"OneOf({value}, {literal(param.label)}, {' & vbLf & '.join(map(literal, param.options))})"
    elif param.limits:
        checked = f"NumberOf({value}, {literal(param.label)}, {param.limits[0]}, {param.limits[1]})"
    else:
        return
    left_out = f'If Tidy({value}) = "" Then {value} = Empty Else ' if param.optional else ""
    yield f"        {left_out}{value} = {checked}"


def _wrapper(formula: Formula) -> Iterator[str]:
    """A formula's VBA function. It is volatile, since Excel cannot know when the tables that it passes change."""
    signature = ", ".join(
        f"ParamArray {p.name}()" if p.kind == "list" else f"Optional {p.name}" if p.optional else p.name
        for p in _asked(formula)
    )
    values = [f"{_READERS[p.kind]}({'items' if p.kind == 'list' else p.name})" for p in formula.params]
    for spec in formula.tables:
        ending = " & side" if spec in formula.by_player else ""
        values.append(f"TableValues({literal(spec.name)}{ending}, {literal(spec.title)})")
    names = ", ".join(f"v{number}" for number in range(len(values)))
    yield f"Function {formula.name}({signature})"
    lists = [p.name for p in formula.params if p.kind == "list"]
    yield f"    Dim answer, {'side, ' if formula.by_player else ''}{'items, ' if lists else ''}{names}"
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


def _letters_module() -> str:
    """VBA for comparing names as `fold` does: what letters are tidied and folded to, as ' CODE=CODE+CODE' in hex."""
    letters = list(map(chr, chain(*_CODES)))
    tidied = {letter: tidy(f"a{letter}a")[1:-1] for letter in letters if not letter.isprintable()}
    # Decomposed, so that a letter and an accent typed apart equal the two as one character.
    folded = {letter: unicodedata.normalize("NFD", fold(letter)) for letter in letters if letter.isprintable()}
    lines = ["' Made from Python's own rules when this workbook was built.", "Option Explicit\nOption Private Module\n"]
    return "\n".join([*lines, *_letter_list("TidiedLetters", tidied), *_letter_list("FoldedLetters", folded)])


def _letter_list(name: str, letters: dict[str, str]) -> Iterator[str]:
    entries = (
        f"{ord(letter):X}={'+'.join(f'{ord(each):X}' for each in becomes)}"
        for letter, becomes in letters.items()
        if becomes != letter
    )
    yield f"Function {name}() As String\n    Dim found As String"
    yield from (f'    found = found & " {line}"' for line in textwrap.wrap(" ".join(entries), 900))
    yield f'    {name} = found & " "\nEnd Function\n'
