"""How a game describes its workbook: tables, and the sheets that show them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from typing import Literal

Kind = Literal["text", "prose", "code", "number", "decimal", "percent", "date", "banner", "banner date"]
Tone = Literal["good", "warn", "bad", "quiet", "info", "night"]


class Role(Enum):
    CHART = auto()  # the player's: seeded from templates/, never written again, and every edit is logged
    VIEW = auto()  # ours: written after each click, and skipped if the player has deleted it
    TRACKER = auto()  # a view with input cells, so it must be there
    FORM = auto()  # labelled cells that a command reads
    LOG = auto()


@dataclass(frozen=True)
class Column:
    """`kind` sets the format: "prose" wraps, "code" is small print, and a "banner" is large."""

    name: str
    kind: Kind = "text"
    typed: bool = False  # an input column of a tracker
    choices: tuple[str, ...] = ()
    tones: Mapping[str, Tone] = field(default_factory=dict)  # colours for cells that begin with a word
    centred: bool = False


@dataclass(frozen=True)
class TableSpec:
    name: str  # the table's name in the workbook: part of the saved format
    title: str
    role: Role
    columns: tuple[Column, ...]
    key: str = ""  # rows stay where the player has sorted them, matched on this column
    named_by: tuple[str, ...] = ()  # the columns that tell a chart's rows apart, if its first does not
    spare: int = 0  # empty rows left for the player
    filtered: bool = False
    ruled: bool = True
    takes_rows: bool = False  # a tracker that adopts rows typed straight under it, as charts do
    # A form's labels, or a chart's keys, with the list that the cell beside each one offers.
    fields: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    @cached_property
    def headings(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)


def chart(
    name: str, title: str, *columns: Column, spare: int = 0, filtered: bool = False, named_by: tuple[str, ...] = ()
) -> TableSpec:
    return TableSpec(name, title, Role.CHART, columns, spare=spare, filtered=filtered, named_by=named_by)


def view(name: str, title: str, *columns: Column, spare: int = 0, ruled: bool = True) -> TableSpec:
    return TableSpec(name, title, Role.VIEW, columns, spare=spare, ruled=ruled)


def form(name: str, title: str, fields: Mapping[str, tuple[str, ...]]) -> TableSpec:
    """Labelled input cells. A label is unique within its game."""
    columns = (Column(title), Column("Entry", typed=True, centred=True))
    return TableSpec(name, title, Role.FORM, columns, key=title, fields=fields)


@dataclass(frozen=True)
class Panel:
    """A table on a sheet. Rows and columns count from 0; with no row it goes under what is above it.

    Nothing may stand under a view that grows.
    """

    table: TableSpec
    column: int = 0
    row: int | None = None
    titled: bool = False
    caption: str = ""


@dataclass(frozen=True)
class ButtonBar:
    """Buttons side by side, by name, from a cell. Sizes are pixels."""

    names: tuple[str, ...]
    row: int
    column: int = 0
    width: int = 104
    height: int = 28
    indent: int = 0
    large: bool = False


@dataclass(frozen=True)
class Prose:
    """Paragraphs, wrapped to the sheet's width. A line that starts with '# ' is a heading."""

    text: str
    column: int = 0
    row: int | None = None


@dataclass(frozen=True)
class Loose:
    """A cell outside any table: a label, an input, or a formula with the result to store for it."""

    row: int
    column: int
    content: str | int | None = None
    style: Literal["label", "heading", "header", "input", "result", "answer"] = "label"
    stored: str = ""
    choices: tuple[str, ...] = ()
    choices_from: tuple[TableSpec, str] | None = None
    span: int = 1


@dataclass(frozen=True)
class Picture:
    """A native chart of a view that keeps its number of rows. The view's first column labels it."""

    title: str
    table: TableSpec
    kind: Literal["column", "bar", "line"]
    series: tuple[str, ...]
    row: int
    column: int
    size: tuple[int, int] = (520, 290)
    indent: int = 0
    axis: str = ""
    scale: str = ""  # a grey series to compare the others with, which a new game already has


@dataclass(frozen=True)
class Sheet:
    """Row 0 holds the title, and row 1 the hint."""

    name: str
    title: str
    widths: tuple[float, ...]
    parts: tuple[Panel | ButtonBar | Prose | Loose | Picture, ...]
    hint: str = ""
    heights: Mapping[int, float] = field(default_factory=dict)  # points, by row
    freeze: tuple[int, int] | None = None  # the last frozen row also repeats on each printed page
    landscape: bool = True
    one_page: bool = False

    @property
    def tables(self) -> list[TableSpec]:
        return [part.table for part in self.parts if isinstance(part, Panel)]
