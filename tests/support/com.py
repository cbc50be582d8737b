"""Values on their way between Python and VBA, as COM carries them."""

from datetime import date

from pyopenvba.interpreter._values import EMPTY, MISSING, NULL, VBAArray, VBADate, VBAErrorValue


def to_vba(value):
    """As pywin32 does it: rows of one length make a two-dimensional array, and other lists nest."""
    if isinstance(value, list | tuple):
        if value and all(isinstance(row, list | tuple) and len(row) == len(value[0]) for row in value):
            array = VBAArray([(0, len(value) - 1), (0, len(value[0]) - 1)])
            for r, row in enumerate(value):
                for c, cell in enumerate(row):
                    array.set([r, c], to_vba(cell))
            return array
        return VBAArray([(0, len(value) - 1)], items=[to_vba(item) for item in value])
    if isinstance(value, date):
        return VBADate.from_datetime(value)
    return EMPTY if value is None else float(value) if type(value) is int else value


def from_vba(value):
    if isinstance(value, VBAArray):
        spans = [range(low, high + 1) for low, high in value.bounds]
        if len(spans) == 2:
            return [[from_vba(value.get([r, c])) for c in spans[1]] for r in spans[0]]
        return [from_vba(value.get([index])) for index in spans[0]]
    if isinstance(value, VBADate):
        return value.to_datetime()
    if isinstance(value, VBAErrorValue):
        return -2146828288 + value.number
    if value is EMPTY or value is MISSING or value is NULL:
        return None
    return float(value) if isinstance(value, int) and not isinstance(value, bool) else value
