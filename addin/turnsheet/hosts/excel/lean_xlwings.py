"""xlwings for a click, without the libraries for its converters, which would take most of the time to start."""

import sys

_LEFT_OUT = [name for name in ("pandas", "numpy", "PIL", "matplotlib", "plotly", "polars") if name not in sys.modules]

sys.modules.update(dict.fromkeys(_LEFT_OUT))  # type: ignore[arg-type]  # None makes an import fail
try:
    from turnsheet.hosts.excel.safe_xlwings import xlwings
finally:
    for name in _LEFT_OUT:  # Export does need pandas
        del sys.modules[name]

__all__ = ["xlwings"]
