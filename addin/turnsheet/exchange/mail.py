"""The report for an opponent who plays by mail: plain text, with every die and where it came from."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from turnsheet.engine.chart_log import ChartEdited, LoggedCharts, difference
from turnsheet.engine.events import effects_of
from turnsheet.engine.log import Log
from turnsheet.engine.renames import reworded
from turnsheet.engine.rules import AnyRules
from turnsheet.engine.session import Session
from turnsheet.errors import Illegal, Question, listed
from turnsheet.saves.entry import CHART, HELD, OF_THE_FILE, REDO, REPORT, UNDO
from turnsheet.tables.schema import PLAYER
from turnsheet.tables.shared import NOTE
from turnsheet.tables.values import choice

_ORIGINS = {"rolled": "rolled by Turnsheet", "seed": "from the game's seed", "typed": "typed by the player"}
_FOOT = "Kept with Turnsheet, an unofficial play aid. This is a record, and not proof."


class _Line(NamedTuple):
    known_from: int  # the place in the log at which the opponent may know it
    place: int  # that of its own event
    words: str


def sender(session: Session, player: str | None) -> str:
    """The player whose report it is, or '' in a game that keeps both sides' books as one."""
    players = session.rules.players(session.scene)
    if not player and len(players) > 1:
        raise Question(f"Whose report is this, {listed(players)}?", "player", players[0])
    return choice(*players)(player) if player and players else next(iter(players), "")


def _last_report(log: Log, player: str) -> int:
    """The place in the log of a player's last report, or -1. It names them as they were called then."""
    for place in reversed(range(len(log.events))):
        if log.events[place].kind == REPORT:
            name = str(log.events[place].value or "")
            for rename in log.renames_after(place):
                name = rename.of(name) if rename.kind == PLAYER else name
            if name == player:
                return place
    return -1


def mail(session: Session, player: str, turn: int | None = None) -> str:
    """The report for one turn, or else for all that has been logged since this player's last report."""
    rules, log, scene = session.rules, session.log, session.scene
    told = list(_told(session))
    if turn is None:
        since = _last_report(log, player)
        told = [line for line in told if line.known_from > since]
        covers = "since the last report" if since >= 0 else "from the start"
    elif own := [place for place, event in enumerate(log.events) if event.turn == turn]:
        # With any later turn that was looked at, and taken back.
        told = [line for line in told if own[0] <= line.place <= own[-1] and log.events[line.place].turn >= turn]
        covers = f"turn {turn}"
    else:
        raise Illegal(f"The game has not reached turn {turn}.")
    lines = [f"{rules.title_of(scene.charts)}: {f'{player} ' if player else ''}report, {covers}"]
    for (number, day), run in groupby(told, lambda line: (log.events[line.place].turn, log.events[line.place].day)):
        lines += ["", rules.heading(number, day), *(f"  {line.words}" for line in run)]
    if not told:
        lines += ["", "Nothing has happened."]
    return "\n".join([*lines, "", _FOOT, ""])


def _told(session: Session) -> Iterator[_Line]:
    """The report's lines, in the order in which the opponent may know them."""
    log = session.log
    clicks, undone = [entry.click for entry in log.saved.entries], log.undone_clicks
    secrets = session.rules.secrets(session.scene.charts, reworded(log.events), [each not in undone for each in clicks])
    known = sorted((at, place) for place in range(len(clicks)) if (at := secrets.get(place, place)) is not None)
    openers: dict[object, str] = {}  # what each click is known by
    for at, place in known:
        event, click = log.events[place], clicks[place]
        if event.kind in (UNDO, REDO):  # its own sentence could give a secret away
            if opener := openers.get(event.value):
                yield _Line(at, place, f"{'Took' if event.kind == UNDO else 'Brought'} back: {opener}")
        elif sentence := _public_sentence(session.rules, log, place):
            openers.setdefault(click, sentence)
            origin = f" [{_ORIGINS[event.roll.source]}]" if event.roll else ""
            yield _Line(at, place, f"{'[undone] ' if click in undone else ''}{sentence}{origin}")


def _public_sentence(rules: AnyRules, log: Log, place: int) -> str:
    """What the opponent is told of a row. Of the file's own, that is only a held die or an edit's figures."""
    event = log.events[place]
    if event.kind == HELD:
        return event.sentence
    if event.kind == CHART and not event.minor and log.saved.entries[place].click > 1:
        return _edit_without_notes(rules, log, place)
    public = None if event.kind in OF_THE_FILE else rules.public(event)
    return public.sentence if public and (public.roll or not public.minor) else ""


def _edit_without_notes(rules: AnyRules, log: Log, place: int) -> str:
    edit = next(effects_of(ChartEdited, [log.events[place]]))
    spec = rules.tables[edit.chart]
    before, after = (LoggedCharts(log.events[:rows]).rows(spec) for rows in (place, place + 1))
    dropped, added = (
        [[None if name == NOTE.name else cell for name, cell in zip(spec.headings, row, strict=True)] for row in rows]
        for rows in (before[edit.at : edit.at + edit.dropped], after[edit.at : edit.at + len(edit.rows)])
    )
    return "" if dropped == added else f"{spec.title} edited: {difference(spec, dropped, added)}."
