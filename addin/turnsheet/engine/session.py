"""One click in its three steps: read the workbook, decide, and write back what has changed."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from turnsheet.engine import recall, writing
from turnsheet.engine.chart_sheets import ChartSheets
from turnsheet.engine.commands import Command, parsed
from turnsheet.engine.contents import shown
from turnsheet.engine.deciding import Click
from turnsheet.engine.display import Display, display_of
from turnsheet.engine.events import CommonKind, Event, Scene
from turnsheet.engine.forms import Forms
from turnsheet.engine.log import Log
from turnsheet.engine.offers import Offers
from turnsheet.engine.opening import Games, open_game
from turnsheet.engine.reading import Reading
from turnsheet.engine.stamp import with_count
from turnsheet.errors import YES, Illegal, Malformed, Question, Refusal
from turnsheet.saves.entry import CHART, HELD
from turnsheet.tables.host import Change, Host, Logged
from turnsheet.tables.shared import LOG
from turnsheet.tables.values import Cell

# These are not said if they are minor, since another event sums them up.
_UNSAID = (CHART, CommonKind.ADDED, CommonKind.CORRECTION, CommonKind.DIE)


@dataclass(frozen=True)
class Outcome:
    """What a move did: the sentences that it logged, and any notes for the player."""

    sentences: list[str]
    notes: list[str]


class Session:
    """A game as a host holds it now, for one click."""

    def __init__(self, host: Host, games: Games) -> None:
        self._host = host
        self.opened = opened = open_game(host, games)
        self.book, self.rules, self.last_saved = opened.book, opened.rules, opened.log
        self.reading = Reading(opened)
        self._click = Click(self.reading)
        self._written: Log | None = None

    @property
    def scene(self) -> Scene[Any, Any]:
        return self._click.scene

    @property
    def log(self) -> Log:
        """The log with all that this session has added, and the chart edits that a click would take up."""
        return self._written or self._click.log

    def answer(self, question: str, args: Mapping[str, Any]) -> tuple[dict[str, Any], list[str]]:
        """Return the status, or one of the game's own queries."""
        if question == "status":
            return self.status()
        for query in self.rules.queries:
            if query.name == question:
                return query.answer(self.scene, **parsed(query.args, args, question, self.scene.charts))
        raise Malformed(f"{self.rules.title} has no command called '{question}'.")

    def status(self) -> tuple[dict[str, Any], list[str]]:
        values, lines = self.rules.status(self.scene)
        offers = Offers(self.rules, self.scene)
        now = {"stage": offers.stage.name, "prompt": offers.stage.prompt, "offers": offers.for_a_program()}
        return values | now, lines

    def on_the_screen(self) -> Display:
        """Return the screens as the last click left them, which is what the player has clicked on."""
        return display_of(self.rules, self.reading.last_shown, self.last_saved)

    def get_ready(self) -> None:
        """Work out now what the first click would have to, in a Python that stays running."""
        shown(self.rules, self.reading.last_shown, self.last_saved, self.opened.stamp.selection)

    def has_typing(self) -> bool:
        """Return whether the sheets hold something that no click has taken up, other than sound chart edits."""
        try:
            return bool(self.reading.typing().commands)
        except Refusal:
            return True

    def play(
        self,
        commands: Sequence[Command],
        dice: Mapping[str, Cell] | None = None,
        by_button: bool = False,
        warned: bool = False,
    ) -> Outcome:
        """Take up what was typed, and then make the moves as one click.

        A button raises each question that the rules have, and their warnings unless the player has been `warned`.
        """
        click, forms = self._click, self.reading.forms()
        try:
            click.play(commands, dice or {}, forms, by_button)
        except Illegal:
            self._hold_dice()
            raise
        choices = [question for question in click.questions if question.arg]
        warnings = [question.words for question in click.questions if not question.arg]
        if not by_button:
            click.notes += warnings + click.hints
        elif choices:
            raise choices[0]
        elif warnings and not warned:
            raise Question("\n\n".join([*warnings, "Go on?"]), suggestion=YES)
        return self._write(forms)

    def rehearse(self, command: Command) -> Outcome:
        """Return what a move would say first, and its notes. Nothing is written, and the session is used up."""
        click, before = self._click, len(self._click.scene.events)
        click.play([command], {}, self.reading.forms(), by_button=False)
        return Outcome(click.told or [event.sentence for event in click.scene.events[before:]][:1], click.notes)

    def look(self, picks: Sequence[Command]) -> Outcome | None:
        """Take up what was typed, and show the picks. Do nothing unless all of it can be logged without a word."""
        click = self._click
        click.play(picks, {}, forms := self.reading.forms(), by_button=True)
        is_only_overwritten = not self.reading.untouched and len(click.log.rows) == len(self.last_saved.rows)
        return None if click.notes or click.questions or is_only_overwritten else self._write(forms)

    def note_report(self, sentence: str, player: str) -> None:
        """Log that a report has been made, so that the next one starts here."""
        self._click.note_report(sentence, player)
        self._write(self.reading.forms())

    def undo(self) -> Outcome:
        """Take back the last click. What has been typed since is kept."""
        self._click.undo(forms := self.reading.forms())
        return self._write(forms)

    def redo(self) -> Outcome:
        """Bring back the click that was last taken back, with the outcome that it had."""
        self._click.redo(forms := self.reading.forms())
        return self._write(forms)

    def _hold_dice(self) -> None:
        """Log the dice of a click that is refused, so that it gets the same ones once its cause is mended."""
        if not (rolls := self._click.cup.fresh):
            return
        turn, day = self.reading.state.turn, self.reading.state.day
        held = [Event(turn, day, HELD, f"Kept for a click that was refused: {roll}.", roll=roll) for roll in rolls]
        log = self.last_saved.extended([held])
        with suppress(Refusal):  # the player needs to hear of the first one
            changes = [writing.new_log_rows(self.opened, log)]
            if not self.opened.is_behind:
                changes.append(with_count(self.book, len(log.rows)))
            self._send(changes, Logged(log.rows, self.opened.rows_in_workbook))

    def _write(self, forms: Forms) -> Outcome:
        log = self._written = self.log
        changes = list(writing.changes(self.reading, self._click, log, forms))
        for name in self.book.snapshot.lost:
            spec = self.rules.tables.get(name, LOG)
            self._host.define(name, self.book.snapshot.areas[name], self.book.table(spec).header, spec.filtered)
        new, turn = log.events[len(self.last_saved.rows) :], self.reading.state.turn
        ended = turn if self._click.state.turn > turn else None
        edits_a_chart = any(event.kind == CHART for event in new)
        only_a_look = self._click.selected is not None and not new and not self.opened.is_behind
        if only_a_look:  # the next move's save will do for it
            notes = self._host.write(list(filter(None, changes)), save=False)
        else:
            notes = self._send(changes, Logged(log.rows, self.opened.rows_in_workbook, ended, edits_a_chart))
        recall.remember(log, self._click.state)
        told = (event for event in new if not (event.minor and event.kind in _UNSAID))
        said = [*self._click.told, *(event.sentence for event in told if event.sentence)]
        return Outcome(said, self._click.notes + notes)

    def _send(self, changes: Iterable[Change | None], logged: Logged) -> list[str]:
        return self._host.write(list(filter(None, changes)), self.opened.saves_itself, logged)


def refused_chart_edits(host: Host, games: Games) -> list[Change]:
    """Return the changes that make the charts as the last click left them, if a click refuses them as they are."""
    with suppress(Refusal):
        if not Session(host, games).reading.chart_refusal:
            return []
    with suppress(Refusal):
        opened = open_game(host, games)
        sheets = ChartSheets(opened, opened.log.events[-1])
        sheets.put_back()
        return list(filter(None, sheets.changes()))
    return []
