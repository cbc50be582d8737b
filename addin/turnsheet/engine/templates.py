"""The files in templates/, from which a new game starts."""

import csv
import tomllib
from functools import cache
from pathlib import Path

from turnsheet.tables.values import Cell

_PACKAGE = Path(__file__).parents[1]
# A wheel carries the templates inside the package, and a checkout keeps them at the top.
TEMPLATES = _PACKAGE / "templates" if (_PACKAGE / "templates").is_dir() else _PACKAGE.parents[1] / "templates"


def template_text(*parts: str) -> str:
    return TEMPLATES.joinpath(*parts).read_text(encoding="utf-8")


def series_of(title: str) -> str:
    return str(tomllib.loads(template_text(title, "title.toml"))["series"])


@cache
def template_rows(game: str, chart: str) -> list[dict[str, Cell]]:
    """A chart's rows in a new game, by heading. One that a title lacks comes from its series, or else is empty."""
    path = TEMPLATES / game / f"{chart}.csv"
    path = path if path.exists() else TEMPLATES / series_of(game) / path.name
    rows = csv.DictReader(path.read_text("utf-8").splitlines() if path.exists() else (), restval="")
    return [{heading: _typed(cell) for heading, cell in row.items()} for row in rows]


def _typed(cell: str) -> Cell:
    return int(cell) if cell.removeprefix("-").isdecimal() else cell or None
