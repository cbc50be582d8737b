"""The last step of a click: the cells that have to change, in the order that keeps the game safe."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from turnsheet.engine.contents import shown
from turnsheet.engine.deciding import Click
from turnsheet.engine.display import display_of
from turnsheet.engine.events import Scene
from turnsheet.engine.forms import Forms
from turnsheet.engine.log import Log
from turnsheet.engine.opening import Opened
from turnsheet.engine.reading import Reading
from turnsheet.engine.renames import renamed_in, reworded
from turnsheet.engine.selecting import selection_now
from turnsheet.engine.selection import Selection
from turnsheet.engine.stamp import with_selection
from turnsheet.tables.host import Change
from turnsheet.tables.shared import LOG, SHOWN


def new_log_rows(opened: Opened, log: Log) -> Change | None:
    first = opened.log.saved.next_index
    half_written = dict.fromkeys(range(first, len(opened.book.table(LOG).body)), (None,) * len(LOG.columns))
    return opened.book.put(LOG, {**half_written, **dict(enumerate(log.rows[opened.rows_in_workbook :], first))})


def changes(reading: Reading, click: Click, log: Log, forms: Forms) -> Iterator[Change | None]:
    """Yield all of a click's changes. The log goes first: then the click has happened, and all else can be mended."""
    rules, book = reading.rules, reading.book
    yield new_log_rows(reading.opened, log)
    yield from reading.sheets.changes()
    made = reading.opened.stamp.selection
    if click.selected is not None:
        made = replace(click.selected, after_click=log.last_click)
    events = log.events_of(log.standing)  # these know their clicks
    selection = selection_now(rules, made, click.state, events, log.last_click)
    scene = Scene(click.state, click.charts, reworded(events), selection)
    yield from forms.changes(rules.form_labels(scene))
    if click.selected is not None and len(log.rows) == len(reading.log.rows) and reading.untouched:
        yield from selection_changes(reading.opened, scene, made)
        return
    for name, rows in shown(rules, scene, log, made).items():
        if book.has(spec := rules.tables[name]):
            yield book.show(spec, rows, partial(renamed_in, spec, click.renames), click.is_undo)


def selection_changes(game: Opened, scene: Scene[Any, Any], made: Selection) -> Iterator[Change | None]:
    """Yield all that changes with the selection alone. None of it is a cell that can be typed in."""
    if game.book.has(SHOWN):
        yield game.book.show(SHOWN, display_of(game.rules, scene, game.log).rows())
    yield with_selection(game.book, made)
