"""Puts a VBA project together from the sources in vba/ and the lines that each game's tables call for."""

import re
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
from turnsheet.engine.formulas import WHY, Find, FindOnDay, Formula, Param
from turnsheet.engine.rules import AnyRules
from turnsheet.tables.host import NAME_PREFIX
from turnsheet.tables.values import fold, tidy
from turnsheet.xlsx.buttons import PREFIX

MACROS_RUN = "TURNSHEET_MACROS_RUN"  # a formula that is an error while they are off
_READERS = {"value": "GivenValue", "date": "GivenDate", "day": "GivenDay", "list": "GivenValue"}
# Every sheet has the same, because a save in Calc forgets which module is which sheet's.
SHEET_EVENTS = """Private Sub Worksheet_Activate()
    TurnsheetSheetShown
End Sub

Private Sub Worksheet_SelectionChange(ByVal Target As Range)
    TurnsheetSelected
End Sub

Private Sub Worksheet_Change(ByVal Target As Range)
    TurnsheetChanged
End Sub

Private Sub Worksheet_BeforeDoubleClick(ByVal Target As Range, Cancel As Boolean)
    If TurnsheetIsLocked(Target) Then Cancel = True
End Sub
"""
_ABOUT_WHY = f"Why a formula has given an error, as in IFERROR(the formula, {WHY}())."
_BARE_ZERO = "Leave out the last comma. If you mean turn 0, put the 0 in quotes"
_PLAYER = Param("player", "Left out, it is the first player", optional=True)
# Latin, Greek and Cyrillic letters, spaces, ligatures, and the marks that have no width.
_CODES = (range(0x80, 0x530), range(0x1E00, 0x2070), range(0xFB00, 0xFB07), (0x1680, 0x3000, 0xFEFF))


def source(name: str) -> str:
    return (files("turnsheet") / "vba" / name).read_text(encoding="ascii")


def literal(words: str) -> str:
    return '"' + words.replace('"', '""') + '"'


def macro_name(button: Button) -> str:
    return PREFIX + button.name


def project(
    modules: Mapping[str, str], sheets: int, classes: Mapping[str, str] | None = None, sheet_code: str = ""
) -> bytes:
    """Return the bytes of vbaProject.bin, with a document module for each of Sheet1, Sheet2 and so on."""
    return _project(tuple(modules.items()), sheets, tuple((classes or {}).items()), sheet_code)


@cache  # it is half the time of making a game
def _project(
    modules: tuple[tuple[str, str], ...], sheets: int, classes: tuple[tuple[str, str], ...], sheet_code: str
) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "project.xlsm"
        with xlsxwriter.Workbook(path) as blank:
            for _ in range(sheets):
                blank.add_worksheet()
        with ExcelFile(path) as file:
            vba = file.add_vba_project()
            for kind, sources in ((VBAModuleKind.standard, modules), (VBAModuleKind.other, classes)):
                for name, code in sources:
                    vba.add_module(name, _as_stored(code), kind=kind)
            if sheet_code:
                for number in range(1, sheets + 1):
                    file.set_module(f"Sheet{number}", _as_stored(sheet_code))
            file.save()
        with ExcelFile(path) as file:
            return bytes(file.vba_project_bytes())


def _as_stored(code: str) -> str:
    return "".join(f"{line}\r\n" for line in code.splitlines())


def game_modules(rules: AnyRules) -> dict[str, str]:
    return {
        "Turnsheet": "\n".join(_entry_points(rules)),
        "TurnsheetLink": source("GameLink.bas"),
        "TurnsheetCalc": source("GameCalc.bas"),
        "TurnsheetLookup": source("GameLookup.bas"),
        "TurnsheetSheets": source("GameSheets.bas"),
        "TurnsheetFind": source("GameFind.bas"),
        "TurnsheetErrors": source("GameErrors.bas"),
        "TurnsheetCopies": source("GameCopies.bas"),
        "TurnsheetAnswers": "\n".join(_answers(rules)),
        "TurnsheetFormulas": _twins(rules),
        "TurnsheetLetters": _letters_module(),
    }


