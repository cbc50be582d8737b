"""The commands that every game has, each once for its button, the command line and the Python API.

A game's own moves and queries are in its `Rules`, and reach all three in the same way.
"""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from msgspec import Struct

from turnsheet.engine.commands import Arg, parsed
from turnsheet.engine.contents import blank_log
from turnsheet.engine.opening import bare_log
from turnsheet.engine.session import Outcome, Session, refused_chart_edits
from turnsheet.engine.sorted_alone import SortedAlone
from turnsheet.errors import Outdated, Refusal
from turnsheet.exchange import displace, mail
from turnsheet.exchange.export import PLAIN_TABLES, TABLES, export, export_log
from turnsheet.exchange.report import report, write_report
from turnsheet.games import GAMES
from turnsheet.hosts.open_window import Window
from turnsheet.saves import files
from turnsheet.saves.entry import REPORT
from turnsheet.tables.host import Host
from turnsheet.tables.values import choice, count, yes_no

Args = dict[str, Any]
_AS_LOGGED = "The log has the charts as they were at the last click, because of this:"


class GameFile:
    """A game in its host, for one command. It is read when it is first needed."""

    def __init__(self, host: Host, path: Path, session: Session | None = None) -> None:
        self.host, self.path, self._session = host, path, session

    @property
    def session(self) -> Session:
        self._session = self._session or Session(self.host, GAMES)
        return self._session

    @property
    def is_read(self) -> bool:
        return self._session is not None

    @property
    def notes(self) -> list[str]:
        return self._session.opened.file_notes if self._session else []


class Shared(Struct, frozen=True):
    """`run(game, **args)` carries it out. Its button has the same name, and runs it with each of `by_button`."""

    name: str
    help: str
    run: Callable[..., Outcome]
    args: tuple[Arg, ...] = ()
    writes: Callable[[Args], bool] = lambda args: True  # to the game itself
    needs_typing: Callable[[Args], bool] = lambda args: False  # so any that is waiting is taken up first
    by_button: Callable[[Window, Session], Iterable[Args]] = lambda window, session: [{}]
    opens: bool = False  # its button shows the file that it has written in the browser

    def carry_out(self, game: GameFile, args: Args) -> Outcome:
        return self.run(game, **parsed(self.args, args, self.name, None))


def _update(game: GameFile, put_back: bool = False) -> Outcome:
    """Take up what is typed.

    With `put_back`, first undo what keeps a click from reading the sheets. Other typing then waits.
    """
    try:
        return game.session.play([])
    except Refusal as refusal:
        if put_back and isinstance(refusal, SortedAlone):
            changes, done = refusal.put_back, f"Put back {refusal.columns}."
        elif put_back and (changes := refused_chart_edits(game.host, GAMES)):
            done = "The charts are as the last click left them."
        else:
            raise
    game.host.write(changes, save=True)
    return Outcome([done], [])


def _upgrade(game: GameFile) -> Outcome:
    from turnsheet.migrate import upgrade  # slow to import, and few clicks need it

    return upgrade.in_file(game.host, game.path)


def _export(game: GameFile, out: Any, table: str = "log", delimiter: str = ",", player: str | None = None) -> Outcome:
    path, wrote = files.given_path(out), [f"Wrote {out}"]
    try:
        session = game.session
    except Refusal as fault:  # a sound log exports even from a workbook that does not play
        if table != "log" or player:
            raise
        try:
            log = bare_log(game.host)
        except Refusal:
            raise fault from None
        notes = export_log(log, str(game.path), path, delimiter)
        return Outcome(wrote, notes if isinstance(fault, Outdated) else [*notes, f"{_AS_LOGGED} {fault}"])
    notes = export(session, str(game.path), path, table, delimiter, player)
    if session.reading.chart_refusal:
        notes.append(f"{_AS_LOGGED} {session.reading.chart_refusal}")
    elif session.has_typing():
        notes.append("What has been typed since the last click is left out. Run update first.")
    return Outcome(wrote, notes)


