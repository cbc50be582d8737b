"""A game that is open in LibreOffice Calc, through bridge.py."""

import gc
import json
import math
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from datetime import date, timedelta
from pathlib import Path
from typing import IO, Any

from msgspec.structs import replace

from turnsheet.errors import Refusal
from turnsheet.hosts.last_seen import LastSeen
from turnsheet.hosts.mending import mend_once_closed
from turnsheet.hosts.open_window import Window
from turnsheet.saves import journal
from turnsheet.tables.host import Area, Change, Snapshot, our_names, reach
from turnsheet.tables.table import Cells
from turnsheet.tables.values import Cell, plain
from turnsheet.xlsx.calc_saved import mend_open_file
from turnsheet.xlsx.theme import PALETTE

PROTOCOL = 6  # of the requests. An upgrade leaves the old bridge in Calc, and `say` must work with any.
# By Calc's code, since its text for an error is in the player's language.
_ERRORS = {503: "#NUM!", 521: "#NULL!", 524: "#REF!", 525: "#NAME?", 532: "#DIV/0!", 32767: "#N/A"}


class Bridge:
    """Calls the methods of the bridge's `Document`."""

    def __init__(self, requests: IO[bytes], replies: IO[bytes]) -> None:
        self._requests = requests
        self._replies = replies
        self.rows_read: dict[str, list[Cells]] = {}  # by table, as they were last sent
        self.last_seen: LastSeen | None = None
        self.sheets: dict[str, Any] = {}  # the last row of each then, and whether it was protected
        self.chores: list[Callable[[], None]] = []  # for when the click is done

    def orders(self) -> Iterator[str]:
        """Yield each button that is clicked, until Calc ends. An empty line tells the bridge that one is done."""
        for line in self._replies:
            gc.disable()  # one collection can take as long as the click, so it waits until that is done
            yield json.loads(line)
            self._requests.write(b"\n")
            self._requests.flush()
            while self.chores:
                with suppress(Refusal):  # a backup, and the next save tells the player if those fail
                    self.chores.pop(0)()
            gc.enable()

    def ask(self, method: str, *args: object) -> Any:
        try:
            self._requests.write(json.dumps([method, *args]).encode() + b"\n")
            self._requests.flush()
            reply = json.loads(self._replies.readline())
        except (OSError, ValueError) as error:
            raise Refusal("Calc stopped answering.") from error
        if "error" in reply:
            raise Refusal(f"Calc reported: {reply['error'].rstrip('.')}.")
        return reply["value"]


