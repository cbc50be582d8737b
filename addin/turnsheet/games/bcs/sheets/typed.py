"""Turns what the player has typed on the OOB and Formations sheets into commands."""

from collections.abc import Iterator
from dataclasses import replace
from operator import itemgetter
from typing import Any

from turnsheet.engine.commands import Command
from turnsheet.engine.rules import Tables
from turnsheet.engine.typed_cells import overwritten
from turnsheet.errors import Illegal, Malformed, counted, located
from turnsheet.games.bcs import schemas as t
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.rules.army import Army, BcsScene
from turnsheet.games.bcs.rules.losses import not_in_play
from turnsheet.games.bcs.rules.roster import roster_args
from turnsheet.games.bcs.rules.unit import Unit
from turnsheet.games.bcs.sheets import trackers
from turnsheet.games.campaign import order_of_arrival
from turnsheet.games.campaign.unit import IN_PLAY
from turnsheet.tables import names
from turnsheet.tables.table import Row, Table
from turnsheet.tables.values import choice, count, fold, is_blank, text, yes_no

_INPUTS = tuple(column.name for column in t.OOB.columns if column.typed)


def typed(scene: BcsScene, tables: Tables) -> list[Command | str]:
    army = Army(scene)
    return [*_units(army, tables[t.OOB.name]), *_formations(army, tables[t.FORMATIONS.name])]


def _units(army: Army, table: Table) -> Iterator[Command | str]:
    rows, ours = table.rows(("Unit", *_INPUTS)), itemgetter(*table.positions(t.OOB.headings))
    shown = {str(cells[0]): cells for cells in trackers.oob(army)}
    for row in rows:
        cells = ours(row.cells)
        if shown.get(cells[0]) == cells:
            continue
        name = names.exact(row.get("Unit", text), shown)
        # Only Turnsheet writes a status, so a row without one was typed or pasted in.
        if is_blank(row["Status"]):
            yield from _added(row, name)
        elif name:
            yield from _edits(army, army.unit(name), row)
            yield from overwritten(t.OOB, row, shown[name])
        elif gone := set(shown) - {other["Unit"] for other in rows}:
            raise Malformed(
                f"A unit cannot be renamed, and {min(gone)} is no longer listed. Put its name back. "
                "A new unit goes under the last row.",
                row.where("Unit"),
            )
        else:
            yield from _added(row, None)
            if fold(row["Status"]) != IN_PLAY:
                yield f"{row.where('Status')}: a new unit starts in play. The Corrections sheet can change that."


def _added(row: Row, known: str | None) -> Iterator[Command]:
    args = roster_args(row, known=False)
    name = known or args["name"]
    yield Command("add", args, row.where("Unit"))
    if (lost := row.maybe("Steps lost", count)) or (known and lost == 0):
        yield Command("correct", {"unit": name, "lost": lost}, row.where("Steps lost"))
    elif not is_blank(row["Strength"]) and not is_blank(row["Steps"]):
        yield Command("correct", {"unit": name, "steps": row["Steps"]}, row.where("Steps"))


def _edits(army: Army, unit: Unit, row: Row) -> Iterator[Command]:
    now: dict[str, tuple[str, Any, Any]] = {
        "Formation": ("assign", row.maybe("Formation", text), unit.formation or None),
        "Strength": ("strength", row.maybe("Strength", order_of_arrival.steps), unit.strength),
        "AV": ("av", bool(row.maybe("AV", yes_no)), unit.av),
        "Heavy": ("heavy", bool(row.maybe("Heavy", yes_no)), unit.heavy),
        "Note": ("note", row.maybe("Note", text), unit.note or None),
        "Steps lost": ("lost", row.maybe("Steps lost", count) or 0, unit.steps_lost),
    }
    changed = {column: (arg, new) for column, (arg, new, old) in now.items() if new != old}
    with located(row.where("Steps lost")):
        _check_typed_loss(army, unit, lost=now["Steps lost"][1], strength=now["Strength"][1])
    if changed:
        args = dict(changed.values())
        clear = [column.lower() for column, (_, new) in changed.items() if new is None]
        # Of these cells, only the two counts can break a rule.
        blamed = next(column for column in ("Steps lost", "Strength", *changed) if column in changed)
        yield Command("correct", {"unit": unit.name, "clear": clear, **args}, row.where(blamed))


def _check_typed_loss(army: Army, unit: Unit, lost: int, strength: int | None) -> None:
    if lost <= unit.steps_lost:
        return
    if army.state.turn and not unit.in_game:  # at set-up, the same click may move the start date
        raise not_in_play(unit)
    if lost < (implied := replace(unit, strength=strength).steps_lost):
        raise Illegal(
            f"{unit.name} has {counted(unit.steps or 0, 'step')}, so a Strength of {strength} already makes its "
            f"Steps lost {implied}. Add its new losses to that."
        )


def _formations(army: Army, table: Table) -> Iterator[Command | str]:
    parse, shown = choice(*w.FATIGUES), {str(cells[0]): cells for cells in trackers.formations(army)}
    for row in table.rows(("Formation",)):
        asked, level = row.get("Formation", text), row.maybe("Fatigue", parse)
        name = names.exact(asked, shown)
        if level != army.fatigue(name or asked):
            yield Command("fatigue", {"formation": asked, "level": level or w.UNKNOWN}, row.where("Fatigue"))
        if name:
            yield from overwritten(t.FORMATIONS, row, shown[name])