def _every_table(window: Window, session: Session) -> Iterator[Args]:
    delimiter = session.book.snapshot.list_separator
    for table in PLAIN_TABLES:
        yield {"out": _beside(window, f"{table}.csv"), "table": table, "delimiter": delimiter}
    for player in session.rules.players(session.scene)[1:]:
        yield {"out": _beside(window, "turns 2.csv"), "table": "turns", "delimiter": delimiter, "player": player}
    yield {"out": _beside(window, "saved game.csv"), "table": "log", "delimiter": delimiter}


def _report(game: GameFile, out: Any = None) -> Outcome:
    if out is None:
        return Outcome([report(game.session).rstrip()], [])
    return Outcome([f"Wrote {out}"], write_report(game.session, str(game.path), files.given_path(out)))


def _mail(game: GameFile, out: Any = None, player: str | None = None, turn: int | None = None) -> Outcome:
    """Write the report for an opponent.

    One that is not for a single turn is logged, so that the next starts after it.
    """
    session, notes = game.session, []
    player = mail.sender(session, player)
    words = mail.mail(session, player, turn)
    if out:
        subject = displace.subject(session, str(game.path), f"mail/{words}")
        notes = displace.write(files.given_path(out), words.encode(), subject)
    if turn is None:
        whose = f"{player} player" if player else "player"
        session.note_report(f"A report is made for the {whose}'s opponent.", player)
    return Outcome([f"The report is in {out}" if out else words.rstrip()], notes)


def _next_mail(window: Window, session: Session) -> Iterator[Args]:
    number = sum(event.kind == REPORT for event in session.log.events) + 1
    yield {"out": _beside(window, f"mail {number}.txt")}


def _blank(game: GameFile, new: Any) -> Outcome:
    from turnsheet.xlsx.build import create  # slow to import, and a move never needs it

    create(files.given_path(new), game.session.rules, blank_log(game.session.rules, game.session.log))
    return Outcome([f"{new} is a blank of this game, at set-up. To start from it, play on a copy."], [])


def _beside(window: Window, ending: str) -> Path:
    return window.folder / f"{Path(window.name).stem} {ending}"


_OUT = Arg("out", "the file to write; without it, the report is printed", positional=True, file=True)
_PUT_BACK = "put back a column that was sorted on its own, or a chart that is refused"
_ALL = (
    Shared("undo", "take back the last click", lambda game: game.session.undo()),
    Shared("redo", "bring back what undo took", lambda game: game.session.redo()),
    Shared(
        "update",
        "take up what was typed in the sheets",
        _update,
        (Arg("put_back", _PUT_BACK, yes_no, switch=True),),
    ),
    Shared("upgrade", "give a game the current sheets and buttons", _upgrade),
    Shared(
        "export",
        "write the events, the dice, the units, the turns or the saved game as CSV",
        _export,
        (
            Arg("out", "the file to write", positional=True, required=True, file=True),
            Arg(
                "table",
                "events, dice, oob, turns or log; the default is the log, which is the saved game",
                choice(*TABLES),
            ),
            Arg("delimiter", "one sign, or the word tab", str),
            Arg("player", "only this player's rows"),
        ),
        writes=lambda args: False,
        by_button=_every_table,
    ),
    Shared(
        "report",
        "write the after-action report as Markdown, or to OUT.html as a web page",
        _report,
        (_OUT,),
        writes=lambda args: False,
        by_button=lambda window, session: [{"out": _beside(window, "report.html")}],
        opens=True,
    ),
    Shared(
        "mail",
        "write a report for an opponent, with every die",
        _mail,
        (_OUT, Arg("player", "whose report it is"), Arg("turn", "one turn, and not all since the last report", count)),
        writes=lambda args: args.get("turn") is None,
        needs_typing=lambda args: args.get("turn") is None,
        by_button=_next_mail,
    ),
    Shared(
        "blank",
        "save a prepared game as a blank, to start from or to pass on",
        _blank,
        (Arg("new", "the workbook to make", positional=True, required=True, file=True),),
        writes=lambda args: False,
        needs_typing=lambda args: True,
        by_button=lambda window, session: [{"new": window.beside("blank")}],
    ),
)
SHARED = {command.name: command for command in _ALL}
