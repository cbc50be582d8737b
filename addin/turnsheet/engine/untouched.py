"""Tells at a glance that nothing has been typed into the views and trackers, so that a click need not look for it."""

import hashlib
from collections.abc import Iterable, Mapping
from operator import itemgetter

import msgspec

from turnsheet.engine.rules import AnyRules
from turnsheet.tables.book import Book
from turnsheet.tables.schema import Role, TableSpec
from turnsheet.tables.shared import SAVED
from turnsheet.tables.table import Cells
from turnsheet.tables.values import plain


def _written(rules: AnyRules) -> list[TableSpec]:
    return [spec for spec in rules.tables.values() if spec.role in (Role.VIEW, Role.TRACKER) and spec is not SAVED]


def check_of(rules: AnyRules, views: Mapping[str, Iterable[Cells]]) -> str:
    """For views that are about to be written."""
    return _check({spec.name: [tuple(map(plain, cells)) for cells in views[spec.name]] for spec in _written(rules)})


def _check(tables: Mapping[str, Iterable[Cells]]) -> str:
    """Neither the order of a table's rows nor its empty ones count."""
    digest = hashlib.sha256()
    for rows in tables.values():
        digest.update(b"".join(sorted(msgspec.json.encode(row) for row in rows if row.count(None) < len(row))) + b";")
    return f"s{digest.hexdigest()[:16]}"  # the letter keeps it from looking like a number


def as_written(rules: AnyRules, book: Book, check: str) -> dict[str, list[Cells]] | None:
    """The rows of those tables, if they are still those that the last click gave this check."""
    views: dict[str, list[Cells]] = {}
    for spec in _written(rules):
        places = [book.table(spec).position(heading) for heading in spec.headings] if book.has(spec) else [None]
        if None in places:
            return None
        pick = itemgetter(*places, 0)  # with one more, so that it gives a tuple even for one column
        views[spec.name] = [pick(cells)[:-1] for cells in book.table(spec).body]
    return views if _check(views) == check else None
