"""What a Python that stays running need not work out again at the next click.

Each click still reads every table. Only what follows from cells that are just the same is taken from here.
"""

from typing import Any, NamedTuple

from msgspec.structs import replace

from turnsheet.engine.log import Log, Look
from turnsheet.engine.rules import AnyRules, Tables
from turnsheet.saves.saved_log import SavedLog


class _Played(NamedTuple):
    log: Log
    state: Any


_played: list[_Played] = []  # the last alone, since a long log is large
_charts: dict[str, Any] = {}
_MOST_CHARTS = 8


def remember(log: Log, state: Any) -> None:
    _played[:] = [_Played(log, state)]


def last_log() -> SavedLog | None:
    return _played[0].log.saved if _played else None


def log_of(saved: SavedLog, rules: AnyRules, looks: tuple[Look, ...]) -> Log:
    log = _played[0].log if saved is last_log() else Log.of(saved, rules.codec)
    return log if log.looks == looks else replace(log, looks=looks)


def state_after(log: Log, rules: AnyRules) -> Any:
    if not _played or _played[0].log is not log:
        remember(log, log.state_after(log.standing, rules.start))
    return _played[0].state


def charts_in(tables: Tables, rules: AnyRules) -> Any:
    """The place of each table counts too, since the charts name their cells in refusals."""
    key = repr([rules.name, *((each.sheet, each.top, each.left, each.header, each.body) for each in tables.values())])
    if key not in _charts:
        if len(_charts) == _MOST_CHARTS:
            _charts.clear()
        _charts[key] = rules.read_charts({name: table.copy() for name, table in tables.items()})
    return _charts[key]
