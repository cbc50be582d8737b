"""One click: read the workbook, replay the log, decide, and write back what changed."""

import gc
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from turnsheet.core import chart_log, limits
from turnsheet.core.book import Book, missing
from turnsheet.core.contents import shown
from turnsheet.core.dice import Dice
from turnsheet.core.errors import Damaged, Illegal, Malformed, Refusal, listed, located
from turnsheet.core.events import Command, Event, Scene, headline
from turnsheet.core.forms import Forms
from turnsheet.core.host import Host
from turnsheet.core.layout import Role
from turnsheet.core.log import UNDO, Log, refuse_newer
from turnsheet.core.rules import AnyRules
from turnsheet.core.shared import AUTOSAVE, LOG, SAVED
from turnsheet.core.tables import Table
from turnsheet.core.values import Cell, die, fold, quoted, whole, yes_no

Games = Mapping[str, AnyRules]
_MOST_NOTES = 5
_MENDED = (
    "The last click was cut short, after it was logged. The sheets are up to date again. "
    "Anything typed into them since then has to be typed again."
)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Reading a log makes many small objects and no cycles. Searching them for garbage doubles the time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@dataclass(frozen=True)
class Outcome:
    """What a move did: the sentences that it logged, and any notes for the player."""

    sentences: list[str]
    notes: list[str]


def _first_few(notes: Sequence[str]) -> list[str]:
    return [*notes[:_MOST_NOTES], *["There are more such cells."] * (len(notes) > _MOST_NOTES)]


def rules_of(log: Log, games: Games) -> AnyRules:
    name = str(log.opening.details.get("game"))
    if name not in games:
        raise Damaged(f"This Turnsheet does not know the game {quoted(name)}. Upgrade Turnsheet to open it.")
    return games[name]


def _rows_shown(book: Book) -> int:
    table = book.table(SAVED)
    rows = table.rows(SAVED.headings)
    changed = Damaged(
        f"Turnsheet keeps the one row of the table '{SAVED.title}', and it has been changed. Take that edit back, "
        "or make a fresh workbook with turnsheet export and restore.",
        table.where(0),
    )
    if len(rows) != 1:
        raise changed
    try:
        refuse_newer(rows[0].get("Format", whole(1, 10**9)), rows[0].where("Format"))
        return rows[0].get("Log rows shown", whole(1, limits.LOG_ROWS))
    except Malformed as fault:
        raise Damaged(changed.cause, fault.where) from fault


def _needed_tables(book: Book, rules: AnyRules) -> Iterator[tuple[str, Table]]:
    for sheet in rules.sheets:
        for spec in sheet.tables:
            if spec.role is not Role.VIEW:
                if not book.has(spec):
                    raise missing(spec, sheet.name)
                yield spec.name, book.table(spec)


def bare_log(host: Host) -> Log:
    """The log as it is saved, whatever has become of the charts and the other sheets."""
    book = Book(host.read([LOG.name, SAVED.name]))
    try:
        rows_shown = _rows_shown(book)
    except Damaged:
        rows_shown = None
    return Log.read(book.table(LOG), rows_shown)


