"""The Python API. The command line is a thin layer over it."""

import os
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from turnsheet.engine.commands import Command, parsed
from turnsheet.engine.contents import blank_log, opening_log
from turnsheet.engine.log import Log
from turnsheet.engine.opening import rules_of
from turnsheet.engine.session import Outcome, Session, refused_chart_edits
from turnsheet.engine.sorted_alone import SortedAlone
from turnsheet.errors import Malformed, Refusal, located
from turnsheet.exchange import displace, mail
from turnsheet.exchange.export import export_from
from turnsheet.exchange.incoming import with_files_read
from turnsheet.exchange.report import report, write_report
from turnsheet.exchange.restore import read_log
from turnsheet.games import GAMES
from turnsheet.hosts.connect import connect
from turnsheet.saves import backups, files
from turnsheet.saves.files import given_path
from turnsheet.tables.values import check_type, choice, whole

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
        command, notes = with_files_read(Command(move, args))
        outcome = self._click(lambda session: session.play([command], real))
        return Outcome(outcome.sentences, notes + outcome.notes)

    def undo(self) -> Outcome:
        """Take back the last click."""
        return self._click(Session.undo)

    def redo(self) -> Outcome:
        """Bring back the click that was last taken back."""
        return self._click(Session.redo)

    def update(self) -> Outcome:
        """Take up what has been typed into the sheets, and bring them up to date."""
        return self._click(lambda session: session.play([]))

    def _click(self, act: Callable[[Session], Outcome]) -> Outcome:
        with _opened(self.path, writing=True) as session:
            outcome = act(session)
        return Outcome(outcome.sentences, session.opened.file_notes + outcome.notes + backups.warnings(self.path.name))

    def status(self) -> dict[str, Any]:
        """What `turnsheet status --json` prints."""
        return answer(self.path, "status", {})[0]

    def ask(self, question: str, /, **args: Any) -> dict[str, Any]:
        """What a command that only reads, such as outlook, prints with --json."""
        return answer(self.path, question, args)[0]

    def export(self, out: AnyPath, table: str = "log", delimiter: str = ",", player: str | None = None) -> Outcome:
        """Write the "log", the "oob" or the "turns" as CSV."""
        check_type(table, "table")
        check_type(delimiter, "delimiter")
        check_type(player, "player")
        with connect(self.path, writing=False) as host:
            notes = export_from(host, GAMES, str(files.real(self.path)), given_path(out), table, str(delimiter), player)
        return Outcome([f"Wrote {out}"], notes)

    def report(self, out: AnyPath | None = None) -> str:
        """The after-action report as Markdown, also written to `out` if that is given."""
        words, notes = report_of(self.path, out)
        for note in notes:
            warnings.warn(note, stacklevel=2)
        return words


def new(game: str, path: AnyPath, *, seed: int | None = None, **args: Any) -> Game:
    """Make the workbook for a game at set-up. A game with a calendar also takes `start` and `end`."""
    from turnsheet.xlsx.build import create  # slow to import, and a move never needs it

    check_type(game, "game")
    check_type(seed, "seed")
    rules = GAMES[choice(*GAMES)(game)]
    with located("The seed"):
        seed = None if seed is None else whole(-(10**18) + 1, 10**18 - 1)(seed)
    create(given_path(path), rules, opening_log(rules, seed, with_files_read(Command("new", args))[0].args))
    return Game(path)


def restore(log: AnyPath, path: AnyPath) -> Game:
    """Make a workbook from an exported log."""
    saved = read_log(given_path(log))  # first, so that a refusal does not wait for the builder to load

    from turnsheet.xlsx.build import create

    rules = rules_of(saved, GAMES)
    create(given_path(path), rules, Log.of(saved, rules.codec))
    return Game(path)


def report_of(path: Path, out: AnyPath | None) -> tuple[str, list[str]]:
    with _opened(path) as session:
        notes = [] if out is None else write_report(session, str(files.real(path)), given_path(out))
        return report(session), notes


def mail_from(session: Session, game: str, out: Path | None, player: str | None, turn: int | None) -> Outcome:
    """The report for an opponent. One that is not for a single turn is logged, so that the next starts after it."""
    player = mail.sender(session, player)
    words = mail.mail(session, player, turn)
    notes = displace.write(out, words.encode(), displace.subject(session, game, f"mail/{words}")) if out else []
    if turn is None:
        session.note_report(
            f"A report is made for the {f'{player} player' if player else 'player'}'s opponent.", player
        )
    return Outcome([f"The report is in {out}" if out else words.rstrip()], notes)


def mail_of(path: Path, out: Path | None, player: str | None, turn: int | None) -> Outcome:
    notes = _taken_up(path) if turn is None else []
    with _opened(path, writing=turn is None) as session:
        notes += session.opened.file_notes
        outcome = mail_from(session, str(files.real(path)), out, player, turn)
    return Outcome(outcome.sentences, notes + outcome.notes)


def blank_from(session: Session, path: Path) -> None:
    from turnsheet.xlsx.build import create

    create(path, session.rules, blank_log(session.rules, session.log))


def blank_of(path: Path, new: Path) -> Outcome:
    notes = _taken_up(path)
    with _opened(path) as session:
        notes += session.opened.file_notes
        blank_from(session, new)
    return Outcome([f"{new} is a blank of this game, at set-up."], notes)


def _taken_up(path: Path) -> list[str]:
    """Take up what has been typed, if anything has."""
    with _opened(path) as session:
        typing = session.has_typing()
    return Game(path).update().notes if typing else []


def put_back(path: Path) -> Outcome:
    """Undo the sort of a column on its own, or chart edits that are refused. Other typing waits for the next click."""
    with connect(path, writing=True) as host:
        try:
            return Session(host, GAMES).play([])
        except SortedAlone as sorted_alone:
            host.write(sorted_alone.put_back, save=True)
            return Outcome([f"Put back {sorted_alone.columns}."], [])
        except Refusal:
            if not (changes := refused_chart_edits(host, GAMES)):
                raise
            host.write(changes, save=True)
            return Outcome(["The charts are as the last click left them."], [])


def answer(path: Path, question: str, args: Mapping[str, Any]) -> Answer:
    check_type(question, "The question")
    with _opened(path) as session:
        noted = [f"Note: {note}" for note in session.opened.file_notes]
        if question == "status":
            values, lines = session.status()
            return values, lines + noted
        for query in session.rules.queries:
            if query.name == question:
                values, lines = query.answer(session.scene, **parsed(query.args, args, question, session.scene.charts))
                return values, lines + noted
        raise Malformed(f"{session.rules.title} has no command called '{question}'.")


@contextmanager
def _opened(path: Path, writing: bool = False) -> Iterator[Session]:
    with connect(path, writing) as host:
        yield Session(host, GAMES)
