"""Turns what the player has typed on the OOB and Formations sheets into commands."""

from collections.abc import Iterator
from typing import Any

from turnsheet.core import names
from turnsheet.core.errors import Malformed
from turnsheet.core.events import Command
from turnsheet.core.rules import Tables
from turnsheet.core.tables import Row, Table
from turnsheet.core.values import choice, count, is_blank, text, yes_no
from turnsheet.games.pls import schedule
from turnsheet.games.pls import tables as t
from turnsheet.games.pls import words as w
from turnsheet.games.pls.army import Army, PlsScene
from turnsheet.games.pls.roster import roster_args
from turnsheet.games.pls.unit import Unit

UNKNOWN = "unknown"
_INPUTS = ("Formation", "Strength", "AV", "Heavy", "Steps lost", "Note")


def inputs(unit: Unit) -> tuple[Any, ...]:
    """A unit's input cells as the OOB shows them, in the order of _INPUTS."""
    av, heavy = ("Yes" if flag else "No" for flag in (unit.av, unit.heavy))
    return unit.formation or None, unit.strength, av, heavy, unit.steps_lost or None, unit.note or None


def typed(scene: PlsScene, tables: Tables) -> list[Command]:
    army = Army(scene)
    return [*_units(army, tables[t.OOB.name]), *_fatigue(army, tables[t.FORMATIONS.name])]


def _units(army: Army, table: Table) -> Iterator[Command]:
    rows = table.rows(("Unit", *_INPUTS))
    at_name, at_status, *at_inputs = table.positions(("Unit", "Status", *_INPUTS))
    units = {unit.name: unit for unit in army.units}
    for row in rows:
        unit = units.get(str(row.cells[at_name]))
        if unit and inputs(unit) == tuple([row.cells[place] for place in at_inputs]):
            continue
        name = names.exact(row.get("Unit", text), units)
        # Only Turnsheet writes a status, so a row without one was typed or pasted in.
        ours = not is_blank(row.cells[at_status])
        if name and ours:
            yield from _edits(units[name], row)
            continue
        if ours and (gone := set(units) - {other.cells[at_name] for other in rows}):
            raise Malformed(
                f"A unit cannot be renamed, and {min(gone)} is no longer listed. Put its name back. "
                "A new unit goes under the last row.",
                row.where("Unit"),
            )
        args = roster_args(row)
        yield Command("add", args, row.where("Unit"))
        if lost := row.maybe("Steps lost", count):
            yield Command("correct", {"unit": name or args["name"], "lost": lost}, row.where("Steps lost"))


def _edits(unit: Unit, row: Row) -> Iterator[Command]:
    now = {
        "Formation": ("assign", row.maybe("Formation", text), unit.formation or None),
        "Strength": ("strength", row.maybe("Strength", schedule.steps), unit.strength),
        "AV": ("av", bool(row.maybe("AV", yes_no)), unit.av),
        "Heavy": ("heavy", bool(row.maybe("Heavy", yes_no)), unit.heavy),
        "Note": ("note", row.maybe("Note", text), unit.note or None),
        "Steps lost": ("lost", row.maybe("Steps lost", count) or 0, unit.steps_lost),
    }
    changed = {column: (arg, new) for column, (arg, new, old) in now.items() if new != old}
    if changed:
        args = dict(changed.values())
        clear = [column.lower() for column, (_, new) in changed.items() if new is None]
        # Of these cells, only the two counts can break a rule.
        blamed = next(column for column in ("Steps lost", "Strength", *changed) if column in changed)
        yield Command("correct", {"unit": unit.name, "clear": clear, **args}, row.where(blamed))


def _fatigue(army: Army, table: Table) -> Iterator[Command]:
    parse = choice(*w.FATIGUES)
    for row in table.rows(("Formation",)):
        name, level = row.get("Formation", text), row.maybe("Fatigue", parse)
        if level != army.state.fatigue.get(names.exact(name, army.formations) or name):
            yield Command("fatigue", {"formation": name, "level": level or UNKNOWN}, row.where("Fatigue"))
