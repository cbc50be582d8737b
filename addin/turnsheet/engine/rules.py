"""What a game supplies: its actions, effects, buttons, formulas, tables and views."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date
from functools import cached_property
from typing import Any, Generic, NamedTuple

from msgspec import Struct

from turnsheet.engine.chart_log import ChartEdited
from turnsheet.engine.commands import PICK, SHARED_BUTTONS, Action, Arg, Button, Command, Query, RealDie, parsed
from turnsheet.engine.dice import Dice
from turnsheet.engine.effects import Codec, Effect
from turnsheet.engine.events import NOBODY, C, Event, Move, S, Scene
from turnsheet.engine.facts import Fact
from turnsheet.engine.formulas import Formula
from turnsheet.engine.log import Kept
from turnsheet.engine.renames import Defined, Renamed
from turnsheet.engine.selection import NOTHING_SELECTED, Selection
from turnsheet.engine.stages import Headline, Showing, Stage
from turnsheet.engine.story import Story
from turnsheet.engine.wording import Reader
from turnsheet.errors import Malformed, Question, listed, located
from turnsheet.importing.answers import Answers
from turnsheet.importing.draft import Draft
from turnsheet.importing.outside import OutsideFile
from turnsheet.screens.screen import Screen, Screens
from turnsheet.screens.top import MORE
from turnsheet.tables.layout import Sheet
from turnsheet.tables.schema import Role, TableSpec
from turnsheet.tables.table import Cells, Table
from turnsheet.tables.values import Cell, count

Tables = Mapping[str, Table]
Views = Mapping[str, Sequence[Cells]]  # rows by table name, in the order of each table's columns


def _turn_the_page(move: Move[Any, Any], block: str, page: int) -> None:
    move.select(move.selection.on_page(block, page))


TURN_THE_PAGE = Action(
    "page", "", _turn_the_page, (Arg("block", "its name"), Arg("page", "its number", count)), button_only=True
)


class SetUp(NamedTuple):
    """What `new` changes in the template's charts."""

    settings: Mapping[str, Cell] = {}
    charts: Mapping[str, Sequence[Cells]] = {}
    notes: Sequence[str] = ()  # on how a file was read


