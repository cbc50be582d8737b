"""The tests' hands in a running Calc: a user script there, which speaks the bridge's protocol.

A request comes in on a thread of its own, where it could meet a formula or a macro half done. So it is handed to
Calc's main thread, where a player's actions happen, and waits there until the workbook is at rest.
"""

import json
import os
import queue
import runpy
import sys
import time
from functools import cache
from itertools import count

import uno
import unohelper
from com.sun.star.accessibility.AccessibleRole import PAGE_TAB, TABLE
from com.sun.star.awt import XCallback
from com.sun.star.beans import PropertyValue
from com.sun.star.document import XDocumentEventListener
from com.sun.star.sheet.CellFlags import FORMULA

USE_CONFIG = 3  # MacroExecMode: the profile's macro security decides, as it does for a player
PATIENCE = 90  # seconds
PIXELS = 96 / 2540 * 1.002  # in a hundredth of a millimetre, and a little, since those are rounded too
DURING_A_MACRO = ("message", "idle")  # a macro's dialog is answered while the macro runs
bridge = runpy.run_path(os.environ["BRIDGE_UNDER_TEST"])


def options(**values):
    return tuple(PropertyValue(Name=name, Value=value) for name, value in values.items())


def context_of(thing):
    """In today's LibreOffice, a window keeps what is accessible of it in a property."""
    return (
        thing if hasattr(thing, "getAccessibleContext") else thing.getProperty("XAccessible")
    ).getAccessibleContext()


def words_in(accessible):
    context = context_of(accessible)
    children = map(context.getAccessibleChild, range(context.getAccessibleChildCount()))
    return [context.getAccessibleName(), *(words for child in children for words in words_in(child))]


def with_role(context, role):
    if context.getAccessibleRole() == role:
        yield context
    elif context.getAccessibleRole() != TABLE:  # it has a child for every cell
        for place in range(context.getAccessibleChildCount()):
            yield from with_role(context.getAccessibleChild(place).getAccessibleContext(), role)


def box(context):
    corner, size = context.getLocationOnScreen(), context.getSize()
    return corner.X, corner.Y, size.Width, size.Height


def middle(thing):
    return thing.Position.X + thing.Size.Width // 2, thing.Position.Y + thing.Size.Height // 2


def covers(cells, thing):
    x, y = middle(thing)
    return 0 <= x - cells.Position.X < cells.Size.Width and 0 <= y - cells.Position.Y < cells.Size.Height


def pixels_to(place, lines, frozen, first, size, edge, in_pixels):
    """How far into the grid a place is, given the frozen rows or columns and the first of the others."""
    pixels = sum(map(in_pixels, frozen))
    for index in count(first):
        line = lines.getByIndex(index)
        into = place - getattr(line.Position, edge)
        if into < getattr(line, size):
            return pixels + in_pixels(index) * into // getattr(line, size)
        pixels += in_pixels(index)
    return pixels


class Arrivals(unohelper.Base, XDocumentEventListener):
    """Calc announces a workbook some time after loading it, and only then runs its Auto_Open."""

    def __init__(self):
        self.announced = set()

    def documentEventOccured(self, event):
        if event.EventName == "OnLoad":
            self.announced.add(event.Source.RuntimeUID)

    def disposing(self, event):
        pass


