"""One click: read the workbook, replay the log, decide, and write back what changed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from turnsheet.engine.chart_log import LoggedCharts
from turnsheet.engine.commands import Command
from turnsheet.engine.contents import read_logged, shown
from turnsheet.engine.dice import Dice
from turnsheet.engine.events import Event, Scene, headline, replay
from turnsheet.engine.forms import Forms
from turnsheet.engine.log import Log
from turnsheet.engine.opening import Games, needed_tables, read_stamp, rules_of
from turnsheet.engine.real_dice import RealDice
from turnsheet.engine.typed_cells import Typing, read_typing
from turnsheet.errors import Damaged, Illegal, Malformed, Refusal
from turnsheet.saves.entry import UNDO
from turnsheet.saves.saved_log import SavedLog
from turnsheet.tables.book import Book
from turnsheet.tables.host import Host
from turnsheet.tables.schema import Role
from turnsheet.tables.shared import AUTOSAVE, LOG, SAVED
from turnsheet.tables.values import Cell, fold, yes_no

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
    """A game as a host holds it now. It serves one click, since nothing is kept between clicks."""

    def __init__(self, host: Host, games: Games) -> None:
        self._host = host
        self.book = Book(host.read({LOG.name, *(name for game in games.values() for name in game.tables)}))
        if not self.book.has(LOG) and not self.book.has(SAVED):
            raise Damaged("This workbook is not a Turnsheet game: it has no game log.")
        rows_shown, self.edition = read_stamp(self.book)
        saved = SavedLog.read(self.book.table(LOG), rows_shown)
        # The count is written last. If the log is ahead of it, the sheets may show anything.
        self._stale = rows_shown != len(saved.rows)
        self.rules = rules_of(saved, games)
        self.last_saved = Log.of(saved, self.rules.codec)
        self._logged_charts = LoggedCharts(self.rules.name, self.last_saved.events)
        self.tables = needed_tables(self.book, self.rules, self._logged_charts)
        events = [event for _, event in self.last_saved.standing()]
        self.scene = Scene(replay(self.rules.start, events), self.rules.read_charts(self.tables), events)
        self._chart_edits = [
            event
            for spec in self.rules.tables_in(Role.CHART)
            if self.book.has(spec)
            for event in self._logged_charts.edits(spec, self.book.table(spec), self.scene.state)
        ]
        self._clicks: list[list[Event]] = [self._chart_edits]
        self._notes = [_MENDED] if self._stale else []
        self._written: Log | None = None

    @property
    def log(self) -> Log:
        """The log with all that this session has added, chart edits included."""
        return self._written or self.last_saved.extended(self._clicks)

    def has_typing(self) -> bool:
        """Whether the trackers hold something that no click has taken up."""
        try:
            return bool(self._typing().commands)
        except Refusal:
            return True

    def play(
        self, commands: Sequence[Command], dice: Mapping[str, Cell] | None = None, by_button: bool = False
    ) -> Outcome:
        """Take up what was typed, and then make the moves as one click."""
        forms, typing = self._forms(), self._typing()
        self._notes += typing.notes + typing.chart_notes
        real = RealDice(self.rules, forms, dice or {}, self._dice_of([*commands, *typing.commands]))
        cup = self._cup(real)
        # A click of its own, so that undoing a turn does not take a typed roster with it.
        self._decide(typing.commands, cup)
        self._decide([self._filled_in(command, forms, by_button) for command in commands], cup)
        self._notes += real.put_away(cup.typed, meant={*self._dice_of(commands), *(dice or {})})
        return self._write(forms)

    def undo(self) -> Outcome:
        """Take back the last click. What has been typed since is kept."""
        forms, typing, standing = self._forms(), self._typing(), self.last_saved.standing()
        if not standing:
            raise Illegal("There is nothing to undo: the game is at set-up.")
        self._notes += typing.notes
        click = standing[-1][0]
        forms.release(self.rules.form_defaults(self.scene.state))
        undone = headline([event for number, event in standing if number == click])
        events = [event for number, event in standing if number != click]
        state = replay(self.rules.start, events)
        self.scene = Scene(state, self.scene.charts, events)
        self._clicks.append([Event(state.turn, state.day, UNDO, f"Took back click {click}: {undone}", value=click)])
        real = RealDice(self.rules, forms, {}, self._dice_of(typing.commands))
        cup = self._cup(real)
        try:
            self._decide(typing.commands, cup)
        except Refusal as refusal:
            raise Illegal(
                "What is typed here would not fit the game after this Undo. Take it out again, or click Update, "
                f"after which Undo takes it back first. ({refusal.cause})",
                refusal.where,
            ) from refusal
        real.put_away(cup.typed, meant=())
        return self._write(forms)

    def _forms(self) -> Forms:
        return Forms(self.book, self.rules.tables_in(Role.FORM), self._stale)

    def _typing(self) -> Typing:
        if self._stale:
            return Typing()
        charts_before = read_logged(self.rules, self._logged_charts) if self._chart_edits else None
        return read_typing(self.rules, self.scene, self.tables, charts_before)

    def _dice_of(self, commands: Sequence[Command]) -> set[str]:
        return {name for command in commands for name in self.rules.action(command.name).dice}

    def _cup(self, real: RealDice) -> Dice:
        standing = (event.roll.key for event in self.scene.events if event.roll)
        return Dice(self.last_saved.saved.seed, self.last_saved.rolls(), standing, real.totals)

    def _filled_in(self, command: Command, forms: Forms, by_button: bool) -> Command:
        """The command with the arguments that it takes from cells."""
        args: dict[str, Any] = dict(command.args)
        for arg in self.rules.action(command.name).args:
            if not arg.field or not (by_button or arg.standing):
                continue
            # A button can opt out of a cell by fixing its argument as None.
            if args.get(arg.name) is None and not (by_button and arg.name in args):
                args[arg.name] = forms.take(arg.field, arg.parser(self.scene.charts))
                if args[arg.name] is None and arg.required:
                    raise Malformed(f"Fill in '{arg.field}' first.", forms.where(arg.field))
            elif arg.standing:
                forms.used.add(arg.field)
        return replace(command, args=args)

    def _decide(self, commands: Sequence[Command], cup: Dice) -> None:
        state, events = self.scene.state, []
        for command in commands:
            move = self.rules.decide(state, self.scene.charts, command, cup)
            state = move.state
            events += move.events
            self._notes += move.notes
        self.scene = Scene(state, self.scene.charts, self.scene.events + events)
        self._clicks.append(events)

    def _write(self, forms: Forms) -> Outcome:
        log = self._written = self.log
        before, first = len(self.last_saved.rows), log.saved.next_index
        half_written = dict.fromkeys(range(first, len(self.book.table(LOG).body)), (None,) * len(LOG.columns))
        # The log goes first: once it is written the click has happened, and all else can be mended.
        changes = [self.book.put(LOG, {**half_written, **dict(enumerate(log.rows[before:], first))})]
        changes += forms.changes(self.rules.form_defaults(self.scene.state))
        for name, rows in shown(self.rules, self.scene, log, self.edition).items():
            spec = self.rules.tables[name]
            if self.book.has(spec):
                changes.append(self.book.show(spec, rows))
        self._host.write([change for change in changes if change], self._autosave())
        return Outcome([event.sentence for event in log.events[before:]], self._notes)

    def _autosave(self) -> bool:
        rows = [row for row in self.tables["Settings"].rows() if fold(row["Setting"]) == fold(AUTOSAVE)]
        return not rows or rows[0].get("Value", yes_no)
