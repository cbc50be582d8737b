"""Works out which edition of the sheets, buttons and VBA this Turnsheet builds, without building them.

An edition has two parts. Its number comes from the version, and tells a newer Turnsheet's workbook from an older one.
Its build is a hash of all that a workbook is made from, and tells whether a game has exactly this Turnsheet's sheets.
"""

import hashlib
import re
from functools import cache
from pathlib import Path

from turnsheet.engine.memo import while_the_same
from turnsheet.engine.rules import AnyRules
from turnsheet.engine.templates import template_text
from turnsheet.version import __version__

_PACKAGE = Path(__file__).parents[1]
# The code that draws any game's workbook, and the VBA that goes into it.
_SOURCES = ("tables/*.py", "screens/**/*.py", "xlsx/**/*.py", "vba/Game*.bas")
# Where a function is in memory differs from run to run, and its name from one Python to the next.
_UNSTEADY = re.compile(r"<function \S+ at \w+>| at 0x\w+")


def number_of(version: str) -> int:
    """Return a version as a number that sorts as it does: 1.3.0 is 10300."""
    major, minor, patch = map(int, version.split("."))
    return 10_000 * major + 100 * minor + patch


EDITION = number_of(__version__)


@while_the_same(lambda rules: (rules,))
def build_of(rules: AnyRules) -> str:
    """Return a hash of a game's sheets, buttons, formulas and help, and of the code that draws them."""
    buttons, vba = list(rules.all_buttons.values()), rules.formula_vba()
    texts = [template_text("help.txt"), template_text(rules.name, "help.txt"), template_text(rules.name, "notes.toml")]
    return hash_of((rules.title, rules.sheets, buttons, rules.formulas, vba, texts, _hash_of_sources()))


def hash_of(description: object) -> str:
    """Return a hash of plain records. They must hold no set, since its order differs from run to run."""
    spelled = _UNSTEADY.sub("", repr(description))
    return f"b{hashlib.sha256(spelled.encode()).hexdigest()[:12]}"  # the letter keeps it from looking like a number


@cache
def _hash_of_sources() -> str:
    digest = hashlib.sha256()
    for pattern in _SOURCES:
        for path in sorted(_PACKAGE.glob(pattern), key=Path.as_posix):  # paths themselves sort differently on Windows
            digest.update(path.read_bytes().replace(b"\r\n", b"\n"))  # git on Windows may change the line ends
    return digest.hexdigest()
