"""How a game describes a table: its role, and its columns."""

from collections.abc import Mapping
from enum import Enum, auto
from functools import cached_property
from typing import Any, Literal

from msgspec import Struct, field
from msgspec.structs import replace

Kind = Literal["text", "name", "prose", "aside", "remark", "code", "unseen", "number", "decimal", "percent", "date"]
Tone = Literal["good", "warn", "bad", "quiet", "info", "night", "heading", "doubt"]

# The kinds of thing that a player can rename. A game adds those that only its charts define.
UNIT, FORMATION, PLAYER = "unit", "formation", "player"


class Role(Enum):
    CHART = auto()  # a printed chart: it starts from templates/, only the player edits it, and each edit is logged
    VIEW = auto()  # written after each click, unless the player has deleted it
    TRACKER = auto()  # a view with input cells, so it must be there
    FORM = auto()  # labelled cells that a command reads
    LOG = auto()
    SCRATCH = auto()  # no part of the game


class Column(Struct, frozen=True):
    """A column. `kind` sets its format: "name" shrinks to fit, "prose" wraps, "aside" wraps in grey, "remark" runs
    on to the right in grey, "code" is small print, and "unseen" shows nothing, not even its heading.
    """

    name: str
    kind: Kind = "text"
    typed: bool = False  # an input column
    choices: tuple[str, ...] = ()
    tones: Mapping[str, Tone] = field(default_factory=dict)  # colours for cells that begin with a word
    sided: bool = False  # its words have the colour of the side that the row's Player names
    offers_sides: bool = False  # its list has the sides' names
    centred: bool = False
    width: float = 9  # in characters, on a sheet that takes its widths from its tables
    names: tuple[str, ...] = ()  # the kinds of name that it holds, which follow a rename
    wording: str = "^{}$"  # a pattern for where in a cell such a name stands


class TableSpec(Struct, frozen=True, dict=True):
    name: str  # the table's name in the workbook: part of the saved format
    title: str
    role: Role
    columns: tuple[Column, ...]
    key: str = ""  # rows stay where the player has sorted them, matched on this column
    picked_by: str = ""  # the column that names a selected row, if it is not the first
    named_by: tuple[str, ...] = ()  # the columns that tell a chart's rows apart, if its first does not
    spare: int = 0  # empty rows left for the player
    room: int = 0  # the rows that it is built with at least, since what stands under it keeps it from growing
    filtered: bool = False
    yellow_headings: bool = False  # most of it is inputs, so their headings are yellow in place of their cells
    in_blocks: bool = False  # a row that has its first cell is the heading of those under it
    headed_by: str = ""  # the row with this word in its first cell has the headings, and the table's own are hidden
    mark: str = ""  # a cell that begins with this is doubtful
    takes_rows: bool = False  # a tracker that adopts rows typed straight under it, as charts do
    # A form's labels, or a chart's keys, with the list that the cell beside each one offers.
    fields: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    @cached_property
    def headings(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    @property
    def picked(self) -> str:
        return self.picked_by or self.headings[0]

    @property
    def widths(self) -> tuple[float, ...]:
        return tuple(column.width for column in self.columns)


def chart(name: str, title: str, *columns: Column, **options: Any) -> TableSpec:
    """Return a chart, in which every cell but a note is an input. `options` are further fields of TableSpec."""
    columns = tuple(replace(column, typed=column.name != "Note") for column in columns)
    return TableSpec(name, title, Role.CHART, columns, yellow_headings=True, **options)


def view(name: str, title: str, *columns: Column, room: int = 0) -> TableSpec:
    return TableSpec(name, title, Role.VIEW, columns, room=room)


def form(name: str, title: str, fields: Mapping[str, tuple[str, ...]], room: int = 0) -> TableSpec:
    """Labelled input cells. A label is unique within its game."""
    columns = (Column(title), Column("Entry", typed=True, centred=True))
    return TableSpec(name, title, Role.FORM, columns, key=title, fields=fields, room=room)
