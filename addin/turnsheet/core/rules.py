"""What a game supplies: its actions, buttons, formulas, tables and views."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property, reduce
from typing import Any, Generic

from turnsheet.core.dice import Dice
from turnsheet.core.errors import Malformed, Refusal, listed, located
from turnsheet.core.events import C, Command, Event, Move, S, Scene
from turnsheet.core.formulas import Formula
from turnsheet.core.layout import ButtonBar, Role, Sheet, TableSpec
from turnsheet.core.tables import Cells, Row, Table
from turnsheet.core.values import Cell, Parser, fold, is_blank, quoted, text

Tables = Mapping[str, Table]
Views = Mapping[str, Sequence[Cells]]  # rows by table name, in the order of each table's columns


@dataclass(frozen=True)
class Arg:
    """One argument of a command: a keyword in Python, and a word or flag on the command line."""

    name: str
    help: str
    parse: Parser[Any] = text
    positional: bool = False
    required: bool = False
    switch: bool = False  # --name and --no-name, with no value
    many: bool = False  # a list; positional, or a flag that can be repeated
    field: str = ""  # the form cell that supplies it to a button
    standing: bool = False  # the command line reads that cell too, when the flag is left out
    columns: tuple[str, ...] = ()  # for a file's path: the rule gets a Table, found by the first of these


@dataclass(frozen=True)
class Action:
    """A command that changes the game. `rule(move, **args)` logs events or refuses."""

    name: str
    help: str
    rule: Callable[..., None]
    args: tuple[Arg, ...] = ()
    dice: tuple[str, ...] = ()  # the real dice that it can take


@dataclass(frozen=True)
class Query:
    """A command that only reads. `answer(scene, **args)` gives JSON values and the same as lines of text."""

    name: str
    help: str
    answer: Callable[..., tuple[dict[str, Any], list[str]]]
    args: tuple[Arg, ...] = ()


@dataclass(frozen=True)
class Button:
    """A button's name is stored in every saved workbook, so it never changes."""

    name: str
    label: str
    action: str = ""
    args: Mapping[str, Cell] = field(default_factory=dict)
    # Each selected row's key becomes this argument: in a command of its own, or all in one if it takes many.
    picks: tuple[TableSpec, str] | None = None
    asks_file: str = ""  # the argument that a file dialog fills in


SHARED_BUTTONS = (
    Button("next", "Next Turn", "next"),
    Button("undo", "Undo"),
    Button("update", "Update"),
    Button("export", "Export"),
    Button("report", "Report"),
    Button("new", "New Game"),
)


def parsed(args: Iterable[Arg], given: Mapping[str, Any], command: str) -> dict[str, Any]:
    """The given arguments as clean values. Those left out stay out."""
    known = {arg.name: arg for arg in args}
    if unknown := [name for name, value in given.items() if name not in known and value is not None]:
        raise Malformed(f"In this game {command} takes no {listed(unknown)}.")
    clean: dict[str, Any] = {}
    for name, arg in known.items():
        value = given.get(name)
        if value is None or value == [] or (arg.required and is_blank(value)):
            if arg.required:
                raise Malformed(f"{command} needs {arg.help}.")
        elif arg.columns:
            clean[name] = value
        elif arg.many:
            clean[name] = [_read(arg, item) for item in (value if isinstance(value, list | tuple) else [value])]
        else:
            clean[name] = _read(arg, value)
    return clean


def _read(arg: Arg, value: Cell) -> Any:
    try:
        return arg.parse(value)
    except Refusal as refusal:
        raise type(refusal)(f"{arg.name.replace('_', ' ').capitalize()}: {refusal.cause}", refusal.where) from None


