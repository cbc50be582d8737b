"""Cells of a campaign's lists that a release worked out otherwise. An upgrade must not take them for typing."""

from collections.abc import Mapping
from typing import Any

from turnsheet.engine.contents import scene_of
from turnsheet.engine.opening import Opened
from turnsheet.engine.rules import Tables
from turnsheet.tables.table import Row, Table
from turnsheet.tables.values import Cell, fold

_LAST_EDITION = 10300
# By table and column: what such a release showed, and what today's rules make of the same log.
_STALE: dict[str, dict[str, tuple[Cell, Cell]]] = {
    "OOB": {"AV": ("No", "Yes"), "Independent": (None, "Yes")},
    "Formations": {"Status": ("in play", "removed")},
}


def refreshed(typed: Tables, game: Opened) -> Tables:
    """Return the tables with today's values in those cells."""
    if game.stamp.edition > _LAST_EDITION or "UnitTypes" not in typed:
        return typed
    scene = scene_of(game.rules, game.log)
    views, tables = game.rules.views(scene), dict(typed)
    av_types = {fold(row["Type"]) for row in typed["UnitTypes"].rows() if fold(row["AV"]) == "yes"}
    for name in _STALE.keys() & typed.keys():
        spec, old = game.rules.tables[name], typed[name]
        today = {row[spec.key]: row for row in Table(spec.title, spec.headings, views[name]).rows()}
        body = [list(cells) for cells in old.body]
        for row in (row for row in old.rows() if row[spec.key] in today):
            now = today[row[spec.key]]
            for column, (was, new) in _STALE[name].items():
                place = old.position(column)
                if place is None or (fold(row[column]), now[column]) != (fold(was), new):
                    continue
                if column != "AV" or not _was_av(now, scene.state, av_types):  # or else the player has typed that No
                    body[row.index][place] = new
        tables[name] = old.holding(body)
    return tables


def _was_av(row: Row, state: Any, av_types: set[str]) -> bool:
    """Tell whether a release had the unit as AV: by its log, or else by its row in Unit Types."""
    logged: Mapping[str, Any] = state.units.get(state.unit_ids.get(row["Unit"]), {})
    return bool(logged.get("av", fold(row["Type"]) in av_types))
