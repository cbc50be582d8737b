"""Brings back a game that another file has been copied over, from the journal and the backups that stayed behind."""

import os
from pathlib import Path
from typing import NamedTuple

from turnsheet.engine.opening import lost_clicks
from turnsheet.errors import Refusal
from turnsheet.migrate.rescue import GameCopy, workbook_around
from turnsheet.saves import backups, journal
from turnsheet.saves.salvage import by_number, salvage
from turnsheet.saves.saved_log import SavedLog
from turnsheet.tables.shared import LOG
from turnsheet.tables.table import Table
from turnsheet.xlsx.build import create_file


class Kept(NamedTuple):
    path: Path
    finding: str  # for the player


def bring_back(game: Path, latest: journal.Journal, log: SavedLog) -> Kept | None:
    """Save the journal's game beside the file that has this `log`.

    Return None if the journal is damaged, or no copy reaches up to it.
    """
    if not (found := _last_played(game, latest)):
        return None
    base, ours = found
    path = backups.free_name(game.with_stem(f"{game.stem} as it was played here"))
    create_file(path, workbook_around(game, base, ours)[0])
    played = journal.path_of(game).stat().st_mtime
    os.utime(path, (played, played))  # or the Start file would take it for the game that was played last
    journal.set_aside(game)
    shared = sum(one[-1] == other[-1] for one, other in zip(ours.rows, log.rows, strict=False))
    lacking = lost_clicks(ours, shared, "made here")
    return Kept(
        path,
        f"Another copy seems to have been put in the place of {game.name}. It lacks {lacking}\n\n"
        f"Both games are kept. The one with those clicks is now {path}. "
        "It may lack the last notes that you typed into cells of your own.",
    )


def _last_played(game: Path, latest: journal.Journal) -> tuple[GameCopy, SavedLog] | None:
    """Return the newest copy that the journal follows on from, and the log that the two make."""
    for path in backups.with_click([*backups.copies(game), game], latest.rows[0]):
        try:
            base = GameCopy(path)
        except Refusal:  # a newer Turnsheet has saved it
            continue
        earlier = {number: rows for number, rows in base.rows.items() if number < latest.first}
        rows = salvage({**earlier, **by_number(latest.rows)}, {}, latest.last).rows
        if len(rows) == latest.last:
            return base, SavedLog.read(Table(LOG.title, LOG.headings, rows))
    return None