def _twins(rules: AnyRules) -> str:
    """Return the game's own VBA for its formulas. It must have a twin for each computed one, and for no other."""
    code = rules.formula_vba()
    twins = {name: len(re.findall(r"[^,]+", args)) for name, args in re.findall(r"(?m)^Function (\w+)\((.*)\)", code)}
    for formula in rules.formulas:
        needed = len(formula.params) + len(formula.tables)
        if formula.is_computed and twins.get(formula.twin) != needed:
            raise ValueError(f"{formula.name} needs the VBA function {formula.twin}, with {needed} arguments.")
        if not formula.is_computed and formula.twin in twins:
            raise ValueError(f"{formula.name} only looks something up, so delete the VBA function {formula.twin}.")
    return code


def _entry_points(rules: AnyRules) -> Iterator[str]:
    yield "' The buttons and formulas of this game.\nOption Explicit\n"
    yield "Private Sub Auto_Open()\n    GameOpened\nEnd Sub\n"
    yield f"Function {MACROS_RUN}()\n    Application.Volatile\n    {MACROS_RUN} = True\nEnd Function\n"
    yield f"Function {WHY}()\n    Application.Volatile\n    {WHY} = TheReason()\nEnd Function\n"
    for button in rules.all_buttons.values():
        does = f"ShowTable {literal(button.shows)}" if button.shows else f"SendClick {literal(button.name)}"
        if button.name == "next":  # a new turn is read from its top
            does += "\n    BackToTheTop"
        if button.cursor_to:
            does += f"\n    CursorTo {literal(NAME_PREFIX + button.cursor_to)}"
        yield f"Sub {macro_name(button)}()\n    {does}\nEnd Sub\n"
    for formula in rules.formulas:
        yield from _wrapper(formula)
    yield "Sub DescribeFormulas(Optional unlisted As Boolean)"
    yield f"    Describe {literal(WHY)}, {literal(_ABOUT_WHY)}, Array()"
    for formula in rules.formulas:
        helps = ", _\n        ".join(literal(param.help) for param in _asked(formula))
        yield f"    Describe {literal(formula.name)}, {literal(formula.help)}, _\n        Array({helps})"
    yield "End Sub"


def _asked(formula: Formula) -> list[Param]:
    return [*formula.params, _PLAYER] if formula.by_player else [*formula.params]


def _check(value: str, param: Param) -> Iterator[str]:
    """Yield the VBA for what Param.checked does in Python."""
    if param.options:
        checked = f"OneOf({value}, {literal(param.label)}, {' & vbLf & '.join(map(literal, param.options))})"
    elif param.limits:
        checked = f"NumberOf({value}, {literal(param.label)}, {param.limits[0]}, {param.limits[1]})"
    else:
        if param.label and not param.optional:
            yield f'        If Tidy({value}) = "" Then Wrong {literal(f"Give {param.label}")}'
        return
    left_out = f'If Tidy({value}) = "" Then {value} = Empty Else ' if param.optional else ""
    yield f"        {left_out}{value} = {checked}"


def _wrapper(formula: Formula) -> Iterator[str]:
    """Yield a formula's VBA function. It is volatile, since Excel cannot know when the tables that it reads change."""
    params = _asked(formula)
    signature = ", ".join(
        f"ParamArray {p.name}()" if p.kind == "list" else f"Optional {p.name}" if p.can_be_left_out else p.name
        for p in params
    )
    yield f"Function {formula.name}({signature})"
    yield f"    Dim given({max(len(params) - 1, 0)})\n    Application.Volatile\n    On Error GoTo failed"
    for place, param in enumerate(params):
        if param.kind == "list":
            yield f"    Dim items\n    items = {param.name}\n    given({place}) = GivenList(items)"
        elif param.can_be_left_out:  # Calc does not pass on that an argument is missing
            yield f"    If Not IsMissing({param.name}) Then given({place}) = Valued({param.name})"
            if param.zero_counts:
                yield f"    If Not IsMissing({param.name}) Then"
                yield f"        If IsLeftOut({param.name}) Then Wrong {literal(_BARE_ZERO)}\n    End If"
            for later in params[place + 1 : place + 2]:
                yield f"    If Not IsMissing({later.name}) Then"
                yield f"        If IsLeftOut({param.name}) Then given({place}) = Empty\n    End If"
        else:
            yield f"    given({place}) = Valued({param.name})"
    if formula.follows:
        yield f"    FailIfEdited Array({', '.join(map(literal, formula.follows))})"
    yield f"    {formula.name} = Answers({literal(formula.name)}, given)\n    Exit Function"
    yield f"failed:\n    {formula.name} = Failure()\nEnd Function\n"


