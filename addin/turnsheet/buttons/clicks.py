"""What a button does, in whichever program it was clicked."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from turnsheet.buttons import new_game_button, window_events
from turnsheet.buttons.look import look
from turnsheet.buttons.window_events import EVENTS
from turnsheet.commands import SHARED, Args, GameFile, Shared
from turnsheet.engine.commands import IMPORT_BUTTONS, LOOK, UPGRADE, Button, Command
from turnsheet.engine.session import Outcome, Session, refused_chart_edits
from turnsheet.engine.sorted_alone import SortedAlone
from turnsheet.errors import YES, BrokenLog, FileChanged, Illegal, Malformed, Outdated, Question, Refusal, saved_as_ods
from turnsheet.games import GAMES
from turnsheet.hosts.faults import apology
from turnsheet.hosts.open_window import Window
from turnsheet.saves import backups, files
from turnsheet.tables.values import text


def click(window: Window, name: str) -> None:
    """Carry out a button. Whatever happens, the player gets a plain message at most."""
    try:
        with files.alone_with(window.home or Path(window.name), wait=0):
            notes = _carry_out_or_mend(window, name)
    except Exception as error:
        words = str(error) if isinstance(error, Refusal) else apology(error)
        if name != LOOK:  # or each arrow key would raise it again
            window.say(words, refused=True)
    else:
        if notes:
            window.say("\n\n".join(notes))


def _carry_out_or_mend(window: Window, name: str) -> list[str]:
    if name == "new":  # the ribbon offers it in any workbook
        new_game_button.ask_and_open(window)
        return []
    if window.name.lower().endswith(".ods"):
        if name not in (*EVENTS, LOOK) and window.confirm(f"{saved_as_ods(window.name)}\n\nMake it a workbook again?"):
            return _rescue(window)
        return []
    if name == LOOK:
        return look(window)
    try:
        if name in EVENTS:
            return EVENTS[name](window)
        return _carry_out_or_upgrade(window, name)
    except FileChanged as change:
        window_events.keep_both(window, change)
    except SortedAlone as fault:
        if window.confirm(f"{fault.where}: {fault.finding}\n\nPut it back?"):
            window.write(fault.put_back, save=False)
            return [f"Put back {fault.columns}. Click again for your move."]
    except BrokenLog as fault:
        if window.confirm(f"{fault.finding}\n\nRepair the game into a new file, with all of your own sheets?"):
            return _rescue(window)
    except Refusal as refusal:
        if not (changes := refused_chart_edits(window, GAMES)):
            raise
        if name != "undo":
            raise Refusal(f"{refusal}\n\nOr click Undo, to take back your edits of the charts.") from refusal
        if window.confirm(f"{refusal}\n\nTake back all that you have typed into the charts since the last click?"):
            window.write(changes, save=False)
    return []


def _rescue(window: Window) -> list[str]:
    from turnsheet.buttons import repair  # slow to import, and few clicks need it

    return repair.rescue_this(window)


def _carry_out_or_upgrade(window: Window, name: str) -> list[str]:
    try:
        if name == "repair":
            from turnsheet.buttons import repair  # slow to import, and few clicks need it

            return repair.repair(window)
        if name == UPGRADE:
            return _upgrade(window)
        return _carry_out(window, name) + backups.warnings(window.name)
    except Outdated as outdated:
        return _upgrade(window, why=str(outdated))


def _upgrade(window: Window, why: str = "") -> list[str]:
    """Upgrade the game. With a reason `why`, ask first."""
    from turnsheet.migrate import upgrade  # slow to import, and few clicks need it

    if why and not window.confirm(f"{why}\n\n{upgrade.question(window)}"):
        return []
    return upgrade.in_window(window)


def _carry_out(window: Window, name: str) -> list[str]:
    game = _read(window)
    if game.session.opened.unsaved:
        if window_events.offer_lost_clicks(window, game.session):
            return ["They are back. Look at the sheet, and then click again for your move."]
        game = _read(window)
    if name in SHARED:
        return _shared(window, game, SHARED[name])
    if (button := game.session.rules.all_buttons.get(name)) is None:
        raise Malformed(f"{game.session.rules.title} has no such button. Open the game that it belongs to.")
    if name in game.session.rules.screens.slots:
        button = _offered(game.session, name)
    if button in IMPORT_BUTTONS:
        from turnsheet.buttons import import_buttons  # few clicks need it

        return import_buttons.carry_out(window, game.session, button)
    return _asking(window, game, partial(_play, button)).notes


def _offered(session: Session, name: str) -> Button:
    """Return what one of the buttons that follow the game does now. With no move on it, it is Update."""
    offer = None if session.opened.is_behind else session.on_the_screen().buttons.get(name)
    if offer and offer.advice:
        raise Illegal(offer.advice)
    if offer and offer.needs:
        raise Malformed("First click on the formations or the units that it is for, and then on this button.")
    return Button(name, offer.label, offer.command, offer.args) if offer else Button(name, "")


def _read(window: Window) -> GameFile:
    session = Session(window, GAMES)  # first, since Excel tells where the workbook is only as it is read
    return GameFile(window, window.path or Path(window.name), session)


def _shared(window: Window, game: GameFile, command: Shared) -> list[str]:
    notes: list[str] = []
    # Without typing, one that makes a file need write nothing to the workbook, so it works on one that is read-only.
    makes_a_file = any(arg.file for arg in command.args)
    if makes_a_file and game.session.has_typing():
        notes, game = game.session.play([]).notes, _read(window)
    said: list[str] = []
    for args in list(command.by_button(window, game.session)):
        outcome = _asking(window, game, partial(_run, command, args))
        if not (command.opens and window.show_page(args["out"])):
            said += outcome.sentences
        notes += outcome.notes
    # A damaged workbook may have lost its Repair button too, and Calc has no ribbon.
    if command.name == "update" and game.session.opened.has_lost_inputs and not said:
        return notes + _upgrade(window, why="This game has lost some of its sheets.")
    return [*notes, "\n".join(said)] if makes_a_file and said else notes


def _run(command: Shared, args: Args, game: GameFile, answers: Args) -> Outcome:
    return command.carry_out(game, args | answers)


def _play(button: Button, game: GameFile, answers: Args) -> Outcome:
    button = replace(button, args={**button.args, **{arg: answer for arg, answer in answers.items() if arg}})
    return game.session.play(_commands(game.session, button), by_button=True, warned="" in answers)


def _asking(window: Window, game: GameFile, act: Callable[[GameFile, Args], Outcome]) -> Outcome:
    """Act, and again with the player's answer after each question. Nothing happens if they cancel."""
    answers: Args = {}
    while True:
        try:
            return act(game, answers)
        except Question as question:
            if question.suggestion == YES:
                answers[question.arg] = YES if window.confirm(question.words) else ""
            else:
                answers[question.arg] = window.ask(question.words, question.suggestion).strip()
            if not answers[question.arg]:
                return Outcome([], [])
        game = _read(window)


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
