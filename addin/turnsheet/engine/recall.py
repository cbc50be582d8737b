"""What a Python that stays running need not work out again at the next click.

Only what follows from cells that are just the same is taken from here.
"""

from typing import Any

from turnsheet.engine.log import Log
from turnsheet.engine.rules import AnyRules, Tables
from turnsheet.saves.saved_log import SavedLog

_played: list[tuple[Log, Any]] = []  # the last log and its state. One alone, since a long log is large.
_charts: dict[str, Any] = {}
_MOST_CHARTS = 8


def remember(log: Log, state: Any) -> None:
    _played[:] = [(log, state)]


def last_log() -> SavedLog | None:
    return next((log.saved for log, _ in _played), None)


def log_of(saved: SavedLog, rules: AnyRules) -> Log:
    return next((log for log, _ in _played if log.saved is saved), None) or Log.of(saved, rules.codec)


def state_after(log: Log, rules: AnyRules) -> Any:
    for known, state in _played:
        if known is log:
            return state
    remember(log, state := log.state_after(log.standing, rules.start))
    return state


def charts_in(tables: Tables, rules: AnyRules) -> Any:
    """Return the charts as the rules read them, cached by cells and by place, since refusals name the cells."""
    key = repr([rules.name, *((each.sheet, each.top, each.left, each.header, each.body) for each in tables.values())])
    if key not in _charts:
        if len(_charts) == _MOST_CHARTS:
            _charts.clear()
        _charts[key] = rules.read_charts({name: table.copy() for name, table in tables.items()})
    return _charts[key]
