"""The Python API. The command line is a thin layer over it."""

import os
import warnings
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from turnsheet.commands import SHARED, GameFile
from turnsheet.engine.commands import Command
from turnsheet.engine.contents import opening_log, set_up
from turnsheet.engine.log import Log
from turnsheet.engine.opening import rules_of
from turnsheet.engine.session import Outcome
from turnsheet.errors import Malformed, Outdated, Refusal, located
from turnsheet.exchange.export import PLAIN_TABLES, table_of
from turnsheet.exchange.incoming import with_files_read
from turnsheet.exchange.report import report
from turnsheet.exchange.restore import read_log
from turnsheet.games import GAMES
from turnsheet.hosts.connect import connect
from turnsheet.saves import backups, files, journal
from turnsheet.saves.files import given_path
from turnsheet.tables.values import check_type, choice, whole

if TYPE_CHECKING:
    import pandas

T = TypeVar("T")
AnyPath = str | os.PathLike[str]
Answer = tuple[dict[str, Any], list[str]]


class Game:
    """A game workbook, closed or open in Excel. Every call reads it afresh, and a move saves it."""

    def __init__(self, path: AnyPath) -> None:
        self.path = given_path(path)

    def __repr__(self) -> str:
        return f"Game({str(self.path)!r})"

    def next(self, **args: Any) -> Outcome:
        """Move on one turn."""
        return self.play("next", **args)

    def play(self, move: str, /, *, dice: Mapping[str, Any] | str | None = None, **args: Any) -> Outcome:
        """Make a move, named as its command is. `dice` are real dice by name: a total, or a list of faces."""
        check_type(move, "The move")
        if isinstance(dice, str):  # which dice a table takes
            args["dice"], dice = dice, None
        if not isinstance(dice, Mapping | None):
            raise Malformed("dice takes each real die by its name, as in {'air': 4}.")
        real: dict[str, Any] = {}
        for name, given in (dice or {}).items():
            numbers = given if isinstance(given, list | tuple) else [given]
            for part in (name, *numbers):
                check_type(part, "A die")
            real[name] = numbers[0] if len(numbers) == 1 else ",".join(map(str, numbers))
        # First, so that a file which is past a limit is refused without waiting for a long game to be read.
        command = with_files_read(Command(move, args))
        return _with_notes(self.path, True, lambda game: game.session.play([command], real))

    def undo(self) -> Outcome:
        """Take back the last click."""
        return run(self.path, "undo")

    def redo(self) -> Outcome:
        """Bring back the click that was last taken back."""
        return run(self.path, "redo")

    def update(self) -> Outcome:
        """Take up what has been typed into the sheets, and bring them up to date."""
        return run(self.path, "update")

    def status(self) -> dict[str, Any]:
        """Return what `turnsheet status --json` prints."""
        return answer(self.path, "status", {})[0]

    def ask(self, question: str, /, **args: Any) -> dict[str, Any]:
        """Return what a command that only reads, such as outlook, prints with --json."""
        return answer(self.path, question, args)[0]

    def export(self, out: AnyPath, table: str = "log", delimiter: str = ",", player: str | None = None) -> Outcome:
        """Write the "events", the "dice", the "oob", the "turns" or the "log", which is the saved game, as CSV."""
        return run(self.path, "export", out=given_path(out), table=table, delimiter=delimiter, player=player)

    def table(self, name: str, player: str | None = None) -> "pandas.DataFrame":
        """Return the "events", the "dice", the "oob" or the "turns", with numbers as numbers and dates as dates."""
        from turnsheet.exchange.frames import frame  # it imports pandas

        check_type(name, "The table")
        check_type(player, "player")
        table = choice(*PLAIN_TABLES)(name)
        return _on_game(self.path, False, lambda game: frame(*table_of(game.session, table, player)))[0]

    def report(self, out: AnyPath | None = None) -> str:
        """Return the after-action report as Markdown, and write it to any `out`: to an .html file as a web page."""
        if out is not None:
            for note in run(self.path, "report", out=out).notes:
                warnings.warn(note, stacklevel=2)
        return _on_game(self.path, False, lambda game: report(game.session))[0]