def _answers(rules: AnyRules) -> Iterator[str]:
    yield "' This game's lists, and each formula's single answer.\nOption Explicit\nOption Private Module\n"
    lists = ", ".join(literal(NAME_PREFIX + name) for name in rules.screens.lists_to_pick_from)
    yield f"Function ListsToPickFrom()\n    ListsToPickFrom = Array({lists})\nEnd Function\n"
    yield "Function OneAnswer(formulaName As String, given)\n    On Error GoTo failed\n    Select Case formulaName"
    yield from (f"        Case {literal(each.name)}: OneAnswer = Ask_{each.name}(given)" for each in rules.formulas)
    yield "    End Select\n    Exit Function\nfailed:\n    OneAnswer = Failure()\nEnd Function\n"
    for formula in rules.formulas:
        yield from _asking(formula)


def _asking(formula: Formula) -> Iterator[str]:
    """Yield the VBA that gathers a formula's arguments and tables, and asks Python or else the twin."""
    values = [f"v{number}" for number in range(len(formula.params) + len(formula.tables))]
    names = ", ".join(values)
    yield f"Private Function Ask_{formula.name}(given)\n    Dim answer, {names}"
    if formula.by_player:
        yield f"    Dim side\n    side = TableEnding(GivenValue(given({len(formula.params)})))"
    for place, param in enumerate(formula.params):
        yield f"    v{place} = {_READERS[param.kind]}(given({place}))"
        if param.left_out:
            yield f'    If Tidy(v{place}) = "" Then v{place} = Ask_{param.left_out}(given)'
    for value, spec in zip(values[len(formula.params) :], formula.tables, strict=True):
        table = f"{literal(spec.name)}{' & side' if spec in formula.by_player else ''}, {literal(spec.title)}"
        if [param.name for param in formula.params[:1]] == ["unit"] and spec.headings[0] == "Unit":
            yield f'    {value} = TableWith({table}, "Unit", v0)'
        else:
            yield f"    {value} = TableValues({table})"
    yield "    answer = Null"
    yield f"    If PythonAnswers() Then answer = Application.Run(AddInMacro({literal(formula.udf)}), {names})"
    yield "    FailIfError answer\n    If IsNull(answer) Then"
    for value, param in zip(values, formula.params, strict=False):
        yield from _check(value, param)
    yield f"        answer = {_twin_call(formula, values)}\n    End If\n    Ask_{formula.name} = answer\nEnd Function\n"


def _twin_call(formula: Formula, values: list[str]) -> str:
    """Return the VBA that answers without Python, from the variables that have the arguments and then the tables."""
    if isinstance(formula.function, FindOnDay):
        return f"FoundOnDay({_find_arguments(formula, formula.function.find, values)}, {formula.function.year})"
    if isinstance(formula.function, Find):
        return f"FoundIn({_find_arguments(formula, formula.function, values)})"
    return f"{formula.twin}({', '.join(values)})"


def _find_arguments(formula: Formula, find: Find, values: list[str]) -> str:
    *asked, table = values
    columns, where = (f"Array({', '.join(map(literal, each))})" for each in (find.columns, find.where))
    title, gives, if_empty = literal(formula.tables[0].title), literal(find.gives), literal(find.if_empty)
    return f"{table}, {title}, {gives}, {columns}, {where}, {if_empty}, Array({', '.join(asked)})"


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
