"""What the launcher runs for a click on a Mac, with the arguments that xlwings' AppleScript meant for Python itself.

Their line of Python imports xlwings first, which would spend half the click on libraries that no button needs.
"""

import sys

_FOR_CONVERTERS = ("pandas", "numpy", "PIL", "matplotlib", "plotly", "polars")

if __name__ == "__main__":
    sys.modules.update(dict.fromkeys(_FOR_CONVERTERS))  # type: ignore[arg-type]  # None makes an import fail
    import turnsheet.hosts.excel.safe_xlwings  # noqa: F401

    for name in _FOR_CONVERTERS:  # Export does need pandas
        del sys.modules[name]
    exec(sys.argv[sys.argv.index("-c") + 1], {})
