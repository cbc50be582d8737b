"""What the launcher runs for a click on a Mac, with the arguments that xlwings' AppleScript meant for Python itself.

Their line of Python imports xlwings first, which would spend half the click on libraries that no button needs.
"""

import sys

if __name__ == "__main__":
    import turnsheet.hosts.excel.lean_xlwings  # noqa: F401

    exec(sys.argv[sys.argv.index("-c") + 1], {})
