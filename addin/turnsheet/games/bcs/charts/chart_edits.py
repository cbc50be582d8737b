"""Checks the player's edits of the charts against the game so far."""

from collections.abc import Iterator

from msgspec.structs import replace

from turnsheet.engine.rules import Tables
from turnsheet.errors import Illegal, counted
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army.army import Army, BcsScene
from turnsheet.games.bcs.army.order_of_arrival import is_at_an_assigned_hq
from turnsheet.games.bcs.charts import doubts
from turnsheet.games.bcs.charts import schemas as t
from turnsheet.games.bcs.charts.charts import Charts, type_of
from turnsheet.games.bcs.charts.order_edits import check_orders
from turnsheet.games.bcs.turn import surges
from turnsheet.tables.values import fold


def check(before: BcsScene, charts: Charts, tables: Tables) -> list[str]:
    """Refuse an edit of the charts, or return notes on it for the player."""
    army, after = Army(before), Army(replace(before, charts=charts))
    if charts.players == before.charts.players[::-1]:
        raise Illegal(
            "The first row is the first player's for good. Put the two back.", tables[t.PLAYERS.name].where(0)
        )
    if before.state.turn and charts.calendar.days and after.today != before.state.day:
        raise Illegal(
            f"Turn {before.state.turn} was on {before.state.day}, and this list has it on {after.today}. Put the dates "
            "that are played back.",
            tables[t.TURN_DATES.name].where(0),
        )
    notes = check_orders(army, after, tables)
    for surge in army.surges_away:
        added = surges.added_rows(before.charts, charts, surge)
        if added and not surges.has_its_exit_turn(army, surge):
            notes.append(f"{added[0].where}: {surges.too_late_to_leave(surge)}")
    notes += [*_lost_markers(army, after), *_lost_types(army, after), *_lost_assignments(before.charts, charts)]
    notes += [f"{where}: {note}" for where, note in doubts.reworded(before.charts.tables, charts.tables)]
    known = {note for _, note in _gaps(before.charts)}
    gaps = {note: where for where, note in _gaps(charts) if note not in known}
    return notes + [f"{where}: {note}" if where else note for note, where in gaps.items()]


def _lost_markers(before: Army, after: Army) -> Iterator[str]:
    """Yield a note for each marker with rules of its own that has left the chart, other than by a rename."""
    for usual in w.MARKERS:
        name = before.marker_called(usual)
        if name in before.charts.markers and name not in after.charts.markers:
            yield (
                f"{after.charts.tables[t.MARKERS.name].where()}: {name} has left this chart, so its rules no longer "
                "apply. To rename it instead, undo this, and type over its name alone."
            )


def _lost_types(before: Army, after: Army) -> Iterator[str]:
    """Yield a note for each unit type that has left its chart while units' names still end in it."""
    for folded, kind in before.charts.unit_types.items():
        if folded in after.charts.unit_types:
            continue
        if units := [unit for unit in before.units if type_of(unit.name, before.charts.unit_types) == kind]:
            yield (
                f"{after.charts.tables[t.UNIT_TYPES.name].where()}: {kind.name} has left this chart. A type is the end "
                f"of a unit's name, so its row no longer counts for {counted(len(units), 'unit')}, such as "
                f"{units[0].name}."
            )


def _lost_assignments(before: Charts, after: Charts) -> Iterator[str]:
    """Yield a note for each independent unit whose entry area no longer says that the player assigns it."""
    own = t.TitleTables(after.title)
    for rows in t.rows_by_player(after.tables, own.order_of_arrival).values():
        for row in rows:
            was = before.arrivals.get(row.words("Unit"))
            if not was or was.formation or fold(row["Action"]) != fold(w.ARRIVE):
                continue
            if is_at_an_assigned_hq(was.entry) and not is_at_an_assigned_hq(row.words("Entry area")):
                yield (
                    f"{row.where('Entry area')}: Without the word 'assigned' here, Turnsheet will not ask for an HQ "
                    f"when {was.unit} arrives."
                )


def _gaps(charts: Charts) -> Iterator[tuple[str, str]]:
    """Yield a cell and a note for each thing that the charts leave open."""
    yield from doubts.unconverted(charts.tables)
    for name, rows in charts.roll_tables.items():
        yield from ((where, f"{name} has {lack}.") for where, lack in rows.gaps())
    for table in charts.game_tables:
        yield from table.gaps(charts.calendar, charts.game_tables)
