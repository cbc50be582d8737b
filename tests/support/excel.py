"""As near to Excel as a machine without it gets: pyOpenVBA runs the shipped VBA, on its model of Excel.

The game and the add-in each have their own VBA project. xlwings' own module needs a DLL or AppleScript,
so a stand-in hands RunPython's command, and XLPy's UDF calls, to this Python. wine_excel.py runs the real one.

Its clock moves only as the player waits. A Mac's Python starts once the macro has ended, because xlwings'
AppleScript puts it into the background.
"""

import importlib
import re
import tempfile
import webbrowser
import zipfile
from datetime import datetime, timedelta
from functools import cache
from pathlib import Path
from unittest import mock

import xlwings
from pyopenvba import ExcelFile
from pyopenvba.apps.excel import ExcelApplication, _autofill, _autofilter, _dimensions, _model, _tables, _visible
from pyopenvba.apps.excel._bridge import ExcelBridge
from pyopenvba.exceptions import VBARuntimeError
from pyopenvba.formula._calc import registry
from pyopenvba.interpreter._objects import MemberSpec, VBAObject, member, method
from pyopenvba.interpreter._runtime import Interpreter
from pyopenvba.interpreter._values import EMPTY, MISSING, VBAErrorValue

from tests.support import shortcuts
from tests.support.com import from_vba, to_vba
from tests.support.engine import Book
from turnsheet.engine.commands import SHARED_BUTTONS
from turnsheet.games import GAMES
from turnsheet.hosts.excel import addin, calls
from turnsheet.hosts.excel.window import ExcelWindow
from turnsheet.tables.host import Area

ERRORS = {2015: "#VALUE!", 2042: "#N/A"}
_STAND_IN = """
Function RunPython(PythonCommand As String)
    Python.Execute PythonCommand
End Function
Function XLPy()
    Set XLPy = Python
End Function
Function WScript()
    Set WScript = Python
End Function
"""


@cache
def built_add_in():
    path = Path(tempfile.mkdtemp()) / addin.NAME
    path.write_bytes(addin.build("python"))
    with ExcelFile(path) as file:
        return path, file.vba_modules()


class _Application(_model.Application):
    """The members that pyOpenVBA lacks, as Microsoft's VBA reference describes them."""

    vba_type_name = "Application"

    @member
    def OperatingSystem(self):
        return "Macintosh (Intel) Version 14.5" if self.excel.mac else "Windows (64-bit) NT 10.00"

    @member
    def Caller(self):
        return EMPTY

    @method
    def International(self, Index=MISSING):
        return {5: self.excel.list_separator}[Index]

    @method
    def GetOpenFilename(self):
        return str(self.excel.chosen_file) if self.excel.chosen_file else False

    @method
    def MacroOptions(self, Macro=MISSING, Description=MISSING, Category=MISSING, ArgumentDescriptions=MISSING):
        if ArgumentDescriptions is MISSING:
            self.excel.described[Macro] = (Description, [])
        elif self.excel.mac:  # OfficeDev/VBA-content issue 442
            raise VBARuntimeError(448, "Named argument not found")
        else:
            self.excel.described[Macro] = (self.excel.described[Macro][0], from_vba(ArgumentDescriptions))

    @method
    def OnTime(self, EarliestTime=MISSING, Procedure=MISSING):
        """It runs once that time has come and Excel is ready, which is after the click's macros."""
        self.excel.timers.append((from_vba(EarliestTime), Procedure))

    @method
    def Run(self, Macro=MISSING, *args):
        return self.excel.run_vba(Macro, *args)


class _Workbooks(_model.Workbooks):
    vba_type_name = "Workbooks"

    @method
    def Open(self, Filename=MISSING):
        """It does not run Auto_Open."""
        self.application.excel.before_open(Path(Filename))
        book = super().Open(Filename)
        book.__class__ = _Workbook
        return book


class _Workbook(_model.Workbook):
    vba_type_name = "Workbook"
    read_only, project = False, None

    @method
    def RunAutoMacros(self, Which=MISSING):
        assert int(Which) == 1  # xlAutoOpen
        self.application.excel.project_of(self).run("Auto_Open", module="Turnsheet")

    @member
    def Date1904(self):
        return False

    @member
    def FullName(self):
        excel, place = self.application.excel, super().FullName()
        if excel.web_address and self is excel.workbook:
            return excel.web_address
        return Path(place).as_posix() if excel.mac else place

    @method
    def SaveCopyAs(self, Filename=MISSING):
        name, folder = self.name, self.path
        self.vba_get("SaveAs", [Filename])
        self.name, self.path = name, folder

    @member
    def ReadOnly(self):
        return self.read_only


class _TableFilter(_autofilter.AutoFilter):
    """pyOpenVBA has measured Excel's filters on a sheet, and has none for a table. So a table uses its sheet's."""

    def __init__(self, table):
        super().__init__(table.sheet)
        self.corner = table.table.area.top, table.table.area.left

    @member
    def FilterMode(self):
        return _visible.filtering(self.sheet) and (self.state().area.top, self.state().area.left) == self.corner


