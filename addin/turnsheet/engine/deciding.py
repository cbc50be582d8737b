"""The second step of a click: what the typing and the button do to the game. Nothing is written here."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from turnsheet.engine import recall
from turnsheet.engine.chart_log import LoggedCharts
from turnsheet.engine.commands import Command
from turnsheet.engine.contents import read_logged
from turnsheet.engine.dice import Dice
from turnsheet.engine.events import Event, Scene, effects_of, headline
from turnsheet.engine.forms import Forms
from turnsheet.engine.log import Kept, Log
from turnsheet.engine.reading import Reading
from turnsheet.engine.real_dice import RealDice
from turnsheet.engine.renames import Renamed, backwards, reworded
from turnsheet.engine.selecting import selection_now
from turnsheet.engine.selection import Selection
from turnsheet.engine.typed_cells import Typing, first_few
from turnsheet.errors import Illegal, Question, Refusal
from turnsheet.saves.entry import CHART, REDO, REPORT, UNDO
from turnsheet.tables.values import Cell


class Click:
    """The game as one click changes it."""

    def __init__(self, reading: Reading) -> None:
        self._reading, self._rules, self._sheets = reading, reading.rules, reading.sheets
        self.state, self.charts, self._events = reading.state, reading.charts, reading.events
        self.renames = reading.log.renames_after(reading.opened.rows_shown)  # all that the sheets have yet to follow
        self.is_undo = False
        self.told: list[str] = []
        self.notes = list(reading.notes)
        self.hints: list[str] = []
        self.questions: list[Question] = []
        self.selected: Selection | None = None  # by this click
        self.cup = Dice()
        self._clicks: list[list[Event]] = []

    @property
    def scene(self) -> Scene[Any, Any]:
        return Scene(self.state, self.charts, reworded(self._events), self._selection)

    @property
    def _selection(self) -> Selection:
        if self.selected is not None:
            return self.selected
        made, last_click = self._reading.opened.stamp.selection, self._reading.log.last_click
        return selection_now(self._rules, made, self.state, self._events, last_click)

    @property
    def log(self) -> Log:
        """The log with all that this click has added, and the player's edits of the charts."""
        following, clicks = self._sheets.following(), self._clicks
        if self._sheets.is_rewritten and clicks[-1]:  # a move that also edits a chart is one click, for one Undo
            *earlier, move = clicks
            clicks = [*earlier, [*move, *(edit._replace(minor=True) for edit in following)]]
            following = []
        return self._reading.log.extended([self._sheets.edits, following, *clicks])

    def play(self, commands: Sequence[Command], dice: Mapping[str, Cell], forms: Forms, by_button: bool) -> None:
        """Take up what was typed, and then make the moves."""
        typing = self._reading.typing()
        self.notes += typing.notes + self._reading.chart_notes
        real = self._fill_cup(RealDice(self._rules, self.charts, forms, dice, commands, typing.commands))
        # A click of its own, so that undoing a turn does not take a typed roster with it.
        self._decide(typing.commands)
        self._decide([forms.filled_in(each, self._rules, self.charts) for each in commands] if by_button else commands)
        self.notes += real.put_away(self.cup.typed)
        if self._clicks[-1]:
            self.questions += forms.passed_over(self._rules, by_button)
        if by_button and self._clicks[-1]:
            self.questions += forms.let_lapse(self._rules.lapsing)

    def note_report(self, sentence: str, player: str) -> None:
        self._clicks.append([Event(self.state.turn, self.state.day, REPORT, sentence, value=player)])

    def undo(self, forms: Forms) -> None:
        typing, log = self._reading.typing(), self._reading.log
        if not log.to_undo:
            raise Illegal("There is nothing to undo: the game is at set-up.")
        self.is_undo = True
        click, on_top = log.to_undo[-1], self._tried(typing)
        self._go_to([each for each in log.standing if each != click], UNDO, "Took back", click)
        self._follow(backwards(effects_of(Renamed, log.clicks[click])))
        scene = self.scene
        if (selection := self._rules.selection_before(scene, log.clicks[click])) != scene.selection:
            self.selected = selection
        typed = self._keep(typing, forms, "Undo")
        if typed and typed == on_top:
            typed[0] = typed[0]._replace(effects=(*typed[0].effects, Kept()))

    def redo(self, forms: Forms) -> None:
        typing, log = self._reading.typing(), self._reading.log
        if not log.to_redo:
            raise Illegal("There is nothing to redo. Redo brings back what Undo took, until you make another move.")
        click = log.to_redo[-1]
        if log.clicks[click][0].kind == CHART:
            self._go_to(log.standing, REDO, "Brought back", click)
        else:
            self._go_to(sorted({click, *log.standing}), REDO, "Brought back", click)
            self._follow(list(effects_of(Renamed, log.clicks[click])))
            self._check_edits_since(click)
        self._keep(typing, forms, "Redo")

    def _check_edits_since(self, click: int) -> None:
        """Refuse to bring back a click that the chart edits since then would not fit."""
        try:
            then = read_logged(self._rules, LoggedCharts(self._reading.log.before(click)))
        except Refusal:  # it is from before an upgrade, when the game lacked some of today's charts
            return
        self._rules.check_edits(replace(self.scene, charts=then), self.charts, self._sheets.tables)

    def _go_to(self, standing: Sequence[int], kind: str, verb: str, click: int) -> None:
        log = self._reading.log
        self._events = log.events_of(standing)
        self.state = log.state_after(standing, self._rules.start)
        sentence = f"{verb} click {click}: {headline(log.clicks[click])}"
        self._clicks.append([Event(self.state.turn, self.state.day, kind, sentence, value=click)])
        if any(event.kind == CHART for event in log.clicks[click]):
            if edited := self._sheets.replay(click, backwards=kind == UNDO):
                raise Illegal(
                    f"The same rows of {edited.title} have been edited again, so nothing has changed. Click Update, "
                    "and that edit becomes a click of its own, which Undo takes back."
                )
            self._read_charts()

    def _fill_cup(self, real: RealDice) -> RealDice:
        log = self._reading.log
        fallen = log.extended(self._clicks).fallen()  # an Undo has just freed its dice
        self.cup = Dice(log.saved.seed, fallen, real.numbers, real.cells)
        return real

    def _tried(self, typing: Typing) -> list[Event]:
        """Return what the typing would log if the game stayed as it is."""
        state, events = self.state, list[Event]()
        with suppress(Refusal):
            for command in typing.commands:
                move = self._rules.decide(state, self.charts, command, Dice())
                state, events = move.state, events + move.events
        return events

    def _keep(self, typing: Typing, forms: Forms, button: str) -> list[Event]:
        """Take up the typing, after an Undo or a Redo."""
        self.notes += typing.notes
        if not typing.commands:
            return []
        real = self._fill_cup(RealDice(self._rules, self.charts, forms, {}, (), typing.commands))
        try:
            self._decide(typing.commands)
        except Refusal as refusal:
            raise Illegal(
                f"What is typed here would not fit the game after this {button}, so nothing has changed. To keep it, "
                f"click Update, and it becomes a click of its own. ({refusal.cause})",
                refusal.where,
            ) from refusal
        real.put_away(self.cup.typed)
        return self._clicks[-1]

    def _decide(self, commands: Sequence[Command]) -> None:
        events, waiting = [], list(commands)
        while waiting:
            move = self._rules.decide(self.state, self.charts, waiting.pop(0), self.cup, self._selection)
            self.state = move.state
            events += move.events
            self._events = self._events + move.events
            self.told += move.told
            self.notes += move.notes
            self.hints += move.hints
            self.questions += move.questions
            if move.has_selected:
                self.selected = move.selection
            self._follow(list(effects_of(Renamed, move.events)))
            if move.rewritten:
                before = self.scene
                for name, rows in move.rewritten.items():
                    self._sheets.rewrite(name, rows)
                self._read_charts()
                self.notes += first_few(self._rules.check_edits(before, self.charts, self._sheets.tables))
                waiting += self._rules.entailed(before, self.charts)
        self._clicks.append(events)

    def _follow(self, renames: list[Renamed]) -> None:
        if renames:
            self.renames += renames
            self.cup.follow(renames)
            self._sheets.follow(renames)
            self._read_charts()

    def _read_charts(self) -> None:
        self.charts = recall.charts_in(self._sheets.tables, self._rules)
