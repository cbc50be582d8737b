"""The files in templates/, from which a new game starts."""

import csv
from functools import cache
from pathlib import Path

from turnsheet.tables.values import Cell

_PACKAGE = Path(__file__).parents[1]
# A wheel carries the templates inside the package, and a checkout keeps them at the top.
TEMPLATES = _PACKAGE / "templates" if (_PACKAGE / "templates").is_dir() else _PACKAGE.parents[1] / "templates"


def template_text(*parts: str) -> str:
    return TEMPLATES.joinpath(*parts).read_text(encoding="utf-8")


@cache
def template_rows(game: str, chart: str) -> list[dict[str, Cell]]:
    """A chart's rows in a new game, by heading."""
    rows = csv.DictReader(template_text(game, f"{chart}.csv").splitlines(), restval="")
    return [{heading: int(cell) if cell.isdecimal() else cell or None for heading, cell in row.items()} for row in rows]