def overwritten(spec: TableSpec, row: Row, shown: Cells) -> Iterator[str]:
    """A note for each cell of a tracker's row that the player has typed in, though it is no input."""
    if tuple(row.cells) == tuple(shown):
        return
    for column, cell in zip(spec.columns, shown, strict=True):
        found = row[column.name]
        # A date or number in place of a date is a change of format or date system, and not typing.
        reformatted = isinstance(cell, date) and not isinstance(found, str)
        if not column.typed and not reformatted and not is_blank(found) and fold(found) != fold(cell):
            yield (
                f"{row.where(column.name)}: {quoted(found)} was not taken up, because only the yellow cells are "
                "inputs. Use the buttons, or the Corrections sheet."
            )


@dataclass(frozen=True)
class Rules(Generic[S, C]):
    """One game. Its functions are pure: they read no spreadsheet, file or clock."""

    name: str  # as on the command line, and its folder in templates/
    title: str
    start: S
    apply: Callable[[S, Event], S]
    clock: Callable[[S], tuple[int, date | None]]
    read_charts: Callable[[Tables], C]
    actions: tuple[Action, ...]  # one is called "next"
    buttons: tuple[Button, ...]
    sheets: tuple[Sheet, ...]  # all but Log and Help
    views: Callable[[Scene[S, C]], Views]
    # Where the trackers differ from the scene: commands, and notes for the player.
    typed: Callable[[Scene[S, C], Tables], Sequence[Command | str]]
    status: Callable[[Scene[S, C]], tuple[dict[str, Any], list[str]]]
    heading: Callable[[int, date | None], str]  # a turn's name in the report
    exports: Mapping[str, TableSpec]  # the views that export as "oob" and "turns"
    # The same as `apply` for each event in turn, for a game that can do that faster.
    apply_all: Callable[[S, Iterable[Event]], S] | None = None
    # Given the scene before a chart edit, and the charts after it: refuses, or gives notes for the player.
    check_edits: Callable[[Scene[S, C], C, Tables], Sequence[str]] = lambda before, charts, tables: ()
    formulas: tuple[Formula, ...] = ()
    queries: tuple[Query, ...] = ()
    dice: Mapping[str, str] = field(default_factory=dict)  # the form cell for each real die
    # What form cells go back to, if not to empty.
    form_defaults: Callable[[S], Mapping[str, Cell]] = lambda state: {}
    new_args: tuple[Arg, ...] = ()
    first_day: Callable[[C], date | None] = lambda charts: None  # for a game whose `new` takes a start
    # The settings that `new` changes, given the template's charts and its arguments.
    new_settings: Callable[..., Mapping[str, Cell]] = lambda charts: {}

    @cached_property
    def tables(self) -> dict[str, TableSpec]:
        return {spec.name: spec for sheet in self.sheets for spec in sheet.tables}

    @cached_property
    def all_buttons(self) -> dict[str, Button]:
        return {button.name: button for button in SHARED_BUTTONS + self.buttons}

    @cached_property
    def large_captions(self) -> list[str]:
        bars = [part for sheet in self.sheets for part in sheet.parts if isinstance(part, ButtonBar)]
        return [self.all_buttons[name].label for bar in bars if bar.large for name in bar.names]

    def tables_in(self, role: Role) -> list[TableSpec]:
        return [spec for spec in self.tables.values() if spec.role is role]

    def action(self, name: str) -> Action:
        for action in self.actions:
            if action.name == name:
                return action
        names = listed((action.name for action in self.actions), "and")
        raise Malformed(f"{self.title} has no move called '{name}'. Its moves are {names}.")

    def replay(self, events: Iterable[Event]) -> S:
        return self.apply_all(self.start, events) if self.apply_all else reduce(self.apply, events, self.start)

    def decide(self, state: S, charts: C, command: Command, dice: Dice) -> Move[S, C]:
        """The events that a command gives, and the state after them."""
        move = Move(state, charts, dice, self.apply, self.clock)
        action = self.action(command.name)
        with located(command.where):
            action.rule(move, **parsed(action.args, command.args, action.name))
        return move


AnyRules = Rules[Any, Any]
