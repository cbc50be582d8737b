"""Carries VBA's values and objects over real COM. Windows only.

pywin32 would turn every array into nested tuples. This builds and reads raw VARIANTs, so that each type, and each
array's shape and bounds, is what Excel's VBA would send or get.
"""

import ctypes
import itertools
import uuid
from ctypes import POINTER, byref, c_long, c_uint, c_ushort, c_void_p

from pyopenvba.interpreter._objects import VBAObject
from pyopenvba.interpreter._values import EMPTY, MISSING, NOTHING, NULL, VBAArray, VBADate, VBAErrorValue, VBAInt, error

oleaut = ctypes.WinDLL("oleaut32")
oleaut.SysAllocStringLen.restype = oleaut.SafeArrayCreate.restype = c_void_p

VT_EMPTY, VT_NULL, VT_I2, VT_I4, VT_R8, VT_DATE, VT_BSTR, VT_DISPATCH, VT_ERROR, VT_BOOL = (
    0,
    1,
    2,
    3,
    5,
    7,
    8,
    9,
    10,
    11,
)
VT_VARIANT, VT_UNKNOWN, VT_ARRAY, VT_BYREF = 12, 13, 0x2000, 0x4000
METHOD, GET, PUT = 1, 2, 4 | 8
NEW_ENUM = -4
NO_INTERFACE, NO_MEMBER, LEFT_OUT = -0x7FFFBFFE, -0x7FFDFFFD, -0x7FFDFFFC
UNKNOWN_NAME, EXCEPTION = -0x7FFDFFFA, -0x7FFDFFF7
VBA_ERRORS = -0x7FF60000  # plus VBA's number for the error
IID_NULL, IUNKNOWN, IDISPATCH, IENUM = (
    uuid.UUID(int=0).bytes_le,
    *(uuid.UUID(f"{first:08x}-0000-0000-c000-000000000046").bytes_le for first in (0, 0x20400, 0x20404)),
)


class _Payload(ctypes.Union):
    _fields_ = (("i2", ctypes.c_short), ("i4", c_long), ("r8", ctypes.c_double), ("at", c_void_p), ("_", c_void_p * 2))


class Variant(ctypes.Structure):
    _anonymous_ = ("payload",)
    _fields_ = (("vt", c_ushort), ("reserved", c_ushort * 3), ("payload", _Payload))


class _Arguments(ctypes.Structure):
    _fields_ = (("values", POINTER(Variant)), ("names", c_void_p), ("count", c_uint), ("named", c_uint))


class _Exception(ctypes.Structure):
    _fields_ = (
        ("code", c_uint), ("source", c_void_p), ("description", c_void_p), ("help", c_void_p), ("context", c_uint),
        ("reserved", c_void_p), ("deferred", c_void_p), ("scode", c_long),
    )  # fmt: skip


def _call(interface, slot, *args):
    table = ctypes.cast(interface, POINTER(POINTER(c_void_p)))[0]
    return ctypes.WINFUNCTYPE(c_long, c_void_p, *[c_void_p] * len(args))(table[slot])(interface, *args)


def _add_ref(interface):
    _call(interface, 1)
    return interface