class CalcWindow(Window):
    _how_to_unprotect = "Untick Protect Sheet, under Tools."
    _is_watched = True

    def __init__(self, bridge: Bridge) -> None:
        self._bridge, self._ask = bridge, bridge.ask
        about = self._ask("describe")
        self.path = Path(about["path"]) if about["path"] else None
        self.name = self.path.name if self.path else about["title"]
        self._identity = about["identity"]
        self._day_zero = date(*about["day_zero"])
        self._list_separator = ";" if about["decimal_mark"] == "," else ","

    def read(self, tables: Collection[str]) -> Snapshot:
        glance, seen = self._ask("glance"), self._bridge.last_seen
        if seen and seen.is_of(glance["moment"], tables):
            snapshot = replace(seen.snapshot, cells=seen.cells_now(self._values))
        else:
            snapshot = self._read_afresh(tables)
        self._bridge.last_seen = LastSeen(glance["moment"], frozenset(tables), snapshot)
        self.read_only = glance["read_only"]
        self._protected = {name for name, sheet in self._bridge.sheets.items() if sheet["protected"]}
        self._last_rows = {name: sheet["last_row"] for name, sheet in self._bridge.sheets.items()}
        selection = [Area(*area) for area in glance["selection"]]
        return replace(snapshot, selection=selection, journal=journal.open_rows(self.home))

    def _read_afresh(self, tables: Collection[str]) -> Snapshot:
        self._bridge.last_seen = None
        survey, rows_read = self._ask("survey", list(tables)), self._bridge.rows_read
        sheets = self._bridge.sheets = survey["sheets"]
        named = {name: Area(*area) for name, area in survey["named"].items()}
        found = survey["tables"] | named
        areas, totals = {}, []
        for theirs, name in our_names(found, tables).items():
            area = areas[name] = Area(*found[theirs])
            if theirs in survey["totals"]:
                areas[name] = area._replace(bottom=area.bottom - 1)
                totals.append(name)
        reaches = {name: reach(name, area, sheets[area.sheet]["last_row"]) for name, area in areas.items()}
        # The bridge leaves out the first rows of a table, as far as they are those that it sent last time.
        for name, (same, rows) in self._ask("read_tables", reaches).items():
            rows_read[name] = rows_read.get(name, [])[:same] + [list(map(self._read, row)) for row in rows]
        return Snapshot(
            areas,
            {name: rows_read[name] for name in reaches},
            totals=totals,
            list_separator=self._list_separator,
            with_formulas=list(our_names(survey["formulas"], tables).values()),
            every_table=[Area(*area) for area in survey["tables"].values()],
            named=named,
            spoiled=survey["spoiled"],
        )

    def define(self, table: str, area: Area, header: Cells, filtered: bool) -> None:
        self._bridge.last_seen = None
        self._ask("define", table, area)

    def _values(self, areas: list[Area]) -> dict[Area, Sequence[Cells]]:
        blocks = zip(areas, self._ask("read", areas), strict=True)
        return {area: [list(map(self._read, row)) for row in rows] for area, rows in blocks}

    def _read(self, value: object) -> Cell:
        if not isinstance(value, dict):
            return plain(value)
        if "error" in value:
            return _ERRORS.get(value["error"], "#VALUE!")
        try:
            return self._day_zero + timedelta(math.floor(value["day"]))
        except OverflowError:
            return plain(value["day"])

    def _afterwards(self, chore: Callable[[], None]) -> None:
        self._bridge.chores.append(chore)

    def _mend_file(self) -> None:
        if self.path and not mend_open_file(self.path):
            mend_once_closed(self.path)

    def _put(self, changes: Sequence[Change]) -> None:
        spelled = []
        for change in changes:
            blocks = [
                (block.area(change.area.sheet), [[self._written(cell) for cell in row] for row in block.values])
                for block in change.blocks
            ]
            spelled.append(
                {"table": change.table, "area": change.grown, "blocks": blocks, "on_a_screen": change.on_a_screen}
            )
        seen, self._bridge.last_seen = self._bridge.last_seen, None  # in case the write fails half way
        self._ask("write", spelled, int(PALETTE["type here"][1:], 16))
        self._bridge.last_seen = seen and seen.after(changes)
        for change in changes:
            sheet = self._bridge.sheets[change.area.sheet]
            sheet["last_row"] = max(sheet["last_row"], change.bottom)

    def _finish(self, save: bool) -> None:
        self._ask("calculate")
        if save:
            self._ask("save")

    def _written(self, cell: Cell) -> str | float:
        if cell is None:
            return ""  # Calc empties the cell for this, and would put #N/A for None
        if isinstance(cell, str):
            return cell
        return float((cell - self._day_zero).days if isinstance(cell, date) else cell)

    def say(self, message: str, refused: bool = False) -> None:
        self._ask("say", message, refused)

    def ask(self, question: str, suggestion: str) -> str:
        return str(self._ask("ask", question, suggestion))

    def confirm(self, question: str) -> bool:
        return bool(self._ask("confirm", question))

    def copy_to(self, path: Path) -> None:
        self._ask("copy_to", str(path))

    def save_as(self, path: Path) -> None:
        self._ask("save_as", str(path))
        self.path, self.name = path, path.name

    def open(self, path: Path) -> None:
        self._ask("open_beside", str(path))

    def close_afterwards(self) -> None:
        self._ask("close_afterwards")

    def turn_to(self, cell: Area) -> None:
        self._ask("turn_to", cell)

    def choose_file(self) -> Path | None:
        chosen = self._ask("choose_file", str(self.path.parent) if self.path else None)
        return Path(chosen) if chosen else None
