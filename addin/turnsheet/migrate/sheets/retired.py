"""What an upgrade has to know of the releases' tables that are gone, or were laid out otherwise."""

from contextlib import suppress
from pathlib import Path

from turnsheet.engine.contents import scene_of
from turnsheet.engine.opening import Opened
from turnsheet.engine.rules import Tables
from turnsheet.errors import Refusal
from turnsheet.saves import files
from turnsheet.tables.book import Book
from turnsheet.tables.host import Host
from turnsheet.tables.schema import Column, TableSpec, view
from turnsheet.tables.table import Row, Table
from turnsheet.tables.values import Cell, is_blank
from turnsheet.xlsx.package import Package, readable
from turnsheet.xlsx.reading import read_blocks

# Trackers whose rows were laid out otherwise before that edition. They are made afresh.
_REMADE, _REMADE_IN = ("Pools", "Pools2"), 3
_LINE_UP = view(
    "LineUp", "Formations in play", *map(Column, ("Activation", "Fatigue", "HQ Arty", "Pool Arty", "2nd on"))
)


def is_remade(spec: TableSpec, game: Opened) -> bool:
    return spec.name in _REMADE and game.stamp.edition < _REMADE_IN


def has_a_stray_column(game: Path) -> bool:
    """Return whether release 1.2 has upgraded this game. It left a column with no heading, which Excel must repair."""
    with suppress(Refusal), readable(game.name):
        package = Package(game.name, files.read_limited(game))
        if graph := package.tables.get("LossGraph"):
            ((rows, _),) = read_blocks(package, [graph.area._replace(bottom=graph.area.top)])
            return any(map(is_blank, rows[0]))
    return False


def with_line_up(typed: Tables, host: Host, game: Opened) -> Tables:
    """Return the tables with what was typed into a release's list LineUp, whose columns Formations has now."""
    book = Book(host.read([_LINE_UP.name]))
    if not book.has(_LINE_UP) or "Formations" not in typed:
        return typed
    spec, old = game.rules.tables["Formations"], typed["Formations"]
    logged = Table(spec.title, spec.headings, game.rules.views(scene_of(game.rules, game.log))[spec.name])
    lined_up, was = ({row["Formation"]: row for row in table.rows()} for table in (book.table(_LINE_UP), logged))

    def cell(row: Row, heading: str) -> Cell:
        name = row["Formation"]
        if (
            heading in _LINE_UP.headings
            and name in lined_up.keys() & was
            and lined_up[name][heading] != was[name][heading]
        ):
            return lined_up[name][heading]
        return was[name][heading] if old.position(heading) is None and name in was else row[heading]

    body = [[cell(Row(old, 0, cells), heading) for heading in spec.headings] for cells in old.body]
    return {**typed, spec.name: Table(spec.title, spec.headings, body)}
