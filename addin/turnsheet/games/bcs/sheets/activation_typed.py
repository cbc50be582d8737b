"""Turns what the player has typed on the Activation sheet into commands."""

from collections.abc import Iterator

from turnsheet.engine.commands import Command
from turnsheet.engine.typed_cells import overwritten
from turnsheet.errors import Illegal, located
from turnsheet.games.bcs import words as w
from turnsheet.games.bcs.activation import activations
from turnsheet.games.bcs.activation.snafu import OWN_MODIFIER
from turnsheet.games.bcs.army.army import Army
from turnsheet.games.bcs.charts import series_schemas as s
from turnsheet.games.bcs.charts.read_series import modifier
from turnsheet.games.bcs.sheets import activation_sheet
from turnsheet.tables import names
from turnsheet.tables.table import Row, Table
from turnsheet.tables.values import count, fold, is_blank, whole, yes_no


def line_up(army: Army, table: Table) -> Iterator[Command | str]:
    shown = {str(cells[0]): cells for cells in activation_sheet.line_up(army)}
    assignments = []
    for row in table.rows(s.LINE_UP.headings):
        name = names.exact(row.words("Formation"), shown)
        if name and name not in army.formations:  # a player's name, over their formations
            continue
        if name is None:
            yield f"{row.where()}: this row was not taken up. Add and rename formations on the OOB sheet."
            continue
        yield from overwritten(s.LINE_UP, row, shown[name])
        yield from _fatigue(army, name, row, "Fatigue")
        yield from activation(army, name, row)
        now = army.figures(name)
        for column, arg, parse, old in (
            ("HQ Arty", "arty", count, now.hq_arty),
            ("2nd on", "second", whole(0, 9), now.second_on),
        ):
            if (new := row.maybe(column, parse) or 0) != old:
                yield Command("figures", {"formation": name, arg: new}, row.where(column))
        if more := (points := row.maybe("Pool Arty", count) or 0) - now.assigned_arty:
            assignments.append((more, Command("assign", {"formation": name, "points": points}, row.where("Pool Arty"))))
    # Points that are taken away may be free for another formation.
    yield from (command for _, command in sorted(assignments, key=lambda pair: pair[0]))


def activation(army: Army, formation: str, row: Row) -> Iterator[Command]:
    current, asked, where = army.activations.get(formation), row.words("Activation"), row.where("Activation")
    if fold(asked) == fold(current.type if current else ""):
        return
    with located(where):
        kind = activations.type_called(army, asked) if asked else None
    if current and not (kind and activations.can_replace(army, current, kind)):
        yield Command("cancel", {"formation": formation}, where)
    if kind:
        yield Command("activate", {"formation": formation, "type": kind.name}, where)


def _fatigue(army: Army, formation: str, row: Row, column: str) -> Iterator[Command]:
    if (level := row.maybe(column, w.fatigue_level)) != army.fatigue(formation):
        yield Command("fatigue", {"formation": formation, "level": level or w.UNKNOWN}, row.where(column))


def modifiers(army: Army, table: Table) -> Iterator[Command]:
    name = army.in_hand
    for row in table.rows([w.SNAFU]):
        label, where = row.words(w.SNAFU), row.where("Has")
        if not name:
            if not is_blank(row["Has"]):
                raise Illegal("No formation is in hand. Empty this cell, select one, and click Prepare.", where)
        elif marker := names.exact(label, army.charts.markers):
            if (on := bool(row.maybe("Has", yes_no))) != (marker in army.markers(name)):
                yield Command("marker", {"formation": name, "name": marker, "off": not on}, where)
        elif fold(label) == fold(OWN_MODIFIER):
            if (own := row.maybe("Has", modifier) or 0) != army.figures(name).modifier:
                yield Command("figures", {"formation": name, "modifier": own}, where)
        elif row.index == 0:
            yield from _fatigue(army, name, row, "Has")
