"""One click: read the workbook, replay the log, decide, and write back what changed."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from turnsheet.engine import recall, typed_cells, untouched
from turnsheet.engine.chart_log import LoggedCharts
from turnsheet.engine.chart_sheets import ChartSheets
from turnsheet.engine.commands import Command
from turnsheet.engine.contents import read_logged, shown
from turnsheet.engine.dice import Dice
from turnsheet.engine.events import ADDED, CORRECTION, DELETED, DIE, Event, Scene, effects_of, headline, replay
from turnsheet.engine.forms import Forms
from turnsheet.engine.log import Kept, Log
from turnsheet.engine.opening import Games, open_game
from turnsheet.engine.real_dice import RealDice
from turnsheet.engine.renames import Renamed, backwards, followed, reworded
from turnsheet.engine.rules import Views
from turnsheet.engine.stamp import out_of_play
from turnsheet.engine.typed_cells import Names, Typing
from turnsheet.errors import Illegal, Refusal, Unanswered
from turnsheet.saves.entry import CHART, REDO, REPORT, UNDO
from turnsheet.tables.host import Host, Logged
from turnsheet.tables.schema import Role
from turnsheet.tables.shared import AUTOSAVE, EDITION, LOG
from turnsheet.tables.table import Cells, Table
from turnsheet.tables.values import Cell, fold, plain, yes_no

_UNSAID = (CHART, ADDED, CORRECTION, DIE)  # if they are minor, since another event sums them up
_MENDED = (
    "The last click was cut short, after it was logged. The sheets are up to date again. "
    "Anything typed into them since then has to be typed again."
)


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
        self.edition = opened.stamp.edition
        # The count is written last. If the log is ahead of it, the sheets may show anything.
        self._stale = bool(opened.unsaved) or opened.stamp.rows_shown not in (None, len(self.last_saved.rows))
        self._notes = opened.notes + [_MENDED] * (self._stale and not opened.unsaved)
        self._events = self.last_saved.events_of(self.last_saved.standing)
        self._state = recall.state_after(self.last_saved, self._events, self.rules)
        self._sheets = ChartSheets(self.rules, self.book, self.last_saved, opened.charts, self._state, opened.unsaved)
        self._renames = self.last_saved.renames_after(opened.stamp.rows_shown or 0) if self._stale else []
        if self._renames and not opened.unsaved:  # the click may have been cut short before the sheets followed them
            self._sheets.respell(self._renames)
        self._charts = recall.charts_in(self._sheets.tables, self.rules)
        logged = read_logged(self.rules, opened.charts) if self._sheets.edits else self._charts
        self._last_shown = Scene(self._state, logged, reworded(self._events))
        self.tables = {**self._sheets.tables, **self._inputs()}  # as they are on the sheets
        self._clicks: list[list[Event]] = []
        self._done: list[Event] = []  # all that this click has done or brought back
        self._written: Log | None = None
        self._warnings: list[str] = []
        self._choices: list[Unanswered] = []
        self._chart_notes: list[str] = []
        self.chart_refusal: Refusal | None = None
        if self._sheets.edits and not self._stale:
            self._check_chart_edits()

    @property
    def scene(self) -> Scene[Any, Any]:
        return Scene(self._state, self._charts, reworded(self._events))

    @property
    def log(self) -> Log:
        """The log with all that this session has added, and the chart edits that a click would take up."""
        if self._written:
            return self._written
        clicks = list(filter(None, self._clicks))
        if clicks:  # without a click number of their own, which the sentences of Undo would show
            clicks[-1] = clicks[-1] + self._sheets.first_records(self._state)
        return self.last_saved.extended([self._sheets.edits, self._sheets.following(), *clicks])

    def status(self) -> tuple[dict[str, Any], list[str]]:
        values, lines = self.rules.status(self.scene)
        return values | {"may_lack_clicks": self.opened.may_lack_clicks}, lines

    def has_typing(self) -> bool:
        """Whether the sheets hold something that no click has taken up, other than sound chart edits."""
        try:
            return bool(self._typing().commands)
        except Refusal:
            return True

    def play(
        self,
        commands: Sequence[Command],
        dice: Mapping[str, Cell] | None = None,
        by_button: bool = False,
        agreed: Callable[[str], bool] | None = None,
    ) -> Outcome:
        """Take up what was typed, and then make the moves as one click, unless a warning is not `agreed` to."""
        forms, typing = self._forms(), self._typing()
        self._notes += typing.notes + self._chart_notes
        real = RealDice(self.rules, self._charts, forms, dice or {}, commands, typing.commands)
        cup = self._cup(real)
        # A click of its own, so that undoing a turn does not take a typed roster with it.
        self._decide(typing.commands, cup)
        self._decide([forms.filled_in(each, self.rules, self._charts, by_button) for each in commands], cup)
        self._notes += real.put_away(cup.typed)
        if by_button and self._choices:
            raise self._choices[0]
        if not agreed:
            self._notes += self._warnings
        elif self._warnings and not agreed("\n\n".join(self._warnings)):
            return Outcome([], [])
        return self._write(forms)

    def note_report(self, sentence: str, player: str) -> None:
        """Log that a report has been made, so that the next one starts here."""
        self._clicks.append([Event(self._state.turn, self._state.day, REPORT, sentence, value=player)])
        self._write(self._forms())

    def save(self) -> None:
        """Save the game whole, with any clicks from its journal, and take up nothing that has been typed."""
        self._written, self._charts = self.last_saved, self._last_shown.charts
        if self._stale:
            self._write(self._forms(), stays_open=False)
        else:
            rows, changes = self.last_saved.rows, list(filter(None, [out_of_play(self.book)]))
            self._host.write(changes, self._autosave(), None, Logged(rows, len(rows), in_play=False))

    def undo(self) -> Outcome:
        """Take back the last click. What has been typed since is kept."""
        forms, typing, standing = self._forms(), self._typing(), self.last_saved.standing
        if not standing:
            raise Illegal("There is nothing to undo: the game is at set-up.")
        click, on_top = standing[-1], self._tried(typing)
        undone = self.last_saved.clicks[click]
        self._go_to(self.last_saved.events_of(standing[:-1]), UNDO, "Took back", click)
        self._follow(backwards(effects_of(Renamed, undone)))
        typed = self._keep(typing, forms, "Undo")
        if typed and typed == on_top:
            typed[0] = typed[0]._replace(effects=(*typed[0].effects, Kept()))
        return self._write(forms)

    def redo(self) -> Outcome:
        """Bring back the click that was last taken back, with the outcome that it had."""
        forms, typing, log = self._forms(), self._typing(), self.last_saved
        if not log.to_redo:
            raise Illegal("There is nothing to redo. Redo brings back what Undo took, until you make another move.")
        click = log.to_redo[-1]
        self._go_to(log.events_of(sorted({click, *log.standing})), REDO, "Brought back", click)
        self._follow(list(effects_of(Renamed, log.clicks[click])))
        self._done += log.clicks[click]
        then = read_logged(self.rules, LoggedCharts(self.rules.name, log.before(click)))
        self.rules.check_edits(replace(self.scene, charts=then), self._charts, self._sheets.tables)
        self._keep(typing, forms, "Redo")
        return self._write(forms)

    def _inputs(self) -> dict[str, Table]:
        """The trackers and forms. A tracker that is gone has had nothing typed into it."""
        tables = {}
        for spec in (*self.rules.tables_in(Role.TRACKER), *self.rules.tables_in(Role.FORM)):
            if self.book.has(spec):
                tables[spec.name] = self.book.table(spec)
            elif spec.name in self._views:
                rows = [list(map(plain, row)) for row in self._views[spec.name]]
                tables[spec.name] = Table(spec.title, spec.headings, rows)
        return tables

    @cached_property
    def _views(self) -> Views:
        """What the last click wrote."""
        return self.rules.views(self._last_shown)

    @cached_property
    def _untouched(self) -> Views | None:
        """The same from the sheets, which is far quicker, if nothing has been typed since."""
        if self._stale or self._sheets.were_edited:
            return None
        return untouched.as_written(self.rules, self.book, self.opened.stamp.check)

    @cached_property
    def _names(self) -> Names:
        typed_cells.check_trackers(self.rules, self.book, self._views)
        as_typed = Names(self._last_shown, self._charts, self.tables)
        return typed_cells.read_names(self.rules, as_typed, self._sheets.logged_tables, self._views)

    def _check_chart_edits(self) -> None:
        """A command that only reads goes by the logged charts, if a click would refuse the edited ones."""
        try:
            names = self._names
            self._chart_notes = typed_cells.first_few(self.rules.check_edits(names.scene, names.charts, names.tables))
        except Refusal as refusal:
            self.chart_refusal, self._charts, self._sheets.edits = refusal, self._last_shown.charts, []
            return
        if names.renames:
            self._sheets.respell(backwards(names.renames))
            self._charts = recall.charts_in(self._sheets.tables, self.rules)

    def _typing(self) -> Typing:
        if self.chart_refusal:
            raise self.chart_refusal
        if self._stale or self._untouched:
            return Typing()
        # An earlier release may have written other words into the views.
        views = self._views if self.edition == EDITION else {}
        return typed_cells.read_typing(self.rules, self._names, typed_cells.scribbles(self.rules, self.book, views))

    def _forms(self) -> Forms:
        forms = Forms(self.book, self.rules.tables_in(Role.FORM), self._stale)
        undone = self.last_saved.undone()
        shown, now = (
            self.rules.form_defaults(self._state, each, undone) for each in (self._last_shown.charts, self._charts)
        )
        forms.release(shown, now)
        return forms

    def _cup(self, real: RealDice) -> Dice:
        standing = (event.roll.key for event in self._events if event.roll)
        return Dice(self.last_saved.saved.seed, self.last_saved.rolls(), standing, real.numbers, real.cells)

    def _go_to(self, events: list[Event], kind: str, verb: str, click: int) -> None:
        self._events, self._state = events, replay(self.rules.start, events)
        sentence = f"{verb} click {click}: {headline(self.last_saved.clicks[click])}"
        self._clicks.append([Event(self._state.turn, self._state.day, kind, sentence, value=click)])

    def _tried(self, typing: Typing) -> list[Event]:
        """What the typing would log if the game stayed as it is."""
        state, events = self._state, list[Event]()
        with suppress(Refusal):
            for command in typing.commands:
                move = self.rules.decide(state, self._charts, command, Dice())
                state, events = move.state, events + move.events
        return events

    def _keep(self, typing: Typing, forms: Forms, button: str) -> list[Event]:
        """Take up the typing, after an Undo or a Redo."""
        self._notes += typing.notes
        real = RealDice(self.rules, self._charts, forms, {}, (), typing.commands)
        cup = self._cup(real)
        try:
            self._decide(typing.commands, cup)
        except Refusal as refusal:
            raise Illegal(
                f"What is typed here would not fit the game after this {button}, so nothing has changed. To keep it, "
                f"click Update, and it becomes a click of its own. ({refusal.cause})",
                refusal.where,
            ) from refusal
        real.put_away(cup.typed)
        return self._clicks[-1]

    def _decide(self, commands: Sequence[Command], cup: Dice) -> None:
        events = []
        for command in commands:
            move = self.rules.decide(self._state, self._charts, command, cup)
            self._state = move.state
            events += move.events
            self._notes += move.notes
            self._warnings += move.warnings
            self._choices += move.choices
            self._follow(list(effects_of(Renamed, move.events)))
            for name, rows in move.rewritten.items():
                self._rewrite(name, rows)
        self._events = self._events + events
        self._done += events
        self._clicks.append(events)

    def _rewrite(self, chart: str, rows: Sequence[Cells]) -> None:
        before = self.scene
        self._sheets.rewrite(chart, rows)
        self._charts = recall.charts_in(self._sheets.tables, self.rules)
        self._notes += self.rules.check_edits(before, self._charts, self._sheets.tables)

    def _follow(self, renames: list[Renamed]) -> None:
        if renames:
            self._renames += renames
            self._sheets.follow(renames)
            self._charts = recall.charts_in(self._sheets.tables, self.rules)

    def _write(self, forms: Forms, stays_open: bool = True) -> Outcome:
        log = self._written = self.log
        before, first = self.opened.rows_in_workbook, self.last_saved.saved.next_index
        journalled = self.opened.stamp.can_be_in_play and self.book.snapshot.slow_to_save and self._autosave()
        in_play = stays_open and journalled
        half_written = dict.fromkeys(range(first, len(self.book.table(LOG).body)), (None,) * len(LOG.columns))
        # The log goes first: once it is written the click has happened, and all else can be mended.
        changes = [self.book.put(LOG, {**half_written, **dict(enumerate(log.rows[before:], first))})]
        defaults = self.rules.form_defaults(self._state, self._charts, log.undone())
        labels = [self.rules.form_labels(charts) for charts in (self._last_shown.charts, self._charts)]
        changes += [*self._sheets.changes(), *forms.changes(defaults, labels[0], labels[1], self.edition == EDITION)]
        close_up = any(event.kind == DELETED for event in self._done)
        for name, rows in shown(self.rules, self.scene, log, self.edition, in_play).items():
            if self.book.has(spec := self.rules.tables[name]):
                named = followed(self.rules.tables, {name: self.book.table(spec)}, self._renames)[name]
                before_click = (self._untouched or self._views)[name] if spec.grouped_by else ()
                changes.append(self.book.show(spec, rows, named, close_up, before_click))
        for name in self.book.snapshot.lost:
            spec = self.rules.tables.get(name, LOG)
            self._host.define(name, self.book.snapshot.areas[name], self.book.table(spec).header, spec.filtered)
        ended = self._last_shown.state.turn if self._state.turn > self._last_shown.state.turn else None
        self._host.write(
            [change for change in changes if change], self._autosave(), ended, Logged(log.rows, before, in_play)
        )
        recall.remember(log, self._state)
        said = (
            event for event in log.events[len(self.last_saved.rows) :] if not (event.minor and event.kind in _UNSAID)
        )
        return Outcome([event.sentence for event in said], self._notes)

    def _autosave(self) -> bool:
        rows = [row for row in self.tables["Settings"].rows() if fold(row["Setting"]) == fold(AUTOSAVE)]
        return not rows or rows[0].get("Value", yes_no)
