"""What a button does, in whichever program it was clicked."""

from pathlib import Path

from msgspec.structs import replace

from turnsheet import api
from turnsheet.buttons import new_game, new_game_button, window_events
from turnsheet.buttons.window_events import EVENTS
from turnsheet.engine.commands import Button, Command
from turnsheet.engine.session import Session, refused_chart_edits
from turnsheet.engine.sorted_alone import SortedAlone
from turnsheet.errors import BrokenLog, FileChanged, Malformed, Refusal, Unanswered, Waivable, saved_as_ods
from turnsheet.exchange import mail
from turnsheet.exchange.export import TABLES, export
from turnsheet.exchange.incoming import with_files_read
from turnsheet.exchange.report import write_report
from turnsheet.games import GAMES
from turnsheet.hosts.faults import apology
from turnsheet.hosts.open_window import Window
from turnsheet.saves import backups, files
from turnsheet.saves.entry import REPORT
from turnsheet.tables.shared import EDITION
from turnsheet.tables.values import text

_UPGRADE = (
    "This game has the sheets and buttons of an earlier Turnsheet, or has lost some. Make a copy with the current ones?"
)


def click(window: Window, name: str) -> None:
    """Carry out a button. Whatever happens, the player gets a plain message at most."""
    try:
        with files.alone_with(window.name, wait=0):
            notes = _carry_out_or_mend(window, name)
    except Refusal as refusal:
        window.say(str(refusal), refused=True)
    except Exception as error:
        window.say(apology(error), refused=True)
    else:
        if notes:
            window.say("\n\n".join(notes))


def _carry_out_or_mend(window: Window, name: str) -> list[str]:
    if name == "new":  # the ribbon offers it in any workbook
        new_game_button.ask_and_open(window)
        return []
    if window.name.lower().endswith(".ods"):
        if name in EVENTS:
            return []
        raise Refusal(saved_as_ods(window.name))
    try:
        if name in EVENTS:
            return EVENTS[name](window)
        return _carry_out(window, name) + backups.warnings(window.name)
    except FileChanged as change:
        window_events.keep_both(window, change)
    except SortedAlone as fault:
        if window.confirm(f"{fault.where}: {fault.finding}\n\nPut it back?"):
            window.write(fault.put_back, save=False)
            return [f"Put back {fault.columns}. Click again for your move."]
    except BrokenLog as fault:
        if window.confirm(f"{fault.finding}\n\nRescue the game into a new file, with all of your own sheets?"):
            _rescue(window)
    except Refusal as refusal:
        if not (changes := refused_chart_edits(window, GAMES)):
            raise
        if name != "undo":
            raise Refusal(f"{refusal}\n\nOr click Undo, to take back your edits of the charts.") from refusal
        if window.confirm(f"{refusal}\n\nTake back all that you have typed into the charts since the last click?"):
            window.write(changes, save=False)
    return []


def _rescue(window: Window) -> None:
    from turnsheet.migrate import (
        rescue,
        upgrade,  # slow to import, and few clicks need them
    )

    path = new_game.beside(window, "rescued")
    outcome = rescue.rescue(window.home or path.with_name(window.name), path, upgrade.as_on_the_screen(window))
    new_game_button.tell_of_rescue(window, outcome, f"Play on in the game that opens next, and close {window.name}.")
    window.open(path)


