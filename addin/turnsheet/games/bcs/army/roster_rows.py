"""Tells a roster's units from its headings and totals, in a file or pasted under the OOB."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from turnsheet.errors import Faults, Malformed, listed
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.army import order_of_arrival
from turnsheet.games.bcs.army.army import Army, is_whole_name
from turnsheet.games.bcs.army.face import Face, action_rating, armor_value, hexes, read_face, read_traits
from turnsheet.games.bcs.army.sides import banner_of, sole_player_in
from turnsheet.games.bcs.charts.charts import Charts, type_of
from turnsheet.games.bcs.players import Player
from turnsheet.tables import names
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

EXPORTED = "Exported"  # the heading that an export's Status column is read under
_NONE = {"", "0", "na"}
_MAY_BE_MARKED = ("Unit", "Formation", "Strength", "Steps", w.AR, w.AV_VALUE, w.RANGE)  # which can have a footnote mark
_TICKS = ("\u2713", "\u2714")
_TOTAL = re.compile(r"(grand |sub[ -]?)?totals?\b.*|.* (sub[ -]?)?totals?:?|(sum|summe|gesamt):?")
_MADE_A_DATE = re.compile(r"[0-9]{1,2}[-.][^\W\d]{3,5}\.?|[0-9]{1,4}[-./][0-9]{1,2}[-./][0-9]{2,4}")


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


def is_export(row: Row) -> bool:
    """Tell whether a row comes from an exported OOB, where Steps is what is left."""
    return not is_blank(row[EXPORTED])


def read_entries(
    army: Army, rows: Sequence[Row], owner: Player | None, faults: Faults, notes: list[str]
) -> list[ListedUnit]:
    rows = [row for row in rows if not _is_filler(row, army.charts)]
    totals = [row for row in rows if _is_total(row)]
    left_out = {row.index for row in totals}
    banners = {row.index: player for row in rows if (player := _banner(row, army))}
    rows = [row for row in rows if row.index not in left_out and row.index not in banners]
    headings, entries = _headings(army, rows), list[ListedUnit]()
    above, first = None, 0
    for row in rows:
        with faults.gathered():
            if row.index in headings:
                above, first = _maybe(row, headings[row.index], text), len(entries)
            elif is_blank(row["Unit"]) and _adds_up(row, entries, first):
                totals.append(row)
            else:
                banner = _last_above(row, banners)
                is_cut_off = banner > _last_above(row, headings)  # from a formation of the other player's
                entries.append(_entry(row, None if is_cut_off else above, banners.get(banner, owner), army.charts))
    if named := [str(row["Unit"]) for row in rows if headings.get(row.index) == "Unit"]:
        notes.append(f"These rows were read as the formation of the units under them: {listed(named[:8], 'and')}.")
    if totals:
        cells = listed((row.where("Unit") for row in totals), "and")
        notes.append(f"Totals are not units, and were left out: {cells}.")
    marked = [cell for entry in entries for cell in entry.row.under(_MAY_BE_MARKED) if unmarked(cell) != cell]
    if marked:
        notes.append(f"Footnote marks were left out, as of {listed(marked[:4], 'and')}.")
    notes += _doubts(entries)
    return entries


def _last_above(row: Row, indexes: Iterable[int]) -> int:
    return max((index for index in indexes if index < row.index), default=-1)


def _banner(row: Row, army: Army) -> Player | None:
    """Return the player whose units follow, if that is all that the row says."""
    cells = [cell for cell in row.cells if not is_blank(cell)]
    is_a_unit = names.exact(str(cells[0]), army.names)
    return banner_of(cells[0], army.charts) if len(cells) == 1 and not is_a_unit else None


def _entry(row: Row, above: str | None, owner: Player | None, charts: Charts) -> ListedUnit:
    def side(value: Cell) -> Player:
        if not (player := sole_player_in(value, charts)):
            raise Malformed(
                f"Found {quoted(value)}, but this must be {listed(charts.players)}. "
                "If it stands for one of them, add it to the Words in rosters, on the Charts sheet."
            )
        return player

    name = row.get("Unit", lambda cell: text(unmarked(cell)))
    if not bare(name):
        raise Malformed(f"{quoted(name)} has no letter or digit, so it is no unit.", row.where("Unit"))
    heavy = _maybe(row, "Heavy", _flag, False)
    av = heavy or _maybe(row, "AV", _flag, False)
    if is_export(row):  # it has No wherever nobody has said Yes, so that is no answer of the player's
        heavy = heavy or None
        av = av if av or type_of(name, charts.unit_types).av else None
    return ListedUnit(
        row,
        name,
        above if is_blank(row["Formation"]) else _maybe(row, "Formation", text),
        _maybe(row, "Player", side) or owner,
        _maybe(row, _steps_column(row), order_of_arrival.steps),
        av,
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


def _steps_column(row: Row) -> str:
    return "Strength" if is_export(row) or not is_blank(row["Strength"]) else "Steps"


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


def _is_filler(row: Row, charts: Charts) -> bool:
    """Tell whether a row is a ruled line, or the headings once more."""
    if not any(map(bare, row.cells)):
        return True
    filled = [column for column in w.ROSTER_COLUMNS if not is_blank(row[column])]
    return "Unit" in filled and all(bare(row[each]) in map(bare, charts.roster_words[each]) for each in filled)


def _is_total(row: Row) -> bool:
    first = next(cell for cell in row.cells if not is_blank(cell))
    return any(_TOTAL.fullmatch(fold(cell)) for cell in (row["Unit"], first))


def _adds_up(row: Row, entries: Sequence[ListedUnit], first: int) -> bool:
    """Tell whether a nameless row sums up the steps of all units, of its section or of its last formation."""
    last = [entry for entry in entries if entry.formation == entries[-1].formation]
    sums = {sum(entry.steps or 0 for entry in group) for group in (entries, entries[first:], last)}
    return bool(entries) and fold(row[_steps_column(row)]) in map(str, sums)


def _headings(army: Army, rows: Sequence[Row]) -> dict[int, str]:
    """Return the rows that name the formation of those under them, by index, with the column that does so.

    A name that stands alone could also be a unit whose steps are unknown. It is a heading if the game has that
    formation, or if the roster starts with such a row, and so is laid out in sections.
    """
    alone = {
        row.index: filled[0]
        for row in rows
        if len(filled := [column for column in w.ROSTER_COLUMNS if not is_blank(row[column])]) == 1
    }
    found = {index: column for index, column in alone.items() if column == "Formation"}
    if any(not is_blank(row["Formation"]) for row in rows):
        return found
    lone = [row for row in rows[:-1] if alone.get(row.index) == "Unit" and not _is_a_unit(army, str(row["Unit"]))]
    whole = [row for row in lone if is_whole_name(str(row["Unit"])) or bare(row["Unit"]).startswith("independent")]
    for sections in (whole, lone if len(lone) > 1 else []):
        if sections and sections[0] is rows[0] and len(alone) < len(rows):
            found |= {row.index: "Unit" for row in sections}
            break
    return found | {row.index: "Unit" for row in lone if names.exact(str(row["Unit"]), army.formations)}


def _is_a_unit(army: Army, name: str) -> bool:
    called_so = type_of(name, army.charts.unit_types).name or fold(name).endswith((" bn", " hq", " coy"))
    return bool(called_so or names.exact(name, army.names))


def _doubts(entries: Sequence[ListedUnit]) -> Iterator[str]:
    if dated := next((entry for entry in entries if _MADE_A_DATE.fullmatch(fold(entry.name))), None):
        yield (
            f"{dated.where}: {dated.name} looks like a date. A spreadsheet makes one of a name such as 4/3. "
            "If it did, type the name over it on the OOB sheet."
        )
    named = [place for place, entry in enumerate(entries[:-1]) if entry.formation]
    once = len({entries[place].formation for place in named}) == len(named) > 1
    if once and all(
        is_blank(entries[place + 1].row["Formation"]) and not entries[place + 1].formation for place in named
    ):
        yield (
            f"{entries[named[0] + 1].row.where('Formation')}: Units with an empty Formation are independent. "
            "If they belong to the one above, undo this, and fill the column down."
        )