def _load_filters(workbook):
    """Puts each sheet on which the file has a filtered table into filter mode. Gives the filters by table."""
    found = {}
    for sheet in workbook.sheets_:
        for table in sheet.tables:
            if element := re.search(r"<autoFilter[^>]*[^/]>.*</autoFilter>", table.xml):
                found[table.name] = sheet.auto_filter = _autofilter.read_filter(sheet, element[0])
    return found


def _is_hidden(lines):
    (area, are_rows), dims = _dimensions._whole(lines), _dimensions._dims(lines)
    return dims.row_hidden(area.top) if are_rows else dims.column_hidden(area.left)


_tables.ListObject._vba_members["autofilter"] = MemberSpec("AutoFilter", "property", getter=_TableFilter)
# pyOpenVBA declines to fill in a column that has a format of its own. The cells that we fill from have theirs.
_autofill._check_modelled = lambda *areas: None
# To tell whether a row is hidden it also asks its height, which it declines to give once wrapped text has changed.
_dimensions.read_hidden = _is_hidden
shortcuts.take()


@registry.function("INFO", registry.V)
def _info(context, what):
    """pyOpenVBA lacks it. This is Microsoft's answer for Windows."""
    return {"system": "pcdos"}[what]


class _Python(VBAObject):
    def __init__(self, excel):
        self.excel = excel

    @method
    def Execute(self, command):
        self.excel.commands.append(command)
        if self.excel.python_runs and self.excel.mac:
            self.excel.pythons.append(command)
        elif self.excel.python_runs:
            self.excel.run_python(command)

    @method
    def Run(self, command, window, wait):
        """WScript.Shell's, which opens a document in its own program."""
        self.excel.shown_by_excel.append(page := Path(command.strip('"')))
        if not webbrowser.open(page.as_uri()):
            raise VBARuntimeError(-2147023741, "No application is associated with the specified file")

    @method
    def Exec(self, statement):
        """The add-in's check that the server is there."""

    @method
    def CallUDF(self, module, name, args, workbook, caller):
        self.excel.udf_calls.append(name)
        clean = self.excel.book.app.engine.impl.clean_value_data
        values = [clean(arg, datetime, None, None, False) if isinstance(arg, list) else arg for arg in from_vba(args)]
        return to_vba(getattr(importlib.import_module(module), name)(*values))


class _GameBridge(ExcelBridge):
    def __init__(self, book):
        super().__init__(book.application)
        self.book = book

    def global_object(self, name):
        if name == "thisworkbook":
            return self.book
        # Without Option Explicit, VBA reads an unknown name as Empty. pyOpenVBA refuses it.
        return EMPTY if name == "thiscomponent" else super().global_object(name)


class _AddInBridge(ExcelBridge):
    def global_object(self, name):
        return _Python(self.application.excel) if name == "python" else super().global_object(name)


