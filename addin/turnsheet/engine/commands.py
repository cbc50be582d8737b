"""What goes into the rules: the commands that a game offers, their arguments, and the buttons that send them."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from msgspec import Struct, field

from turnsheet.errors import Malformed, Refusal, listed
from turnsheet.tables.schema import TableSpec
from turnsheet.tables.values import Cell, Parser, check_type, choice, is_blank, text, yes_no


class Command(Struct, frozen=True):
    """A move that a player asks for. `where` is the cell that it came from, if any."""

    name: str
    args: Mapping[str, Any] = field(default_factory=dict)
    where: str = ""


class Arg(Struct, frozen=True):
    """One argument of a command: a keyword in Python, and a word or flag on the command line."""

    name: str
    help: str
    parse: Parser[Any] = text
    positional: bool = False
    required: bool = False
    switch: bool = False  # --name and --no-name, with no value
    many: bool = False  # a list; positional, or a flag that can be repeated
    several: bool = False  # such a flag also takes several values at once
    field: str = ""  # the form cell that supplies it to a button
    file: bool = False  # it is given as a path, and the rule gets what has been read of it
    parse_by: Callable[[Any], Parser[Any]] | None = None  # in place of `parse`, if it depends on the game's charts

    def parser(self, charts: object) -> Parser[Any]:
        return self.parse_by(charts) if self.parse_by else self.parse


class Action(Struct, frozen=True):
    """A command that changes the game. `rule(move, **args)` logs events or refuses."""

    name: str
    help: str
    rule: Callable[..., None]
    args: tuple[Arg, ...] = ()
    dice: tuple[str, ...] = ()  # the real dice that it can take
    button_only: bool = False  # it works out from a selection which commands are meant, and is none itself


class Query(Struct, frozen=True):
    """A command that only reads. `answer(scene, **args)` gives JSON values and the same as lines of text."""

    name: str
    help: str
    answer: Callable[..., tuple[dict[str, Any], list[str]]]
    args: tuple[Arg, ...] = ()


class RealDie(Struct, frozen=True):
    """Where the player types a die that they have rolled on the table."""

    cells: tuple[str, ...]  # the labels of form cells
    single: bool = False  # always one ordinary die, so that a slip is refused even if the die is not needed
    moves: tuple[str, ...] = ()  # the actions that take it, if it comes from the charts and so they cannot list it


class ChosenRows(Struct, frozen=True):
    """What a button takes from the selection: each row's name as `arg`, in one command if that takes many."""

    arg: str
    noun: str
    tables: tuple[TableSpec, ...]
    one: bool = False  # more than one row is refused
    optional: bool = False


class Button(Struct, frozen=True):
    """A button on a sheet. Its name is stored in every saved workbook, so it never changes."""

    name: str
    label: str
    action: str = ""  # with none, it only takes up what has been typed
    args: Mapping[str, Any] = field(default_factory=dict)
    picks: ChosenRows | None = None
    shows: str = ""  # a table to scroll to, which is all that it does
    cursor_to: str = ""  # a form on its screen, whose first cell is then ready to be typed in


LOOK = "look"  # what a screen sends when a row is selected in a list to pick from
PICK = "pick"  # the action of every game that then gets the `pick_args`

SHARED_BUTTONS = (
    Button("next", "Next Turn", "next"),
    Button("undo", "Undo"),
    Button("redo", "Redo"),
    Button("update", "Update"),
    Button("export", "Export"),
    Button("report", "Report"),
    Button("mail", "Mail Report"),
    Button("new", "New Game"),
    Button("blank", "Save as Blank"),
    Button("repair", "Repair"),
)
UPGRADE = "upgrade"  # no button sends this today. It upgrades unasked, for the trial in Excel, which has nobody to ask.
# Of a game that can import. Accept sends its action of that name.
IMPORT_BUTTONS = IMPORT, IMPORT_FILE, TO_PASTE_AREA, ACCEPT, DROP = (
    Button("import", "Import"),
    Button("import_file", "Choose a File"),
    Button("to_paste_area", "Paste Cells"),
    Button("accept", "Accept", "accept"),
    Button("drop", "Drop"),
)


def pick_args(*lists: str) -> tuple[Arg, ...]:
    return (
        Arg("table", "the list", choice(*lists), required=True),
        Arg("rows", "the keys of its selected rows", many=True),
        Arg("adding", "Ctrl is held, and the rows that were picked before are no longer selected", yes_no),
    )


def parsed(args: Iterable[Arg], given: Mapping[str, Any], command: str, charts: object) -> dict[str, Any]:
    """Return the given arguments as clean values. Those left out stay out."""
    known = {arg.name: arg for arg in args}
    if unknown := [name for name, value in given.items() if name not in known and value is not None]:
        raise Malformed(f"In this game {command} takes no {listed(unknown)}.")
    clean: dict[str, Any] = {}
    for name, arg in known.items():
        value = given.get(name)
        items = list(value) if arg.many and isinstance(value, list | tuple) else [value]
        if not arg.file:
            for item in items:
                check_type(item, name)
        if value is None or not items or (arg.required and is_blank(value)):
            if arg.required:
                raise Malformed(f"{command} needs {arg.help}.")
        elif arg.file:
            clean[name] = value
        elif arg.many:
            clean[name] = [_read(arg, item, charts) for item in items]
        else:
            clean[name] = _read(arg, value, charts)
    return clean


def _read(arg: Arg, value: Cell, charts: object) -> Any:
    try:
        return arg.parser(charts)(value)
    except Refusal as refusal:
        raise type(refusal)(f"{arg.name.replace('_', ' ').capitalize()}: {refusal.cause}", refusal.where) from None