def new(game: str, path: AnyPath, *, seed: int | None = None, **args: Any) -> Game:
    """Make the workbook for a game at set-up. A game with a calendar also takes `start` and `end`."""
    make(game, path, seed, args)
    return Game(path)


def make(game: str, path: AnyPath, seed: int | None, args: Mapping[str, Any]) -> list[str]:
    """Make a game as `new` does, and also return notes on how any file was read."""
    from turnsheet.xlsx.build import create  # slow to import, and a move never needs it

    check_type(game, "game")
    check_type(seed, "seed")
    rules = GAMES[choice(*GAMES)(game)]
    with located("The seed"):
        seed = None if seed is None else whole(-(10**18) + 1, 10**18 - 1)(seed)
    command = with_files_read(Command("new", args))
    create(given_path(path), rules, opening_log(rules, seed, command.args))
    return list(set_up(rules, command.args).notes)


def restore(log: AnyPath, path: AnyPath, *, cut_short: bool = False) -> Game:
    """Make a workbook from an exported log. With `cut_short`, one that has lost its last rows will do."""
    saved = read_log(given_path(log), cut_short)  # first, so that a refusal does not wait for the builder to load

    from turnsheet.migrate.charts import log_up_to_date
    from turnsheet.xlsx.build import create

    rules = rules_of(saved, GAMES)
    create(given_path(path), rules, log_up_to_date(rules, Log.of(saved, rules.codec)))
    return Game(path)


def run(path: Path, name: str, /, **args: Any) -> Outcome:
    """Carry out one of the commands that every game has."""
    command, notes = SHARED[name], []
    if command.needs_typing(args) and _on_game(path, False, lambda game: game.session.has_typing())[0]:
        notes = run(path, "update").notes
    outcome = _with_notes(path, command.writes(args), lambda game: command.carry_out(game, args))
    return Outcome(outcome.sentences, notes + outcome.notes)


def answer(path: Path, question: str, args: Mapping[str, Any]) -> Answer:
    """Return what a command that only reads has to say, as JSON values and as lines of text."""
    check_type(question, "The question")
    (values, lines), notes = _on_game(path, False, lambda game: game.session.answer(question, args))
    return values, lines + [f"Note: {note}" for note in notes]


def _with_notes(path: Path, writing: bool, act: Callable[[GameFile], Outcome]) -> Outcome:
    outcome, notes = _on_game(path, writing, act)
    return Outcome(outcome.sentences, notes + outcome.notes + (backups.warnings(path.name) if writing else []))


def _on_game(path: Path, writing: bool, act: Callable[[GameFile], T]) -> tuple[T, list[str]]:
    """Act on a game, and return the result with notes on the file.

    An older workbook is upgraded first: in memory, unless `writing`.
    """
    with connect(path, writing) as host:
        path = files.real(path)
        with suppress(Outdated):
            return act(game := GameFile(host, path)), game.notes + _of_the_overwritten(game, writing)

        from turnsheet.migrate import upgrade  # slow to import, and few commands need it

        if not writing:
            return act(GameFile(upgrade.in_memory(host, path), path)), []
        upgraded = upgrade.in_file(host, path)
        try:
            result = act(game := GameFile(host, path))
        except Refusal as refusal:
            refusal.cause = " ".join([refusal.cause, *upgraded.sentences, *upgraded.notes])
            raise
        return result, upgraded.sentences + upgraded.notes + _of_the_overwritten(game, writing)


def _of_the_overwritten(game: GameFile, writing: bool) -> list[str]:
    """Tell of a game that this file has been copied over. A command that writes also brings it back."""
    if not game.is_read or not (latest := journal.of_another_copy(game.path, game.session.log.rows)):
        return []
    if not writing:
        return [f"{game.path.name} lacks clicks that were made here. Open it, or run update, to keep both games."]
    from turnsheet.migrate import overwritten  # slow to import, and few commands need it

    try:
        kept = overwritten.bring_back(game.path, latest, game.session.log.saved)
    except Refusal as refusal:  # the command has counted, and must not look refused
        return [f"{game.path.name} lacks clicks that were made here. They stay in its journal for now. {refusal}"]
    return [kept.finding] if kept else []
