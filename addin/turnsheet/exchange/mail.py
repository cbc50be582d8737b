"""The report for an opponent who plays by mail: plain text, with every die and where it came from."""

from collections.abc import Iterator
from itertools import groupby

from turnsheet.engine.events import Event
from turnsheet.engine.session import Session
from turnsheet.errors import Illegal, Unanswered, listed
from turnsheet.saves.entry import CHART, REDO, REPORT, UNDO
from turnsheet.tables.values import choice

_ORIGINS = {"rolled": "rolled by Turnsheet", "seed": "from the game's seed", "typed": "typed by the player"}
_FOOT = "Kept with Turnsheet, an unofficial play aid. This is a record, and not proof."


def sender(session: Session, player: str | None) -> str:
    """The player whose report it is, or '' in a game that keeps both sides' books as one."""
    players = session.rules.players(session.scene)
    if not player and len(players) > 1:
        raise Unanswered(f"Whose report is this, {listed(players)}?", "player", players[0])
    return choice(*players)(player) if player and players else next(iter(players), "")


def reports_by(session: Session, player: str) -> list[int]:
    """The places in the log of that player's earlier reports."""
    events = enumerate(session.log.events)
    return [place for place, event in events if event.kind == REPORT and str(event.value or "") == player]


def mail(session: Session, player: str, turn: int | None = None) -> str:
    """For one turn, or else for all that has been logged since this player's last report."""
    rules, log, scene = session.rules, session.log, session.scene
    if turn is None:
        since = max(reports_by(session, player), default=-1)
        covered, covers = (
            set(range(since + 1, len(log.events))),
            "since the last report" if since >= 0 else "from the start",
        )
    elif not (own := [place for place, event in enumerate(log.events) if event.turn == turn]):
        raise Illegal(f"The game has not reached turn {turn}.")
    else:  # with any later turn that was looked at, and taken back
        covered = {place for place in range(own[0], own[-1] + 1) if log.events[place].turn >= turn}
        covers = f"turn {turn}"
    lines = [f"{rules.title_of(scene.charts)}: {f'{player} ' if player else ''}report, {covers}"]
    told = [(event, line) for place, event, line in _told(session) if place in covered]
    for (number, day), run in groupby(told, lambda pair: (pair[0].turn, pair[0].day)):
        lines += ["", rules.heading(number, day), *(f"  {line}" for _, line in run)]
    return "\n".join([*lines, *["", "Nothing has happened."] * (not told), "", _FOOT, ""])


def _told(session: Session) -> Iterator[tuple[int, Event, str]]:
    """Each line, with the place in the log at which the opponent may know it."""
    log = session.log
    clicks, undone = [entry.click for entry in log.saved.entries], log.undone_clicks
    secrets = session.rules.secrets(session.scene.charts, log.events, [click not in undone for click in clicks])
    shown = sorted((at, place) for place in range(len(clicks)) if (at := secrets.get(place, place)) is not None)
    openers: dict[object, str] = {}  # what each click is known by
    for at, place in shown:
        event, click = log.events[place], clicks[place]
        if event.kind in (UNDO, REDO):  # its own sentence could give a secret away
            line = (
                openers.get(event.value)
                and f"{'Took' if event.kind == UNDO else 'Brought'} back: {openers[event.value]}"
            )
        elif event.kind == REPORT or (event.kind == CHART and click == 1) or (event.minor and not event.roll):
            line = None
        else:
            openers.setdefault(click, event.sentence)
            origin = f" [{_ORIGINS[event.roll.source]}]" if event.roll else ""
            line = f"{'[undone] ' * (click in undone)}{event.sentence}{origin}"
        if line:
            yield at, log.events[at], line