class Excel:
    """An Excel with one game open in it."""

    def __init__(self, path, mac=False, add_in=True):
        xlwings.utils.fullname_url_to_local_path.cache_clear()  # each Excel has a Python of its own
        self.path, self.mac = Path(path), mac
        self.list_separator, self.chosen_file, self.python_runs = ",", None, True
        self.commands, self.udf_calls, self.described = [], [], {}
        self.now, self.timers = datetime(2026, 1, 2, 20), []  # and the macros that OnTime has set
        self.pythons = []  # on a Mac, those that are still starting
        self.python_is_late = False  # so that they start only when the test says so
        self.refusals = []  # Apple's errors for the next calls
        self.shown_by_excel = []  # web pages
        self.calls = []  # every call that Python makes into Excel
        self.web_address = None  # what Excel calls a workbook in the cloud
        self.dialog_seconds = 0  # how long the player takes over a dialog
        self.before_call = self.before_open = lambda what: None
        self.app = ExcelApplication.open(path)
        self.workbook = self.app.workbook
        self.workbook.__class__ = _Workbook
        self.app.application.__class__ = _Application
        self.app.application.excel = self
        self.app.application._this_workbook = self.workbook
        self.app.application.workbooks_.__class__ = _Workbooks
        self.app.interpreter.host = _GameBridge(self.workbook)
        self.workbook.project = self.app.interpreter
        self.filters = _load_filters(self.workbook)
        self.add_in = None
        if add_in:
            self._load_add_in()
        self.book = xlwings.Book(impl=Book(self, self.workbook))

    def _load_add_in(self):
        path, modules = built_add_in()
        self.app.open_workbook(path)
        self._start_add_in(_AddInBridge(self.app.application), modules | {"xlwings": _STAND_IN})

    def _start_add_in(self, bridge, modules):
        self.app.activate_workbook(self.workbook)
        self.add_in = Interpreter(bridge)
        self.add_in.dialogs, self.add_in.clock = self.app.dialogs, self._clock
        for name, source in modules.items():
            if name == "xlwings" or name.startswith("Turnsheet"):
                self.add_in.add_module(source, name=name)

    def _clock(self):
        """Microsoft's page on Timer gives a Mac whole seconds."""
        return self.now.replace(microsecond=0) if self.mac else self.now

    def book_named(self, name):
        return next(book for book in self.app.workbooks() if book.name == name)

    def project_of(self, book):
        if not book.project:
            book.project = Interpreter(_GameBridge(book))
            book.project.dialogs = self.app.dialogs
            with ExcelFile(Path(book.path, book.name)) as file:
                for name, source in file.vba_modules().items():
                    if name.startswith("Turnsheet"):
                        book.project.add_module(source, name=name)
        return book.project

    def run_vba(self, macro, *args):
        book, _, name = macro.rpartition("!")
        if book == f"'{addin.NAME}'":
            return self.add_in.run(name, list(args))
        return self.project_of(self.book_named(book.strip("'")) if book else self.workbook).run(name, list(args))

    def wait(self, seconds=0):
        """Let a Mac's Python run, unless it is late, and let time pass."""
        end = self.now + timedelta(seconds=seconds)
        while self.pythons and not self.python_is_late:
            self.run_python(self.pythons.pop(0))
        while self.timers and (timer := min(self.timers))[0] <= end:
            self.timers.remove(timer)
            self.now = max(self.now, timer[0])
            self.run_vba(timer[1])
        self.now = max(self.now, end)

    def take(self, seconds):
        """Let time pass inside a macro, where nothing else runs."""
        self.now += timedelta(seconds=seconds)

    def auto_open(self):
        """What Excel runs when a player opens the game."""
        self.workbook.RunAutoMacros(1)
        self.wait()

    def run_python(self, command):
        with mock.patch.object(xlwings.Book, "_mock_caller", self.book, create=True), self.platform():
            exec(command, {})

    def platform(self):
        return mock.patch.object(calls, "on_mac", lambda: self.mac)

    def window(self):
        with self.platform():
            return ExcelWindow(calls.Calls(self.book.app), self.workbook.name)

    def range(self, sheet, reference):
        return self.workbook.sheet_named(sheet).vba_get("Range", [reference])

    def vba(self, *lines):
        """Do what a player would, as lines of VBA."""
        self.app.add_module("Sub PlayerActs()\n{}\nEnd Sub".format("\n".join(lines)), name="Player")
        self.app.run("PlayerActs")
        self.wait()

    def click(self, caption, answers=(), after=2):
        """Click a button `after` so many seconds, and type the answers. Gives the dialogs that it showed."""
        shown = len(self.app.dialogs)
        self.wait(after)
        if answers:
            self.add_in.answers[:] = answers
        # openpyxl, which makes a player's edits in many tests, drops the shapes. Their macros are still there.
        macros = buttons_in(self.path) or {button.label: f"Click_{button.name}" for button in SHARED_BUTTONS}
        on_screens = {button.label: f"Click_{button.name}" for button in (*SHARED_BUTTONS, *GAMES["pls"].buttons)}
        on_screens["Next Round"] = "Click_next"
        macros = {label: macro for label, macro in on_screens.items() if macro in macros} | macros
        self.run_vba(macros.get(caption) or f"Click_{self.part_saying(caption)}")
        self.wait()
        return [prompt for _, prompt, _, _ in self.app.dialogs[shown:]]

    def part_saying(self, words):
        """The first of the buttons that follow the game to have these words."""
        sheet, area = next((s.name, t.area) for s in self.workbook.sheets_ for t in s.tables if t.name == "Shown")
        cells = self.range(sheet, Area(sheet, area.top, area.left, area.bottom, area.right).reference)
        return next(part for part, said, _ in from_vba(cells.vba_get("Value", [])) if str(said).strip() == words)

    def select(self, sheet, reference):
        """With the mouse, so that the sheet's own macro hears of it."""
        self.vba(f'Sheets("{sheet}").Activate', f'Range("{reference}").Select')
        self.run_vba("TurnsheetSelected")
        self.wait()

    def formula(self, name, *args):
        """Call a formula's VBA function. pyOpenVBA cannot call one from a cell. An error comes with its reason."""
        answer = self.run_vba(name, *map(to_vba, args))
        if isinstance(answer, VBAErrorValue):
            return f"{ERRORS[answer.number]} {self.run_vba('TURNSHEET_WHY')}"
        return from_vba(answer)


def buttons_in(path):
    """Each button's macro, by its caption, as the file stores them. One that follows the game goes by its macro."""
    with zipfile.ZipFile(path) as file:
        drawings = "".join(file.read(name).decode() for name in file.namelist() if name.startswith("xl/drawings/"))
    released = re.findall(r"<font[^>]*>(?:<b>)?([^<]*)<.*?<x:FmlaMacro>\[0\]!(\w+)<", drawings, re.DOTALL)
    shapes = re.findall(r'<xdr:sp [^>]*macro="\[0\]!(\w+)"(.*?)</xdr:sp>', drawings, re.DOTALL)
    return dict(released) | {
        "".join(re.findall(r"<a:t>([^<]*)", body)).strip() or macro: macro for macro, body in shapes
    }