class Session:
    """A game as a host holds it now. It serves one click, since nothing is kept between clicks."""

    @_collector_paused()
    def __init__(self, host: Host, games: Games) -> None:
        self._host = host
        self.book = Book(host.read({LOG.name, *(name for game in games.values() for name in game.tables)}))
        if not self.book.has(LOG) and not self.book.has(SAVED):
            raise Damaged("This workbook is not a Turnsheet game: it has no game log.")
        rows_shown = _rows_shown(self.book)
        self._saved = Log.read(self.book.table(LOG), rows_shown)
        # The count is written last. If the log is ahead of it, the sheets may show anything.
        self._stale = rows_shown != len(self._saved.rows)
        self.rules = rules_of(self._saved, games)
        self._tables = dict(_needed_tables(self.book, self.rules))
        events = [event for _, event in self._saved.standing()]
        self.scene = Scene(self.rules.replay(events), self.rules.read_charts(self._tables), events)
        self._logged_charts = chart_log.logged(self._saved.events)
        self._chart_edits = self._find_chart_edits()
        self._clicks: list[list[Event]] = [self._chart_edits]
        self._offered: dict[str, str] = {}  # the real dice that this click was given, as the player called them
        self._edit_notes: Sequence[str] = ()  # not for an Undo, which may make them untrue
        self._notes = [_MENDED] if self._stale else []

    @property
    def log(self) -> Log:
        """The log with all that this session has added, chart edits included."""
        return self._saved.extended(self._clicks)

    def has_typing(self) -> bool:
        """Whether the trackers hold something that no click has taken up."""
        try:
            return bool(self._typed)
        except Refusal:
            return True

    @_collector_paused()
    def play(
        self, commands: Sequence[Command], dice: Mapping[str, Cell] | None = None, by_button: bool = False
    ) -> Outcome:
        """Take up what was typed, and then make the moves as one click."""
        forms = self._forms()
        typed = self._typed
        self._notes += _first_few(self._edit_notes)
        names = [name for command in commands for name in self.rules.action(command.name).dice]
        cup = self._dice(forms, dice or {}, names, typed)
        # A click of its own, so that undoing a turn does not take a typed roster with it.
        self._decide(typed, cup)
        self._decide([self._filled_in(command, forms, by_button) for command in commands], cup)
        self._put_away(cup, forms, [*names, *(dice or {})])
        return self._write(forms)

    def undo(self) -> Outcome:
        """Take back the last click. What has been typed since is kept."""
        forms, typed, standing = self._forms(), self._typed, self._saved.standing()
        if not standing:
            raise Illegal("There is nothing to undo: the game is at set-up.")
        click = standing[-1][0]
        forms.release(self.rules.form_defaults(self.scene.state))
        undone = headline([event for number, event in standing if number == click])
        events = [event for number, event in standing if number != click]
        self.scene = Scene(self.rules.replay(events), self.scene.charts, events)
        sentence = f"Took back click {click}: {undone}"
        self._clicks.append([Event(*self.rules.clock(self.scene.state), UNDO, "", None, click, sentence, {})])
        cup = self._dice(forms, {}, [], typed)
        try:
            self._decide(typed, cup)
        except Refusal as refusal:
            raise Illegal(
                "What is typed here would not fit the game after this Undo. Take it out again, or click Update, "
                f"after which Undo takes it back first. ({refusal.cause})",
                refusal.where,
            ) from refusal
        self._put_away(cup, forms, [])
        return self._write(forms)

    def _find_chart_edits(self) -> list[Event]:
        clock = self.rules.clock(self.scene.state)
        return [
            event
            for spec in self.rules.tables_in(Role.CHART)
            for event in chart_log.edits(
                spec,
                self._logged_charts.get(spec.name, []),
                chart_log.on_sheet(spec, self._tables[spec.name]),
                clock,
            )
        ]

    def _forms(self) -> Forms:
        return Forms(self.book, self.rules.tables_in(Role.FORM), self._stale)

    @cached_property
    def _typed(self) -> list[Command]:
        if self._stale:
            return []
        scene = self.scene
        if self._chart_edits:  # the trackers were written from the charts as they were then
            tables = chart_log.as_tables(self.rules.tables_in(Role.CHART), self._logged_charts)
            scene = replace(scene, charts=self.rules.read_charts(tables))
            self._edit_notes = self.rules.check_edits(scene, self.scene.charts, self._tables)
        found = self.rules.typed(scene, self._tables)
        notes = [note for note in found if isinstance(note, str)]
        self._notes += _first_few(notes)
        return [command for command in found if isinstance(command, Command)]

    def _dice(self, forms: Forms, given: Mapping[str, Cell], names: list[str], typed: list[Command]) -> Dice:
        wanted = {*names, *(name for command in typed for name in self.rules.action(command.name).dice)}
        faces = {}
        for name, face in given.items():
            if name not in self.rules.dice:
                known = f"Its dice are {listed(self.rules.dice, 'and')}." if self.rules.dice else ""
                raise Malformed(f"{self.rules.title} has no die called {quoted(name)}. {known}".strip())
            with located(f"The {name} die"):
                faces[name] = die(face)
        for name in sorted(wanted - set(faces)):
            if (on_sheet := forms.look(self.rules.dice[name], die)) is not None:
                faces[name] = on_sheet
        self._offered = {name: name if name in given else self.rules.dice[name] for name in faces}
        return Dice(self._saved.opening.details.get("seed"), self._saved.dice(), faces)

    def _put_away(self, cup: Dice, forms: Forms, meant: list[str]) -> None:
        """Clear the real dice that were used, or meant for this move, so that none turns up later."""
        for name in sorted(self._offered):
            if name in cup.typed and name in meant:
                self._notes.append(
                    f"The {cup.typed[name]} given as '{self._offered[name]}' was not needed, and was ignored."
                )
            if name not in cup.typed or name in meant:
                forms.used.add(self.rules.dice[name])

    def _filled_in(self, command: Command, forms: Forms, by_button: bool) -> Command:
        args: dict[str, Any] = dict(command.args)
        for arg in self.rules.action(command.name).args:
            if not arg.field or not (by_button or arg.standing):
                continue
            # A button can opt out of a cell by fixing its argument as None.
            if args.get(arg.name) is None and not (by_button and arg.name in args):
                args[arg.name] = forms.take(arg.field, arg.parse)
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
        log, before = self.log, len(self._saved.rows)
        torn = dict.fromkeys(range(log.next_index, len(self.book.table(LOG).body)), (None,) * len(LOG.columns))
        # The log goes first: once it is written the click has happened, and all else can be mended.
        changes = [self.book.put(LOG, {**torn, **dict(enumerate(log.rows[before:], log.next_index))})]
        changes += forms.changes(self.rules.form_defaults(self.scene.state))
        for name, rows in shown(self.rules, self.scene, log).items():
            spec = self.rules.tables[name]
            if self.book.has(spec):
                changes.append(self.book.show(spec, rows))
        self._host.write([change for change in changes if change], self._autosave())
        return Outcome([event.sentence for event in log.events[before:]], self._notes)

    def _autosave(self) -> bool:
        rows = [row for row in self._tables["Settings"].rows() if fold(row["Setting"]) == fold(AUTOSAVE)]
        return not rows or rows[0].get("Value", yes_no)
