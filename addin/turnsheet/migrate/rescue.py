"""Makes a sound game from a damaged one and its backups, and says what is lost. It changes neither."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from pathlib import Path

from turnsheet.engine.log import Log
from turnsheet.engine.opening import find_game, rules_of, with_log
from turnsheet.engine.session import Outcome, Session
from turnsheet.engine.stamp import stamp_if_sound
from turnsheet.errors import Damaged, Refusal, counted
from turnsheet.games import GAMES
from turnsheet.hosts.closed import FileInMemory
from turnsheet.migrate import upgrade
from turnsheet.migrate.charts import log_up_to_date
from turnsheet.saves import backups, files, journal
from turnsheet.saves.salvage import Rows, by_number, salvage
from turnsheet.saves.saved_log import SavedLog
from turnsheet.tables.book import DamagedBook
from turnsheet.tables.shared import LOG, SAVED
from turnsheet.tables.table import Cells, Row, Table

_CLICK, _SENTENCE = LOG.headings.index("Click"), LOG.headings.index("Sentence")
_JOURNAL = "the journal"


class GameCopy:
    """One file of a game, with its log's rows unchecked."""

    def __init__(self, path: Path, data: bytes | None = None) -> None:
        self.name, self.data = path.name, b""
        self.rows: Rows = {}
        self.rows_shown: int | None = None
        self.fault: Refusal | None = None
        try:
            host = FileInMemory(path, files.read_limited(path) if data is None else data)
            book = DamagedBook(with_log(host, host.read([LOG.name, SAVED.name])).snapshot)
        except Refusal as fault:
            self.fault = fault
            return
        self.data, self.rows_shown = host.data, stamp_if_sound(book).rows_shown
        if book.has(LOG):
            table = book.table(LOG)
            self.rows = by_number([tuple(Row(table, 0, cells).under(LOG.headings)) for cells in table.body])


def rescue(game: Path, new: Path, on_the_screen: bytes | None = None) -> Outcome:
    """Rescue a game into a new file. It reads the file as it was last saved, unless it is given what a window shows."""
    from turnsheet.xlsx.build import create_file  # slow to import, and a move never needs it

    own = GameCopy(game, on_the_screen)
    # What a window shows may be damaged where its file is not.
    unread = iter([game, *backups.copies(game)] if on_the_screen else backups.copies(game))
    copies: list[GameCopy] = []
    latest = journal.read(game)
    sources = {_JOURNAL: by_number(latest.rows)} if latest else {}
    last = own.rows_shown
    found = salvage(own.rows, sources, last)
    # The newest copy nearly always has all that is missing, and each takes a moment to read.
    while (last is None or len(found.rows) < last) and (copy := _next_with_a_log(unread)):
        copies.append(copy)
        sources[copy.name] = copy.rows
        found = salvage(own.rows or copies[0].rows, sources, last)
    if not found.rows:
        raise own.fault or Damaged("Not even the start of this game's log is whole, and no backup has it.")

    saved, strays = _with_waiting_clicks(SavedLog.read(Table(LOG.title, LOG.headings, found.rows)), game)
    data, notes = workbook_around(game, own if own.data else copies[0] if copies else None, saved)
    create_file(new, data)
    now = saved.entries[-1]
    heading = rules_of(saved, GAMES).heading(now.turn, now.day)
    sentences = [f"{new} is the rescued game, up to click {now.click}: {heading}."]
    sentences += [f"{counted(len(numbers), 'log row')} came from {name}." for name, numbers in found.borrowed.items()]
    if not own.rows and copies:
        sentences.append(f"The game's own log cannot be read, so this is the backup {copies[0].name}.")
    if waited := {entry.click for entry in saved.entries[len(found.rows) :]}:
        sentences.append(f"It has {counted(len(waited), 'click')} that had not been saved. Undo takes a click back.")
    losses = [*_losses(own.rows, len(saved.rows), last), *strays, *_backups_ahead(game, saved)]
    return Outcome([*sentences, *(losses or ["No click is lost."])], notes)


def _next_with_a_log(paths: Iterator[Path]) -> GameCopy | None:
    for path in paths:
        with suppress(Refusal):  # of a newer format
            if (copy := GameCopy(path)).rows:
                return copy
    return None


def _with_waiting_clicks(saved: SavedLog, game: Path) -> tuple[SavedLog, list[str]]:
    """Return the log with the clicks that follow it in any journal, and a word on those that do not follow it."""
    journals = [
        each for each in (journal.read(game), *journal.strays(game, bool(saved.game_id))) if each and each.waiting
    ]
    for each in journals:
        saved = saved.caught_up(each.rows) or saved
    checks, lines = {row[-1] for row in saved.rows}, []
    for each in journals:
        if (rows := [row for row in each.rows if row[-1] not in checks]) and len(rows) < len(each.rows):
            lines += [
                f"These clicks were set aside, and the game went on without them after log row {each.last - len(rows)}:"
            ]
            lines += _clicks(rows)
    return saved, lines


def workbook_around(game: Path, base: GameCopy | None, saved: SavedLog) -> tuple[bytes, list[str]]:
    """Return an upgrade of the player's own file, around the rescued log."""
    from turnsheet.xlsx.build import build

    rules, why = rules_of(saved, GAMES), "no file of the game can be read"
    if base:
        try:
            opened = find_game(FileInMemory(game, base.data), GAMES, saved)
            opened = opened._replace(book=DamagedBook(opened.book.snapshot))
            if base.rows_shown == len(saved.rows):
                with suppress(Refusal):  # then the sheets are damaged too
                    data, notes = upgrade.rebuilt(game, base.data, opened, with_typing=True)
                    Session(FileInMemory(Path(f"new {game.name}"), data), GAMES).reading.typing()
                    return data, notes
            return upgrade.rebuilt(game, base.data, opened, with_typing=False)
        except Refusal as refusal:
            why = str(refusal)
    log = log_up_to_date(rules, Log.of(saved, rules.codec))
    return build(rules, log), [f"Your own sheets could not be brought along: {why}"]


def _losses(own: Rows, kept: int, last: int | None) -> Iterator[str]:
    end = last or max(own, default=0)
    if end > kept:
        yield f"Lost: log rows {kept + 1} to {end}. Play these clicks again:"
        yield from _clicks([own[number][0] if number in own else None for number in range(kept + 1, end + 1)])
    elif last is None:
        yield "Nothing tells whether there were later clicks. If there were, they are lost."


def _clicks(rows: Sequence[Cells | None]) -> Iterator[str]:
    for click, run in groupby(rows, lambda row: row and row[_CLICK]):
        first, *rest = run
        more = f", and {counted(len(rest), 'more row')}" if rest else ""
        yield (
            f"Click {click}: {str(first[_SENTENCE] or '')[:100].rstrip('.')}{more}."
            if first
            else f"{counted(len(rest) + 1, 'row')} gone from the log"
        )


def _backups_ahead(game: Path, saved: SavedLog) -> Iterator[str]:
    for path in backups.copies(game):
        with suppress(Refusal):
            if backups.has_other_clicks(files.read_limited(path), saved.rows):
                yield f"The backup {path} has clicks that this game lacks."
                return
