"""Spares pyOpenVBA work that it would repeat, which would be most of the suite's time. None of it changes an answer."""

import zlib
from functools import cache

from pyopenvba.apps.excel import _calc, _controls, _engine_book, _io, _model
from pyopenvba.interpreter import _runtime
from pyopenvba.powerquery import _opc

_read, _touched, _used_bounds = _engine_book.EngineBook.read, _model.Worksheet.touched, _model.Worksheet.used_bounds
_call_name, _formula_xml = _runtime.Interpreter._call_name, _io._formula_xml
_keep, _computed = _calc.Calculator._keep, _calc.Calculator._computed
_tell_controls = _controls.cell_changed
_formulas = {}
_NEVER_SHADOWED = {
    "array", "clng", "cstr", "iif", "instr", "isarray", "isempty", "iserror", "isnull", "join", "lcase", "mid",
    "replace", "split", "trim", "ubound",
}  # fmt: skip


def read(book, formula):
    if (key := (formula, *book.table_names())) not in _formulas:
        _formulas[key] = _read(book, formula)
    return _formulas[key]


def formula_xml(formula, tables):
    if (key := ("xml", formula, *tables)) not in _formulas:
        _formulas[key] = _formula_xml(formula, tables)
    return _formulas[key]


def touched(sheet):
    vars(sheet).pop("bounds", None)
    _touched(sheet)


def used_bounds(sheet):
    if "bounds" not in vars(sheet):
        sheet.bounds = _used_bounds(sheet)
    return sheet.bounds


def call_name(vba, callee, args, frame, **context):
    """It would look through every module before each call of Trim or Mid, which no module of ours shadows."""
    key = _runtime._bare(callee.name)
    if key in _NEVER_SHADOWED:
        return vba.call_intrinsic(key, *vba._arguments(args, frame, intrinsic=key))
    return _call_name(vba, callee, args, frame, **context)


def reading(calculator, sheet, row, column):
    """Return the formulas to mark as stale for a changed cell.

    Every box of a screen reads the same block. It would look at each box again for each cell that is written there.
    """
    if "by_block" not in vars(calculator):
        calculator.by_block, calculator.stale_blocks = {}, set()
        for formula, blocks in calculator._blocks.items():
            for block in blocks:
                calculator.by_block.setdefault(block.sheet.lower(), {}).setdefault(block, set()).add(formula)
    found = set(calculator._readers.get((sheet, row, column), ()))
    for block, formulas in calculator.by_block.get(sheet, {}).items():
        if block.contains(row, column) and block not in calculator.stale_blocks:
            calculator.stale_blocks.add(block)
            found |= formulas
    return found


def keep(calculator, key, compiled):
    if compiled is not None or key in calculator.compiled:
        vars(calculator).pop("by_block", None)
    _keep(calculator, key, compiled)


def computed(calculator, *formula):
    try:
        return _computed(calculator, *formula)
    finally:
        calculator.stale_blocks = set()


def tell_controls(sheet, *change):
    """It would look through every shape at each cell that is written, for a control that is linked to it."""
    book = sheet.book
    if "has_links" not in vars(book):
        book.has_links = any(
            each.control and each.control.linked_cell for owner in book.sheets_ for each in owner.shapes_
        )
    if book.has_links:
        _tell_controls(sheet, *change)


def take():
    _controls.cell_changed = tell_controls
    # It has a deflate of its own, in Python, to give the very bytes that Office does.
    _opc.raw_compress = lambda data: zlib.compress(data, 1, wbits=-15)
    _runtime.parse_module = cache(_runtime.parse_module)
    _runtime._bare, _runtime.Interpreter._call_name = cache(_runtime._bare), call_name
    _engine_book.EngineBook.read, _io._formula_xml = read, formula_xml
    _model.Worksheet.touched, _model.Worksheet.used_bounds = touched, used_bounds
    _calc.Calculator._reading, _calc.Calculator._keep, _calc.Calculator._computed = reading, keep, computed