class Rules(Struct, Generic[S, C], frozen=True, dict=True):
    """One game. Its functions are pure: they read no spreadsheet, file or clock."""

    name: str  # as on the command line, and its folder in templates/
    title: str
    start: S
    effects: tuple[type[Effect], ...]
    read_charts: Callable[[Tables], C]
    actions: tuple[Action, ...]  # one is called "next"
    buttons: tuple[Button, ...]
    sheets: tuple[Sheet | Screen, ...]  # all but the saved game and Help
    views: Callable[[Scene[S, C]], Views]
    # Where the trackers differ from the scene: commands, and notes for the player.
    typed: Callable[[Scene[S, C], Tables], Sequence[Command | str]]
    status: Callable[[Scene[S, C]], tuple[dict[str, Any], list[str]]]
    stage: Callable[[Scene[S, C]], Stage]
    facts: Callable[[Scene[S, C]], Sequence[Fact]]
    story: Callable[[Scene[S, C]], Story]
    heading: Callable[[int, date | None], str]  # a turn's name in the report
    exports: Mapping[str, TableSpec]  # the columns of "oob" and "turns"
    exported: Callable[[Scene[S, C], str, str | None], Sequence[Cells]]  # and the rows of one, perhaps for one player
    # Given the scene before a chart edit, and the charts after it: refuses, or gives notes for the player.
    check_edits: Callable[[Scene[S, C], C, Tables], Sequence[str]] = lambda before, charts, tables: ()
    # Given the same: the renames that are typed elsewhere than over the name in a tracker.
    respelled: Callable[[Scene[S, C], C, Tables], Iterable[Command]] = lambda before, charts, tables: ()
    # Given the scene before a chart edit, and the charts after it: the moves that follow from it.
    entailed: Callable[[Scene[S, C], C], Iterable[Command]] = lambda before, charts: ()
    defined: Callable[[C], Iterable[Defined]] = lambda charts: ()
    wording: Mapping[str, Reader] = {}  # by chart: what fills in the columns of a row that has only its words
    # The rows that those could not fill in: a cell and a note for each.
    unconverted: Callable[[Tables], Iterable[tuple[str, str]]] = lambda tables: ()
    formulas: tuple[Formula, ...] = ()
    formula_vba: Callable[[], str] = str  # the module with their twins
    queries: tuple[Query, ...] = ()
    dice: Callable[[C], Mapping[str, RealDie]] = lambda charts: {}
    # The labels that a form has after its fixed ones, by the form's name.
    form_labels: Callable[[Scene[S, C]], Mapping[str, Sequence[str]]] = lambda scene: {}
    lapsing: tuple[str, ...] = ()  # the form cells that are for one move, whether or not that has a use for them
    # Given the state as it is now: what is left of a selection after a later event of this turn.
    selection_after: Callable[[Selection, Event, S], Selection] = lambda selection, event, state: selection
    # Given the scene after an Undo, and the events that it took back: the selection that would make that move again.
    selection_before: Callable[[Scene[S, C], Sequence[Event]], Selection] = lambda scene, undone: scene.selection
    showing: Callable[[Scene[S, C]], Showing] = lambda scene: Showing()
    # Given the events of the last click: its result in a few words, if its first sentence will not do.
    headline: Callable[[Scene[S, C], Sequence[Event]], Headline | None] = lambda scene, click: None
    read_import: Callable[[Scene[S, C], OutsideFile, Answers], Draft] | None = None  # for the Import button
    new_args: tuple[Arg, ...] = ()
    new_questions: Callable[[C], Sequence[Question]] = lambda charts: ()  # what the New Game button asks
    set_up: Callable[..., SetUp] = lambda charts: SetUp()  # given the template's charts, and the arguments of `new`
    own_title: Callable[[C], str] = lambda charts: ""  # if the player has given the game one
    players: Callable[[Scene[S, C]], Sequence[str]] = lambda scene: ()  # those whose books it keeps
    # Given a move and an event that it has just applied: the number of the player whom the event is about.
    player_of: Callable[[Move[S, C], Event], int] = lambda move, event: NOBODY
    # Given the charts, every event and whether it stands: for each secret, the event that reveals it, if one has.
    secrets: Callable[[C, Sequence[Event], Sequence[bool]], Mapping[int, int | None]] = lambda *log: {}
    # An event as someone else may see it, or None if they may not.
    public: Callable[[Event], Event | None] = lambda event: None

    def title_of(self, charts: C) -> str:
        return self.own_title(charts) or self.title

    @cached_property
    def codec(self) -> Codec:
        return Codec((ChartEdited, Renamed, Kept, *self.effects))

    @cached_property
    def tables(self) -> dict[str, TableSpec]:
        return {spec.name: spec for sheet in self.sheets for spec in sheet.tables if spec.role is not Role.SCRATCH}

    @cached_property
    def followed_charts(self) -> list[TableSpec]:
        """The charts that some formula follows only from the next click."""
        followed = {name for formula in self.formulas for name in formula.follows}
        return [spec for spec in self.tables.values() if spec.name in followed]

    @cached_property
    def commands(self) -> list[Action | Query]:
        return [*(action for action in self.actions if not action.button_only), *self.queries]

    @cached_property
    def all_buttons(self) -> dict[str, Button]:
        slots = (Button(name, "") for name in self.screens.slots)
        return {button.name: button for button in (*SHARED_BUTTONS, *self.buttons, *slots)}

    @cached_property
    def screens(self) -> Screens:
        return Screens(sheet for sheet in self.sheets if isinstance(sheet, Screen))

    def tables_in(self, role: Role) -> list[TableSpec]:
        return [spec for spec in self.tables.values() if spec.role is role]

    def action(self, name: str) -> Action:
        for action in (*self.actions, TURN_THE_PAGE):
            if action.name == name:
                return action
        names = listed((action.name for action in self.actions if not action.button_only), "and")
        raise Malformed(f"{self.title} has no move called '{name}'. Its moves are {names}.")

    def decide(
        self, state: S, charts: C, command: Command, dice: Dice, selection: Selection = NOTHING_SELECTED
    ) -> Move[S, C]:
        """Return the events that a command gives, and the state after them."""
        action = self.action(command.name)
        with located(command.where):
            args = parsed(action.args, command.args, action.name, charts)
            move = Move(state, charts, dice, selection, player_named=args.get("player", ""), player_of=self.player_of)
            action.rule(move, **args)
        if command.name == PICK and move.selection.pages.get(MORE):  # or the picked unit's moves would stay hidden
            move.select(move.selection.on_page(MORE, 0))
        return move


AnyRules = Rules[Any, Any]