def _bstr(words):
    return oleaut.SysAllocStringLen(words, len(words.encode("utf-16-le")) // 2)


def _items(array):
    """A SAFEARRAY's VARIANTs, which it orders as pyOpenVBA does."""
    items = POINTER(Variant)()
    oleaut.SafeArrayAccessData(c_void_p(array), byref(items))
    oleaut.SafeArrayUnaccessData(c_void_p(array))
    return items


def packed(value):
    match value:
        case _ if value is EMPTY or value is None:
            return Variant(vt=VT_EMPTY)
        case _ if value is NULL:
            return Variant(vt=VT_NULL)
        case _ if value is NOTHING:
            return Variant(vt=VT_DISPATCH)
        case _ if value is MISSING:
            return Variant(vt=VT_ERROR, i4=LEFT_OUT)
        case bool():
            return Variant(vt=VT_BOOL, i2=-value)
        case int():
            return Variant(vt=VT_I4, i4=value)
        case float():
            return Variant(vt=VT_R8, r8=value)
        case str():
            return Variant(vt=VT_BSTR, at=_bstr(value))
        case VBADate():
            return Variant(vt=VT_DATE, r8=value.serial)
        case VBAErrorValue():
            return Variant(vt=VT_ERROR, i4=VBA_ERRORS + value.number)
        case VBAArray():
            bounds = [number for low, high in value.bounds for number in (high - low + 1, low)]
            array = oleaut.SafeArrayCreate(VT_VARIANT, len(value.bounds), (c_long * len(bounds))(*bounds))
            items = _items(array)
            for index, item in enumerate(value.items):
                items[index] = packed(item)
            return Variant(vt=VT_ARRAY | VT_VARIANT, at=array)
        case Remote():
            return Variant(vt=VT_DISPATCH, at=_add_ref(value.interface))
        case VBAObject():
            return Variant(vt=VT_DISPATCH, at=served(value))
    raise TypeError(repr(value))


def unpacked(variant):
    if variant.vt & VT_BYREF:
        copy = Variant()
        oleaut.VariantCopyInd(byref(copy), byref(variant))
        return unpacked(copy)
    if variant.vt == VT_ARRAY | VT_VARIANT:
        return _unpacked_array(variant.at)
    readers = {
        VT_EMPTY: lambda: EMPTY,
        VT_NULL: lambda: NULL,
        VT_I2: lambda: VBAInt(variant.i2, "Integer"),
        VT_I4: lambda: VBAInt(variant.i4, "Long"),
        VT_R8: lambda: variant.r8,
        VT_DATE: lambda: VBADate(variant.r8),
        VT_BSTR: lambda: ctypes.wstring_at(variant.at) if variant.at else "",
        VT_DISPATCH: lambda: Remote(variant.at) if variant.at else NOTHING,
        VT_ERROR: lambda: MISSING if variant.i4 == LEFT_OUT else VBAErrorValue(variant.i4 - VBA_ERRORS),
        VT_BOOL: lambda: bool(variant.i2),
    }
    return readers[variant.vt]()


def _unpacked_array(address):
    bounds, low, high = [], c_long(), c_long()
    for dimension in range(oleaut.SafeArrayGetDim(c_void_p(address))):
        oleaut.SafeArrayGetLBound(c_void_p(address), dimension + 1, byref(low))
        oleaut.SafeArrayGetUBound(c_void_p(address), dimension + 1, byref(high))
        bounds.append((low.value, high.value))
    array = VBAArray(bounds)
    array.items = [unpacked(item) for item in _items(address)[: array.size]]
    return array


class Remote(VBAObject):
    """Another process's object, as VBA calls it."""

    def __init__(self, interface):
        self.interface = _add_ref(interface)

    def vba_get(self, name, args=(), named=None):
        number, result, fault = c_long(), Variant(), _Exception()
        outcome = _call(self.interface, 5, IID_NULL, byref(ctypes.c_wchar_p(name)), 1, 0, byref(number))
        if outcome == 0:
            given = _Arguments((Variant * len(args))(*map(packed, reversed(args))), None, len(args), 0)
            outcome = _call(
                self.interface, 6, number.value, IID_NULL, 0, METHOD | GET, byref(given), byref(result), byref(fault), 0
            )
        if outcome < 0:
            raise error(440, ctypes.wstring_at(fault.description) if fault.description else f"{outcome % 2**32:#x}")
        return unpacked(result)


# What follows serves VBA's objects to other processes. They are never freed, so nothing counts references.
_objects = {}  # by the address of their interface
_names = [""]  # by their number, 0 being an object's default member


def served(thing, methods=None):
    """The address of a COM interface for a VBA object."""
    interface = c_void_p(ctypes.addressof(methods or _DISPATCH))
    _objects[ctypes.addressof(interface)] = (thing, interface)
    return ctypes.addressof(interface)


def _method(*types):
    return ctypes.WINFUNCTYPE(c_long, c_void_p, *types)


@_method(c_void_p, POINTER(c_void_p))
def _query_interface(this, iid, out):
    known = ctypes.string_at(iid, 16) in (IUNKNOWN, IDISPATCH if isinstance(_objects[this][0], VBAObject) else IENUM)
    out[0] = this if known else None
    return 0 if known else NO_INTERFACE


@_method()
def _do_nothing(this):
    return 1


@_method(POINTER(c_uint))
def _count_type_infos(this, out):
    out[0] = 0
    return 0


@_method(c_uint, c_uint, POINTER(c_void_p))
def _type_info(this, index, locale, out):
    """xlwings asks an object for its type. There is no type library of Excel here, so this is IDispatch's own."""
    library = c_void_p()
    oleaut.LoadTypeLib("stdole2.tlb", byref(library))
    return _call(library, 6, IDISPATCH, out)


@_method(c_void_p, POINTER(ctypes.c_wchar_p), c_uint, c_uint, POINTER(c_long))
def _number_of(this, iid, names, count, locale, out):
    if _objects[this][0].vba_member(names[0]) is None:
        return UNKNOWN_NAME
    if names[0] not in _names:
        _names.append(names[0])
    out[0] = _names.index(names[0])
    return 0


@_method(c_long, c_void_p, c_uint, c_ushort, POINTER(_Arguments), POINTER(Variant), POINTER(_Exception), c_void_p)
def _invoke(this, number, iid, locale, how, given, out, fault, _):
    thing = _objects[this][0]
    try:
        if number == NEW_ENUM:
            out[0] = Variant(vt=VT_UNKNOWN, at=served(iter(list(thing.vba_iterate())), _ENUMERATOR))
            return 0
        args = [unpacked(value) for value in reversed(given[0].values[: given[0].count])]
        name = _names[number] or thing.vba_default_member().name
        member = thing.vba_member(name)
        if how == GET and not args and (member.kind == "method" or member.varargs):
            return NO_MEMBER  # pywin32 then calls it as a method
        result = thing.vba_set(name, args[-1], args[:-1]) if how & PUT else thing.vba_get(name, args)
        if out:
            out[0] = packed(result)
    except Exception as cause:
        if fault:
            fault[0].description, fault[0].scode = _bstr(repr(cause)), VBA_ERRORS + 1004
        return EXCEPTION
    return 0


@_method(c_uint, POINTER(Variant), POINTER(c_uint))
def _next(this, wanted, out, count):
    items = list(itertools.islice(_objects[this][0], wanted))
    for index, item in enumerate(items):
        out[index] = packed(item)
    if count:
        count[0] = len(items)
    return len(items) < wanted


def _table(*methods):
    every = (_query_interface, _do_nothing, _do_nothing, *methods)
    return (c_void_p * len(every))(*(ctypes.cast(method, c_void_p) for method in every))


_succeed = _method()(lambda this: 0)
_DISPATCH = _table(_count_type_infos, _type_info, _number_of, _invoke)
_ENUMERATOR = _table(_next, _succeed, _succeed, _succeed)
