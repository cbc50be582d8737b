"""How a game describes a sheet: where its tables, buttons, text and graphs stand."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct, field

from turnsheet.tables.schema import TableSpec

# What a sheet is for, which gives its tab a colour. A folded one is hidden until the player shows it.
Tab = Literal["play", "now and then", "look", "rules", "record", "folded"]


class Panel(Struct, frozen=True):
    """A table on a sheet. Rows and columns count from 0; with no row it goes under what is above it.

    Nothing may stand under a view that grows.
    """

    table: TableSpec
    column: int = 0
    row: int | None = None
    titled: bool = False
    caption: str = ""


class ButtonBar(Struct, frozen=True):
    """Buttons side by side, by name, from a cell. Sizes are pixels."""

    names: tuple[str, ...]
    row: int
    column: int = 0
    width: int = 104
    height: int = 28
    indent: int = 0
    large: bool = False


class Prose(Struct, frozen=True):
    """Paragraphs, wrapped to the sheet's width. A line that starts with '# ' is a heading."""

    text: str


class Loose(Struct, frozen=True):
    """A cell outside any table: a label, an input, or a formula with the result to store for it."""

    row: int
    column: int
    content: str | int | None = None
    style: Literal["label", "heading", "header", "input", "result", "odds", "answer"] = "label"
    stored: str = ""
    choices: tuple[str, ...] = ()
    choices_from: tuple[TableSpec, str] | None = None
    span: int = 1


class Graph(Struct, frozen=True):
    """A graph of a view that keeps its number of rows. The view's first column labels it."""

    title: str
    table: TableSpec
    kind: Literal["column", "bar", "line"]
    series: tuple[str, ...]
    row: int
    column: int
    size: tuple[int, int] = (520, 290)
    axis: str = ""
    names: TableSpec | None = None  # a view of one row that has the series' names, under the same headings


class Sheet(Struct, frozen=True):
    """One sheet. Row 0 holds the title, with Undo and Redo if it has any button, and row 1 the hint."""

    name: str
    title: str
    widths: tuple[float, ...]
    parts: tuple[Panel | ButtonBar | Prose | Loose | Graph, ...]
    hint: str = ""
    heights: Mapping[int, float] = field(default_factory=dict)  # points, by row
    freeze: tuple[int, int] | None = None  # the last frozen row also repeats on each printed page
    landscape: bool = True
    one_page: bool = False
    title_from: tuple[TableSpec, str] | None = None  # the chart and the row whose value is shown in its place
    tab: Tab = "record"
    compact: int = 0  # if it is in small print, how many of its rows are kept low

    @property
    def tables(self) -> list[TableSpec]:
        return [part.table for part in self.parts if isinstance(part, Panel)]
