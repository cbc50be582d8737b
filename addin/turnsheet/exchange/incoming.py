"""Reads a file that a player brings: CSV, or a workbook from any program."""

import re
from pathlib import Path

from msgspec.structs import replace

from turnsheet.engine.commands import Command
from turnsheet.errors import Damaged
from turnsheet.games import GAMES
from turnsheet.importing.outside import OutsideFile, OutsideSheet
from turnsheet.importing.text import cells_of
from turnsheet.saves import files
from turnsheet.tables import limits

WINDOWS_ENCODINGS = {"cp1252": "Windows-1252", "cp1250": "Windows-1250"}
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", *WINDOWS_ENCODINGS)
WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_LONGEST_LINE = 100_000


def with_files_read(command: Command) -> Command:
    """Return the command with each file in place of its path."""
    args = dict(command.args)
    known = [arg for game in GAMES.values() for each in game.actions if each.name == command.name for arg in each.args]
    if command.name == "new":
        known += [arg for game in GAMES.values() for arg in game.new_args]
    for name in {arg.name for arg in known if arg.file and args.get(arg.name) is not None}:
        args[name] = read_file(files.given_path(args[name]))
    return replace(command, args=args)


def read_file(path: Path) -> OutsideFile:
    data = files.read_limited(path)
    if data.startswith(WORKBOOK_STARTS):
        from turnsheet.exchange.workbooks import read_workbook  # slow to import, and few clicks need it

        return read_workbook(path.name, data)
    encoding = encoding_of(path.name, data)
    file = csv_file(path.name, data.decode(encoding, "replace"), limits.UNITS)
    if encoding not in WINDOWS_ENCODINGS:
        return file
    note = (
        f"{path.name} does not say how its letters are encoded, and was read as {WINDOWS_ENCODINGS[encoding]}. "
        "If a name looks wrong, type over it, or undo and import the file as CSV UTF-8."
    )
    return replace(file, notes=[note])


def encoding_of(name: str, data: bytes) -> str:
    import chardet  # slow to import, and few clicks need it

    found = chardet.detect(data, max_bytes=limits.FILE_BYTES, include_encodings=_ENCODINGS, compat_names=False)
    if found["encoding"] is None:
        raise Damaged(f"{name} is neither a CSV file nor a workbook.")
    return found["encoding"]


def csv_file(name: str, words: str, most_rows: int) -> OutsideFile:
    lines = words.splitlines()
    if len(lines) > 3 * most_rows or sum(1 for line in lines[1:] if re.search(r"\w", line)) > most_rows:
        raise Damaged(f"{name} has more than the limit of {most_rows:,} rows.")
    if max(map(len, lines), default=0) > _LONGEST_LINE:
        raise Damaged(f"{name} has no header row, but a line of more than {_LONGEST_LINE:,} characters.")
    return OutsideFile(name, [OutsideSheet(name, cells_of(name, words))])
