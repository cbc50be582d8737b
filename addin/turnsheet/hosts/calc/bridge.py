"""Turnsheet's bridge into LibreOffice Calc. 'turnsheet install --calc' copies it to the user's scripts.

It runs in Calc's own Python, which may be as old as 3.8 and has none of Turnsheet's packages. So it starts the
installed Turnsheet, tells it of each click, and answers its requests, one line of JSON each. The two talk through a
pipe, which nothing else can reach and which closes when Calc ends.
"""

from __future__ import annotations

import json
import math
import os
import queue
import subprocess
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count, takewhile
from operator import eq
from typing import Any, NamedTuple

import uno
import unohelper
from com.sun.star.awt import XCallback, XEnhancedMouseClickHandler, XKeyHandler
from com.sun.star.beans import NamedValue, PropertyValue
from com.sun.star.document import XDocumentEventListener
from com.sun.star.frame import XStatusListener
from com.sun.star.sheet import XActivationEventListener
from com.sun.star.util import URL, CellProtection, XModifyListener

PYTHON = ""  # filled in by the install
PROTOCOL = 6  # as in window.py

_NAME_PREFIX = "Turnsheet_"  # as in tables/host.py
_PATIENCE = 120  # seconds: Calc is frozen while it waits
_SLOW = 1  # seconds, after which the status bar says that a click is under way
_REST = 30  # seconds without a change, after which a game is saved
_GLANCE = 0.4  # seconds between tries at something that has to wait
_DOUBLE_CLICK = 0.5  # seconds, as on Windows and a Mac unless the player has changed it
_QUEUED = 0.1  # seconds after a move, in which Calc hands over the clicks that came during it
_SLIP = 6  # pixels, by which the mouse may move during a click
_ORDERS = {"OnSave": "saving", "OnSaveDone": "saved", "OnSaveAsDone": "saved", "OnPrepareUnload": "closing"}
_WITH_MACROS = "Calc MS Excel 2007 VBA XML"
_FOR_CLICKS, _FOR_PICTURES = 20, 60  # rounds of Calc's event loop, which takes the mouse first
_CALCS_OWN = ("PYTHONHOME", "PYTHONPATH", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH")
_DATE, _LOGICAL = 2, 1024  # com.sun.star.util.NumberFormat
_OK, _YES_OR_NO, _YES = 1, 0x40003, 2  # com.sun.star.awt.MessageBoxButtons, with Yes as the default, and its result
_LEFT = 1  # com.sun.star.awt.MouseButton
_PIVOT_ROOM = 300  # rows or columns
_FORMULA, _CONTENTS = 16, 23  # com.sun.star.sheet.CellFlags
_TEXT = 100  # the built-in number format
_LOOK = (
    "BottomBorder2", "CellBackColor", "CellProtection", "CharColor", "CharFontName", "CharHeight", "CharPosture",
    "CharWeight", "HoriJustify", "IsTextWrapped", "LeftBorder2", "NumberFormat", "ParaIndent", "RightBorder2",
    "ShrinkToFit", "TopBorder2", "VertJustify",
)  # fmt: skip
_moments = count(1)
_clicking = threading.Lock()
_running: list[Turnsheet] = []  # one at most
_watches: dict[str, _Watch] = {}  # by workbook


def click(model: Any, button: str) -> None:
    """Run a button, and only once for a double click. A game's VBA calls this."""
    watch, document, began = _watch_on(model), Document(model, uno.getComponentContext()), time.monotonic()
    watch.mouse.may_be_swallowed = False
    if watch.is_moving or began < watch.repeats_until.get(button, 0):
        return
    if _clicking.locked():  # by a save, say, which the player has not asked for
        document.in_a_moment(lambda: click(model, button))
        return
    watch.is_moving = True
    try:
        _run(model, button)
    finally:
        watch.is_moving = False
        watch.repeats_until = {button: max(began + _DOUBLE_CLICK, time.monotonic() + _QUEUED)}


def event(model: Any, name: str) -> None:
    """Pass on an event, once Turnsheet is free. A game's VBA calls this when the workbook has opened."""
    _watch_on(model)
    if _clicking.locked():
        Document(model, uno.getComponentContext()).in_a_moment(lambda: event(model, name))
    else:
        _run(model, name, quietly=True)
        if name == "opened":  # a command may have added rows
            Document(model, uno.getComponentContext()).lengthen_pivot_tables()


def look(model: Any) -> None:
    """Show what the player has selected. It waits for a click that is under way, and for a cell that is being typed."""
    document = Document(model, uno.getComponentContext())
    if _clicking.locked() or document.is_being_typed_in():
        document.in_a_moment(lambda: look(model))
    else:
        _run(model, "look", quietly=True)


def _run(model: Any, order: str, quietly: bool = False) -> None:
    """Have Turnsheet carry out a button, or else `quietly` something that the player has not asked for."""
    if not _clicking.acquire(blocking=False):
        return
    try:
        document = Document(model, uno.getComponentContext())
        document.may_be_behind = order == "resting"
        if not quietly:
            document.finish_typing()
        if not _serve(document, order) and not quietly:
            document.say(
                "Turnsheet did not start, or stopped early. Close Calc, and double-click Turnsheet's Start file again, "
                "or run 'turnsheet doctor --calc'. Then click Update, and see where the game stands.",
                True,
            )
        document.show_work(False)
        if not quietly:
            document.settle()
        document.tidy_up(only_looked=order == "look")
    finally:
        _clicking.release()


def _watch_on(model: Any) -> _Watch:
    if model.RuntimeUID not in _watches:
        _watches[model.RuntimeUID] = _Watch(model, Document(model, uno.getComponentContext()))
    return _watches[model.RuntimeUID]


class _Watch(unohelper.Base, XDocumentEventListener, XModifyListener):  # type: ignore[misc]
    """Tells Turnsheet when a game is saved or closed, and when the player leaves Calc or lets it rest with changes."""

    def __init__(self, model: Any, document: Document) -> None:
        self._model, self._key, self._document = model, model.RuntimeUID, document
        self._changed_at: float | None = None
        self._looking = self._saving = False
        self.mouse = _Mouse(document)
        self.is_moving = False
        self.repeats_until: dict[str, float] = {}  # until when a click on the last button is the same click
        self.moment = next(_moments)  # another after each change that was not Turnsheet's own
        self.is_writing = False
        model.addDocumentEventListener(self)
        model.addModifyListener(self)
        model.CurrentController.addEnhancedMouseClickHandler(self.mouse)
        model.CurrentController.addKeyHandler(_Figures(document))
        model.CurrentController.addActivationEventListener(_Headings(document))
        document.show_headings(not model.CurrentController.ActiveSheet.isProtected())

    def documentEventOccured(self, event: Any) -> None:
        name = event.EventName
        if name.startswith(("OnSave", "OnCopyTo")):  # Calc lets the timer in while it saves
            self._saving = not name.endswith(("Done", "Failed"))
        if name in _ORDERS:
            _run(self._model, _ORDERS[name], quietly=True)
        if name == "OnPrepareUnload":  # Calc asks next whether to save, and No must hold
            self._changed_at = None
        elif name == "OnUnload":
            self.disposing(event)

    def modified(self, _: object) -> None:
        if not self.is_writing:
            self.moment = next(_moments)
        self._changed_at = time.monotonic()
        self._look_later()

    def disposing(self, _: object) -> None:
        self._changed_at = None
        _watches.pop(self._key, None)

    def _look_later(self) -> None:
        if not self._looking:
            self._looking = True
            self._document.in_a_moment(self._look)

    def _look(self) -> None:
        self._looking = False
        if self._changed_at is None or not self._model.isModified():
            return
        document = self._document
        is_at_rest = time.monotonic() > self._changed_at + _REST and not document.is_being_typed_in()
        is_at_work = document.is_calc_in_front() and not is_at_rest
        if is_at_work or self._saving or _clicking.locked() or document.is_calc_busy():
            self._look_later()
            return
        _run(self._model, "resting", quietly=True)
        self._changed_at = None


class _Mouse(unohelper.Base, XEnhancedMouseClickHandler):  # type: ignore[misc]
    """Presses a button for the player when Calc has used their click on it only to enter the cell being typed."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self.may_be_swallowed = False
        self._pressed_at = 0, 0
        self._typed_in: Any = None

    def mousePressed(self, event: Any) -> bool:
        self.may_be_swallowed = event.Buttons == _LEFT and self._document.is_being_typed_in()
        self._pressed_at, self._typed_in = (event.X, event.Y), self._document.selection
        return True

    def mouseReleased(self, event: Any) -> bool:
        document = self._document
        # While the typing goes on, as after a click into its text, Calc names a shape from the wrong place.
        if not self.may_be_swallowed or document.is_being_typed_in():
            return True
        is_a_drag = math.dist(self._pressed_at, (event.X, event.Y)) > _SLIP
        if not is_a_drag and document.is_button_at_the_cursor(event.Target):
            document.later(lambda: document.press(event.Target, self._typed_in))
        return True

    def disposing(self, _: object) -> None:
        pass


class _Figures(unohelper.Base, XKeyHandler):  # type: ignore[misc]
    """Keeps Calc from completing a figure from the text in its column, as 10 to 10 Jan or 1 to 1/2.

    Calc has one setting for that, for all workbooks, so it is off only while Calc deals with the one key.
    """

    def __init__(self, document: Document) -> None:
        self._document = document

    def keyPressed(self, event: Any) -> bool:
        with suppress(Exception):  # an error that leaves a key handler ends Calc
            if event.KeyChar.value.isdigit():
                self._document.complete_nothing_now()
        return False

    def keyReleased(self, _: object) -> bool:
        return False

    def disposing(self, _: object) -> None:
        pass


class _Headings(unohelper.Base, XActivationEventListener):  # type: ignore[misc]
    """Shows the row numbers and column letters on every sheet but a screen. Calc has one setting for all sheets."""

    def __init__(self, document: Document) -> None:
        self._document = document

    def activeSpreadsheetChanged(self, event: Any) -> None:
        self._document.show_headings(not event.ActiveSheet.isProtected())

    def disposing(self, _: object) -> None:
        pass


class _Status(unohelper.Base, XStatusListener):  # type: ignore[misc]
    is_enabled = False

    def statusChanged(self, event: Any) -> None:
        self.is_enabled = event.IsEnabled

    def disposing(self, _: object) -> None:
        pass


def _serve(document: Document, button: str) -> bool:
    """Run a click, and give whether it was seen through. A Turnsheet that had ended or was outdated is restarted."""
    if _running:
        done, begun = _running[0].serve(document, button)
        if done:
            return True
        _running.pop().stop()
        if begun:
            return False
    try:
        _running.append(Turnsheet())
    except OSError:
        return False
    return _running[0].serve(document, button)[0]


class Turnsheet:
    def __init__(self) -> None:
        self._process = subprocess.Popen(
            # -P, so that no file in the game's folder is taken for a module.
            [PYTHON, "-P", "-m", "turnsheet.from_calc", str(PROTOCOL)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={name: value for name, value in os.environ.items() if name not in _CALCS_OWN},
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        self._requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._sent: dict[str, _Sent] = {}
        threading.Thread(target=self._pass_on, args=(self._process.stdout,), daemon=True).start()

    def serve(self, document: Document, button: str) -> tuple[bool, bool]:
        """Answer a click's requests. Gives whether it saw the click through, and whether it had begun on it."""
        document.sent, began, begun = self._sent, time.monotonic(), False
        with suppress(OSError, queue.Empty):
            self._send(json.dumps(button).encode() + b"\n")
            while request := self._next_request(document, began):
                if request == b"\n":
                    return True, True
                begun = True
                self._send(answer(document, request))
        return False, begun

    def _send(self, line: bytes) -> None:
        assert self._process.stdin
        self._process.stdin.write(line)
        self._process.stdin.flush()

    def _next_request(self, document: Document, began: float) -> bytes:
        try:
            return self._requests.get(timeout=max(began + _SLOW - time.monotonic(), 0.05))
        except queue.Empty:
            document.show_work(True)
            return self._requests.get(timeout=_PATIENCE)

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()

    def _pass_on(self, lines: Any) -> None:
        """Queue the requests, on a thread, since a pipe cannot be waited on for a limited time everywhere."""
        for line in lines:
            self._requests.put(line)
        self._requests.put(b"")


def answer(document: object, request: bytes) -> bytes:
    """Carry out [method, argument, ...], and give {"value": ...} or {"error": ...}."""
    try:
        method, *args = json.loads(request)
        reply = json.dumps({"value": getattr(document, method)(*args)})
    except Exception as error:
        cause: BaseException = error
        while cause.__context__:  # a `with` block fails on one of Calc's errors, and buries it under its own
            cause = cause.__context__
        reply = json.dumps({"error": getattr(cause, "Message", "") or str(cause) or type(cause).__name__})
    return reply.encode() + b"\n"


class _Later(unohelper.Base, XCallback):  # type: ignore[misc]
    def __init__(self, act: Callable[[], None]) -> None:
        self._act = act

    def notify(self, _: object) -> None:
        self._act()


class _Sent(NamedTuple):
    """A table's cells as Turnsheet last got them."""

    place: tuple[Any, ...]  # the workbook, the sheet, the top, the left and the right
    rows: tuple[Any, ...]


class Document:
    """An open workbook. An area is [sheet, top, left, bottom, right], counted from 1."""

    def __init__(self, model: Any, context: Any) -> None:
        self._model = model
        self._context = context
        self._to_open = ""
        self._to_close = False  # once that one has opened
        self._written = self._logged = self._is_held = self._calculates_by_itself = False
        self._indicator: Any = None
        self.may_be_behind = False  # another game's window, where nobody would see a message that holds up all games
        self.sent: dict[str, _Sent] = {}  # by table

    def show_work(self, working: bool) -> None:
        if working and not self._indicator:
            self._indicator = self._model.CurrentController.Frame.createStatusIndicator()
            self._indicator.start("Turnsheet is working...", 0)
        elif self._indicator and not working:
            self._indicator.end()

    def complete_nothing_now(self) -> None:
        """Turn AutoInput off until Calc next looks at its events."""
        settings = self._service("sheet.GlobalSheetSettings")
        if settings.DoAutoComplete:
            settings.DoAutoComplete = False
            self.later(lambda: settings.setPropertyValue("DoAutoComplete", True))

    def show_headings(self, shown: bool) -> None:
        """Show or hide the row numbers and column letters. Calc would count that as an edit."""
        view, was_modified = self._model.CurrentController, self._model.isModified()
        if view.HasColumnRowHeaders != shown:
            with self._as_our_own():
                view.HasColumnRowHeaders = shown
                self._model.setModified(was_modified)

    def finish_typing(self) -> None:
        """Enter the cell that is being typed in, since Calc lets a button be clicked meanwhile."""
        self._dispatch(".uno:AcceptFormula")

    def is_being_typed_in(self) -> bool:
        """Return whether a cell is being edited.

        UNO does not tell, but it is the only time that Subscript is on offer.
        """
        command = self._service("util.URLTransformer").parseStrict(URL(Complete=".uno:SubScript"))[1]
        dispatch, status = self._model.CurrentController.Frame.queryDispatch(command, "", 0), _Status()
        if dispatch:
            dispatch.addStatusListener(status, command)
            dispatch.removeStatusListener(status, command)
        return status.is_enabled

    @property
    def selection(self) -> Any:
        return self._model.CurrentSelection

    def is_button_at_the_cursor(self, thing: Any) -> bool:
        cell = self.selection
        if not getattr(thing, "Name", "").startswith("Click_") or not hasattr(cell, "RangeAddress"):
            return False
        across = -thing.Size.Width < thing.Position.X - cell.Position.X < cell.Size.Width
        down = -thing.Size.Height < thing.Position.Y - cell.Position.Y < cell.Size.Height
        return bool(across and down)

    def press(self, button: Any, selection: Any) -> None:
        """Run a button's macro. The cursor goes back first, or the next keys would go over the button's words."""
        view = self._model.CurrentController
        view.select(selection)
        if view.ActiveSheet.isProtected():  # keep only the cursor, or the first cell of a merged input stays grey
            view.select(self._model.createInstance("com.sun.star.sheet.SheetCellRanges"))
        address = next(each.Value for each in button.Events.getByName("OnClick") if each.Name == "Script")
        self._model.getScriptProvider().getScript(address).invoke((), (), ())

    def describe(self) -> dict[str, Any]:
        url, zero = self._model.getURL(), self._model.NullDate
        locale = self._service("i18n.LocaleData").getLocaleItem(self._model.CharLocale)
        return {
            "path": uno.fileUrlToSystemPath(url) if url.startswith("file:") else None,
            "title": self._model.getTitle(),
            "identity": f"{os.getpid()} {self._model.RuntimeUID}",
            "day_zero": [zero.Year, zero.Month, zero.Day],
            "decimal_mark": locale.decimalSeparator,
        }

    def glance(self) -> dict[str, Any]:
        """Return what can change without an edit, and a word that stays the same until the player makes one."""
        sheets = self._model.Sheets.ElementNames
        return {
            "moment": str(self._watch.moment) if self._watch else "",
            "read_only": self._model.isReadonly(),
            "selection": [_area(sheets, address) for address in self._selected()],
        }

    def survey(self, wanted: list[str]) -> dict[str, Any]:
        sheets = {}
        for sheet in self._model.Sheets:
            cursor = sheet.createCursor()
            cursor.gotoEndOfUsedArea(False)
            sheets[sheet.Name] = {"last_row": cursor.RangeAddress.EndRow + 1, "protected": sheet.isProtected()}
        names, named = list(sheets), dict(self._named())
        tables = {table.Name: table for table in self._model.DatabaseRanges}
        return {
            "sheets": sheets,
            "tables": {name: _area(names, table.DataArea) for name, table in tables.items()},
            "named": {name: _area(names, cells.RangeAddress) for name, cells in named.items()},
            "spoiled": [name for name in wanted if name in named and _spoiled_inputs(named[name])],
            "totals": [name for name, table in tables.items() if table.TotalsRow],
            "formulas": [
                name for name, table in tables.items() if table.ReferredCells.queryContentCells(_FORMULA).Count
            ],
        }

    @property
    def _watch(self) -> _Watch | None:
        return _watches.get(self._model.RuntimeUID)

    def _named(self) -> Iterator[tuple[str, Any]]:
        """Yield the cells that the screens have names for, by those names without their prefix."""
        names = self._model.NamedRanges
        for name in names.ElementNames:
            if name.startswith(_NAME_PREFIX) and (cells := names.getByName(name).ReferredCells):
                yield name[len(_NAME_PREFIX) :], cells

    @contextmanager
    def _as_our_own(self) -> Iterator[None]:
        watch = self._watch
        if watch:
            watch.is_writing = True
        try:
            yield
        finally:
            if watch:
                watch.is_writing = False

    def _selected(self) -> list[Any]:
        selection = self.selection
        if not hasattr(selection, "queryVisibleCells"):  # a picture, say
            return []
        # One by one: asked of several ranges at once, Calc finds no visible cell.
        parts = list(selection) if hasattr(selection, "RangeAddresses") else [selection]
        return [address for part in parts for address in part.queryVisibleCells().RangeAddresses]

    def read(self, areas: list[list[Any]]) -> list[list[list[Any]]]:
        """Return each area's rows. A date is {"day": serial number}, and an error is {"error": Calc's code}."""
        return [self._values(self._range(area)) for area in areas]

    def read_tables(self, areas: dict[str, list[Any]]) -> dict[str, tuple[int, list[list[Any]]]]:
        """Return how many first rows of each table are as they were last sent, and the others as `read` gives them."""
        found, sent, workbook = {}, {}, self._model.RuntimeUID
        for name, (sheet, top, left, bottom, right) in areas.items():
            place, last = (workbook, sheet, top, left, right), self.sent.get(name)
            before = last.rows if last and last.place == place else ()
            rows = self._range([sheet, top, left, bottom, right]).getDataArray()
            same = sum(takewhile(bool, map(eq, rows, before)))
            rest = self._values(self._range([sheet, top + same, left, bottom, right])) if same < len(rows) else []
            found[name], sent[name] = (same, rest), _Sent(place, rows)
        self.sent.update(sent)
        return found

    def _values(self, cells: Any) -> list[list[Any]]:
        rows, corner = [list(row) for row in cells.getDataArray()], cells.RangeAddress
        formats = self._model.NumberFormats
        for alike in cells.getUniqueCellFormatRanges():
            kind = formats.getByKey(alike.NumberFormat).Type
            if not kind & (_DATE | _LOGICAL):
                continue
            for at in alike.RangeAddresses:
                for row in rows[at.StartRow - corner.StartRow : at.EndRow - corner.StartRow + 1]:
                    for place in range(at.StartColumn - corner.StartColumn, at.EndColumn - corner.StartColumn + 1):
                        if isinstance(row[place], float):
                            row[place] = {"day": row[place]} if kind & _DATE else bool(row[place])
        for index, row in enumerate(rows):
            for place, value in enumerate(row):
                if value is None:
                    row[place] = {"error": cells.getCellByPosition(place, index).getError()}
        return rows

    def define(self, name: str, area: list[Any]) -> None:
        self._model.DatabaseRanges.addNewByName(name, self._range(area).RangeAddress)
        self._model.DatabaseRanges.getByName(name).ContainsHeader = True

    def write(self, changes: list[dict[str, Any]], input_colour: int) -> None:
        model, self._written = self._model, True
        self._logged = self._logged or any(change["table"] == "GameLog" for change in changes)
        typed = model.UndoManager.getAllUndoActionTitles()
        try:
            with self._as_our_own():
                self._hold()
                for change in changes:
                    if change["on_a_screen"]:
                        self._change_inputs(change["area"], change["blocks"], input_colour)
                    else:
                        self._change(model.DatabaseRanges.getByName(change["table"]), change["area"], change["blocks"])
                if self._logged:
                    self.lengthen_pivot_tables()
        finally:
            if self._logged or model.UndoManager.getAllUndoActionTitles() != typed:
                model.UndoManager.clear()  # Ctrl+Z must never take back a part of what Turnsheet has written

    def lengthen_pivot_tables(self) -> None:
        """Have each pivot table take in the rows that its table has gained. Calc knows its source only by its cells."""
        pivots = [pivot for sheet in self._model.Sheets for pivot in sheet.DataPilotTables]
        for area in [table.DataArea for table in self._model.DatabaseRanges] if pivots else ():
            for pivot in pivots:
                source = pivot.SourceRange
                is_its = (source.Sheet, source.StartRow) == (area.Sheet, area.StartRow)
                if is_its and area.StartColumn <= source.StartColumn <= area.EndColumn and source.EndRow < area.EndRow:
                    source.EndRow = area.EndRow
                    with suppress(Exception):  # the player may have locked its sheet, and the click stands
                        filtered = _filtered_items(pivot)
                        self._set_source(pivot, source)
                        _hide_new_items(pivot, filtered)

    def _set_source(self, pivot: Any, source: Any) -> None:
        """Calc then fills the pivot table again, and an older one over whatever is in its way. So that gives way."""
        if self._watch:  # cells will move, so Turnsheet has to read them again
            self._watch.moment = next(_moments)
        old = pivot.OutputRange
        sheet = self._model.Sheets.getByIndex(old.Sheet)
        used = sheet.createCursor()
        used.gotoEndOfUsedArea(False)
        last = used.RangeAddress
        under = old.StartColumn, old.EndRow + 1, old.EndColumn, last.EndRow
        beside = old.EndColumn + 1, old.StartRow, last.EndColumn, old.EndRow
        _shift(sheet, under, 0, _PIVOT_ROOM)
        _shift(sheet, beside, _PIVOT_ROOM, 0)
        try:
            pivot.SourceRange = source
        finally:
            new = pivot.OutputRange
            down, across = max(new.EndRow - old.EndRow, 0), max(new.EndColumn - old.EndColumn, 0)
            _shift(sheet, _shifted(under, 0, _PIVOT_ROOM), 0, down - _PIVOT_ROOM)
            _shift(sheet, _shifted(beside, _PIVOT_ROOM, 0), across - _PIVOT_ROOM, 0)

    @contextmanager
    def _unrecorded(self) -> Iterator[None]:
        """Keep one change off the undo list. Only one, since Calc lifts the lock whenever it fits a row's height."""
        self._model.UndoManager.lock()
        try:
            yield
        finally:
            self._model.UndoManager.unlock()

    def _hold(self) -> None:
        """Keep Calc from calculating, fitting rows and looking over the screen after each block, until `_release`."""
        if not self._is_held:
            self._model.addActionLock()
            self._is_held, self._calculates_by_itself = True, self._model.isAutomaticCalculationEnabled()
            self._model.enableAutomaticCalculation(False)

    def _release(self) -> None:
        if self._is_held:
            self._is_held = False
            try:
                self._model.enableAutomaticCalculation(self._calculates_by_itself)
            finally:
                self._model.removeActionLock()

    def _change_inputs(self, area: list[Any], blocks: list[Any], colour: int) -> None:
        """Write a screen's inputs, after mending any that a cut or a paste has spoiled."""
        form = self._range(area)
        if spoiled := _spoiled_inputs(form):
            form.Spreadsheet.unprotect("")
            try:
                for cells in spoiled:
                    self._mend_input(cells, colour)
            finally:
                form.Spreadsheet.protect("")
        for place, values in blocks:
            self._fill(place, values, set())

    def _mend_input(self, cells: Any, colour: int) -> None:
        cells.merge(False)
        cells.getCellRangeByPosition(1, 0, cells.Columns.Count - 1, 0).clearContents(_CONTENTS)
        cells.merge(True)
        cells.setPropertyValues(("CellBackColor", "CellProtection", "NumberFormat"), (colour, CellProtection(), _TEXT))

    def _change(self, table: Any, area: list[Any], blocks: list[Any]) -> None:
        cells, before = self._range(area), table.DataArea
        height, width, old_height = area[3] - area[1] + 1, area[4] - area[2] + 1, before.EndRow - before.StartRow + 1
        if height > old_height:
            with self._unrecorded():
                table.setDataArea(cells.RangeAddress)
        if height > old_height and table.Name != "GameLog":  # that is hidden, and holds no dates
            self._look_like(cells, old_height - 1, height - 1, width)
        comments = (comment.Position for comment in cells.Spreadsheet.Annotations)
        commented = {(at.Row + 1, at.Column + 1) for at in comments}
        for place, values in blocks:
            self._fill(place, values, commented)
        # table.refresh() would also sort the rows again.
        criteria = table.getFilterDescriptor()
        if criteria.getFilterFields3():
            with self._unrecorded():
                cells.filter(criteria)

    def _fill(self, area: list[Any], values: list[Any], commented: set[tuple[int, int]]) -> None:
        """Write a block, with text as text. A row with a comment goes cell by cell, as setDataArray would delete it."""
        sheet, top, left, bottom, right = area
        if not any(top <= row <= bottom and left <= column <= right for row, column in commented):
            with self._unrecorded():
                self._range(area).setDataArray(values)
        elif top < bottom:
            half = len(values) // 2
            self._fill([sheet, top, left, top + half - 1, right], values[:half], commented)
            self._fill([sheet, top + half, left, bottom, right], values[half:], commented)
        else:
            for place, value in enumerate(values[0]):
                cell = self._range(area).getCellByPosition(place, 0)
                with self._unrecorded():
                    if isinstance(value, str):
                        cell.setString(value)
                    else:
                        cell.setValue(value)

    def _look_like(self, cells: Any, row: int, last: int, width: int) -> None:
        """Give the rows under one its look."""
        alike = (each.RangeAddress for each in cells.getCellRangeByPosition(0, row, width - 1, last).CellFormatRanges)
        if all(at.EndRow - at.StartRow == last - row for at in alike):
            return
        for column in range(width):
            under = cells.getCellRangeByPosition(column, row + 1, column, last)
            wanted = cells.getCellByPosition(column, row).getPropertyValues(_LOOK)
            has = under.getPropertyValues(_LOOK) if last == row + 1 else (None,) * len(_LOOK)
            if unlike := {name: look for name, look, own in zip(_LOOK, wanted, has) if look != own}:  # noqa: B905
                with self._unrecorded():
                    under.setPropertyValues(tuple(unlike), tuple(unlike.values()))

    def calculate(self) -> None:
        """Let the formulas follow a write. Calc works each one out only when it is shown, read or saved."""
        if self._written:  # at no other time, since calculating enters a half-typed cell
            with self._as_our_own():
                if not self._calculates_by_itself:
                    self._model.calculateAll()
                self._release()

    def save(self) -> None:
        self._catch_up(_FOR_PICTURES)  # they follow when Calc is idle, which after the save would count as a new edit
        self._model.store()

    def copy_to(self, path: str) -> None:
        self._model.storeToURL(uno.systemPathToFileUrl(path), (PropertyValue(Name="FilterName", Value=_WITH_MACROS),))

    def save_as(self, path: str) -> None:
        self._model.storeAsURL(uno.systemPathToFileUrl(path), (PropertyValue(Name="FilterName", Value=_WITH_MACROS),))

    def say(self, message: str, refused: bool) -> None:
        self._message_box("WARNINGBOX" if refused else "INFOBOX", _OK, message)

    def confirm(self, question: str) -> bool:
        return self._message_box("QUERYBOX", _YES_OR_NO, question) == _YES

    def _message_box(self, kind: str, buttons: int, message: str) -> int:
        in_front = self.may_be_behind and self._service("frame.Desktop").CurrentFrame
        parent = (in_front or self._model.CurrentController.Frame).ContainerWindow
        look = uno.Enum("com.sun.star.awt.MessageBoxType", kind)
        box = self._service("awt.Toolkit").createMessageBox(parent, look, buttons, "Turnsheet", message)
        answer = int(box.execute())
        box.dispose()
        return answer

    def ask(self, question: str, suggestion: str) -> str:
        """Ask for a line of text. UNO has no input box, so this builds one, in dialog units of which a line takes 9."""
        height = 9 * sum(len(line) // 55 + 1 for line in question.split("\n"))
        model = self._service("awt.UnoControlDialogModel")
        model.Title, model.Width, model.Height = "Turnsheet", 216, height + 54
        controls: dict[str, tuple[str, tuple[int, ...], dict[str, object]]] = {
            "question": ("FixedText", (8, 6, 200, height), {"Label": question, "MultiLine": True}),
            "answer": ("Edit", (8, height + 12, 200, 14), {"Text": suggestion}),
            "ok": ("Button", (102, height + 33, 50, 15), {"Label": "OK", "PushButtonType": 1, "DefaultButton": True}),
            "cancel": ("Button", (158, height + 33, 50, 15), {"Label": "Cancel", "PushButtonType": 2}),
        }
        for name, (kind, place, settings) in controls.items():
            control = model.createInstance(f"com.sun.star.awt.UnoControl{kind}Model")
            control.PositionX, control.PositionY, control.Width, control.Height = place
            for setting, value in settings.items():
                setattr(control, setting, value)
            model.insertByName(name, control)
        dialog = self._service("awt.UnoControlDialog")
        dialog.setModel(model)
        window = self._model.CurrentController.Frame.ContainerWindow
        dialog.createPeer(self._service("awt.Toolkit"), window)
        room, size, move = window.PosSize, dialog.PosSize, 3  # PosSize.POS
        dialog.setPosSize((room.Width - size.Width) // 2, (room.Height - size.Height) // 2, 0, 0, move)
        entry = dialog.getControl("answer")
        entry.setSelection(uno.createUnoStruct("com.sun.star.awt.Selection", 0, len(suggestion)))
        entry.setFocus()
        words = str(entry.getText()) if dialog.execute() else ""
        dialog.dispose()
        return words

    def open_beside(self, path: str) -> None:
        """Open a workbook at `tidy_up`, so that its VBA does not start while this one's is running."""
        self._to_open = path

    def close_afterwards(self) -> None:
        self._to_close = True

    def turn_to(self, area: list[Any]) -> None:
        view, cell = self._model.CurrentController, self._range(area)
        cell.Spreadsheet.IsVisible = True
        view.select(cell)
        pane = view.getByIndex(view.Count - 1)
        pane.FirstVisibleRow, pane.FirstVisibleColumn = view.SplitRow, cell.RangeAddress.StartColumn

    def choose_file(self, folder: str | None) -> str | None:
        picker = self._service("ui.dialogs.FilePicker")
        window = self._model.CurrentController.Frame.ContainerWindow
        # FILEOPEN_SIMPLE, and the window that it must stay in front of: for the system's dialog, and for Calc's own.
        picker.initialize((0, window, NamedValue("ParentWindow", window)))
        picker.setTitle("Choose a file for Turnsheet")
        if folder:
            picker.setDisplayDirectory(uno.systemPathToFileUrl(folder))
        return str(uno.fileUrlToSystemPath(picker.getSelectedFiles()[0])) if picker.execute() else None

    def settle(self) -> None:
        """Use up the clicks that queued during a move, since the buttons have changed. Give the cells the keyboard."""
        with suppress(Exception):  # one of them may close the window
            if self._logged or not self._written:
                self._catch_up(_FOR_CLICKS)
            self._model.CurrentController.Frame.ComponentWindow.setFocus()

    def tidy_up(self, only_looked: bool) -> None:
        if self._written:
            with suppress(Exception):  # the window may have closed
                self._release()
                if self._logged or not only_looked:  # Ctrl+Z would take back an edit that the click has taken up
                    self._model.UndoManager.clear()
        if self._to_open:
            self.later(self._open)

    def later(self, act: Callable[[], None]) -> None:
        """Have Calc do something when it next looks at its events. Any thread may ask for this."""
        self._service("awt.AsyncCallback").addCallback(_Later(act), None)

    def in_a_moment(self, act: Callable[[], None]) -> None:
        timer = threading.Timer(_GLANCE, self.later, [act])
        timer.daemon = True
        timer.start()

    def is_calc_in_front(self) -> bool:
        return self._service("awt.Toolkit").ActiveTopWindow is not None

    def is_calc_busy(self) -> bool:
        """Return whether Calc is loading a file, or running this workbook's macro. Both let events in now and then.

        A save in the middle of a loading freezes Calc for good.
        """
        frames = self._service("frame.Desktop").Frames
        return any(frame.isActionLocked() for frame in frames) or self._model.BasicLibraries.RunningVBAScripts > 0

    def _open(self) -> None:
        """Open the workbook as File, Open does, so that the player's macro security decides."""
        if self.is_calc_busy():
            self.in_a_moment(self._open)
            return
        how = {"URL": uno.systemPathToFileUrl(self._to_open), "FrameName": "_blank"}
        self._dispatch(".uno:Open", *(PropertyValue(Name=name, Value=value) for name, value in how.items()))
        others = (each for each in self._service("frame.Desktop").Components if each != self._model)
        if self._to_close and how["URL"] in (getattr(each, "URL", "") for each in others):
            self._model.close(True)

    def _catch_up(self, rounds: int) -> None:
        """Let Calc do what is waiting. processEventsToIdle can hang: Calc may never stop repainting a button."""
        toolkit = self._service("awt.Toolkit")
        for _ in range(rounds):
            toolkit.reschedule()

    def _range(self, area: list[Any]) -> Any:
        sheet, top, left, bottom, right = area
        return self._model.Sheets.getByName(sheet).getCellRangeByPosition(left - 1, top - 1, right - 1, bottom - 1)

    def _dispatch(self, command: str, *args: Any) -> None:
        frame = self._model.CurrentController.Frame
        self._service("frame.DispatchHelper").executeDispatch(frame, command, "", 0, args)

    def _service(self, name: str) -> Any:
        return self._context.ServiceManager.createInstanceWithContext(f"com.sun.star.{name}", self._context)


def _shifted(corners: tuple[int, ...], across: int, down: int) -> tuple[int, ...]:
    left, top, right, bottom = corners
    return left + across, top + down, right + across, bottom + down


def _shift(sheet: Any, corners: tuple[int, ...], across: int, down: int) -> None:
    """Move the cells between these corners, if there are any. Calc inserts no row next to a pivot table."""
    left, top, right, bottom = corners
    if left <= right and top <= bottom:
        to = sheet.getCellByPosition(left + across, top + down).CellAddress
        sheet.moveRange(to, sheet.getCellRangeByPosition(*corners).RangeAddress)


def _filtered_items(pivot: Any) -> dict[str, set[str]]:
    """Return the items of each field of a pivot table that has some of them filtered out."""
    fields = (field for each in (pivot.PageFields, pivot.RowFields, pivot.ColumnFields) for field in each)
    items = {field.Name: list(field.Items) for field in fields}
    return {name: {item.Name for item in its} for name, its in items.items() if any(item.IsHidden for item in its)}


def _hide_new_items(pivot: Any, known: dict[str, set[str]]) -> None:
    """Calc would let a new word through a filter, and so add another kind of event to a sum of losses."""
    for name, names in known.items():
        for item in pivot.DataPilotFields.getByName(name).Items:
            if item.Name not in names:
                item.IsHidden = True


def _spoiled_inputs(form: Any) -> list[Any]:
    """Return those of a form's inputs that are locked or split. Calc pastes a cell's format even on a locked sheet."""
    last = form.Columns.Count - 1
    inputs = (form.getCellRangeByPosition(0, row, last, row) for row in range(1, form.Rows.Count))
    return [cells for cells in inputs if cells.CellProtection.IsLocked or not cells.getIsMerged()]


def _area(sheets: list[str], at: Any) -> list[Any]:
    return [sheets[at.Sheet], at.StartRow + 1, at.StartColumn + 1, at.EndRow + 1, at.EndColumn + 1]


g_exportedScripts = (click, event, look)
