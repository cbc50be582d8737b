"""A game's latest log rows, in a small file among its backups. A click goes here before the sheets show it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import msgspec

from turnsheet.errors import Refusal
from turnsheet.saves import backups, files
from turnsheet.tables.table import Cells

_ASIDE = "journal, other clicks"


class Journal(msgspec.Struct, frozen=True):
    """The log's rows since the save before the last. With the backup of that save they are the whole game."""

    saved: int  # how many rows the log had at the last save
    rows: list[tuple[str | int | float | None, ...]]

    @property
    def first(self) -> int:
        return int(self.rows[0][0] or 0)

    @property
    def last(self) -> int:
        return self.first + len(self.rows) - 1

    @property
    def waiting(self) -> int:
        """The number of its rows that the game's file may lack."""
        return max(self.last - self.saved, 0)

    def is_part_of(self, log: Sequence[Cells]) -> bool:
        """Return whether a log has these rows. The last one settles it, since its check covers all before it."""
        return self.last <= len(log) and log[self.last - 1][-1] == self.rows[-1][-1]


def path_of(game: Path) -> Path:
    return backups.folder(game) / "journal.json"


def read(game: Path) -> Journal | None:
    return _read(path_of(game))


def _read(path: Path) -> Journal | None:
    with suppress(Refusal, msgspec.DecodeError):
        journal = msgspec.json.decode(files.read_limited(path), type=Journal)
        if journal.rows and all(row and type(row[0]) is int for row in journal.rows):
            return journal
    return None


def open_rows(game: Path | None) -> Sequence[Cells]:
    """Return the journal's rows, if the game's file may lack any of them."""
    journal = read(game) if game else None
    return journal.rows if journal and journal.waiting else ()


def of_another_copy(game: Path, log: Sequence[Cells]) -> Journal | None:
    """Return the journal, if it has clicks that this log lacks. Another file has then taken the game's place."""
    journal = read(game)
    return journal if journal and not journal.is_part_of(log) else None


def strays(game: Path, has_an_id: bool) -> Iterator[Journal]:
    """Journal with clicks that no save has had: those set aside, and those left under a name that the game had.

    Until its first move gives a game an id, any other game's journal would fit it.
    """
    paths: list[Path] = []
    with suppress(OSError):
        paths += backups.folder(game).glob(f"{_ASIDE}*.json")
        others = game.parent.glob("*.backups/journal*.json") if has_an_id else ()
        for path in others:
            if not any(each.stem == path.parent.stem and each.is_file() for each in game.parent.iterdir()):
                paths.append(path)  # no game has its folder's name any more
        paths.sort(key=lambda path: -path.stat().st_mtime_ns)
    journals = {journal.rows[-1]: journal for path in paths if (journal := _read(path)) and journal.waiting}
    return iter(journals.values())


def add(game: Path, log: Sequence[Cells], before: int) -> Journal:
    """Take in the rows of `log` after the first `before`."""
    old = read(game)
    if old and not old.is_part_of(log):
        set_aside(game)
    elif old and old.last >= before:
        return _write(game, old.saved, log[old.first - 1 :])
    return _write(game, before, log[before - 1 :])


def take_back(game: Path, log: Sequence[Cells], before: int) -> None:
    """Drop the rows of a click that turned out not to count."""
    if old := read(game):
        _write(game, old.saved, log[old.first - 1 : before])


def saved(game: Path, log: Sequence[Cells]) -> None:
    """Note that the game's file has all of `log`. If that fails, its rows will still not be taken twice."""
    if (old := read(game)) and old.waiting and old.is_part_of(log):
        with suppress(Refusal):
            _write(game, len(log), log[old.saved - 1 :])


def set_aside(game: Path, name: str = _ASIDE) -> None:
    """Rename a journal whose clicks were declined, or whose game went another way. They are never thrown away."""
    with suppress(OSError):
        path, journal = path_of(game), read(game)
        others = filter(None, map(_read, path.parent.glob(f"{name}*.json")))
        if journal and any(other.waiting and other.rows[-1] == journal.rows[-1] for other in others):
            path.unlink()
        else:
            path.rename(files.free_name(path.with_stem(name)))


def _write(game: Path, saved: int, rows: Sequence[Cells]) -> Journal:
    journal = Journal(saved, rows)  # type: ignore[arg-type]  # a log has no dates
    files.replace(path_of(game), msgspec.json.encode(journal))
    return journal
