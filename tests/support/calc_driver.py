"""The tests' hands in a running Calc. It runs in a Python that has UNO, and speaks the bridge's protocol.

Usage: calc_driver.py PIPE SCRIPTS_FOLDER
"""

import sys
import time

import uno
from com.sun.star.accessibility.AccessibleRole import ALERT, DIALOG
from com.sun.star.beans import PropertyValue
from com.sun.star.connection import NoConnectException

sys.path.insert(0, sys.argv[2])
import turnsheet_bridge

USE_CONFIG = 3  # MacroExecMode: the profile's macro security decides, as it does for a player


def connect(pipe):
    local = uno.getComponentContext()
    resolver = local.ServiceManager.createInstanceWithContext("com.sun.star.bridge.UnoUrlResolver", local)
    deadline = time.monotonic() + 120
    while True:
        try:
            return resolver.resolve(f"uno:pipe,name={pipe};urp;StarOffice.ComponentContext")
        except NoConnectException:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.1)


def options(**values):
    return tuple(PropertyValue(Name=name, Value=value) for name, value in values.items())


def words_in(accessible):
    context = accessible.getAccessibleContext()
    children = [context.getAccessibleChild(index) for index in range(context.getAccessibleChildCount())]
    return [context.getAccessibleName(), *(words for child in children for words in words_in(child))]


class Driver(turnsheet_bridge.Document):
    """The installed bridge's own requests, and what a player does besides."""

    def open(self, path, read_only):
        how = options(MacroExecutionMode=USE_CONFIG, **({"ReadOnly": True} if read_only else {}))
        self._model = self._service("frame.Desktop").loadComponentFromURL(
            uno.systemPathToFileUrl(path), "_blank", 0, how
        )
        self.idle()

    def close(self):
        self._model.close(True)

    def idle(self):
        self._service("awt.Toolkit").processEventsToIdle()

    def width(self):
        return self._model.CurrentController.Frame.ContainerWindow.PosSize.Width

    def modified(self):
        return self._model.isModified()

    def _cells(self, sheet, reference):
        return self._model.Sheets.getByName(sheet).getCellRangeByName(reference)

    def show(self, sheet):
        self._model.CurrentController.setActiveSheet(self._model.Sheets.getByName(sheet))
        self.idle()

    def select(self, sheet, references):
        ranges = self._model.createInstance("com.sun.star.sheet.SheetCellRanges")
        ranges.addRangeAddresses([self._cells(sheet, reference).RangeAddress for reference in references], False)
        self._model.CurrentController.select(ranges if len(references) > 1 else self._cells(sheet, references[0]))

    def enter(self, sheet, reference, formulas):
        self._cells(sheet, reference).setFormulaArray(formulas)

    def enter_array(self, sheet, reference, formula):
        self._cells(sheet, reference).setArrayFormula(formula)

    def values(self, sheet, reference):
        return self._cells(sheet, reference).getDataArray()

    def shown(self, sheet, reference):
        return self._cells(sheet, reference).getCellByPosition(0, 0).getString()

    def look(self, sheet, reference):
        cell = self._cells(sheet, reference)
        row = cell.Rows.getByIndex(0)
        return {"height": row.Height, "wraps": cell.IsTextWrapped, "colour": cell.CellBackColor}

    def protect(self, sheet):
        self._model.Sheets.getByName(sheet).protect("")

    def _buttons(self, sheet):
        shapes = self._model.Sheets.getByName(sheet).DrawPage
        return {shape.Control.Label: shape.Control for shape in shapes if hasattr(shape, "Control")}

    def buttons(self):
        return {sheet: list(self._buttons(sheet)) for sheet in self._model.Sheets.ElementNames}

    def middle_of(self, sheet, label):
        """Where a button is on the screen."""
        button = self._model.CurrentController.getControl(self._buttons(sheet)[label]).getAccessibleContext()
        corner, size = button.getLocationOnScreen(), button.getSize()
        return corner.X + size.Width // 2, corner.Y + size.Height // 2

    def dialog(self):
        """The words of the dialog that is in front, if one is."""
        window = self._service("awt.Toolkit").getActiveTopWindow()
        if window and window.getAccessibleContext().getAccessibleRole() in (ALERT, DIALOG):
            return " ".join(filter(None, words_in(window)))
        return None

    def run(self, code):
        scope = {"self": self, "model": self._model, "uno": uno, "options": options}
        exec(code, scope)
        return scope.get("r")


driver = Driver(None, connect(sys.argv[1]))
for request in sys.stdin.buffer:
    sys.stdout.buffer.write(turnsheet_bridge.answer(driver, request))
    sys.stdout.buffer.flush()
