"""Checks each member that our VBA names against Office's type libraries, as the package vba-reference lists them.

VBA looks up a member of an `Object` only when the line runs, so no compiler finds a slip there.
The arguments are built workbooks and the add-in.
"""

import re
import sys
from collections.abc import Iterator
from itertools import pairwise

import vba_reference
from pyopenvba import ExcelFile

# What our VBA keeps in an Object of each name, and the objects that Excel has by itself.
KINDS = {
    "activecell": "Range", "activesheet": "Worksheet", "activewindow": "Window", "activeworkbook": "Workbook",
    "application": "Application", "area": "Range", "block": "Range", "book": "Workbook", "cellrange": "Range",
    "chosen": "Range", "control": "IRibbonControl", "program": "Application", "selection": "Range",
    "sheet": "Worksheet", "table": "ListObject", "target": "Range", "thisworkbook": "Workbook",
    "workbooks": "Workbooks",
}  # fmt: skip
ITEMS = {"Workbooks": "Workbook", "Sheets": "Worksheet", "ListObjects": "ListObject", "Names": "Name"}
NOT_OFFICE = {"xlpy", "wscript"}  # xlwings' server, and Windows' shell
OUR_MODULES = re.compile("Turnsheet(?!Calc$)")  # that one calls LibreOffice
ARGUMENTS = "\N{HORIZONTAL ELLIPSIS}"


def chains(line: str) -> Iterator[list[str]]:
    """Each run of names with dots between them, also those in brackets. A name that has arguments ends in a mark."""
    line = re.sub(r'"[^"]*"|\'.*', "", line)
    parts = []
    while inner := re.search(r"\(([^()]*)\)", line):
        parts.append(inner[1])
        line = line[: inner.start()] + ARGUMENTS + line[inner.end() :]
    for chain in re.findall(rf"[\w{ARGUMENTS}]*(?:\.[A-Za-z][\w{ARGUMENTS}]*)+", " ".join([line, *parts])):
        yield chain.split(".")


def slip_in(chain: list[str]) -> str | None:
    """Where the kind of an object is not known, any of Excel's or VBA's own may have the member."""
    owner = chain[0].rstrip(ARGUMENTS).lower()
    if owner in NOT_OFFICE:
        return None
    kind = KINDS.get(owner)
    for before, link in pairwise(chain):
        if kind and before.endswith(ARGUMENTS):
            kind = ITEMS.get(kind, kind)
        name = link.rstrip(ARGUMENTS)
        if not kind:
            if not any(found.library in ("excel", "vba") for found in vba_reference.find_members(name)):
                return f"nothing in Excel has a member {name}"
        elif member := vba_reference.get_type(kind).member(name):
            gives = member.type or member.returns
            kind = gives if vba_reference.locate_type(gives) else None
        else:
            return f"{kind} has no member {name}"
    return None


def slips(path: str) -> Iterator[str]:
    with ExcelFile(path) as file:
        modules = {name: code for name, code in file.vba_modules().items() if OUR_MODULES.match(name)}
    if not modules:
        yield f"{path} has none of Turnsheet's modules"
    for name, code in modules.items():
        for line in code.replace(" _\r\n", " ").splitlines():
            yield from (f"{path}, {name}: {slip}: {line.strip()}" for slip in filter(None, map(slip_in, chains(line))))


if __name__ == "__main__":
    for planted in ("book.SaveCopyAz place", "n = Flag(book.Worksheets(1).UsedRange.ShowTotals)", "other.Rowz"):
        if not any(map(slip_in, chains(planted))):
            sys.exit(f"The check has missed the slip in: {planted}")
    sys.exit("\n".join(slip for path in sys.argv[1:] for slip in slips(path)) or None)
