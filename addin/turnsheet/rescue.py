"""Makes a sound game from a damaged one and its backups, and says what is lost. It changes neither."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from pathlib import Path

from turnsheet import backups, files, journal
from turnsheet.engine.log import Log
from turnsheet.engine.opening import MAY_LACK, rules_of, with_log
from turnsheet.engine.session import Outcome
from turnsheet.engine.stamp import Stamp, stamp_if_sound
from turnsheet.errors import Damaged, Refusal, counted
from turnsheet.games import GAMES
from turnsheet.hosts.closed import ClosedFile
from turnsheet.saves.salvage import Rows, by_number, salvage
from turnsheet.saves.saved_log import SavedLog
from turnsheet.tables.host import Host
from turnsheet.tables.shared import LOG, SAVED
from turnsheet.tables.table import Cells, Table

_CLICK, _SENTENCE = LOG.headings.index("Click"), LOG.headings.index("Sentence")
_JOURNAL = "the journal"
_LEFT_BEHIND = "Your own sheets and columns, and what you typed after the last click, are only in the old file."


def rescue(host: Host, game: Path | None, new: Path) -> Outcome:
    """`game` is the file of the damaged game, by which its backups are found."""
    from turnsheet.xlsx.build import create  # slow to import, and a move never needs it

    own, stamp, fault = _read(host)
    # What a window shows may be damaged where its file is not.
    copies = _Copies([*[game] * (not isinstance(host, ClosedFile)), *backups.copies(game)] if game else [])
    latest = journal.read(game) if game else None
    kept = {_JOURNAL: by_number(latest.rows)} if latest else {}
    still_open = bool(latest and latest.state != "saved")
    last = max(stamp.rows_shown, *kept[_JOURNAL]) if stamp.rows_shown and still_open else stamp.rows_shown
    found = salvage(own, kept, last)
    # The newest copy nearly always has all that is missing, and each takes a moment to read.
    while (last is None or len(found.rows) < last) and copies.read_another():
        found = salvage(own or copies.newest(), kept | copies.rows, last)
    if not found.rows:
        raise fault or Damaged("Not even the start of this game's log is whole, and no backup has it.")
    saved = SavedLog.read(Table(LOG.title, LOG.headings, found.rows))
    rules = rules_of(saved, GAMES)
    log = Log.of(saved, rules.codec)
    create(new, rules, log)
    now = log.events[-1]
    sentences = [
        f"{new} is the rescued game, up to click {saved.entries[-1].click}: {rules.heading(now.turn, now.day)}."
    ]
    sentences += [f"{counted(len(numbers), 'log row')} came from {name}." for name, numbers in found.borrowed.items()]
    if not own:
        sentences.append(f"The game's own log cannot be read, so this is the backup {next(iter(copies.rows))}.")
    notes = [_LEFT_BEHIND] * (fault is None) + [MAY_LACK] * (stamp.in_play and not still_open)
    return Outcome([*sentences, *_losses(own, len(found.rows), last)], notes)


class _Copies:
    """The backups' logs, read one at a time, the newest first."""

    def __init__(self, paths: Sequence[Path]) -> None:
        self._paths = iter(paths)
        self.rows: dict[str, Rows] = {}

    def read_another(self) -> bool:
        for path in self._paths:
            with suppress(Refusal):  # of a newer format
                if rows := _read(ClosedFile(path))[0]:
                    self.rows[path.name] = rows
                    return True
        return False

    def newest(self) -> Rows:
        return next(iter(self.rows.values()))


def _read(host: Host) -> tuple[Rows, Stamp, Refusal | None]:
    """The log's rows, unchecked; what the workbook says of them; and why the file cannot be read, if so."""
    try:
        book = with_log(host, host.read([LOG.name, SAVED.name]))
    except Refusal as fault:
        return {}, Stamp(), fault
    rows: list[Cells] = []
    if book.has(LOG):
        header, *body = book.snapshot.cells[LOG.name]
        table = Table(LOG.title, header, body)
        with suppress(Damaged):
            # With a heading typed over, the columns are still in their order.
            whole = len(header) == len(LOG.headings) and not set(LOG.headings) <= set(header)
            places = range(len(header)) if whole else table.positions(LOG.headings)
            rows = [tuple(cells[place] for place in places) for cells in body]
    return by_number(rows), stamp_if_sound(book), None


def _losses(own: Rows, kept: int, last: int | None) -> Iterator[str]:
    end = last or max(own, default=0)
    if end > kept:
        yield f"Lost: log rows {kept + 1} to {end}. Play these clicks again:"
        rows = (own[number][0] if number in own else None for number in range(kept + 1, end + 1))
        for click, run in groupby(rows, lambda row: row and row[_CLICK]):
            first, *rest = run
            more = f", and {counted(len(rest), 'more row')}" if rest else ""
            yield (
                f"Click {click}: {str(first[_SENTENCE] or '')[:100].rstrip('.')}{more}."
                if first
                else f"{counted(len(rest) + 1, 'row')} gone from the log"
            )
    elif last is None:
        yield "Nothing tells whether there were later clicks. If there were, they are lost."
    else:
        yield "No click is lost."


def on_disk(game: Path, new: Path) -> Outcome:
    """It reads the file as it was last saved, also if a program has it open."""
    game = files.real(game)
    return rescue(ClosedFile(game), game, new)
