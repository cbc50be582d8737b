"""The cursor has moved in a list to pick from. That is no click, so it asks nothing and refuses nothing."""

from contextlib import suppress
from typing import Any

from turnsheet.engine.commands import PICK, Command
from turnsheet.engine.contents import scene_of
from turnsheet.engine.display import display_of
from turnsheet.engine.events import Scene
from turnsheet.engine.looking import changes_around_typing
from turnsheet.engine.opening import Opened, open_game
from turnsheet.engine.session import Session
from turnsheet.errors import Refusal
from turnsheet.games import GAMES
from turnsheet.hosts.open_window import Window


def look(window: Window) -> list[str]:
    """Show what is selected. Whatever is wrong waits for the next click, and what is typed stays as it is.

    Sound typing is taken up, so that the odds follow it. The notes are those of a backup that this has made.
    """
    with suppress(Refusal):
        session = _session_in(window)
        if _is_ready(session.opened) and (outcome := session.look(_picks(session.opened, session.reading.last_shown))):
            return outcome.notes
    if _is_ready(game := open_game(window, GAMES)):
        picks = _picks(game, scene_of(game.rules, game.log, game.stamp.selection))
        window.write(changes_around_typing(game, picks), save=False)
    return []


def _session_in(window: Window) -> Session:
    """Return the game, without reading all of it again if only the screens will be written."""
    window.may_recall = True
    try:
        session = Session(window, GAMES)
    finally:
        window.may_recall = False
    return Session(window, GAMES) if window.has_recalled and not session.reading.untouched else session


def _is_ready(game: Opened) -> bool:
    return not game.is_behind and not game.book.snapshot.lost


def _picks(game: Opened, shown: Scene[Any, Any]) -> list[Command]:
    """Return a command for each list in which rows are selected. They are known by what the screen shows in them."""
    display, commands = display_of(game.rules, shown, game.log), []
    for listing in game.rules.screens.lists_to_pick_from:
        if keys := display.picked_in(listing, game.book.selected_in(listing)):
            adding = game.book.is_also_selected_beside(listing)
            commands.append(Command(PICK, {"table": listing, "rows": keys, "adding": adding}))
    return commands
