"""Finds the game in a workbook: its log, its rules, and the tables that those need."""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from turnsheet.engine import recall
from turnsheet.engine.chart_log import LoggedCharts
from turnsheet.engine.events import Event
from turnsheet.engine.log import Log
from turnsheet.engine.lost_tables import with_lost_tables
from turnsheet.engine.rules import AnyRules
from turnsheet.engine.stamp import Stamp, read_stamp, stamp_if_sound
from turnsheet.errors import BrokenLog, Damaged, Outdated, Refusal, counted, listed
from turnsheet.saves.saved_log import SavedLog
from turnsheet.tables.book import Book
from turnsheet.tables.host import Host, Snapshot
from turnsheet.tables.layout import Panel, Sheet
from turnsheet.tables.schema import Role
from turnsheet.tables.shared import AUTOSAVE, FILE_SHEET, LOG, LOG_SHEET, SAVED
from turnsheet.tables.values import fold, quoted, yes_no

Games = Mapping[str, AnyRules]
_STAMP_SHEET = replace(FILE_SHEET, parts=(Panel(SAVED),))
# Where a released workbook has its stamp, which tells that it needs an upgrade.
_SETTINGS = replace(_STAMP_SHEET, name="Settings", title="Settings")


class Opened(NamedTuple):
    book: Book
    rules: AnyRules
    log: Log
    charts: LoggedCharts
    stamp: Stamp
    notes: list[str]  # on the tables that the workbook has lost
    has_lost_inputs: bool
    rows_in_workbook: int  # the rest of the log is from the journal

    @property
    def rows_shown(self) -> int:
        return self.stamp.rows_shown or self.rows_in_workbook

    @property
    def is_behind(self) -> bool:
        """Whether the log has rows that the sheets do not show, or show only in part."""
        return self.rows_shown < len(self.log.rows)

    @property
    def unsaved(self) -> list[Event]:
        return self.log.events[self.rows_in_workbook :]

    @property
    def file_notes(self) -> list[str]:
        """The note that a command gives on the clicks that came from the journal.

        A window asks about those when it opens.
        """
        return [f"The game's journal gave {lost_clicks(self.log.saved, self.rows_in_workbook)}"] if self.unsaved else []

    @property
    def saves_itself(self) -> bool:
        """Whether the settings ask for a save after each click. A slip there does not turn it off."""
        spec = self.rules.tables["Settings"]
        with suppress(Refusal):
            for row in (self.book.table(spec) if self.book.has(spec) else self.charts.table(spec)).rows():
                if fold(row["Setting"]) == fold(AUTOSAVE):
                    return row.get("Value", yes_no)
        return True


def lost_clicks(log: SavedLog, rows_kept: int, which: str = "that had not been saved") -> str:
    """Return the clicks after so many rows, in words."""
    later = log.entries[rows_kept:]
    last = next(entry for entry in later if (entry.click, entry.turn) == (later[-1].click, later[-1].turn))
    return f"{counted(len({entry.click for entry in later}), 'click')} {which}, up to: {last.sentence}"


def open_game(host: Host, games: Games) -> Opened:
    """Return the game in a workbook that has this Turnsheet's sheets, and refuse any other."""
    opened = find_game(host, games)
    if not opened.stamp.is_current(opened.rules):
        doubt = "" if opened.book.has(SAVED) else ", or has lost one of its hidden sheets"
        raise Outdated(f"This game has the sheets and buttons of an earlier Turnsheet{doubt}.")
    return opened


def find_game(host: Host, games: Games, salvaged: SavedLog | None = None) -> Opened:
    """Return the game in any workbook that has a log. A `salvaged` log takes the place of the workbook's."""
    book = with_log(host, host.read({LOG.name, *(name for game in games.values() for name in game.tables)}))
    if not book.has(LOG) and not book.has(SAVED) and not salvaged:
        raise Damaged("This workbook is not a Turnsheet game: it has no game log.")
    stamp = stamp_if_sound(book) if salvaged else read_stamp(book)
    saved = salvaged or _saved_log(book, stamp.rows_shown)
    with_journal = None if salvaged else saved.caught_up(book.snapshot.journal)
    rules = rules_of(saved, games)
    log = recall.log_of(with_journal or saved, rules)
    book = Book(with_lost_tables(book.snapshot, host, [each for each in rules.sheets if isinstance(each, Sheet)]))
    gone = [spec.title for spec in rules.tables.values() if spec.role is not Role.VIEW and not book.has(spec)]
    return Opened(book, rules, log, LoggedCharts(log.events), stamp, _losses(book, gone), bool(gone), len(saved.rows))


def with_log(host: Host, snapshot: Snapshot) -> Book:
    return Book(with_lost_tables(snapshot, host, (LOG_SHEET, _STAMP_SHEET, _SETTINGS)))


def _saved_log(book: Book, rows_shown: int | None) -> SavedLog:
    if not book.has(LOG):
        raise BrokenLog("The hidden sheet 'Saved game' is gone, or has lost its headings.")
    try:
        table = book.table(LOG)
        table.positions(LOG.headings)
    except Damaged as fault:
        raise BrokenLog(fault.cause, fault.where) from fault
    return SavedLog.read(table, rows_shown, recall.last_log())


def _losses(book: Book, gone: list[str]) -> list[str]:
    notes = []
    if sheets := dict.fromkeys(book.snapshot.areas[name].sheet for name in book.snapshot.lost):
        notes.append(f"The tables on {listed(map(quoted, sheets), 'and')} had become plain cells, and are mended.")
    if gone:
        notes.append(
            f"This workbook has lost {listed(map(quoted, gone), 'and')}. The game plays on from its log. "
            "To get back what is missing, click Repair, or run 'turnsheet upgrade'."
        )
    return notes


def rules_of(saved: SavedLog, games: Games) -> AnyRules:
    if saved.game not in games:
        raise Damaged(f"This Turnsheet does not know the game {quoted(saved.game)}. Upgrade Turnsheet to open it.")
    return games[saved.game]


def bare_log(host: Host) -> SavedLog:
    """Return the log as it is saved, whatever has become of the charts and the other sheets."""
    book = with_log(host, host.read([LOG.name, SAVED.name]))
    saved = _saved_log(book, stamp_if_sound(book).rows_shown)
    return saved.caught_up(book.snapshot.journal) or saved