def _carry_out(window: Window, name: str) -> list[str]:
    session = Session(window, GAMES)
    if session.opened.unsaved:
        if window_events.offer_lost_clicks(window, session):
            return ["They are back. Look at the sheet, and then click again for your move."]
        session = Session(window, GAMES)
    button = session.rules.all_buttons.get(name)
    if button is None:
        raise Malformed(f"{session.rules.title} has no such button. Open the game that it belongs to.")
    if name == "undo":
        return session.undo().notes
    if name == "redo":
        return session.redo().notes
    if name == "upgrade":
        return _upgrade(window)
    if name == "update":
        outcome = session.play([])
        # An older workbook has no Upgrade button, a damaged one may have lost it, and Calc has no ribbon.
        wanting = session.opened.has_lost_inputs or (session.edition < EDITION and not outcome.notes)
        if wanting and not outcome.sentences and window.confirm(_UPGRADE):
            return _upgrade(window)
        return outcome.notes
    notes = []
    # Without typing these need to write nothing to the workbook, so they work on one that is read-only.
    if name in ("export", "report", "mail", "blank") and session.has_typing():
        notes, session = session.play([]).notes, Session(window, GAMES)
    game = str(window.path or window.name)
    if name == "export":
        tables: list[tuple[str, str | None]] = [(table, None) for table in TABLES]
        tables += [("turns", player) for player in session.rules.players(session.scene)[1:]]
        paths = [_beside(window, f"{table}{' 2' * bool(player)}.csv") for table, player in tables]
        for (table, player), path in zip(tables, paths, strict=True):
            notes += export(session, game, path, table, session.book.snapshot.list_separator, player)
        return [*notes, "\n".join(["Exported:", *map(str, paths)])]
    if name == "mail":
        return notes + _mail(window, session, game)
    if name == "blank":
        api.blank_from(session, path := new_game.beside(window, "blank"))
        return [*notes, f"The blank is {path}. To start from it, play on a copy."]
    if name == "report":
        path = _beside(window, "report.md")
        return [*notes, *write_report(session, game, path), f"The report is in {path}"]
    if button.asks_file:
        if (chosen := window.choose_file()) is None:
            return []
        command, notes = with_files_read(Command(button.action, {button.asks_file: chosen}))
        return notes + _play(window, session, replace(button, args=command.args))
    return _play(window, session, button)


def _upgrade(window: Window) -> list[str]:
    from turnsheet.migrate import upgrade  # slow to import, and few clicks need it

    return upgrade.in_window(window)


def _mail(window: Window, session: Session, game: str) -> list[str]:
    try:
        player = mail.sender(session, None)
    except Unanswered as open_question:
        if not (player := _answer(window, open_question)):
            return []
    number = sum(event.kind == REPORT for event in session.log.events) + 1
    outcome = api.mail_from(session, game, _beside(window, f"mail {number}.txt"), player, None)
    return outcome.notes + outcome.sentences


def _play(window: Window, session: Session, button: Button) -> list[str]:
    def agreed(warning: str) -> bool:
        return session.edition < session.rules.warns_from or window.confirm(f"{warning}\n\nGo on?")

    try:
        outcome = session.play(_commands(session, button), by_button=True, agreed=agreed)
        read = outcome.sentences if button.asks_file else []
        return [*read, *outcome.notes]
    except Unanswered as open_question:
        arg, answer = open_question.arg, _answer(window, open_question)
    except Waivable as objection:
        arg, answer = objection.arg, "Yes" if window.confirm(objection.question) else ""
    return _play(window, Session(window, GAMES), replace(button, args={**button.args, arg: answer})) if answer else []


def _answer(window: Window, open_question: Unanswered) -> str:
    """Empty if the player cancels."""
    return window.ask(open_question.question, open_question.suggestion).strip()


def _commands(session: Session, button: Button) -> list[Command]:
    if not (picks := button.picks):
        return [Command(button.action, button.args)] if button.action else []
    specs = list(filter(session.book.has, picks.tables)) or picks.tables
    cells = {
        row.get(spec.picked, text): row.where(spec.picked) for spec in specs for row in session.book.selected(spec)
    }
    if not cells and picks.optional:
        return [Command(button.action, button.args)]
    if not cells or (picks.one and len(cells) > 1):
        rows = f"one {picks.noun} row" if picks.one else f"one or more {picks.noun} rows"
        sheets = [session.book.table(spec).sheet for spec in specs]
        here = [part.sheet for part in session.book.snapshot.selection if part.sheet in sheets]
        raise Malformed(f"Select {rows} on the {(here or sheets)[0]} sheet, and then click {button.label}.")
    if any(each.many for each in session.rules.action(button.action).args if each.name == picks.arg):
        return [Command(button.action, {**button.args, picks.arg: list(cells)}, next(iter(cells.values())))]
    return [Command(button.action, {**button.args, picks.arg: name}, where) for name, where in cells.items()]


def _beside(window: Window, ending: str) -> Path:
    """A file beside the workbook, or in Documents if the workbook is in the cloud."""
    folder = window.path.parent if window.path else files.documents()
    return folder / f"{Path(window.name).stem} {ending}"
