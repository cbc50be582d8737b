"""Reads a plain row of a roster as a unit."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from turnsheet.errors import Faults, Malformed
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army import order_of_arrival
from turnsheet.games.bcs.army.face import Face, action_rating, armor_value, hexes, read_face, read_traits
from turnsheet.games.bcs.charts.charts import Charts
from turnsheet.games.bcs.importing.sides import sole_player_in
from turnsheet.games.bcs.players import Player, called
from turnsheet.tables.table import Row
from turnsheet.tables.values import (
    ERROR_VALUES,
    Cell,
    Parser,
    bare,
    count,
    fold,
    is_blank,
    quoted,
    text,
    unmarked,
    whole,
    yes_no,
)

_NONE = {"", "0", "na"}
_TICKS = ("\u2713", "\u2714")


class ListedUnit(NamedTuple):
    """A unit as a roster lists it."""

    row: Row
    name: str
    formation: str | None
    owner: Player | None
    steps: int | None
    av: bool | None
    heavy: bool | None
    note: str | None
    values: dict[str, Any]  # as `rate` takes them
    hq_numbers: dict[str, Any]  # of its formation, as `set_numbers` takes them
    move_values: Face | None

    @property
    def where(self) -> str:
        return self.row.where("Unit")

    def as_args(self, charts: Charts) -> dict[str, Any]:
        """Return the arguments of the add command."""
        args = {key: getattr(self, key) for key in ("name", "formation", "steps", "av", "heavy", "note")}
        return args | {"player": self.owner and charts.players[self.owner - 1]}


def listed_units(rows: Sequence[Row], owner: Player | None, charts: Charts, faults: Faults) -> list[ListedUnit]:
    found = []
    for row in rows:
        with faults.gathered():
            found.append(_unit(row, owner, charts))
    return found


def _unit(row: Row, owner: Player | None, charts: Charts) -> ListedUnit:
    name = row.get("Unit", lambda cell: text(unmarked(cell)))
    if not bare(name):
        raise Malformed(f"{quoted(name)} has no letter or digit, so it is no unit.", row.where("Unit"))
    heavy = _maybe(row, "Heavy", _flag, False)
    return ListedUnit(
        row,
        name,
        _maybe(row, "Formation", text),
        _maybe(row, "Player", lambda cell: sole_player_in(cell, charts) or called(charts.players, cell)) or owner,
        _maybe(row, "Steps" if is_blank(row["Strength"]) else "Strength", order_of_arrival.steps),
        heavy or _maybe(row, "AV", _flag, False),
        heavy,
        row.maybe("Note", text),
        _given(
            row,
            ar=(w.AR, action_rating),
            av=(w.AV_VALUE, armor_value),
            range=(w.RANGE, hexes),
            traits=(w.TRAITS, _traits),
        ),
        _given(row, arty=(w.HQ_ARTY, count), second=(w.SECOND_ON, whole(0, 9))),
        _maybe(row, w.MOVE_FACE, read_face),
    )


def _given(row: Row, **columns: tuple[str, Parser[Any]]) -> dict[str, Any]:
    """Return the arguments whose cells are filled in. A dash is none, but 0 is a value."""
    return {arg: _read(row, column, parse) for arg, (column, parse) in columns.items() if bare(row[column])}


def _traits(value: Cell) -> str:
    return ", ".join(read_traits(value)) or "none"


def _maybe(row: Row, column: str, parse: Parser[Any], none: Any = None) -> Any:
    """Return a cell's value, or None if it is empty. `none` is what a dash, Independent and the like stand for."""
    if is_blank(row[column]):
        return None
    return none if _is_none(row[column]) else _read(row, column, parse)


def _read(row: Row, column: str, parse: Parser[Any]) -> Any:
    return row.get(column, lambda cell: parse(unmarked(cell)))


def _is_none(value: Cell) -> bool:
    return (
        (bare(value) in _NONE or w.means_no_formation(value))
        and value not in ERROR_VALUES
        and fold(value) not in _TICKS
    )


def _flag(value: Cell) -> bool:
    return fold(value) in (*_TICKS, "av", "heavy") or (bare(value) != "nonav" and yes_no(value))