class Driver(bridge["Document"]):
    """The installed bridge's own requests, and what a player does besides."""

    def open(self, path, read_only):
        how = options(MacroExecutionMode=USE_CONFIG, **({"ReadOnly": True} if read_only else {}))
        self._model = self._service("frame.Desktop").loadComponentFromURL(
            uno.systemPathToFileUrl(path), "_blank", 0, how
        )

    def close(self):
        model, self._model = self._model, None
        if model:
            model.close(True)

    def close_all(self):
        self._model = None
        for model in self._workbooks():
            model.close(True)

    def quit(self):
        self._model = None
        for model in list(self._service("frame.Desktop").Components):
            model.setModified(False)
        self.later(self._service("frame.Desktop").terminate)

    def forget(self):
        self._model = None

    def attend(self, path):
        """Turn to another workbook that is open."""
        self._model = next(model for model in self._workbooks() if model.getURL() == uno.systemPathToFileUrl(path))
        arrivals.announced.add(self._model.RuntimeUID)  # perhaps before this script ran

    def _workbooks(self):
        """Those that have a file. Closing the last window leaves the Start Center, which is none."""
        return [each for each in self._service("frame.Desktop").Components if getattr(each, "URL", "")]

    def open_workbooks(self):
        return [model.Title for model in self._workbooks()]

    def busy(self):
        model, clicking = self._model, getattr(sys, "turnsheet_clicking", None)
        if clicking and clicking.locked():  # a save at rest runs in no macro
            return True
        return bool(model and (model.RuntimeUID not in arrivals.announced or model.BasicLibraries.RunningVBAScripts))

    def idle(self):
        toolkit = self._service("awt.Toolkit")
        for _ in range(60):
            toolkit.reschedule()

    def width(self):
        return self._model.CurrentController.Frame.ContainerWindow.PosSize.Width

    def save_a_copy(self, url, kind):
        self._model.storeToURL(url, options(FilterName=kind))

    def has_headings(self):
        return self._model.CurrentController.HasColumnRowHeaders

    def modified(self):
        return self._model.isModified()

    def _cells(self, sheet, reference):
        return self._model.Sheets.getByName(sheet).getCellRangeByName(reference)

    def show(self, sheet):
        self._model.Sheets.getByName(sheet).IsVisible = True
        self._model.CurrentController.setActiveSheet(self._model.Sheets.getByName(sheet))
        self.idle()

    def select(self, sheet, references):
        ranges = self._model.createInstance("com.sun.star.sheet.SheetCellRanges")
        ranges.addRangeAddresses([self._cells(sheet, reference).RangeAddress for reference in references], False)
        self._model.CurrentController.select(ranges if len(references) > 1 else self._cells(sheet, references[0]))

    def enter(self, sheet, reference, formulas):
        self._cells(sheet, reference).setFormulaArray(formulas)

    def evaluate(self, formulas, shapes=None):
        """Each formula's answer, from a sheet of its own. One with a shape is entered as an array."""
        sheets, answers = self._model.Sheets, []
        sheets.insertNewByName("Scratch", sheets.Count)
        scratch = sheets.getByName("Scratch")
        for formula, shape in zip(formulas, shapes or [None] * len(formulas), strict=True):
            rows, columns = shape or (1, 1)
            cells = scratch.getCellRangeByPosition(0, 0, columns - 1, rows - 1)
            if shape:
                cells.setArrayFormula(formula)
            else:
                cells.setFormulaArray([[formula]])
            first = cells.getCellByPosition(0, 0)
            answers.append(
                first.getString() if first.getError() else cells.getDataArray() if shape else cells.getDataArray()[0][0]
            )
            cells.clearContents(FORMULA)
        sheets.removeByName("Scratch")
        return answers

    def pivot(self, table, rows, summed, filtered, only):
        """The sums that a pivot table on that table gives, by the values of `rows`."""
        self._model.Sheets.insertNewByName("Pivot", self._model.Sheets.Count)
        sheet = self._model.Sheets.getByName("Pivot")
        pivot = sheet.DataPilotTables.createDataPilotDescriptor()
        pivot.SourceRange = self._model.DatabaseRanges.getByName(table).DataArea
        for name, place in ((rows, "ROW"), (filtered, "ROW"), (summed, "DATA")):
            field = pivot.DataPilotFields.getByName(name)
            field.Orientation = uno.Enum("com.sun.star.sheet.DataPilotFieldOrientation", place)
        field.Function = uno.Enum("com.sun.star.sheet.GeneralFunction", "SUM")
        sheet.DataPilotTables.insertNewByName("Pivot", sheet.getCellByPosition(0, 0).CellAddress, pivot)
        return self.refreshed_pivot(only)

    def filter_the_pivot(self, field, only):
        pivot = self._model.Sheets.getByName("Pivot").DataPilotTables.getByIndex(0)
        for item in pivot.DataPilotFields.getByName(field).Items:
            item.IsHidden = item.Name != only

    def refreshed_pivot(self, only):
        sheet = self._model.Sheets.getByName("Pivot")
        sheet.DataPilotTables.getByIndex(0).refresh()
        sums, key = {}, ""
        for first, second, total in sheet.getCellRangeByName("A1:C400").getDataArray():
            key = first or key
            sums |= {key: total} if second == only else {}
        return sums

    def size_of_csv(self, path):
        """The rows and columns that it fills with the import dialog's defaults: commas, semicolons and tabs split."""
        how = options(Hidden=True, FilterName="Text - txt - csv (StarCalc)", FilterOptions="44/59/9,34,76")
        model = self._service("frame.Desktop").loadComponentFromURL(uno.systemPathToFileUrl(path), "_blank", 0, how)
        cursor = model.Sheets.getByIndex(0).createCursor()
        cursor.gotoEndOfUsedArea(False)
        size = cursor.RangeAddress.EndRow + 1, cursor.RangeAddress.EndColumn + 1
        model.close(True)
        return size

    def values(self, sheet, reference):
        return self._cells(sheet, reference).getDataArray()

    def shown(self, sheet, reference):
        return self._cells(sheet, reference).getCellByPosition(0, 0).getString()

    def look(self, sheet, reference):
        cell = self._cells(sheet, reference)
        row = cell.Rows.getByIndex(0)
        looks = {"wraps": cell.IsTextWrapped, "colour": cell.CellBackColor, "indent": cell.ParaIndent}
        return {"height": row.Height, "rule": cell.BottomBorder2.Color, "shrinks": cell.ShrinkToFit, **looks}

    def calculate_by_itself(self, on):
        self._model.enableAutomaticCalculation(on)

    def strike_out(self, sheet, reference):
        self._cells(sheet, reference).CharStrikeout = 1

    def delete_sheet(self, sheet):
        self._model.Sheets.removeByName(sheet)

    def rename_sheet(self, sheet, name):
        self._model.Sheets.getByName(sheet).Name = name

    def change_lines(self, sheet, lines, index, count):
        """Insert so many "Rows" or "Columns" before an index from 0, or delete them if `count` is negative."""
        lines = getattr(self._model.Sheets.getByName(sheet), lines)
        (lines.insertByIndex if count > 0 else lines.removeByIndex)(index, abs(count))

    def save_for_recovery(self):
        """What Calc does by itself every ten minutes."""
        url = uno.createUnoStruct("com.sun.star.util.URL")
        url.Complete = "vnd.sun.star.autorecovery:/doSessionSave"
        url = self._service("util.URLTransformer").parseStrict(url)[1]
        self._context.getByName("/singletons/com.sun.star.frame.theAutoRecovery").dispatch(url, ())
        # The copy's name is noted in the settings, which Calc would write only a second later.
        self._context.getByName("/singletons/com.sun.star.configuration.theDefaultProvider").flush()

    def protect(self, sheet):
        self._model.Sheets.getByName(sheet).protect("")

    def _buttons(self, sheet):
        """Each button by its words. One that follows the game has those of the cell under it."""
        page = self._model.Sheets.getByName(sheet)
        return {words: shape for shape in self._shapes(page) if (words := self._words_of(page, shape))}

    def _shapes(self, page):
        return [shape for shape in page.DrawPage if hasattr(shape, "Control") or shape.Name.startswith("Click_")]

    def _words_of(self, page, shape):
        if hasattr(shape, "Control"):  # in a released workbook
            return shape.Control.Label
        return (shape.String or self._cell_under(page, shape).String).strip()

    def _cell_under(self, page, shape):
        x, y = middle(shape)
        at = shape.Anchor.CellAddress
        column, row = at.Column, at.Row
        while x >= page.getCellByPosition(column + 1, row).Position.X:
            column += 1
        while y >= page.getCellByPosition(column, row + 1).Position.Y:
            row += 1
        merged = page.createCursorByRange(page.getCellByPosition(column, row))
        merged.collapseToMergedArea()
        return merged.getCellByPosition(0, 0)

    def buttons(self):
        return {sheet: list(self._buttons(sheet)) for sheet in self._model.Sheets.ElementNames}

    def middle_of(self, sheet, label):
        """Where a button is on the screen. Each frozen pane has its own copy, and one of them shows it."""
        page, panes = self._model.Sheets.getByName(sheet), list(self._model.CurrentController)
        shapes = [shape for shape in self._shapes(page) if self._words_of(page, shape) == label]
        assert shapes, f"{sheet} has no {label}, but {list(self._buttons(sheet))}"
        in_sight = (shape for shape in shapes for pane in panes if covers(pane.getReferredCells(), shape))
        return self._on_screen(next(in_sight, shapes[0]), label)

    def middle_of_shape(self, name):
        shapes = self._model.CurrentController.ActiveSheet.DrawPage
        return self._on_screen(next(shape for shape in shapes if shape.Name == name), name)

    def middle_of_cell(self, reference):
        return self._on_screen(self._model.CurrentController.ActiveSheet.getCellRangeByName(reference), reference)

    def _on_screen(self, thing, name):
        panes = list(self._model.CurrentController)
        pane = next((pane for pane in panes if covers(pane.getReferredCells(), thing)), None)
        assert pane, f"{name} is off the screen"
        if hasattr(thing, "Control"):
            left, top, width, height = box(context_of(pane.getControl(thing.Control).getPeer()))
            return left + width // 2, top + height // 2
        # Calc rounds rows and columns to whole pixels, and scales the columns by its fonts, so this asks the grid.
        page, (x, y) = self._model.CurrentController.ActiveSheet, middle(thing)
        seen, first = pane.getVisibleRange(), panes[0].getVisibleRange()
        columns = [*range(first.StartColumn, first.EndColumn + 1)] * (seen.StartColumn > first.StartColumn)
        rows = [*range(first.StartRow, first.EndRow + 1)] * (seen.StartRow > first.StartRow)
        grids = self._accessible(TABLE)
        left, top, *_ = min(map(box, grids))
        last_row = panes[-1].getVisibleRange().EndRow  # in which no cell is merged

        @cache
        def width(index):
            if index and page.isProtected():  # a screen's columns are all alike, and only its margin is never merged
                return width(0)
            return max(context_of(grid.getAccessibleCellAt(last_row, index)).getBounds().Width for grid in grids)

        def height(index):
            row = page.Rows.getByIndex(index)
            return int(row.Height * PIXELS) if row.IsVisible else 0

        across = pixels_to(x, page.Columns, columns, seen.StartColumn, "Width", "X", width)
        return left + across, top + pixels_to(y, page.Rows, rows, seen.StartRow, "Height", "Y", height)

    def _accessible(self, role):
        window = self._model.CurrentController.Frame.ComponentWindow
        return list(with_role(context_of(window), role))

    def tab_box(self, sheet):
        return next(box(tab) for tab in self._accessible(PAGE_TAB) if tab.getAccessibleName() == sheet)

    def in_front(self):
        """The sheet, and the last row and column that are wholly or partly on the screen."""
        view = self._model.CurrentController
        return view.ActiveSheet.Name, view.VisibleRange.EndRow + 1, view.VisibleRange.EndColumn + 1

    def message(self):
        """The text of Turnsheet's message box. Not of the active window: that can be the workbook, with every cell."""
        toolkit = self._service("awt.Toolkit")
        windows = filter(None, map(toolkit.getTopWindow, range(toolkit.getTopWindowCount())))
        box = next((each for each in windows if each.isVisible() and each.getProperty("Text") == "Turnsheet"), None)
        if hasattr(box, "MessageText"):
            return box.MessageText
        if not box:
            return None
        return " ".join(words for part in box.getWindows() for words in words_in(part))  # VBA's


def failure(words):
    return json.dumps({"error": words}) + "\n"


class Request(unohelper.Base, XCallback):
    def __init__(self, line):
        self._line, self._replies = line, queue.Queue()

    def notify(self, _):
        """On the main thread. A running macro lets this in whenever it yields."""
        try:
            too_soon = json.loads(self._line)[0] not in DURING_A_MACRO and driver.busy()
            self._replies.put(None if too_soon else bridge["answer"](driver, self._line.encode()).decode())
        except Exception as error:  # Calc would swallow it, and the test would wait
            self._replies.put(failure(repr(error)))

    def reply(self):
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            main_thread.addCallback(self, None)
            if reply := self._replies.get(timeout=3 * PATIENCE):
                return reply
            time.sleep(0.02)
        return failure(f"the workbook was still busy after {PATIENCE} s")


context = uno.getComponentContext()
driver, arrivals = Driver(None, context), Arrivals()
main_thread = driver._service("awt.AsyncCallback")
context.getByName("/singletons/com.sun.star.frame.theGlobalEventBroadcaster").addDocumentEventListener(arrivals)


def answer(request):
    return Request(request).reply()
