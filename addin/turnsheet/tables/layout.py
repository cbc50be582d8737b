"""How a game describes a sheet of lists: where its tables, buttons and text stand. Screens are in screens/."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct, field

from turnsheet.tables.schema import TableSpec

# What a sheet is for, which gives its tab a colour. A folded one is hidden, and the player never needs it.
Tab = Literal["play", "now and then", "look", "rules", "record", "folded"]
# Who owns a sheet. A screen and a hidden sheet are Turnsheet's alone, a list is shared, and the last is the player's.
SheetKind = Literal["screen", "hidden", "list", "player's"]
# What a button is for, which gives it its colours.
ButtonLook = Literal["plain", "everyday", "destroys", "scrolls", "on the bar"]


class Panel(Struct, frozen=True):
    """A table on a sheet. Rows and columns count from 0; with no row it goes under what is above it.

    Nothing may stand under a view that grows.
    """

    table: TableSpec
    column: int = 0
    row: int | None = None
    titled: bool = False
    caption: str = ""
    side: int = 0  # the player, 1 or 2, whose colour its title has


class ButtonBar(Struct, frozen=True):
    """Buttons side by side, by name, from a cell. Sizes are pixels."""

    names: tuple[str, ...]
    row: int
    column: int = 0
    width: int = 88
    height: int = 24
    indent: int = 0
    look: ButtonLook = "plain"


class Prose(Struct, frozen=True):
    """Paragraphs, wrapped to the sheet's width. A line that starts with '# ' is a heading."""

    text: str


class Sheet(Struct, frozen=True):
    """One sheet. Row 0 holds the title, with Undo and Redo if it has any button, and the hint is under it."""

    name: str
    title: str
    widths: tuple[float, ...]
    parts: tuple[Panel | ButtonBar | Prose, ...]
    hint: str = ""
    hint_at: tuple[int, int] = (1, 0)  # the row and the column
    heights: Mapping[int, float] = field(default_factory=dict)  # points, by row
    freeze: tuple[int, int] | None = None  # the last frozen row also repeats on each printed page
    landscape: bool = True
    one_page: bool = False
    sides: tuple[TableSpec, str] | None = None  # for sided columns: the table and the column with the sides' names
    printed: int = 0  # how many of its columns, if not all
    tab: Tab = "record"
    kind: SheetKind = "list"

    @property
    def tables(self) -> list[TableSpec]:
        return [part.table for part in self.parts if isinstance(part, Panel)]


def pixels(width: float) -> int:
    """Return a column's width, as Excel has it for Calibri 11."""
    return int(width * 12 + 0.5) if width < 1 else int(width * 7 + 0.5) + 5
