"""What the launcher runs for a click on a Mac, with the arguments that xlwings' AppleScript meant for Python itself.

Their line of Python imports xlwings first, which would spend half the click on libraries that no button needs.
"""

import gc
import sys

if __name__ == "__main__":
    gc.disable()  # this Python ends with the click
    import turnsheet.hosts.excel.lean_xlwings  # noqa: F401

    exec(sys.argv[sys.argv.index("-c") + 1], {})
    gc.freeze()  # or it would look through everything once more as it ends
